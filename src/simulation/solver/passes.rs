//! Takes a group's batches of one kind through a stage of the step.
//!
//! Every pass goes colour by colour, set-up and write-back too, so that a batch stays with one thread and in its cache.

use super::bodies::BodyRun;
use super::constraint::{Constraint, Kind, Pass};
use super::schedule::{Lanes, Schedule};
use super::slots::Slots;
use super::step::Step;
use crate::jobs::Team;
use crate::math::lanes::with_lanes;
use std::ops::Range;

/// See `Constraint`. Two stages are taken in one pass if nothing has to come between them.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    Stiffen,
    Prepare { warm_starts: bool },
    WarmStart,
    Push,
    Relax { stores: bool },
    Store,
}

/// A group's constraints of one kind.
pub(super) struct Batches<'a, K: Kind> {
    schedule: &'a Schedule,
    pub batches: &'a mut [K],
    pub records: K::Records<'a>,
}

/// Works on a run of batches. The lanes begin with those of the first, and go on past the last.
type Work<'a, K> = dyn for<'r> Fn(&mut [K], &[Lanes], &BodyRun, &mut <K as Constraint>::Records<'r>) + Sync + 'a;

impl<'a, K: Kind> Batches<'a, K> {
    /// `buffer` only grows.
    pub fn new(schedule: &'a Schedule, buffer: &'a mut Vec<K>, records: K::Records<'a>) -> Self {
        let count = schedule.lanes.len();
        buffer.resize_with(count.max(buffer.len()), K::new);
        Self { schedule, batches: &mut buffer[..count], records }
    }

    /// Returns whether it had anything to do.
    pub fn run(&mut self, stage: Stage, team: &Team, step: &Step, slots: &mut Slots) -> bool {
        let [pushes, relaxes] = K::passes(step);
        let passes = |count| (0..count).map(move |index| Pass { is_first: index == 0, is_last: index + 1 == count });
        match stage {
            _ if self.batches.is_empty() => return false,
            Stage::Stiffen if !K::STIFFENS => return false,
            Stage::Stiffen => self.stiffen(team, step, slots),
            Stage::Prepare { warm_starts } => self.start(team, step, slots, true, warm_starts),
            Stage::WarmStart => self.start(team, step, slots, false, true),
            Stage::Push => passes(pushes).for_each(|pass| self.push(team, step, slots, pass)),
            Stage::Relax { stores } => {
                passes(relaxes).for_each(|pass| self.relax(team, step, slots, pass, stores && pass.is_last));
            }
            Stage::Store => self.by_colour(team, slots, &|batches, lanes, bodies, records| {
                for (index, batch) in batches.iter().enumerate() {
                    store(batch, &lanes[index], (bodies, index), step, records);
                }
            }),
        }
        true
    }

    fn stiffen(&mut self, team: &Team, step: &Step, slots: &mut Slots) {
        self.by_colour(team, slots, &|batches, lanes, bodies, records| {
            with_lanes!(step.level, simd => for (index, batch) in batches.iter_mut().enumerate() {
                batch.stiffen(simd, &lanes[index], bodies.of(index), step, records);
            })
        });
    }

    fn start(&mut self, team: &Team, step: &Step, slots: &mut Slots, prepares: bool, warm_starts: bool) {
        self.by_colour(team, slots, &|batches, lanes, bodies, records| {
            with_lanes!(step.level, simd => for (index, batch) in batches.iter_mut().enumerate() {
                if prepares {
                    if let Some(next) = lanes.get(index + 1) {
                        K::prefetch(next, records);
                    }
                    batch.prepare(simd, &lanes[index], bodies.of(index), step, records);
                }
                if warm_starts {
                    batch.warm_start(simd, bodies.of(index));
                }
            })
        });
    }

    fn push(&mut self, team: &Team, step: &Step, slots: &mut Slots, pass: Pass) {
        self.by_colour(team, slots, &|batches, _, bodies, _| {
            with_lanes!(step.level, simd => for (index, batch) in batches.iter_mut().enumerate() {
                batch.push(simd, bodies.of(index), step, pass);
            })
        });
    }

    fn relax(&mut self, team: &Team, step: &Step, slots: &mut Slots, pass: Pass, stores: bool) {
        self.by_colour(team, slots, &|batches, lanes, bodies, records| {
            with_lanes!(step.level, simd => for (index, batch) in batches.iter_mut().enumerate() {
                if stores {
                    K::prefetch_for_store(&lanes[index], records);
                }
                batch.relax(simd, bodies.of(index), step, pass);
                if stores {
                    store(batch, &lanes[index], (bodies, index), step, records);
                }
            })
        });
    }

    /// Calls `work` on runs of batches that cover them all, with a barrier after each colour.
    fn by_colour(&mut self, team: &Team, slots: &mut Slots, work: &Work<K>) {
        let Self { schedule: Schedule { lanes, colouring, hubs, first_with_proxies, .. }, batches, records } = self;
        let count = batches.len();
        let mut run = |slots: &mut Slots, range: Range<usize>, block: usize| {
            let Slots { moving, massive, strains, turns, .. } = slots;
            let coloured = (colouring.over(moving), colouring.over(massive), colouring.over(strains));
            team.divide(range, block, (&mut **batches, coloured, K::lend(records)), |_, range, parts| {
                let (batches, (moving, massive, strains), mut records) = parts;
                work(batches, &lanes[range.start..], &BodyRun { moving, massive, strains, turns }, &mut records);
            });
        };
        let mut run_all = |slots: &mut Slots, all: Range<usize>| match team.size() {
            1 => run(slots, all, count),
            _ => colouring
                .colours()
                .filter(|colour| all.contains(&colour.start))
                .for_each(|colour| run(slots, colour, K::BLOCK)),
        };
        run_all(slots, 0..*first_with_proxies);
        if *first_with_proxies < count {
            hubs.spread(slots);
            run_all(slots, *first_with_proxies..count);
            hubs.merge(slots);
        }
    }
}

/// Out of line, so that it takes no registers from the relax that it follows.
#[inline(never)]
fn store<K: Kind>(
    batch: &K,
    lanes: &Lanes,
    (run, index): (&BodyRun, usize),
    step: &Step,
    records: &mut K::Records<'_>,
) {
    with_lanes!(step.level, simd => batch.store(simd, lanes, run.of(index), step, records));
}
