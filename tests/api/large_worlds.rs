//! What keeps a large world cheap must change nothing that a host sees.

use crate::playground::*;
use crate::support::*;
use std::cell::Cell;
use std::ffi::c_void;

/// Far from the playground: rows of boxes of every kind, some jointed.
fn load_level(world: Solver, count: u32) -> Vec<TactusBodyId> {
    let shape = cube();
    let add = |index: u32| {
        let place = dvec3(f64::from(index % 25) * 1.5 - 45.0, 0.5, f64::from(index / 25) * 1.5 + 12.0);
        match index % 4 {
            3 => add_chain(world, place + 4.0 * DVec3::Y, 1)[0],
            kind => world.add(kind, shape, at(place.x, place.y, place.z)),
        }
    };
    (0..count).map(add).collect()
}

/// A world that had two levels around its playground, and has just lost them.
fn unloaded(mode: u32, thread_count: u32) -> (World<'static>, Playground, Vec<TactusBodyId>) {
    let world = World::with(|def| (def.sync_mode, def.thread_count) = (mode, thread_count));
    let mut level = load_level(*world, 300);
    let ground = Playground::new(*world);
    level.extend((0..200).map(|index| world.add(TACTUS_BODY_STATIC, cube(), at(f64::from(index), -9.0, 0.0))));
    world.step(5);
    level.iter().for_each(|&body| world.destroy_body(body));
    (world, ground, level)
}

/// Pushes the crates, and now and then loads a little. Its steps come `batch` at a time.
fn play(world: Solver, ground: &Playground, batch: u32) -> Vec<u64> {
    world.set_velocity(ground.pusher, v(1.5, 0.0, 0.0));
    let round = |round: u32| {
        (0..12 / batch).for_each(|_| world.step(batch));
        if round == 4 {
            load_level(world, 40);
        }
        state_hash(world)
    };
    (0..8).map(round).collect()
}

#[test]
fn giving_memory_back_keeps_the_bits_in_every_mode_and_batch() {
    let run = |mode, threads, batch| {
        let (world, ground, _) = unloaded(mode, threads);
        play(*world, &ground, batch)
    };
    let first = run(MODES[0], 1, 1);
    assert_eq!(run(MODES[1], 3, 4), first);
    assert_eq!(run(MODES[2], 2, 12), first);
}

#[test]
fn snapshots_from_before_and_after_memory_is_given_back_replay_alike() {
    let (world, ground, _) = unloaded(MODES[0], 1);
    let early = Snapshot::of(*world);
    let first = play(*world, &ground, 1);
    early.restore(*world);
    assert_eq!(play(*world, &ground, 1), first);

    early.restore(*world);
    world.step(60);
    let late = Snapshot::of(*world);
    assert!(late.bytes() < early.bytes() / 3, "{} of {}", late.bytes(), early.bytes());
    let first = play(*world, &ground, 1);
    early.restore(*world);
    late.restore(*world);
    assert_eq!(play(*world, &ground, 1), first);
}

#[test]
fn the_ids_of_an_unloaded_level_never_come_back() {
    let (world, _, old) = unloaded(MODES[0], 1);
    world.step(60);
    let new = load_level(*world, 500);
    assert!(old.iter().all(|body| !new.contains(body)));
    old.iter().for_each(|&body| refused(tactus_destroy_body(world.raw, body), TACTUS_ERROR_INVALID_ID, "no longer"));
}

#[test]
fn a_field_that_falls_asleep_at_once_is_still_met_and_hit() {
    let world = World::new();
    world.add(TACTUS_BODY_STATIC, cuboid(300.0, 0.5, 300.0), at(0.0, -0.5, 0.0));
    let field = add_field(*world, 4200);
    let ball = TactusBodyDef { sleep_speed: 0.0, ..body_def(TACTUS_BODY_DYNAMIC, at(-26.0, 0.5, -24.0)) };
    let ball = world.add_with(&ball, &collider_def(sphere(0.5)));
    world.step(45);
    assert_eq!(profile(*world, TACTUS_PROFILE_LAST_STEP).asleep_body_count, 4200);
    assert_eq!(world.ray(p(-24.0, 5.0, -24.0), v(0.0, -9.0, 0.0)).body, field[0]);
    world.set_velocity(ball, v(8.0, 0.0, 0.0));
    world.step(15);
    assert_eq!(
        [field[0], field[100]].map(|body| world.activity(body)),
        [TACTUS_ACTIVITY_AWAKE, TACTUS_ACTIVITY_ASLEEP]
    );
    near(world.position(field[0]).y, 0.5, 0.1);
}

#[test]
fn a_ray_at_drawn_poses_looks_only_at_the_fast_bodies_on_its_way() {
    unsafe extern "C" fn count(_: *const TactusCandidate, asked: *mut c_void) -> u32 {
        unsafe { &*asked.cast::<Cell<u32>>() }.update(|count| count + 1);
        1
    }
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let field = add_field(*world, 1024);
    field.iter().for_each(|&body| world.set_velocity(body, v(0.0, 200.0, 0.0)));
    (0..4).for_each(|_| world.update(0.9 * H));
    let asked = Cell::new(0_u32);
    let predicate_user_data = std::ptr::from_ref(&asked).cast_mut().cast();
    let filter =
        TactusQueryFilter { use_drawn_poses: 1, predicate: Some(count), predicate_user_data, ..query_filter() };
    let shoot = |body| {
        let DVec3 { x, y, z } = position_of(world.drawn(body));
        world.filtered_ray(p(x - 0.7, y, z - 0.7), v(40.0, 0.0, 40.0), &filter).body
    };
    assert!(position_of(world.drawn(field[0])).distance(world.position(field[0])) > 1.0);
    assert_eq!(shoot(field[0]), field[0]);
    assert!(asked.get() < 8, "{}", asked.get());

    world.destroy_body(field[33]);
    world.teleport(field[66], at(0.0, -50.0, 0.0));
    let new = world.add_crate(at(9.0, -60.0, 0.0), v(0.0, 0.0, 0.0));
    assert_eq!([field[66], new, field[99]].map(shoot), [field[66], new, field[99]]);
}

#[test]
fn each_of_many_observers_keeps_its_own_bodies_running() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let place = |index: u32| p(f64::from(index % 20) * 100.0, 0.0, f64::from(index / 20) * 100.0);
    let add = |index| world.add_crate(at(place(index).x, 9.0, place(index).z), v(0.0, 0.0, 0.1));
    let bodies: Vec<_> = (0..400).map(add).collect();
    for (every, first) in [(2, 0), (2, 1), (3, 0)] {
        let observers: Vec<_> = (first..400).step_by(every as usize).map(place).collect();
        ok(unsafe { tactus_set_observers(world.raw, observers.as_ptr(), observers.len(), 10.0) });
        world.step(2);
        for (&body, index) in bodies.iter().zip(0..) {
            assert_eq!(world.activity(body) == TACTUS_ACTIVITY_AWAKE, index % every == first, "{index}");
        }
    }
}

#[test]
fn a_long_chain_that_was_built_in_any_order_follows_its_root_when_that_wakes() {
    let world = World::with(|def| def.gravity = v(0.0, 0.0, 0.0));
    let root = world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
    let links: Vec<_> = (0..101).map(|_| world.add(TACTUS_BODY_KINEMATIC, cube(), at(0.0, 0.0, 0.0))).collect();
    let link = |depth: usize| if depth == 0 { root } else { links[depth * 37 % 101] };
    (0..100)
        .map(|turn| 1 + turn * 7 % 100)
        .for_each(|depth| world.attach(link(depth), link(depth - 1), at(2.0, 0.0, 0.0)));
    world.destroy_body(links[0]);
    let target = world.add_crate(at(200.0, 1.5, 0.0), v(0.0, 0.0, 0.0));
    world.step(60);
    assert_eq!([root, link(100), target].map(|body| world.activity(body)), [TACTUS_ACTIVITY_ASLEEP; 3]);
    world.set_velocity(root, v(0.0, 1.0, 0.0));
    world.step(60);
    near(world.position(link(100)).y, 1.0, 1e-3);
    assert!(world.position(target).y > 1.98);
}

#[test]
fn a_hit_box_that_is_given_a_mask_meets_what_lies_where_it_has_gone() {
    let world = World::with(|def| def.gravity = v(0.0, 0.0, 0.0));
    let (hit_box, def) = (world.create_body(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, 0.0, 0.0))), collider_def(cube()));
    let collider = world.create_collider(hit_box, &TactusColliderDef { mask: 0, ..def });
    let target = world.add_crate(at(20.8, 0.0, 0.0), v(0.0, 0.0, 0.0));
    for frame in 1..=60 {
        world.move_kinematic(hit_box, at(f64::from(frame.min(20)), 0.0, 0.0));
        world.update(H);
    }
    near(world.position(target).x, 20.8, 0.0);
    ok(unsafe { tactus_set_collider_def(world.raw, collider, &def) });
    world.step(60);
    assert!(world.position(target).x > 20.98);
}

#[test]
fn a_block_that_is_added_to_a_resting_kinematic_body_pushes_a_sleeper_out() {
    let world = World::with(|def| def.gravity = v(0.0, 0.0, 0.0));
    let level = world.add(TACTUS_BODY_KINEMATIC, cube(), at(0.0, 0.0, 0.0));
    let sleeper = world.add_crate(at(5.8, 0.0, 0.0), v(0.0, 0.0, 0.0));
    world.step(60);
    world.create_collider(level, &TactusColliderDef { offset: at(5.0, 0.0, 0.0), ..collider_def(cube()) });
    world.step(60);
    assert!(world.position(sleeper).x > 5.98);
}
