//! After-step hooks on steps that ran together, and are published one by one.

use crate::playground::*;
use crate::support::*;
use crate::writes::write_at_random;
use std::cell::{Cell, RefCell};

/// The playground, with a fast ball that carries an attachment.
fn busy_world<'a>(mode: u32) -> (World<'a>, Playground) {
    let world = World::with(|def| (def.sync_mode, def.report_all_contacts, def.sleep_seconds) = (mode, 1, 0.1));
    let ground = Playground::new(*world);
    let ball = world.add(TACTUS_BODY_DYNAMIC, sphere(0.3), at(25.0, 1.0, 0.2));
    world.set_velocity(ball, v(-50.0, 0.0, 0.0));
    world.attach(world.add(TACTUS_BODY_KINEMATIC, sphere(0.1), at(0.0, 0.0, 0.0)), ball, at(0.0, 0.0, 0.5));
    (world, ground)
}

/// All that a hook is promised, in a form that does not name its solver.
fn sight(world: Solver, flag: TactusClothId) -> String {
    let place = |id: u64| id as u32;
    let of_body = |body: TactusBodyId| {
        let ray = world.ray((world.position(body) + 0.7 * DVec3::Y).into(), v(0.0, -0.7, 0.0));
        let contacts: Vec<_> = world.contacts(body).iter().map(|contact| (contact.point, contact.impulse)).collect();
        let joints = list(|items, room, count| unsafe { tactus_get_body_joints(world.raw, body, items, room, count) });
        let force = |joint| sized(|state, size| unsafe { tactus_get_joint_state(world.raw, joint, state, size) }).force;
        (place(ray.body), ray.point, contacts, joints.into_iter().map(force).collect::<Vec<_>>(), world.activity(body))
    };
    let bodies: Vec<_> = world.bodies().into_iter().map(of_body).collect();
    // What an attachment does in a sensor is reported by the kinematic phase, and not by a step.
    let is_of_step = |event: &TactusEvent| {
        let is_sensed = [TACTUS_EVENT_SENSOR_ENTER, TACTUS_EVENT_SENSOR_EXIT].contains(&event.kind);
        !is_sensed
            || output(|parent| unsafe { tactus_get_attachment(world.raw, event.body_b, parent, null_mut()) }) == 0
    };
    let events = world.events().into_iter().filter(is_of_step);
    let events: Vec<_> = events.map(|event| (event.kind, event.step, event.point)).collect();
    let cloth = list(|items: *mut Vec3, room, count| unsafe {
        tactus_get_cloth_vertices(world.raw, flag, p(0.0, 0.0, 0.0), items.cast(), room, count)
    });
    let (time, profile) = (world.time(), profile(world, TACTUS_PROFILE_LAST_STEP));
    format!(
        "{:?}",
        (world.bits(), bodies, events, cloth, time.completed_steps, time.simulation_seconds, profile.awake_body_count)
    )
}

#[test]
fn a_hook_sees_what_taking_the_steps_one_at_a_time_shows() {
    let (world, ground) = busy_world(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let step = |_| {
        world.step(1);
        sight(*world, ground.flag)
    };
    let expected: Vec<_> = (0..90).map(step).collect();
    for mode in MODES {
        let seen = RefCell::new(Vec::new());
        let (mut world, ground) = busy_world(mode);
        let seen = &seen;
        world.hook(TACTUS_HOOK_AFTER_STEP, 0, move |solver, step| {
            let time = solver.time();
            seen.borrow_mut().push((step, sight(solver, ground.flag), time.simulation_seconds + time.running_seconds));
        });
        (0..18).for_each(|_| world.update(5.0 * H));
        world.complete();
        assert_eq!(seen.borrow().len(), 90);
        for ((step, sight, started), (number, expected)) in seen.borrow().iter().zip((1u64..).zip(&expected)) {
            assert!((*step, sight) == (number, expected), "step {number} in mode {mode}");
            let is_fixed = mode == TACTUS_SYNC_MODE_SYNCHRONOUS_FIXED;
            near(*started, if is_fixed { number } else { number.next_multiple_of(5) } as f64 * H, 1e-9);
        }
    }
}

#[test]
fn a_hook_changes_no_bit_whatever_is_written_while_the_steps_run() {
    let shape = sphere(0.4);
    let run = |seed: u64, has_hook: bool| {
        let ((mut world, ground), mut random) = (busy_world(TACTUS_SYNC_MODE_ASYNCHRONOUS), Random(seed));
        let rider = add_character(*world, p(4.4, 2.05, 1.2));
        let mut bodies = ground.crates[..12].to_vec();
        world.attach(world.add(TACTUS_BODY_KINEMATIC, shape, at(0.0, 0.0, 0.0)), bodies[11], at(0.0, 1.0, 0.0));
        if has_hook {
            world.hook(TACTUS_HOOK_AFTER_STEP, 0, |solver, _| _ = (solver.bits(), solver.moved()));
        }
        let frame = |frame: u32| {
            (0..random.below(4)).for_each(|_| write_at_random(&world, &mut bodies, shape, &mut random));
            world.move_kinematic(ground.pusher, at(0.05 * f64::from(frame) - 2.0, 1.0, 0.5));
            for character in [ground.character, rider] {
                ok(tactus_move_character(world.raw, character, v(0.0, -0.1, -0.02)));
            }
            world.update(random.between(0.5, 5.0) * H);
            let events: Vec<_> = world.events().iter().map(|event| (event.kind, event.step)).collect();
            (state_hash(*world), events)
        };
        (0..60).map(frame).collect::<Vec<_>>()
    };
    for seed in 0..6 {
        for (frame, (with, without)) in run(seed, true).into_iter().zip(run(seed, false)).enumerate() {
            assert_eq!(with, without, "seed {seed}, frame {frame}");
        }
    }
}

#[test]
fn a_hook_sees_the_writes_made_meanwhile_on_top_of_each_step() {
    let seen = RefCell::new(Vec::new());
    let mut world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let [shifted, placed] = [0.0, 5.0].map(|y| world.add_crate(at(0.0, y, 0.0), v(60.0, 0.0, 0.0)));
    let seen = &seen;
    world.hook(TACTUS_HOOK_AFTER_STEP, 0, move |solver, _| {
        let hit = |y| (solver.ray(p(0.0, y, 0.0), v(500.0, 0.0, 0.0)).point.x + 0.5).round();
        let [a, b] = [shifted, placed].map(|body| solver.position(body).x.round());
        seen.borrow_mut().push([a, hit(0.0), b, hit(5.0)]);
    });
    world.update(3.0 * H);
    ok(tactus_shift_body(world.raw, shifted, p(100.0, 0.0, 0.0)));
    world.teleport(placed, at(50.0, 5.0, 0.0));
    world.complete();
    assert_eq!(*seen.borrow(), [101.0, 102.0, 103.0].map(|x| [x, x, 50.0, 50.0]));
}

#[test]
fn hooks_can_come_and_go_while_steps_run() {
    let (seen, id) = (RefCell::new(Vec::new()), Cell::new(0));
    let mut world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(60.0, 0.0, 0.0));
    let (seen, id) = (&seen, &id);
    let record = move |solver: Solver, step: u64| {
        seen.borrow_mut().push((step, solver.position(body).x.round() as u64));
        if step == 5 {
            tactus_remove_hook(solver.raw, id.get());
        }
    };
    world.update(3.0 * H);
    id.set(world.hook(TACTUS_HOOK_AFTER_STEP, 0, record));
    world.update(4.0 * H);
    world.complete();
    assert_eq!(seen.take(), [(3, 3), (4, 4), (5, 5)]);

    let id = world.hook(TACTUS_HOOK_AFTER_STEP, 0, record);
    world.update(3.0 * H);
    ok(tactus_remove_hook(world.raw, id));
    world.complete();
    assert!(seen.borrow().is_empty());
    near(world.ray(p(0.0, 0.0, 0.0), v(100.0, 0.0, 0.0)).point.x, 9.5, 1e-4);
}

#[test]
fn a_hook_sees_the_cloth_of_each_step_in_a_long_run() {
    let heights = RefCell::new(Vec::new());
    let mut world = World::new();
    let pole = world.add(TACTUS_BODY_KINEMATIC, sphere(0.01), at(0.0, 0.0, 0.0));
    let (flag, heights) = (add_flag(*world, at(0.0, 0.0, 0.0), pole), &heights);
    world.set_velocity(pole, v(0.0, 0.6, 0.0));
    world.hook(TACTUS_HOOK_AFTER_STEP, 0, move |solver, _| {
        let vertices = list(|items, room, count| unsafe {
            tactus_get_cloth_vertices(solver.raw, flag, p(0.0, 0.0, 0.0), items, room, count)
        });
        heights.borrow_mut().push(vertices[35].y - vertices[0].y);
    });
    world.step(400);
    // The free corner falls from the first step on.
    assert!(heights.borrow().len() == 400 && heights.borrow()[..10].is_sorted_by(|a, b| a > b));
}
