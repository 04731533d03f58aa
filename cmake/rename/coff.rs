//! Renames symbols in a Windows object. What changes is added at its end, so nothing else moves.
//! <https://learn.microsoft.com/en-us/windows/win32/debug/pe-format>

use crate::bytes::Reader;
use crate::{Private, Result};

/// The start of an import stub, or of an object with 32-bit section numbers. The version follows, and is 0 for a stub.
const EXTENDED: &[u8] = &[0, 0, 0xff, 0xff];
/// x86, x86-64 and AArch64.
const MACHINES: [usize; 3] = [0x14c, 0x8664, 0xaa64];
const SECTION_SIZE: usize = 40;
/// A section's header gives the place of its name in seven digits.
const MAX_NAME_OFFSET: usize = 9_999_999;

struct Object<'a> {
    data: &'a [u8],
    /// Where the header of each is.
    sections: Vec<usize>,
    symbols: usize,
    symbol_size: usize,
    strings: usize,
}

impl<'a> Object<'a> {
    fn read(data: &'a [u8]) -> Result<Self> {
        let field = |offset, size| Reader::at(data, offset).little_endian(size);
        let (machine, first_section, section_count, table, symbol_size) = match data.starts_with(EXTENDED) {
            true => (field(6, 2)?, 56, field(44, 4)?, 48, 20),
            false => (field(0, 2)?, 20 + field(16, 2)?, field(2, 2)?, 8, 18),
        };
        if !MACHINES.contains(&machine) {
            return Err("a member is no object for Windows or WebAssembly".into());
        }
        let sections = (0..section_count).map(|index| first_section + index * SECTION_SIZE).collect();
        let symbols = field(table, 4)?;
        Ok(Self { data, sections, symbols, symbol_size, strings: symbols + field(table + 4, 4)? * symbol_size })
    }

    fn field(&self, offset: usize, size: usize) -> Result<usize> {
        Reader::at(self.data, offset).little_endian(size)
    }

    /// A name of over eight bytes is among the strings.
    fn symbol_name(&self, symbol: usize) -> Result<&'a [u8]> {
        Ok(match self.field(symbol, 4)? {
            0 => Reader::at(self.data, self.strings + self.field(symbol + 4, 4)?).c_string(),
            _ => Reader(Reader::at(self.data, symbol).take(8)?).c_string(),
        })
    }

    fn section_name(&self, section: usize) -> Result<&'a [u8]> {
        Ok(match Reader::at(self.data, section).take(8)? {
            [b'/', digits @ ..] => Reader::at(self.data, self.strings + Reader(digits).decimal(7)?).c_string(),
            name => Reader(name).c_string(),
        })
    }
}

/// Whether it is part of what imports a function from a DLL.
pub fn is_import(data: &[u8]) -> bool {
    let has_import_table = |object: Object| {
        object
            .sections
            .iter()
            .any(|&section| object.section_name(section).is_ok_and(|name| name.starts_with(b".idata$")))
    };
    data.starts_with(&[EXTENDED, &[0, 0]].concat()) || Object::read(data).is_ok_and(has_import_table)
}

pub fn rename(data: &[u8], private: &Private) -> Result<Vec<u8>> {
    let object = Object::read(data)?;
    let mut output = data.to_vec();
    let strings = Reader::at(data, object.strings).take(object.field(object.strings, 4)?)?;
    if object.strings + strings.len() != data.len() {
        return Err("an object does not end with its strings".into());
    }
    rename_sections(&object, private, &mut output)?;
    rename_symbols(&object, private, &mut output)?;
    let size = output.len() - object.strings;
    set_u32(&mut output, object.strings, size)?;
    rename_in_directives(&object, private, &mut output)?;
    Ok(output)
}

/// MinGW names a COMDAT section after its symbol, as in `.rdata$x`, and keeps one section of each such name.
fn new_section_name(name: &[u8], private: &Private) -> Option<Vec<u8>> {
    let (kind, symbol) = name.split_at(name.iter().position(|&byte| byte == b'$')? + 1);
    Some([kind, &private.rename(symbol)?].concat())
}

fn rename_sections(object: &Object, private: &Private, output: &mut Vec<u8>) -> Result<()> {
    for &section in &object.sections {
        if let Some(name) = new_section_name(object.section_name(section)?, private) {
            let offset = add_string(object, &name, output);
            if offset > MAX_NAME_OFFSET {
                return Err("an object has too many names".into());
            }
            output[section..][..8].copy_from_slice(format!("/{offset:\0<7}").as_bytes());
        }
    }
    Ok(())
}

fn rename_symbols(object: &Object, private: &Private, output: &mut Vec<u8>) -> Result<()> {
    let mut symbol = object.symbols;
    while symbol < object.strings {
        let name = object.symbol_name(symbol)?;
        let of_section = || new_section_name(name, private).filter(|_| name.starts_with(b"."));
        if let Some(name) = private.rename(name).or_else(of_section) {
            let offset = add_string(object, &name, output);
            set_u32(output, symbol, 0)?;
            set_u32(output, symbol + 4, offset)?;
        }
        let auxiliary_records = object.field(symbol + object.symbol_size - 1, 1)?;
        symbol += (1 + auxiliary_records) * object.symbol_size;
    }
    Ok(())
}

/// An object may hold options for the linker, such as `/INCLUDE:x`.
fn rename_in_directives(object: &Object, private: &Private, output: &mut Vec<u8>) -> Result<()> {
    for &section in &object.sections {
        if object.section_name(section)? == b".drectve" {
            let (size, place, start) = (section + 16, section + 20, output.len());
            let text = Reader::at(object.data, object.field(place, 4)?).take(object.field(size, 4)?)?;
            let is_separator = |byte: &u8| b" :,=\"".contains(byte);
            for piece in text.chunk_by(|a, b| is_separator(a) == is_separator(b)) {
                output.extend(private.rename(piece).as_deref().unwrap_or(piece));
            }
            let length = output.len() - start;
            set_u32(output, size, length)?;
            set_u32(output, place, start)?;
        }
    }
    Ok(())
}

/// Gives its offset among the strings.
fn add_string(object: &Object, text: &[u8], output: &mut Vec<u8>) -> usize {
    let offset = output.len() - object.strings;
    output.extend(text.iter().chain(&[0]));
    offset
}

fn set_u32(output: &mut [u8], offset: usize, value: usize) -> Result<()> {
    output[offset..][..4].copy_from_slice(&u32::try_from(value)?.to_le_bytes());
    Ok(())
}
