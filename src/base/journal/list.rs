//! The journal of a table whose entries have places. It keeps single entries, so it does not matter what lies between
//! those that change, and copies them in runs where they are neighbours.

use super::places::Places;
use super::{Journal, Log, Order};
use crate::base::bytes_of;
use std::ops::Range;

/// A table, as its journal sees it.
pub(crate) trait Entries<T> {
    /// Places from here on need not be kept for a snapshot that is taken now.
    fn end(&self) -> usize;
    /// Copies the values from `first` on over `values`.
    fn copy_out(&self, first: usize, values: &mut [T]);
    fn append_to(&self, places: Range<usize>, values: &mut Vec<T>);
    fn overwrite(&mut self, first: usize, values: &[T]);
    /// Makes that the `end`. Any new places are overwritten next, and there is an `example` for them.
    fn set_end(&mut self, end: usize, example: Option<&T>);
}

/// The values of a log. Those past `used` are left from its last use, so that their memory is used again too.
#[derive(Clone)]
struct Values<T> {
    runs: Vec<[u32; 2]>,
    values: Vec<T>,
    used: usize,
}

impl<T> Values<T> {
    #[inline]
    fn add_run(&mut self, places: Range<usize>) {
        match self.runs.last_mut() {
            Some([_, end]) if *end as usize == places.start => *end = places.end as u32,
            _ => self.runs.push([places.start as u32, places.end as u32]),
        }
    }

    /// With a length that is known, the copy is no call.
    #[inline(always)]
    fn add_one(&mut self, place: usize, table: &impl Entries<T>) {
        self.add_run(place..place + 1);
        match self.values.get_mut(self.used) {
            Some(value) => table.copy_out(place, std::slice::from_mut(value)),
            None => table.append_to(place..place + 1, &mut self.values),
        }
        self.used += 1;
    }

    /// `table` has their values from `first` on.
    fn add(&mut self, places: Range<usize>, table: &impl Entries<T>, first: usize) {
        self.add_run(places.clone());
        let reused = places.len().min(self.values.len() - self.used);
        table.copy_out(first, &mut self.values[self.used..][..reused]);
        if reused < places.len() {
            table.append_to(first + reused..first + places.len(), &mut self.values);
        }
        self.used += places.len();
    }
}

#[derive(Clone)]
struct ListLog<T> {
    /// The table's, at the snapshot.
    end: usize,
    places: Places,
    values: Values<T>,
}

impl<T> ListLog<T> {
    fn keep(&mut self, places: Range<usize>, table: &impl Entries<T>) {
        self.places.claim(places.start..places.end.min(self.end), |run| self.values.add(run.clone(), table, run.start));
    }

    /// The same bodies are mostly awake in one frame after another, and then one log stands for all.
    fn has_runs_of(&self, other: &Self) -> bool {
        self.values.runs == other.values.runs
    }

    /// Each run of places before `end`, and where its values begin.
    fn runs(&self, end: usize) -> impl Iterator<Item = (Range<usize>, usize)> {
        self.values.runs.iter().scan(0, move |next, &[start, stop]| {
            let first = std::mem::replace(next, *next + (stop - start) as usize);
            Some((start as usize..end.min(stop as usize), first))
        })
    }
}

impl<T> Default for ListLog<T> {
    fn default() -> Self {
        Self { end: 0, places: Places::new(), values: Values { runs: Vec::new(), values: Vec::new(), used: 0 } }
    }
}

impl<T: Clone> Log for ListLog<T> {
    fn clear(&mut self) {
        self.places.clear();
        self.values.runs.clear();
        self.values.used = 0;
    }

    fn absorb(&mut self, later: &Self) {
        if self.has_runs_of(later) {
            return;
        }
        for (places, first) in later.runs(self.end) {
            let at = |run: &Range<usize>| first + run.start - places.start;
            self.places.claim(places.clone(), |run| self.values.add(run.clone(), &later.values.values, at(&run)));
        }
    }

    fn used_bytes(&self) -> usize {
        self.values.used * size_of::<T>() + size_of_val(&self.values.runs[..])
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        self.places.heap_bytes() + bytes_of(&self.values.runs) + bytes_of(&self.values.values)
    }
}

#[derive(Clone)]
pub(crate) struct ListJournal<T> {
    /// The `end` of the newest log, or 0. Without snapshots, a write pays for one comparison with this.
    guarded: usize,
    journal: Journal<ListLog<T>>,
    /// Those that a rewind has written so far.
    rewound: Places,
}

impl<T> ListJournal<T> {
    pub const fn new() -> Self {
        Self { guarded: 0, journal: Journal::new(), rewound: Places::new() }
    }

    /// That of a table that a snapshot leaves out.
    pub fn left_out() -> Self {
        Self { journal: Journal { is_left_out: true, ..Journal::new() }, ..Self::new() }
    }

    pub fn is_left_out(&self) -> bool {
        self.journal.is_left_out
    }

    /// Whether any write may have to be kept.
    #[inline]
    pub fn is_on(&self) -> bool {
        self.guarded > 0
    }

    /// Whether a write to the place would lose a value that a snapshot needs.
    #[inline]
    pub fn needs(&self, place: usize) -> bool {
        place < self.guarded && self.journal.logs.back().is_some_and(|(log, _)| !log.places.contains(place))
    }

    /// The places that may have been written since the snapshot at `place`, some of them more than once.
    pub fn written_since(&self, place: usize) -> impl Iterator<Item = usize> {
        let logs = self.journal.logs.range(place..);
        logs.flat_map(|(log, _)| log.runs(usize::MAX)).flat_map(|(places, _)| places)
    }
}

impl<T> Default for ListJournal<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Clone> ListJournal<T> {
    /// Goes before a write to one place.
    #[inline(always)]
    pub fn keep(&mut self, place: usize, table: &impl Entries<T>) {
        if place < self.guarded {
            self.keep_guarded(place, table);
        }
    }

    #[cold]
    #[inline(never)]
    fn keep_guarded(&mut self, place: usize, table: &impl Entries<T>) {
        if self.needs(place) {
            self.keep_each(std::iter::once(place), table);
        }
    }

    #[inline]
    pub fn keep_each(&mut self, places: impl Iterator<Item = usize>, table: &impl Entries<T>) {
        self.journal.write(|log| {
            for place in places {
                if place < log.end && !log.places.contains(place) {
                    log.places.insert(place);
                    log.values.add_one(place, table);
                }
            }
        });
    }

    #[inline]
    pub fn keep_range(&mut self, places: Range<usize>, table: &impl Entries<T>) {
        if places.start < self.guarded {
            self.journal.write(|log| log.keep(places, table));
        }
    }

    pub fn obey(&mut self, order: Order, table: &mut impl Entries<T>) {
        self.journal.obey(order);
        match order {
            Order::Mark(..) => self.journal.write(|log| log.end = table.end()),
            Order::Rewind(place) => self.rewind(place, table),
            Order::FreeSpares => self.rewound = Places::new(),
            Order::Resume | Order::Forget(_) => {}
        }
        self.guarded = self.journal.logs.back().map_or(0, |(log, _)| log.end);
    }

    fn rewind(&mut self, place: usize, table: &mut impl Entries<T>) {
        let end = self.journal.logs[place].0.end;
        self.journal.catch_up(place, |newest, others| {
            newest.keep(end..table.end(), table);
            for log in others {
                if !log.has_runs_of(newest) {
                    log.runs(end).for_each(|(places, _)| newest.keep(places, table));
                }
            }
        });
        let logs = self.journal.since(place);
        table.set_end(end, logs.clone().find_map(|log| log.values.values.first()));
        let own = &self.journal.logs[place].0;
        let others = logs.skip(1).filter(|log| !log.has_runs_of(own));
        let is_alone = others.clone().next().is_none();
        self.rewound.clear();
        for log in std::iter::once(own).chain(others) {
            for (places, first) in log.runs(end).filter(|(places, _)| !places.is_empty()) {
                let values = |run: &Range<usize>| &log.values.values[first + run.start - places.start..][..run.len()];
                let mut write = |run: Range<usize>| table.overwrite(run.start, values(&run));
                if is_alone { write(places.clone()) } else { self.rewound.claim(places.clone(), write) }
            }
        }
    }
}

impl<T: Clone> Entries<T> for Vec<T> {
    fn end(&self) -> usize {
        self.len()
    }

    #[inline]
    fn copy_out(&self, first: usize, values: &mut [T]) {
        values.clone_from_slice(&self[first..][..values.len()]);
    }

    #[inline]
    fn append_to(&self, places: Range<usize>, values: &mut Vec<T>) {
        values.extend_from_slice(&self[places]);
    }

    #[inline]
    fn overwrite(&mut self, first: usize, values: &[T]) {
        match values {
            [value] => self[first].clone_from(value),
            _ => self[first..][..values.len()].clone_from_slice(values),
        }
    }

    fn set_end(&mut self, end: usize, example: Option<&T>) {
        self.resize_with(end, || example.expect("what was cut off is in a log").clone());
    }
}
