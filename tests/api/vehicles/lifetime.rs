use super::*;
use crate::playground::{Snapshot, state_hash};

#[test]
fn wheels_are_drawn_on_the_drawn_chassis_and_turn_smoothly() {
    for (mode, fps) in MODES.into_iter().zip([144.0, 37.0, 60.0]) {
        let (world, model) = (road(mode, 1.0), Model::car());
        let (car, mut last) = (model.launch(*world, 83.0), None::<(DVec3, f32)>);
        for seconds in frames(fps, 0.2).take(300) {
            car.cruise(83.0, 0.0);
            world.update(seconds);
            let (body, wheels) = (world.drawn(car.body), car.drawn_wheels());
            for (wheel, def) in wheels.iter().zip(&model.wheels) {
                assert!(
                    local(body, position_of(*wheel))
                        .with_y(0.0)
                        .abs_diff_eq(vector(def.position).with_y(0.0).as_dvec3(), 1e-5)
                );
                near(wheel.position.y, 0.33, 0.002);
            }
            let spoke = rotation_of(body).conjugate() * rotation_of(wheels[0]) * Vec3::Y;
            let now = (position_of(body), spoke.z.atan2(spoke.y));
            if let Some((place, angle)) = last.replace(now) {
                let rolled = now.0.distance(place) as f32 / 0.33;
                assert!((now.1 - angle - rolled).cos() > (0.01 * rolled + 1e-3).cos());
            }
        }
    }
}

#[test]
fn a_steered_wheel_is_drawn_at_its_angle() {
    let world = road(MODES[0], 1.0);
    let car = Model::car().launch(*world, 0.0);
    wait(&world, 2.0);
    car.drive(0.0, 1.0, 1.0, 0.0);
    wait(&world, 2.0);
    let radius = 2.7 / 0.55f32.tan();
    for (wheel, x) in [(0, -0.8), (1, 0.8)] {
        let (angle, axle) = ((2.7 / (radius - x)).atan(), rotation_of(car.drawn_wheels()[wheel]) * Vec3::X);
        near(car.wheel(wheel as u32).steer_angle, angle.into(), 1e-4);
        near((-axle.z).atan2(axle.x), angle.into(), 1e-3);
    }
}

/// Vehicles of every kind that drive into each other and over loose slabs, on hills.
fn add_rally(world: Solver) -> Vec<Car> {
    let height = |x: f32, z: f32| 0.3 * (0.2 * x).sin() * (0.3 * z).cos();
    world.add(STATIC, ground(60, 2.0, height), at(0.0, 0.0, 0.0));
    let models = [Model::car(), Model::kart(), Model::lorry(), Model::motorcycle(), Model::tank()];
    let add = |at: u8| {
        let (place, turn) =
            (dvec3(f64::from(at % 10) - 4.5, 0.05, f64::from(at / 10) - 4.5) * 11.0, Quat::from_rotation_y(at.into()));
        world.add(DYNAMIC, cuboid(1.0, 0.04, 1.0), posed(place + (turn * Vec3::Z * 5.5).as_dvec3(), turn));
        let car = models[usize::from(at) % 5].place(world, posed(place, turn), Vec3::ZERO);
        car.drive(f32::from(at % 4) / 3.0, 0.0, f32::from(at % 7) / 3.0 - 1.0, 0.0);
        car
    };
    (0..100).map(add).collect()
}

#[test]
fn vehicles_give_the_same_bits_on_any_threads_level_and_mode_and_from_a_snapshot() {
    let levels = [TACTUS_SIMD_LEVEL_BASELINE, TACTUS_SIMD_LEVEL_AVX2, TACTUS_SIMD_LEVEL_AVX512];
    let hashes = [0, 1, 2].map(|at| {
        let world = World::with(|def| {
            (def.sync_mode, def.thread_count, def.max_simd_level) = (MODES[at], 1 + at as u32, levels[at])
        });
        let cars = add_rally(*world);
        world.step(90);
        let snapshot = Snapshot::of(*world);
        (0..180 / (1 + at)).for_each(|_| world.step(1 + at as u32));
        let hash = state_hash(*world);
        cars[0].drive(0.0, 1.0, 0.0, 0.0);
        ok(tactus_destroy_vehicle(world.raw, cars[1].id));
        world.step(3);
        snapshot.restore(*world);
        world.step(180);
        assert_eq!(state_hash(*world), hash);
        hash
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn it_drives_the_same_far_from_the_origin_and_through_a_shift_of_it() {
    let ends = [0.0, 1e7].map(|far| {
        let world = World::new();
        world.add(STATIC, ground(30, 4.0, |x, z| 0.2 * (0.2 * x).sin() * (0.2 * z).sin()), at(far, 0.0, far));
        let car = Model::car().place(*world, at(far, 0.0, far), Vec3::ZERO);
        run(&world, 4.0, |_| car.cruise(10.0, 0.3));
        ok(tactus_shift_origin(world.raw, p(-far, 0.0, -far)));
        run(&world, 4.0, |_| car.drive(0.0, 1.0, 0.0, 0.0));
        car.position()
    });
    under(ends[0].distance(ends[1]), 0.005);
}

#[test]
fn the_springs_follow_a_change_of_mass_or_of_a_wheel_but_not_cargo() {
    let (world, model) = (road(MODES[1], 0.6), Model::car().with_wheels(|wheel| wheel.spring_hertz = 1.5));
    let car = model.launch(*world, 0.0);
    ok(tactus_set_mass(world.raw, car.body, 9000.0));
    wait(&world, 3.0);
    near(car.position().y, 0.63, 1e-3);
    for (at, wheel) in (0..).zip(&model.wheels) {
        ok(unsafe { tactus_set_wheel_def(world.raw, car.id, at, &TactusWheelDef { radius: 0.43, ..*wheel }) });
    }
    wait(&world, 3.0);
    near(car.position().y, 0.73, 2e-3);
    world.add_with(&TactusBodyDef { mass: 4500.0, ..body_def(DYNAMIC, at(0.0, 1.54, 0.0)) }, &collider_def(cube()));
    wait(&world, 5.0);
    within(0.73 - car.position().y, 0.5 * G / (std::f64::consts::TAU * 1.5).powi(2), 0.03);
}

#[test]
fn a_vehicle_goes_with_its_body_and_a_body_stays_without_its_vehicle() {
    for mode in MODES {
        let world = road(mode, 0.6);
        let [first, second] = [0.0, 9.0].map(|x| Model::car().place(*world, at(x, 0.0, 0.0), Vec3::Z));
        wait(&world, 0.5);
        world.destroy_body(first.body);
        ok(tactus_destroy_vehicle(world.raw, second.id));
        for car in [first, second] {
            refused(
                tactus_set_vehicle_input(world.raw, car.id, 0.0, 0.0, 0.0, 0.0),
                TACTUS_ERROR_INVALID_ID,
                "no longer",
            );
        }
        wait(&world, 2.0);
        near(second.position().y, 0.3, 2e-3);
        let again = Model::car().fit(*world, second.body);
        assert_eq!(output(|id| unsafe { tactus_get_body_vehicle(world.raw, second.body, id) }), again.id);
        let mut highest: f64 = 0.0;
        run(&world, 4.0, |_| highest = highest.max(again.position().y));
        near(again.position().y, 0.63, 2e-3);
        under(highest, 0.67);
    }
}
