//! Characters among other bodies.

use super::*;

fn add_box(world: &World, mass: f32, x: f64, friction: f32) -> TactusBodyId {
    let def = TactusBodyDef { mass, ..body_def(TACTUS_BODY_DYNAMIC, at(x, 0.5, 0.0)) };
    world.add_with(&def, &TactusColliderDef { friction, ..collider_def(cube()) })
}

/// Walks at 2 m/s into a box for a second, and gives the box's place and velocity then.
fn push(mode: u32, fps: f64, jitter: f64, mass: f32, friction: f32) -> (f64, f32) {
    let world = World::in_mode(mode);
    world.add_floor();
    let (load, mut walker) = (add_box(&world, mass, 0.0, friction), Walker::new(&world, -0.801, 0.0, 0.0));
    for (_, seconds) in play(fps, jitter, 1.0) {
        walker.steer(Vec3::X * 2.0, seconds);
        world.update(seconds);
        assert!(world.velocity(load).x < 2.05, "{mode} {fps} {mass}: knocked away at {}", world.velocity(load));
    }
    let speed = world.velocity(load).x / world.time().simulation_seconds as f32;
    (world.position(load).x, speed)
}

#[test]
fn a_push_has_the_same_limited_force_at_any_frame_rate() {
    for (mode, fps, jitter) in every_loop() {
        // 500 N: on ice it accelerates 500 kg at 1 m/s², and it cannot overcome the friction of 100 kg.
        let acceleration = push(mode, fps, jitter, 500.0, 0.0).1;
        assert!((acceleration - 1.0).abs() < 0.03, "{mode} {fps} {jitter}: {acceleration}");
        near(push(mode, fps, jitter, 100.0, 0.6).0, 0.0, 2e-3);
        let light = push(mode, fps, jitter, 2.0, 0.6).0;
        assert!((1.7..2.0).contains(&light), "{mode} {fps} {jitter}: {light}");
    }
}

#[test]
fn a_rider_loads_its_support_with_its_weight_and_no_more() {
    for (mode, fps, jitter) in every_loop() {
        let world = World::in_mode(mode);
        let def =
            TactusBodyDef { mass: 700.0, gravity_scale: 0.0, ..body_def(TACTUS_BODY_DYNAMIC, at(0.0, -0.5, 0.0)) };
        let (raft, mut walker) = (world.add_with(&def, &collider_def(cube())), Walker::new(&world, 0.0, 0.0, 0.0));
        world.set_velocity(raft, v(0.0, -0.1, 0.0));
        for (_, seconds) in play(fps, jitter, 1.0) {
            walker.steer(Vec3::ZERO, seconds);
            world.update(seconds);
        }
        near(world.velocity(raft).y, -0.1 - 0.1 * G * world.time().simulation_seconds, 2e-3);
    }
}

#[test]
fn a_box_sleeps_under_a_character_that_stands_still() {
    let world = World::new();
    world.add_floor();
    let (support, mut walker) = (add_box(&world, 5.0, 0.0, 0.6), Walker::new(&world, 0.2, 1.3, 0.0));
    walker.walk(Vec3::ZERO, 60.0, 3.0);
    assert_eq!((world.activity(support), walker.state().ground_body), (TACTUS_ACTIVITY_ASLEEP, support));
    near(walker.feet().distance(dvec3(0.2, 1.0, 0.0)), 0.0, 0.01);
}

#[test]
fn a_moving_wall_pushes_an_idle_character_however_fast_and_thin() {
    for (fps, speed) in [(144.0, 1.0), (30.0, 3.0), (30.0, 30.0)] {
        let world = World::new();
        world.add_floor();
        let (wall, walker) =
            (world.add(KINEMATIC, cuboid(0.05, 1.0, 2.0), at(-0.5, 1.0, 0.0)), Walker::new(&world, 0.0, 0.0, 0.0));
        for (time, seconds) in play(fps, 0.0, 1.0) {
            world.move_kinematic(wall, at(speed * time - 0.5, 1.0, 0.0));
            world.update(seconds);
            near(walker.feet().distance(DVec3::X * (speed * time - 0.15).max(0.0)), 0.0, 2e-3);
        }
        assert_eq!((walker.hits()[0].body, walker.state().is_crushed, walker.is_grounded()), (wall, 0, true));
    }
}

#[test]
fn a_squeezed_character_is_crushed_and_stays_out_of_what_stands_still() {
    for (start, way) in [(dvec3(0.0, 2.9, 0.0), DVec3::NEG_Y), (dvec3(-1.4, 1.1, 0.0), DVec3::X)] {
        let world = World::new();
        world.add_floor();
        world.add(STATIC, cuboid(0.01, 5.0, 5.0), at(0.311, 0.0, 0.0));
        let press = world.add(KINEMATIC, cuboid(1.0, 1.0, 1.0), posed(start, Quat::IDENTITY));
        let walker = Walker::new(&world, 0.0, 0.0, 0.0);
        for travel in (0..=30).chain((0..30).rev()).map(|frame| 0.01 * f64::from(frame) + 0.005) {
            world.move_kinematic(press, posed(start + way * travel, Quat::IDENTITY));
            world.update(H);
            assert_eq!(walker.state().is_crushed, u32::from(travel > 0.11), "{way} at {travel}");
            near(walker.feet().length(), 0.0, 2e-3);
        }
    }
}

#[test]
fn a_crush_between_floors_never_ends_on_the_far_side_of_either() {
    let sheet = || quads(&[[vec3(-2.0, 0.0, -2.0), vec3(-2.0, 0.0, 2.0), vec3(2.0, 0.0, 2.0), vec3(2.0, 0.0, -2.0)]]);
    for (mode, fps, jitter) in every_loop() {
        for (squeeze, speed, is_lift) in [(0.7, 1.0, true), (1.6, 6.0, true), (1.2, 2.0, false), (1.7, 8.0, false)] {
            let world = World::in_mode(mode);
            let [floor, ceiling] = [(0.0, is_lift), (2.5, !is_lift)]
                .map(|(y, moves)| world.add(if moves { KINEMATIC } else { STATIC }, sheet(), at(0.0, y, 0.0)));
            let (mut walker, mut was_crushed, way) = (Walker::new(&world, 0.3, 0.0, 0.2), false, 0.7 + squeeze);
            for (time, seconds) in play(fps, jitter, 2.0 * way / speed + 0.7) {
                let travel = (speed * time).min(2.0 * way + speed * (0.3 - time)).clamp(0.0, way);
                let (body, y) = if is_lift { (floor, travel) } else { (ceiling, 2.5 - travel) };
                world.move_kinematic(body, at(0.0, y, 0.0));
                walker.steer(Vec3::ZERO, seconds);
                world.update(seconds);
                was_crushed |= walker.state().is_crushed != 0;
                let off = walker.feet() - world.position(floor) - dvec3(0.3, 0.0, 0.2);
                assert!(off.length() < 0.01, "{mode} {fps} {squeeze}: {off} at {time}");
            }
            assert!(was_crushed && walker.state().is_crushed == 0 && walker.is_grounded());
        }
    }
}

#[test]
fn characters_block_each_other_unless_their_layers_say_not() {
    for (mask, end) in [(u32::MAX, 1.4), (1, 3.0)] {
        let world = World::new();
        world.add_floor();
        let other = Walker::with(&world, &TactusCharacterDef { layers: 2, ..character_def(p(2.0, 0.0, 0.0)) });
        let mut walker = Walker::with(&world, &TactusCharacterDef { mask, ..character_def(p(0.0, 0.0, 0.0)) });
        walker.walk(Vec3::X * 3.0, 60.0, 1.0);
        near(walker.feet().x, end, 2e-3);
        near(other.feet().distance(DVec3::X * 2.0), 0.0, 1e-4);
    }
}

#[test]
fn settings_read_back_and_a_new_up_turns_the_character() {
    let world = World::new();
    let walker = Walker::new(&world, 1.0, 2.0, 3.0);
    let def = TactusCharacterDef {
        up: v(1.0, 0.0, 0.0),
        mass: 9.0,
        group: 4,
        user_data: 7,
        ..character_def(p(1.0, 2.0, 3.0))
    };
    ok(unsafe { tactus_set_character_def(world.raw, walker.body, &def) });
    ok(tactus_turn_character(world.raw, walker.body, quat(Quat::from_rotation_y(1.0))));
    world.update_kinematics();
    assert_eq!(
        sized::<TactusCharacterDef>(|def, size| unsafe { tactus_get_character_def(world.raw, walker.body, def, size) }),
        def
    );
    near(world.ray(p(5.0, 2.0, 3.0), v(-5.0, 0.0, 0.0)).point.x, 2.8, 1e-4);
}

#[test]
fn bad_calls_on_characters_are_refused() {
    let world = World::new();
    let (floor, body, raw) = (world.add_floor(), Walker::new(&world, 0.0, 0.0, 0.0).body, world.raw);
    let (bad, state, def) =
        (TACTUS_ERROR_INVALID_ARGUMENT, TACTUS_ERROR_INVALID_STATE, character_def(p(0.0, 0.0, 0.0)));
    for (def, name) in [
        (TactusCharacterDef { radius: 0.0, ..def }, "`def.radius`"),
        (TactusCharacterDef { height: 0.5, ..def }, "`def.height`"),
        (TactusCharacterDef { max_slope: 45.0, ..def }, "`def.max_slope`"),
        (TactusCharacterDef { up: v(0.0, f32::NAN, 0.0), ..def }, "`def.up"),
        (TactusCharacterDef { mass: f32::NAN, ..def }, "`def.mass`"),
    ] {
        refused(unsafe { tactus_create_character(raw, &def, &mut 0) }, bad, name);
        refused(unsafe { tactus_set_character_def(raw, body, &def) }, bad, name);
    }
    refused(unsafe { tactus_create_character(raw, &def, null_mut()) }, bad, "`body` is null");
    refused(tactus_move_character(raw, body, v(f32::NAN, 0.0, 0.0)), bad, "`displacement`");
    refused(tactus_steer_character(raw, body, v(0.0, 0.0, 0.0), -1.0), bad, "`jump_speed`");
    refused(tactus_move_character(raw, floor, v(0.0, 0.0, 0.0)), state, "no character");
    refused(tactus_move_kinematic(raw, body, at(1.0, 0.0, 0.0)), state, "is a character");
    refused(tactus_attach_body(raw, body, floor, at(1.0, 0.0, 0.0)), state, "is a character");
    refused(tactus_set_linear_velocity(raw, body, v(1.0, 0.0, 0.0)), state, "is a character");
    refused(tactus_destroy_collider(raw, world.ray(p(0.0, 3.0, 0.0), v(0.0, -2.0, 0.0)).collider), state, "capsule");
    assert_eq!(world.bodies().len(), 2);
}
