//! What the kernels read and write of each joint.

use crate::base::Image;
use crate::exchange::{JOINT_AXES, JointAxis, JointSettings, TWIST};
use crate::math::Quat;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

/// m/s and rad/s. A joint that was pulled apart closes no faster.
pub(crate) const MAX_CLOSING_SPEED: f32 = 10.0;

/// What every joint has, and all that a plain ball joint needs, in one cache line.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable, Image)]
#[repr(C, align(64))]
pub(crate) struct Pivot {
    pub anchors: [Anchor; 2],
    /// What the anchor in the world, if there is one, lost in rounding.
    pub world_low: Vec3,
    /// 1 if both bodies have further joints, else 0.
    pub is_inner: f32,
    /// On B in the last sub-step, in world axes.
    pub force: Vec3,
    pub unused: f32,
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable, Image)]
#[repr(C)]
pub(crate) struct Anchor {
    /// From the centre of mass in the body's frame, or a place in the world.
    pub at: Vec3,
    /// 1 or 0.
    pub is_world: f32,
}

impl Pivot {
    pub const WORLD_LOW: usize = 2;
    pub const FORCE: usize = 3;
}

#[derive(Clone, Copy, Debug, Pod, Zeroable, Image)]
#[repr(C)]
pub(crate) struct AxisRecord {
    pub rule: JointAxis,
    pub middle: f32,
    pub unused: f32,
    /// In the last sub-step: of the lock or the limits, of the motor and of the spring.
    pub forces: [f32; 4],
}

impl AxisRecord {
    pub const QUADS: usize = 4;
    pub const LIMITS_AND_MOTOR: usize = 0;
    pub const SPRING: usize = 1;
    pub const TARGET: usize = 2;
    pub const FORCES: usize = 3;

    pub fn new(rule: JointAxis) -> Self {
        Self { rule, middle: rule.middle(), unused: 0.0, forces: [0.0; 4] }
    }
}

/// The rest of a joint that is more than a plain ball.
#[derive(Clone, Copy, Debug, Pod, Zeroable, Image)]
#[repr(C)]
pub(crate) struct Rules {
    pub axes: [AxisRecord; JOINT_AXES],
    /// Of each frame in its body's.
    pub rotations: [Quat; 2],
    /// One over the cone's half angles, or zero.
    pub cone: Vec2,
    /// 1 or 0.
    pub is_radial: f32,
    /// 1 if the frames' origins are locked together. The linear coordinates are then along the world's axes.
    pub is_pinned: f32,
    pub cone_force: [f32; 4],
}

impl Default for Rules {
    fn default() -> Self {
        Self { axes: JointAxis::BALL.map(AxisRecord::new), rotations: [Quat::IDENTITY; 2], ..Self::zeroed() }
    }
}

impl Rules {
    pub const ROTATIONS: usize = JOINT_AXES * AxisRecord::QUADS;
    pub const SHAPE: usize = Self::ROTATIONS + 2;
    pub const CONE_FORCE: usize = Self::ROTATIONS + 3;

    /// Takes in the joint's settings, and tells what the rules then ask of the solver.
    pub fn review(&mut self, settings: &JointSettings) -> Needs {
        let which = |test: fn(&JointAxis) -> bool| {
            self.axes.iter().enumerate().fold(0, |bits, (axis, record)| bits | u8::from(test(&record.rule)) << axis)
        };
        let needs = Needs {
            locks: which(JointAxis::is_locked),
            limits: which(JointAxis::is_limited),
            motors: which(JointAxis::has_motor),
            springs: which(JointAxis::has_spring),
            cone: settings.cone().is_some(),
            breaks: settings.is_breakable(),
        };
        let is_pinned = self.axes[..TWIST].iter().all(|axis| axis.rule.is_locked() && axis.rule.lower == 0.0);
        self.is_pinned = f32::from(is_pinned && !settings.is_radial());
        self.is_radial = f32::from(settings.is_radial());
        self.cone = settings.cone().map_or(Vec2::ZERO, Vec2::recip);
        needs
    }

    pub fn forget_forces(&mut self) {
        self.axes.iter_mut().for_each(|axis| axis.forces = [0.0; 4]);
        self.cone_force = [0.0; 4];
    }
}

/// The rules that a joint, or any joint of a batch, has. Each mask has a bit for each coordinate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable, Image)]
pub(crate) struct Needs {
    pub locks: u8,
    pub limits: u8,
    pub motors: u8,
    pub springs: u8,
    pub cone: bool,
    pub breaks: bool,
}

impl Needs {
    pub const BALL: Self = Self { locks: 0b111, limits: 0, motors: 0, springs: 0, cone: false, breaks: false };

    pub fn union(self, other: Self) -> Self {
        Self {
            locks: self.locks | other.locks,
            limits: self.limits | other.limits,
            motors: self.motors | other.motors,
            springs: self.springs | other.springs,
            cone: self.cone | other.cone,
            breaks: self.breaks | other.breaks,
        }
    }

    /// The coordinates on which something other than a lock acts.
    #[inline(always)]
    pub fn open(self) -> u8 {
        self.limits | self.motors | self.springs | if self.cone { 0b110_000 } else { 0 }
    }
}
