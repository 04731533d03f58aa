//! A carrier's frame reaches all that travels with it, and is handed over with no pop.

use super::*;

#[test]
fn what_hangs_or_is_tossed_is_drawn_over_its_spot_with_any_smoothing_that_blends() {
    for ((kind, mode, fps), smoothing) in every_ride()
        .flat_map(|ride| [TACTUS_SMOOTHING_INTERPOLATE, TACTUS_SMOOTHING_EXTRAPOLATE].map(|each| (ride, each)))
    {
        let world = World::with(|def| (def.sync_mode, def.smoothing) = (mode, smoothing));
        let wagon = Wagon::new(&world, kind, DVec3::ZERO, dvec3(80.0, 0.0, 60.0));
        let (lamp, tossed, mut is_tossed) = (wagon.hang(dvec3(2.0, 3.0, 0.0)), wagon.load(DVec3::Y * 0.2), false);
        for (time, seconds) in play(fps, JITTER, 1.5) {
            if time > 0.3 && !std::mem::replace(&mut is_tossed, true) {
                world.apply_impulse(tossed, v(0.0, 4.0, 0.0));
            }
            wagon.drive(time);
            world.update(seconds);
            assert_at(wagon.drawn(lamp), dvec3(2.0, 2.0, 0.0), 1e-3, (kind, mode, fps, smoothing, time));
            assert_at(wagon.drawn(tossed).with_y(0.0), DVec3::ZERO, 1e-3, (kind, mode, fps, smoothing, time));
        }
    }
}

#[test]
fn a_box_that_lands_on_a_rising_lift_is_never_drawn_in_it() {
    for (kind, mode, fps) in every_ride() {
        for (speed, height) in [(3.0, 4.0), (3.0, 20.0), (15.0, 30.0)] {
            let world = World::in_mode(mode);
            let lift = Wagon::new(&world, kind, DVec3::ZERO, DVec3::Y * speed);
            let dropped = add_box(*world, DVec3::Y * height, DVec3::ZERO);
            for (time, seconds) in play(fps, JITTER, 2.2) {
                lift.drive(time);
                world.update(seconds);
                assert!(
                    lift.drawn(dropped).y > 0.19,
                    "{kind:?} {mode} {fps} {speed} {height}: {}",
                    lift.drawn(dropped)
                );
            }
            near(lift.drawn(dropped).y, 0.2, 1e-3);
        }
    }
}

#[test]
fn what_a_fast_wagon_only_passes_is_drawn_where_it_is() {
    for (kind, mode, fps) in every_ride() {
        let world = World::in_mode(mode);
        world.add(TACTUS_BODY_STATIC, cuboid(100.0, 0.5, 1.0), at(0.0, -0.5, 3.1));
        let wagon = Wagon::new(&world, kind, DVec3::ZERO, DVec3::X * 40.0);
        let things = [dvec3(20.0, 0.2, 2.4), dvec3(20.0, 5.0, 0.0)].map(|centre| add_box(*world, centre, DVec3::ZERO));
        for (time, seconds) in play(fps, JITTER, 0.9) {
            wagon.drive(time);
            world.update(seconds);
            things.into_iter().for_each(|body| near(world.drawn(body).position.x, 20.0, 1e-3));
        }
    }
}

#[test]
fn what_is_let_go_at_speed_is_drawn_going_on() {
    for (_, mode, fps) in every_ride().filter(|ride| ride.0 == Kind::Posed) {
        for way in ["detached", "made dynamic", "left by its carrier"] {
            let world = World::in_mode(mode);
            let ship = Wagon::new(&world, Kind::Posed, DVec3::ZERO, DVec3::X * 30.0);
            let (bomb, cargo) =
                (world.add(TACTUS_BODY_KINEMATIC, sphere(0.3), at(0.0, -4.0, 0.0)), ship.load(DVec3::Y * 0.2));
            world.attach(bomb, ship.body, at(0.0, -4.0, 0.0));
            let (watched, mut is_free, mut x) = (
                if way == "detached" {
                    bomb
                } else if way == "made dynamic" {
                    ship.body
                } else {
                    cargo
                },
                false,
                0.0,
            );
            for (time, seconds) in play(fps, JITTER, 1.5) {
                if time > 0.5 && !std::mem::replace(&mut is_free, true) {
                    match way {
                        "left by its carrier" => world.destroy_body(ship.body),
                        _ => ok(tactus_set_body_kind(world.raw, watched, TACTUS_BODY_DYNAMIC)),
                    }
                }
                if !is_free || way == "detached" {
                    ship.drive(time);
                }
                world.update(seconds);
                let speed = (world.drawn(watched).position.x - x) / seconds;
                x = world.drawn(watched).position.x;
                // It falls back by the delay, of up to four steps, within 0.3 s.
                assert!((18.0..31.0).contains(&speed), "{way} {mode} {fps} {time}: {speed}");
            }
            near(x, 30.0 * world.time().display_seconds, 0.01);
        }
    }
}
