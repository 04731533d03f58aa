//! What was at rest stays within 1 mm, although the forces that held it are not saved.

use super::fair::{character, joint, sheet};
use super::readings::*;
use super::*;
use crate::playground::add_chain;

/// Builds a world, lets it settle, and checks its copy, both with sleep and with none. Sleepers are woken later.
#[track_caller]
fn assert_rests(build: impl Fn(Solver)) {
    for enable_sleep in [0, 1] {
        let world = World::with(|def| (def.enable_sleep, def.thread_count) = (enable_sleep, 1));
        build(*world);
        run(*world, 600);
        let (copy, bodies) = (rebuilt(*world), world.bodies());
        let points = |world: Solver| {
            let of_cloths = cloths(world).into_iter().flat_map(|cloth| cloth_vertices(world, cloth, p(0.0, 0.0, 0.0)));
            bodies.iter().map(|&body| world.position(body)).chain(of_cloths.map(Vec3::as_dvec3)).collect::<Vec<_>>()
        };
        let (start, mut worst) = (points(*world), 0.0);
        for frame in 0..240 {
            if frame == 120 {
                bodies.iter().for_each(|&body| ok(tactus_wake_body(copy.raw, body)));
            }
            copy.update(H);
            worst = points(*copy).iter().zip(&start).map(|(now, then)| now.distance(*then)).fold(worst, f64::max);
            let has_woken = |&body: &TactusBodyId| {
                world.activity(body) == TACTUS_ACTIVITY_ASLEEP && copy.activity(body) != TACTUS_ACTIVITY_ASLEEP
            };
            assert!(frame >= 120 || !bodies.iter().any(has_woken));
        }
        assert!(worst < 1e-3, "something moves by {worst} m, with `enable_sleep` {enable_sleep}");
    }
}

fn slope(world: Solver, angle: f32) -> TactusTransform {
    let ground = posed(DVec3::ZERO, Quat::from_rotation_x(angle));
    world.add(STATIC, props::plane(), ground);
    ground
}

#[test]
fn a_tall_stack() {
    assert_rests(|world| {
        world.add_floor();
        (0..30).for_each(|level| _ = world.add_crate(at(0.0, 0.5 + f64::from(level), 0.0), STILL));
    });
}

#[test]
fn a_pyramid() {
    assert_rests(|world| {
        world.add_floor();
        for (row, place) in (0..12).flat_map(|row| (0..12 - row).map(move |place| (f64::from(row), f64::from(place)))) {
            world.add_crate(at(1.05 * (place + 0.5 * row), 0.5 + row, 0.0), STILL);
        }
    });
}

#[test]
fn a_tonne_on_a_light_crate() {
    assert_rests(|world| {
        world.add_floor();
        let [_, _, load] = [0.5, 1.5, 2.5].map(|y| world.add_crate(at(0.0, y, 0.0), STILL));
        ok(tactus_set_mass(world.raw, load, 1000.0));
    });
}

#[test]
fn a_stack_that_friction_holds_on_a_slope() {
    assert_rests(|world| {
        let turn = rotation_of(slope(world, 0.5));
        for level in [0.1, 0.3, 0.5] {
            world.add(DYNAMIC, cuboid(1.0, 0.1, 1.0), posed(turn.as_dquat() * DVec3::Y * level, turn));
        }
    });
}

#[test]
fn a_weight_on_a_chain() {
    assert_rests(|world| ok(tactus_set_mass(world.raw, add_chain(world, dvec3(0.0, 0.0, 0.0), 30)[29], 10_000.0)));
}

#[test]
fn a_beam_of_welded_blocks() {
    assert_rests(|world| {
        (0..8).map(f64::from).fold(0, |last, x| {
            let block = world.add_crate(at(x + 0.5, 0.0, 0.0), STILL);
            joint(world, TACTUS_JOINT_FIXED, [last, block], p(x, 0.0, 0.0));
            block
        });
    });
}

#[test]
fn a_net() {
    assert_rests(|world| {
        let place = |knot: usize| dvec3((knot % 14) as f64, -((knot / 14) as f64), 0.0);
        let knot = |at| TactusBodyDef { linear_damping: 2.0, ..body_def(DYNAMIC, posed(place(at), Quat::IDENTITY)) };
        let knots: Vec<_> = (0..196).map(|at| world.add_with(&knot(at), &collider_def(sphere(0.3)))).collect();
        for (at, &knot) in knots.iter().enumerate() {
            joint(
                world,
                TACTUS_JOINT_BALL,
                [if at < 14 { 0 } else { knots[at - 14] }, knot],
                (place(at) + 0.5 * DVec3::Y).into(),
            );
            if at % 14 > 0 {
                joint(world, TACTUS_JOINT_BALL, [knots[at - 1], knot], (place(at) - 0.5 * DVec3::X).into());
            }
        }
    });
}

#[test]
fn a_car_and_a_lorry_that_are_parked_on_a_slope() {
    for model in [car::Model::car(), car::Model::lorry()] {
        assert_rests(|world| model.place(world, slope(world, 0.3), Vec3::ZERO).drive(0.0, 0.0, 0.5, 1.0));
    }
}

#[test]
fn characters_on_a_slope_and_on_a_crate() {
    assert_rests(|world| {
        slope(world, 0.1);
        world.add(DYNAMIC, cuboid(1.0, 0.1, 1.0), at(5.0, 0.3, 0.0));
        for place in [p(0.0, 0.1, 0.0), p(5.0, 0.6, 0.0)] {
            ok(tactus_steer_character(world.raw, character(world, place), STILL, 0.0));
        }
    });
}

#[test]
fn a_cloth_that_is_draped_on_a_table() {
    assert_rests(|world| {
        world.add(STATIC, cuboid(0.3, 0.5, 0.3), at(0.5, -0.52, 0.5));
        sheet(world, 12, at(0.0, 0.0, 0.0));
    });
}

#[test]
fn a_raft() {
    assert_rests(|world| {
        fair::flood(world, world.create_body(&body_def(STATIC, at(0.0, -5.0, 0.0))), cuboid(5.0, 5.0, 5.0), 1000.0);
        ok(tactus_set_mass(world.raw, world.add(DYNAMIC, cuboid(1.0, 0.25, 1.0), at(0.0, 0.0, 0.0)), 1000.0));
        world.add_crate(at(0.0, 0.75, 0.0), STILL);
    });
}

#[test]
fn cargo_on_a_carrier_that_is_posed_between_steps() {
    let course = |time: f64| at(50.0 * time + (2.0 * time).sin(), 0.5 * (3.0 * time).sin(), 0.0);
    for (mode, fps) in MODES.into_iter().zip([30.0, 47.0, 144.0]) {
        let world = World::in_mode(mode);
        let (deck, cargo) = (
            world.add(KINEMATIC, cuboid(5.0, 0.5, 5.0), course(0.0)),
            world.add_crate(at(0.0, 1.0, 0.0), v(52.0, 1.5, 0.0)),
        );
        let mut times = frames(fps, 0.2).scan(0.0, |time, seconds| Some((seconds, *time += seconds, *time)));
        let play = |world: Solver, (seconds, (), time): (f64, (), f64)| {
            world.move_kinematic(deck, course(time));
            world.update(seconds);
        };
        times.by_ref().take(100).for_each(|frame| play(*world, frame));
        let copy = rebuilt(*world);
        for frame in times.take(100) {
            [*world, *copy].into_iter().for_each(|each| play(each, frame));
            near(copy.position(cargo).distance(world.position(cargo)), 0.0, 1e-3);
        }
    }
}
