//! Scenes that give every parallel stage of a step enough work for several threads. Each must end as it does on one
//! thread. `tests/sanitize.sh` runs them under ThreadSanitizer.

#[path = "api/support.rs"]
mod support;

use support::*;

const STEPS: u32 = 8;

/// Runs a scene on one thread, and then on four in each sync mode, each time at another SIMD level.
fn check(build: impl Fn(&World)) {
    let run = |mode: u32, threads: u32, level: u32| {
        let world = World::with(|def| (def.sync_mode, def.thread_count, def.max_simd_level) = (mode, threads, level));
        build(&world);
        for _ in 0..STEPS {
            world.update(H);
            // In asynchronous mode, this read comes while the step runs.
            world.ray(p(0.0, 20.0, 0.0), v(0.0, -30.0, 0.0));
        }
        world.complete();
        output(|hash| unsafe { tactus_get_state_hash(world.raw, hash) })
    };
    let expected = run(MODES[0], 1, TACTUS_SIMD_LEVEL_AVX512);
    let levels = [TACTUS_SIMD_LEVEL_AVX512, TACTUS_SIMD_LEVEL_AVX2, TACTUS_SIMD_LEVEL_BASELINE];
    for (mode, level) in MODES.into_iter().zip(levels) {
        assert_eq!(run(mode, 4, level), expected, "in mode {mode}");
    }
}

/// The place of `index` in a level grid.
fn cell(index: usize, columns: usize, spacing: f64, height: f64) -> DVec3 {
    dvec3((index % columns) as f64 * spacing, height, (index / columns) as f64 * spacing)
}

fn add_at(world: &World, shape: TactusShapeId, place: DVec3) -> TactusBodyId {
    world.add(TACTUS_BODY_DYNAMIC, shape, posed(place, Quat::IDENTITY))
}

/// Joins two bodies, of which the first may be the world, at `place`.
fn join(world: &World, kind: u32, [body_a, body_b]: [TactusBodyId; 2], place: DVec3) {
    let [frame_a, frame_b] = [body_a, body_b].map(|body| {
        let centre = if body == 0 { DVec3::ZERO } else { world.position(body) };
        posed(place - centre, Quat::IDENTITY)
    });
    let defaults = sized(|def, size| unsafe { tactus_joint_def_init(def, size) });
    let def = TactusJointDef { kind, body_a, body_b, frame_a, frame_b, ..defaults };
    output(|joint| unsafe { tactus_create_joint(world.raw, &def, joint) });
}

/// Three links that begin at `place`.
fn add_chain(world: &World, place: DVec3, is_anchored: bool) {
    let mut last = 0;
    for (link, kind) in [TACTUS_JOINT_BALL, TACTUS_JOINT_HINGE, TACTUS_JOINT_BALL].into_iter().enumerate() {
        let start = place + DVec3::Z * 0.5 * link as f64;
        let body = add_at(world, cuboid(0.1, 0.1, 0.2), start + DVec3::Z * 0.25);
        if link > 0 || is_anchored {
            join(world, kind, [last, body], start);
        }
        last = body;
    }
}

/// Two layers of crates, in which each upper one rests on four. The top is at y = 2.
fn add_pavement(world: &World) {
    let shape = cube();
    for index in 0..16 * 16 {
        add_at(world, shape, cell(index, 16, 1.05, 0.5));
    }
    for index in 0..15 * 15 {
        add_at(world, shape, cell(index, 15, 1.05, 1.5) + dvec3(0.525, 0.0, 0.525));
    }
}

#[test]
fn many_small_islands_on_a_moving_platform() {
    check(|world| {
        // Body 0 is dynamic, so that a lane which read it by mistake would race with the thread that moves it.
        let shape = cube();
        for index in 0..1500 {
            add_at(world, shape, cell(index / 2, 30, 2.0, 0.5 + (index % 2) as f64));
        }
        let platform = world.add(TACTUS_BODY_KINEMATIC, cuboid(100.0, 0.5, 100.0), at(0.0, -0.5, 0.0));
        world.set_velocity(platform, v(0.5, 0.0, 0.0));
    });
}

#[test]
fn one_large_island_that_bears_mechanisms_and_a_heavy_load() {
    check(|world| {
        world.add_floor();
        add_pavement(world);
        (0..16).for_each(|index| add_chain(world, cell(index, 4, 3.15, 2.1) + DVec3::X * 0.5, false));
        let load = TactusBodyDef { mass: 1e6, ..body_def(TACTUS_BODY_DYNAMIC, at(14.0, 2.5, 14.0)) };
        world.add_with(&load, &collider_def(cube()));
    });
}

#[test]
fn a_lattice_of_every_kind_of_joint() {
    check(|world| {
        let (shape, mut knots) = (sphere(0.2), Vec::new());
        for index in 0..600usize {
            let place = cell(index, 24, 1.0, 1.0);
            knots.push(add_at(world, shape, place));
            let before = index.checked_sub(24).map_or(0, |before| knots[before]);
            join(world, TACTUS_JOINT_BALL, [before, knots[index]], place - DVec3::Z * 0.5);
            if index % 24 > 0 {
                join(world, index as u32 % 8, [knots[index - 1], knots[index]], place - DVec3::X * 0.5);
            }
        }
    });
}

#[test]
fn many_mechanisms_and_a_crowd_of_limp_ones() {
    check(|world| {
        world.add_floor();
        (0..500).for_each(|index| add_chain(world, cell(index, 25, 2.0, 0.15), index % 3 == 0));
    });
}

#[test]
fn fast_bodies() {
    check(|world| {
        world.add_floor();
        let (shape, mut random) = (capsule(0.2, 0.02), Random(1));
        for index in 0..400 {
            let body = add_at(world, shape, cell(index, 20, 1.0, random.between(0.5, 5.0)));
            world.set_velocity(body, v(random.between(-20.0, 20.0) as f32, -60.0, 0.0));
            world.set_spin(body, v(30.0, 0.0, 0.0));
        }
    });
}

/// A cart of 0.8 by 1.2 m, going along z with its wheels on the ground at `place`.
fn add_cart(world: &World, place: DVec3, steering: f32) -> TactusBodyId {
    let wheels = [(0.35, 0.45), (-0.35, 0.45), (0.35, -0.45), (-0.35, -0.45)].map(|(x, z)| TactusWheelDef {
        position: v(x, -0.15, z),
        radius: 0.15,
        max_steer_angle: if z > 0.0 { 0.5 } else { 0.0 },
        ..sized(|def, size| unsafe { tactus_wheel_def_init(def, size) })
    });
    let body = add_at(world, cuboid(0.4, 0.1, 0.6), place + DVec3::Y * 0.3);
    world.set_velocity(body, v(0.0, 0.0, 3.0));
    let defaults = sized(|def, size| unsafe { tactus_vehicle_def_init(def, size) });
    let def = TactusVehicleDef { body, wheels: wheels.as_ptr(), wheel_count: wheels.len(), ..defaults };
    let vehicle = output(|vehicle| unsafe { tactus_create_vehicle(world.raw, &def, vehicle) });
    ok(tactus_set_vehicle_input(world.raw, vehicle, 1.0, 0.0, steering, 0.0));
    body
}

#[test]
fn many_vehicles_alone_and_towing() {
    check(|world| {
        world.add_floor();
        for index in 0..400 {
            let place = cell(index, 20, 4.0, 0.0) - dvec3(40.0, 0.0, 40.0);
            let cart = add_cart(world, place, (index as f32).sin());
            if index % 4 == 0 {
                let trailer = add_cart(world, place - DVec3::Z * 1.5, 0.0);
                join(world, TACTUS_JOINT_BALL, [cart, trailer], place + dvec3(0.0, 0.3, -0.75));
            }
        }
    });
}

#[test]
fn vehicles_that_share_their_ground_in_one_large_island() {
    check(|world| {
        world.add_floor();
        add_pavement(world);
        (0..100).for_each(|index| _ = add_cart(world, cell(index, 10, 1.5, 2.0) + dvec3(0.7, 0.0, 0.7), 0.5));
    });
}

#[test]
fn a_large_cloth_and_some_small_ones() {
    check(|world| {
        world.add_floor();
        for (number, side) in [56, 8, 8, 8].into_iter().enumerate() {
            let corner = DVec3::X * 5.0 * number as f64;
            add_at(world, sphere(0.2), corner + DVec3::splat(0.2));
            let vertices: Vec<_> = (0..side * side).map(|at| (corner + cell(at, side, 0.05, 0.42)).as_vec3()).collect();
            let triangles: Vec<_> = (0..side * (side - 1))
                .filter(|at| at % side != side - 1)
                .flat_map(|at| [at, at + side, at + 1, at + 1, at + side, at + side + 1].map(|index| index as u32))
                .collect();
            let def = TactusClothDef {
                vertices: vertices.as_ptr().cast(),
                indices: triangles.as_ptr().cast(),
                vertex_count: vertices.len(),
                triangle_count: triangles.len() / 3,
                ..sized(|def, size| unsafe { tactus_cloth_def_init(def, size) })
            };
            let cloth = output(|cloth| unsafe { tactus_create_cloth(world.raw, &def, cloth) });
            ok(tactus_pin_cloth(world.raw, cloth, 0, 0));
        }
    });
}
