use super::*;
use crate::props::moving;

#[test]
fn braked_on_a_slope_of_25_percent_it_does_not_creep() {
    let tilt = Quat::from_rotation_x(0.25f32.atan());
    for (case, model) in Model::range().into_iter().chain([Model::motorcycle(), Model::tank()]).enumerate() {
        for (mode, (heading, brake)) in [(0.0, 1.0), (1.57, 1.0), (2.5, 0.0)].into_iter().enumerate() {
            let sleeps = (case + mode) % 3 == 0;
            let world = World::with(|def| (def.sync_mode, def.enable_sleep) = (MODES[mode], sleeps.into()));
            world.add(STATIC, ground(8, 2.0, |_, _| 0.0), posed(DVec3::ZERO, tilt));
            let car = model.place(*world, posed(DVec3::ZERO, tilt * Quat::from_rotation_y(heading)), Vec3::ZERO);
            car.drive(0.0, brake, 0.0, 1.0 - brake);
            wait(&world, 4.0);
            let start = car.position();
            wait(&world, 60.0);
            under(car.position().distance(start), 1e-3);
            under(start.distance((tilt * Vec3::Y).as_dvec3() * model.height()), 0.25);
            assert_eq!(car.is_asleep(), sleeps);
        }
    }
}

#[test]
fn with_the_brake_off_it_wakes_and_rolls_down() {
    let (world, slope) = (World::new(), 0.25f32.atan());
    let ground = posed(DVec3::ZERO, Quat::from_rotation_x(slope));
    world.add(STATIC, plane(), ground);
    let car = Model::car().with(|def| def.engine_braking = 0.0).place(*world, ground, Vec3::ZERO);
    run(&world, 4.0, |_| car.drive(0.0, 1.0, 0.0, 0.0));
    assert!(car.is_asleep());
    car.drive(0.0, 0.0, 0.0, 0.0);
    wait(&world, 3.0);
    within(car.speed(), 3.0 * G * f64::from(slope.sin() - 0.012 * slope.cos()) / 1.02, 0.01);
}

#[test]
fn braked_on_a_ferry_it_does_not_creep_and_is_drawn_on_its_deck() {
    for (mode, model) in MODES.into_iter().zip([Model::car(), Model::lorry(), Model::motorcycle()]) {
        // Posed and straight, posed and turning in a swell, driven by a velocity, and dynamic.
        for ferry in 0..4 {
            let (world, velocity) = (World::in_mode(mode), vec3(6.0, 0.0, 8.0));
            let pose = |time: f64| {
                let swell =
                    Quat::from_rotation_y(0.05 * time as f32) * Quat::from_rotation_z(0.03 * (1.0 - time.cos()) as f32);
                posed(velocity.as_dvec3() * time, if ferry == 1 { swell } else { Quat::IDENTITY })
            };
            let def = match ferry {
                0 | 1 => body_def(TACTUS_BODY_KINEMATIC, pose(0.0)),
                2 => TactusBodyDef { kind: TACTUS_BODY_KINEMATIC, ..moving(pose(0.0), velocity.into()) },
                _ => TactusBodyDef { mass: 1e6, ..moving(pose(0.0), velocity.into()) },
            };
            let deck = world.add_with(
                &def,
                &TactusColliderDef { offset: at(0.0, -1.0, 0.0), ..surface(cuboid(10.0, 1.0, 30.0), 0.6, 0.0) },
            );
            world.add_with(
                &body_def(STATIC, at(0.0, if ferry == 3 { -2.0 } else { -9.0 }, 0.0)),
                &surface(plane(), 0.0, 0.0),
            );
            let car = model.place(*world, at(3.0, 0.0, 12.0), velocity);
            car.drive(0.0, 1.0, 0.0, 0.0);
            let (mut time, mut places) = (0.0, vec![]);
            // Ten whole swells after the first.
            for seconds in frames(75.0, 0.2) {
                time += seconds;
                if ferry < 2 {
                    world.move_kinematic(deck, pose(time));
                }
                world.update(seconds);
                if time > std::f64::consts::TAU * (1 + 10 * places.len()) as f64 {
                    places.push(local(world.drawn(deck), position_of(world.drawn(car.body))));
                }
                if places.len() == 2 {
                    break;
                }
            }
            under(places[0].distance(places[1]), 2e-3);
            under(places[0].distance(dvec3(3.0, model.height(), 12.0)), 0.1);
            under(car.state().speed.abs(), 0.01);
        }
    }
}

#[test]
fn a_parked_car_wakes_when_its_ground_goes_or_a_lift_rises_under_it() {
    for mode in MODES {
        for change in 0..4 {
            let world = World::in_mode(mode);
            let floor = world.add_floor();
            let lift = world.add(TACTUS_BODY_KINEMATIC, cuboid(3.0, 0.1, 3.0), at(0.0, -0.105, 0.0));
            let car = Model::car().launch(*world, 0.0);
            wait(&world, 2.0);
            assert!(car.is_asleep());
            match change {
                0 => [floor, lift].into_iter().for_each(|body| world.destroy_body(body)),
                1 => [floor, lift].into_iter().for_each(|body| world.ignore(body, car.body, true)),
                2 => [floor, lift].into_iter().for_each(|body| world.teleport(body, at(0.0, -50.0, 0.0))),
                _ => world.set_velocity(lift, v(0.0, 0.1, 0.0)),
            }
            wait(&world, 1.0);
            if change < 3 { under(car.position().y, -3.5) } else { near(car.position().y, 0.63 + 0.095, 0.006) }
        }
    }
}

#[test]
fn a_car_that_was_put_to_sleep_at_once_still_knows_its_ground() {
    let world = World::new();
    let (floor, car) = (world.add_floor(), Model::car().launch(*world, 0.0));
    ok(tactus_sleep_body(world.raw, car.body));
    wait(&world, 0.1);
    assert!(car.is_asleep());
    world.destroy_body(floor);
    wait(&world, 1.0);
    under(car.position().y, -3.5);
}

#[test]
fn a_pile_of_vehicles_that_was_put_to_sleep_wakes_from_the_top_down() {
    let world = road(MODES[0], 0.6);
    let plank = world.add(DYNAMIC, cuboid(2.0, 0.05, 5.0), at(0.0, 0.05, 0.0));
    let lorry = Model::lorry().place(*world, at(0.0, 0.1, 0.0), Vec3::ZERO);
    let car = Model::car().place(*world, at(0.0, 1.85, 0.0), Vec3::ZERO);
    [plank, lorry.body].into_iter().for_each(|body| ok(tactus_sleep_body(world.raw, body)));
    world.step(1);
    assert!(!lorry.is_asleep() && world.activity(plank) == TACTUS_ACTIVITY_AWAKE);
    wait(&world, 5.0);
    assert!(car.is_asleep() && lorry.is_asleep());
    near(car.position().y, 1.85 + 0.63, 0.02);
}
