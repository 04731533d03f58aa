//! One body in fluids, through the sub-steps.
//!
//! A cork's buoyancy and drag act in far less than a sub-step, so both are implicit. With `F` the buoyancy, `K` its
//! stiffness, `C` the drag, `u` the flow, `s` the sensor's velocity and `v₀` the velocity without the fluids:
//!
//! ```text
//! M (v - v₀) = h (F - h K (v - s) - C (v - u))
//! ```

use super::buoyancy::{Buoyancy, Stance};
use super::setting::Setting;
use crate::base::BodyIndex;
use crate::geometry::Gauge;
use crate::math::{Real, Screw, Spatial, Vec4, WithW};
use crate::simulation::solver::bodies::Moving;
use crate::simulation::solver::slots::Slots;
use crate::simulation::solver::step::Step;
use crate::simulation::world::Symmetric;
use glam::{DMat3, Vec3};

/// The most trial poses in a sub-step, and the share of the buoyancy's work that they may leave unaccounted for. The
/// implicit step itself loses more than that, so the sum is a loss.
const MAX_TRIALS: usize = 6;
const UNACCOUNTED: f64 = 1e-3;
/// The most rounds in finding the speed that drag is taken at, and the share of itself that it is found to.
const MAX_ROUNDS: usize = 12;
const SPEED_ERROR: f64 = 2e-3;
/// So is any error that changes a velocity by less than this share in a sub-step.
const SLIGHT: f64 = 1e-4;
/// The share of its weight by which a body may be out of balance as it falls asleep, which is also the error in its
/// draught. With less, a large one bobs for longer than can be seen.
const IMBALANCE: f64 = 2e-3;
/// The same for the acceleration that its turning gives its tips. With more, a barge sleeps heeled over at the end of a
/// roll; with less, a slow twirl keeps a body awake.
const ROCKING: f64 = 6e-3;
/// m/s². The weight of a body in next to no gravity is taken at this.
const LEAST_GRAVITY: f64 = 1.0;

#[derive(Default)]
pub(super) struct Floater {
    pub body: BodyIndex,
    pub slot: usize,
    /// The inverse mass and inertia.
    weights: [DMat3; 2],
    /// Of the fluids, in the last sub-step, and the velocity that it left.
    pub force: Screw,
    velocity: Screw,
    buoyancy: Buoyancy,
}

fn screw(linear: [f32; 4], angular: [f32; 4]) -> Screw {
    Screw::new(Vec4::from(linear).truncate(), Vec4::from(angular).truncate())
}

fn velocity_of(moving: &Moving) -> Screw {
    screw(moving.linear_velocity, moving.angular_velocity)
}

impl Floater {
    pub fn begin(&mut self, body: BodyIndex, slot: usize, force: Screw) {
        (self.body, self.slot, self.force) = (body, slot, force);
        self.buoyancy.forget();
    }

    /// Comes once joints have braced the body.
    pub fn warm_start(&mut self, step: &Step, slots: &mut Slots) {
        let massive = &slots.massive[self.slot];
        let [diagonal, off] = massive.inverse_inertia.map(|quad| Vec3::from_slice(&quad));
        let linear = DMat3::from_diagonal(Vec3::from_slice(&massive.inverse_mass).as_dvec3());
        self.weights = [linear, Symmetric { diagonal, off }.matrix().as_dmat3()];
        self.velocity =
            velocity_of(&slots.moving[self.slot]) + self.response(self.force * f64::from(step.sub_step_seconds));
        self.write(slots);
    }

    pub fn write(&self, slots: &mut Slots) {
        let moving = &mut slots.moving[self.slot];
        [moving.linear_velocity, moving.angular_velocity] =
            [self.velocity.linear, self.velocity.angular].map(|part| part.as_vec3().with_w(0.0).into());
    }

    fn response(&self, impulse: Screw) -> Screw {
        Screw { linear: self.weights[0] * impulse.linear, angular: self.weights[1] * impulse.angular }
    }

    /// Replaces the force of the last sub-step, which has been applied again, by that of the one that begins at `time`.
    pub fn push(&mut self, setting: &Setting, time: f64, slots: &Slots, gauge: &mut Gauge, trial: &mut Buoyancy) {
        let (moving, h) = (&slots.moving[self.slot], setting.sub_step_seconds);
        let (start, guess) = (Stance { time, way: screw(moving.displacement, moving.angle) }, velocity_of(moving));
        if !self.buoyancy.holds_at(setting, start) {
            self.buoyancy.measure(setting, start, gauge);
        }
        self.buoyancy.drags.iter_mut().for_each(|drag| drag.speed = drag.speed_at(guess));
        let (free, force) = (guess - self.response(self.force * h), self.buoyancy.force_at(start));
        let mut stiffness = self.buoyancy.stiffness;
        for trials in 0.. {
            self.solve(free, force, &stiffness, h);
            let end = Stance { time: time + h, way: start.way + self.velocity * h };
            if trials == MAX_TRIALS || self.buoyancy.holds_at(setting, end) {
                break;
            }
            // The waterplane is another by then. If the true force resists the move more than was assumed, the stiffness
            // gains the secant's, by Davidon's symmetric update of rank one.
            trial.measure(setting, end, gauge);
            let way = (self.velocity - self.buoyancy.motion) * h;
            let lack = trial.force - (force - stiffness * way);
            if -lack.dot(way) <= UNACCOUNTED * (force.dot(way).abs() + trial.force.dot(way).abs()) {
                std::mem::swap(&mut self.buoyancy, trial);
                break;
            }
            stiffness += Spatial::square(lack) * (-lack.dot(way)).recip();
        }
    }

    /// Quadratic drag is linear at a given speed. That is found by Newton's method, with the slope that it has for a point.
    fn solve(&mut self, free: Screw, force: Screw, stiffness: &Spatial, h: f64) {
        let Buoyancy { waves, motion, flow, .. } = self.buoyancy;
        for _ in 0..MAX_ROUNDS {
            let (mut damping, mut at_rest) = (*stiffness * h, force + *stiffness * motion * h + waves * flow);
            damping += waves;
            for drag in &self.buoyancy.drags {
                let own = drag.damping();
                damping += own;
                at_rest += own * drag.flow;
            }
            self.velocity = (damping * h).solve_weighted(&self.weights, free + self.response(at_rest * h));
            self.force = at_rest - damping * self.velocity;
            let mut is_settled = true;
            for drag in &mut self.buoyancy.drags {
                let speed = drag.speed_at(self.velocity);
                // An error matters by the share that the quadratic part has in all that resists a change of velocity.
                let form = h * drag.form.linear.diagonal().max_element() * self.weights[0].diagonal().max_element();
                is_settled &= (speed - drag.speed).abs() * form <= SLIGHT + SPEED_ERROR * speed * form;
                let resisted = speed * form / (1.0 + drag.speed * form);
                drag.speed += (speed - drag.speed) / (1.0 + resisted);
            }
            if is_settled {
                break;
            }
        }
    }

    /// Whether the body would stay if it were stopped: it neither gains speed, nor has a speed that drag is holding.
    pub fn is_balanced(&self, setting: &Setting, slots: &Slots) -> bool {
        let (velocity, buoyancy) = (velocity_of(&slots.moving[self.slot]), &self.buoyancy);
        let drag = buoyancy.drags.iter().fold(buoyancy.waves * velocity, |sum, drag| sum + drag.damping() * velocity);
        // Its cargo, if it has any, would have to be stopped too.
        let own_share = (buoyancy.mass * f64::from(setting.body.inverse_mass)).fmax(1.0).recip();
        let (state, gravity) = (setting.state, setting.gravity.fmax(LEAST_GRAVITY));
        let gain = (velocity - Screw::new(state.linear_velocity, state.angular_velocity)) * setting.seconds.recip();
        let Screw { linear, angular } = gain + self.response(drag) * own_share;
        let rocking = f64::from(setting.body.turning_speed(state, angular.as_vec3()));
        buoyancy.mass == 0.0 || linear.length() <= IMBALANCE * gravity && rocking <= ROCKING * gravity
    }
}
