//! Where things come to rest in water.

use super::*;

#[test]
fn each_symmetric_shape_of_half_the_density_sleeps_with_its_centre_at_the_surface() {
    let cork = (cylinder(0.02, 0.01), 0.02);
    let (plank, barge) = ((cuboid(1.0, 0.0025, 0.1), 0.005), (cuboid(10.0, 1.0, 3.0), 2.0));
    for (shape, height) in [(sphere(0.5), 1.0), (cube(), 1.0), (capsule(0.5, 0.2), 0.4), cork, plank, barge] {
        for mode in MODES {
            let world = World::in_mode(mode);
            Volume::lake(&world, &water());
            let body =
                add_prop(&world, shape, 500.0, posed(DVec3::Y * 3.0, Quat::from_scaled_axis(vec3(0.3, 0.2, 0.1))));
            settle(&world, body);
            near(world.position(body).y, 0.0, 0.003 * height);
        }
    }
}

#[test]
fn a_decomposition_and_a_mirrored_hull_float_half_submerged() {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let indices = [0u32, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
    let vertices: Vec<Vec3> = [Vec3::ZERO, Vec3::X].iter().flat_map(|&by| corners.map(|corner| corner + by)).collect();
    let indices: Vec<u32> = [0, 4].iter().flat_map(|first| indices.map(|index| first + index)).collect();
    let mesh = TactusMeshDef {
        vertices: vertices.as_ptr().cast(),
        vertex_count: 8,
        indices: indices.as_ptr().cast(),
        triangle_count: 8,
        ..sized(|def, size| unsafe { tactus_mesh_def_init(def, size) })
    };
    let coarse = TactusDecompositionDef {
        resolution: 16,
        ..sized(|def, size| unsafe { tactus_decomposition_def_init(def, size) })
    };
    let pieces = output(|shape| unsafe { tactus_create_decomposition_shape(&mesh, &coarse, shape) });
    let mirrored = output(|shape| unsafe { tactus_create_scaled_shape(hull(&corners), v(-2.0, 1.0, 1.0), shape) });
    for shape in [pieces, mirrored] {
        let world = World::new();
        Volume::lake(&world, &water());
        let body = add_prop(&world, shape, 500.0, at(0.0, 1.0, 0.0));
        settle(&world, body);
        near(immersion(&world, body).submerged_fraction, 0.5, 0.005);
    }
}

#[test]
fn a_beach_ball_rests_on_the_cap_that_displaces_its_weight() {
    for (start, speed) in [(0.2, 0.0), (-3.0, 0.0), (2.0, -100.0)] {
        let world = World::new();
        Volume::lake(&world, &water());
        let ball = add_prop(&world, sphere(0.2), 3.0, at(0.0, start, 0.0));
        world.set_velocity(ball, v(0.0, speed, 0.0));
        settle(&world, ball);
        let depth = 0.2 - world.position(ball).y;
        near(depth * depth * (0.6 - depth) / (4.0 * 0.008), 0.003, 0.00003);
    }
}

#[test]
fn the_draught_is_the_same_under_any_gravity_scale_and_far_from_the_origin() {
    for scale in [0.2, 1.0, 3.0] {
        let world = World::new();
        Volume::lake(&world, &water());
        let plank = add_prop(&world, cuboid(1.0, 0.01, 0.5), 250.0, at(0.0, 0.1, 0.0));
        ok(tactus_set_gravity_scale(world.raw, plank, scale));
        world.step(10);
        ok(tactus_shift_origin(world.raw, p(1e6, 1e6, 1e6)));
        settle(&world, plank);
        near(world.position(plank).y.abs() - 1e6, 0.005, 0.00005);
    }
}

#[test]
fn a_raft_lies_at_the_depth_of_its_load_however_light_it_is() {
    for (mode, density) in MODES.into_iter().zip([200.0, 30.0, 5.0]) {
        let world = World::in_mode(mode);
        Volume::lake(&world, &water());
        let raft = add_prop(&world, cuboid(1.5, 0.15, 1.5), density, at(0.0, 0.15, 0.0));
        for (x, z) in [(0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7)] {
            add_prop(&world, cuboid(0.25, 0.25, 0.25), 1600.0, at(x, 0.55, z));
        }
        settle(&world, raft);
        let draught = (2.7 * f64::from(density) + 800.0) / 9000.0;
        near(0.15 - world.position(raft).y, draught, 0.01 * draught);
    }
}

#[test]
fn a_raft_with_a_keel_rights_itself_from_nearly_upside_down() {
    for mode in MODES {
        let world = World::in_mode(mode);
        Volume::lake(&world, &water());
        let raft = add_prop(&world, cuboid(1.0, 0.15, 0.6), 200.0, posed(DVec3::ZERO, Quat::from_rotation_x(2.6)));
        let keel = TactusColliderDef { density: 8000.0, offset: at(0.0, -1.2, 0.0), ..collider_def(sphere(0.19)) };
        world.create_collider(raft, &keel);
        settle(&world, raft);
        near((rotation_of(world.transform(raft)) * Vec3::Y).angle_between(Vec3::Y), 0.0, 0.02);
    }
}

#[test]
fn a_load_off_centre_heels_a_barge_by_its_metacentric_height() {
    let world = World::new();
    Volume::lake(&world, &water());
    let barge = add_prop(&world, cuboid(10.0, 1.0, 3.0), 500.0, at(0.0, 0.0, 0.0));
    let mass: TactusMassDef = sized(|def, size| unsafe { tactus_get_mass_def(world.raw, barge, def, size) });
    ok(unsafe { tactus_set_mass_def(world.raw, barge, &TactusMassDef { center: v(0.0, 0.0, 0.2), ..mass }) });
    settle(&world, barge);
    // The metacentre is beam² / (12 draught) = 3 m above the centre of buoyancy, which is 0.5 m under that of mass.
    near((rotation_of(world.transform(barge)) * Vec3::Y).z, 0.2 / 2.5, 0.003);
}

#[test]
fn a_slow_riser_does_not_sleep_on_its_way_up() {
    let world = World::new();
    Volume::lake(&world, &water());
    let bead = add_prop(&world, sphere(0.01), 995.0, at(0.0, -0.3, 0.0));
    settle(&world, bead);
    assert!(world.position(bead).y > -0.01);
}

#[test]
fn stones_sink_and_sleep_on_the_bed() {
    let world = World::new();
    world.add_floor();
    Volume::new(&world, STATIC, cuboid(10.0, 2.0, 10.0), at(0.0, 2.0, 0.0), &water());
    let stones = [1.0, 2.2, 3.4].map(|y| add_prop(&world, cube(), 2500.0, at(0.0, y, 0.0)));
    assert!(settle(&world, stones[2]) < 4.0);
    near(world.position(stones[2]).y, 2.5, 0.01);
}

/// Links of 0.5 m along x, with ball joints between.
fn add_chain(world: &Solver, densities: &[f32], start: DVec3) -> Vec<TactusBodyId> {
    let lying =
        |index| posed(start + DVec3::X * 0.5 * index as f64, Quat::from_rotation_z(std::f32::consts::FRAC_PI_2));
    let links: Vec<_> = (0..densities.len())
        .map(|index| add_prop(world, capsule(0.15, 0.08), densities[index], lying(index)))
        .collect();
    for (index, ends) in links.windows(2).enumerate() {
        let defaults = sized(|def, size| unsafe { tactus_joint_def_init(def, size) });
        let def = TactusJointDef { kind: TACTUS_JOINT_BALL, body_a: ends[0], body_b: ends[1], ..defaults };
        let point = (start + DVec3::X * (0.5 * index as f64 + 0.25)).into();
        output(|joint| unsafe { tactus_create_joint_at(world.raw, &def, point, v(1.0, 0.0, 0.0), joint) });
    }
    links
}

#[test]
fn a_chain_floats_by_its_whole_weight_and_sleeps() {
    let (light, uneven) = ([5.0; 6], [100.0, 100.0, 1800.0, 100.0, 100.0, 800.0]);
    for densities in [[500.0; 6], light, uneven, [3.0, 3.0, 3000.0, 3.0, 3.0, 3.0]] {
        for height in [2.0, -2.0] {
            let world = World::new();
            Volume::lake(&world, &water());
            let links = add_chain(&world, &densities, DVec3::Y * height);
            settle(&world, links[0]);
            let displaced: f32 = links.iter().map(|&link| 1000.0 * immersion(&world, link).submerged_fraction).sum();
            near(displaced / densities.iter().sum::<f32>(), 1.0, 0.01);
        }
    }
}

#[test]
fn a_crowd_of_chains_floats_and_sleeps() {
    let world = World::new();
    Volume::lake(&world, &water());
    let chains: Vec<_> =
        (0..30).map(|index| add_chain(&world, &[500.0; 6], dvec3(0.0, 1.0, f64::from(index)))).collect();
    run(&world, 10.0);
    for &link in chains.iter().flatten() {
        assert!(is_asleep(&world, link));
        near(immersion(&world, link).submerged_fraction, 0.5, 0.005);
    }
}

#[test]
fn a_moored_buoy_pulls_with_its_spare_buoyancy() {
    let world = World::new();
    Volume::lake(&world, &water());
    let buoy = add_prop(&world, cube(), 10.0, at(1.0, -3.0, 0.0));
    let defaults = sized(|def, size| unsafe { tactus_joint_def_init(def, size) });
    let def = TactusJointDef { kind: TACTUS_JOINT_BALL, body_b: buoy, ..defaults };
    let joint =
        output(|joint| unsafe { tactus_create_joint_at(world.raw, &def, p(0.0, -5.0, 0.0), v(1.0, 0.0, 0.0), joint) });
    settle(&world, buoy);
    near(world.position(buoy).x, 0.0, 0.05);
    let state = sized(|state, size| unsafe { tactus_get_joint_state(world.raw, joint, state, size) });
    near(vector(state.force).length(), 990.0 * G, 10.0 * G);
}
