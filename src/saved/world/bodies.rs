//! Bodies, their colliders, and what holds or moves them.

use super::clock::SavedInterval;
use super::fields::Fields;
use super::value::maps;
use crate::api::*;
use crate::base::{Id, Ticks};
use crate::math::{Offset, Pose, Quat};
use glam::{DVec3, Vec3};

maps! {
    struct SavedBody {
        id: Id;
        /// With the pose and the velocities that the host reads.
        def: Fields<TactusBodyDef>,
        /// If the host gave its centre and inertia.
        mass_def: Option<Box<Fields<TactusMassDef>>>,
        /// Of one that is neither static nor disabled.
        activity: TactusActivity,
        /// Of a kinematic one. Otherwise it is posed.
        is_velocity_driven: bool,
        /// No step has moved it yet.
        is_new: bool,
        /// The host has done so since the last step.
        is_put_to_sleep: bool,
        /// How much of its turn is only the give of its contacts, as an axis times an angle.
        lean: Vec3,
        /// If that is not what the host reads.
        next: Option<Box<SavedStart>>,
        colliders: Vec<SavedCollider>,
        /// In their order, if that is not the one of their slots.
        joints: Vec<Id>,
    }

    /// What the next step begins with. Impulses have changed it, and a posed body lags.
    struct SavedStart {
        transform: Pose;
        linear_velocity: Vec3,
        angular_velocity: Vec3,
        activity: TactusActivity,
    }

    struct SavedCollider {
        id: Id;
        /// Its `shape` is a place in the table of shapes.
        def: Fields<TactusColliderDef>,
        volume: Option<Box<SavedVolume>>,
    }

    struct SavedVolume {
        /// A newer one has a greater.
        serial: u64;
        def: Fields<TactusVolumeDef>,
    }

    /// A posed body that is attached, or under way.
    struct SavedPosing {
        body: Id;
        parent: Id,
        offset: Offset,
        /// A hook gave its last pose.
        is_hook_moved: bool,
        /// It is a character in the air over its parent.
        is_flying: bool,
        /// Where the last kinematic phase saw it, if it has moved since.
        seen_at: Option<Pose>,
        path: Option<Box<SavedPath>>,
    }

    /// The poses that the steps have yet to go through.
    struct SavedPath {
        /// Where the last frame that was closed has it.
        end: Pose;
        /// Its poses are offsets from the parent.
        is_local: bool,
        /// Where the last step left it, if that is off the path. The next then jumps onto it.
        start: Option<Pose>,
        /// It must jump, wherever it is.
        is_lost: bool,
        keys: Vec<SavedKey>,
        /// The next step's jump leaves its cargo behind.
        is_teleported: bool,
        /// It was given a pose in the frame that is still open.
        is_moved: bool,
        /// The last frame in which it moved, with its motion in that.
        last_move: SavedInterval,
        linear_velocity: Vec3,
        /// In that frame and in the one before.
        angular_velocities: [Vec3; 2],
        /// At the starts of those.
        linear_accelerations: [Vec3; 2],
        angular_accelerations: [Vec3; 2],
    }

    struct SavedKey {
        time: Ticks, transform: Pose;
        /// On the way from the key before.
        linear_acceleration: Vec3,
        angular_acceleration: Vec3,
        /// Only if it may turn too far for the two rotations to tell which way.
        angular_velocity: Vec3,
    }

    /// A body that travels with a carrier.
    struct SavedRide {
        body: Id, carrier: Id;
        /// Its place on the carrier, if no step has had it there yet.
        berth: Option<Offset>,
        /// Its pose was written.
        is_placed: bool,
        /// It was attached until now.
        is_released: bool,
    }

    /// A jointed body that was teleported since the last step.
    struct SavedTeleport {
        body: Id, from: Pose;
        /// Without its assembly.
        is_alone: bool,
        is_shift: bool,
    }

    /// About the centre of mass.
    struct SavedForce {
        body: Id;
        force: Vec3,
        torque: Vec3,
        /// None for the frame that is still open.
        frame: Option<SavedInterval>,
    }

    struct SavedGrip {
        body: Id;
        def: Fields<TactusGripDef>,
        /// The poses of the prop and the holder after the last step, if that had the grip.
        last_transforms: Option<[Pose; 2]>,
        /// The prop has arrived, and nothing has touched it since.
        is_in_hand: bool,
        stuck_seconds: f32,
    }

    struct SavedJoint {
        id: Id;
        def: Fields<TactusJointDef>,
        /// Each one that its kind has, in order.
        axes: Vec<SavedAxis>,
        force: Vec3,
        torque: Vec3,
    }

    struct SavedAxis {
        axis: TactusJointAxis;
        def: Fields<TactusJointAxisDef>,
    }

    struct SavedRagdoll {
        id: Id;
        /// Its mode and its drive.
        def: Fields<TactusRagdollDef>,
        bones: Vec<SavedBone>,
    }

    struct SavedBone {
        parent: u32;
        body: Id,
        joint: Id,
        /// Of all that its joint's springs must move.
        inertia: f32,
        /// What those are to aim at, once they can move a body.
        target_rotation: Option<Quat>,
    }

    /// Two colliders that have had a begin or an enter, and no end or exit.
    struct SavedPair {
        colliders: [Id; 2];
        /// The event that began it was dropped, so the one that ends it will be.
        is_dropped: bool,
        points: Vec<SavedPoint>,
    }

    /// As in `TactusContact`.
    struct SavedPoint {
        point: DVec3, normal: Vec3;
        depth: f32,
        relative_velocity: Vec3,
        friction: f32,
        restitution: f32,
        impulse: f32,
        parts: [u32; 2],
        /// It has the pair's second collider first.
        is_flipped: bool,
    }

    /// Two colliders for which it matters how they came to be in each other.
    struct SavedPassage {
        colliders: [Id; 2];
        /// One-way: it is on its way through, or it came from the right side.
        is_passing: bool,
        is_held: bool,
        /// It came into a character from beneath.
        is_engulfed: bool,
    }

    /// A body that goes through a collider which it, or one that it is jointed to, has broken.
    struct SavedBreach {
        collider: Id, breaker: Id, body: Id;
    }

    /// A prop that was let go, and a part of its holder that it has yet to come clear of.
    struct SavedParting {
        bodies: [Id; 2];
        seconds: f32,
    }
}
