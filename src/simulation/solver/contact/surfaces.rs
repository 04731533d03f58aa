//! Belts, rolling resistance and a bound on the step's impulse. All is out of line, so that other batches pay only a test.
//!
//! A belt adds its velocity to the speeds that friction stops. Rolling resistance is friction on the relative angular
//! velocity `ω`. With `N` the load, `δ` the lever, and `I` no more than the inertia about any axis, so that the impulse is
//! against `ω`:
//!
//! ```text
//! τ ← τ - I ω, shortened to |τ| ≤ δ N
//! ```
//!
//! A contact that would give more than its bound in the step has all its impulses scaled back, after each pass.

use super::batch::ContactBatch;
use crate::jobs::AtomicRecords;
use crate::math::lanes::{BATCH, Part, Row, Simd, Wide, Wide3, lane_of, set_lane, with_lanes};
use crate::simulation::collision::contact::Surface;
use crate::simulation::solver::bodies::{Bodies, End};
use crate::simulation::solver::schedule::Lanes;
use crate::simulation::solver::step::Step;
use glam::Vec3;

impl ContactBatch {
    /// Follows the rest of the set-up.
    #[inline(never)]
    pub(super) fn load_surfaces(&mut self, lanes: &Lanes, step: &Step, table: AtomicRecords<Surface>) {
        let (surfaces, mut belts) = (lanes.ids.map(|id| table.get(id)), [Row::default(); 3]);
        self.has_surfaces = surfaces.iter().any(|surface| *surface != Surface::default());
        if !self.has_surfaces {
            return;
        }
        let rows = &mut self.surfaces;
        for (lane, surface) in surfaces.into_iter().enumerate() {
            set_lane(&mut belts, lane, surface.belt);
            set_lane(&mut rows.rolling, lane, surface.torque * step.sub_step_seconds);
            (rows.lever.0[lane], rows.most.0[lane], rows.direct_load.0[lane]) = (surface.lever, surface.most, 0.0);
        }
        with_lanes!(step.level, simd => for part in Part::all(simd) {
            self.prepare_belt(part, part.load3(&belts));
            self.prepare_rolling(part);
        });
    }

    /// Friction on a belt holds no place. It may slide while the bodies are at rest, so it has one mass all round.
    #[inline(always)]
    fn prepare_belt<S: Simd>(&mut self, part: Part<S>, belt: Wide3<S>) {
        let frame = self.frame(part);
        let [along, across] = [belt.dot(frame.tangent), belt.dot(frame.bitangent)];
        part.store(&mut self.surfaces.belt[0], along);
        part.store(&mut self.surfaces.belt[1], across);
        let (runs, zero) = ((along.abs() + across.abs()).is_positive(), part.splat(0.0));
        let is_held = runs.pick(zero, part.load(&self.is_held));
        part.store(&mut self.is_held, is_held);
        let mass @ Wide3 { x: first, y: both, z: second } = part.load3(&self.slide_mass);
        let (mean, half) = ((first + second) * 0.5, (first - second) * 0.5);
        let scale = mean.recip_or_zero();
        let (half, both) = (half * scale, both * scale);
        let least = mean * (part.splat(1.0) - (half * half + both * both).sqrt()).max(zero);
        part.store3(&mut self.slide_mass, runs.pick3(Wide3::new(least, zero, least), mass));
    }

    #[inline(always)]
    fn prepare_rolling<S: Simd>(&mut self, part: Part<S>) {
        let [a, b] = [self.inverse_mass(part, 0).angular, self.inverse_mass(part, 1).angular];
        let off = (a.off + b.off).abs();
        // Gershgorin's bound on the greatest eigenvalue.
        let greatest = (a.diagonal + b.diagonal + off.yzx() + off.zxy()).max_element();
        part.store(&mut self.surfaces.inertia, greatest.recip_or_zero());
    }

    #[inline(never)]
    pub(super) fn warm_start_surfaces<S: Simd>(&mut self, simd: S, bodies: Bodies) {
        simd.vectorize(
            #[inline(always)]
            || {
                let ends = bodies.ends();
                for part in Part::all(simd) {
                    let none = part.splat3(Vec3::ZERO);
                    self.apply_with_torque(part, &ends, [none; 2], part.load3(&self.surfaces.rolling));
                }
            },
        );
    }

    /// Follows a pass. After a relax, the sub-step's impulses are `booked` among the step's.
    #[inline(never)]
    pub(super) fn solve_surfaces(&mut self, bodies: Bodies, step: &Step, is_booked: bool) {
        let ends = bodies.ends();
        with_lanes!(step.level, simd => for part in Part::all(simd) {
            let (impulses, load) = self.give_way(part, is_booked);
            let spin = ends[1].velocity(part).angular - ends[0].velocity(part).angular;
            let torque = self.resist_rolling(part, spin, load);
            self.apply_with_torque(part, &ends, impulses, torque);
        });
    }

    /// Returns the normal and the friction impulse that take back what is over the bound, and the load that is left.
    #[inline(always)]
    fn give_way<S: Simd>(&mut self, part: Part<S>, is_booked: bool) -> ([Wide3<S>; 2], Wide<S>) {
        let (mut load, mut given, mut normal) = (part.splat(0.0), part.splat(0.0), part.splat3(Vec3::ZERO));
        for (point, total) in self.point.iter().zip(&self.step_impulse) {
            (load, given) = (load + part.load(&point.impulse), given + part.load(total));
        }
        let asked = if is_booked { given } else { given + load };
        let over = (asked - part.load(&self.surfaces.most)).clamp(part.splat(0.0), load);
        let share = -(over * load.recip_or_zero()).min(part.splat(1.0));
        for (point, total) in self.point.iter_mut().zip(&mut self.step_impulse) {
            let impulse = part.load(&point.impulse);
            let added = impulse * share;
            normal += Wide3::new(added, added * part.load(&point.u), added * part.load(&point.v));
            part.store(&mut point.impulse, impulse + added);
            if is_booked {
                let sum = part.load(total) + added;
                part.store(total, sum);
            }
        }
        let friction = part.load3(&self.friction_impulse);
        part.store3(&mut self.friction_impulse, friction + friction * share);
        ([normal, friction * share], load - over)
    }

    /// Returns the angular impulse to add.
    #[inline(always)]
    fn resist_rolling<S: Simd>(&mut self, part: Part<S>, spin: Wide3<S>, load: Wide<S>) -> Wide3<S> {
        let rows = &mut self.surfaces;
        let (was, limit) = (part.load3(&rows.rolling), (load + part.load(&rows.direct_load)) * part.load(&rows.lever));
        let wanted = was - spin * part.load(&rows.inertia);
        let impulse = wanted * (limit / (wanted.dot(wanted) + 1e-36).sqrt()).min(part.splat(1.0));
        part.store3(&mut rows.rolling, impulse);
        impulse - was
    }

    #[inline(always)]
    fn apply_with_torque<S: Simd>(
        &self,
        part: Part<S>,
        ends: &[End; 2],
        [normal, friction]: [Wide3<S>; 2],
        torque: Wide3<S>,
    ) {
        let (frame, velocities) = (self.frame(part), [ends[0].velocity(part), ends[1].velocity(part)]);
        let (tilts, twist) = frame.split(part.splat3(Vec3::ZERO), torque);
        self.apply(part, &frame, ends, velocities, normal + tilts, friction + twist);
    }

    #[inline(never)]
    pub(super) fn store_surfaces(&self, lanes: &Lanes, step: &Step, table: AtomicRecords<Surface>) {
        for lane in (0..BATCH).filter(|&lane| lanes.ids[lane] != 0) {
            let torque = lane_of(&self.surfaces.rolling, lane) / step.sub_step_seconds;
            let torque = if torque.is_finite() { torque } else { Vec3::ZERO };
            table.set(lanes.ids[lane], Surface { torque, ..table.get(lanes.ids[lane]) });
        }
    }
}
