//! Lets threads solve the batches of one colour at once.
//!
//! Each lane of a batch has two *ends*, which are places in a list of records. That list has three stretches:
//!
//! | records | read by | written by |
//! |---|---|---|
//! | the movable ones | the one lane of a colour that has them | the same lane |
//! | the others, up to the one at `rest` | any lane | none |
//! | the spares | none | the one batch of a colour that has each, for its ends that are not movable |
//!
//! So all that has to be checked is that no colour has a movable record twice, and that is done once, not in each pass.

use crate::base::{CloneInPlace, Flaw, Image, ImageReader, ImageWriter, bytes_of, ensure};
use crate::jobs::divide::{Divisible, Items};
use crate::math::gather::{Indices, ScaledIndices, Selection, SelectionMut};
use crate::math::lanes::BATCH;
use bytemuck::Pod;
use std::ops::Range;

/// For each side, the records that are read and those that are written. A pass uses them as they are.
#[derive(Clone, Copy)]
struct Batch {
    reads: [ScaledIndices; 2],
    writes: [ScaledIndices; 2],
}

#[derive(Clone, Copy, Default, Image)]
struct Layout {
    movable: u32,
    rest: u32,
}

/// The ends of some batches, colour by colour.
#[derive(CloneInPlace, Default)]
pub(crate) struct Colouring {
    batches: Vec<Batch>,
    /// Where each colour's batches end.
    colour_ends: Vec<u32>,
    layout: Layout,
    /// The most batches in a colour.
    widest: u32,
    is_checked: bool,
}

impl Colouring {
    /// Begins anew, for lists whose first records are `movable`, and whose last before the spares is at `rest`.
    pub fn reset(&mut self, movable: u32, rest: u32) {
        assert!(movable <= rest && rest < ScaledIndices::MOST / 2);
        self.batches.clear();
        self.colour_ends.clear();
        (self.layout, self.widest, self.is_checked) = (Layout { movable, rest }, 0, false);
    }

    /// Adds `count` batches, all of whose ends are at rest.
    pub fn add_colour(&mut self, count: usize) {
        assert!(count < ScaledIndices::MOST as usize / 2 && !self.is_checked);
        let [reads, writes] = [0, 1].map(|past| [ScaledIndices::splat(self.layout.rest + past); 2]);
        self.batches.resize(self.batches.len() + count, Batch { reads, writes });
        self.colour_ends.push(self.batches.len().try_into().expect("few batches"));
        self.widest = self.widest.max(count as u32);
    }

    #[inline]
    pub fn set_end(&mut self, batch: usize, side: usize, lane: usize, record: u32) {
        let (batch, Layout { movable, rest }) = (&mut self.batches[batch], self.layout);
        assert!(record <= rest && !self.is_checked);
        batch.reads[side].set(lane, record);
        batch.writes[side].set(lane, if record < movable { record } else { rest + 1 });
    }

    #[inline]
    pub fn end(&self, batch: usize, side: usize, lane: usize) -> u32 {
        self.batches[batch].reads[side].get(lane)
    }

    /// The length that a list must have. Until the check, all batches have the same spare.
    pub fn record_count(&self) -> usize {
        (self.layout.rest + 1 + if self.is_checked { self.widest.max(1) } else { 1 }) as usize
    }

    /// The batches of each colour.
    pub fn colours(&self) -> impl Iterator<Item = Range<usize>> {
        self.colour_ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end as usize)..end as usize))
    }

    /// Allows several threads to share each colour, and gives each of its batches a spare of its own. Nothing can be
    /// added afterwards. `seen` is scratch.
    ///
    /// # Panics
    /// If a colour has a movable record twice.
    pub fn check(&mut self, seen: &mut Vec<u32>) {
        seen.clear();
        seen.resize(self.layout.movable as usize, 0);
        self.share_out_spares(|colour, record| {
            assert!(std::mem::replace(&mut seen[record as usize], colour) != colour, "a colour has a body twice");
        });
    }

    /// `check` is shown each movable record with its colour, counted from 1. The caller sees that none comes twice.
    #[inline]
    fn share_out_spares(&mut self, mut check: impl FnMut(u32, u32)) {
        let mut start = 0;
        for (colour, &end) in (1..).zip(&self.colour_ends) {
            let batches = &mut self.batches[std::mem::replace(&mut start, end as usize)..end as usize];
            for (spare, batch) in (self.layout.rest + 1..).zip(batches) {
                for writes in &mut batch.writes {
                    for lane in 0..BATCH {
                        match writes.get(lane) {
                            record if record < self.layout.movable => check(colour, record),
                            _ => writes.set(lane, spare),
                        }
                    }
                }
            }
        }
        self.is_checked = true;
    }

    /// `records`, to be divided by ranges of batches.
    #[inline]
    pub fn over<'a, T>(&'a self, records: &'a mut [T]) -> Coloured<'a, T> {
        Coloured { colouring: self, records }
    }

    fn is_one_colour(&self, range: &Range<usize>) -> bool {
        let colour = self.colour_ends.partition_point(|&end| end as usize <= range.start);
        self.colour_ends.get(colour).is_some_and(|&end| range.end <= end as usize)
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.batches)
    }
}

/// It is built anew from its ends, and checked again, since the threads trust it.
impl Image for Colouring {
    fn put(&self, writer: &mut ImageWriter) {
        (self.layout, self.is_checked).put(writer);
        writer.count(self.colour_ends.len());
        for colour in self.colours() {
            writer.count(colour.len());
            for (batch, side) in colour.flat_map(|batch| [(batch, 0), (batch, 1)]) {
                (0..BATCH).for_each(|lane| self.end(batch, side, lane).put(writer));
            }
        }
    }

    fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
        let (Layout { movable, rest }, is_checked): (Layout, bool) = Image::take(reader)?;
        let colours: Vec<Vec<[Indices; 2]>> = Image::take(reader)?;
        ensure(
            movable <= rest && rest < ScaledIndices::MOST / 2 && reader.has_room_for(rest as usize),
            "a group has too many slots",
        )?;
        let (mut colouring, mut ends) = (Self::default(), Vec::<u32>::new());
        colouring.reset(movable, rest);
        for colour in colours {
            ends.clear();
            ends.extend(colour.as_flattened().as_flattened());
            ends.sort_unstable();
            ensure(ends.last().is_none_or(|&last| last <= rest), "a constraint names no slot")?;
            let repeats = || ends.windows(2).any(|pair| pair[0] == pair[1] && pair[0] < movable);
            ensure(!(is_checked && repeats()), "a colour has a body twice")?;
            let first = colouring.batches.len();
            colouring.add_colour(colour.len());
            for (place, &end) in colour.as_flattened().as_flattened().iter().enumerate() {
                colouring.set_end(first + place / (2 * BATCH), place / BATCH % 2, place % BATCH, end);
            }
        }
        if is_checked {
            colouring.share_out_spares(|_, _| {});
        }
        Ok(colouring)
    }
}

pub(crate) struct Coloured<'a, T> {
    colouring: &'a Colouring,
    records: &'a mut [T],
}

impl<'a, T: Pod + Send + Sync> Divisible for Coloured<'a, T> {
    type Whole = (&'a Colouring, Items<'a, T>);
    type Part = ColouredRun<'a, T>;

    /// One thread may take any batches. Several may share only a colour that has been checked.
    #[inline]
    fn begin(self, range: &Range<usize>, threads: usize) -> Self::Whole {
        let Self { colouring, records } = self;
        assert!(threads == 1 || colouring.is_checked && colouring.is_one_colour(range), "the colouring is not checked");
        (colouring, records.begin(&(0..colouring.record_count()), threads))
    }

    #[inline]
    unsafe fn part((colouring, records): &Self::Whole, _: usize, range: Range<usize>) -> ColouredRun<'a, T> {
        ColouredRun { first: records.0, batches: &colouring.batches[range], rest: colouring.layout.rest }
    }
}

/// The records of a run of batches, for the thread that solves those.
pub(crate) struct ColouredRun<'a, T> {
    first: *mut T,
    batches: &'a [Batch],
    rest: u32,
}

impl<T> ColouredRun<'_, T> {
    /// `batch` counts from the start of the run.
    #[inline(always)]
    pub fn ends(&self, batch: usize) -> Ends<'_, T> {
        Ends { first: self.first, batch: &self.batches[batch], rest: self.rest }
    }
}

/// The records at the ends of one batch.
#[derive(Clone, Copy)]
pub(crate) struct Ends<'a, T> {
    first: *mut T,
    batch: &'a Batch,
    rest: u32,
}

impl<'a, T: Pod> Ends<'a, T> {
    #[inline(always)]
    pub fn read(self, side: usize) -> Selection<'a, T, &'a ScaledIndices> {
        // SAFETY: `set_end` saw that none is past `rest`, and `begin` that the list is longer. No other thread has a
        // movable one of these, and none writes the others.
        unsafe { Selection::from_raw(self.first, &self.batch.reads[side]) }
    }

    /// The same places in another list, which nobody writes.
    #[inline(always)]
    pub fn read_in<U: Pod>(self, records: &'a [U], side: usize) -> Selection<'a, U, &'a ScaledIndices> {
        assert!(records.len() > self.rest as usize);
        // SAFETY: none is past `rest`, and the list is borrowed.
        unsafe { Selection::from_raw(records.as_ptr(), &self.batch.reads[side]) }
    }

    #[inline(always)]
    pub fn write(self, side: usize) -> SelectionMut<'a, T, &'a ScaledIndices> {
        // SAFETY: `begin` saw that the list has them all, and that either this is the only thread, or each is a
        // movable record or a spare that no other batch of the colour has.
        unsafe { SelectionMut::from_raw(self.first, &self.batch.writes[side]) }
    }

    /// Changes the record that one end writes.
    #[inline(always)]
    pub fn update(self, side: usize, lane: usize, change: impl FnOnce(T) -> T) {
        let record = self.first.wrapping_add(self.batch.writes[side].get(lane) as usize);
        // SAFETY: as in `write`.
        unsafe { record.write(change(record.read())) }
    }
}
