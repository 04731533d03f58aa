//! The event queue and contact points.

use crate::support::*;

fn add_trigger(world: &World) -> TactusBodyId {
    let def = TactusColliderDef { is_sensor: 1, ..collider_def(cuboid(1.5, 1.5, 1.5)) };
    world.add_with(&body_def(TACTUS_BODY_STATIC, at(0.0, 1.0, 0.0)), &def)
}

/// A 1 m cube of 1 kg that reports everything.
fn add_reporter(world: &World, x: f64, y: f64) -> TactusBodyId {
    let def =
        TactusBodyDef { user_data: 42, mass: 1.0, report_sleep: 1, ..body_def(TACTUS_BODY_DYNAMIC, at(x, y, 0.0)) };
    world.add_with(&def, &TactusColliderDef { report_contacts: 1, ..collider_def(cube()) })
}

fn count(events: &[TactusEvent], kind: u32) -> usize {
    events.iter().filter(|event| event.kind == kind).count()
}

#[test]
fn destroying_a_body_in_a_trigger_gives_one_exit_with_its_id_and_user_data() {
    for mode in MODES {
        let world = World::in_space(mode);
        let (trigger, body) = (add_trigger(&world), add_reporter(&world, 0.0, 1.0));
        (0..5).for_each(|_| world.update(1.0 / 240.0));
        world.destroy_body(body);
        world.add_crate(at(50.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
        (0..20).for_each(|_| world.update(1.0 / 240.0));
        let seen = world
            .events()
            .into_iter()
            .map(|event| (event.kind, event.step, event.body_a, event.body_b, event.user_data_b));
        let expected = [TACTUS_EVENT_SENSOR_ENTER, TACTUS_EVENT_SENSOR_EXIT].map(|kind| (kind, 1, trigger, body, 42));
        assert_eq!(seen.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn sleep_is_not_separation() {
    let world = World::new();
    world.add_floor();
    add_trigger(&world);
    let body = add_reporter(&world, 0.0, 0.5);
    (0..300).for_each(|_| world.update(H));
    ok(tactus_wake_body(world.raw, body));
    (0..10).for_each(|_| world.update(H));
    let mut kinds: Vec<_> = world.events().iter().map(|event| event.kind).collect();
    kinds.sort_unstable();
    assert_eq!(kinds, [TACTUS_EVENT_CONTACT_BEGIN, TACTUS_EVENT_SENSOR_ENTER, TACTUS_EVENT_SLEEP, TACTUS_EVENT_WAKE]);
}

#[test]
fn events_are_the_same_in_frames_of_no_and_many_steps() {
    let run = |mode: u32, fps: u32| {
        let world = World::in_mode(mode);
        world.add_with(
            &body_def(TACTUS_BODY_STATIC, at(0.0, -0.5, 0.0)),
            &TactusColliderDef { restitution: 0.6, ..collider_def(cuboid(9.0, 0.5, 9.0)) },
        );
        add_reporter(&world, 0.0, 2.5);
        (0..3 * fps).for_each(|_| world.update(1.0 / f64::from(fps)));
        world.complete();
        world.events().iter().map(|event| (event.kind, event.step, event.speed)).collect::<Vec<_>>()
    };
    let expected = run(TACTUS_SYNC_MODE_SYNCHRONOUS, 60);
    let first_impact = expected.iter().find(|event| event.0 == TACTUS_EVENT_IMPACT).unwrap();
    near(first_impact.2, (2.0 * G * 2.0).sqrt(), 0.2);
    for mode in MODES {
        [10, 240].into_iter().for_each(|fps| assert_eq!(run(mode, fps), expected));
    }
}

#[test]
fn every_bounce_gives_one_impact_with_its_point_speed_and_impulse() {
    let world = World::new();
    let floor = world.add_floor();
    let def = TactusBodyDef { mass: 2.0, ..body_def(TACTUS_BODY_DYNAMIC, at(3.0, 5.25, 0.0)) };
    world.add_with(&def, &TactusColliderDef { restitution: 0.6, report_contacts: 1, ..collider_def(sphere(0.25)) });
    world.step(300);
    let impacts: Vec<_> = world.events().into_iter().filter(|event| event.kind == TACTUS_EVENT_IMPACT).collect();
    // It lands at 9.9, 5.9, 3.6, 2.1, 1.3 and 0.8 m/s, and the last is too slow to bounce.
    assert_eq!(impacts.len(), 6);
    for (bounce, impact) in (0..5).zip(&impacts) {
        let speed = (2.0 * G * 5.0).sqrt() * 0.6f64.powi(bounce);
        near(impact.speed, speed, 0.2);
        near(impact.impulse, 2.0 * 1.6 * speed, 1.0);
        near(impact.normal.y, if impact.body_a == floor { 1.0 } else { -1.0 }, 1e-3);
        near(impact.point.x, 3.0, 1e-3);
        near(impact.point.y, 0.0, 0.1);
    }
}

#[test]
fn the_margin_makes_an_early_contact_and_the_allowed_penetration_is_left_alone() {
    let rest = |margin: f32, allowed: f32| {
        let world = World::with(|def| (def.contact_margin, def.allowed_penetration) = (margin, allowed));
        world.add_floor();
        let body = add_reporter(&world, 0.0, 0.6);
        world.step(1);
        let early = crate::playground::profile(*world, TACTUS_PROFILE_LAST_STEP).contact_count;
        world.step(120);
        (early, 0.5 - world.position(body).y)
    };
    for (margin, allowed, expected) in [(0.02, 0.0, 0), (0.3, 0.0, 1), (0.02, 0.03, 0)] {
        let (early, depth) = rest(margin, allowed);
        assert_eq!(early, expected);
        near(depth, allowed.into(), 1e-3);
    }
}

#[test]
fn events_carry_the_colliders_user_data_also_when_they_have_been_destroyed() {
    for mode in MODES {
        let world = World::in_mode(mode);
        let add = |kind, y, user_data, is_sensor| {
            let def = TactusColliderDef { user_data, is_sensor, report_contacts: 1, ..collider_def(cube()) };
            let body = world.create_body(&body_def(kind, at(0.0, y, 0.0)));
            (body, world.create_collider(body, &def), def)
        };
        let (floor, trigger) = (add(TACTUS_BODY_STATIC, -0.5, 1, 0), add(TACTUS_BODY_STATIC, 1.0, 2, 1));
        let (body, collider, def) = add(TACTUS_BODY_DYNAMIC, 0.6, 3, 0);
        (0..30).for_each(|_| world.update(H));
        ok(unsafe { tactus_set_collider_def(world.raw, collider, &TactusColliderDef { user_data: 4, ..def }) });
        ok(tactus_destroy_collider(world.raw, collider));
        world.destroy_body(floor.0);
        // These would take the slots if they could.
        (5..9).for_each(|user_data| _ = add(TACTUS_BODY_STATIC, 50.0, user_data, 0));
        (0..3).for_each(|_| world.update(H));
        let by_collider = |event: &TactusEvent| {
            let [a, b] = [event.collider_user_data_a, event.collider_user_data_b];
            (event.kind, if event.body_b == body { (a, b) } else { (b, a) })
        };
        let mut seen: Vec<_> = world.events().iter().map(by_collider).collect();
        seen.sort_unstable();
        let other = trigger.2.user_data;
        let contacts = [(TACTUS_EVENT_CONTACT_BEGIN, (1, 3)), (TACTUS_EVENT_CONTACT_END, (1, 4))];
        let visits = [(TACTUS_EVENT_SENSOR_ENTER, (other, 3)), (TACTUS_EVENT_SENSOR_EXIT, (other, 4))];
        assert_eq!(seen, [&contacts[..], &visits, &[(TACTUS_EVENT_IMPACT, (1, 3))]].concat(), "{mode}");
    }
}

#[test]
fn disabling_a_body_ends_its_pairs() {
    let world = World::new();
    world.add_floor();
    add_trigger(&world);
    let body = add_reporter(&world, 0.0, 0.5);
    world.step(2);
    ok(tactus_set_body_enabled(world.raw, body, 0));
    world.step(2);
    let events = world.events();
    assert_eq!([TACTUS_EVENT_CONTACT_END, TACTUS_EVENT_SENSOR_EXIT].map(|kind| count(&events, kind)), [1, 1]);
}

#[test]
fn contact_points_bear_the_weight_and_last_through_sleep() {
    let world = World::new();
    let (floor, body) = (world.add_floor(), add_reporter(&world, 0.0, 0.5));
    for (steps, activity) in [(20, TACTUS_ACTIVITY_AWAKE), (100, TACTUS_ACTIVITY_ASLEEP)] {
        world.step(steps);
        assert_eq!(world.activity(body), activity);
        let points = world.contacts(floor);
        assert_eq!(points.len(), 4);
        near(points.iter().map(|point| point.impulse).sum::<f32>(), G * H, 0.005);
        for (point, mirrored) in points.iter().zip(world.contacts(body)) {
            assert_eq!((point.body_a, point.body_b, point.user_data_b, mirrored.body_a), (floor, body, 42, body));
            near(point.normal.y, 1.0, 1e-4);
            near(mirrored.normal.y, -1.0, 1e-4);
            near(point.friction, 0.6, 1e-6);
        }
    }
    let size = size_of::<TactusContact>();
    assert_eq!(list(|items, room, count| unsafe { tactus_get_contacts(world.raw, items, size, room, count) }).len(), 4);
    world.destroy_body(body);
    assert_eq!(world.contacts(floor), []);
}
