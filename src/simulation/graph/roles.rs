//! What each body is to the islands, packed so that a pass over the links need not read the bodies.

use crate::base::{BodyIndex, CloneInPlace, Image, IndexVec};
use crate::exchange::{Activity, Motion};
use crate::simulation::solver::Role;
use crate::simulation::world::{Body, Fitter, Link};

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Roles {
    /// A movable one holds its body's index among the awake.
    roles: IndexVec<BodyIndex, Role>,
    has_changed: bool,
}

impl Roles {
    pub(super) fn set(&mut self, index: BodyIndex, body: &Body) {
        *self.roles.grow_to(index, || Role::FIXED) = match (body.activity, body.motion) {
            (Activity::Awake, Motion::Dynamic) => Role(body.place),
            (Activity::Awake, _) => Role::DRIVEN,
            (Activity::Asleep, Motion::Dynamic) => Role::SLEEPER,
            (Activity::Asleep, _) => Role::PARKED,
            _ => Role::FIXED,
        };
        self.has_changed = true;
    }

    #[inline]
    pub(super) fn of(&self, link: &Link) -> [Role; 2] {
        link.bodies.map(|body| self.roles.get(body).copied().unwrap_or(Role::FIXED))
    }

    pub(super) fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    pub(super) fn fit_tables(&mut self, fitter: Fitter) {
        fitter.bodies(&mut self.roles);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.roles.heap_bytes()
    }
}
