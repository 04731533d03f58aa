//! The fabric against its formulas.

use super::*;

const DENSITY: f64 = 0.3;

fn at_rate(steps_a_second: u32) -> World<'static> {
    World::with(|def| (def.step_seconds, def.enable_sleep) = (1.0 / f64::from(steps_a_second), 0))
}

#[test]
fn strip_hangs_as_a_catenary() {
    // y = a cosh(x / a) with a = 1 m, from x = -1 to 1; it starts as a V of the same length.
    let (half_length, sag) = (1.0_f32.sinh(), 1.0_f64.cosh() - 1.0);
    let mut mesh = Mesh::grid(41, 3, vec3(-1.0, 0.0, 0.0), Vec3::X * 2.0, Vec3::Z * 0.12);
    mesh.vertices.iter_mut().for_each(|point| point.y = (point.x.abs() - 1.0) * (half_length.powi(2) - 1.0).sqrt());
    for rate in [30, 60, 120] {
        let world = at_rate(rate);
        let strip =
            Cloth::new(&world, &TactusClothDef { damping: 4.0, ..mesh.def() }).pinned([0, 40, 41, 81, 82, 122], 0);
        world.step(4 * rate);
        near(-lowest(&strip.vertices()), sag, 0.02 * sag);
    }
}

#[test]
fn hanging_strip_stretches_by_its_compliance_at_any_step_rate() {
    let mesh = Mesh::grid(3, 11, Vec3::ZERO, Vec3::X * 0.2, Vec3::NEG_Y);
    let def = TactusClothDef {
        stretch_compliance: 0.02,
        shear_compliance: 10.0,
        tether_scale: 0.0,
        damping: 10.0,
        ..mesh.def()
    };
    for rate in [30, 50, 60, 120] {
        let world = at_rate(rate);
        let strip = Cloth::new(&world, &def).pinned(0..3, 0);
        world.step(3 * rate);
        let expected = 0.02 * DENSITY * G / 2.0;
        near(-strip.vertices()[31].y - 1.0, expected, 0.04 * expected);
    }
}

#[test]
fn cantilever_droops_by_its_bend_compliance_at_any_step_rate() {
    // The first two rows clamp it, in effect midway between them.
    let (mesh, length) = (Mesh::grid(5, 7, Vec3::ZERO, Vec3::X * 0.2, Vec3::Z * 0.3), 0.275_f64);
    let droop = |rate: u32, sub_step_rate: f32| {
        let (world, def) =
            (at_rate(rate), TactusClothDef { bend_compliance: 15.0, damping: 10.0, sub_step_rate, ..mesh.def() });
        let strip = Cloth::new(&world, &def).pinned(0..10, 0);
        world.step(2 * rate);
        -f64::from(strip.vertices()[32].y)
    };
    // As stiff as card, it needs shorter sub-steps than the default to reach its formula.
    let (expected, usual) = (15.0 * DENSITY * G * length.powi(4) / 8.0, mesh.def().sub_step_rate);
    for rate in [30, 120] {
        near(droop(rate, 6.0 * usual), expected, 0.15 * expected);
        near(droop(rate, usual) / droop(60, usual), 1.0, 0.01);
    }
}

#[test]
fn curved_rest_shape_is_kept() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let mut mesh = Mesh::sheet(9, 1.0, 0.0);
    mesh.vertices.iter_mut().for_each(|point| point.y = 0.2 * (6.0 * point.x).sin() + point.z * point.z);
    let cloth = Cloth::new(&world, &TactusClothDef { bend_compliance: 10.0, ..mesh.def() });
    world.step(120);
    cloth.vertices().iter().zip(&mesh.vertices).for_each(|(now, rest)| near(now.distance(*rest), 0.0, 1e-3));
}

#[test]
fn sheet_falls_freely_in_a_vacuum_far_from_the_origin() {
    let (world, mesh, place) = (World::new(), Mesh::sheet(6, 1.0, 0.0), dvec3(1e6, 0.0, 1e6));
    let def =
        TactusClothDef { transform: posed(place, Quat::IDENTITY), drag: 0.0, lift: 0.0, damping: 0.0, ..mesh.def() };
    let cloth = Cloth::new(&world, &def);
    for _ in 0..2 * 144 {
        world.update(1.0 / 144.0);
        let fall = (0.5 * G * world.time().display_seconds.powi(2)) as f32;
        near(cloth.drawn(place)[7].distance(mesh.vertices[7] - Vec3::Y * fall), 0.0, 0.02);
    }
}

#[test]
fn level_sheet_falls_at_its_terminal_speed() {
    let (world, mesh) = (World::new(), Mesh::sheet(6, 1.0, 0.0));
    let cloth = Cloth::new(&world, &TactusClothDef { damping: 0.0, ..mesh.def() });
    world.step(60);
    let before = cloth.vertices()[14].y;
    world.step(6);
    let expected = (2.0 * DENSITY * G / 1.2).sqrt();
    near((before - cloth.vertices()[14].y) * 10.0, expected, 0.03 * expected);
}

#[test]
fn wind_lifts_a_tilted_sheet() {
    // At 45° the drag is sin 45° of the head-on force, and the lift sin 45° cos 45° of it times its own coefficient.
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let mesh = Mesh::grid(4, 4, Vec3::ZERO, Vec3::Z, vec3(1.0, -1.0, 0.0));
    let cloth = Cloth::new(&world, &TactusClothDef { density: 30.0, damping: 0.0, ..mesh.def() });
    ok(tactus_set_cloth_wind(world.raw, cloth.id, v(5.0, 0.0, 0.0)));
    world.step(12);
    let (moved, head_on) = (cloth.vertices()[0], 0.5 * (0.6 * 25.0 / 30.0) * 0.2 * 0.2);
    near(moved.x, head_on * 0.5_f64.sqrt(), 0.03 * head_on);
    near(moved.y, head_on * 0.5 * 0.5, 0.03 * head_on);
}
