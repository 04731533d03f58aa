//! Checks that the tables of a world which was read from an image agree with each other.

use super::{Body, World};
use crate::base::{BodyIndex, Flaw, TypedIndex, audit_list, ensure, is_forest};

impl World {
    pub(super) fn audit(&self) -> Result<(), Flaw> {
        let count = self.bodies.len();
        ensure(self.states.len() == count && self.leans.len() == count, "the tables of bodies differ in length")?;
        let parent = |body: usize| self.bodies[BodyIndex::from_raw(body as u32)].parent().map(BodyIndex::at);
        ensure(is_forest(count, parent), "a body is attached to itself")?;
        let (mut colliders, mut awake) = (0, 0);
        for index in self.bodies.indices() {
            let body = &self.bodies[index];
            colliders += audit_list(body.first_collider.some(), |id| {
                let collider = self.colliders.get(id).filter(|collider| collider.body == index)?;
                Some(collider.siblings.map(TypedIndex::some))
            })?;
            awake += usize::from(body.is_awake());
            ensure(!body.is_awake() || self.is_listed_as_awake(index, body), "an awake body is not listed")?;
        }
        ensure(awake == self.awake.len(), "a body is listed as awake, and is not")?;
        ensure(colliders == self.colliders.vacancies().filter(|is_vacant| !is_vacant).count(), "a collider has no body")
    }

    fn is_listed_as_awake(&self, index: BodyIndex, body: &Body) -> bool {
        let list = if body.is_dynamic() { self.awake.dynamic() } else { self.awake.kinematic() };
        list.get(body.place as usize) == Some(&index)
    }
}
