//! The three rows of four wheels' touches: ahead, sideways, and out of the ground.

use super::bodies::{Bodies, Inertia, Twist};
use super::four::{Four, all, only};
use super::wheel::{Ground, Wheel};
use crate::base::BodyIndex;
use crate::geometry::{Vec3x4, set_bits};
use crate::math::{Vec3A, Vec4};
use glam::BVec4A;

#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub has_ground: BVec4A,
    axes: [Vec3x4; 3],
    arm: Vec3x4,
    /// The diagonal of the response `J M⁻¹ Jᵀ`, and what the last row does to the first two.
    pub response: Vec3x4,
    pub coupling: [Vec4; 2],
    pace: Vec3x4,
    /// The ground's level as the step began, and as the sub-step did.
    first_level: Vec4,
    pub level: Vec4,
    /// What that gains for each metre along the normal.
    pub steepness: Vec4,
    /// A bit for each lane whose ground is dynamic; and for those, its slot and its arm.
    pub dynamic: u32,
    slots: [u32; 4],
    ground_arm: Vec3x4,
}

/// What the rows of one vehicle are made with.
pub(super) struct Maker<'a, B, F> {
    /// Of the chassis: forward, sideways and up.
    pub axes: [Vec3A; 3],
    pub inertia: &'a Inertia,
    pub bodies: &'a B,
    pub slot_of: F,
}

/// `Rows::response` and `Rows::coupling` of one body.
#[inline(always)]
fn responses(axes: &[Vec3x4; 3], arm: &Vec3x4, inertia: &Inertia) -> [Vec4; 5] {
    let mass = Vec3x4::splat(inertia.linear);
    let levers = [arm.cross(&axes[0]), arm.cross(&axes[1]), arm.cross(&axes[2])];
    let moves = |row: usize| [axes[row].times(&mass), levers[row].turned(&inertia.angular)];
    let felt = |row: usize, [shift, turn]: [Vec3x4; 2]| axes[row].dot(&shift) + levers[row].dot(&turn);
    let last = moves(2);
    [felt(0, moves(0)), felt(1, moves(1)), felt(2, last), felt(0, last), felt(1, last)]
}

impl<B: Bodies, F: FnMut(BodyIndex) -> u32> Maker<'_, B, F> {
    /// Steering turns about the normal, so a lean does not change it.
    #[inline(always)]
    pub fn rows(&mut self, wheels: &Four<Wheel>, grounds: &Four<Ground>) -> Rows {
        let ([_, side, up], normal) = (self.axes.map(Vec3x4::splat), grounds.vectors(|ground| ground.normal));
        let (has_ground, straight) = (grounds.flags(Ground::exists), side.cross(&normal));
        let straight = straight * straight.dot(&straight).max(all(1e-12)).sqrt().recip();
        let ahead = straight * wheels.numbers(|wheel| wheel.steer.x)
            + normal.cross(&straight) * wheels.numbers(|wheel| wheel.steer.y);
        let (axes, arm) = ([ahead, normal.cross(&ahead), normal], grounds.vectors(|ground| ground.arms[0]));
        let (dynamic, mut sums) =
            (grounds.flags(|ground| ground.is_dynamic).bitmask(), responses(&axes, &arm, self.inertia));
        let (ground_arm, mut slots) = (grounds.vectors(|ground| ground.arms[1]), [0; 4]);
        for lane in set_bits(dynamic) {
            slots[lane] = (self.slot_of)(grounds.0[lane].body);
            let own = responses(&axes, &ground_arm, &self.bodies.inverse_inertia(slots[lane]));
            sums.iter_mut().zip(own).for_each(|(sum, own)| sum[lane] += own[lane]);
        }
        // Locked axes can leave a row with nothing to move.
        let (least, level) =
            (1e-4 / wheels.numbers(|wheel| wheel.build.spring.mass), grounds.numbers(|ground| ground.level));
        Rows {
            has_ground,
            axes,
            arm,
            response: Vec3x4 { x: sums[0].max(least), y: sums[1].max(least), z: sums[2].max(least) },
            coupling: [sums[3], sums[4]],
            pace: grounds.vectors(|ground| ground.pace),
            first_level: level,
            level,
            steepness: Vec4::select(has_ground, normal.dot(&up), Vec4::ONE).recip(),
            dynamic,
            slots,
            ground_arm,
        }
    }
}

impl Rows {
    #[inline(always)]
    pub fn along_axes(&self, vector: &Vec3x4) -> Vec3x4 {
        Vec3x4 { x: self.axes[0].dot(vector), y: self.axes[1].dot(vector), z: self.axes[2].dot(vector) }
    }

    /// What a newton along the wheel's travel takes off the level, in a sub-step.
    #[inline(always)]
    pub fn give(&self, seconds: f32) -> Vec4 {
        self.response.z * (self.steepness * seconds) * (self.steepness * seconds)
    }

    /// Those of the chassis over the ground.
    #[inline(always)]
    pub fn speeds(&self, velocity: Twist, bodies: &impl Bodies) -> Vec3x4 {
        self.over_ground(velocity, self.pace, |slot| bodies.velocity(slot))
    }

    /// Brings the level to where the bodies are, `time` into the step. Returns how far the touch has moved.
    #[inline(always)]
    pub fn follow(&mut self, movement: Twist, bodies: &impl Bodies, time: f32) -> Vec3x4 {
        let moved = self.over_ground(movement, self.pace * all(time), |slot| bodies.movement(slot));
        self.level = self.first_level - moved.z * self.steepness;
        moved
    }

    #[inline(always)]
    fn over_ground(&self, own: Twist, mut ground: Vec3x4, of_slot: impl Fn(u32) -> Twist) -> Vec3x4 {
        if self.dynamic != 0 {
            let mut points = [Vec3A::ZERO; 4];
            for lane in set_bits(self.dynamic) {
                let Twist { linear, angular } = of_slot(self.slots[lane]);
                points[lane] = linear + angular.cross(self.ground_arm.lane(lane));
            }
            ground = ground + Vec3x4::new(points);
        }
        self.along_axes(&(Vec3x4::splat(own.linear) - ground + Vec3x4::splat(own.angular).cross(&self.arm)))
    }

    /// The impulses of some `lanes`, on the chassis and against the grounds.
    #[inline(always)]
    pub fn apply(
        &self,
        lanes: BVec4A,
        impulse: Vec3x4,
        (velocity, inertia): (&mut Twist, &Inertia),
        bodies: &mut impl Bodies,
    ) {
        let [ahead, side, normal] = self.axes;
        let impulse = ahead * only(lanes, impulse.x) + side * only(lanes, impulse.y) + normal * only(lanes, impulse.z);
        velocity.take(inertia, impulse.sum(), self.arm.cross(&impulse).sum());
        for lane in set_bits(self.dynamic & lanes.bitmask()) {
            let (slot, impulse) = (self.slots[lane], -impulse.lane(lane));
            let mut velocity = bodies.velocity(slot);
            velocity.take(&bodies.inverse_inertia(slot), impulse, self.ground_arm.lane(lane).cross(impulse));
            bodies.set_velocity(slot, velocity);
        }
    }
}
