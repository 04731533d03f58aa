//! The lasting description of a shape. The names here are the format's, so they never change.

use crate::geometry::{Kind, Packable, Packed, Shape, Triangles};
use crate::saved::envelope::decode_list;
use glam::Vec3;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", bound(deserialize = "'de: 'a"))]
pub(super) enum SavedShape<'a> {
    Sphere {
        radius: f32,
    },
    Box {
        half: [f32; 3],
    },
    Capsule {
        half_height: f32,
        radius: f32,
    },
    Cylinder {
        half_height: f32,
        radius: f32,
    },
    Plane {},
    Hull {
        points: Packed<'a, Vec3>,
        scale: [f32; 3],
    },
    Decomposition {
        #[serde(deserialize_with = "decode_list")]
        pieces: Vec<Packed<'a, Vec3>>,
        scale: [f32; 3],
    },
    Mesh(Box<SavedMesh<'a>>),
    HeightField(Box<SavedHeightField<'a>>),
    /// Only in a table: the cooked data of an earlier shape, with this scale in place of its own.
    Instance {
        source: u32,
        scale: [f32; 3],
    },
    /// Only in a table: one that the host is to supply. `kind` is for the message if it does not.
    Omitted {
        kind: &'a str,
        digest: u64,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub(super) struct SavedMesh<'a> {
    pub vertices: Packed<'a, Vec3>,
    pub triangles: Packed<'a, [u32; 3]>,
    /// Each a friction and a restitution.
    pub materials: Packed<'a, [f32; 2]>,
    pub material_indices: Packed<'a, u16>,
    pub scale: [f32; 3],
}

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub(super) struct SavedHeightField<'a> {
    pub column_count: u32,
    pub row_count: u32,
    pub spacing: [f32; 2],
    pub heights: Packed<'a, f32>,
    pub holes: Packed<'a, u8>,
    pub materials: Packed<'a, [f32; 2]>,
    pub material_indices: Packed<'a, u16>,
    pub scale: [f32; 3],
}

impl SavedShape<'static> {
    pub fn of(shape: &Shape) -> Self {
        let scale = shape.cooked_scale().to_array();
        match shape.kind() {
            Kind::Sphere { radius } => Self::Sphere { radius },
            Kind::Cuboid { half_extents } => Self::Box { half: half_extents.to_array() },
            Kind::Capsule { half_height, radius } => Self::Capsule { half_height, radius },
            Kind::Cylinder { half_height, radius } => Self::Cylinder { half_height, radius },
            Kind::Plane => Self::Plane {},
            Kind::Hull => Self::Hull { points: shape.hull_definitions().next().expect("it is a hull"), scale },
            Kind::Decomposition => Self::Decomposition { pieces: shape.hull_definitions().collect(), scale },
            Kind::Mesh | Kind::HeightField { .. } => Self::of_surface(shape, scale),
        }
    }

    fn of_surface(shape: &Shape, scale: [f32; 3]) -> Self {
        let materials = shape.materials().iter().map(|material| [material.friction, material.restitution]).collect();
        let material_indices = (0..).map_while(|part| shape.material_index(part)).collect();
        match shape.surface_definition().expect("it is a surface") {
            Triangles::Mesh { vertices, triangles } => {
                Self::Mesh(Box::new(SavedMesh { vertices, triangles, materials, material_indices, scale }))
            }
            Triangles::HeightField { columns, rows, spacing, heights, holes } => {
                Self::HeightField(Box::new(SavedHeightField {
                    column_count: columns as u32,
                    row_count: rows as u32,
                    spacing: spacing.to_array(),
                    heights,
                    holes,
                    materials,
                    material_indices,
                    scale,
                }))
            }
        }
    }
}

/// The name of its variant of `SavedShape`.
pub(super) fn kind_name(shape: &Shape) -> &'static str {
    match shape.kind() {
        Kind::Sphere { .. } => "sphere",
        Kind::Cuboid { .. } => "box",
        Kind::Capsule { .. } => "capsule",
        Kind::Cylinder { .. } => "cylinder",
        Kind::Plane => "plane",
        Kind::Hull => "hull",
        Kind::Decomposition => "decomposition",
        Kind::Mesh => "mesh",
        Kind::HeightField { .. } => "height_field",
    }
}

impl<T: Packable> Serialize for Packed<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.bytes())
    }
}

impl<'de: 'a, 'a, T: Packable> Deserialize<'de> for Packed<'a, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = <&[u8]>::deserialize(deserializer)?;
        Self::new(bytes).ok_or_else(|| D::Error::custom("an array ends part way through an item"))
    }
}
