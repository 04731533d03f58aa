//! A cloth's triangles in the order in which collision visits them.

use crate::base::Image;
use foldhash::HashSet;

/// A triangle, and which of its sides it answers for, so that each edge is met once.
#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct Face {
    pub corners: [u32; 3],
    /// Bit `i` is the side from corner `i` to the next.
    sides: u8,
}

impl Face {
    /// The corners, from 0 to 2, of each side that it answers for.
    #[inline]
    pub fn sides(&self) -> impl Iterator<Item = [usize; 2]> {
        (0..3).filter(|side| self.sides >> side & 1 == 1).map(|side| [side, (side + 1) % 3])
    }
}

/// The vertices are in order of place, so any run of these faces is compact too.
pub(super) fn order_faces(triangles: &[[u32; 3]]) -> Vec<Face> {
    let mut triangles = triangles.to_vec();
    triangles.sort_by_key(|&[a, b, c]| a.min(b).min(c));
    let mut seen = HashSet::default();
    let face = |corners @ [a, b, c]: [u32; 3]| {
        let is_new = [[a, b], [b, c], [c, a]].map(|[from, to]| u8::from(seen.insert([from.min(to), from.max(to)])));
        Face { corners, sides: is_new[0] | is_new[1] << 1 | is_new[2] << 2 }
    };
    triangles.into_iter().map(face).collect()
}
