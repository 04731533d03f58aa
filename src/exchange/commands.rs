//! From the scene to the simulation.

use super::{ColliderSetup, GripSetup, JointWrite, Resumption, VehicleWrite, Volume};
use crate::api::{BodySettings, Mass, Settings};
use crate::base::{BodyIndex, ColliderIndex, Image, JointIndex, Shared, VehicleIndex};
use crate::math::{Pose, Quat};
use glam::{BVec3, DVec3, Vec3};

/// Everything that one `start` hands over.
#[derive(Clone, Default, Image)]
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
    /// The steps will be published one by one.
    pub summarises_each_step: bool,
}

impl Commands {
    pub fn clear(&mut self) {
        self.writes.clear();
        self.steps.clear();
        self.targets.clear();
        self.forces.clear();
        self.observers.clear();
        self.summarises_each_step = false;
    }
}

#[derive(Clone, Debug, Image)]
pub(crate) struct StepInput {
    /// The first step is 1.
    pub number: u64,
    pub seconds: f64,
    pub targets: std::ops::Range<usize>,
    pub forces: std::ops::Range<usize>,
}

/// Where a `Motion::Path` body (in the world) or a `Motion::Child` (in its parent's frame) is at a step's end.
#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct Target {
    pub body: BodyIndex,
    /// Where the step starts from, if the path jumps. The jump gives no velocity.
    pub jump: Option<Jump>,
    pub pose: Pose,
}

#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct Jump {
    pub to: Pose,
    /// The body's cargo jumps with it, and shares its change of velocity.
    pub carries_riders: bool,
}

/// Acts for one whole step, in world axes; the torque is about the centre of mass.
#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct Force {
    pub body: BodyIndex,
    pub force: Vec3,
    pub torque: Vec3,
    /// False for a steady load, such as a rider's weight, that lets its body sleep.
    pub wakes: bool,
    /// m/s. The force is cut short where it would make its point of action faster than this, as a walker's push is.
    pub top_speed: Option<f32>,
}

/// What the steps know of a character.
#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct Build {
    /// In its body's frame.
    pub up: Vec3,
    pub radius: f32,
    pub height: f32,
    pub mass: f32,
}

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Image)]
pub(crate) enum Motion {
    Static,
    /// Kinematic. It reaches its `Target` in a step that has one, and stands still in the others.
    Path,
    /// Kinematic. It keeps the velocity that it was given.
    Velocity,
    /// Kinematic, in a chain rooted on a step-moved body. It keeps its pose relative to `parent`, which a `Target`
    /// changes, and never collides with an ancestor.
    Child {
        parent: BodyIndex,
    },
    Dynamic,
}

/// One change. Poses are of a body's origin; linear velocities are of its centre of mass.
#[derive(Clone, Debug, Image)]
pub(crate) enum Write {
    SetSettings(Settings),
    /// Takes `Commands::observers`; none means that everything is in range.
    SetObservers {
        distance: f64,
    },
    /// Moves everything, and disturbs nothing.
    ShiftOrigin {
        translation: DVec3,
    },
    /// The body starts awake and at rest, with 1 kg and unit inertia at its origin.
    CreateBody {
        body: BodyIndex,
        motion: Motion,
        pose: Pose,
        settings: Shared<BodySettings>,
    },
    /// A new dynamic body takes the pose of `source`, its centre of mass and the velocity of its points.
    CopyMotion {
        body: BodyIndex,
        source: BodyIndex,
    },
    /// Its colliders and joints are destroyed first, and its children given another motion.
    DestroyBody {
        body: BodyIndex,
    },
    /// A body that becomes a `Motion::Child` keeps its place. Velocity is kept, except for `Static`.
    SetMotion {
        body: BodyIndex,
        motion: Motion,
    },
    SetBodySettings {
        body: BodyIndex,
        settings: Shared<BodySettings>,
    },
    /// The body is a character. It has no contacts with what is under its feet: the scene keeps it on top of that, and
    /// sends its weight.
    SetCharacter {
        body: BodyIndex,
        build: Build,
    },
    /// A seated character is a `Motion::Child`. It has no contacts, and nor has what hangs from it.
    SetSeated {
        body: BodyIndex,
        is_seated: bool,
    },
    /// The character loses what it had from a shove.
    StopSlide {
        body: BodyIndex,
    },
    SetMass {
        body: BodyIndex,
        mass: Mass,
    },
    /// Teleports, keeping the velocity. `Motion::Child` descendants come along.
    SetPose {
        body: BodyIndex,
        position: DVec3,
        axes: BVec3,
        rotation: Option<Quat>,
    },
    /// Teleports by a world translation, relative to wherever the body then is.
    Shift {
        body: BodyIndex,
        translation: DVec3,
    },
    SetLinearVelocity {
        body: BodyIndex,
        velocity: Vec3,
        axes: BVec3,
    },
    SetAngularVelocity {
        body: BodyIndex,
        velocity: Vec3,
        axes: BVec3,
    },
    /// In world axes; the angular impulse is about the centre of mass.
    Impulse {
        body: BodyIndex,
        linear: Vec3,
        angular: Vec3,
    },
    /// An `Impulse` that is cut short where it would add more than `max_speed` to the body's centre, or to its rim.
    Blast {
        body: BodyIndex,
        impulses: [Vec3; 2],
        max_speed: f32,
    },
    /// Adds a level velocity to a character's slide.
    Shove {
        body: BodyIndex,
        velocity: Vec3,
    },
    Wake {
        body: BodyIndex,
    },
    /// Puts the body's island to sleep. A body of any kind then wakes nothing that it is found to touch in the next step.
    Sleep {
        body: BodyIndex,
    },
    /// For dynamic bodies outside rollback, after a restore. Unlike `Sleep`, it spreads to no other body.
    SetRests(Vec<Rest>),
    /// The slots of what was destroyed so far may be used again, as they may after the last write.
    ForgetDestroyed,
    CreateCollider {
        collider: ColliderIndex,
        body: BodyIndex,
        settings: ColliderSetup,
    },
    SetCollider {
        collider: ColliderIndex,
        settings: ColliderSetup,
        /// Its bounds may have changed.
        is_reshaped: bool,
    },
    DestroyCollider {
        collider: ColliderIndex,
    },
    /// Puts a collider on a body that has the same pose as its own. Its pairs end.
    MoveCollider {
        collider: ColliderIndex,
        body: BodyIndex,
    },
    Ignore {
        bodies: [BodyIndex; 2],
        is_ignored: bool,
    },
    /// Begins a grip, or changes one.
    Grip {
        body: BodyIndex,
        grip: Box<GripSetup>,
    },
    /// Ends the body's grip, if it has one.
    LetGo {
        body: BodyIndex,
    },
    /// Gives the body the velocities of the holder's point `centre`, plus these.
    Throw {
        body: BodyIndex,
        holder: BodyIndex,
        centre: Vec3,
        velocities: [Vec3; 2],
    },
    /// A collider's volume is taken away before it is destroyed.
    SetVolume {
        collider: ColliderIndex,
        volume: Option<Shared<Volume>>,
    },
    Joint {
        joint: JointIndex,
        write: JointWrite,
    },
    Vehicle {
        vehicle: VehicleIndex,
        write: VehicleWrite,
    },
    /// Ends the writes of a load.
    Resume(Box<Resumption>),
}

/// How far a body has come on its way to sleep.
#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct Rest {
    pub body: BodyIndex,
    pub is_asleep: bool,
    pub still_seconds: f32,
}
