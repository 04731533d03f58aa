//! Characters: kinematic capsules that the kinematic phase moves by the host's displacements.
//!
//! A character that stands on anything but a static body is linked to it like an attachment. So it is carried,
//! ordered, drawn and simulated as one, and its own moves only change its offset.
//!
//! This part moves bodies through the kinematics, and sends their loads through the store. It reads the query trees,
//! and which carrier each piece of cargo rides on.

mod character;
mod loads;
mod mover;
mod moves;
mod view;

pub(crate) use character::{CharacterHit, Footing};
pub(super) use view::Sight;

use super::index_set::IndexSet;
use super::kinematics::Kinematics;
use super::queries::QueryTrees;
use super::side_table::SideTable;
use super::store::{Change, Store};
use crate::api::{BodyDef, BodyKind, CharacterDef, CharacterSettings, ColliderDef, ColliderSettings};
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Error, Id, Interval, Result, TypedIndex};
use crate::math::Pose;
use character::{Character, capsule_shape, fit_capsule};
use glam::{DVec3, Quat, Vec3};
use loads::Loads;
use mover::{Mover, SKIN, Surroundings};
use std::cmp::Reverse;
use std::collections::BTreeSet;
use view::View;

#[derive(CloneInPlace, Default)]
pub(crate) struct Characters {
    records: SideTable<Character>,
    all: IndexSet<BodyIndex>,
    /// Those that the next round of moves must look at.
    unresolved: IndexSet<BodyIndex>,
    /// Bodies that have changed, and may have come near a character.
    changed: IndexSet<BodyIndex>,
    /// The collider under each character that is on the ground, and the character.
    standing: BTreeSet<(ColliderIndex, BodyIndex)>,
    loads: Loads,
    /// Seconds from the last completed step to the clock's present.
    lead: f32,
    /// Those that this round has yet to move, the next one last.
    #[scratch]
    due: Vec<BodyIndex>,
    #[scratch]
    surroundings: Surroundings,
}

impl Characters {
    #[inline]
    pub(super) fn follow(&mut self, change: Change, store: &Store, kinematics: &Kinematics) {
        if self.all.members().is_empty() {
            return;
        }
        match change {
            Change::BodyRemoved(body) if self.all.contains(body) => {
                self.set_footing(body, Footing::Air, None);
                self.all.retain(|other| other != body);
                self.records.remove(body);
            }
            Change::ColliderRemoved { collider, .. } => self.unresolve_riders(collider),
            Change::CharacterLifted(body) => {
                self.set_footing(body, Footing::Air, None);
                let character = &mut self.records[body];
                (character.carrier, character.last_ground_velocity) = (0, Vec3::ZERO);
                (character.reach_of_feet, character.left_at, character.placed_at) = (SKIN, None, kinematics.serial());
                self.unresolved.insert(body);
            }
            Change::CharacterCarried { body, has_jumped } => {
                self.records[body].left_at.take_if(|_| has_jumped);
                self.unresolved.insert(body);
            }
            _ => store.body_to_review(change).into_iter().for_each(|body| _ = self.changed.insert(body)),
        }
    }

    pub fn create(&mut self, store: &mut Store, kinematics: &mut Kinematics, def: &CharacterDef) -> Result<Id> {
        let (settings, transform) = (def.settings.normalised()?, Pose { position: def.position, ..Pose::IDENTITY });
        let capsule = capsule_shape(&settings)?;
        let (kind, user_data) = (BodyKind::Kinematic, def.user_data);
        let body = store.create_body(&BodyDef { kind, transform, user_data, ..BodyDef::default() })?;
        let usual = ColliderDef { density: 0.0, ..ColliderDef::new(capsule.clone()) };
        let collider = fit_capsule(usual, &settings, settings.up);
        store.create_collider(body, collider).inspect_err(|_| kinematics.destroy_body(store, body))?;
        self.records.insert(body, Character::new(body, settings, capsule));
        self.all.insert(body);
        store.make_character(body, settings.up);
        kinematics.lift_character(store, body);
        Ok(store.body_id(body))
    }

    /// Checks the id of the argument called `character`.
    pub fn index(&self, store: &Store, id: Id) -> Result<BodyIndex> {
        let body = store.body_index(id, "character")?;
        self.all.contains(body).then_some(body).ok_or_else(|| Error::state("`character` is a body, but no character"))
    }

    pub fn get(&self, body: BodyIndex) -> &Character {
        &self.records[body]
    }

    pub fn def(&self, store: &Store, body: BodyIndex) -> CharacterDef {
        let ColliderSettings { layers, mask, group, .. } = store.collider_def(store.capsule_of(body)).settings;
        let settings = CharacterSettings { layers, mask, group, ..self.records[body].settings };
        CharacterDef { position: store.pose(body).position, user_data: store.user_data(body), settings }
    }

    /// In order of creation.
    pub(super) fn all(&self) -> &[BodyIndex] {
        self.all.members()
    }

    /// A new size is taken whether or not there is room, and a new `up` turns the character about its feet.
    pub fn set_settings(&mut self, store: &mut Store, body: BodyIndex, settings: CharacterSettings) -> Result<()> {
        let (character, collider) = (&mut self.records[body], store.capsule_of(body));
        let is_resized = (character.settings.radius, character.settings.height) != (settings.radius, settings.height);
        let capsule = if is_resized { capsule_shape(&settings)? } else { character.capsule.clone() };
        let mut def = store.collider_def(collider).clone();
        def.settings.shape = capsule.clone();
        store.set_collider_def(collider, fit_capsule(def, &settings, character.local_up))?;
        (character.settings, character.capsule) = (settings, capsule);
        self.unresolved.insert(body);
        Ok(())
    }

    /// Whether the character would fit with `settings`, with its feet where they are. Chains must be placed.
    pub(super) fn has_room(&mut self, sight: Sight, body: BodyIndex, settings: CharacterSettings) -> Result<bool> {
        let (character, capsule) = (&self.records[body], capsule_shape(&settings)?);
        let view = View::new(sight.store, sight.rides, character, self.lead, false);
        view.survey(sight, character, &settings, 0.0, &mut self.surroundings);
        let fits = Mover::new(settings, &capsule, &mut self.surroundings, Vec3::Y * character.reach_of_feet).has_room();
        self.surroundings.clear();
        Ok(fits)
    }

    /// Adds to the move that the next kinematic phase makes.
    pub fn request_move(&mut self, store: &Store, body: BodyIndex, displacement: Vec3) {
        let character = &mut self.records[body];
        character.is_hook_driven = store.is_in_hook();
        character.displacement += displacement;
        character.hits.clear();
        // Ground takes up gravity, so a character that only stands needs no work.
        let (wish, up) = (character.displacement, character.settings.up);
        let is_only_falling = wish.dot(up) <= 0.0 && wish.cross(up).length() <= 1e-6 * wish.length();
        if !(is_only_falling && character.is_grounded()) {
            self.unresolved.insert(body);
        } else if !self.unresolved.contains(body) {
            character.displacement = Vec3::ZERO;
        }
    }

    pub fn request_turn(&mut self, store: &Store, body: BodyIndex, rotation: Quat) {
        let character = &mut self.records[body];
        if rotation != store.pose(body).rotation || character.turn_to.is_some() {
            (character.turn_to, character.is_hook_driven) = (Some(rotation), store.is_in_hook());
            self.unresolved.insert(body);
        }
    }

    /// Sets the seconds by which the clock is ahead of the steps.
    pub(super) fn set_lead(&mut self, lead: f32) {
        self.lead = lead;
    }

    /// Begins a round of moves, of the characters that were asked to move or that something has come near.
    pub(super) fn begin_round(&mut self, store: &Store, kinematics: &Kinematics, trees: &QueryTrees) {
        let mut changed = std::mem::take(&mut self.changed);
        for collider in changed.members().iter().flat_map(|&body| store.colliders_of(body)) {
            self.unresolve_riders(collider);
            if !store.is_sensor(collider) {
                trees.for_each_resting_near(&kinematics.swept_bounds(store, collider).grown(2.0 * SKIN), |other| {
                    let (body, other_body) = (store.collider_body(collider), store.collider_body(other));
                    if store.is_character_capsule(other) && !store.hangs_from(body, other_body) {
                        self.unresolved.insert(other_body);
                    }
                });
            }
        }
        changed.clear();
        self.changed = changed;
        self.due.extend(self.unresolved.members().iter().filter(|&&body| store.is_character(body)));
        self.due.sort_unstable_by_key(|&body| Reverse((store.depth(body), body)));
        self.unresolved.clear();
    }

    /// The round's next character. Supports come before their riders.
    pub(super) fn next_due(&mut self) -> Option<BodyIndex> {
        self.due.pop()
    }

    /// Follows the last round. What that has disturbed is left as it is.
    pub(super) fn end_phase(&mut self) {
        self.changed.clear();
        self.unresolved.clear();
    }

    /// The pushes given in a frame act over its interval.
    pub(super) fn stamp(&mut self, frame: Interval) {
        self.loads.stamp(frame);
    }

    /// Sends the characters' weights and pushes for `step`.
    pub(super) fn send_loads(&mut self, store: &mut Store, step: Interval) {
        self.loads.send_weights(store, |body| self.records[body].settings.mass);
        self.loads.send_pushes(store, step);
    }

    pub(super) fn shift_origin(&mut self, translation: DVec3) {
        self.records.values_mut().for_each(|character| character.shift_origin(translation));
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.records.heap_bytes()
    }

    /// Has the next round look at the characters that stand on the collider.
    fn unresolve_riders(&mut self, collider: ColliderIndex) {
        for &(_, rider) in self.standing.range((collider, BodyIndex::from_raw(0))..=(collider, BodyIndex::NONE)) {
            self.unresolved.insert(rider);
        }
    }

    /// `ground` is the collider of a `Footing::Ground`.
    fn set_footing(&mut self, body: BodyIndex, footing: Footing, ground: Option<ColliderIndex>) {
        let character = &mut self.records[body];
        character.footing = footing;
        let old = std::mem::replace(&mut character.ground, ground);
        if old != ground {
            self.standing.extend(ground.map(|collider| (collider, body)));
            old.inspect(|&collider| _ = self.standing.remove(&(collider, body)));
        }
    }
}
