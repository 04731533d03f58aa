//! Brings one pair up to date.
//!
//! A pair is dealt with by the cheapest test that settles it: the bodies' odometers, then their relative pose, then new
//! manifolds. Only a *brisk* approach, one that is not mild as `look_ahead` defines it, is then followed along its
//! path.

use super::contact::PairFrame;
use super::contact_list::{Change, ListWriter, Sink};
use super::look_ahead::{Approach, Findings, Forecast, Found, Limits};
use super::pair::Pair;
use super::relative_motion::RelativeMotion;
use super::sieve::Sieve;
use super::solve_methods::SolveMethods;
use crate::base::{BodyIndex, IndexVec};
use crate::exchange::Settings;
use crate::geometry::{Manifold, Narrow, Ticket};
use crate::math::gather::prefetch;
use crate::math::lanes::lanes_of;
use crate::math::{Offset, Real, SLOP};
use crate::simulation::world::{Body, Collider, Colliders, DATUM_SPACING, State, World};
use glam::Vec3;

/// How far flat-sided shapes may move before their contacts are found again.
const FLAT_SLACK: f32 = 2.0 * SLOP;
/// The same for shapes that roll, whose contact points do not turn with them.
const ROUND_SLACK: f32 = 0.01 * SLOP;
/// The most for a body over a plane. With more, it could go from one datum to the next and seem not to have moved.
const PLANE_SLACK: f32 = 0.25 * DATUM_SPACING;
/// `FLAT_SLACK` as a share of a thin shape's inner radius. It may roll onto corners that its contacts lack.
const THIN_SLACK: f32 = 0.15;
/// As a share of its inner radius: a body that is this deep in the ground is swept against it in every step. Springs as
/// weak as a light body's cannot keep a heavy load from pressing it through.
const SQUEEZED: f32 = 0.15;
/// The same for the depth that a body in a heap is heading for, since it does not count as fast for going straight on.
const DRIVEN: f32 = 0.35;
/// m/s, and radians a step. Contacts take what lands on a stack up to so fast, if it hardly turns, however thin it is.
/// The direct solve stops the whole of it at once, where impacts would drive each piece into the next.
const LANDING_SPEED: f32 = 4.0;
const LANDING_TURN: f32 = 0.03;

/// In units of `Limits::near`: from this margin on, most of what is found is too far off for a contact.
const SKIMMING: f32 = 8.0;

/// What the update of a pair reads.
pub(super) struct Updater<'a> {
    /// For what is rare. The loops use the tables below, which are one load nearer.
    pub world: &'a World,
    pub bodies: &'a IndexVec<BodyIndex, Body>,
    pub horizons: &'a IndexVec<BodyIndex, f64>,
    pub states: &'a IndexVec<BodyIndex, State>,
    pub colliders: &'a Colliders,
    pub methods: &'a dyn SolveMethods,
    pub settings: &'a Settings,
    pub seconds: f32,
    pub limits: Limits,
}

/// A pair's two colliders as they stand.
pub(super) struct Situation {
    frame: PairFrame,
    b_in_a: Offset,
    /// The most that their surfaces may close in the step, and how much of that contacts can cover.
    reach: f32,
    stride: f32,
    /// Their motion as a whole is more than that.
    is_hasty: bool,
    /// Within which manifolds are looked for, and the pair's place in the finder's queue.
    margin: f32,
    ticket: Option<Ticket>,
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
    #[inline]
    pub fn travel_of(&self, pair: &Pair) -> f64 {
        self.states[pair.bodies[0]].travel + self.states[pair.bodies[1]].travel
    }

    #[inline]
    pub fn prefetch_state(&self, body: BodyIndex) {
        prefetch(&self.states[body]);
    }

    #[inline]
    fn colliders_of(&self, pair: &Pair) -> [&Collider; 2] {
        pair.colliders.map(|id| &self.colliders[id])
    }

    /// Queues a pair with the `finder`, unless it has parted or needs no new manifolds. `update` follows.
    #[inline(always)]
    pub fn begin(
        &self,
        pair: &Pair,
        motion: &RelativeMotion,
        finder: &mut Narrow,
        sink: &mut Sink,
    ) -> Option<Situation> {
        let colliders @ [a, b] = self.colliders_of(pair);
        if !a.may_reach(b, self.bodies, self.seconds) {
            sink.changes.push(Change::Remove { pair: pair.id });
            return None;
        }
        if motion.reach < motion.slack {
            return None;
        }
        let [centre_a, centre_b] = pair.bodies.map(|body| self.states[body].local_centre);
        let collider_a = if a.is_plane() { self.plane_under(pair, motion) } else { a.offset_from_centre(centre_a) };
        let frame = PairFrame { collider_a, body_b: motion.offset() };
        let b_in_a = frame.collider_b_in_a(a.is_offset, b.offset_from_centre(centre_b), b.is_offset);
        let (stride, mut reach) = (self.stride(pair, colliders, motion), motion.reach);
        let is_hasty = reach > stride;
        if is_hasty {
            reach = reach.fmin(self.forecast(colliders, &frame).reach(pair.bodies.map(|body| self.bodies[body].lever)));
        }
        // A round shape that turns about its middle reaches less far than its points go.
        let is_centred = b.is_round & !b.is_offset & (centre_b == Vec3::ZERO);
        let felt = motion.travel.length() + motion.turn.length() * b.settings.shape.turning_radius();
        let ahead = if is_centred { reach.fmin(felt) } else { reach };
        let margin = self.settings.contact_margin + ahead.fmin(self.limits.look_ahead(stride));
        let ticket = finder.queue(&a.settings.shape, &b.settings.shape, &b_in_a, margin);
        Some(Situation { frame, b_in_a, reach, stride, is_hasty, margin, ticket })
    }

    #[inline(always)]
    pub fn update(
        &self,
        pair: &mut Pair,
        situation: &Situation,
        motion: &RelativeMotion,
        finder: &mut Narrow,
        sink: &mut Sink,
    ) {
        let (colliders @ [a, b], &Situation { b_in_a, margin, ticket, .. }) = (self.colliders_of(pair), situation);
        let may_skim = ticket.is_none() && margin > SKIMMING * self.limits.near && !pair.is_touching();
        let (manifolds, beyond) = match may_skim.then(|| self.skim(colliders, situation, motion)).flatten() {
            Some(distance) => (&[][..], distance),
            None => finder.collect(ticket, [&a.settings.shape, &b.settings.shape], &b_in_a, margin, &mut pair.cache),
        };
        let has_character = (0..2).any(|side| !pair.is_dynamic[side] && self.bodies[pair.bodies[side]].up != [0; 3]);
        let sieve = (has_character | pair.is_special).then(|| {
            let travel = situation.frame.collider_a.rotation.conjugate() * motion.travel;
            Sieve::new(self.world, pair, manifolds, &b_in_a, travel)
        });
        let counts = |manifold: &Manifold| sieve.as_ref().is_none_or(|sieve| sieve.keeps(manifold));

        let lets_through = pair.is_special && !manifolds.iter().all(counts);

        let mut writer = ListWriter::new(pair, sink);
        let mild = (!situation.is_hasty)
            .then(|| self.write_mild(colliders, situation, motion, (manifolds, counts), &mut writer, sink));
        let mut outcome = match mild.flatten() {
            Some(outcome) => outcome,
            None => {
                let mut findings = Findings::new();
                add_findings(sieve.as_ref(), manifolds, Vec3::ZERO, &mut findings);
                self.write_brisk((pair, sieve.as_ref()), situation, &mut findings, finder, &mut writer, sink)
            }
        };
        if outcome.distance == f32::MAX {
            outcome.distance = beyond;
        }
        let is_touching = writer.finish(pair, sink);
        self.conclude(pair, colliders, situation, &outcome, is_touching, sink);
        if lets_through {
            // What does not count now may after the least move.
            (pair.slack, pair.due) = (0.0, self.travel_of(pair));
        }
        (pair.last_translation, pair.last_rotation) = (motion.translation, motion.rotation);
    }

    /// A lower bound on the distance, if A is a surface that B plainly stays clear of.
    #[inline(never)]
    fn skim(&self, [a, b]: [&Collider; 2], situation: &Situation, motion: &RelativeMotion) -> Option<f32> {
        let travel = situation.frame.collider_a.rotation.conjugate() * motion.travel;
        let radius = self.states[b.body].radius;
        let clearance = 2.0 * self.limits.near + motion.turn.length() * radius;
        // A longer way would hold more triangles than the narrow phase looks at.
        let is_clear = travel.length() < radius
            && a.settings.shape.is_skimmed_by(&b.settings.shape, &situation.b_in_a, travel, clearance);
        is_clear.then_some(clearance)
    }

    /// For a pair whose A is a plane: its place from the datum, once it is slid to beneath B.
    #[inline(never)]
    fn plane_under(&self, pair: &Pair, motion: &RelativeMotion) -> Offset {
        let (plane, [a, b]) = (&self.colliders[pair.colliders[0]], pair.bodies.map(|body| &self.states[body]));
        let foot = plane.settings.shape.pose_near(plane.pose(&a.pose()), b.centre()).position;
        let translation = motion.translation + a.rotation.conjugate() * (foot - b.centre()).as_vec3();
        Offset { translation, ..plane.settings.offset }
    }

    #[inline(always)]
    fn stride(&self, pair: &Pair, [a, b]: [&Collider; 2], motion: &RelativeMotion) -> f32 {
        let [radius_a, radius_b] = pair.bodies.map(|body| self.states[body].radius);
        let stride = match pair.is_loose() {
            true => a.stride(radius_a).fmin(b.stride(radius_b)),
            false if pair.is_dynamic[1] => b.stride(radius_b),
            false => a.stride(radius_a),
        };
        let is_landing = motion.reach > stride && pair.is_loose() && self.is_landing_on_stack(pair, motion);
        if is_landing { stride.fmax(LANDING_SPEED * self.seconds) } else { stride }
    }

    #[inline(never)]
    fn is_landing_on_stack(&self, pair: &Pair, motion: &RelativeMotion) -> bool {
        let is_strained = |&body: &BodyIndex| self.methods.is_in_strained_stack(body);
        motion.turn.length_squared() < LANDING_TURN * LANDING_TURN && pair.bodies.iter().any(is_strained)
    }

    #[inline(never)]
    fn forecast(&self, colliders: [&Collider; 2], frame: &PairFrame) -> Forecast {
        let [mut a, b] = colliders.map(|collider| self.states[collider.body]);
        if colliders[0].is_plane() {
            a = a.at_datum(&b, frame.body_b.translation);
        }
        Forecast::new(colliders, &[a, b], frame, self.seconds)
    }

    /// Writes the contacts if every manifold can be taken as it is, which in most pairs it can.
    #[inline(always)]
    fn write_mild(
        &self,
        colliders @ [a, b]: [&Collider; 2],
        Situation { frame, stride, .. }: &Situation,
        motion: &RelativeMotion,
        (manifolds, counts): (&[Manifold], impl Fn(&Manifold) -> bool),
        writer: &mut ListWriter,
        sink: &mut Sink,
    ) -> Option<Outcome> {
        let (mut distance, mut soon, mut slack, mut near) = (f32::MAX, f32::MAX, FLAT_SLACK, 0u32);
        for (index, manifold) in manifolds.iter().enumerate().filter(|(_, manifold)| counts(manifold)) {
            let approach = Approach::of(manifold, frame, a.is_offset, motion);
            let most = self.limits.closing(colliders, *stride, a.material_with(b, manifold.parts).restitution);
            if !approach.is_mild(most) {
                return None;
            }
            (distance, soon, slack) = (distance.fmin(approach.now), soon.fmin(approach.soon), slack.fmin(most));
            near |= u32::from(approach.now.fmin(approach.soon) < self.limits.near) << index;
        }
        for manifold in lanes_of(near).map(|index| &manifolds[index]) {
            writer.write(manifold, frame, Vec3::ZERO, a.material_with(b, manifold.parts), sink);
        }
        let rolls = (a.is_round || b.is_round) && !lies_flat(manifolds, a.outer_radius.fmin(b.outer_radius));
        Some(Outcome { distance, soon, slack: if rolls { ROUND_SLACK } else { slack }, has_impact: false })
    }

    /// Whether a body that is jointed meets one that does not yield, and sweeps can look after that.
    fn is_in_machine(&self, pair: &Pair) -> bool {
        let is_jointed = |&body: &BodyIndex| self.methods.is_in_direct_mechanism(body);
        self.settings.enable_continuous && !pair.is_loose() && pair.bodies.iter().any(is_jointed)
    }

    /// Follows the pair's path to where it meets, and writes the contacts of the points that are mild there.
    #[inline(never)]
    fn write_brisk(
        &self,
        (pair, sieve): (&Pair, Option<&Sieve>),
        &Situation { frame, b_in_a, reach, stride, margin, .. }: &Situation,
        findings: &mut Findings,
        finder: &mut Narrow,
        writer: &mut ListWriter,
        sink: &mut Sink,
    ) -> Outcome {
        let (colliders @ [a, b], mut cache) = (self.colliders_of(pair), pair.cache);
        let (forecast, distance) =
            (self.forecast(colliders, &frame), findings.iter().map(Found::separation).fold(f32::MAX, f32::fmin));
        let mut probe = |shift, findings: &mut Findings| {
            let place = Offset { translation: b_in_a.translation + shift, ..b_in_a };
            let found = finder.collide(&a.settings.shape, &b.settings.shape, &place, margin, &mut cache).0;
            add_findings(sieve, found, shift, findings);
        };
        let mut is_whole = forecast.follow_path(findings, &mut probe);
        if self.is_in_machine(pair) {
            is_whole &= forecast.drop_passing_edges(findings, stride, probe);
        }
        let is_wild = self.limits.is_wild(colliders, &forecast);
        for found in findings {
            let material = a.material_with(b, found.manifold.parts);
            let most = self.limits.closing(colliders, stride, material.restitution);
            is_whole &= forecast.keep_mild_points(found, most, self.limits.near, is_wild);
            if found.manifold.count > 0 {
                writer.write(&found.manifold, &frame, frame.collider_a.rotation * found.shift, material, sink);
            }
        }
        Outcome { distance, soon: distance - reach, slack: ROUND_SLACK, has_impact: !is_whole }
    }

    /// Asks for a sweep if the contacts are not enough, and notes when the pair is next due.
    #[inline(always)]
    fn conclude(
        &self,
        pair: &mut Pair,
        [a, b]: [&Collider; 2],
        situation: &Situation,
        outcome: &Outcome,
        is_touching: bool,
        sink: &mut Sink,
    ) {
        let &Outcome { distance, soon, slack, has_impact } = outcome;
        let is_deep =
            |distance: f32, share: f32| distance < -share * b.inner_radius - self.settings.allowed_penetration;
        let is_squeezed = !pair.is_loose() && (is_deep(distance, SQUEEZED) || b.is_in_heap() && is_deep(soon, DRIVEN));
        let outruns = situation.reach > self.limits.look_ahead(situation.stride).fmax(distance);
        if has_impact || (self.settings.enable_continuous && (is_squeezed || outruns)) {
            sink.changes.push(Change::Sweep { pair: pair.id, has_impact });
        }
        let half_margin = 0.5 * self.settings.contact_margin;
        pair.slack = if is_squeezed || has_impact {
            0.0
        } else if !is_touching {
            (distance - half_margin).fmin(if a.is_plane() { PLANE_SLACK } else { f32::MAX })
        } else {
            let by_size = (0.05 * a.outer_radius.fmin(b.outer_radius)).fmin(THIN_SLACK * b.inner_radius);
            slack.fmin(half_margin).fmin(by_size.fmax(ROUND_SLACK))
        };
        (pair.depth, pair.due) = ((-distance).fmax(0.0), self.travel_of(pair) + f64::from(pair.slack));
        for (side, collider) in [a, b].into_iter().enumerate() {
            if pair.is_ground[side] && collider.grounds > 1 {
                sink.changes.push(Change::Grounds { collider: pair.colliders[side] });
            }
        }
    }
}

fn add_findings(sieve: Option<&Sieve>, manifolds: &[Manifold], shift: Vec3, findings: &mut Findings) {
    let manifolds = manifolds.iter().filter(|manifold| sieve.is_none_or(|sieve| sieve.keeps(manifold)));
    findings.extend(manifolds.map(|&manifold| Found { manifold, shift }));
}

/// Whether a pair is pressed together over a face, on which nothing rolls. `size` is that of the smaller shape.
#[inline]
fn lies_flat(manifolds: &[Manifold], size: f32) -> bool {
    let [Manifold { count: 4, points, .. }] = manifolds else { return false };
    let [b, c, d] = [1, 2, 3].map(|at| points[at].position - points[0].position);
    points.iter().all(|point| point.separation < 0.0) && b.cross(c).length() + b.cross(d).length() > 0.02 * size * size
}
