//! Cloth in the solver: repeatability, sleep and the simulation distance.

use super::*;

/// A sheet of several patches falls on a ball and a crate, beside a cape in the wind.
fn bits_after_a_while(change: impl FnOnce(&mut TactusSolverDef), fps: f64) -> Vec<u32> {
    let world = World::with(change);
    world.add_floor();
    world.add(TACTUS_BODY_STATIC, sphere(0.5), at(0.0, 0.5, 0.0));
    world.add_crate(at(1.2, 0.5, 0.0), v(0.0, 0.0, 1.0));
    let wearer = add_wearer(&world, at(0.0, 0.0, 0.0));
    world.set_velocity(wearer, v(-2.0, 0.0, 0.0));
    let (mut sheet, cape) = (Mesh::sheet(51, 3.0, 1.1), Mesh::cape());
    sheet.vertices.iter_mut().for_each(|point| point.y += 0.1 * point.x * point.x);
    let cloths = [
        Cloth::new(&world, &TactusClothDef { pushes_bodies: 1, ..sheet.def() }).pinned([0], 0),
        Cloth::new(&world, &TactusClothDef { wind: v(1.0, 0.0, 5.0), self_collision_distance: 0.06, ..cape.def() })
            .pinned(0..16, wearer),
    ];
    (0..(0.6 * fps).round() as u32).for_each(|_| world.update(1.0 / fps));
    world.complete();
    assert_eq!(world.time().completed_steps, 36);
    cloths.iter().flat_map(|cloth| cloth.vertices()).flat_map(|point| point.to_array().map(f32::to_bits)).collect()
}

#[test]
fn bits_agree_across_threads_simd_levels_modes_and_frame_rates() {
    let expected = bits_after_a_while(|def| def.thread_count = 1, 60.0);
    for threads in 2..=4 {
        assert!(bits_after_a_while(|def| def.thread_count = threads, 60.0) == expected, "{threads} threads");
    }
    for level in [TACTUS_SIMD_LEVEL_BASELINE, TACTUS_SIMD_LEVEL_AVX2] {
        assert!(bits_after_a_while(|def| def.max_simd_level = level, 60.0) == expected, "level {level}");
    }
    for (mode, fps) in MODES.into_iter().zip([30.0, 45.0, 120.0]) {
        assert!(bits_after_a_while(|def| def.sync_mode = mode, fps) == expected, "mode {mode}");
    }
}

#[test]
fn sleeping_cloth_is_drawn_still_and_wakes_for_any_change_that_concerns_it() {
    let world = World::new();
    world.add_floor();
    let (table, pole) =
        (world.add(TACTUS_BODY_STATIC, cube(), at(0.0, 0.5, 0.0)), add_wearer(&world, at(5.0, 0.0, 0.0)));
    let cloth = Cloth::new(&world, &Mesh::sheet(6, 0.8, 1.05).def()).pinned([0], pole);
    let rest = cloth.settle();
    world.add_crate(at(3.0, 2.0, 3.0), v(0.0, 0.0, 0.0));
    world.step(2);
    for frame in frames(144.0, 0.2).take(50) {
        world.update(frame);
        assert!(cloth.activity() == TACTUS_ACTIVITY_ASLEEP && cloth.drawn(DVec3::ZERO) == rest);
    }
    let changes: [&dyn Fn(); 4] = [
        &|| ok(tactus_set_cloth_wind(world.raw, cloth.id, v(0.1, 0.0, 0.0))),
        &|| world.move_kinematic(pole, at(5.01, 0.0, 0.0)),
        &|| world.teleport(table, at(0.0, 0.48, 0.0)),
        &|| world.destroy_body(table),
    ];
    for change in changes {
        change();
        world.update(H);
        assert_eq!(cloth.activity(), TACTUS_ACTIVITY_AWAKE);
        cloth.settle();
    }
    assert!(lowest(&cloth.vertices()) < 0.1);
}

#[test]
fn cloth_out_of_range_waits_on_its_carrier_and_goes_on_from_where_it_was() {
    let swing = |pause: u32| {
        let (world, mesh) = (World::new(), Mesh::sheet(6, 1.0, 0.0));
        let body = world.create_body(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, 0.0, 0.0)));
        let cloth = Cloth::new(&world, &mesh.def()).pinned(0..6, body);
        let observe = |x| ok(unsafe { tactus_set_observers(world.raw, &p(x, 0.0, 0.0), 1, 50.0) });
        world.step(10);
        if pause > 0 {
            let before = cloth.vertices();
            observe(100.0);
            world.step(pause);
            assert!(cloth.activity() == TACTUS_ACTIVITY_OUT_OF_RANGE && cloth.vertices() == before);
        }
        world.teleport(body, at(64.0, 0.0, 0.0));
        world.step(10);
        cloth.vertices()
    };
    assert_eq!(swing(300), swing(0));
}

#[test]
fn cloth_can_be_replaced_and_retuned_while_a_step_runs() {
    let (world, mesh) = (World::in_mode(TACTUS_SYNC_MODE_ASYNCHRONOUS), Mesh::sheet(4, 1.0, 0.0));
    let old = Cloth::new(&world, &Mesh::cape().def());
    world.start(2);
    ok(tactus_destroy_cloth(world.raw, old.id));
    world.start(1);
    let new = Cloth::new(&world, &mesh.def());
    let def = || sized(|def, size| unsafe { tactus_get_cloth_def(world.raw, new.id, def, size) });
    let wanted = TactusClothDef { gravity_scale: 0.0, user_data: 7, ..def() };
    ok(unsafe { tactus_set_cloth_def(world.raw, new.id, &wanted) });
    assert!(def() == wanted && wanted.vertex_count == 16);
    world.step(20);
    assert_eq!(list(|items, room, count| unsafe { tactus_get_cloths(world.raw, items, room, count) }), [new.id]);
    near(lowest(&new.vertices()), 0.0, 1e-5);
}
