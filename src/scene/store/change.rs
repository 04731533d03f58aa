//! The entries of the change log, which is how the other parts learn what has happened in the store.

use crate::api::Smoothing;
use crate::base::{BodyIndex, ColliderIndex};
use glam::Vec3;

/// One thing that happened. Each part has a `follow` method, which picks out the entries that concern it.
///
/// The log is handed out, in order, by the end of the call that wrote it. So a snapshot never has entries, and the slot
/// of something that was removed has not been reused when a part reads of it. A part sees the store as it is by then.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    /// The store has no use for `smoothing`, and only passes it on.
    BodyAdded {
        body: BodyIndex,
        smoothing: Option<Smoothing>,
    },
    /// The body that was just added is a piece of `source`.
    Split {
        body: BodyIndex,
        source: BodyIndex,
        /// The source is posed, and its present pose is written over what the steps have.
        is_placed: bool,
    },
    /// It has begun or ceased to meet some other body.
    Refiltered(BodyIndex),
    /// Its children were detached, and its joints and colliders removed, before.
    BodyRemoved(BodyIndex),
    /// Its pose or velocity was written to its history.
    StateEdited(BodyIndex),
    /// Its colliders may not be where the last step left them: it was moved, enabled, disabled or given a new drive.
    Displaced(BodyIndex),
    /// It was given a new drive, other than by being attached.
    DriveChanged(BodyIndex),
    /// It was given a parent, or another one.
    Attached(BodyIndex),
    /// It is about to be posed no more, or to be removed.
    Unposed {
        body: BodyIndex,
        /// What it was attached to, or `NONE`.
        parent: BodyIndex,
        /// The root of its chain is posed in frames.
        was_ahead: bool,
        /// Its present pose is written over what the steps have.
        is_placed: bool,
    },
    /// The host has moved it by `distance`, with no velocity; `is_placed` if it set the whole position.
    Teleported {
        body: BodyIndex,
        distance: f32,
        is_placed: bool,
    },
    /// A step has woken it, put it to sleep, or found it out of range or inert.
    ActivityChanged(BodyIndex),
    /// A step found it beyond the limits, and disabled it.
    Failed(BodyIndex),
    /// The last steps moved it. Listing every such collider would cost time, so only those near a character or a posed
    /// sensor are sure to be.
    Stepped(ColliderIndex),
    /// A character was taken off its ground: it was created, teleported, seated, enabled or disabled.
    CharacterLifted(BodyIndex),
    /// A character was shifted, and waits for the next kinematic phase to find what it is on.
    CharacterShifted(BodyIndex),
    /// What a character is on has moved it.
    CharacterCarried(BodyIndex),
    /// A character has left its seat, and is in the air with this velocity.
    CharacterUnseated {
        body: BodyIndex,
        velocity: Vec3,
    },
    /// There were no volumes before it.
    FirstVolumeAdded,
    ColliderAdded {
        collider: ColliderIndex,
        is_sensor: bool,
    },
    /// It has a new shape or offset. A `ColliderChanged` follows.
    ColliderReshaped(ColliderIndex),
    ColliderChanged {
        collider: ColliderIndex,
        was_sensor: bool,
        is_sensor: bool,
    },
    /// It is on another body, and in the same place. A `Displaced` of that body follows.
    ColliderMoved(ColliderIndex),
    ColliderRemoved {
        collider: ColliderIndex,
        was_sensor: bool,
    },
}
