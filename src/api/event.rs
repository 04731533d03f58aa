//! Events and contact points.

use super::record::Record;
use super::values::{TactusBodyId, TactusColliderId, TactusJointId, TactusPosition, TactusVec3};

/// What an event tells of.
/// cbindgen:prefix=TACTUS_EVENT_
pub type TactusEventKind = u32;
/// Two colliders, one of which reports contacts, began to touch. Every begin has one end.
pub const TACTUS_EVENT_CONTACT_BEGIN: TactusEventKind = 0;
/// They parted, or one was destroyed. Falling asleep is not an end.
pub const TACTUS_EVENT_CONTACT_END: TactusEventKind = 1;
/// Collider b entered the sensor a, at the event's `point`. Every enter has one exit.
pub const TACTUS_EVENT_SENSOR_ENTER: TactusEventKind = 2;
/// It left, or one of them was destroyed.
pub const TACTUS_EVENT_SENSOR_EXIT: TactusEventKind = 3;
/// Two colliders, one of which reports contacts, hit each other faster than the solver's `impact_threshold`.
pub const TACTUS_EVENT_IMPACT: TactusEventKind = 4;
/// Body a, which has `report_sleep`, fell asleep.
pub const TACTUS_EVENT_SLEEP: TactusEventKind = 5;
/// Body a, which has `report_sleep`, woke.
pub const TACTUS_EVENT_WAKE: TactusEventKind = 6;
/// Body a's state left the limits. It was put back and disabled.
pub const TACTUS_EVENT_BODY_FAILED: TactusEventKind = 7;
/// So many colliders overlap in one place that some of their pairs are ignored for now. It takes one that lies deep in
/// 64 others: shapes that only touch, or are only near, never cause it.
pub const TACTUS_EVENT_CROWDED: TactusEventKind = 8;
/// A joint bore more than its `break_force` or `break_torque`, and was disabled.
pub const TACTUS_EVENT_JOINT_BROKEN: TactusEventKind = 9;
/// Body a, a prop, has left the grip of its holder, body b, and was neither dropped nor thrown.
pub const TACTUS_EVENT_GRIP_LOST: TactusEventKind = 10;
/// Collider b asked collider a for more than its `break_impulse`. The event has the fields of an impact.
pub const TACTUS_EVENT_CONTACT_BROKEN: TactusEventKind = 11;

/// Something that happened. Fields that its kind does not use are 0, and its ids may since have gone stale.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[record(grows)]
pub struct TactusEvent {
    /// Later versions may add kinds.
    pub kind: TactusEventKind,
    #[field(padding)]
    pub padding: u32,
    /// The step in which it happened or, if between steps, the last one completed.
    pub step: u64,
    pub body_a: TactusBodyId,
    pub body_b: TactusBodyId,
    pub collider_a: TactusColliderId,
    pub collider_b: TactusColliderId,
    /// The bodies'.
    pub user_data_a: u64,
    pub user_data_b: u64,
    /// Where an impact was, or where b first touched the sensor that it entered.
    #[field(unit = "m")]
    pub point: TactusPosition,
    /// From a to b.
    pub normal: TactusVec3,
    /// Of approach.
    #[field(unit = "m/s")]
    pub speed: f32,
    #[field(unit = "N s")]
    pub impulse: f32,
    #[field(padding)]
    pub padding_2: u32,
    /// The joint that broke, and the size of the force and of the torque that it bore.
    pub joint: TactusJointId,
    #[field(unit = "N")]
    pub force: f32,
    #[field(unit = "N m")]
    pub torque: f32,
    /// The triangle of a mesh, or the piece of a decomposition, that an impact struck fastest or an enter met.
    pub part_a: u32,
    pub part_b: u32,
    /// The colliders'. For one that has been destroyed, the last that it had.
    pub collider_user_data_a: u64,
    pub collider_user_data_b: u64,
    /// Each part's place in the `materials` that its shape was made with. `TACTUS_NO_MATERIAL` if it has none, and for
    /// a kind of event that has no parts.
    pub material_index_a: u32,
    pub material_index_b: u32,
}

/// A point at which two colliders touch, as found by the last step in which either was awake.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[record(grows)]
pub struct TactusContact {
    pub body_a: TactusBodyId,
    pub body_b: TactusBodyId,
    pub collider_a: TactusColliderId,
    pub collider_b: TactusColliderId,
    /// The bodies'.
    pub user_data_a: u64,
    pub user_data_b: u64,
    /// At the poses that the step started from.
    #[field(unit = "m")]
    pub point: TactusPosition,
    /// From a to b.
    pub normal: TactusVec3,
    /// Of overlap; negative for a gap.
    #[field(unit = "m")]
    pub depth: f32,
    /// Of b's surface relative to a's at the point, after the step.
    #[field(unit = "m/s")]
    pub relative_velocity: TactusVec3,
    /// Along the normal, over the whole step.
    #[field(unit = "N s")]
    pub impulse: f32,
    /// The pair's combined values.
    pub friction: f32,
    pub restitution: f32,
    /// The triangle of a mesh, or the piece of a decomposition.
    pub part_a: u32,
    pub part_b: u32,
    /// Each part's place in the `materials` that its shape was made with, or `TACTUS_NO_MATERIAL`.
    pub material_index_a: u32,
    pub material_index_b: u32,
}
