//! An `ar` archive with its index of symbols, in GNU's form or Microsoft's.
//! <https://learn.microsoft.com/en-us/windows/win32/debug/pe-format#archive-library-file-format>

use crate::Result;
use crate::bytes::Reader;
use std::collections::HashMap;

const MAGIC: &[u8] = b"!<arch>\n";
const HEADER_SIZE: usize = 60;
/// The name, date, owner and mode, which come before the size.
const LABEL_SIZE: usize = 48;

pub struct Member {
    label: Vec<u8>,
    pub data: Vec<u8>,
    /// Those that it defines.
    pub symbols: Vec<Vec<u8>>,
}

pub struct Archive {
    /// One index, or Microsoft's two, and then the table of long names.
    tables: Vec<Member>,
    pub members: Vec<Member>,
}

impl Member {
    fn is_index(&self) -> bool {
        self.label.starts_with(b"/ ")
    }

    fn size(&self) -> usize {
        HEADER_SIZE + self.data.len().next_multiple_of(2)
    }
}

impl Archive {
    pub fn read(file: &[u8]) -> Result<Self> {
        let mut reader = Reader(file.strip_prefix(MAGIC).ok_or("it is not an archive")?);
        let (mut tables, mut members, mut member_at) = (Vec::new(), Vec::new(), HashMap::new());
        while !reader.0.is_empty() {
            let offset = file.len() - reader.0.len();
            let label = reader.take(LABEL_SIZE)?.to_vec();
            let size = Reader(reader.take(HEADER_SIZE - LABEL_SIZE)?).decimal(10)?;
            let member = Member { label, data: reader.take(size)?.to_vec(), symbols: Vec::new() };
            reader = Reader::at(reader.0, size % 2);
            if member.is_index() || member.label.starts_with(b"// ") {
                tables.push(member);
            } else {
                member_at.insert(offset, members.len());
                members.push(member);
            }
        }

        let mut index = Reader(&tables.first().filter(|table| table.is_index()).ok_or("it has no index")?.data);
        let count = index.big_endian(4)?;
        let mut offsets = Reader(index.take(4 * count)?);
        for _ in 0..count {
            let member = member_at.get(&offsets.big_endian(4)?).ok_or("its index points to no member")?;
            members[*member].symbols.push(index.c_string().to_vec());
        }
        Ok(Self { tables, members })
    }

    pub fn write(mut self) -> Result<Vec<u8>> {
        // The first pass settles the indices' sizes, on which the offsets in them depend.
        self.fill_indices()?;
        self.fill_indices()?;
        let mut file = MAGIC.to_vec();
        for member in self.tables.iter().chain(&self.members) {
            file.extend(&member.label);
            file.extend(format!("{:<10}`\n", member.data.len()).bytes());
            file.extend(&member.data);
            file.resize(file.len().next_multiple_of(2), b'\n');
        }
        Ok(file)
    }

    fn fill_indices(&mut self) -> Result<()> {
        let mut offset = MAGIC.len() + self.tables.iter().map(Member::size).sum::<usize>();
        let (mut offsets, mut symbols) = (Vec::new(), Vec::new());
        for (index, member) in self.members.iter().enumerate() {
            symbols.extend(member.symbols.iter().map(|name| (&name[..], index)));
            offsets.push(u32::try_from(offset)?);
            offset += member.size();
        }
        self.tables[0].data = first_index(&symbols, &offsets)?;
        if let Some(table) = self.tables.get_mut(1).filter(|table| table.is_index()) {
            // Where several members define a symbol, this one names the first alone.
            symbols.sort_unstable();
            symbols.dedup_by_key(|(name, _)| *name);
            table.data = second_index(&symbols, &offsets)?;
        }
        Ok(())
    }
}

fn first_index(symbols: &[(&[u8], usize)], offsets: &[u32]) -> Result<Vec<u8>> {
    let mut data = u32::try_from(symbols.len())?.to_be_bytes().to_vec();
    data.extend(symbols.iter().flat_map(|&(_, member)| offsets[member].to_be_bytes()));
    data.extend(symbols.iter().flat_map(|(name, _)| name.iter().chain(&[0])));
    Ok(data)
}

fn second_index(symbols: &[(&[u8], usize)], offsets: &[u32]) -> Result<Vec<u8>> {
    let mut data = u32::try_from(offsets.len())?.to_le_bytes().to_vec();
    data.extend(offsets.iter().flat_map(|offset| offset.to_le_bytes()));
    data.extend(u32::try_from(symbols.len())?.to_le_bytes());
    for (_, member) in symbols {
        data.extend(u16::try_from(member + 1)?.to_le_bytes());
    }
    data.extend(symbols.iter().flat_map(|(name, _)| name.iter().chain(&[0])));
    Ok(data)
}
