//! Shapes and bodies that the tests of the physics share.

use crate::support::*;

pub fn hull(points: &[TactusVec3]) -> TactusShapeId {
    output(|shape| unsafe { tactus_create_hull_shape(points.as_ptr(), points.len(), shape) })
}

pub fn plane() -> TactusShapeId {
    output(|shape| unsafe { tactus_create_plane_shape(shape) })
}

/// Along y.
pub fn cylinder(half_height: f32, radius: f32) -> TactusShapeId {
    output(|shape| unsafe { tactus_create_cylinder_shape(half_height, radius, shape) })
}

/// Along y.
pub fn prism(sides: u32, half_height: f32, radius: f32) -> TactusShapeId {
    let corner = |i: u32| {
        let (sine, cosine) = ((i / 2) as f32 * std::f32::consts::TAU / sides as f32).sin_cos();
        v(radius * cosine, if i.is_multiple_of(2) { half_height } else { -half_height }, radius * sine)
    };
    hull(&(0..2 * sides).map(corner).collect::<Vec<_>>())
}

/// A mesh of square cells of side `cell`, reaching `half` cells each way, with its heights from x and z.
pub fn ground(half: u32, cell: f32, height: impl Fn(f32, f32) -> f32) -> TactusShapeId {
    let side = 2 * half + 1;
    let place = |i: u32| (i as f32 - half as f32) * cell;
    let vertex = |x: f32, z: f32| v(x, height(x, z), z);
    let vertices: Vec<_> = (0..side * side).map(|i| vertex(place(i / side), place(i % side))).collect();
    let corners = (0..side * side).filter(|i| i / side < side - 1 && i % side < side - 1);
    mesh(&vertices, &corners.flat_map(|i| [i, i + 1, i + side + 1, i + side + 1, i + side, i]).collect::<Vec<_>>())
}

pub fn mesh(vertices: &[TactusVec3], indices: &[u32]) -> TactusShapeId {
    output(|shape| unsafe {
        tactus_create_mesh_shape(vertices.as_ptr(), vertices.len(), indices.as_ptr(), indices.len() / 3, shape)
    })
}

/// A flat mesh of 1 m quads at y = 0, reaching `half` metres each way.
pub fn flat_mesh(half: u32) -> TactusShapeId {
    let side = 2 * half + 1;
    let place = |i: u32| i as f32 - half as f32;
    let vertices: Vec<_> = (0..side * side).map(|i| v(place(i / side), 0.0, place(i % side))).collect();
    let corners = (0..side * side).filter(|i| i / side < side - 1 && i % side < side - 1);
    let indices: Vec<_> = corners.flat_map(|i| [i, i + 1, i + side, i + 1, i + side + 1, i + side]).collect();
    output(|shape| unsafe {
        tactus_create_mesh_shape(vertices.as_ptr(), vertices.len(), indices.as_ptr(), indices.len() / 3, shape)
    })
}

pub fn sleepless() -> World<'static> {
    World::with(|def| def.enable_sleep = 0)
}

pub fn moving(transform: TactusTransform, linear_velocity: TactusVec3) -> TactusBodyDef {
    TactusBodyDef { linear_velocity, ..body_def(TACTUS_BODY_DYNAMIC, transform) }
}

pub fn surface(shape: TactusShapeId, friction: f32, restitution: f32) -> TactusColliderDef {
    TactusColliderDef { friction, restitution, ..collider_def(shape) }
}

pub fn sensor(shape: TactusShapeId) -> TactusColliderDef {
    TactusColliderDef { is_sensor: 1, ..collider_def(shape) }
}

pub fn kinds(events: &[TactusEvent]) -> Vec<u32> {
    events.iter().map(|event| event.kind).collect()
}
