//! Characters trade momentum with dynamic bodies.

use super::*;
use crate::playground::Snapshot;

/// A box that slides toward +x with no friction, and whose front is 3 m short of a character at the origin.
fn add_sledge(world: &World, mass: f32, speed: f32) -> TactusBodyId {
    let def = TactusBodyDef {
        mass,
        linear_velocity: v(speed, 0.0, 0.0),
        ..body_def(TACTUS_BODY_DYNAMIC, at(-5.3, 0.7, 0.0))
    };
    world
        .add_with(&def, &TactusColliderDef { friction: 0.0, report_contacts: 1, ..collider_def(cuboid(2.0, 0.7, 0.9)) })
}

fn stand(
    world: &World,
    walkers: &mut [Walker],
    (fps, jitter): (f64, f64),
    duration: f64,
    mut check: impl FnMut(&[Walker]),
) {
    for (_, seconds) in play(fps, jitter, duration) {
        walkers.iter_mut().for_each(|walker| walker.steer(Vec3::ZERO, seconds));
        world.update(seconds);
        check(walkers);
    }
}

#[test]
fn a_heavy_body_shoves_a_character_and_keeps_its_share_of_the_momentum() {
    for (mode, fps, jitter) in every_loop() {
        for (mass, speed) in [(1080.0, 30.0), (30_000.0, 5.0), (200.0, 8.0), (2000.0, 1.5), (500.0, 60.0)] {
            let world = World::in_mode(mode);
            world.add(STATIC, cuboid(500.0, 1.0, 50.0), at(0.0, -1.0, 0.0));
            let (sledge, mut walkers) = (add_sledge(&world, mass, speed), [Walker::new(&world, 0.0, 0.0, 0.0)]);
            let case = format!("{mass} kg at {speed} m/s, mode {mode}, {fps} fps");
            stand(&world, &mut walkers, (fps, jitter), 3.0 / f64::from(speed) + 1.0, |walkers| {
                let gap = walkers[0].drawn_feet().x - 0.3 - position_of(world.drawn(sledge)).x - 2.0;
                assert!(gap > -0.02 && walkers[0].feet().y < 0.01, "{case}: drawn {gap} m from the front");
            });
            let (shared, state) = (speed * mass / (mass + 70.0), walkers[0].state());
            assert!((world.velocity(sledge).x / shared - 1.0).abs() < 0.01, "{case}: {}", world.velocity(sledge));
            assert!(
                (state.push_velocity.x / shared - 1.0).abs() < 0.01 && state.pushed_by == sledge,
                "{case}: {state:?}"
            );
            assert!(walkers[0].hits().iter().any(|hit| hit.body == sledge && hit.normal.x > 0.99), "{case}");
            let is_hit = |event: &&TactusEvent| event.kind == TACTUS_EVENT_IMPACT && event.normal.x.abs() > 0.9;
            let hit = *world.events().iter().find(is_hit).expect(&case);
            near(hit.speed / speed, 1.0, 0.02);
            // The feet hold 7 m/s² for that step.
            near(hit.impulse / (70.0 * (shared + 7.0 * H as f32)), 1.0, 0.05);
        }
    }
}

#[test]
fn a_character_that_nobody_moves_is_shoved_too_with_or_without_ground() {
    for (mode, has_floor) in MODES.into_iter().flat_map(|mode| [(mode, false), (mode, true)]) {
        let world = if has_floor { World::in_mode(mode) } else { World::in_space(mode) };
        world.add(STATIC, cuboid(500.0, 1.0, 50.0), at(0.0, if has_floor { -1.0 } else { -9.0 }, 0.0));
        let (sledge, walker) = (add_sledge(&world, 1080.0, 30.0), Walker::new(&world, 0.0, 0.0, 0.0));
        (0..60).for_each(|_| world.update(H));
        near(world.velocity(sledge).x, 30.0 * 1080.0 / 1150.0, 0.3);
        near(walker.feet().x - world.position(sledge).x, 2.3, 0.1);
    }
}

#[test]
fn all_that_is_jointed_to_a_body_or_comes_behind_it_counts() {
    for is_jointed in [false, true] {
        let world = World::new();
        world.add(STATIC, cuboid(500.0, 1.0, 50.0), at(0.0, -1.0, 0.0));
        let sledge = add_sledge(&world, 1070.0, 20.0);
        let def = TactusBodyDef {
            mass: 10.0,
            linear_velocity: v(20.0, 0.0, 0.0),
            ..body_def(TACTUS_BODY_DYNAMIC, at(-3.0, 0.7, 0.0))
        };
        let bumper = world.add_with(&def, &TactusColliderDef { friction: 0.0, ..collider_def(cuboid(0.3, 0.7, 0.9)) });
        if is_jointed {
            let joint = sized(|def, size| unsafe { tactus_joint_def_init(def, size) });
            let joint = TactusJointDef {
                kind: TACTUS_JOINT_FIXED,
                body_a: sledge,
                body_b: bumper,
                frame_a: at(2.3, 0.0, 0.0),
                ..joint
            };
            ok(unsafe { tactus_create_joint(world.raw, &joint, null_mut()) });
        }
        stand(&world, &mut [Walker::new(&world, 0.0, 0.0, 0.0)], (60.0, 0.0), 1.0, |_| {});
        near(world.velocity(sledge).x, 20.0 * 1080.0 / 1150.0, 0.3);
    }
}

#[test]
fn a_character_gains_what_a_body_loses_wherever_it_is_struck() {
    let mut random = Random(3);
    for round in 0..200 {
        let world = World::in_space(MODES[round % 3]);
        let (mass, speed) = (random.between(20.0, 2000.0) as f32, random.between(10.0, 60.0) as f32);
        let sledge = add_sledge(&world, mass, speed);
        let place = dvec3(random.between(-5.0, -4.0), random.between(0.0, 2.4), random.between(-1.0, 1.0));
        world.teleport(sledge, posed(place, Quat::from_rotation_y(random.between(-0.3, 0.3) as f32)));
        let walker = Walker::new(&world, 0.0, 0.0, 0.0);
        let mut frames = (0..60).map(|_| (world.update(H), world.complete(), vector(walker.state().push_velocity)).2);
        let gain = 70.0 * frames.find(|push| *push != Vec3::ZERO).unwrap_or_default();
        let loss = (mass * (Vec3::X * speed - world.velocity(sledge))).with_y(0.0);
        assert!(gain.length() < 1.05 * loss.length() + 140.0, "round {round}: gains {gain} of {loss}");
        // Its side does not tilt, so a body that would have pitched loses more, but no more than in an elastic blow.
        assert!(loss.length() < 2.0 * gain.length() + 140.0, "round {round}: gains {gain} of {loss}");
    }
}

#[test]
fn a_runner_does_not_ram_what_drifts_toward_it() {
    for (round, (mode, fps, jitter)) in every_loop().enumerate() {
        let world = World::in_mode(mode);
        world.add_floor();
        let (sledge, mut walker) =
            (add_sledge(&world, 300.0, 0.4), Walker::new(&world, 0.013 * round as f64, 0.0, 0.0));
        for (_, seconds) in play(fps, jitter, 0.5) {
            walker.steer(Vec3::X * -8.0, seconds);
            world.update(seconds);
        }
        // Their common centre moves at -1.2 m/s.
        assert!(world.velocity(sledge).x > -1.2, "{mode} {fps}: {}", world.velocity(sledge));
    }
}

#[test]
fn a_shove_passes_along_a_queue_with_its_momentum() {
    for mode in MODES {
        let world = World::in_mode(mode);
        world.add_floor();
        let sledge = add_sledge(&world, 1000.0, 10.0);
        let mut walkers = [0.0, 0.8, 1.6].map(|x| Walker::new(&world, x, 0.0, 0.0));
        stand(&world, &mut walkers, (60.0, 0.2), 1.5, |_| {});
        near(world.velocity(sledge).x, 10.0 * 1000.0 / 1210.0, 0.25);
        let places = [world.position(sledge).x + 1.7, walkers[0].feet().x, walkers[1].feet().x, walkers[2].feet().x];
        assert!(places.windows(2).all(|pair| pair[1] - pair[0] > 0.58), "mode {mode}: {places:?}");
    }
}

#[test]
fn a_character_with_its_back_to_a_wall_stops_what_shoves_it() {
    for (mode, fps, jitter) in every_loop() {
        let world = World::in_mode(mode);
        world.add_floor();
        world.add(STATIC, cuboid(0.01, 3.0, 5.0), at(4.01, 0.0, 0.0));
        let (sledge, mut walkers) = (add_sledge(&world, 1080.0, 10.0), [Walker::new(&world, 0.0, 0.0, 0.0)]);
        stand(&world, &mut walkers, (fps, jitter), 2.0, |walkers| assert!(walkers[0].feet().x < 3.701));
        near(walkers[0].feet().distance(DVec3::X * 3.7), 0.0, 0.02);
        assert!(
            world.position(sledge).x < 1.43 && world.velocity(sledge).x < 0.05,
            "{mode} {fps}: {}",
            world.position(sledge)
        );
    }
}

#[test]
fn a_steady_force_moves_a_character_once_it_is_more_than_the_feet_can_hold() {
    // They hold 7 m/s² times 70 kg.
    for (force, moves) in [(400.0, false), (3000.0, true)] {
        let world = World::new();
        world.add_floor();
        let sledge = add_sledge(&world, 1000.0, 0.0);
        world.teleport(sledge, at(-2.301, 0.7, 0.0));
        let mut walker = Walker::new(&world, 0.0, 0.0, 0.0);
        for _ in 0..60 {
            world.apply_force(sledge, v(force, 0.0, 0.0));
            walker.steer(Vec3::ZERO, H);
            world.update(H);
        }
        let (speed, free) = (world.velocity(sledge).x, force / 1070.0);
        assert!(
            if moves { (free - 0.6..free + 0.05).contains(&speed) } else { speed.abs() < 0.01 },
            "{force} N: {speed} m/s"
        );
        near(walker.feet().x - world.position(sledge).x, 2.3, 0.07);
    }
}

#[test]
fn a_ball_bounces_off_a_character_by_both_their_masses() {
    for mass in [70.0, 0.0] {
        let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
        let walker = Walker::with(&world, &TactusCharacterDef { mass, ..character_def(p(0.0, 0.0, 0.0)) });
        let def = TactusBodyDef {
            mass: 10.0,
            linear_velocity: v(-8.0, 0.0, 0.0),
            ..body_def(TACTUS_BODY_DYNAMIC, at(2.0, 1.0, 0.0))
        };
        let ball = world.add_with(&def, &TactusColliderDef { restitution: 0.5, ..collider_def(sphere(0.1)) });
        (0..60).for_each(|_| world.update(H));
        // Their centre moves at -1 m/s. The character leaves at -1.5 m/s, and brakes at 7 m/s². With no mass it is a wall.
        near(world.velocity(ball).x, if mass > 0.0 { 2.5 } else { 4.0 }, 0.05);
        near(walker.feet().x, if mass > 0.0 { -1.5 * 1.5 / 14.0 } else { 0.0 }, 0.03);
        assert_eq!(walker.state().pushed_by, 0);
    }
}

#[test]
fn a_raft_takes_its_share_of_a_landing() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let def = TactusBodyDef { mass: 280.0, ..body_def(TACTUS_BODY_DYNAMIC, at(0.0, -0.5, 0.0)) };
    let (raft, walker) = (world.add_with(&def, &collider_def(cube())), Walker::new(&world, 0.0, 1.0, 0.0));
    for _ in 0..30 {
        walker.shift(Vec3::NEG_Y * 5.0 * H as f32);
        world.update(H);
    }
    near(world.velocity(raft).y, -5.0 * 70.0 / 350.0, 0.01);
}

#[test]
fn shoves_of_characters_that_hooks_steer_have_the_same_bits_in_every_mode_and_from_a_snapshot() {
    let run = |mode, fps: f64, rewinds: bool| {
        let mut world = World::in_mode(mode);
        world.add_floor();
        add_sledge(&world, 400.0, 9.0);
        let bodies = [0.0, 0.9].map(|x| Walker::new(&world, x, 0.0, 0.1).body);
        world.hook(TACTUS_HOOK_BEFORE_STEP, 0, move |solver, _| {
            bodies.iter().for_each(|&body| ok(tactus_steer_character(solver.raw, body, v(-1.0, 0.0, 0.2), 0.0)));
        });
        let half = || (0..fps as u32 / 2).for_each(|_| world.update(1.0 / fps));
        half();
        world.complete();
        if rewinds {
            let snapshot = Snapshot::of(*world);
            half();
            world.complete();
            snapshot.restore(*world);
        }
        half();
        world.complete();
        world.update_kinematics();
        assert!(world.position(bodies[1]).x > 2.0);
        world.bits()
    };
    let first = run(MODES[0], 60.0, false);
    for (mode, fps) in MODES.into_iter().flat_map(|mode| [30.0, 144.0].map(|fps| (mode, fps))) {
        assert!(first == run(mode, fps, fps == 30.0), "mode {mode} at {fps} fps");
    }
}

#[test]
fn a_prop_that_is_clamped_round_a_character_does_not_drive_it() {
    for mass in [2.0, 40.0, 200.0] {
        let world = World::new();
        world.add_floor();
        let mut walker = Walker::new(&world, 0.0, 0.0, 0.0);
        walker.walk(Vec3::ZERO, 60.0, 0.1);
        // Its two jaws are 0.2 m too near for the capsule, so each presses on it for ever.
        let clamp = world.create_body(&TactusBodyDef { mass, ..body_def(TACTUS_BODY_DYNAMIC, at(0.03, 0.5, 0.0)) });
        for x in [-0.3, 0.3] {
            let jaw = TactusColliderDef { offset: at(x, 0.0, 0.0), ..collider_def(cuboid(0.1, 0.5, 0.5)) };
            world.create_collider(clamp, &jaw);
        }
        for _ in 0..120 {
            walker.walk(Vec3::ZERO, 60.0, H);
            assert!(vector(walker.state().push_velocity).length() < 1.0, "{mass} kg, at {}", walker.feet());
        }
    }
}
