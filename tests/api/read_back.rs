//! Shapes that are read back, and the bounds of bodies.

use crate::characters::Walker;
use crate::props::{cylinder, hull, plane, prism};
use crate::shapes::{channel, field_def, height_field, mesh, mesh_def, scaled};
use crate::support::*;
use std::collections::BTreeSet;
use std::f64::consts::PI;

pub fn info(shape: TactusShapeId) -> TactusShapeInfo {
    sized(|info, size| unsafe { tactus_get_shape_info(shape, info, size) })
}

pub fn triangles(shape: TactusShapeId) -> Vec<TactusTriangle> {
    list(|all, room, count| unsafe { tactus_get_shape_triangles(shape, all, size_of::<TactusTriangle>(), room, count) })
}

fn corners(&TactusTriangle { a, b, c, .. }: &TactusTriangle) -> [DVec3; 3] {
    [a, b, c].map(|corner| vec3(corner.x, corner.y, corner.z).as_dvec3())
}

fn ends(TactusBounds { lower, upper }: TactusBounds) -> [DVec3; 2] {
    [lower, upper].map(|end| dvec3(end.x, end.y, end.z))
}

fn body_bounds(world: &World, body: TactusBodyId) -> [DVec3; 2] {
    ends(output(|bounds| unsafe { tactus_get_body_bounds(world.raw, body, bounds) }))
}

#[track_caller]
fn near_box(actual: [DVec3; 2], expected: [DVec3; 2], tolerance: f64) {
    assert!((0..2).all(|end| actual[end].abs_diff_eq(expected[end], tolerance)), "{actual:?} is not {expected:?}");
}

/// The shapes that a host would make from what it reads of a solid.
fn rebuild(shape: TactusShapeId) -> Vec<TactusShapeId> {
    let TactusShapeInfo { kind, radius, half_height, half_extents: half, .. } = info(shape);
    let piece = |of: &[TactusTriangle]| hull(&of.iter().flat_map(|each| [each.a, each.b, each.c]).collect::<Vec<_>>());
    match kind {
        TACTUS_SHAPE_SPHERE => vec![sphere(radius)],
        TACTUS_SHAPE_CAPSULE => vec![capsule(half_height, radius)],
        TACTUS_SHAPE_CYLINDER => vec![cylinder(half_height, radius)],
        TACTUS_SHAPE_BOX => vec![cuboid(half.x, half.y, half.z)],
        _ => triangles(shape).chunk_by(|a, b| a.part == b.part).map(piece).collect(),
    }
}

fn mass_of(shapes: &[TactusShapeId]) -> TactusMassDef {
    let world = World::new();
    let body = world.create_body(&body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.0, 0.0)));
    shapes.iter().for_each(|&shape| _ = world.create_collider(body, &collider_def(shape)));
    sized(|def, size| unsafe { tactus_get_mass_def(world.raw, body, def, size) })
}

/// Of every kind, as made and scaled. The hulls are round, of many sides, flat, and random.
fn solids() -> Vec<TactusShapeId> {
    let mut random = Random(5);
    let mut cloud = |count, shape: fn(Vec3) -> Vec3| {
        let mut point = || Vec3::from([(); 3].map(|()| random.between(-1.0, 1.0) as f32));
        hull(&(0..count).map(|_| shape(point()).into()).collect::<Vec<_>>())
    };
    let mut free = vec![cuboid(0.1, 0.2, 0.3), prism(100, 0.2, 0.7), channel(), cloud(1500, Vec3::normalize)];
    free.push(cloud(9, |point| point.with_y(0.3)));
    free.extend((4..24).map(|count| cloud(count, |point| point * vec3(3.0, 0.2, 1.0) + 2.0)));
    let round = [sphere(0.4), capsule(0.7, 0.2), cylinder(0.3, 0.9)];
    let stretched = free.iter().map(|&shape| scaled(shape, v(-2.0, 0.5, 3.0)));
    stretched.chain(round.map(|shape| scaled(shape, v(3.0, -3.0, 3.0)))).chain(round).chain(free.clone()).collect()
}

#[test]
fn a_solid_that_is_rebuilt_has_the_same_mass_and_inertia() {
    let vector = |TactusVec3 { x, y, z }| vec3(x, y, z);
    for shape in solids() {
        let (was, is, pieces) = (mass_of(&[shape]), mass_of(&rebuild(shape)), info(shape).part_count);
        assert_eq!(rebuild(shape).len(), pieces as usize);
        near(is.mass / was.mass, 1.0, 1e-5);
        near(1000.0 * info(shape).volume / was.mass, 1.0, 1e-6);
        near(vector(is.center).distance(vector(was.center)), 0.0, 1e-5);
        near((vector(is.inertia) / vector(was.inertia)).distance(Vec3::ONE), 0.0, 2e-5);
        let skew = vector(is.off_diagonal_inertia).distance(vector(was.off_diagonal_inertia));
        near(skew / vector(was.inertia).max_element(), 0.0, 1e-5);
    }
}

#[test]
fn a_solids_triangles_are_closed_face_outward_and_fill_its_bounds_and_volume() {
    for shape in solids() {
        let (info, triangles) = (info(shape), triangles(shape));
        let edges_of = |triangle: &TactusTriangle| {
            let [a, b, c] = corners(triangle).map(|corner| corner.to_array().map(f64::to_bits));
            [(a, b), (b, c), (c, a)].map(|(from, to)| (triangle.part, from, to))
        };
        let edges: BTreeSet<_> = triangles.iter().flat_map(edges_of).collect();
        assert_eq!(edges.len(), 3 * triangles.len());
        assert!(edges.iter().all(|&(part, from, to)| edges.contains(&(part, to, from))), "{info:?}");

        let volume: f64 = triangles.iter().map(corners).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
        near(volume / f64::from(info.volume), 1.0, if info.radius > 0.0 { 0.02 } else { 1e-5 });
        let all = triangles.iter().flat_map(corners);
        near_box(ends(info.bounds), [all.clone().fold(DVec3::MAX, DVec3::min), all.fold(DVec3::MIN, DVec3::max)], 1e-6);
        assert!(triangles.iter().all(|triangle| triangle.material_index == TACTUS_NO_MATERIAL));
    }
}

#[test]
fn a_mesh_comes_back_with_the_hosts_numbers_corners_and_materials() {
    let mut random = Random(6);
    let vertices: Vec<[f32; 5]> = (0..12).map(|_| [(); 5].map(|()| random.unit() as f32)).collect();
    let given: Vec<[u16; 3]> = (0..150).map(|_| [(); 3].map(|()| random.below(12) as u16)).collect();
    let indices: Vec<u16> = given.iter().map(|_| [4, 1, 3][random.below(3)]).collect();
    let table = [0.1, 0.5, 0.3, 0.5, 0.9].map(|friction| TactusMaterial { friction, restitution: 0.25 });
    let (materials, material_indices) = (table.as_ptr(), indices.as_ptr());
    let shape = mesh(&TactusMeshDef { materials, material_count: 5, material_indices, ..mesh_def(&vertices, &given) });

    let mut seen = BTreeSet::new();
    let is_kept =
        |&part: &usize| Some(BTreeSet::from(given[part])).is_some_and(|ids| ids.len() == 3 && seen.insert(ids));
    let kept: Vec<usize> = (0..150).filter(is_kept).collect();
    for (scale, order) in [(Vec3::ONE, [0, 1, 2]), (vec3(2.0, -1.0, 3.0), [0, 2, 1])] {
        let shape = scaled(shape, scale.into());
        let expected = kept.iter().map(|&part| {
            let [a, b, c] = order.map(|at| (Vec3::from_slice(&vertices[usize::from(given[part][at])]) * scale).into());
            TactusTriangle { a, b, c, part: part as u32, material_index: indices[part].into() }
        });
        assert_eq!(triangles(shape), expected.collect::<Vec<_>>());
        assert_eq!((info(shape).kind, info(shape).part_count, info(shape).volume), (TACTUS_SHAPE_MESH, 150, 0.0));
        let read = list(|all: *mut [f32; 2], room, count| unsafe {
            tactus_get_shape_materials(shape, all.cast(), room, count)
        });
        assert_eq!(read, table.map(|material| [material.friction, material.restitution]));
    }
}

#[test]
fn a_height_field_comes_back_with_its_grid_and_without_its_holes() {
    let (heights, holes) = ([0.0, 1.0, 2.0, 3.0, 4.0, 5.0], [1, 0]);
    let field = height_field(&TactusHeightFieldDef { holes: holes.as_ptr(), spacing_z: 3.0, ..field_def(&heights, 3) });
    let shape = scaled(field, v(2.0, 1.0, 1.0));
    let TactusShapeInfo { kind, part_count, column_count, row_count, spacing_x, spacing_z, .. } = info(shape);
    assert_eq!((kind, part_count, column_count, row_count), (TACTUS_SHAPE_HEIGHT_FIELD, 4, 3, 2));
    assert_eq!([spacing_x, spacing_z], [2.0, 3.0]);
    let (near_left, near_right) = (dvec3(2.0, 1.0, 0.0), dvec3(4.0, 2.0, 0.0));
    let (far_left, far_right) = (dvec3(2.0, 4.0, 3.0), dvec3(4.0, 5.0, 3.0));
    let read: Vec<_> = triangles(shape).iter().map(|triangle| (triangle.part, corners(triangle))).collect();
    assert_eq!(read, [(2, [near_left, far_left, near_right]), (3, [far_right, near_right, far_left])]);
}

#[test]
fn a_plane_is_bounded_only_where_it_faces_along_an_axis() {
    let (world, endless) = (World::new(), DVec3::INFINITY);
    let TactusShapeInfo { kind, volume, bounds, .. } = info(plane());
    assert_eq!((kind, volume, ends(bounds)), (TACTUS_SHAPE_PLANE, f32::INFINITY, [-endless, endless.with_y(0.0)]));
    assert_eq!(triangles(plane()), []);
    let bounds =
        |rotation| body_bounds(&world, world.add(TACTUS_BODY_STATIC, plane(), posed(DVec3::splat(7.0), rotation)));
    assert_eq!(bounds(Quat::from_xyzw(0.5, 0.5, 0.5, 0.5)), [-endless, endless.with_z(7.0)]);
    assert_eq!(bounds(Quat::from_rotation_x(0.001)), [-endless, endless]);
}

#[test]
fn a_colliders_shape_is_read_after_its_id_was_released() {
    let (world, given) = (World::new(), cylinder(0.5, 2.0));
    let body = world.add(TACTUS_BODY_DYNAMIC, given, at(0.0, 0.0, 0.0));
    ok(tactus_release_shape(given));
    let shape_of = |body| {
        let collider =
            list(|all, room, count| unsafe { tactus_get_body_colliders(world.raw, body, all, room, count) })[0];
        output(|shape| unsafe { tactus_create_shape_from_collider(world.raw, collider, shape) })
    };
    let (drum, person) = (shape_of(body), info(shape_of(Walker::new(&world, 9.0, 0.0, 0.0).body)));
    world.destroy_body(body);
    near(info(drum).volume, 4.0 * PI, 1e-5);
    ok(tactus_release_shape(drum));
    assert_eq!((person.kind, person.radius), (TACTUS_SHAPE_CAPSULE, 0.3));
    near(person.half_height, 0.6, 1e-6);
}

#[test]
fn a_bodys_bounds_are_tight_round_its_colliders_far_from_the_origin() {
    let (place, turn) = (dvec3(1e8, -3e7, 0.25), Quat::from_rotation_z(std::f32::consts::FRAC_PI_4));
    for mode in MODES {
        let world = World::in_space(mode);
        let body = world.create_body(&body_def(TACTUS_BODY_DYNAMIC, posed(place, turn)));
        assert_eq!(body_bounds(&world, body), [place; 2]);
        let drum = world.create_collider(body, &collider_def(cylinder(2.0, 1.0)));
        world.create_collider(body, &TactusColliderDef { offset: at(0.0, 0.0, 5.0), ..collider_def(sphere(0.5)) });
        world.set_velocity(body, v(6.0, 0.0, 0.0));
        (0..10).for_each(|_| world.update(H));
        let (place, reach) = (world.position(body), DVec3::splat(3.0 * 0.5f64.sqrt()).with_z(1.0));
        let of_drum = ends(output(|bounds| unsafe { tactus_get_collider_bounds(world.raw, drum, bounds) }));
        near_box(of_drum, [place - reach, place + reach], 1e-5);
        near_box(body_bounds(&world, body), [place - reach, place + reach.with_z(5.5)], 1e-5);
    }
}
