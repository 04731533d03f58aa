//! What the solver must know of a special pair's contacts, beyond their friction.
//!
//! It is kept beside the contacts, in a table that is empty while no pair is special.

use super::contact::Surface;
use super::contacts::{Contacts, list};
use super::pair::{Pair, PairIndex};
use super::pairs::Pairs;
use crate::math::Real;
use crate::simulation::world::{Collider, World};

/// Brings the surfaces of the active pairs up to date, and lists the special pairs that touch.
pub(super) fn refresh(world: &World, pairs: &Pairs, contacts: &mut Contacts, special: &mut Vec<PairIndex>) {
    contacts.surfaces.resize(contacts.records.len(), Surface::default());
    for pair in pairs.active().iter().filter(|pair| pair.is_special && pair.is_touching()) {
        let surface = surface_of(world, pair);
        for id in list(&contacts.tags, pair.contact) {
            contacts.surfaces[id] = Surface { torque: contacts.surfaces[id].torque, ..surface };
        }
        special.push(pair.id);
    }
}

fn surface_of(world: &World, pair: &Pair) -> Surface {
    let colliders @ [a, b] = pair.colliders.map(|id| &world.colliders[id]);
    let belt = |collider: &Collider| collider.surface_velocity(world.states[collider.body].rotation);
    let resistance = a.settings.rolling_resistance.fmax(b.settings.rolling_resistance);
    // What is round rolls on what is not, and of two that are alike, the smaller.
    let rollers = colliders.into_iter().filter(|collider| resistance > 0.0 && world.is_dynamic(collider.body));
    let radii = rollers.map(|collider| (!collider.is_round, collider.settings.shape.rolling_radius()));
    let radius = radii.filter(|one| one.1 > 0.0).min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let most =
        |side: usize| if pair.is_dynamic[1 - side] { colliders[side].settings.break_impulse } else { f32::INFINITY };
    Surface {
        belt: belt(b) - belt(a),
        lever: resistance * radius.map_or(0.0, |one| one.1),
        most: most(0).fmin(most(1)),
        ..Surface::default()
    }
}
