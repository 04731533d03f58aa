//! The properties of a joint, and what it reports.
//!
//! Every kind of joint is the same thing to the simulation: two frames, and a rule for each of the six coordinates
//! that place frame B in frame A. Coordinates 0 to 2 are the translation along A's axes. Coordinate 3 is the *twist*
//! about B's x axis, and 4 and 5 are the y and z of the rotation vector that *swings* A's x axis onto B's.

use crate::api::{JOINT_AXES, JointAxisDef, JointSettings};
use crate::base::{BodyIndex, Image};
use crate::math::{Pose, Real};
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

/// The rule for one coordinate, in metres and newtons or in radians and newton metres. The kernels gather it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Image)]
#[repr(C)]
pub(crate) struct JointAxis {
    /// Infinite for no limit. Equal limits lock the coordinate.
    pub lower: f32,
    pub upper: f32,
    pub motor_speed: f32,
    pub max_motor_force: f32,
    pub spring_stiffness: f32,
    pub spring_damping: f32,
    /// A spring that scales with the mass that it moves, added to the one above.
    pub spring_hertz: f32,
    pub spring_damping_ratio: f32,
    pub spring_target: f32,
    pub max_spring_force: f32,
}

impl JointAxis {
    pub const LOCKED: Self = Self { lower: 0.0, upper: 0.0, ..Self::FREE };
    pub const FREE: Self = Self {
        lower: f32::NEG_INFINITY,
        upper: f32::INFINITY,
        motor_speed: 0.0,
        max_motor_force: 0.0,
        spring_stiffness: 0.0,
        spring_damping: 0.0,
        spring_hertz: 0.0,
        spring_damping_ratio: 0.0,
        spring_target: 0.0,
        max_spring_force: f32::INFINITY,
    };
    /// How a new joint starts.
    pub const BALL: [Self; JOINT_AXES] = [Self::LOCKED, Self::LOCKED, Self::LOCKED, Self::FREE, Self::FREE, Self::FREE];

    pub fn is_locked(&self) -> bool {
        self.lower == self.upper
    }

    pub fn is_limited(&self) -> bool {
        !self.is_locked() && (self.lower.is_finite() || self.upper.is_finite())
    }

    pub fn has_motor(&self) -> bool {
        !self.is_locked() && self.max_motor_force > 0.0
    }

    pub fn has_spring(&self) -> bool {
        !self.is_locked()
            && self.spring_stiffness + self.spring_damping + self.spring_hertz > 0.0
            && self.max_spring_force > 0.0
    }

    /// A twist is measured within half a turn of this, so that a range may include the half turn.
    pub fn middle(&self) -> f32 {
        if self.lower.is_finite() && self.upper.is_finite() { 0.5 * (self.lower + self.upper) } else { 0.0 }
    }
}

/// The two have the same fields, but only `JointAxis` has the order and the layout that the kernels gather.
macro_rules! convert_fields {
    ($($field:ident)*) => {
        impl From<JointAxisDef> for JointAxis {
            fn from(JointAxisDef { $($field),* }: JointAxisDef) -> Self {
                Self { $($field),* }
            }
        }

        impl From<JointAxis> for JointAxisDef {
            fn from(JointAxis { $($field),* }: JointAxis) -> Self {
                Self { $($field),* }
            }
        }
    };
}

convert_fields! {
    lower upper motor_speed max_motor_force
    spring_stiffness spring_damping spring_hertz spring_damping_ratio spring_target max_spring_force
}

impl JointSettings {
    pub fn is_breakable(&self) -> bool {
        self.break_force.fmin(self.break_torque).is_finite()
    }

    /// Whether a step's mean force and torque break it.
    pub fn is_broken_by(&self, [force, torque]: [Vec3; 2]) -> bool {
        force.length() > self.break_force || torque.length() > self.break_torque
    }

    /// The greatest linear and angular impulse that the joint gives in a step. One that has given either is just past
    /// what breaks it.
    pub fn bearable(&self, step_seconds: f32) -> [f32; 2] {
        [self.break_force, self.break_torque].map(|most| (most * 1.001 + 1e-6) * step_seconds)
    }
}

/// The share of a linear and an angular `impulse` that a joint can add to its `total`, and stay within `bearable`.
pub(crate) fn share_borne(total: [DVec3; 2], impulse: [DVec3; 2], bearable: [f64; 2]) -> f64 {
    let share = |at: usize| {
        let (along, square) = (total[at].dot(impulse[at]), impulse[at].length_squared());
        let room = (bearable[at] * bearable[at] - total[at].length_squared()).fmax(0.0);
        if 2.0 * along + square > room { ((along * along + square * room).sqrt() - along) / square } else { 1.0 }
    };
    share(0).fmin(share(1))
}

/// One change to a joint.
#[derive(Clone, Copy, Debug, Image)]
pub(crate) enum JointWrite {
    /// It starts as a disabled ball joint with default settings, and is given both frames before it is enabled.
    /// `NONE` is the world.
    Create {
        bodies: [BodyIndex; 2],
    },
    /// In the body's own frame, or in the world.
    SetFrame {
        side: usize,
        frame: Pose,
    },
    SetAxis {
        axis: usize,
        rule: JointAxis,
    },
    SetSettings(JointSettings),
    /// Breaking disables a joint too.
    Enable(bool),
    Destroy,
}

/// What a joint did to body B, on average over a step, in world axes. The torque is about frame B's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Image)]
pub(crate) struct Reaction {
    pub force: Vec3,
    pub torque: Vec3,
}
