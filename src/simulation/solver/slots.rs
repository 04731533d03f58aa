//! A group's own copy of its bodies, in dense lists that the passes gather from.
//!
//! | slots | hold |
//! |---|---|
//! | from 0 | the dynamic bodies, in the group's order |
//! | next | the proxies of any `hubs` among them |
//! | next | a copy of each moving kinematic body that those touch |
//! | up to `count`, a multiple of `BATCH` | nothing: padding with no mass |
//! | `count` | a body at rest with no mass, for static bodies and unused lanes to read |
//! | after that | spares, for the same to write |

use super::bodies::{Massive, Moving};
use super::effort::Strains;
use super::rotation::Principal;
use crate::base::bytes_of;
use crate::math::Vec4;
use bytemuck::{Pod, Zeroable};

/// Bodies in a block of work.
pub(super) const BODY_BLOCK: usize = 128;
/// A loop over the bodies starts to load the records of the one that comes this many later.
pub(super) const AHEAD: usize = 6;

/// What acts on a body apart from constraints. Each pair is linear, then angular.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Drive {
    /// The velocity gained in a sub-step, and in `w` the share that damping leaves.
    pub gain: [Vec4; 2],
    /// The velocity before the constraints of the last sub-step.
    pub free: [Vec4; 2],
}

/// The lists only grow, so they may be longer than the group needs.
#[derive(Default)]
pub(super) struct Slots {
    pub count: usize,
    pub moving: Vec<Moving>,
    pub massive: Vec<Massive>,
    /// The rotation since the step began, as a quaternion, which is what joints follow. Without joints, it is
    /// worked out only at the step's end.
    pub turns: Vec<[f32; 4]>,
    pub principals: Vec<Principal>,
    pub strains: Vec<Strains>,
    pub drives: Vec<Drive>,
}

impl Slots {
    /// `length` takes in the spares.
    pub fn resize(&mut self, count: usize, length: usize) {
        let length = self.moving.len().max(length);
        self.count = count;
        self.moving.resize_with(length, Zeroable::zeroed);
        self.massive.resize_with(length, Zeroable::zeroed);
        self.turns.resize_with(length, Zeroable::zeroed);
        self.principals.resize_with(length, Zeroable::zeroed);
        self.strains.resize_with(length, Zeroable::zeroed);
        self.drives.resize_with(length, Zeroable::zeroed);
    }

    pub fn heap_bytes(&self) -> usize {
        4 * bytes_of(&self.moving)
    }
}
