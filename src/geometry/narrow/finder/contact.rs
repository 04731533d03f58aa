//! What the finder gives.

use glam::Vec3;

/// In A's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShapeContact {
    /// On A.
    pub point: Vec3,
    /// From A to B.
    pub normal: Vec3,
    /// Negative when they overlap.
    pub separation: f32,
    /// Of A and of B; see `CastHit`.
    pub parts: [u32; 2],
}
