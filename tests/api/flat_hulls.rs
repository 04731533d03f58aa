//! Hulls of points that lie in one plane or on one line.

use crate::props::{flat_mesh, hull, moving, plane};
use crate::read_back::{info, triangles};
use crate::support::*;

/// A grid of 5 by 5 points over a square in x and z, each off its plane by up to `noise`.
fn square(side: f32, noise: f64, random: &mut Random) -> Vec<Vec3> {
    let place = |step: u8| (f32::from(step) / 4.0 - 0.5) * side;
    (0..25).map(|at| vec3(place(at % 5), random.between(-noise, noise) as f32, place(at / 5))).collect()
}

fn hull_of(points: impl IntoIterator<Item = Vec3>) -> TactusShapeId {
    hull(&points.into_iter().map(Into::into).collect::<Vec<_>>())
}

#[test]
fn a_flat_hull_is_a_hundredth_as_thick_as_it_is_long_up_to_a_centimetre() {
    let random = &mut Random(1);
    for (side, thickness) in [(0.002, 2e-4), (0.1, 0.001 * 2f64.sqrt()), (1.0, 0.01), (50.0, 0.01)] {
        for noise in [0.0, 1e-7, 1e-5, 3e-4, 1e-3] {
            let turn = Quat::from_scaled_axis(Vec3::from([(); 3].map(|()| random.between(-2.0, 2.0) as f32)));
            let points = square(side as f32, noise * f64::min(side, 1.0), random);
            let shape = hull_of(points.iter().map(|&point| turn * (point + side as f32 * Vec3::X)));
            near(f64::from(info(shape).volume) / (side * side * thickness), 1.0, 0.002);
            for TactusVec3 { x, y, z } in triangles(shape).iter().map(|triangle| triangle.a) {
                near((turn.conjugate() * vec3(x, y, z)).y.abs(), 0.5 * thickness, 0.1 * thickness);
            }
        }
    }
    near(info(hull(&[v(0.0, 0.0, 0.0), v(2.0, 0.0, 0.0), v(0.0, 3.0, 0.0)])).volume, 0.03, 1e-6);
}

#[test]
fn a_thin_hull_that_is_not_flat_keeps_its_own_thickness() {
    for size in [vec3(0.09, 0.0003, 0.06), vec3(2.0, 0.001, 1.0), vec3(100.0, 0.02, 100.0)] {
        let corner = |at: u32| glam::uvec3(at & 1, at >> 1 & 1, at >> 2).as_vec3() * size;
        near(info(hull_of((0..8).map(corner))).volume / size.element_product(), 1.0, 1e-5);
    }
}

#[test]
fn points_on_a_line_make_a_square_rod_and_points_in_one_place_are_refused() {
    for way in [Vec3::Y, vec3(0.48, -0.6, 0.64)] {
        for count in [2u8, 9] {
            let rod = hull_of((0..count).map(|at| way * (0.5 * f32::from(at) / f32::from(count - 1)) + 1.0));
            near(info(rod).volume / (0.5 * 0.005 * 0.005), 1.0, 0.001);
        }
    }
    for (count, words) in [(1, "at least 2"), (4, "one place")] {
        let status = unsafe { tactus_create_hull_shape([v(1.0, 2.0, 3.0); 4].as_ptr(), count, &mut 0) };
        refused(status, TACTUS_ERROR_INVALID_ARGUMENT, words);
    }
}

#[test]
fn plates_land_on_each_other_and_sleep_in_a_stack() {
    let random = &mut Random(2);
    let floors = [
        (cuboid(9.0, 0.5, 9.0), -0.5),
        (flat_mesh(4), 0.0),
        (plane(), 0.0),
        (hull_of(square(9.0, 0.0, random)), -0.005),
    ];
    for ((floor, level), mode) in floors.into_iter().zip(MODES.into_iter().cycle()) {
        for (side, thickness) in [(1.0, 0.01), (0.2, 0.002 * 2f64.sqrt())] {
            let world = World::in_mode(mode);
            world.add(TACTUS_BODY_STATIC, floor, at(0.0, level, 0.0));
            let drop = |at: u8| {
                let pose = posed(DVec3::Y * 0.05 * f64::from(at + 1), Quat::from_rotation_y(at.into()));
                world.add(
                    TACTUS_BODY_DYNAMIC,
                    hull_of(square(side, [2e-5, 1e-3, 2e-3][usize::from(at % 3)] * f64::from(side), random)),
                    pose,
                )
            };
            let plates: Vec<_> = (0..6).map(drop).collect();
            world.step(240);
            for (below, plate) in (0..).zip(plates) {
                near(world.position(plate).y, (f64::from(below) + 0.5) * thickness, 0.3 * thickness);
                assert_eq!(world.activity(plate), TACTUS_ACTIVITY_ASLEEP);
            }
        }
    }
}

#[test]
fn a_tumbling_plate_or_rod_ends_lying_on_the_floor() {
    let random = &mut Random(3);
    for round in 0..40 {
        let (world, side) = (World::new(), 10f32.powf(random.between(-1.0, 0.5) as f32));
        world.add_floor();
        let mut points = square(side, [0.0, 1e-6, 1e-4, 1e-3][round % 4], random);
        points.truncate(if round % 5 == 0 { 5 } else { 6 + random.below(20) });
        let [turn, spin] = [(); 2].map(|()| Vec3::from([(); 3].map(|()| random.between(-3.0, 3.0) as f32)));
        let def = moving(posed(DVec3::Y * f64::from(side), Quat::from_scaled_axis(turn)), v(1.0, -10.0, 0.0));
        let shape = hull_of(points.iter().copied());
        let body = world.add_with(&TactusBodyDef { angular_velocity: spin.into(), ..def }, &collider_def(shape));
        world.step(600);
        assert_eq!(world.activity(body), TACTUS_ACTIVITY_ASLEEP, "round {round}");
        let bounds = output(|bounds| unsafe { tactus_get_body_bounds(world.raw, body, bounds) });
        near(bounds.lower.y, 0.0, 0.001);
        near(bounds.upper.y, 0.0, 0.012);
    }
}

#[test]
fn a_flat_wall_stops_rays_and_bullets_from_both_sides() {
    let wall = hull(&[v(0.0, -2.0, -2.0), v(0.0, 2.0, -2.0), v(0.0, 2.0, 2.0), v(0.0, -2.0, 2.0)]);
    for (mode, side) in MODES.into_iter().flat_map(|mode| [(mode, 1.0), (mode, -1.0)]) {
        let world = World::in_space(mode);
        world.add(TACTUS_BODY_STATIC, wall, at(0.0, 0.0, 0.0));
        let (start, velocity) = (at(3.0 * side, 0.5, 1.0), v(-300.0 * side as f32, 0.0, 0.0));
        let hit = world.ray(start.position, velocity);
        near(hit.point.x * side, 0.005, 1e-5);
        near(hit.normal.x, side, 1e-6);
        let bullet = world.add_with(&moving(start, velocity), &collider_def(sphere(0.004)));
        world.step(5);
        near(world.position(bullet).x * side, 0.009, 0.001);
    }
}
