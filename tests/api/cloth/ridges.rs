//! Corners, rails and poles, which are narrower than the cloth's mesh.

use super::*;
use crate::props::{cylinder, hull, mesh, prism};
use std::f32::consts::FRAC_PI_2;

/// A box as each kind of shape that can be one.
fn boxes(half: Vec3) -> [(&'static str, TactusShapeId); 3] {
    let corners: Vec<TactusVec3> = cube_corners().iter().map(|&corner| (2.0 * corner * half).into()).collect();
    [
        ("box", cuboid(half.x, half.y, half.z)),
        ("hull", hull(&corners)),
        ("mesh", mesh(&corners, cube_triangles().as_flattened())),
    ]
}

/// Along y, and with ends that are `half_length` from the middle.
fn rods(half_length: f32, radius: f32) -> Vec<(&'static str, TactusShapeId)> {
    let round = [
        ("capsule", capsule(half_length - radius, radius)),
        ("cylinder", cylinder(half_length, radius)),
        ("prism", prism(7, half_length, radius)),
    ];
    [round, boxes(vec3(radius, half_length, radius))].concat()
}

/// Lays a rod along x.
fn level(y: f64, z: f64) -> TactusTransform {
    posed(dvec3(0.0, y, z), Quat::from_rotation_z(FRAC_PI_2))
}

fn highest(points: &[Vec3]) -> f32 {
    points.iter().map(|point| point.y).fold(f32::MIN, f32::max)
}

/// Whether the segment from `from` to `to` goes through the cloth.
fn crosses(mesh: &Mesh, now: &[Vec3], from: Vec3, to: Vec3) -> bool {
    mesh.triangles.iter().any(|corners| {
        let [a, b, c] = corners.map(|vertex| now[vertex as usize]);
        let sides = [[a, b], [b, c], [c, a]].map(|[start, end]| (start - from).cross(end - from).dot(to - from));
        let normal = (b - a).cross(c - a);
        normal.dot(from - a) * normal.dot(to - a) < 0.0
            && (sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0))
    })
}

#[test]
fn cloth_drawn_over_a_block_slides_off_its_corner() {
    for (count, (name, block)) in
        [8, 24, 40].into_iter().flat_map(|count| boxes(vec3(1.0, 0.35, 0.15)).map(|block| (count, block)))
    {
        let (world, mesh) = (World::new(), Mesh::sheet(count, 0.6, 0.52));
        world.add_floor();
        world.add(TACTUS_BODY_STATIC, cuboid(1.0, 0.25, 0.4), at(0.0, 0.25, 0.0));
        world.add(TACTUS_BODY_STATIC, block, at(0.0, 0.35, 0.55));
        let hand = world.create_body(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, 0.0, 0.0)));
        let cloth = Cloth::new(&world, &mesh.def()).pinned(count * (count - 1)..count * count, hand);
        for frame in 0..180 {
            let way = 0.5 * H * f64::from(frame);
            world.move_kinematic(hand, at(0.0, way.min(0.25), (way - 0.25).max(0.0)));
            world.update(H);
            let stretch = mesh.stretch(&cloth.vertices());
            assert!(stretch < 0.1, "{count} a side on a {name}: {stretch} in frame {frame}");
        }
        assert!(cloth.vertices().iter().all(|point| point.z > 0.7), "{count} a side stays on a {name}");
    }
}

#[test]
fn sheet_hangs_on_a_rail_between_its_rows() {
    for (count, radius) in [(16, 0.02), (10, 0.002), (28, 0.005)] {
        for (name, rail) in rods(2.0, radius) {
            let (world, mesh) = (World::new(), Mesh::sheet(count, 1.5, 1.57));
            world.add(TACTUS_BODY_STATIC, rail, level(1.5, 0.013));
            let rest = Cloth::new(&world, &mesh.def()).settle();
            let is_hung = highest(&rest) > 1.5 && lowest(&rest) > 0.65 && lowest(&rest) < 0.9;
            assert!(is_hung, "{count} a side on a {name} reaches from {} to {}", lowest(&rest), highest(&rest));
            assert!(!crosses(&mesh, &rest, vec3(-2.0, 1.5, 0.013), vec3(2.0, 1.5, 0.013)));
        }
    }
}

#[test]
fn pole_under_the_middle_of_a_face_holds_the_sheet_up() {
    for (name, pole) in rods(0.2, 0.005) {
        let (world, mesh) = (World::new(), Mesh::sheet(12, 2.0, 0.6));
        world.add_floor();
        world.add(TACTUS_BODY_STATIC, pole, at(0.03, 0.2, 0.04));
        let cloth = Cloth::new(&world, &mesh.def());
        for _ in 0..120 {
            world.step(1);
            assert!(crosses(&mesh, &cloth.vertices(), vec3(0.03, 0.4, 0.04), vec3(0.03, 1.0, 0.04)), "a {name}");
        }
    }
}

#[test]
fn peak_of_a_height_field_holds_the_sheet_up() {
    let (world, mesh) = (World::new(), Mesh::sheet(12, 2.0, 0.6));
    let heights = [0.0, 0.0, 0.0, 0.0, 0.4, 0.0, 0.0, 0.0, 0.0];
    let def = TactusHeightFieldDef {
        column_count: 3,
        row_count: 3,
        spacing_x: 0.02,
        spacing_z: 0.02,
        heights: heights.as_ptr(),
        ..sized(|def, size| unsafe { tactus_height_field_def_init(def, size) })
    };
    world.add_floor();
    let peak = output(|shape| unsafe { tactus_create_height_field_shape(&def, shape) });
    world.add(TACTUS_BODY_STATIC, peak, at(0.01, 0.0, 0.02));
    let cloth = Cloth::new(&world, &mesh.def());
    world.step(120);
    assert!(crosses(&mesh, &cloth.vertices(), vec3(0.03, 0.4, 0.04), vec3(0.03, 1.0, 0.04)));
}

/// At 15 m/s it is clear of the curtain before a step, and would be clear of it on the other side after.
#[test]
fn thin_bar_lifts_a_sleeping_curtain_at_any_speed() {
    for speed in [0.5, 4.0, 15.0] {
        for (name, bar) in rods(1.0, 0.005) {
            let (world, mesh) = (World::new(), Mesh::grid(12, 12, vec3(-0.5, 1.0, 0.0), Vec3::X, Vec3::NEG_Y));
            let curtain = Cloth::new(&world, &mesh.def()).pinned(0..12, 0);
            let bar = world.add(TACTUS_BODY_KINEMATIC, bar, level(0.77, -0.1));
            curtain.settle();
            world.set_velocity(bar, v(0.0, 0.0, speed));
            while world.position(bar).z < 0.1 {
                world.step(1);
            }
            let (z, now) = (world.position(bar).z as f32, curtain.vertices());
            assert!(crosses(&mesh, &now, vec3(0.01, 0.77, z), vec3(0.01, 0.77, 2.0)), "a {name} at {speed} m/s");
            world.step((1.2 / (f64::from(speed) * H)) as u32);
            let z = world.position(bar).z as f32;
            assert!(curtain.vertices().iter().all(|point| point.z < z - 0.1), "a {name} at {speed} m/s keeps it");
        }
    }
}

#[test]
fn rail_that_rises_takes_a_sheet_along() {
    let (world, mesh) = (World::new(), Mesh::sheet(16, 1.5, 0.03));
    let rail = world.add(TACTUS_BODY_KINEMATIC, capsule(1.0, 0.005), level(0.0, 0.013));
    let cloth = Cloth::new(&world, &mesh.def());
    world.set_velocity(rail, v(0.0, 2.0, 0.0));
    world.step(120);
    near(highest(&cloth.vertices()), 4.0, 0.1);
}

/// By the capstan equation, a side can be `exp(0.6 π)`, or 6.6, times as heavy as the other.
#[test]
fn friction_on_a_rail_holds_an_uneven_sheet() {
    for (friction, holds) in [(0.6, true), (0.0, false)] {
        let (world, mesh) = (World::new(), Mesh::sheet(32, 1.0, 0.04));
        world.add(TACTUS_BODY_STATIC, capsule(2.0, 0.02), level(0.0, 0.1));
        let cloth = Cloth::new(&world, &TactusClothDef { friction, damping: 5.0, ..mesh.def() });
        world.step(180);
        assert_eq!(highest(&cloth.vertices()) > 0.0, holds);
    }
}

#[test]
fn hammock_holds_a_ball_that_is_smaller_than_its_cells() {
    for (shape, mass) in [(sphere(0.02), 0.01), (sphere(0.02), 1.0), (cuboid(0.02, 0.02, 0.02), 0.1)] {
        let (world, mesh) = (World::new(), Mesh::sheet(8, 1.0, 0.0));
        let rim = (0..8 * 8).filter(|at| [at % 8, at / 8].iter().any(|line| line % 7 == 0));
        Cloth::new(&world, &TactusClothDef { pushes_bodies: 1, ..mesh.def() }).pinned(rim, 0);
        let def = TactusBodyDef { mass, linear_damping: 3.0, ..body_def(TACTUS_BODY_DYNAMIC, at(0.02, 0.2, 0.03)) };
        let ball = world.add_with(&def, &collider_def(shape));
        world.step(180);
        near(world.position(ball).y, 0.0, 0.05);
    }
}

#[test]
fn curtain_pinned_inside_a_rod_of_another_body_hangs_still() {
    let (world, mesh) = (World::new(), Mesh::grid(12, 12, vec3(-0.5, 1.0, 0.0), Vec3::X, Vec3::NEG_Y));
    world.add(TACTUS_BODY_STATIC, capsule(1.0, 0.02), level(1.005, 0.003));
    let rest = Cloth::new(&world, &mesh.def()).pinned(0..12, 0).settle();
    rest.iter().zip(&mesh.vertices).for_each(|(now, was)| near(now.distance(*was), 0.0, 0.01));
}

#[test]
fn sheet_that_starts_through_a_corner_is_not_held_by_it() {
    for (name, block) in boxes(vec3(1.0, 0.2, 0.2)) {
        let mesh = Mesh::grid(6, 6, vec3(-0.5, -0.31, -0.69), Vec3::X, vec3(0.0, 1.0, 1.0));
        let world = World::with(|def| def.gravity = v(0.0, 5.0, -5.0));
        world.add(TACTUS_BODY_STATIC, block, at(0.0, 0.0, 0.0));
        let cloth = Cloth::new(&world, &mesh.def());
        world.step(60);
        assert!(cloth.vertices().iter().all(|point| point.y - point.z > 1.0), "a {name}");
    }
}
