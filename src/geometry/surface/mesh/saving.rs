//! A mesh is defined by its vertices and triangles. Its caches say which triangles each pack holds and how the tree is
//! linked. Corners and boxes are worked out from those, which takes no longer than checking them would.

use super::{LEAST_AREA, MAX_MESH_TRIANGLES, MAX_MESH_VERTICES, Mesh, ORDERS, slot};
use crate::base::memory;
use crate::geometry::error::{MAX_LENGTH, ShapeError, check_count, invalid};
use crate::geometry::packed::{Caches, Packed, write_list};
use crate::geometry::surface::bvh::Bvh;
use crate::geometry::surface::pack::Pack;
use crate::geometry::wide::Vec3x4;
use crate::math::gather::prefetch;
use crate::math::{NONE, Vec3A, Vec4};
use foldhash::HashMap;
use glam::Vec3;

/// For each lane a triangle's number, above three bits for its place in `ORDERS`, or else `NONE`. Then the four bends.
type CachedPack = [u32; 5];

/// Packs. Their triangles lie anywhere in the file, so they are fetched this early. With fewer, loading waits for memory.
const LOOK_AHEAD: usize = 8;

impl Mesh {
    /// Vertices are welded, and numbered as the triangles first use them. A triangle that was dropped is `[0, 0, 0]`.
    pub fn definition(&self) -> (Packed<'static, Vec3>, Packed<'static, [u32; 3]>) {
        let (mut vertices, mut ids) = (Vec::new(), HashMap::default());
        memory::make_room(&mut ids, 2 * self.packs.len());
        let mut id = |corner: Vec3A| {
            memory::make_room(&mut ids, 1);
            *ids.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                memory::push(&mut vertices, Vec3::from(corner));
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
        let Some(caches) = caches else { return Self::new(&vertices.to_vec(), &triangles.to_vec()) };
        // These two do not stop at the first fault, so that they are compiled to lanes.
        if !vertices.flattened::<f32>().iter().fold(true, |all, number| all & (number.abs() <= MAX_LENGTH)) {
            return invalid(format!("vertices must be finite, and within {MAX_LENGTH} m"));
        }
        if triangles.flattened::<u32>().iter().fold(0, u32::max) as usize >= vertices.len() {
            return invalid(format!("indices are out of range for {} vertices", vertices.len()));
        }
        let cached = caches.list::<CachedPack>()?;
        let (mut packs, mut slots) = (memory::list(cached.len()), memory::filled(NONE, triangles.len()));
        for leaf in 0..cached.len() {
            for &entry in &cached.at((leaf + LOOK_AHEAD).min(cached.len() - 1))[..4] {
                prefetch(triangles.address(entry as usize >> 3));
                prefetch(slots.as_ptr().wrapping_add(entry as usize >> 3));
            }
            let Some(pack) = unpack(cached.at(leaf), leaf as u32, vertices, triangles, &mut slots) else {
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
    let (mut ids, mut parts, mut used) = ([[NONE; 3]; 4], [0; 4], 0);
    for lane in (0..4).filter(|&lane| cached[lane] != NONE) {
        let (part, order) = (cached[lane] >> 3, cached[lane] as usize & 7);
        if std::mem::replace(slots.get_mut(part as usize)?, slot(leaf, lane, order)) != NONE {
            return None;
        }
        for (&to, id) in ORDERS.get(order)?.iter().zip(triangles.at(part as usize)) {
            ids[lane][to] = id;
        }
        (parts[lane], used) = (part, used | 1 << lane);
    }
    let [a, b, c, d] = ids;
    let is_paired =
        |first: [u32; 3], second: [u32; 3]| second[0] == NONE || [second[2], second[1]] == [first[1], first[2]];
    let corner = |id: u32| if id == NONE { Vec3A::ZERO } else { vertices.at(id as usize).into() };
    let pack = Pack {
        tips: Vec3x4::new([corner(a[0]), corner(b[0]), corner(c[0]), corner(d[0])]),
        ends: Vec3x4::new([corner(a[1]), corner(a[2]), corner(c[1]), corner(c[2])]),
        parts,
        bends: cached[4].to_le_bytes(),
        used,
    };
    (used & 1 != 0 && is_paired(a, b) && is_paired(c, d) && used & !lanes_with_area(&pack) == 0).then_some(pack)
}

/// As `has_area`, but it asks for a quarter as much. The corners are in another order here, and rounding can then take
/// away up to 0.42 of what was asked for.
#[inline(always)]
fn lanes_with_area(pack: &Pack) -> u32 {
    let [a, b, c] = pack.corners(&Vec3x4::splat(Vec3A::ONE));
    let square = |vector: Vec3x4| vector.dot(&vector);
    let longest_squared = square(b - a).max(square(c - b)).max(square(c - a));
    let least = 0.25 * (longest_squared * LEAST_AREA[0]).max(Vec4::splat(LEAST_AREA[1]));
    square((b - a).cross(&(c - a))).cmpgt(least * least).bitmask()
}
