//! The simplex of Gilbert, Johnson and Keerthi's distance method. It is kept in `f64`, which costs no more than
//! scalar `f32` and keeps normals exact for touching shapes and for a small shape on a huge one.

use crate::math::Real;
use glam::DVec3;

/// A point of B less a point of A, with the ids of the two.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vertex {
    pub point: DVec3,
    pub on_a: glam::Vec3,
    pub ids: [u16; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Simplex {
    pub vertices: [Vertex; 4],
    /// The weights of the vertices in the point that `reduce` last gave.
    pub weights: [f64; 3],
    pub count: usize,
}

impl Simplex {
    #[inline]
    pub fn push(&mut self, vertex: Vertex) {
        self.vertices[self.count & 3] = vertex;
        self.count += 1;
    }

    #[inline]
    pub fn used(&self) -> &[Vertex] {
        &self.vertices[..self.count]
    }

    /// Keeps the vertices that span the point nearest to `target`, and gives the way from `target` to that point.
    /// Gives nothing, and keeps all four, if they enclose `target`.
    #[inline(always)]
    pub fn reduce(&mut self, target: DVec3) -> Option<DVec3> {
        let at = |index: usize| self.vertices[index].point - target;
        let (way, weights) = match self.count {
            1 => (at(0), [1.0, 0.0, 0.0]),
            2 => nearest_on_segment(at(0), at(1)),
            3 => nearest_on_triangle(at(0), at(1), at(2)),
            _ => self.drop_to_nearest_side(target)?,
        };
        self.count = 0;
        for (index, weight) in weights.into_iter().enumerate() {
            if weight > 0.0 {
                self.weights[self.count] = weight;
                if index != self.count {
                    self.vertices[self.count] = self.vertices[index];
                }
                self.count += 1;
            }
        }
        (self.count > 0).then_some(way)
    }

    /// Moves the side of the tetrahedron that is nearest to `target` to the first three places.
    fn drop_to_nearest_side(&mut self, target: DVec3) -> Option<(DVec3, [f64; 3])> {
        let [a, b, c, d] = self.vertices.map(|vertex| vertex.point - target);
        let (ab, cd) = (a.cross(b), c.cross(d));
        // Each is the target's weight for one vertex, times the volume; a negative weight puts it beyond the far side.
        let shares = [b.dot(cd), -a.dot(cd), d.dot(ab), -c.dot(ab)];
        let volume: f64 = shares.iter().sum();
        let (mut best, mut least) = (None, f64::INFINITY);
        for (dropped, [p, q, r]) in [[d, b, c], [a, d, c], [a, b, d], [a, b, c]].into_iter().enumerate() {
            if shares[dropped] * volume <= 0.0 {
                let nearest = nearest_on_triangle(p, q, r);
                if nearest.0.length_squared() < least {
                    (best, least) = (Some((dropped, nearest)), nearest.0.length_squared());
                }
            }
        }
        let (dropped, nearest) = best?;
        self.vertices[dropped] = self.vertices[3];
        Some(nearest)
    }
}

#[inline(always)]
fn nearest_on_segment(a: DVec3, b: DVec3) -> (DVec3, [f64; 3]) {
    let edge = b - a;
    let share = (-a.dot(edge) / edge.length_squared().fmax(1e-200)).clamp(0.0, 1.0);
    (a + edge * share, [1.0 - share, share, 0.0])
}

/// The point nearest to the origin, and the corners' weights in it.
#[inline(always)]
fn nearest_on_triangle(a: DVec3, b: DVec3, c: DVec3) -> (DVec3, [f64; 3]) {
    let (ab, ac) = (b - a, c - a);
    let normal = ab.cross(ac);
    let (area, turn) = (normal.length_squared(), normal.cross(a));
    let (of_b, of_c) = (-turn.dot(ac), turn.dot(ab));
    let of_a = area - of_b - of_c;
    let is_sliver = area <= 1e-20 * ab.length_squared() * ac.length_squared();
    if of_a.fmin(of_b).fmin(of_c) >= 0.0 && !is_sliver {
        let scale = area.recip();
        return (normal * (normal.dot(a) * scale), [of_a * scale, of_b * scale, of_c * scale]);
    }
    let (on_ab, on_ac, on_bc) = (nearest_on_segment(a, b), nearest_on_segment(a, c), nearest_on_segment(b, c));
    let [to_ab, to_ac, to_bc] = [on_ab.0, on_ac.0, on_bc.0].map(DVec3::length_squared);
    if to_ab <= to_ac.fmin(to_bc) {
        on_ab
    } else if to_ac <= to_bc {
        (on_ac.0, [on_ac.1[0], 0.0, on_ac.1[1]])
    } else {
        (on_bc.0, [0.0, on_bc.1[0], on_bc.1[1]])
    }
}
