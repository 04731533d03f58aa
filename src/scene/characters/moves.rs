//! One character's move in a kinematic phase, in stages: plan the move with the mover, change what the character is on if
//! it ends elsewhere, and make it.

use super::Characters;
use super::character::{CharacterHit, Footing};
use super::flight::{Flight, carrier_over};
use super::loads::{MAX_REACH, wake_support};
use super::mover::{MAX_TOUCHES, Mover, SKIN, Touch, Touches};
use super::view::{SURVEY_MARGIN, Sight, View};
use crate::base::limits::MAX_COORDINATE;
use crate::base::{BodyIndex, ColliderIndex};
use crate::math::{Offset, Pose};
use crate::scene::kinematics::Kinematics;
use crate::scene::store::{Drive, Store};
use glam::{DVec3, Quat, Vec3};

/// Metres. A smaller shift of a character that was not asked to move is rounding, and would add up to a creep.
const ROUNDING: f32 = 0.1 * SKIN;

/// What the mover found, in its frame.
struct Outcome {
    reach_of_feet: f32,
    ground: Option<Touch>,
    slope: Option<Touch>,
    /// What it met in the air that travels otherwise than its own frame.
    stranger: Option<ColliderIndex>,
    hits: Touches,
    is_crushed: bool,
}

/// A move that is worked out, and not yet made.
pub(crate) struct Plan {
    body: BodyIndex,
    /// The mover's.
    frame: Pose,
    outcome: Outcome,
    /// In the world.
    shift: Vec3,
    rotation: Quat,
    /// What the character will be attached to, and where it sees that.
    support: Option<(BodyIndex, Pose)>,
    pub changes_support: bool,
    /// Of what it was on.
    velocity: Vec3,
    /// The host asked for it, and the frame that it belongs to is still open.
    is_early: bool,
    /// It was pushed out of the part of the world that it had looked at.
    leaves_survey: bool,
}

impl Plan {
    pub fn is_grounded(&self) -> bool {
        self.outcome.ground.is_some()
    }

    pub fn up(&self) -> Vec3 {
        self.frame.rotation * Vec3::Y
    }
}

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

    /// What has travelled since the last phase is dealt with in the first round.
    pub(in crate::scene) fn plan_move(&mut self, sight: Sight, body: BodyIndex, is_first_round: bool) -> Plan {
        let Self { records, traffic, surroundings, loads, timing, .. } = self;
        let (store, character) = (sight.store, &mut records[body]);
        let (span, mut turn) = timing.of(character);
        turn.seconds *= f32::from(is_first_round);
        let view = View::new(sight, traffic, character, span, is_first_round);
        let (old, is_standing) = (store.attachment(body), character.is_grounded() || character.is_set_down);
        let (mut displacement, mut rotation) = (std::mem::take(&mut character.displacement), store.pose(body).rotation);
        if let Some((carrier, _)) = old.filter(|_| !is_standing && !character.is_new) {
            displacement = character.flight.relative_move(&view, carrier, turn, displacement);
            if view.way.from.rotation != view.way.to.rotation {
                rotation = (view.way.from.rotation * view.way.to.rotation.conjugate() * rotation).normalize();
            }
        }

        let (settings, before) = (character.settings, character.reach_of_feet);
        let (mut wish, mut stranger) = (view.frame.rotation.conjugate() * displacement, None);
        view.survey(&settings, wish.length(), surroundings);
        let mut mover = Mover::new(settings, &character.capsule, surroundings, Vec3::Y * before);
        if is_standing {
            mover.advance(wish, true);
        } else {
            (stranger, wish) = mover.advance_in_air(wish);
        }
        let reach_of_feet = mover.reach_of_feet(before);
        let (shift, slope) = (mover.tip - Vec3::Y * reach_of_feet, mover.steep_slope());
        let (ground, hits, is_crushed) = (mover.ground, mover.hits.clone(), mover.is_crushed);
        let outcome = Outcome { reach_of_feet, ground, slope, stranger, hits, is_crushed };
        for touch in &mover.yielding_ahead(wish, MAX_REACH) {
            loads.push(character, &view, wish, touch);
        }
        surroundings.clear();

        let support = next_support(
            sight,
            &outcome,
            old,
            is_standing || !character.flight.is_far(old.map_or(Vec3::ZERO, |old| old.1.translation)),
            settings.mass,
        );
        let support = support.filter(|&support| can_carry(store, support, body));
        let is_moved = shift.length() > if displacement == Vec3::ZERO { ROUNDING } else { 0.01 * ROUNDING };
        Plan {
            body,
            frame: view.frame,
            shift: if is_moved { view.frame.rotation * shift } else { Vec3::ZERO },
            rotation: character.take_upright_rotation(rotation),
            support: support.map(|support| (support, view.locate(support).0)),
            changes_support: support != old.map(|(support, _)| support),
            velocity: view.velocity,
            is_early: displacement != Vec3::ZERO && !turn.is_closing,
            leaves_survey: shift.length() > displacement.length() + SURVEY_MARGIN,
            outcome,
        }
    }

    /// Links the character to the plan's support, or frees it, where it stands.
    pub(in crate::scene) fn change_support(&mut self, store: &mut Store, kinematics: &mut Kinematics, plan: &Plan) {
        let (body, position, rotation) = (plan.body, plan.frame.position, store.pose(plan.body).rotation);
        wake_support(store, body);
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
        wake_support(store, body);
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
        if walks || plan.is_grounded() != self.records[body].is_grounded() {
            wake_support(store, body);
        }
        kinematics.set_flying(body, !plan.is_grounded());
        self.keep_outcome(store, plan);
        if plan.leaves_survey {
            self.unresolved.insert(body);
        }
    }

    /// Keeps what the next move starts from, and what the host can ask about.
    fn keep_outcome(&mut self, store: &Store, plan: &Plan) {
        let Plan { body, frame, ref outcome, .. } = *plan;
        let hit_of = |touch: &Touch| CharacterHit {
            party: store.collider_party(touch.collider),
            point: frame.transform_point(touch.point),
            normal: frame.rotation * touch.normal,
            part: touch.part,
        };
        let character = &mut self.records[body];
        if character.is_grounded() || character.is_new {
            character.last_ground_velocity = plan.velocity;
            character.flight =
                Flight::from(store.attachment(body).map_or(Vec3::ZERO, |(_, offset)| offset.translation));
            character.flight.is_leaving = plan.is_early;
        }
        (character.reach_of_feet, character.is_crushed) = (outcome.reach_of_feet, outcome.is_crushed);
        (character.is_new, character.is_set_down) = (false, false);
        for hit in outcome.hits.iter().map(hit_of) {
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
    }
}

/// The ground or, in the air, the carrier of what the character last touched. `is_near` the `old` one.
fn next_support(
    sight: Sight,
    outcome: &Outcome,
    old: Option<(BodyIndex, Offset)>,
    is_near: bool,
    mass: f32,
) -> Option<BodyIndex> {
    let store = sight.store;
    if let Some(ground) = outcome.ground {
        return Some(store.collider_body(ground.collider));
    }
    let stranger =
        outcome.stranger.map(|met| store.collider_body(met)).filter(|&met| store.drive(met) != Drive::Dynamic);
    carrier_over(sight, stranger.or(old.filter(|_| is_near).map(|(support, _)| support))?, mass)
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

pub(super) fn can_carry(store: &Store, support: BodyIndex, body: BodyIndex) -> bool {
    let is_current = store.attachment(body).is_some_and(|(current, _)| current == support);
    let fits = || !store.hangs_from(support, body) && store.has_room_below(support, body);
    store.drive(support) != Drive::Static && (is_current || fits())
}
