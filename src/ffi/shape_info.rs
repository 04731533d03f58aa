//! Reading shapes back, and the bounds of bodies and colliders.

use super::TactusSolver;
use super::allocator::attempt;
use super::handle::{read_body, read_scene};
use super::memory::{Out, OutArray, write_sized};
use super::shape::create;
use super::status::guard;
use crate::api::*;
use crate::base::ColliderIndex;
use crate::geometry::{Kind, Material, Shape};
use crate::math::Pose;
use crate::scene::Store;
use glam::{DVec3, Vec3};

impl TactusShapeInfo {
    fn of(shape: &Shape) -> Self {
        let (part_count, bounds) = (shape.part_count() as u32, shape.exact_bounds(&Pose::IDENTITY).into());
        let info = |kind| Self { kind, part_count, bounds, volume: shape.volume(), ..Self::default() };
        match shape.kind() {
            Kind::Sphere { radius } => Self { radius, ..info(TACTUS_SHAPE_SPHERE) },
            Kind::Capsule { half_height, radius } => Self { half_height, radius, ..info(TACTUS_SHAPE_CAPSULE) },
            Kind::Cylinder { half_height, radius } => Self { half_height, radius, ..info(TACTUS_SHAPE_CYLINDER) },
            Kind::Cuboid { half_extents } => Self { half_extents: half_extents.into(), ..info(TACTUS_SHAPE_BOX) },
            Kind::Hull => info(TACTUS_SHAPE_HULL),
            Kind::Decomposition => info(TACTUS_SHAPE_DECOMPOSITION),
            Kind::Mesh => info(TACTUS_SHAPE_MESH),
            Kind::HeightField { columns, rows, spacing } => Self {
                column_count: columns as u32,
                row_count: rows as u32,
                spacing_x: spacing.x,
                spacing_z: spacing.y,
                ..info(TACTUS_SHAPE_HEIGHT_FIELD)
            },
            Kind::Plane => info(TACTUS_SHAPE_PLANE),
        }
    }
}

fn bounds_of(store: &Store, collider: ColliderIndex) -> [DVec3; 2] {
    store.shape(collider).exact_bounds(&store.collider_pose(collider))
}

/// Gives a new id for the shape that a collider has, even if the id that it was made with has been released. It shares
/// the cooked data, and must be released like any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_shape_from_collider(
    solver: *const TactusSolver,
    collider: TactusColliderId,
    shape: *mut TactusShapeId,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let source = scene.store.shape(scene.store.collider_index(collider, "collider")?);
        // SAFETY: the pointer contract.
        unsafe { create(shape, || Ok(source.clone())) }
    })
}

/// Gives a shape's kind, sizes, bounds and volume. `size` is `sizeof *info`. For a collider's shape, get an id from
/// `tactus_create_shape_from_collider`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_shape_info(
    shape: TactusShapeId,
    info: *mut TactusShapeInfo,
    size: usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_sized(info, size, "info", TactusShapeInfo::of(&*shapes::get(shape, "shape")?)) })
}

/// Lists a shape's triangles in order of `part`. They are exact, but for a sphere, a capsule or a cylinder, which has 32
/// sides. A plane has none, and holes and dropped triangles are left out. `triangle_size` is `sizeof *triangles`. With
/// NULL `triangles` and a `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_shape_triangles(
    shape: TactusShapeId,
    triangles: *mut TactusTriangle,
    triangle_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    guard(|| {
        let shape = shapes::get(shape, "shape")?;
        // SAFETY: the pointer contract.
        let (out, count) =
            unsafe { (OutArray::sized(triangles, triangle_size, capacity, "triangles")?, Out::new(count, "count")) };
        let triangle = |(part, corners): (u32, [Vec3; 3])| {
            let [a, b, c] = corners.map(TactusVec3::from);
            TactusTriangle { a, b, c, part, material_index: material_index(shape.material_index(part)) }
        };
        attempt(|| out.give_list(shape.triangles().map(triangle), count).map(drop))
    })
}

/// Lists the materials that a mesh or a height field was given, in their order. With NULL `materials` and a `capacity` of
/// 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_shape_materials(
    shape: TactusShapeId,
    materials: *mut TactusMaterial,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    guard(|| {
        let shape = shapes::get(shape, "shape")?;
        // SAFETY: the pointer contract.
        let (out, count) = unsafe { (OutArray::new(materials, capacity, "materials")?, Out::new(count, "count")) };
        let materials = shape.materials().iter();
        out.give_list(
            materials.map(|&Material { friction, restitution }| TactusMaterial { friction, restitution }),
            count,
        )
        .map(drop)
    })
}

/// Gives the box in the world round a collider, at the pose that `tactus_get_transform` gives. It is tight, but for a mesh
/// or a height field that is turned, where it holds the shape's own bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_collider_bounds(
    solver: *const TactusSolver,
    collider: TactusColliderId,
    bounds: *mut TactusBounds,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let collider = scene.store.collider_index(collider, "collider")?;
        // SAFETY: the pointer contract.
        unsafe { Out::new(bounds, "bounds") }.write(bounds_of(&scene.store, collider).into())
    })
}

/// `tactus_get_collider_bounds` round all of a body's colliders, sensors too. With none, it is the body's position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_body_bounds(
    solver: *const TactusSolver,
    body: TactusBodyId,
    bounds: *mut TactusBounds,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    read_body(solver, body, unsafe { Out::new(bounds, "bounds") }, |scene, body| {
        let each = scene.store.colliders_of(body).map(|collider| bounds_of(&scene.store, collider));
        let all = each.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        all.unwrap_or([scene.store.pose(body).position; 2]).into()
    })
}
