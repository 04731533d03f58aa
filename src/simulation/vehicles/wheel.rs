//! One wheel: how it is built, what it keeps from step to step, and what a step asks of it.

use super::suspension::Spring;
use crate::base::{BodyIndex, ColliderIndex, Image, TypedIndex};
use crate::exchange::{Stance, WheelReport, WheelTouch};
use crate::geometry::Tyre;
use crate::math::{Real, Vec3A};
use glam::{DVec3, Vec2};

/// What `tuning` works out.
#[derive(Clone, Copy, Debug, Default, Image)]
pub(super) struct Build {
    /// From the centre of mass to the wheel's centre at rest, in the body's axes.
    pub arm: Vec3A,
    /// The same, forward and sideways.
    pub place: Vec2,
    pub tyre: Tyre,
    /// Of the body's mass.
    pub share: f32,
    pub spring: Spring,
    /// From the top of its travel to the top of the body.
    pub headroom: f32,
    /// From its centre at rest up to the bottom of the body.
    pub belly: f32,
    /// The wheel at the other end of its axle.
    pub partner: Option<u8>,
    pub rest_load: f32,
    /// Its inertia over its radius squared.
    pub rim_mass: f32,
    pub peak_slip: f32,
    pub grip: f32,
    pub sliding_grip: f32,
    pub rolling_resistance: f32,
    pub is_steered: bool,
    /// These add up to 1, unless all are 0.
    pub drive_share: f32,
    pub has_handbrake: bool,
}

/// What a wheel is on in this step, or may land on. Vectors are in the world's axes, as the step begins.
#[derive(Clone, Copy, Debug, Image)]
pub(super) struct Ground {
    pub body: BodyIndex,
    pub collider: ColliderIndex,
    pub is_dynamic: bool,
    pub part: u32,
    pub material_index: Option<u16>,
    pub friction: f32,
    pub rolling_resistance: f32,
    /// The compression at which the wheel touches it.
    pub level: f32,
    /// Of the plane that the wheel follows through the step.
    pub normal: Vec3A,
    /// To the touch, from the centres of mass of the chassis and of the ground.
    pub arms: [Vec3A; 2],
    /// The velocity of its surface; for a dynamic body, only that of its belt.
    pub pace: Vec3A,
    /// That of the chassis over the surface, at the touch.
    pub velocity: Vec3A,
}

impl Ground {
    /// For a lane that has none. It is far beneath the wheel's reach.
    pub const NONE: Self = Self {
        body: BodyIndex::NONE,
        collider: ColliderIndex::NONE,
        is_dynamic: false,
        part: 0,
        material_index: None,
        friction: 0.0,
        rolling_resistance: 0.0,
        level: -1e6,
        normal: Vec3A::ZERO,
        arms: [Vec3A::ZERO; 2],
        pace: Vec3A::ZERO,
        velocity: Vec3A::ZERO,
    };

    pub fn exists(&self) -> bool {
        self.body != BodyIndex::NONE
    }
}

/// Where a wheel that stands still has stuck to its ground: one point, in the frame of each body.
#[derive(Clone, Copy, Debug, Image)]
pub(super) struct Anchor {
    pub collider: ColliderIndex,
    pub on_chassis: Vec3A,
    pub on_ground: DVec3,
}

/// What the driver asks of a wheel in one step. Forces and speeds are at its rim.
#[derive(Clone, Copy, Debug, Default, Image)]
pub(super) struct Demand {
    pub drive: f32,
    /// At which the engine is at its `max_rpm`.
    pub top_speed: f32,
    /// A force, and one for each newton of its load. ABS eases these.
    pub brake: [f32; 2],
    pub handbrake: [f32; 2],
}

/// Speeds and forces are at the rim, and along the axes of the touch: ahead, sideways and out of the ground.
#[derive(Clone, Copy, Debug, Default, Image)]
pub(super) struct Wheel {
    pub build: Build,
    pub compression: f32,
    /// The cosine and the sine of its steering angle.
    pub steer: Vec2,
    pub speed: f32,
    pub angle: f32,
    pub turned: f32,
    pub ground: Option<Ground>,
    pub anchor: Option<Anchor>,
    /// How far its tread is stretched from its anchor, in the world's axes.
    pub stretch: Option<Vec3A>,
    pub demand: Demand,
    /// Over the last step.
    pub mean_force: Vec3A,

    // The rest is as the last sub-step left it.
    pub force: Vec3A,
    /// Of its hub over the ground. In the air, the first part follows its own speed.
    pub velocity: Vec2,
    /// From 0 to 1, how far it is past its peak.
    pub skid: f32,
    /// It does not roll, and hardly slides.
    pub is_stuck: bool,
}

impl Wheel {
    pub fn load(&self) -> f32 {
        self.mean_force.z
    }

    pub fn bears(&self) -> bool {
        self.load() > 0.0
    }

    pub fn report(&self) -> WheelReport {
        let Self { compression, angle, turned, skid, .. } = *self;
        let (steer, spin) = (self.steer.into(), self.speed / self.build.tyre.radius.fmax(f32::MIN_POSITIVE));
        WheelReport {
            // What is past the stop is the tyre's squash.
            stance: Stance { compression: compression.fmin(self.build.spring.travel), steer, angle, turned, spin },
            touch: self.ground.filter(|_| self.bears()).map(
                |Ground { collider, material_index, friction, normal, .. }| {
                    let (normal, velocity) = (normal.into(), self.velocity.into());
                    WheelTouch { collider, material_index, normal, friction, load: self.load(), velocity, skid }
                },
            ),
        }
    }
}
