//! One body of a linkage: its inertia as it turns, and the *brace* that keeps a slight link under a great load steady.
//!
//! A joint's force turns with its anchor, so it acts on the body as a torsion spring, the geometric stiffness `K`. The
//! sub-steps treat that explicitly, which holds while `h² K` is under the inertia. Past that, the body is coupled to a
//! flywheel that makes up the difference, after Andrews, Teichmann and Kry.

use super::placement::Place;
use super::row::Node;
use super::six::{Six, join, split};
use crate::base::BodyIndex;
use crate::math::{Real, principal_axes};
use crate::simulation::world::{Body, State};
use glam::{DMat3, DQuat, DVec3};

/// Stands in for the mass or the inertia along a locked axis.
const IMMOVABLE: f64 = 1e40;
/// The share of the body's speed that its flywheel has a sub-step later. The loss stills a taut link's quiver within a
/// tenth of a second, and takes a few percent of a loaded chain's swing in ten.
pub(super) const FLYWHEEL_KEEPS: f64 = 0.9;
/// A brace is made anew within a sub-step when the load has grown to this many times what it was made for.
pub(super) const OUTGROWN: f64 = 2.0;

/// What the joints pull on a body with, as impulses.
#[derive(Clone, Copy)]
pub(super) struct Pull {
    /// The sum of each linear impulse times its arm's transpose.
    moment: DMat3,
    twist: f64,
}

impl Pull {
    pub const NONE: Self = Self { moment: DMat3::ZERO, twist: 0.0 };

    #[inline]
    pub fn add(&mut self, impulse: DVec3, arm: DVec3, twist: f64) {
        self.moment += DMat3::from_cols(impulse * arm.x, impulse * arm.y, impulse * arm.z);
        self.twist += twist;
    }

    fn stiffness(&self) -> DMat3 {
        DMat3::from_diagonal(DVec3::splat(self.moment.diagonal().element_sum()))
            - (self.moment + self.moment.transpose()) * 0.5
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Part {
    /// `NONE` is the world.
    pub body: BodyIndex,
    pub(super) place: Place,
    pub(super) radius: f64,
    pub(super) thickness: f64,
    /// 1 for each of the six ways in which it may move, else 0.
    pub(super) freedom: Six,
    /// Its inertia follows its turn. Otherwise that stays as it began, as contacts have it.
    pub is_tumbling: bool,
    /// From the principal axes to the body's, and to the world's.
    axes: DQuat,
    frame: DMat3,
    pub(super) moments: DVec3,
    inertia: DMat3,
    pub(super) pull: Pull,
    brace: DMat3,
    /// Its velocity as the sub-step began, and what the linkage has added since.
    pub(super) last: Six,
    pub(super) given: Six,
    flywheel_keeps: f64,
    /// The part of `given` that is the gyroscopic torque's.
    precession: DVec3,
}

fn size(matrix: &DMat3) -> f64 {
    (matrix.x_axis.length_squared() + matrix.y_axis.length_squared() + matrix.z_axis.length_squared()).sqrt()
}

impl Part {
    /// One that the joints cannot move.
    pub(super) fn fixed(body: BodyIndex, place: Place) -> Self {
        Self {
            body,
            place,
            radius: 0.0,
            thickness: 0.0,
            freedom: Six::ZERO,
            is_tumbling: false,
            axes: DQuat::IDENTITY,
            frame: DMat3::IDENTITY,
            moments: DVec3::ONE,
            inertia: DMat3::IDENTITY,
            pull: Pull::NONE,
            brace: DMat3::ZERO,
            last: Six::ZERO,
            given: Six::ZERO,
            flywheel_keeps: FLYWHEEL_KEEPS,
            precession: DVec3::ZERO,
        }
    }

    pub(super) fn moving(index: BodyIndex, body: &Body, state: &State) -> (Self, Node) {
        let (moves, turns) = body.freedom();
        let mut part = Self {
            radius: state.radius.into(),
            thickness: body.thickness.into(),
            freedom: join(moves.as_dvec3(), turns.as_dvec3()),
            is_tumbling: !body.free_rotor().is_isotropic(),
            axes: body.rotor.axes.as_dquat().normalize(),
            moments: body.rotor.inverse.as_dvec3().recip(),
            ..Self::fixed(index, Place::of(state))
        };
        part.turn_inertia();
        let mass = f64::from(body.inverse_mass).recip() + (1.0 - moves).as_dvec3() * IMMOVABLE;
        let velocity = join((state.linear_velocity * moves).as_dvec3(), (state.angular_velocity * turns).as_dvec3());
        (part, Node { mass, inertia: part.whole_inertia(), velocity, ..Node::default() })
    }

    pub(super) fn turn_inertia(&mut self) {
        self.frame = DMat3::from_quat(self.place.rotation * self.axes);
        self.inertia = self.frame.mul_diagonal_scale(self.moments) * self.frame.transpose();
    }

    /// Turns the inertia and the node's spin as the body has turned.
    pub(super) fn carry_spin(&mut self, node: &mut Node) {
        let ([linear, angular], was) = (split(&node.velocity), self.frame);
        self.turn_inertia();
        node.velocity = join(linear, self.frame * (was.transpose() * angular) * split(&self.freedom)[1]);
    }

    fn locks(&self) -> DVec3 {
        (1.0 - split(&self.freedom)[1]) * IMMOVABLE
    }

    /// Its greatest moment about every axis, so that a rod is not turned far about its length for nothing.
    pub(super) fn stout_inertia(&self) -> DMat3 {
        DMat3::from_diagonal(self.locks() + self.moments.max_element())
    }

    pub(super) fn whole_inertia(&self) -> DMat3 {
        self.inertia + self.brace + DMat3::from_diagonal(self.locks())
    }

    /// The inertia that the body lacks for its `pull`, over a time of `seconds`.
    pub(super) fn needed_brace(&self, seconds: f64) -> DMat3 {
        let (Pull { moment, twist }, least) = (&self.pull, self.moments.min_element());
        if (2.0 * size(moment) + twist) * seconds < least {
            return DMat3::ZERO;
        }
        let (stiffness, scaled) =
            (self.pull.stiffness(), self.frame.mul_diagonal_scale(self.moments.map(f64::sqrt).recip()));
        let phase_squared = (size(&(scaled.transpose() * stiffness * scaled)) + twist / least) * seconds;
        if phase_squared < 1.0 {
            return DMat3::ZERO;
        }
        // A link that is compressed buckles as fast as one that is pulled quivers.
        let (values, axes) = principal_axes(stiffness);
        axes.mul_diagonal_scale((values.abs() + twist) * (seconds * (1.0 - phase_squared.recip()))) * axes.transpose()
    }

    /// Fits the brace to the `pull`: always as a sub-step begins, and within one only if it is outgrown. Returns
    /// whether it did. A flywheel that grows keeps its momentum, so that it adds no energy.
    pub(super) fn fit_brace(&mut self, seconds: f64, is_new_sub_step: bool) -> bool {
        let needed = self.needed_brace(seconds);
        if is_new_sub_step {
            self.flywheel_keeps = FLYWHEEL_KEEPS;
        }
        if needed == DMat3::ZERO {
            self.brace = if is_new_sub_step { needed } else { self.brace };
            return is_new_sub_step;
        }
        let exceeds = |axis: DVec3| axis.dot(needed * axis) > OUTGROWN * axis.dot((self.inertia + self.brace) * axis);
        if !(is_new_sub_step || (0..3).any(|axis| exceeds(self.frame.col(axis)))) {
            return false;
        }
        self.flywheel_keeps *= (size(&self.brace) / size(&needed)).fmin(1.0);
        self.brace = needed;
        true
    }

    /// As a step begins, the flywheel is the one that the last step left.
    pub(super) fn keep_flywheel(&mut self) {
        self.flywheel_keeps = FLYWHEEL_KEEPS;
    }

    /// Gives the node the momentum that it has in this sub-step without the joints, at the velocity `free`. The
    /// gyroscopic torque is that of the implicit midpoint rule, which does no work.
    pub(super) fn give_momentum(&mut self, node: &mut Node, free: &Six, seconds: f64) {
        let ([linear, angular], last) = (split(free), split(&self.last)[1]);
        if self.is_tumbling {
            let to_own = self.frame.transpose();
            let steady = to_own * (last + split(&node.velocity)[1] - self.precession) * 0.5;
            // Past a radian in a sub-step, the iteration would not settle.
            let rates = self.moments.recip() * seconds.fmin(steady.length().recip());
            let change = (0..3).fold(to_own * self.precession, |change, _| {
                let middle = steady + change * 0.5;
                (middle * self.moments).cross(middle) * rates
            });
            let change = self.frame * change - self.precession;
            self.precession += change;
            node.velocity = join(split(&node.velocity)[0], split(&node.velocity)[1] + change);
        }
        let flywheel = self.brace * last * self.flywheel_keeps;
        node.inertia = self.whole_inertia();
        node.momentum = join(linear * node.mass, self.inertia * (angular + self.precession) + flywheel);
    }
}
