//! The files of format version 1 are opened by every later library. They are never written again, and have no caches.

use super::file::try_load;
use super::readings::*;
use super::*;

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/saved/v1/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn def_of(world: Solver, body: TactusBodyId) -> TactusBodyDef {
    sized(|def, size| unsafe { tactus_get_body_def(world.raw, body, def, size) })
}

fn collider_of(world: Solver, body: TactusBodyId) -> TactusColliderDef {
    sized(|def, size| unsafe { tactus_get_collider_def(world.raw, colliders(world, body)[0], def, size) })
}

fn state_of(world: Solver, character: TactusBodyId) -> TactusCharacterState {
    sized(|state, size| unsafe { tactus_get_character_state(world.raw, character, state, size) })
}

fn parent_of(world: Solver, body: TactusBodyId) -> TactusBodyId {
    output(|parent| unsafe { tactus_get_attachment(world.raw, body, parent, &mut at(0.0, 0.0, 0.0)) })
}

#[track_caller]
fn assert_at(world: Solver, body: TactusBodyId, place: [f64; 3], tolerance: f64) {
    assert!(world.position(body).abs_diff_eq(place.into(), tolerance), "it is at {}", world.position(body));
}

/// `busy_fair`, in synchronous mode.
fn open_fair() -> (World<'static>, Fair) {
    let world = load(&bytes("fair.solver"));
    let [floor, sleeper, ball, platform, cargo, lamp, door, _, _, walker, prop, car, driver, pool, _] =
        world.bodies().try_into().unwrap();
    let first_of_kind = |kind: u64| floor & (u64::MAX >> 4) | kind << 60;
    let [hinge, ragdoll, cape, vehicle] = [5, 6, 7, 8].map(first_of_kind);
    assert_eq!(parent_of(*world, driver), car);
    let destroyed = ball - (1 << 24);
    #[rustfmt::skip]
    let fair = Fair {
        floor, sleeper, ball, platform, lamp, cargo, door, hinge, ragdoll, walker, prop, driver, vehicle, pool, cape, destroyed,
    };
    (world, fair)
}

#[test]
fn the_fair_has_its_settings_its_clock_and_its_bodies() {
    let (world, fair) = open_fair();
    let (def, time) = (sized(|def, size| unsafe { tactus_get_solver_def(world.raw, def, size) }), world.time());
    assert_eq!((def.seed, def.sync_mode, def.sub_steps), (77, TACTUS_SYNC_MODE_SYNCHRONOUS, 4));
    assert_eq!(time.completed_steps, 60);
    near(time.simulation_seconds, 1.0, 1e-9);
    refused(tactus_wake_body(world.raw, fair.destroyed), TACTUS_ERROR_INVALID_ID, "no longer exists");

    let (sleeper, its_collider) = (def_of(*world, fair.sleeper), collider_of(*world, fair.sleeper));
    assert_eq!(
        (sleeper.user_data, sleeper.mass, its_collider.user_data, its_collider.friction),
        (0xC0FFEE, 8.0, 7, 0.25)
    );
    assert_eq!(world.activity(fair.sleeper), TACTUS_ACTIVITY_ASLEEP);
    assert_at(*world, fair.sleeper, [0.0, 0.5, 0.0], 1e-3);
    assert_eq!(world.contacts(fair.sleeper).len(), 4);
    assert_at(*world, fair.ball, [3.0 * 59.0 * H, 50.0 - 0.5 * G * (59.0 * H).powi(2), -5.0], 0.1);
    assert_eq!(parent_of(*world, fair.lamp), fair.platform);
    assert_at(*world, fair.lamp, [1.5 + 0.5 * 59.5 * H, 2.75, 10.0], 1e-6);
}

#[test]
fn the_fair_has_its_parts() {
    let (world, fair) = open_fair();
    let (raw, motor) = (world.raw, TACTUS_JOINT_AXIS_ANGULAR_X);
    let hinge = sized(|def, size| unsafe { tactus_get_joint_def(raw, fair.hinge, def, size) });
    assert_eq!((hinge.kind, hinge.body_a, hinge.body_b), (TACTUS_JOINT_HINGE, 0, fair.door));
    assert_eq!(
        sized(|def, size| unsafe { tactus_get_joint_axis_def(raw, fair.hinge, motor, def, size) }).motor_speed,
        1.5
    );
    assert_eq!(output(|mode| unsafe { tactus_get_ragdoll_mode(raw, fair.ragdoll, mode) }), TACTUS_RAGDOLL_PINNED);
    assert_eq!(state_of(*world, fair.walker).ground_body, fair.floor);
    assert_eq!(sized(|def, size| unsafe { tactus_get_grip_def(raw, fair.prop, def, size) }).holder, fair.walker);
    let car = sized(|state, size| unsafe { tactus_get_vehicle_state(raw, fair.vehicle, state, size) });
    assert_eq!((car.gear, car.grounded_wheel_count, car.throttle, car.steering), (1, 4, 0.25, 0.125));
    let pool = colliders(*world, fair.pool)[0];
    assert_eq!(sized(|def, size| unsafe { tactus_get_volume_def(raw, pool, def, size) }).fluid_density, 1000.0);
    let cape = cloth_vertices(*world, fair.cape, p(0.0, 0.0, 0.0));
    assert!(cape.len() == 9 && cape[0].abs_diff_eq(Vec3::new(-0.5, 4.0, 10.0), 0.02), "{cape:?}");
}

#[test]
fn the_fair_goes_on() {
    let (world, fair) = open_fair();
    let walked = world.position(fair.walker).x;
    for frame in 60..120 {
        world.move_kinematic(fair.platform, Fair::platform_at(f64::from(frame) * H));
        world.update(if frame == 60 { 0.5 * H } else { H });
    }
    assert_eq!(world.activity(fair.sleeper), TACTUS_ACTIVITY_ASLEEP);
    // The impulse of 8 N s that waited, on the 4 kg that it was given.
    near(world.velocity(fair.ball).z, 2.0, 0.2);
    near(world.velocity(fair.cargo).x, 0.5, 0.01);
    near(world.spin(fair.door).z, 1.5, 0.01);
    near(world.position(fair.walker).x - walked, 1.0, 0.02);
    near(world.position(fair.prop).distance(world.position(fair.walker)), 2f64.sqrt(), 0.05);
    assert!(cloth_vertices(*world, fair.cape, p(0.0, 0.0, 0.0))[8].y > 3.7, "its skin holds it up");
}

/// Things that are caught in the act, and two shapes that are left out.
#[test]
fn the_yard_opens_with_its_shapes_and_goes_on() {
    refused(try_load(&bytes("yard.solver")).err().unwrap(), TACTUS_ERROR_INVALID_ARGUMENT, "lack a mesh");
    let shapes = ["hull.shape", "mesh.shape"].map(|name| crate::saved_shapes::file::load(&bytes(name)));
    let how = TactusLoadDef { shapes: shapes.as_ptr(), shape_count: 2, ..load_def() };
    let world = load_with(&bytes("yard.solver"), &solver_def(), &how);
    let [_, hill, house, mill, stray, _, ram, _, jumper, _, link, victim, _] = world.bodies().try_into().unwrap();
    assert_eq!([house, hill].map(|body| collider_of(*world, body).shape), shapes);
    assert_eq!(def_of(*world, house).is_enabled, 0);
    assert_eq!((world.activity(stray), world.velocity(stray).y), (TACTUS_ACTIVITY_OUT_OF_RANGE, 6.0));
    assert_ne!(state_of(*world, victim).pushed_by, 0);
    run(*world, 60);
    assert_eq!(world.events().iter().filter(|event| event.kind == TACTUS_EVENT_CONTACT_BROKEN).count(), 0);
    assert_eq!(world.spin(mill).z, 2.0);
    // It has paid 1 N s for its wall, the jumper falls back through its one-way floor, and the link follows a teleport.
    near(world.velocity(ram).x, 3.0, 0.01);
    assert!(world.position(jumper).y < 18.0);
    assert_at(*world, link, [1.5, 100.0, 50.0], 1e-3);
    assert!(world.position(victim).x > 1.0);
}
