//! Bodies that are made, put to sleep and destroyed in batches.

use crate::support::*;

fn try_create(world: &World, defs: &[TactusBodyDef], colliders: &[TactusColliderDef], ids: &mut [u64]) -> TactusStatus {
    let (count, out) = (defs.len(), ids.as_mut_ptr());
    unsafe {
        tactus_create_bodies(
            world.raw,
            defs.as_ptr(),
            count,
            colliders.as_ptr(),
            colliders.len(),
            null(),
            out,
            null_mut(),
        )
    }
}

/// A tile 4 m wide, a kinematic table, and crates that touch each other and those of the next chunks.
fn chunk(number: u32) -> (Vec<TactusBodyDef>, Vec<TactusColliderDef>) {
    let x = 4.0 * f64::from(number);
    let ground =
        [(TACTUS_BODY_STATIC, 0.0), (TACTUS_BODY_KINEMATIC, 4.0)].map(|(kind, z)| body_def(kind, at(x, -0.5, z)));
    let place = |n: u32| at(x - 1.5 + f64::from(n % 4), 0.5 + f64::from(n / 4 % 3), f64::from(n / 12) - 1.5);
    let defs: Vec<_> = ground.into_iter().chain((0..96).map(|n| body_def(TACTUS_BODY_DYNAMIC, place(n)))).collect();
    let (tile, block) = (cuboid(2.0, 0.5, 2.0), cube());
    let colliders = (0..defs.len()).map(|at| collider_def(if at < 2 { tile } else { block })).collect();
    (defs, colliders)
}

fn stream_in(world: &World, number: u32) -> Vec<TactusBodyId> {
    let (defs, colliders) = chunk(number);
    let mut ids = vec![0; defs.len()];
    ok(try_create(world, &defs, &colliders, &mut ids));
    ids
}

#[test]
fn a_batch_gives_the_same_bits_as_its_calls_one_by_one() {
    let (batched, single, (defs, colliders)) = (World::new(), World::new(), chunk(0));
    let ids = stream_in(&batched, 0);
    let others: Vec<_> = defs.iter().zip(&colliders).map(|(def, collider)| single.add_with(def, collider)).collect();
    [&batched, &single].iter().for_each(|world| world.step(5));
    ok(unsafe { tactus_destroy_bodies(batched.raw, ids[1..].as_ptr(), 20) });
    others[1..21].iter().for_each(|&body| single.destroy_body(body));
    [&batched, &single].iter().for_each(|world| world.step(20));
    assert!(batched.bits() == single.bits());
}

#[test]
fn chunks_that_stream_in_asleep_wake_neither_themselves_nor_their_neighbours() {
    for mode in MODES {
        let world = World::in_mode(mode);
        for number in 0..3 {
            let ids = stream_in(&world, number);
            ok(unsafe { tactus_sleep_bodies(world.raw, ids.as_ptr(), ids.len()) });
            let before = world.bits();
            for _ in 0..6 {
                world.update(H);
                let profile: TactusProfile = sized(|profile, size| unsafe {
                    tactus_get_profile(world.raw, TACTUS_PROFILE_LAST_STEP, profile, size)
                });
                assert_eq!((profile.awake_body_count, profile.contact_count), (0, 0), "{mode} {number}");
            }
            assert!(world.bits() == before);
        }
        // They have found what they rest on all the same.
        let bodies = world.bodies();
        world.move_kinematic(bodies[1], at(0.0, -0.4, 4.0));
        (0..3).for_each(|_| world.update(H));
        assert_eq!(world.activity(bodies[97]), TACTUS_ACTIVITY_AWAKE);
    }
}

#[test]
fn a_bad_element_is_named_and_nothing_changes() {
    let world = World::new();
    let mut ids = stream_in(&world, 0);
    let (before, (mut defs, mut colliders)) = (world.bits(), chunk(1));
    defs[0].linear_velocity.x = 1.0;
    refused(try_create(&world, &defs, &colliders, &mut ids), TACTUS_ERROR_INVALID_ARGUMENT, "`body_defs[0]`");
    defs[0].linear_velocity.x = 0.0;
    refused(
        try_create(&world, &defs, &colliders[1..], &mut ids),
        TACTUS_ERROR_INVALID_ARGUMENT,
        "`collider_count` is 97",
    );
    let corners = [v(0.0, 0.0, 0.0), v(0.0, 0.0, 1.0), v(1.0, 0.0, 0.0)];
    colliders[70].shape =
        output(|shape| unsafe { tactus_create_mesh_shape(corners.as_ptr(), 3, [0, 1, 2].as_ptr(), 1, shape) });
    refused(
        try_create(&world, &defs, &colliders, &mut ids),
        TACTUS_ERROR_INVALID_ARGUMENT,
        "`collider_defs[70].shape`",
    );
    ids[50] = ids[3];
    refused(
        unsafe { tactus_destroy_bodies(world.raw, ids.as_ptr(), 98) },
        TACTUS_ERROR_INVALID_ARGUMENT,
        "`bodies[50]`",
    );
    ids[60] = 0;
    refused(unsafe { tactus_sleep_bodies(world.raw, ids.as_ptr(), 98) }, TACTUS_ERROR_INVALID_ID, "`bodies[60]`");
    assert!(world.bits() == before && world.activity(ids[5]) == TACTUS_ACTIVITY_AWAKE);
}
