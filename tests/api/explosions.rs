//! Explosions.

use crate::characters::Walker;
use crate::support::*;
use crate::volumes::{DYNAMIC, STATIC, add_prop, cylinder, is_asleep, run, settle, vector};
use std::f64::consts::PI;

pub fn blast(position: TactusPosition, radius: f32, impulse_per_area: f32) -> TactusExplosionDef {
    let defaults = sized(|def, size| unsafe { tactus_explosion_def_init(def, size) });
    TactusExplosionDef { position, radius, impulse_per_area, ..defaults }
}

/// 1,000 N s/m² at any distance up to 100 m from the origin.
fn even_blast() -> TactusExplosionDef {
    TactusExplosionDef { inner_radius: 100.0, ..blast(p(0.0, 0.0, 0.0), 100.0, 1000.0) }
}

pub fn explode(world: &Solver, def: &TactusExplosionDef) {
    ok(unsafe { tactus_explode(world.raw, def, null()) });
}

/// All 0 for a body that is not struck.
fn hit_on(world: &Solver, def: &TactusExplosionDef, body: TactusBodyId) -> TactusExplosionHit {
    let size = size_of::<TactusExplosionHit>();
    let hits =
        list(|hits, room, count| unsafe { tactus_get_explosion_hits(world.raw, def, null(), hits, size, room, count) });
    hits.into_iter().find(|hit| hit.body == body).unwrap_or_default()
}

#[test]
fn the_impulse_is_by_the_area_that_a_shape_shows() {
    let (level, turned) = (Quat::IDENTITY, Quat::from_rotation_y(std::f32::consts::FRAC_PI_4));
    let plate = cuboid(0.01, 1.0, 0.5);
    let cases = [
        (cube(), level, 1.0),
        (cube(), turned, 2f64.sqrt()),
        (sphere(0.5), level, PI / 4.0),
        (capsule(0.5, 0.25), level, 0.5 + PI / 16.0),
        (cylinder(0.5, 0.25), level, 0.5),
        (plate, level, 2.0),
        (plate, turned * turned, 0.04),
    ];
    for (index, (shape, rotation, area)) in cases.into_iter().enumerate() {
        let world = World::in_space(MODES[index % 3]);
        let def = TactusBodyDef { mass: 1000.0, ..body_def(DYNAMIC, posed(DVec3::X * 80.0, rotation)) };
        let body = world.add_with(&def, &collider_def(shape));
        near(hit_on(&world, &even_blast(), body).area, area, 0.015 * area);
        explode(&world, &even_blast());
        world.step(1);
        near(world.velocity(body).distance(Vec3::X * area as f32), 0.0, 0.015 * area);
        near(world.spin(body).length(), 0.0, 1e-3);
    }
}

#[test]
fn it_falls_evenly_to_nothing_at_the_radius_and_may_pull() {
    let world = World::in_space(MODES[0]);
    let def = TactusExplosionDef { inner_radius: 4.0, ..blast(p(1e7, 0.0, 0.0), 20.0, -100.0) };
    for (distance, share) in [(3.0, 1.0), (8.0, 0.75), (16.0, 0.25), (20.1, 0.0)] {
        let body = add_prop(&world, cuboid(0.05, 0.05, 0.05), 1000.0, at(1e7, 0.0, distance + 0.05));
        near(hit_on(&world, &def, body).impulse.z, -share, 0.002);
    }
    let wrong = TactusExplosionDef { inner_radius: 21.0, ..def };
    refused(unsafe { tactus_explode(world.raw, &wrong, null()) }, TACTUS_ERROR_INVALID_ARGUMENT, "def.inner_radius");
}

#[test]
fn a_blast_on_a_crates_face_pushes_it_as_hard_as_any() {
    let world = World::in_space(MODES[0]);
    let body = add_prop(&world, cube(), 1000.0, at(0.5, 0.0, 0.0));
    let push = |x| hit_on(&world, &TactusExplosionDef { position: p(x, 0.0, 0.0), ..even_blast() }, body).impulse.x;
    [0.001, 0.0, -0.001, -0.3, -2.0].into_iter().for_each(|x| near(push(x), 1000.0, 60.0));
    near(push(0.5), 0.0, 1e-3);
}

#[test]
fn a_pole_that_is_struck_at_its_foot_tumbles() {
    let world = World::in_space(MODES[0]);
    let pole = add_prop(&world, cuboid(0.1, 2.0, 0.1), 500.0, at(0.2, 2.0, 0.0));
    explode(&world, &blast(p(0.0, 0.0, 0.0), 1.5, 1000.0));
    world.step(1);
    // The impulse falls evenly over the lowest 1.5 m, so it acts 0.5 m up, which is 1.5 m under the centre.
    let (speed, spin) = (f64::from(world.velocity(pole).x), world.spin(pole).z);
    near(speed / (1000.0 * 0.2 * 0.75 / 80.0), 1.0, 0.1);
    near(spin, speed * 1.5 / (16.0 / 12.0), 0.1);
}

#[test]
fn splitting_a_box_changes_little() {
    let place = posed(dvec3(2.0, 0.5, 0.3), Quat::from_scaled_axis(vec3(0.3, 0.7, 0.2)));
    let eighths: Vec<_> = (0..8)
        .map(|bits| {
            (Vec3::splat(0.25), dvec3(f64::from(bits & 1), f64::from(bits >> 1 & 1), f64::from(bits >> 2)) * 0.5 - 0.25)
        })
        .collect();
    let slices: Vec<_> =
        (0..10).map(|slice| (vec3(0.05, 0.5, 0.5), DVec3::X * (0.1 * f64::from(slice) - 0.45))).collect();
    let overlapping = vec![(vec3(0.5, 0.375, 0.5), DVec3::Y * 0.125), (vec3(0.5, 0.375, 0.5), DVec3::Y * -0.125)];
    let [whole, rest @ ..] = [vec![(Vec3::splat(0.5), DVec3::ZERO)], eighths, slices, overlapping].map(|parts| {
        let world = World::new();
        let body = world.create_body(&body_def(DYNAMIC, place));
        for (half, centre) in parts {
            let offset = posed(centre, Quat::IDENTITY);
            world.create_collider(body, &TactusColliderDef { offset, ..collider_def(cuboid(half.x, half.y, half.z)) });
        }
        let hit = hit_on(&world, &blast(p(0.0, 0.0, 0.0), 4.0, 1000.0), body);
        (vector(hit.impulse), vector(hit.angular_impulse))
    });
    for (impulse, angular) in rest {
        near(impulse.distance(whole.0) / whole.0.length(), 0.0, 0.03);
        near(angular.distance(whole.1) / whole.0.length(), 0.0, 0.01);
    }
}

#[test]
fn cover_spares_what_is_behind_it_by_the_share_that_it_hides() {
    for (edge, share) in [(2.0, 0.0), (0.125, 0.25), (0.0, 0.5), (-1.0, 1.0)] {
        let world = World::in_space(MODES[0]);
        let wall = world.add(STATIC, cuboid(0.01, 5.0, 5.0), at(10.0, edge - 5.0, 0.0));
        let body = add_prop(&world, cube(), 1000.0, at(20.5, 0.0, 0.0));
        let def = TactusExplosionDef { cover_kinds: TACTUS_QUERY_STATIC, ..even_blast() };
        near(hit_on(&world, &def, body).impulse.x, 1000.0 * share, 50.0);
        // What is left acts above the centre.
        near(hit_on(&world, &def, body).angular_impulse.z, -500.0 * share * (1.0 - share), 15.0);
        for bare in [even_blast(), TactusExplosionDef { cover_mask: 2, ..def }] {
            near(hit_on(&world, &bare, body).impulse.x, 1000.0, 5.0);
        }
        let filter = TactusQueryFilter { ignored_bodies: &wall, ignored_body_count: 1, ..query_filter() };
        ok(unsafe { tactus_explode(world.raw, &def, &filter) });
        world.step(1);
        near(world.velocity(body).x, 1.0, 0.005);
    }
}

#[test]
fn the_ground_that_a_blast_lies_on_covers_nothing_above_it() {
    let corners = [v(-50.0, 0.0, -50.0), v(0.0, 0.0, 50.0), v(50.0, 0.0, -50.0)];
    let mesh = output(|shape| unsafe { tactus_create_mesh_shape(corners.as_ptr(), 3, [0, 1, 2].as_ptr(), 1, shape) });
    for (shape, y) in [(cuboid(50.0, 0.5, 50.0), -0.5), (mesh, 0.0)] {
        let world = World::new();
        world.add(STATIC, shape, at(0.0, y, 0.0));
        let [above, beneath] = [0.5, -3.0].map(|y| add_prop(&world, cube(), 1000.0, at(8.0, y, 0.0)));
        let def = TactusExplosionDef { cover_kinds: TACTUS_QUERY_ALL, position: p(0.0, -1e-5, 0.0), ..even_blast() };
        near(hit_on(&world, &def, above).area, 1.0, 0.02);
        assert_eq!(hit_on(&world, &def, beneath).body, 0);
    }
}

#[test]
fn light_debris_gains_no_more_than_the_greatest_speed() {
    let world = World::in_space(MODES[1]);
    let shapes = [sphere(0.002), cuboid(0.2, 0.001, 0.001), cuboid(0.05, 0.001, 0.05)];
    let place = |index| posed(dvec3(0.3, 0.1, index as f64 - 1.0), Quat::from_scaled_axis(Vec3::splat(0.4)));
    let debris = [0, 1, 2].map(|index| add_prop(&world, shapes[index], 1.0, place(index)));
    explode(&world, &blast(p(0.0, 0.0, 0.0), 3.0, 1e12));
    world.step(1);
    for body in debris {
        near(world.velocity(body).length(), 50.0, 1e-3);
        assert!(world.spin(body).length() <= 101.0);
    }
}

#[test]
fn it_wakes_sleepers_while_steps_run_and_spares_other_layers() {
    for mode in MODES {
        let world = World::in_mode(mode);
        world.add_floor();
        let struck = add_prop(&world, cube(), 100.0, at(10.0, 0.5, 0.0));
        let spared = world.add_with(
            &body_def(DYNAMIC, at(-10.0, 0.5, 0.0)),
            &TactusColliderDef { layers: 2, ..collider_def(cube()) },
        );
        settle(&world, struck);
        world.start(2);
        let def = TactusExplosionDef { position: p(0.0, 0.5, 0.0), ..even_blast() };
        ok(unsafe { tactus_explode(world.raw, &def, &TactusQueryFilter { mask: 1, ..query_filter() }) });
        world.complete();
        world.step(1);
        near(world.velocity(struck).x, 10.0, 0.2);
        assert!(is_asleep(&world, spared));
    }
}

#[test]
fn a_character_slides_from_a_blast_and_a_steered_one_is_thrown_up() {
    for mode in MODES {
        let world = World::in_mode(mode);
        world.add_floor();
        let [beside, over] = [50.0, -50.0].map(|x| Walker::new(&world, x, 0.0, 0.0));
        ok(tactus_steer_character(world.raw, over.body, v(0.0, 0.0, 0.0), 0.0));
        run(&world, 0.2);
        let level = TactusExplosionDef { inner_radius: 60.0, ..blast(p(105.0, 0.9, 0.0), 60.0, 400.0) };
        let rising = blast(p(-50.0, -0.3, 0.0), 5.0, 1500.0);
        let (speed, climb) = (
            -hit_on(&world, &level, beside.body).impulse.x / 70.0,
            hit_on(&world, &rising, over.body).impulse.y / 70.0,
        );
        near(speed, 400.0 * (0.72 + 0.09 * PI) / 70.0, 0.15);
        [level, rising].iter().for_each(|def| explode(&world, def));
        let top = (0..120).map(|_| (world.update(H), over.feet().y).1).fold(0.0, f64::max);
        // Its feet brake at 7 m/s².
        near(50.0 - beside.feet().x, f64::from(speed * speed) / 14.0, 0.1);
        assert!(climb > 3.0);
        near(top, f64::from(climb * climb) / (2.0 * G), 0.02);
    }
}
