//! A quick proof that a solid which flies low over a surface, as a car's body does, will not touch it in a step.

use super::frame::{Extent, Frame};
use super::shape::Shape;
use super::wide::Vec3x4;
use crate::math::{Offset, Vec3A, Vec4};
use glam::Vec3;

impl Shape {
    /// Whether this is a surface, and the box around `other` stays `clearance` from it as it moves by `travel`. It may
    /// give false all the same.
    pub fn is_skimmed_by(&self, other: &Shape, offset: &Offset, travel: Vec3, clearance: f32) -> bool {
        let Some(surface) = self.surface() else { return false };
        let (frame, travel, mut close) = (Frame::new(offset), Vec3A::from(travel), 0);
        let Extent { centre, half } = frame.enclose(&other.extent);
        let way = Extent { centre: centre + 0.5 * travel, half: half + 0.5 * travel.abs() + clearance };
        let [centre, half, travel] = [centre, other.extent.half, travel].map(Vec3x4::splat);
        surface.for_each_four_in(&way, |four| {
            let [a, b, c] = four.corners;
            let across = (b - a).cross(&(c - a));
            let normal = across * across.dot(&across).max(Vec4::splat(1e-36)).sqrt().recip();
            let rise = normal.dot(&(centre - a));
            let now = rise.abs() - normal.turned(&frame.inverse_rotation).abs().dot(&half);
            let soon = now + normal.dot(&travel) * Vec4::ONE.copysign(rise);
            close |= !now.min(soon).cmpgt(Vec4::splat(clearance)).bitmask() & four.lanes;
        });
        close == 0
    }
}
