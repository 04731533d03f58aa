//! The bodies, colliders and joints, as the host has written them and the last completed steps have left them.
//!
//! Every other part of the scene is built on this one, and it knows none of them. A write does three things here: it
//! changes a record, so that the host reads it back at once; it queues a command for the simulation; and it adds a
//! `Change` to the log, from which the other parts bring themselves up to date.

mod attachments;
mod audit;
mod bodies;
mod change;
mod colliders;
mod echoes;
mod edits;
mod exemptions;
mod hashing;
mod history;
mod impulses;
mod joint_records;
mod joints;
mod mass;
mod origin;
mod outside;
mod patch;
mod prefetch;
mod progress;
mod readers;
mod records;
mod saving;
mod shares;
mod splitting;
mod steps;
mod velocities;
mod volumes;

pub(super) use change::Change;
pub(super) use history::Instant;
pub(crate) use impulses::Load;
pub(crate) use joint_records::StoredJoint;
pub(super) use outside::{KeptBody, Outside};
pub(crate) use patch::{StatePatch, Velocity};
pub(crate) use records::Party;
pub(super) use records::{Drive, pose_of};

use crate::base::{
    BodyIndex, Census, CloneInPlace, ColliderIndex, IdKind, Image, IndexSet, Interner, Slots, TrackedBTreeMap,
    bytes_of, memory,
};
use crate::exchange::{BodySettings, ColliderSettings, Commands, Exemptions, Settings, Volume, Write};
use echoes::Echoes;
use glam::DVec3;
use history::History;
use joint_records::Joints;
use patch::Edit;
use progress::{Progress, Shifts};
use records::{Body, Collider};

/// Room for the changes of most calls, so that the log seldom has to grow.
const USUAL_CHANGES: usize = 64;

#[derive(CloneInPlace, Image)]
#[audited]
pub(crate) struct Store {
    settings: Settings,
    bodies: Slots<BodyIndex, Body>,
    colliders: Slots<ColliderIndex, Collider>,
    joints: Joints,
    exemptions: Exemptions,
    volumes: TrackedBTreeMap<ColliderIndex, Volume>,
    volume_edits: u64,
    body_settings: Interner<BodySettings>,
    collider_settings: Interner<ColliderSettings>,
    census: Census,
    history: History,
    /// The writes that the results in flight must not overwrite.
    edits: Vec<Edit>,
    echoes: Echoes,
    stale_masses: IndexSet<BodyIndex>,
    /// Of the box around the observers.
    observer_corners: Option<[DVec3; 2]>,
    shifts: Shifts,
    progress: Progress,
    /// What the next hand-over gives to the simulation.
    commands: Commands,
    /// Empty between calls.
    #[scratch]
    log: Vec<Change>,
    is_in_hook: bool,
}

impl Store {
    pub(super) fn new(owner: u16, settings: Settings) -> Self {
        Self {
            settings,
            bodies: Slots::with_vacant(IdKind::Body, owner, Body::vacant()),
            colliders: Slots::with_vacant(IdKind::Collider, owner, Collider::vacant()),
            joints: Joints::new(owner),
            exemptions: Exemptions::default(),
            volumes: Default::default(),
            volume_edits: 0,
            body_settings: Interner::new(),
            collider_settings: Interner::new(),
            census: Census::default(),
            history: History::default(),
            edits: Vec::new(),
            echoes: Echoes::default(),
            stale_masses: IndexSet::default(),
            observer_corners: None,
            shifts: Default::default(),
            progress: Progress::default(),
            commands: Commands { writes: vec![Write::SetSettings(settings)], ..Commands::default() },
            log: Vec::with_capacity(USUAL_CHANGES),
            is_in_hook: false,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn set_settings(&mut self, settings: Settings) {
        if settings != self.settings {
            self.settings = settings;
            self.send(Write::SetSettings(settings));
        }
    }

    /// A bound on what a call allocates that queues so many writes, and adds `bytes_each` of records with each.
    pub fn bytes_to_write(&self, count: usize, bytes_each: usize) -> usize {
        let length = self.commands.writes.len() + count;
        let queued = if length <= self.commands.writes.capacity() { 0 } else { 2 * length };
        memory::total([(queued, size_of::<Write>()), (count, bytes_each)])
    }

    pub fn set_observers(&mut self, positions: impl Iterator<Item = DVec3>, distance: f64) {
        self.commands.observers.clear();
        self.commands.observers.extend(positions);
        let corners = self.commands.observers.iter().map(|&observer| [observer; 2]);
        self.observer_corners = corners.reduce(|[min, max], [at, _]| [min.min(at), max.max(at)]);
        self.send(Write::SetObservers { distance });
    }

    /// Whether the writer is a before-step hook, whose forces and poses belong to one step and not to a frame.
    pub(super) fn is_in_hook(&self) -> bool {
        self.is_in_hook
    }

    pub fn set_in_hook(&mut self, is_in_hook: bool) {
        self.is_in_hook = is_in_hook;
    }

    pub(super) fn history(&self) -> &History {
        &self.history
    }

    pub(super) fn progress(&self) -> &Progress {
        &self.progress
    }

    /// What has happened since `clear_changes`, in order.
    pub(super) fn changes(&self) -> &[Change] {
        &self.log
    }

    pub(super) fn clear_changes(&mut self) {
        self.log.clear();
    }

    /// The store's own methods log what they do. This is for what only their caller knows, such as why a body moved.
    pub(super) fn record(&mut self, change: Change) {
        self.log.push(change);
    }

    pub(super) fn send(&mut self, write: Write) {
        self.commands.writes.push(write);
    }

    /// Whether so much has gone that the parts should give back their memory, now that steps have been handed over.
    pub(super) fn is_trim_due(&mut self) -> bool {
        self.census.is_trim_due(self.progress.running.len() as u32)
    }

    /// Just after a hand-over, when no result names a removed object.
    pub(super) fn trim(&mut self) {
        self.bodies.trim();
        self.colliders.trim();
        self.joints.trim();
        self.exemptions.trim();
        self.history.trim(|body| self.bodies.is_alive(body));
        self.echoes.trim();
        (self.edits, self.stale_masses, self.commands) = Default::default();
        self.log.shrink_to(USUAL_CHANGES);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let objects = self.bodies.heap_bytes() + self.colliders.heap_bytes() + self.joints.heap_bytes();
        let writes = bytes_of(&self.commands.writes)
            + bytes_of(&self.edits)
            + bytes_of(&self.log)
            + self.stale_masses.heap_bytes();
        objects + writes + self.exemptions.heap_bytes() + self.history.heap_bytes()
    }
}
