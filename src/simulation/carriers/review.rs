//! Finds the carrier of every awake body, by spreading each carrier through joints and up through stacks.
//!
//! The first to reach a body has it: a joint to a kinematic body comes before lying on one, and that before lying on
//! anything else or flying. Jointed bodies always share a carrier, so that their joints are drawn closed.

use super::flight::{Decks, SUPPORTING, is_dynamic_deck, may_carry};
use super::manifest::{Manifest, leader_of};
use crate::base::{BodyIndex, IndexSet, TypedIndex};
use crate::exchange::Motion;
use crate::simulation::collision::{Collision, ContactIndex, EdgeWalk};
use crate::simulation::graph::Islands;
use crate::simulation::world::{Link, World};
use glam::Vec3;

#[derive(Default)]
pub(super) struct Review {
    /// Those that a carrier, or the world, has reached.
    reached: IndexSet<BodyIndex>,
    /// Those that were looked at as one of an assembly.
    judged: IndexSet<BodyIndex>,
    queue: Vec<BodyIndex>,
}

impl Review {
    pub fn run(
        &mut self,
        world: &mut World,
        collision: &Collision,
        islands: &Islands,
        sleepers: &[[BodyIndex; 2]],
        decks: &Decks,
        manifest: &mut Manifest,
    ) {
        let [contacts, joints, wheels] = islands.links_with_kinematic();
        let ends = |link: &Link| if link.holds[0] { [link.bodies[1], link.bodies[0]] } else { link.bodies };
        for [carrier, body] in joints.iter().chain(wheels).map(ends) {
            self.load(world, collision, manifest, carrier, body);
        }
        for link in contacts {
            let normal = collision.contacts()[ContactIndex::from_raw(link.id)].normal;
            if holds_up(world, link.bodies[0], if link.holds[0] { -normal } else { normal }) {
                let [carrier, body] = ends(link);
                self.load(world, collision, manifest, carrier, body);
            }
        }
        for &[carrier, body] in sleepers {
            self.load(world, collision, manifest, carrier, body);
        }
        if !(manifest.is_empty() && decks.is_empty() && decks.dynamic.is_empty()) {
            self.judge_rest(world, collision, decks, manifest);
        }
        self.reached.clear();
        self.judged.clear();
    }

    /// A body cannot travel with what is attached to itself.
    fn load(
        &mut self,
        world: &mut World,
        collision: &Collision,
        manifest: &mut Manifest,
        carrier: BodyIndex,
        body: BodyIndex,
    ) {
        if !self.reached.contains(body) && leader_of(world, carrier) != body {
            self.spread(world, collision, manifest, body, (carrier, 0.0));
        }
    }

    /// Gives a carrier to `first`, to what is jointed to it and to what lies on it, and so on.
    fn spread(
        &mut self,
        world: &mut World,
        collision: &Collision,
        manifest: &mut Manifest,
        first: BodyIndex,
        (carrier, seconds): (BodyIndex, f32),
    ) {
        let leader = carrier.some().map(|carrier| leader_of(world, carrier));
        self.queue.push(first);
        while let Some(body) = self.queue.pop() {
            let is_settled = !world.bodies[body].is_awake() && world.bodies[body].carrier == carrier;
            if Some(body) == leader || is_settled || !self.reached.insert(body) {
                continue;
            }
            manifest.set(world, body, carrier, seconds);
            let is_new = |&other: &BodyIndex| world.is_dynamic(other) && !self.reached.contains(other);
            self.queue.extend(world.joints.partners(body).filter(is_new));
            self.queue.extend(stacked_with(world, collision, body, Way::Up, is_new));
        }
    }

    /// For the bodies that no kinematic one holds.
    fn judge_rest(&mut self, world: &mut World, collision: &Collision, decks: &Decks, manifest: &mut Manifest) {
        for &deck in &decks.dynamic {
            self.queue.extend(stacked_with(world, collision, deck, Way::Up, |&body| {
                world.is_dynamic(body) && may_carry(world, deck, body)
            }));
            if let Some(first) = self.queue.pop() {
                self.spread(world, collision, manifest, first, (deck, 0.0));
            }
        }
        for place in 0..world.awake.dynamic().len() {
            let body = world.awake.dynamic()[place];
            let carrier = world.bodies[body].carrier;
            if self.reached.contains(body) || self.judged.contains(body) {
                continue;
            }
            let is_loose = || stacked_with(world, collision, body, Way::Down, |_| true).next().is_none();
            if carrier == BodyIndex::NONE && (decks.is_empty() || decks.meet(world, body).is_none() || !is_loose()) {
                continue;
            }
            let found = self.judge_assembly(world, collision, decks, body);
            if found.0 != carrier {
                self.spread(world, collision, manifest, body, found);
            }
        }
    }

    /// The carrier for a body and all that is jointed to it, and the seconds until they land on it.
    fn judge_assembly(
        &mut self,
        world: &World,
        collision: &Collision,
        decks: &Decks,
        first: BodyIndex,
    ) -> (BodyIndex, f32) {
        let (start, carrier) = (self.judged.members().len(), world.bodies[first].carrier);
        self.judged.insert(first);
        let (mut next, mut is_anchored) = (start, false);
        while let Some(&body) = self.judged.members().get(next) {
            next += 1;
            for other in world.joints.partners(body).filter(|&other| other != carrier || other == BodyIndex::NONE) {
                is_anchored |= !world.is_dynamic(other);
                _ = world.is_dynamic(other) && self.judged.insert(other);
            }
        }
        let members = &self.judged.members()[start..];
        // Parts that lie on each other hold nothing up.
        let is_apart = |&other: &BodyIndex| members.len() == 1 || !self.judged.contains(other);
        let mut grounds = members.iter().flat_map(|&body| {
            stacked_with(world, collision, body, Way::Down, is_apart).map(move |ground| frame_on(world, ground, body))
        });
        if is_anchored {
            (BodyIndex::NONE, 0.0)
        } else if let Some(frame) = grounds.next() {
            (if frame != carrier && grounds.any(|other| other == carrier) { carrier } else { frame }, 0.0)
        } else if members.iter().any(|&body| decks.keeps(world, body)) {
            (carrier, f32::INFINITY)
        } else {
            let meetings = members.iter().filter_map(|&body| decks.meet(world, body));
            meetings.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((BodyIndex::NONE, f32::INFINITY))
        }
    }
}

/// The carrier of a body that lies on `ground`.
fn frame_on(world: &World, ground: BodyIndex, body: BodyIndex) -> BodyIndex {
    match world.bodies[ground].motion {
        Motion::Static => BodyIndex::NONE,
        Motion::Dynamic if !(is_dynamic_deck(world, ground) && may_carry(world, ground, body)) => {
            world.bodies[ground].carrier
        }
        _ => ground,
    }
}

/// Whether a contact holds up the body that its `normal`, in the axes of body `a`, points to.
pub(super) fn holds_up(world: &World, a: BodyIndex, normal: Vec3) -> bool {
    -(world.states[a].rotation * normal).dot(world.settings.gravity.normalize_or_zero()) > SUPPORTING
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Up,
    Down,
}

/// Those bodies that `counts` accepts which lie or stand on `body`, or which it lies or stands on.
fn stacked_with(
    world: &World,
    collision: &Collision,
    body: BodyIndex,
    way: Way,
    counts: impl Fn(&BodyIndex) -> bool,
) -> impl Iterator<Item = BodyIndex> {
    let mut edges = EdgeWalk::of_body(&world.bodies[body]);
    let above = (way == Way::Up).then(|| world.treads.on_body(body)).into_iter().flatten();
    let beneath = (way == Way::Down).then(|| world.treads.of(body)).into_iter().flatten();
    let mut treads = above.chain(beneath).filter(|tread| tread.bears);
    std::iter::from_fn(move || {
        while let Some(edge) = edges.next(&world.colliders, collision.pairs()) {
            let pair = &collision.pairs()[edge.pair()];
            let (other, lower) = (pair.bodies[1 - edge.side()], edge.side() ^ usize::from(way == Way::Down));
            if pair.is_touching() && counts(&other) && collision.supports(world, pair, lower) {
                return Some(other);
            }
        }
        treads.by_ref().map(|tread| if way == Way::Up { tread.chassis } else { tread.ground }).find(&counts)
    })
}
