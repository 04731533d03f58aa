//! The plane that a wheel follows through a step.
//!
//! At 300 km/h a wheel goes over a metre in a step, so the ground where it begins says little. It is cast where it will
//! *end*, and the plane there is tilted to pass through where it now is: the *chord* of its path. Its compression then
//! never jumps, and the force along the chord's normal takes from the vehicle's motion just what the spring gains. So a
//! kerb gives no energy, and the steep normal of its edge launches nothing.

use super::four::{Four, all};
use super::wheel::Wheel;
use crate::base::{ColliderIndex, TypedIndex};
use crate::geometry::{Vec3x4, tyre_supports};
use crate::math::{Mat3A, Vec3A, Vec4};

/// The steepest chord, as rise over run. With more, a wheel that touches a wall would be flung off it.
const STEEPEST: f32 = 3.0;
/// The same for what is added to a loose prop's own slope. With more, one that is stuck in a wheel would jam it.
const STEEPEST_LOOSE: f32 = 0.5;
/// Metres. A wheel that moves less in a step has its plane tilted little, since that would be mostly rounding.
const SHORT_WAY: f32 = 0.01;
/// m/s at which a wheel rises out of ground that it finds itself in.
const RECOVERY_SPEED: f32 = 0.5;

/// A wheel's touch at the step's end, turned into the world's axes as the step begins.
#[derive(Clone, Copy)]
pub(super) struct Find {
    pub collider: ColliderIndex,
    pub part: u32,
    pub is_loose: bool,
    /// It is for the chassis to run into, if the wheel has other ground. Or a wheel that scraped a rail would climb it.
    pub is_barrier: bool,
    /// The compression then.
    pub level: f32,
    pub normal: Vec3A,
    /// From the wheel's centre at rest: to the touch, and to where that centre will be on the ground.
    pub point: Vec3A,
    pub way: Vec3A,
}

impl Find {
    pub const NONE: Self = Self {
        collider: ColliderIndex::NONE,
        part: 0,
        is_loose: false,
        is_barrier: false,
        level: f32::MIN,
        normal: Vec3A::ZERO,
        point: Vec3A::ZERO,
        way: Vec3A::ZERO,
    };

    pub fn exists(&self) -> bool {
        self.collider != ColliderIndex::NONE
    }
}

/// Of four wheels, as the fields of `Ground`.
pub(super) struct Chords {
    pub levels: Vec4,
    pub normals: [Vec3A; 4],
    /// From the chassis's centre of mass: to the touch now, and to that of the step's end.
    pub arms: [[Vec3A; 4]; 2],
}

impl Chords {
    /// `axes` are the chassis's, in its frame. The last step left the grounds at the levels `last`.
    #[inline(always)]
    pub fn of(
        wheels: &Four<Wheel>,
        finds: &Four<Find>,
        last: Vec4,
        (rotation, axes): (&Mat3A, &[Vec3A; 3]),
        seconds: f32,
    ) -> Self {
        let [forward, side, up] = axes.map(|axis| Vec3x4::splat(*rotation * axis));
        let axle = side * wheels.numbers(|wheel| wheel.steer.x) - forward * wheels.numbers(|wheel| wheel.steer.y);
        let (radius, rounding) =
            (wheels.numbers(|wheel| wheel.build.tyre.radius), wheels.numbers(|wheel| wheel.build.tyre.rounding));
        let (normal, point, way) =
            (finds.vectors(|find| find.normal), finds.vectors(|find| find.point), finds.vectors(|find| find.way));
        let (steepness, compression) =
            (normal.dot(&up).max(all(0.05)).recip(), wheels.numbers(|wheel| wheel.compression));
        let level = normal.dot(&(point + tyre_supports(radius, rounding, &axle, normal))) * steepness;

        // What the level gains for each metre across `up`.
        let (slope, run) = (up - normal * steepness, way - up * way.dot(&up));
        // No more than the run can account for. The rest is ground that has come from nowhere.
        let steepest = Vec4::select(finds.flags(|find| find.is_loose), all(STEEPEST_LOOSE), all(STEEPEST));
        let most = (steepest + slope.dot(&slope).sqrt()) * run.dot(&run).sqrt();
        let miss = (level - level.max(last).min(compression)).max(-most).min(most);
        let chord = slope + run * (miss / (run.dot(&run) + SHORT_WAY * SHORT_WAY));
        let chord = chord * (STEEPEST / chord.dot(&chord).sqrt().max(all(STEEPEST)));
        let levels = (level - (chord - slope).dot(&run)).min(compression + RECOVERY_SPEED * seconds);

        let (normal, hub) = (up - chord, wheels.vectors(|wheel| wheel.build.arm).turned(rotation));
        let normal = normal * normal.dot(&normal).sqrt().recip();
        let centre = hub + up * levels.max(-wheels.numbers(|wheel| wheel.build.spring.droop));
        let arms = [(centre - tyre_supports(radius, rounding, &axle, normal)).lanes(), (hub + point).lanes()];
        Self { levels, normals: normal.lanes(), arms }
    }
}
