//! Cloth as the host sees it.
//!
//! A cloth is large, and a host may write to it many times in a frame. So a write only changes the record here, and
//! the hand-over sends the parts that changed. This part reads the store, and writes nothing there but commands.

mod drawing;
mod holding;
mod record;
mod rigging;
mod saving;

pub(crate) use record::Cloth;

use super::state_hash::StateHash;
use super::store::{Change, Store};
use crate::base::{
    ClothIndex, Id, IdKind, Image, IndexSet, Interval, Result, Slots, Ticks, TypedIndex, bytes_of, to_seconds,
};
use crate::exchange::{ClothCommands, ClothResults, ClothSettings, ClothWrite};
use crate::math::Pose;
use glam::{DVec3, Vec3};
use record::Frame;
use std::sync::Arc;

/// Buffers that a cloth keeps for reuse.
const SPARE_FRAMES: usize = 16;

#[derive(Clone, Image)]
pub(crate) struct Cloths {
    /// A destroyed cloth is `None`, so that its memory goes at once.
    slots: Slots<ClothIndex, Option<Box<Cloth>>>,
    written: IndexSet<ClothIndex>,
    /// Those that have more than one frame.
    moving: IndexSet<ClothIndex>,
}

impl Cloths {
    pub(super) fn new(owner: u16) -> Self {
        Self { slots: Slots::new(IdKind::Cloth, owner), written: IndexSet::default(), moving: IndexSet::default() }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let cloths = self.slots.indices().filter_map(|cloth| self.slots[cloth].as_ref());
        let frames = |cloth: &Cloth| (cloth.frames.len() + cloth.spare_points.len()) * bytes_of(&cloth.latest().points);
        cloths
            .map(|cloth| {
                size_of::<Cloth>()
                    + bytes_of(&cloth.pins)
                    + bytes_of(&cloth.limits)
                    + bytes_of(&cloth.targets)
                    + frames(cloth)
            })
            .sum()
    }

    #[inline]
    pub(super) fn follow(&mut self, change: Change, store: &Store) {
        if let Change::BodyRemoved(body) = change {
            self.release_from(store, body);
        }
    }

    /// Checks the id of the argument called `cloth`.
    pub fn index(&self, id: Id) -> Result<ClothIndex> {
        self.slots.check(id, "cloth")
    }

    pub fn indices(&self) -> impl Iterator<Item = ClothIndex> + Clone {
        self.slots.indices()
    }

    pub fn id(&self, cloth: ClothIndex) -> Id {
        self.slots.id(cloth)
    }

    pub fn get(&self, cloth: ClothIndex) -> &Cloth {
        self.slots[cloth].as_ref().expect("a live cloth")
    }

    /// Every write wakes the cloth.
    fn write(&mut self, store: &Store, cloth: ClothIndex) -> &mut Cloth {
        self.written.insert(cloth);
        let record = self.slots[cloth].as_mut().expect("a live cloth");
        record.written_in = store.progress().next_step();
        record
    }

    pub fn create(&mut self, store: &Store, record: Box<Cloth>) -> Result<Id> {
        let cloth = self.slots.insert(Some(record))?;
        self.write(store, cloth);
        Ok(self.id(cloth))
    }

    pub fn destroy(&mut self, commands: &mut ClothCommands, cloth: ClothIndex) {
        if self.slots[cloth].take().is_some_and(|record| !record.unsent.creation) {
            commands.writes.push((cloth, ClothWrite::Destroy));
        }
        self.slots.remove(cloth);
    }

    pub fn set_settings(&mut self, store: &Store, cloth: ClothIndex, settings: ClothSettings) {
        if self.get(cloth).def.settings != settings {
            let record = self.write(store, cloth);
            (record.def.settings, record.unsent.settings) = (settings, true);
        }
    }

    pub fn set_user_data(&mut self, cloth: ClothIndex, user_data: u64) {
        self.slots[cloth].iter_mut().for_each(|record| record.def.user_data = user_data);
    }

    pub fn wake(&mut self, store: &Store, cloth: ClothIndex) {
        self.write(store, cloth);
    }

    /// Adds a velocity to each cooked vertex.
    pub fn blow(&mut self, store: &Store, cloth: ClothIndex, mut gusts: Vec<Vec3>) {
        let record = self.write(store, cloth);
        gusts.iter_mut().zip(&record.gusts).for_each(|(gust, earlier)| *gust += earlier);
        record.gusts = gusts;
    }

    pub(super) fn hash(&self, store: &Store, hash: &mut StateHash) {
        for cloth in self.indices() {
            let record = self.get(cloth);
            hash.add(u64::from(cloth.raw()) << 8 | record.activity(store) as u64);
            hash.add_position(record.latest().pose.position);
            hash.add_floats(bytemuck::cast_slice(&record.latest().points[..record.mesh.rest.len()]));
        }
    }

    /// The targets given since the last call are reached at the end of `interval`.
    pub(super) fn stamp_targets(&mut self, interval: Interval) {
        self.written.retain(|cloth| {
            let Some(record) = &mut self.slots[cloth] else { return false };
            record.targets_due.get_or_insert(interval.end);
            true
        });
    }

    /// Adds the cloths' writes to the commands for steps that begin at `start`.
    pub(super) fn send(&mut self, commands: &mut ClothCommands, start: Ticks) {
        for &cloth in self.written.members() {
            let Some(record) = &mut self.slots[cloth] else { continue };
            let unsent = std::mem::take(&mut record.unsent);
            let mut send = |write| commands.writes.push((cloth, write));
            if unsent.creation {
                let Frame { pose, carrier_pose, .. } = *record.latest();
                send(ClothWrite::Create { mesh: Arc::clone(&record.mesh), pose, carrier_pose });
            }
            send(if unsent.settings { ClothWrite::SetSettings(record.def.settings) } else { ClothWrite::Wake });
            if unsent.rigging {
                send(ClothWrite::SetRigging(Arc::new(record.rig())));
            }
            if !record.gusts.is_empty() {
                send(ClothWrite::Blow { points: commands.points.len()..commands.points.len() + record.gusts.len() });
                commands.points.extend(std::mem::take(&mut record.gusts));
            }
            if unsent.targets {
                let points = commands.points.len()..commands.points.len() + record.targets.len();
                let seconds = to_seconds(record.targets_due.map_or(0, |due| due - start));
                commands.points.extend(&record.targets);
                send(ClothWrite::SetTargets { points, seconds });
            }
        }
        self.written.clear();
        self.slots.recycle();
    }

    /// After the bodies of the same step.
    pub(super) fn publish(&mut self, store: &Store, step: u64, results: &ClothResults) {
        for state in &results.states {
            let cloth = state.cloth;
            let Some(record) = &mut self.slots[cloth] else { continue };
            // The host may have changed the carrier while the step ran.
            let is_same_carrier = record.carrier == state.carrier;
            let carrier_pose = if is_same_carrier { state.carrier_pose } else { store.pose_or_world(record.carrier) };
            let mut points = record.spare_points.pop().unwrap_or_default();
            results.points[state.points.clone()].clone_into(&mut points);
            points.extend(&results.points[state.targets.clone()]);
            let pose = Pose { position: state.origin, ..Pose::IDENTITY };
            record.frames.push_back(Frame { step, pose, carrier_pose, points });
            record.activity = state.activity;
            self.moving.insert(cloth);
        }
    }

    /// Lets go of the frames that drawing has passed, now that it shows `shown_step`.
    pub(super) fn expire_frames(&mut self, shown_step: u64) {
        self.moving.retain(|cloth| {
            let Some(record) = &mut self.slots[cloth] else { return false };
            while record.frames.get(1).is_some_and(|next| next.step < shown_step) {
                record.spare_points.extend(record.frames.pop_front().map(|frame| frame.points));
            }
            record.spare_points.truncate(SPARE_FRAMES);
            record.frames.len() > 1
        });
    }

    /// The places that must stay within the limit on coordinates.
    pub(super) fn places(&self, store: &Store) -> impl Iterator<Item = DVec3> {
        self.indices().flat_map(move |cloth| self.get(cloth).places(store))
    }

    pub(super) fn shift_origin(&mut self, translation: DVec3) {
        self.slots.items_mut().flatten().for_each(|record| record.shift_origin(translation));
    }

    /// Of all the cloths together.
    pub(super) fn vertex_count(&self) -> usize {
        self.indices().map(|cloth| self.get(cloth).mesh.rest.len()).sum()
    }
}
