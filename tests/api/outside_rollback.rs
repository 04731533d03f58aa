//! Bodies that a restore leaves as they are.

use crate::playground::*;
use crate::support::*;
use std::collections::BTreeSet;

fn outside(kind: u32, transform: TactusTransform) -> TactusBodyDef {
    TactusBodyDef { outside_rollback: 1, report_sleep: 1, mass: 1.0, ..body_def(kind, transform) }
}

fn add_outside(world: Solver, kind: u32, transform: TactusTransform) -> TactusBodyId {
    world.add_with(&outside(kind, transform), &collider_def(cube()))
}

fn add_tile(world: Solver, x: f64) -> TactusBodyId {
    add_outside(world, TACTUS_BODY_STATIC, at(x, -0.5, 0.0))
}

fn synchronous() -> World<'static> {
    World::in_mode(TACTUS_SYNC_MODE_SYNCHRONOUS)
}

fn exists(world: Solver, body: TactusBodyId) -> bool {
    output(|valid| unsafe { tactus_is_body_valid(world.raw, body, valid) }) == 1
}

fn under(world: Solver, x: f64) -> TactusHit {
    world.ray(p(x, 0.1, 0.0), v(0.0, -0.5, 0.0))
}

fn def_of(world: Solver, body: TactusBodyId) -> TactusBodyDef {
    sized(|def, size| unsafe { tactus_get_body_def(world.raw, body, def, size) })
}

fn join(world: Solver, body_a: TactusBodyId, body_b: TactusBodyId) -> TactusJointId {
    let frame_a =
        posed(world.position(body_b) - if body_a == 0 { DVec3::ZERO } else { world.position(body_a) }, Quat::IDENTITY);
    let def = sized(|def, size| unsafe { tactus_joint_def_init(def, size) });
    output(|joint| unsafe { tactus_create_joint(world.raw, &TactusJointDef { body_a, body_b, frame_a, ..def }, joint) })
}

fn joints_of(world: Solver, body: TactusBodyId) -> Vec<TactusJointId> {
    list(|items, room, count| unsafe { tactus_get_body_joints(world.raw, body, items, room, count) })
}

fn parent_of(world: Solver, body: TactusBodyId) -> TactusBodyId {
    output(|parent| unsafe { tactus_get_attachment(world.raw, body, parent, null_mut()) })
}

#[test]
fn tiles_that_came_went_or_moved_stay_so_back_and_forward() {
    for mode in MODES {
        let world = World::in_mode(mode);
        let [gone, moved] = [0.0, 2.0].map(|x| add_tile(*world, x));
        let early = Snapshot::of(*world);
        (0..3).for_each(|_| world.update(H));
        world.destroy_body(gone);
        let late = Snapshot::of(*world);
        (0..3).for_each(|_| world.update(H));
        // It takes the slot of the one that has gone.
        let new = add_tile(*world, 4.0);
        world.teleport(moved, at(6.0, -0.5, 0.0));
        let collider = under(*world, 4.0).collider;
        for snapshot in [&early, &late, &late, &early] {
            snapshot.restore(*world);
            for _ in 0..3 {
                assert_eq!([0.0, 2.0, 4.0, 6.0].map(|x| under(*world, x).body), [0, 0, new, moved]);
                assert!(under(*world, 4.0).collider == collider && !exists(*world, gone));
                world.update(H);
            }
        }
        let crates = [0.0, 4.0].map(|x| world.add_crate(at(x, 0.5, 0.0), v(0.0, 0.0, 0.0)));
        world.step(60);
        assert!(world.position(crates[0]).y < -4.0);
        near(world.position(crates[1]).y, 0.5, 0.01);
    }
}

#[test]
fn a_replay_gives_the_same_ids_and_none_that_a_tile_has_had() {
    let world = synchronous();
    let (snapshot, mut tile_ids, mut runs) = (Snapshot::of(*world), BTreeSet::new(), Vec::new());
    for tiles_each_frame in [0, 7, 1, 40] {
        snapshot.restore(*world);
        let mut ids = Vec::new();
        for frame in 0..150 {
            let tiles = Vec::from_iter(
                (0..tiles_each_frame).map(|_| add_outside(*world, TACTUS_BODY_STATIC, at(0.0, 9.0, 0.0))),
            );
            assert!(tiles.iter().all(|&tile| tile_ids.insert(tile)));
            tiles.iter().skip(1).for_each(|&tile| world.destroy_body(tile));
            let x = 10.0 + 2.0 * f64::from(frame);
            let grenade = world.add_crate(at(x, -0.5, 0.0), v(0.0, 0.0, 0.0));
            ids.extend([grenade, under(*world, x).collider, join(*world, 0, grenade)]);
            if frame % 4 == 0 {
                world.destroy_body(grenade);
            }
            world.step(1);
        }
        assert!(ids.iter().all(|id| !tile_ids.contains(id)));
        runs.push((ids, state_hash(*world)));
    }
    assert!(runs.iter().all(|run| *run == runs[0]));
}

#[test]
fn tiles_elsewhere_change_no_bit_of_what_rolls_over_others() {
    let run = |far_tiles: u32| {
        let world = synchronous();
        (0..far_tiles).for_each(|tile| {
            _ = add_outside(*world, TACTUS_BODY_STATIC, at(f64::from(tile % 30), -3.0, f64::from(tile / 30)))
        });
        (0..100).for_each(|tile| {
            _ = add_outside(*world, TACTUS_BODY_STATIC, at(f64::from(tile % 10), -0.5, f64::from(tile / 10)))
        });
        (0..12).for_each(|step| {
            _ = world.add(TACTUS_BODY_STATIC, cuboid(0.3, 0.1, 0.3), at(2.0 + 0.5 * f64::from(step), 0.0, 4.0))
        });
        (0..20).for_each(|level| {
            _ = world.add_crate(at(3.0 + 0.1 * f64::from(level), 1.0 + 1.1 * f64::from(level), 4.2), v(1.0, 0.0, 0.3))
        });
        world.step(90);
        state_hash(*world)
    };
    assert_eq!([run(1), run(700)], [run(0); 2]);
}

#[test]
fn a_moving_body_keeps_its_state_and_has_each_impulse_once() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let body = world.add_with(
        &TactusBodyDef { mass: 2.0, ..outside(TACTUS_BODY_DYNAMIC, at(0.0, 0.0, 0.0)) },
        &collider_def(cube()),
    );
    world.apply_impulse(body, v(2.0, 0.0, 0.0));
    let snapshot = Snapshot::of(*world);
    for _ in 0..2 {
        snapshot.restore(*world);
        world.step(30);
    }
    world.apply_impulse(body, v(0.0, 4.0, 0.0));
    let before = def_of(*world, body);
    snapshot.restore(*world);
    assert_eq!((def_of(*world, body), world.drawn(body)), (before, before.transform));
    world.step(60);
    near(world.position(body).distance(dvec3(2.0, 2.0, 0.0)), 0.0, 1e-4);
}

#[test]
fn debris_falls_asleep_once_although_every_frame_is_rolled_back() {
    let world = synchronous();
    world.add_floor();
    let (early, debris) = (Snapshot::of(*world), add_outside(*world, TACTUS_BODY_DYNAMIC, at(0.0, 0.6, 0.0)));
    world.step(1);
    let (awake, mut kinds) = (Snapshot::of(*world), Vec::new());
    for _ in 0..60 {
        awake.restore(*world);
        world.step(2);
        kinds.extend(world.events().iter().map(|event| event.kind));
    }
    let pose = world.transform(debris);
    early.restore(*world);
    world.step(2);
    kinds.extend(world.events().iter().map(|event| event.kind));
    assert_eq!(kinds, [TACTUS_EVENT_SLEEP]);
    assert_eq!((world.activity(debris), world.transform(debris)), (TACTUS_ACTIVITY_ASLEEP, pose));
}

#[test]
fn a_sleeper_falls_if_its_tile_has_gone_and_sleeps_on_if_one_has_come() {
    let world = World::with(|def| (def.sync_mode, def.report_all_contacts) = (TACTUS_SYNC_MODE_SYNCHRONOUS, 1));
    let [gone, _] = [0.0, 5.0].map(|x| add_tile(*world, x));
    let [faller, sleeper] = [0.0, 5.4].map(|x| world.add_crate(at(x, 0.5, 0.0), v(0.0, 0.0, 0.0)));
    world.step(90);
    let snapshot = Snapshot::of(*world);
    world.destroy_body(gone);
    add_tile(*world, 6.0);
    snapshot.restore(*world);
    let ends = Vec::from_iter(world.events().iter().map(|event| (event.kind, event.body_a ^ event.body_b)));
    assert_eq!(ends, [(TACTUS_EVENT_CONTACT_END, gone ^ faller)]);
    world.step(5);
    assert_eq!([faller, sleeper].map(|body| world.activity(body)), [TACTUS_ACTIVITY_AWAKE, TACTUS_ACTIVITY_ASLEEP]);
}

#[test]
fn links_among_such_bodies_stay_and_links_to_others_are_rolled_back() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let [door, post, gone] = [0.0, 3.0, 6.0].map(|x| add_outside(*world, TACTUS_BODY_DYNAMIC, at(x, 0.0, 0.0)));
    let rolled = world.add_crate(at(9.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
    let [cut, rope, _] = [[0, door], [rolled, post], [rolled, gone]].map(|[a, b]| join(*world, a, b));
    let snapshot = Snapshot::of(*world);
    [cut, rope].into_iter().for_each(|joint| ok(tactus_destroy_joint(world.raw, joint)));
    let [hinge, _] = [post, rolled].map(|other| join(*world, other, door));
    [post, rolled].into_iter().for_each(|other| world.ignore(door, other, true));
    world.destroy_body(gone);
    world.step(2);
    snapshot.restore(*world);
    assert_eq!([door, rolled].map(|body| joints_of(*world, body)), [[hinge], [rope]]);
    let is_ignored = |other| output(|flag| unsafe { tactus_are_collisions_ignored(world.raw, door, other, flag) });
    assert_eq!([post, rolled].map(is_ignored), [1, 0]);
    world.set_velocity(rolled, v(3.0, 0.0, 0.0));
    world.step(30);
    near(world.velocity(door).x, 1.0, 0.01);
}

#[test]
fn an_attachment_belongs_to_its_child() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let [lift, hat, orphan] = [0.0, 3.0, 6.0].map(|x| add_outside(*world, TACTUS_BODY_KINEMATIC, at(x, 0.0, 0.0)));
    let (lamp, runner) = (
        world.add(TACTUS_BODY_KINEMATIC, cube(), at(0.0, 0.0, 0.0)),
        world.add_crate(at(0.0, 0.0, 9.0), v(6.0, 0.0, 0.0)),
    );
    world.attach(lamp, lift, at(0.0, 2.0, 0.0));
    let snapshot = Snapshot::of(*world);
    ok(tactus_detach_body(world.raw, lamp));
    world.move_kinematic(lift, at(0.0, 5.0, 0.0));
    world.attach(hat, runner, at(0.0, 2.0, 0.0));
    world.attach(orphan, world.add_crate(at(0.0, 0.0, 20.0), v(0.0, 0.0, 0.0)), at(0.0, 2.0, 0.0));
    world.step(10);
    snapshot.restore(*world);
    assert_eq!([lamp, hat, orphan].map(|body| parent_of(*world, body)), [lift, runner, 0]);
    let places = [lamp, hat, orphan].map(|body| world.position(body));
    assert_eq!(places, [dvec3(0.0, 7.0, 0.0), dvec3(0.0, 2.0, 9.0), dvec3(0.0, 2.0, 20.0)]);
}

#[test]
fn a_character_and_a_grip_let_go_of_what_has_gone() {
    let world = synchronous();
    let (tile, prop) = (add_tile(*world, 0.0), add_outside(*world, TACTUS_BODY_DYNAMIC, at(0.0, 3.0, 0.0)));
    let character = add_character(*world, p(0.0, 0.0, 0.0));
    let grip = TactusGripDef {
        holder: character,
        hand: at(0.0, 3.0, 0.0),
        ..sized(|def, size| unsafe { tactus_grip_def_init(def, size) })
    };
    ok(unsafe { tactus_grip_body(world.raw, prop, &grip) });
    let ground = || {
        ok(tactus_move_character(world.raw, character, v(0.0, -0.05, 0.0)));
        world.update(H);
        sized(|state, size| unsafe { tactus_get_character_state(world.raw, character, state, size) }).ground_body
    };
    assert_eq!(ground(), tile);
    let snapshot = Snapshot::of(*world);
    [tile, prop].into_iter().for_each(|body| world.destroy_body(body));
    world.update(H);
    let heirs = [TACTUS_BODY_STATIC, TACTUS_BODY_DYNAMIC]
        .map(|kind| add_outside(*world, kind, at(f64::from(kind) + 9.0, 0.0, 0.0)));
    snapshot.restore(*world);
    assert_eq!(ground(), 0);
    assert_eq!(sized(|def, size| unsafe { tactus_get_grip_def(world.raw, heirs[1], def, size) }).holder, 0);
}

#[test]
fn a_piece_inherits_the_flag_which_nothing_changes_and_no_vehicle_takes() {
    let world = synchronous();
    let wall = add_tile(*world, 0.0);
    let (collider, snapshot) = (under(*world, 0.0).collider, Snapshot::of(*world));
    let piece = output(|piece| unsafe { tactus_split_body(world.raw, wall, &collider, 1, piece) });
    ok(unsafe {
        tactus_set_body_def(world.raw, piece, &TactusBodyDef { outside_rollback: 0, ..def_of(*world, piece) })
    });
    snapshot.restore(*world);
    let hit = under(*world, 0.0);
    assert_eq!((hit.body, hit.collider, def_of(*world, piece).outside_rollback), (piece, collider, 1));
    let wheel: TactusWheelDef = sized(|def, size| unsafe { tactus_wheel_def_init(def, size) });
    let def = sized(|def, size| unsafe { tactus_vehicle_def_init(def, size) });
    let def = TactusVehicleDef { body: piece, wheels: &wheel, wheel_count: 1, ..def };
    refused(unsafe { tactus_create_vehicle(world.raw, &def, &mut 0) }, TACTUS_ERROR_INVALID_STATE, "outside rollback");
}

#[test]
fn a_tile_keeps_its_place_in_the_world_when_a_shift_of_the_origin_is_taken_back() {
    let world = synchronous();
    let (old, sleeper) = (add_tile(*world, 0.1), world.add_crate(at(0.1, 0.5, 0.0), v(0.0, 0.0, 0.0)));
    world.step(90);
    let snapshot = Snapshot::of(*world);
    ok(tactus_shift_origin(world.raw, p(1000.3, 0.0, 0.0)));
    let new = add_tile(*world, 1005.3);
    snapshot.restore(*world);
    world.step(2);
    assert_eq!((world.position(old).x, world.activity(sleeper)), (0.1, TACTUS_ACTIVITY_ASLEEP));
    near(world.position(new).x, 5.0, 1e-9);
}

#[test]
fn unchanged_tiles_are_neither_written_nor_listed_by_a_restore() {
    let run = |count: u32| {
        let (world, tile) = (synchronous(), collider_def(cube()));
        let tiles = Vec::from_iter(
            (0..count).map(|x| world.add_with(&outside(TACTUS_BODY_STATIC, at(2.0 * f64::from(x), -9.0, 0.0)), &tile)),
        );
        let faller = world.add_crate(at(0.0, 50.0, 0.0), v(0.0, 0.0, 0.0));
        world.step(2);
        let snapshot = Snapshot::of(*world);
        world.teleport(tiles[7], at(14.0, -9.0, 0.1));
        world.step(2);
        world.moved();
        snapshot.restore(*world);
        assert_eq!(BTreeSet::from_iter(world.moved()), BTreeSet::from([tiles[7], faller]));
        world.step(2);
        snapshot.bytes()
    };
    assert!(run(20_000) < run(100) + 2 * 20_000);
}

#[test]
fn a_loaded_solver_has_the_same_bodies_outside_and_hands_out_the_same_ids() {
    for omit_caches in [0, 1] {
        let world = synchronous();
        let (faller, tiles) =
            (world.add_crate(at(0.0, 9.0, 0.0), v(0.0, 0.0, 0.0)), [0.0, 2.0].map(|x| add_tile(*world, x)));
        world.destroy_body(tiles[1]);
        world.step(2);
        let def = TactusSaveDef { omit_caches, ..sized(|def, size| unsafe { tactus_save_def_init(def, size) }) };
        let bytes = list(|bytes: *mut u8, room, size| unsafe {
            tactus_save_solver_with(world.raw, &def, bytes.cast(), room, size)
        });
        let loaded = World::owning(output(|solver| unsafe {
            tactus_load_solver(bytes.as_ptr().cast(), bytes.len(), null(), solver)
        }));
        assert_eq!([faller, tiles[0]].map(|body| def_of(*loaded, body).outside_rollback), [0, 1]);
        let [first, second] = [*world, *loaded].map(|world| {
            let snapshot = Snapshot::of(world);
            let ids = [add_tile(world, 4.0), world.add_crate(at(9.0, 0.0, 0.0), v(0.0, 0.0, 0.0))];
            world.destroy_body(tiles[0]);
            snapshot.restore(world);
            assert_eq!(world.bodies(), [faller, ids[0]]);
            (ids, state_hash(world))
        });
        assert_eq!(first, second);
    }
}
