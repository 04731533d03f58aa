//! The shallowest way out of an overlap, by van den Bergen's expanding polytope.

use super::separation::{Axis, Pair};
use super::simplex::Simplex;
use arrayvec::ArrayVec;
use glam::DVec3;

const MAX_POINTS: usize = 64;
const MAX_SIDES: usize = 2 * MAX_POINTS;

struct Side {
    corners: [u8; 3],
    outward: DVec3,
    distance: f64,
}

/// Lies inside the set of differences between the pieces' points, and holds the origin.
#[derive(Default)]
struct Polytope {
    points: ArrayVec<DVec3, MAX_POINTS>,
    sides: ArrayVec<Side, MAX_SIDES>,
}

impl Polytope {
    fn add_side(&mut self, corners: [u8; 3]) -> Option<()> {
        let [a, b, c] = corners.map(|corner| self.points[usize::from(corner)]);
        let outward = (b - a).cross(c - a).try_normalize()?;
        self.sides.try_push(Side { corners, outward, distance: outward.dot(a) }).ok()
    }

    /// Takes in a point outside. Gives nothing when out of room or precision.
    fn expand(&mut self, point: DVec3, tolerance: f64) -> Option<()> {
        let apex = self.points.len() as u8;
        self.points.try_push(point).ok()?;
        let mut horizon = ArrayVec::<[u8; 2], MAX_SIDES>::new();
        for index in (0..self.sides.len()).rev() {
            if self.sides[index].outward.dot(point) > self.sides[index].distance + 1e-3 * tolerance {
                let [a, b, c] = self.sides.swap_remove(index).corners;
                for [from, to] in [[a, b], [b, c], [c, a]] {
                    match horizon.iter().position(|&edge| edge == [to, from]) {
                        Some(shared) => drop(horizon.swap_remove(shared)),
                        None => horizon.try_push([from, to]).ok()?,
                    }
                }
            }
        }
        horizon.into_iter().try_for_each(|[from, to]| self.add_side([from, to, apex]))
    }
}

impl Pair<'_> {
    /// The axis of least overlap, or one near it, given a simplex that holds the origin.
    pub(super) fn shallowest_axis(&self, simplex: &mut Simplex) -> Axis {
        let tolerance = self.tolerance();
        if let Some(touching) = self.inflate(simplex, tolerance) {
            return touching;
        }
        let mut polytope = Polytope::default();
        let [a, b, c, d] = simplex.vertices.map(|vertex| vertex.point);
        polytope.points.extend(if (b - a).cross(c - a).dot(d - a) > 0.0 { [a, c, b, d] } else { [a, b, c, d] });
        for corners in [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]] {
            polytope.add_side(corners);
        }
        let mut best = Axis { direction: DVec3::Y, separation: self.support(DVec3::Y).point.y };
        while let Some(side) = polytope.sides.iter().min_by(|a, b| a.distance.total_cmp(&b.distance)) {
            let direction = -side.outward;
            let point = self.support(direction).point;
            if direction.dot(point) > best.separation {
                best = Axis { direction, separation: direction.dot(point) };
            }
            if -best.separation <= side.distance + 10.0 * tolerance || polytope.expand(point, tolerance).is_none() {
                break;
            }
        }
        best
    }

    /// Grows the simplex to a tetrahedron, unless it finds an axis along which the cores only touch.
    fn inflate(&self, simplex: &mut Simplex, tolerance: f64) -> Option<Axis> {
        while simplex.count < 4 {
            let [a, b, c, _] = simplex.vertices.map(|vertex| vertex.point);
            let direction = match simplex.count {
                0 | 1 => DVec3::Y,
                2 => (b - a).normalize_or(DVec3::X).any_orthonormal_vector(),
                _ => (b - a).cross(c - a).normalize_or(DVec3::Y),
            };
            let vertex = self.support(direction);
            let separation = direction.dot(vertex.point);
            if separation > -4.0 * tolerance {
                return Some(Axis { direction, separation });
            }
            simplex.push(vertex);
        }
        None
    }
}
