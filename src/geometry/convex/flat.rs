//! Gives a thickness to points that lie in one plane or on one line, as a wall's or a leaf's do in real assets.

use crate::base::memory;
use crate::geometry::error::MIN_LENGTH;
use crate::math::{Real, SLOP};
use glam::{DMat2, DMat3, DVec2, DVec3, Vec3};

/// Points are flat if they are thinner than both this share of their length and these metres. With more, a playing card
/// or a steel sheet would lose its own mass. With less, an exporter's rounding would pass for a body.
const FLAT: [f64; 2] = [1e-3, 0.999e-3];
/// Thicker points are flat too if they are thinner than the first share of their width, and their hull fills less than
/// the second of a plate that thick. Such crumpled sheets slip through each other. With more of either, a blade or a
/// bevelled pane would lose its own mass.
const NOISY: [f64; 2] = [0.01, 0.9];
/// The thickness that they get: this share of their length, up to these metres. With more, a flat floor would stand
/// visibly proud. With less, contacts would let it sink by much of its thickness.
const THICKNESS: [f64; 2] = [0.01, 2.0 * SLOP as f64];
/// As a share of the length, and of the greatest coordinate: a hull that is thinner cannot be cooked, or stored.
const LEAST: [f64; 2] = [4e-5, 8.0 * f32::EPSILON as f64];

/// The box round some points, along their length, their width and their normal.
pub(super) struct Spread {
    origin: DVec3,
    axes: DMat3,
    /// From `origin`, in `axes`.
    middle: DVec3,
    size: DVec3,
}

impl Spread {
    /// None if the points are all in one place.
    pub fn of(points: &[Vec3]) -> Option<Self> {
        let origin = points.iter().map(|point| point.as_dvec3()).sum::<DVec3>() / points.len() as f64;
        let arms = points.iter().map(|point| point.as_dvec3() - origin);
        let axes = level_out(rough_axes(arms.clone())?, arms.clone());
        let places = arms.map(|arm| axes.transpose() * arm);
        let (min, max) = places.fold((DVec3::MAX, DVec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
        (max.x - min.x >= f64::from(MIN_LENGTH)).then_some(Self {
            origin,
            axes,
            middle: 0.5 * (min + max),
            size: max - min,
        })
    }

    fn least_thickness(&self) -> f64 {
        (LEAST[0] * self.size.x).fmax(LEAST[1] * (self.origin.abs().max_element() + self.size.x))
    }

    pub fn normal(&self) -> DVec3 {
        self.axes.z_axis
    }

    pub fn is_flat(&self) -> bool {
        self.size.z < (FLAT[0] * self.size.x).fmin(FLAT[1]).fmax(self.least_thickness())
    }

    pub fn may_be_noise(&self) -> bool {
        self.size.z < (NOISY[0] * self.size.y).fmin(THICKNESS[1])
    }

    /// For a hull that has this `share` of the volume that thickening gives, and this least `depth` behind a face. That is
    /// a true sheet's thickness even if repeated points have tilted the axes.
    pub fn is_uneven(&self, share: f32, depth: f32) -> bool {
        f64::from(share) * self.thickness() < NOISY[1] * self.size.z.fmin(depth.into())
    }

    fn thickness(&self) -> f64 {
        let least = (2.0 * self.least_thickness()).fmax(2.0 * f64::from(MIN_LENGTH)).fmax(self.size.z);
        (THICKNESS[0] * self.size.x).fmin(THICKNESS[1]).fmax(least)
    }

    /// The corners of a plate with the outline of `points`, half on each side of them. If they are narrower than that is
    /// thick, it is a square rod.
    pub fn thicken(&self, points: impl Iterator<Item = Vec3>) -> Vec<Vec3> {
        let half = 0.5 * self.thickness();
        let outline: Vec<DVec2> = if self.size.y < 2.0 * half {
            let reach = DVec2::new(half.fmax(0.5 * self.size.x), half);
            [DVec2::ONE, DVec2::NEG_ONE]
                .iter()
                .flat_map(|&way| [way, way.perp()])
                .map(|way| self.middle.truncate() + reach * way)
                .collect()
        } else {
            memory::collect(points.map(|point| (self.axes.transpose() * (point.as_dvec3() - self.origin)).truncate()))
        };
        let corner = |place: DVec2, side: f64| (self.origin + self.axes * place.extend(self.middle.z + side)).as_vec3();
        memory::collect(outline.into_iter().flat_map(|place| [corner(place, -half), corner(place, half)]))
    }
}

/// The axes of a large triangle of the points, with x along its first side.
fn rough_axes(points: impl Iterator<Item = DVec3> + Clone) -> Option<DMat3> {
    let farthest =
        |distance: &dyn Fn(DVec3) -> f64| points.clone().max_by(|a, b| distance(*a).total_cmp(&distance(*b)));
    let a = farthest(&|point| point.length_squared())?;
    let x = (farthest(&|point| point.distance_squared(a))? - a).try_normalize()?;
    let across = x.cross(farthest(&|point| x.cross(point - a).length_squared())? - a);
    // On a line, that is rounding and has any direction.
    let z = across.reject_from_normalized(x).try_normalize().unwrap_or_else(|| x.any_orthonormal_vector());
    Some(DMat3::from_cols(x, z.cross(x), z))
}

/// Tilts `axes` to the plane that fits best by least squares, since noise tilts a triangle. The points' mean is zero.
fn level_out(axes: DMat3, points: impl Iterator<Item = DVec3>) -> DMat3 {
    let (mut spread, mut rise) = (DMat2::ZERO, DVec2::ZERO);
    for point in points.map(|point| axes.transpose() * point) {
        spread += DMat2::from_cols(point.truncate() * point.x, point.truncate() * point.y);
        rise += point.truncate() * point.z;
    }
    if spread.determinant() <= 1e-12 * spread.x_axis.x * spread.x_axis.x {
        return axes;
    }
    let z = axes * (spread.inverse() * -rise).extend(1.0).normalize();
    let x = axes.x_axis.reject_from_normalized(z).normalize();
    DMat3::from_cols(x, z.cross(x), z)
}
