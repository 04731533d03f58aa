//! Adds and removes pairs and their contacts, and keeps all that is counted about them true.

use super::broad_phase::BroadPhase;
use super::contact::Contact;
use super::contacts::{ContactIndex, ContactTag, Contacts, list};
use super::pair::{Pair, PairIndex, Standing};
use super::pairs::{Edge, EdgeWalk, Pairs};
use super::peers::is_peer;
use super::seams::Seams;
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Flaw, Image, TypedIndex, ensure, memory, shed_spare_memory};
use crate::exchange::StepEvent;
use crate::simulation::world::{Colliders, World};
use glam::Vec3;

#[derive(CloneInPlace, Default, Image)]
#[audited]
pub(super) struct PairSet {
    pub pairs: Pairs,
    pub contacts: Contacts,
    pub seams: Seams,
    /// Pairs with no awake body, which are active for one step because a write concerned them.
    briefly_active: Vec<PairIndex>,
    /// The number of pairs that have a sensor or report their contacts.
    watched: usize,
    /// The number that are special.
    special: usize,
}

impl PairSet {
    pub fn has_watched(&self) -> bool {
        self.watched > 0
    }

    pub fn has_special(&self) -> bool {
        self.special > 0
    }

    /// After one of a pair's colliders has got other settings.
    pub fn review_special(&mut self, world: &World, id: PairIndex) {
        let pair = &mut self.pairs[id];
        if !pair.is_special && pair.colliders.iter().any(|&id| world.colliders[id].is_special) {
            (pair.is_special, self.special) = (true, self.special + 1);
        }
    }

    /// The pair of two colliders.
    pub fn find(&self, world: &World, ids: [ColliderIndex; 2]) -> Option<PairIndex> {
        // The ground has a pair with everything, so the list to go through is the smaller collider's.
        let [a, b] = ids.map(|id| (!world.is_dynamic(world.colliders[id].body), world.colliders[id].outer_radius));
        let [own, other] = if a < b { ids } else { [ids[1], ids[0]] };
        let mut edges = self.pairs.edges(own).take(if self.pairs.contains(ids) { usize::MAX } else { 0 });
        edges.find(|edge| self.pairs[edge.pair()].colliders[1 - edge.side()] == other).map(Edge::pair)
    }

    /// Does nothing if a piled collider has no room for the pair.
    pub fn add(&mut self, world: &mut World, [first, second]: [ColliderIndex; 2]) {
        let size = |id: ColliderIndex| {
            let collider = &world.colliders[id];
            (!world.bodies[collider.body].is_dynamic(), collider.outer_radius, std::cmp::Reverse(id))
        };
        let ids = if size(first) > size(second) { [first, second] } else { [second, first] };
        let [a, b] = ids.map(|id| &world.colliders[id]);
        let mut pair = Pair::new(ids, [a.body, b.body]);
        pair.standing = [is_peer(world, a, b), is_peer(world, b, a)]
            .map(|is_peer| if is_peer { Standing::Peer } else { Standing::Other });
        if (pair.is_peer(0) && a.room_for(b) == 0) || (pair.is_peer(1) && b.room_for(a) == 0) {
            return;
        }
        pair.is_dynamic = pair.bodies.map(|body| world.bodies[body].is_dynamic());
        pair.is_sensor = a.settings.is_sensor || b.settings.is_sensor;
        pair.reports = a.settings.report_contacts || b.settings.report_contacts;
        self.watched += usize::from(pair.is_sensor || pair.reports);
        pair.is_special = a.is_special || b.is_special;
        self.special += usize::from(pair.is_special);
        for (side, id) in ids.into_iter().enumerate() {
            let is_counted = pair.is_loose_peer(side)
                && world.colliders[id].loose_peers < u16::MAX
                && self.sibling_of(world, &pair, side).is_none();
            pair.standing[side] = if is_counted { Standing::Counted } else { pair.standing[side] };
            world.colliders[id].peer_pairs += u32::from(pair.is_peer(side));
            world.colliders[id].loose_peers += u16::from(is_counted);
        }
        // Saving finds pairs too, in an attempt.
        let count = self.pairs.all().len();
        if count.is_multiple_of(256) {
            memory::need(memory::total([(count + 256, 3 * size_of::<Pair>())]));
        }
        let id = self.pairs.insert(pair);
        if !world.is_either_awake(pair.bodies) {
            self.briefly_active.push(id);
        }
    }

    /// Returns the event that ends the pair's touch or overlap, if its beginning was reported.
    #[must_use]
    pub fn remove(&mut self, world: &mut World, broad_phase: &mut BroadPhase, id: PairIndex) -> Option<StepEvent> {
        let pair = self.pairs.remove(id);
        self.special -= usize::from(pair.is_special);
        self.watched -= usize::from(pair.is_sensor || pair.reports);
        for side in 0..2 {
            let is_counted = pair.standing[side] == Standing::Counted;
            let heir = if is_counted { self.sibling_of(world, &pair, side) } else { None };
            if let Some(edge) = heir {
                self.pairs[edge.pair()].standing[edge.side()] = Standing::Counted;
            }
            let collider = &mut world.colliders[pair.colliders[side]];
            if pair.is_peer(side) && collider.is_full() {
                // What it refused gets another chance, even if it sleeps.
                broad_phase.mark_moved(pair.colliders[side], collider);
            }
            collider.peer_pairs -= u32::from(pair.is_peer(side));
            collider.loose_peers -= u16::from(is_counted && heir.is_none());
            collider.grounds -= u32::from(pair.is_ground[side]);
        }
        self.contacts.remove_list(pair.contact);
        pair.has_begun.then(|| pair.end_event(&world.colliders))
    }

    /// Another loose peer that one of a pair's colliders has on the same body. A compound is no heap by itself.
    fn sibling_of(&self, world: &World, pair: &Pair, side: usize) -> Option<Edge> {
        let body = pair.bodies[1 - side];
        world.colliders.of(&world.bodies[body]).nth(1)?;
        self.pairs.edges(pair.colliders[side]).find(|edge| {
            let other = &self.pairs[edge.pair()];
            other.bodies[1 - edge.side()] == body && other.is_loose_peer(edge.side())
        })
    }

    /// Adds a contact at the end of a pair's list. Returns whether it is the first.
    pub fn append_contact(&mut self, world: &mut World, id: PairIndex, contact: &Contact, tag: ContactTag) -> bool {
        let pair = &mut self.pairs[id];
        let is_piece = pair.colliders.map(|id| world.is_piece_of_ground(&world.colliders[id]));
        let is_dynamic = pair.is_dynamic;
        let last = self.contacts.list(pair.contact).last();
        let added = self.contacts.insert(contact, tag, pair.bodies, is_dynamic);
        *last.map_or(&mut pair.contact, |last| &mut self.contacts.tags[last].next) = added;
        for side in 0..2 {
            if is_dynamic[side] && is_piece[1 - side] {
                let collider = &mut world.colliders[pair.colliders[side]];
                collider.grounds += u32::from(!pair.is_ground[side]);
                pair.is_ground[side] = true;
                self.seams.note(pair.colliders[side], collider);
            }
        }
        last.is_none()
    }

    /// Drops a pair's contacts after the first `kept`.
    pub fn truncate_contacts(&mut self, colliders: &mut Colliders, id: PairIndex, kept: u32) {
        let pair = &mut self.pairs[id];
        let last_kept = self.contacts.list(pair.contact).take(kept as usize).last();
        let link = last_kept.map_or(&mut pair.contact, |last| &mut self.contacts.tags[last].next);
        let dropped = std::mem::replace(link, ContactIndex::NONE);
        self.contacts.remove_list(dropped);
        for side in 0..2 {
            if pair.is_ground[side] {
                let collider = &mut colliders[pair.colliders[side]];
                self.seams.note(pair.colliders[side], collider);
                pair.is_ground[side] = kept > 0;
                collider.grounds -= u32::from(kept == 0);
            }
        }
    }

    fn set_active(&mut self, id: PairIndex, is_active: bool) {
        if self.pairs.set_active(id, is_active) {
            for contact in list(&self.contacts.tags, self.pairs[id].contact) {
                self.contacts.links.set_active(contact, is_active);
            }
        }
    }

    /// Has the next step look at a pair afresh, even if neither body is awake.
    pub fn mark_changed(&mut self, id: PairIndex) {
        self.pairs[id].invalidate();
        if !self.pairs.is_active(id) {
            self.set_active(id, true);
            self.briefly_active.push(id);
        }
    }

    /// At the end of a step, takes out of it the pairs that were in it only because of a write.
    pub fn end_brief_activity(&mut self, world: &World) {
        while let Some(id) = self.briefly_active.pop() {
            if self.pairs.is_live(id) {
                self.set_active(id, world.is_either_awake(self.pairs[id].bodies));
            }
        }
    }

    /// After a body has woken or left the step.
    pub fn follow_activity_of(&mut self, world: &World, body: BodyIndex) {
        let (mut edges, is_awake) = (EdgeWalk::of_body(&world.bodies[body]), world.bodies[body].is_awake());
        while let Some(edge) = edges.next(&world.colliders, &self.pairs) {
            let pair = &self.pairs[edge.pair()];
            if is_awake || world.is_either_awake(pair.bodies) {
                self.set_active(edge.pair(), true);
            } else if pair.is_sensor && pair.is_invalid() {
                // A write has moved one side, and no step has looked since.
                self.briefly_active.push(edge.pair());
            } else {
                self.set_active(edge.pair(), false);
            }
        }
    }

    /// Takes in whether the host wants a pair's contacts reported. Returns the event that ends a touch which no longer
    /// is.
    #[must_use]
    pub fn review_reporting(&mut self, world: &World, id: PairIndex) -> Option<StepEvent> {
        let pair = &mut self.pairs[id];
        let reports = pair.colliders.iter().any(|&id| world.colliders[id].settings.report_contacts);
        self.watched -= usize::from(pair.is_sensor || pair.reports);
        self.watched += usize::from(pair.is_sensor || reports);
        pair.reports = reports;
        let is_reported = pair.is_sensor || reports || world.settings.report_all_contacts;
        (!is_reported && std::mem::take(&mut pair.has_begun)).then(|| pair.end_event(&world.colliders))
    }

    /// After a body has become, or ceased to be, dynamic.
    pub fn recolour_contacts_of(&mut self, world: &World, body: BodyIndex) {
        let mut edges = EdgeWalk::of_body(&world.bodies[body]);
        while let Some(edge) = edges.next(&world.colliders, &self.pairs) {
            let pair = &mut self.pairs[edge.pair()];
            let is_dynamic = pair.bodies.map(|body| world.bodies[body].is_dynamic());
            pair.is_dynamic = is_dynamic;
            list(&self.contacts.tags, pair.contact).for_each(|id| self.contacts.links.recolour(id, is_dynamic));
        }
    }

    /// After a body's centre of mass has moved by `shift` in its own frame.
    pub fn shift_contacts_of(&mut self, world: &World, body: BodyIndex, shift: Vec3) {
        let mut edges = EdgeWalk::of_body(&world.bodies[body]);
        while let Some(edge) = edges.next(&world.colliders, &self.pairs) {
            let pair = &mut self.pairs[edge.pair()];
            pair.invalidate();
            for id in list(&self.contacts.tags, pair.contact) {
                let contact = &mut self.contacts.records[id];
                *[&mut contact.centre_a, &mut contact.centre_b][edge.side()] -= shift;
            }
        }
    }

    pub fn trim(&mut self) {
        self.pairs.trim(&mut self.briefly_active);
        self.contacts.trim(self.pairs.all_mut().iter_mut().map(|pair| &mut pair.contact));
        shed_spare_memory(&mut self.seams);
    }

    pub fn forget_impulses_of(&mut self, world: &World, body: BodyIndex) {
        let mut edges = EdgeWalk::of_body(&world.bodies[body]);
        while let Some(edge) = edges.next(&world.colliders, &self.pairs) {
            for id in list(&self.contacts.tags, self.pairs[edge.pair()].contact) {
                let contact = &mut self.contacts.records[id];
                (contact.step_impulses, contact.impact_speed) = Default::default();
            }
        }
    }
}

impl PairSet {
    fn audit(&self) -> Result<(), Flaw> {
        let pairs = self.pairs.all();
        let [watched, special] = [|pair: &&Pair| pair.is_sensor || pair.reports, |pair: &&Pair| pair.is_special]
            .map(|has| pairs.iter().filter(has).count());
        ensure((watched, special) == (self.watched, self.special), "the pairs are miscounted")?;
        self.contacts.audit_lists(pairs.iter().map(|pair| (pair.contact, pair.bodies)))
    }
}
