use super::*;

fn upward(def: TactusColliderDef) -> TactusColliderDef {
    TactusColliderDef { one_way_direction: v(0.0, 2.0, 0.0), ..def }
}

/// A thin box, a thick one and a mesh, with their tops at y = 0.
fn floors() -> [TactusColliderDef; 3] {
    let thin = TactusColliderDef { offset: at(0.0, -0.005, 0.0), ..collider_def(cuboid(30.0, 0.005, 30.0)) };
    [thin, slab(), collider_def(level(60))].map(upward)
}

#[test]
fn one_body_rises_through_a_floor_while_another_rests_on_it() {
    for (mode, floor) in MODES.into_iter().flat_map(|mode| floors().map(|floor| (mode, floor))) {
        let world = World::in_mode(mode);
        world.add_ground(&floor);
        let resting = world.add_crate(at(3.0, 0.5, 0.0), v(0.0, 0.0, 0.0));
        let [rising, free] = [0.0, 200.0].map(|x| world.add_crate(at(x, -1.5, 0.0), v(0.5, 8.0, 0.0)));
        for _ in 0..60 {
            world.update(H);
            assert!(world.velocity(rising).abs_diff_eq(world.velocity(free), 1e-4));
        }
        world.run_for(3.0);
        for body in [resting, rising] {
            near(world.position(body).y, 0.5, 0.002);
            assert_eq!(world.activity(body), TACTUS_ACTIVITY_ASLEEP);
        }
    }
}

#[test]
fn random_props_go_up_freely_and_come_down_on_top_or_fall_back() {
    for seed in seeds(120) {
        let (random, world) = (&mut Random(seed), World::new());
        world.add_ground(&floors()[seed as usize % 3]);
        let ((shape, radius), clears) = (random_solid(random), random.unit() < 0.7);
        // Its centre starts clear beneath, and rises clear above or just to the top.
        let (depth, height) = (radius + 0.3, if clears { radius + 0.02 * 5000f64.powf(random.unit()) } else { 0.0 });
        let speed = (2.0 * G * (depth + height)).sqrt();
        let velocity = vec3(random.between(-1.0, 1.0) as f32, speed as f32, 0.0);
        let (rotation, spin) =
            (random_rotation(random), random_rotation(random) * Vec3::X * random.between(0.0, 5.0) as f32);
        let spin = if clears && seed % 2 == 0 { spin } else { Vec3::ZERO };
        let [prop, free] =
            [0.0, 200.0].map(|x| world.launch(&collider_def(shape), posed(dvec3(x, -depth, 0.0), rotation), velocity));
        [prop, free].into_iter().for_each(|body| world.set_spin(body, spin.into()));
        let rise = (speed / G / H) as u32;
        for step in 0..rise {
            world.step(1);
            let error = world.velocity(prop).distance(world.velocity(free));
            // One that is out can swing a tip down on the floor.
            let may_hit = spin != Vec3::ZERO && world.position(prop).y > 0.0;
            assert!(error < 1e-3 || may_hit, "seed {seed}: {error} m/s are lost by step {step} of {rise}");
        }
        world.step(rise + 90);
        assert_eq!(world.position(prop).y > 0.0, clears, "seed {seed}: it ends at {}", world.position(prop));
    }
}

#[test]
fn random_props_that_are_part_way_through_a_mesh_cross_its_seams_freely() {
    for seed in seeds(120) {
        let (random, world) = (&mut Random(seed), World::in_space(MODES[seed as usize % 3]));
        world.add_ground(&floors()[2]);
        let ((shape, radius), rotation) = (random_solid(random), random_rotation(random));
        // It rises until its centre is about level with the floor, and then goes sideways.
        let height = radius * random.between(-0.02, 0.02);
        let heading = Quat::from_rotation_y(random.between(0.0, 6.3) as f32);
        let velocity = heading * Vec3::X * 20f64.powf(random.unit()) as f32;
        let prop = world.launch(&collider_def(shape), posed(dvec3(0.3, -2.0 * radius, 0.1), rotation), Vec3::ZERO);
        world.set_velocity(prop, (Vec3::Y * ((height + 2.0 * radius) / (30.0 * H)) as f32).into());
        world.step(30);
        world.set_velocity(prop, velocity.into());
        world.step(60);
        let error = world.velocity(prop).distance(velocity);
        assert!(error < 1e-3, "seed {seed}: {error} m/s are lost of {velocity}");
    }
}

#[test]
fn a_running_character_jumps_through_a_mesh_as_if_it_were_not_there() {
    for seed in seeds(30) {
        let (random, world) = (&mut Random(seed), World::in_mode(MODES[seed as usize % 3]));
        world.add_floor();
        let floor = upward(collider_def(level(20)));
        world.add_with(&body_def(STATIC, at(0.0, 2.2, 0.0)), &floor);
        let run = Quat::from_rotation_y(random.between(0.0, 6.3) as f32) * Vec3::X * random.between(2.0, 6.0) as f32;
        // Its feet come to 3 to 30 cm short of the top.
        let jump = (2.0 * G * random.between(1.9, 2.17)).sqrt() as f32;
        let walkers = [0.0, 30.0].map(|x| Walker::new(&world, x, 0.0, 0.0));
        world.update(H);
        walkers.iter().for_each(|walker| ok(tactus_steer_character(world.raw, walker.body, run.into(), jump)));
        for frame in 0..80 {
            world.update(H);
            let error = walkers[0].feet().distance(walkers[1].feet() - 30.0 * DVec3::X);
            assert!(error < 1e-3, "seed {seed}: it is {error} m off in frame {frame}");
        }
    }
}

#[test]
fn the_edges_of_a_mesh_hold_a_ball_on_a_ridge_and_in_a_slot() {
    // Strips along z, each from one (x, y) to another: a roof, and two ledges that are 0.8 m apart.
    let strips =
        [[(-6.0, -1.0), (-5.0, 0.0)], [(-5.0, 0.0), (-4.0, -1.0)], [(3.0, 0.0), (4.6, 0.0)], [(5.4, 0.0), (7.0, 0.0)]];
    let corners =
        strips.map(|[(x, y), (to_x, to_y)]| [v(x, y, -2.0), v(x, y, 2.0), v(to_x, to_y, 2.0), v(to_x, to_y, -2.0)]);
    let indices = [0u32, 4, 8, 12].map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    let mesh = output(|shape| unsafe {
        tactus_create_mesh_shape(corners.as_ptr().cast(), 16, indices.as_ptr().cast(), 8, shape)
    });
    let world = World::new();
    world.add_ground(&upward(collider_def(mesh)));
    let balls = [-5.0, 5.0].map(|x| world.launch(&collider_def(sphere(0.5)), at(x, 0.6, 0.0), Vec3::ZERO));
    world.step(45);
    near(world.position(balls[0]).y, 0.5, 0.003);
    near(world.position(balls[1]).y, (0.5f64.powi(2) - 0.4f64.powi(2)).sqrt(), 0.003);
}

#[test]
fn a_floor_holds_a_bullet_and_a_heavy_load_and_lets_a_bullet_up() {
    for floor in floors() {
        let world = World::new();
        world.add_ground(&floor);
        let down = world.launch(&collider_def(sphere(0.01)), at(0.3, 3.0, 0.2), Vec3::NEG_Y * 300.0);
        let up = world.launch(&collider_def(sphere(0.01)), at(2.3, -3.0, 0.2), Vec3::Y * 300.0);
        let book = world.launch(&collider_def(cuboid(0.2, 0.01, 0.2)), at(5.0, 0.01, 0.0), Vec3::ZERO);
        world.launch(&collider_def(cube()), at(5.0, 0.7, 0.0), Vec3::ZERO);
        world.step(60);
        near(world.position(down).y, 0.01, 0.001);
        near(world.velocity(up).y, 300.0 - G, 0.01);
        near(world.position(book).y, 0.01, 0.003);
    }
}

#[test]
fn a_gate_is_one_way_in_its_own_frame_and_open_from_the_sides() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let turned = posed(DVec3::ZERO, Quat::from_rotation_z(-std::f32::consts::FRAC_PI_2));
    world.add_with(&body_def(STATIC, turned), &upward(collider_def(cuboid(5.0, 0.5, 5.0))));
    let along = world.add_crate(at(-3.0, -2.0, 0.0), v(3.0, 0.0, 0.0));
    let against = world.add_crate(at(3.0, 2.0, 0.0), v(-3.0, 0.0, 0.0));
    let across = world.add_crate(at(0.0, 0.0, -7.0), v(0.0, 0.0, 3.0));
    world.step(120);
    near(world.position(along).x, 3.0, 1e-3);
    near(world.position(against).x, 1.0, 0.01);
    assert!(world.position(across).abs_diff_eq(dvec3(0.0, 0.0, -1.0), 1e-3));
}

#[test]
fn a_character_jumps_up_through_a_floor_and_lands_on_it_or_falls_back() {
    for ((mode, fps, jitter), floor) in every_loop().zip(floors().into_iter().cycle().skip(1)) {
        let world = World::in_mode(mode);
        world.add_floor();
        world.add_with(&body_def(STATIC, at(0.0, 2.2, 0.0)), &floor);
        let mut walkers =
            [(0.3, 2.6), (3.3, 1.9)].map(|(z, height)| (Walker::new(&world, 0.2, 0.0, z), height, 0.0f64));
        world.update(H);
        for (walker, height, _) in &walkers {
            ok(tactus_steer_character(world.raw, walker.body, v(0.0, 0.0, 0.0), (2.0 * G * height).sqrt() as f32));
        }
        for (_, seconds) in play(fps, jitter, 2.0) {
            world.update(seconds);
            walkers.iter_mut().for_each(|(walker, _, top)| *top = top.max(walker.feet().y));
        }
        for ((walker, height, top), end) in walkers.into_iter().zip([2.2, 0.0]) {
            near(top, height, 0.01);
            near(walker.feet().y, end, 0.002);
            assert!(walker.is_grounded());
        }
    }
}

#[test]
fn a_character_walks_on_one_floor_of_a_mesh_with_its_chest_in_the_next() {
    let corners = |y| [v(-9.0, y, -9.0), v(9.0, y, -9.0), v(9.0, y, 9.0), v(-9.0, y, 9.0)];
    let (vertices, indices) = ([corners(0.0), corners(1.2)], [0u32, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7]);
    let mesh =
        output(|shape| unsafe { tactus_create_mesh_shape(vertices.as_ptr().cast(), 8, indices.as_ptr(), 4, shape) });
    let world = World::new();
    world.add_ground(&upward(collider_def(mesh)));
    let walker = Walker::new(&world, -3.0, 0.0, 0.0);
    ok(tactus_steer_character(world.raw, walker.body, v(3.0, 0.0, 0.0), 0.0));
    world.run_for(2.0);
    assert!(walker.feet().abs_diff_eq(dvec3(3.0, 0.0, 0.0), 0.01), "{}", walker.feet());
}

#[test]
fn a_one_way_lift_picks_up_what_is_over_it_and_comes_down_through_it() {
    for (mode, speed) in MODES.into_iter().flat_map(|mode| [(mode, 3.0), (mode, -3.0)]) {
        let world = World::in_mode(mode);
        world.add_floor();
        let start = if speed > 0.0 { -1.0 } else { 4.0 };
        let lift = world.add_with(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, start, 0.0)), &upward(slab()));
        let (cargo, walker) =
            (world.add_crate(at(0.0, 0.5, 0.0), v(0.0, 0.0, 0.0)), Walker::new(&world, 3.0, 0.0, 0.0));
        for (time, seconds) in play(60.0, 0.2, 2.0) {
            world.move_kinematic(lift, at(0.0, start + speed * time, 0.0));
            world.update(seconds);
        }
        let deck = world.drawn(lift).position.y.max(0.0);
        near(world.drawn(cargo).position.y, deck + 0.5, 0.01);
        near(walker.drawn_feet().y, deck, 0.01);
    }
}

#[test]
fn a_one_way_plane_holds_what_falls_on_it_and_lets_up_what_rises_in_it() {
    let world = World::new();
    world.add_ground(&upward(collider_def(output(|shape| unsafe { tactus_create_plane_shape(shape) }))));
    let (walker, rising) = (Walker::new(&world, 3.0, 1.0, 0.0), world.add_crate(at(0.0, -2.0, 0.0), v(0.0, 9.0, 0.0)));
    ok(tactus_steer_character(world.raw, walker.body, v(0.0, 0.0, 0.0), 0.0));
    world.run_for(0.5);
    near(world.velocity(rising).y, 9.0 - 0.5 * G, 1e-3);
    world.run_for(2.0);
    near(world.position(rising).y, 0.5, 0.002);
    near(walker.feet().y, 0.0, 0.002);
}

#[test]
fn nothing_in_a_heap_is_pressed_through_a_thin_floor() {
    for seed in seeds(2) {
        let (random, world) = (&mut Random(seed), World::new());
        world.add_ground(&floors()[0]);
        let drop = |index: u32| {
            let size = random.between(0.03, 0.4) as f32;
            let shape = [cuboid(size, 0.1 * size, 0.6 * size), capsule(size, 0.1 * size), cuboid(size, size, size)]
                [random.below(3)];
            let place = dvec3(random.between(-1.0, 1.0), 1.0 + 0.2 * f64::from(index), random.between(-1.0, 1.0));
            world.launch(&collider_def(shape), posed(place, random_rotation(random)), Vec3::ZERO)
        };
        let props: Vec<_> = (0..100).map(drop).collect();
        world.step(180);
        let is_lost = |place: DVec3| place.y < -0.1 && place.with_y(0.0).length() < 15.0;
        assert!(!props.iter().any(|&prop| is_lost(world.position(prop))), "seed {seed}");
    }
}
