//! The points of a plane: the deepest, and up to three more that span what bears on it.

use super::contact::ShapeContact;
use super::near::{Near, Plane};
use super::placed::{FLUSH, Level, Placed};
use crate::base::memory;
use crate::geometry::convex::{Closest, Convex, Pair};
use crate::geometry::frame::Extent;
use crate::geometry::narrow::manifold::{SAME_DEPTH, reduce};
use crate::geometry::narrow::solids::Solids;
use crate::math::{Real, SLOP, Vec3A, Vec4};

/// A point on the ground with its separation as `w`, and the numbers of its part and piece.
type Point = (Vec4, [u32; 2]);

/// Of any number of points, the deepest and the outermost in eight directions. Those include a rectangle's corners.
struct Outline {
    directions: [Vec3A; 8],
    outermost: [Point; 8],
    deepest: Point,
}

impl Outline {
    fn new(normal: Vec3A, deepest: Point) -> Self {
        // Skew, so that the sides of a box that is square to the axes give no ties.
        let (x, y) = normal.any_orthonormal_pair();
        let (u, v) = (x * 0.92 + y * 0.39, y * 0.92 - x * 0.39);
        Self { directions: [u, u + v, v, v - u, -u, -u - v, -v, u - v], outermost: [deepest; 8], deepest }
    }

    fn add(&mut self, point: Point) {
        for (direction, kept) in self.directions.iter().zip(&mut self.outermost) {
            if direction.dot(Vec3A::from_vec4(point.0 - kept.0)) > 0.0 {
                *kept = point;
            }
        }
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.outermost.iter().chain([&self.deepest])
    }
}

impl Plane {
    pub fn add_contacts(&self, placed: &Placed, margin: f32, solids: &mut Solids, contacts: &mut Vec<ShapeContact>) {
        let (level, Near { parts, closest, piece, .. }) = (self.near.level(), &self.near);
        let mut outline = Outline::new(level.normal, (level.anchor.extend(closest.separation), *parts));
        if self.is_for_all {
            placed
                .pieces()
                .for_each(|(number, piece)| self.add_piece(placed, number, piece, margin, solids, &mut outline));
        } else {
            self.add_piece(placed, parts[1], piece, margin, solids, &mut outline);
        }
        solids.points.clear();
        solids.points.extend(outline.points().map(|point| point.0));
        reduce(&mut solids.points, level.normal);
        for point in &solids.points {
            let parts = outline.points().find(|own| own.0.truncate() == point.truncate()).map_or(*parts, |own| own.1);
            let contact =
                ShapeContact { point: point.truncate(), normal: level.normal.into(), separation: point.w, parts };
            memory::push(contacts, placed.in_frame_of_a(&placed.frame, contact));
        }
    }

    /// Clips the piece to the plane's own part, and to the others where they reach up to the plane.
    fn add_piece(
        &self,
        placed: &Placed,
        number: u32,
        piece: &Convex,
        margin: f32,
        solids: &mut Solids,
        outline: &mut Outline,
    ) {
        if [piece, &self.near.part].iter().any(|each| matches!(each, Convex::Sphere { .. })) {
            return;
        }
        let (level @ Level { normal, anchor }, frame) = (self.near.level(), &placed.frame);
        let (least, flush) = (self.near.closest.separation, FLUSH + placed.noise);
        let lowest = frame.to_outer(piece.support(frame.inverse_rotation * -normal).0);
        let (Extent { centre, half }, rise) = (piece.extent_in(frame), normal * (-0.5 * least));
        let region = Extent { centre: centre + rise, half: half + rise.abs() + margin + flush };
        placed.ground.for_each_part_in(&region, &mut |index, part| {
            let is_own = [index, number] == self.near.parts;
            if !is_own && level.rise_of(part, 0.0).abs() > flush {
                return;
            }
            // No closest point is given, so none is added.
            let closest = Closest { normal, separation: f32::INFINITY, on_a: part.support(normal).0, on_b: lowest };
            solids.points.clear();
            solids.around(Pair { a: part, b: piece, frame }, &closest, margin);
            for point in solids.points.iter().filter(|point| point.w >= least - SAME_DEPTH - placed.noise) {
                let on_ground = Vec3A::from_vec4(*point) - normal * (0.5 * point.w);
                let is_on_both = is_on(part, on_ground) && is_on(piece, frame.to_inner(on_ground + normal * point.w));
                if is_on_both && (is_own || normal.dot(on_ground - anchor).abs() <= flush) {
                    outline.add((on_ground.extend(point.w.fmax(least)), [index, number]));
                }
            }
        });
    }
}

/// Clipping takes a capsule for a row of balls, and under the raised end of a steep one it finds a point inside.
fn is_on(piece: &Convex, point: Vec3A) -> bool {
    piece.rounding() == 0.0 || piece.distance_to(point).1.abs() <= 0.5 * SLOP
}
