//! A small shape of each kind. Those of `tests/saved/v1` were made here, so none may change.

use crate::props::{cylinder, hull, plane};
use crate::shapes::{channel, field_def, height_field, mesh, mesh_def, scaled};
use crate::support::*;

const MATERIALS: [TactusMaterial; 3] = [
    TactusMaterial { friction: 0.25, restitution: 0.0 },
    TactusMaterial { friction: 9.0, restitution: 1.0 },
    TactusMaterial { friction: 1.0, restitution: 0.5 },
];

/// Exact in binary, and so the same on every platform.
fn bump(column: u16, row: u16) -> f32 {
    f32::from((column * column + 3 * row + column * row) % 5) / 16.0
}

/// A house: a cube of 1 m³ under a pyramid of 0.25 m³. One point is inside.
pub fn house() -> TactusShapeId {
    let walls = (0..8).map(|corner| [0, 1, 2].map(|axis| (corner >> axis & 1) as f32 - 0.5));
    hull(&walls.chain([[0.0, 0.25, 0.0], [0.0, 1.25, 0.0]]).map(|[x, y, z]| v(x, y, z)).collect::<Vec<_>>())
}

/// 6 by 6 cells that each have their own vertices, after a triangle with no area. Then a repeat, and a lone fin.
fn rough_mesh() -> TactusShapeId {
    let places = (0..36).flat_map(|cell| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| (cell % 6 + x, cell / 6 + z)));
    let mut vertices: Vec<_> =
        places.map(|(x, z)| [f32::from(x) / 2.0 - 1.5, bump(x, z), f32::from(z) / 2.0 - 1.5, 0.0, 0.0]).collect();
    vertices.push([-1.5, 1.0, -1.25, 0.0, 0.0]);
    let cells = (0..36).flat_map(|cell| [[0, 1, 2], [1, 2, 3]].map(|ids| ids.map(|id| 4 * cell + id)));
    let triangles: Vec<_> = [[0, 1, 1]].into_iter().chain(cells).chain([[2, 1, 0], [144, 0, 2]]).collect();
    let indices: Vec<u16> = (0..triangles.len()).map(|part| if part % 3 == 0 { 2 } else { 0 }).collect();
    mesh(&TactusMeshDef {
        materials: MATERIALS.as_ptr(),
        material_count: MATERIALS.len(),
        material_indices: indices.as_ptr(),
        ..mesh_def(&vertices, &triangles)
    })
}

/// 7 by 6 samples, with two holes.
fn field() -> TactusShapeId {
    let heights: Vec<f32> = (0..42).map(|sample| bump(sample % 7, sample / 7)).collect();
    let holes: Vec<u8> = (0..30).map(|cell| if cell % 20 == 8 { 200 } else { 0 }).collect();
    let indices: Vec<u16> = (0..60).map(|part| part / 2 % 3).collect();
    height_field(&TactusHeightFieldDef {
        spacing_x: 0.5,
        spacing_z: 0.25,
        holes: holes.as_ptr(),
        materials: MATERIALS.as_ptr(),
        material_count: MATERIALS.len(),
        material_indices: indices.as_ptr(),
        ..field_def(&heights, 7)
    })
}

pub fn every_kind() -> Vec<(&'static str, TactusShapeId)> {
    let (house, channel, mesh, field, scale) = (house(), channel(), rough_mesh(), field(), v(-1.5, 0.5, 2.0));
    vec![
        ("sphere", sphere(0.75)),
        ("box", cuboid(1.0, 0.25, 1.5)),
        ("capsule", capsule(0.5, 0.625)),
        ("cylinder", cylinder(0.25, 1.125)),
        ("plane", plane()),
        ("hull", house),
        ("flat_hull", hull(&[v(-1.0, 0.0, -1.0), v(2.0, 0.0, -1.0), v(0.0, 0.0, 2.0)])),
        ("decomposition", channel),
        ("mesh", mesh),
        ("triangle", crate::props::mesh(&[v(-2.0, -0.0, -1.0), v(2.0, 0.0, -1.0), v(0.0, -0.0, 3.0)], &[0, 1, 2])),
        ("height_field", field),
        ("flat_height_field", height_field(&field_def(&[0.0; 4], 2))),
        ("scaled_hull", scaled(house, scale)),
        ("scaled_decomposition", scaled(channel, scale)),
        ("scaled_mesh", scaled(mesh, scale)),
        ("scaled_height_field", scaled(field, scale)),
    ]
}
