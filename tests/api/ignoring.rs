//! Pairs of bodies that pass through each other.

use crate::characters::{Walker, play};
use crate::support::*;

fn is_ignored(world: &World, a: TactusBodyId, b: TactusBodyId) -> bool {
    output(|flag| unsafe { tactus_are_collisions_ignored(world.raw, a, b, flag) }) == 1
}

fn run(world: &World, seconds: f64) {
    play(60.0, 0.0, seconds).for_each(|(_, seconds)| world.update(seconds));
}

fn kinds(world: &World) -> Vec<u32> {
    world.events().iter().map(|event| event.kind).collect()
}

#[test]
fn a_sleeper_falls_through_what_it_begins_to_ignore_and_its_contact_ends() {
    for mode in MODES {
        let world = World::with(|def| (def.sync_mode, def.report_all_contacts) = (mode, 1));
        let floor = world.add_floor();
        let [ghost, other] = [0.0, 5.0].map(|x| world.add_crate(at(x, 0.5, 0.0), v(0.0, 0.0, 0.0)));
        run(&world, 1.0);
        world.events();
        world.ignore(floor, ghost, true);
        assert!(is_ignored(&world, ghost, floor) && !is_ignored(&world, other, floor));
        run(&world, 1.0);
        world.complete();
        near(world.velocity(ghost).y, -G, 0.01);
        assert_eq!(kinds(&world), [TACTUS_EVENT_CONTACT_END]);
        assert_eq!(world.activity(other), TACTUS_ACTIVITY_ASLEEP);
    }
}

#[test]
fn sleepers_that_lie_in_each_other_part_when_they_meet_again() {
    for mode in MODES {
        let world = World::in_mode(mode);
        world.add_floor();
        let [a, b] = [0.0, 0.7].map(|x| world.add_crate(at(x, 0.5, 0.0), v(0.0, 0.0, 0.0)));
        world.ignore(a, b, true);
        run(&world, 1.0);
        assert_eq!([a, b].map(|body| world.activity(body)), [TACTUS_ACTIVITY_ASLEEP; 2]);
        world.ignore(b, a, false);
        run(&world, 1.0);
        assert!(world.position(b).x - world.position(a).x > 0.995);
    }
}

#[test]
fn a_bullet_passes_its_shooter_and_stops_at_the_next_body() {
    for kind in [TACTUS_BODY_STATIC, TACTUS_BODY_KINEMATIC, TACTUS_BODY_DYNAMIC] {
        let world = World::in_space(MODES[0]);
        let [shooter, _] = [1.0, 3.0].map(|x| world.add(kind, cuboid(0.1, 1.0, 1.0), at(x, 0.0, 0.0)));
        let bullet = world.add(TACTUS_BODY_DYNAMIC, sphere(0.005), at(0.0, 0.0, 0.0));
        world.set_velocity(bullet, v(300.0, 0.0, 0.0));
        world.ignore(bullet, shooter, true);
        world.step(2);
        near(world.position(bullet).x, 2.895, 0.005);
        assert_eq!(world.velocity(shooter), Vec3::ZERO);
    }
}

#[test]
fn a_character_passes_walls_characters_blows_and_ground_that_it_ignores() {
    for mode in MODES {
        let world = World::in_mode(mode);
        let (floor, wall) = (world.add_floor(), world.add(TACTUS_BODY_STATIC, cube(), at(1.5, 0.5, 0.0)));
        let (mut ghost, other) = (Walker::new(&world, 0.0, 0.0, 0.0), Walker::new(&world, 3.0, 0.0, 0.0));
        let boulder = world.add(TACTUS_BODY_DYNAMIC, sphere(0.5), at(4.5, 0.5, -5.0));
        world.set_velocity(boulder, v(0.0, 0.0, 3.0));
        [wall, other.body, boulder].into_iter().for_each(|body| world.ignore(ghost.body, body, true));
        let mut walk = |velocity: Vec3, duration: f64| {
            for (_, seconds) in play(60.0, 0.0, duration) {
                ghost.steer(velocity, seconds);
                world.update(seconds);
            }
            ghost.feet()
        };
        walk(Vec3::X * 3.0, 1.5);
        assert!(walk(Vec3::ZERO, 2.0).distance(dvec3(4.5, 0.0, 0.0)) < 0.01);
        assert!(world.position(boulder).z > 2.0 && other.feet().distance(DVec3::X * 3.0) < 0.01);
        world.ignore(floor, world.bodies()[2], true);
        near(walk(Vec3::ZERO, 1.0).y, -0.5 * G, 0.4);
    }
}

#[test]
fn a_sensor_loses_sight_of_a_body_that_it_ignores() {
    for (mode, kind) in
        MODES.into_iter().flat_map(|mode| [TACTUS_BODY_STATIC, TACTUS_BODY_KINEMATIC].map(|kind| (mode, kind)))
    {
        let world = World::in_mode(mode);
        world.add_floor();
        let sensor = TactusColliderDef { is_sensor: 1, ..collider_def(sphere(2.0)) };
        let zone = world.add_with(&body_def(kind, at(0.0, 2.1, 0.0)), &sensor);
        let visitors = [world.add_crate(at(0.5, 0.5, 0.0), v(0.0, 0.0, 0.0)), Walker::new(&world, -1.0, 0.0, 0.0).body];
        run(&world, 1.0);
        assert_eq!(kinds(&world), [TACTUS_EVENT_SENSOR_ENTER; 2]);
        for (is_ignored, event) in [(true, TACTUS_EVENT_SENSOR_EXIT), (false, TACTUS_EVENT_SENSOR_ENTER)] {
            visitors.into_iter().for_each(|body| world.ignore(zone, body, is_ignored));
            run(&world, 0.1);
            assert_eq!(kinds(&world), [event; 2], "{mode} {kind}");
        }
    }
}

#[test]
fn ignoring_outlasts_a_joint_and_not_a_body() {
    let world = World::new();
    let (floor, ghost) = (world.add_floor(), world.add_crate(at(0.0, 0.5, 0.0), v(0.0, 0.0, 0.0)));
    world.ignore(ghost, floor, true);
    let def = TactusJointDef {
        body_a: floor,
        body_b: ghost,
        ..sized(|def, size| unsafe { tactus_joint_def_init(def, size) })
    };
    ok(tactus_destroy_joint(world.raw, output(|joint| unsafe { tactus_create_joint(world.raw, &def, joint) })));
    world.step(60);
    assert!(world.position(ghost).y < -4.0);
    world.destroy_body(ghost);
    world.step(1);
    let heir = world.add_crate(at(0.0, 0.5, 0.0), v(0.0, 0.0, 0.0));
    world.step(60);
    assert!(!is_ignored(&world, heir, floor));
    near(world.position(heir).y, 0.5, 1e-3);
    refused(tactus_ignore_collisions(world.raw, heir, heir, 1), TACTUS_ERROR_INVALID_ARGUMENT, "must differ");
}
