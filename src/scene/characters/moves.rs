//! Makes a character's planned move, in stages: change what the character is on if it ends elsewhere, move it, and keep
//! what it found.

use super::Characters;
use super::bearing::HEAVY;
use super::character::{CharacterHit, Footing};
use super::flight::Flight;
use super::mover::{MAX_TOUCHES, Touch};
use super::planning::{Plan, ROUNDING};
use super::support::{dynamic_ground, send_blow, wake_support};
use crate::base::BodyIndex;
use crate::base::limits::MAX_COORDINATE;
use crate::math::{Offset, Pose, Real};
use crate::scene::kinematics::Kinematics;
use crate::scene::store::{Drive, Store};
use glam::{DVec3, Vec3};

/// The cosine, with the way down, of the steepest ceiling that ends a jump.
const OVERHEAD: f32 = 0.7;

impl Characters {
    /// Returns false for a disabled character, which makes no move.
    pub(in crate::scene) fn prepare_move(
        &mut self,
        store: &mut Store,
        kinematics: &mut Kinematics,
        body: BodyIndex,
    ) -> bool {
        if !store.is_enabled(body) {
            self.records[body].displacement = Vec3::ZERO;
            kinematics.lift_character(store, body);
        }
        store.is_enabled(body)
    }

    /// Links the character to the plan's support, or frees it, where it stands.
    pub(in crate::scene) fn change_support(&mut self, store: &mut Store, kinematics: &mut Kinematics, plan: &Plan) {
        let (body, position, rotation) = (plan.body, plan.frame.position, store.pose(plan.body).rotation);
        wake_support(store, &self.records[body]);
        if let Some((support, seen)) = plan.support {
            let offset = Offset {
                translation: seen.local_point(position),
                rotation: store.pose(support).rotation.conjugate() * rotation,
            };
            self.records[body].flight = Flight::from(offset.translation);
            self.mount(store, kinematics, body, support, offset);
        } else {
            kinematics.move_to(store, body, Pose { position, rotation });
            kinematics.set_drive(store, body, Drive::Host);
        }
        kinematics.set_hook_moved(body, self.records[body].is_hook_driven);
    }

    pub(super) fn mount(
        &mut self,
        store: &mut Store,
        kinematics: &mut Kinematics,
        body: BodyIndex,
        support: BodyIndex,
        offset: Offset,
    ) {
        kinematics.mount(store, body, support, offset);
        wake_support(store, &self.records[body]);
        self.riders.insert(body);
    }

    /// The last stage.
    pub(in crate::scene) fn make_move(&mut self, store: &mut Store, kinematics: &mut Kinematics, plan: &Plan) {
        let Plan { body, shift, rotation, .. } = *plan;
        if shift != Vec3::ZERO || rotation != store.pose(body).rotation {
            // The move belongs to whoever asked for it, and not to whoever began the phase.
            let was_in_hook = store.is_in_hook();
            store.set_in_hook(self.records[body].is_hook_driven);
            shift_body(store, kinematics, plan);
            kinematics.place_chains(store);
            store.set_in_hook(was_in_hook);
        }
        let walks = plan.is_grounded() && shift.reject_from_normalized(plan.up()).length() > ROUNDING;
        let disturbs = walks || self.records[body].ground != plan.outcome.ground.map(|ground| ground.collider);
        if disturbs {
            wake_support(store, &self.records[body]);
        }
        self.strike_support(store, kinematics, plan);
        kinematics.set_flying(body, !plan.is_grounded());
        self.keep_outcome(store, kinematics, plan);
        if dynamic_ground(store, &self.records[body]).is_some() && (self.weighing.insert(body) || disturbs) {
            wake_support(store, &self.records[body]);
        }
        if plan.leaves_survey {
            self.unresolved.insert(body);
        }
        // Those that it was pushed into move next.
        if plan.outcome.is_pressed && self.pressure.press(body) {
            let others = plan.outcome.jostled.iter().map(|touch| store.collider_body(touch.collider));
            self.due.extend(others.filter(|&other| !self.pressure.is_pressed(other)));
        }
        let character = &self.records[body];
        if plan.outcome.is_jostled || character.steering.is_some() || character.belt_velocity(store) != Vec3::ZERO {
            self.under_way.insert(body);
        }
    }

    /// A dynamic support feels a character land on it, and leap from it.
    fn strike_support(&self, store: &mut Store, kinematics: &Kinematics, plan: &Plan) {
        let (character, root) = (&self.records[plan.body], store.root_of(plan.body));
        if store.drive(root) != Drive::Dynamic || character.is_new || plan.is_grounded() == character.is_grounded() {
            return;
        }
        let ground = plan.outcome.ground.map(|ground| store.root_of(store.collider_body(ground.collider)));
        let feet = store.pose(plan.body).position;
        let is_on_root = ground.or(dynamic_ground(store, character)) == Some(root);
        let foothold = if ground.is_some() { plan.foothold } else { character.foothold };
        let arm = if is_on_root { foothold } else { store.pose(root).local_point(feet) };
        let velocity = if ground.is_some() {
            let level = character.last_ground_velocity.reject_from_normalized(plan.up());
            let fall = plan.up() * (plan.climb + plan.velocity.dot(plan.up()));
            let relative = level + fall - kinematics.velocity_at(store, root, feet);
            relative - plan.up() * relative.dot(plan.up()).fmax(0.0)
        } else {
            // A lighter one would be punched into what it lies on, while the character is still drawn on it.
            let is_heavy = store.balance(root).mass >= HEAVY * character.settings.mass;
            plan.up() * -plan.climb.fmax(0.0) * f32::from(is_heavy)
        };
        send_blow(store, root, arm, velocity, character.settings.mass);
    }

    /// Keeps what the next move starts from, and what the host can ask about.
    fn keep_outcome(&mut self, store: &Store, kinematics: &Kinematics, plan: &Plan) {
        let Plan { body, frame, ref outcome, .. } = *plan;
        let hit_of = |touch: &Touch| CharacterHit {
            party: store.collider_party(touch.collider),
            point: frame.transform_point(touch.point),
            normal: frame.rotation * touch.normal,
            part: touch.part,
            material: store.shape(touch.collider).material_index(touch.part),
        };
        let character = &mut self.records[body];
        if character.is_grounded() || character.is_new {
            character.last_ground_velocity = plan.velocity + character.belt_velocity(store);
            character.flight =
                Flight::from(store.attachment(body).map_or(Vec3::ZERO, |(_, offset)| offset.translation));
            character.flight.is_leaving = plan.is_early;
        }
        let is_landing = plan.is_grounded() && (plan.changes_support || !character.is_grounded());
        if is_landing {
            let velocity_of = |(support, _)| kinematics.velocity_at(store, support, store.pose(body).position);
            character.last_ground_velocity = plan.support.map_or(Vec3::ZERO, velocity_of);
        }
        character.left_at = Some((frame.position + plan.shift.as_dvec3(), store.progress().completed()));
        (character.reach_of_feet, character.is_crushed) = (outcome.reach_of_feet, outcome.is_crushed);
        (character.is_new, character.is_set_down, character.foothold) = (false, false, plan.foothold);
        (character.is_squeezed, character.is_jostled) = (outcome.is_squeezed, outcome.is_jostled);
        if let Some(steering) = &mut character.steering {
            if outcome.ground.is_some() {
                steering.land();
            } else if outcome.is_capped || outcome.hits.iter().any(|hit| hit.normal.y < -OVERHEAD) {
                steering.stop_rising();
            }
        }
        for hit in outcome.hits.iter().map(hit_of).chain(character.hit_of_pusher(store)) {
            let hits = &mut character.hits;
            hits.retain(|old| old.party.collider != hit.party.collider || old.normal.dot(hit.normal) < 0.99);
            if hits.len() == MAX_TOUCHES {
                hits.remove(0);
            }
            hits.push(hit);
        }
        let footing = match (&outcome.ground, &outcome.slope) {
            (Some(ground), _) => Footing::Ground(hit_of(ground)),
            (None, Some(slope)) => Footing::Steep(hit_of(slope)),
            (None, None) => Footing::Air,
        };
        self.set_footing(body, footing, outcome.ground.map(|ground| ground.collider));
        if is_landing {
            let belt = self.records[body].belt_velocity(store);
            self.records[body].last_ground_velocity += belt;
        }
    }
}

fn shift_body(store: &mut Store, kinematics: &mut Kinematics, &Plan { body, shift, rotation, support, .. }: &Plan) {
    if let Some(((support, seen), (_, offset))) = support.zip(store.attachment(body)) {
        let translation = offset.translation + seen.rotation.conjugate() * shift;
        let rotation = (store.pose(support).rotation.conjugate() * rotation).normalize();
        kinematics.move_offset(store, body, Offset { translation, rotation });
    } else {
        let limit = DVec3::splat(MAX_COORDINATE);
        let position = (store.pose(body).position + shift.as_dvec3()).clamp(-limit, limit);
        kinematics.move_to(store, body, Pose { position, rotation });
    }
}
