//! The slots that an unloaded level has left empty.
//!
//! The kernels need flat tables, so only the vacant slots at the end can be given back. Long *runs* of them between the
//! survivors are noted, and left out of snapshots.

use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, IndexVec, TypedIndex};
use std::ops::Range;

/// A shorter run saves too little.
const LEAST_RUN: usize = 16;
/// Each run costs a snapshot one move of all that comes after it, so only the longest are noted.
const MOST_RUNS: usize = 32;

/// What to do to a table.
#[derive(Clone, Copy)]
pub(crate) enum Fit {
    /// Cuts off the vacant end, and makes the entries of each run alike.
    Trim,
    /// Leaves one entry of each run. Nothing may read the table until it is unpacked.
    Pack,
    Unpack,
}

/// A table either ends before a run, or has all of it.
#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Runs {
    /// In order.
    runs: Vec<Range<usize>>,
    /// Past the last slot that was in use at the trim.
    end: usize,
}

impl Runs {
    pub fn of(is_vacant: impl Iterator<Item = bool>) -> Self {
        let (mut runs, mut end) = (Vec::new(), 0);
        for (slot, _) in is_vacant.enumerate().filter(|&(_, is_vacant)| !is_vacant) {
            runs.extend((slot - end >= LEAST_RUN).then_some(end..slot));
            end = slot + 1;
        }
        runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
        runs.truncate(MOST_RUNS);
        runs.sort_by_key(|run| run.start);
        Self { runs, end }
    }

    /// Slots are taken from the lowest up, so a run only loses its front.
    pub fn occupy(&mut self, index: impl TypedIndex) {
        if let Some(place) = self.runs.iter().position(|run| run.contains(&index.at())) {
            self.runs[place].start = index.at() + 1;
            self.runs.retain(|run| !run.is_empty());
        }
    }

    fn fit<T: Clone>(&self, how: Fit, table: &mut Vec<T>) {
        match how {
            Fit::Trim => self.trim(table),
            Fit::Pack => {
                let len = table.len();
                for run in self.runs.iter().rev().filter(|run| run.start < len) {
                    table.drain(run.start + 1..run.end);
                }
            }
            Fit::Unpack => {
                for run in &self.runs {
                    let Some(vacant) = table.get(run.start).cloned() else { break };
                    table.splice(run.start..run.start, std::iter::repeat_n(vacant, run.len() - 1));
                }
            }
        }
    }

    fn trim<T: Clone>(&self, table: &mut Vec<T>) {
        table.truncate(self.end);
        for run in &self.runs {
            match table.get_mut(run.clone()).and_then(<[T]>::split_first_mut) {
                Some((first, rest)) => rest.fill(first.clone()),
                None => table.truncate(run.start),
            }
        }
        table.shrink_to_fit();
    }
}

/// As the last trim found them.
#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Vacancies {
    pub bodies: Runs,
    pub colliders: Runs,
    pub joints: Runs,
}

/// Each part shows this its tables that are indexed by slot.
#[derive(Clone, Copy)]
pub(crate) struct Fitter<'a> {
    pub vacancies: &'a Vacancies,
    pub how: Fit,
}

impl Fitter<'_> {
    pub fn bodies<T: Clone>(self, table: &mut IndexVec<BodyIndex, T>) {
        self.vacancies.bodies.fit(self.how, table);
    }

    pub fn colliders<T: Clone>(self, table: &mut IndexVec<ColliderIndex, T>) {
        self.vacancies.colliders.fit(self.how, table);
    }

    pub fn joints<I, T: Clone>(self, table: &mut IndexVec<I, T>) {
        self.vacancies.joints.fit(self.how, table);
    }
}
