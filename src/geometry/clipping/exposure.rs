//! The side of a solid that faces a point, in small patches.

use super::facets::placement;
use super::polytope::{HalfSpace, Polytope, area_vector};
use crate::geometry::convex::triangle_normal;
use crate::geometry::shape::Shape;
use crate::math::{Pose, Real};
use glam::{DVec3, Vec3};

#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub centre: DVec3,
    pub normal: DVec3,
    pub area: f64,
}

/// It holds only memory to work in.
#[derive(Default)]
pub(crate) struct Exposure {
    polytope: Polytope,
    spare: Polytope,
}

impl Exposure {
    /// Calls `visit` with the patches that face `eye`, and with the piece that each is on. They have no edge longer
    /// than `grain`, and are within `reach` of the origin along each axis.
    pub fn for_each_patch(
        &mut self,
        solid: &Shape,
        pose: &Pose,
        eye: DVec3,
        [grain, reach]: [f64; 2],
        visit: &mut dyn FnMut(u32, Patch),
    ) {
        let (place, way) = (placement(pose), (eye - pose.position).normalize_or(DVec3::Y));
        for (part, piece) in (0..).zip(solid.pieces()) {
            self.polytope.shape_as(piece, &place, way);
            if pose.position.length() + f64::from(solid.outer_radius()) > reach {
                let sides = DVec3::AXES.map(|axis| [axis, -axis].map(|normal| HalfSpace { normal, offset: reach }));
                self.polytope.cut(sides.as_flattened(), &mut self.spare);
            }
            for (corners, is_skin) in self.polytope.faces() {
                let normal = area_vector(corners).normalize_or_zero();
                if is_skin && normal.dot(eye - corners[0]) > 0.0 {
                    divide_face(corners, grain, &mut |centre, area| visit(part, Patch { centre, normal, area }));
                }
            }
        }
    }
}

/// The patches are as symmetric as the face is, so that a square blow gives no spin.
fn divide_face(corners: &[DVec3], grain: f64, visit: &mut dyn FnMut(DVec3, f64)) {
    let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
    if let &[a, b, c] = corners {
        divide_triangle([a, b, c], grain, visit);
    } else if corners.iter().all(|corner| corner.distance(middle) <= 0.5 * grain) {
        visit(middle, area_vector(corners).length());
    } else {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        edges.for_each(|(&from, &to)| divide_triangle([middle, from, to], grain, visit));
    }
}

fn divide_triangle([a, b, c]: [DVec3; 3], grain: f64, visit: &mut dyn FnMut(DVec3, f64)) {
    if a.distance(b).fmax(b.distance(c)).fmax(c.distance(a)) <= grain {
        return visit((a + b + c) / 3.0, area_vector(&[a, b, c]).length());
    }
    let [ab, bc, ca] = [a.midpoint(b), b.midpoint(c), c.midpoint(a)];
    for quarter in [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]] {
        divide_triangle(quarter, grain, visit);
    }
}

impl Shape {
    /// Whether the point is in a solid.
    pub fn contains(&self, point: Vec3) -> bool {
        !self.is_surface() && self.nearest(point, 0.0).is_some()
    }

    /// The normal of a surface's triangle, on the side from which its corners run anticlockwise.
    pub fn front_of(&self, part: u32) -> Option<Vec3> {
        let surface = self.surface()?;
        Some((triangle_normal(&surface.triangle(part)?) * surface.scale().element_product().signum()).into())
    }

    /// Whether a piece other than `part` is in the way from a point on that one.
    pub fn hides(&self, part: u32, point: Vec3, way: Vec3) -> bool {
        let mut others = (0..).zip(self.pieces()).filter(|&(other, _)| other != part);
        others.any(|(_, piece)| piece.cast_ray(point.into(), way.into(), 1.0).is_some())
    }
}
