//! Decides which of a pair's contact points the sub-steps can be trusted with.
//!
//! A contact stands for a plane, and for points that move straight. That holds for a mild approach, once the plane is
//! the one that the bodies will really meet on. An approach that is hard for the bodies' size, or that bounces, gets no
//! contact: the pair is swept instead, and the impact is solved at its instant (see `continuous`).
//!
//! Contacts made across a gap are *speculative*: each lets its point close by its separation `s` and no more. Over a
//! step, a point with the normal `n` and the arms `rₐ` and `r_b` closes by
//!
//! ```text
//! c = -n · (d + θ_b × r_b - θₐ × rₐ)
//! ```
//!
//! where `d` is B's travel relative to A, and `θ` is each body's angular velocity times the step. The point is *mild*
//! while `c` is under `Limits::closing`, and it lands at the fraction `s / c` of the step. If B slides along the plane
//! until then, the shapes are collided again with B moved there, since they may meet on another face or not at all.
//! See docs/solver.md, "The look ahead".

use super::contact::PairFrame;
use super::relative_motion::RelativeMotion;
use crate::exchange::Settings;
use crate::geometry::{Manifold, ManifoldPoint, Narrow};
use crate::math::{Mat3A, Real, SLOP, Vec3A, Vec4};
use crate::simulation::world::{Collider, State};
use arrayvec::ArrayVec;
use glam::Vec3;

/// Metres. Surfaces this near touch, and a plane is right for this much travel along it.
pub(super) const TOUCHING: f32 = 0.1 * SLOP;
/// m/s. No approach this slow is too hard for contacts, however small the bodies. It is well over what gravity adds in
/// a step, so that what is at rest keeps its contacts.
const MILD_SPEED: f32 = 0.5;
/// m/s. Outside a heap, a faster one is, however large they are. The sub-steps do not settle an impact that falls on
/// several contacts at once, and up to a tenth of its speed comes back.
const LONE_SPEED: f32 = 1.0;
/// m/s. The same in a heap. The sub-steps keep the arms that a step began with, so across a longer gap friction makes
/// angular momentum. With less, a falling heap costs an impact for each body.
const HEAP_SPEED: f32 = 30.0;
/// Radians a step. A corner that turns further does not go where its velocity points.
const WILD_TURN: f32 = 0.3;
/// The least inner radius, as a share of the outer, of a body in a heap that may turn further all the same.
const STOUT: f32 = 0.2;
/// Each probe finds the shapes nearer to where they meet. Only a graze needs more than one.
const MAX_PROBES: usize = 3;
/// The cosine within which two manifolds have the same normal.
const SAME_NORMAL: f32 = 0.99;

/// What contacts can be trusted with in one step. All are lengths.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// Points that will stay further apart than this need no contact, and cannot be too fast for one.
    pub near: f32,
    /// Points that close by more may be fast enough to bounce by the time that they touch.
    bouncing: f32,
    mild: f32,
    lone: f32,
    heaped: f32,
    /// Without sweeps, contacts take all that does not bounce.
    sweeps: bool,
}

impl Limits {
    pub fn new(settings: &Settings, seconds: f32, least_bounce_speed: f32) -> Self {
        let fall = settings.gravity.length() * seconds;
        Self {
            near: settings.contact_margin.fmax(fall * seconds),
            bouncing: (least_bounce_speed - fall).fmax(0.5 * least_bounce_speed) * seconds,
            mild: MILD_SPEED.fmax(2.0 * fall) * seconds,
            lone: LONE_SPEED.fmax(2.0 * fall) * seconds,
            heaped: HEAP_SPEED.fmax(2.0 * fall) * seconds,
            sweeps: settings.enable_continuous,
        }
    }

    /// How far ahead contacts are looked for, for a pair with the given stride.
    #[inline]
    pub fn look_ahead(&self, stride: f32) -> f32 {
        stride.fmax(self.mild)
    }

    /// How far a point may close in the step.
    #[inline]
    pub fn closing(&self, [a, b]: [&Collider; 2], stride: f32, restitution: f32) -> f32 {
        // Only an impact shares what a breakable collider bears among several contacts.
        let may_break = (a.is_special | b.is_special) && (a.settings.is_breakable() || b.settings.is_breakable());
        let by_company = if (a.is_in_heap() || b.is_in_heap()) && !may_break { self.heaped } else { self.lone };
        let hard = if self.sweeps { self.look_ahead(stride).fmin(by_company) } else { f32::MAX };
        if restitution > 0.0 { hard.fmin(self.bouncing) } else { hard }
    }

    /// Whether a pair turns too fast for points that are yet to touch.
    pub fn is_wild(&self, [a, b]: [&Collider; 2], forecast: &Forecast) -> bool {
        let is_stout = (a.is_in_heap() || b.is_in_heap()) && b.inner_radius > STOUT * b.outer_radius;
        self.sweeps && !is_stout && forecast.felt_turns[0].fmax(forecast.felt_turns[1]) > WILD_TURN
    }
}

/// A first look at a manifold's points over the coming step.
pub(super) struct Approach {
    /// The least separation at the step's start, and at its end.
    pub now: f32,
    pub soon: f32,
    /// The most that any point closes.
    closing: f32,
}

impl Approach {
    /// In A's frame only B moves, so a point at `p` from B's centre opens by `n · (d + θ × p) = n · d + p · (n × θ)`.
    #[inline(always)]
    pub fn of(manifold: &Manifold, frame: &PairFrame, is_turned: bool, motion: &RelativeMotion) -> Self {
        let (normal, to_body) = (Vec3A::from(manifold.normal), frame.collider_a.rotation);
        let normal = if is_turned { to_body * normal } else { normal };
        let lever = normal.cross(motion.turn.into());
        let origin = Vec3A::from(frame.collider_a.translation - frame.body_b.translation);
        let at_origin = Vec3A::from(motion.travel).dot(normal) + origin.dot(lever);
        let lever = if is_turned { to_body.conjugate() * lever } else { lever };
        let [x, y, z, separations] = Vec4::transpose(bytemuck::cast(manifold.points));
        let moved = x * lever.x + y * lever.y + z * lever.z + at_origin;
        let is_used = Vec4::new(0.0, 1.0, 2.0, 3.0).cmplt(Vec4::splat(manifold.count as f32));
        let least = |values: Vec4| Vec4::select(is_used, values, Vec4::MAX).min_element();
        Self { now: least(separations), soon: least(separations + moved), closing: -least(moved) }
    }

    /// Whether no point closes by more than `most`, and the manifold does not land from afar.
    #[inline(always)]
    pub fn is_mild(&self, most: f32) -> bool {
        (self.closing <= most) & ((self.now <= TOUCHING) | (self.soon >= 0.0))
    }
}

/// How a pair moves in the coming step if nothing acts on it, in collider A's frame at the step's start.
pub(super) struct Forecast {
    /// Of B's centre of mass, relative to A's.
    travel: Vec3,
    centres: [Vec3; 2],
    turns: [Vec3; 2],
    /// The angles of those turns that move the surfaces. A ball's does not.
    felt_turns: [f32; 2],
}

/// A manifold, found with B moved by `shift`.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub manifold: Manifold,
    pub shift: Vec3,
}

pub(super) type Findings = ArrayVec<Found, { Narrow::MAX_MANIFOLDS }>;

impl Found {
    /// The least separation at the step's start.
    #[inline]
    pub fn separation(&self) -> f32 {
        self.manifold.least_separation() - self.shift.dot(self.manifold.normal)
    }
}

impl Forecast {
    pub fn new(colliders: [&Collider; 2], states @ [a, b]: &[State; 2], frame: &PairFrame, seconds: f32) -> Self {
        let from_body = frame.collider_a.inverse();
        let from_world =
            Mat3A::from_quat(from_body.rotation * a.rotation.conjugate()).mul_diagonal_scale(Vec3::splat(seconds));
        let felt_turn = |side: usize| {
            let (state, offset) = (&states[side], colliders[side].offset_from_centre(states[side].local_centre));
            let turn = (state.rotation * offset.rotation).conjugate() * state.angular_velocity * seconds;
            if offset.translation == Vec3::ZERO {
                colliders[side].settings.shape.felt_turn(turn)
            } else {
                turn.length()
            }
        };
        Self {
            travel: from_world * (b.linear_velocity - a.linear_velocity),
            centres: [from_body.translation, from_body.transform_point(frame.body_b.translation)],
            turns: [from_world * a.angular_velocity, from_world * b.angular_velocity],
            felt_turns: [felt_turn(0), felt_turn(1)],
        }
    }

    /// The most that the surfaces can close, if a radian of turn moves each by its `levers`.
    pub fn reach(&self, levers: [f32; 2]) -> f32 {
        self.travel.length() + self.felt_turns[0] * levers[0] + self.felt_turns[1] * levers[1]
    }

    /// A point's separation at the step's start, and how much of it the step takes away.
    #[inline]
    fn course(&self, found: &Found, point: &ManifoldPoint) -> (f32, f32) {
        let [arm_a, arm_b] = [point.position - self.centres[0], point.position - self.centres[1] - found.shift];
        let moved = self.travel + self.turns[1].cross(arm_b) - self.turns[0].cross(arm_a);
        (point.separation - found.shift.dot(found.manifold.normal), -moved.dot(found.manifold.normal))
    }

    /// How B's shape passes along A's in the step.
    #[inline]
    fn passage(&self) -> Vec3 {
        let carried = if self.felt_turns[0] > 0.0 { self.turns[0] } else { Vec3::ZERO };
        self.travel - carried.cross(self.centres[1] - self.centres[0])
    }

    /// The shift at which to look again, if B reaches a plane far along it from where that plane was found.
    #[inline]
    fn next_shift(&self, findings: &Findings) -> Option<Vec3> {
        let mut first: Option<(f32, &Found)> = None;
        for found in findings.iter().filter(|found| found.separation() > TOUCHING) {
            for (separation, closing) in found.manifold.points().iter().map(|point| self.course(found, point)) {
                if separation < closing * first.map_or(1.0, |first| first.0) {
                    first = Some((separation / closing, found));
                }
            }
        }
        let (fraction, found) = first?;
        let (mut shift, normal) = (self.passage() * fraction, found.manifold.normal);
        // The turn is left out, and without it the shift might take B in.
        shift += normal * (-shift.dot(normal) - found.separation()).fmax(0.0);
        let along = (shift - found.shift).reject_from_normalized(normal);
        (along.length_squared() > TOUCHING * TOUCHING).then_some(shift)
    }

    /// Replaces the manifolds that are yet to touch by those where B's path meets A, or passes nearest to it. `probe`
    /// adds the manifolds at a shift. Returns false if one of those cannot be used from the step's start.
    #[inline]
    pub fn follow_path(&self, findings: &mut Findings, mut probe: impl FnMut(Vec3, &mut Findings)) -> bool {
        let mut is_whole = true;
        for _ in 0..MAX_PROBES {
            let Some(shift) = self.next_shift(findings) else { break };
            findings.retain(|found| found.separation() <= TOUCHING);
            let (touching, mut ahead) = (findings.len(), Findings::new());
            probe(shift, &mut ahead);
            for found in ahead {
                let is_like = |old: &Found| old.manifold.normal.dot(found.manifold.normal) > SAME_NORMAL;
                is_whole &= if found.separation() > TOUCHING {
                    findings.try_push(found).is_ok()
                } else {
                    findings[..touching].iter().any(is_like)
                };
            }
        }
        is_whole
    }

    /// Takes out the manifolds on an edge or a corner that B passes by over `stride`. The plane would be a ramp that is
    /// not there, and where joints press a wheel on it, it throws the whole car. Returns false if a sweep must stand
    /// in.
    pub fn drop_passing_edges(
        &self,
        findings: &mut Findings,
        stride: f32,
        mut probe: impl FnMut(Vec3, &mut Findings),
    ) -> bool {
        let count = findings.len();
        findings.retain(|found| {
            let (normal, mut nearby) = (found.manifold.normal, Findings::new());
            let along = self.passage().reject_from_normalized(normal);
            along.length() <= stride
                || [-stride, stride].into_iter().any(|way| {
                    nearby.clear();
                    probe(found.shift + along.normalize() * way, &mut nearby);
                    nearby.iter().any(|other| other.manifold.normal.dot(normal) > SAME_NORMAL)
                })
        });
        findings.len() == count
    }

    /// Takes out the points that close by more than `most`, and all of them if none comes `near`. Returns false if a
    /// sweep must stand in for some.
    #[inline]
    pub fn keep_mild_points(&self, found: &mut Found, most: f32, near: f32, is_wild: bool) -> bool {
        let (all, mut kept, mut is_near) = (*found, 0, false);
        for point in all.manifold.points() {
            let (separation, closing) = self.course(&all, point);
            let comes_near = separation - closing.fmax(0.0) < near;
            let is_hard = comes_near && closing > most;
            if !(is_hard || is_wild && separation > TOUCHING && closing > 0.5 * separation) {
                found.manifold.points[kept] = *point;
                kept += 1;
                is_near |= comes_near;
            }
        }
        found.manifold.count = if is_near { kept as u32 } else { 0 };
        kept == all.manifold.points().len()
    }
}
