//! What a rigid shape looks like to the edges and faces of cloth: its ridges and tips.
//!
//! Where a triangle and a shape are nearest, either the triangle has a vertex, or the shape has an edge, a corner or a
//! curve. Vertices have their planes, so a flat side needs nothing more.

use crate::geometry::Shape;
use crate::geometry::convex::Convex;
use crate::geometry::frame::{Extent, Frame};
use crate::geometry::shape::Form;
use crate::math::{Bounds, Offset, Real, Vec3A};
use std::f32::consts::{PI, TAU};

/// A cylinder's rim is a polygon of this many sides: fewer would show, and more cost time.
const RIM_SIDES: [f32; 2] = [8.0, 64.0];
/// The share of the clearance by which that polygon, or a bend that is left out, may differ from the shape.
const ROUGHNESS: f32 = 0.125;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RidgeKind {
    /// Meets the cloth's edges.
    Edge,
    /// The same, but not with its ends: a cylinder's side.
    Tube,
    /// Both ends are one point, which meets the cloth's faces.
    Tip,
}

/// A segment, grown by a radius.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ridge {
    pub kind: RidgeKind,
    pub ends: [Vec3A; 2],
    pub radius: f32,
    /// A unit vector that leads from it into the shape, or zero if the shape is all around it.
    pub inward: Vec3A,
}

/// How finely a cloth feels a shape.
#[derive(Clone, Copy)]
pub(crate) struct Grain {
    pub longest_edge: f32,
    /// The distance that edges and faces keep.
    pub clearance: f32,
}

/// A list of ridges, and the memory for finding more.
#[derive(Clone, Default)]
pub(crate) struct Ridges {
    pub found: Vec<Ridge>,
    /// Each side of each triangle, and the way from it to the third corner.
    wings: Vec<([Vec3A; 2], Vec3A)>,
    /// Each end of each edge, the direction of the edge from there, and whether that is a ridge.
    spokes: Vec<(Vec3A, Vec3A, bool)>,
}

fn key(point: Vec3A) -> [u32; 3] {
    (point + 0.0).to_array().map(f32::to_bits)
}

impl Ridges {
    /// Adds those of `shape` that may be in `bounds`, in its own frame. `place` puts that in the frame of the bounds.
    pub fn add(&mut self, shape: &Shape, place: &Offset, bounds: &Bounds, grain: Grain) {
        let region = Frame::new(place).inverse().enclose(&Extent::between(bounds.min.into(), bounds.max.into()));
        if let Form::Surface(surface) = &shape.form {
            surface.for_each_in(&region, |triangle| self.add_wings(triangle.corners));
            self.join_wings(&region, grain);
            self.add_tips(&region);
        }
        for piece in shape.pieces().iter().filter(|piece| piece.extent().gap(&region) <= 0.0) {
            self.add_piece(piece, &region, grain);
            self.add_tips(&region);
        }
    }

    fn add_piece(&mut self, piece: &Convex, region: &Extent, grain: Grain) {
        match *piece {
            Convex::Sphere { radius } => self.add_round(RidgeKind::Edge, 0.0, radius, region),
            Convex::Capsule { half_height, radius } => self.add_round(RidgeKind::Edge, half_height, radius, region),
            Convex::Cylinder { half_height, radius } => {
                self.add_round(RidgeKind::Tube, half_height, radius, region);
                self.add_rims(half_height, radius, region, grain);
            }
            Convex::Cuboid { .. } => {
                let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| [from, from | bit]));
                for ends in edges.filter(|[from, to]| from != to).map(|ids| ids.map(|id| piece.corner(id))) {
                    self.add_edge(ends, Some(-(ends[0].signum() + ends[1].signum())), region);
                }
            }
            Convex::Hull(ref hull) => {
                hull.edges().zip(hull.inwards()).for_each(|(ends, inward)| self.add_edge(ends, Some(inward), region));
            }
            Convex::Triangle(_) => {}
        }
    }

    fn add_round(&mut self, kind: RidgeKind, half_height: f32, radius: f32, region: &Extent) {
        let ends = [Vec3A::NEG_Y * half_height, Vec3A::Y * half_height];
        self.keep(Ridge { kind, ends, radius, inward: Vec3A::ZERO }, region);
        if kind == RidgeKind::Edge {
            for &end in &ends[..1 + usize::from(half_height > 0.0)] {
                self.keep(Ridge { kind: RidgeKind::Tip, ends: [end; 2], radius, inward: Vec3A::ZERO }, region);
            }
        }
    }

    fn add_rims(&mut self, half_height: f32, radius: f32, region: &Extent, grain: Grain) {
        // A side of a polygon of n is r π² / 2 n² inside its circle.
        let sides =
            (PI * (radius / (2.0 * ROUGHNESS * grain.clearance)).sqrt()).ceil().clamp(RIM_SIDES[0], RIM_SIDES[1]);
        let out = |corner: u32| {
            let (sine, cosine) = libm::sincosf(TAU * (corner as f32 % sides) / sides);
            Vec3A::new(cosine, 0.0, sine)
        };
        for [from, to] in (0..sides as u32).map(|corner| [out(corner), out(corner + 1)]) {
            for up in [Vec3A::Y, Vec3A::NEG_Y] {
                let ends = [from, to].map(|out| out * radius + up * half_height);
                let inward = -((from + to).normalize() + up).normalize();
                self.keep(Ridge { kind: RidgeKind::Edge, ends, radius: 0.0, inward }, region);
                let inward = -(from + up).normalize();
                self.keep(Ridge { kind: RidgeKind::Tip, ends: [ends[0]; 2], radius: 0.0, inward }, region);
            }
        }
    }

    fn add_wings(&mut self, [a, b, c]: [Vec3A; 3]) {
        for [from, to, third] in [[a, b, c], [b, c, a], [c, a, b]] {
            let ends = if key(from) < key(to) { [from, to] } else { [to, from] };
            self.wings.push((ends, (third - from).reject_from_normalized((to - from).normalize_or_zero())));
        }
    }

    /// An edge between two triangles is no ridge if the surface bends too little there to rise between vertices.
    fn join_wings(&mut self, region: &Extent, grain: Grain) {
        let mut wings = std::mem::take(&mut self.wings);
        wings.sort_unstable_by_key(|&(ends, way)| (ends.map(key), key(way)));
        for wings in wings.chunk_by(|a, b| a.0 == b.0) {
            let inward: Vec3A = wings.iter().map(|wing| wing.1.normalize_or_zero()).sum();
            let width = wings.iter().map(|wing| wing.1.length()).fold(f32::MAX, f32::fmin);
            // One bend rises by a quarter of its angle times the span, and narrow triangles put several under a span.
            let rise = 0.25 * inward.length() * grain.longest_edge * (0.5 * grain.longest_edge / width).fmax(1.0);
            self.add_edge(wings[0].0, (rise > ROUGHNESS * grain.clearance).then_some(inward), region);
        }
        wings.clear();
        self.wings = wings;
    }

    /// The edge is a ridge if it has an `inward`.
    fn add_edge(&mut self, ends @ [from, to]: [Vec3A; 2], inward: Option<Vec3A>, region: &Extent) {
        let along = (to - from).normalize_or_zero();
        self.spokes.extend([(from, along, inward.is_some()), (to, -along, inward.is_some())]);
        if let Some(inward) = inward.map(|inward| inward.reject_from_normalized(along).normalize_or_zero()) {
            self.keep(Ridge { kind: RidgeKind::Edge, ends, radius: 0.0, inward }, region);
        }
    }

    /// Each point at which a ridge ends is a tip.
    fn add_tips(&mut self, region: &Extent) {
        let mut spokes = std::mem::take(&mut self.spokes);
        spokes.retain(|spoke| region.gap(&Extent::between(spoke.0, spoke.0)) <= 0.0);
        spokes.sort_unstable_by_key(|spoke| (key(spoke.0), key(spoke.1)));
        for spokes in spokes.chunk_by(|a, b| a.0 == b.0).filter(|spokes| spokes.iter().any(|spoke| spoke.2)) {
            let inward = spokes.iter().map(|spoke| spoke.1).sum::<Vec3A>().normalize_or_zero();
            self.found.push(Ridge { kind: RidgeKind::Tip, ends: [spokes[0].0; 2], radius: 0.0, inward });
        }
        spokes.clear();
        self.spokes = spokes;
    }

    fn keep(&mut self, ridge: Ridge, region: &Extent) {
        if Extent::of(ridge.ends).gap(region) <= ridge.radius {
            self.found.push(ridge);
        }
    }
}
