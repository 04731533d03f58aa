//! Reads off a batch how many times too much its contacts would give under their last load. See `effort`.

use super::batch::{ContactBatch, entry};
use crate::math::Real;
use crate::math::lanes::{Part, Row, Simd, lanes_of};
use crate::simulation::solver::bodies::Bodies;
use crate::simulation::solver::effort::{HEAPED_STRAIN, HEAVY, MOST_GIVE, RELEASE, Strains};
use crate::simulation::solver::step::Step;

/// A load counts up to this many times the weight of a contact's heavier body. More is a blow or a jam, which passes.
const MOST_WEIGHTS: f32 = 32.0;
/// m/s². A weight is taken at this at least, since a host may supply its own gravity.
const LEAST_GRAVITY: f32 = 10.0;
/// m/s. A contact that is held, and that closes or parts slower than this, is *calm*.
const CALM_SPEED: f32 = 0.5;

impl ContactBatch {
    pub fn is_calm(&self, lane: usize) -> bool {
        self.is_held.0[lane] > 0.0 && self.approach[0].0[lane].abs() < CALM_SPEED
    }

    /// Tells the bodies of each contact that is calm, is on a face, or is under a heavy load. The strain is what it
    /// would be with no effort.
    #[inline(always)]
    pub fn note_strains<S: Simd>(&self, simd: S, bodies: Bodies, step: &Step) {
        let effort = (step.sub_steps as f32 / step.settings.sub_steps as f32).squared();
        let [loose, anchored] = step.contact_softness.map(|spring| effort * spring.compliance() / spring.bias_rate);
        let most_fall = MOST_WEIGHTS * step.settings.gravity.length().fmax(LEAST_GRAVITY) * step.sub_step_seconds;
        let (mut strains, mut strained) = ([Row::default(); 2], 0);
        for part in Part::all(simd) {
            let (zero, [a, b]) =
                (part.splat(0.0), [part.load3(&self.inverse_mass[0]), part.load3(&self.inverse_mass[1])]);
            let (a, b) = (a.x.max(a.y).max(a.z), b.x.max(b.y).max(b.z));
            let (ratio, mut speed) = (a.max(b) * a.min(b).recip_or_zero(), zero);
            for (index, point) in self.point.iter().enumerate() {
                speed = speed.max(part.load(&point.impulse) * part.load(&self.couplings[entry(index, index)]));
            }
            let speed = speed.min((ratio + 1.0) * most_fall);
            let give = part.load(&self.is_anchored).is_positive().pick(speed * anchored, speed * loose);

            let firmness = bodies.firmness(part, 0).max(bodies.firmness(part, 1));
            let is_slow = part.load(&self.approach[0]).abs().lt(part.splat(CALM_SPEED));
            let is_heavy = ratio.gt(part.splat(HEAVY));
            let is_face = part.load(&self.couplings[entry(3, 3)]).is_positive();
            let by_size = is_heavy
                .or(is_face)
                .or(part.load(&self.is_held).is_positive().and(is_slow))
                .pick(give * firmness, zero);
            let strain = by_size.max(is_heavy.pick(give * MOST_GIVE.recip(), zero));
            part.store(&mut strains[0], strain);
            part.store(&mut strains[1], by_size);
            strained |= strain.gt(part.splat(RELEASE)).bits() << part.first();
        }
        for lane in lanes_of(strained) {
            for side in 0..2 {
                bodies.strains.update(side, lane, |was| Strains {
                    in_stack: was.in_stack.fmax(strains[0].0[lane]),
                    in_heap: was.in_heap.fmax(strains[1].0[lane] / HEAPED_STRAIN),
                    ..was
                });
            }
        }
    }
}
