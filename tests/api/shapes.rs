//! Each kind of shape rests, rolls and is hit as its geometry says.

use crate::props::cylinder;
use crate::support::*;
use std::f32::consts::{FRAC_PI_2, TAU};

fn prism(sides: usize, half_height: f32, radius: f32) -> TactusShapeId {
    let rim = (0..sides).map(|side| (TAU * side as f32 / sides as f32).sin_cos());
    let points: Vec<_> =
        rim.flat_map(|(x, z)| [-half_height, half_height].map(|y| v(x * radius, y, z * radius))).collect();
    output(|shape| unsafe { tactus_create_hull_shape(points.as_ptr(), points.len(), shape) })
}

pub fn scaled(source: TactusShapeId, scale: TactusVec3) -> TactusShapeId {
    output(|shape| unsafe { tactus_create_scaled_shape(source, scale, shape) })
}

/// Positions are interleaved with two numbers that are not to be read.
pub fn mesh_def(vertices: &[[f32; 5]], triangles: &[[u16; 3]]) -> TactusMeshDef {
    TactusMeshDef {
        vertices: vertices.as_ptr().cast(),
        vertex_count: vertices.len(),
        vertex_stride: 20,
        indices: triangles.as_ptr().cast(),
        index_size: 2,
        triangle_count: triangles.len(),
        ..sized(|def, size| unsafe { tactus_mesh_def_init(def, size) })
    }
}

pub fn mesh(def: &TactusMeshDef) -> TactusShapeId {
    output(|shape| unsafe { tactus_create_mesh_shape_from_def(def, shape) })
}

/// Level 1 m quads from -2 to 18 in x and z, each with its own four vertices, wound both ways.
fn quads() -> (Vec<[f32; 5]>, Vec<[u16; 3]>) {
    let corners =
        (0..400).flat_map(|quad| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| (quad % 20 + x, quad / 20 + z)));
    let vertices = corners.map(|(x, z)| [x as f32 - 2.0, 0.0, z as f32 - 2.0, f32::NAN, f32::NAN]);
    (
        vertices.collect(),
        (0..400).flat_map(|quad| [[0, 1, 2], [1, 2, 3]].map(|ids| ids.map(|id| 4 * quad + id))).collect(),
    )
}

pub fn field_def(heights: &[f32], column_count: u32) -> TactusHeightFieldDef {
    let defaults = sized(|def, size| unsafe { tactus_height_field_def_init(def, size) });
    TactusHeightFieldDef {
        heights: heights.as_ptr(),
        column_count,
        row_count: heights.len() as u32 / column_count,
        ..defaults
    }
}

pub fn height_field(def: &TactusHeightFieldDef) -> TactusShapeId {
    output(|shape| unsafe { tactus_create_height_field_shape(def, shape) })
}

/// A channel along z: 3 m wide, 2 m high and 2 m long, with a floor and walls 0.5 m thick. Its underside is at y = -1.
pub fn channel() -> TactusShapeId {
    let outline =
        [(-1.5, 1.0), (-1.5, -1.0), (1.5, -1.0), (1.5, 1.0), (1.0, 1.0), (1.0, -0.5), (-1.0, -0.5), (-1.0, 1.0)];
    let vertices: Vec<_> = [-1.0, 1.0].into_iter().flat_map(|z| outline.map(|(x, y)| [x, y, z, 0.0, 0.0])).collect();
    let end = [[0, 1, 6], [0, 6, 7], [1, 2, 5], [1, 5, 6], [2, 3, 4], [2, 4, 5]];
    let sides = (0..8).map(|a| (a, (a + 1) % 8)).flat_map(|(a, b)| [[a, b, a + 8], [b, b + 8, a + 8]]);
    let triangles: Vec<_> = sides.chain(end).chain(end.map(|ids| ids.map(|id| id + 8))).collect();
    output(|shape| unsafe { tactus_create_decomposition_shape(&mesh_def(&vertices, &triangles), null(), shape) })
}

/// Worlds with one kind of floor each, level at y = 0 from -2 to 18 in x and z.
fn floors(friction: f32) -> impl Iterator<Item = World<'static>> {
    let (vertices, triangles) = quads();
    let level = mesh(&mesh_def(&vertices, &triangles));
    let floors = [
        (cuboid(30.0, 0.5, 30.0), at(0.0, -0.5, 0.0)),
        (prism(7, 0.5, 40.0), at(0.0, -0.5, 0.0)),
        (level, at(0.0, 0.0, 0.0)),
        (scaled(level, v(-1.0, 3.0, 1.5)), at(16.0, 0.0, 0.0)),
        (height_field(&field_def(&[0.0; 21 * 21], 21)), at(-2.0, 0.0, -2.0)),
    ];
    floors.into_iter().map(move |(shape, transform)| {
        let world = World::new();
        world
            .add_with(&body_def(TACTUS_BODY_STATIC, transform), &TactusColliderDef { friction, ..collider_def(shape) });
        world
    })
}

#[test]
fn every_solid_comes_to_rest_upright_on_every_floor() {
    let squashed = scaled(prism(5, 1.0, 1.0), v(0.5, -0.25, 0.8));
    let solids = [
        (sphere(0.3), 0.3),
        (cube(), 0.5),
        (cylinder(0.4, 0.3), 0.4),
        (prism(96, 0.6, 0.4), 0.6),
        (squashed, 0.25),
        (channel(), 1.0),
    ];
    for world in floors(0.6) {
        let start = |index: usize| dvec3(2.9 * index as f64, solids[index].1, 1.0);
        let drop = |index: usize| posed(start(index) + DVec3::Y * 0.2, Quat::IDENTITY);
        let bodies: Vec<_> =
            (0..solids.len()).map(|index| world.add(TACTUS_BODY_DYNAMIC, solids[index].0, drop(index))).collect();
        world.step(120);
        for (index, body) in bodies.into_iter().enumerate() {
            near(world.position(body).distance(start(index)), 0.0, 0.005);
            assert_eq!(world.activity(body), TACTUS_ACTIVITY_ASLEEP, "solid {index}");
        }
    }
}

#[test]
fn a_stack_of_drums_stands_still_on_its_caps() {
    for shape in [cylinder(0.4, 0.3), prism(64, 0.4, 0.3)] {
        let world = World::with(|def| def.enable_sleep = 0);
        world.add_floor();
        let place =
            |level: u8| posed(dvec3(0.01, 0.8, 0.0) * (f64::from(level) + 0.5), Quat::from_rotation_y(level.into()));
        let top = [0, 1, 2, 3].map(|level| world.add(TACTUS_BODY_DYNAMIC, shape, place(level)))[3];
        world.step(120);
        let settled = world.position(top);
        world.step(300);
        near(world.position(top).distance(settled), 0.0, 5e-4);
        near(settled.distance(position_of(place(3))), 0.0, 0.01);
    }
}

#[test]
fn a_cylinder_rolls_straight_and_level_on_every_floor() {
    for world in floors(0.6) {
        let wheel = world.add(
            TACTUS_BODY_DYNAMIC,
            cylinder(0.2, 0.5),
            posed(dvec3(0.0, 0.5, 0.9), Quat::from_rotation_x(FRAC_PI_2)),
        );
        world.step(10);
        world.set_velocity(wheel, v(3.0, 0.0, 0.0));
        for step in 0..180 {
            world.step(1);
            near(world.velocity(wheel).y, 0.0, 0.01);
            // A solid cylinder that starts by sliding ends up rolling at two thirds of its speed.
            if step > 30 {
                near(world.velocity(wheel).x, 2.0, 0.02);
            }
        }
        near(world.position(wheel).z, 0.9, 0.005);
    }
}

#[test]
fn nothing_hops_veers_or_slows_at_the_seams_of_a_mesh() {
    let solids =
        [(sphere(0.1), 0.1), (cuboid(0.25, 0.25, 0.25), 0.25), (cylinder(0.2, 0.3), 0.2), (prism(9, 0.2, 0.3), 0.2)];
    for (shape, height) in solids {
        for velocity in [vec3(5.0, 0.0, 0.0), vec3(4.0, 0.0, 3.0)] {
            for world in floors(0.0) {
                let body = world.add(TACTUS_BODY_DYNAMIC, shape, at(0.0, height, 0.0));
                world.set_velocity(body, velocity.into());
                for _ in 0..180 {
                    world.step(1);
                    near(world.velocity(body).y, 0.0, 0.01);
                    near(world.velocity(body).distance(velocity), 0.0, 0.025);
                }
            }
        }
    }
}

#[test]
fn a_box_slides_as_far_as_each_triangles_material_lets_it() {
    let (vertices, triangles) = quads();
    let materials = [0.1, 0.4].map(|friction| TactusMaterial { friction, restitution: 0.0 });
    let indices: Vec<u16> = (0..800).map(|triangle| triangle / 400).collect();
    let (materials, material_indices) = (materials.as_ptr(), indices.as_ptr());
    let def = TactusMeshDef { materials, material_count: 2, material_indices, ..mesh_def(&vertices, &triangles) };
    let world = World::new();
    world.add(TACTUS_BODY_STATIC, mesh(&def), at(0.0, 0.0, 0.0));
    for (z, friction) in [(2.0, 0.1_f64), (12.0, 0.4)] {
        let body = world.add_crate(at(0.0, 0.5, z), v(4.0, 0.0, 0.0));
        world.step(150);
        near(world.position(body).x, 16.0 / (2.0 * (0.6 * friction).sqrt() * G), 0.05);
    }
}

#[test]
fn rays_hit_each_shape_where_its_geometry_says() {
    let (vertices, triangles) = quads();
    let slope = [0.0, 1.0, 2.0, 0.0, 1.0, 2.0];
    let ramp = height_field(&TactusHeightFieldDef { spacing_x: 0.5, ..field_def(&slope, 3) });
    let cases = [
        (cylinder(0.4, 1.0), 0.4, Vec3::Y, Some(0)),
        (prism(6, 0.7, 1.0), 0.7, Vec3::Y, Some(0)),
        (scaled(sphere(0.5), v(2.0, 2.0, -2.0)), 0.6, vec3(0.8, 0.6, 0.0), Some(0)),
        (scaled(cube(), v(2.0, 3.0, 1.0)), 1.5, Vec3::Y, Some(0)),
        (ramp, 1.6, vec3(-2.0, 1.0, 0.0).normalize(), Some(2)),
        (scaled(ramp, v(2.0, -1.0, 1.0)), -0.8, vec3(1.0, 1.0, 0.0).normalize(), Some(0)),
        (mesh(&mesh_def(&vertices, &triangles)), 0.0, Vec3::Y, Some(84)),
        (channel(), -0.5, Vec3::Y, None),
    ];
    for (shape, height, normal, part) in cases {
        let world = World::new();
        world.add(TACTUS_BODY_STATIC, shape, at(0.0, 0.0, 0.0));
        let hit = world.ray(p(0.8, 5.0, 1e-3), v(0.0, -10.0, 0.0));
        // A decomposition is right to about a voxel.
        let tolerance = if part.is_some() { 2e-3 } else { 0.1 };
        near(hit.point.y, height, tolerance);
        near(vec3(hit.normal.x, hit.normal.y, hit.normal.z).distance(normal), 0.0, tolerance);
        assert!(part.is_none_or(|part| part == hit.part), "{hit:?}");
    }
}

#[test]
fn a_ball_falls_through_a_hole_in_a_height_field_and_rests_beside_it() {
    let (heights, holes) = ([0.0; 6], [0, 1]);
    let world = World::new();
    world.add(
        TACTUS_BODY_STATIC,
        height_field(&TactusHeightFieldDef { holes: holes.as_ptr(), ..field_def(&heights, 3) }),
        at(0.0, 0.0, 0.0),
    );
    let [beside, over] = [0.5, 1.5].map(|x| world.add(TACTUS_BODY_DYNAMIC, sphere(0.3), at(x, 0.5, 0.5)));
    world.step(60);
    near(world.position(beside).y, 0.3, 0.005);
    near(world.position(over).y, 0.5 - G / 2.0, 0.1);
}

#[test]
fn a_decomposition_holds_a_box_in_its_hollow() {
    let world = World::new();
    world.add_floor();
    world.add(TACTUS_BODY_DYNAMIC, channel(), at(0.0, 1.0, 0.0));
    let cargo = world.add(TACTUS_BODY_DYNAMIC, cube(), at(0.0, 2.0, 0.0));
    world.step(120);
    near(world.position(cargo).y, 1.0, 0.1);
}

#[test]
fn bad_definitions_are_refused_with_their_cause() {
    let (vertices, triangles) = quads();
    let (good, mut shape) = (mesh_def(&vertices, &triangles), 0);
    let material = TactusMaterial { friction: 0.5, restitution: 0.0 };
    let with_material = TactusMeshDef { materials: &material, material_count: 1, ..good };
    for (def, words) in [
        (TactusMeshDef { vertex_count: 9, ..good }, "out of range"),
        (TactusMeshDef { vertex_stride: 8, ..good }, "stride"),
        (TactusMeshDef { vertex_stride: 12, ..good }, "not finite"),
        (TactusMeshDef { index_size: 3, ..good }, "index_size"),
        (TactusMeshDef { indices: null(), ..good }, "def.indices"),
        (with_material, "material_indices"),
        (TactusMeshDef { material_indices: triangles.as_ptr().cast(), ..with_material }, "out of range"),
    ] {
        refused(unsafe { tactus_create_mesh_shape_from_def(&def, &mut shape) }, TACTUS_ERROR_INVALID_ARGUMENT, words);
    }
    let (invalid, field) = (TACTUS_ERROR_INVALID_ARGUMENT, field_def(&[0.0, 0.0, f32::NAN, 0.0], 2));
    let vast = TactusHeightFieldDef { column_count: 60_000, row_count: 60_000, ..field };
    unsafe {
        refused(tactus_create_decomposition_shape(&good, null(), &mut shape), invalid, "flat");
        refused(tactus_create_height_field_shape(&field, &mut shape), invalid, "heights[2]");
        refused(tactus_create_height_field_shape(&vast, &mut shape), TACTUS_ERROR_LIMIT, "row_count");
        refused(tactus_create_scaled_shape(cube(), v(1.0, 0.0, 1.0), &mut shape), invalid, "scale");
        refused(tactus_create_cylinder_shape(1.0, -1.0, &mut shape), invalid, "radius");
    }
    assert_eq!(shape, 0);
}
