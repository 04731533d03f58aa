//! Contact points for debug drawing.

use crate::base::memory;
use crate::exchange::{ContactMark, Motion};
use crate::math::SLOP;
use crate::simulation::collision::{Collision, Pair};
use crate::simulation::world::World;

/// Adds the points at which pairs touch.
pub(crate) fn mark_contacts(world: &World, collision: &Collision, include_asleep: bool, marks: &mut Vec<ContactMark>) {
    let pairs = if include_asleep { collision.pairs().all() } else { collision.pairs().active() };
    pairs.iter().for_each(|pair| mark_pair(world, collision, pair, marks));
}

fn mark_pair(world: &World, collision: &Collision, pair: &Pair, marks: &mut Vec<ContactMark>) {
    let (a, b) = (&pair.state_of_a(world), &world.states[pair.bodies[1]]);
    let is_on_b = world.bodies[pair.bodies[1]].motion == Motion::Dynamic;
    for contact in collision.contacts_of(pair) {
        let (bodies, holder, centre, normal) = if is_on_b {
            ([pair.bodies[1], pair.bodies[0]], b, contact.centre_b, contact.normal)
        } else {
            (pair.bodies, a, contact.centre_a, -contact.normal)
        };
        let from_a = holder.rotation.conjugate() * a.rotation;
        let separations = contact.separations_at(&a.offset_to(b));
        let touches = |&index: &usize| contact.step_impulses[index] > 0.0 || separations[index] <= SLOP;
        memory::make_room(marks, contact.count as usize);
        marks.extend((0..contact.count as usize).filter(touches).map(|index| ContactMark {
            bodies,
            point: holder.local_centre + centre + from_a * (contact.point(index) - contact.centre_a),
            normal: from_a * normal,
        }));
    }
}
