//! Orders vertices and elements for lanes, caches and threads.
//!
//! The vertices are cut into patches that fit the first-level cache. A thread solves all the elements inside a patch
//! with no barrier, and one thread then solves the few on their borders. The order depends on the mesh alone.

use crate::base::Image;
use crate::jobs::Patches;
use crate::math::Bounds;
use crate::math::gather::{FixedIndices, Indices};
use crate::math::lanes::BATCH;
use arrayvec::ArrayVec;
use glam::Vec3;

/// Vertices in a patch.
pub(crate) const PATCH: usize = 64 * BATCH;
/// A list of vertices that is divided into those.
pub(crate) type ClothPatches<'a> = Patches<'a, { PATCH / BATCH }>;
/// Batches with free lanes that an element tries before it starts a new one.
const OPEN_BATCHES: usize = 8;

pub(super) trait Element {
    type Batch;
    fn corners(&self) -> [u32; 4];
    fn pack(elements: &[&Self], corners: [FixedIndices; 4]) -> Self::Batch;
}

/// Batches whose lanes share no vertex, to be solved one after another.
#[derive(Debug, Image)]
pub(crate) struct Schedule<B> {
    pub patches: Vec<Vec<B>>,
    pub borders: Vec<B>,
}

impl<B> Schedule<B> {
    /// Unused lanes refer to their patch's spare vertex, which comes after the mesh's own.
    pub(super) fn new<E: Element<Batch = B>>(elements: &[E], vertex_count: usize) -> Self {
        let mut patches: Vec<Vec<&E>> = vec![Vec::new(); vertex_count.div_ceil(PATCH)];
        let mut borders = Vec::new();
        for element in elements {
            match element.corners().map(|vertex| vertex as usize / PATCH) {
                [a, b, c, d] if a == b && a == c && a == d => patches[a].push(element),
                _ => borders.push(element),
            }
        }
        let mut colours = vec![0; vertex_count];
        let mut batch = |(patch, elements): (usize, Vec<&E>)| {
            let spare = ClothPatches::spare(vertex_count.div_ceil(BATCH), patch) as u32;
            fill_batches(&order_by_colour(elements, &mut colours), spare)
        };
        Self { patches: patches.into_iter().enumerate().map(&mut batch).collect(), borders: batch((0, borders)) }
    }
}

/// Colours greedily, going through the rest shape's vertex order. `taken` is scratch, zero before and after.
fn order_by_colour<'a, E: Element>(elements: Vec<&'a E>, taken: &mut [u64]) -> Vec<&'a E> {
    let colour = |element: &'a E| {
        let colour = element.corners().iter().fold(0, |all, &vertex| all | taken[vertex as usize]).trailing_ones();
        element.corners().iter().for_each(|&vertex| taken[vertex as usize] |= 1 << colour.min(u64::BITS - 1));
        (colour, element)
    };
    let mut coloured: Vec<_> = elements.into_iter().map(colour).collect();
    coloured.iter().flat_map(|(_, element)| element.corners()).for_each(|vertex| taken[vertex as usize] = 0);
    coloured.sort_by_key(|&(colour, _)| colour);
    coloured.into_iter().map(|(_, element)| element).collect()
}

/// Where one colour ends, the next fills the lanes that it can.
fn fill_batches<E: Element>(elements: &[&E], spare: u32) -> Vec<E::Batch> {
    let mut batches: Vec<(ArrayVec<&E, BATCH>, [Indices; 4])> = Vec::new();
    for &element in elements {
        let corners = element.corners();
        let has_room = |&index: &usize| {
            let (members, used) = &batches[index];
            !members.is_full() && corners.iter().all(|vertex| !used.as_flattened().contains(vertex))
        };
        let index = (batches.len().saturating_sub(OPEN_BATCHES)..batches.len()).find(has_room).unwrap_or_else(|| {
            batches.push((ArrayVec::new(), [[spare; BATCH]; 4]));
            batches.len() - 1
        });
        let (members, used) = &mut batches[index];
        used.iter_mut().zip(corners).for_each(|(lanes, vertex)| lanes[members.len()] = vertex);
        members.push(element);
    }
    let fix = |indices| FixedIndices::new(indices, spare);
    batches.iter().map(|(members, corners)| E::pack(members, corners.map(fix))).collect()
}

/// Sorts indices into `points` so that each patch, and each batch in it, is compact.
pub(super) fn order_by_place(indices: &mut [u32], points: &[Vec3]) {
    if indices.len() <= BATCH {
        return;
    }
    let bounds = Bounds::of_points(indices.iter().map(|&index| points[index as usize]));
    let axis = (bounds.max - bounds.min).max_position();
    let key = |&index: &u32| [0, 1, 2].map(|turn| points[index as usize][(axis + turn) % 3]);
    indices.sort_by(|a, b| key(a).partial_cmp(&key(b)).expect("finite points"));
    let unit = if indices.len() > PATCH { PATCH } else { BATCH };
    let (low, high) = indices.split_at_mut(indices.len().div_ceil(unit) / 2 * unit);
    order_by_place(low, points);
    order_by_place(high, points);
}
