//! What the event queue keeps for a host that polls, and for one that does not.

use crate::playground::profile;
use crate::support::*;
use std::collections::HashSet;

const BEGIN: u32 = TACTUS_EVENT_CONTACT_BEGIN;
const END: u32 = TACTUS_EVENT_CONTACT_END;

fn reporting_world(mode: u32, max_events: u32) -> World<'static> {
    let world = World::with(|def| (def.sync_mode, def.max_events, def.report_all_contacts) = (mode, max_events, 1));
    world.add(TACTUS_BODY_STATIC, cuboid(1000.0, 0.5, 1000.0), at(0.0, -0.5, 0.0));
    world
}

/// Each rests on the floor, and so begins one contact.
fn add_crates(world: &World, count: u32) -> Vec<TactusBodyId> {
    let (shape, place) = (cube(), |index: u32| at(f64::from(index % 300 * 2), 0.5, f64::from(index / 300 * 2)));
    (0..count).map(|index| world.add(TACTUS_BODY_DYNAMIC, shape, place(index))).collect()
}

fn dropped(world: &World) -> u64 {
    output(|count| unsafe { tactus_get_dropped_event_count(world.raw, count) })
}

/// What a host knows from its events. Each begin must be news, and each end that of a known pair.
#[derive(Default)]
struct Ledger {
    open: HashSet<(TactusColliderId, TactusColliderId)>,
    begins: usize,
    ends: usize,
}

impl Ledger {
    fn poll(&mut self, world: &World) {
        for event in world.events() {
            let pair = (event.collider_a, event.collider_b);
            assert!(event.kind != BEGIN || self.open.insert(pair), "a second begin");
            assert!(event.kind != END || self.open.remove(&pair), "an end with no begin");
            self.begins += usize::from(event.kind == BEGIN);
            self.ends += usize::from(event.kind == END);
        }
    }
}

#[test]
fn a_host_that_polls_loses_nothing_of_a_frame_that_overflows_the_queue() {
    let small = MODES.into_iter().flat_map(|mode| [(mode, 0, 50, 1), (mode, 7, 50, 1), (mode, 7, 50, 8)]);
    for (mode, max_events, count, updates_per_poll) in small.chain([(MODES[1], 65_536, 70_000, 1)]) {
        let (world, mut ledger) = (reporting_world(mode, max_events), Ledger::default());
        let mut play = || {
            for _ in 0..3 {
                (0..updates_per_poll).for_each(|_| world.update(H));
                ledger.poll(&world);
            }
        };
        let crates = add_crates(&world, count);
        play();
        crates.into_iter().for_each(|body| world.destroy_body(body));
        play();
        assert_eq!((ledger.begins, ledger.ends, dropped(&world)), (count as usize, count as usize, 0), "{mode}");
    }
}

#[test]
fn a_queue_that_is_left_keeps_its_oldest_events_and_the_end_of_each_begin_and_counts_the_rest() {
    for polls_between in [false, true] {
        let (world, mut ledger) = (reporting_world(TACTUS_SYNC_MODE_SYNCHRONOUS, 7), Ledger::default());
        let crates = add_crates(&world, 10);
        (0..10).for_each(|_| world.update(H));
        if polls_between {
            ledger.poll(&world);
        }
        crates.into_iter().for_each(|body| world.destroy_body(body));
        ledger.poll(&world);
        assert_eq!((ledger.begins, ledger.ends, dropped(&world)), (7, 7, 6));
        add_crates(&world, 10);
        world.update(H);
        ledger.poll(&world);
        assert_eq!((ledger.begins, dropped(&world)), (17, 6));
    }
}

#[test]
fn a_queue_that_is_never_polled_is_bounded_however_the_steps_are_run() {
    let ways: [fn(&World); 3] = [|world| world.update(H), |world| world.step(1), |world| world.step(50)];
    for run in ways {
        let (world, mut ledger) = (reporting_world(TACTUS_SYNC_MODE_SYNCHRONOUS, 20), Ledger::default());
        for _ in 0..1500 {
            let crates = add_crates(&world, 3);
            run(&world);
            crates.into_iter().for_each(|body| world.destroy_body(body));
        }
        ledger.poll(&world);
        // The twentieth event is the second begin of the fourth round.
        assert_eq!((ledger.begins, ledger.ends, dropped(&world)), (11, 11, 2 * (4500 - 11)));
    }
}

#[test]
fn the_memory_of_a_burst_is_given_back() {
    // A helper thread takes its scratch when it first gets work, which may be in any frame.
    let world = World::with(|def| (def.thread_count, def.max_events, def.report_all_contacts) = (1, 16, 1));
    world.add(TACTUS_BODY_STATIC, cuboid(1000.0, 0.5, 1000.0), at(0.0, -0.5, 0.0));
    let memory = || profile(*world, TACTUS_PROFILE_LAST_STEP).memory_bytes as usize;
    add_crates(&world, 2000);
    (0..3).for_each(|_| world.update(H));
    let (before, count) = (memory(), world.events().len());
    (0..3).for_each(|_| world.update(H));
    assert!(memory() + count * size_of::<TactusEvent>() / 2 < before);
}

#[test]
fn a_restore_remembers_which_begins_were_dropped() {
    let (world, mut ledger) = (reporting_world(TACTUS_SYNC_MODE_SYNCHRONOUS, 4), Ledger::default());
    let crates = add_crates(&world, 10);
    (0..10).for_each(|_| world.update(H));
    ledger.poll(&world);
    let (snapshot, open) =
        (output(|snapshot| unsafe { tactus_take_snapshot(world.raw, snapshot) }), ledger.open.clone());
    for round in 1..=2 {
        crates.iter().for_each(|&body| world.destroy_body(body));
        ledger.poll(&world);
        assert_eq!((ledger.ends, dropped(&world)), (4 * round, 12));
        ok(tactus_restore_snapshot(world.raw, snapshot));
        ledger.open.clone_from(&open);
    }
    ok(tactus_destroy_snapshot(snapshot));
}
