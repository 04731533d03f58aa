//! A prop that something holds back.

use super::*;

/// The near face of a wall, along x.
const WALL: f64 = 2.0;

fn add_wall(world: &World, restitution: f32) -> TactusBodyId {
    let collider = TactusColliderDef { restitution, report_contacts: 1, ..collider_def(cuboid(0.005, 9.0, 9.0)) };
    world.add_with(&body_def(TACTUS_BODY_STATIC, at(WALL + 0.005, 0.0, 0.0)), &collider)
}

#[test]
fn a_prop_stops_at_a_thin_wall_keeps_still_on_it_and_comes_back() {
    for (seed, (mode, fps, jitter)) in (0..).zip((0..4).flat_map(|_| every_loop())) {
        let (world, mut random) = (World::in_mode(mode), Random(seed));
        let (mass, speed) = (10f64.powf(random.between(-1.5, 1.7)), 10f64.powf(random.between(0.0, 1.5)));
        let (depth, bounce) = (random.between(0.005, 0.8), [0.0, 0.9][random.below(2)]);
        let ((holder, prop), _) = (add_held(&world, mass as f32), add_wall(&world, bounce));
        let (most, case) = (WALL - HALF - HAND.x + depth, (seed, mode, fps, mass, speed, depth, bounce));
        let mut rest = None;
        for (time, seconds) in play(fps, jitter, 4.0) {
            let x = if time < 3.0 { (speed * time).min(most) } else { (most - 3.0 * (time - 3.0)).max(0.0) };
            world.move_kinematic(holder, at(x, 0.0, 0.0));
            world.update(seconds);
            let drawn = position_of(world.drawn(prop));
            assert!(drawn.x.max(world.position(prop).x) < WALL - HALF + 0.005, "{drawn} at {time}: {case:?}");
            if (2.5..3.0).contains(&time) {
                let force = world.contacts(prop).iter().map(|contact| f64::from(contact.impulse) / H).sum::<f64>();
                assert!(drawn.x > WALL - HALF - 0.003 && force < 1000.0, "{drawn} with {force} N: {case:?}");
                assert!(drawn.distance(*rest.get_or_insert(drawn)) < 5e-4, "{drawn} from {rest:?}: {case:?}");
            }
        }
        assert!(drawn_slip(&world, holder, prop) < 1e-4, "{case:?}");
    }
}

#[test]
fn a_prop_slides_along_a_wall_with_the_hand() {
    for (mode, mass) in MODES.into_iter().flat_map(|mode| [0.2, 20.0].map(|mass| (mode, mass))) {
        let world = World::in_mode(mode);
        let ((holder, prop), _) = (add_held(&world, mass), add_wall(&world, 0.0));
        for (time, seconds) in play(60.0, 0.0, 3.0) {
            world.move_kinematic(holder, at((3.0 * time).min(1.3), 0.0, 2.0 * time));
            world.update(seconds);
            assert!(time < 1.5 || world.velocity(prop).distance(Vec3::Z * 2.0) < 0.5, "{}", world.velocity(prop));
        }
        near(world.position(prop).z, 6.0, 0.15);
    }
}

#[test]
fn props_of_any_shape_come_to_rest_in_a_corner_that_they_are_turned_into() {
    for seed in 0..60 {
        let (world, mut random) = (World::in_mode(MODES[seed % 3]), Random(seed as u64));
        let [x, y, z] = [0.5, 0.2, 0.3].map(|most| random.between(0.02, most) as f32);
        let shape = [cuboid(x, y, z), capsule(x, y), sphere(z)][seed / 3 % 3];
        let def = TactusBodyDef {
            mass: 10f32.powf(random.between(-1.0, 1.5) as f32),
            ..body_def(TACTUS_BODY_DYNAMIC, place(HAND))
        };
        let prop =
            world.add_with(&def, &TactusColliderDef { restitution: [0.0, 0.7][seed % 2], ..collider_def(shape) });
        let holder = world.create_body(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, 0.0, 0.0)));
        grip(&world, prop, &grip_def(holder));
        world.add_floor();
        add_wall(&world, 0.0);
        let turn = Vec3::from([(); 3].map(|()| random.between(-1.0, 1.0) as f32));
        let (goal, mut rest) = (dvec3(WALL + random.between(-0.1, 0.3), random.between(-0.2, 0.4), 0.0), None);
        for (time, seconds) in play(90.0, 0.2, 4.0) {
            let (share, pose) = ((2.0 * time).min(1.0), world.drawn(prop));
            let rotation = Quat::from_scaled_axis(turn * share as f32);
            world.move_kinematic(holder, posed(HAND.lerp(goal, share) - rotation.as_dquat() * HAND, rotation));
            world.update(seconds);
            assert!(pose.position.x < WALL && pose.position.y > 0.0, "{seed}: {pose:?}");
            let tip = position_of(pose) + rotation_of(pose).as_dquat() * DVec3::splat(0.1);
            assert!(time < 3.5 || tip.distance(*rest.get_or_insert(tip)) < 2e-3, "{seed}: {tip} from {rest:?}");
        }
    }
}

#[test]
fn a_prop_pushes_a_light_crate_and_not_a_heavy_one() {
    for (mass, moves) in [(20.0, true), (500.0, false)] {
        let world = World::new();
        let ((holder, prop), _) = (add_held(&world, 10.0), world.add_floor());
        let def = TactusBodyDef { mass, ..body_def(TACTUS_BODY_DYNAMIC, at(3.1, 1.0, 0.0)) };
        let obstacle = world.add_with(&def, &collider_def(cuboid(2.0, 1.0, 1.0)));
        let hand = TactusGripDef { hand: at(0.8, 0.5, 0.0), ..grip_def(holder) };
        grip(&world, prop, &hand);
        for (time, seconds) in play(60.0, 0.0, 3.0) {
            world.move_kinematic(holder, at((0.5 * time).min(0.9), 0.0, 0.0));
            world.update(seconds);
        }
        near(world.position(obstacle).x, if moves { 3.9 } else { 3.1 }, 0.05);
    }
}

#[test]
fn a_hand_lifts_no_more_than_its_force() {
    for (mass, lifts) in [(95.0, true), (110.0, false)] {
        let world = World::new();
        let (floor, prop) = (world.add_floor(), add_prop(&world, HAND.with_y(HALF), mass));
        let holder = world.create_body(&body_def(TACTUS_BODY_STATIC, world.transform(floor)));
        grip(&world, prop, &grip_def(holder));
        run(&world, 4.0);
        near(world.position(prop).y, if lifts { HAND.y - 0.5 } else { HALF }, 1e-3);
    }
}

#[test]
fn a_character_on_a_train_is_drawn_with_its_prop_on_this_side_of_the_trains_wall() {
    for ((mode, fps, jitter), is_posed) in every_loop().flat_map(|each| [(each, true), (each, false)]) {
        let world = World::in_mode(mode);
        let train = world.create_body(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, 0.0, 0.0)));
        for (offset, shape) in
            [(at(0.0, -0.5, 0.0), cuboid(9.0, 0.5, 3.0)), (at(WALL + 0.05, 1.0, 0.0), cuboid(0.05, 1.0, 3.0))]
        {
            world.create_collider(train, &TactusColliderDef { offset, ..collider_def(shape) });
        }
        let (mut hero, prop) = (Walker::new(&world, -2.0, 0.0, 0.0), add_prop(&world, HAND - DVec3::X * 2.0, 5.0));
        world.set_velocity(prop, v(50.0, 0.0, 0.0));
        (!is_posed).then(|| world.set_velocity(train, v(50.0, 0.0, 0.0)));
        grip(&world, prop, &grip_def(hero.body));
        for (time, seconds) in play(fps, jitter, 3.0) {
            is_posed.then(|| world.move_kinematic(train, at(50.0 * time, 0.0, 0.0)));
            hero.steer(Vec3::X * if time > 0.5 { 4.0 } else { 0.0 }, seconds);
            world.update(seconds);
            let drawn = local(world.drawn(train), position_of(world.drawn(prop)));
            let is_right =
                if time > 1.5 { (drawn.x - WALL + HALF).abs() < 0.005 } else { drawn.x < WALL - HALF + 0.005 };
            assert!(is_right, "{drawn} at {time}: {:?}", (mode, fps, jitter, is_posed));
        }
    }
}

#[test]
fn a_prop_is_lifted_through_a_one_way_floor_and_is_not_lowered_through_it() {
    for (mode, fps, jitter) in every_loop() {
        let world = World::in_mode(mode);
        let (holder, prop) = add_held(&world, 5.0);
        let floor = TactusColliderDef { one_way_direction: v(0.0, 1.0, 0.0), ..collider_def(cuboid(5.0, 0.05, 5.0)) };
        world.add_with(&body_def(TACTUS_BODY_STATIC, at(0.0, 1.95, 0.0)), &floor);
        for (time, seconds) in play(fps, jitter, 2.0) {
            world.move_kinematic(
                holder,
                at(0.0, if time < 1.0 { 2.0 * time } else { (5.0 - 3.0 * time).max(0.5) }, 0.0),
            );
            world.update(seconds);
            let is_right = if time < 1.2 {
                drawn_slip(&world, holder, prop) < 1e-4
            } else {
                world.drawn(prop).position.y > 1.995 + HALF
            };
            assert!(is_right, "{time}: {:?}", (mode, fps, jitter));
        }
    }
}
