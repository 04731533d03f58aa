//! The event queue.

use super::TactusSolver;
use super::handle::{read_scene, with_solver};
use super::memory::{Out, OutArray};
use crate::api::*;
use crate::scene::{Event, EventKind};

impl From<Event> for TactusEvent {
    fn from(event: Event) -> Self {
        let [a, b] = event.parties;
        Self {
            kind: match event.kind {
                EventKind::ContactBegin => TACTUS_EVENT_CONTACT_BEGIN,
                EventKind::ContactEnd => TACTUS_EVENT_CONTACT_END,
                EventKind::SensorEnter => TACTUS_EVENT_SENSOR_ENTER,
                EventKind::SensorExit => TACTUS_EVENT_SENSOR_EXIT,
                EventKind::Impact => TACTUS_EVENT_IMPACT,
                EventKind::Sleep => TACTUS_EVENT_SLEEP,
                EventKind::Wake => TACTUS_EVENT_WAKE,
                EventKind::BodyFailed => TACTUS_EVENT_BODY_FAILED,
                EventKind::Crowded => TACTUS_EVENT_CROWDED,
                EventKind::JointBroken => TACTUS_EVENT_JOINT_BROKEN,
                EventKind::GripLost => TACTUS_EVENT_GRIP_LOST,
                EventKind::ContactBroken => TACTUS_EVENT_CONTACT_BROKEN,
            },
            step: event.step,
            body_a: a.body,
            body_b: b.body,
            collider_a: a.collider,
            collider_b: b.collider,
            user_data_a: a.user_data,
            user_data_b: b.user_data,
            collider_user_data_a: a.collider_user_data,
            collider_user_data_b: b.collider_user_data,
            point: event.point.into(),
            normal: event.normal.into(),
            speed: event.speed,
            impulse: event.impulse,
            joint: event.joint,
            force: event.force,
            torque: event.torque,
            part_a: event.parts[0],
            part_b: event.parts[1],
            material_index_a: material_index(event.materials[0]),
            material_index_b: material_index(event.materials[1]),
            ..Self::default()
        }
    }
}

/// Takes up to `capacity` of the oldest events off the queue. A host that empties it in every frame loses none, however
/// many there are. `event_size` is `sizeof *events`. It is allowed in any hook.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_poll_events(
    solver: *mut TactusSolver,
    events: *mut TactusEvent,
    event_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    with_solver(solver, |solver| {
        // SAFETY: the pointer contract.
        let (mut out, count) =
            unsafe { (OutArray::sized(events, event_size, capacity, "events")?, Out::new(count, "count")) };
        count.check()?;
        count.write(out.fill(solver.drain().scene.events.take(capacity).map(TactusEvent::from)))
    })
}

/// Gives how many events have been lost, in total, because the host left more than `max_events` in the queue. An end is
/// lost only if its begin was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_dropped_event_count(solver: *const TactusSolver, count: *mut u64) -> TactusStatus {
    // SAFETY: the pointer contract.
    read_scene(solver, |scene| unsafe { Out::new(count, "count") }.write(scene.events.dropped()))
}
