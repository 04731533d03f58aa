//! Cargo still meets all that is not aboard, and comes aboard where it is put.

use super::*;

const FAST: DVec3 = dvec3(100.0, 0.0, 0.0);

#[test]
fn a_thin_beam_knocks_cargo_off_at_any_speed() {
    for (kind, speed) in KINDS.into_iter().flat_map(|kind| [0.5, 8.0, 100.0].map(|speed| (kind, speed))) {
        for offset in [0.0, 0.4, 0.9, 1.3] {
            let (world, x) = (World::new(), 0.5 + 0.7 * speed + offset * speed / 100.0);
            let wagon = Wagon::new(&world, kind, DVec3::ZERO, DVec3::X * speed);
            let [hit, missed] = [0.0, 1.5].map(|z| wagon.load(dvec3(0.0, 0.2, z)));
            world.add(TACTUS_BODY_STATIC, cuboid(0.005, 0.5, 0.5), at(x, 0.55, 0.0));
            for (time, seconds) in play(60.0, 0.0, 2.0) {
                wagon.drive(time);
                world.update(seconds);
                let centre = world.position(hit);
                assert!(
                    centre.x < x || centre.y < 0.0 || centre.y > 1.05 || centre.z.abs() > 0.5,
                    "{kind:?} {speed}: {centre}"
                );
            }
            assert_at(wagon.drawn(missed), dvec3(0.0, 0.2, 1.5), 1e-3, (kind, speed));
        }
    }
}

#[test]
fn cargo_enters_and_leaves_a_thin_sensor_by_the_track_once() {
    for (kind, mode, fps) in every_ride() {
        let world = World::in_mode(mode);
        let wagon = Wagon::new(&world, kind, DVec3::ZERO, FAST);
        let cargo = wagon.load(DVec3::Y * 0.2);
        let gate = TactusColliderDef { is_sensor: 1, ..collider_def(cuboid(0.01, 0.5, 3.0)) };
        world.add_with(&body_def(TACTUS_BODY_STATIC, at(40.8, 0.6, 0.0)), &gate);
        for (time, seconds) in play(fps, JITTER, 0.6) {
            wagon.drive(time);
            world.update(seconds);
        }
        let events: Vec<_> = world.events().iter().map(|event| (event.kind, event.body_b)).collect();
        assert_eq!(events, [TACTUS_EVENT_SENSOR_ENTER, TACTUS_EVENT_SENSOR_EXIT].map(|kind| (kind, cargo)));
    }
}

/// Equal masses that meet square on each take up half the difference, some of which their swing turns upward at once.
#[test]
fn cargo_is_hit_by_what_hangs_still_or_rides_the_other_way() {
    for (kind, other_speed) in KINDS.into_iter().flat_map(|kind| [0.0, -100.0].map(|speed| (kind, speed))) {
        for x in [30.0, 30.7, 31.4, 32.1] {
            let world = World::new();
            let wagon = Wagon::new(&world, kind, DVec3::ZERO, FAST);
            let other = Wagon::new(&world, Kind::VelocityDriven, dvec3(x, 5.0, 0.0), DVec3::X * other_speed);
            let lamps = [wagon.hang(DVec3::Y * 3.0), other.hang(DVec3::Y * -2.0)];
            let mut has_met = false;
            for (time, seconds) in play(60.0, 0.0, 0.4) {
                wagon.drive(time);
                world.update(seconds);
                let [own, met] = lamps.map(|lamp| f64::from(world.velocity(lamp).x));
                has_met |= own < 90.0 && met > other_speed + 10.0;
            }
            assert!(has_met, "{kind:?} {other_speed} {x}");
        }
    }
}

#[test]
fn a_bullet_from_beside_the_track_hits_cargo() {
    for kind in KINDS {
        let world = World::new();
        let wagon = Wagon::new(&world, kind, DVec3::ZERO, FAST);
        let cargo = wagon.load(DVec3::Y * 0.2);
        // Both are at x = 30.8 after 0.308 s, in the middle of a step.
        let def = TactusBodyDef {
            linear_velocity: v(0.0, 0.0, 300.0),
            mass: 0.1,
            gravity_scale: 0.0,
            ..body_def(TACTUS_BODY_DYNAMIC, at(30.8, 0.2, -92.6))
        };
        let bullet = world.add_with(&def, &collider_def(sphere(0.01)));
        for (time, seconds) in play(60.0, 0.0, 19.0 * H) {
            wagon.drive(time);
            world.update(seconds);
        }
        near(world.velocity(cargo).z + 0.1 * world.velocity(bullet).z, 30.0, 1.0);
        assert!(world.velocity(cargo).z > 10.0, "{kind:?}");
    }
}

#[test]
fn what_is_made_or_put_down_on_a_posed_wagon_stays_where_it_was_put() {
    for (_, mode, fps) in every_ride().filter(|ride| ride.0 == Kind::Posed) {
        for (velocity, is_moved_first) in
            [(FAST, false), (FAST, true), (DVec3::Y * -40.0, false), (DVec3::Z * 0.5, true)]
        {
            let world = World::in_mode(mode);
            let wagon = Wagon::new(&world, Kind::Posed, DVec3::ZERO, velocity);
            let (old, mut things) = (add_box(*world, DVec3::Z * 50.0, velocity), Vec::new());
            for (time, seconds) in play(fps, JITTER, 1.0) {
                if is_moved_first {
                    wagon.drive(time);
                }
                if time > 0.3 && things.is_empty() {
                    let places = [dvec3(1.0, 0.2, 0.0), dvec3(-2.0, 2.0, 0.0), dvec3(3.0, 0.2, 1.0)];
                    world.teleport(old, place(world.position(wagon.body) + places[2]));
                    world.set_velocity(old, velocity.as_vec3().into());
                    things
                        .extend([wagon.load(places[0]), wagon.hang(places[1] + DVec3::Y), old].into_iter().zip(places));
                }
                wagon.drive(time);
                world.update(seconds);
                for &(body, expected) in &things {
                    assert_at(wagon.drawn(body), expected, 1e-3, (mode, fps, velocity, time));
                }
            }
        }
    }
}

#[test]
fn cargo_that_is_put_back_where_it_was_read_stays_on_its_spot() {
    let world = World::new();
    let wagon = Wagon::new(&world, Kind::Posed, DVec3::ZERO, FAST);
    let cargo = wagon.load(DVec3::Y * 0.2);
    for (frame, (time, seconds)) in play(50.0, JITTER, 1.0).enumerate() {
        if frame % 5 == 4 {
            world.teleport(cargo, world.transform(cargo));
        }
        wagon.drive(time);
        world.update(seconds);
        assert_at(wagon.drawn(cargo), DVec3::Y * 0.2, 1e-3, time);
    }
}

#[test]
fn dropped_time_takes_along_what_hangs_and_what_is_in_the_air() {
    for mode in MODES {
        let world = World::in_mode(mode);
        let wagon = Wagon::new(&world, Kind::Posed, DVec3::ZERO, FAST);
        let (lamp, tossed, mut time) = (wagon.hang(dvec3(2.0, 3.0, 0.0)), wagon.load(DVec3::Y * 0.2), 0.0);
        for frame in 0..90 {
            if frame == 10 {
                world.apply_impulse(tossed, v(0.0, 4.0, 0.0));
            }
            let seconds = if frame == 20 { 2.0 } else { H };
            time += seconds;
            wagon.drive(time);
            world.update(seconds);
            assert_at(wagon.drawn(lamp), dvec3(2.0, 2.0, 0.0), 1e-3, (mode, frame));
            assert_at(wagon.drawn(tossed).with_y(0.0), DVec3::ZERO, 1e-3, (mode, frame));
        }
    }
}
