//! Shapes: immutable, made on any thread and shared by any solvers.

use super::allocator::attempt;
use super::memory::{Out, slice};
use super::status::guard;
use crate::api::*;
use crate::base::{Result, memory};
use crate::geometry::{Materials, Shape};
use glam::Vec3;

/// Makes a shape in an attempt, if there is somewhere to put its id.
///
/// # Safety
/// `out` is null or writable.
pub(super) unsafe fn create(out: *mut TactusShapeId, make: impl FnOnce() -> Result<Shape>) -> Result<()> {
    // SAFETY: as the caller promises.
    let out = unsafe { Out::new(out, "shape") };
    out.check()?;
    out.write(attempt(|| {
        let shape = make()?;
        memory::check();
        let id = shapes::insert(shape)?;
        if memory::is_short() {
            shapes::release(id)?;
        }
        Ok(id)
    })?)
}

/// # Safety
/// As `slice`.
pub(super) unsafe fn read_points<'a>(points: *const TactusVec3, count: usize, name: &str) -> Result<&'a [Vec3]> {
    // SAFETY: as the caller promises; both types are three `f32` in a row.
    unsafe { slice(points.cast(), count, name) }
}

/// Makes a sphere. Like every shape it is immutable, can be made on any thread, and can be used by any solvers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_sphere_shape(radius: f32, shape: *mut TactusShapeId) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { create(shape, || Ok(Shape::sphere(radius)?)) })
}

/// Makes a box that reaches `half_extents` from its centre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_box_shape(half_extents: TactusVec3, shape: *mut TactusShapeId) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { create(shape, || Ok(Shape::cuboid(half_extents.unchecked())?)) })
}

/// Makes a capsule along y. `half_height` leaves out the caps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_capsule_shape(
    half_height: f32,
    radius: f32,
    shape: *mut TactusShapeId,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { create(shape, || Ok(Shape::capsule(half_height, radius)?)) })
}

/// Makes a cylinder along y. It is truly round, so it rolls without bumps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_cylinder_shape(
    half_height: f32,
    radius: f32,
    shape: *mut TactusShapeId,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { create(shape, || Ok(Shape::cylinder(half_height, radius)?)) })
}

/// Makes an infinite plane, for static and kinematic bodies. All that is beneath its y = 0 is solid, so place and turn it
/// by its body or its collider.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_plane_shape(shape: *mut TactusShapeId) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { create(shape, || Ok(Shape::plane())) })
}

/// Makes the convex hull of some points. If they lie in one plane it is a plate, and if on one line a square rod, whose
/// thickness is 1% of its length, up to 1 cm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_hull_shape(
    points: *const TactusVec3,
    point_count: usize,
    shape: *mut TactusShapeId,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { create(shape, || Ok(Shape::hull(read_points(points, point_count, "points")?)?)) })
}

/// Makes a triangle mesh, for static and kinematic bodies. `indices` has three for each triangle, in either winding:
/// both sides collide. Repeated vertices, and duplicate and zero-area triangles, are allowed. The data is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_mesh_shape(
    vertices: *const TactusVec3,
    vertex_count: usize,
    indices: *const u32,
    triangle_count: usize,
    shape: *mut TactusShapeId,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe {
        let vertices = read_points(vertices, vertex_count, "vertices")?;
        let triangles = slice(indices.cast::<[u32; 3]>(), triangle_count, "indices")?;
        create(shape, || Ok(Shape::mesh(vertices, triangles, Materials::default())?))
    })
}

/// Makes `source` stretched along its axes, and mirrored along those with a negative factor. The two share their cooked
/// data, and either can be released first. The factors must be of one size for a sphere or a capsule, and along x and z
/// for a cylinder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_scaled_shape(
    source: TactusShapeId,
    scale: TactusVec3,
    shape: *mut TactusShapeId,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { create(shape, || Ok(shapes::get(source, "source")?.scaled(scale.unchecked())?)) })
}

/// Ends the id. Colliders that use the shape keep it alive.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_release_shape(shape: TactusShapeId) -> TactusStatus {
    guard(|| shapes::release(shape))
}
