//! What both halves keep of a collider's definition.

use crate::api::ColliderSettings;
use crate::api::shapes::SharedShape;
use crate::base::{CloneInPlace, Image, Shared};
use std::ops::Deref;

/// A shape with its settings, which are reached through `Deref`. Colliders of unlike shapes still share those.
#[derive(CloneInPlace, Debug, Image)]
pub(crate) struct ColliderSetup {
    pub shape: SharedShape,
    pub rest: Shared<ColliderSettings>,
}

impl Deref for ColliderSetup {
    type Target = ColliderSettings;

    #[inline]
    fn deref(&self) -> &ColliderSettings {
        &self.rest
    }
}
