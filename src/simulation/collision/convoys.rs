//! Lets cargo cost no more on a fast carrier than on a still one.
//!
//! At 100 m/s every body would leave its bounds in every step, search for pairs and be swept. So the cargo of one moving
//! *leader* is a *convoy*, whose bounds all drift at the leader's velocity. They then overlap each other as before, and a
//! member searches, or is swept, only when it moves within the convoy.
//!
//! What the convoy as a whole runs into is found once a step, from its common bounds. That gives pairs which cover the
//! whole step, as a kinematic body's do, so contacts and the sweeps of pairs see to the rest. Any grouping would be
//! right, and only the cost depends on it.

use super::broad_phase::BroadPhase;
use super::crowds::Crowds;
use super::pair_set::PairSet;
use super::pairs::EdgeWalk;
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, TypedIndex};
use crate::exchange::Motion;
use crate::geometry::{Shape, Tree};
use crate::math::{Bounds, Pose};
use crate::simulation::world::{Collider, World};
use glam::Vec3;
use std::ops::Range;

/// Steps between two clearings of the members' idle pairs. A terrain's bounds never part from theirs.
const TIDY_STEPS: u32 = 32;

/// Some members that drift as one, in this step.
#[derive(Clone)]
struct Convoy {
    leader: BodyIndex,
    /// It is the dynamic leader itself, which is kept apart because it touches the ground and its cargo does not.
    is_leader: bool,
    members: Range<usize>,
    bounds: Bounds,
    travel: Vec3,
}

impl Convoy {
    fn has(&self, world: &World, body: BodyIndex) -> bool {
        world.bodies[body].leader == self.leader && self.is_leader == (body == self.leader)
    }
}

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Convoys {
    /// Leader and body, in order but for each dynamic leader, which comes after its cargo.
    members: Vec<[BodyIndex; 2]>,
    steps: u32,
    #[scratch]
    list: Vec<Convoy>,
    /// Of `list`, over the whole step.
    #[scratch]
    tree: Tree,
    /// The members that may pass right through a sensor in this step, or are one.
    #[scratch]
    passing: Vec<BodyIndex>,
    #[scratch]
    spare: Vec<[BodyIndex; 2]>,
    #[scratch]
    strangers: Vec<ColliderIndex>,
    #[scratch]
    found: Vec<[ColliderIndex; 2]>,
}

impl Convoys {
    /// `cargo` is in order, and gives each member after its leader.
    pub(super) fn form(&mut self, world: &mut World, broad_phase: &mut BroadPhase, cargo: &[[BodyIndex; 2]]) {
        let old = std::mem::replace(&mut self.members, std::mem::take(&mut self.spare));
        self.members.clear();
        for cargo in cargo.chunk_by(|a, b| a[0] == b[0]) {
            self.members.extend(cargo);
            self.members.extend(world.is_dynamic(cargo[0][0]).then_some([cargo[0][0]; 2]));
        }
        for &member @ [leader, body] in if old == self.members { &[][..] } else { &old } {
            let order = |&[leader, body]: &[BodyIndex; 2]| (leader, leader == body, body);
            let stays = || self.members.binary_search_by_key(&order(&member), order).is_ok();
            if world.bodies[body].leader == leader && !stays() {
                leave(world, broad_phase, body);
            }
        }
        self.spare = old;
        for &[leader, body] in &self.members {
            if std::mem::replace(&mut world.bodies[body].leader, leader) != leader {
                world.bodies[body].drift = world.states[leader].linear_velocity;
                broad_phase.renew_bounds_of(world, body);
                // Its idle pairs go at once, or they would make it count as in a heap.
                self.steps = 0;
            }
        }
    }

    /// Before contacts are found: gives the members their drift, and their pairs with all else that they may reach.
    pub(super) fn set_out(
        &mut self,
        world: &mut World,
        broad_phase: &mut BroadPhase,
        set: &mut PairSet,
        crowds: &mut Crowds,
    ) {
        if self.members.is_empty() && self.list.is_empty() {
            return;
        }
        self.muster(world);
        if self.steps.is_multiple_of(TIDY_STEPS) {
            self.members.iter().for_each(|&[_, body]| drop_idle_pairs(world, broad_phase, set, body));
        }
        self.steps += 1;
        broad_phase.maintain();
        self.passing.clear();
        for index in 0..self.list.len() {
            self.find_strangers(world, broad_phase, index);
            self.find_other_convoys(world, broad_phase, index);
        }
        for ids in self.found.drain(..) {
            let [member, other] = ids.map(|id| &world.colliders[id]);
            let is_new = !set.pairs.contains(ids);
            if (member.settings.is_sensor || other.settings.is_sensor) && passes(world, member, other) {
                self.passing.push(member.body);
            }
            if is_new && world.may_meet(member, other) {
                crowds.offer_pair(world, set, ids);
            }
        }
    }

    fn muster(&mut self, world: &mut World) {
        self.members.retain(|&[leader, body]| world.bodies[body].leader == leader);
        self.list.clear();
        self.tree.clear();
        let mut first = 0;
        for members in self.members.chunk_by(|a, b| a[0] == b[0] && b[0] != b[1]) {
            let [leader, head] = members[0];
            let drift = if world.bodies[leader].is_awake() { world.states[leader].linear_velocity } else { Vec3::ZERO };
            let mut bounds = Bounds::EMPTY;
            for &[_, body] in members {
                world.bodies[body].drift = drift;
                bounds = world.colliders.of(&world.bodies[body]).fold(bounds, |all, (_, own)| all.union(&own.bounds));
            }
            let (members, travel) = (first..first + members.len(), drift * world.seconds);
            first = members.end;
            if bounds != Bounds::EMPTY {
                self.tree.insert(self.list.len() as u32, bounds.swept(travel));
                self.list.push(Convoy { leader, is_leader: head == leader, members, bounds, travel });
            }
        }
    }

    /// The pairs with colliders that are in no convoy. The search starts from whichever side has fewer.
    fn find_strangers(&mut self, world: &World, broad_phase: &BroadPhase, index: usize) {
        let Self { members, list, strangers, found, .. } = self;
        let (convoy, way) = (&list[index], list[index].bounds.swept(list[index].travel));
        let is_stranger = |id: ColliderIndex| world.bodies[world.colliders[id].body].leader == BodyIndex::NONE;
        strangers.clear();
        broad_phase.query(&way, |id| strangers.extend(is_stranger(id).then_some(id)));
        if strangers.len() > convoy.members.len() {
            for &[_, body] in &members[convoy.members.clone()] {
                for (id, own) in world.colliders.of(&world.bodies[body]) {
                    let way = own.bounds.swept(convoy.travel);
                    broad_phase.query(&way, |other| found.extend(is_stranger(other).then_some([id, other])));
                }
            }
            return;
        }
        for &other in strangers.iter().filter(|&&other| !is_clear_of(world, &world.colliders[other], &way)) {
            let near = world.colliders[other].bounds.swept(-convoy.travel).within(&convoy.bounds);
            broad_phase.query_awake(&near, |id| {
                found.extend(convoy.has(world, world.colliders[id].body).then_some([id, other]));
            });
        }
    }

    fn find_other_convoys(&mut self, world: &World, broad_phase: &BroadPhase, index: usize) {
        let Self { list, tree, found, .. } = self;
        let own = &list[index];
        tree.query(&own.bounds.swept(own.travel), |other| {
            let (is_later, other) = (other as usize > index, &list[other as usize]);
            let travel = own.travel - other.travel;
            let near = other.bounds.swept(-travel).within(&own.bounds);
            if !is_later || own.leader == other.leader || !near.min.cmple(near.max).all() {
                return;
            }
            broad_phase.query_awake(&near, |id| {
                if own.has(world, world.colliders[id].body) {
                    broad_phase.query_awake(&world.colliders[id].bounds.swept(travel), |met| {
                        found.extend(other.has(world, world.colliders[met].body).then_some([id, met]));
                    });
                }
            });
        });
    }

    /// Once all bodies have moved: moves the members' bounds on.
    pub(super) fn arrive(&self, world: &mut World, broad_phase: &mut BroadPhase) {
        for convoy in &self.list {
            for &[leader, body] in &self.members[convoy.members.clone()] {
                if world.bodies[body].leader == leader {
                    broad_phase.shift_bounds_of(world, body, convoy.travel);
                }
            }
        }
    }

    pub fn passing(&self) -> &[BodyIndex] {
        &self.passing
    }

    /// Calls `visit` for each member that may be in the way of a box that moves by `travel` between two `times`, which
    /// are shares of the step.
    pub fn cast(
        &self,
        world: &World,
        broad_phase: &BroadPhase,
        (bounds, travel): (Bounds, Vec3),
        times: [f32; 2],
        mut visit: impl FnMut(ColliderIndex),
    ) {
        self.tree.query(&bounds.swept(travel), |index| {
            let convoy = &self.list[index as usize];
            let way = (bounds.shifted(convoy.travel * -times[0]), travel - convoy.travel * (times[1] - times[0]));
            broad_phase.trees()[1].cast_box(way, |id| {
                let id = ColliderIndex::from_raw(id);
                if convoy.has(world, world.colliders[id].body) {
                    visit(id);
                }
            });
        });
    }
}

/// Takes a body out of its convoy, if it is in one.
pub(super) fn leave(world: &mut World, broad_phase: &mut BroadPhase, body: BodyIndex) {
    if std::mem::replace(&mut world.bodies[body].leader, BodyIndex::NONE) != BodyIndex::NONE {
        world.bodies[body].drift = Vec3::ZERO;
        broad_phase.renew_bounds_of(world, body);
    }
}

/// Whether a static shape, such as a terrain, is nowhere in a box although its bounds are.
fn is_clear_of(world: &World, collider: &Collider, bounds: &Bounds) -> bool {
    let middle = Pose { position: (bounds.min.as_dvec3() + bounds.max.as_dvec3()) * 0.5, ..Pose::IDENTITY };
    let room = || Shape::block(0.5 * (bounds.max - bounds.min + world.settings.contact_margin));
    world.bodies[collider.body].motion == Motion::Static
        && !collider.settings.shape.overlaps(&room(), &world.pose_near(collider, middle.position).offset_to(&middle))
}

/// Whether a member's convoy takes it far past another collider in a step, for its thickness.
fn passes(world: &World, member: &Collider, other: &Collider) -> bool {
    let (body, speed) = (&world.bodies[member.body], world.states[other.body].linear_velocity);
    body.drift.distance(speed) * world.seconds > 0.5 * body.thickness
}

/// Those with static colliders come back if they are needed.
fn drop_idle_pairs(world: &mut World, broad_phase: &mut BroadPhase, set: &mut PairSet, body: BodyIndex) {
    let mut edges = EdgeWalk::of_body(&world.bodies[body]);
    while let Some(edge) = edges.next(&world.colliders, &set.pairs) {
        let pair = &set.pairs[edge.pair()];
        let [a, b] = pair.colliders.map(|id| &world.colliders[id]);
        let is_spare =
            || world.bodies[a.body].motion == Motion::Static || !a.may_reach(b, &world.bodies, world.seconds);
        if !pair.is_touching() && !pair.has_begun && is_spare() {
            _ = set.remove(world, broad_phase, edge.pair());
        }
    }
}
