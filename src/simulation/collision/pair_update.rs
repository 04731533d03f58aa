//! Brings one block of pairs up to date.
//!
//! A pair is dealt with by the cheapest test that settles it: the bodies' odometers, then their relative pose, then new
//! manifolds. Only a *brisk* approach, one that is not mild as `look_ahead` defines it, is then followed along its
//! path.

use super::contact::{Contact, PairFrame};
use super::contact_list::{Change, ListWriter, Sink};
use super::contacts::ContactTag;
use super::look_ahead::{Approach, Findings, Forecast, Found, Limits};
use super::pair::Pair;
use super::relative_motion::{RelativeMotion, measure};
use super::solve_methods::SolveMethods;
use crate::base::{BodyIndex, IndexVec, TypedIndex};
use crate::exchange::Settings;
use crate::geometry::{Manifold, Narrow};
use crate::jobs::AtomicRecords;
use crate::math::lanes::{BATCH, lanes_of, with_lanes};
use crate::math::{Offset, SLOP, SimdLevel};
use crate::simulation::world::{Body, Collider, Colliders, State};
use glam::Vec3;

/// Pairs in a block of work.
pub(super) const BLOCK: usize = 128;
/// How far flat-sided shapes may move before their contacts are found again.
const FLAT_SLACK: f32 = 2.0 * SLOP;
/// The same for shapes that roll, whose contact points do not turn with them.
const ROUND_SLACK: f32 = 0.01 * SLOP;
/// The same as a share of a thin shape's inner radius. It may roll onto corners that its contacts lack.
const THIN_SLACK: f32 = 0.15;
/// With more slack than this a pair may have parted altogether, so its bounds are checked.
const FAR_SLACK: f32 = 30.0 * SLOP;
/// As a share of its inner radius: a body that is this deep in the ground is swept against it in every step. Springs as
/// weak as a light body's cannot keep a heavy load from pressing it through.
const SQUEEZED: f32 = 0.15;
/// The same for the depth that a body in a heap is heading for, since it does not count as fast for going straight on.
const DRIVEN: f32 = 0.35;
/// m/s, and radians a step. Contacts take what lands on a stack up to so fast, if it hardly turns, however thin it is.
/// The direct solve stops the whole of it at once, where impacts would drive each piece into the next.
const LANDING_SPEED: f32 = 4.0;
const LANDING_TURN: f32 = 0.03;

/// What a block of pairs reads and writes.
pub(super) struct Updater<'a> {
    pub bodies: &'a IndexVec<BodyIndex, Body>,
    pub level: SimdLevel,
    pub horizons: &'a IndexVec<BodyIndex, f64>,
    pub states: &'a IndexVec<BodyIndex, State>,
    pub colliders: &'a Colliders,
    pub contacts: AtomicRecords<'a, Contact>,
    pub tags: AtomicRecords<'a, ContactTag>,
    pub methods: &'a dyn SolveMethods,
    pub settings: &'a Settings,
    pub seconds: f32,
    pub limits: Limits,
}

/// A pair's two colliders as they stand.
struct Situation<'a> {
    colliders: [&'a Collider; 2],
    frame: PairFrame,
    b_in_a: Offset,
    /// The most that their surfaces may close in the step, and how much of that contacts can cover.
    reach: f32,
    stride: f32,
}

/// What became of a pair's manifolds.
struct Outcome {
    /// The least separation, or a lower bound on the distance.
    distance: f32,
    /// The same at the step's end, if nothing stops them.
    soon: f32,
    /// How far the bodies may move before the contacts are out of date.
    slack: f32,
    /// The contacts leave out an impact.
    has_impact: bool,
}

impl Updater<'_> {
    pub fn update_block(&self, pairs: &mut [Pair], finder: &mut Narrow, sink: &mut Sink) {
        let (mut due, mut count) = ([0; BLOCK], 0);
        for (index, pair) in pairs.iter().enumerate() {
            due[count % BLOCK] = index;
            let horizon = self.horizons[pair.bodies[0]] + self.horizons[pair.bodies[1]];
            count += usize::from((horizon >= pair.due) & !pair.is_sensor);
        }
        let (mut bodies, mut motions) = ([[0; BATCH]; 2], [RelativeMotion::default(); BATCH]);
        for batch in due[..count].chunks(BATCH) {
            for (lane, &index) in batch.iter().enumerate() {
                [bodies[0][lane], bodies[1][lane]] = pairs[index].bodies.map(BodyIndex::raw);
                motions[lane] = RelativeMotion::last_of(&pairs[index]);
            }
            with_lanes!(self.level, simd => measure(simd, self.states, &bodies, &mut motions, self.seconds, 0.5 * self.settings.contact_margin));
            let mut stale = 0u32;
            for (lane, (&index, motion)) in batch.iter().zip(&motions).enumerate() {
                pairs[index].due = self.travel_of(&pairs[index]) + f64::from(motion.slack);
                stale |= u32::from(motion.reach >= motion.slack || motion.slack > FAR_SLACK) << lane;
            }
            for lane in lanes_of(stale) {
                let pair = &pairs[batch[lane]];
                pair.colliders.into_iter().for_each(|id| self.colliders.prefetch(id));
                self.tags.prefetch(pair.contact.raw());
                self.contacts.prefetch(pair.contact.raw());
            }
            for lane in lanes_of(stale) {
                self.update(&mut pairs[batch[lane]], &motions[lane], finder, sink);
            }
        }
    }

    #[inline]
    fn travel_of(&self, pair: &Pair) -> f64 {
        self.states[pair.bodies[0]].travel + self.states[pair.bodies[1]].travel
    }

    #[inline]
    fn update(&self, pair: &mut Pair, motion: &RelativeMotion, finder: &mut Narrow, sink: &mut Sink) {
        let (a, b) = (&self.colliders[pair.colliders[0]], &self.colliders[pair.colliders[1]]);
        if !a.may_reach(b, self.bodies, self.seconds) {
            return sink.changes.push(Change::Remove { pair: pair.id });
        }
        if motion.reach < motion.slack {
            return;
        }
        let mut situation = self.situation(pair, [a, b], motion);
        let forecast = (situation.reach > situation.stride).then(|| self.forecast(&situation));
        if let Some(forecast) = &forecast {
            situation.reach = situation.reach.min(forecast.reach([a, b].map(|c| self.bodies[c.body].lever)));
        }
        let margin = self.settings.contact_margin + situation.reach.min(self.limits.look_ahead(situation.stride));
        let (manifolds, beyond) =
            finder.collide(&a.settings.shape, &b.settings.shape, &situation.b_in_a, margin, &mut pair.cache);
        pair.is_engulfed = !pair.is_loose && self.bodies[a.body].up != [0; 3] && self.is_engulfed(pair, manifolds);

        let mut writer = ListWriter::new(self.contacts, self.tags, pair);
        let mild = forecast.is_none().then(|| self.write_mild(pair, &situation, motion, manifolds, &mut writer, sink));
        let mut outcome = match mild.flatten() {
            Some(outcome) => outcome,
            None => {
                let (mut findings, mut cache) = (Findings::new(), pair.cache);
                self.add_findings(pair, manifolds, Vec3::ZERO, &mut findings);
                let forecast = forecast.unwrap_or_else(|| self.forecast(&situation));
                let distance = findings.iter().map(Found::separation).fold(f32::MAX, f32::min);
                let mut probe = |shift, findings: &mut Findings| {
                    let place = Offset { translation: situation.b_in_a.translation + shift, ..situation.b_in_a };
                    let found = finder.collide(&a.settings.shape, &b.settings.shape, &place, margin, &mut cache).0;
                    self.add_findings(pair, found, shift, findings);
                };
                let mut is_whole = forecast.follow_path(&mut findings, &mut probe);
                if self.is_in_machine(pair) {
                    is_whole &= forecast.drop_passing_edges(&mut findings, situation.stride, probe);
                }
                let has_impact = !is_whole | !self.write_brisk(&situation, &forecast, &mut findings, &mut writer, sink);
                Outcome { distance, soon: distance - situation.reach, slack: ROUND_SLACK, has_impact }
            }
        };
        if outcome.distance == f32::MAX {
            outcome.distance = beyond;
        }
        let is_touching = writer.finish(sink);
        self.conclude(pair, &situation, &outcome, is_touching, sink);
        (pair.last_translation, pair.last_rotation) = (motion.translation, motion.rotation);
    }

    #[inline(always)]
    fn situation<'a>(
        &self,
        pair: &Pair,
        colliders @ [a, b]: [&'a Collider; 2],
        motion: &RelativeMotion,
    ) -> Situation<'a> {
        let State { local_centre: centre_a, radius: radius_a, .. } = self.states[a.body];
        let State { local_centre: centre_b, radius: radius_b, .. } = self.states[b.body];
        let frame = PairFrame { collider_a: a.offset_from_centre(centre_a), body_b: motion.offset() };
        let b_in_a = frame.collider_b_in_a(a.is_offset, b.offset_from_centre(centre_b), b.is_offset);
        let stride = match pair.is_loose {
            true => a.stride(radius_a).min(b.stride(radius_b)),
            false if self.bodies[b.body].is_dynamic() => b.stride(radius_b),
            false => a.stride(radius_a),
        };
        let is_landing = motion.reach > stride && pair.is_loose && self.is_landing_on_stack(pair, motion);
        let stride = if is_landing { stride.max(LANDING_SPEED * self.seconds) } else { stride };
        Situation { colliders, frame, b_in_a, reach: motion.reach, stride }
    }

    #[inline(never)]
    fn is_landing_on_stack(&self, pair: &Pair, motion: &RelativeMotion) -> bool {
        let is_strained = |&body: &BodyIndex| self.methods.is_in_strained_stack(body);
        motion.turn.length_squared() < LANDING_TURN * LANDING_TURN && pair.bodies.iter().any(is_strained)
    }

    #[inline(never)]
    fn forecast(&self, situation: &Situation) -> Forecast {
        let states = situation.colliders.map(|collider| self.states[collider.body]);
        Forecast::new(situation.colliders, &states, &situation.frame, self.seconds)
    }

    /// Writes the contacts if every manifold can be taken as it is, which in most pairs it can.
    #[inline(always)]
    fn write_mild(
        &self,
        pair: &Pair,
        Situation { colliders: colliders @ [a, b], frame, stride, .. }: &Situation,
        motion: &RelativeMotion,
        manifolds: &[Manifold],
        writer: &mut ListWriter,
        sink: &mut Sink,
    ) -> Option<Outcome> {
        let (mut distance, mut soon, mut slack, mut near) = (f32::MAX, f32::MAX, FLAT_SLACK, 0u32);
        for (index, manifold) in manifolds.iter().enumerate() {
            if !pair.is_loose && self.is_underfoot(pair, manifold) {
                continue;
            }
            let approach = Approach::of(manifold, frame, a.is_offset, motion);
            let most = self.limits.closing(*colliders, *stride, a.material_with(b, manifold.parts).restitution);
            if !approach.is_mild(most) {
                return None;
            }
            (distance, soon, slack) = (distance.min(approach.now), soon.min(approach.soon), slack.min(most));
            near |= u32::from(approach.now.min(approach.soon) < self.limits.near) << index;
        }
        for manifold in lanes_of(near).map(|index| &manifolds[index]) {
            writer.write(Contact::new(manifold, frame, a.material_with(b, manifold.parts)), manifold, frame, sink);
        }
        let rolls = (a.is_round || b.is_round) && !lies_flat(manifolds, a.outer_radius.min(b.outer_radius));
        Some(Outcome { distance, soon, slack: if rolls { ROUND_SLACK } else { slack }, has_impact: false })
    }

    /// Whether a body that is jointed meets one that does not yield, and sweeps can look after that.
    fn is_in_machine(&self, pair: &Pair) -> bool {
        let is_jointed = |&body: &BodyIndex| self.methods.is_in_direct_mechanism(body);
        self.settings.enable_continuous && !pair.is_loose && pair.bodies.iter().any(is_jointed)
    }

    fn add_findings(&self, pair: &Pair, manifolds: &[Manifold], shift: Vec3, findings: &mut Findings) {
        let manifolds = manifolds.iter().filter(|manifold| pair.is_loose || !self.is_underfoot(pair, manifold));
        findings.extend(manifolds.map(|&manifold| Found { manifold, shift }));
    }

    /// Writes the contacts of the points that are mild. Returns whether all were.
    #[inline(never)]
    fn write_brisk(
        &self,
        &Situation { colliders: colliders @ [a, b], frame, stride, .. }: &Situation,
        forecast: &Forecast,
        findings: &mut Findings,
        writer: &mut ListWriter,
        sink: &mut Sink,
    ) -> bool {
        let (is_wild, mut are_mild) = (self.limits.is_wild(colliders, forecast), true);
        for found in findings {
            let material = a.material_with(b, found.manifold.parts);
            let most = self.limits.closing(colliders, stride, material.restitution);
            are_mild &= forecast.keep_mild_points(found, most, self.limits.near, is_wild);
            if found.manifold.count > 0 {
                let mut ahead = frame;
                ahead.body_b.translation += frame.collider_a.rotation * found.shift;
                writer.write(Contact::new(&found.manifold, &ahead, material), &found.manifold, &frame, sink);
            }
        }
        are_mild
    }

    /// Asks for a sweep if the contacts are not enough, and notes when the pair is next due.
    #[inline(always)]
    fn conclude(&self, pair: &mut Pair, situation: &Situation, outcome: &Outcome, is_touching: bool, sink: &mut Sink) {
        let (&Outcome { distance, soon, slack, has_impact }, [a, b]) = (outcome, situation.colliders);
        let is_deep =
            |distance: f32, share: f32| distance < -share * b.inner_radius - self.settings.allowed_penetration;
        let is_squeezed = !pair.is_loose && (is_deep(distance, SQUEEZED) || b.is_in_heap() && is_deep(soon, DRIVEN));
        let outruns = situation.reach > self.limits.look_ahead(situation.stride).max(distance);
        if has_impact || (self.settings.enable_continuous && (is_squeezed || outruns)) {
            sink.changes.push(Change::Sweep { pair: pair.id, has_impact });
        }
        let half_margin = 0.5 * self.settings.contact_margin;
        pair.slack = if is_squeezed || has_impact {
            0.0
        } else if !is_touching {
            distance - half_margin
        } else {
            let by_size = (0.05 * a.outer_radius.min(b.outer_radius)).min(THIN_SLACK * b.inner_radius);
            slack.min(half_margin).min(by_size.max(ROUND_SLACK))
        };
        (pair.depth, pair.due) = ((-distance).max(0.0), self.travel_of(pair) + f64::from(pair.slack));
        for (side, collider) in [a, b].into_iter().enumerate() {
            if pair.is_ground[side] && collider.grounds > 1 {
                sink.changes.push(Change::Grounds { collider: pair.colliders[side] });
            }
        }
    }

    /// For a pair whose A is a character's. B is in it from the depth at which, sunk as far in the ground, it would be
    /// halfway to its middle.
    #[inline(never)]
    fn is_engulfed(&self, pair: &Pair, manifolds: &[Manifold]) -> bool {
        /// The least cosine, with the way down, of a normal of the capsule's round end.
        const ROUND_END: f32 = 0.05;
        let [a, b] = pair.colliders.map(|id| &self.colliders[id]);
        let (body, rotation) = (&self.bodies[a.body], self.states[a.body].rotation);
        let mut deep = manifolds.iter().filter(|each| each.least_separation() < -0.5 * b.inner_radius - 0.1 * SLOP);
        let descent = |each: &Manifold| body.descent(rotation, rotation * (a.settings.offset.rotation * each.normal));
        deep.any(|each| pair.is_engulfed || descent(each) > ROUND_END)
    }

    #[inline]
    fn is_underfoot(&self, pair: &Pair, manifold: &Manifold) -> bool {
        pair.is_engulfed
            || (0..2).any(|side| {
                let body = &self.bodies[pair.bodies[side]];
                body.up != [0; 3] && {
                    let [a, own] = [0, side].map(|side| self.states[pair.bodies[side]].rotation);
                    let normal = a * (self.colliders[pair.colliders[0]].settings.offset.rotation * manifold.normal);
                    body.stands_on(own, normal * [1.0, -1.0][side])
                }
            })
    }
}

/// Whether a pair is pressed together over a face, on which nothing rolls. `size` is that of the smaller shape.
#[inline]
fn lies_flat(manifolds: &[Manifold], size: f32) -> bool {
    let [Manifold { count: 4, points, .. }] = manifolds else { return false };
    let [b, c, d] = [1, 2, 3].map(|at| points[at].position - points[0].position);
    points.iter().all(|point| point.separation < 0.0) && b.cross(c).length() + b.cross(d).length() > 0.02 * size * size
}
