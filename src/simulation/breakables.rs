//! Opens a breach where a collider has been asked for more than it bears, and closes it once its passers have left.

use super::collision::{Collision, Pair};
use super::graph::Activities;
use super::mechanisms::Mechanisms;
use super::world::{Breach, ColliderWalk, World};
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image};
use crate::exchange::{Blow, StepEvent};
use crate::geometry::{Narrow, PairCache};

/// The share of its bound from which a contact is at it. The rest is rounding.
const AT_BOUND: f32 = 0.999;
/// Metres from a collider at which a passer has left it. With less, a trailer would have to break it again.
const LEFT: f32 = 0.25;

/// It holds nothing between steps.
#[derive(CloneInPlace, Default, Image)]
pub(super) struct Breakables {
    #[scratch]
    blows: Vec<(Breach, Blow)>,
    #[scratch]
    passers: Vec<(Breach, BodyIndex)>,
    #[scratch]
    narrow: Option<Box<Narrow>>,
}

impl Breakables {
    /// After the sub-steps: the blows by which their contacts broke a collider.
    pub fn find_breaks(&mut self, world: &World, collision: &Collision, mechanisms: &Mechanisms) -> Vec<Blow> {
        self.blows.clear();
        for pair in collision.special_pairs() {
            for side in (0..2).filter(|&side| world.colliders[pair.colliders[side]].settings.is_breakable()) {
                let breach = (pair.colliders[side], mechanisms.leader_of(pair.bodies[1 - side]));
                self.blows.extend(blow_of(world, collision, pair).map(|blow| (breach, blow.seen_from(side))));
            }
        }
        self.blows.sort_by_key(|one| one.0);
        let sums =
            self.blows.chunk_by(|a, b| a.0 == b.0).filter_map(|own| own.iter().map(|one| one.1).reduce(Blow::join));
        sums.filter(|blow| blow.impulse >= AT_BOUND * world.colliders[blow.colliders[0]].settings.break_impulse)
            .collect()
    }

    /// Closes the breaches that no passer is near.
    pub fn close_left(&mut self, world: &mut World) {
        self.passers.extend(world.breaches.iter());
        for own in self.passers.chunk_by(|a, b| a.0 == b.0) {
            let (breach @ (id, _), narrow) = (own[0].0, self.narrow.get_or_insert_default());
            let is_astir = own.iter().any(|&(_, passer)| world.is_either_awake([passer, world.colliders[id].body]));
            if is_astir && !own.iter().any(|&(_, passer)| is_near(world, narrow, id, passer)) {
                world.breaches.close(breach);
            }
        }
        self.passers.clear();
    }
}

/// Lets the body that gave a blow through the collider that it broke, unless it already is.
pub(super) fn open(
    world: &mut World,
    collision: &mut Collision,
    activities: &mut Activities,
    blow: Blow,
) -> Option<StepEvent> {
    let breach @ (id, breaker) = (blow.colliders[0], world.colliders[blow.colliders[1]].body);
    if world.breaches.contains(id, breaker) {
        return None;
    }
    world.breaches.open(breach, &world.bodies, &world.joints);
    for passer in world.breaches.passers_of(breach) {
        let mut colliders = ColliderWalk::of(&world.bodies[passer]);
        while let Some(other) = colliders.next(&world.colliders).filter(|_| world.is_dynamic(passer)) {
            collision.invalidate_pair_of(world, [id, other]);
        }
    }
    for body in [breaker, world.colliders[id].body] {
        activities.put_off_sleep(world, body);
    }
    Some(StepEvent::ContactBroken { blow, materials: world.material_indices(blow.colliders, blow.parts) })
}

/// What a pair's contacts gave in the step, if anything.
fn blow_of(world: &World, collision: &Collision, pair: &Pair) -> Option<Blow> {
    let (contacts, state) = (collision.contacts(), pair.state_of_a(world));
    let blows = contacts.list(pair.contact).map(|id| Blow {
        colliders: pair.colliders,
        point: state.centre() + (state.rotation * contacts[id].centre_a).as_dvec3(),
        normal: state.rotation * contacts[id].normal,
        speed: contacts[id].impact_speed,
        impulse: contacts[id].step_impulses.element_sum(),
        parts: contacts.parts(id),
    });
    blows.filter(|blow| blow.impulse > 0.0 && world.is_either_awake(pair.bodies)).reduce(Blow::join)
}

fn is_near(world: &World, narrow: &mut Narrow, id: ColliderIndex, passer: BodyIndex) -> bool {
    let own = &world.colliders[id];
    let others = world.colliders.of(&world.bodies[passer]).map(|(_, other)| other);
    if world.treads.of(passer).any(|tread| tread.collider == id) {
        return true;
    }
    others.filter(|other| other.bounds.grown(LEFT).overlaps(&own.bounds) && world.may_meet(own, other)).any(|other| {
        let [a, b] = if world.is_dynamic(passer) { [own, other] } else { [other, own] };
        let pose = world.pose_of(b);
        let offset = world.pose_near(a, pose.position).offset_to(&pose);
        !narrow.collide(&a.settings.shape, &b.settings.shape, &offset, LEFT, &mut PairCache::default()).0.is_empty()
    })
}
