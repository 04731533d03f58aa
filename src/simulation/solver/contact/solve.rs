//! The passes over a batch of contacts.
//!
//! A pass reads the six speeds that `batch` defines, solves the points as a `block`, then the friction under the load
//! that they bear, and gives the bodies `M⁻¹ Jᵀ` times what that added. A point with the separation `s` must part at no
//! less than `-bias`, where `β` and `a` are those of `softness`:
//!
//! | pass | the point is | bias | compliance |
//! |---|---|---|---|
//! | push | overlapping | `max(β s, -max_push_speed)` | `K / a` |
//! | relax | overlapping | 0 | 0 |
//! | either | apart | `s / h` | 0 |
//!
//! The shapes are not collided again in a sub-step. `s` follows from how far the bodies have moved and turned.

use super::batch::{ContactBatch, Frame, HELD_SPIN, POINTS, at_point, entry};
use super::block::{Point, solve_block, solve_point};
use crate::jobs::Share;
use crate::math::lanes::{Part, Simd, Wide, Wide3};
use crate::simulation::collision::contact::Contact;
use crate::simulation::solver::bodies::{Bodies, End, Velocity};
use crate::simulation::solver::constraint::{Constraint, Kind, Pass};
use crate::simulation::solver::schedule::Lanes;
use crate::simulation::solver::step::Step;
use bytemuck::Zeroable;
use std::mem::offset_of;

/// How far a body's turn through `angle` has moved the end of `arm`: along the arc if the contact is held, else along
/// its tangent, because the contact of a rolling body does not go round with it.
#[inline(always)]
fn swing<S: Simd>(angle: Wide3<S>, arm: Wide3<S>, is_held: Wide<S>) -> Wide3<S> {
    let straight = angle.cross(arm);
    straight + (angle.cross(straight) * 0.5 - straight * (angle.dot(angle) * (1.0 / 6.0))) * is_held
}

impl Kind for ContactBatch {
    const BLOCK: usize = 4;

    fn new() -> Self {
        Zeroable::zeroed()
    }

    #[inline]
    fn lend<'a>(contacts: &'a mut Share<Contact>) -> Share<'a, Contact> {
        contacts.reborrow()
    }

    #[inline(always)]
    fn prefetch(lanes: &Lanes, contacts: &Share<Contact>) {
        lanes.ids.into_iter().for_each(|id| contacts.reader().prefetch(id));
    }

    #[inline(always)]
    fn prefetch_for_store(lanes: &Lanes, contacts: &Share<Contact>) {
        lanes.ids.into_iter().for_each(|id| contacts.reader().prefetch_at(id, offset_of!(Contact, forces)));
    }
}

impl Constraint for ContactBatch {
    type Records<'a> = Share<'a, Contact>;

    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, lanes: &Lanes, bodies: Bodies, step: &Step, contacts: &Share<Contact>) {
        self.load(simd, lanes, bodies, step, contacts.reader());
        self.has_surfaces = false;
        if let Some(surfaces) = step.surfaces {
            self.load_surfaces(lanes, step, surfaces);
        }
    }

    #[inline(always)]
    fn warm_start<S: Simd>(&mut self, simd: S, bodies: Bodies) {
        let ends = bodies.ends();
        for part in Part::all(simd) {
            let mut normal = part.splat3(glam::Vec3::ZERO);
            for point in &self.point[..self.points] {
                let impulse = part.load(&point.impulse);
                normal += Wide3::new(impulse, impulse * part.load(&point.u), impulse * part.load(&point.v));
            }
            let velocities = [ends[0].velocity(part), ends[1].velocity(part)];
            self.apply(part, &self.frame(part), &ends, velocities, normal, part.load3(&self.friction_impulse));
        }
        if self.has_surfaces {
            self.warm_start_surfaces(simd, bodies);
        }
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S, bodies: Bodies, step: &Step, _: Pass) {
        let ends = bodies.ends();
        let [loose, anchored] = step.contact_softness;
        for part in Part::all(simd) {
            let (frame, velocities) = (self.frame(part), [ends[0].velocity(part), ends[1].velocity(part)]);
            let (speeds, mut slip) = frame.speeds(&velocities[0], &velocities[1]);
            let is_anchored = part.load(&self.is_anchored).is_positive();
            let rate = is_anchored.pick(part.splat(anchored.bias_rate), part.splat(loose.bias_rate));
            let softness = is_anchored.pick(part.splat(anchored.compliance()), part.splat(loose.compliance()));
            let (opening, zero) = (part.load3(&self.opening), part.splat(0.0));
            let (normal, load) = self.solve_points(
                part,
                speeds,
                opening,
                #[inline(always)]
                |separation, point| {
                    // Across a gap the contact is speculative: rigid, and lets the point come just up to the surface.
                    let is_apart = separation.is_positive();
                    let overlap_bias = (separation * rate).max(part.splat(-step.settings.max_push_speed));
                    point.speed += is_apart.pick(separation * step.sub_step_seconds.recip(), overlap_bias);
                    point.softness = is_apart.pick(zero, softness);
                },
            );
            let rate = part.load(&self.is_held) * step.creep_rate;
            slip.x += part.load(&self.creep[0]) * rate;
            slip.y += part.load(&self.creep[1]) * rate;
            let friction = self.solve_friction(part, slip, normal, load);
            self.apply(part, &frame, &ends, velocities, normal, friction);
        }
        if self.has_surfaces {
            self.solve_surfaces(bodies, step, false);
        }
    }

    #[inline(always)]
    fn relax<S: Simd>(&mut self, simd: S, bodies: Bodies, step: &Step, _: Pass) {
        let ends = bodies.ends();
        for part in Part::all(simd) {
            let (frame, opening) = self.follow(part, &ends);
            let velocities = [ends[0].velocity(part), ends[1].velocity(part)];
            let (speeds, slip) = frame.speeds(&velocities[0], &velocities[1]);
            let zero = part.splat(0.0);
            let (normal, load) = self.solve_points(
                part,
                speeds,
                opening,
                #[inline(always)]
                |separation, point| {
                    point.speed += separation.max(zero) * step.sub_step_seconds.recip();
                    // A point still on its way is left alone, so that its whole impact falls in one step.
                    point.is_live = point.is_live.and(separation.lt(zero).or(point.impulse.is_positive()));
                },
            );
            for (point, total) in self.point[..self.points].iter().zip(&mut self.step_impulse) {
                part.store(total, part.load(total) + part.load(&point.impulse));
            }
            let friction = self.solve_friction(part, slip, normal, load);
            self.apply(part, &frame, &ends, velocities, normal, friction);
        }
        if self.has_surfaces {
            self.solve_surfaces(bodies, step, true);
        }
    }

    #[inline(always)]
    fn store<S: Simd>(&self, simd: S, lanes: &Lanes, bodies: Bodies, step: &Step, contacts: &mut Share<Contact>) {
        self.store_forces(simd, lanes, step, contacts);
        self.note_strains(simd, bodies, step);
        if let Some(surfaces) = step.surfaces.filter(|_| self.has_surfaces) {
            self.store_surfaces(lanes, step, surfaces);
        }
    }
}

impl ContactBatch {
    #[inline(always)]
    pub(super) fn apply<S: Simd>(
        &self,
        part: Part<S>,
        frame: &Frame<S>,
        ends: &[End; 2],
        [a, b]: [Velocity<S>; 2],
        normal: Wide3<S>,
        friction: Wide3<S>,
    ) {
        let (linear, angular) = frame.join(normal, friction);
        let mass = self.inverse_mass(part, 0);
        let spin = mass.angular * (angular + frame.arms[0].cross(linear));
        ends[0].set_velocity(part, Velocity { linear: a.linear - linear * mass.linear, angular: a.angular - spin });
        let mass = self.inverse_mass(part, 1);
        let spin = mass.angular * (angular + frame.arms[1].cross(linear));
        ends[1].set_velocity(part, Velocity { linear: b.linear + linear * mass.linear, angular: b.angular + spin });
    }

    /// Solves the points' impulses, after `adjust` has given each its bias by its separation. Returns the normal
    /// impulse that this adds, and the whole load.
    #[inline(always)]
    fn solve_points<S: Simd>(
        &mut self,
        part: Part<S>,
        speeds: Wide3<S>,
        opening: Wide3<S>,
        adjust: impl Fn(Wide<S>, &mut Point<S>),
    ) -> (Wide3<S>, Wide<S>) {
        let zero = part.splat(0.0);
        let mut points = [Point { is_live: zero.is_positive(), speed: zero, softness: zero, impulse: zero }; POINTS];
        for (index, (point, rows)) in points.iter_mut().zip(&self.point).enumerate() {
            let (u, v, response) = (part.load(&rows.u), part.load(&rows.v), &self.couplings[entry(index, index)]);
            point.is_live = part.load(response).is_positive();
            (point.speed, point.impulse) = (at_point(speeds, u, v), part.load(&rows.impulse));
            adjust(part.load(&rows.separation) + at_point(opening, u, v), point);
            if self.points <= 1 {
                let impulse = solve_point(point, part.load(response));
                part.store(&mut self.point[0].impulse, impulse);
                return (Wide3::new(part.splat(1.0), u, v) * (impulse - point.impulse), impulse);
            }
        }
        let impulses = solve_block(part, &self.couplings, &points);
        let (mut normal, mut load) = (Wide3::new(zero, zero, zero), zero);
        for ((rows, point), impulse) in self.point.iter_mut().zip(&points).zip(impulses) {
            let added = impulse - point.impulse;
            normal += Wide3::new(added, added * part.load(&rows.u), added * part.load(&rows.v));
            load += impulse;
            part.store(&mut rows.impulse, impulse);
        }
        (normal, load)
    }

    /// Brings the arms, the opening and the creep up to date.
    #[inline(always)]
    fn follow<S: Simd>(&mut self, part: Part<S>, ends: &[End; 2]) -> (Frame<S>, Wide3<S>) {
        let ([moved_a, angle_a], [moved_b, angle_b]) = (ends[0].movement(part), ends[1].movement(part));
        let (angles, zero) = ([angle_a, angle_b], part.splat(0.0));
        let is_slow = angles[0].dot(angles[0]).max(angles[1].dot(angles[1])).lt(part.splat(HELD_SPIN * HELD_SPIN));
        let is_held = is_slow.pick(part.load(&self.is_held), zero);
        part.store(&mut self.is_held, is_held);
        let arms = [part.load3(&self.start_arms[0]), part.load3(&self.start_arms[1])];
        let swings = [swing(angles[0], arms[0], is_held), swing(angles[1], arms[1], is_held)];
        for side in 0..2 {
            let turns = swings[side].dot(swings[side]).lt(part.load(&self.most_swing[side])).pick(is_held, zero);
            part.store3(&mut self.arms[side], arms[side] + swings[side] * turns);
        }
        let frame = self.frame(part);
        let moved = (moved_b + swings[1]) - (moved_a + swings[0]);
        let (opening, crept) = frame.split(moved, angles[1] - angles[0]);
        part.store3(&mut self.opening, opening);
        part.store(&mut self.creep[0], part.load(&self.start_creep[0]) + crept.x);
        part.store(&mut self.creep[1], part.load(&self.start_creep[1]) + crept.y);
        (frame, opening)
    }

    /// Returns the friction impulse to add, given the friction speeds from before the `normal` impulse was added.
    ///
    /// This is Coulomb's law at the contact's centre. With `u` the speeds as the rows before have left them, `N` the
    /// points' whole `load`, and `R` their mean distance from the centre:
    ///
    /// ```text
    /// sliding:  λ ← λ - K⁻¹ u, shortened to |λ| ≤ μ N        K is the tangents' 2 x 2 response
    /// twist:    λ ← λ - u / K, clamped to |λ| ≤ μ N R
    /// ```
    ///
    /// The sum is clamped, and not what a pass adds, so a later pass can take back what an earlier one overdid.
    #[inline(always)]
    fn solve_friction<S: Simd>(
        &mut self,
        part: Part<S>,
        mut speeds: Wide3<S>,
        normal: Wide3<S>,
        load: Wide<S>,
    ) -> Wide3<S> {
        if self.has_surfaces {
            speeds.x += part.load(&self.surfaces.belt[0]);
            speeds.y += part.load(&self.surfaces.belt[1]);
        }
        let speeds = speeds
            + part.load3(&self.friction_by_normal[0]) * normal.x
            + (part.load3(&self.friction_by_normal[1]) * normal.y + part.load3(&self.friction_by_normal[2]) * normal.z);
        let (was, mass, limit) =
            (part.load3(&self.friction_impulse), part.load3(&self.slide_mass), load * part.load(&self.friction));
        let along = was.x - (mass.x * speeds.x + mass.y * speeds.y);
        let across = was.y - (mass.y * speeds.x + mass.z * speeds.y);
        let scale = (limit / (along * along + across * across + 1e-36).sqrt()).min(part.splat(1.0));
        let (along, across) = (along * scale, across * scale);

        let (twist, limit) = (part.load3(&self.twist), limit * part.load(&self.radius));
        let speed = speeds.z + twist.x * (along - was.x) + twist.y * (across - was.y);
        let impulse = Wide3::new(along, across, (was.z - speed * twist.z).min(limit).max(-limit));
        part.store3(&mut self.friction_impulse, impulse);
        impulse - was
    }
}
