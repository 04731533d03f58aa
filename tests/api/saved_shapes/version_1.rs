//! The files of format version 1 are opened by every later library. They are never written again.

use super::file::load;
use super::samples::every_kind;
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
