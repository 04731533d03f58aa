//! Characters on rafts, in water and in zones.

use super::*;
use crate::characters::{Walker, play};

fn steer(world: &Solver, walker: &Walker, velocity: Vec3, jump: f32) {
    ok(tactus_steer_character(world.raw, walker.body, velocity.into(), jump));
}

fn add_swimmer(world: &Solver, x: f64, y: f64) -> Walker {
    let walker = Walker::new(world, x, y, 0.0);
    steer(world, &walker, Vec3::ZERO, 0.0);
    walker
}

#[test]
fn a_loaded_raft_rights_itself_and_sleeps_under_a_character() {
    for (mode, density) in MODES.into_iter().flat_map(|mode| [(mode, 300.0), (mode, 20.0)]) {
        let world = World::in_mode(mode);
        Volume::lake(&world, &water());
        let tilted = posed(DVec3::ZERO, Quat::from_rotation_x(0.9));
        let raft = add_prop(&world, cuboid(1.5, 0.15, 1.5), density, tilted);
        settle(&world, raft);
        let place = world.position(raft);
        for x in [-1.0, 1.0] {
            add_prop(&world, cuboid(0.25, 0.25, 0.25), 400.0, at(place.x + x, 0.6, place.z));
        }
        let walker = Walker::new(&world, place.x, 0.8, place.z);
        steer(&world, &walker, Vec3::ZERO, 0.0);
        run(&world, 1.0);
        settle(&world, raft);
        assert_eq!(walker.state().ground_body, raft);
        let draught = (2.7 * f64::from(density) + 170.0) / 9000.0;
        near(0.15 - world.position(raft).y, draught, 0.01 * draught);
        near((rotation_of(world.transform(raft)) * Vec3::Y).angle_between(Vec3::Y), 0.0, 0.005);
    }
}

#[test]
fn a_raft_carries_a_character_down_a_river() {
    for (mode, fps) in MODES.into_iter().flat_map(|mode| [(mode, 30.0), (mode, 144.0)]) {
        let world = World::in_mode(mode);
        Volume::lake(&world, &TactusVolumeDef { current: v(2.0, 0.0, 0.0), ..water() });
        let raft = add_prop(&world, cuboid(1.0, 0.1, 1.0), 150.0, at(0.0, 0.07, 0.0));
        let walker = add_swimmer(&world, 0.5, 0.18);
        play(fps, 0.2, 10.0).for_each(|(_, seconds)| world.update(seconds));
        assert_eq!(walker.state().ground_body, raft);
        near(walker.state().ground_velocity.x, 2.0, 0.01);
        near(local(world.transform(raft), walker.feet()).x, 0.5, 0.05);
    }
}

#[test]
fn a_steered_character_floats_with_its_head_out_and_drifts() {
    for (mode, fps) in MODES.into_iter().zip([30.0, 60.0, 144.0]) {
        let world = World::in_mode(mode);
        Volume::lake(&world, &TactusVolumeDef { current: v(1.0, 0.0, 0.0), ..water() });
        let walker = add_swimmer(&world, 0.0, 5.0);
        play(fps, 0.2, 15.0).for_each(|(_, seconds)| world.update(seconds));
        near(immersion(&world, walker.body).submerged_fraction, 0.8, 0.008);
        let start = walker.feet();
        steer(&world, &walker, Vec3::Z, 0.0);
        run(&world, 2.0);
        near((walker.feet() - start).distance(dvec3(2.0, 0.0, 2.0)), 0.0, 0.05);
    }
}

#[test]
fn a_swimmer_dives_comes_up_and_jumps() {
    let world = World::new();
    Volume::lake(&world, &water());
    let walker = add_swimmer(&world, 0.0, -1.4);
    steer(&world, &walker, Vec3::NEG_Y * 3.0, 0.0);
    run(&world, 2.0);
    assert!(walker.feet().y < -4.0);
    steer(&world, &walker, Vec3::ZERO, 0.0);
    run(&world, 12.0);
    let afloat = walker.feet().y;
    steer(&world, &walker, Vec3::ZERO, 6.0);
    run(&world, 0.4);
    assert!(walker.feet().y > afloat + 1.0);
}

#[test]
fn one_that_stands_wades_in_a_current_and_is_lifted_by_a_flood() {
    let world = World::new();
    world.add_floor();
    let walker = add_swimmer(&world, 0.0, 0.0);
    run(&world, 1.0);
    let river = TactusVolumeDef { current: v(1.0, 0.0, 0.0), ..water() };
    let flood = Volume::new(&world, STATIC, cuboid(50.0, 5.0, 50.0), at(0.0, -4.0, 0.0), &river);
    run(&world, 1.0);
    assert!(walker.is_grounded() && walker.feet().x == 0.0);
    world.teleport(flood.body, at(0.0, 0.0, 0.0));
    run(&world, 15.0);
    near(immersion(&world, walker.body).submerged_fraction, 0.8, 0.008);
}

#[test]
fn a_jump_on_the_moon_is_as_high_as_its_gravity_gives() {
    let world = World::new();
    world.add_floor();
    Volume::new(&world, STATIC, cuboid(50.0, 50.0, 50.0), at(0.0, 0.0, 0.0), &gravity_zone(v(0.0, -1.6, 0.0)));
    let walker = add_swimmer(&world, 0.0, 0.0);
    run(&world, 0.5);
    steer(&world, &walker, Vec3::ZERO, 4.0);
    near((0..240).map(|_| (world.update(H), walker.feet().y).1).fold(0.0, f64::max), 16.0 / 3.2, 0.02);
}
