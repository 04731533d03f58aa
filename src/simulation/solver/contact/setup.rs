//! Moves contacts into a batch before the sub-steps.

use super::batch::{ContactBatch, Frame, HELD_SPIN, POINTS, at_point, entry};
use super::datums::gaps_on_planes;
use crate::geometry::PLANE_REACH;
use crate::jobs::Reader;
use crate::math::lanes::{Mask, Part, Simd, Wide, Wide3, WideQuat, WideSymmetric, with_lanes};
use crate::math::{Real, SLOP, SimdLevel};
use crate::simulation::collision::contact::{Contact, quad};
use crate::simulation::solver::bodies::{Bodies, InverseMass, Velocity};
use crate::simulation::solver::schedule::Lanes;
use crate::simulation::solver::step::Step;

/// Radians a step. Bodies that turn against each other faster than this are rolling or twisting, not held.
const HELD_TURN: f32 = 0.01;
/// The most that a held arm's turn may add to a contact's response, as a share of the linear part. A slight new lever
/// about a thin rod's length raises its response thousands of times, and a solve with the old one would blow up.
const SWING_SHARE: f32 = 0.02;
/// The most creep that friction takes back.
const MAX_CREEP: f32 = SLOP;
/// m/s. A contact whose surfaces pass each other faster than this is sliding.
const SLIDING: f32 = 0.05;
/// The least share of its usual response that locked axes may leave a contact. With less, parting the bodies would
/// take over a hundred times the speed at which they part.
const LEAST_YIELD: f32 = 1e-4;

/// What a unit impulse in one of the six directions does, and how that direction's speed is read.
#[derive(Clone, Copy)]
struct Direction<S: Simd> {
    /// On each body, the angular part.
    levers: [Wide3<S>; 2],
    /// On each body, the change of angular velocity.
    spins: [Wide3<S>; 2],
}

impl<S: Simd> Direction<S> {
    #[inline(always)]
    fn along(axis: Wide3<S>, frame: &Frame<S>, masses: &[InverseMass<S>; 2]) -> Self {
        let levers = [frame.arms[0].cross(axis), frame.arms[1].cross(axis)];
        Self { levers, spins: [masses[0].angular * levers[0], masses[1].angular * levers[1]] }
    }

    /// The angular part of this direction's speed, for a unit of impulse in `other`.
    #[inline(always)]
    fn speed_per_impulse(&self, other: &Self) -> Wide<S> {
        self.levers[0].dot(other.spins[0]) + self.levers[1].dot(other.spins[1])
    }

    /// The relative angular velocity that the impulse gives.
    #[inline(always)]
    fn spin(&self) -> Wide3<S> {
        self.spins[0] + self.spins[1]
    }
}

impl ContactBatch {
    #[inline(always)]
    pub(super) fn load<S: Simd>(
        &mut self,
        simd: S,
        lanes: &Lanes,
        bodies: Bodies,
        step: &Step,
        contacts: Reader<Contact>,
    ) {
        let (records, contacts) = (contacts, contacts.select(&lanes.ids));
        let [a, b] = [step.states.select(&lanes.bodies[0]), step.states.select(&lanes.bodies[1])];
        let mut most_points = 0.0f32;
        for part in Part::all(simd) {
            let ([rotation_a, high_a], [low_a, linear_a]) = (a.gather_two(part, 0), a.gather_two(part, 2));
            let ([rotation_b, high_b], [low_b, linear_b]) = (b.gather_two(part, 0), b.gather_two(part, 2));
            let (rotation_a, rotation_b) = (WideQuat::of(rotation_a), WideQuat::of(rotation_b));
            let span = (Wide3::of(high_b) - Wide3::of(high_a)) + (Wide3::of(low_b) - Wide3::of(low_a));
            let [normal, tangent] = contacts.gather_two(part, quad::NORMAL);
            let [centre_a, centre_b] = contacts.gather_two(part, quad::CENTRE_A);
            let (friction, count, radius) = (normal[3], centre_a[3], centre_b[3]);
            let (normal, tangent) = (rotation_a.rotate(Wide3::of(normal)), rotation_a.rotate(Wide3::of(tangent)));
            let (mut centre_a, centre_b) =
                (rotation_a.rotate(Wide3::of(centre_a)), rotation_b.rotate(Wide3::of(centre_b)));
            let (mut gap, has_plane) = ((span + centre_b) - centre_a, part.splat(PLANE_REACH).le(linear_a[3]));
            if has_plane.bits() != 0 {
                let gaps = gaps_on_planes(has_plane.bits() << part.first(), lanes, step.states, records);
                gap = has_plane.pick3(part.load3(&gaps), gap);
                centre_a = has_plane.pick3((span + centre_b) - gap, centre_a);
            }
            let leans = [bodies.lean(part, 0, count), bodies.lean(part, 1, count)];
            // Bodies that hold on to each other push at one place. Others each push where they will touch.
            let slip = contacts.gather(part, quad::SLIP);
            let half_gap = gap * (slip[3] * 0.5);
            let arms = [centre_a - leans[0].cross(centre_a) + half_gap, centre_b - leans[1].cross(centre_b) - half_gap];
            let frame = Frame { normal, tangent, bitangent: normal.cross(tangent), arms };
            self.store_frame(part, &frame);
            part.store(&mut self.friction, friction);
            part.store(&mut self.radius, radius);

            let (mass_a, fall_a) = bodies.inverse_mass_and_gravity(part, 0);
            let (mass_b, fall_b) = bodies.inverse_mass_and_gravity(part, 1);
            let velocity_a = Velocity { linear: Wide3::of(linear_a), angular: Wide3::of(a.gather(part, 4)) };
            let velocity_b = Velocity { linear: Wide3::of(linear_b), angular: Wide3::of(b.gather(part, 4)) };
            let (approach, sliding) = frame.speeds(&velocity_a, &velocity_b);
            let slides = (sliding.x * sliding.x + sliding.y * sliding.y).gt(part.splat(SLIDING * SLIDING));
            let response = self.prepare_response(part, &frame, &[mass_a, mass_b], slides);
            part.store(&mut self.closing, (fall_a - fall_b) * normal.dot(part.splat3(step.settings.gravity)));

            let ([normal_b, u], [v, separations]) =
                (contacts.gather_two(part, quad::NORMAL_B), contacts.gather_two(part, quad::V));
            let normal_b = rotation_b.rotate(Wide3::of(normal_b));
            let opened = gap.dot(normal) + step.settings.allowed_penetration;
            let opened = Wide3::new(opened, -normal_b.dot(tangent), -normal_b.dot(frame.bitangent));
            let [forces, friction_force] = contacts.gather_two(part, quad::FORCES);
            most_points = most_points.fmax(count.greatest());
            for (index, point) in self.point.iter_mut().enumerate() {
                let (velocity_per_impulse, zero) =
                    (response * Wide3::new(part.splat(1.0), u[index], v[index]), part.splat(0.0));
                for other in 0..index {
                    part.store(
                        &mut self.couplings[entry(index, other)],
                        at_point(velocity_per_impulse, u[other], v[other]),
                    );
                }
                let (u, v) = (u[index], v[index]);
                let own = at_point(velocity_per_impulse, u, v);
                let exists = count.gt(part.splat(index as f32)).and(own.gt(part.splat(1e-30)));
                part.store(&mut self.couplings[entry(index, index)], exists.pick(own, zero));
                part.store(&mut point.u, u);
                part.store(&mut point.v, v);
                part.store(&mut point.separation, separations[index] + at_point(opened, u, v));
                part.store(&mut point.impulse, exists.pick(forces[index] * step.sub_step_seconds, zero));
                part.store(&mut self.step_impulse[index], zero);
            }

            part.store3(&mut self.approach, approach);

            let (spin, turn) = (velocity_a.angular, velocity_b.angular - velocity_a.angular);
            let is_slow = spin.dot(spin).lt(part.splat((HELD_SPIN / step.seconds).squared()));
            let is_held = is_slow.and(turn.dot(turn).lt(part.splat((HELD_TURN / step.seconds).squared())));
            self.prepare_hold(part, &frame, rotation_a, gap, is_held, slip);

            part.store3(&mut self.friction_impulse, Wide3::of(friction_force) * step.sub_step_seconds);
        }
        self.points = (most_points as usize).min(POINTS);
        if step.has_locks {
            self.drop_stuck_points(step.level);
        }
    }

    /// Takes out the points that locked axes leave no way to open.
    #[cold]
    #[inline(never)]
    fn drop_stuck_points(&mut self, level: SimdLevel) {
        with_lanes!(level, simd => for part in Part::all(simd) {
            self.drop_stuck_points_of(part);
        });
    }

    #[inline(always)]
    fn drop_stuck_points_of<S: Simd>(&mut self, part: Part<S>) {
        let (frame, zero, ones) = (self.frame(part), part.splat(0.0), part.splat3(glam::Vec3::ONE));
        let (mut room, mut usual) = (zero, zero);
        for (side, arm) in frame.arms.into_iter().enumerate() {
            let mass = self.inverse_mass(part, side);
            let linear = mass.linear.dot(ones);
            room = room.max((frame.normal * mass.linear).dot(frame.normal) - linear * LEAST_YIELD);
            usual += linear + mass.angular.diagonal.dot(ones) * arm.dot(arm);
        }
        // No point is stuck if either body can move along the normal.
        let least = room.is_positive().pick(zero, usual * LEAST_YIELD);
        for (index, point) in self.point.iter_mut().enumerate() {
            let (response, impulse) = (part.load(&self.couplings[entry(index, index)]), part.load(&point.impulse));
            let is_stuck = response.lt(least);
            part.store(&mut self.couplings[entry(index, index)], is_stuck.pick(zero, response));
            part.store(&mut point.impulse, is_stuck.pick(zero, impulse));
        }
    }

    #[inline(always)]
    fn store_frame<S: Simd>(&mut self, part: Part<S>, frame: &Frame<S>) {
        part.store3(&mut self.normal, frame.normal);
        part.store3(&mut self.tangent, frame.tangent);
        part.store3(&mut self.opening, part.splat3(glam::Vec3::ZERO));
        for side in 0..2 {
            part.store3(&mut self.arms[side], frame.arms[side]);
            part.store3(&mut self.start_arms[side], frame.arms[side]);
        }
    }

    /// Works out the 6 x 6 response `K`, and returns its block for the three normal rows.
    ///
    /// Summed over both bodies, with `d` and `e` directions of sliding or parting, and `x` and `y` axes of turning:
    ///
    /// ```text
    /// K(d, e) = d · e / m + (r × d) · I⁻¹ (r × e)        K(x, e) = x · I⁻¹ (r × e)        K(x, y) = x · I⁻¹ y
    /// ```
    #[inline(always)]
    fn prepare_response<S: Simd>(
        &mut self,
        part: Part<S>,
        frame: &Frame<S>,
        masses: &[InverseMass<S>; 2],
        is_sliding: Mask<S>,
    ) -> WideSymmetric<S> {
        let Frame { normal, tangent, bitangent, .. } = *frame;
        for (side, mass) in masses.iter().enumerate() {
            part.store3(&mut self.inverse_mass[side], mass.linear);
            part.store_symmetric(&mut self.inverse_inertia[side], mass.angular);
        }
        let both_yield =
            (normal * masses[0].linear).dot(normal).min((normal * masses[1].linear).dot(normal)).is_positive();
        part.store(&mut self.is_anchored, both_yield.pick(part.splat(0.0), part.splat(1.0)));

        let linear = masses[0].linear + masses[1].linear;
        for (mass, most) in masses.iter().zip(&mut self.most_swing) {
            let turning = mass.angular.diagonal.x + mass.angular.diagonal.y + mass.angular.diagonal.z;
            part.store(most, (linear.x + linear.y + linear.z) * SWING_SHARE / (turning + 1e-30));
        }
        let [a, b] = [masses[0].angular, masses[1].angular];
        let angular = WideSymmetric { diagonal: a.diagonal + b.diagonal, off: a.off + b.off };
        let push = Direction::along(normal, frame, masses);
        let slides = [Direction::along(tangent, frame, masses), Direction::along(bitangent, frame, masses)];
        let (push_spin, slide_spins) = (push.spin(), [slides[0].spin(), slides[1].spin()]);
        // The tilts are about minus the bitangent and about the tangent.
        let (tilt_u, tilt_v) = (angular * -bitangent, angular * tangent);
        let pushed = normal * linear;

        let response = WideSymmetric {
            diagonal: Wide3::new(
                pushed.dot(normal) + push.speed_per_impulse(&push),
                -tilt_u.dot(bitangent),
                tilt_v.dot(tangent),
            ),
            off: Wide3::new(tilt_u.dot(tangent), push_spin.dot(tangent), -push_spin.dot(bitangent)),
        };
        let by_push = Wide3::new(
            pushed.dot(tangent) + slides[0].speed_per_impulse(&push),
            pushed.dot(bitangent) + slides[1].speed_per_impulse(&push),
            push_spin.dot(normal),
        );
        part.store3(&mut self.friction_by_normal[0], by_push);
        let by_u = Wide3::new(-slide_spins[0].dot(bitangent), -slide_spins[1].dot(bitangent), tilt_u.dot(normal));
        part.store3(&mut self.friction_by_normal[1], by_u);
        let by_v = Wide3::new(slide_spins[0].dot(tangent), slide_spins[1].dot(tangent), tilt_v.dot(normal));
        part.store3(&mut self.friction_by_normal[2], by_v);

        let first = (tangent * linear).dot(tangent) + slides[0].speed_per_impulse(&slides[0]);
        let second = (bitangent * linear).dot(bitangent) + slides[1].speed_per_impulse(&slides[1]);
        let both = (tangent * linear).dot(bitangent) + slides[0].speed_per_impulse(&slides[1]);
        // At its limit, friction points against the mass times the velocity. So that this is against the velocity, a
        // sliding contact has one mass for all directions, no more than the least.
        let most = first.max(second) + both.abs();
        let (first, second) = (is_sliding.pick(most, first), is_sliding.pick(most, second));
        let both = is_sliding.pick(part.splat(0.0), both);
        // The small addition lets friction work along one tangent when locked axes leave no way along the other.
        let scale = (first + second).recip_or_zero();
        let (first, second, both) = (first * scale + 1e-5, second * scale + 1e-5, both * scale);
        let scale = scale * (first * second - both * both).recip_or_zero();
        part.store3(&mut self.slide_mass, Wide3::new(second, -both, first) * scale);
        let twist_mass = (angular * normal).dot(normal).recip_or_zero();
        part.store3(&mut self.twist, Wide3::new(slide_spins[0].dot(normal), slide_spins[1].dot(normal), twist_mass));
        response
    }

    /// Measures the creep from the bodies' poses, which the velocities miss when both bodies turn.
    #[inline(always)]
    fn prepare_hold<S: Simd>(
        &mut self,
        part: Part<S>,
        frame: &Frame<S>,
        rotation_a: WideQuat<S>,
        gap: Wide3<S>,
        is_held: Mask<S>,
        slip: [Wide<S>; 4],
    ) {
        let (zero, one) = (part.splat(0.0), part.splat(1.0));
        let creep = gap + rotation_a.rotate(Wide3::of(slip));
        let (along, across) = (creep.dot(frame.tangent), creep.dot(frame.bitangent));
        let scale = ((along * along + across * across).sqrt().recip_or_zero() * MAX_CREEP).min(one);
        let scale = is_held.and(slip[3].is_positive()).pick(scale, zero);
        let creep = [along * scale, across * scale];
        for (axis, &creep) in creep.iter().enumerate() {
            part.store(&mut self.creep[axis], creep);
            part.store(&mut self.start_creep[axis], creep);
        }
        part.store(&mut self.is_held, is_held.pick(one, zero));
        let slip = frame.tangent * creep[0] + frame.bitangent * creep[1] - gap;
        part.store3(&mut self.slip, rotation_a.conjugate().rotate(slip));
    }
}
