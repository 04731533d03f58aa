//! Slopes, walls, stairs, ledges and ceilings.

use super::*;

/// Frame rate, speed, and degrees off straight ahead.
const GAITS: [(f64, f32, f32); 6] =
    [(30.0, 8.0, 0.0), (30.0, 1.0, 60.0), (45.0, 3.0, 30.0), (60.0, 4.0, 80.0), (144.0, 0.4, 0.0), (144.0, 6.0, 45.0)];

fn heading(speed: f32, degrees: f32) -> Vec3 {
    vec3(degrees.to_radians().cos(), 0.0, degrees.to_radians().sin()) * speed
}

/// A floor, and a ramp that rises from it at x = 1.
fn ramp(degrees: f32, kind: u32, is_mesh: bool) -> World<'static> {
    let (world, tilt) = (World::new(), Quat::from_rotation_z(degrees.to_radians()));
    world.add_floor();
    let corners = |x: f32| [(x, -40.0), (x, 40.0), (x + 1.0, 40.0), (x + 1.0, -40.0)].map(|(x, z)| vec3(x, 0.5, z));
    let strips: Vec<_> = (-20..20).map(|x| corners(x as f32)).collect();
    let shape = if is_mesh { quads(&strips) } else { cuboid(20.0, 0.5, 40.0) };
    world.add(kind, shape, posed(DVec3::X + (tilt * vec3(19.0, -0.5, 0.0)).as_dvec3(), tilt));
    world
}

/// Ground that is at height 0 up to x = 1, and then takes each of `levels` for `tread`; the last goes on.
fn stairs(levels: &[f32], tread: f32, is_mesh: bool) -> World<'static> {
    let world = World::new();
    let edge = |index: usize| if index > levels.len() { 30.0 } else { 1.0 + tread * (index as f32 - 1.0) };
    let strip =
        |[x, y]: [f32; 2], [u, w]: [f32; 2]| [vec3(x, y, -50.0), vec3(x, y, 50.0), vec3(u, w, 50.0), vec3(u, w, -50.0)];
    let mut faces = Vec::new();
    for (index, &y) in [0.0].iter().chain(levels).enumerate() {
        let (from, to) = (if index == 0 { -5.0 } else { edge(index) }, edge(index + 1));
        faces.push(strip([from, y], [to, y]));
        faces.extend(levels.get(index).map(|&next| strip([to, y], [to, next])));
        if !is_mesh {
            let centre = at(f64::from(0.5 * (from + to)), f64::from(y) - 5.0, 0.0);
            world.add(STATIC, cuboid(0.5 * (to - from), 5.0, 50.0), centre);
        }
    }
    if is_mesh {
        world.add(STATIC, quads(&faces), at(0.0, 0.0, 0.0));
    }
    world
}

#[test]
fn a_walkable_ramp_is_climbed_with_the_feet_on_it_and_nothing_creeps() {
    for (kind, is_mesh) in [(STATIC, false), (STATIC, true), (KINEMATIC, false), (KINEMATIC, true)] {
        for fps in [30.0, 144.0] {
            let world = ramp(40.0, kind, is_mesh);
            let mut walker = Walker::new(&world, 0.0, 0.0, 0.0);
            for feet in walker.walk(Vec3::X * 3.0, fps, 3.0) {
                near(feet.y, (feet.x - 1.0).max(0.0) * 40f64.to_radians().tan(), 1e-3);
            }
            let top = walker.feet();
            near(top.x, 9.0, 0.01);
            walker.walk(Vec3::ZERO, 30.0, 10.0);
            near(walker.feet().distance(top), 0.0, 1e-4);
            for _ in 0..fps as u32 {
                walker.walk(Vec3::X * -8.0, fps, 1.0 / fps);
                assert!(walker.is_grounded(), "running down at {}", walker.feet());
            }
        }
    }
}

#[test]
fn a_slow_walker_does_not_catch_on_the_edge_of_a_very_long_triangle() {
    let (world, tilt) = (World::new(), Quat::from_rotation_z(30f32.to_radians()));
    world.add_floor();
    let strip =
        |from: Vec3, to: Vec3| [from - 50.0 * Vec3::Z, from + 50.0 * Vec3::Z, to + 50.0 * Vec3::Z, to - 50.0 * Vec3::Z];
    let slab = quads(&[strip(Vec3::NEG_Y, Vec3::ZERO), strip(Vec3::ZERO, Vec3::X * 6.0)]);
    world.add(STATIC, slab, posed(DVec3::Y * 0.2, tilt));
    let mut walker = Walker::new(&world, -0.35, 0.0, 1.0);
    walker.walk(Vec3::X * 0.6, 144.0, 1.5);
    near(walker.feet().x, 0.55, 1e-3);
}

#[test]
fn a_steep_ramp_or_a_leaning_trunk_is_a_wall_and_nothing_trembles() {
    let trunk = || {
        let world = World::new();
        world.add_floor();
        world.add(STATIC, capsule(3.0, 0.5), posed(dvec3(2.0, 2.0, 0.0), Quat::from_rotation_z(-10f32.to_radians())));
        world
    };
    let ramps = [(STATIC, false), (STATIC, true), (KINEMATIC, false), (KINEMATIC, true)];
    for world in ramps.map(|(kind, is_mesh)| ramp(50.0, kind, is_mesh)).into_iter().chain([trunk()]) {
        for (fps, speed, degrees) in GAITS {
            let mut walker = Walker::new(&world, 0.6, 0.0, 0.0);
            let path = walker.walk(heading(speed, degrees), fps, 3.0);
            assert!(path.iter().all(|feet| feet.y.abs() < 1e-3), "{fps} {speed} {degrees}: {}", walker.feet());
            if degrees == 0.0 {
                path[path.len() * 2 / 3..].iter().for_each(|feet| near(feet.x, walker.feet().x, 1e-5));
            }
            world.destroy_body(walker.body);
        }
    }
}

#[test]
fn a_character_slides_down_a_steep_slope_even_when_it_runs_at_it() {
    for (fps, speed, degrees) in GAITS {
        let world = ramp(55.0, STATIC, true);
        let mut walker = Walker::new(&world, 3.0, 3.3, 0.0);
        walker.walk(heading(speed, degrees), fps, 0.4);
        assert_eq!(walker.state().ground_state, TACTUS_GROUND_STATE_ON_STEEP_SLOPE);
        walker.walk(heading(speed, degrees), fps, 1.0);
        near(walker.feet().y, 0.0, 1e-3);
    }
}

#[test]
fn seams_in_a_wall_do_not_slow_a_slide() {
    let tiles = (0..20).flat_map(|z| (0..6).map(move |y| (0.5 * y as f32, 0.5 * z as f32)));
    for (is_mesh, degrees, fps) in [true, false].into_iter().flat_map(|is_mesh| {
        [(10.0, 60.0), (60.0, 60.0), (10.0, 144.0), (60.0, 30.0)].map(|(degrees, fps)| (is_mesh, degrees, fps))
    }) {
        let world = World::new();
        world.add_floor();
        let quad = |(y, z)| [(0.0, 0.0), (0.5, 0.0), (0.5, 0.5), (0.0, 0.5)].map(|to| vec3(1.0, y + to.0, z + to.1));
        if is_mesh {
            world.add(STATIC, quads(&tiles.clone().map(quad).collect::<Vec<_>>()), at(0.0, 0.0, 0.0));
        } else {
            let brick = cuboid(0.25, 0.25, 0.25);
            tiles
                .clone()
                .for_each(|(y, z)| _ = world.add(STATIC, brick, at(1.25, f64::from(y) + 0.25, f64::from(z) + 0.25)));
        }
        let (mut walker, velocity) = (Walker::new(&world, 0.699, 0.0, 0.5), heading(4.0, degrees));
        let path = walker.walk(velocity, fps, 10.5 / f64::from(velocity.z));
        for pair in path.windows(2).filter(|pair| pair[1].z < 10.0) {
            near((pair[1].z - pair[0].z) * fps / f64::from(velocity.z), 1.0, 0.01);
            near(pair[1].x, 0.7, 2e-3);
        }
        assert!(walker.feet().x > 1.0, "stuck at {}", walker.feet());
    }
}

#[test]
fn stairs_are_taken_both_ways_on_the_ground_at_full_speed() {
    for (riser, tread) in [(0.05, 0.4), (0.18, 0.25), (0.3, 0.3)] {
        let levels = [1.0, 2.0, 3.0, 4.0].map(|count| count * riser);
        for (is_mesh, (fps, speed, degrees)) in
            [false, true].into_iter().flat_map(|mesh| GAITS.map(|gait| (mesh, gait)))
        {
            let (world, velocity) = (stairs(&levels, tread, is_mesh), heading(speed, degrees));
            let mut walker = Walker::new(&world, 0.5, 0.0, 0.0);
            let count = (2.2 / f64::from(velocity.x) * fps).ceil();
            for (sign, height) in [(1.0, levels[3]), (-1.0, 0.0)] {
                let start = walker.feet();
                for _ in 0..count as u32 {
                    walker.walk(velocity * sign, fps, 1.0 / fps);
                    assert!(walker.is_grounded(), "{riser} {is_mesh} {fps} {speed} {sign}: {}", walker.feet());
                }
                let end = (start + (velocity * sign).as_dvec3() * count / fps).with_y(height.into());
                assert!(walker.feet().distance(end) < 0.02, "{riser} {is_mesh} {fps} {speed}: {}", walker.feet() - end);
            }
        }
    }
}

#[test]
fn the_step_height_is_the_same_at_any_gait() {
    for (limit, riser) in [(0.3, 0.29), (0.3, 0.31), (0.15, 0.14), (0.15, 0.16), (0.6, 0.59), (0.6, 0.61)] {
        for (is_mesh, (fps, speed, degrees)) in
            [false, true].into_iter().flat_map(|mesh| GAITS.map(|gait| (mesh, gait)))
        {
            let (world, velocity) = (stairs(&[riser], 1.0, is_mesh), heading(speed, degrees));
            let def = TactusCharacterDef { step_height: limit, ..character_def(p(0.5, 0.0, 0.0)) };
            let mut walker = Walker::with(&world, &def);
            walker.walk(velocity, fps, 1.0 / f64::from(velocity.x));
            let expected = if riser < limit { riser.into() } else { 0.0 };
            assert!((walker.feet().y - expected).abs() < 1e-3, "{riser} {is_mesh} {fps} {speed}: {}", walker.feet());
        }
    }
}

#[test]
fn a_ledge_is_left_at_the_same_place_at_any_gait() {
    for (is_mesh, (fps, speed, degrees)) in [false, true].into_iter().flat_map(|mesh| GAITS.map(|gait| (mesh, gait))) {
        let (world, velocity) = (stairs(&[-0.4], 1.0, is_mesh), heading(speed, degrees));
        let mut walker = Walker::new(&world, 0.5, 0.0, 0.0);
        let mut last_on_ground = 0.0;
        while walker.is_grounded() || last_on_ground == 0.0 {
            last_on_ground = walker.feet().x;
            assert!(last_on_ground < 2.0, "{fps} {speed}: never left the ground");
            walker.walk(velocity, fps, 1.0 / fps);
        }
        // The capsule rolls over the edge until its contact is as steep as the slope limit.
        let leaves_at = 1.0 + 0.3 * 45f64.to_radians().sin();
        assert!((last_on_ground - 2e-3..walker.feet().x + 2e-3).contains(&leaves_at), "{fps} {speed} {last_on_ground}");
        walker.walk(velocity, fps, 1.0);
        near(walker.feet().y, -0.4, 1e-3);
    }
}

#[test]
fn snapping_does_not_swallow_a_small_jump_and_a_ceiling_stops_a_big_one() {
    let world = World::new();
    world.add_floor();
    let ceiling = world.add(STATIC, cuboid(5.0, 0.5, 5.0), at(0.0, 2.8, 0.0));
    let mut walker = Walker::new(&world, 0.0, 0.0, 0.0);
    for (speed, apex) in [(0.5, 0.25 / (2.0 * G)), (6.0, 0.5)] {
        walker.walk(Vec3::ZERO, 240.0, 0.1);
        walker.climb = speed;
        let highest = walker.walk(Vec3::X, 240.0, 0.2).iter().map(|feet| feet.y).fold(0.0, f64::max);
        near(highest, apex, 3e-3);
    }
    assert_eq!(walker.hits()[0].body, ceiling);
    near(walker.hits()[0].normal.y, -1.0, 1e-4);
}

#[test]
fn a_crouching_character_fits_a_duct_and_stands_up_only_past_it() {
    let world = World::new();
    world.add_floor();
    world.add(STATIC, cuboid(1.0, 1.0, 5.0), at(2.0, 2.2, 0.0));
    let mut walker = Walker::new(&world, 0.0, 0.0, 0.0);
    let body = walker.body;
    let resize = |height| output(|fits| unsafe { tactus_resize_character(world.raw, body, 0.3, height, fits) });
    walker.walk(Vec3::X * 2.0, 60.0, 1.0);
    near(walker.feet().x, 0.7, 2e-3);
    assert_eq!(resize(1.1), 1);
    near(world.ray(p(0.7, 3.0, 0.0), v(0.0, -3.0, 0.0)).point.y, 1.1, 1e-3);
    walker.walk(Vec3::X, 60.0, 1.0);
    assert_eq!(resize(1.8), 0);
    walker.walk(Vec3::X, 60.0, 2.0);
    assert_eq!(resize(1.8), 1);
    near(walker.feet().distance(dvec3(3.7, 0.0, 0.0)), 0.0, 3e-3);
}

#[test]
fn a_sharp_corner_holds_a_character_still() {
    let world = World::new();
    world.add_floor();
    for side in [-1.0, 1.0] {
        world.add(STATIC, cuboid(5.0, 2.0, 0.05), posed(dvec3(4.0, 1.0, 0.0), Quat::from_rotation_y(0.25 * side)));
    }
    let mut walker = Walker::new(&world, 0.0, 0.0, 0.2);
    let path = walker.walk(Vec3::X * 5.0, 60.0, 2.0);
    near(walker.feet().x, 4.0 - 0.35 / 0.25f64.sin(), 0.01);
    path[60..].iter().for_each(|feet| near(feet.distance(walker.feet()), 0.0, 1e-6));
}

#[test]
fn a_character_gets_out_of_an_overlap_and_a_long_move_passes_through_nothing() {
    let world = World::new();
    world.add_floor();
    world.add(STATIC, cuboid(0.01, 2.0, 5.0), at(0.2, 2.0, 0.0));
    let walker = Walker::new(&world, 0.0, -0.4, 0.0);
    for _ in 0..2 {
        world.update_kinematics();
        near(walker.feet().distance(dvec3(-0.11, 0.0, 0.0)), 0.0, 2e-3);
        walker.shift(vec3(500.0, -500.0, 0.0));
    }
}

#[test]
fn up_can_be_any_direction_and_far_from_the_origin() {
    let (world, far) = (World::new(), 1e6);
    world.add(STATIC, cuboid(50.0, 50.0, 0.5), at(far, far, -0.5));
    world.add(STATIC, cuboid(2.0, 2.0, 0.25), at(far + 3.0, far, 0.0));
    let walker = Walker::with(&world, &TactusCharacterDef { up: v(0.0, 0.0, 2.0), ..character_def(p(far, far, 0.1)) });
    for _ in 0..60 {
        walker.shift(vec3(0.05, 0.0, -0.05));
        world.update(H);
    }
    near(walker.feet().distance(dvec3(far + 3.0, far, 0.25)), 0.0, 2e-3);
    near(world.ray(p(far + 3.0, far, 5.0), v(0.0, 0.0, -5.0)).point.z, 2.05, 2e-3);
    assert_eq!(rotation_of(world.transform(walker.body)), Quat::IDENTITY);
}

#[test]
fn rough_ground_is_crossed_on_foot_at_full_speed() {
    let height =
        |x: i32, z: i32| 0.06 * (Random((x * 100 + z + 9999) as u64).unit() as f32) + 0.4 * (0.4 * x as f32).sin();
    let corner = |x: i32, z: i32| vec3(0.5 * x as f32, height(x, z), 0.5 * z as f32);
    let cells = (-2..30)
        .flat_map(|x| (-2..30).map(move |z| [(0, 0), (0, 1), (1, 1), (1, 0)].map(|to| corner(x + to.0, z + to.1))));
    let ground = quads(&cells.collect::<Vec<_>>());
    for (fps, speed, degrees) in GAITS {
        let (world, velocity) = (World::new(), heading(speed.max(2.0), degrees));
        world.add(STATIC, ground, at(0.0, 0.0, 0.0));
        let mut walker = Walker::new(&world, 0.0, 0.2, 0.0);
        walker.walk(Vec3::ZERO, fps, 0.5);
        let count = (12.0 / f64::from(velocity.length()) * fps).round();
        for _ in 0..count as u32 {
            walker.walk(velocity, fps, 1.0 / fps);
            assert!(walker.is_grounded(), "{fps} {speed}: {}", walker.feet());
        }
        near(walker.feet().with_y(0.0).distance(velocity.as_dvec3() * count / fps), 0.0, 0.01);
    }
}
