//! A quick proof that a solid which flies low over a surface, as a car's body does, will not touch it in a step.

use super::frame::Frame;
use super::shape::{Form, Shape};
use super::wide::Vec3x4;
use crate::math::Offset;
use glam::{BVec4A, Vec3, Vec4};

impl Shape {
    /// A lower bound on the distance from this surface to `other`, if the box around that stays `clearance` from the
    /// plane of every triangle within `margin` as it moves by `travel`.
    pub fn skim(&self, other: &Shape, offset: &Offset, travel: Vec3, margin: f32, clearance: f32) -> Option<f32> {
        let Form::Surface(surface) = &self.form else { return None };
        let (frame, mut least) = (Frame::new(offset), [Vec4::splat(margin), Vec4::MAX]);
        let [centre, half, travel] =
            [frame.to_outer(other.extent.centre), other.extent.half, travel.into()].map(Vec3x4::splat);
        surface.for_each_four_in(&frame.enclose(&other.extent).grown(margin), |four| {
            let [a, b, c] = four.corners;
            let across = (b - a).cross(&(c - a));
            let normal = across * across.dot(&across).max(Vec4::splat(1e-36)).sqrt().recip();
            let rise = normal.dot(&(centre - a));
            let now = rise.abs() - normal.turned(&frame.inverse_rotation).abs().dot(&half);
            let soon = now + normal.dot(&travel) * Vec4::ONE.copysign(rise);
            let is_used = BVec4A::from_array([1, 2, 4, 8].map(|bit| four.lanes & bit != 0));
            least =
                [(least[0], now), (least[1], now.min(soon))].map(|(old, new)| Vec4::select(is_used, old.min(new), old));
        });
        (least[1].min_element() > clearance).then(|| least[0].min_element())
    }
}
