//! Snapshots and the state hash.

use crate::playground::*;
use crate::support::*;
use std::cell::Cell;
use std::ops::Range;

#[derive(Debug, PartialEq)]
struct FrameRecord {
    hash: u64,
    bits: Vec<u64>,
    events: Vec<TactusEvent>,
    new_ids: Vec<u64>,
    ray: TactusHit,
}

/// A game whose input depends only on the frame's number.
fn play(world: Solver, ground: &Playground, frames: Range<u32>) -> Vec<FrameRecord> {
    let ball = sphere(0.3);
    let frame = |frame: u32| {
        let (seconds, mut new_ids) = (f64::from(frame) / 50.0, Vec::new());
        world.move_kinematic(ground.pusher, at(2.0 * seconds - 2.0, 1.0, 0.5));
        ok(tactus_move_character(world.raw, ground.character, v(0.01, -0.05, -0.03)));
        ok(tactus_set_vehicle_input(world.raw, ground.vehicle, 0.5, 0.0, seconds.sin() as f32, 0.0));
        world.apply_force(ground.crates[19], v(0.0, 3.0, 0.0));
        if frame % 20 == 5 {
            new_ids.push(world.add(TACTUS_BODY_DYNAMIC, ball, at(2.0 * seconds, 3.0, 0.3)));
            new_ids.extend(add_chain(world, dvec3(2.0 * seconds + 3.0, 2.2, 1.0), 2));
        }
        if frame % 30 == 10 {
            world.destroy_body(ground.crates[frame as usize / 30]);
        }
        world.update(1.0 / 50.0);
        let ray = world.ray(p(20.0, 0.4, 0.1), v(-30.0, 0.0, 0.0));
        FrameRecord { hash: state_hash(world), bits: world.bits(), events: world.events(), new_ids, ray }
    };
    frames.map(frame).collect()
}

fn reporting(mode: u32, thread_count: u32) -> World<'static> {
    World::with(|def| (def.sync_mode, def.thread_count, def.report_all_contacts) = (mode, thread_count, 1))
}

#[test]
fn a_replay_has_the_same_bits_events_and_ids() {
    for (mode, threads) in MODES.into_iter().zip([1, 4, 4]) {
        let world = reporting(mode, threads);
        let ground = Playground::new(*world);
        play(*world, &ground, 0..10);
        // The next snapshot takes over this one's memory.
        drop(Snapshot::of(*world));
        play(*world, &ground, 10..45);
        world.apply_impulse(ground.crates[18], v(0.0, 4.0, 1.0));
        let snapshot = Snapshot::of(*world);
        world.events();
        let (hash, time) = (state_hash(*world), world.time());
        let first = play(*world, &ground, 45..295);
        assert!(first.iter().map(|frame| frame.events.len()).sum::<usize>() > 50);
        for end in [295, 100] {
            snapshot.restore(*world);
            assert_eq!((state_hash(*world), world.time().target_seconds), (hash, time.target_seconds));
            for (frame, (again, first)) in play(*world, &ground, 45..end).iter().zip(&first).enumerate() {
                assert_eq!(again, first, "frame {frame} in mode {mode}");
            }
        }
    }
}

#[test]
fn a_later_snapshot_can_be_restored_after_an_earlier_one() {
    let world = reporting(TACTUS_SYNC_MODE_SYNCHRONOUS, 1);
    let ground = Playground::new(*world);
    let empty = Snapshot::of(*world);
    let start = play(*world, &ground, 0..50);
    let later = Snapshot::of(*world);
    let rest = play(*world, &ground, 50..90);
    empty.restore(*world);
    assert_eq!(play(*world, &ground, 0..20), start[..20]);
    later.restore(*world);
    assert_eq!(play(*world, &ground, 50..90), rest);
}

#[test]
fn queries_see_the_restored_poses_with_no_step() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
    world.teleport(body, at(10.0, 0.0, 0.0));
    for steps_before in [0, 3] {
        world.step(steps_before);
        let snapshot = Snapshot::of(*world);
        world.teleport(body, at(0.0, 0.0, 0.0));
        world.step(3);
        snapshot.restore(*world);
        assert_eq!(world.ray(p(0.0, 5.0, 0.0), v(0.0, -10.0, 0.0)).body, 0);
        near(world.ray(p(10.0, 5.0, 0.0), v(0.0, -10.0, 0.0)).fraction, 0.45, 1e-6);
    }
}

#[test]
fn a_restore_clears_events_and_an_open_contact_still_ends_once() {
    let world = reporting(TACTUS_SYNC_MODE_SYNCHRONOUS, 1);
    world.add_floor();
    let body = world.add_crate(at(0.0, 0.5, 0.0), v(0.0, 0.0, 0.0));
    world.step(5);
    let snapshot = Snapshot::of(*world);
    let kinds = || world.events().iter().map(|event| event.kind).collect::<Vec<_>>();
    assert_eq!(kinds(), [TACTUS_EVENT_CONTACT_BEGIN]);
    world.destroy_body(body);
    snapshot.restore(*world);
    assert!(kinds().is_empty());
    world.set_velocity(body, v(0.0, 5.0, 0.0));
    world.step(10);
    assert_eq!(kinds(), [TACTUS_EVENT_CONTACT_END]);
}

#[test]
fn restored_bodies_are_drawn_where_they_were_and_listed_as_moved() {
    for mode in MODES {
        let world = World::in_space(mode);
        let (floor, body) = (world.add_floor(), world.add_crate(at(0.0, 5.0, 0.0), v(6.0, 0.0, 0.0)));
        (0..10).for_each(|_| world.update(0.013));
        world.moved();
        let (snapshot, drawn) = (Snapshot::of(*world), world.drawn(body));
        (0..10).for_each(|_| world.update(0.013));
        snapshot.restore(*world);
        assert_eq!(world.drawn(body), drawn);
        assert!(world.moved().contains(&floor));
        let mut last = world.drawn(body).position.x;
        for _ in 0..10 {
            world.update(0.013);
            let x = world.drawn(body).position.x;
            assert!((0.0..=6.0 * 0.013 * 1.05).contains(&(x - last)), "from {last} to {x} in mode {mode}");
            last = x;
        }
    }
}

#[test]
fn a_replay_is_drawn_as_the_first_run_was() {
    for (mode, smoothing) in MODES.into_iter().flat_map(|mode| (0..3).map(move |smoothing| (mode, smoothing))) {
        let world = World::with(|def| (def.sync_mode, def.smoothing) = (mode, smoothing));
        let ground = Playground::new(*world);
        let picture = || {
            let bodies: Vec<_> = world.bodies().into_iter().map(|body| world.drawn(body)).collect();
            (bodies, drawn_cloth(*world, ground.flag), world.time().display_seconds)
        };
        let show = |frame: u32| {
            world.move_kinematic(ground.pusher, at(0.03 * f64::from(frame) - 2.0, 1.0, 0.5));
            ok(tactus_move_character(world.raw, ground.character, v(0.01, -0.05, 0.0)));
            world.update(1.0 / 144.0);
            picture()
        };
        for first in (0..70).step_by(7) {
            let (snapshot, at_snapshot) = (Snapshot::of(*world), picture());
            let pictures: Vec<_> = (first..first + 7).map(show).collect();
            snapshot.restore(*world);
            assert!(picture() == at_snapshot, "mode {mode}, frame {first}");
            assert!((first..first + 7).map(show).eq(pictures), "mode {mode}, from frame {first}");
        }
    }
}

#[test]
fn a_snapshot_shares_the_level_mesh_and_keeps_it_alive() {
    let sizes = [8, 200].map(|side| {
        let (world, shape) = (World::new(), level(side));
        let ground = world.add(TACTUS_BODY_STATIC, shape, at(0.0, 0.0, 0.0));
        world.add_crate(at(0.0, 0.5, 0.0), v(0.0, 0.0, 0.0));
        world.step(2);
        let snapshot = Snapshot::of(*world);
        world.destroy_body(ground);
        ok(tactus_release_shape(shape));
        world.step(1);
        snapshot.restore(*world);
        assert_eq!(world.ray(p(2.2, 1.0, 2.1), v(0.0, -2.0, 0.0)).body, ground);
        snapshot.bytes()
    });
    // The larger mesh has 80,000 triangles.
    assert!(sizes[0].abs_diff(sizes[1]) < 4096, "{sizes:?}");
}

#[test]
fn snapshots_are_checked_handles_of_one_solver() {
    let (world, other) = (World::new(), World::new());
    let snapshot = Snapshot::of(*world);
    let bad = TACTUS_ERROR_INVALID_ARGUMENT;
    refused(tactus_restore_snapshot(other.raw, snapshot.0), bad, "another solver");
    refused(tactus_restore_snapshot(world.raw, null()), bad, "`snapshot` is null");
    refused(tactus_restore_snapshot(world.raw, world.raw.cast()), bad, "not a snapshot");
    refused(unsafe { tactus_take_snapshot(world.raw, null_mut()) }, bad, "`snapshot` is null");
    drop(world);
    refused(tactus_restore_snapshot(World::new().raw, snapshot.0), bad, "another solver");
    let raw = snapshot.0;
    drop(snapshot);
    refused(tactus_destroy_snapshot(raw), bad, "was destroyed");
}

#[test]
fn a_hook_cannot_take_or_restore_and_outlives_a_restore() {
    let (statuses, calls) = (Cell::new([TACTUS_OK; 2]), Cell::new(0));
    let mut world = World::new();
    let snapshot = Snapshot::of(*world);
    let (raw, statuses, calls) = (snapshot.0, &statuses, &calls);
    world.hook(TACTUS_HOOK_BEFORE_STEP, 0, move |world, _| {
        statuses.set([
            unsafe { tactus_take_snapshot(world.raw, &mut null_mut()) },
            tactus_restore_snapshot(world.raw, raw),
        ]);
        calls.set(calls.get() + 1);
    });
    snapshot.restore(*world);
    world.step(1);
    assert_eq!((statuses.get(), calls.get()), ([TACTUS_ERROR_INVALID_STATE; 2], 1));
}

#[test]
fn the_hash_agrees_between_solvers_and_sees_one_bit() {
    let worlds = [1, 4].map(|threads| reporting(TACTUS_SYNC_MODE_SYNCHRONOUS, threads));
    let grounds = worlds.each_ref().map(|world| Playground::new(**world));
    let hashes =
        |side: usize| play(*worlds[side], &grounds[side], 0..50).iter().map(|frame| frame.hash).collect::<Vec<_>>();
    assert_eq!(hashes(0), hashes(1));
    for (side, speed) in [1.0, 1f32.next_up()].into_iter().enumerate() {
        worlds[side].set_spin(grounds[side].crates[7], v(0.0, 0.0, speed));
    }
    assert_ne!(state_hash(*worlds[0]), state_hash(*worlds[1]));
}
