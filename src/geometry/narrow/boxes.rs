//! Box against box, by separating axes.

use super::clip::add_chosen;
use super::manifold::{Points, least_separation};
use crate::geometry::convex::Closest;
use crate::geometry::frame::Frame;
use crate::geometry::wide::{Vec3x4, greatest_axis};
use crate::math::{Mat3A, Real, SLOP, Vec3A, Vec4};

/// Metres. A's face is kept until another axis is better by this much, so that the choice does not flicker.
pub(super) const PREFERENCE: f32 = 0.02 * SLOP;

pub(super) enum Outcome {
    /// The normal of the points that were added.
    Touching(Vec3A),
    /// Two edges cross.
    Crossed(Closest),
    /// A lower bound on the distance.
    Apart(f32),
    /// Corners or edges are closest, where no separating axis gives the distance. This one is the best.
    Unsure(Vec3A),
}

#[inline]
pub(super) fn collide(a: Vec3A, b: Vec3A, frame: &Frame, margin: f32, points: &mut Points) -> Outcome {
    let (spread, back) = (frame.rotation.abs(), frame.inverse());
    let faces_a = frame.translation.abs() - a - spread * b;
    let faces_b = back.translation.abs() - b - back.rotation.abs() * a;
    let (best_a, best_b) = (faces_a.max_element(), faces_b.max_element());
    let best_face = best_a.fmax(best_b);
    if best_face > margin {
        return Outcome::Apart(best_face);
    }
    let edges = edge_separations(a, b, frame, &spread);
    let best_edge = edges[0].max(edges[1]).max(edges[2]).max_element();
    if best_edge > margin {
        return Outcome::Apart(best_edge);
    }
    if best_edge > best_face + 5.0 * PREFERENCE {
        return between_edges(a, b, frame, &edges, best_edge);
    }
    let normal = if best_b > best_a + PREFERENCE {
        let normal = clip_to_face(b, a, &back, greatest_axis(faces_b), margin, points);
        for point in points.iter_mut() {
            *point = frame.to_outer(Vec3A::from_vec4(*point)).extend(point.w);
        }
        -(frame.rotation * normal)
    } else {
        clip_to_face(a, b, frame, greatest_axis(faces_a), margin, points)
    };
    if least_separation(points) <= best_face + 5.0 * PREFERENCE {
        return Outcome::Touching(normal);
    }
    points.clear();
    Outcome::Unsure(normal)
}

#[inline]
fn between_edges(a: Vec3A, b: Vec3A, frame: &Frame, edges: &[Vec3A; 3], separation: f32) -> Outcome {
    let of_b = greatest_axis(Vec3A::from(edges.map(Vec3A::max_element)));
    let along_a = Vec3A::AXES[greatest_axis(edges[of_b])];
    let along_b = frame.rotation * Vec3A::AXES[of_b];
    let normal = along_a.cross(along_b);
    let square = normal.length_squared();
    let normal = normal * (1.0 / square.sqrt()).copysign(normal.dot(frame.translation));
    let middle_a = a.copysign(normal) * (1.0 - along_a);
    let middle_b = frame.to_outer(b.copysign(frame.inverse_rotation * -normal) * (1.0 - Vec3A::AXES[of_b]));
    let (way, cosine) = (middle_b - middle_a, along_a.dot(along_b));
    let (toward_a, toward_b) = (way.dot(along_a), way.dot(along_b));
    let (on_a, on_b) = ((toward_a - cosine * toward_b) / square, (cosine * toward_a - toward_b) / square);
    if on_a.abs() > a.dot(along_a) || on_b.abs() > b.dot(Vec3A::AXES[of_b]) {
        return Outcome::Unsure(normal);
    }
    Outcome::Crossed(Closest { normal, separation, on_a: middle_a + along_a * on_a, on_b: middle_b + along_b * on_b })
}

/// For each axis of B, the separations along its cross products with the three axes of A.
#[inline]
fn edge_separations(a: Vec3A, b: Vec3A, frame: &Frame, spread: &Mat3A) -> [Vec3A; 3] {
    let t = frame.translation;
    let row = |axis: Vec3A, size: Vec3A, reach_of_b: Vec3A| {
        let distance = (t.zxy() * axis.yzx() - t.yzx() * axis.zxy()).abs();
        let reach_of_a = a.yzx() * size.zxy() + a.zxy() * size.yzx();
        let square = (axis * axis).yzx() + (axis * axis).zxy();
        // Nearly parallel edges give no axis that the faces do not.
        let is_crossed = square.cmpgt(Vec3A::splat(1e-4));
        Vec3A::select(is_crossed, (distance - reach_of_a - reach_of_b) / square.sqrt(), Vec3A::NEG_INFINITY)
    };
    let (x, y, z) = (spread.x_axis, spread.y_axis, spread.z_axis);
    [
        row(frame.rotation.x_axis, x, z * b.y + y * b.z),
        row(frame.rotation.y_axis, y, z * b.x + x * b.z),
        row(frame.rotation.z_axis, z, y * b.x + x * b.y),
    ]
}

/// Adds the corners of the overlap of a face of the box `half` with the facing side of the box `other` at `frame`,
/// and gives that face's normal. Each lane takes one edge or corner, so there is nothing to branch on.
#[inline(always)]
fn clip_to_face(half: Vec3A, other: Vec3A, frame: &Frame, axis: usize, margin: f32, points: &mut Points) -> Vec3A {
    const NEXT: [usize; 4] = [1, 2, 0, 1];
    const SIGNS: [Vec4; 2] = [Vec4::new(1.0, -1.0, -1.0, 1.0), Vec4::new(1.0, 1.0, -1.0, -1.0)];
    let normal = Vec3A::AXES[axis] * frame.translation.signum();
    let to_box = Mat3A::from_cols(Vec3A::AXES[NEXT[axis]], Vec3A::AXES[NEXT[axis + 1]], normal);
    let to_face = to_box.transpose();
    let half = (to_face * half).abs();
    let facing = frame.inverse_rotation * normal;
    let side = greatest_axis(facing.abs());
    let arms = [frame.rotation.x_axis * other.x, frame.rotation.y_axis * other.y, frame.rotation.z_axis * other.z];
    let centre = to_face * (frame.translation - arms[side] * facing.to_array()[side].signum()) - Vec3A::Z * half;
    let (u, v) = (to_face * arms[NEXT[side]], to_face * arms[NEXT[side + 1]]);
    let across = |centre: f32, u: f32, v: f32| SIGNS[0] * u + SIGNS[1] * v + centre;
    let from = Vec3x4 { x: across(centre.x, u.x, v.x), y: across(centre.y, u.y, v.y), z: across(centre.z, u.z, v.z) };

    let contacts = |at: Vec3x4| {
        let position = Vec3x4 { z: at.z * 0.5 + half.z, ..at }.turned(&to_box);
        (position.extend(at.z), at.z.cmple(Vec4::splat(margin)).bitmask())
    };
    // A little wider, so that the corners of an equal box stacked square are inside.
    let (wide_x, wide_y) = (Vec4::splat(half.x + PREFERENCE), Vec4::splat(half.y + PREFERENCE));
    if (from.x.abs().cmple(wide_x) & from.y.abs().cmple(wide_y)).all() {
        let (corners, near) = contacts(from);
        add_chosen(points, &[corners; 3], near);
        return normal;
    }
    let along = from.edges();
    let span = |from: Vec4, along: Vec4, half: Vec4| {
        let (rate, toward) = (along.abs().max(Vec4::splat(1e-20)).copysign(along).recip(), half.copysign(along));
        ((-toward - from) * rate, (toward - from) * rate)
    };
    let (in_x, in_y) = (span(from.x, along.x, wide_x), span(from.y, along.y, wide_y));
    let (enter, leave) = (in_x.0.max(in_y.0).max(Vec4::ZERO), in_x.1.min(in_y.1).min(Vec4::ONE));
    let crossing = enter.cmplt(leave).bitmask();
    let exits = crossing & leave.cmplt(Vec4::ONE).bitmask();
    let (entries, leavings) = (contacts(from + along * enter), contacts(from + along * leave));

    let (x, y) = (SIGNS[0] * wide_x, SIGNS[1] * wide_y);
    let (dx, dy, scale) = (x - centre.x, y - centre.y, (u.x * v.y - u.y * v.x).recip());
    let (of_u, of_v) = ((dx * v.y - dy * v.x) * scale, (dy * u.x - dx * u.y) * scale);
    let covered = of_u.abs().max(of_v.abs()).cmplt(Vec4::ONE).bitmask();
    let corners = contacts(Vec3x4 { x, y, z: of_u * u.z + of_v * v.z + centre.z });
    let bits = (crossing & entries.1) | (exits & leavings.1) << 4 | (covered & corners.1) << 8;
    add_chosen(points, &[entries.0, leavings.0, corners.0], bits);
    normal
}
