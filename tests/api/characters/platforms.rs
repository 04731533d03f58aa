//! Characters on moving supports.

use super::*;
use std::cell::RefCell;

/// A deck whose top is at its origin.
fn add_deck(world: &World, def: &TactusBodyDef) -> TactusBodyId {
    world.add_with(def, &TactusColliderDef { offset: at(0.0, -0.25, 0.0), ..collider_def(cuboid(5.0, 0.25, 5.0)) })
}

fn add_lift(world: &World) -> TactusBodyId {
    add_deck(world, &body_def(KINEMATIC, at(0.0, 0.0, 0.0)))
}

/// A dynamic deck that keeps its velocity under a rider.
fn add_barge(world: &World, velocity: Vec3) -> TactusBodyId {
    let def = body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.0, 0.0));
    add_deck(world, &TactusBodyDef { linear_velocity: velocity.into(), mass: 1e8, gravity_scale: 0.0, ..def })
}

fn add_blade(world: &World) -> TactusBodyId {
    world.add(KINEMATIC, cuboid(0.4, 0.02, 0.05), at(0.0, 20.0, 0.0))
}

fn drawn_on(world: &World, deck: TactusBodyId, walker: &Walker) -> DVec3 {
    local(world.drawn(deck), walker.drawn_feet())
}

/// How far from the top of the drawn blade a ray down onto it hits.
fn ray_error(world: &World, blade: TactusBodyId, use_drawn_poses: u32) -> f64 {
    let top = position_of(world.drawn(blade)) + DVec3::Y * 0.02;
    let filter = TactusQueryFilter { use_drawn_poses, ..query_filter() };
    let hit = world.filtered_ray((top + DVec3::Y * 0.2).into(), v(0.0, -1.0, 0.0), &filter);
    if hit.body == blade { (hit.point.y - top.y).abs() } else { f64::INFINITY }
}

#[test]
fn feet_and_blade_stay_with_an_animated_platform_in_any_order_of_creation() {
    let motions: [fn(f64) -> TactusTransform; 6] = [
        |time| at(0.0, 3.0 * time, 0.0),
        |time| at(0.0, -2.0 * time, 2.0 * time),
        |time| at(0.0, 2.4 * (0.5 - (time - 0.5).abs()), 0.0),
        |time| at(2.0 * (5.0 * time).sin(), 0.0, 0.0),
        |time| posed(DVec3::Y * time, Quat::from_rotation_y(2.0 * time as f32)),
        |time| posed(DVec3::ZERO, Quat::from_rotation_z(0.3 * (4.0 * time as f32).sin())),
    ];
    for (index, (mode, fps, jitter)) in every_loop().enumerate() {
        for (which, motion) in motions.iter().enumerate() {
            let world = World::in_mode(mode);
            let (lift, mut walker, blade) = if (index + which) % 2 == 0 {
                (add_lift(&world), Walker::new(&world, 2.0, 0.0, 1.0), add_blade(&world))
            } else {
                let (blade, walker) = (add_blade(&world), Walker::new(&world, 2.0, 0.0, 1.0));
                (add_lift(&world), walker, blade)
            };
            world.attach(blade, walker.body, at(0.8, 1.2, 0.0));
            for (time, seconds) in play(fps, jitter, 1.0) {
                walker.steer(Vec3::ZERO, seconds);
                world.move_kinematic(lift, motion(time));
                world.update(seconds);
                let feet = drawn_on(&world, lift, &walker);
                assert!(feet.distance(dvec3(2.0, 0.0, 1.0)) < 1e-3, "{mode} {fps} {which} at {time}: {feet}");
                assert_eq!(walker.state().ground_body, lift);
                near(position_of(world.drawn(blade)).y - walker.drawn_feet().y, 1.2, 1e-3);
                near(ray_error(&world, blade, 0), 0.0, 1e-3);
            }
        }
    }
}

#[test]
fn a_rider_turns_with_its_platform_and_reads_its_velocity() {
    let world = World::new();
    let (lift, walker) = (add_lift(&world), Walker::new(&world, 2.0, 0.0, 0.0));
    for (time, seconds) in play(60.0, 0.0, 1.0) {
        world.move_kinematic(lift, posed(DVec3::ZERO, Quat::from_rotation_y(time as f32)));
        world.update(seconds);
    }
    near(rotation_of(world.transform(walker.body)).dot(Quat::from_rotation_y(1.0)), 1.0, 1e-6);
    near(vector(walker.state().ground_velocity).distance(Vec3::Y.cross(walker.feet().as_vec3())), 0.0, 1e-2);
}

#[test]
fn feet_and_blade_stay_with_a_fast_dynamic_platform_while_walking() {
    for (mode, fps, jitter) in every_loop() {
        for velocity in [vec3(30.0, 0.0, 0.0), vec3(0.0, 8.0, 3.0), vec3(0.0, -8.0, 0.0)] {
            let world = World::in_mode(mode);
            let (mut walker, blade) = (Walker::new(&world, 0.0, 0.0, 0.0), add_blade(&world));
            let barge = add_barge(&world, velocity);
            world.attach(blade, walker.body, at(0.8, 1.2, 0.0));
            world.update_kinematics();
            for (time, seconds) in play(fps, jitter, 1.0) {
                walker.steer(Vec3::Z * 2.0, seconds);
                world.update(seconds);
                let feet = drawn_on(&world, barge, &walker);
                assert!(feet.distance(DVec3::Z * 2.0 * time) < 1e-3, "{mode} {fps} {velocity} at {time}: {feet}");
                near(ray_error(&world, blade, 1), 0.0, 1e-3);
            }
        }
    }
}

#[test]
fn a_jump_from_a_moving_platform_is_drawn_as_the_same_parabola_with_no_pop() {
    let velocities = [vec3(0.0, -3.0, 0.0), vec3(0.0, 6.0, 0.0), vec3(20.0, 0.0, 0.0), vec3(4.0, -8.0, 0.0)];
    for (mode, fps, jitter) in every_loop() {
        for (velocity, is_dynamic) in velocities.into_iter().flat_map(|velocity| [(velocity, false), (velocity, true)])
        {
            let world = World::in_mode(mode);
            let deck = if is_dynamic { add_barge(&world, velocity) } else { add_lift(&world) };
            let mut walker = Walker::new(&world, 0.0, 0.0, 0.0);
            let (mut jumped_at, mut last_error) = (None, DVec3::ZERO);
            world.update_kinematics();
            for (time, seconds) in play(fps, jitter, 2.2) {
                if time > 1.0 && jumped_at.is_none() {
                    (walker.climb, jumped_at) = (3.0, Some(time - seconds));
                }
                walker.steer(Vec3::ZERO, seconds);
                if !is_dynamic {
                    world.move_kinematic(deck, posed(velocity.as_dvec3() * time, Quat::IDENTITY));
                }
                world.update(seconds);
                let flight = jumped_at.map_or(0.0, |start| time - start);
                let error =
                    drawn_on(&world, deck, &walker) - DVec3::Y * (3.0 * flight - 0.5 * G * flight * flight).max(0.0);
                // The asynchronous delay adapts to jitter, which changes a dynamic deck's drawn speed by up to 3%.
                let adapts = is_dynamic && jitter > 0.0 && mode == TACTUS_SYNC_MODE_ASYNCHRONOUS;
                let allowed = 2e-3 + if adapts { 0.035 * f64::from(velocity.length()) * seconds } else { 0.0 };
                let pop = error.distance(std::mem::replace(&mut last_error, error));
                assert!(pop < allowed, "{mode} {fps} {jitter} {velocity} {is_dynamic} at {flight}: {pop}");
            }
            near(last_error.y, 0.0, 1e-3);
            assert!(walker.is_grounded());
            if is_dynamic {
                near(world.velocity(deck).distance(velocity), 0.0, 1e-3);
            }
        }
    }
}

#[test]
fn a_character_moved_by_a_hook_is_drawn_smoothly_on_an_animated_lift() {
    for (mode, fps, _) in every_loop().filter(|each| each.2 == 0.0) {
        let walker = RefCell::new(None::<Walker>);
        let mut world = World::in_mode(mode);
        let lift = add_lift(&world);
        walker.replace(Some(Walker::new(&world, -2.0, 0.0, 0.0)));
        world.hook(TACTUS_HOOK_BEFORE_STEP, 0, |_, _| walker.borrow_mut().as_mut().unwrap().steer(Vec3::X * 2.0, H));
        for (time, seconds) in play(fps, 0.0, 1.5) {
            world.move_kinematic(lift, at(0.0, 3.0 * time, 0.0));
            world.update(seconds);
            let feet = drawn_on(&world, lift, walker.borrow().as_ref().unwrap());
            let expected = DVec3::X * (2.0 * world.time().display_seconds - 2.0);
            assert!(time < 0.5 || feet.distance(expected) < 1e-3, "{mode} {fps} at {time}: {}", feet - expected);
        }
    }
}

#[test]
fn a_rider_is_not_disturbed_by_cargo_beside_or_under_it() {
    for (mode, fps, jitter) in every_loop() {
        let world = World::in_mode(mode);
        let lift = add_lift(&world);
        let def = body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.5, 0.0));
        let cargo = world.add_with(&TactusBodyDef { mass: 200.0, ..def }, &collider_def(cube()));
        let (beside, on_top) = (Walker::new(&world, -0.82, 0.0, 0.0), Walker::new(&world, 0.1, 1.0, 0.0));
        for (time, seconds) in play(fps, jitter, 2.0) {
            let travel = (time - 0.5).max(0.0).powi(2);
            world.move_kinematic(lift, at(travel, travel, 0.0));
            world.update(seconds);
            near(drawn_on(&world, lift, &beside).distance(DVec3::X * -0.82), 0.0, 1e-3);
            near(drawn_on(&world, cargo, &on_top).distance(dvec3(0.1, 0.5, 0.0)), 0.0, 1e-3);
        }
    }
}

#[test]
fn a_wall_scrapes_a_rider_off_its_place_and_a_lost_support_drops_it() {
    let world = World::new();
    let (lift, mut walker) = (add_lift(&world), Walker::new(&world, 0.0, 0.0, 0.0));
    world.add(STATIC, cuboid(0.02, 1.0, 5.0), at(1.0, 1.1, 0.0));
    for (time, seconds) in play(30.0, 0.0, 0.2) {
        world.move_kinematic(lift, at(20.0 * time, 0.0, 0.0));
        world.update(seconds);
    }
    near(walker.feet().distance(DVec3::X * 0.68), 0.0, 2e-3);
    world.destroy_body(lift);
    world.update_kinematics();
    assert!(!walker.is_grounded());
    walker.walk(Vec3::ZERO, 60.0, 0.5);
    assert!(walker.feet().y < -1.0);
}

#[test]
fn teleports_move_a_rider_alone_or_with_its_platform() {
    let world = World::new();
    let (lift, walker) = (add_lift(&world), Walker::new(&world, 1.0, 0.0, 0.0));
    world.add(STATIC, cube(), at(4.0, 1.0, 0.0));
    world.update(H);
    world.teleport(lift, at(8.0, 0.0, 0.0));
    world.update(H);
    near(walker.drawn_feet().distance(DVec3::X * 9.0), 0.0, 1e-4);
    world.teleport(walker.body, at(50.0, 3.0, 0.0));
    world.move_kinematic(lift, at(9.0, 0.0, 0.0));
    world.update(H);
    assert_eq!((walker.drawn_feet(), walker.is_grounded()), (dvec3(50.0, 3.0, 0.0), false));
}

#[test]
fn a_second_phase_changes_nothing_and_an_idle_character_does_not_move() {
    let world = World::in_mode(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let barge = add_barge(&world, vec3(5.0, 1.0, 0.0));
    world.add(STATIC, cube(), at(0.0, -0.5, 30.0));
    let mut walkers = [(-1.0, 0.0), (1.0, 0.0), (0.0, 30.0)].map(|(x, z)| Walker::new(&world, x, 0.0, z));
    for (time, seconds) in play(144.0, 0.2, 1.0) {
        walkers.iter_mut().zip([2.0, -2.0, 0.0]).for_each(|(walker, speed)| walker.steer(Vec3::X * speed, seconds));
        world.update(seconds);
        let look = || (world.bits(), world.time(), [walkers[0].body, barge].map(|body| world.drawn(body)));
        let before = look();
        world.update_kinematics();
        assert_eq!(look(), before);
        assert!(!world.moved().contains(&walkers[2].body) || time < 0.1);
    }
}

#[test]
fn a_deck_that_is_stopped_and_spun_takes_no_rider_through_a_wall() {
    for (round, (mode, fps, jitter)) in every_loop().enumerate() {
        let (world, is_jumping) = (World::in_mode(mode), round / 3 % 2 == 1);
        let def =
            TactusBodyDef { linear_velocity: v(60.0, 0.0, 0.0), ..body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.0, 0.0)) };
        add_deck(&world, &TactusBodyDef { mass: 1e5, gravity_scale: 0.0, ..def });
        // One corner hits a post, and the other side swings on under a thin wall.
        world.add(STATIC, cuboid(0.2, 0.2, 0.2), at(30.0 + 0.13 * round as f64, -0.25, 4.9));
        let wall = [vec3(-99.0, 0.1, -3.6), vec3(99.0, 0.1, -3.6), vec3(99.0, 9.0, -3.6), vec3(-99.0, 9.0, -3.6)];
        world.add(STATIC, quads(&[wall]), at(0.0, 0.0, 0.0));
        let walker = Walker::new(&world, -4.5, 0.0, -3.28);
        for (time, seconds) in play(fps, jitter, 0.55) {
            let jump = if is_jumping && time > 0.2 { 5.0 } else { 0.0 };
            ok(tactus_steer_character(world.raw, walker.body, v(0.0, 0.0, 0.0), jump));
            world.update(seconds);
            let feet = walker.feet();
            assert!(feet.z > -3.6 || feet.y < -1.0, "round {round}: at {feet} after {time} s");
        }
    }
}

#[test]
fn a_character_that_jumps_does_not_lift_another_through_a_ceiling() {
    for (mode, fps, jitter) in every_loop() {
        let world = World::in_mode(mode);
        world.add_floor();
        let ceiling = [vec3(-9.0, 2.1, -9.0), vec3(9.0, 2.1, -9.0), vec3(9.0, 2.1, 9.0), vec3(-9.0, 2.1, 9.0)];
        world.add(STATIC, quads(&[ceiling]), at(0.0, 0.0, 0.0));
        let [lower, upper] = [0.0, 1.002]
            .map(|y| Walker::with(&world, &TactusCharacterDef { height: 1.0, ..character_def(p(0.0, y, 0.0)) }));
        for (time, seconds) in play(fps, jitter, 1.5) {
            ok(tactus_steer_character(world.raw, upper.body, v(0.0, 0.0, 0.0), 0.0));
            ok(tactus_steer_character(world.raw, lower.body, v(0.0, 0.0, 0.0), 5.0 * f32::from(time > 0.2)));
            world.update(seconds);
            // It has 0.1 m over its head, and is crushed by no more than one frame of the jump.
            assert!(upper.feet().y < 1.11 + 5.0 * 1.2 / fps, "mode {mode} at {fps} fps: {}", upper.feet());
        }
    }
}

#[test]
fn a_dynamic_deck_that_is_put_past_a_wall_takes_its_rider() {
    for (mode, is_shifted) in MODES.into_iter().flat_map(|mode| [(mode, false), (mode, true)]) {
        let world = World::in_mode(mode);
        let (barge, mut walker) = (add_barge(&world, Vec3::Z), Walker::new(&world, 0.0, 0.0, 0.0));
        world.add(STATIC, cuboid(0.02, 1.0, 9.0), at(4.0, 1.1, 0.0));
        walker.walk(Vec3::ZERO, 60.0, 0.2);
        match is_shifted {
            true => ok(tactus_shift_body(world.raw, barge, p(8.0, 0.0, 0.0))),
            false => world.teleport(barge, at(8.0, 0.0, 0.2)),
        }
        near(walker.walk(Vec3::ZERO, 60.0, 0.2).last().unwrap().x, 8.0, 1e-3);
    }
}

#[test]
fn a_deck_that_is_hurled_at_a_ceiling_or_along_one_takes_no_rider_through_it_or_through_a_wall() {
    for (round, (mode, fps, jitter)) in every_loop().flat_map(|each| [each; 2]).enumerate() {
        let (world, is_upward) = (World::in_mode(mode), round % 2 == 0);
        let (deck, roof) = (add_lift(&world), if is_upward { 1.81 } else { 1.5 });
        let ceiling = [[-9.0, -9.0], [9.0, -9.0], [9.0, 9.0], [-9.0, 9.0]].map(|[x, z]| vec3(x, roof, z));
        let wall = [[0.01, -9.0], [0.01, 9.0], [9.0, 9.0], [9.0, -9.0]].map(|[y, z]| vec3(0.31, y, z));
        world.add(STATIC, quads(&[ceiling, wall]), at(0.0, 0.0, 0.0));
        let mut walker = Walker::new(&world, 0.0, 0.0, 0.0);
        walker.walk(Vec3::ZERO, 60.0, 0.1);
        for (time, seconds) in play(fps, jitter, 0.2) {
            let (way, top) = if is_upward { (DVec3::Y, 1.3) } else { (DVec3::X, 4.0) };
            world.move_kinematic(deck, posed(way * (50.0 * time).min(top), Quat::IDENTITY));
            walker.steer(Vec3::ZERO, seconds);
            world.update(seconds);
            let feet = walker.feet();
            assert!(feet.x < 0.31 && feet.y < 1.31, "round {round}: at {feet}");
            assert!(walker.state().is_crushed != 0 || is_upward && feet.y < 0.03, "round {round}");
        }
    }
}
