//! Describes the open pairs for saving, and opens them again with no event.

use super::pairs::{Pair, PairKind, Pairs, key};
use super::queue::EventQueue;
use crate::base::{ColliderIndex, Result};
use crate::exchange::{ContactPoint, Resumption};
use crate::saved::world::{SavedPair, SavedPoint, SavedWorld, require};
use crate::scene::store::Store;

/// Far from where counting on would overflow.
const MOST_DROPPED: u64 = 1 << 62;

impl Pairs {
    pub(in crate::scene) fn describe(&self, store: &Store, events: &EventQueue, world: &mut SavedWorld) {
        world.dropped_event_count = events.dropped;
        for (&(_, _, kind), pair) in self.neighbours.iter().filter_map(|key| self.open.get_key_value(key)) {
            let (colliders @ [a, b], is_sensor) =
                (pair.colliders.map(|own| store.collider_id(own)), kind == PairKind::Sensor);
            let points = pair.points.iter().map(|point| describe_point(point, pair.colliders)).collect();
            let list = if is_sensor { &mut world.overlaps } else { &mut world.contacts };
            list.push(SavedPair { colliders, is_dropped: events.untold.contains(&(a, b, is_sensor)), points });
        }
    }

    pub(in crate::scene) fn rebuild(
        &mut self,
        store: &Store,
        events: &mut EventQueue,
        world: &SavedWorld,
        to: &mut Resumption,
    ) -> Result<()> {
        require(world.dropped_event_count <= MOST_DROPPED, "`dropped_event_count` is out of range")?;
        events.dropped = world.dropped_event_count;
        for (kind, name, pairs, list) in [
            (PairKind::Contact, "contacts", &world.contacts, &mut to.contacts),
            (PairKind::Sensor, "overlaps", &world.overlaps, &mut to.overlaps),
        ] {
            for saved in pairs {
                let colliders @ [a, b] = store.two_colliders(saved.colliders, name)?;
                require(self.try_open(a, b, kind), "a pair is open twice")?;
                let points = saved.points.iter().filter(|_| kind == PairKind::Contact);
                let points = points.map(|point| rebuild_point(point, colliders)).collect();
                self.open.insert(key(a, b, kind), Pair { colliders, points });
                if saved.is_dropped {
                    events.untold.insert((saved.colliders[0], saved.colliders[1], kind == PairKind::Sensor));
                }
                list.push(colliders);
            }
        }
        Ok(())
    }
}

fn describe_point(contact: &ContactPoint, [first, _]: [ColliderIndex; 2]) -> SavedPoint {
    let ContactPoint { a, point, normal, depth, relative_velocity, friction, restitution, impulse, parts, .. } =
        *contact;
    SavedPoint {
        point,
        normal,
        depth,
        relative_velocity,
        friction,
        restitution,
        impulse,
        parts,
        is_flipped: a != first,
    }
}

fn rebuild_point(saved: &SavedPoint, [first, second]: [ColliderIndex; 2]) -> ContactPoint {
    let SavedPoint { point, normal, depth, relative_velocity, friction, restitution, impulse, parts, is_flipped } =
        *saved;
    let [a, b] = if is_flipped { [second, first] } else { [first, second] };
    ContactPoint { a, b, point, normal, depth, relative_velocity, friction, restitution, impulse, parts }
}
