//! What a character's ground is to it, and it to its ground: whether that carries it, and how it bears its weight.

use super::character::Character;
use super::view::LIGHT;
use crate::base::{BodyIndex, ColliderIndex};
use crate::exchange::Force;
use crate::exchange::aboard::carries_flight;
use crate::scene::store::{Drive, Load, Store};
use glam::Vec3;

/// A dynamic body of so many times a character's mass carries it, however it moves.
const HEAVY: f32 = 4.0;
/// One with this share of it does while it turns slowly, and a lighter one only if it is wide too.
const STEADY: f32 = 0.5;
/// m/s. What is lighter than a character, and comes under its feet faster, slips by. It could not give it that speed.
const MOST_SLIP: f32 = 1.0;
/// A support bears at most this many times its own weight, since contacts give in proportion to that ratio.
const MAX_LOAD_RATIO: f32 = 30.0;
/// m/s. A foot presses what is lighter than its character no faster. The whole weight would shoot it, since the steps do
/// not know of the mass that must follow.
const TREADING: f32 = 1.0;

/// What a collider can do for a character that stands on it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bearing {
    /// It lacks the momentum to take a character with it.
    Debris,
    /// It carries only where there is nothing firm beneath it, as a rope bridge's plank, a raft or another character does.
    Slight,
    Firm,
}

impl Bearing {
    /// `slip` is the speed of the collider's body at the character's feet, relative to what the character has been on.
    pub fn of(store: &Store, collider: ColliderIndex, character_mass: f32, slip: impl Fn(BodyIndex) -> f32) -> Self {
        let root = store.root_of(store.collider_body(collider));
        if store.is_character_capsule(collider) {
            return Self::Slight;
        }
        if store.drive(root) != Drive::Dynamic || store.balance(root).mass >= HEAVY * character_mass {
            return Self::Firm;
        }
        let (share, spin) = (store.balance(root).mass / character_mass, store.history().state(root).angular_velocity);
        let is_deck = carries_flight(store.shape(collider).outer_radius(), spin);
        if share < 1.0 && slip(root) > MOST_SLIP {
            Self::Debris
        } else if is_deck && share >= LIGHT || share >= STEADY && carries_flight(f32::INFINITY, spin) {
            Self::Firm
        } else if is_deck || !store.joints_of(root).is_empty() {
            Self::Slight
        } else {
            Self::Debris
        }
    }
}

/// The dynamic body that a character's ground is, or hangs from.
pub(super) fn dynamic_ground(store: &Store, character: &Character) -> Option<BodyIndex> {
    let ground = character.ground.filter(|&ground| store.is_collider_alive(ground))?;
    Some(store.root_of(store.collider_body(ground))).filter(|&root| store.drive(root) == Drive::Dynamic)
}

/// Returns whether the character is on anything dynamic.
pub(super) fn send_weight(store: &mut Store, character: &Character) -> bool {
    let Some(ground) = dynamic_ground(store, character) else { return false };
    let (carrier, feet) = (store.root_of(character.body), store.pose(character.body).position);
    let (gravity, mass) = (store.settings().gravity, character.settings.mass);
    let touch = store.pose(ground).transform_point(character.foothold);
    let beneath = (carrier != ground && store.drive(carrier) == Drive::Dynamic).then_some((carrier, feet));
    for (body, point) in std::iter::once((ground, touch)).chain(beneath) {
        let balance = store.balance(body);
        let force = gravity * mass.min(MAX_LOAD_RATIO * balance.mass);
        let arm = (point - store.pose(body).transform_point(balance.centre)).as_vec3();
        let is_held = balance.mass >= mass || body == carrier && !store.joints_of(body).is_empty();
        let sinking =
            if body == carrier { 0.0 } else { character.last_ground_velocity.dot(gravity.normalize_or_zero()) };
        let top_speed = (!is_held).then_some(sinking + TREADING);
        store.send_force(Force { body, force, torque: arm.cross(force), wakes: false, top_speed });
    }
    true
}

/// Gives a dynamic support its share of a landing or a leap: the impulse that would make the character's `velocity`,
/// relative to it, zero. `arm` is from its origin, in its own frame.
pub(super) fn send_blow(store: &mut Store, support: BodyIndex, arm: Vec3, velocity: Vec3, character_mass: f32) {
    let Some(way) = velocity.try_normalize().filter(|_| store.drive(support) == Drive::Dynamic) else { return };
    let (mass, rotation) = (store.mass(support), store.pose(support).rotation);
    let lever = (arm - mass.centre).cross(rotation.conjugate() * way);
    let give = character_mass.recip() + mass.mass.recip() + lever.dot(mass.inertia.inverse() * lever);
    let impulse = velocity.length() / give;
    if impulse.is_normal() {
        _ = store
            .apply_impulse(support, &Load { linear: way * impulse, angular: rotation * lever * impulse, point: None });
    }
}

/// A steady load lets a body sleep, so one that comes, goes or moves must wake it.
pub(super) fn wake_support(store: &mut Store, character: &Character) {
    store.wake(store.root_of(character.body));
    dynamic_ground(store, character).into_iter().for_each(|ground| store.wake(ground));
}
