//! Bad arguments, and structs of other versions.

use crate::support::*;

const BAD: TactusStatus = TACTUS_ERROR_INVALID_ARGUMENT;

#[test]
fn bad_numbers_are_named_and_change_nothing() {
    let run = |is_abused: bool| {
        let world = World::new();
        let (raw, body) = (world.raw, crate::frame_loop::add_heap(&world, 5)[0]);
        if is_abused {
            refused(tactus_apply_force(raw, body, v(f32::NAN, 0.0, 0.0)), BAD, "tactus_apply_force: `force`");
            refused(tactus_teleport_body(raw, body, at(f64::INFINITY, 0.0, 0.0)), BAD, "`transform.position`");
            let unturned = TactusTransform { rotation: TactusQuat::default(), ..at(1.0, 0.0, 0.0) };
            refused(tactus_teleport_body(raw, body, unturned), BAD, "`transform.rotation`");
            refused(unsafe { tactus_create_box_shape(v(1.0, -1.0, 1.0), &mut 0) }, BAD, "half_extents");
            refused(tactus_update(raw, -1.0), BAD, "tactus_update: `frame_seconds`");
            refused(tactus_update(raw, f64::NAN), BAD, "`frame_seconds`");
            refused(tactus_set_sync_mode(raw, 3), BAD, "`mode`");
            refused(tactus_set_leftover(raw, 2.0 * H), BAD, "`seconds`");
            refused(tactus_start_simulation(raw, u32::MAX), TACTUS_ERROR_LIMIT, "`steps`");
            refused(unsafe { tactus_advance_clock(raw, 1.0, null_mut()) }, BAD, "`steps_due` is null");
            refused(
                unsafe { tactus_create_body(raw, &body_def(2, at(0.0, 0.0, 0.0)), null_mut()) },
                BAD,
                "`body` is null",
            );
            refused(tactus_update(null_mut(), H), BAD, "tactus_update: `solver` is null");
        }
        (0..60).for_each(|_| world.update(H));
        world.bits()
    };
    assert_eq!(run(true), run(false));
}

#[test]
fn a_rotation_that_is_slightly_off_is_normalised() {
    let world = World::new();
    let body = world.add(TACTUS_BODY_STATIC, cube(), posed(DVec3::ZERO, Quat::from_rotation_x(1.0) * 1.02));
    near(rotation_of(world.transform(body)).length(), 1.0, 1e-6);
}

#[test]
fn stale_foreign_and_wrong_kind_ids_are_refused() {
    let (world, other) = (World::new(), World::new());
    let add = |world: &World| world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
    let (stale, foreign) = (add(&world), add(&other));
    world.destroy_body(stale);
    world.step(1);
    let living = add(&world);
    for (id, cause) in
        [(0, "is 0"), (stale, "no longer"), (foreign, "another solver"), (cube(), "not the id of a body")]
    {
        let mut transforms = [TactusTransform::default(); 2];
        refused(tactus_destroy_body(world.raw, id), TACTUS_ERROR_INVALID_ID, cause);
        let status = unsafe { tactus_get_transforms(world.raw, [living, id].as_ptr(), 2, transforms.as_mut_ptr()) };
        refused(status, TACTUS_ERROR_INVALID_ID, "`bodies[1]`");
        assert_eq!(transforms, [TactusTransform::default(); 2]);
        assert_eq!(output(|valid| unsafe { tactus_is_body_valid(world.raw, id, valid) }), 0);
    }
}

#[test]
fn a_shorter_input_gets_defaults_and_a_longer_one_must_end_in_zeros() {
    let world = World::new();
    let def = body_def(TACTUS_BODY_DYNAMIC, at(1.0, 0.0, 0.0));
    let older =
        TactusBodyDef { size: std::mem::offset_of!(TactusBodyDef, user_data) as u32, gravity_scale: f32::NAN, ..def };
    let body = world.create_body(&older);
    assert_eq!(sized(|def, size| unsafe { tactus_get_body_def(world.raw, body, def, size) }), def);

    #[repr(C)]
    struct Newer(TactusBodyDef, u64);
    let mut newer = Newer(def, 9);
    ok(unsafe { tactus_body_def_init((&raw mut newer).cast(), size_of::<Newer>()) });
    assert_eq!((newer.0.size as usize, newer.1), (size_of::<Newer>(), 0));
    ok(unsafe { tactus_create_body(world.raw, (&raw const newer).cast(), &mut 0) });
    newer.1 = 1;
    refused(unsafe { tactus_create_body(world.raw, (&raw const newer).cast(), &mut 0) }, BAD, "lacks");
    refused(unsafe { tactus_create_body(world.raw, &TactusBodyDef { size: 0, ..def }, &mut 0) }, BAD, "init");
}

#[test]
fn a_shorter_output_is_not_overrun_and_a_small_buffer_is_not_written() {
    let world = World::new();
    (0..2).for_each(|_| _ = world.add_floor());
    world.update(1.5 * H);
    let mut time = TactusTimeInfo::default();
    ok(unsafe { tactus_get_time(world.raw, &mut time, 8) });
    assert_eq!(time, TactusTimeInfo { completed_steps: 1, ..TactusTimeInfo::default() });
    let (mut body, mut count) = (0, 0);
    refused(
        unsafe { tactus_get_bodies(world.raw, &mut body, 1, &mut count) },
        TACTUS_ERROR_BUFFER_TOO_SMALL,
        "`capacity`",
    );
    assert_eq!((body, count), (0, 0));
}
