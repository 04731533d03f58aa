//! A shape that is saved and loaded is the same shape.

mod damage;
pub mod file;
mod parts;
mod samples;
mod table;
mod version_1;

use crate::props::{ground, hull};
use crate::read_back::{info, triangles};
use crate::shapes::scaled;
use crate::support::*;
use file::{Parts, load, save};
use samples::every_kind;

fn materials(shape: TactusShapeId) -> Vec<[f32; 2]> {
    list(|items: *mut [f32; 2], room, count| unsafe { tactus_get_shape_materials(shape, items.cast(), room, count) })
}

/// The shape as a static body, with props that fall on it and, if it is a solid, its own like among them.
fn scene(shape: TactusShapeId) -> World<'static> {
    let world = World::with(|def| def.thread_count = 1);
    world.add(TACTUS_BODY_STATIC, shape, at(0.0, 0.0, 0.0));
    let TactusShapeInfo { volume, bounds, .. } = info(shape);
    let (ball, block) = (sphere(0.3), cuboid(0.3, 0.2, 0.4));
    let top = if volume.is_finite() { bounds.upper.y } else { 0.0 };
    world.add(TACTUS_BODY_DYNAMIC, ball, at(0.2, top + 0.3, 0.9));
    world.add(TACTUS_BODY_DYNAMIC, block, posed(dvec3(0.7, top + 0.4, 0.1), Quat::from_rotation_z(0.3)));
    if volume > 0.0 && volume.is_finite() {
        world.add(TACTUS_BODY_DYNAMIC, shape, at(0.1, top - bounds.lower.y + 1.0, 0.2));
    }
    [ball, block].into_iter().for_each(|prop| ok(tactus_release_shape(prop)));
    world
}

/// What rays and balls meet from all round, and where the nearest points are.
fn answers(shape: TactusShapeId, count: usize) -> Vec<(f32, TactusPosition, u32, u32)> {
    let (world, mut random) = (World::with(|def| def.thread_count = 1), Random(5));
    world.add(TACTUS_BODY_STATIC, shape, at(0.0, 0.0, 0.0));
    let ask = |_| {
        let [from, to] = [4.0, 1.0].map(|reach| DVec3::from([(); 3].map(|()| random.between(-reach, reach))));
        let (start, way) = (from.into(), (2.0 * (to - from)).as_vec3().into());
        let cast = sized(|hit, size| unsafe { tactus_cast_sphere(world.raw, 0.2, start, way, null(), hit, size) });
        let near = sized(|out, size| unsafe { tactus_find_closest_point(world.raw, start, 9.0, null(), out, size) });
        let [ray, cast] =
            [world.ray(start, way), cast].map(|hit| (hit.fraction, hit.point, hit.part, hit.material_index));
        [ray, cast, (near.distance, near.point, near.part, near.material_index)]
    };
    (0..count).flat_map(ask).collect()
}

fn future(shape: TactusShapeId, steps: u32) -> Vec<u64> {
    let world = scene(shape);
    world.step(steps);
    world.bits()
}

fn volume(shape: TactusShapeId) -> f64 {
    info(shape).volume.into()
}

/// As far as a shape that is cooked again can be.
#[track_caller]
fn assert_alike(name: &str, found: TactusShapeId, expected: TactusShapeId) {
    let sizes = |shape| TactusShapeInfo { volume: 0.0, ..info(shape) };
    assert_eq!(sizes(found), sizes(expected), "{name}");
    assert_eq!(materials(found), materials(expected), "{name}");
    if volume(expected) == 0.0 {
        assert_eq!(triangles(found), triangles(expected), "{name}");
    } else if volume(expected).is_finite() {
        near(volume(found) / volume(expected), 1.0, 1e-5);
    }
    for (found, expected) in answers(found, 100).into_iter().zip(answers(expected, 100)).step_by(3) {
        near(found.0, expected.0.into(), 1e-4);
        assert_eq!((found.2, found.3), (expected.2, expected.3), "{name}");
    }
}

#[test]
fn every_kind_comes_back_with_the_same_bits() {
    for (name, shape) in every_kind().into_iter().chain([("terrain", ground(40, 0.1, |x, z| (x * z).sin() * 0.3))]) {
        let bytes = save(shape);
        let loaded = load(&bytes);
        assert_ne!(loaded, shape);
        assert_eq!(info(loaded), info(shape), "{name}");
        assert_eq!(triangles(loaded), triangles(shape), "{name}");
        assert_eq!(materials(loaded), materials(shape), "{name}");
        assert_eq!(answers(loaded, 200), answers(shape, 200), "{name}");
        assert_eq!(future(loaded, 120), future(shape, 120), "{name}");
        assert!(save(loaded) == bytes, "{name}");
    }
}

#[test]
fn without_its_caches_a_shape_is_cooked_again_and_has_the_same_description() {
    for (name, shape) in every_kind() {
        let parts = Parts::of(&save(shape));
        let cooked = load(&Parts { caches: Vec::new(), ..parts.clone() }.file());
        assert_alike(name, cooked, shape);
        assert!(Parts::of(&save(cooked)).lasting == parts.lasting, "{name}");
    }
}

#[test]
fn the_caches_of_other_code_are_passed_over() {
    for (name, shape) in every_kind() {
        let parts = Parts::of(&save(shape));
        let foreign = Parts { caches: vec![0xff; 100], ..parts }.file_of("another stamp");
        assert_alike(name, load(&foreign), shape);
    }
}

/// Many of the points repeat, or lie on faces and edges. The hulls run from cubes to sheets, and some are far away.
#[test]
fn hulls_at_the_mercy_of_rounding_come_back() {
    let mut random = Random(1);
    for round in 0..300 {
        let turn = Quat::from_rotation_y(round as f32) * Quat::from_rotation_x(0.7);
        let (cell, centre) = (vec3(0.3, 0.3 * 0.4_f32.powi(round % 15), 0.3), Vec3::splat(30.0 * (round % 4) as f32));
        let on_lattice = |_| centre + turn * (cell * Vec3::from([(); 3].map(|()| random.below(4) as f32)));
        let shape = hull(&(0..40).map(on_lattice).map(TactusVec3::from).collect::<Vec<_>>());
        let parts = Parts::of(&save(shape));
        assert_eq!(triangles(load(&parts.file())), triangles(shape));
        let cooked = load(&Parts { caches: Vec::new(), ..parts.clone() }.file());
        near(volume(cooked) / volume(shape), 1.0, 1e-4);
        assert!(Parts::of(&save(cooked)).lasting == parts.lasting);
    }
}

/// As when another version kept a point that this one does not. The top of the house is moved inside.
#[test]
fn a_hull_that_cooks_to_fewer_vertices_keeps_its_description() {
    let mut parts = Parts { caches: Vec::new(), ..Parts::of(&save(samples::house())) };
    let top = parts.lasting.windows(4).position(|bytes| bytes == 1.25_f32.to_le_bytes()).unwrap();
    parts.lasting[top..top + 4].copy_from_slice(&0.25_f32.to_le_bytes());
    let cooked = load(&parts.file());
    near(volume(cooked), 1.0, 1e-6);
    let bytes = save(cooked);
    assert!(Parts::of(&bytes).lasting == parts.lasting);
    assert_eq!(triangles(load(&bytes)), triangles(cooked));
    assert!(save(load(&bytes)) == bytes);
}

#[test]
fn a_hull_of_more_points_than_it_can_keep_comes_back() {
    let mut random = Random(2);
    let on_ball = |_| Vec3::from([(); 3].map(|()| random.between(-1.0, 1.0) as f32)).normalize().into();
    let shape = hull(&(0..5000).map(on_ball).collect::<Vec<_>>());
    assert_eq!(triangles(load(&save(shape))), triangles(shape));
}

/// Their heights are within rounding of a millionth of their lengths, under which a triangle is dropped.
#[test]
fn the_same_slivers_are_kept_when_a_mesh_is_cooked_again() {
    let mut random = Random(3);
    let sliver = |_| {
        let turn = Quat::from_rotation_y(random.between(0.0, 6.0) as f32) * Quat::from_rotation_z(0.5);
        let tip = vec3(0.1, random.between(0.9e-6, 1.1e-6) as f32, 0.0);
        [vec3(-0.5, 0.0, 0.0), vec3(0.5, 0.0, 0.0), tip].map(|corner| TactusVec3::from(turn * corner))
    };
    let vertices: Vec<_> = (0..500).flat_map(sliver).collect();
    let shape = crate::props::mesh(&vertices, &(0..1500).rev().collect::<Vec<_>>());
    assert!((100..400).contains(&triangles(shape).len()));
    let parts = Parts::of(&save(shape));
    assert_eq!(triangles(load(&parts.file())), triangles(shape));
    assert_eq!(triangles(load(&Parts { caches: Vec::new(), ..parts }.file())), triangles(shape));
}

#[test]
fn what_scaling_has_made_smaller_than_can_be_created_comes_back() {
    let speck = scaled(sphere(1e-4), v(0.3, 0.3, 0.3));
    let corners = [v(0.0, 0.0, 0.0), v(9e4, 0.0, 0.0), v(0.0, 9e4, 0.0), v(0.0, 0.0, 9e4)];
    let pebble = scaled(scaled(hull(&corners), v(1e-3, 1e-3, 1e-3)), v(1e-3, 1e-3, 1e-3));
    for shape in [speck, pebble] {
        assert_eq!(info(load(&save(shape))), info(shape));
    }
}

#[test]
fn bytes_may_have_any_alignment() {
    for (name, shape) in every_kind() {
        let bytes = save(shape);
        for offset in 1..4 {
            assert!(save(load(&[&[0; 3][..offset], &bytes].concat()[offset..])) == bytes, "{name}");
        }
    }
}

#[test]
fn a_buffer_that_is_too_small_is_left_alone() {
    let shape = cube();
    let (mut buffer, mut size) = (vec![7_u8; save(shape).len() - 1], 0);
    let status = unsafe { tactus_save_shape(shape, buffer.as_mut_ptr().cast(), buffer.len(), &mut size) };
    refused(status, TACTUS_ERROR_BUFFER_TOO_SMALL, "`capacity`");
    assert!(size == 0 && buffer.iter().all(|&byte| byte == 7));
}
