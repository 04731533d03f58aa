//! Bad bytes are refused with their cause, and whatever is not refused is a sound shape.

use super::file::{Parts, load, save, try_load};
use super::samples::every_kind;
use super::{answers, future};
use crate::props::mesh;
use crate::read_back::{info, triangles};
use crate::support::*;
use serde_json::json;

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let mut shape = 7;
    refused(try_load(bytes, &mut shape), TACTUS_ERROR_INVALID_ARGUMENT, cause);
    assert_eq!(shape, 7);
}

#[test]
fn every_truncation_is_cut_short() {
    for (_, shape) in every_kind() {
        let bytes = save(shape);
        (0..bytes.len()).for_each(|length| assert_refused(&bytes[..length], "cut short"));
        assert_refused(&[&bytes[..], &[0]].concat(), "after their end");
    }
}

#[test]
fn every_flipped_bit_is_refused() {
    for (_, shape) in every_kind() {
        let mut bytes = save(shape);
        for (at, bit) in (0..bytes.len()).flat_map(|at| (0..8).map(move |bit| (at, 1 << bit))) {
            bytes[at] ^= bit;
            let cause = match at {
                1..4 => "magic number",
                0..8 => "binary mode",
                8..12 if (at, bit) != (8, 1) => "later format",
                16..32 if bytes[at] & bit != 0 => "cut short",
                16..32 => "after their end",
                _ => "checksum",
            };
            assert_refused(&bytes, cause);
            bytes[at] ^= bit;
        }
    }
}

#[test]
fn another_kind_of_file_or_a_later_version_is_named() {
    let parts = Parts::of(&save(cube()));
    assert_refused(&Parts { kind: 1, ..parts.clone() }.file(), "hold a solver, not a shape");
    assert_refused(&Parts { kind: 3, ..parts.clone() }.file(), "unknown");
    assert_refused(&Parts { version: 2, ..parts }.file(), "later format, version 2");
}

fn described(lasting: serde_json::Value) -> Vec<u8> {
    Parts { version: 1, kind: 2, lasting: rmp_serde::to_vec_named(&lasting).unwrap(), caches: Vec::new() }.file()
}

#[test]
fn a_field_that_this_version_lacks_is_passed_over() {
    let shape = load(&described(json!({"sphere": {"colour": [1, {"a": 2}], "radius": 2.0}})));
    assert_eq!((info(shape).kind, info(shape).radius), (TACTUS_SHAPE_SPHERE, 2.0));
}

#[test]
fn a_description_goes_through_the_checks_of_creation() {
    for (lasting, cause) in [
        (json!({"sphere": {"radius": -1.0}}), "radius must be"),
        (json!({"sphere": {}}), "missing field `radius`"),
        (json!({"box": {"half": [1.0, 1e7, 1.0]}}), "over the limit"),
        (json!({"capsule": {"half_height": -1.0, "radius": 1.0}}), "half_height must be"),
        (json!({"cylinder": {"half_height": 0.0, "radius": 1.0}}), "half_height must be"),
        (json!({"hull": {"points": "", "scale": [1, 1, 1]}}), "at least 2 points"),
        (json!({"hull": {"points": "12345", "scale": [1, 1, 1]}}), "part way through"),
        (json!({"decomposition": {"pieces": [], "scale": [1, 1, 1]}}), "no pieces"),
        (json!({"decomposition": {"pieces": vec![""; 129], "scale": [1, 1, 1]}}), "over the limit of 128"),
        (json!({"instance": {"source": 0, "scale": [1, 1, 1]}}), "another shape"),
        (json!({"torus": {}}), "unknown variant `torus`"),
    ] {
        assert_refused(&described(lasting), cause);
    }
}

#[test]
fn a_scale_that_overflows_is_refused() {
    let points = [[0.0f32; 3], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0], [0.0, 0.0, 4.0]].into_iter().flatten();
    let points = rmpv::Value::Binary(points.flat_map(|part| (part - 2.0).to_le_bytes()).collect());
    for axis in 0..3 {
        let scale = (0..3).map(|other| rmpv::Value::F32(if other == axis { f32::MAX } else { 1.0 })).collect();
        let hull = rmpv::Value::Map(vec![("points".into(), points.clone()), ("scale".into(), scale)]);
        let mut parts = Parts { version: 1, kind: 2, lasting: Vec::new(), caches: Vec::new() };
        rmpv::encode::write_value(&mut parts.lasting, &rmpv::Value::Map(vec![("hull".into(), hull)])).unwrap();
        assert_refused(&parts.file(), "scale gives");
    }
}

#[test]
fn a_count_is_checked_against_the_length_first() {
    let field = json!({"height_field": {
        "column_count": 4096, "row_count": 4096, "spacing": [1, 1], "heights": "", "holes": "",
        "materials": "", "material_indices": "", "scale": [1, 1, 1],
    }});
    assert_refused(&described(field), "one value for each sample");
    for (_, shape) in every_kind() {
        let mut parts = Parts::of(&save(shape));
        if let Some(count) = parts.caches.first_chunk_mut() {
            *count = u32::MAX.to_le_bytes();
            assert_refused(&parts.file(), "end too soon");
        }
    }
}

/// A mesh of `count` triangles that are far apart, whose caches have a pack for each and these `nodes`.
fn with_tree(count: u32, nodes: &[[u32; 8]]) -> Vec<u8> {
    let corners = |at: u32| [v(at as f32, 0.0, 0.0), v(at as f32 + 0.5, 0.0, 0.0), v(at as f32, 0.0, 0.5)];
    let shape = mesh(&(0..count).flat_map(corners).collect::<Vec<_>>(), &(0..3 * count).collect::<Vec<_>>());
    let parts = Parts::of(&save(shape));
    let packs = (0..count).flat_map(|part| [part << 3, !0, !0, !0, 0xff]);
    let words = [count].into_iter().chain(packs).chain([nodes.len() as u32]).chain(nodes.concat());
    let extent = &parts.caches[parts.caches.len() - 24..];
    Parts { caches: words.flat_map(u32::to_le_bytes).chain(extent.iter().copied()).collect(), ..parts.clone() }.file()
}

const LEAF: u32 = 1 << 31;

fn node(children: &[u32]) -> [u32; 8] {
    std::array::from_fn(|lane| children.get(lane).copied().unwrap_or(!0))
}

#[test]
fn a_tree_with_a_loop_a_shared_child_or_a_lost_one_is_refused() {
    let [a, b, c] = [LEAF, LEAF + 1, LEAF + 2];
    assert_eq!(triangles(load(&with_tree(3, &[node(&[a, b]), node(&[0, c])]))).len(), 3);
    for nodes in [
        [node(&[a, b, 1]), node(&[0, c])],
        [node(&[a, b]), node(&[0, 1, c])],
        [node(&[a, b]), node(&[0, 0, c])],
        [node(&[a, b]), node(&[0, b, c])],
        [node(&[a]), node(&[0, c])],
        [node(&[b]), node(&[a, c])],
        [node(&[]), node(&[0, a, b, c])],
        [node(&[a, b]), node(&[0, c, c + 1])],
    ] {
        assert_refused(&with_tree(3, &nodes), "wrongly linked");
    }
}

#[test]
fn a_tree_may_be_as_deep_as_a_search_can_go_and_no_deeper() {
    let chain = |depth: u32| {
        let link = |at: u32| node(&[if at == 0 { LEAF } else { at - 1 }, LEAF + at + 1]);
        with_tree(depth + 1, &(0..depth).map(link).collect::<Vec<_>>())
    };
    assert_refused(&chain(65), "wrongly linked");
    let world = World::new();
    world.add(TACTUS_BODY_STATIC, load(&chain(64)), at(0.0, 0.0, 0.0));
    let (start, way) = (p(-2.0, 0.0, 0.0), v(99.0, 0.0, 0.0));
    let hit = sized(|hit, size| unsafe { tactus_cast_sphere(world.raw, 1.0, start, way, null(), hit, size) });
    near(hit.fraction, 1.0 / 99.0, 1e-4);
    let plank = world.add(TACTUS_BODY_DYNAMIC, cuboid(40.0, 0.1, 1.0), at(32.0, 0.1, 0.2));
    world.step(30);
    near(world.position(plank).y, 0.1, 0.01);
}

/// Each byte in turn is changed in a few ways, and then whole words are, with the seal and the checksum made right.
#[test]
fn whatever_loads_from_changed_parts_can_be_queried_and_simulated() {
    let (mut random, mut outcomes) = (Random(4), [0; 2]);
    let words = [0, 1, u32::MAX, LEAF, f32::NAN.to_bits(), f32::INFINITY.to_bits(), 1e6_f32.to_bits(), 0x0080_0000];
    for (_, shape) in every_kind() {
        let whole = Parts::of(&save(shape));
        for (at, way) in (0..whole.lasting.len() + whole.caches.len()).flat_map(|at| [0, 1, 2].map(|way| (at, way))) {
            let mut parts = whole.clone();
            let rest = match at.checked_sub(parts.lasting.len()) {
                Some(at) => &mut parts.caches[at..],
                None => &mut parts.lasting[at..],
            };
            match way {
                0 => rest[0] ^= 1 << random.below(8),
                1 => rest[0] = random.below(256) as u8,
                _ => {
                    rest.iter_mut().zip(words[random.below(words.len())].to_le_bytes()).for_each(|(to, new)| *to = new)
                }
            }
            if at < whole.lasting.len() && random.below(2) == 0 {
                parts.caches.clear();
            }
            outcomes[usize::from(use_if_loaded(&parts.file()))] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}

fn use_if_loaded(bytes: &[u8]) -> bool {
    let mut shape = 0;
    let status = try_load(bytes, &mut shape);
    if status != TACTUS_OK {
        refused(status, TACTUS_ERROR_INVALID_ARGUMENT, "are damaged");
        return false;
    }
    assert!(answers(shape, 4).iter().all(|answer| answer.0.is_finite()));
    // A body of a larger one would be over the limits of mass or of place.
    if !(1e6..f32::INFINITY).contains(&info(shape).volume) {
        assert!(future(shape, 2).into_iter().all(|bits| f64::from_bits(bits).is_finite()));
    }
    let again = load(&save(shape));
    assert_eq!(triangles(again), triangles(shape));
    [shape, again].into_iter().for_each(|each| ok(tactus_release_shape(each)));
    true
}
