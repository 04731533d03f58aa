//! The three rows of a wheel's touch: ahead, sideways, and out of the ground.

use super::leverage::{Bodies, Inertia, Leverage, Twist};
use super::wheel::{Ground, Wheel};
use crate::base::BodyIndex;
use glam::{Mat3A, Vec3A};

/// The slot of each dynamic ground, and its side of a touch.
pub(super) type Grounds = Vec<(u32, Leverage)>;

#[derive(Clone, Copy)]
pub(super) struct Rows {
    chassis: Leverage,
    /// The diagonal of the response, and its last column.
    pub response: [Vec3A; 2],
    pace: Vec3A,
    /// The ground's level as the step began, and as the sub-step did.
    first_level: f32,
    pub level: f32,
    /// What that gains for each metre along the normal.
    pub steepness: f32,
    /// Its place in the `Grounds`, if it is dynamic.
    ground: Option<u8>,
}

/// What the rows of one vehicle are made with.
pub(super) struct Maker<'a, B, F> {
    /// Of the chassis: forward, sideways and up.
    pub axes: [Vec3A; 3],
    pub inertia: Inertia,
    pub bodies: &'a B,
    pub slot_of: F,
    pub grounds: &'a mut Grounds,
}

impl<B: Bodies, F: FnMut(BodyIndex) -> u32> Maker<'_, B, F> {
    /// Steering turns about the normal, so a lean does not change it.
    #[inline(always)]
    pub fn rows(&mut self, wheel: &Wheel, ground: &Ground) -> Rows {
        let ([forward, side, up], normal) = (self.axes, ground.normal);
        let straight = side.cross(normal).normalize_or(forward);
        let ahead = straight * wheel.steer.x + normal.cross(straight) * wheel.steer.y;
        let axes = Mat3A::from_cols(ahead, normal.cross(ahead), normal);
        let chassis = Leverage::new(&axes, ground.arms[0], &self.inertia);
        let (mut response, mut place) = (chassis.own_response(), None);
        if ground.is_dynamic {
            let slot = (self.slot_of)(ground.body);
            let leverage = Leverage::new(&axes, ground.arms[1], &self.bodies.inverse_inertia(slot));
            (response, place) = (response + leverage.own_response(), Some(self.grounds.len() as u8));
            self.grounds.push((slot, leverage));
        }
        // Locked axes can leave a row with nothing to move.
        let least = Vec3A::splat(1e-4 / wheel.build.spring.mass);
        Rows {
            chassis,
            response: [Vec3A::new(response.x_axis.x, response.y_axis.y, response.z_axis.z).max(least), response.z_axis],
            pace: chassis.along_axes(ground.pace),
            first_level: ground.level,
            level: ground.level,
            steepness: normal.dot(up).recip(),
            ground: place,
        }
    }
}

impl Rows {
    #[inline(always)]
    pub fn along_axes(&self, vector: Vec3A) -> Vec3A {
        self.chassis.along_axes(vector)
    }

    /// What a newton along the wheel's travel takes off the level, in a sub-step.
    #[inline(always)]
    pub fn give(&self, seconds: f32) -> f32 {
        self.response[0].z * (seconds * self.steepness).powi(2)
    }

    /// Those of the chassis over the ground.
    #[inline(always)]
    pub fn speeds(&self, grounds: &Grounds, velocity: Twist, bodies: &impl Bodies) -> Vec3A {
        self.over_ground(grounds, velocity, |slot| bodies.velocity(slot)) - self.pace
    }

    /// Brings the level to where the bodies are, `time` into the step. Returns how far the touch has moved.
    #[inline(always)]
    pub fn follow(&mut self, grounds: &Grounds, movement: Twist, bodies: &impl Bodies, time: f32) -> Vec3A {
        let moved = self.over_ground(grounds, movement, |slot| bodies.movement(slot)) - self.pace * time;
        self.level = self.first_level - moved.z * self.steepness;
        moved
    }

    #[inline(always)]
    fn over_ground(&self, grounds: &Grounds, own: Twist, of_slot: impl Fn(u32) -> Twist) -> Vec3A {
        let own = self.chassis.at_point(own);
        let Some((slot, leverage)) = self.ground.map(|place| &grounds[usize::from(place)]) else { return own };
        own - leverage.at_point(of_slot(*slot))
    }

    #[inline(always)]
    pub fn apply(&self, grounds: &Grounds, velocity: &mut Twist, bodies: &mut impl Bodies, impulse: Vec3A) {
        self.chassis.apply(velocity, impulse);
        if let Some((slot, leverage)) = self.ground.map(|place| &grounds[usize::from(place)]) {
            let mut velocity = bodies.velocity(*slot);
            leverage.apply(&mut velocity, -impulse);
            bodies.set_velocity(*slot, velocity);
        }
    }
}
