//! What `tests/platforms/run.sh` compares between platforms, besides the families' hashes: a scene with every feature, and
//! worlds that one platform saves and another plays on.

mod carnival;
mod system_maths;

use crate::families::saves::{self, Game};
use crate::readings::*;
use crate::support::*;
use std::fs;
use std::path::PathBuf;

/// The carnival, then so many of the games of `saves`.
const GAMES: u64 = 5;

/// Up to where it is saved.
fn begin(number: u64) -> World<'static> {
    if number == 0 { carnival::begin() } else { saves::begin(&Game::new(number)) }
}

/// From there to the end, where it gives a hash.
fn finish(number: u64, world: Solver) -> u64 {
    if number == 0 { carnival::finish(world) } else { saves::finish(&Game::new(number), world) }
}

fn load_with_caches(bytes: &[u8]) -> World<'static> {
    load_with(bytes, &solver_def(), &TactusLoadDef { require_caches: 1, ..load_def() })
}

/// A folder with one for each platform.
fn worlds() -> PathBuf {
    std::env::var_os("TACTUS_WORLDS").expect("TACTUS_WORLDS names a folder").into()
}

#[test]
fn the_carnival_goes_on_alike_after_loading_at_another_simd_level() {
    let world = carnival::begin();
    let def = TactusSolverDef { max_simd_level: TACTUS_SIMD_LEVEL_BASELINE, ..solver_def() };
    let copy = load_with(&save(*world), &def, &load_def());
    assert_eq!(carnival::finish(*copy), carnival::finish(*world));
}

#[test]
#[ignore = "tests/platforms/run.sh runs it"]
fn save_worlds() {
    let folder = worlds().join(format!("{}-{}", std::env::consts::ARCH, std::env::consts::OS));
    fs::create_dir_all(&folder).unwrap();
    for number in 0..=GAMES {
        let world = begin(number);
        fs::write(folder.join(format!("{number}.solver")), save(*world)).unwrap();
        fs::write(folder.join(format!("{number}.hash")), finish(number, *world).to_string()).unwrap();
    }
}

/// With its caches, a world ends as it did where it was saved. Without, it reads the same, and its end is recorded.
#[test]
#[ignore = "tests/platforms/run.sh runs it"]
fn open_worlds() {
    let folders: Vec<_> = fs::read_dir(worlds()).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(folders.len() > 1, "no other platform has saved its worlds");
    for (folder, number) in folders.iter().flat_map(|folder| (0..=GAMES).map(move |number| (folder, number))) {
        let file = folder.join(format!("{number}.solver"));
        let bytes = fs::read(&file).unwrap();
        let whole = load_with_caches(&bytes);
        let rebuilt = load_with(&bytes, &solver_def(), &TactusLoadDef { skip_caches: 1, ..load_def() });
        assert_eq!(difference(&readings(*whole, &[]), &readings(*rebuilt, &[])), None, "{file:?}");
        rebuilt.step(10);
        let expected = fs::read_to_string(file.with_extension("hash")).unwrap();
        assert_eq!(finish(number, *whole).to_string(), expected, "{file:?}");
    }
}
