//! A convex piece against the triangles of a surface, with no bumps at seams.
//!
//! Alone, a triangle would push a sliding body back from its edge although the surface goes on. So contacts well
//! inside faces come first, then the others, deepest first, and each one's plane *hides* what lies beneath it: a body that
//! stays above the plane cannot hit that. Hiding needs no adjacency, so it also covers T-junctions and seams that
//! are flush but not welded.

use super::clip::add_point;
use super::facet::Facet;
use super::manifold::{SAME_DEPTH, least_separation};
use super::patches::{Patches, Source};
use super::solids::Solids;
use crate::geometry::convex::{Closest, Convex, Feature, MAX_CORNERS, Pair};
use crate::geometry::frame::Frame;
use crate::geometry::surface::Surface;
use crate::math::{Real, SLOP, Vec3A};
use arrayvec::ArrayVec;

/// Metres. What stands no higher above a plane is flush with it.
const FLUSH: f32 = 0.1 * SLOP;
/// As a share of the inner radius: a body must sink this far to reach a point so deep inside a hidden triangle.
const WELL_INSIDE: f32 = 0.2;
/// As that. A point that is further beneath a triangle has gone through it only if the piece does. A long one may
/// reach round its edge instead, from the other side.
const SLIGHT: f32 = 0.05;
/// The cosine within which a contact's normal is the face's own.
const FACE_ON: f32 = 0.999_999;
/// The cosine within which two triangles see the same side of a piece.
const SAME_SIDE: f32 = 0.99;
/// The cosine of the steepest rise that is a slope, not an obstacle.
const GENTLE: f32 = 0.95;

/// The plane through the surface's side of a contact.
#[derive(Clone, Copy)]
struct Cover {
    normal: Vec3A,
    /// Along `normal`, the top of what is hidden.
    level: f32,
    separation: f32,
}

impl Cover {
    #[inline]
    fn hides(&self, point: Vec3A) -> bool {
        self.normal.dot(point) <= self.level
    }
}

/// A contact at or near an edge or a corner, and its rank: the lowest is settled first.
type Edge = (Facet, Closest, f32);

/// Lists that are kept between calls for their memory.
#[derive(Default)]
pub(super) struct Lists {
    covers: ArrayVec<Cover, 32>,
    facets: Vec<Facet>,
    /// The piece's lowest feature, which neighbouring triangles share, with the axis and the point that it was found for.
    incident: Feature,
    incident_for: Option<(Vec3A, Vec3A)>,
    edges: Vec<Edge>,
}

/// Works in the frame of the piece. Normals point from the surface to it.
pub(super) struct Meeting<'a> {
    pub surface: &'a Surface,
    pub piece: &'a Convex,
    pub piece_part: u32,
    pub margin: f32,
    pub solids: &'a mut Solids,
    pub lists: &'a mut Lists,
    pub patches: &'a mut Patches,
}

impl Meeting<'_> {
    /// Adds the contacts to `patches`. `frame` places the piece on the surface.
    pub fn run(&mut self, frame: &Frame) {
        self.lists.covers.clear();
        self.lists.incident_for = None;
        let (piece, margin, mut facets) = (self.piece, self.margin, std::mem::take(&mut self.lists.facets));
        let reach = frame.enclose(&piece.extent().grown(-piece.rounding())).grown(piece.rounding() + margin);
        self.surface.for_each_four_in(&reach, |four| Facet::gather(four, piece, frame, margin, &mut facets));
        facets.retain(|facet| !self.meet(facet));
        for facet in &facets {
            self.resolve(facet);
        }
        facets.clear();
        self.lists.facets = facets;
        if !self.lists.edges.is_empty() {
            self.settle_edges();
        }
    }

    /// Gives false for a triangle that needs the full search, unless it proves hidden.
    #[inline]
    fn meet(&mut self, facet: &Facet) -> bool {
        let (is_smooth, separation) = (facet.triangle.is_smooth, facet.height - self.piece.rounding());
        if separation > self.margin {
            return true;
        }
        // Only one face of a box is level enough to touch a smooth surface.
        if is_smooth && matches!(self.piece, Convex::Cuboid { .. }) && self.take_face(facet) {
            return true;
        }
        let (depth, inner_radius) = ((-facet.height).fmax(0.0), self.piece.inner_radius());
        let (max_depth, inset) =
            if is_smooth { (inner_radius, 0.0) } else { (SLOP, depth + WELL_INSIDE * inner_radius) };
        let is_through = || depth < SLIGHT * inner_radius || facet.is_under(facet.piercing(self.piece), 0.0);
        if depth < max_depth && facet.is_under(facet.lowest, inset) && is_through() {
            self.accept(facet, &facet.under_lowest(self.piece));
        } else if depth == 0.0 && facet.is_under(facet.lowest, 0.0) {
            self.queue(facet, facet.under_lowest(self.piece));
        } else if self.piece.rounding() > 0.0 {
            self.search(facet);
        } else {
            return false;
        }
        true
    }

    fn resolve(&mut self, facet: &Facet) {
        let is_continued = facet.triangle.is_smooth
            && matches!(self.piece, Convex::Hull(_))
            && self.lists.covers.iter().any(|cover| cover.normal.dot(facet.normal) > SAME_SIDE);
        if !(is_continued && self.take_face(facet) || self.take_if_hidden(facet)) {
            self.search(facet);
        }
    }

    /// Takes whatever is over the triangle as touching its face. Declines if that is deep, as it is for a long piece
    /// whose centre is across the plane from the end that is near.
    #[inline]
    fn take_face(&mut self, facet: &Facet) -> bool {
        self.clip(facet, facet.normal);
        let is_shallow = least_separation(&self.solids.points) >= -self.piece.inner_radius();
        if is_shallow && !self.solids.points.is_empty() {
            self.keep(facet, facet.normal, facet.triangle.corners[0], facet.height - self.piece.rounding());
        }
        is_shallow
    }

    #[inline]
    fn search(&mut self, facet: &Facet) {
        if let Some(closest) = facet.closest(self.piece, self.margin) {
            self.queue(facet, closest);
        }
    }

    #[inline]
    fn queue(&mut self, facet: &Facet, mut closest: Closest) {
        let mut rank = closest.separation;
        if closest.normal.dot(facet.normal) >= FACE_ON {
            (closest.normal, rank) = (facet.normal, rank - FLUSH);
        }
        self.lists.edges.push((*facet, closest, rank));
    }

    fn settle_edges(&mut self) {
        let mut edges = std::mem::take(&mut self.lists.edges);
        edges.sort_unstable_by(|a, b| a.2.total_cmp(&b.2).then(a.0.triangle.part.cmp(&b.0.triangle.part)));
        let count = edges.len();
        for index in 0..count {
            if !self.settle(&edges[index].0, &edges[index].1, &edges[..count]) {
                edges.push(edges[index]);
            }
        }
        for (facet, closest, _) in &edges[count..] {
            if !self.take_if_hidden(facet) {
                self.accept(facet, closest);
            }
        }
        edges.clear();
        self.lists.edges = edges;
    }

    /// Gives false for a contact that should wait, because the face of a neighbour may yet hide it.
    fn settle(&mut self, facet: &Facet, closest: &Closest, all: &[Edge]) -> bool {
        if self.take_if_hidden(facet) {
            return true;
        }
        let hides_edge = |cover: &&Cover| closest.normal != facet.normal && cover.hides(closest.on_a);
        let Some(&cover) = self.lists.covers.iter().find(hides_edge) else {
            if !(self.is_at_seam(facet, closest, all) && self.take_face(facet)) {
                self.accept(facet, closest);
            }
            return true;
        };
        // The triangle rises from a crease, so what the piece will meet is its face, not that edge.
        let is_gentle = cover.normal.dot(facet.normal) > GENTLE;
        let [a, b, c] = facet.triangle.corners;
        let faces_crease = [(a, b), (b, c), (c, a)].into_iter().any(|(from, to)| {
            cover.hides(from) && cover.hides(to) && closest.normal.dot(to - from).abs() < 0.02 * from.distance(to)
        });
        let separation = facet.height - self.piece.rounding();
        if (is_gentle || faces_crease) && separation >= cover.separation.fmin(0.0) - FLUSH {
            self.take_plane(facet);
            return true;
        }
        let is_hidden = is_gentle && closest.separation >= cover.separation;
        if is_hidden {
            self.bear(facet, cover.normal);
        }
        is_hidden
    }

    /// Whether a piece that has sunk a little is pushed out toward another triangle in the same plane.
    fn is_at_seam(&self, facet: &Facet, closest: &Closest, all: &[Edge]) -> bool {
        if closest.normal == facet.normal || !(-WELL_INSIDE * self.piece.inner_radius()..FLUSH).contains(&facet.height)
        {
            return false;
        }
        let beyond = closest.on_a + closest.normal.reject_from_normalized(facet.normal).normalize_or_zero() * FLUSH;
        all.iter().any(|(other, ..)| {
            other.normal.dot(facet.normal) >= FACE_ON
                && (other.height - facet.height).abs() <= FLUSH
                && other.is_under(beyond, 0.0)
        })
    }

    fn take_if_hidden(&mut self, facet: &Facet) -> bool {
        let hides_all =
            |cover: &&Cover| facet.triangle.corners.iter().fold(true, |all, &corner| all & cover.hides(corner));
        let Some(&Cover { normal, .. }) = self.lists.covers.iter().find(hides_all) else { return false };
        self.bear(facet, normal);
        true
    }

    /// A hidden triangle still bears whatever part of the piece is over it, along the `normal` that hides it.
    #[inline]
    fn bear(&mut self, facet: &Facet, normal: Vec3A) {
        if !matches!(self.piece, Convex::Sphere { .. }) {
            self.clip(facet, normal);
            self.patches.add(normal, &self.solids.points, self.source(facet));
        }
    }

    /// Finds the points of the piece's lowest feature that are over the triangle, seen along `axis`.
    #[inline]
    fn clip(&mut self, facet: &Facet, axis: Vec3A) {
        let (Solids { points, clipper, .. }, Lists { incident, incident_for, .. }) =
            (&mut *self.solids, &mut *self.lists);
        let lowest = if axis == facet.normal { facet.lowest } else { self.piece.support(-axis).0 };
        if !incident_for.is_some_and(|(old_axis, old_lowest)| old_lowest == lowest && old_axis.dot(axis) > SAME_SIDE) {
            self.piece.feature(-axis, lowest, incident);
            *incident_for = Some((axis, lowest));
        }
        points.clear();
        clipper.clip(&facet.triangle.corners, facet.normal, incident, axis, self.margin, points);
        // The polygon of a cap, or of a face with many corners, may leave out the lowest point.
        if incident.corners.len() == MAX_CORNERS
            && axis.dot(facet.normal) >= FACE_ON
            && least_separation(points) > facet.height + SAME_DEPTH
            && facet.is_under(facet.lowest, 0.0)
        {
            add_point(points, facet.lowest, axis, facet.height, 0.0, self.margin);
        }
    }

    /// Takes the triangle's whole plane for the obstacle.
    fn take_plane(&mut self, facet: &Facet) {
        let Solids { points, features: [incident, _], .. } = self.solids;
        self.piece.feature(-facet.normal, facet.lowest, incident);
        points.clear();
        let height = |corner: Vec3A| facet.height + facet.normal.dot(corner - facet.lowest);
        for &corner in incident.corners.iter().filter(|&&corner| height(corner) <= facet.height + SLOP) {
            add_point(points, corner, facet.normal, height(corner), incident.rounding, self.margin);
        }
        self.keep(facet, facet.normal, facet.triangle.corners[0], facet.height - self.piece.rounding());
    }

    #[inline]
    fn accept(&mut self, facet: &Facet, closest: &Closest) {
        self.solids.points.clear();
        let normal = if let Convex::Sphere { radius } = *self.piece {
            add_point(
                &mut self.solids.points,
                closest.on_b,
                closest.normal,
                closest.separation + radius,
                radius,
                f32::MAX,
            );
            closest.normal
        } else {
            let pair = Pair { a: &Convex::Triangle(facet.triangle.corners), b: self.piece, frame: &Frame::IDENTITY };
            self.solids.around(pair, closest, self.margin)
        };
        self.keep(facet, normal, closest.on_a, closest.separation);
    }

    /// Keeps the points found, and the plane through `anchor` from which the piece has `separation`.
    #[inline]
    fn keep(&mut self, facet: &Facet, normal: Vec3A, anchor: Vec3A, separation: f32) {
        self.patches.add(normal, &self.solids.points, self.source(facet));
        let is_known = |cover: &Cover| cover.normal.dot(normal) >= FACE_ON && cover.hides(anchor);
        let is_above = separation >= least_separation(&self.solids.points) - self.piece.inner_radius();
        if is_above && !self.lists.covers.is_full() && !self.lists.covers.iter().any(is_known) {
            self.lists.covers.push(Cover { normal, level: normal.dot(anchor) + FLUSH, separation });
        }
    }

    #[inline]
    fn source(&self, facet: &Facet) -> Source {
        let part = facet.triangle.part;
        let likeness = Source::likeness_for(self.piece);
        Source { parts: [part, self.piece_part], material: self.surface.material_index(part), likeness }
    }
}
