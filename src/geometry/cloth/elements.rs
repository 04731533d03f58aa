//! Turns triangles into the solver's two elements: quads, which stretch and shear, and hinges, which bend.

use super::schedule::Element;
use super::weld::area;
use crate::base::Image;
use crate::math::Real;
use crate::math::gather::FixedIndices;
use crate::math::lanes::{BATCH, Row};
use glam::Vec3;

/// The corners that each link of a quad joins: four sides, the edge that its two triangles share, and the other
/// diagonal. Neighbours in this list share no corner, so a processor works on both at once.
pub(crate) const LINKS: [[usize; 2]; 6] = [[0, 1], [2, 3], [1, 2], [3, 0], [0, 2], [1, 3]];
/// A quad is woven if the cosine at each of its corners is under this, and that of its fold over `MIN_FLATNESS`.
const MAX_SKEW: f32 = 0.4;
const MIN_FLATNESS: f32 = 0.9;
/// Radians. A hinge with less of a fold is flat.
const MIN_FOLD: f32 = 1e-3;

/// Two triangles, or a lone one whose corner 3 repeats corner 0. One gather serves six links, and an edge between two
/// quads is solved in both.
pub(super) struct Quad {
    corners: [u32; 4],
    squared_lengths: [f32; 6],
    softness: [f32; 6],
    is_woven: bool,
}

#[derive(Clone, Debug, Image)]
pub(crate) struct QuadBatch {
    pub corners: [FixedIndices; 4],
    pub squared_lengths: [Row; 6],
    /// A link's compliance over the material's; infinite where there is no link.
    pub softness: [Row; 6],
    /// 1 for a near rectangle. Its diagonals resist shear, and only by pulling, so that it can fold along either.
    pub is_woven: Row,
}

/// Corners 0 and 1 are an edge, and 2 and 3 the tips of its triangles.
pub(super) struct Hinge {
    corners: [u32; 4],
    weights: [f32; 4],
    fold: f32,
}

/// After Bergou and others, "A Quadratic Bending Model for Inextensible Surfaces": the corners' weighted sum is zero
/// while the hinge is flat, and half its square is the energy at unit rigidity.
#[derive(Clone, Debug, Image)]
pub(crate) struct HingeBatch {
    pub corners: [FixedIndices; 4],
    pub weights: [Row; 4],
    /// The length of the sum at rest, signed by the way that the hinge folds.
    pub fold: Row,
    pub is_flat: bool,
}

pub(super) struct Elements {
    pub edges: Vec<[u32; 2]>,
    pub quads: Vec<Quad>,
    pub hinges: Vec<Hinge>,
}

/// A triangle, seen from one of its edges.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Wing {
    edge: [u32; 2],
    triangle: usize,
    /// The triangle's corners, in its own winding, with the tip in the middle.
    corners: [u32; 3],
}

pub(super) fn build(rest: &[Vec3], triangles: &[[u32; 3]]) -> Elements {
    let wings_of = |(triangle, &[a, b, c]): (usize, &[u32; 3])| {
        [[a, b, c], [b, c, a], [c, a, b]].map(|corners @ [from, _, to]| Wing {
            edge: [from.min(to), from.max(to)],
            triangle,
            corners,
        })
    };
    let mut wings: Vec<Wing> = triangles.iter().enumerate().flat_map(wings_of).collect();
    wings.sort_unstable();
    let edges = wings.chunk_by(|a, b| a.edge == b.edge).map(|wings| wings[0].edge).collect();
    // More than two triangles on an edge are hinged each to the next.
    let mut pairs: Vec<&[Wing]> = wings.windows(2).filter(|pair| pair[0].edge == pair[1].edge).collect();
    let hinge =
        |pair: &&[Wing]| Hinge::new(rest, [pair[0].edge[0], pair[0].edge[1], pair[0].corners[1], pair[1].corners[1]]);
    let hinges = pairs.iter().map(hinge).collect();

    // Longest edges first, which finds the quads that a modeller's tool cut in two.
    let length = |pair: &[Wing]| rest[pair[0].edge[0] as usize].distance_squared(rest[pair[0].edge[1] as usize]);
    pairs.sort_by(|a, b| length(b).total_cmp(&length(a)));
    let (mut quads, mut is_taken) = (Vec::new(), vec![false; triangles.len()]);
    for pair in pairs {
        let ([a, b, c], d) = (pair[0].corners, pair[1].corners[1]);
        if pair.iter().all(|wing| !is_taken[wing.triangle]) {
            pair.iter().for_each(|wing| is_taken[wing.triangle] = true);
            quads.push(Quad::new(rest, [a, b, c, d]));
        }
    }
    let lone = triangles.iter().zip(is_taken).filter(|(_, is_taken)| !is_taken);
    quads.extend(lone.map(|(&[a, b, c], _)| Quad::new(rest, [a, b, c, a])));
    Elements { edges, quads, hinges }
}

impl Quad {
    fn new(rest: &[Vec3], corners: [u32; 4]) -> Self {
        let points @ [a, b, c, d] = corners.map(|vertex| rest[vertex as usize]);
        let squared_lengths = LINKS.map(|[from, to]| points[from].distance_squared(points[to]).fmax(f32::MIN_POSITIVE));
        let (first, second) = (area([a, b, c]), area([a, c, d]));
        let is_woven = second > 0.0 && is_rectangle(points);
        // With these areas behind its links, a square or an equilateral lattice has the material's moduli.
        let both = first + second;
        let diagonals = if is_woven { [4.0 * both; 2] } else { [both, 0.0] };
        let areas = [first, second, first, second, diagonals[0], diagonals[1]];
        let softness = std::array::from_fn(|link| squared_lengths[link] / areas[link]);
        Self { corners, squared_lengths, softness, is_woven }
    }
}

fn is_rectangle(points @ [a, b, c, d]: [Vec3; 4]) -> bool {
    let side = |corner: usize| (points[(corner + 1) % 4] - points[corner % 4]).normalize();
    let flatness = (b - a).cross(c - a).normalize().dot((c - a).cross(d - a).normalize());
    flatness > MIN_FLATNESS && (0..4).all(|corner| side(corner).dot(side(corner + 1)).abs() < MAX_SKEW)
}

impl Hinge {
    fn new(rest: &[Vec3], corners: [u32; 4]) -> Self {
        let [start, end, left, right] = corners.map(|vertex| rest[vertex as usize]);
        let edge = end - start;
        let along = [left, right].map(|tip| (tip - start).dot(edge) / edge.length_squared());
        let out = [left - start - edge * along[0], right - start - edge * along[1]];
        let heights = out.map(|out| out.length().fmax(1e-9));
        let scale = (2.0 * edge.length() / (heights[0] + heights[1])).sqrt();
        let tips = heights.map(|height| scale / height);
        let at_end = -(along[0] * tips[0] + along[1] * tips[1]);
        let weights = [-(tips[0] + tips[1] + at_end), at_end, tips[0], tips[1]];
        let sum = out[0] * tips[0] + out[1] * tips[1];
        let fold = sum.length().copysign(sum.dot(edge.cross(right - left)));
        Self { corners, weights, fold: if fold.abs() < MIN_FOLD * scale { 0.0 } else { fold } }
    }
}

impl Element for Quad {
    type Batch = QuadBatch;

    fn corners(&self) -> [u32; 4] {
        self.corners
    }

    fn pack(quads: &[&Self], corners: [FixedIndices; 4]) -> QuadBatch {
        QuadBatch {
            corners,
            squared_lengths: std::array::from_fn(|link| row(quads, 1.0, |quad| quad.squared_lengths[link])),
            softness: std::array::from_fn(|link| row(quads, f32::INFINITY, |quad| quad.softness[link])),
            is_woven: row(quads, 0.0, |quad| f32::from(quad.is_woven)),
        }
    }
}

impl Element for Hinge {
    type Batch = HingeBatch;

    fn corners(&self) -> [u32; 4] {
        self.corners
    }

    fn pack(hinges: &[&Self], corners: [FixedIndices; 4]) -> HingeBatch {
        HingeBatch {
            corners,
            weights: std::array::from_fn(|corner| row(hinges, 0.0, |hinge| hinge.weights[corner])),
            fold: row(hinges, 0.0, |hinge| hinge.fold),
            is_flat: hinges.iter().all(|hinge| hinge.fold == 0.0),
        }
    }
}

fn row<T>(elements: &[&T], unused: f32, value: impl Fn(&T) -> f32) -> Row {
    Row(std::array::from_fn::<_, BATCH, _>(|lane| elements.get(lane).map_or(unused, |element| value(element))))
}
