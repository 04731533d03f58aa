//! Colliders: the shapes on a body, and which of them may meet.

use super::Store;
use super::change::Change;
use super::records::{Collider, Party};
use crate::api::ColliderDef;
use crate::api::shapes::SharedShape;
use crate::base::{BodyIndex, ColliderIndex, Error, Id, Result, TypedIndex};
use crate::exchange::filter::{Candidate, Layers, Relations};
use crate::exchange::{ColliderSettings, ColliderSetup, Write};
use crate::geometry::Shape;
use crate::math::Pose;

impl Store {
    /// Checks an id; `name` is the argument's.
    pub fn collider_index(&self, id: Id, name: impl std::fmt::Display) -> Result<ColliderIndex> {
        self.colliders.check(id, name)
    }

    pub fn collider_id(&self, collider: ColliderIndex) -> Id {
        self.colliders.id(collider)
    }

    pub fn collider_def(&self, collider: ColliderIndex) -> &Collider {
        &self.colliders[collider]
    }

    /// `collider_def` as a value, for the host or to be changed.
    pub fn copy_collider_def(&self, collider: ColliderIndex) -> ColliderDef {
        let Collider { ref settings, density, user_data, .. } = self.colliders[collider];
        ColliderDef { shape: settings.shape.clone(), settings: ColliderSettings::clone(settings), density, user_data }
    }

    pub fn collider_body(&self, collider: ColliderIndex) -> BodyIndex {
        self.colliders[collider].body
    }

    pub fn shape(&self, collider: ColliderIndex) -> &Shape {
        &self.colliders[collider].settings.shape
    }

    /// In order of creation.
    pub fn colliders_of(&self, body: BodyIndex) -> impl Iterator<Item = ColliderIndex> + Clone {
        let first = self.bodies[body].first_collider.some();
        std::iter::successors(first, |&collider| self.next_collider(collider))
    }

    fn next_collider(&self, collider: ColliderIndex) -> Option<ColliderIndex> {
        let Collider { next, body, .. } = self.colliders[collider];
        (next != self.bodies[body].first_collider).then_some(next)
    }

    pub fn is_collider_alive(&self, collider: ColliderIndex) -> bool {
        self.colliders.is_alive(collider)
    }

    /// Also for a collider destroyed since the last hand-over.
    pub fn collider_party(&self, collider: ColliderIndex) -> Party {
        let Collider { body, user_data, .. } = self.colliders[collider];
        Party { collider: self.colliders.id(collider), collider_user_data: user_data, ..self.body_party(body) }
    }

    pub fn collider_pose(&self, collider: ColliderIndex) -> Pose {
        self.pose(self.collider_body(collider)) * self.collider_def(collider).settings.offset
    }

    pub fn is_sensor(&self, collider: ColliderIndex) -> bool {
        self.collider_def(collider).settings.is_sensor
    }

    /// Whether the body has a mesh, a height field or a plane.
    pub fn has_massless_shape(&self, body: BodyIndex) -> bool {
        self.colliders_of(body).any(|collider| !self.shape(collider).has_mass())
    }

    pub fn has_plane(&self, body: BodyIndex) -> bool {
        self.colliders_of(body).any(|collider| self.shape(collider).is_plane())
    }

    /// The capsule of a character.
    pub fn capsule_of(&self, character: BodyIndex) -> ColliderIndex {
        self.bodies[character].first_collider
    }

    pub fn is_character_capsule(&self, collider: ColliderIndex) -> bool {
        let body = self.collider_body(collider);
        self.is_character(body) && self.capsule_of(body) == collider
    }

    /// The collider as the pair filter takes it.
    pub fn candidate(&self, collider: ColliderIndex) -> Candidate {
        let ColliderSettings { layers, mask, group, is_sensor, .. } = *self.collider_def(collider).settings;
        Candidate { layers: Layers { layers, mask, group }, is_sensor, body: self.collider_body(collider) }
    }

    pub fn create_collider(&mut self, body: BodyIndex, def: ColliderDef) -> Result<Id> {
        def.check_fits(self.kind(body), "def")?;
        let (ColliderDef { shape, settings, density, user_data }, none) = (def, ColliderIndex::NONE);
        let settings = ColliderSetup { shape, rest: self.collider_settings.share(settings) };
        let record = Collider { settings: settings.clone(), density, user_data, body, next: none, previous: none };
        let collider = self.colliders.insert_among(self.is_outside(body), record)?;
        self.census.add();
        self.join_ring(collider, body);
        self.record(Change::ColliderAdded { collider, is_sensor: settings.is_sensor });
        self.send(Write::CreateCollider { collider, body, settings });
        self.outdate_mass(body);
        self.date_displacement(body);
        Ok(self.colliders.id(collider))
    }

    pub fn set_collider_def(&mut self, collider: ColliderIndex, def: ColliderDef) -> Result<()> {
        let body = self.colliders[collider].body;
        def.check_fits(self.kind(body), "def")?;
        let old = self.copy_collider_def(collider);
        let is_reshaped = def.changes_bounds(&old);
        if def.changes_mass(&old) {
            self.outdate_mass(body);
        }
        if is_reshaped {
            self.date_displacement(body);
            self.record(Change::ColliderReshaped(collider));
        }
        let record = &mut self.colliders[collider];
        (record.density, record.user_data) = (def.density, def.user_data);
        if is_reshaped || def.settings != old.settings {
            let (was_sensor, is_sensor) = (old.settings.is_sensor, def.settings.is_sensor);
            let settings = ColliderSetup { shape: def.shape, rest: self.collider_settings.share(def.settings) };
            record.settings = settings.clone();
            self.record(Change::ColliderChanged { collider, was_sensor, is_sensor });
            self.send(Write::SetCollider { collider, settings, is_reshaped });
        }
        Ok(())
    }

    pub fn destroy_collider(&mut self, collider: ColliderIndex) -> Result<()> {
        if self.is_character_capsule(collider) {
            return Err(Error::state("`collider` is a character's capsule, which goes only with the character"));
        }
        self.outdate_mass(self.colliders[collider].body);
        self.remove_collider(collider);
        Ok(())
    }

    pub(super) fn remove_collider(&mut self, collider: ColliderIndex) {
        self.clear_volume(collider);
        self.leave_ring(collider);
        // The slot may lie unused for long, and should not keep a large mesh alive.
        self.colliders[collider].settings.shape = SharedShape::placeholder();
        self.colliders.remove(collider);
        self.census.remove();
        self.record(Change::ColliderRemoved { collider, was_sensor: self.is_sensor(collider) });
        self.send(Write::DestroyCollider { collider });
    }

    /// Makes it the body's last collider.
    pub(super) fn join_ring(&mut self, collider: ColliderIndex, body: BodyIndex) {
        self.colliders[collider].body = body;
        if let Some(first) = self.bodies[body].first_collider.some() {
            self.link_colliders(self.colliders[first].previous, collider);
            self.link_colliders(collider, first);
        } else {
            self.bodies[body].first_collider = collider;
            self.link_colliders(collider, collider);
        }
    }

    pub(super) fn leave_ring(&mut self, collider: ColliderIndex) {
        let Collider { body, next, previous, .. } = self.colliders[collider];
        self.link_colliders(previous, next);
        if self.bodies[body].first_collider == collider {
            self.bodies[body].first_collider = if next == collider { ColliderIndex::NONE } else { next };
        }
    }

    fn link_colliders(&mut self, previous: ColliderIndex, next: ColliderIndex) {
        self.colliders[previous].next = next;
        self.colliders[next].previous = previous;
    }
}

impl Relations for Store {
    /// A character is attached to what it stands on, but that does not hold it: the two still meet.
    fn holder(&self, body: BodyIndex) -> Option<BodyIndex> {
        self.attachment(body).filter(|_| !self.is_on_foot(body)).map(|(parent, _)| parent)
    }

    fn is_seated(&self, body: BodyIndex) -> bool {
        self.bodies[body].is_seated
    }

    #[inline]
    fn are_exempt(&self, bodies: [BodyIndex; 2]) -> bool {
        self.exemptions.contains(bodies)
    }

    fn are_jointed_without_contact(&self, [a, b]: [BodyIndex; 2]) -> bool {
        let [a, b] = if self.joints_of(a).len() <= self.joints_of(b).len() { [a, b] } else { [b, a] };
        self.partners(a).any(|(joint, other)| other == b && !self.joint(joint).settings.collide_connected)
    }
}
