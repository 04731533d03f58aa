//! Characters: kinematic capsules that the kinematic phase moves by the host's displacements.
//!
//! A character that is on anything but a static body, or in the air over it, is linked to it like an attachment. So it
//! is carried, ordered, drawn and simulated as one, and its own moves only change its offset. One that is seated is
//! a plain attachment, and this part leaves it alone.
//!
//! This part moves bodies through the kinematics, and sends their loads through the store. It reads the query trees and
//! the cargo, and nothing that is drawn.

mod bearing;
mod character;
mod crowd;
mod flight;
mod hashing;
mod loads;
mod mover;
mod moves;
mod placing;
mod planning;
mod rounds;
mod saving;
mod seats;
mod slides;
mod spawning;
mod steering;
mod support;
mod swimming;
mod timing;
mod traffic;
mod view;

pub(crate) use character::{Character, CharacterHit, Footing};
pub(super) use timing::{Closing, Timing};
pub(super) use view::Sight;

use super::immersion::Sounder;
use super::kinematics::Kinematics;
use super::review::Review;
use super::side_table::SideTable;
use super::store::{Change, Store};
use crate::api::{BodyDef, BodyKind, CharacterDef, CharacterSettings, ColliderDef, ColliderSettings};
use crate::base::{
    BodyIndex, CloneInPlace, ColliderIndex, Error, Id, Image, IndexSet, Interval, Result, TrackedBTreeSet, TypedIndex,
    shed_spare_memory,
};
use crate::exchange::Shove;
use crate::math::{Pose, Quat};
use character::{capsule_shape, fit_capsule};
use crowd::Pressure;
use glam::{DVec3, Vec3};
use loads::Loads;
use mover::{Mover, SKIN, Surroundings};
use slides::Slide;
use traffic::Traffic;
use view::View;

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Characters {
    records: SideTable<Character>,
    all: Vec<BodyIndex>,
    /// Those that the next round of moves must look at.
    unresolved: IndexSet<BodyIndex>,
    /// What has changed, and may have come near a character.
    changed: Review,
    /// The collider under each character that is on the ground, and the character.
    standing: TrackedBTreeSet<(ColliderIndex, BodyIndex)>,
    loads: Loads,
    /// Includes those that are attached to something.
    riders: IndexSet<BodyIndex>,
    /// Those that have a `placed_at`.
    placed: Vec<BodyIndex>,
    /// Includes those that time alone may move: they are steered, slide, stand on a belt, or are still in another.
    under_way: IndexSet<BodyIndex>,
    /// Includes those that stand on something dynamic.
    weighing: IndexSet<BodyIndex>,
    traffic: Traffic,
    /// Counts the kinematic phases.
    phase: u64,
    timing: Timing,
    /// Those that this round has yet to move, the next one last.
    #[scratch]
    due: Vec<BodyIndex>,
    #[scratch]
    surroundings: Surroundings,
    #[scratch]
    pressure: Pressure,
    #[scratch]
    sounder: Sounder,
}

impl Characters {
    #[inline]
    pub(super) fn follow(&mut self, change: Change, store: &Store, kinematics: &Kinematics) {
        self.traffic.follow(change, store, kinematics);
        if self.all.is_empty() {
            return;
        }
        match change {
            Change::BodyRemoved(body) if self.records.get(body).is_some() => {
                self.set_footing(body, Footing::Air, None);
                let place = self.records[body].place;
                self.all.swap_remove(place);
                self.all.get(place).into_iter().for_each(|&moved| self.records[moved].place = place);
                self.records.remove(body);
                self.loads.forget(body);
            }
            Change::ColliderRemoved { collider, .. } => self.unresolve_riders(collider),
            Change::CharacterLifted(body) => {
                self.set_footing(body, Footing::Air, None);
                let character = &mut self.records[body];
                (character.last_ground_velocity, character.reach_of_feet) = (Vec3::ZERO, SKIN);
                (character.is_new, character.is_set_down, character.is_squeezed) = (true, false, false);
                character.steering.iter_mut().for_each(|steering| steering.land());
                self.note_placed(body, store, kinematics);
            }
            Change::CharacterUnseated { body, velocity } if store.is_on_foot(body) => {
                self.leave_seat(store, body, velocity)
            }
            Change::FirstVolumeAdded => self.all.iter().for_each(|&body| _ = self.under_way.insert(body)),
            Change::CharacterShifted(body) => self.note_placed(body, store, kinematics),
            Change::CharacterCarried(body) => _ = self.unresolved.insert(body),
            Change::Refiltered(body) => _ = store.is_character(body) && self.unresolved.insert(body),
            _ => self.changed.follow(change, store),
        }
    }

    fn note_placed(&mut self, body: BodyIndex, store: &Store, kinematics: &Kinematics) {
        let character = &mut self.records[body];
        (character.slide, character.left_at, character.first_step) = (None, None, store.progress().next_step());
        if character.placed_at.replace(kinematics.serial()).is_none() {
            self.placed.push(body);
        }
        self.unresolved.insert(body);
    }

    pub fn create(&mut self, store: &mut Store, kinematics: &mut Kinematics, def: &CharacterDef) -> Result<Id> {
        let settings = def.settings.normalised(store.settings().gravity)?;
        let transform = Pose { position: def.position, ..Pose::IDENTITY };
        let capsule = capsule_shape(&settings)?;
        let (kind, user_data) = (BodyKind::Kinematic, def.user_data);
        let body = store.create_body(&BodyDef { kind, transform, user_data, ..BodyDef::default() })?;
        let usual = ColliderDef { density: 0.0, ..ColliderDef::new(capsule.clone()) };
        let collider = fit_capsule(usual, &settings, settings.up);
        store.create_collider(body, collider).inspect_err(|_| kinematics.destroy_body(store, body))?;
        self.records.insert(body, Character::new(body, self.all.len(), settings, capsule));
        self.all.push(body);
        store.make_character(body, self.records[body].build());
        kinematics.lift_character(store, body);
        Ok(store.body_id(body))
    }

    /// Checks the id of the argument called `character`.
    pub fn index(&self, store: &Store, id: Id) -> Result<BodyIndex> {
        let body = store.body_index(id, "character")?;
        self.records.get(body).map(|_| body).ok_or_else(|| Error::state("`character` is a body, but no character"))
    }

    /// The same, for a call that a seated character cannot take.
    pub fn index_on_foot(&self, store: &Store, id: Id) -> Result<BodyIndex> {
        let body = self.index(store, id)?;
        store.refuse_seated(body, "character").map(|()| body)
    }

    pub fn get(&self, body: BodyIndex) -> &Character {
        &self.records[body]
    }

    pub fn def(&self, store: &Store, body: BodyIndex) -> CharacterDef {
        let ColliderSettings { layers, mask, group, .. } = *store.collider_def(store.capsule_of(body)).settings;
        let settings = CharacterSettings { layers, mask, group, ..self.records[body].settings };
        CharacterDef { position: store.pose(body).position, user_data: store.user_data(body), settings }
    }

    pub(super) fn all(&self) -> &[BodyIndex] {
        &self.all
    }

    /// A new size is taken whether or not there is room, and a new `up` turns the character about its feet.
    pub fn set_settings(&mut self, store: &mut Store, body: BodyIndex, settings: CharacterSettings) -> Result<()> {
        let (character, collider) = (&mut self.records[body], store.capsule_of(body));
        let is_resized = (character.settings.radius, character.settings.height) != (settings.radius, settings.height);
        let capsule = if is_resized { capsule_shape(&settings)? } else { character.capsule.clone() };
        let def = ColliderDef { shape: capsule.clone(), ..store.copy_collider_def(collider) };
        store.set_collider_def(collider, fit_capsule(def, &settings, character.local_up))?;
        (character.settings, character.capsule) = (settings, capsule);
        store.make_character(body, character.build());
        self.unresolved.insert(body);
        Ok(())
    }

    /// Whether the character would fit with `settings`, with its feet where they are. Chains must be placed.
    pub(super) fn has_room(&mut self, sight: Sight, body: BodyIndex, settings: CharacterSettings) -> Result<bool> {
        let (character, capsule) = (&self.records[body], capsule_shape(&settings)?);
        let view = View::new(sight, (&self.traffic, &self.pressure), character, self.timing.of(character).0, false);
        view.survey(&settings, 0.0, &mut self.surroundings);
        let fits = Mover::new(settings, &capsule, &mut self.surroundings, Vec3::Y * character.reach_of_feet).has_room();
        self.surroundings.clear();
        Ok(fits)
    }

    /// Adds to the move that the next kinematic phase makes.
    pub fn request_move(&mut self, store: &Store, body: BodyIndex, displacement: Vec3) {
        let character = &mut self.records[body];
        character.note_request(store);
        (character.displacement, character.steering) = (character.displacement + displacement, None);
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

    /// `velocity` holds until the next request of either kind.
    pub fn request_steering(&mut self, store: &Store, body: BodyIndex, velocity: Vec3, jump: f32) {
        let character = &mut self.records[body];
        character.note_request(store);
        character.steering.get_or_insert_default().want(velocity, jump);
        self.under_way.insert(body);
    }

    pub fn request_turn(&mut self, store: &Store, body: BodyIndex, rotation: Quat) {
        let character = &mut self.records[body];
        if rotation != store.pose(body).rotation || character.turn_to.is_some() {
            character.turn_to = Some(rotation);
            // Steering keeps the time of whoever steers, or it would be applied in frames and in steps.
            if character.steering.is_none() {
                character.note_request(store);
            }
            self.unresolved.insert(body);
        }
    }

    /// An explosion's `impulse` makes it slide and, if it is steered, rise. One with no mass stands firm, and
    /// one that is seated stays so.
    pub(super) fn blast(&mut self, store: &mut Store, body: BodyIndex, impulse: Vec3, max_speed: f32) {
        let character = &mut self.records[body];
        let (CharacterSettings { mass, up, .. }, is_grounded) = (character.settings, character.is_grounded());
        if mass > 0.0 && !store.is_seated(body) {
            let velocity = (impulse.as_dvec3() / f64::from(mass)).clamp_length_max(max_speed.into()).as_vec3();
            store.shove(body, velocity.reject_from_normalized(up));
            character.steering.iter_mut().for_each(|steering| steering.throw(velocity.dot(up), is_grounded));
            self.under_way.insert(body);
        }
    }

    /// Takes in the results of `step`.
    pub(super) fn take_shoves(&mut self, store: &Store, step: u64, shoves: &[Shove]) {
        for &shove in shoves {
            if let Some(character) = self.records.get_mut(shove.character).filter(|own| own.first_step <= step) {
                let pusher = shove.pusher.some().filter(|&body| store.is_body_alive(body));
                let pusher = pusher.map_or(0, |body| store.body_id(body));
                character.slide = Some(Slide::after(character.slide, shove, step, pusher));
                self.under_way.insert(shove.character);
            }
        }
    }

    /// The pushes given in a frame act over its interval.
    pub(super) fn stamp(&mut self, frame: Interval) {
        self.loads.stamp(frame);
    }

    /// Sends the characters' weights and pushes for `step`.
    pub(super) fn send_loads(&mut self, store: &mut Store, step: Interval) {
        self.weighing.retain(|body| self.records.get(body).is_some_and(|own| support::send_weight(store, own)));
        self.loads.send_pushes(store, step);
    }

    pub(super) fn shift_origin(&mut self, translation: DVec3) {
        self.records.values_mut().for_each(|character| character.shift_origin(translation));
        self.traffic.sightings.values_mut().for_each(|pose| pose.position += translation);
    }

    pub(super) fn trim(&mut self) {
        self.records.trim();
        self.traffic.sightings.trim();
        shed_spare_memory(self);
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
            ground.inspect(|&collider| _ = self.standing.insert((collider, body)));
            old.inspect(|&collider| _ = self.standing.remove(&(collider, body)));
        }
    }
}
