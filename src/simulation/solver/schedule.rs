//! Sorts a group's links into batches, colour by colour.
//!
//! It is a counting sort. A link's key is the rank of its colour, then its class, and in a large group then its part of
//! space, so that a thread meets the same bodies in every colour.

use super::group_link::{GroupLink, Role};
use super::hubs::{Hubs, InverseMass};
use crate::base::{BodyIndex, CloneInPlace, Image, TypedIndex, bytes_of};
use crate::jobs::Colouring;
use crate::math::gather::Indices;
use crate::math::lanes::BATCH;
use crate::simulation::world::COLOURS;

/// The world's records of each lane of a batch. An unused lane has constraint 0. It has any body of the group at both
/// ends, and so does a joint's end that is fixed to the world, so that no lane reads what another group moves.
#[derive(Clone, Copy, Debug, Image)]
#[repr(C, align(64))]
pub(crate) struct Lanes {
    #[indices]
    pub bodies: [Indices; 2],
    #[indices]
    pub ids: Indices,
}

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Schedule {
    pub links: Vec<GroupLink>,
    pub(super) lanes: Vec<Lanes>,
    /// The slots of each lane's bodies.
    pub(super) colouring: Colouring,
    pub(super) hubs: Hubs,
    /// The batches from this one on have proxies of those.
    pub(super) first_with_proxies: usize,
}

/// What a schedule needs to know of its group's slots, besides `Sorter::slots`.
#[derive(Clone, Copy)]
pub(super) struct SlotMap<'a> {
    pub any_body: BodyIndex,
    /// The number of dynamic bodies. Further slots of the sorter are proxies.
    pub bodies: u32,
    /// Sorted. Their slots follow those.
    pub driven: &'a [BodyIndex],
    pub rest: u32,
}

/// Scratch for the sorts.
#[derive(Default)]
pub(super) struct Sorter {
    /// By a body's index in its group.
    pub slots: Vec<u32>,
    pub bodies: Vec<BodyIndex>,
    keys: Vec<u32>,
    cursors: Vec<u32>,
    /// By slot: the first rank past the colours that the body has not used.
    levels: Vec<u32>,
}

/// Each colour's place in the solve order: a Fisher-Yates shuffle, driven by Vigna's SplitMix64.
fn colour_ranks(mut seed: u64) -> [u8; COLOURS] {
    let mut ranks = std::array::from_fn(|colour| colour as u8);
    for last in (1..COLOURS).rev() {
        seed = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let bits = (seed ^ seed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ranks.swap(last, (((bits >> 32) * (last as u64 + 1)) >> 32) as usize);
    }
    ranks
}

/// How a link's sort key is made up: by rank, then class, then part of space.
#[derive(Clone, Copy)]
struct Layout {
    classes: usize,
    parts: usize,
}

impl Schedule {
    /// Comes before `build`.
    pub(super) fn split_hubs(&mut self, inverse_mass: InverseMass, sorter: &mut Sorter) {
        self.hubs.split(&mut self.links, inverse_mass, &mut sorter.slots);
    }

    pub(super) fn build(&mut self, map: SlotMap, is_large: bool, seed: u64, sorter: &mut Sorter) {
        let movable = sorter.slots.len() as u32;
        self.lanes.clear();
        self.first_with_proxies = 0;
        self.colouring.reset(movable, map.rest);
        let Some(last_class) = self.links.iter().map(|link| link.link.class).max() else { return };
        let layout = Layout { classes: usize::from(last_class) + 1, parts: if is_large { 8 } else { 1 } };
        let first_key_with_proxies = self.count(layout, map.bodies, seed, sorter);
        self.reserve(layout, &mut sorter.cursors, Lanes { bodies: [[map.any_body.raw(); BATCH]; 2], ids: [0; BATCH] });
        let first_lane = sorter.cursors.get(first_key_with_proxies).map(|&lane| lane as usize);
        self.first_with_proxies = first_lane.map_or(self.lanes.len(), |lane| lane / BATCH);
        for (GroupLink { link, ends }, &key) in self.links.iter().zip(&sorter.keys) {
            let cursor = &mut sorter.cursors[key as usize];
            let (batch, lane) = (*cursor as usize / BATCH, *cursor as usize % BATCH);
            *cursor += 1;
            let lanes = &mut self.lanes[batch];
            lanes.ids[lane] = link.id;
            for (side, (&end, body)) in
                ends.iter().zip(link.bodies).enumerate().filter(|(_, (_, body))| *body != BodyIndex::NONE)
            {
                lanes.bodies[side][lane] = body.raw();
                if end.is_movable() {
                    self.colouring.set_end(batch, side, lane, sorter.slots[end.0 as usize]);
                } else if end == Role::DRIVEN {
                    let place = map.driven.partition_point(|&other| other < body);
                    self.colouring.set_end(batch, side, lane, movable + place as u32);
                }
            }
        }
        // Only a large group is ever shared among threads.
        if is_large {
            self.colouring.check(&mut sorter.levels);
        }
    }

    /// Gives each link its key, and counts the links of each key. Returns the first key of those with a proxy, which is
    /// any end past the `bodies`.
    fn count(&self, layout: Layout, bodies: u32, seed: u64, sorter: &mut Sorter) -> usize {
        let (ranks, keys_of_rank) = (colour_ranks(seed), layout.classes * layout.parts);
        let Sorter { slots, keys, cursors, levels, .. } = sorter;
        let scale = ((layout.parts as u64) << 32) / slots.len() as u64;
        let key_of = |GroupLink { link, ends }: &GroupLink, rank: usize| {
            let part = ((u64::from(slots[ends[0].0.min(ends[1].0) as usize]) * scale) >> 32) as usize;
            (rank * keys_of_rank + usize::from(link.class) * layout.parts + part) as u32
        };
        let (mut rank_count, mut has_overflow) = (COLOURS, false);
        keys.clear();
        keys.extend(self.links.iter().map(|link| {
            let rank = ranks.get(usize::from(link.link.colour));
            has_overflow |= rank.is_none();
            rank.map_or(0, |&rank| key_of(link, rank.into()))
        }));
        // Links that found no colour go after the others, each as early as its bodies allow; those with proxies last.
        let mut first_rank = COLOURS;
        for with_proxy in [false, true].into_iter().filter(|_| has_overflow) {
            first_rank = rank_count;
            levels.clear();
            levels.resize(slots.len(), first_rank as u32);
            for (link, key) in
                self.links.iter().zip(&mut *keys).filter(|(link, _)| usize::from(link.link.colour) == COLOURS)
            {
                let movable = || link.ends.iter().filter(|end| end.is_movable()).map(|end| end.0);
                if movable().any(|end| end >= bodies) == with_proxy {
                    let level = movable().map(|end| levels[end as usize]).max().unwrap_or(0);
                    movable().for_each(|end| levels[end as usize] = level + 1);
                    (*key, rank_count) = (key_of(link, level as usize), rank_count.max(level as usize + 1));
                }
            }
        }
        cursors.clear();
        cursors.resize(rank_count * keys_of_rank, 0);
        keys.iter().for_each(|&key| cursors[key as usize] += 1);
        first_rank * keys_of_rank
    }

    /// Makes the batches, and turns the count of each key into its first lane.
    fn reserve(&mut self, layout: Layout, cursors: &mut [u32], unused: Lanes) {
        for colour in cursors.chunks_mut(layout.classes * layout.parts) {
            let first = self.lanes.len();
            let mut cursor = (first * BATCH) as u32;
            for class in colour.chunks_mut(layout.parts) {
                class.iter_mut().for_each(|count| cursor += std::mem::replace(count, cursor));
                cursor = cursor.next_multiple_of(BATCH as u32);
            }
            let count = cursor as usize / BATCH - first;
            if count > 0 {
                self.lanes.resize(first + count, unused);
                self.colouring.add_colour(count);
            }
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes_of(&self.links) + bytes_of(&self.lanes) + self.colouring.heap_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulation::world::Link;

    /// The batches that 1,024 bodies take on body 0, which is `ratio` times as heavy as each.
    fn batches(ratio: f32) -> usize {
        let (mut schedule, mut sorter) = (Schedule::default(), Sorter::default());
        schedule.links.extend((1..=1024).map(|id: u32| {
            let (ends, colour) = ([0, id], (id - 1).min(COLOURS as u32) as u8);
            let link = Link { bodies: ends.map(BodyIndex::from_raw), id, colour, class: 0, holds: [true; 2] };
            GroupLink { link, ends: ends.map(Role) }
        }));
        sorter.slots.extend(0..=1024);
        schedule.split_hubs(&|body| if body.raw() == 0 { 1.0 } else { ratio }, &mut sorter);
        // As a large group, whose colouring is checked.
        schedule.build(
            SlotMap { any_body: BodyIndex::from_raw(0), bodies: 1025, driven: &[], rest: 1056 },
            true,
            0,
            &mut sorter,
        );
        schedule.lanes.len()
    }

    #[test]
    fn light_bodies_past_a_hubs_colours_fill_their_batches() {
        assert_eq!(batches(100.0), COLOURS + (1024 - COLOURS) / BATCH);
        assert_eq!(batches(2.0), 1024);
    }
}
