//! Cloth keeps its size at any resolution: no edge is 10% too long after any step.

use super::*;
use std::f64::consts::PI;

/// Runs at 10 m/s from a standing start, and turns about after 0.7 s, over `turn_seconds`. If the runner does not
/// `face_about`, it runs backwards into its cape.
fn sprint(count: u32, turn_seconds: f64, faces_about: bool) {
    let (world, mesh) = (World::new(), Mesh::grid(count, count, vec3(-0.35, 1.5, -0.5), Vec3::Z, Vec3::NEG_Y));
    world.add_floor();
    let (wearer, mut place) = (add_wearer(&world, at(0.0, 0.0, 0.0)), DVec3::ZERO);
    let cape = Cloth::new(&world, &mesh.def()).pinned(0..count, wearer);
    for frame in 1..=100 {
        let angle = PI * ((f64::from(frame) * H - 0.7) / turn_seconds).clamp(0.0, 1.0);
        place += dvec3(angle.cos(), 0.0, -angle.sin()) * 10.0 * H;
        world.move_kinematic(wearer, posed(place, Quat::from_rotation_y(if faces_about { angle as f32 } else { 0.0 })));
        world.update(H);
        let stretch = mesh.stretch(&cape.vertices()).max(mesh.stretch(&cape.drawn(place)));
        assert!(stretch < 0.1, "{count} a side: {stretch} in frame {frame}");
    }
}

#[test]
fn cape_keeps_its_size_on_a_sprinter_who_turns_about_in_one_frame() {
    [16, 64].into_iter().for_each(|count| sprint(count, H, true));
}

#[test]
fn cape_keeps_its_size_on_a_sprinter_who_swerves_round() {
    [16, 64].into_iter().for_each(|count| sprint(count, 0.25, true));
}

#[test]
fn cape_keeps_its_size_on_a_sprinter_who_backs_into_it() {
    [16, 64].into_iter().for_each(|count| sprint(count, H, false));
}

#[test]
fn fine_sheet_with_no_pins_keeps_its_size_on_a_small_ball() {
    let (world, mesh) = (World::new(), Mesh::sheet(64, 2.0, 0.2));
    world.add(TACTUS_BODY_STATIC, sphere(0.1), at(0.0, 0.0, 0.0));
    let cloth = Cloth::new(&world, &mesh.def());
    for _ in 0..80 {
        world.step(1);
        assert!(mesh.stretch(&cloth.vertices()) < 0.1, "{}", mesh.stretch(&cloth.vertices()));
    }
    assert!(lowest(&cloth.vertices()) < -0.9 && cloth.vertices().iter().any(|point| point.y > 0.1));
}

#[test]
fn fine_sheet_with_no_tethers_keeps_its_size_from_two_corners_and_sleeps() {
    let (world, mesh) = (World::new(), Mesh::grid(40, 40, Vec3::ZERO, Vec3::X, Vec3::NEG_Y));
    let def = TactusClothDef { tether_scale: 0.0, density: 3.0, ..mesh.def() };
    let cloth = Cloth::new(&world, &def).pinned([0, 39], 0);
    cloth.settle_with(|now| assert!(mesh.stretch(now) < 0.1, "{}", mesh.stretch(now)));
}

#[test]
fn cloth_that_is_whipped_over_a_rail_gives_the_same_bits_anywhere_and_after_a_restore() {
    let run = |threads: u32, level: u32, mode: u32| {
        let world = World::with(|def| (def.thread_count, def.max_simd_level, def.sync_mode) = (threads, level, mode));
        let mesh = Mesh::grid(48, 48, vec3(-0.5, 1.0, 0.0), Vec3::X, Vec3::NEG_Y);
        let curtain = Cloth::new(&world, &mesh.def()).pinned(0..48, 0);
        let rail = world.add(TACTUS_BODY_KINEMATIC, cuboid(0.3, 0.01, 0.01), at(0.0, 0.5, -0.1));
        world.set_velocity(rail, v(0.0, 0.0, 5.0));
        world.step(5);
        let snapshot = crate::playground::Snapshot::of(*world);
        world.step(5);
        let first = curtain.vertices();
        snapshot.restore(*world);
        world.step(5);
        assert!(curtain.vertices() == first);
        first
    };
    let expected = run(1, solver_def().max_simd_level, MODES[0]);
    assert!(run(2, TACTUS_SIMD_LEVEL_BASELINE, MODES[1]) == expected);
    assert!(run(3, TACTUS_SIMD_LEVEL_AVX2, MODES[2]) == expected);
}
