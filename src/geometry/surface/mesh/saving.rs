//! A mesh is defined by its vertices and triangles. Its caches say which triangles each pack holds and how the tree is
//! linked. Corners and boxes are worked out from those, which takes no longer than checking them would.

use super::{MAX_MESH_TRIANGLES, MAX_MESH_VERTICES, Mesh, ORDERS, has_area, slot};
use crate::geometry::error::{MAX_LENGTH, ShapeError, check_count, invalid};
use crate::geometry::packed::{Caches, Packed, room_for, write_list};
use crate::geometry::surface::bvh::Bvh;
use crate::geometry::surface::pack::Pack;
use crate::math::NONE;
use foldhash::HashMap;
use glam::{Vec3, Vec3A};

/// For each lane a triangle's number, above three bits for its place in `ORDERS`, or else `NONE`. Then the four bends.
type CachedPack = [u32; 5];

impl Mesh {
    /// Vertices are welded, and numbered as the triangles first use them. A triangle that was dropped is `[0, 0, 0]`.
    pub fn definition(&self) -> (Packed<'static, Vec3>, Packed<'static, [u32; 3]>) {
        let mut vertices = Vec::new();
        let mut ids = HashMap::with_capacity_and_hasher(2 * self.packs.len(), Default::default());
        let mut id = |corner: Vec3A| {
            *ids.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                vertices.push(Vec3::from(corner));
                vertices.len() as u32 - 1
            })
        };
        let parts = 0..self.slots.len() as u32;
        let triangles = parts.map(|part| self.triangle(part).map_or([0; 3], |corners| corners.map(&mut id))).collect();
        (vertices.into_iter().collect(), triangles)
    }

    pub fn write_caches(&self, caches: &mut Vec<u8>) {
        let cached = |pack: &Pack| -> CachedPack {
            let [a, b, c, d] = std::array::from_fn(|lane| match (pack.used >> lane & 1, pack.parts[lane]) {
                (0, _) => NONE,
                (_, part) => part << 3 | self.slots[part as usize] & 7,
            });
            [a, b, c, d, u32::from_le_bytes(pack.bends)]
        };
        write_list(caches, self.packs.iter().map(cached));
        self.bvh.write_caches(caches);
    }

    pub fn load(
        vertices: &Packed<Vec3>,
        triangles: &Packed<[u32; 3]>,
        caches: Option<&mut Caches>,
    ) -> Result<Self, ShapeError> {
        check_count("vertex_count", vertices.len(), MAX_MESH_VERTICES)?;
        check_count("triangle_count", triangles.len(), MAX_MESH_TRIANGLES)?;
        let Some(caches) = caches else { return Self::new(&vertices.to_vec()?, &triangles.to_vec()?) };
        if !vertices.iter().all(|vertex| vertex.abs().cmple(Vec3::splat(MAX_LENGTH)).all()) {
            return invalid(format!("vertices must be finite, and within {MAX_LENGTH} m"));
        }
        if triangles.iter().any(|[a, b, c]| a.max(b).max(c) as usize >= vertices.len()) {
            return invalid(format!("indices are out of range for {} vertices", vertices.len()));
        }
        let cached = caches.list::<CachedPack>()?;
        let (mut packs, mut slots) = (room_for(cached.len())?, room_for(triangles.len())?);
        slots.resize(triangles.len(), NONE);
        for (leaf, cached) in (0..).zip(cached.iter()) {
            let Some(pack) = unpack(cached, leaf, vertices, triangles, &mut slots) else {
                return invalid("a mesh's caches do not match its triangles");
            };
            packs.push(pack);
        }
        let bvh = Bvh::load(caches, packs.len(), |leaf| packs[leaf].around())?;
        Ok(Self { packs, bvh, slots })
    }
}

/// Gives the pack's triangles their `slots`. None unless each is new, has an area and lies as `Mesh::new` lays them.
#[inline(always)]
fn unpack(
    cached: CachedPack,
    leaf: u32,
    vertices: &Packed<Vec3>,
    triangles: &Packed<[u32; 3]>,
    slots: &mut [u32],
) -> Option<Pack> {
    let (mut pack, mut ends) = (Pack::default(), [NONE; 2]);
    for (lane, (&entry, bend)) in cached.iter().zip(cached[4].to_le_bytes()).enumerate() {
        if entry == NONE {
            ends = [NONE; 2];
            continue;
        }
        let (part, order) = (entry as usize >> 3, entry as usize & 7);
        let was = std::mem::replace(slots.get_mut(part)?, slot(leaf, lane, order));
        let given = triangles.at(part);
        let given_corners = given.map(|id| vertices.at(id as usize));
        let (mut ids, mut corners) = ([0; 3], [Vec3A::ZERO; 3]);
        for (from, &to) in ORDERS.get(order)?.iter().enumerate() {
            (ids[to], corners[to]) = (given[from], given_corners[from].into());
        }
        if was != NONE || !has_area(given_corners) || lane % 2 == 1 && ends != [ids[2], ids[1]] {
            return None;
        }
        ends = [ids[1], ids[2]];
        pack.set(lane, corners, part as u32, bend);
    }
    (pack.used & 1 != 0).then_some(pack)
}
