//! Seals a static library for Windows or WebAssembly: `rename INPUT OUTPUT`.
//!
//! Each symbol that the library defines, except `tactus_*`, gets a prefix wherever it is defined or used. No other code
//! can then name it by accident. Stubs that import from the system's DLLs stay as they are.

mod archive;
mod bytes;
mod coff;
mod wasm;

use archive::Archive;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// MinGW's linkers export every symbol from a DLL that marks none, unless it begins with a dot.
const PREFIX: &[u8] = b".tactus.";

/// The symbols to rename.
struct Private(HashSet<Vec<u8>>);

impl Private {
    fn of(archive: &Archive) -> Self {
        let is_api = |name: &[u8]| name.strip_prefix(b"_").unwrap_or(name).starts_with(b"tactus_");
        // There is one tag for all exceptions, or code would not clean up after those that pass through it.
        let is_shared = |name: &[u8]| is_api(name) || name == b"__cpp_exception";
        let ours = archive.members.iter().filter(|member| !coff::is_import(&member.data));
        Self(ours.flat_map(|member| &member.symbols).filter(|name| !is_shared(name)).cloned().collect())
    }

    /// `None` if it keeps its name.
    fn rename(&self, name: &[u8]) -> Option<Vec<u8>> {
        // Windows' linkers take `__imp_x` for a pointer to `x`.
        if let Some(renamed) = name.strip_prefix(b"__imp_").and_then(|target| self.rename(target)) {
            return Some([b"__imp_", &renamed[..]].concat());
        }
        self.0.contains(name).then(|| [PREFIX, name].concat())
    }
}

fn seal(input: &Path, output: &Path) -> Result<()> {
    let mut archive = Archive::read(&fs::read(input)?)?;
    let private = Private::of(&archive);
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
    let paths: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let outcome = match &paths[..] {
        [input, output] => seal(input, output).map_err(|error| format!("cannot seal {}: {error}", input.display())),
        _ => Err("usage: rename INPUT OUTPUT".into()),
    };
    outcome.inspect_err(|message| eprintln!("{message}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
