//! Where a sensor's enter event says that it was entered.

use crate::characters::{Walker, every_loop, play};
use crate::support::*;

fn add_sensor(world: &World, def: &TactusBodyDef, shape: TactusShapeId) -> TactusBodyId {
    world.add_with(def, &TactusColliderDef { is_sensor: 1, ..collider_def(shape) })
}

/// There must have been one enter. Its point may be off by 2 mm, and its normal by a degree or two.
#[track_caller]
fn check_entry(events: &[TactusEvent], point: DVec3, normal: Vec3, scene: impl std::fmt::Debug) {
    let enters: Vec<_> = events.iter().filter(|event| event.kind == TACTUS_EVENT_SENSOR_ENTER).collect();
    let [TactusEvent { point: at, normal: way, .. }] = enters[..] else { panic!("{scene:?}: {enters:?}") };
    let is_near = dvec3(at.x, at.y, at.z).distance(point) < 2e-3 && vec3(way.x, way.y, way.z).distance(normal) < 0.03;
    assert!(is_near, "{scene:?}: {at:?} and {way:?}, not {point} and {normal}");
}

#[test]
fn a_body_enters_by_the_near_face_of_a_thin_sensor_at_any_speed() {
    let kinds = [TACTUS_BODY_STATIC, TACTUS_BODY_KINEMATIC];
    for ((mode, fps, jitter), kind) in every_loop().flat_map(|each| kinds.map(|kind| (each, kind))) {
        for (shape, speed) in [sphere(0.1), cuboid(0.1, 0.2, 0.3)]
            .into_iter()
            .flat_map(|shape| [2.0, 11.0, 290.0].map(|speed| (shape, speed)))
        {
            let (world, mut events) = (World::in_space(mode), Vec::new());
            add_sensor(&world, &body_def(kind, at(1.0, 0.0, 0.0)), cuboid(0.01, 2.0, 2.0));
            let body = world.add(TACTUS_BODY_DYNAMIC, shape, at(0.0, 0.5, -0.7));
            world.set_velocity(body, v(speed, 0.0, 0.0));
            for (_, seconds) in play(fps, jitter, 0.7) {
                world.update(seconds);
                events.extend(world.events());
            }
            check_entry(&events, dvec3(0.99, 0.5, -0.7), Vec3::NEG_X, (mode, fps, kind, speed));
        }
    }
}

#[test]
fn a_stepped_sensor_says_where_it_met_a_still_body() {
    for (kind, speed) in
        [TACTUS_BODY_KINEMATIC, TACTUS_BODY_DYNAMIC].into_iter().flat_map(|kind| [(kind, 3.0), (kind, 100.0)])
    {
        let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
        let sensor = add_sensor(&world, &body_def(kind, at(0.0, 0.0, 0.0)), sphere(0.2));
        world.set_velocity(sensor, v(speed, 0.0, 0.0));
        world.add(TACTUS_BODY_STATIC, sphere(0.3), at(2.0, 0.3, 0.0));
        world.step(60);
        // The centres are then 0.5 m apart, and so 0.4 m along x.
        check_entry(&world.events(), dvec3(2.0 - 0.24, 0.12, 0.0), vec3(0.8, 0.6, 0.0), (kind, speed));
    }
}

#[test]
fn a_blade_says_where_it_first_touched_whether_it_stops_inside_or_passes_through() {
    // The blade's face is 1 cm ahead of its middle, and so touches the ball when that is 6 cm from its centre.
    let touch = Quat::from_rotation_y(-(0.06f32).asin());
    let (centre, normal) = (dvec3(0.0, 1.0, 1.0), touch * Vec3::X);
    for end in [-0.03, 0.04, 0.8] {
        let world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
        world.add(TACTUS_BODY_KINEMATIC, sphere(0.05), posed(centre, Quat::IDENTITY));
        let swing = |angle| posed(DVec3::Y, Quat::from_rotation_y(angle));
        let def =
            TactusColliderDef { is_sensor: 1, offset: at(0.0, 0.0, 0.8), ..collider_def(cuboid(0.01, 0.05, 0.5)) };
        let sword = world.add_with(&body_def(TACTUS_BODY_KINEMATIC, swing(-0.8)), &def);
        world.update(H);
        world.move_kinematic(sword, swing(end));
        world.update(H);
        check_entry(&world.events(), centre - (normal * 0.05).as_dvec3(), normal, end);
    }
}

#[test]
fn a_character_enters_with_the_front_of_its_capsule() {
    let world = World::new();
    world.add_floor();
    add_sensor(&world, &body_def(TACTUS_BODY_STATIC, at(2.0, 1.0, 0.0)), sphere(0.5));
    let mut walker = Walker::new(&world, 0.0, 0.0, 0.0);
    for (_, seconds) in play(30.0, 0.0, 0.5) {
        walker.steer(Vec3::X * 6.0, seconds);
        world.update(seconds);
    }
    check_entry(&world.events(), dvec3(1.5, 1.0, 0.0), Vec3::NEG_X, ());
}

#[test]
fn a_body_that_appears_inside_has_its_deepest_point_and_a_shift_of_the_origin_moves_that() {
    for kind in [TACTUS_BODY_KINEMATIC, TACTUS_BODY_DYNAMIC] {
        let world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
        add_sensor(&world, &body_def(TACTUS_BODY_STATIC, at(0.0, 0.0, 0.0)), cuboid(5.0, 5.0, 5.0));
        world.add(kind, sphere(0.5), at(1.0, 3.0, 0.0));
        world.start(1);
        ok(tactus_shift_origin(world.raw, p(100.0, 0.0, 0.0)));
        world.complete();
        ok(tactus_shift_origin(world.raw, p(0.0, 0.0, 10.0)));
        check_entry(&world.events(), dvec3(101.0, 2.5, 10.0), Vec3::Y, kind);
    }
}
