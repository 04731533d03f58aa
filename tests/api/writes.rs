//! Forces in time, and writes while steps run.

use crate::support::*;

fn resting_kilogram(world: &World, x: f64) -> TactusBodyId {
    world.add_crate(at(x, 0.0, 0.0), v(0.0, 0.0, 0.0))
}

#[test]
fn a_force_given_each_frame_has_the_same_effect_at_any_frame_rate() {
    for mode in MODES {
        for fps in [30, 45, 60, 240] {
            let world = World::in_space(mode);
            let body = resting_kilogram(&world, 0.0);
            for _ in 0..fps {
                world.apply_force(body, v(10.0, 0.0, 0.0));
                world.update(1.0 / f64::from(fps));
            }
            world.complete();
            near(world.velocity(body).x, 10.0, 1e-4);
        }
    }
}

#[test]
fn a_force_or_an_impulse_in_a_frame_without_a_step_is_kept_and_acts_once() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let (pushed, struck) = (resting_kilogram(&world, 0.0), resting_kilogram(&world, 5.0));
    world.apply_force(pushed, v(10.0, 0.0, 0.0));
    world.apply_impulse(struck, v(1.0, 0.0, 0.0));
    (0..20).for_each(|_| world.update(1.0 / 240.0));
    near(world.velocity(pushed).x, 10.0 / 240.0, 1e-6);
    near(world.velocity(struck).x, 1.0, 1e-6);
}

#[test]
fn force_in_dropped_time_is_discarded() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let body = resting_kilogram(&world, 0.0);
    world.apply_force(body, v(10.0, 0.0, 0.0));
    world.update(2.0);
    world.update(H);
    near(world.velocity(body).x, 10.0 * 8.0 * H, 1e-5);
}

#[test]
fn loads_at_a_point_and_torques_turn_a_body() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let bodies = [0.0, 5.0, 10.0, 15.0].map(|x| resting_kilogram(&world, x));
    ok(tactus_apply_impulse_at_point(world.raw, bodies[0], v(0.0, 1.0, 0.0), p(0.5, 0.0, 0.0)));
    ok(tactus_apply_force_at_point(world.raw, bodies[1], v(0.0, 60.0, 0.0), p(5.5, 0.0, 0.0)));
    ok(tactus_apply_angular_impulse(world.raw, bodies[2], v(0.0, 0.0, 0.5)));
    ok(tactus_apply_torque(world.raw, bodies[3], v(0.0, 0.0, 30.0)));
    world.update(H);
    // A 1 m cube of 1 kg has an inertia of 1/6.
    for (body, speed) in bodies.into_iter().zip([1.0, 1.0, 0.0, 0.0]) {
        near(world.spin(body).z, 3.0, 1e-4);
        near(world.velocity(body).y, speed, 1e-5);
    }
    let velocity = output(|out| unsafe { tactus_get_point_velocity(world.raw, bodies[2], p(11.0, 0.0, 0.0), out) });
    near(velocity.y, 3.0, 1e-4);
}

#[test]
fn writes_during_a_step_equal_the_same_writes_after_it() {
    let run = |during: bool| {
        let world = World::new();
        let [a, b, c] = [0.0, 3.0, 6.0].map(|x| resting_kilogram(&world, x));
        world.start(1);
        if !during {
            world.complete();
        }
        world.teleport(a, at(10.0, 0.0, 0.0));
        world.apply_impulse(b, v(1.0, 0.0, 0.0));
        world.destroy_body(c);
        for _ in 0..2 {
            assert_eq!(world.transform(a), at(10.0, 0.0, 0.0));
            assert_eq!(world.ray(p(10.0, 5.0, 0.0), v(0.0, -10.0, 0.0)).body, a);
            assert_eq!([0.0, 6.0].map(|x| world.ray(p(x, 5.0, 0.0), v(0.0, -10.0, 0.0)).body), [0, 0]);
            world.complete();
        }
        near(world.velocity(a).y, -G * H, 1e-6);
        world.step(1);
        near(world.velocity(b).x, 1.0, 1e-6);
        world.bits()
    };
    assert_eq!(run(true), run(false));
}

#[test]
fn setting_one_component_each_frame_leaves_gravity_alone() {
    let world = World::in_mode(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let body = resting_kilogram(&world, 0.0);
    for _ in 0..60 {
        ok(tactus_set_linear_velocity_axes(world.raw, body, v(2.0, 0.0, 0.0), TACTUS_AXIS_X));
        ok(tactus_set_position_axes(world.raw, body, p(0.0, 0.0, 7.0), TACTUS_AXIS_Z));
        world.update(H);
        assert_eq!((world.velocity(body).x, world.drawn(body).position.z), (2.0, 7.0));
    }
    world.complete();
    near(world.velocity(body).y, -G, 1e-3);
    near(world.position(body).x, 2.0, 1e-4);
}

#[test]
fn of_many_writes_during_a_pause_the_last_holds() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let body = resting_kilogram(&world, 0.0);
    world.set_time_scale(0.0);
    for frame in 1..=3000 {
        world.teleport(body, at(f64::from(frame), 0.0, 0.0));
        ok(tactus_shift_body(world.raw, body, p(0.0, 1.0, 0.0)));
        world.set_velocity(body, v(0.0, 0.0, 60.0));
        world.update(H);
    }
    world.step(1);
    near(world.position(body).distance(dvec3(3000.0, 1.0, 1.0)), 0.0, 1e-5);
}

/// One write, chosen at random, that does not depend on where the steps have taken anything. Some are refused.
pub fn write_at_random(world: &World, bodies: &mut [TactusBodyId], shape: TactusShapeId, random: &mut Random) {
    let place = at(random.between(-3.0, 3.0), random.between(0.5, 4.0), random.between(-3.0, 3.0));
    let push = v(random.between(-3.0, 3.0) as f32, 1.0, 0.0);
    let (raw, index, axes) = (world.raw, random.below(bodies.len()), random.below(8) as u32);
    let body = bodies[index];
    let status = match random.below(10) {
        0 => {
            world.destroy_body(body);
            bodies[index] = world.add(TACTUS_BODY_DYNAMIC, shape, place);
            TACTUS_OK
        }
        1 => tactus_teleport_body(raw, body, place),
        2 => tactus_shift_body(raw, body, p(0.5, 0.5, 0.0)),
        3 => tactus_set_position_axes(raw, body, place.position, axes),
        4 => tactus_set_linear_velocity_axes(raw, body, push, axes),
        5 => tactus_apply_impulse(raw, body, push),
        6 => tactus_set_body_enabled(raw, body, u32::from(axes > 1)),
        7 => tactus_set_body_kind(raw, body, if axes > 2 { TACTUS_BODY_DYNAMIC } else { axes % 2 }),
        8 => tactus_sleep_body(raw, body),
        _ => tactus_set_mass(raw, body, 1.0 + axes as f32),
    };
    assert!([TACTUS_OK, TACTUS_ERROR_INVALID_STATE].contains(&status), "{}", last_error());
}

#[test]
fn random_writes_during_steps_equal_the_same_writes_after_them() {
    let shape = sphere(0.4);
    let run = |seed: u64, during: bool| {
        let (world, mut random) = (World::new(), Random(seed));
        world.add_floor();
        let mut bodies: Vec<_> =
            (0..8).map(|x| world.add(TACTUS_BODY_DYNAMIC, shape, at(x.into(), 1.0, 0.0))).collect();
        let round = |_| {
            world.start(1 + random.below(3) as u32);
            if !during {
                world.complete();
            }
            (0..random.below(4)).for_each(|_| write_at_random(&world, &mut bodies, shape, &mut random));
            world.complete();
            for &body in &bodies {
                let (centre, def) = (
                    world.position(body),
                    sized(|def, size| unsafe { tactus_get_body_def(world.raw, body, def, size) }),
                );
                let others: Vec<_> = world.bodies().into_iter().filter(|&other| other != body).collect();
                let filter = TactusQueryFilter {
                    ignored_bodies: others.as_ptr(),
                    ignored_body_count: others.len(),
                    ..query_filter()
                };
                let hit = world.filtered_ray((centre + DVec3::Y).into(), v(0.0, -1.0, 0.0), &filter);
                assert_eq!(hit.body, if def.is_enabled == 1 { body } else { 0 });
            }
            bodies.iter().map(|&body| world.position(body)).collect::<Vec<_>>()
        };
        (0..150).map(round).collect::<Vec<_>>()
    };
    for seed in 0..10 {
        for (round, (during, after)) in run(seed, true).into_iter().zip(run(seed, false)).enumerate() {
            assert_eq!(during, after, "seed {seed}, round {round}");
        }
    }
}
