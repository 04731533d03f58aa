//! One triangle as a convex piece sees it.

use crate::geometry::convex::{Closest, Convex, Pair};
use crate::geometry::frame::Frame;
use crate::geometry::surface::{FourTriangles, Triangle};
use crate::geometry::wide::{Vec3x4, position_of_max, set_bits};
use crate::math::{Real, Vec3A, Vec4};

/// A triangle in the frame of the piece.
#[derive(Clone, Copy)]
pub(super) struct Facet {
    pub triangle: Triangle,
    /// On the side of the piece's centre.
    pub normal: Vec3A,
    /// The point of the piece's core that lies lowest along `normal`.
    pub lowest: Vec3A,
    /// Of that point, over the triangle's plane.
    pub height: f32,
    /// 1 if the corners run anticlockwise about `normal`, otherwise -1.
    winding: f32,
}

impl Facet {
    /// Adds those of four triangles that may be within `margin` of `piece`, which `frame` places among them.
    #[inline(always)]
    pub fn gather(mut four: FourTriangles, piece: &Convex, frame: &Frame, margin: f32, facets: &mut Vec<Self>) {
        let place = |corner: Vec3x4| (corner - Vec3x4::splat(frame.translation)).turned(&frame.inverse_rotation);
        four.corners = [place(four.corners[0]), place(four.corners[1]), place(four.corners[2])];
        let [a, b, c] = four.corners;
        let normals = (b - a).cross(&(c - a));
        let normals = normals * normals.dot(&normals).max(Vec4::splat(1e-36)).sqrt().recip();

        // The box round the core is tested along its own axes, the normals, and across the triangles' edges.
        let (core, reach) = (piece.extent().grown(-piece.rounding()), piece.rounding() + margin.fmax(0.0));
        let (centre, half) = (Vec3x4::splat(core.centre), Vec3x4::splat(core.half));
        let beside = (a.min(&b).min(&c) - centre).max(&(centre - a.max(&b).max(&c))) - half;
        let above = (normals.dot(&(centre - a)).abs() - normals.abs().dot(&half)).max(Vec4::ZERO);
        let room = reach * reach - above * above;
        let is_inside = |from: Vec3x4, to: Vec3x4| {
            let outward = (to - from).cross(&normals);
            let beyond = (outward.dot(&(centre - from)) - outward.abs().dot(&half)).max(Vec4::ZERO);
            (beyond * beyond).cmple(room * outward.dot(&outward)).bitmask()
        };
        let near =
            beside.at_most(&Vec3x4::splat(Vec3A::splat(reach))) & is_inside(a, b) & is_inside(b, c) & is_inside(c, a);

        let windings = Vec4::ONE.copysign(normals.dot(&(Vec3x4::splat(piece.centre()) - a)));
        let normals = (normals * windings).extend(windings);
        for lane in set_bits(near & four.lanes) {
            let (triangle, normal) = (four.triangle(lane), Vec3A::from_vec4(normals[lane & 3]));
            let lowest = piece.support(-normal).0;
            let height = normal.dot(lowest - triangle.corners[0]);
            facets.push(Self { triangle, normal, lowest, height, winding: normals[lane & 3].w });
        }
    }

    /// Whether `point` is over the triangle, and at least `inset` from its edges.
    #[inline]
    pub fn is_under(&self, point: Vec3A, inset: f32) -> bool {
        let [a, b, c] = self.triangle.corners;
        let from = Vec3x4::new([a, b, c, c]);
        let along = Vec3x4::new([b, c, a, a]) - from;
        let depths = along.cross(&(Vec3x4::splat(point) - from)).dot(&Vec3x4::splat(self.normal * self.winding));
        (depths * depths.abs()).cmpge(along.dot(&along) * (inset * inset)).all()
    }

    /// Where the line from the piece's centre to its lowest point, which is beneath the plane, goes through that.
    #[inline]
    pub fn piercing(&self, piece: &Convex) -> Vec3A {
        let up = piece.centre() - self.lowest;
        self.lowest - up * (self.height / self.normal.dot(up).fmax(1e-20))
    }

    /// The closest points if the lowest point is the piece's.
    #[inline]
    pub fn under_lowest(&self, piece: &Convex) -> Closest {
        let (normal, on_b) = (self.normal, self.lowest);
        Closest { normal, separation: self.height - piece.rounding(), on_a: on_b - normal * self.height, on_b }
    }

    /// The closest points, from the triangle to `piece`, if they are within `margin`.
    #[inline]
    pub fn closest(&self, piece: &Convex, margin: f32) -> Option<Closest> {
        let is_clear = self.height > 1e-4 * piece.rounding();
        let closest = match *piece {
            Convex::Sphere { radius } if is_clear => self.edge_nearest_to_segment(0.0, radius),
            Convex::Capsule { half_height, radius } if is_clear => self.edge_nearest_to_segment(half_height, radius),
            _ => {
                let pair = Pair { a: &Convex::Triangle(self.triangle.corners), b: piece, frame: &Frame::IDENTITY };
                pair.closest_from(margin, self.normal).ok()?
            }
        };
        (closest.separation <= margin).then_some(closest)
    }

    /// For a segment along y that is clear of the plane, and whose lowest point is not over the triangle.
    #[inline]
    fn edge_nearest_to_segment(&self, half_height: f32, radius: f32) -> Closest {
        let [a, b, c] = self.triangle.corners;
        let from = Vec3x4::new([a, b, c, c]);
        let along = Vec3x4::new([b, c, a, a]) - from;
        let share = |value: Vec4, whole: Vec4| (value / whole.max(Vec4::splat(1e-30))).max(Vec4::ZERO).min(Vec4::ONE);
        let level =
            |share: Vec4| (from.y + along.y * share).max(Vec4::splat(-half_height)).min(Vec4::splat(half_height));
        let (flat_reach, flat_square) = (-(from.x * along.x + from.z * along.z), along.x * along.x + along.z * along.z);
        let y = level(share(flat_reach, flat_square));
        let t = share(flat_reach + (y - from.y) * along.y, flat_square + along.y * along.y);
        let y = level(t);
        let way = Vec3x4 { x: -(from.x + along.x * t), y: y - (from.y + along.y * t), z: -(from.z + along.z * t) };
        let lane = position_of_max(std::iter::once(-way.dot(&way)));
        let (way, on_b) = (way.lane(lane), Vec3A::Y * y.as_ref()[lane & 3]);
        let distance = way.length();
        Closest { normal: way / distance, separation: distance - radius, on_a: on_b - way, on_b }
    }
}
