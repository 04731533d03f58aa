//! Caches give the same bits, and any that cannot be used are skipped, unless the host requires them.

use super::file::*;
use super::readings::*;
use super::*;
use crate::playground::state_hash;
use crate::saved_shapes::file::Parts;

const STAMP: &str = env!("TACTUS_SOLVER_STAMP");

fn requiring_caches() -> TactusLoadDef {
    TactusLoadDef { require_caches: 1, ..load_def() }
}

#[track_caller]
fn assert_refused(bytes: &[u8], how: &TactusLoadDef, cause: &str) {
    let mut solver = null_mut();
    let status = unsafe { tactus_load_solver_with(bytes.as_ptr().cast(), bytes.len(), null(), how, &mut solver) };
    refused(status, TACTUS_ERROR_INVALID_ARGUMENT, cause);
    assert!(solver.is_null());
}

#[test]
fn a_loaded_world_goes_on_with_the_same_bits_in_every_mode() {
    for mode in MODES {
        let (world, _) = busy_fair(mode);
        let loaded = load_with(&save(*world), &solver_def(), &requiring_caches());
        assert_eq!(loaded.moved().len(), world.bodies().len());
        for _ in 0..60 {
            assert_eq!(state_hash(*loaded), state_hash(*world));
            [*world, *loaded].into_iter().for_each(|each| run(each, 1));
        }
    }
}

#[test]
fn caches_that_do_not_fit_are_skipped_and_lose_nothing() {
    let (world, _) = busy_fair(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let file = save(*world);
    let parts = Parts::of(&file);
    let mut broken = parts.clone();
    broken.caches[8..1000].fill(0xff);
    let unfit = [
        (save_without_caches(*world), "no caches"),
        (parts.file_of("another build"), "another build"),
        (broken.file_of(STAMP), "damaged: in the caches"),
    ];
    for (bytes, cause) in unfit {
        assert_refused(&bytes, &requiring_caches(), cause);
        assert_eq!(difference(&readings(*world, &[]), &readings(*load(&bytes), &[])), None);
    }
    assert_refused(&file, &TactusLoadDef { skip_caches: 1, ..requiring_caches() }, "both");
}

#[test]
fn an_edit_of_the_lasting_part_is_not_hidden_by_the_old_caches() {
    let world = World::new();
    let body = world.add_floor();
    ok(tactus_set_body_user_data(world.raw, body, 7));
    let mut file = save(*world);
    let mut lasting = lasting_of(&file);
    *find(&mut lasting, "world.bodies.0.def.user_data") = 9.into();
    rmpv::encode::write_value(&mut &mut file[32..], &lasting).unwrap();
    let (covered, checksum) = file.split_last_chunk_mut().unwrap();
    *checksum = crc32fast::hash(covered).to_le_bytes();
    let loaded = load(&file);
    assert_eq!(output(|data| unsafe { tactus_get_body_user_data(loaded.raw, body, data) }), 9);
}
