//! Nothing hops, veers or slows where two pieces of flat ground meet.

use crate::props::*;
use crate::support::*;

fn add_mesh(world: &World, friction: f32) {
    world.add_with(&body_def(TACTUS_BODY_STATIC, at(0.0, 0.0, 0.0)), &surface(flat_mesh(20), friction, 0.0));
}

fn add_cubes(world: &World, friction: f32) {
    let tile = surface(cuboid(1.0, 1.0, 1.0), friction, 0.0);
    for i in 0..144 {
        world.add_with(
            &body_def(TACTUS_BODY_STATIC, at(f64::from(i / 12 * 2 - 2), -1.0, f64::from(i % 12 * 2 - 2))),
            &tile,
        );
    }
}

fn add_mesh_tiles(world: &World, friction: f32) {
    let tile = surface(flat_mesh(2), friction, 0.0);
    for i in 0..36 {
        world.add_with(&body_def(TACTUS_BODY_STATIC, at(f64::from(i / 6 * 4), 0.0, f64::from(i % 6 * 4))), &tile);
    }
}

const GROUNDS: [fn(&World, f32); 3] = [add_mesh, add_cubes, add_mesh_tiles];

#[track_caller]
fn glides(world: &World, body: TactusBodyId, velocity: Vec3, steps: u32, what: &str) {
    let start = world.position(body);
    for step in 0..steps {
        world.step(1);
        let now = world.velocity(body);
        assert!(now.y.abs() < 0.01 && now.distance(velocity) < 0.005 * velocity.length(), "{what}, step {step}: {now}");
    }
    let way = velocity.as_dvec3() * f64::from(steps) * H;
    assert!((world.position(body) - start).distance(way) < 0.005 * way.length(), "{what}: {}", world.position(body));
}

#[test]
fn sliding_bodies_cross_seams_unharmed() {
    let lying = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
    let sliders = [
        (sphere(0.1), 0.1, Quat::IDENTITY),
        (sphere(0.5), 0.5, Quat::IDENTITY),
        (cuboid(0.25, 0.25, 0.25), 0.25, Quat::IDENTITY),
        (cuboid(0.25, 0.25, 0.25), 0.25, Quat::from_rotation_y(0.7)),
        (capsule(0.4, 0.2), 0.2, lying),
        (prism(9, 0.2, 0.5), 0.2, Quat::IDENTITY),
    ];
    for (ground, add_ground) in GROUNDS.iter().enumerate() {
        for (slider, &(shape, height, rotation)) in sliders.iter().enumerate() {
            for (velocity, z, steps) in [
                (vec3(5.0, 0.0, 0.0), 0.3, 180),
                (vec3(5.0, 0.0, 0.0), 1.0, 180),
                (vec3(4.0, 0.0, 3.0), 0.0, 180),
                (vec3(0.7, 0.0, 0.7), 0.0, 240),
                (vec3(24.0, 0.0, 7.0), 0.0, 40),
            ] {
                let world = World::new();
                add_ground(&world, 0.0);
                let def = moving(posed(dvec3(0.0, height, z), rotation), velocity.into());
                let body = world.add_with(&def, &surface(shape, 0.0, 0.0));
                glides(&world, body, velocity, steps, &format!("ground {ground}, slider {slider} at {velocity}"));
            }
        }
    }
}

#[test]
fn a_rolling_ball_crosses_seams_unharmed() {
    for (ground, add_ground) in GROUNDS.iter().enumerate() {
        let world = World::new();
        add_ground(&world, 0.6);
        let def =
            TactusBodyDef { angular_velocity: v(15.0, 0.0, -20.0), ..moving(at(0.0, 0.2, 0.0), v(4.0, 0.0, 3.0)) };
        let ball = world.add_with(&def, &collider_def(sphere(0.2)));
        glides(&world, ball, vec3(4.0, 0.0, 3.0), 180, &format!("ground {ground}"));
    }
}

#[test]
fn a_box_with_friction_slides_as_far_as_on_one_slab() {
    for add_ground in GROUNDS {
        let world = World::new();
        add_ground(&world, 0.2);
        let body =
            world.add_with(&moving(at(0.0, 0.25, 0.3), v(7.0, 0.0, 0.0)), &surface(cuboid(0.25, 0.25, 0.25), 0.2, 0.0));
        world.step(240);
        near(world.position(body).x, 49.0 / (2.0 * 0.2 * G), 0.06);
        near(world.position(body).z, 0.3, 0.03);
    }
}

#[test]
fn a_low_kerb_still_stops_a_box() {
    let world = World::new();
    add_cubes(&world, 0.0);
    world.add(TACTUS_BODY_STATIC, cuboid(1.0, 0.01, 1.0), at(3.0, 0.01, 0.0));
    let body = world.add_with(&moving(at(0.0, 0.1, 0.0), v(1.0, 0.0, 0.0)), &surface(cuboid(0.5, 0.1, 0.5), 0.0, 0.0));
    world.step(240);
    assert!(world.position(body).x < 1.51);
}

#[test]
fn a_plank_with_friction_slides_straight_in_any_direction() {
    for add_ground in GROUNDS {
        for angle in [0.2f32, 0.8, 1.2] {
            let (world, start, way) = (World::new(), dvec3(0.2, 0.02, 0.3), vec3(angle.cos(), 0.0, angle.sin()));
            add_ground(&world, 0.2);
            let def = moving(posed(start, Quat::IDENTITY), (way * 4.0).into());
            let plank = world.add_with(&def, &surface(cuboid(1.0, 0.02, 0.15), 0.2, 0.0));
            world.step(140);
            near(world.position(plank).distance(start + way.as_dvec3() * 16.0 / (2.0 * 0.2 * G)), 0.0, 0.02);
        }
    }
}

#[test]
fn round_bodies_keep_their_footing_on_small_tiles() {
    let (world, mut random) = (sleepless(), Random(3));
    let tile = surface(cuboid(0.25, 0.25, 0.25), 0.0, 0.0);
    for i in 0..900 {
        let place = at(f64::from(i / 30) * 0.5 - 7.0, -0.25, f64::from(i % 30) * 0.5 - 7.0);
        world.add_with(&body_def(TACTUS_BODY_STATIC, place), &tile);
    }
    let lying = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
    for (shape, height, speed) in [(capsule(0.3, 0.1), 0.1, 1.0), (sphere(1.0), 1.0, 8.0)] {
        for _ in 0..40 {
            let (angle, start) = (random.between(0.0, 6.3) as f32, dvec3(random.between(-0.5, 0.5), height, 0.1));
            let velocity = vec3(angle.cos(), 0.0, angle.sin()) * speed;
            let slider = TactusColliderDef { group: 1, ..surface(shape, 0.0, 0.0) };
            let body = world.add_with(&moving(posed(start, lying), velocity.into()), &slider);
            glides(&world, body, velocity, 40, &format!("from {start} at {velocity}"));
            world.destroy_body(body);
        }
    }
}
