//! A grip, on its way to the simulation and back.

use crate::api::GripSettings;
use crate::base::{BodyIndex, Image};
use crate::math::Offset;
use std::sync::Arc;

/// Metres. A holder that jumps farther takes its prop along. Over a shorter way the prop is swept after it, since it
/// could be put through a wall.
pub(crate) const LONGEST_PULL: f32 = 1.0;

#[derive(Clone, Debug, Image)]
pub(crate) struct GripSetup {
    pub holder: BodyIndex,
    pub settings: GripSettings,
    /// Each part of the prop with each part of the holder, in order.
    pub exempt: Arc<[[BodyIndex; 2]]>,
    /// The prop is to be fetched, wherever an earlier grip had it.
    pub is_new: bool,
}

/// Where a gripped body is at the end of a step, in the frame of its hand. It is the identity while it is in the hand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slip {
    pub body: BodyIndex,
    pub offset: Offset,
}
