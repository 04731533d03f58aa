//! Cloth, and the meshes that its tests share.

mod capes;
mod collision;
mod material;
mod meshes;
mod ridges;
mod skin;
mod stepping;
mod stretch;
mod surfaces;
mod volumes;

use crate::support::*;

#[derive(Clone, Default)]
struct Mesh {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Row by row from `corner`; a row spans `across`, and a column `down`.
    fn grid(columns: u32, rows: u32, corner: Vec3, across: Vec3, down: Vec3) -> Self {
        let share = |index: u32, count: u32| index as f32 / (count - 1) as f32;
        let place = |at: u32| corner + across * share(at % columns, columns) + down * share(at / columns, rows);
        let cells = (0..columns * (rows - 1)).filter(|at| at % columns != columns - 1);
        let triangles = cells.flat_map(|at| [[at, at + columns, at + 1], [at + 1, at + columns, at + columns + 1]]);
        Self { vertices: (0..columns * rows).map(place).collect(), triangles: triangles.collect() }
    }

    /// A level square around the y axis, facing up.
    fn sheet(count: u32, side: f32, height: f32) -> Self {
        Self::grid(count, count, vec3(-0.5 * side, height, -0.5 * side), Vec3::X * side, Vec3::Z * side)
    }

    /// Hangs behind someone who stands at the origin and faces along x.
    fn cape() -> Self {
        Self::grid(16, 16, vec3(-0.35, 1.5, -0.5), Vec3::Z, Vec3::NEG_Y)
    }

    fn def(&self) -> TactusClothDef {
        TactusClothDef {
            vertices: self.vertices.as_ptr().cast(),
            indices: self.triangles.as_ptr().cast(),
            vertex_count: self.vertices.len(),
            triangle_count: self.triangles.len(),
            ..sized(|def, size| unsafe { tactus_cloth_def_init(def, size) })
        }
    }

    /// The greatest strain of any edge.
    fn stretch(&self, now: &[Vec3]) -> f32 {
        let edges = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let length = |points: &[Vec3], [a, b]: [u32; 2]| points[a as usize].distance(points[b as usize]);
        assert!(now.iter().all(|point| point.is_finite()));
        edges.map(|edge| length(now, edge) / length(&self.vertices, edge) - 1.0).fold(0.0, f32::max)
    }
}

#[derive(Clone, Copy)]
struct Cloth {
    raw: *mut TactusSolver,
    id: TactusClothId,
}

impl Cloth {
    fn new(world: &World, def: &TactusClothDef) -> Self {
        Self { raw: world.raw, id: output(|cloth| unsafe { tactus_create_cloth(world.raw, def, cloth) }) }
    }

    fn pinned(self, vertices: impl IntoIterator<Item = u32>, body: TactusBodyId) -> Self {
        vertices.into_iter().for_each(|vertex| ok(tactus_pin_cloth(self.raw, self.id, vertex, body)));
        self
    }

    fn drawn(self, origin: DVec3) -> Vec<Vec3> {
        list(|items: *mut Vec3, room, count| unsafe {
            tactus_get_interpolated_cloth(self.raw, self.id, origin.into(), items.cast(), room, count)
        })
    }

    fn vertices(self) -> Vec<Vec3> {
        list(|items: *mut Vec3, room, count| unsafe {
            tactus_get_cloth_vertices(self.raw, self.id, p(0.0, 0.0, 0.0), items.cast(), room, count)
        })
    }

    fn activity(self) -> u32 {
        output(|activity| unsafe { tactus_get_cloth_activity(self.raw, self.id, activity) })
    }

    /// Steps until the cloth sleeps, which it must within 20 s, and calls `check` on the vertices of every step.
    #[track_caller]
    fn settle_with(self, mut check: impl FnMut(&[Vec3])) -> Vec<Vec3> {
        for _ in 0..1200 {
            Solver { raw: self.raw }.step(1);
            check(&self.vertices());
            if self.activity() == TACTUS_ACTIVITY_ASLEEP {
                return self.vertices();
            }
        }
        panic!("the cloth does not sleep");
    }

    #[track_caller]
    fn settle(self) -> Vec<Vec3> {
        self.settle_with(|_| {})
    }
}

/// A kinematic capsule the size of a person, with its origin at the feet.
fn add_wearer(world: &World, transform: TactusTransform) -> TactusBodyId {
    let collider = TactusColliderDef { offset: at(0.0, 0.9, 0.0), ..collider_def(capsule(0.6, 0.3)) };
    world.add_with(&body_def(TACTUS_BODY_KINEMATIC, transform), &collider)
}

fn cube_corners() -> Vec<Vec3> {
    (0..8).map(|corner| glam::ivec3(corner & 1, corner >> 1 & 1, corner >> 2).as_vec3() - 0.5).collect()
}

fn cube_triangles() -> Vec<[u32; 3]> {
    let faces = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
}

fn lowest(points: &[Vec3]) -> f32 {
    points.iter().map(|point| point.y).fold(f32::INFINITY, f32::min)
}
