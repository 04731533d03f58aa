//! A material for each triangle of a surface.

use crate::base::memory;
use crate::geometry::error::{ShapeError, check_count, invalid};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Material {
    pub friction: f32,
    pub restitution: f32,
}

/// The default has none, and leaves the surface with its collider's material.
#[derive(Clone, Debug, Default)]
pub(crate) struct Materials<'a> {
    pub table: Vec<Material>,
    /// A place in `table` for each triangle.
    pub indices: &'a [u16],
}

impl Materials<'_> {
    pub const MAX_COUNT: usize = 1 << 16;

    fn check(&self, triangle_count: usize) -> Result<(), ShapeError> {
        let count = self.table.len();
        check_count("material_count", count, Self::MAX_COUNT)?;
        if self.indices.len() != triangle_count && (count != 0 || !self.indices.is_empty()) {
            return invalid("material_indices must give a material for each triangle");
        }
        match self.indices.iter().find(|&&index| usize::from(index) >= count) {
            Some(index) => invalid(format!("material_indices holds {index}, out of range for {count} materials")),
            None => Ok(()),
        }
    }
}

/// `Materials` in as few bits as tell apart those that are used.
#[derive(Debug)]
pub(super) struct PackedMaterials {
    /// The host's.
    pub table: Box<[Material]>,
    /// Those that are used, each with its index in `table`.
    used: Box<[(Material, u16)]>,
    /// Places in `used`, of `width` bits each, and three more bytes so that four can be read from any.
    places: Box<[u8]>,
    width: usize,
    /// 1 if triangles `2 * i` and `2 * i + 1` always share a material, as a height field's often do, and so a place.
    shift: u32,
    triangle_count: usize,
}

impl PackedMaterials {
    pub fn new(materials: &Materials, triangle_count: usize) -> Result<Self, ShapeError> {
        materials.check(triangle_count)?;
        let Materials { table, indices } = materials;
        let (mut used, mut place_of) = (Vec::new(), memory::filled(None, table.len()));
        for &index in *indices {
            place_of[usize::from(index)].get_or_insert_with(|| {
                memory::push(&mut used, (table[usize::from(index)], index));
                used.len() as u32 - 1
            });
        }
        let width = used.len().next_power_of_two().ilog2() as usize;
        let shift = u32::from(indices.chunks(2).all(|pair| pair.first() == pair.last()));
        let kept = indices.iter().step_by(1 << shift);
        let mut places = memory::filled(0, kept.len() * width / 8 + 4);
        for (at, &index) in kept.enumerate() {
            let bits = place_of[usize::from(index)].unwrap_or(0) << (at * width % 8);
            places[at * width / 8..].iter_mut().zip(bits.to_le_bytes()).for_each(|(byte, bits)| *byte |= bits);
        }
        memory::shrink(&mut used);
        Ok(Self {
            table: memory::copy(table).into(),
            used: used.into(),
            places: places.into(),
            width,
            shift,
            triangle_count: indices.len(),
        })
    }

    /// A triangle's material, and its index in `table`.
    #[inline]
    pub fn of(&self, part: u32) -> Option<(Material, u16)> {
        if part as usize >= self.triangle_count {
            return None;
        }
        let bit = (part >> self.shift) as usize * self.width;
        let bits = u32::from_le_bytes(*self.places[bit / 8..].first_chunk()?) >> (bit % 8);
        Some(self.used[bits as usize & ((1 << self.width) - 1)])
    }
}
