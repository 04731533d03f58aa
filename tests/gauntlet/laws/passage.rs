//! Whether a prop has passed through a triangle of an open level.
//!
//! The chord between the centres of two steps can cut a corner that the prop went around. So a cut chord counts only
//! if no detour that the prop was fast enough to take is clear.

use crate::draw::Draw;
use crate::simulation::{Simulation, State};
use crate::support::*;

/// Tried for each cut chord. With too few, a prop that squeezed around a corner is called lost.
const DETOURS: u32 = 2000;
/// Metres that a step can move a prop by pushing it out of an overlap, which its velocity does not show.
const PUSH: f64 = 0.05;
/// A prop that comes back through the surface within these steps had only dented it.
const RETURN_STEPS: u32 = 30;

struct Crossing {
    step: u32,
    point: DVec3,
    /// Toward the side that the prop came from.
    normal: DVec3,
}

pub struct Passage {
    /// In the body's frame, and inside a collider, which a centre of mass need not be.
    center: DVec3,
    last: State,
    crossing: Option<Crossing>,
}

impl Passage {
    pub fn new(center: DVec3, start: State) -> Self {
        Self { center, last: start, crossing: None }
    }

    pub fn watch(&mut self, simulation: &Simulation, state: State) {
        let last = std::mem::replace(&mut self.last, state);
        let (from, to, step) = (last.pose.point(self.center), state.pose.point(self.center), simulation.steps);
        if from == to || self.crossing.as_ref().is_some_and(|first| step > first.step + RETURN_STEPS) {
            return;
        }
        let Some((point, normal)) = simulation.ground_between(from, to) else { return };
        if let Some(first) = &self.crossing {
            let is_back = (to - first.point).dot(first.normal) > 0.0 && (from - first.point).dot(first.normal) <= 0.0;
            self.crossing.take_if(|_| is_back);
        } else if !has_detour(
            simulation,
            from,
            to,
            self.speed(last).max(self.speed(state)) * simulation.interval + PUSH,
        ) {
            self.crossing = Some(Crossing { step, point, normal: normal * (from - to).dot(normal).signum() });
        }
    }

    pub fn loss(&self) -> Option<String> {
        let Crossing { step, point, normal } = self.crossing.as_ref()?;
        Some(format!("passes through a triangle at step {step}, at {point:.4} with normal {normal:.2}"))
    }

    /// How fast the centre can go, even if a bounce turns all the spin into speed.
    fn speed(&self, state: State) -> f64 {
        let arm = state.pose.point(self.center).distance(state.center);
        (2.0 * state.kinetic_energy() / state.mass).sqrt() + state.spin.length() * arm + G * H
    }
}

/// Whether a path with one bend, and no longer than `length`, is clear. Such bends fill an ellipsoid about the ends.
fn has_detour(simulation: &Simulation, from: DVec3, to: DVec3, length: f64) -> bool {
    let (chord, mut random) = (to - from, Random(0));
    let width = (length * length - chord.length_squared()).max(0.0).sqrt();
    (0..DETOURS).any(|_| {
        let ball = random.direction() * random.unit().sqrt() / 2.0;
        let bend = from.midpoint(to) + ball.project_onto(chord) * length + ball.reject_from(chord) * width;
        simulation.ground_between(from, bend).is_none() && simulation.ground_between(bend, to).is_none()
    })
}
