//! The manifold of two convex pieces.

use super::boxes::{self, Outcome};
use super::clip::{Clipper, add_point, clip_segments};
use super::manifold::{Points, SAME_DEPTH, least_separation};
use crate::geometry::convex::{Closest, Convex, Feature, Pair, PairCache};
use crate::geometry::frame::Frame;
use crate::math::{Real, Vec3A};

/// The square of the angle within which an axis found by iteration on a curved side is taken for a face's normal.
const SNAP: f32 = 2e-5;

/// The normal from A to B of the points that were found, or else a lower bound on the distance.
pub(super) type Found = Result<Vec3A, f32>;

/// Room to work in, and the points found.
#[derive(Default)]
pub(super) struct Solids {
    pub points: Points,
    pub features: [Feature; 2],
    pub clipper: Clipper,
}

impl Solids {
    /// Replaces `points` by those within `margin`, in A's frame.
    #[inline]
    pub fn collide(&mut self, pair: Pair, margin: f32, cache: &mut PairCache) -> Found {
        self.points.clear();
        let Pair { a, b, frame } = pair;
        let closest = match (a, b) {
            (Convex::Cuboid { half: a }, Convex::Cuboid { half: b }) => {
                match boxes::collide(*a, *b, frame, margin, &mut self.points) {
                    Outcome::Touching(normal) => return Ok(normal),
                    Outcome::Crossed(closest) => closest,
                    Outcome::Apart(distance) => return Err(distance),
                    Outcome::Unsure(axis) => pair.closest_near(margin, axis, cache)?,
                }
            }
            (Convex::Hull(_), Convex::Hull(_) | Convex::Sphere { .. }) | (Convex::Sphere { .. }, Convex::Hull(_)) => {
                pair.closest(margin, cache)?
            }
            (_, Convex::Sphere { radius }) => return self.with_sphere(a, frame.translation, *radius, margin),
            (Convex::Sphere { radius }, _) => {
                let found = self.with_sphere(b, frame.inverse().translation, *radius, margin);
                return self.turned_round(found, frame);
            }
            (Convex::Cuboid { half }, _) => match self.over_face(*half, b, frame, margin) {
                Some(found) => return found,
                None => pair.closest(margin, cache)?,
            },
            (_, Convex::Cuboid { half }) => match self.over_face(*half, a, &frame.inverse(), margin) {
                Some(found) => return self.turned_round(found, frame),
                None => pair.closest(margin, cache)?,
            },
            (&Convex::Capsule { half_height: a, .. }, &Convex::Capsule { half_height: b, .. }) => {
                between_capsules(pair, a, b)
            }
            _ => pair.closest(margin, cache)?,
        };
        if closest.separation > margin {
            return Err(closest.separation);
        }
        Ok(self.around(pair, &closest, margin))
    }

    /// Adds the points of the features that meet at `closest`, and gives their normal.
    pub fn around(&mut self, Pair { a, b, frame }: Pair, closest: &Closest, margin: f32) -> Vec3A {
        let mut normal = closest.normal;
        let [of_a, of_b] = &mut self.features;
        let mut find_features = |normal: Vec3A| {
            a.feature(normal, closest.on_a, of_a);
            b.feature(frame.inverse_rotation * -normal, frame.to_inner(closest.on_b), of_b);
            of_b.place(frame);
            [of_a.normal, -of_b.normal].map(|face| (face, face.distance_squared(normal)))
        };
        let [face_a, face_b] = find_features(normal);
        let a_leads = face_a.1 <= face_b.1 + 1e-8;
        let (face, tilt) = if a_leads { face_a } else { face_b };
        if tilt < SNAP && [a, b].iter().any(|piece| matches!(piece, Convex::Cylinder { .. })) {
            normal = face;
            find_features(normal);
        }
        if of_a.is_face() && (a_leads || !of_b.is_face()) {
            self.clipper.clip(&of_a.corners, of_a.normal, of_b, normal, margin, &mut self.points);
        } else if of_b.is_face() {
            self.clipper.clip(&of_b.corners, of_b.normal, of_a, -normal, margin, &mut self.points);
        } else if let (&[a0, a1], &[b0, b1]) = (&of_a.corners[..], &of_b.corners[..]) {
            clip_segments([a0, a1], [b0, b1], [of_a.rounding, of_b.rounding], normal, margin, &mut self.points);
        }
        if least_separation(&self.points) > closest.separation + 0.5 * SAME_DEPTH {
            let gap = closest.separation + of_b.rounding;
            add_point(&mut self.points, closest.on_b, normal, gap, of_b.rounding, f32::INFINITY);
        }
        normal
    }

    #[inline]
    fn with_sphere(&mut self, piece: &Convex, centre: Vec3A, radius: f32, margin: f32) -> Found {
        let (normal, distance) = piece.distance_to(centre);
        add_point(&mut self.points, centre, normal, distance, radius, margin);
        if self.points.is_empty() { Err(distance - radius) } else { Ok(normal) }
    }

    /// Settles the common case of a piece that lies wholly over one face of a box, such as a floor or a wall.
    #[inline]
    fn over_face(&mut self, half: Vec3A, piece: &Convex, frame: &Frame, margin: f32) -> Option<Found> {
        let extent = frame.enclose(&piece.extent());
        let overhanging = (extent.centre.abs() + extent.half).cmpgt(half).bitmask();
        if overhanging.count_ones() != 1 {
            return None;
        }
        let normal = Vec3A::AXES[overhanging.trailing_zeros() as usize] * extent.centre.signum();
        let level = half.dot(normal.abs());
        (normal.dot(extent.centre) >= level).then(|| self.over_level(normal, level, piece, frame, margin))
    }

    /// As `collide`, with a plane as A.
    pub fn over_plane(&mut self, piece: &Convex, frame: &Frame, margin: f32) -> Found {
        self.points.clear();
        self.over_level(Vec3A::Y, 0.0, piece, frame, margin)
    }

    /// Adds the points of a piece with all that is under `level` along `normal`.
    #[inline]
    fn over_level(&mut self, normal: Vec3A, level: f32, piece: &Convex, frame: &Frame, margin: f32) -> Found {
        let down = frame.inverse_rotation * -normal;
        let lowest = piece.support(down).0;
        let gap = normal.dot(frame.translation) - level - down.dot(lowest);
        if gap - piece.rounding() > margin {
            return Err(gap - piece.rounding());
        }
        let feature = &mut self.features[0];
        piece.feature(down, lowest, feature);
        for &corner in &feature.corners {
            let gap = gap + down.dot(lowest - corner);
            add_point(&mut self.points, frame.to_outer(corner), normal, gap, feature.rounding, margin);
        }
        if least_separation(&self.points) > gap - feature.rounding + SAME_DEPTH {
            add_point(&mut self.points, frame.to_outer(lowest), normal, gap, feature.rounding, f32::INFINITY);
        }
        Ok(normal)
    }

    /// Brings what was found with the roles exchanged, in B's frame, back to A's.
    #[inline]
    fn turned_round(&mut self, found: Found, frame: &Frame) -> Found {
        for point in &mut self.points {
            *point = frame.to_outer(Vec3A::from_vec4(*point)).extend(point.w);
        }
        found.map(|normal| -(frame.rotation * normal))
    }
}

fn between_capsules(Pair { a, b, frame }: Pair, half_a: f32, half_b: f32) -> Closest {
    let (axis, centre) = (frame.rotation.y_axis, frame.translation);
    let (flat, clamp) = (axis.with_y(0.0), |value: f32, half: f32| value.clamp(-half, half));
    let along_b = clamp(-centre.dot(flat) / flat.length_squared().fmax(1e-12), half_b);
    let on_a = Vec3A::Y * clamp(centre.y + axis.y * along_b, half_a);
    let on_b = centre + axis * clamp((on_a - centre).dot(axis), half_b);
    let distance = on_a.distance(on_b);
    let rounding = a.rounding() + b.rounding();
    let is_apart = distance > 1e-4 * rounding;
    let normal = if is_apart { (on_b - on_a) / distance } else { axis.cross(Vec3A::Y).normalize_or(Vec3A::X) };
    Closest { normal, separation: distance - rounding, on_a, on_b }
}
