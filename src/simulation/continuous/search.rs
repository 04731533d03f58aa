//! Looks along a body's path for the first thing that it runs into.

use super::path::{Flight, Path};
use super::rules::{LEAST_BOTTOM, LENIENT, LOOSE, STRICT, accuracy, allowed_depth, is_underfoot, may_strike};
use super::timeline::Timeline;
use crate::base::{BodyIndex, ColliderIndex, TypedIndex};
use crate::exchange::Activity;
use crate::geometry::{Leeway, Moving, OneWay, Shape, Stop, Touch, sweep};
use crate::math::{Bounds, Offset, Real, SLOP, Turning};
use crate::simulation::collision::{Collision, Inside, Passage};
use crate::simulation::world::{Collider, World};
use glam::{DVec3, Vec3};

/// Something foreseen for a body.
#[derive(Clone, Copy)]
pub(super) struct Event {
    pub time: f32,
    /// The body whose search found it, and what it meets; or that body twice. Each has its version.
    pub bodies: [BodyIndex; 2],
    pub versions: [u32; 2],
    /// None if the body is only to be looked at again.
    pub hit: Option<Hit>,
}

/// Where a sweep found two colliders to meet.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    /// As A and B.
    pub colliders: [ColliderIndex; 2],
    pub touch: Touch,
    pub origin: DVec3,
}

/// What a search looks at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    All,
    /// A pair of two fast bodies is left to one of them.
    OwnPairs,
    /// What is not dynamic.
    Ground,
}

#[derive(Default)]
pub(super) struct Lists {
    pub near: Vec<ColliderIndex>,
    /// The colliders that the one in question has contacts with, none of which bounces.
    held: Vec<ColliderIndex>,
}

/// All that a search reads.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub world: &'a World,
    pub collision: &'a Collision,
    pub timeline: &'a Timeline,
}

impl Search<'_> {
    pub fn flight(self, body: BodyIndex) -> Flight {
        self.timeline.flight(self.world, self.collision, body)
    }

    /// What two colliders let through.
    #[inline]
    pub fn passage(self, ids: [ColliderIndex; 2]) -> Passage {
        let Self { world, collision, timeline } = self;
        if !ids.iter().any(|&id| world.colliders[id].is_special) {
            return Passage::default();
        }
        let mut passage = Passage::of(world, ids);
        passage.is_open |= world.is_breached(&timeline.breaches, ids);
        let is_held = collision.pair_of(world, ids).is_some_and(|pair| pair.inside == Inside::Held);
        if is_held { passage.bottomless() } else { passage }
    }

    /// Lists in order the colliders that `collider` may meet, that are `wanted`, and that may be in the way of a box that
    /// makes a move between two `times`.
    #[inline]
    pub fn list_near(
        self,
        collider: &Collider,
        way: (Bounds, Vec3),
        times: [f32; 2],
        wanted: impl Fn(&Collider) -> bool,
        near: &mut Vec<ColliderIndex>,
    ) {
        self.list_in_way(way, times, near);
        near.retain(|&id| {
            let other = &self.world.colliders[id];
            wanted(other) && self.world.may_meet(collider, other)
        });
        near.sort_unstable();
        near.dedup();
    }

    fn list_in_way(self, way: (Bounds, Vec3), times: [f32; 2], near: &mut Vec<ColliderIndex>) {
        let Self { world, collision, timeline } = self;
        let ([resting, active, outside], swept) = (collision.broad_phase().trees(), way.0.swept(way.1));
        // A way that is short for its box meets little that a plain search would not, and that is the cheaper.
        let is_short = way.1.abs().cmple(way.0.max - way.0.min).all();
        near.clear();
        for tree in [outside, resting, active, timeline.strays()] {
            match is_short {
                true => tree.query(&swept, |id| near.push(ColliderIndex::from_raw(id))),
                false => tree.cast_box(way, |id| near.push(ColliderIndex::from_raw(id))),
            }
            if std::ptr::eq(tree, outside) {
                near.sort_unstable();
            }
        }
        let shares = times.map(|time| time / world.seconds);
        collision.convoys().cast(world, collision.broad_phase(), way, shares, |id| near.push(id));
    }

    /// The first event on a body's path from `time` on.
    pub fn along_path(self, body: BodyIndex, time: f32, scope: Scope, lists: &mut Lists) -> Option<Event> {
        let Self { world, timeline, .. } = self;
        let (path, state) = (self.flight(body).path, &world.states[body]);
        let renewal = self.event(path.end, [body; 2], None);
        let mut first = (path.end < world.seconds).then_some(renewal);
        // A plane has a pair with all that it may reach, and those ask for their own sweeps.
        for (id, collider) in world.colliders.of(&world.bodies[body]).filter(|(_, own)| !own.is_plane()) {
            let is_wanted = |other: &Collider| {
                let owner = &world.bodies[other.body];
                let is_in_scope = match scope {
                    Scope::All => true,
                    Scope::OwnPairs => other.body > body || !timeline.is_fast(owner),
                    Scope::Ground => !owner.is_dynamic(),
                };
                is_in_scope && may_strike(world, collider, other)
            };
            self.list_near(collider, path.way_of(collider, state, time), [time, path.end], is_wanted, &mut lists.near);
            let mut sunk = None;
            for &other in &lists.near {
                let obstacle = &world.colliders[other];
                let paths = [&self.flight(obstacle.body).path, &path];
                let times = [time, first.map_or(path.end, |event| event.time).fmin(paths[0].end)];
                if self.stay_clear([obstacle, collider], paths, times) {
                    continue;
                }
                let sunk = *sunk.get_or_insert_with(|| self.survey_contacts(id, &mut lists.held));
                let is_heaped = world.is_dynamic(obstacle.body)
                    && (collider.is_in_heap() || obstacle.is_in_heap())
                    && collider.material_with(obstacle, [0; 2]).restitution == 0.0;
                let rule = if is_heaped {
                    LOOSE
                } else if lists.held.contains(&other) {
                    LENIENT
                } else {
                    STRICT
                };
                first = self.between([other, id], paths, times, rule, sunk).or(first);
            }
        }
        first
    }

    /// The first event of a pair whose contacts do not cover its motion.
    pub fn along_pair(self, mut colliders: [ColliderIndex; 2], lists: &mut Lists) -> Option<Event> {
        let world = self.world;
        if !world.is_dynamic(world.colliders[colliders[1]].body) {
            colliders.reverse();
        }
        let [a, b] = colliders.map(|id| self.flight(world.colliders[id].body).path);
        let sunk = self.survey_contacts(colliders[1], &mut lists.held);
        self.between(colliders, [&a, &b], [0.0, a.end.fmin(b.end)], STRICT, sunk)
    }

    fn event(self, time: f32, bodies: [BodyIndex; 2], hit: Option<Hit>) -> Event {
        Event { time, bodies, versions: bodies.map(|body| self.timeline.version(body)), hit }
    }

    /// Fills `held`, and returns how far the collider has sunk into ground that is not dynamic, and into such as is.
    fn survey_contacts(self, id: ColliderIndex, held: &mut Vec<ColliderIndex>) -> [f32; 2] {
        let (pairs, mut sunk) = (self.collision.pairs(), [0.0f32; 2]);
        held.clear();
        for edge in pairs.edges(id) {
            let pair = &pairs[edge.pair()];
            let bounces = || self.collision.contacts_of(pair).any(|contact| contact.restitution > 0.0);
            held.extend((pair.is_touching() && !bounces()).then_some(pair.colliders[1 - edge.side()]));
            if pair.is_ground[edge.side()] {
                let sunk = &mut sunk[usize::from(pair.is_loose())];
                *sunk = sunk.fmax(pair.depth);
            }
        }
        sunk
    }

    /// Whether two colliders plainly need no sweep: the balls that they turn within pass each other, or they move as one.
    fn stay_clear(self, colliders: [&Collider; 2], paths @ [a, b]: [&Path; 2], [start, end]: [f32; 2]) -> bool {
        let seconds = end - start;
        let from = (b.centre_at(start) - a.centre_at(start)).as_vec3();
        let travel = (b.velocity_at(start + 0.5 * seconds) - a.velocity_at(start + 0.5 * seconds)) * seconds;
        let sag = b.acceleration.distance(a.acceleration) * seconds * seconds / 8.0;
        let radii = colliders.map(|collider| collider.radius_from(self.world.states[collider.body].local_centre));
        let nearest =
            from + travel * (-from.dot(travel) / travel.length_squared().fmax(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        let turned = || (0..2).map(|at| paths[at].turning.rate() * radii[at] * seconds).sum::<f32>();
        nearest.length() - sag > radii[0] + radii[1] + SLOP
            || travel.length() + sag + turned() < accuracy(self.world, colliders)
    }

    /// Sweeps collider B against collider A, up to a time that both of their `paths` reach.
    fn between(
        self,
        ids: [ColliderIndex; 2],
        paths: [&Path; 2],
        times: [f32; 2],
        rule: [f32; 2],
        sunk: [f32; 2],
    ) -> Option<Event> {
        let Self { world, timeline, .. } = self;
        let colliders @ [a, b] = ids.map(|id| &world.colliders[id]);
        let can_yield = |collider: &Collider| {
            let (body, entry) = (&world.bodies[collider.body], timeline.entry(collider.body));
            let is_in_step = entry.map_or(body.activity != Activity::OutOfRange, |entry| !entry.is_spent());
            body.is_dynamic() && is_in_step
        };
        if !(can_yield(a) || can_yield(b)) {
            return None;
        }
        let Passage { one_ways, is_open } = self.passage(ids);
        if times[1] <= times[0] || is_open {
            return None;
        }
        let (depth, accuracy) = (allowed_depth(world, colliders, rule), accuracy(world, colliders));
        let may_stop_at_once = rule == STRICT && ids.iter().all(|&id| timeline.version(world.colliders[id].body) == 0);
        let sunk = sunk[usize::from(world.is_dynamic(a.body))];
        // One that was made deep inside something is left to find its way out.
        let has_bottom = rule != LOOSE && sunk < b.inner_radius.fmax(LEAST_BOTTOM);
        let bottom = has_bottom.then_some(LEAST_BOTTOM + world.settings.allowed_penetration);
        let leeway = Leeway {
            depth,
            accuracy,
            bottom,
            may_stop_at_once,
            sunk: if world.is_piece_of_ground(a) { sunk } else { 0.0 },
        };
        let Stop { time, touch } = self.sweep(colliders, paths, one_ways, times, leeway)?;
        if touch.is_some_and(|touch| is_underfoot(world, self.collision, ids, touch.normal)) {
            return None;
        }
        let hit = touch.map(|touch| Hit { colliders: ids, touch, origin: paths[1].centre });
        Some(self.event(time, [b.body, a.body], hit))
    }

    /// A vague path is swept as a ball, and never gives a touch: only the time from which it must be made exact.
    fn sweep(
        self,
        colliders: [&Collider; 2],
        paths: [&Path; 2],
        one_ways: [Option<OneWay>; 2],
        times: [f32; 2],
        leeway: Leeway,
    ) -> Option<Stop> {
        let centres = colliders.map(|collider| self.world.states[collider.body].local_centre);
        let mut tracks =
            [0, 1].map(|at| paths[at].track(colliders[at], &self.world.states[colliders[at].body], paths[1].centre));
        let mut shapes = colliders.map(|collider| &*collider.settings.shape);
        let run = |shapes: [&Shape; 2], tracks: &[_; 2], one_ways: [_; 2], leeway| {
            let [a, b] = [0, 1].map(|at| Moving { shape: shapes[at], track: &tracks[at], one_way: one_ways[at] });
            sweep(a, b, times, leeway)
        };
        if !(paths[0].is_vague || paths[1].is_vague) {
            return run(shapes, &tracks, one_ways, leeway);
        }
        let balls = [0, 1].map(|at| Shape::ball(colliders[at].radius_from(centres[at]) + 2.0 * leeway.depth));
        for at in (0..2).filter(|&at| paths[at].is_vague) {
            shapes[at] = &balls[at];
            (tracks[at].offset, tracks[at].turning) =
                (Offset::IDENTITY, Turning::steady(Default::default(), Vec3::ZERO));
        }
        if shapes[0].overlaps(shapes[1], &(tracks[0].place_at(times[0]).inverse() * tracks[1].place_at(times[0]))) {
            return Some(Stop { time: times[0], touch: None });
        }
        run(shapes, &tracks, [None; 2], Leeway { sunk: 0.0, bottom: None, ..leeway })
            .map(|stop| Stop { touch: None, ..stop })
    }
}
