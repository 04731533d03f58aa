//! Renames symbols in a WebAssembly object, whose `linking` section lists them.
//! <https://github.com/WebAssembly/tool-conventions/blob/main/Linking.md>

use crate::bytes::Reader;
use crate::{Private, Result};

/// With the version.
pub const MAGIC: &[u8] = b"\0asm\x01\0\0\0";

const CUSTOM_SECTION: u8 = 0;
const IMPORT_SECTION: u8 = 2;
const COMDAT_TABLE: u8 = 7;
const SYMBOL_TABLE: u8 = 8;

/// Kinds of symbol.
const FUNCTION: u8 = 0;
const DATA: u8 = 1;
const SECTION: u8 = 3;

/// A symbol's flags.
const HIDDEN: usize = 0x04;
const UNDEFINED: usize = 0x10;
const EXPORTED: usize = 0x20;
const EXPLICIT_NAME: usize = 0x40;

pub fn rename(data: &[u8], private: &Private) -> Result<Vec<u8>> {
    let mut reader = Reader::at(data, MAGIC.len());
    let mut output = MAGIC.to_vec();
    let mut imports = Vec::new();
    while !reader.0.is_empty() {
        let (id, content) = (reader.byte()?, reader.sized()?);
        output.push(id);
        if id == IMPORT_SECTION {
            imports = imported_functions(Reader(content))?;
        }
        match id == CUSTOM_SECTION && Reader(content).sized()? == b"linking" {
            true => put_sized(&mut output, &rename_in_linking(Reader(content), &imports, private)?),
            false => put_sized(&mut output, content),
        }
    }
    Ok(output)
}

/// Their names, which are also those of their symbols unless these have their own.
fn imported_functions(mut reader: Reader<'_>) -> Result<Vec<&[u8]>> {
    let mut names = Vec::new();
    for _ in 0..reader.number()? {
        let (_module, name, kind) = (reader.sized()?, reader.sized()?, reader.byte()?);
        // What follows for a function, a table, a memory, a global and a tag.
        let (numbers, has_limits) = *[(1, false), (1, true), (0, true), (2, false), (2, false)]
            .get(usize::from(kind))
            .ok_or("an import is of an unknown kind")?;
        reader.numbers(numbers)?;
        if has_limits {
            let has_maximum = reader.number()? & 1;
            reader.numbers(1 + has_maximum)?;
        }
        if kind == FUNCTION {
            names.push(name);
        }
    }
    Ok(names)
}

fn rename_in_linking(mut reader: Reader, imports: &[&[u8]], private: &Private) -> Result<Vec<u8>> {
    let mut output = Vec::new();
    put_sized(&mut output, reader.sized()?);
    let version = reader.numbers(1)?;
    output.extend(version);
    while !reader.0.is_empty() {
        let (id, mut content) = (reader.byte()?, Reader(reader.sized()?));
        let mut table = Vec::new();
        if id == SYMBOL_TABLE || id == COMDAT_TABLE {
            let count = content.number()?;
            put_number(&mut table, count);
            for _ in 0..count {
                match id {
                    SYMBOL_TABLE => rename_symbol(&mut content, imports, private, &mut table)?,
                    _ => rename_comdat(&mut content, private, &mut table)?,
                }
            }
        }
        table.extend(content.0);
        output.push(id);
        put_sized(&mut output, &table);
    }
    Ok(output)
}

fn rename_symbol(reader: &mut Reader, imports: &[&[u8]], private: &Private, output: &mut Vec<u8>) -> Result<()> {
    let (kind, mut flags) = (reader.byte()?, reader.number()?);
    let is_defined = flags & UNDEFINED == 0;
    let index = reader.numbers(usize::from(kind != DATA))?;
    let has_name = kind == DATA || (kind != SECTION && (is_defined || flags & EXPLICIT_NAME != 0));
    let name = if has_name { Some(reader.sized()?) } else { None };
    let place = reader.numbers(if kind == DATA && is_defined { 3 } else { 0 })?;

    let import = if kind == FUNCTION { imports.get(Reader(index).number()?).copied() } else { None };
    let renamed = name.or(import).and_then(|name| private.rename(name));
    if renamed.is_some() && is_defined {
        flags = flags & !EXPORTED | HIDDEN;
    } else if renamed.is_some() && !has_name {
        flags |= EXPLICIT_NAME;
    }
    output.push(kind);
    put_number(output, flags);
    output.extend(index);
    if let Some(name) = renamed.as_deref().or(name) {
        put_sized(output, name);
    }
    output.extend(place);
    Ok(())
}

fn rename_comdat(reader: &mut Reader, private: &Private, output: &mut Vec<u8>) -> Result<()> {
    let name = reader.sized()?;
    put_sized(output, private.rename(name).as_deref().unwrap_or(name));
    let flags = reader.numbers(1)?;
    output.extend(flags);
    let count = reader.number()?;
    put_number(output, count);
    output.extend(reader.numbers(2 * count)?);
    Ok(())
}

impl<'a> Reader<'a> {
    fn byte(&mut self) -> Result<u8> {
        Ok(self.take(1)?[0])
    }

    /// The bytes of so many numbers in LEB128: seven bits each, with the eighth set if more follow.
    fn numbers(&mut self, count: usize) -> Result<&'a [u8]> {
        let start = self.0;
        for _ in 0..count {
            while self.byte()? & 0x80 != 0 {}
        }
        Ok(&start[..start.len() - self.0.len()])
    }

    fn number(&mut self) -> Result<usize> {
        Ok(self.numbers(1)?.iter().rfold(0, |value, &byte| value << 7 | usize::from(byte & 0x7f)))
    }

    fn sized(&mut self) -> Result<&'a [u8]> {
        let size = self.number()?;
        self.take(size)
    }
}

fn put_number(output: &mut Vec<u8>, mut value: usize) {
    while value >= 0x80 {
        output.push(value as u8 | 0x80);
        value >>= 7;
    }
    output.push(value as u8);
}

fn put_sized(output: &mut Vec<u8>, content: &[u8]) {
    put_number(output, content.len());
    output.extend(content);
}
