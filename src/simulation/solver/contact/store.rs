//! Writes a batch's forces back to its contacts, for the next warm start and for the host's reports.

use super::batch::{ContactBatch, POINTS, at_point};
use crate::jobs::Share;
use crate::math::lanes::{Part, Simd, Wide, Wide3};
use crate::simulation::collision::contact::{Contact, quad};
use crate::simulation::solver::schedule::Lanes;
use crate::simulation::solver::step::Step;

impl ContactBatch {
    #[inline(always)]
    pub(super) fn store_forces<S: Simd>(&self, simd: S, lanes: &Lanes, step: &Step, contacts: &mut Share<Contact>) {
        let mut spare = Contact::default();
        let contacts = contacts.select_mut(&lanes.ids, &mut spare);
        let rate = step.sub_step_seconds.recip();
        for part in Part::all(simd) {
            let zero = part.splat(0.0);
            let (mut forces, mut step_impulses) = ([zero; POINTS], [zero; POINTS]);
            let (approach, mut load, mut impact_speed) = (part.load3(&self.approach), zero, zero);
            for (index, point) in self.point.iter().enumerate().take(self.points) {
                (forces[index], step_impulses[index]) =
                    (part.load(&point.impulse) * rate, part.load(&self.step_impulse[index]));
                load += forces[index];
                let speed = self.impact_speed(part, index, approach);
                impact_speed = impact_speed.max(step_impulses[index].is_positive().pick(speed, zero));
            }
            let friction = part.load3(&self.friction_impulse) * rate;
            let limit = load * part.load(&self.friction);
            let sticks = (friction.x * friction.x + friction.y * friction.y)
                .lt(limit * limit * 0.99)
                .pick(part.load(&self.is_held), zero);
            contacts.scatter_two(part, quad::FORCES, [forces, friction.extend(impact_speed)]);
            contacts.scatter_two(part, quad::SLIP, [part.load3(&self.slip).extend(sticks), step_impulses]);
        }
    }

    /// The speed at which a point met its surface: what it began the step with, and what it gained on the way down.
    #[inline(always)]
    fn impact_speed<S: Simd>(&self, part: Part<S>, index: usize, approach: Wide3<S>) -> Wide<S> {
        let (u, v, zero) = (part.load(&self.point[index].u), part.load(&self.point[index].v), part.splat(0.0));
        let speed = (-at_point(approach, u, v)).max(zero);
        let fall = -at_point(part.load3(&self.opening), u, v);
        (speed * speed + fall * part.load(&self.closing) * 2.0).max(zero).sqrt()
    }
}
