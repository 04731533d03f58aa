//! Shapes as plain data, and their cooking.

use crate::props::{cylinder, hull, prism};
use crate::support::*;
use std::f64::consts::PI;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Sphere,
    Box,
    Capsule,
    Cylinder,
    /// With this many sides.
    Prism(u32),
    /// Of the points that this seed gives.
    Hull(u64),
    /// The same, cooked at unit size and then scaled.
    ScaledHull(u64),
    /// Decompositions of the letters L and T.
    Ell,
    Tee,
}

/// A solid that fills the box of `size` about its origin. Round kinds and prisms lie along y.
#[derive(Clone, Copy)]
pub struct Shape {
    pub kind: Kind,
    pub size: DVec3,
}

/// A shape in the square from -1 to 1, all of which can be seen from `hub`.
struct Letter {
    outline: &'static [[f32; 2]],
    hub: [f32; 2],
    tips: &'static [[f32; 2]],
}

const ELL: Letter = Letter {
    outline: &[[-1.0, -1.0], [1.0, -1.0], [1.0, -0.2], [-0.2, -0.2], [-0.2, 1.0], [-1.0, 1.0]],
    hub: [-0.6, -0.6],
    tips: &[[0.6, -0.6], [-0.6, 0.6]],
};

const TEE: Letter = Letter {
    outline: &[[-0.4, -1.0], [0.4, -1.0], [0.4, 0.2], [1.0, 0.2], [1.0, 1.0], [-1.0, 1.0], [-1.0, 0.2], [-0.4, 0.2]],
    hub: [0.0, 0.6],
    tips: &[[0.6, 0.6], [-0.6, 0.6], [0.0, -0.6]],
};

const AXES: [DVec3; 6] = [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y, DVec3::Z, DVec3::NEG_Z];

impl Shape {
    pub fn new(kind: Kind, size: DVec3) -> Self {
        Self { kind, size }
    }

    pub fn ball(diameter: f64) -> Self {
        Self::new(Kind::Sphere, DVec3::splat(diameter))
    }

    pub fn volume(self) -> f64 {
        let (radius, length) = (self.size.x / 2.0, self.size.y);
        match self.kind {
            Kind::Box => self.size.element_product(),
            Kind::Cylinder => PI * radius * radius * length,
            Kind::Sphere | Kind::Capsule => PI * radius * radius * (length - 2.0 / 3.0 * radius),
            kind => panic!("there is no formula for the volume of {kind:?}"),
        }
    }

    /// The caller releases it.
    pub fn cook(self) -> TactusShapeId {
        static LETTERS: LazyLock<[TactusShapeId; 2]> = LazyLock::new(|| [ELL.decompose(), TEE.decompose()]);
        let half = self.size / 2.0;
        let [x, y, z] = half.as_vec3().to_array();
        let random_hull =
            |seed, scale: DVec3| hull(&hull_points(seed).map(|point| single(point * scale)).collect::<Vec<_>>());
        match self.kind {
            Kind::Sphere => sphere(x),
            Kind::Box => cuboid(x, y, z),
            Kind::Capsule => capsule((y - x).max(1e-4), x),
            Kind::Cylinder => cylinder(y, x),
            Kind::Prism(sides) => prism(sides, y, x),
            Kind::Hull(seed) => random_hull(seed, half),
            Kind::ScaledHull(seed) => {
                let source = random_hull(seed, DVec3::ONE);
                let shape = scaled(source, half);
                ok(tactus_release_shape(source));
                shape
            }
            Kind::Ell => scaled(LETTERS[0], half),
            Kind::Tee => scaled(LETTERS[1], half),
        }
    }

    /// The corners of a box that holds the shape.
    pub fn corners(self) -> impl Iterator<Item = DVec3> {
        // A decomposition can stand out by a voxel.
        let half = self.size * if matches!(self.kind, Kind::Ell | Kind::Tee) { 0.6 } else { 0.5 };
        (0..8).map(move |i| half * DVec3::from_array([1, 2, 4].map(|bit| if i & bit == 0 { -1.0 } else { 1.0 })))
    }

    /// Points well inside the solid: first a centre, and then its ends, which straight lines within it join to that.
    pub fn inner_points(self) -> Vec<DVec3> {
        let half = self.size / 2.0;
        let ends: Vec<_> = match self.kind {
            Kind::Ell => return ELL.inner_points(half),
            Kind::Tee => return TEE.inner_points(half),
            Kind::Sphere => Vec::new(),
            Kind::Hull(seed) | Kind::ScaledHull(seed) => {
                hull_points(seed).take(6).map(|end| 0.5 * end * half).collect()
            }
            Kind::Box | Kind::Capsule | Kind::Cylinder | Kind::Prism(_) => {
                // The sides of a triangular prism are at half its radius.
                let inner = if let Kind::Prism(_) = self.kind { half * dvec3(0.5, 1.0, 0.5) } else { half };
                AXES.map(|axis| axis * (inner - inner.min_element())).to_vec()
            }
        };
        [DVec3::ZERO].into_iter().chain(ends.into_iter().filter(|&end| end != DVec3::ZERO)).collect()
    }
}

/// Points in the cube from -1 to 1. The first six are one on each face, so that the hull is never a sliver.
pub fn hull_points(seed: u64) -> impl Iterator<Item = DVec3> {
    let mut random = Random(seed);
    (0..6 + random.below(24)).map(move |i| {
        let point = DVec3::from_array([(); 3].map(|()| random.between(-1.0, 1.0)));
        AXES.get(i).map_or(point, |&axis| axis + 0.3 * point.reject_from(axis))
    })
}

impl Letter {
    fn inner_points(&self, half: DVec3) -> Vec<DVec3> {
        [self.hub].iter().chain(self.tips).map(|&[x, y]| vec3(x, y, 0.0).as_dvec3() * half).collect()
    }

    fn decompose(&self) -> TactusShapeId {
        let points = self.outline.iter().chain([&self.hub]);
        let vertices: Vec<_> = points.flat_map(|&[x, y]| [v(x, y, -1.0), v(x, y, 1.0)]).collect();
        let hub = 2 * self.outline.len() as u32;
        let edges = (0..hub).step_by(2).map(|a| (a, (a + 2) % hub));
        let indices: Vec<_> =
            edges.flat_map(|(a, b)| [hub, b, a, hub + 1, a + 1, b + 1, a, b, b + 1, a, b + 1, a + 1]).collect();
        decomposition(&vertices, &indices, |def| def.max_piece_count = 4)
    }
}

/// At a coarse resolution, which cooks quickly.
pub fn decomposition(
    vertices: &[TactusVec3],
    indices: &[u32],
    change: fn(&mut TactusDecompositionDef),
) -> TactusShapeId {
    let mesh = TactusMeshDef {
        vertices: vertices.as_ptr().cast(),
        vertex_count: vertices.len(),
        indices: indices.as_ptr().cast(),
        triangle_count: indices.len() / 3,
        ..sized(|def, size| unsafe { tactus_mesh_def_init(def, size) })
    };
    let mut def = TactusDecompositionDef {
        resolution: 16,
        ..sized(|def, size| unsafe { tactus_decomposition_def_init(def, size) })
    };
    change(&mut def);
    output(|shape| unsafe { tactus_create_decomposition_shape(&mesh, &def, shape) })
}

pub fn single(vector: DVec3) -> TactusVec3 {
    vector.as_vec3().into()
}

pub fn double(vector: TactusVec3) -> DVec3 {
    vec3(vector.x, vector.y, vector.z).as_dvec3()
}

pub fn scaled(source: TactusShapeId, scale: DVec3) -> TactusShapeId {
    output(|shape| unsafe { tactus_create_scaled_shape(source, single(scale), shape) })
}

pub type Triangle = [DVec3; 3];

pub fn mesh(triangles: &[Triangle]) -> TactusShapeId {
    let vertices: Vec<_> = triangles.as_flattened().iter().copied().map(single).collect();
    let indices: Vec<_> = (0..vertices.len() as u32).collect();
    output(|shape| unsafe {
        tactus_create_mesh_shape(vertices.as_ptr(), vertices.len(), indices.as_ptr(), triangles.len(), shape)
    })
}

/// The parallelogram with the sides `a` and `b`.
pub fn quad(corner: DVec3, a: DVec3, b: DVec3) -> [Triangle; 2] {
    [[corner, corner + a, corner + b], [corner + a, corner + a + b, corner + b]]
}

/// The four sides and the top of a box.
pub fn hood(least: DVec3, most: DVec3) -> Vec<Triangle> {
    let [x, y, z] = DVec3::AXES.map(|axis| axis * (most - least));
    [quad(least, x, y), quad(least, y, z), quad(most, -x, -y), quad(most, -y, -z), quad(most, -z, -x)].concat()
}
