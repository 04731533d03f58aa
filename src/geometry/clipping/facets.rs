//! Convex pieces as polytopes. A round one becomes a stack of rings that has its exact volume.

use super::polytope::Polytope;
use crate::geometry::convex::Convex;
use crate::math::Pose;
use arrayvec::ArrayVec;
use glam::{DAffine3, DMat3, DVec2, DVec3};
use std::f64::consts::PI;

/// Of a ring. With 16, it strays from its circle by 1.3% of the radius at most.
pub(super) const SIDES: usize = 16;
/// The cosine and the sine of half a side's angle, and of a quarter.
pub(super) const HALF_SIDE: DVec2 = DVec2::new(0.980_785_280_403_230_4, 0.195_090_322_016_128_25);
const QUARTER_SIDE: DVec2 = DVec2::new(0.995_184_726_672_196_9, 0.098_017_140_329_560_6);

/// Each ring's radius and height, from the bottom up.
type Profile = ArrayVec<DVec2, SIDES>;

pub(super) fn placement(pose: &Pose) -> DAffine3 {
    DAffine3::from_rotation_translation(pose.rotation.as_dquat().normalize(), pose.position)
}

/// Unit vectors from `first` on, twice the angle of `half_step` apart.
pub(super) fn bearings(first: DVec2, half_step: DVec2) -> impl Iterator<Item = DVec2> {
    let step = half_step.rotate(half_step);
    std::iter::successors(Some(first), move |&bearing| Some(step.rotate(bearing)))
}

/// Axes whose y is `axis`, and whose x is as near to `toward` as can be.
pub(super) fn axes_about(axis: DVec3, toward: DVec3) -> DMat3 {
    let z = toward.cross(axis);
    let z = if z.length_squared() > 1e-12 { z.normalize() } else { axis.any_orthonormal_vector() };
    DMat3::from_cols(axis.cross(z), axis, z)
}

/// A ball of `radius` that is cut at its equator and pulled apart, with twice `rings` rings.
fn rounded(half_height: f32, radius: f32, half_step: DVec2, rings: usize) -> Profile {
    let dome = || bearings(half_step, half_step).take(rings).map(|ring| DVec2::new(ring.x / half_step.x, ring.y));
    let frustum = |(a, b): (DVec2, DVec2)| (b.y - a.y) * (a.x * a.x + a.x * b.x + b.x * b.x) / 3.0;
    let stretch = (2.0 / 3.0) / (half_step.y + dome().zip(dome().skip(1)).map(frustum).sum::<f64>());
    let scale = DVec2::new(1.0, stretch) * f64::from(radius);
    let top: Profile = dome().map(|ring| ring * scale + DVec2::Y * f64::from(half_height)).collect();
    top.iter().rev().map(|ring| ring.with_y(-ring.y)).chain(top.iter().copied()).collect()
}

impl Polytope {
    /// Becomes `piece`. The facets of a round one are turned to `up`, and not with the piece, so that it rolls smoothly.
    pub fn shape_as(&mut self, piece: &Convex, place: &DAffine3, up: DVec3) {
        self.clear();
        let about = |axis| DAffine3::from_mat3_translation(axes_about(axis, up), place.translation);
        match *piece {
            Convex::Sphere { radius } => self.add_rings(&rounded(0.0, radius, QUARTER_SIDE, SIDES / 2), &about(up)),
            Convex::Capsule { half_height, radius } => {
                self.add_rings(&rounded(half_height, radius, HALF_SIDE, SIDES / 4), &about(place.y_axis));
            }
            Convex::Cylinder { half_height, radius } => {
                let profile = [-half_height, half_height].map(|height| DVec2::new(radius.into(), height.into()));
                self.add_rings(&profile, &about(place.y_axis));
            }
            Convex::Cuboid { .. } => {
                let corners: [DVec3; 8] =
                    std::array::from_fn(|id| place.transform_point3(piece.corner(id as u16).as_dvec3()));
                for face in [[0, 2, 6, 4], [1, 5, 7, 3], [0, 4, 5, 1], [2, 3, 7, 6], [0, 1, 3, 2], [4, 6, 7, 5]] {
                    self.add_skin(face.map(|corner| corners[corner]));
                }
            }
            Convex::Hull(ref hull) => {
                for triangle in hull.triangles() {
                    self.add_skin(triangle.map(|corner| place.transform_point3(corner.as_dvec3())));
                }
            }
            Convex::Triangle(_) => {}
        }
    }

    /// Each ring has the area of its circle.
    fn add_rings(&mut self, profile: &[DVec2], place: &DAffine3) {
        let widening = (PI / (SIDES as f64 * HALF_SIDE.x * HALF_SIDE.y)).sqrt();
        let spokes = bearings(HALF_SIDE, HALF_SIDE).map(|way| (place.x_axis * way.x - place.z_axis * way.y) * widening);
        let spokes: ArrayVec<DVec3, SIDES> = spokes.take(SIDES).collect();
        let corner =
            |ring: DVec2, side: usize| place.translation + place.y_axis * ring.y + spokes[side % SIDES] * ring.x;
        self.add_skin((0..SIDES).rev().map(|side| corner(profile[0], side)));
        self.add_skin((0..SIDES).map(|side| corner(profile[profile.len() - 1], side)));
        for (&lower, &upper) in profile.iter().zip(&profile[1..]) {
            for side in 0..SIDES {
                self.add_skin([
                    corner(lower, side),
                    corner(lower, side + 1),
                    corner(upper, side + 1),
                    corner(upper, side),
                ]);
            }
        }
    }
}
