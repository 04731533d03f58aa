//! Each body's state, and the last few steps of it.
//!
//! The dense buffers that the steps fill are swapped whole into a short ring. Publishing then writes only a
//! link from each entry to the body's entry in the step before, and a `Track` for each body whose place in the buffer
//! has changed. A body that is not awake, or that the host has written to, has its state in `kept` instead.

use super::records::pose_of;
use crate::base::{BodyIndex, CloneInPlace, Flaw, Image, Journalled, Order, Paged, bytes_of, ensure};
use crate::exchange::{BodyState, StepResults};
use glam::DVec3;
use std::collections::VecDeque;

/// Marks a link as an index into `Record::origins`.
const ORIGIN: u32 = 1 << 31;
/// A link to the body's kept state, which stands in for an origin that has no past until it is next written.
const KEPT: u32 = u32::MAX;
/// The step of a track whose entry is in the latest record, whichever that is.
const LATEST: u64 = u64::MAX;
/// Buffers are reused unless they have room for this many times their use, plus `SPARE_ENTRIES`.
const SPARE_FACTOR: usize = 4;
const SPARE_ENTRIES: usize = 1024;
/// Records kept for reuse.
const SPARE_RECORDS: usize = 64;

/// Where a body's latest entry is.
#[derive(Clone, Copy, Default, Image)]
struct Track {
    /// 0 for none. Only in `History::tracks` can it be `LATEST`.
    step: u64,
    index: u32,
    /// The body's state is the kept one, not the entry.
    is_kept: bool,
    /// The body was spawned or teleported after that step.
    is_placed: bool,
    /// That step or an earlier one changed the body's pose.
    has_moved: bool,
}

/// The state from which a body began a step, when it was not awake in the one before.
#[derive(Clone, Image)]
struct Origin {
    state: BodyState,
    earlier: Track,
}

#[derive(CloneInPlace, Default, Image)]
struct Record {
    end_seconds: f64,
    seconds: f64,
    states: Vec<BodyState>,
    bodies: Vec<BodyIndex>,
    /// For each entry, the index of the body's entry in the step before, or of its origin.
    links: Vec<u32>,
    origins: Vec<Origin>,
}

/// A moment within a step.
#[derive(Clone, Copy, Default, PartialEq, Image)]
pub(crate) struct Instant {
    pub step: u64,
    pub fraction: f64,
    pub step_seconds: f64,
    /// Simulated time.
    pub seconds: f64,
}

#[derive(Default, Image)]
#[audited]
pub(crate) struct History {
    /// Consecutive steps, ending with `latest`.
    records: VecDeque<Record>,
    latest: u64,
    #[scratch]
    spare: Vec<Record>,
    tracks: Paged<BodyIndex, Track>,
    /// For each entry of the latest record: its track will hold as it is if the body has the same place in the next.
    is_steady: Vec<bool>,
    kept: Paged<BodyIndex, BodyState>,
    shown: Instant,
}

impl Clone for History {
    fn clone(&self) -> Self {
        let (records, tracks, kept) = (self.records.clone(), self.tracks.clone(), self.kept.clone());
        Self { records, spare: Vec::new(), tracks, is_steady: self.is_steady.clone(), kept, ..*self }
    }

    /// A deque's own `clone_from` would replace its records' buffers.
    fn clone_from(&mut self, source: &Self) {
        self.spare.extend(self.records.drain(..));
        for original in &source.records {
            let mut record = self.spare.pop().unwrap_or_default();
            record.clone_from(original);
            self.records.push_back(record);
        }
        self.tracks.clone_from(&source.tracks);
        self.is_steady.clone_from(&source.is_steady);
        self.kept.clone_from(&source.kept);
        (self.latest, self.shown) = (source.latest, source.shown);
    }
}

impl Journalled for History {
    fn obey(&mut self, order: Order) {
        self.tracks.obey(order);
        self.kept.obey(order);
    }
}

impl History {
    pub fn spawn(&mut self, body: BodyIndex, state: BodyState) {
        self.unsteady(body);
        self.tracks.set(body, Track { is_kept: true, is_placed: true, ..Track::default() });
        self.kept.set(body, state);
    }

    #[inline]
    fn track(&self, body: BodyIndex) -> Track {
        let track = self.tracks[body];
        Track { step: track.step.min(self.latest), ..track }
    }

    /// Goes before a change to the body's track.
    fn unsteady(&mut self, body: BodyIndex) {
        if let Some(track) = self.tracks.get(body).filter(|track| track.step == LATEST) {
            self.is_steady[track.index as usize] = false;
        }
    }

    /// The last completed or written state.
    #[inline]
    pub fn state(&self, body: BodyIndex) -> &BodyState {
        let track = self.track(body);
        match self.record(track.step) {
            Some(record) if !track.is_kept => &record.states[track.index as usize],
            _ => &self.kept[body],
        }
    }

    /// All that `state` reads of a body that is not awake. Neither is read here.
    #[inline(always)]
    pub fn places(&self, body: BodyIndex) -> (Option<&impl Sized>, Option<&BodyState>) {
        (self.tracks.get(body), self.kept.get(body))
    }

    /// The state, moved out of the ring so that it can be written and outlives its step.
    pub fn keep(&mut self, body: BodyIndex) -> &mut BodyState {
        self.copy_out_origin(body);
        self.kept[body] = *self.state(body);
        self.unsteady(body);
        self.tracks[body].is_kept = true;
        &mut self.kept[body]
    }

    /// Replaces a link to the body's kept state by a copy.
    fn copy_out_origin(&mut self, body: BodyIndex) {
        let mut track = self.track(body);
        while let Some(position) = self.position(track.step).filter(|_| !track.is_kept) {
            let record = &mut self.records[position];
            let link = &mut record.links[track.index as usize];
            if *link == KEPT {
                *link = ORIGIN | record.origins.len() as u32;
                record.origins.push(Origin { state: self.kept[body], earlier: Track::default() });
            }
            if *link & ORIGIN != 0 {
                return;
            }
            track = Track { step: track.step - 1, index: *link, ..track };
        }
    }

    pub fn trim(&mut self, is_alive: impl Fn(BodyIndex) -> bool) {
        self.tracks.trim(|body, _| is_alive(body));
        self.kept.trim(|body, _| is_alive(body));
        self.spare = Vec::new();
        self.is_steady.fill(false);
        self.is_steady.shrink_to_fit();
    }

    pub fn heap_bytes(&self) -> usize {
        let of_record = |record: &Record| {
            bytes_of(&record.states) + bytes_of(&record.bodies) + bytes_of(&record.links) + bytes_of(&record.origins)
        };
        let records: usize = self.records.iter().chain(&self.spare).map(of_record).sum();
        records + bytes_of(&self.is_steady) + self.tracks.heap_bytes() + self.kept.heap_bytes()
    }

    pub fn is_placed(&self, body: BodyIndex) -> bool {
        self.tracks[body].is_placed
    }

    /// Whether any completed step has moved the body.
    pub fn has_moved(&self, body: BodyIndex) -> bool {
        self.tracks[body].has_moved
    }

    /// For a body that was loaded.
    pub fn mark_moved(&mut self, body: BodyIndex) {
        self.unsteady(body);
        (self.tracks[body].has_moved, self.tracks[body].is_placed) = (true, false);
    }

    /// Has a new history go on from `step`, which was `seconds` long, as if nothing had moved in that.
    pub fn start_after(&mut self, step: u64, end_seconds: f64, seconds: f64) {
        self.latest = step;
        self.records.extend((step > 0).then(|| Record { end_seconds, seconds, ..Record::default() }));
    }

    pub fn mark_placed(&mut self, body: BodyIndex) {
        self.unsteady(body);
        self.tracks[body].is_placed = true;
    }

    /// Calls `edit` on each state of the body that the ring holds.
    pub fn edit_past(&mut self, body: BodyIndex, edit: impl Fn(&mut BodyState)) {
        self.copy_out_origin(body);
        let mut track = self.track(body);
        while let Some(position) = self.position(track.step) {
            let record = &mut self.records[position];
            edit(&mut record.states[track.index as usize]);
            let link = record.links[track.index as usize];
            track = if link & ORIGIN == 0 {
                Track { step: track.step - 1, index: link, ..track }
            } else {
                let origin = &mut record.origins[(link & !ORIGIN) as usize];
                edit(&mut origin.state);
                origin.earlier
            };
        }
    }

    pub fn shift_origin(&mut self, translation: DVec3) {
        let past = self.records.iter_mut().flat_map(|Record { states, origins, .. }| {
            states.iter_mut().chain(origins.iter_mut().map(|origin| &mut origin.state))
        });
        past.chain(self.kept.items_mut().map(|(_, state)| state)).for_each(|state| state.position += translation);
    }

    /// Gives `body` the state and the past of `source`. Both count as having moved from then on.
    pub fn copy(&mut self, body: BodyIndex, source: BodyIndex) {
        let state = *self.keep(source);
        self.tracks[source].has_moved = true;
        let mut track = Track::default();
        for (step, [start, end]) in self.past(source).into_iter().rev() {
            let position = self.position(step).expect("the past is in the ring");
            let record = &mut self.records[position];
            record.links.push(ORIGIN | record.origins.len() as u32);
            record.origins.push(Origin { state: start, earlier: track });
            track = Track { step, index: record.states.len() as u32, ..track };
            record.states.push(end);
            record.bodies.push(body);
            self.is_steady.extend((step == self.latest).then_some(false));
        }
        self.tracks[body] = Track { step: track.step, index: track.index, ..self.tracks[source] };
        self.kept[body] = state;
    }

    /// Each step of the ring in which the body was awake, the latest first, with its states at the start and the end.
    fn past(&self, body: BodyIndex) -> Vec<(u64, [BodyState; 2])> {
        let (mut track, mut past) = (self.track(body), Vec::new());
        while let Some(record) = self.record(track.step) {
            let (start, earlier) = self.start_of(body, record, track);
            past.push((track.step, [*start, record.states[track.index as usize]]));
            track = earlier;
        }
        past
    }

    /// The state from which the body began the step of `record`, in which `track` has it, and its entry before that.
    #[inline]
    fn start_of<'a>(&'a self, body: BodyIndex, record: &'a Record, track: Track) -> (&'a BodyState, Track) {
        let link = record.links[track.index as usize];
        if link & ORIGIN == 0 {
            let end = &record.states[track.index as usize];
            let start = self.record(track.step - 1).map_or(end, |before| &before.states[link as usize]);
            (start, Track { step: track.step - 1, index: link, ..track })
        } else if link == KEPT {
            (&self.kept[body], Track::default())
        } else {
            let origin = &record.origins[(link & !ORIGIN) as usize];
            (&origin.state, origin.earlier)
        }
    }

    /// The body's states at the start and the end of `step`. They are the same if it was not awake then.
    pub fn span(&self, body: BodyIndex, step: u64) -> (&BodyState, &BodyState) {
        let mut track = self.track(body);
        let mut held = self.state(body);
        while let Some(record) = self.record(track.step).filter(|_| track.step >= step) {
            let end = &record.states[track.index as usize];
            let (start, earlier) = self.start_of(body, record, track);
            if track.step == step {
                return (start, end);
            }
            (held, track) = (start, earlier);
        }
        (held, held)
    }

    /// Gives the coming steps the buffers of expired ones. Doing so at the last moment saves a whole set.
    pub fn lend_buffers(&mut self, steps: &mut [StepResults]) {
        for (record, results) in self.spare.iter_mut().rev().zip(steps) {
            if results.states.capacity() < record.states.capacity() {
                std::mem::swap(&mut record.states, &mut results.states);
                std::mem::swap(&mut record.bodies, &mut results.bodies);
            }
        }
    }

    /// Takes the states of the next step.
    pub fn append(&mut self, results: &mut StepResults, end_seconds: f64, seconds: f64) {
        let mut record = self.spare.pop().unwrap_or_default();
        (record.end_seconds, record.seconds) = (end_seconds, seconds);
        std::mem::swap(&mut record.states, &mut results.states);
        std::mem::swap(&mut record.bodies, &mut results.bodies);
        self.date_unsteady_tracks(&record.bodies);
        record.origins.clear();
        record.links.clear();
        record.links.extend(0..record.bodies.len() as u32);
        for index in 0..record.bodies.len() {
            if !self.is_steady[index] {
                self.link_entry(&mut record, index);
            }
        }
        self.latest += 1;
        self.records.push_back(record);
    }

    /// Before a record of `bodies` is added: only the tracks of those that keep their places stay steady, and `LATEST`.
    fn date_unsteady_tracks(&mut self, bodies: &[BodyIndex]) {
        let before = self.records.back().map_or(&[][..], |record| &record.bodies);
        for (index, (&body, is_steady)) in before.iter().zip(&mut self.is_steady).enumerate() {
            if !*is_steady || bodies.get(index) != Some(&body) {
                *is_steady = false;
                self.tracks.get_mut(body).into_iter().for_each(|track| track.step = track.step.min(self.latest));
            }
        }
        self.is_steady.resize(bodies.len(), false);
    }

    /// Points a body's track at its entry in the `record` that is about to be added, and links that to its past.
    #[inline]
    fn link_entry(&mut self, record: &mut Record, index: usize) {
        let body = record.bodies[index];
        let track = &mut self.tracks[body];
        let has_moved = track.has_moved || pose_of(&record.states[index]) != pose_of(&self.kept[body]);
        let earlier =
            std::mem::replace(track, Track { step: LATEST, index: index as u32, has_moved, ..Track::default() });
        self.is_steady[index] = has_moved;
        record.links[index] = if earlier.step == self.latest && self.latest != 0 {
            earlier.index
        } else if earlier.step + self.records.len() as u64 <= self.latest {
            KEPT
        } else {
            record.origins.push(Origin { state: self.kept[body], earlier });
            ORIGIN | (record.origins.len() as u32 - 1)
        };
    }

    /// The simulated time at the end of the last step.
    pub fn latest_seconds(&self) -> f64 {
        self.records.back().map_or(0.0, |record| record.end_seconds)
    }

    /// The length of that step.
    pub fn step_seconds(&self) -> f32 {
        self.records.back().map_or(0.0, |record| record.seconds as f32)
    }

    /// What interpolation shows.
    pub fn shown(&self) -> &Instant {
        &self.shown
    }

    /// Sets the instant that interpolation shows, and lets go of the steps that it no longer needs.
    pub fn show(&mut self, seconds: f64) {
        let later = self.records.iter().rev().skip(1).take_while(|record| record.end_seconds >= seconds).count();
        let step = self.latest - later as u64;
        let Some(record) = self.record(step) else { return };
        let fraction = (1.0 - (record.end_seconds - seconds) / record.seconds).clamp(0.0, 1.0);
        self.shown = Instant { step, fraction, step_seconds: record.seconds, seconds };
        // The step before gives the start of the shown one, which its very end does not need.
        while self.records.len() > later + 1 + usize::from(fraction < 1.0) {
            self.expire_oldest();
        }
    }

    fn expire_oldest(&mut self) {
        let Some(mut record) = self.records.pop_front() else { return };
        let in_use = self.records.back().map_or(0, |latest| latest.states.len());
        let is_too_large = record.states.capacity() > SPARE_FACTOR * in_use + SPARE_ENTRIES;
        if is_too_large {
            self.spare.clear();
        } else if self.spare.len() < SPARE_RECORDS {
            record.origins.clear();
            record.origins.shrink_to(SPARE_ENTRIES);
            self.spare.push(record);
        }
    }

    /// Includes each body whose state differs from that of the snapshot at `place`.
    pub fn written_since(&self, place: usize) -> impl Iterator<Item = BodyIndex> {
        let awake = self.records.back().into_iter().flat_map(|record| &record.bodies).copied();
        awake.chain(self.tracks.written_since(place)).chain(self.kept.written_since(place))
    }

    /// Each body that was awake in the shown step or a later one, once.
    pub fn recently_awake(&self) -> impl Iterator<Item = BodyIndex> {
        (self.shown.step..=self.latest).flat_map(move |step| {
            let bodies = self.record(step).map_or(&[][..], |record| &record.bodies);
            bodies.iter().copied().filter(move |&body| self.track(body).step == step)
        })
    }

    #[inline]
    fn position(&self, step: u64) -> Option<usize> {
        (self.records.len() as u64).checked_sub(self.latest - step + 1).map(|position| position as usize)
    }

    #[inline]
    fn record(&self, step: u64) -> Option<&Record> {
        self.records.get(self.position(step)?)
    }
}

impl History {
    fn audit(&self) -> Result<(), Flaw> {
        const FLAW: &str = "the history is broken";
        let length = self.records.len() as u64;
        ensure(length <= self.latest && self.latest < LATEST / 2 && self.shown.step <= self.latest, FLAW)?;
        ensure(self.latest - self.shown.step <= length.max(1), FLAW)?;
        for (record, step) in self.records.iter().zip(self.latest + 1 - length..) {
            let is_even = record.bodies.len() == record.states.len() && record.links.len() == record.states.len();
            ensure(is_even && record.origins.iter().all(|origin| origin.earlier.step < step), FLAW)?;
        }
        Ok(())
    }
}
