//! Zones of their own gravity or damping.

use super::*;

fn add_zone(world: &Solver, def: &TactusVolumeDef) -> Volume {
    Volume::new(world, STATIC, cuboid(50.0, 50.0, 50.0), at(0.0, 0.0, 0.0), def)
}

#[test]
fn a_zone_replaces_gravity_for_a_body_whose_centre_is_in_it() {
    for mode in MODES {
        let world = World::in_mode(mode);
        add_zone(&world, &gravity_zone(v(0.0, 2.0, 1.0)));
        let [inside, scaled, outside] = [49.9, 0.0, -50.1].map(|x| world.add_crate(at(x, 0.0, 0.0), v(0.0, 0.0, 0.0)));
        ok(tactus_set_gravity_scale(world.raw, scaled, 3.0));
        world.step(60);
        near(world.velocity(inside).distance(vec3(0.0, 2.0, 1.0)), 0.0, 1e-3);
        near(world.velocity(scaled).distance(vec3(0.0, 6.0, 3.0)), 0.0, 1e-3);
        near(world.velocity(outside).y, -G, 1e-3);
        assert_eq!(vector(immersion(&world, inside).gravity), vec3(0.0, 2.0, 1.0));
    }
}

#[test]
fn a_body_that_leaves_a_zone_falls_again() {
    let world = World::new();
    add_zone(&world, &gravity_zone(v(0.0, 0.0, 0.0)));
    let body = world.add_crate(at(45.0, 0.0, 0.0), v(10.0, 0.0, 0.0));
    world.step(30);
    assert_eq!(world.velocity(body).y, 0.0);
    world.step(60);
    near(world.velocity(body).y, -G, 0.2);
}

#[test]
fn a_sleeper_that_is_shot_in_a_weightless_zone_does_not_drop() {
    let world = World::new();
    add_zone(&world, &gravity_zone(v(0.0, 0.0, 0.0)));
    let target = add_prop(&world, sphere(0.5), 10.0, at(0.0, 0.0, 0.0));
    settle(&world, target);
    let bullet = add_prop(&world, sphere(0.05), 8000.0, at(-11.0, 0.0, 0.0));
    world.set_velocity(bullet, v(100.0, 0.0, 0.0));
    world.step(10);
    assert!(world.velocity(target).x > 10.0);
    near(world.velocity(target).y, 0.0, 1e-3);
}

#[test]
fn damping_adds_to_a_bodys_own_and_draws_it_to_the_current() {
    let world = World::in_space(MODES[0]);
    add_zone(
        &world,
        &TactusVolumeDef { linear_damping: 2.0, angular_damping: 0.5, current: v(0.0, 0.0, 1.0), ..nothing() },
    );
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(10.0, 0.0, 0.0));
    ok(tactus_set_damping(world.raw, body, 0.0, 1.0));
    world.set_spin(body, v(0.0, 10.0, 0.0));
    world.step(60);
    near(world.velocity(body).x, 10.0 * (-2f64).exp(), 1e-3);
    near(world.velocity(body).z, 1.0 - (-2f64).exp(), 1e-3);
    near(world.spin(body).y, 10.0 * (-1.5f64).exp(), 1e-3);
}

#[test]
fn each_effect_comes_from_the_highest_priority_and_then_the_newest() {
    let world = World::new();
    let old = add_zone(&world, &gravity_zone(v(1.0, 0.0, 0.0)));
    add_zone(&world, &gravity_zone(v(2.0, 0.0, 0.0)));
    add_zone(&world, &TactusVolumeDef { priority: 9, linear_damping: 4.0, ..nothing() });
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
    let terminal_speed = || (world.step(180), world.velocity(body).x).1;
    near(terminal_speed(), 2.0 / 4.0, 0.01);
    old.set(&gravity_zone(v(3.0, 0.0, 0.0)));
    near(terminal_speed(), 2.0 / 4.0, 0.01);
    old.set(&TactusVolumeDef { priority: 1, ..gravity_zone(v(3.0, 0.0, 0.0)) });
    near(terminal_speed(), 3.0 / 4.0, 0.01);
}

#[test]
fn a_stack_rests_and_sleeps_on_the_ceiling_of_an_upside_down_room() {
    let world = World::new();
    add_zone(&world, &gravity_zone(v(0.0, 9.81, 0.0)));
    world.add_floor();
    let crates = [-2.0, -3.2, -4.4].map(|y| world.add_crate(at(0.0, y, 0.0), v(0.0, 0.0, 0.0)));
    settle(&world, crates[2]);
    near(world.position(crates[2]).y, -3.5, 0.01);
}
