//! A link as its group knows it.

use crate::base::Image;
use crate::simulation::world::Link;

/// What a body is to the solver: an index if constraints can move it, or else one of the constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Image)]
pub(crate) struct Role(pub u32);

impl Role {
    /// Kinematic and moving.
    pub const DRIVEN: Self = Self(u32::MAX - 3);
    /// Kinematic and still.
    pub const PARKED: Self = Self(u32::MAX - 2);
    /// Dynamic and asleep.
    pub const SLEEPER: Self = Self(u32::MAX - 1);
    pub const FIXED: Self = Self(u32::MAX);

    #[inline]
    pub fn is_movable(self) -> bool {
        self.0 < Self::DRIVEN.0
    }
}

#[derive(Clone, Copy, Image)]
pub(crate) struct GroupLink {
    pub link: Link,
    /// A movable end holds its body's index in the group.
    pub ends: [Role; 2],
}
