//! Takes one block of pairs through its stages, each a loop of its own. So what a later stage reads can be fetched while
//! an earlier one runs, and what is alike can be done in lanes.

use super::contact_list::Sink;
use super::pair::Pair;
use super::pair_update::{Situation, Updater};
use super::relative_motion::{RelativeMotion, measure};
use crate::base::{BodyIndex, TypedIndex, bytes_of};
use crate::geometry::Narrow;
use crate::math::SLOP;
use crate::math::lanes::{BATCH, lanes_of, with_lanes};

/// Pairs in a block of work.
pub(super) const BLOCK: usize = 256;
/// With more slack than this a pair may have parted altogether, so its bounds are checked.
const FAR_SLACK: f32 = 30.0 * SLOP;

/// What a thread keeps from one stage of a block to the next.
#[derive(Default)]
pub(super) struct Bench {
    finder: Narrow,
    /// Of the pairs that are due, in order.
    motions: Vec<[RelativeMotion; BATCH]>,
    /// Each a pair's place in the block, and that of its motion.
    stale: Vec<[u16; 2]>,
    situations: Vec<([u16; 2], Situation)>,
}

impl Bench {
    pub fn update(&mut self, updater: &Updater, pairs: &mut [Pair], sink: &mut Sink) {
        self.find_stale(updater, pairs, sink);
        let Self { finder, motions, stale, situations } = self;
        let motions = motions.as_flattened();
        finder.clear_queue();
        situations.clear();
        for &places @ [pair, motion] in &*stale {
            let pair = &pairs[usize::from(pair)];
            if let Some(situation) = updater.begin(pair, &motions[usize::from(motion)], finder, sink) {
                sink.prefetch(pair);
                situations.push((places, situation));
            }
        }
        if situations.is_empty() {
            return;
        }
        finder.collide_queued(sink.level);
        for ([pair, motion], situation) in &*situations {
            updater.update(&mut pairs[usize::from(*pair)], situation, &motions[usize::from(*motion)], finder, sink);
        }
        sink.flush();
    }

    pub fn heap_bytes(&self) -> usize {
        self.finder.heap_bytes() + bytes_of(&self.motions) + bytes_of(&self.stale) + bytes_of(&self.situations)
    }

    /// Lists the pairs that neither their odometers nor their relative poses settle.
    fn find_stale(&mut self, updater: &Updater, pairs: &mut [Pair], sink: &Sink) {
        let (mut due, mut count) = ([0; BLOCK], 0);
        for (index, pair) in (0u16..).zip(&*pairs) {
            due[count % BLOCK] = index;
            let horizon = updater.horizons[pair.bodies[0]] + updater.horizons[pair.bodies[1]];
            count += usize::from((horizon >= pair.due) & !pair.is_sensor);
        }
        self.stale.clear();
        self.motions.resize(self.motions.len().max(count.div_ceil(BATCH)), Default::default());
        let (mut bodies, margin) = ([[0; BATCH]; 2], 0.5 * updater.settings.contact_margin);
        for (first, motions) in (0..count).step_by(BATCH).zip(&mut self.motions) {
            let (batch, later) = due[first..count].split_at(BATCH.min(count - first));
            for &index in later.iter().take(BATCH) {
                pairs[usize::from(index)].bodies.into_iter().for_each(|body| updater.prefetch_state(body));
            }
            for (lane, &index) in batch.iter().enumerate() {
                let pair = &pairs[usize::from(index)];
                [bodies[0][lane], bodies[1][lane]] = pair.bodies.map(BodyIndex::raw);
                motions[lane] = RelativeMotion::last_of(pair);
            }
            with_lanes!(sink.level, simd => measure(simd, updater.states, &bodies, motions, updater.seconds, margin));
            let mut stale = 0u32;
            for (lane, (&index, motion)) in batch.iter().zip(&mut *motions).enumerate() {
                let pair = &mut pairs[usize::from(index)];
                if updater.states[pair.bodies[0]].has_plane() && updater.colliders[pair.colliders[0]].is_plane() {
                    motion.measure_from_datum(pair, pair.bodies.map(|body| &updater.states[body]));
                }
                pair.due = updater.travel_of(pair) + f64::from(motion.slack);
                stale |= u32::from((motion.reach >= motion.slack) | (motion.slack > FAR_SLACK)) << lane;
            }
            for lane in lanes_of(stale) {
                let pair = &pairs[usize::from(batch[lane])];
                pair.colliders.into_iter().for_each(|id| updater.colliders.prefetch(id));
                sink.tags.prefetch(pair.contact.raw());
                self.stale.push([batch[lane], (first + lane) as u16]);
            }
        }
    }
}
