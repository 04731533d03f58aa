//! What a character does to its ground, by its weight and its landings, and whose frame it keeps when it leaves.

use super::character::Character;
use super::view::Sight;
use crate::base::BodyIndex;
use crate::exchange::Force;
use crate::math::Real;
use crate::scene::store::{Drive, Load, Store};
use glam::Vec3;

/// A dynamic body with less than this share of a character's mass darts about too much to be its frame.
const LEAST_MASS: f32 = 0.5;
/// rad/s. So does one that the steps turn faster.
const MOST_SPIN: f32 = 2.0;
/// A support bears at most this many times its own weight, since contacts give in proportion to that ratio.
const MAX_LOAD_RATIO: f32 = 30.0;
/// m/s. A foot presses what is lighter than its character no faster. The whole weight would shoot it, since the steps do
/// not know of the mass that must follow.
const TREADING: f32 = 1.0;

/// The dynamic body that a character's ground is, or hangs from.
pub(super) fn dynamic_ground(store: &Store, character: &Character) -> Option<BodyIndex> {
    let ground = character.ground.filter(|&ground| store.is_collider_alive(ground))?;
    Some(store.root_of(store.collider_body(ground))).filter(|&root| store.drive(root) == Drive::Dynamic)
}

/// Returns whether the character is on anything dynamic.
pub(super) fn send_weight(store: &mut Store, character: &Character) -> bool {
    let Some(ground) = dynamic_ground(store, character) else { return false };
    let (carrier, feet) = (store.root_of(character.body), store.pose(character.body).position);
    let gravity = character.medium.gravity.filter(|_| store.has_volumes()).unwrap_or(store.settings().gravity);
    let mass = character.settings.mass;
    let touch = store.pose(ground).transform_point(character.foothold);
    let beneath = (carrier != ground && store.drive(carrier) == Drive::Dynamic).then_some((carrier, feet));
    for (body, point) in std::iter::once((ground, touch)).chain(beneath) {
        let balance = store.balance(body);
        let force = gravity * mass.fmin(MAX_LOAD_RATIO * balance.mass);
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

/// The frame that a character of `mass` flies in once it has left `ground`, or brushed it; none for the world.
pub(super) fn carrier_over(sight: Sight, ground: BodyIndex, mass: f32) -> Option<BodyIndex> {
    let Sight { store, kinematics, cargo, .. } = sight;
    let leader = cargo.leader_of(store, ground);
    let is_steady = kinematics.is_ahead(store, leader) || store.state(leader).angular_velocity.length() <= MOST_SPIN;
    let is_solid = match store.drive(leader) {
        Drive::Static => false,
        Drive::Dynamic => store.balance(leader).mass >= LEAST_MASS * mass,
        _ => !store.is_character(leader),
    };
    (is_steady && is_solid).then_some(leader)
}
