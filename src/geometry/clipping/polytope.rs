//! A convex polyhedron as a list of polygons, which a plane can cut.

use crate::math::Real;
use glam::DVec3;

/// Metres. A face that an earlier cut made lies this near to the same plane, and a second cut would shred it.
const ROUNDING: f64 = 1e-9;

/// It keeps the points `p` with `normal.dot(p) <= offset`.
#[derive(Clone, Copy)]
pub(super) struct HalfSpace {
    pub normal: DVec3,
    pub offset: f64,
}

impl HalfSpace {
    /// How far outside it a point is.
    #[inline]
    pub fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    pub fn complement(&self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }
}

#[derive(Clone, Copy)]
struct Face {
    /// Where its corners end in the list.
    end: usize,
    /// It is part of the solid's own surface, and no cut has made it.
    is_skin: bool,
}

#[derive(Default)]
pub(super) struct Polytope {
    /// Each face's, anticlockwise from outside.
    corners: Vec<DVec3>,
    faces: Vec<Face>,
    /// The corners of the face that a cut is making, each after its bearing.
    rim: Vec<(f64, DVec3)>,
}

impl Polytope {
    pub fn clear(&mut self) {
        self.corners.clear();
        self.faces.clear();
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.corners.clone_from(&other.corners);
        self.faces.clone_from(&other.faces);
    }

    pub fn is_empty(&self) -> bool {
        self.faces.is_empty()
    }

    pub fn add_skin(&mut self, corners: impl IntoIterator<Item = DVec3>) {
        self.corners.extend(corners);
        self.close_face(true);
    }

    fn close_face(&mut self, is_skin: bool) {
        let start = self.faces.last().map_or(0, |face| face.end);
        match self.corners.len() - start {
            0..3 => self.corners.truncate(start),
            _ => self.faces.push(Face { end: self.corners.len(), is_skin }),
        }
    }

    /// The corners of each, and whether it is skin.
    pub fn faces(&self) -> impl Iterator<Item = (&[DVec3], bool)> {
        let mut start = 0;
        self.faces
            .iter()
            .map(move |face| (&self.corners[std::mem::replace(&mut start, face.end)..face.end], face.is_skin))
    }

    /// Becomes the part of `whole` that is in `half`, by Sutherland and Hodgman's clipping of each face.
    pub fn cut_from(&mut self, whole: &Self, half: &HalfSpace) {
        let heights = whole.corners.iter().map(|&corner| half.height_of(corner));
        let (least, most) = heights.fold((f64::MAX, f64::MIN), |(least, most), at| (least.fmin(at), most.fmax(at)));
        self.clear();
        if least > -ROUNDING {
            return;
        }
        if most < ROUNDING {
            return self.copy_from(whole);
        }
        self.rim.clear();
        for (corners, is_skin) in whole.faces() {
            let mut from = corners[corners.len() - 1];
            let mut from_height = half.height_of(from);
            for &to in corners {
                let to_height = half.height_of(to);
                if (from_height < 0.0) != (to_height < 0.0) {
                    let crossing = from + (to - from) * (from_height / (from_height - to_height));
                    self.corners.push(crossing);
                    self.rim.extend((to_height < 0.0).then_some((0.0, crossing)));
                }
                self.corners.extend((to_height < 0.0).then_some(to));
                (from, from_height) = (to, to_height);
            }
            self.close_face(is_skin);
        }
        self.close_cut(half.normal);
    }

    /// Keeps only what is in all of `halves`.
    pub fn cut(&mut self, halves: &[HalfSpace], spare: &mut Self) {
        for half in halves {
            spare.cut_from(self, half);
            std::mem::swap(self, spare);
        }
    }

    fn close_cut(&mut self, normal: DVec3) {
        let middle = self.rim.iter().map(|corner| corner.1).sum::<DVec3>() / self.rim.len().max(1) as f64;
        let across = normal.any_orthonormal_vector();
        for (bearing, corner) in &mut self.rim {
            let (x, y) = (across.dot(*corner - middle), normal.cross(across).dot(*corner - middle));
            // It grows with the angle, and needs no arc tangent.
            *bearing = (1.0 - x / (x.abs() + y.abs()).fmax(f64::MIN_POSITIVE)).copysign(y);
        }
        self.rim.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        self.corners.extend(self.rim.iter().map(|corner| corner.1));
        self.close_face(false);
    }
}

/// Along a polygon's normal, and as long as its area.
pub(super) fn area_vector(corners: &[DVec3]) -> DVec3 {
    corners[1..].windows(2).map(|edge| (edge[0] - corners[0]).cross(edge[1] - corners[0])).sum::<DVec3>() * 0.5
}
