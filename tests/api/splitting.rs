//! Colliders that are split off into bodies of their own.

use crate::characters::{Walker, every_loop, play};
use crate::support::*;
use glam::{DMat3, Mat3};

fn split(world: &Solver, body: TactusBodyId, colliders: &[TactusColliderId]) -> TactusBodyId {
    output(|piece| unsafe { tactus_split_body(world.raw, body, colliders.as_ptr(), colliders.len(), piece) })
}

/// Small boxes, 1 m apart along x, that meet nothing.
fn add_beads(world: &World, def: &TactusBodyDef, random: &mut Random) -> (TactusBodyId, Vec<TactusColliderId>) {
    let body = world.create_body(def);
    let bead = |x: u32| {
        let [y, size, density] =
            [(-0.3, 0.3), (0.1, 0.3), (100.0, 2000.0)].map(|(least, most)| random.between(least, most));
        let def = collider_def(cuboid(size as f32, 0.1, 0.2));
        world.create_collider(
            body,
            &TactusColliderDef { offset: at(x.into(), y, 0.0), density: density as f32, mask: 0, ..def },
        )
    };
    (body, (0..4).map(bead).collect())
}

/// The mass of the world, its momentum, and its angular momentum about the origin.
fn momenta(world: &World) -> (f64, DVec3, DVec3) {
    let vector = |TactusVec3 { x, y, z }| vec3(x, y, z);
    world.bodies().into_iter().fold(Default::default(), |(mass, linear, angular), body| {
        let def: TactusMassDef = sized(|def, size| unsafe { tactus_get_mass_def(world.raw, body, def, size) });
        let (on, off, rotation) =
            (def.inertia, def.off_diagonal_inertia, rotation_of(world.transform(body)).as_dquat());
        let inertia = Mat3::from_cols_array(&[on.x, off.z, off.y, off.z, on.y, off.x, off.y, off.x, on.z]).as_dmat3();
        let own = DMat3::from_quat(rotation) * inertia * (rotation.conjugate() * world.spin(body).as_dvec3());
        let centre = world.position(body) + rotation * vector(def.center).as_dvec3();
        let momentum = world.velocity(body).as_dvec3() * f64::from(def.mass);
        (mass + f64::from(def.mass), linear + momentum, angular + own + centre.cross(momentum))
    })
}

#[test]
fn splitting_keeps_mass_momentum_and_angular_momentum() {
    for seed in 0..54 {
        let (world, mut random) = (World::in_space(MODES[seed % 3]), Random(seed as u64));
        let [linear_velocity, angular_velocity] =
            [(); 2].map(|()| Vec3::from([(); 3].map(|()| random.between(-5.0, 5.0) as f32)).into());
        let def =
            TactusBodyDef { linear_velocity, angular_velocity, ..body_def(TACTUS_BODY_DYNAMIC, at(1.0, 2.0, 3.0)) };
        let (body, beads) =
            add_beads(&world, &TactusBodyDef { mass: [0.0, 40.0, 0.0][seed / 3 % 3], ..def }, &mut random);
        if seed / 3 % 3 == 2 {
            let (inertia, defaults) =
                (random.between(5.0, 100.0) as f32, sized(|def, size| unsafe { tactus_mass_def_init(def, size) }));
            let def =
                TactusMassDef { mass: 40.0, center: v(1.4, -0.1, 0.0), inertia: v(6.0, inertia, inertia), ..defaults };
            ok(unsafe { tactus_set_mass_def(world.raw, body, &def) });
        }
        (0..seed / 9 % 2 * 5).for_each(|_| world.update(2.0 * H));
        let (mass, linear, angular) = momenta(&world);
        let piece = split(&world, body, &[beads[3], beads[1]]);
        split(&world, if seed % 2 == 0 { piece } else { body }, &[beads[1 + seed % 2]]);
        for _ in 0..3 {
            let now = momenta(&world);
            near(now.0, mass, 1e-5 * mass);
            assert!(now.1.distance(linear) < 1e-4 * linear.length(), "{seed}: {} for {linear}", now.1);
            assert!(now.2.distance(angular) < 1e-3 * angular.length(), "{seed}: {} for {angular}", now.2);
            world.update(H);
        }
    }
}

#[test]
fn a_split_while_steps_run_is_the_same_as_one_after_them() {
    let run = |is_running: bool| {
        let world = World::new();
        let def =
            TactusBodyDef { angular_velocity: v(1.0, 2.0, 8.0), ..body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.0, 0.0)) };
        let (body, beads) = add_beads(&world, &def, &mut Random(1));
        world.step(2);
        if is_running {
            world.start(3)
        } else {
            world.step(3)
        }
        ok(tactus_shift_body(world.raw, body, p(0.0, 5.0, 0.0)));
        let piece = split(&world, body, &beads[2..]);
        world.teleport(body, at(50.0, 0.0, 0.0));
        world.complete();
        let read = world.bits();
        let tip = world.position(piece) + rotation_of(world.transform(piece)).as_dquat() * DVec3::X * 3.0;
        let hit: TactusClosestPoint =
            sized(|hit, size| unsafe { tactus_find_closest_point(world.raw, tip.into(), 0.4, null(), hit, size) });
        assert_eq!((hit.body, hit.collider), (piece, beads[3]));
        world.step(5);
        (read, world.bits())
    };
    assert!(run(true) == run(false));
}

#[test]
fn a_piece_is_drawn_on_from_where_its_body_was_even_if_that_is_destroyed() {
    const SPEED: f64 = 12.0;
    for (mode, fps, jitter) in every_loop() {
        for (source, destroys) in (0..4).flat_map(|source| [(source, false), (source, true)]) {
            let world = World::in_space(mode);
            let def =
                body_def(if source == 0 { TACTUS_BODY_DYNAMIC } else { TACTUS_BODY_KINEMATIC }, at(0.0, 0.0, 0.0));
            let (body, beads) = add_beads(&world, &def, &mut Random(2));
            let root = if source == 3 { world.create_body(&def) } else { body };
            match source {
                0 | 1 => world.set_velocity(body, v(0.0, 0.0, SPEED as f32)),
                3 => world.attach(body, root, at(0.0, 0.0, 0.0)),
                _ => {}
            }
            let (mut shown, mut last, case) = (body, 0.0, (mode, fps, jitter, source, destroys));
            for (time, seconds) in play(fps, jitter, 1.2) {
                if time > 0.5 && shown == body {
                    shown = split(&world, body, &beads[1..]);
                    near(world.drawn(shown).position.z, last, 1e-3);
                    destroys.then(|| world.destroy_body(body));
                }
                if source >= 2 && (shown == body || !destroys || root != body) {
                    world.move_kinematic(root, at(0.0, 0.0, SPEED * time));
                }
                world.update(seconds);
                let speed = (world.drawn(shown).position.z - last) / seconds;
                // The handover from the present to the shown instant takes up to a third off the speed.
                let tolerance = if source < 2 { 0.05 } else { 0.35 };
                assert!(shown == body || (speed / SPEED - 1.0).abs() < tolerance, "{speed} at {time}: {case:?}");
                last = world.drawn(shown).position.z;
            }
            near(world.velocity(shown).z, SPEED, 0.01);
        }
    }
}

#[test]
fn a_plank_that_is_split_off_a_static_bridge_falls_with_what_is_on_it() {
    for mode in MODES {
        let world = World::with(|def| (def.sync_mode, def.report_all_contacts) = (mode, 1));
        let bridge = world.create_body(&body_def(TACTUS_BODY_STATIC, at(0.0, 0.0, 0.0)));
        let plank = |x| TactusColliderDef { offset: at(x, -0.1, 0.0), ..collider_def(cuboid(0.9, 0.1, 2.0)) };
        let planks = [0.0, 2.0].map(|x| world.create_collider(bridge, &plank(x)));
        let [falls, stays] = [0.0, 2.0].map(|x| world.add_crate(at(x, 0.5, 1.0), v(0.0, 0.0, 0.0)));
        let mut walker = Walker::new(&world, 0.0, 0.0, -1.0);
        let mut stand = || {
            for (_, seconds) in play(60.0, 0.0, 1.0) {
                walker.steer(Vec3::ZERO, seconds);
                world.update(seconds);
            }
            walker.feet().y
        };
        stand();
        world.events();
        let piece = split(&world, bridge, &planks[..1]);
        assert_eq!(world.ray(p(0.0, 1.0, 0.0), v(0.0, -2.0, 0.0)).body, piece);
        let ends: Vec<_> = world.events().iter().map(|event| (event.kind, event.body_a, event.body_b)).collect();
        assert_eq!(ends, [(TACTUS_EVENT_CONTACT_END, bridge, falls)]);
        assert!(stand() < -4.0 && world.position(falls).y < -4.0 && world.position(piece).y < -4.0);
        assert_eq!(world.activity(stays), TACTUS_ACTIVITY_ASLEEP);
    }
}

#[test]
fn a_split_is_refused_for_colliders_that_no_piece_can_have() {
    let world = World::new();
    let (body, beads) = add_beads(&world, &body_def(TACTUS_BODY_STATIC, at(0.0, 0.0, 0.0)), &mut Random(3));
    let corners = [v(0.0, 0.0, 0.0), v(0.0, 0.0, 1.0), v(1.0, 0.0, 0.0)];
    let mesh = output(|shape| unsafe { tactus_create_mesh_shape(corners.as_ptr(), 3, [0, 1, 2].as_ptr(), 1, shape) });
    let [mesh, foreign] = [(body, mesh), (world.add_floor(), cube())]
        .map(|(body, shape)| world.create_collider(body, &collider_def(shape)));
    for (last, words) in [(beads[0], "`colliders[1]` is in"), (foreign, "`colliders[1]` is not"), (mesh, "is a mesh")] {
        let status = unsafe { tactus_split_body(world.raw, body, [beads[0], last].as_ptr(), 2, &mut 0) };
        refused(status, TACTUS_ERROR_INVALID_ARGUMENT, words);
    }
    assert_eq!(world.bodies().len(), 2);
}
