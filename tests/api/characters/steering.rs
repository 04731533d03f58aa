//! Characters that are given a velocity and a jump, and the way that is up for them.

use super::*;

impl Walker {
    fn want(&self, velocity: Vec3, jump: f32) {
        ok(tactus_steer_character(self.solver.raw, self.body, velocity.into(), jump));
    }
}

#[test]
fn a_steered_jump_is_a_parabola_that_keeps_a_platforms_momentum() {
    for ((mode, fps, jitter), speed) in every_loop().flat_map(|each| [(each, 0.0), (each, 30.0)]) {
        let world = World::in_mode(mode);
        let deck = world.add(KINEMATIC, cuboid(20.0, 0.5, 20.0), at(0.0, -0.5, 0.0));
        let (walker, mut leap) = (Walker::new(&world, 0.0, 0.0, 0.0), None);
        walker.want(Vec3::Z * 2.0, 0.0);
        for (time, seconds) in play(fps, jitter, 2.0) {
            world.move_kinematic(deck, at(speed * time, -0.5, 0.0));
            if time > 0.5 && leap.is_none() {
                walker.want(Vec3::Z * 2.0, 5.0);
                leap = Some(time - seconds);
            }
            world.update(seconds);
            let flown = leap.map_or(0.0, |leap| time - leap);
            let expected = dvec3(speed * time, (5.0 * flown - 0.5 * G * flown * flown).max(0.0), 2.0 * time);
            assert!(
                walker.feet().distance(expected) < 2e-3,
                "{mode} {fps} {speed}: {} at {time}",
                walker.feet() - expected
            );
            near(walker.state().climb_speed, if walker.is_grounded() { 0.0 } else { 5.0 - G * flown }, 1e-3);
        }
    }
}

#[test]
fn a_ceiling_ends_a_jump_and_there_is_no_second_one_in_the_air() {
    let world = World::new();
    world.add_floor();
    world.add(STATIC, cuboid(5.0, 0.5, 5.0), at(0.0, 2.6, 0.0));
    let walker = Walker::new(&world, 0.0, 0.0, 0.0);
    world.update(H);
    let frames = (0..).take_while(|_| {
        walker.want(Vec3::ZERO, 5.0);
        world.update(H);
        !walker.is_grounded()
    });
    // Up 0.3 m at 5 m/s, and down from rest.
    near(frames.count() as f64 * H, 0.064 + (0.6 / G).sqrt(), 1.5 * H);
}

#[test]
fn a_steered_character_falls_until_it_is_moved_and_climbs_with_no_gravity() {
    let world = World::new();
    let walker = Walker::new(&world, 0.0, 0.0, 0.0);
    walker.want(Vec3::Y, 0.0);
    (0..60).for_each(|_| world.update(H));
    near(walker.feet().y, -0.5 * G, 1e-3);
    ok(tactus_set_gravity_scale(world.raw, walker.body, 0.0));
    (0..60).for_each(|_| world.update(H));
    near(walker.feet().y, 1.0 - 0.5 * G, 1e-3);
    walker.shift(Vec3::X);
    (0..60).for_each(|_| world.update(H));
    near(walker.feet().distance(dvec3(1.0, 1.0 - 0.5 * G, 0.0)), 0.0, 1e-3);
}

#[test]
fn steering_keeps_its_pace_from_a_hook_while_frames_turn_it_and_in_steps_by_hand() {
    let mut world = World::new();
    world.add_floor();
    let [hooked, plain] = [0.0, 5.0].map(|z| Walker::new(&world, 0.0, 0.0, z));
    plain.want(Vec3::X * 2.0, 0.0);
    (0..60).for_each(|_| world.step(1));
    near(plain.feet().x, 2.0, 1e-3);

    let body = hooked.body;
    world.hook(TACTUS_HOOK_BEFORE_STEP, 0, move |solver, _| {
        ok(tactus_steer_character(solver.raw, body, v(2.0, 0.0, 0.0), 0.0))
    });
    for frame in 0..144 {
        ok(tactus_turn_character(world.raw, body, quat(Quat::from_rotation_y(0.01 * frame as f32))));
        world.update(1.0 / 144.0);
    }
    near(hooked.feet().x, 2.0, 1e-3);
}

#[test]
fn the_default_up_opposes_gravity() {
    for (gravity, up) in [(Vec3::NEG_Z * 9.81, Vec3::Z), (Vec3::X, Vec3::NEG_X), (Vec3::ZERO, Vec3::Y)] {
        let world = World::with(|def| def.gravity = gravity.into());
        world.add(STATIC, cuboid(5.0, 5.0, 5.0), posed(up.as_dvec3() * -5.0, Quat::IDENTITY));
        let walker = Walker::with(&world, &character_def((up.as_dvec3() * gravity.length().min(0.5) as f64).into()));
        walker.want(Vec3::ZERO, 0.0);
        (0..90).for_each(|_| world.update(H));
        let def: TactusCharacterDef =
            sized(|def, size| unsafe { tactus_get_character_def(world.raw, walker.body, def, size) });
        assert!(walker.is_grounded() && walker.feet().length() < 2e-3 && vector(def.up) == up, "{up}");
        near(world.ray((up.as_dvec3() * 3.0).into(), (up * -3.0).into()).fraction, 0.4, 1e-3);
    }
}

#[test]
fn a_character_in_a_steep_gully_stands_walks_along_it_and_jumps() {
    for (degrees, fall) in [(55.0f32, 0.0f32), (80.0, 0.0), (60.0, 0.3)] {
        let (world, tilt) = (World::new(), Quat::from_rotation_x(fall));
        for side in [-1.0, 1.0] {
            let rotation = tilt * Quat::from_rotation_z(side * degrees.to_radians());
            world.add(STATIC, cuboid(9.0, 0.5, 9.0), posed((rotation * Vec3::NEG_Y * 0.5).as_dvec3(), rotation));
        }
        let walker = Walker::new(&world, 0.02, 2.0, 0.0);
        let run = |velocity, jump, frames| {
            let start = walker.feet();
            walker.want(velocity, jump);
            (0..frames).for_each(|_| world.update(H));
            walker.feet() - start
        };
        run(Vec3::ZERO, 0.0, 90);
        assert!(walker.is_grounded() && run(Vec3::ZERO, 0.0, 30).length() < 1e-4, "{degrees}");
        near(run(Vec3::Z * 2.0, 0.0, 60).z, 2.0, 0.02);
        near(run(Vec3::Z * -2.0, 0.0, 60).z, -2.0, 0.02);
        near(run(Vec3::ZERO, 5.0, 30).y, 2.5 - 0.125 * G, 0.01);
    }
}

#[test]
fn a_jump_is_whole_between_walls_that_are_not_quite_upright() {
    let world = World::new();
    world.add_floor();
    // At the top of the jump, each has come 0.15 mm nearer.
    for side in [-1.0, 1.0] {
        let lean = Quat::from_rotation_z(5e-5 * side as f32);
        world.add(STATIC, cuboid(0.1, 4.0, 1.0), posed(dvec3(0.401 * side, 0.0, 0.0), lean));
    }
    let (walker, mut top) = (Walker::new(&world, 0.0, 0.0, 0.0), 0.0f64);
    for frame in 0..90 {
        ok(tactus_steer_character(world.raw, walker.body, v(1.0, 0.0, 0.0), 5.0 * f32::from(frame == 5)));
        world.update(H);
        top = top.max(walker.feet().y);
    }
    assert!((top - 25.0 / (2.0 * G)).abs() < 0.01 && walker.feet().y < 1e-3, "{top} m, and ends at {}", walker.feet());
}

#[test]
fn a_jump_ends_in_a_pocket_between_a_wall_and_an_overhang() {
    let world = World::new();
    world.add_floor();
    world.add(STATIC, cuboid(0.1, 4.0, 1.0), at(-0.401, 0.0, 0.0));
    // It leans 30 degrees over the head, which meets it after a rise of 0.1 m.
    let (lean, head) = (Quat::from_rotation_z(30f32.to_radians()), dvec3(0.0, 1.6, 0.0));
    world.add(STATIC, cuboid(0.1, 2.0, 1.0), posed(head + (lean * Vec3::X * 0.4).as_dvec3(), lean));
    let (walker, mut frames_aloft) = (Walker::new(&world, 0.0, 0.0, 0.0), 0);
    for frame in 0..90 {
        ok(tactus_steer_character(world.raw, walker.body, v(0.0, 0.0, 0.0), 5.0 * f32::from(frame == 5)));
        world.update(H);
        frames_aloft += u32::from(!walker.is_grounded());
    }
    let flight = 0.1 / 5.0 + (2.0 * 0.1 / G).sqrt();
    assert!((f64::from(frames_aloft) * H - flight).abs() < 2.0 * H, "{frames_aloft} frames");
}
