//! Pairs a mesh's triangles along shared edges. A pair has four corners, not six, so more of a mesh stays cached.

use super::bvh::Item;
use crate::base::memory;

/// A pair is made if its box is at most this share of its triangles' two boxes, by area. Each is a pass, so the halves
/// of the host's own quads find each other first. A greater share would make boxes that searches open in vain.
const SHARES: [f32; 3] = [0.6, 0.85, 1.25];

/// One side of a triangle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Side {
    /// The lower vertex first.
    pub ends: [u32; 2],
    pub tip: u32,
    pub triangle: u32,
}

/// The triangles' sides, with those of one edge in a row.
pub(super) fn sorted_sides(triangles: impl ExactSizeIterator<Item = [u32; 3]>) -> Vec<Side> {
    let mut sides = memory::list(3 * triangles.len());
    for (triangle, [a, b, c]) in (0..).zip(triangles) {
        let side = |[from, to, tip]: [u32; 3]| Side { ends: [from.min(to), from.max(to)], tip, triangle };
        sides.extend([[a, b, c], [b, c, a], [c, a, b]].map(side));
    }
    sides.sort_unstable();
    sides
}

/// The box of each pair, and of each triangle that is left alone. Its id is twice the place in `sides` of its first
/// triangle, plus 1 if the next side is that of a second.
pub(super) fn pair_up(sides: &[Side], around: impl Fn(&Side) -> Item) -> Vec<Item> {
    let (mut quads, mut is_taken) = (Vec::new(), memory::filled(false, sides.len() / 3));
    for share in SHARES {
        for (at, [one, other]) in (0..).zip(sides.array_windows()) {
            if one.ends == other.ends && !is_taken[one.triangle as usize] && !is_taken[other.triangle as usize] {
                let (a, b) = (around(one), around(other));
                if a.with(&b).area() <= share * (a.area() + b.area()) {
                    (is_taken[one.triangle as usize], is_taken[other.triangle as usize]) = (true, true);
                    memory::push(&mut quads, a.with(&b).named(2 * at + 1));
                }
            }
        }
    }
    for (at, side) in (0..).zip(sides) {
        if !std::mem::replace(&mut is_taken[side.triangle as usize], true) {
            memory::push(&mut quads, around(side).named(2 * at));
        }
    }
    quads
}
