//! A pair that had begun does not begin again, and still ends once.

use super::readings::*;
use super::*;
use crate::props::{kinds, sensor};

/// A crate that reports its floor and is in a sensor. Gives the floor, the sensor's body and the crate.
fn watched_crate(sensor_kind: u32, frames: u32) -> (World<'static>, [TactusBodyId; 3]) {
    let world = World::new();
    let (floor, zone) =
        (world.add_floor(), world.add_with(&body_def(sensor_kind, at(0.0, 1.0, 0.0)), &sensor(sphere(0.5))));
    let def = TactusBodyDef { report_sleep: 1, ..body_def(DYNAMIC, at(0.0, 0.5, 0.0)) };
    let body = world.add_with(&def, &TactusColliderDef { report_contacts: 1, ..collider_def(cube()) });
    run(*world, frames);
    (world, [floor, zone, body])
}

fn sorted_kinds(world: Solver) -> Vec<u32> {
    let mut kinds = kinds(&world.events());
    kinds.retain(|kind| ![TACTUS_EVENT_SLEEP, TACTUS_EVENT_WAKE].contains(kind));
    kinds.sort_unstable();
    kinds
}

#[test]
fn open_pairs_give_no_event_until_they_end() {
    for (sensor_kind, frames) in [(STATIC, 5), (STATIC, 100), (KINEMATIC, 5), (KINEMATIC, 100)] {
        for is_moved_first in [false, true] {
            let (world, [.., body]) = watched_crate(sensor_kind, frames);
            assert_eq!(sorted_kinds(*world), [TACTUS_EVENT_CONTACT_BEGIN, TACTUS_EVENT_SENSOR_ENTER]);
            if is_moved_first {
                world.teleport(body, at(0.0, 100.0, 0.0));
            }
            let copy = rebuilt(*world);
            if !is_moved_first {
                run(*copy, 10);
                assert_eq!(sorted_kinds(*copy), [0u32; 0]);
                copy.teleport(body, at(0.0, 100.0, 0.0));
            }
            run(*copy, 10);
            assert_eq!(sorted_kinds(*copy), [TACTUS_EVENT_CONTACT_END, TACTUS_EVENT_SENSOR_EXIT]);
        }
    }
}

#[test]
fn a_pair_that_was_about_to_begin_does() {
    let (world, _) = watched_crate(STATIC, 0);
    let copy = rebuilt(*world);
    run(*copy, 10);
    assert_eq!(sorted_kinds(*copy), [TACTUS_EVENT_CONTACT_BEGIN, TACTUS_EVENT_SENSOR_ENTER]);
}

#[test]
fn a_sleeper_keeps_its_contact_points_and_tells_only_of_waking() {
    let (world, [.., body]) = watched_crate(STATIC, 100);
    let copy = rebuilt(*world);
    run(*copy, 10);
    assert_eq!(copy.events(), []);
    near(copy.contacts(body).iter().map(|contact| contact.impulse).sum::<f32>(), 1000.0 * G * H, 1.0);
    ok(tactus_wake_body(copy.raw, body));
    copy.update(H);
    assert_eq!(kinds(&copy.events()), [TACTUS_EVENT_WAKE]);
}

#[test]
fn a_destroyed_collider_ends_its_pairs_before_any_step() {
    let (world, [floor, zone, _]) = watched_crate(STATIC, 100);
    let copy = rebuilt(*world);
    [floor, zone].into_iter().for_each(|body| copy.destroy_body(body));
    assert_eq!(sorted_kinds(*copy), [TACTUS_EVENT_CONTACT_END, TACTUS_EVENT_SENSOR_EXIT]);
    run(*copy, 2);
    assert_eq!(sorted_kinds(*copy), [0u32; 0]);
}

#[test]
fn an_end_is_dropped_if_its_begin_was() {
    let world = World::with(|def| (def.max_events, def.report_all_contacts) = (0, 1));
    let (_, body) = (world.add_floor(), world.add_crate(at(0.0, 0.5, 0.0), STILL));
    run(*world, 20);
    let copy = rebuilt(*world);
    copy.destroy_body(body);
    assert_eq!(copy.events(), []);
    assert_eq!(output(|count| unsafe { tactus_get_dropped_event_count(copy.raw, count) }), 2);
}
