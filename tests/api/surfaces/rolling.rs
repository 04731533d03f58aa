use super::*;

fn resisting(shape: TactusShapeId, rolling_resistance: f32) -> TactusColliderDef {
    TactusColliderDef { rolling_resistance, ..collider_def(shape) }
}

/// Rolls along x at `speed`, on its side.
fn roll(world: Solver, def: &TactusColliderDef, radius: f32, speed: f32) -> TactusBodyId {
    let on_side = posed(DVec3::Y * f64::from(radius), Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    let body = world.launch(def, on_side, Vec3::X * speed);
    world.set_spin(body, v(0.0, 0.0, -speed / radius));
    body
}

/// A torque of `μ m g r` slows what rolls by `μ g / (1 + k)`, where its inertia is `k m r²`.
fn stopping_distance(speed: f64, resistance: f64, k: f64) -> f64 {
    speed * speed * (1.0 + k) / (2.0 * resistance * G)
}

#[test]
fn a_ball_stops_where_its_resistance_says_and_sleeps() {
    for mode in MODES {
        let world = World::in_mode(mode);
        world.add_floor();
        let ball = roll(*world, &resisting(sphere(0.11), 0.05), 0.11, 3.0);
        world.run_for(11.0);
        near(world.position(ball).x, stopping_distance(3.0, 0.05, 0.4), 0.1);
        assert_eq!(world.activity(ball), TACTUS_ACTIVITY_ASLEEP);
    }
}

#[test]
fn random_balls_and_wheels_stop_where_their_resistance_says() {
    for seed in seeds(40) {
        let (random, world) = (&mut Random(seed), World::new());
        let (radius, resistance) = ((0.02 * 100f64.powf(random.unit())) as f32, random.between(0.02, 0.3));
        let (shape, k) = if seed % 2 == 0 {
            (sphere(radius), 0.4)
        } else {
            (cylinder(radius * random.between(0.3, 3.0) as f32, radius), 0.5)
        };
        // The greater of the two counts, whichever has it.
        let [own, grounds] =
            if random.unit() < 0.5 { [resistance, 0.01] } else { [0.0, resistance] }.map(|value| value as f32);
        let ground = if seed / 2 % 2 == 0 { slab() } else { collider_def(level(100)) };
        world.add_ground(&TactusColliderDef { rolling_resistance: grounds, ..ground });
        let speed = random.between(1.0, 3.0);
        let body = roll(*world, &resisting(shape, own), radius, speed as f32);
        world.step(1500);
        let (way, expected) = (world.position(body).x, stopping_distance(speed, resistance, k));
        assert!((way / expected - 1.0).abs() < 0.03, "seed {seed}: {way} m for {expected}, at a radius of {radius}");
    }
}

#[test]
fn a_ball_holds_on_a_slope_up_to_its_resistance_and_rolls_down_a_steeper() {
    for (mode, degrees) in MODES.into_iter().flat_map(|mode| [(mode, 2.0f64), (mode, 2.8), (mode, 5.0)]) {
        let world = World::with(|def| (def.sync_mode, def.enable_sleep) = (mode, 0));
        let (angle, tilt) =
            (degrees.to_radians(), Quat::from_rotation_y(0.4) * Quat::from_rotation_z(degrees.to_radians() as f32));
        world.add_with(&body_def(STATIC, posed(DVec3::ZERO, tilt)), &slab());
        let start = DVec3::from(tilt * Vec3::Y * 0.3);
        let ball = world.launch(&resisting(sphere(0.3), 0.05), posed(start, Quat::IDENTITY), Vec3::ZERO);
        world.run_for(10.0);
        let way = 0.5 * 100.0 * (G * (angle.sin() - 0.05 * angle.cos()) / 1.4).max(0.0);
        near(world.position(ball).distance(start), way, 0.002 + 0.02 * way);
    }
}

#[test]
fn a_ball_that_spins_on_the_spot_is_slowed() {
    let world = World::new();
    world.add_floor();
    let ball = world.launch(&resisting(sphere(0.2), 0.05), at(0.0, 0.2, 0.0), Vec3::ZERO);
    world.set_spin(ball, v(0.0, 20.0, 0.0));
    world.step(120);
    near(world.spin(ball).y, 20.0 - 2.0 * 0.05 * G / (0.4 * 0.2), 0.1);
    world.step(180);
    assert_eq!(world.activity(ball), TACTUS_ACTIVITY_ASLEEP);
}

#[test]
fn a_heavy_load_on_light_rollers_is_slowed_by_its_own_weight() {
    [100.0, 1000.0, 10_000.0].into_iter().for_each(slow_on_rollers);
}

fn slow_on_rollers(density: f32) {
    let world = World::new();
    world.add_floor();
    for x in [-1.5, -0.5, 0.5, 1.5] {
        let roller = roll(*world, &resisting(cylinder(0.5, 0.05), 0.02), 0.05, 0.25);
        world.teleport(roller, TactusTransform { position: p(x, 0.05, 0.0), ..world.transform(roller) });
    }
    let load = world.launch(
        &TactusColliderDef { density, ..collider_def(cuboid(3.0, 0.5, 0.5)) },
        at(0.0, 0.6, 0.0),
        Vec3::X * 0.5,
    );
    world.step(60);
    // Each roller has two such torques, and turns at half the load's speed over its radius.
    near(world.velocity(load).x, 0.5 - 0.02 * G, 0.01);
}
