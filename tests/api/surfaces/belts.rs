use super::*;

fn belt(velocity: Vec3) -> TactusColliderDef {
    TactusColliderDef { surface_velocity: velocity.into(), ..slab() }
}

#[test]
fn a_crate_and_characters_travel_at_a_static_belts_speed() {
    for (mode, fps, jitter) in every_loop() {
        let world = World::in_mode(mode);
        world.add_ground(&belt(vec3(2.0, 0.0, 0.0)));
        let cargo = world.add_crate(at(0.0, 0.5, 0.0), v(0.0, 0.0, 0.0));
        let [idle, steered, mut moved] = [3.0, 6.0, 9.0].map(|z| Walker::new(&world, 0.0, 0.0, z));
        ok(tactus_steer_character(world.raw, steered.body, v(0.0, 0.0, 0.0), 0.0));
        let (bodies, mut marks) = ([cargo, idle.body, steered.body, moved.body], Vec::new());
        for (time, seconds) in play(fps, jitter, 6.0) {
            moved.steer(Vec3::ZERO, seconds);
            world.update(seconds);
            marks.push((time, bodies.map(|body| world.drawn(body).position.x)));
        }
        let (first, last) = (marks[marks.len() / 3], marks[marks.len() - 1]);
        (0..4).for_each(|at| near((last.1[at] - first.1[at]) / (last.0 - first.0), 2.0, 0.01));
        near(world.velocity(cargo).x, 2.0, 0.001);
        near(idle.state().ground_velocity.x, 2.0, 1e-5);
    }
}

#[test]
fn a_character_that_a_hook_moves_is_carried_too() {
    for mode in MODES {
        let mut world = World::in_mode(mode);
        world.add_ground(&belt(vec3(0.0, 0.0, -3.0)));
        let mut walker = Walker::new(&world, 0.0, 0.0, 0.0);
        let body = walker.body;
        world.hook(TACTUS_HOOK_BEFORE_STEP, 0, move |_, _| walker.steer(Vec3::X, H));
        world.step(30);
        let start = world.position(body);
        world.step(120);
        assert!((world.position(body) - start).abs_diff_eq(dvec3(2.0, 0.0, -6.0), 0.005));
    }
}

#[test]
fn a_character_that_jumps_keeps_the_belts_speed() {
    let world = World::new();
    world.add_ground(&belt(vec3(4.0, 0.0, 0.0)));
    let walker = Walker::new(&world, 0.0, 0.0, 0.0);
    world.run_for(0.5);
    let start = walker.feet();
    ok(tactus_steer_character(world.raw, walker.body, v(0.0, 0.0, 0.0), 5.0));
    world.run_for(0.5);
    assert!(!walker.is_grounded());
    near(walker.feet().x - start.x, 2.0, 0.01);
    world.run_for(1.5);
    near(walker.feet().x - start.x, 8.0, 0.02);
}

#[test]
fn a_sloping_belt_carries_in_its_own_frame() {
    let (world, tilt) = (World::new(), Quat::from_rotation_y(0.7) * Quat::from_rotation_z(0.3));
    world.add_with(&body_def(STATIC, posed(DVec3::ZERO, tilt)), &belt(vec3(1.5, 0.4, 0.0)));
    let cargo = world.add_crate(posed((tilt * vec3(0.0, 0.5, 3.0)).into(), tilt), v(0.0, 0.0, 0.0));
    let walker = Walker::new(&world, 0.0, 0.0, 0.0);
    world.run_for(2.0);
    let starts = [cargo, walker.body].map(|body| world.position(body));
    world.run_for(4.0);
    for (body, start) in [cargo, walker.body].into_iter().zip(starts) {
        near((world.position(body) - start).distance((tilt * Vec3::X * 6.0).into()), 0.0, 0.03);
    }
}

#[test]
fn friction_brings_a_crate_up_to_speed_and_a_ball_to_two_sevenths_of_it() {
    let world = World::new();
    world.add_ground(&belt(vec3(7.0, 0.0, 0.0)));
    let cargo = world.launch(&collider_def(cuboid(0.5, 0.2, 0.5)), at(0.0, 0.2, 0.0), Vec3::ZERO);
    let ball = world.launch(&collider_def(sphere(0.3)), at(0.0, 0.3, 3.0), Vec3::ZERO);
    world.step(30);
    near(world.velocity(cargo).x, 0.6 * G * 0.5, 0.03);
    world.step(60);
    near(world.velocity(ball).x, 2.0, 0.01);
}

#[test]
fn a_hard_landing_takes_the_belts_speed_at_once() {
    let world = World::new();
    world.add_ground(&TactusColliderDef { report_contacts: 1, ..belt(vec3(2.0, 0.0, 0.0)) });
    let cargo = world.launch(&collider_def(cuboid(0.5, 0.1, 0.5)), at(0.0, 0.3, 0.0), Vec3::NEG_Y * 20.0);
    world.step(1);
    near(world.velocity(cargo).x, 2.0, 0.02);
    world.step(30);
    assert!(!world.contacts(cargo).is_empty());
    world.contacts(cargo).iter().for_each(|contact| near(contact.relative_velocity.x, 0.0, 0.01));
}

#[test]
fn a_belt_that_starts_wakes_its_load_and_one_that_stops_lets_it_sleep() {
    for mode in MODES {
        let world = World::in_mode(mode);
        let ground = world.add_ground(&slab());
        let (cargo, walker) =
            (world.add_crate(at(0.0, 0.5, 0.0), v(0.0, 0.0, 0.0)), Walker::new(&world, 0.0, 0.0, 3.0));
        world.run_for(2.0);
        assert_eq!(world.activity(cargo), TACTUS_ACTIVITY_ASLEEP);
        // Under the speed at which things sleep.
        world.edit_collider(ground, |def| def.surface_velocity.x = 0.01);
        world.run_for(10.0);
        [cargo, walker.body].into_iter().for_each(|body| near(world.position(body).x, 0.1, 0.001));
        world.edit_collider(ground, |def| def.surface_velocity.x = 0.0);
        world.run_for(2.0);
        assert_eq!(world.activity(cargo), TACTUS_ACTIVITY_ASLEEP);
    }
}

#[test]
fn a_belt_carries_a_stack_that_is_solved_directly() {
    let world = World::new();
    world.add_ground(&belt(vec3(0.5, 0.0, 0.0)));
    let book = world.launch(&collider_def(cuboid(0.3, 0.01, 0.3)), at(0.0, 0.01, 0.0), Vec3::ZERO);
    let safe = world.launch(
        &TactusColliderDef { density: 8000.0, ..collider_def(cuboid(0.25, 0.15, 0.25)) },
        at(0.0, 0.17, 0.0),
        Vec3::ZERO,
    );
    world.step(120);
    [book, safe].into_iter().for_each(|body| near(world.velocity(body).x, 0.5, 0.001));
}

#[test]
fn a_dynamic_body_drives_on_its_own_tread() {
    let world = World::new();
    world.add_floor();
    let tread = TactusColliderDef { surface_velocity: v(-3.0, 0.0, 0.0), ..collider_def(cuboid(1.0, 0.2, 0.6)) };
    let tank = world.launch(&tread, at(0.0, 0.2, 0.0), Vec3::ZERO);
    world.step(120);
    near(world.velocity(tank).x, 3.0, 0.005);
}

#[test]
fn random_props_come_to_the_speed_of_random_belts() {
    for seed in seeds(40) {
        let (random, world) = (&mut Random(seed), World::new());
        let velocity =
            Quat::from_rotation_y(random.between(0.0, 6.3) as f32) * Vec3::X * random.between(0.1, 3.0) as f32;
        let ground = if seed % 2 == 0 { slab() } else { collider_def(level(100)) };
        world.add_ground(&TactusColliderDef { surface_velocity: velocity.into(), rolling_resistance: 0.2, ..ground });
        let (shape, radius) = random_solid(random);
        let prop =
            world.launch(&collider_def(shape), posed(DVec3::Y * (radius + 0.1), random_rotation(random)), Vec3::ZERO);
        world.step(600);
        let error = world.velocity(prop).distance(velocity);
        assert!(error < 0.005 * velocity.length(), "seed {seed}: {error} m/s from {velocity}");
    }
}

#[test]
fn a_crate_does_not_sleep_on_a_belt_even_when_told_to() {
    let world = World::new();
    world.add_ground(&belt(vec3(1.0, 0.0, 0.0)));
    let cargo = world.add_crate(at(0.0, 0.5, 0.0), v(0.0, 0.0, 0.0));
    for _ in 0..2 {
        ok(tactus_sleep_body(world.raw, cargo));
        world.step(30);
        near(world.velocity(cargo).x, 1.0, 0.001);
    }
}

#[test]
fn cargo_does_not_press_a_character_through_the_wall_at_the_end_of_a_belt() {
    for mass in [10.0, 60.0, 500.0] {
        let world = World::new();
        world.add_ground(&belt(vec3(2.0, 0.0, 0.0)));
        world.add(STATIC, cuboid(0.05, 2.0, 9.0), at(2.05, 2.0, 0.0));
        let walker = Walker::new(&world, 0.0, 0.0, 0.0);
        world.add_with(
            &TactusBodyDef { mass, ..body_def(DYNAMIC, at(-2.0, 0.3, 0.0)) },
            &collider_def(cuboid(0.3, 0.3, 0.3)),
        );
        for _ in 0..600 {
            world.update(H);
            assert!(walker.feet().x < 2.0 - 0.3 + 0.01, "{} behind {mass} kg", walker.feet());
        }
    }
}
