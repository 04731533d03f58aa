//! Cloth. Vertices are numbered as the host numbers them.

use super::fields::Fields;
use super::value::{Bytes, maps};
use crate::api::{TactusActivity, TactusClothDef};
use crate::base::{Id, Ticks};
use crate::math::Pose;
use glam::{DVec3, Vec3};

maps! {
    struct SavedCloth {
        id: Id,
        /// As in `TactusClothDef`.
        vertices: Bytes, indices: Bytes,
        /// Of the vertices, in the frame `transform`, given that the carrier is at `carrier_transform`.
        positions: Bytes;
        transform: Pose,
        carrier_transform: Pose,
        /// In the world's axes; empty if all are zero.
        velocities: Bytes,
        def: Fields<TactusClothDef>,
        activity: TactusActivity,
        /// It is asleep, but something near it has changed since the last step.
        is_disturbed: bool,
        /// How many times the sub-steps of `sub_step_rate` it takes.
        sub_step_scale: f32,
        /// Those on one body are together, in the order in which the bodies got their first.
        pins: Vec<SavedPin>,
        /// If the host chose it.
        carrier: Id,
        /// As the cloth felt them in its last step, if it has had one.
        carrier_velocity: Option<Vec3>,
        carrier_turn_speed: f32,
        /// As for `tactus_skin_cloth`; empty unless it is skinned.
        max_distances: Bytes,
        backstops: Bytes,
        /// The host's last, and those that the steps have reached.
        targets: Bytes,
        reached_targets: Bytes,
        /// The moment at which the two are the same; none if the frame that gave them is still open.
        targets_due: Option<Ticks>,
    }

    struct SavedPin {
        vertex: u32;
        body: Id,
        point: DVec3,
    }
}
