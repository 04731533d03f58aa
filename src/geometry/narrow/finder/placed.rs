//! Two shapes in their roles, and the tests of a part against a plane.

use super::contact::ShapeContact;
use crate::base::memory;
use crate::geometry::convex::{Closest, Convex, Pair, PairCache, triangle_normal};
use crate::geometry::frame::{Extent, Frame};
use crate::geometry::shape::Shape;
use crate::math::{Offset, Real, SLOP, Vec3A};

/// Metres. What stands no higher above a plane is flush with it, and parts that are no further apart are joined.
pub(super) const FLUSH: f32 = 0.1 * SLOP;
/// The accuracy of a distance, as a share of the piece's size, and of a normal, in radians. With less, true contacts
/// would be taken for ghosts; with more, slight ghosts would pass.
const FLAT_ACCURACY: (f32, f32) = (5e-6, 5e-4);
/// The same for a cylinder, whose closest points are found by iteration.
const CURVED_ACCURACY: (f32, f32) = (5e-5, 1e-2);
/// As a share of a decomposition's size: the widest gap between its pieces that counts as inside it. Cooking leaves gaps
/// of a voxel. With much more, a hook over the rim of a sheet would count as cut by it.
const JOINT_GAP: f32 = 0.05;

/// A plane with the ground beneath it.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub normal: Vec3A,
    pub anchor: Vec3A,
}

impl Level {
    /// The height of the part's top over the plane, less what a tilt of `angle` about the anchor would explain.
    pub fn rise_of(&self, part: &Convex, angle: f32) -> f32 {
        let way = part.support(self.normal).0 - self.anchor;
        self.normal.dot(way) + part.rounding() - angle * way.length()
    }
}

/// Everything is in the ground's frame, and normals point from the ground to the solid.
pub(super) struct Placed<'a> {
    pub ground: &'a Shape,
    pub solid: &'a Shape,
    /// Places the solid.
    pub frame: Frame,
    /// The ground is B.
    pub is_swapped: bool,
    /// Metres that rounding alone moves things by.
    pub noise: f32,
    triangles: &'a [(u32, Convex)],
}

impl<'a> Placed<'a> {
    /// If the solid is a surface too, its triangles are listed in `triangles`.
    pub fn new([a, b]: [&'a Shape; 2], b_in_a: &Offset, triangles: &'a mut Vec<(u32, Convex)>) -> Self {
        let complexity = |shape: &Shape| match shape.is_surface() {
            true => (2, shape.extent.half.length()),
            false => (u8::from(shape.pieces().len() > 1), 0.0),
        };
        let (is_swapped, frame) = (complexity(b) > complexity(a), Frame::new(b_in_a));
        let (ground, solid, frame) = if is_swapped { (b, a, frame.inverse()) } else { (a, b, frame) };
        triangles.clear();
        if solid.is_surface() {
            solid.for_each_part_in(&solid.extent.grown(FLUSH), &mut |part, triangle| {
                memory::push(triangles, (part, triangle.clone()))
            });
        }
        let noise = 4.0 * f32::EPSILON * (frame.translation.abs().max_element() + solid.outer_radius());
        Self { ground, solid, frame, is_swapped, noise, triangles }
    }

    /// The solid's convex pieces, with their numbers.
    pub fn pieces(&self) -> impl Iterator<Item = (u32, &'a Convex)> + use<'a> {
        (0..).zip(self.solid.pieces()).chain(self.triangles.iter().map(|(part, triangle)| (*part, triangle)))
    }

    /// The solid's frame after a move.
    pub fn moved(&self, shift: Vec3A) -> Frame {
        Frame { translation: self.frame.translation + shift, ..self.frame }
    }

    pub fn centre(&self) -> Vec3A {
        self.frame.to_outer(if let [piece] = self.solid.pieces() { piece.centre() } else { self.solid.extent.centre })
    }

    /// Of the piece's lowest point over a plane.
    pub fn height_of(&self, piece: &Convex, Level { normal, anchor }: Level) -> f32 {
        normal.dot(self.frame.translation - anchor) - piece.reach(self.frame.inverse_rotation * -normal)
    }

    /// Of the whole solid's.
    pub fn height(&self, level: Level) -> f32 {
        self.pieces().map(|(_, piece)| self.height_of(piece, level)).fold(f32::MAX, f32::fmin)
    }

    /// A triangle's plane, facing the side on which `height` is the greater, and that height.
    pub fn nearer_side(corners: &[Vec3A; 3], height: impl Fn(Level) -> f32) -> (Level, f32) {
        let normal = triangle_normal(corners);
        let [front, back] =
            [normal, -normal].map(|normal| Level { normal, anchor: corners[0] }).map(|at| (at, height(at)));
        if back.1 > front.1 { back } else { front }
    }

    /// Metres within which a distance from the piece is known.
    pub fn tolerance(&self, piece: &Convex) -> f32 {
        accuracy(piece).0 * piece.extent().half.max_element() + self.noise
    }

    /// The separation under which two things surely overlap.
    pub fn overlapping(&self) -> f32 {
        -FLUSH - self.noise
    }

    pub fn joint_gap(&self) -> f32 {
        JOINT_GAP * 2.0 * self.solid.extent.half.max_element()
    }

    /// The closest points of a part and a piece, if they are within `margin`.
    pub fn closest(part: &Convex, piece: &Convex, frame: &Frame, margin: f32) -> Option<Closest> {
        let closest = Pair { a: part, b: piece, frame }.closest(margin, &mut PairCache::default());
        closest.ok().filter(|closest| closest.separation <= margin)
    }

    /// Counts each part once for each piece that it overlaps.
    pub fn has_more_overlaps_than(&self, most: usize) -> bool {
        let mut count = 0;
        for (_, piece) in self.pieces() {
            self.ground.for_each_part_in(&piece.extent_in(&self.frame), &mut |_, part| {
                count += usize::from(count <= most && Pair { a: part, b: piece, frame: &self.frame }.overlaps());
            });
        }
        count > most
    }

    pub fn is_beneath(&self, part: &Convex, level: Level) -> bool {
        level.rise_of(part, 1e-6) <= FLUSH + self.noise
    }

    /// Whether a normal is too near to a triangle's own for `is_exposed` to tell them apart.
    pub fn is_almost_face_on(part: &Convex, piece: &Convex, normal: Vec3A) -> bool {
        matches!(part, Convex::Triangle(corners) if triangle_normal(corners).cross(normal).length() < 4.0 * accuracy(piece).1)
    }

    /// Whether the ground ends at the plane, around the anchor.
    pub fn is_exposed(&self, piece: &Convex, level: Level) -> bool {
        let (reach, mut is_exposed) = (FLUSH + self.noise, true);
        let rises = |part: &Convex| level.rise_of(part, accuracy(piece).1) > self.tolerance(piece);
        self.ground.for_each_part_in(&Extent { centre: level.anchor, half: Vec3A::splat(reach) }, &mut |_, part| {
            is_exposed = is_exposed && !(rises(part) && part.distance_to(level.anchor).1 <= reach);
        });
        is_exposed
    }

    /// Whether a surface stands between the solid's centre and a point of the ground.
    pub fn is_out_of_sight(&self, point: Vec3A) -> bool {
        let centre = self.centre();
        self.ground.is_surface() && self.ground.cast_ray(centre.into(), (point - centre).into(), 0.999).is_some()
    }

    /// Brings a contact with its point on the ground back to A's frame. `frame` places the solid at that time.
    pub fn in_frame_of_a(&self, frame: &Frame, contact: ShapeContact) -> ShapeContact {
        if !self.is_swapped {
            return contact;
        }
        let ShapeContact { point, normal, separation, parts: [part, piece] } = contact;
        let point = frame.to_inner((point + normal * separation).into()).into();
        ShapeContact {
            point,
            normal: (frame.inverse_rotation * -Vec3A::from(normal)).into(),
            separation,
            parts: [piece, part],
        }
    }
}

fn accuracy(piece: &Convex) -> (f32, f32) {
    if matches!(piece, Convex::Cylinder { .. }) { CURVED_ACCURACY } else { FLAT_ACCURACY }
}
