//! Boards, rods and shards land, gain no energy, lie down and sleep.

use crate::measures::*;
use crate::props::*;
use crate::support::*;

/// `count` bodies that do not meet each other. `def` gets each one's index.
fn scatter(
    world: &World,
    shape: TactusShapeId,
    count: u32,
    def: impl FnMut(u32) -> TactusBodyDef,
) -> Vec<TactusBodyId> {
    (0..count).map(def).map(|def| world.add_with(&def, &solitary(collider_def(shape)))).collect()
}

/// Within `steps` steps all must be asleep, and none may fall below `lowest`.
#[track_caller]
fn settle(world: &World, bodies: &[TactusBodyId], steps: u32, lowest: f64) {
    let awake = || bodies.iter().filter(|&&body| world.activity(body) == TACTUS_ACTIVITY_AWAKE).count();
    for _ in (0..steps / 30).take_while(|_| awake() > 0) {
        world.step(30);
        let lost = bodies.iter().filter(|&&body| centre_of(world, body).y < lowest).count();
        assert_eq!(lost, 0, "some of {} fell through", bodies.len());
    }
    assert_eq!(awake(), 0, "some of {} are still awake", bodies.len());
}

#[test]
fn boards_dropped_on_a_mesh_lie_flat_and_sleep() {
    for (thickness, rate) in [(0.01, 60), (0.004, 60), (0.01, 30)] {
        let (world, mut random) = (World::with(|def| def.step_seconds = 1.0 / f64::from(rate)), Random(1));
        world.add(TACTUS_BODY_STATIC, ground(15, 2.0, |_, _| 0.0), at(0.0, 0.0, 0.0));
        let boards = scatter(&world, cuboid(0.45, 0.5 * thickness, 0.3), 150, |_| {
            let place = any_vector(&mut random, 20.0).as_dvec3().with_y(random.between(1.0, 1.5));
            resting(posed(place, any_rotation(&mut random)))
        });
        settle(&world, &boards, 20 * rate, 0.0);
        boards.into_iter().for_each(|board| near(world.position(board).y, 0.5 * f64::from(thickness), 0.002));
    }
}

#[test]
fn shards_dropped_on_two_large_triangles_come_to_rest_on_them() {
    let corners = [vec3(0.3, 0.0, 0.0), vec3(-0.2, 0.2, 0.0), vec3(-0.1, -0.2, 0.1), vec3(0.0, 0.0, -0.15)];
    for scale in [Vec3::ONE, vec3(0.5, 0.3, 0.1)] {
        let (world, mut random, corners) = (World::new(), Random(2), corners.map(|corner| corner * scale));
        let floor = [v(-90.0, 0.0, -90.0), v(-90.0, 0.0, 90.0), v(90.0, 0.0, 90.0), v(90.0, 0.0, -90.0)];
        world.add(TACTUS_BODY_STATIC, mesh(&floor, &[0, 1, 2, 0, 2, 3]), at(0.0, 0.0, 0.0));
        let shards = scatter(&world, hull(&corners.map(Into::into)), 150, |_| {
            let place = any_vector(&mut random, 60.0).as_dvec3().with_y(random.between(2.0, 18.0));
            let angular_velocity = any_vector(&mut random, 3.0).into();
            TactusBodyDef { angular_velocity, ..resting(posed(place, Quat::IDENTITY)) }
        });
        settle(&world, &shards, 1800, 0.0);
        for shard in shards {
            let heights = corners.map(|corner| world_point(&world, shard, corner).y);
            near(heights.into_iter().fold(f64::INFINITY, f64::min), 0.0, 0.002);
        }
    }
}

#[test]
fn sticks_and_chips_dropped_on_a_wavy_mesh_stay_on_it_and_sleep() {
    let waves = ground(20, 1.0, |x, z| 0.5 * (1.256_637 * x).sin() * (0.628_318 * z).sin());
    for (shape, count) in [(cuboid(0.02, 0.2, 0.04), 300), (cuboid(0.1, 0.004, 0.06), 100)] {
        let (world, mut random) = (World::new(), Random(3));
        world.add(TACTUS_BODY_STATIC, waves, at(0.0, 0.0, 0.0));
        let sticks = scatter(&world, shape, count, |_| {
            let place = posed(any_vector(&mut random, 8.0).as_dvec3().with_y(5.0), Quat::IDENTITY);
            let angular_velocity = any_vector(&mut random, 5.0).into();
            TactusBodyDef { angular_velocity, ..moving(place, any_vector(&mut random, 1.0).into()) }
        });
        settle(&world, &sticks, 900, -0.5);
    }
}

/// 2 m rods that stand 10 cm above a floor, leaning a little in every direction.
fn add_leaning_rods(world: &World, shape: TactusShapeId) -> Vec<TactusBodyId> {
    world.add_floor();
    let lean = |index: u32| tilted(index as f32, 0.1 + 0.02 * (index % 10) as f32);
    scatter(world, shape, 30, |index| resting(posed(dvec3(0.3, 1.1, 0.4), lean(index))))
}

#[test]
fn a_thin_rod_topples_and_lies_down() {
    for shape in [cylinder(1.0, 0.005), capsule(1.0, 0.005), cuboid(0.005, 1.0, 0.005)] {
        let world = World::new();
        let rods = add_leaning_rods(&world, shape);
        world.step(600);
        rods.into_iter().for_each(|rod| near(world.position(rod).y, 0.005, 0.002));
    }
}

#[test]
fn a_toppling_stick_gains_no_energy() {
    for shape in [cuboid(0.0075, 1.0, 0.0075), cuboid(0.02, 1.0, 0.004), cylinder(1.0, 0.005)] {
        let world = World::new();
        step_without_gain(&world, &add_leaning_rods(&world, shape), 240, |_| {});
    }
}

#[test]
fn dropped_pencils_and_coins_gain_no_energy() {
    for shape in [cuboid(0.004, 0.09, 0.004), prism(6, 0.09, 0.004), capsule(0.09, 0.004), cylinder(0.001, 0.012)] {
        let (world, mut random) = (World::new(), Random(4));
        world.add(TACTUS_BODY_STATIC, cuboid(400.0, 1.0, 400.0), at(0.0, -1.0, 0.0));
        let props = scatter(&world, shape, 50, |_| {
            resting(posed(any_vector(&mut random, 145.0).as_dvec3().with_y(1.09), any_rotation(&mut random)))
        });
        step_without_gain(&world, &props, 300, |_| {});
        assert!(props.into_iter().all(|prop| world.position(prop).y > 0.0));
    }
}

#[test]
fn thrown_thin_props_have_the_same_bits_in_every_mode_on_any_threads_and_lanes() {
    let run = |mode: u32, threads: u32, level: u32| {
        let world = World::with(|def| (def.sync_mode, def.thread_count, def.max_simd_level) = (mode, threads, level));
        world.add(TACTUS_BODY_STATIC, ground(20, 0.5, |x, z| 0.02 * (x * x + z * z)), at(0.0, 0.0, 0.0));
        let shapes = [cuboid(0.004, 0.09, 0.004), cuboid(0.3, 0.005, 0.2), cylinder(0.001, 0.012), capsule(0.3, 0.01)];
        let mut random = Random(3);
        let mut vector = |most: f32| vec3(random.unit() as f32, random.unit() as f32, random.unit() as f32) * most;
        for index in 0..200usize {
            let place = dvec3((index % 5) as f64, (index / 25) as f64 + 1.0, (index / 5 % 5) as f64) * 0.8;
            let (pose, velocity) = (posed(place, Quat::from_scaled_axis(vector(3.0))), vector(10.0) - Vec3::Y * 30.0);
            let spin = vector(if index % 3 == 0 { 150.0 } else { 5.0 });
            let def = moving(pose, v(velocity.x, velocity.y, velocity.z));
            let def = TactusBodyDef { angular_velocity: v(spin.x, spin.y, spin.z), ..def };
            world.add_with(&def, &surface(shapes[index % 4], 0.5, if index % 7 == 0 { 0.6 } else { 0.0 }));
        }
        (0..40).for_each(|_| world.update(H));
        world.complete();
        world.bits()
    };
    let expected = run(MODES[0], 1, TACTUS_SIMD_LEVEL_AVX512);
    assert!(run(MODES[1], 3, TACTUS_SIMD_LEVEL_AVX2) == expected);
    assert!(run(MODES[2], 2, TACTUS_SIMD_LEVEL_BASELINE) == expected);
}

#[test]
fn a_prop_that_a_lift_comes_down_on_stays_above_a_mesh_floor() {
    for seed in 0..60 {
        let (world, mut random) = (World::new(), Random(seed));
        let mut between = |least: f64, most: f64| random.between(least, most) as f32;
        world.add(TACTUS_BODY_STATIC, ground(5, 2.0, |_, _| 0.0), at(0.0, 0.0, 0.0));
        let [half, length, width] = [between(0.005, 0.05), between(0.05, 0.3), between(0.01, 0.1)];
        let (shape, lie) = match seed % 3 {
            0 => (cuboid(length, half, width), Quat::IDENTITY),
            1 => (capsule(length, half), Quat::from_rotation_x(90f32.to_radians())),
            _ => (cylinder(length, half), Quat::from_rotation_x(90f32.to_radians())),
        };
        // Under the lift's edge or its middle.
        let place = vec3(between(0.0, 0.55), half, 0.0).as_dvec3();
        let prop = world.add(TACTUS_BODY_DYNAMIC, shape, posed(place, Quat::from_rotation_y(between(0.0, 3.0)) * lie));
        let (speed, tilt) = (between(0.2, 2.0), Quat::from_rotation_z(between(-0.2, 0.2)));
        let start = posed(dvec3(0.0, 0.75, 0.0), tilt);
        let def = TactusBodyDef { linear_velocity: v(0.0, -speed, 0.0), ..body_def(TACTUS_BODY_KINEMATIC, start) };
        let lift = world.add_with(&def, &collider_def(cuboid(0.5, 0.5, 0.5)));
        while world.position(lift).y > 0.3 {
            world.update(H);
            let centre = world.position(prop);
            let is_off_the_edge = centre.x.abs().max(centre.z.abs()) > 9.0;
            assert!(centre.y > 0.0 || is_off_the_edge, "seed {seed}: {centre}");
        }
    }
}
