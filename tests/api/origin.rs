//! Shifts of the origin.

use crate::playground::*;
use crate::support::*;
use crate::writes::write_at_random;
use std::cell::Cell;

const SHIFT: DVec3 = dvec3(-1000.3, 70.1, 4096.7);

fn shift(world: Solver, translation: DVec3) {
    ok(tactus_shift_origin(world.raw, translation.into()));
}

/// A calm level with something of every kind that has a place.
struct Level<'a> {
    world: World<'a>,
    lift: TactusBodyId,
    /// One rides the lift, and one jumps.
    characters: [TactusBodyId; 2],
    cloths: [TactusClothId; 2],
    /// Where the first origin now is.
    origin: Cell<DVec3>,
}

/// What the host can see, with each place measured from the first origin.
#[derive(Debug, Default, PartialEq)]
struct View {
    places: Vec<DVec3>,
    velocities: Vec<Vec3>,
    vertices: Vec<Vec3>,
    /// Activities, ground states, events and the like.
    facts: Vec<u64>,
}

impl Level<'_> {
    fn new(mode: u32) -> Self {
        let world = World::with(|def| (def.sync_mode, def.report_all_contacts) = (mode, 1));
        let still = v(0.0, 0.0, 0.0);
        world.add_floor();
        // A stack that falls asleep in a sensor, a crate that slides, and one that lands.
        (0..2).for_each(|level| _ = world.add_crate(at(0.0, 0.5 + f64::from(level), 0.0), still));
        let sensor = TactusColliderDef { is_sensor: 1, ..collider_def(cube()) };
        world.add_with(&body_def(TACTUS_BODY_STATIC, at(0.3, 0.9, 0.0)), &sensor);
        world.add_crate(at(-20.0, 0.5, 10.0), v(9.0, 0.0, 0.0));
        world.add_crate(at(-5.0, 7.0, 20.0), still);
        // One that is out of range until the observer comes.
        world.add_crate(at(0.0, 30.0, 90.0), still);
        let lift = world.add(TACTUS_BODY_KINEMATIC, cuboid(3.0, 0.5, 3.0), at(10.0, 1.0, 0.0));
        world.add_crate(at(11.0, 2.0, 0.0), still);
        let drone = world.add(TACTUS_BODY_KINEMATIC, sphere(0.2), at(0.0, 9.0, -20.0));
        world.set_velocity(drone, v(1.0, 0.0, 0.5));
        world.set_spin(drone, v(0.0, 0.5, 0.0));
        for parent in [lift, drone] {
            world.attach(world.add(TACTUS_BODY_KINEMATIC, sphere(0.1), at(0.0, 0.0, 0.0)), parent, at(0.3, 4.0, 0.7));
        }
        world.set_velocity(add_chain(*world, dvec3(0.0, 5.0, -10.0), 1)[0], v(0.5, 0.0, 0.0));
        let hanging = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
        let cloths = [(dvec3(0.0, 5.0, 30.0), 0), (dvec3(9.0, 8.0, 0.0), lift)];
        let cloths = cloths.map(|(place, pole)| add_flag(*world, posed(place, hanging.conjugate()), pole));
        let characters = [p(9.0, 1.5, 1.0), p(-8.0, 0.0, -4.0)].map(|place| add_character(*world, place));
        ok(unsafe { tactus_set_observers(world.raw, &p(0.0, 0.0, 0.0), 1, 60.0) });
        Self { world, lift, characters, cloths, origin: Cell::new(DVec3::ZERO) }
    }

    fn shift(&self, translation: DVec3) {
        shift(*self.world, translation);
        self.origin.set(self.origin.get() + translation);
    }

    fn give_inputs(&self, time: f64, seconds: f64) {
        let (world, origin) = (*self.world, self.origin.get());
        let lift = dvec3(10.0 + 0.2 * time * time, 1.0 + 0.1 * time * time, 0.0);
        world.move_kinematic(self.lift, posed(origin + lift, Quat::IDENTITY));
        let rise = if time > 1.0 { (4.0 - G * (time - 1.0)).max(-6.0) } else { -1.0 };
        for (character, speed) in self.characters.into_iter().zip([dvec3(0.0, -1.0, -0.3), dvec3(1.0, rise, 0.0)]) {
            ok(tactus_move_character(world.raw, character, (speed * seconds).as_vec3().into()));
        }
        if time > 2.0 {
            ok(unsafe { tactus_set_observers(world.raw, &(origin + 40.0 * DVec3::Z).into(), 1, 70.0) });
        }
    }

    fn view(&self) -> View {
        let (world, origin) = (*self.world, self.origin.get());
        let place = |point: TactusPosition| dvec3(point.x, point.y, point.z) - origin;
        let mut view = View::default();
        for body in world.bodies() {
            view.places.extend([world.transform(body), world.drawn(body)].map(|pose| place(pose.position)));
            view.places.extend(world.contacts(body).iter().map(|contact| place(contact.point)));
            view.velocities.extend([world.velocity(body), world.spin(body)]);
            view.facts.push(world.activity(body).into());
            for use_drawn_poses in [0, 1] {
                let filter = TactusQueryFilter { use_drawn_poses, ..query_filter() };
                let above = world.position(body) + dvec3(0.0, 2.9, 0.01);
                let hit = world.filtered_ray(above.into(), v(0.0, -3.0, 0.0), &filter);
                view.facts.push(hit.body & 0xffff);
                view.places.extend((hit.body != 0).then(|| place(hit.point)));
            }
            for joint in
                list(|items, room, count| unsafe { tactus_get_body_joints(world.raw, body, items, room, count) })
            {
                let def = sized(|def, size| unsafe { tactus_get_joint_def(world.raw, joint, def, size) });
                view.places.push(place(def.frame_a.position));
            }
        }
        for character in self.characters {
            let state = sized(|state, size| unsafe { tactus_get_character_state(world.raw, character, state, size) });
            view.facts.push(state.ground_state.into());
            view.places.extend((state.ground_body != 0).then(|| place(state.ground_point)));
            let hits: Vec<TactusHit> = list(|items, room, count| unsafe {
                tactus_get_character_hits(world.raw, character, items, size_of::<TactusHit>(), room, count)
            });
            view.places.extend(hits.iter().map(|hit| place(hit.point)));
        }
        for cloth in self.cloths {
            let vertices = list(|items: *mut Vec3, room, count| unsafe {
                tactus_get_interpolated_cloth(world.raw, cloth, origin.into(), items.cast(), room, count)
            });
            view.vertices.extend(vertices);
            view.facts.push(output(|activity| unsafe { tactus_get_cloth_activity(world.raw, cloth, activity) }).into());
        }
        for event in world.events() {
            view.facts.extend([event.kind.into(), event.step]);
            view.places.extend((event.kind == TACTUS_EVENT_IMPACT).then(|| place(event.point)));
        }
        view
    }

    /// The view after each frame of 3 s. `meddle` is called with each frame's number, before its inputs and its view.
    fn play(&self, fps: u32, meddle: impl Fn(&Self, u32)) -> Vec<View> {
        let frame = |frame: u32| {
            self.give_inputs(f64::from(frame + 1) / f64::from(fps), 1.0 / f64::from(fps));
            self.world.update(1.0 / f64::from(fps));
            meddle(self, frame);
            self.view()
        };
        (0..3 * fps).map(frame).collect()
    }
}

#[track_caller]
fn assert_alike(views: &[View], expected: &[View], case: impl std::fmt::Debug) {
    for (frame, (view, expected)) in views.iter().zip(expected).enumerate() {
        assert_eq!((&view.facts, view.places.len()), (&expected.facts, expected.places.len()), "{case:?} {frame}");
        for (index, (place, expected)) in view.places.iter().zip(&expected.places).enumerate() {
            assert!(place.distance(*expected) < 1e-4, "{case:?} {frame}: place {index} is {place}, not {expected}");
        }
        // A cloth that swings in its own plane makes much of any rounding.
        for (vertex, expected) in view.vertices.iter().zip(&expected.vertices) {
            assert!(vertex.distance(*expected) < 1e-3, "{case:?} {frame}: a vertex is at {vertex}, not {expected}");
        }
        for (velocity, expected) in view.velocities.iter().zip(&expected.velocities) {
            assert!(velocity.distance(*expected) < 1e-3, "{case:?} {frame}: {velocity}, not {expected}");
        }
    }
}

#[test]
fn a_shifted_run_matches_an_unshifted_one_in_every_frame() {
    for case @ (mode, fps) in MODES.into_iter().flat_map(|mode| [(mode, 25), (mode, 144)]) {
        let expected = Level::new(mode).play(fps, |_, _| {});
        let now_and_then = |level: &Level, frame| {
            if frame % 7 == 3 {
                level.shift(if frame % 3 == 0 { -SHIFT } else { SHIFT });
            }
        };
        assert_alike(&Level::new(mode).play(fps, now_and_then), &expected, case);
    }
}

#[test]
fn a_shift_far_out_and_back_leaves_no_trace() {
    let there_and_back = |level: &Level, frame| match frame {
        50 => level.shift(DVec3::splat(1e6)),
        100 => level.shift(DVec3::splat(-1e6)),
        _ => {}
    };
    let mode = TACTUS_SYNC_MODE_ASYNCHRONOUS;
    assert_alike(&Level::new(mode).play(60, there_and_back), &Level::new(mode).play(60, |_, _| {}), mode);
}

#[test]
fn a_shift_during_steps_gives_the_bits_of_one_just_after_them() {
    let run = |during: bool, has_hook: bool| {
        let mut level = Level::new(TACTUS_SYNC_MODE_ASYNCHRONOUS);
        if has_hook {
            level.world.hook(TACTUS_HOOK_AFTER_STEP, 0, |_, _| {});
        }
        level.play(25, |level, frame| {
            if !during {
                level.world.complete();
            }
            (0..frame % 3).for_each(|_| level.shift(SHIFT * f64::from(frame).sin()));
            level.world.complete();
        })
    };
    let expected = run(false, false);
    for has_hook in [false, true] {
        for (frame, (view, expected)) in run(true, has_hook).iter().zip(&expected).enumerate() {
            assert_eq!(view, expected, "frame {frame}");
        }
    }
}

#[test]
fn shifts_among_random_writes_give_the_same_results_during_steps_and_after_them() {
    let shape = sphere(0.4);
    let run = |seed: u64, during: bool| {
        let (world, mut random) = (World::new(), Random(seed));
        world.add_floor();
        let mut bodies: Vec<_> =
            (0..8).map(|x| world.add(TACTUS_BODY_DYNAMIC, shape, at(x.into(), 1.0, 0.0))).collect();
        let round = |round: u32| {
            world.start(1 + random.below(3) as u32);
            if !during {
                world.complete();
            }
            for _ in 0..random.below(3) {
                write_at_random(&world, &mut bodies, shape, &mut random);
                shift(*world, 0.1 * dvec3(f64::from(round).sin(), f64::from(round).cos(), 0.1));
            }
            world.complete();
            bodies.iter().map(|&body| (world.position(body), world.velocity(body))).collect::<Vec<_>>()
        };
        (0..150).flat_map(round).collect::<Vec<_>>()
    };
    for seed in 0..10 {
        for (during, after) in run(seed, true).into_iter().zip(run(seed, false)) {
            // The scene adds a body's own shift and the origin's in either order.
            near(during.0.distance(after.0), 0.0, 1e-12);
            assert_eq!(during.1, after.1);
        }
    }
}

#[test]
fn a_shift_from_a_before_step_hook_goes_to_that_step() {
    for mode in MODES {
        let mut world = World::in_space(mode);
        let body = world.add_crate(at(0.0, 0.0, 0.0), v(6.0, 0.0, 0.0));
        let platform = world.add(TACTUS_BODY_KINEMATIC, cube(), at(0.0, 5.0, 0.0));
        world.hook(TACTUS_HOOK_BEFORE_STEP, 0, move |solver, step| {
            solver.move_kinematic(platform, at(0.05 * step as f64, 5.0, 100.0 * (step - 1) as f64));
            tactus_shift_origin(solver.raw, p(0.0, 0.0, 100.0));
        });
        (0..5).for_each(|_| world.update(2.0 * H));
        world.complete();
        near(world.position(body).distance(dvec3(1.0, 0.0, 1000.0)), 0.0, 1e-5);
        near(world.velocity(platform).distance(vec3(3.0, 0.0, 0.0)), 0.0, 1e-4);
    }
}

#[test]
fn writes_that_wait_for_a_step_are_shifted_too() {
    let world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let moved = world.add_crate(at(0.0, 0.0, 0.0), v(60.0, 0.0, 0.0));
    world.start(1);
    ok(tactus_set_position_axes(world.raw, moved, p(0.0, 7.0, 0.0), TACTUS_AXIS_Y));
    let new = world.add_crate(at(0.0, 20.0, 0.0), v(0.0, 0.0, 0.0));
    let link = add_chain(*world, dvec3(0.0, 30.0, 0.0), 1)[0];
    let flag = add_flag(*world, at(0.0, 40.0, 0.0), 0);
    ok(unsafe { tactus_set_observers(world.raw, &p(0.0, 0.0, 0.0), 1, 50.0) });
    shift(*world, SHIFT);
    for x in [1.0, 2.0, 3.0] {
        world.complete();
        for (body, place) in [(moved, dvec3(x, 7.0, 0.0)), (new, 20.0 * DVec3::Y), (link, 29.5 * DVec3::Y)] {
            near(world.position(body).distance(place + SHIFT), 0.0, 1e-5);
        }
        near(drawn_cloth(*world, flag)[35].as_dvec3().distance(dvec3(0.0, 40.0, 1.0) + SHIFT), 0.0, 1e-3);
        world.start(1);
    }
}

#[test]
fn a_torn_assembly_follows_its_leader_across_a_shift() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let links = add_chain(*world, dvec3(0.0, 5.0, 0.0), 2);
    let joints = list(|items, room, count| unsafe { tactus_get_body_joints(world.raw, links[0], items, room, count) });
    ok(tactus_destroy_joint(world.raw, joints[0]));
    world.step(1);
    world.teleport(links[0], at(50.0, 4.5, 0.0));
    shift(*world, SHIFT);
    world.step(1);
    near(world.position(links[1]).distance(dvec3(50.0, 3.5, 0.0) + SHIFT), 0.0, 1e-5);
}

#[test]
fn nothing_that_sleeps_wakes_and_all_is_listed_as_moved() {
    let world = World::with(|def| def.report_all_contacts = 1);
    let ground = Playground::new(*world);
    let cloth_activity = || output(|activity| unsafe { tactus_get_cloth_activity(world.raw, ground.flag, activity) });
    world.step(1200);
    let lines = |origin: DVec3| -> Vec<TactusDebugLine> {
        let flags = TACTUS_DEBUG_DRAW_ALL & !TACTUS_DEBUG_DRAW_BOUNDS | TACTUS_DEBUG_DRAW_INCLUDE_ASLEEP;
        list(|items, room, count| unsafe {
            tactus_get_debug_lines(world.raw, flags, origin.into(), 0.0, items, room, count)
        })
    };
    let (before, _, _) = (lines(DVec3::ZERO), world.events(), world.moved());
    for round in 1..=3 {
        shift(*world, SHIFT);
        assert_eq!(world.moved().len(), world.bodies().len());
        world.update(H);
        assert_eq!(profile(*world, TACTUS_PROFILE_LAST_STEP).awake_body_count, 0);
        assert_eq!((cloth_activity(), world.events()), (TACTUS_ACTIVITY_ASLEEP, vec![]));
        let after = lines(SHIFT * f64::from(round));
        assert_eq!(after.len(), before.len());
        for (TactusDebugLine { start: a, .. }, TactusDebugLine { start: b, .. }) in after.iter().zip(&before) {
            near(vec3(a.x, a.y, a.z).distance(vec3(b.x, b.y, b.z)), 0.0, 1e-4);
        }
    }
    // A change from before the shift is still noticed.
    world.teleport(ground.pusher, posed(world.position(ground.pusher) + DVec3::Y, Quat::IDENTITY));
    shift(*world, SHIFT);
    world.step(1);
    assert_eq!(cloth_activity(), TACTUS_ACTIVITY_AWAKE);
}

#[test]
fn a_shift_survives_a_snapshot_and_is_undone_by_an_earlier_one() {
    let level = Level::new(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let world = *level.world;
    world.step(20);
    let (earlier, hash) = (Snapshot::of(world), state_hash(world));
    world.start(2);
    level.shift(SHIFT);
    let later = Snapshot::of(world);
    world.events();
    let first = level.play(20, |_, _| {});
    earlier.restore(world);
    assert_eq!(state_hash(world), hash);
    later.restore(world);
    assert!(level.play(20, |_, _| {}) == first);
}

#[test]
fn a_shift_that_is_not_finite_or_takes_something_past_the_limit_changes_nothing() {
    let adders: [fn(Solver); 4] = [
        |world| _ = world.add(TACTUS_BODY_STATIC, cube(), at(9e8, 0.0, 0.0)),
        |world| _ = add_flag(world, at(9e8, 0.0, 0.0), 0),
        |world| ok(unsafe { tactus_set_observers(world.raw, [p(0.0, 0.0, 0.0), p(9e8, 0.0, 0.0)].as_ptr(), 2, 1.0) }),
        |world| world.teleport(add_chain(world, dvec3(9e8, 0.0, 0.0), 1)[0], at(0.0, 9.0, 0.0)),
    ];
    for add in adders {
        let world = World::new();
        world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
        add(*world);
        let hash = state_hash(*world);
        for x in [2e8, f64::NAN, f64::INFINITY] {
            refused(tactus_shift_origin(world.raw, p(x, 1.0, 0.0)), TACTUS_ERROR_INVALID_ARGUMENT, "`translation`");
        }
        assert_eq!(state_hash(*world), hash);
        shift(*world, dvec3(-9e8, 0.0, 0.0));
    }
}
