//! Characters.

use super::clock::SavedInterval;
use super::fields::Fields;
use super::value::maps;
use crate::api::TactusCharacterDef;
use crate::base::Id;
use crate::math::Quat;
use glam::{DVec3, Vec3};

maps! {
    struct SavedCharacter {
        body: Id,
        /// The up direction in its body's frame.
        local_up: Vec3;
        /// Its position and its user data are the body's.
        def: Fields<TactusCharacterDef>,
        is_seated: bool,
        /// Nothing has changed near it since the last kinematic phase, so the next need not look at it.
        is_settled: bool,
        /// From the lowest point of the capsule down to the feet.
        foot_gap: f32,
        /// What the next kinematic phase does.
        displacement: Vec3,
        turn_to: Option<Quat>,
        steering: Option<SavedSteering>,
        /// Who gave its last move.
        is_hook_driven: bool,
        is_frame_driven: bool,
        /// It was put somewhere, and what it is on there has not been looked for.
        is_placed: bool,
        /// It has not moved since it was put there; and that was on the ground.
        is_new: bool,
        is_set_down: bool,
        is_crushed: bool,
        /// It moves as a capsule that fits where it is crushed.
        is_squeezed: bool,
        ground: Option<Box<SavedHit>>,
        is_ground_steep: bool,
        /// Where it touches that, in the frame of its root.
        foothold: Vec3,
        /// As of the last phase on the ground.
        ground_velocity: Vec3,
        /// In the air over a carrier: where it left that, how far that has gone with no move set against it, and whether
        /// it left in the frame that is still open.
        takeoff: Vec3,
        carried_by: Vec3,
        is_leaving: bool,
        /// As the last step left it, and as the next begins.
        slide: Option<Box<SavedSlide>>,
        next_slide: Option<Box<SavedSlide>>,
        hits: Vec<SavedHit>,
    }

    struct SavedSteering {
        ;
        velocity: Vec3,
        jump_speed: f32,
        climb_speed: f32,
        /// What currents have given it.
        drift: Vec3,
    }

    /// As in `TactusHit`. What it names may have been destroyed since.
    struct SavedHit {
        point: DVec3, normal: Vec3;
        body: Id,
        collider: Id,
        user_data: u64,
        part: u32,
        material_index: Option<u16>,
    }

    /// What a shove has left a character with.
    struct SavedSlide {
        direction: Vec3;
        speed: f32,
        pushed_by: Id,
        collider: Id,
        /// Of `slide`: where the step had the feet, the metres of that which an obstacle took, and whether a kinematic
        /// phase has followed it.
        position: DVec3,
        lost: f32,
        is_followed: bool,
        /// Of `next_slide`: how far it is ahead of its path, whether its pusher outweighs it, and whether that has swept it
        /// off its feet.
        lead: Vec3,
        is_outweighed: bool,
        is_swept: bool,
    }

    /// A character's push on a dynamic body, which the steps have yet to take.
    struct SavedPush {
        character: Id, body: Id;
        force: Vec3,
        torque: Vec3,
        /// How far the character wanted to go along the force, and how fast its ground did.
        distance: f32,
        ground_speed: f32,
        /// None for the frame that is still open.
        frame: Option<SavedInterval>,
    }
}
