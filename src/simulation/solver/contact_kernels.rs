//! The passes over a batch of contacts.

use super::Step;
use super::bodies::{Bodies, End, Velocity};
use super::contact_batch::{ContactBatch, Frame, POINTS, at_point};
use super::schedule::Lanes;
use crate::math::SLOP;
use crate::math::lanes::{Part, Simd, Wide, Wide3, WideQuat, WideSymmetric};

/// The share of its friction that a held contact lets go in a sub-step.
const EASED_SHARE: f32 = 0.025;
/// Metres. The most that this lets a contact yield; within the creep that friction takes back, so that it still holds.
const MAX_YIELD: f32 = 0.4 * SLOP;

/// The pressing speeds of one part as the points' impulses change them.
struct Press<S: Simd> {
    response: WideSymmetric<S>,
    speeds: Wide3<S>,
    /// Added in this pass.
    impulse: Wide3<S>,
}

impl<S: Simd> Press<S> {
    #[inline(always)]
    fn new(batch: &ContactBatch, part: Part<S>, speeds: Wide3<S>) -> Self {
        Self { response: part.load_symmetric(&batch.press_response), speeds, impulse: part.splat3(glam::Vec3::ZERO) }
    }

    #[inline(always)]
    fn add(&mut self, u: Wide<S>, v: Wide<S>, impulse: Wide<S>) {
        let (d, o) = (self.response.diagonal, self.response.off);
        let answer = Wide3::new(d.x + o.z * u + o.y * v, o.z + d.y * u + o.x * v, o.y + o.x * u + d.z * v);
        self.speeds += answer * impulse;
        self.impulse += Wide3::new(impulse, impulse * u, impulse * v);
    }
}

/// How far a body's turn has moved the end of `arm`: along the arc if the contact is held, else along its tangent,
/// because the contact of a rolling body does not go round with it.
#[inline(always)]
fn swing<S: Simd>(turn: WideQuat<S>, arm: Wide3<S>, is_held: Wide<S>) -> Wide3<S> {
    let straight = (turn.v + turn.v).cross(arm);
    straight + (straight * (turn.w - 1.0) + turn.v.cross(straight)) * is_held
}

impl ContactBatch {
    #[inline(always)]
    fn apply<S: Simd>(
        &self,
        part: Part<S>,
        frame: &Frame<S>,
        ends: &[End; 2],
        [a, b]: [Velocity<S>; 2],
        press: Wide3<S>,
        rub: Wide3<S>,
    ) {
        let (linear, angular) = frame.join(press, rub);
        let mass = self.inverse_mass(part, 0);
        let spin = mass.angular * (angular + frame.arms[0].cross(linear));
        ends[0].set_velocity(part, Velocity { linear: a.linear - linear * mass.linear, angular: a.angular - spin });
        let mass = self.inverse_mass(part, 1);
        let spin = mass.angular * (angular + frame.arms[1].cross(linear));
        ends[1].set_velocity(part, Velocity { linear: b.linear + linear * mass.linear, angular: b.angular + spin });
    }

    /// Applies the last step's impulses.
    #[inline(always)]
    pub fn warm_start<S: Simd>(&mut self, simd: S, lanes: &Lanes, bodies: Bodies) {
        let ends = [bodies.end(&lanes.ends[0]), bodies.end(&lanes.ends[1])];
        for part in Part::all(simd) {
            let mut press = part.splat3(glam::Vec3::ZERO);
            for point in &self.point[..self.points] {
                let impulse = part.load(&point.impulse);
                press += Wide3::new(impulse, impulse * part.load(&point.u), impulse * part.load(&point.v));
            }
            let velocities = [ends[0].velocity(part), ends[1].velocity(part)];
            self.apply(part, &self.frame(part), &ends, velocities, press, part.load3(&self.rub_impulse));
        }
    }

    /// Solves with the springs that push overlapping bodies apart and take creep back.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, lanes: &Lanes, bodies: Bodies, step: &Step) {
        let ends = [bodies.end(&lanes.ends[0]), bodies.end(&lanes.ends[1])];
        let [loose, anchored] = step.contact_softness;
        for part in Part::all(simd) {
            let (frame, velocities) = (self.frame(part), [ends[0].velocity(part), ends[1].velocity(part)]);
            let (speeds, mut rub) = frame.speeds(&velocities[0], &velocities[1]);
            let is_anchored = part.load(&self.is_anchored).is_positive();
            let rate = is_anchored.pick(part.splat(anchored.bias_rate), part.splat(loose.bias_rate));
            let give = is_anchored.pick(part.splat(anchored.impulse_scale), part.splat(loose.impulse_scale));
            let (mut press, opening, zero) =
                (Press::new(self, part, speeds), part.load3(&self.opening), part.splat(0.0));
            let mut load = zero;
            for point in &mut self.point[..self.points] {
                let (u, v, was) = (part.load(&point.u), part.load(&point.v), part.load(&point.impulse));
                let separation = part.load(&point.separation) + at_point(opening, u, v);
                // Across a gap the contact is speculative: rigid, and lets the point come just up to the surface.
                let is_apart = separation.is_positive();
                let overlap_bias = (separation * rate).max(part.splat(-step.settings.max_push_speed));
                let bias = is_apart.pick(separation * step.sub_step_seconds.recip(), overlap_bias);
                let keep = is_apart.pick(part.splat(1.0), part.splat(1.0) - give);
                let mass = part.load(&point.mass) * keep;
                let impulse = ((was * keep - bias * mass) - at_point(press.speeds, u, v) * mass).max(zero);
                part.store(&mut point.impulse, impulse);
                press.add(u, v, impulse - was);
                load += impulse;
            }
            let is_held = part.load(&self.is_held);
            let rate = is_held * step.creep_rate;
            rub.x += part.load(&self.creep[0]) * rate;
            rub.y += part.load(&self.creep[1]) * rate;
            let eased = [self.ease(part, 0, is_held, step), self.ease(part, 1, is_held, step)];
            let rub = self.solve_friction(part, rub, press.impulse, load, Some(eased));
            self.apply(part, &frame, &ends, velocities, press.impulse, rub);
        }
    }

    /// Follows the bodies to where the sub-step has moved them, and solves for velocity alone.
    #[inline(always)]
    pub fn relax<S: Simd>(&mut self, simd: S, lanes: &Lanes, bodies: Bodies, step: &Step) {
        let ends = [bodies.end(&lanes.ends[0]), bodies.end(&lanes.ends[1])];
        for part in Part::all(simd) {
            let (frame, opening) = self.follow(part, &ends);
            let velocities = [ends[0].velocity(part), ends[1].velocity(part)];
            let (speeds, rub) = frame.speeds(&velocities[0], &velocities[1]);
            let (mut press, zero) = (Press::new(self, part, speeds), part.splat(0.0));
            let mut load = zero;
            for (point, total) in self.point[..self.points].iter_mut().zip(&mut self.step_impulse) {
                let (u, v, was) = (part.load(&point.u), part.load(&point.v), part.load(&point.impulse));
                let separation = part.load(&point.separation) + at_point(opening, u, v);
                let bias = separation.max(zero) * step.sub_step_seconds.recip();
                // A point still on its way is left alone, so that its whole impact falls in one step.
                let mass = separation.lt(zero).or(was.is_positive()).pick(part.load(&point.mass), zero);
                let impulse = ((was - bias * mass) - at_point(press.speeds, u, v) * mass).max(zero);
                part.store(&mut point.impulse, impulse);
                part.store(total, part.load(total) + impulse);
                press.add(u, v, impulse - was);
                load += impulse;
            }
            let rub = self.solve_friction(part, rub, press.impulse, load, None);
            self.apply(part, &frame, &ends, velocities, press.impulse, rub);
        }
    }

    /// Brings the arms, the opening and the creep up to date.
    #[inline(always)]
    fn follow<S: Simd>(&mut self, part: Part<S>, ends: &[End; 2]) -> (Frame<S>, Wide3<S>) {
        let (turns, is_held) = ([ends[0].turn(part), ends[1].turn(part)], part.load(&self.is_held));
        let arms = [part.load3(&self.start_arms[0]), part.load3(&self.start_arms[1])];
        let swings = [swing(turns[0], arms[0], is_held), swing(turns[1], arms[1], is_held)];
        for side in 0..2 {
            part.store3(&mut self.arms[side], arms[side] + swings[side] * is_held);
        }
        let frame = self.frame(part);
        let moved = (ends[1].displacement(part) + swings[1]) - (ends[0].displacement(part) + swings[0]);
        let (opening, rubbed) = frame.split(moved, (turns[1].v - turns[0].v) * 2.0);
        part.store3(&mut self.opening, opening);
        part.store(&mut self.creep[0], part.load(&self.start_creep[0]) + rubbed.x);
        part.store(&mut self.creep[1], part.load(&self.start_creep[1]) + rubbed.y);
        (frame, opening)
    }

    /// What a held contact lets go of its friction along one tangent. This makes the hold a damped spring, as the
    /// points are; without it, a light body under a heavy one rocks harder and harder.
    #[inline(always)]
    fn ease<S: Simd>(&self, part: Part<S>, axis: usize, is_held: Wide<S>, step: &Step) -> Wide<S> {
        let most = part.load(&self.slide_mass[2 * axis]) * (MAX_YIELD * step.creep_rate);
        (part.load(&self.rub_impulse[axis]) * (is_held * EASED_SHARE)).min(most).max(-most)
    }

    /// Returns the rubbing impulse to add, given the rubbing speeds from before the pressing impulse `pressed`.
    #[inline(always)]
    fn solve_friction<S: Simd>(
        &mut self,
        part: Part<S>,
        speeds: Wide3<S>,
        pressed: Wide3<S>,
        load: Wide<S>,
        eased: Option<[Wide<S>; 2]>,
    ) -> Wide3<S> {
        let speeds = speeds
            + part.load3(&self.rub_response[0]) * pressed.x
            + (part.load3(&self.rub_response[1]) * pressed.y + part.load3(&self.rub_response[2]) * pressed.z);
        let (was, mass, limit) =
            (part.load3(&self.rub_impulse), part.load3(&self.slide_mass), load * part.load(&self.friction));
        let kept = match eased {
            Some([along, across]) => [was.x - along, was.y - across],
            None => [was.x, was.y],
        };
        let along = kept[0] - (mass.x * speeds.x + mass.y * speeds.y);
        let across = kept[1] - (mass.y * speeds.x + mass.z * speeds.y);
        let scale = (limit / (along * along + across * across + 1e-36).sqrt()).min(part.splat(1.0));
        let (along, across) = (along * scale, across * scale);

        let (twist, limit) = (part.load3(&self.twist), limit * part.load(&self.radius));
        let speed = speeds.z + twist.x * (along - was.x) + twist.y * (across - was.y);
        let impulse = Wide3::new(along, across, (was.z - speed * twist.z).min(limit).max(-limit));
        part.store3(&mut self.rub_impulse, impulse);
        impulse - was
    }

    /// Restitution: sends each point that was stopped in this step back at its share of the impact's speed.
    #[inline(always)]
    pub fn bounce<S: Simd>(&mut self, simd: S, lanes: &Lanes, bodies: Bodies, step: &Step) {
        /// Enough for a box that lands flat to leave without a spin.
        const ROUNDS: usize = 8;
        if !self.bounces {
            return;
        }
        let ends = [bodies.end(&lanes.ends[0]), bodies.end(&lanes.ends[1])];
        for part in Part::all(simd) {
            let (frame, velocities) = (self.frame(part), [ends[0].velocity(part), ends[1].velocity(part)]);
            let mut press = Press::new(self, part, frame.speeds(&velocities[0], &velocities[1]).0);
            let (approach, restitution, zero) =
                (part.load3(&self.approach), part.load(&self.restitution), part.splat(0.0));
            let (mut targets, mut masses, mut impulses) = ([zero; POINTS], [zero; POINTS], [zero; POINTS]);
            for index in 0..self.points {
                let speed = self.impact_speed(part, index, approach);
                let is_hit = speed.gt(part.splat(step.settings.restitution_threshold)).and(restitution.is_positive());
                let was_stopped = part.load(&self.step_impulse[index]).is_positive();
                masses[index] = is_hit.and(was_stopped).pick(part.load(&self.point[index].mass), zero);
                targets[index] = speed * restitution;
            }
            for _ in 0..if self.points == 1 { 1 } else { ROUNDS } {
                for (index, point) in self.point[..self.points].iter().enumerate() {
                    let (u, v, was) = (part.load(&point.u), part.load(&point.v), impulses[index]);
                    let wanted = was + (targets[index] - at_point(press.speeds, u, v)) * masses[index];
                    impulses[index] = wanted.max(-part.load(&point.impulse));
                    press.add(u, v, impulses[index] - was);
                }
            }
            for (total, impulse) in self.step_impulse.iter_mut().zip(impulses) {
                part.store(total, part.load(total) + impulse);
            }
            self.apply(part, &frame, &ends, velocities, press.impulse, part.splat3(glam::Vec3::ZERO));
        }
    }
}
