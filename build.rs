//! Stamps the library with hashes of its source. Saved caches are read only by code that has their stamp, so nobody has
//! to remember to raise a number when a struct or a method changes.

use std::path::{Path, PathBuf};
use std::{fs, io};
use xxhash_rust::xxh3::Xxh3;

fn main() -> io::Result<()> {
    println!("cargo::rustc-env=TACTUS_SOLVER_STAMP={}", stamp(&["src"])?);
    println!("cargo::rustc-env=TACTUS_SHAPE_STAMP={}", stamp(&["src/geometry", "src/math", "src/saved"])?);
    Ok(())
}

/// It goes by lines, so that a checkout on Windows has the same.
fn stamp(folders: &[&str]) -> io::Result<u64> {
    let mut hash = Xxh3::new();
    for folder in folders {
        add_folder(&mut hash, Path::new(folder))?;
    }
    Ok(hash.digest())
}

fn add_folder(hash: &mut Xxh3, folder: &Path) -> io::Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<PathBuf>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            add_folder(hash, &path)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            // By file, since a folder's date is new in each copy of the source. A new file comes with an edit to an old one.
            println!("cargo::rerun-if-changed={}", path.display());
            fs::read_to_string(path)?.lines().for_each(|line| hash.update(line.as_bytes()));
        }
    }
    Ok(())
}
