//! What the state hash covers.

use crate::playground::*;
use crate::support::*;

fn playground() -> (World<'static>, Playground) {
    let world = World::with(|def| (def.sync_mode, def.enable_sleep) = (TACTUS_SYNC_MODE_SYNCHRONOUS, 0));
    let ground = Playground::new(*world);
    (0..5).for_each(|_| world.update(H));
    (world, ground)
}

/// Each change is made to the same state, and must give a hash of its own with no body's state changed.
#[track_caller]
fn assert_each_shows(world: Solver, changes: &[&dyn Fn() -> TactusStatus]) {
    let (snapshot, bits, mut hashes) = (Snapshot::of(world), world.bits(), vec![state_hash(world)]);
    for (place, change) in changes.iter().enumerate() {
        ok(change());
        assert!(world.bits() == bits && !hashes.contains(&state_hash(world)), "change {place}");
        hashes.push(state_hash(world));
        snapshot.restore(world);
        assert_eq!(state_hash(world), hashes[0]);
    }
}

fn add_hinge(world: Solver, body_b: TactusBodyId) -> (TactusJointId, TactusJointDef) {
    let def = sized(|def, size| unsafe { tactus_joint_def_init(def, size) });
    let def = TactusJointDef { kind: TACTUS_JOINT_HINGE, body_b, frame_a: world.transform(body_b), ..def };
    (output(|joint| unsafe { tactus_create_joint(world.raw, &def, joint) }), def)
}

#[test]
fn joints_count_with_their_rules_and_targets() {
    let (world, ground) = playground();
    let (raw, (joint, def), axis) = (world.raw, add_hinge(*world, ground.crates[19]), TACTUS_JOINT_AXIS_ANGULAR_X);
    let redefine = |def: TactusJointDef| unsafe { tactus_set_joint_def(raw, joint, &def) };
    let rule = sized(|def, size| unsafe { tactus_get_joint_axis_def(raw, joint, axis, def, size) });
    let set_rule = |rule: TactusJointAxisDef| unsafe { tactus_set_joint_axis_def(raw, joint, axis, &rule) };
    assert_each_shows(
        *world,
        &[
            &|| tactus_destroy_joint(raw, joint),
            &|| unsafe { tactus_create_joint(raw, &def, null_mut()) },
            &|| redefine(TactusJointDef { is_enabled: 0, ..def }),
            &|| redefine(TactusJointDef { break_force: 1e6, ..def }),
            &|| redefine(TactusJointDef { collide_connected: 1, ..def }),
            &|| redefine(TactusJointDef { frame_b: at(0.0, 1e-6, 0.0), ..def }),
            &|| set_rule(TactusJointAxisDef { lower: -1.0, upper: 1.0, ..rule }),
            &|| set_rule(TactusJointAxisDef { motor_speed: 1.0, ..rule }),
            &|| set_rule(TactusJointAxisDef { spring_target: 1.0, ..rule }),
            &|| set_rule(TactusJointAxisDef { spring_hertz: 1.0, ..rule }),
        ],
    );
}

#[test]
fn the_force_of_a_joint_counts() {
    let world = World::with(|def| (def.sync_mode, def.enable_sleep) = (TACTUS_SYNC_MODE_SYNCHRONOUS, 0));
    let (joint, def) = add_hinge(*world, world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0)));
    world.step(5);
    // Switching it off and on leaves it with no force, and all else as it was.
    let switch = |is_enabled| unsafe { tactus_set_joint_def(world.raw, joint, &TactusJointDef { is_enabled, ..def }) };
    assert_each_shows(*world, &[&|| switch(0) | switch(1)]);
}

#[test]
fn characters_count_with_their_size_and_what_they_were_told() {
    let (world, ground) = playground();
    let (raw, character) = (world.raw, ground.character);
    let def = sized(|def, size| unsafe { tactus_get_character_def(raw, character, def, size) });
    let redefine = |def: TactusCharacterDef| unsafe { tactus_set_character_def(raw, character, &def) };
    assert_each_shows(
        *world,
        &[
            &|| redefine(TactusCharacterDef { height: 1.0, ..def }),
            &|| redefine(TactusCharacterDef { radius: 0.2, ..def }),
            &|| redefine(TactusCharacterDef { max_slope: 0.1, ..def }),
            &|| tactus_move_character(raw, character, v(0.1, 0.0, 0.0)),
            &|| tactus_steer_character(raw, character, v(1.0, 0.0, 0.0), 0.0),
            &|| tactus_steer_character(raw, character, v(1.0, 0.0, 0.0), 3.0),
        ],
    );
}

#[test]
fn the_ground_and_the_seat_of_a_character_count() {
    let world = World::in_mode(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let floor = world.add(TACTUS_BODY_STATIC, cuboid(9.0, 0.5, 9.0), at(0.0, -0.5, 0.0));
    let character = add_character(*world, p(0.0, 0.0, 0.0));
    for _ in 0..5 {
        ok(tactus_move_character(world.raw, character, v(0.0, -0.05, 0.0)));
        world.update(H);
    }
    let feet = world.position(character);
    let lose_ground = || {
        let colliders =
            list(|items, room, count| unsafe { tactus_get_body_colliders(world.raw, floor, items, room, count) });
        tactus_destroy_collider(world.raw, colliders[0]) | tactus_update_kinematics(world.raw)
    };
    let seat = || tactus_seat_character(world.raw, character, floor, at(feet.x, feet.y + 0.5, feet.z));
    let (snapshot, standing) = (Snapshot::of(*world), state_hash(*world));
    ok(lose_ground());
    let in_air = state_hash(*world);
    assert!(world.position(character) == feet && in_air != standing);
    snapshot.restore(*world);
    ok(seat());
    near(world.position(character).distance(feet), 0.0, 1e-6);
    let (seated, bits) = (state_hash(*world), world.bits());
    ok(tactus_detach_body(world.raw, character));
    assert!(world.bits() == bits && state_hash(*world) != seated);
}

#[test]
fn vehicles_count_with_their_controls_and_gear() {
    let (world, ground) = playground();
    let (raw, vehicle) = (world.raw, ground.vehicle);
    let def = sized(|def, size| unsafe { tactus_get_vehicle_def(raw, vehicle, def, size) });
    ok(unsafe { tactus_set_vehicle_def(raw, vehicle, &TactusVehicleDef { is_manual: 1, ..def }) });
    assert_each_shows(
        *world,
        &[
            &|| tactus_destroy_vehicle(raw, vehicle),
            &|| tactus_set_vehicle_input(raw, vehicle, 0.7, 0.0, 0.0, 0.0),
            &|| tactus_set_vehicle_input(raw, vehicle, 0.0, 0.7, 0.0, 0.0),
            &|| tactus_set_vehicle_input(raw, vehicle, 0.0, 0.0, 0.7, 0.0),
            &|| tactus_set_vehicle_input(raw, vehicle, 0.0, 0.0, 0.0, 0.7),
            &|| tactus_set_vehicle_gear(raw, vehicle, 3),
        ],
    );
}

#[test]
fn the_engine_and_the_wheels_count() {
    // The chassis is locked in the air, so only they can tell what the throttle was.
    let run = |gear, throttle| {
        let world = World::with(|def| (def.sync_mode, def.enable_sleep) = (TACTUS_SYNC_MODE_SYNCHRONOUS, 0));
        let def = body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.0, 0.0));
        let def = TactusBodyDef { locked_linear_axes: 7, locked_angular_axes: 7, ..def };
        let (body, wheel) = (
            world.add_with(&def, &collider_def(cube())),
            sized(|def, size| unsafe { tactus_wheel_def_init(def, size) }),
        );
        let def = sized(|def, size| unsafe { tactus_vehicle_def_init(def, size) });
        let def = TactusVehicleDef { body, wheels: &wheel, wheel_count: 1, is_manual: 1, ..def };
        let vehicle = output(|vehicle| unsafe { tactus_create_vehicle(world.raw, &def, vehicle) });
        ok(tactus_set_vehicle_gear(world.raw, vehicle, gear));
        ok(tactus_set_vehicle_input(world.raw, vehicle, throttle, 0.0, 0.0, 0.0));
        world.step(10);
        ok(tactus_set_vehicle_input(world.raw, vehicle, 0.0, 0.0, 0.0, 0.0));
        (world.position(body), state_hash(*world))
    };
    for gear in [0, 1] {
        let [idle, revved] = [0.0, 1.0].map(|throttle| run(gear, throttle));
        assert!(idle.0 == revved.0 && idle.1 != revved.1, "gear {gear}");
    }
}

#[test]
fn grips_count() {
    let (world, ground) = playground();
    let def =
        TactusGripDef { holder: ground.character, ..sized(|def, size| unsafe { tactus_grip_def_init(def, size) }) };
    let grip = |def: TactusGripDef| unsafe { tactus_grip_body(world.raw, ground.crates[19], &def) };
    assert_each_shows(
        *world,
        &[
            &|| grip(def),
            &|| grip(TactusGripDef { holder: ground.pusher, ..def }),
            &|| grip(TactusGripDef { hand: at(0.0, 1.0, 0.0), ..def }),
            &|| grip(TactusGripDef { max_force: 5.0, ..def }),
        ],
    );
}

#[test]
fn what_is_outside_rollback_does_not_count_however_much_there_is() {
    let run = |count: u32| {
        let world = World::in_mode(TACTUS_SYNC_MODE_SYNCHRONOUS);
        for x in 0..count {
            let def = body_def(TACTUS_BODY_DYNAMIC, at(2.0 * f64::from(x), 0.0, 500.0));
            add_hinge(*world, world.add_with(&TactusBodyDef { outside_rollback: 1, ..def }, &collider_def(cube())));
        }
        Playground::new(*world);
        world.update_kinematics();
        state_hash(*world)
    };
    assert_eq!([run(1), run(200)], [run(0); 2]);
}
