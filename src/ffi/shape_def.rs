//! Shapes that are cooked from a definition: meshes, decompositions and height fields.

use super::memory::{read_def, read_strided, slice, write_def};
use super::shape::create;
use super::status::guard;
use crate::api::check::at_most;
use crate::api::record::Plain;
use crate::api::*;
use crate::base::{Error, Result, memory};
use crate::geometry::{
    Decomposition, Grid, MAX_DECOMPOSED_TRIANGLES, MAX_MESH_TRIANGLES, MAX_MESH_VERTICES, Material, Materials, Shape,
};
use glam::{Vec2, Vec3};

impl TactusMeshDef {
    /// The vertices and the triangles. `name` is the argument's.
    ///
    /// # Safety
    /// The pointer contract holds for the fields.
    unsafe fn read(&self, name: &str, most_triangles: usize) -> Result<(Vec<Vec3>, Vec<[u32; 3]>)> {
        at_most(self.vertex_count, MAX_MESH_VERTICES, format!("{name}.vertex_count"))?;
        at_most(self.triangle_count, most_triangles, format!("{name}.triangle_count"))?;
        let (vertices, indices) = (&format!("{name}.vertices"), &format!("{name}.indices"));
        // SAFETY: as the caller promises.
        unsafe {
            let triangles = match self.index_size {
                2 => {
                    let short: &[[u16; 3]] = slice(self.indices.cast(), self.triangle_count, indices)?;
                    memory::collect(short.iter().map(|ids| ids.map(u32::from)))
                }
                4 => memory::copy(slice(self.indices.cast(), self.triangle_count, indices)?),
                size => return Err(Error::argument(format!("`{name}.index_size` is {size}, and must be 2 or 4"))),
            };
            let names = [vertices.as_str(), &format!("{name}.vertex_stride")];
            Ok((read_strided(self.vertices.cast(), self.vertex_count, self.vertex_stride, names)?, triangles))
        }
    }
}

/// # Safety
/// `table` and `indices` are null, or readable for `count` and `triangle_count` items.
unsafe fn read_materials<'a>(
    table: *const TactusMaterial,
    count: usize,
    indices: *const u16,
    triangle_count: usize,
) -> Result<Materials<'a>> {
    if count == 0 && indices.is_null() {
        return Ok(Materials::default());
    }
    at_most(count, Materials::MAX_COUNT, "def.material_count")?;
    // SAFETY: as the caller promises.
    let (table, indices) =
        unsafe { (slice(table, count, "def.materials")?, slice(indices, triangle_count, "def.material_indices")?) };
    let check = |(at, material): (usize, &TactusMaterial)| -> Result<Material> {
        let MaterialDef { friction, restitution } = material.checked(format_args!("def.materials[{at}]"))?;
        Ok(Material { friction, restitution })
    };
    Ok(Materials { table: memory::try_collect(table.iter().enumerate().map(check))?, indices })
}

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_mesh_def_init(def: *mut TactusMeshDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", TactusMeshDef::DEFAULT) })
}

/// As `tactus_create_mesh_shape`, from interleaved vertices or 16-bit indices, or with a material for each triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_mesh_shape_from_def(
    def: *const TactusMeshDef,
    shape: *mut TactusShapeId,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe {
        let def = read_def(def, "def", TactusMeshDef::DEFAULT)?;
        create(shape, || {
            let (vertices, triangles) = def.read("def", MAX_MESH_TRIANGLES)?;
            let materials =
                read_materials(def.materials, def.material_count, def.material_indices, def.triangle_count)?;
            Ok(Shape::mesh(&vertices, &triangles, materials)?)
        })
    })
}

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_decomposition_def_init(def: *mut TactusDecompositionDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", TactusDecompositionDef::DEFAULT) })
}

/// Makes a solid of several convex pieces that approximates `mesh`, for a concave dynamic body. The mesh's materials
/// are not used. `def` may be NULL for the defaults. This can take seconds: call it while loading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_decomposition_shape(
    mesh: *const TactusMeshDef,
    def: *const TactusDecompositionDef,
    shape: *mut TactusShapeId,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe {
        let mesh = read_def(mesh, "mesh", TactusMeshDef::DEFAULT)?;
        let defaults = TactusDecompositionDef::DEFAULT;
        let def = if def.is_null() { defaults } else { read_def(def, "def", defaults)? };
        let DecompositionDef { max_piece_count, resolution, concavity } = def.checked("def")?;
        let settings = Decomposition { max_pieces: max_piece_count, resolution, concavity };
        create(shape, || {
            let (vertices, triangles) = mesh.read("mesh", MAX_DECOMPOSED_TRIANGLES)?;
            Ok(Shape::decomposition(&vertices, &triangles, &settings)?)
        })
    })
}

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_height_field_def_init(def: *mut TactusHeightFieldDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", TactusHeightFieldDef::DEFAULT) })
}

/// Makes a height field, for static and kinematic bodies. It acts as a mesh of the same triangles, in less memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_height_field_shape(
    def: *const TactusHeightFieldDef,
    shape: *mut TactusShapeId,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe {
        let def = read_def(def, "def", TactusHeightFieldDef::DEFAULT)?;
        let HeightFieldDef { spacing_x, spacing_z } = def.checked("def")?;
        let (columns, rows) = (def.column_count as usize, def.row_count as usize);
        let cells = Grid::cell_count(columns, rows)?;
        let heights = slice(def.heights, columns * rows, "def.heights")?;
        let holes = if def.holes.is_null() { &[] } else { slice(def.holes, cells, "def.holes")? };
        let grid = Grid { columns, rows, spacing: Vec2::new(spacing_x, spacing_z), heights, holes };
        create(shape, || {
            let materials = read_materials(def.materials, def.material_count, def.material_indices, 2 * cells)?;
            Ok(Shape::height_field(&grid, materials)?)
        })
    })
}
