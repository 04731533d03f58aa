//! The files of format version 1 are opened by every later library. They are never written again.

use super::file::load;
use super::samples::every_kind;
use super::table::digest;
use super::{assert_alike, volume};
use crate::read_back::{info, triangles};
use crate::support::*;

fn open(name: &str) -> TactusShapeId {
    load(&std::fs::read(format!("{}/tests/saved/v1/{name}.shape", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

/// How a mesh is decomposed, or what thickness a flat hull gets, may change.
#[test]
fn each_is_the_shape_that_it_was_made_from() {
    let is_settled = |name: &str| !name.ends_with("decomposition") && name != "flat_hull";
    for (name, shape) in every_kind().into_iter().filter(|(name, _)| is_settled(name)) {
        assert_alike(name, open(name), shape);
    }
}

#[test]
fn solids_have_their_volumes() {
    near(volume(open("hull")), 1.25, 1e-6);
    near(volume(open("scaled_hull")), 1.25 * 1.5, 1e-6);
    near(volume(open("flat_hull")), 4.5 * 0.01, 1e-6);
    // Its pieces fill a little of the channel, which is 6 m³ of 12.
    near(volume(open("decomposition")), 6.0, 0.6);
    near(volume(open("scaled_decomposition")), 1.5 * volume(open("decomposition")), 1e-5);
    assert_eq!(info(open("decomposition")).kind, TACTUS_SHAPE_DECOMPOSITION);
}

#[test]
fn triangles_have_their_numbers_and_materials() {
    let parts = |name| triangles(open(name)).iter().map(|each| (each.part, each.material_index)).collect::<Vec<_>>();
    let of_mesh = (1..75).filter(|&part| part != 73).map(|part| (part, if part % 3 == 0 { 2 } else { 0 }));
    assert_eq!(parts("mesh"), of_mesh.collect::<Vec<_>>());
    let of_field = (0..60).filter(|part| part / 2 % 20 != 8).map(|part| (part, part / 2 % 3));
    assert_eq!(parts("height_field"), of_field.collect::<Vec<_>>());
}

/// Worlds that were saved without these shapes name them by these numbers.
#[test]
fn each_has_the_digest_that_it_had() {
    for (name, expected) in [
        ("sphere", 0x586a_d52e_4603_24c8),
        ("box", 0xaf18_ddae_aa84_af4e),
        ("capsule", 0x6738_6f03_3fe1_3549),
        ("cylinder", 0x55fe_cc32_7f9c_d2fc),
        ("plane", 0xa6ba_513a_5ae3_704f),
        ("hull", 0xb44e_4925_65ab_403b),
        ("flat_hull", 0x0614_c805_6764_488d),
        ("decomposition", 0x52cb_20ba_60b2_0ca1),
        ("mesh", 0x3a3b_a3e5_fe18_5738),
        ("triangle", 0x0eb8_e53f_99d4_fefb),
        ("height_field", 0x7c16_81c6_d1ba_edba),
        ("flat_height_field", 0xfa87_2684_55da_1370),
        ("scaled_hull", 0xc9cc_adbe_5c10_9d31),
        ("scaled_decomposition", 0xe8b6_f86d_119a_7fa8),
        ("scaled_mesh", 0xc9ea_9afe_e22a_64c1),
        ("scaled_height_field", 0x0c37_77af_305b_cb34),
    ] {
        assert_eq!(digest(open(name)), expected, "{name}");
    }
}
