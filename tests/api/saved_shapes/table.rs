//! The shapes in a saved solver: each once, with their ids, or left out.

use super::file::{load, save};
use super::samples::every_kind;
use crate::props::{ground, mesh};
use crate::read_back::{info, triangles};
use crate::shapes::scaled;
use crate::support::*;

/// With a static body for each, which are apart.
fn world_of(shapes: &[TactusShapeId]) -> World<'static> {
    let world = World::new();
    for (place, &shape) in shapes.iter().enumerate() {
        world.add(TACTUS_BODY_STATIC, shape, at(9.0 * place as f64, 0.0, 0.0));
    }
    world
}

fn save_without(world: Solver, omitted: &[TactusShapeId], omit_caches: bool) -> Vec<u8> {
    let def = TactusSaveDef {
        omit_caches: omit_caches.into(),
        omitted_shapes: omitted.as_ptr(),
        omitted_shape_count: omitted.len(),
        ..sized(|def, size| unsafe { tactus_save_def_init(def, size) })
    };
    list(|bytes: *mut u8, room, size| unsafe { tactus_save_solver_with(world.raw, &def, bytes.cast(), room, size) })
}

fn try_supplying(bytes: &[u8], shapes: &[TactusShapeId], solver: *mut *mut TactusSolver) -> TactusStatus {
    let defaults = sized(|def, size| unsafe { tactus_load_def_init(def, size) });
    let def = TactusLoadDef { shapes: shapes.as_ptr(), shape_count: shapes.len(), ..defaults };
    unsafe { tactus_load_solver_with(bytes.as_ptr().cast(), bytes.len(), null(), &def, solver) }
}

/// For each body that is loaded, the id that its collider reads back, and a new one for the same shape. The first must be
/// good for setting the collider's definition again.
fn loaded_shapes(bytes: &[u8], supplied: &[TactusShapeId]) -> (Vec<TactusShapeId>, Vec<TactusShapeId>) {
    let world = Solver { raw: output(|solver| try_supplying(bytes, supplied, solver)) };
    let ids = |body| {
        let collider =
            list(|all, room, count| unsafe { tactus_get_body_colliders(world.raw, body, all, room, count) })[0];
        let def = sized(|def, size| unsafe { tactus_get_collider_def(world.raw, collider, def, size) });
        ok(unsafe { tactus_set_collider_def(world.raw, collider, &TactusColliderDef { friction: 0.1, ..def }) });
        (def.shape, output(|shape| unsafe { tactus_create_shape_from_collider(world.raw, collider, shape) }))
    };
    let both = world.bodies().into_iter().map(ids).unzip();
    ok(tactus_destroy_solver(world.raw));
    both
}

/// As the message for a shape that is not supplied gives it.
pub fn digest(shape: TactusShapeId) -> u64 {
    let bytes = save_without(*world_of(&[shape]), &[shape], true);
    refused(try_supplying(&bytes, &[], &mut null_mut()), TACTUS_ERROR_INVALID_ARGUMENT, "left out, whose digest is");
    u64::from_str_radix(last_error().rsplit(' ').next().unwrap(), 16).unwrap()
}

fn hills() -> TactusShapeId {
    ground(20, 0.1, |x, z| (x * z).sin())
}

#[test]
fn every_kind_comes_back_with_a_released_id_of_its_own() {
    let shapes: Vec<_> = every_kind().into_iter().map(|(_, shape)| shape).collect();
    let world = world_of(&[&shapes[..], &shapes].concat());
    for omit_caches in [false, true] {
        let (ids, copies) = loaded_shapes(&save_without(*world, &[], omit_caches), &[]);
        assert_eq!(ids[..shapes.len()], ids[shapes.len()..]);
        for (place, &shape) in shapes.iter().enumerate() {
            assert!(!ids[..place].contains(&ids[place]) && !shapes.contains(&ids[place]));
            refused(tactus_release_shape(ids[place]), TACTUS_ERROR_INVALID_ID, "no longer exists");
            assert_eq!(digest(copies[place]), digest(shape));
            assert!(omit_caches || save(copies[place]) == save(shape));
        }
    }
}

#[test]
fn scaled_shapes_share_their_data_in_the_file_and_after_it() {
    let source = hills();
    let instances: Vec<_> = (1..=20).map(|at| scaled(source, v(-0.1 * at as f32, 1.0, 0.3))).collect();
    let bytes = save_without(*world_of(&instances), &[], true);
    assert!(bytes.len() < save(source).len() + 20 * 300);
    let copies = loaded_shapes(&bytes, &[]).1;
    assert!(copies.iter().zip(&instances).all(|(&copy, &instance)| triangles(copy) == triangles(instance)));
    assert_eq!(save_without(*world_of(&copies), &[], true).len(), bytes.len());
}

#[test]
fn leaving_out_a_shape_leaves_out_the_data_of_those_scaled_from_it() {
    let source = hills();
    let instance = scaled(source, v(2.0, 0.5, -1.0));
    let bytes = save_without(*world_of(&[instance]), &[source], true);
    assert!(bytes.len() < save(source).len() / 20);
    refused(try_supplying(&bytes, &[instance], &mut null_mut()), TACTUS_ERROR_INVALID_ARGUMENT, "lack a mesh");
    assert_eq!(triangles(loaded_shapes(&bytes, &[hills()]).1[0]), triangles(instance));
}

#[test]
fn supplied_shapes_are_found_in_any_order_and_keep_their_ids() {
    let shapes: Vec<_> = every_kind().into_iter().map(|(_, shape)| shape).collect();
    let copies: Vec<_> = shapes.iter().map(|&shape| load(&save(shape))).collect();
    let supplied: Vec<_> = copies.iter().rev().copied().chain([hills()]).collect();
    for omit_caches in [false, true] {
        let bytes = save_without(*world_of(&shapes), &shapes, omit_caches);
        assert_eq!(loaded_shapes(&bytes, &supplied).0, copies);
        let status = try_supplying(&bytes, &supplied[1..], &mut null_mut());
        refused(status, TACTUS_ERROR_INVALID_ARGUMENT, "lack a height field that was left out");
    }
}

#[test]
fn requiring_caches_refuses_a_supplied_shape_that_was_cooked_otherwise() {
    let corners = [v(0.0, 0.0, 0.0), v(0.0, 0.0, 1.0), v(1.0, 0.0, 0.0), v(1.0, 0.0, 1.0)];
    let square = mesh(&corners, &[0, 1, 2, 2, 1, 3]);
    let renumbered = mesh(&[3, 2, 1, 0].map(|at| corners[at]), &[3, 2, 1, 1, 2, 0]);
    assert!(digest(square) == digest(renumbered) && save(square) != save(renumbered));
    let bytes = save_without(*world_of(&[square]), &[square], false);
    let require = |shape: TactusShapeId, solver| {
        let defaults = sized(|def, size| unsafe { tactus_load_def_init(def, size) });
        let def = TactusLoadDef { shapes: &shape, shape_count: 1, require_caches: 1, ..defaults };
        unsafe { tactus_load_solver_with(bytes.as_ptr().cast(), bytes.len(), null(), &def, solver) }
    };
    refused(require(renumbered, &mut null_mut()), TACTUS_ERROR_INVALID_ARGUMENT, "not cooked as the saver's was");
    ok(tactus_destroy_solver(output(|solver| require(load(&save(square)), solver))));
    assert_eq!(loaded_shapes(&bytes, &[renumbered]).0, [renumbered]);
}

#[test]
fn a_digest_is_the_chain_of_hashes_that_the_format_gives() {
    let floats = |numbers: &[f32]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>();
    let chain =
        |fields: &[&[u8]]| fields.iter().fold(0, |seed, field| xxhash_rust::xxh3::xxh3_64_with_seed(field, seed));
    assert_eq!(digest(cuboid(1.0, 2.0, 3.0)), chain(&[b"box", &floats(&[1.0, 2.0, 3.0]), &floats(&[1.0; 3])]));

    let triangle = mesh(&[v(0.0, 0.0, 4.0), v(3.0, 0.0, 0.0), v(0.0, 0.0, 0.0)], &[2, 0, 1]);
    let (vertices, indices) = (floats(&[0.0, 0.0, 0.0, 0.0, 0.0, 4.0, 3.0, 0.0, 0.0]), [0, 1, 2].map(u32::to_le_bytes));
    let expected = chain(&[b"mesh", &vertices, indices.as_flattened(), &[], &[], &floats(&[2.0, 1.0, -1.0])]);
    assert_eq!(digest(scaled(triangle, v(2.0, 1.0, -1.0))), expected);
}

/// In MessagePack the box takes 27 bytes, and its place in the table up to 14 in its collider.
#[test]
fn a_box_of_its_own_adds_41_bytes_to_a_body() {
    let boxes: Vec<_> = (0..2000).map(|at| cuboid(1.0, 1.0 + at as f32 / 2048.0, 1.0)).collect();
    let (own, shared) =
        (save_without(*world_of(&boxes), &[], true), save_without(*world_of(&[cube(); 2000]), &[], true));
    assert!(own.len() - shared.len() <= 41 * boxes.len());
    let copies = loaded_shapes(&own, &[]).1;
    assert!(copies.into_iter().map(info).eq(boxes.into_iter().map(info)));
}
