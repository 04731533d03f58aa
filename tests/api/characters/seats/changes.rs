//! What other calls do to a seated character.

use super::*;
use crate::playground::{Snapshot, state_hash};

fn grip(world: &Solver, prop: TactusBodyId, holder: TactusBodyId, hand: TactusTransform) {
    let def = TactusGripDef { holder, hand, ..sized(|def, size| unsafe { tactus_grip_def_init(def, size) }) };
    ok(unsafe { tactus_grip_body(world.raw, prop, &def) });
}

#[test]
fn it_flies_on_upright_when_its_car_is_destroyed_or_it_is_detached() {
    for (mode, is_destroyed) in MODES.into_iter().flat_map(|mode| [(mode, true), (mode, false)]) {
        let world = World::in_space(mode);
        let car = add_car(&world, posed(DVec3::ZERO, Quat::from_rotation_z(1.0)), Vec3::Z * 30.0);
        let driver = add_driver(&world, car);
        run(&world, 10);
        ok(if is_destroyed { tactus_destroy_body(world.raw, car) } else { tactus_detach_body(world.raw, driver.body) });
        assert_eq!(driver.carrier(), 0);
        near(vector(driver.state().ground_velocity).distance(Vec3::Z * 30.0), 0.0, 1e-3);
        run(&world, 10);
        let before = driver.drawn_feet();
        run(&world, 30);
        near(driver.drawn_feet().z - before.z, 15.0, 0.01);
        near(driver.tilt(), 0.0, 1e-4);
    }
}

#[test]
fn it_stays_seated_through_teleports_shifts_and_changes_to_its_car() {
    for mode in MODES {
        let world = World::in_space(mode);
        let car = add_car(&world, at(0.0, 0.0, 0.0), Vec3::Z * FAST);
        let driver = add_driver(&world, car);
        let (raw, body) = (world.raw, driver.body);
        let changes: [&dyn Fn() -> TactusStatus; 10] = [
            &|| tactus_teleport_body(raw, car, posed(dvec3(500.0, 9.0, 0.0), Quat::from_rotation_x(2.0))),
            &|| tactus_shift_body(raw, car, p(0.0, 40.0, 0.0)),
            &|| tactus_shift_origin(raw, p(-1e5, 0.0, 1e5)),
            &|| tactus_set_body_enabled(raw, car, 0),
            &|| tactus_set_body_enabled(raw, car, 1),
            &|| tactus_set_body_enabled(raw, body, 0),
            &|| tactus_set_body_enabled(raw, body, 1),
            &|| tactus_set_body_kind(raw, car, KINEMATIC),
            &|| tactus_set_body_kind(raw, car, STATIC),
            &|| tactus_set_body_kind(raw, car, DYNAMIC),
        ];
        for change in changes {
            ok(change());
            for _ in 0..4 {
                world.update(0.011);
                assert_on(world.drawn(car), seat(), world.drawn(body));
                assert_on(world.transform(car), seat(), world.transform(body));
            }
        }
        assert_eq!(driver.carrier(), car);
    }
}

#[test]
fn a_disabled_car_gives_it_no_velocity() {
    let world = World::in_space(MODES[0]);
    let car = add_car(&world, at(0.0, 0.0, 0.0), Vec3::Z * FAST);
    let driver = add_driver(&world, car);
    run(&world, 5);
    ok(tactus_set_body_enabled(world.raw, car, 0));
    assert!(driver.get_out(door()));
    run(&world, 5);
    assert_on(world.transform(car), door(), world.transform(driver.body));
}

#[test]
fn a_snapshot_brings_back_the_seat() {
    for mode in MODES {
        let world = World::in_mode(mode);
        world.add_floor();
        let car = add_car(&world, at(0.0, 0.5, 0.0), Vec3::Z * 20.0);
        let driver = add_driver(&world, car);
        world.add_crate(at(0.4, 2.0, 5.0), v(0.0, 0.0, 0.0));
        run(&world, 5);
        let (snapshot, mut hashes) = (Snapshot::of(*world), Vec::new());
        for _ in 0..2 {
            snapshot.restore(*world);
            assert_eq!(driver.carrier(), car);
            run(&world, 20);
            assert!(driver.get_out(door()));
            run(&world, 20);
            hashes.push(state_hash(*world));
        }
        assert_eq!(hashes[0], hashes[1]);
    }
}

#[test]
fn its_prop_comes_along_and_meets_the_car_only_once_it_is_out() {
    for mode in MODES {
        let world = World::in_space(mode);
        let (car, driver) = (add_car(&world, at(0.0, 0.0, 0.0), Vec3::ZERO), Walker::new(&world, 5.0, 0.0, 0.0));
        let (cup, hand) = (world.add(DYNAMIC, sphere(0.05), at(5.0, 0.4, 0.5)), at(0.0, 0.4, 0.5));
        grip(&world, cup, driver.body, hand);
        run(&world, 10);
        driver.sit(car, seat());
        run(&world, 30);
        assert_on(world.drawn(driver.body), hand, world.drawn(cup));
        assert_eq!(world.velocity(car), Vec3::ZERO);
        assert!(driver.get_out(door()));
        run(&world, 30);
        grip(&world, cup, driver.body, at(-0.8, 0.4, 0.5));
        run(&world, 10);
        near(local(world.transform(car), world.position(cup)).x, 0.9 + 0.05, 0.01);
    }
}

#[test]
fn sitting_on_its_own_prop_loses_the_grip() {
    let world = World::in_space(MODES[0]);
    let (stool, sitter) = (world.add_crate(at(0.0, 1.0, 1.0), v(0.0, 0.0, 0.0)), Walker::new(&world, 0.0, 0.0, 0.0));
    grip(&world, stool, sitter.body, at(0.0, 1.0, 1.0));
    sitter.sit(stool, at(0.0, 0.5, 0.0));
    assert!(world.events().iter().any(|event| event.kind == TACTUS_EVENT_GRIP_LOST));
}

#[test]
fn a_cycle_is_refused_but_it_can_sit_on_one_who_stood_on_it() {
    let world = World::new();
    world.add_floor();
    let (lower, mut upper) = (Walker::new(&world, 0.0, 0.0, 0.0), Walker::new(&world, 0.0, 1.9, 0.0));
    let lance = add_lance(&world, &lower);
    upper.walk(Vec3::ZERO, 60.0, 0.5);
    assert_eq!(upper.state().ground_body, lower.body);
    let is_cycle = |status| refused(status, TACTUS_ERROR_INVALID_ARGUMENT, "cycle");
    is_cycle(tactus_seat_character(world.raw, lower.body, lower.body, seat()));
    is_cycle(tactus_seat_character(world.raw, lower.body, lance, seat()));
    lower.sit(upper.body, at(0.0, 1.0, -0.4));
    is_cycle(tactus_seat_character(world.raw, upper.body, lower.body, seat()));
    upper.walk(Vec3::X, 60.0, 1.0);
    near(upper.feet().distance(DVec3::X), 0.0, 0.005);
    assert_on(world.drawn(upper.body), at(0.0, 1.0, -0.4), world.drawn(lower.body));
}
