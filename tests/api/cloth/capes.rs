//! Cloth on a moving body.

use super::*;

const RATES: [f64; 4] = [30.0, 45.0, 60.0, 144.0];

/// Checks that the drawn pins are on the drawn body, and returns the worst stretch.
#[track_caller]
fn check_cape(world: &World, cape: Cloth, wearer: TactusBodyId) -> f32 {
    let (mesh, pose) = (Mesh::cape(), world.drawn(wearer));
    let drawn = cape.drawn(position_of(pose));
    for (pin, rest) in drawn.iter().zip(&mesh.vertices[..16]) {
        near(pin.distance(rotation_of(pose) * *rest), 0.0, 1e-4);
    }
    mesh.stretch(&drawn)
}

/// The worst stretch over three seconds in which `drive(world, wearer, time)` is called in each frame.
fn wear(mode: u32, fps: f64, mut drive: impl FnMut(&World, TactusBodyId, f64)) -> f32 {
    let world = World::in_mode(mode);
    world.add_floor();
    let wearer = add_wearer(&world, at(0.0, 0.0, 0.0));
    let cape = Cloth::new(&world, &Mesh::cape().def()).pinned(0..16, wearer);
    let (mut time, mut worst) = (0.0, 0.0);
    for frame in frames(fps, 0.2).take(3 * fps as usize) {
        time += frame;
        drive(&world, wearer, time);
        world.update(frame);
        worst = check_cape(&world, cape, wearer).max(worst);
    }
    worst
}

#[test]
fn cape_stays_on_a_runner_through_a_teleport() {
    for (mode, fps) in MODES.into_iter().flat_map(|mode| RATES.map(|fps| (mode, fps))) {
        let (mut shift, mut last) = (0.0, 0.0);
        let stretch = wear(mode, fps, |world, wearer, time| {
            if time > 1.5 && shift == 0.0 {
                shift = 100.0;
                world.teleport(wearer, at(last + shift, 0.0, 0.0));
            }
            last = 6.0 * time;
            world.move_kinematic(wearer, at(last + shift, 0.0, 0.0));
        });
        assert!(stretch < 0.1, "{stretch} in mode {mode} at {fps} fps");
    }
}

#[test]
fn cape_stays_on_a_character_who_runs_on_a_lift() {
    for (mode, fps) in MODES.into_iter().flat_map(|mode| [(mode, 30.0), (mode, 144.0)]) {
        let world = World::in_mode(mode);
        let lift = world.add(TACTUS_BODY_KINEMATIC, cuboid(200.0, 0.5, 5.0), at(0.0, -0.5, 0.0));
        let def = sized(|def, size| unsafe { tactus_character_def_init(def, size) });
        let runner = output(|body| unsafe { tactus_create_character(world.raw, &def, body) });
        let cape = Cloth::new(&world, &Mesh::cape().def()).pinned(0..16, runner);
        for frame in 1..=2 * fps as u32 {
            if frame == fps as u32 {
                world.teleport(runner, posed(world.position(runner) + 100.0 * DVec3::X, Quat::IDENTITY));
            }
            world.move_kinematic(lift, at(0.0, 2.0 * f64::from(frame) / fps - 0.5, 0.0));
            ok(tactus_move_character(world.raw, runner, v(6.0 / fps as f32, -0.01, 0.0)));
            world.update(1.0 / fps);
            let stretch = check_cape(&world, cape, runner);
            assert!(stretch < 0.1, "{stretch} in mode {mode} at {fps} fps");
        }
        near(world.position(runner).distance(dvec3(112.0, 4.0, 0.0)), 0.0, 0.1);
    }
}

#[test]
fn cape_holds_when_its_wearer_stops_dead_after_running_any_way() {
    let stretches = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::Y, dvec3(-0.6, 0.0, 0.8)].map(|way| {
        wear(TACTUS_SYNC_MODE_ASYNCHRONOUS, 60.0, |world, wearer, time| {
            world.move_kinematic(wearer, posed(way * 6.0 * time.min(1.5), Quat::IDENTITY));
        })
    });
    assert!(stretches.iter().all(|&stretch| stretch < 0.1), "{stretches:?}");
}

#[test]
fn cape_holds_when_its_wearer_turns_about_in_one_frame() {
    let stretches = RATES.map(|fps| {
        wear(TACTUS_SYNC_MODE_SYNCHRONOUS, fps, |world, wearer, time| {
            let heading = Quat::from_rotation_y(if time < 1.5 { 0.0 } else { 3.1 });
            world.move_kinematic(wearer, posed(DVec3::X * 6.0 * time.min(3.0 - time), heading));
        })
    });
    assert!(stretches.iter().all(|&stretch| stretch < 0.1), "{stretches:?}");
}

#[test]
fn teleport_keeps_the_shape_of_a_hanging_cape() {
    for mode in MODES {
        let world = World::with(|def| (def.sync_mode, def.enable_sleep) = (mode, 0));
        let wearer = add_wearer(&world, at(0.0, 0.0, 0.0));
        let cape = Cloth::new(&world, &Mesh::cape().def()).pinned(0..16, wearer);
        (0..30).for_each(|_| world.update(H));
        let (before, place, turn) = (cape.drawn(DVec3::ZERO), dvec3(1e6, 50.0, -1e6), Quat::from_rotation_y(2.0));
        world.teleport(wearer, posed(place, turn));
        for _ in 0..30 {
            cape.drawn(place).iter().zip(&before).for_each(|(now, was)| near(now.distance(turn * *was), 0.0, 1e-3));
            world.update(H);
        }
    }
}

#[test]
fn cape_put_on_a_runner_starts_on_it() {
    for mode in MODES {
        let world = World::in_mode(mode);
        let (wearer, mut cape) = (add_wearer(&world, at(0.0, 0.0, 0.0)), None);
        for frame in 1..90 {
            let transform = at(6.0 * f64::from(frame) / 45.0, 0.0, 0.0);
            world.move_kinematic(wearer, transform);
            if frame == 20 {
                let mesh = Mesh::cape();
                cape = Some(Cloth::new(&world, &TactusClothDef { transform, ..mesh.def() }).pinned(0..16, wearer));
            }
            world.update(1.0 / 45.0);
            assert!(cape.is_none_or(|cape| check_cape(&world, cape, wearer) < 0.1));
        }
    }
}

#[test]
fn pins_are_drawn_on_a_falling_dynamic_body() {
    for mode in MODES {
        let world = World::in_mode(mode);
        let body = world.add(TACTUS_BODY_DYNAMIC, sphere(0.1), at(0.0, 0.0, 0.0));
        world.set_velocity(body, v(6.0, 4.0, 0.0));
        world.set_spin(body, v(0.0, 2.0, 0.0));
        let cape = Cloth::new(&world, &Mesh::cape().def()).pinned(0..16, body);
        for frame in frames(144.0, 0.2).take(144) {
            world.update(frame);
            assert!(check_cape(&world, cape, body) < 0.1);
        }
    }
}

#[test]
fn banner_is_drawn_whole_between_bodies_that_are_drawn_at_different_instants() {
    let world = World::in_mode(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let mesh = Mesh::grid(21, 2, Vec3::ZERO, Vec3::Z * 2.0, Vec3::NEG_Y * 0.1);
    let posed_pole = world.create_body(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, 0.0, 0.0)));
    let driven_pole = world.create_body(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, 0.0, 2.0)));
    world.set_velocity(driven_pole, v(3.0, 0.0, 0.0));
    let banner = Cloth::new(&world, &mesh.def()).pinned([0, 21], posed_pole).pinned([20, 41], driven_pole);
    for frame in 1..120 {
        world.move_kinematic(posed_pole, at(3.0 * f64::from(frame) * H, 0.0, 0.0));
        world.update(H);
        let drawn = banner.drawn(DVec3::ZERO);
        near(drawn[0].as_dvec3().distance(position_of(world.drawn(posed_pole))), 0.0, 1e-4);
        near(drawn[20].as_dvec3().distance(position_of(world.drawn(driven_pole))), 0.0, 1e-4);
        assert!(mesh.stretch(&drawn) < 0.1, "{}", mesh.stretch(&drawn));
    }
}

#[test]
fn flag_pinned_inside_its_pole_is_not_torn() {
    let world = World::new();
    let pole = world.add(TACTUS_BODY_STATIC, capsule(2.0, 0.1), at(0.0, 0.0, 0.0));
    let mesh = Mesh::grid(16, 21, Vec3::Y, Vec3::NEG_Y * 0.75, Vec3::X);
    let flag = Cloth::new(&world, &TactusClothDef { wind: v(8.0, 0.0, 1.0), ..mesh.def() }).pinned(0..16, pole);
    for _ in 0..180 {
        world.step(1);
        assert!(mesh.stretch(&flag.vertices()) < 0.1, "{}", mesh.stretch(&flag.vertices()));
    }
    assert!(flag.vertices().last().unwrap().x > 0.6, "the wind holds it out");
}

#[test]
fn cloth_falls_when_unpinned_or_when_its_body_is_destroyed() {
    for destroys in [false, true] {
        let world = World::in_mode(TACTUS_SYNC_MODE_ASYNCHRONOUS);
        let wearer = add_wearer(&world, at(0.0, 0.0, 0.0));
        let cape = Cloth::new(&world, &Mesh::cape().def()).pinned(0..16, wearer);
        let carrier = || output(|body| unsafe { tactus_get_cloth_carrier(world.raw, cape.id, body) });
        cape.settle();
        assert_eq!(carrier(), wearer);
        world.start(1);
        if destroys {
            world.destroy_body(wearer);
        } else {
            (0..16).for_each(|vertex| ok(tactus_unpin_cloth(world.raw, cape.id, vertex)));
        }
        assert_eq!(carrier(), 0);
        near(cape.drawn(DVec3::ZERO)[0].y, 1.5, 1e-4);
        world.step(60);
        assert!(cape.vertices()[0].y < 0.0);
    }
}

#[test]
fn pin_at_a_point_takes_the_vertex_there() {
    let world = World::new();
    let body = world.create_body(&body_def(TACTUS_BODY_STATIC, at(1.0, 0.0, 0.0)));
    let cloth = Cloth::new(&world, &Mesh::sheet(4, 1.0, 0.0).def());
    ok(tactus_pin_cloth_at(world.raw, cloth.id, 5, body, p(-1.0, 0.2, 0.0)));
    world.step(1);
    near(cloth.vertices()[5].distance(vec3(0.0, 0.2, 0.0)), 0.0, 1e-5);
}
