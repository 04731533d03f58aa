//! Closed rooms: a floor, thin walls and a ceiling.

use crate::props::plane;
use crate::scene::Pose;
use crate::shape::{Kind, Shape, hood, mesh, quad, scaled};
use crate::support::*;
use glam::DQuat;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug)]
pub enum Floor {
    Box,
    /// Four by four boxes.
    Tiles,
    /// Two triangles.
    CoarseMesh,
    FineMesh,
    HeightField,
    Plane,
}

#[derive(Clone, Copy, Debug)]
pub enum Walls {
    Mesh,
    Boxes,
    Planes,
}

/// Reaches `half_width` each way in x and z, and twice that up from the floor's lowest point, which is at y = 0.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub floor: Floor,
    pub walls: Walls,
    pub half_width: f64,
}

/// The floor and the walls run on past each other by this factor, which leaves no crack between them.
const OVERHANG: f64 = 1.1;
const WALL_THICKNESS: f64 = 0.02;
/// Along each side of a bumpy floor.
const CELLS: usize = 32;

/// From 0 to 1, at `column + row * (CELLS + 1)`.
static HEIGHTS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let mut random = Random(0);
    (0..(CELLS + 1).pow(2)).map(|_| random.between(-0.1, 1.0).max(0.0) as f32).collect()
});

fn sample(column: usize, row: usize) -> DVec3 {
    dvec3(column as f64, HEIGHTS[column + row * (CELLS + 1)].into(), row as f64)
}

fn bumpy_mesh() -> TactusShapeId {
    let cell = |i: usize| {
        let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| sample(i % CELLS + x, i / CELLS + z));
        [[a, c, b], [b, c, d]]
    };
    mesh(&(0..CELLS * CELLS).flat_map(cell).collect::<Vec<_>>())
}

fn bumpy_field() -> TactusShapeId {
    let def = TactusHeightFieldDef {
        column_count: CELLS as u32 + 1,
        row_count: CELLS as u32 + 1,
        heights: HEIGHTS.as_ptr(),
        ..sized(|def, size| unsafe { tactus_height_field_def_init(def, size) })
    };
    output(|shape| unsafe { tactus_create_height_field_shape(&def, shape) })
}

fn slab(size: DVec3, center: DVec3) -> (TactusShapeId, Pose) {
    (Shape::new(Kind::Box, size).cook(), Pose::at(center))
}

impl Room {
    pub fn any(random: &mut Random, half_width: f64) -> Self {
        let floor = [Floor::Box, Floor::Tiles, Floor::CoarseMesh, Floor::FineMesh, Floor::HeightField][random.below(5)];
        Self { floor, walls: [Walls::Mesh, Walls::Boxes][random.below(2)], half_width }
    }

    pub fn flat(random: &mut Random, half_width: f64) -> Self {
        Self { floor: [Floor::Box, Floor::Tiles, Floor::CoarseMesh][random.below(3)], walls: Walls::Mesh, half_width }
    }

    fn floor_width(self) -> f64 {
        2.0 * OVERHANG * self.half_width
    }

    /// The height of the floor's highest point.
    pub fn bump_height(self) -> f64 {
        let is_bumpy = matches!(self.floor, Floor::FineMesh | Floor::HeightField);
        if is_bumpy { 0.3 * self.floor_width() / CELLS as f64 } else { 0.0 }
    }

    fn floor_height(self, point: DVec3) -> f64 {
        let [(column, x), (row, z)] = [point.x, point.z].map(|coordinate| {
            let place = (coordinate / self.floor_width() + 0.5).clamp(0.0, 1.0 - 1e-9) * CELLS as f64;
            (place as usize, place.fract())
        });
        let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| sample(column + x, row + z).y);
        let height =
            if x + z < 1.0 { a + (b - a) * x + (c - a) * z } else { d + (c - d) * (1.0 - x) + (b - d) * (1.0 - z) };
        height * self.bump_height()
    }

    /// How far `point` is beyond the floor, a wall or the ceiling; negative in the room.
    pub fn depth(self, point: DVec3) -> f64 {
        let beyond_walls = (point - DVec3::Y * self.half_width).abs().max_element() - self.half_width;
        beyond_walls.max(self.floor_height(point) - point.y)
    }

    /// The caller releases them.
    pub fn shapes(self) -> Vec<(TactusShapeId, Pose)> {
        [self.floor_shapes(), self.wall_shapes()].concat()
    }

    fn floor_shapes(self) -> Vec<(TactusShapeId, Pose)> {
        static FLAT: LazyLock<TactusShapeId> = LazyLock::new(|| mesh(&quad(DVec3::ZERO, DVec3::Z, DVec3::X)));
        static MESH: LazyLock<TactusShapeId> = LazyLock::new(bumpy_mesh);
        static FIELD: LazyLock<TactusShapeId> = LazyLock::new(bumpy_field);
        let width = self.floor_width();
        let corner = Pose::at(dvec3(-width, 0.0, -width) / 2.0);
        let cell = dvec3(width / CELLS as f64, self.bump_height(), width / CELLS as f64);
        let tiles = |count: u32, thickness: f64| {
            let size = dvec3(width / f64::from(count), thickness, width / f64::from(count));
            let center = |i: u32| dvec3(f64::from(i % count) + 0.5, -0.5, f64::from(i / count) + 0.5) * size;
            (0..count * count).map(|i| slab(size, corner.point(center(i)))).collect()
        };
        match self.floor {
            Floor::Box => tiles(1, 1.0),
            Floor::Tiles => tiles(4, 0.1),
            Floor::CoarseMesh => vec![(scaled(*FLAT, DVec3::splat(width)), corner)],
            Floor::FineMesh => vec![(scaled(*MESH, cell), corner)],
            Floor::HeightField => vec![(scaled(*FIELD, cell), corner)],
            Floor::Plane => vec![(plane(), Pose::IDENTITY)],
        }
    }

    fn wall_shapes(self) -> Vec<(TactusShapeId, Pose)> {
        static HOOD: LazyLock<TactusShapeId> =
            LazyLock::new(|| mesh(&hood(dvec3(-1.0, 1.0 - OVERHANG, -1.0), dvec3(1.0, 2.0, 1.0))));
        let wall = |normal: DVec3| {
            let size = DVec3::select(
                normal.cmpeq(DVec3::ZERO),
                DVec3::splat(self.floor_width()),
                normal.abs() * WALL_THICKNESS,
            );
            slab(size, DVec3::Y * self.half_width + normal * (self.half_width + WALL_THICKNESS / 2.0))
        };
        let plane = |normal: DVec3| {
            let position = (DVec3::Y + normal) * self.half_width;
            (plane(), Pose { position, rotation: DQuat::from_rotation_arc(DVec3::Y, -normal) })
        };
        let normals = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z, DVec3::Y];
        match self.walls {
            Walls::Mesh => vec![(scaled(*HOOD, DVec3::splat(self.half_width)), Pose::IDENTITY)],
            Walls::Boxes => normals.map(wall).to_vec(),
            Walls::Planes => normals.map(plane).to_vec(),
        }
    }
}
