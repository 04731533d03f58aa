//! A snapshot holds what has changed since it was taken, and a restore copies no more than that. So bytes stand for time.

use crate::playground::*;
use crate::support::*;

const LEVEL: u32 = 20_000;
const MOVERS: u32 = 100;

fn place(index: u32, y: f64) -> TactusTransform {
    at(f64::from(index % 200) * 3.0, y, f64::from(index / 200) * 3.0)
}

/// Crates that never sleep, on a plane, each made after `each` parts of a level. The rest of those come last.
fn world_of(parts: u32, each: u32, add_part: impl Fn(Solver, u32)) -> World<'static> {
    let world = World::with(|def| (def.sync_mode, def.report_all_contacts) = (TACTUS_SYNC_MODE_SYNCHRONOUS, 1));
    world.add(TACTUS_BODY_STATIC, cuboid(2000.0, 0.5, 2000.0), at(0.0, -0.5, 0.0));
    let (mut level, shape) = (0..parts, cube());
    for mover in 0..MOVERS {
        level.by_ref().take(each as usize).for_each(|part| add_part(*world, part));
        let def = body_def(TACTUS_BODY_DYNAMIC, at(f64::from(mover) * 3.0, 0.5, -10.0));
        world.add_with(&TactusBodyDef { sleep_speed: 0.0, ..def }, &collider_def(shape));
    }
    level.for_each(|part| add_part(*world, part));
    world
}

/// Of the first snapshot, once the steps after it have been taken, taken back and taken again.
fn bytes_after_a_rollback(world: &World, steps_before: u32) -> usize {
    (0..steps_before).for_each(|_| world.update(H));
    let snapshot = Snapshot::of(**world);
    world.step(8);
    let hash = state_hash(**world);
    snapshot.restore(**world);
    world.step(8);
    assert_eq!(state_hash(**world), hash);
    snapshot.bytes()
}

/// What a snapshot of the movers alone holds, and a few bytes for each part of the level.
fn budget() -> usize {
    bytes_after_a_rollback(&world_of(0, 0, |_, _| {}), 60) * 3 / 2 + 4 * LEVEL as usize
}

#[test]
fn static_bodies_add_next_to_nothing_in_whatever_order_they_were_made() {
    let (shape, budget) = (cube(), budget());
    for each in [0, LEVEL / MOVERS, LEVEL] {
        let world = world_of(LEVEL, each, |world, part| _ = world.add(TACTUS_BODY_STATIC, shape, place(part, 5.0)));
        let bytes = bytes_after_a_rollback(&world, 1);
        assert!(bytes < budget, "{bytes} of {budget} bytes, with {each} before each mover");
    }
}

#[test]
fn sleepers_add_next_to_nothing_with_their_contacts_and_joints() {
    let shape = cube();
    let world = world_of(LEVEL, LEVEL / MOVERS, |world, part| {
        let mut def: TactusJointDef = sized(|def, size| unsafe { tactus_joint_def_init(def, size) });
        (def.body_b, def.frame_a) = (world.add(TACTUS_BODY_DYNAMIC, shape, place(part, 0.5)), place(part, 0.5));
        if part % 4 == 0 {
            ok(unsafe { tactus_create_joint(world.raw, &def, null_mut()) });
        }
    });
    let (bytes, budget) = (bytes_after_a_rollback(&world, 90), budget());
    assert_eq!(profile(*world, TACTUS_PROFILE_LAST_STEP).awake_body_count, MOVERS);
    assert!(bytes < budget, "{bytes} of {budget} bytes");
}

#[test]
fn a_snapshot_that_is_kept_does_not_grow_as_later_ones_come_and_go() {
    let world = world_of(0, 0, |_, _| {});
    world.step(30);
    let (kept, mut window) = (Snapshot::of(*world), std::collections::VecDeque::new());
    let mut play = |frames| {
        for _ in 0..frames {
            window.truncate(7);
            window.push_front(Snapshot::of(*world));
            world.step(1);
        }
        kept.bytes()
    };
    assert_eq!(play(20), play(200));
}

#[test]
fn a_level_that_has_gone_is_held_by_the_snapshot_that_needs_it() {
    let (world, shape) = (World::in_mode(TACTUS_SYNC_MODE_SYNCHRONOUS), cube());
    let level: Vec<_> = (0..2000).map(|part| world.add(TACTUS_BODY_STATIC, shape, place(part, 0.0))).collect();
    world.step(2);
    let (snapshot, hash) = (Snapshot::of(*world), state_hash(*world));
    let bytes = snapshot.bytes();
    level.iter().for_each(|&body| world.destroy_body(body));
    (0..60).for_each(|_| world.update(H));
    // A pose and a velocity alone take 64 bytes.
    assert!(snapshot.bytes() > bytes + 64 * level.len());
    snapshot.restore(*world);
    assert_eq!((state_hash(*world), world.moved().len()), (hash, level.len()));
    assert_eq!(world.ray(p(3.0, 5.0, 0.0), v(0.0, -10.0, 0.0)).body, level[1]);
}
