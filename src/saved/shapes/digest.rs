//! The name by which a shape that is left out is found again. It is part of the format, so it never changes.

use super::description::{SavedShape, kind_name};
use crate::geometry::{Packable, Shape};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// XXH3 of the kind's name and then of each field in turn, each with the last hash as its seed. The scale comes last, and
/// is 1 for a kind that has none.
pub(super) fn digest(shape: &Shape) -> u64 {
    let unscaled = shape.cooked_digest(|| add_fields(xxh3_64(kind_name(shape).as_bytes()), &SavedShape::of(shape)));
    add(unscaled, &[&packed(shape.cooked_scale())])
}

fn add_fields(seed: u64, saved: &SavedShape) -> u64 {
    match saved {
        SavedShape::Sphere { radius } => add(seed, &[&packed(*radius)]),
        SavedShape::Box { half } => add(seed, &[&packed(*half)]),
        SavedShape::Capsule { half_height, radius } | SavedShape::Cylinder { half_height, radius } => {
            add(seed, &[&packed(*half_height), &packed(*radius)])
        }
        SavedShape::Hull { points, .. } => add(seed, &[points.bytes()]),
        SavedShape::Decomposition { pieces, .. } => pieces.iter().fold(seed, |seed, piece| add(seed, &[piece.bytes()])),
        SavedShape::Mesh(mesh) => {
            let seed = add(seed, &[mesh.vertices.bytes(), mesh.triangles.bytes()]);
            add(seed, &[mesh.materials.bytes(), mesh.material_indices.bytes()])
        }
        SavedShape::HeightField(field) => {
            let seed = add(seed, &[&packed(field.column_count), &packed(field.row_count), &packed(field.spacing)]);
            let seed = add(seed, &[field.heights.bytes(), field.holes.bytes()]);
            add(seed, &[field.materials.bytes(), field.material_indices.bytes()])
        }
        SavedShape::Plane {} | SavedShape::Instance { .. } | SavedShape::Omitted { .. } => seed,
    }
}

fn add(seed: u64, fields: &[&[u8]]) -> u64 {
    fields.iter().fold(seed, |seed, field| xxh3_64_with_seed(field, seed))
}

fn packed(value: impl Packable) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.pack(&mut bytes);
    bytes
}
