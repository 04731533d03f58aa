//! Characters among things that are much lighter than they are.

use super::*;

fn add_prop(world: &World, mass: f32, shape: TactusShapeId, transform: TactusTransform) -> TactusBodyId {
    world.add_with(&TactusBodyDef { mass, ..body_def(TACTUS_BODY_DYNAMIC, transform) }, &collider_def(shape))
}

#[test]
fn what_is_trodden_on_throws_nobody_and_stays_above_the_floor() {
    let floor = [vec3(-99.0, 0.0, -99.0), vec3(-99.0, 0.0, 99.0), vec3(99.0, 0.0, 99.0), vec3(99.0, 0.0, -99.0)];
    for round in 0..90u32 {
        let (world, gait) = (World::in_mode(MODES[round as usize / 3 % 3]), [1.5, 5.0][round as usize % 2]);
        world.add(STATIC, quads(&[floor]), at(0.0, 0.0, 0.0));
        let (mass, shape, y) = match round % 3 {
            0 => (0.4, sphere(0.04), 0.04),
            1 => (0.4, cuboid(0.04, 0.04, 0.04), 0.04),
            _ => (2.0, cuboid(0.3, 0.0075, 0.05), 0.0075),
        };
        let place = posed(dvec3(1.0, y, 0.002 * f64::from(round)), Quat::from_rotation_y(round as f32));
        let (prop, mut walker) = (add_prop(&world, mass, shape, place), Walker::new(&world, 0.0, 0.0, 0.0));
        for (_, seconds) in play(60.0, 0.2, 2.0) {
            walker.steer(Vec3::X * gait, seconds);
            world.update(seconds);
            assert!(walker.feet().y < 0.15 && vector(walker.state().ground_velocity) == Vec3::ZERO, "round {round}");
            assert!(world.position(prop).y > 0.0 && world.velocity(prop).length() < 2.0 * gait, "round {round}");
        }
        assert!(walker.feet().x > 1.4 * f64::from(gait), "round {round}: held up at {}", walker.feet());
    }
}

#[test]
fn a_crate_is_not_shot_from_under_the_feet() {
    for (mass, speed) in [(5.0, 0.5), (1.0, 0.3), (20.0, 0.5), (5.0, 3.0)] {
        let world = World::new();
        world.add_floor();
        let prop = add_prop(&world, mass, cuboid(0.25, 0.25, 0.25), at(0.0, 0.25, 0.0));
        let mut walker = Walker::new(&world, 0.0, 0.5, 0.0);
        for frame in 0..240 {
            walker.steer(Vec3::X * speed * f32::from(frame > 30), H);
            world.update(H);
            // Tipping over from balance would give it 1.2 m/s.
            assert!(world.velocity(prop).length() < 1.2, "{mass} kg at {speed} m/s: {}", world.velocity(prop));
        }
        assert!(walker.feet().y < 1e-3 && walker.feet().x > 0.55);
    }
}

#[test]
fn a_fast_board_slips_under_the_feet() {
    let world = World::new();
    world.add_floor();
    let def = TactusBodyDef {
        mass: 20.0,
        linear_velocity: v(8.0, 0.0, 0.0),
        ..body_def(TACTUS_BODY_DYNAMIC, at(-3.0, 0.02, 0.0))
    };
    world.add_with(&def, &TactusColliderDef { friction: 0.0, ..collider_def(cuboid(1.0, 0.02, 1.0)) });
    let mut walker = Walker::new(&world, 0.0, 0.0, 0.0);
    let way = walker.walk(Vec3::ZERO, 60.0, 1.0);
    assert!(way.iter().any(|feet| feet.y > 0.03) && way.iter().all(|feet| feet.length() < 0.1));
}

#[test]
fn a_board_that_is_jerked_away_leaves_its_rider_behind() {
    for mode in MODES {
        let world = World::in_mode(mode);
        world.add_floor();
        let board = add_prop(&world, 15.0, cuboid(0.6, 0.02, 0.6), at(0.0, 0.02, 0.0));
        let mut walker = Walker::new(&world, 0.0, 0.04, 0.0);
        walker.walk(Vec3::ZERO, 60.0, 0.2);
        world.set_velocity(board, v(9.0, 0.0, 0.0));
        assert!(vector(walker.state().ground_velocity).length() < 0.01, "mode {mode}");
        // It goes along for the step in which that happens.
        assert!(walker.walk(Vec3::ZERO, 60.0, 1.0).iter().all(|feet| feet.length() < 2.0 * 9.0 * H), "mode {mode}");
    }
}

#[test]
fn a_character_that_is_put_in_a_prop_gets_out_of_it() {
    let world = World::new();
    world.add_floor();
    let prop = add_prop(&world, 3.0, cuboid(0.02, 0.4, 0.2), at(0.1, 0.4, 0.0));
    let mut walker = Walker::new(&world, 0.0, 0.0, 0.0);
    walker.walk(Vec3::ZERO, 60.0, 0.5);
    near(walker.feet().distance(DVec3::X * -0.22), 0.0, 3e-3);
    near(world.position(prop).distance(dvec3(0.1, 0.4, 0.0)), 0.0, 3e-3);
}

#[test]
fn a_light_pallet_on_a_cart_passes_on_the_carts_motion() {
    let world = World::new();
    world.add_floor();
    let def = TactusBodyDef { mass: 400.0, ..body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.2, 0.0)) };
    let cart = world.add_with(&def, &TactusColliderDef { friction: 0.0, ..collider_def(cuboid(0.8, 0.2, 0.8)) });
    let pallet = add_prop(&world, 2.0, cuboid(0.2, 0.05, 0.2), at(0.0, 0.45, 0.0));
    let mut walker = Walker::new(&world, 0.0, 0.5, 0.0);
    walker.walk(Vec3::ZERO, 60.0, 0.2);
    [cart, pallet].into_iter().for_each(|body| world.set_velocity(body, v(2.0, 0.0, 0.0)));
    walker.walk(Vec3::ZERO, 60.0, 1.0);
    assert_eq!(walker.state().ground_body, pallet);
    near(walker.feet().x, 2.0, 0.04);
}

#[test]
fn a_rod_that_has_got_under_the_foot_is_not_pressed_into_a_bank() {
    for seed in 0..300 {
        let (world, mut random) = (World::new(), Random(seed));
        let mut between = |least: f64, most: f64| random.between(least, most) as f32;
        let slope = between(45.0, 70.0).to_radians();
        let (tilt, foot) = (Quat::from_rotation_x(-slope), Vec3::Z * 0.302 * (0.5 * slope).tan());
        let bank = [[-9.0, 0.0], [-9.0, 9.0], [9.0, 9.0], [9.0, 0.0]].map(|[x, z]| foot + tilt * vec3(x, 0.0, z));
        world.add_floor();
        world.add(STATIC, quads(&[bank]), at(0.0, 0.0, 0.0));
        let mut walker = Walker::new(&world, 0.0, 0.0, 0.0);
        walker.walk(Vec3::ZERO, 60.0, 0.1);
        // It lies on the bank, about where the capsule touches that.
        let radius = between(0.003, 0.015);
        let place = (foot + tilt * vec3(between(-0.05, 0.05), radius, between(0.15, 0.35))).as_dvec3();
        let lie = tilt * Quat::from_rotation_y(between(-1.5, 1.5)) * Quat::from_rotation_x(90f32.to_radians());
        let def = TactusBodyDef { mass: 0.008, ..body_def(TACTUS_BODY_DYNAMIC, posed(place, lie)) };
        let rod = world.add_with(&def, &TactusColliderDef { friction: 1.5, ..collider_def(capsule(0.2, radius)) });
        let gait = Vec3::X * between(-1.5, 1.5);
        for _ in 0..40 {
            walker.walk(gait, 60.0, H);
            let height = (tilt.inverse() * (world.position(rod).as_vec3() - foot)).y;
            // It sinks into the bank as far as into the foot, which lets go at half its radius and 0.5 mm.
            assert!(height > 0.5 * radius - 5e-4, "seed {seed}: a rod of radius {radius} is {height} m above the bank");
        }
    }
}

#[test]
fn a_plank_that_is_blown_up_into_a_character_is_not_pressed_through_the_wall_beside_it() {
    let wall = [vec3(0.302, -1.0, -9.0), vec3(0.302, -1.0, 9.0), vec3(0.302, 9.0, 9.0), vec3(0.302, 9.0, -9.0)];
    for seed in 0..200 {
        let (world, mut random) = (World::new(), Random(seed));
        let mut between = |least: f64, most: f64| random.between(least, most) as f32;
        world.add_floor();
        world.add(STATIC, quads(&[wall]), at(0.0, 0.0, 0.0));
        let place = posed(dvec3(0.0, 0.012, 0.0), Quat::from_rotation_y(between(0.0, 3.0)));
        let plank = add_prop(&world, 0.7, cuboid(0.2, 0.012, 0.15), place);
        let mut walker = Walker::new(&world, 0.0, 0.024, 0.0);
        walker.walk(Vec3::ZERO, 60.0, 0.1);
        world.set_velocity(plank, v(between(0.0, 4.0), between(3.0, 9.0), between(-1.0, 1.0)));
        for _ in 0..30 {
            walker.walk(Vec3::ZERO, 60.0, H);
            assert!(world.position(plank).x < 0.302 - 0.006, "seed {seed}: at {}", world.position(plank));
        }
    }
}

#[test]
fn a_landing_on_a_light_crate_ends_the_momentum_of_the_last_ground() {
    let world = World::new();
    world.add_floor();
    let def = TactusBodyDef { linear_velocity: v(5.0, 0.0, 0.0), ..body_def(KINEMATIC, at(0.0, 1.0, 0.0)) };
    world.add_with(&def, &collider_def(cuboid(0.5, 0.1, 0.5)));
    add_prop(&world, 60.0, cuboid(2.0, 0.1, 2.0), at(3.5, 0.1, 0.0));
    let mut walker = Walker::new(&world, 0.0, 1.1, 0.0);
    walker.walk(Vec3::ZERO, 60.0, 0.1);
    walker.walk(Vec3::Z * 4.0, 60.0, 0.25);
    assert!(!walker.is_grounded() && walker.state().ground_velocity.x > 4.9);
    for _ in 0..500 {
        walker.walk(Vec3::ZERO, 500.0, 0.002);
        // The crate may take the landing's momentum, which is 2.7 m/s for the two.
        assert!(!walker.is_grounded() || vector(walker.state().ground_velocity).length() < 2.8);
    }
    assert!(walker.is_grounded() && walker.feet().y > 0.19);
}
