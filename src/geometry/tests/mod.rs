//! Seeded property tests, with parry as the reference.

mod contacts;
mod cooking;
mod manifolds;
mod queries;
mod seams;
mod surfaces;
mod sweeps;

use super::*;
use crate::math::{Offset, Quat};
use glam::Vec3;
use parry3d::math::{Isometry, Rotation};
use parry3d::shape::SharedShape;

/// Steele, Lea and Flood's SplitMix64.
struct Random(u64);

impl Random {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        low + (high - low) * (mixed >> 40) as f32 / (1 << 24) as f32
    }

    fn vector(&mut self, low: f32, high: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.between(low, high)))
    }

    fn direction(&mut self) -> Vec3 {
        self.vector(-1.0, 1.0).normalize()
    }

    /// One in four is square to the axes, where ties and parallel edges are.
    fn rotation(&mut self) -> Quat {
        if self.between(0.0, 1.0) < 0.25 {
            let axis = Vec3::AXES[self.between(0.0, 2.99) as usize];
            return Quat::from_axis_angle(axis, self.between(0.0, 4.0).floor() * std::f32::consts::FRAC_PI_2);
        }
        Quat::from_scaled_axis(self.direction() * self.between(0.0, 3.2))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Sphere,
    Capsule,
    Cylinder,
    Cuboid,
    Rock,
    Drum,
    MirroredRock,
    Triangle,
}

impl Kind {
    const SOLIDS: [Self; 7] =
        [Self::Sphere, Self::Capsule, Self::Cylinder, Self::Cuboid, Self::Rock, Self::Drum, Self::MirroredRock];

    fn all() -> impl Iterator<Item = Self> {
        Self::SOLIDS.into_iter().chain([Self::Triangle])
    }

    /// A shape about a metre across, and parry's form of it.
    fn make(self, random: &mut Random) -> (Shape, SharedShape) {
        let size = random.vector(0.2, 0.7);
        let cloud: Vec<Vec3> = (0..16).map(|_| random.direction() * size + 0.1).collect();
        let hull = |points: &[Vec3]| {
            (
                Shape::hull(points),
                SharedShape::convex_hull(&points.iter().copied().map(for_parry).collect::<Vec<_>>()).unwrap(),
            )
        };
        let (ours, theirs) = match self {
            Self::Sphere => (Shape::sphere(size.x), SharedShape::ball(size.x)),
            Self::Capsule => (Shape::capsule(size.y, size.x), SharedShape::capsule_y(size.y, size.x)),
            Self::Cylinder => (Shape::cylinder(size.y, size.x), SharedShape::cylinder(size.y, size.x)),
            Self::Cuboid => (Shape::cuboid(size), SharedShape::cuboid(size.x, size.y, size.z)),
            Self::Rock => hull(&cloud),
            Self::Drum => hull(&drum(40, size.y, size.x)),
            Self::MirroredRock => {
                let scale = Vec3::new(-2.0, 0.7, 1.3);
                let shrunk: Vec<Vec3> = cloud.iter().map(|point| point / scale).collect();
                (Shape::hull(&shrunk).unwrap().scaled(scale), hull(&cloud).1)
            }
            Self::Triangle => {
                let [a, b, c] = [0, 1, 2].map(|corner| cloud[corner] * 3.0);
                (Shape::mesh(&[a, b, c], &[[0, 1, 2]], Materials::default()), parry_triangle([a, b, c]))
            }
        };
        (ours.unwrap(), theirs)
    }
}

/// The corners of a prism along y.
fn drum(sides: usize, half_height: f32, radius: f32) -> Vec<Vec3> {
    let rim = (0..sides).map(|side| {
        Quat::from_axis_angle(Vec3::Y, std::f32::consts::TAU * side as f32 / sides as f32) * Vec3::X * radius
    });
    rim.flat_map(|point| [point.with_y(-half_height), point.with_y(half_height)]).collect()
}

/// Unit squares from `-cells / 2` to `cells / 2` in x and z.
fn grid_mesh(cells: u32, height: impl Fn(f32, f32) -> f32) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let (side, middle) = (cells + 1, cells as f32 / 2.0);
    let places = (0..side * side).map(|at| ((at % side) as f32 - middle, (at / side) as f32 - middle));
    let firsts = (0..cells * cells).map(|cell| cell % cells + cell / cells * side);
    let triangles = firsts.flat_map(|at| [[at, at + side, at + 1], [at + 1, at + side, at + side + 1]]);
    (places.map(|(x, z)| Vec3::new(x, height(x, z), z)).collect(), triangles.collect())
}

fn mesh((vertices, triangles): &(Vec<Vec3>, Vec<[u32; 3]>)) -> Shape {
    Shape::mesh(vertices, triangles, Materials::default()).unwrap()
}

fn at(translation: Vec3) -> Offset {
    Offset { translation, rotation: Quat::IDENTITY }
}

/// As a point or a vector of parry's.
fn for_parry<T: From<[f32; 3]>>(vector: Vec3) -> T {
    vector.to_array().into()
}

fn parry_triangle(corners: [Vec3; 3]) -> SharedShape {
    let [a, b, c] = corners.map(for_parry);
    SharedShape::triangle(a, b, c)
}

fn parry_pose(offset: &Offset) -> Isometry<f32> {
    Isometry::from_parts(for_parry(offset.translation), Rotation::new_unchecked(offset.rotation.to_array().into()))
}

/// parry's signed distance, and its normal. It has no answer for some exact touches, which a nudge mends.
fn reference(a: &SharedShape, b: &SharedShape, offset: &Offset) -> (f32, Vec3) {
    let contact = |nudge: u8| {
        let pose = parry_pose(&(at(Vec3::new(3e-6, 5e-6, 7e-6) * f32::from(nudge)) * *offset));
        parry3d::query::contact(&parry_pose(&Offset::IDENTITY), &**a, &pose, &**b, 100.0).unwrap()
    };
    (0..30)
        .filter_map(contact)
        .map(|contact| (contact.dist, Vec3::from_slice(contact.normal1.as_slice())))
        .find(|found| found.1.is_normalized())
        .unwrap()
}

/// The exact separation of two convex shapes along `normal`.
fn separation_along(a: &Shape, b: &Shape, offset: &Offset, normal: Vec3) -> f32 {
    normal.dot(offset.translation)
        - a.extent_along(0, normal)
        - b.extent_along(0, offset.rotation.conjugate() * -normal)
}

fn collide(a: &Shape, b: &Shape, offset: &Offset, margin: f32) -> Vec<Manifold> {
    Narrow::default().collide(a, b, offset, margin, &mut PairCache::default()).0.to_vec()
}

fn points(manifold: &Manifold) -> &[ManifoldPoint] {
    &manifold.points[..manifold.count as usize]
}

fn deepest(manifolds: &[Manifold]) -> f32 {
    manifolds.iter().flat_map(points).map(|point| point.separation).fold(f32::INFINITY, f32::min)
}
