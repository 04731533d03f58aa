//! Seals a static library for Windows or WebAssembly: `rename NAME INPUT OUTPUT`.
//!
//! Each symbol that the library defines, except `tactus_*`, gets the prefix `.NAME.` wherever it is defined or used. No
//! other code can then name it by accident. Stubs that import from the system's DLLs stay as they are.

mod archive;
mod bytes;
mod coff;
mod wasm;

use archive::Archive;
use std::collections::HashSet;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The symbols to rename.
struct Private {
    names: HashSet<Vec<u8>>,
    /// MinGW's linkers export every symbol from a DLL that marks none, unless it begins with a dot.
    prefix: String,
}

impl Private {
    fn of(archive: &Archive, library: &str) -> Self {
        let is_api = |name: &[u8]| name.strip_prefix(b"_").unwrap_or(name).starts_with(b"tactus_");
        // There is one tag for all exceptions, or code would not clean up after those that pass through it.
        let is_shared = |name: &[u8]| is_api(name) || name == b"__cpp_exception";
        let ours = archive.members.iter().filter(|member| !coff::is_import(&member.data));
        let names = ours.flat_map(|member| &member.symbols).filter(|name| !is_shared(name)).cloned().collect();
        Self { names, prefix: format!(".{library}.") }
    }

    /// `None` if it keeps its name.
    fn rename(&self, name: &[u8]) -> Option<Vec<u8>> {
        // Windows' linkers take `__imp_x` for a pointer to `x`.
        if let Some(renamed) = name.strip_prefix(b"__imp_").and_then(|target| self.rename(target)) {
            return Some([b"__imp_", &renamed[..]].concat());
        }
        self.names.contains(name).then(|| [self.prefix.as_bytes(), name].concat())
    }
}

fn seal(library: &str, input: &Path, output: &Path) -> Result<()> {
    let mut archive = Archive::read(&fs::read(input)?)?;
    let private = Private::of(&archive, library);
    for member in archive.members.iter_mut().filter(|member| !coff::is_import(&member.data)) {
        let rename = if member.data.starts_with(wasm::MAGIC) { wasm::rename } else { coff::rename };
        member.data = rename(&member.data, &private)?;
        for name in &mut member.symbols {
            *name = private.rename(name).unwrap_or_else(|| name.clone());
        }
    }
    Ok(fs::write(output, archive.write()?)?)
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let outcome = match &arguments[..] {
        [library, input, output] => seal(&library.to_string_lossy(), input.as_ref(), output.as_ref())
            .map_err(|error| format!("cannot seal {}: {error}", input.display())),
        _ => Err("usage: rename NAME INPUT OUTPUT".into()),
    };
    outcome.inspect_err(|message| eprintln!("{message}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
