//! The sync modes, hooks, and the bits that they all agree on.

use crate::props::{flat_mesh, prism};
use crate::support::*;
use std::cell::{Cell, RefCell};

/// A floor, and small boxes that tumble onto it in a heap.
pub fn add_heap(world: &World, count: usize) -> Vec<TactusBodyId> {
    world.add_floor();
    let (shape, mut random) = (cuboid(0.25, 0.25, 0.25), Random(1));
    let add = |index: usize| {
        let place = dvec3((index % 10) as f64, (index / 100) as f64 + 0.6, (index / 10 % 10) as f64) * 0.7;
        let turn = vec3(random.unit() as f32, random.unit() as f32, random.unit() as f32) * 0.4;
        world.add(TACTUS_BODY_DYNAMIC, shape, posed(place, Quat::from_scaled_axis(turn)))
    };
    (0..count).map(add).collect()
}

/// The bits of a heap of 600 after two thirds of a second.
fn heap_bits(fps: u32, change: impl FnOnce(&mut TactusSolverDef)) -> Vec<u64> {
    let world = World::with(change);
    add_heap(&world, 600);
    (0..fps * 2 / 3).for_each(|_| world.update(1.0 / f64::from(fps)));
    world.complete();
    assert_eq!(world.time().completed_steps, 40);
    world.bits()
}

#[test]
fn a_heap_has_the_same_bits_in_every_mode_and_at_every_frame_rate() {
    let expected = heap_bits(60, |_| {});
    for mode in MODES {
        for fps in [30, 45, 60, 144] {
            assert!(heap_bits(fps, |def| def.sync_mode = mode) == expected, "mode {mode} at {fps} fps");
        }
    }
}

#[test]
fn a_heap_has_the_same_bits_on_any_threads_and_at_every_simd_level() {
    let expected = heap_bits(60, |def| def.thread_count = 1);
    for threads in 2..=4 {
        assert!(heap_bits(60, |def| def.thread_count = threads) == expected, "{threads} threads");
    }
    for level in [TACTUS_SIMD_LEVEL_BASELINE, TACTUS_SIMD_LEVEL_AVX2, TACTUS_SIMD_LEVEL_AVX512] {
        assert!(heap_bits(60, |def| def.max_simd_level = level) == expected, "level {level}");
    }
    assert!(heap_bits(60, |def| def.seed = 7) != expected);
}

#[test]
fn hulls_and_joints_on_a_mesh_have_the_same_bits_in_every_mode_on_any_threads_and_lanes() {
    let run = |mode: u32, threads: u32, level: u32| {
        let world = World::with(|def| (def.sync_mode, def.thread_count, def.max_simd_level) = (mode, threads, level));
        world.add(TACTUS_BODY_STATIC, flat_mesh(12), at(0.0, 0.0, 0.0));
        let shapes = [prism(5, 0.2, 0.3), prism(16, 0.1, 0.3), capsule(0.1, 0.2), sphere(0.25), cuboid(0.2, 0.2, 0.2)];
        let mut random = Random(2);
        for index in 0..400usize {
            let place = dvec3((index % 9) as f64, (index / 81) as f64 + 0.6, (index / 9 % 9) as f64) * 0.6;
            let turn = vec3(random.unit() as f32, random.unit() as f32, random.unit() as f32);
            world.add(TACTUS_BODY_DYNAMIC, shapes[index % 5], posed(place, Quat::from_scaled_axis(turn)));
        }
        crate::playground::add_chain(*world, dvec3(2.1, 5.0, 2.1), 5);
        (0..60).for_each(|_| world.update(H));
        world.complete();
        world.bits()
    };
    let expected = run(MODES[0], 1, TACTUS_SIMD_LEVEL_AVX512);
    assert!(run(MODES[1], 3, TACTUS_SIMD_LEVEL_AVX2) == expected);
    assert!(run(MODES[2], 2, TACTUS_SIMD_LEVEL_BASELINE) == expected);
}

fn update_by_hand(world: &World, mode: u32, frame_seconds: f64) {
    let steps = world.advance(frame_seconds);
    if mode == TACTUS_SYNC_MODE_ASYNCHRONOUS && steps > 0 {
        world.complete();
    }
    world.update_kinematics();
    match mode {
        TACTUS_SYNC_MODE_ASYNCHRONOUS => world.start(steps),
        TACTUS_SYNC_MODE_SYNCHRONOUS => {
            world.step(steps);
            world.update_kinematics();
        }
        _ => {
            world.start(0);
            for _ in 0..steps {
                world.step(1);
                world.update_kinematics();
            }
        }
    }
}

#[test]
fn a_loop_written_by_hand_gives_the_bits_of_update() {
    let run = |mode: u32, update: &dyn Fn(&World, f64)| {
        let world = World::in_mode(mode);
        let heap = add_heap(&world, 30);
        let plough = world.add(TACTUS_BODY_KINEMATIC, cube(), at(-1.0, 0.5, 0.7));
        let (mut time, mut drawn) = (0.0, Vec::new());
        for seconds in frames(45.0, 0.5).take(50) {
            time += seconds;
            world.move_kinematic(plough, at(2.0 * time - 1.0, 0.5, 0.7));
            world.apply_force(heap[9], v(0.0, 0.0, 900.0));
            update(&world, seconds);
            drawn.push(world.drawn(heap[10]));
        }
        world.complete();
        (world.bits(), drawn, world.time())
    };
    let synchronous = run(TACTUS_SYNC_MODE_SYNCHRONOUS, &|world, seconds| world.update(seconds));
    for mode in MODES {
        let expected = run(mode, &|world, seconds| world.update(seconds));
        assert!(run(mode, &|world, seconds| update_by_hand(world, mode, seconds)) == expected);
        assert!(expected.0 == synchronous.0);
    }
}

#[test]
fn the_mode_can_change_between_any_two_frames() {
    let run = |mode_of: fn(usize) -> u32| {
        let world = World::new();
        add_heap(&world, 30);
        let mut shown = 0.0;
        for (frame, seconds) in frames(50.0, 0.6).take(80).enumerate() {
            ok(tactus_set_sync_mode(world.raw, mode_of(frame)));
            world.update(seconds);
            assert!(world.time().display_seconds >= std::mem::replace(&mut shown, world.time().display_seconds));
        }
        world.complete();
        world.bits()
    };
    assert!(run(|frame| MODES[frame / 2 % 3]) == run(|_| TACTUS_SYNC_MODE_SYNCHRONOUS));
}

#[test]
fn a_spring_in_a_hook_runs_once_a_step_at_any_frame_rate() {
    let run = |mode: u32, fps: u32| {
        let calls = Cell::new(0);
        let mut world = World::in_space(mode);
        let body = world.add_crate(at(1.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
        let calls = &calls;
        world.hook(TACTUS_HOOK_BEFORE_STEP, 0, move |solver, _| {
            calls.set(calls.get() + 1);
            solver.apply_force(body, v(-100.0 * solver.position(body).x as f32, 0.0, 0.0));
        });
        (0..10 * fps).for_each(|_| world.update(1.0 / f64::from(fps)));
        world.complete();
        assert_eq!(calls.get(), 600);
        world.bits()
    };
    let expected = run(TACTUS_SYNC_MODE_SYNCHRONOUS, 60);
    for mode in MODES {
        [20, 60, 144].into_iter().for_each(|fps| assert_eq!(run(mode, fps), expected));
    }
}

#[test]
fn hooks_run_in_order_and_see_their_own_steps() {
    for mode in MODES {
        let seen = RefCell::new(Vec::new());
        let mut world = World::in_space(mode);
        let body = world.add_crate(at(0.0, 0.0, 0.0), v(60.0, 0.0, 0.0));
        let (before, after) = (TACTUS_HOOK_BEFORE_STEP, TACTUS_HOOK_AFTER_STEP);
        for (name, phase, order) in [('d', after, -9), ('b', before, 1), ('c', before, 1), ('a', before, -1)] {
            let seen = &seen;
            world.hook(phase, order, move |solver, step| {
                let hit = solver.ray(p(-10.0, 0.0, 0.0), v(100.0, 0.0, 0.0));
                seen.borrow_mut().push((name, step, solver.position(body).x.round(), (hit.point.x + 0.5).round()));
            });
        }
        world.update(3.0 * H);
        world.complete();
        let expected = (1..=3).flat_map(|step| {
            let x = step as f64;
            [
                ('a', step, x - 1.0, x - 1.0),
                ('b', step, x - 1.0, x - 1.0),
                ('c', step, x - 1.0, x - 1.0),
                ('d', step, x, x),
            ]
        });
        assert_eq!(*seen.borrow(), expected.collect::<Vec<_>>());
    }
}

#[test]
fn hooks_cannot_run_the_loop_and_after_step_hooks_cannot_write() {
    let statuses = RefCell::new(Vec::new());
    let mut world = World::new();
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
    for phase in [TACTUS_HOOK_BEFORE_STEP, TACTUS_HOOK_AFTER_STEP] {
        let statuses = &statuses;
        world.hook(phase, 0, move |Solver { raw }, _| {
            let loop_calls = [tactus_update(raw, H), tactus_complete_simulation(raw), tactus_destroy_solver(raw)];
            statuses.borrow_mut().push((loop_calls, tactus_apply_impulse(raw, body, v(1.0, 0.0, 0.0))));
        });
    }
    world.update(H);
    let refusal = TACTUS_ERROR_INVALID_STATE;
    assert_eq!(*statuses.borrow(), [([refusal; 3], TACTUS_OK), ([refusal; 3], refusal)]);
    near(world.velocity(body).x, 1.0, 1e-6);
}

#[test]
fn a_hook_can_remove_itself() {
    let (id, calls) = (Cell::new(0), Cell::new(0));
    let mut world = World::new();
    id.set(world.hook(TACTUS_HOOK_BEFORE_STEP, 0, |solver, _| {
        calls.set(calls.get() + 1);
        tactus_remove_hook(solver.raw, id.get());
    }));
    world.update(4.0 * H);
    assert_eq!((calls.get(), world.time().completed_steps), (1, 4));
    refused(tactus_remove_hook(world.raw, id.get()), TACTUS_ERROR_INVALID_ID, "`hook`");
}

#[test]
fn the_host_keeps_its_subnormal_numbers_in_hooks_and_after_calls() {
    let halve = || (std::hint::black_box(f32::MIN_POSITIVE) * std::hint::black_box(0.5)).to_bits();
    let in_hook = Cell::new(0);
    let mut world = World::new();
    world.hook(TACTUS_HOOK_AFTER_STEP, 0, |_, _| in_hook.set(halve()));
    world.update(H);
    assert_eq!((in_hook.get(), halve()), (1 << 22, 1 << 22));
}

#[test]
fn a_pause_holds_everything_and_gives_a_moved_body_no_velocity() {
    for mode in MODES {
        let run = |pauses: bool| {
            let world = World::in_mode(mode);
            let heap = add_heap(&world, 10);
            let platform = world.add(TACTUS_BODY_KINEMATIC, cube(), at(50.0, 5.0, 0.0));
            (0..10).for_each(|_| world.update(H));
            world.update(0.4 * H);
            if pauses {
                let (drawn, before) = (world.drawn(heap[0]), world.time());
                world.set_time_scale(0.0);
                world.move_kinematic(platform, at(51.0, 5.0, 0.0));
                for _ in 0..100 {
                    world.apply_force(heap[0], v(1e4, 0.0, 0.0));
                    world.update(H);
                    assert_eq!(world.drawn(heap[0]), drawn);
                }
                assert_eq!((world.time().target_seconds, world.time().completed_steps), (before.target_seconds, 10));
                assert_eq!(world.ray(p(51.4, 9.0, 0.0), v(0.0, -5.0, 0.0)).body, platform);
                world.set_time_scale(1.0);
            }
            for _ in 0..20 {
                world.update(H);
                assert_eq!(world.velocity(platform), Vec3::ZERO);
            }
            world.complete();
            heap.iter().map(|&body| world.transform(body)).collect::<Vec<_>>()
        };
        assert_eq!(run(true), run(false));
    }
}

#[test]
fn a_host_with_its_own_accumulator_gets_smooth_drawing_and_even_paths() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let body = world.add_crate(at(0.0, 9.0, 0.0), v(6.0, 0.0, 0.0));
    let platform = world.add(TACTUS_BODY_KINEMATIC, cube(), at(0.0, 0.0, 0.0));
    let (mut time, mut leftover) = (0.0, 0.0);
    for seconds in frames(90.0, 0.5).take(100) {
        time += seconds;
        let steps = ((leftover + seconds) / H) as u32;
        leftover += seconds - f64::from(steps) * H;
        world.move_kinematic(platform, at(2.0 * time, 0.0, 0.0));
        ok(tactus_set_leftover(world.raw, leftover));
        world.step(steps);
        if time > H {
            near(world.drawn(body).position.x, 6.0 * (time - H), 1e-4);
            near(world.velocity(platform).x, 2.0, 1e-4);
        }
    }
}

#[test]
fn a_damped_body_comes_to_a_stop_and_not_to_a_subnormal_speed() {
    let world = World::with(|def| (def.gravity, def.enable_sleep) = (v(0.0, 0.0, 0.0), 0));
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(1.0, 0.0, 0.0));
    world.set_spin(body, v(0.0, 1.0, 0.0));
    ok(tactus_set_damping(world.raw, body, 10.0, 10.0));
    // Each is e⁻²⁰ after two seconds, and would be e⁻⁴⁰ after four.
    world.step(120);
    near(world.velocity(body).x, (-20f64).exp(), 1e-11);
    world.step(120);
    assert_eq!((world.velocity(body), world.spin(body)), (Vec3::ZERO, Vec3::ZERO));
}
