//! A carrier and its cargo leave the simulation distance, and enter it, together.

use super::*;

fn observe(world: &World, position: DVec3) {
    ok(unsafe { tactus_set_observers(world.raw, &position.into(), 1, 20.0) });
}

#[test]
fn cargo_is_in_its_place_out_of_range_and_after_it() {
    for (kind, mode, fps) in every_ride().filter(|ride| ride.2 < 100.0) {
        let world = World::in_mode(mode);
        let wagon = Wagon::new(&world, kind, DVec3::ZERO, dvec3(25.0, 0.0, 5.0));
        let places = [dvec3(3.0, 0.2, 0.0), dvec3(3.0, 0.6, 0.0), dvec3(-3.0, 0.2, 1.0), dvec3(0.0, 2.0, 0.0)];
        let cargo =
            [wagon.load(places[0]), wagon.load(places[1]), wagon.load(places[2]), wagon.hang(places[3] + DVec3::Y)];
        observe(&world, DVec3::ZERO);
        for (time, seconds) in play(fps, JITTER, 4.0) {
            if time > 3.0 {
                observe(&world, world.position(wagon.body) + DVec3::Z * 18.0);
            }
            wagon.drive(time);
            world.update(seconds);
            let activities = cargo.map(|body| world.activity(body));
            assert_eq!(activities, [activities[0]; 4], "{kind:?} {mode} {time}");
            if (1.5..3.0).contains(&time) || time > 3.2 {
                assert_eq!(
                    activities[0],
                    if time < 3.0 { TACTUS_ACTIVITY_OUT_OF_RANGE } else { TACTUS_ACTIVITY_AWAKE }
                );
            }
            for (body, expected) in cargo.into_iter().zip(places) {
                assert_at(wagon.drawn(body), expected, 1e-3, (kind, mode, fps, time));
            }
            assert_eq!(world.ray((world.position(cargo[2]) + DVec3::Z).into(), v(0.0, 0.0, -1.0)).body, cargo[2]);
        }
    }
}

#[test]
fn a_lift_that_sets_off_out_of_range_takes_its_sleeping_cargo_along() {
    let world = World::new();
    let lift = Wagon::new(&world, Kind::Posed, DVec3::ZERO, DVec3::ZERO);
    let cargo = lift.load(DVec3::Y * 0.2);
    ok(tactus_sleep_body(world.raw, cargo));
    observe(&world, DVec3::X * 100.0);
    for (time, seconds) in play(60.0, 0.0, 3.0) {
        if time > 2.0 {
            observe(&world, world.position(lift.body));
        }
        let travel = (time - 0.5).max(0.0);
        world.move_kinematic(lift.body, posed(DVec3::ONE * 3.0 * travel, Quat::from_rotation_y(0.5 * travel as f32)));
        world.update(seconds);
        assert_at(lift.drawn(cargo), DVec3::Y * 0.2, 1e-3, time);
    }
    assert_eq!(world.activity(cargo), TACTUS_ACTIVITY_AWAKE);
}

#[test]
fn an_attachment_of_cargo_that_is_out_of_range_is_let_go_where_it_is_seen() {
    let (world, velocity) = (World::new(), dvec3(25.0, 0.0, 5.0));
    let wagon = Wagon::new(&world, Kind::Posed, DVec3::ZERO, velocity);
    let (cargo, lid) = (wagon.load(DVec3::Y * 0.2), world.add(TACTUS_BODY_KINEMATIC, sphere(0.1), at(0.0, 0.7, 0.0)));
    world.attach(lid, cargo, at(0.0, 0.5, 0.0));
    observe(&world, DVec3::ZERO);
    for frame in 1..=120 {
        wagon.drive(f64::from(frame) * H);
        world.update(H);
    }
    assert_eq!(world.activity(cargo), TACTUS_ACTIVITY_OUT_OF_RANGE);
    let seen = world.position(lid);
    ok(tactus_detach_body(world.raw, lid));
    ok(unsafe { tactus_set_observers(world.raw, std::ptr::null(), 0, 20.0) });
    wagon.drive(121.0 * H);
    world.update(H);
    assert_at(world.position(lid), seen + velocity * H, 1e-3, "one step on");
}
