//! From the scene to the simulation.

use super::{BodySettings, ColliderSettings, JointWrite, Mass, Motion, Settings};
use crate::math::Pose;
use glam::{BVec3, DVec3, Quat, Vec3};

/// Everything that one `start` hands over.
#[derive(Clone, Default)]
pub(crate) struct Commands {
    /// Applied in order before the first step.
    pub writes: Vec<Write>,
    pub steps: Vec<StepInput>,
    /// Sliced by `StepInput`.
    pub targets: Vec<Target>,
    pub forces: Vec<Force>,
    /// Replaces the observers, if `Write::SetObservers` is among the writes.
    pub observers: Vec<DVec3>,
    pub cloth: super::ClothCommands,
}

impl Commands {
    pub fn clear(&mut self) {
        self.writes.clear();
        self.steps.clear();
        self.targets.clear();
        self.forces.clear();
        self.observers.clear();
    }
}

#[derive(Clone, Debug)]
pub(crate) struct StepInput {
    /// The first step is 1.
    pub number: u64,
    pub seconds: f64,
    pub targets: std::ops::Range<usize>,
    pub forces: std::ops::Range<usize>,
}

/// Where a `Motion::Path` body (in the world) or a `Motion::Child` (in its parent's frame) is at a step's end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub body: u32,
    /// Where the step starts from, if the path jumps. The jump gives no velocity.
    pub jump: Option<Jump>,
    pub pose: Pose,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    pub to: Pose,
    /// Dynamic bodies that rest on the body jump with it.
    pub carries_riders: bool,
}

/// Acts for one whole step, in world axes; the torque is about the centre of mass.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Force {
    pub body: u32,
    pub force: Vec3,
    pub torque: Vec3,
    /// False for a steady load, such as a rider's weight, that lets its body sleep.
    pub wakes: bool,
    /// m/s. The force is cut short where it would make its point of action faster than this, as a walker's push is.
    pub top_speed: Option<f32>,
}

/// One change. Poses are of a body's origin; linear velocities are of its centre of mass.
#[derive(Clone, Debug)]
pub(crate) enum Write {
    SetSettings(Settings),
    /// Takes `Commands::observers`; none means that everything is in range.
    SetObservers {
        distance: f64,
    },
    /// The body starts awake and at rest, with 1 kg and unit inertia at its origin.
    CreateBody {
        body: u32,
        motion: Motion,
        pose: Pose,
        settings: BodySettings,
    },
    /// Its colliders and joints are destroyed first, and its children given another motion.
    DestroyBody {
        body: u32,
    },
    /// A body that becomes a `Motion::Child` keeps its place. Velocity is kept, except for `Static`.
    SetMotion {
        body: u32,
        motion: Motion,
    },
    SetBodySettings {
        body: u32,
        settings: BodySettings,
    },
    /// The body is a character with this up direction in its frame. It has no contacts with what is under its feet: the scene keeps
    /// it on top of that, and sends its weight.
    SetCharacter {
        body: u32,
        up: Vec3,
    },
    SetMass {
        body: u32,
        mass: Mass,
    },
    /// Teleports, keeping the velocity. `Motion::Child` descendants come along.
    SetPose {
        body: u32,
        position: DVec3,
        axes: BVec3,
        rotation: Option<Quat>,
    },
    /// Teleports by a world translation, relative to wherever the body then is.
    Shift {
        body: u32,
        translation: DVec3,
    },
    SetLinearVelocity {
        body: u32,
        velocity: Vec3,
        axes: BVec3,
    },
    SetAngularVelocity {
        body: u32,
        velocity: Vec3,
        axes: BVec3,
    },
    /// In world axes; the angular impulse is about the centre of mass.
    Impulse {
        body: u32,
        linear: Vec3,
        angular: Vec3,
    },
    Wake {
        body: u32,
    },
    /// Puts the body's island to sleep.
    Sleep {
        body: u32,
    },
    CreateCollider {
        collider: u32,
        body: u32,
        settings: ColliderSettings,
    },
    SetCollider {
        collider: u32,
        settings: ColliderSettings,
    },
    DestroyCollider {
        collider: u32,
    },
    Joint {
        joint: u32,
        write: JointWrite,
    },
}
