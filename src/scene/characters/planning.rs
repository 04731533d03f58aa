//! Works out one character's move in a kinematic phase, and changes nothing but the character's own requests.

use super::Characters;
use super::character::Character;
use super::loads::MAX_REACH;
use super::mover::{Mover, Obstacle, SKIN, Surroundings, Touch, Touches, fit_under_ceiling, less_what_was_given};
use super::support::carrier_over;
use super::view::{SURVEY_MARGIN, Sight, View};
use crate::api::CharacterSettings;
use crate::base::limits::MAX_CHARACTER_MOVE;
use crate::base::{BodyIndex, ColliderIndex};
use crate::geometry::Shape;
use crate::math::{FAR, Offset, Pose, Quat, Real};
use crate::scene::store::{Drive, Store};
use glam::Vec3;

/// Metres. A smaller shift of a character that was not asked to move is rounding, and would add up to a creep.
pub(super) const ROUNDING: f32 = 0.1 * SKIN;
/// Metres. A pusher that is further into a character has only been seen at another instant, and is not in its way.
const DEEP: f32 = 20.0 * SKIN;
/// The cosine, with the way up, of the steepest contact that the steps leave to the scene.
const UNDERFOOT: f32 = 0.5;

/// What the mover found, in its frame.
pub(super) struct Outcome {
    shift: Vec3,
    /// Metres by which it fell short of its slide.
    unslid: f32,
    pub reach_of_feet: f32,
    pub ground: Option<Touch>,
    pub slope: Option<Touch>,
    /// What carries it on that ground.
    bearer: Option<ColliderIndex>,
    /// What it met in the air that travels otherwise than its own frame.
    stranger: Option<ColliderIndex>,
    pub hits: Touches,
    /// The dynamic bodies in the way of its move, and that move.
    ahead: (Touches, Vec3),
    /// The characters that it is in, which give way to it.
    pub jostled: Touches,
    /// It may be left in another character, so the next frame must look again.
    pub is_jostled: bool,
    /// Something firm has pushed it.
    pub is_pressed: bool,
    pub is_capped: bool,
    is_overrun: bool,
    pub is_crushed: bool,
    pub is_squeezed: bool,
}

/// A move that is worked out, and not yet made.
pub(crate) struct Plan {
    pub(super) body: BodyIndex,
    /// The mover's.
    pub(super) frame: Pose,
    pub(super) outcome: Outcome,
    /// In the world.
    pub(super) shift: Vec3,
    pub(super) rotation: Quat,
    /// What the character will be attached to, and where it sees that.
    pub(super) support: Option<(BodyIndex, Pose)>,
    pub changes_support: bool,
    /// Where it touches its ground, in the frame of that one's root.
    pub(super) foothold: Vec3,
    /// Of what it was on.
    pub(super) velocity: Vec3,
    /// m/s at which it was asked to rise from that, if time has passed.
    pub(super) climb: f32,
    /// The host asked for it, and the frame that it belongs to is still open.
    pub(super) is_early: bool,
    /// It was pushed out of the part of the world that it had looked at.
    pub(super) leaves_survey: bool,
}

impl Plan {
    pub fn is_grounded(&self) -> bool {
        self.outcome.ground.is_some()
    }

    pub fn up(&self) -> Vec3 {
        self.frame.rotation * Vec3::Y
    }
}

/// What one move is to do, in the mover's frame.
#[derive(Clone, Copy)]
struct Errand<'a> {
    view: &'a View<'a>,
    character: &'a Character,
    is_standing: bool,
    /// How far a dynamic body has shoved it, and that body.
    slide: Option<(Vec3, BodyIndex)>,
    wish: Vec3,
}

impl Characters {
    /// What has travelled since the last phase is dealt with in a character's first move of the first round.
    pub(in crate::scene) fn plan_move(&mut self, sight: Sight, body: BodyIndex, is_first_round: bool) -> Plan {
        let Self { records, traffic, pressure, surroundings, loads, timing, phase, sounder, .. } = self;
        let (store, character) = (sight.store, &mut records[body]);
        let is_first = is_first_round & (std::mem::replace(&mut character.phase, *phase) != *phase);
        let (span, mut turn) = timing.of(character);
        turn.seconds *= f32::from(is_first);
        character.sound(sight, sounder);
        let view = View::new(sight, (traffic, pressure), character, span, is_first);
        let (old, is_standing) = (store.attachment(body), character.is_grounded() || character.is_set_down);
        let mut displacement = character.take_displacement(store, is_standing, turn.seconds);
        let (is_asked, mut rotation) = (displacement != Vec3::ZERO, store.pose(body).rotation);
        // On the ground the height follows from the place.
        let belt = character.belt_velocity(store);
        if belt != Vec3::ZERO && is_first {
            let is_leaving = displacement.dot(character.settings.up) > 0.0;
            let carried = if is_leaving { belt } else { belt.reject_from_normalized(character.settings.up) };
            displacement += (carried * timing.belt_seconds(character)).clamp_length_max(MAX_CHARACTER_MOVE as f32);
        }
        if let Some((carrier, _)) = old.filter(|_| !is_standing && !character.is_new) {
            let posed = (sight.kinematics.is_ahead(store, carrier) && !turn.is_in_steps).then_some(view.carry);
            displacement = character.flight.relative_move((view.velocity, posed), turn, displacement);
            // A blow that has sent the carrier spinning, so that it is one no more, does not reach into the air.
            if carrier_over(sight, carrier, character.settings.mass).is_none() {
                displacement -= view.surprise;
            }
            if view.way.from.rotation != view.way.to.rotation {
                rotation = (view.way.from.rotation * view.way.to.rotation.conjugate() * rotation).normalize();
            }
        }

        let to_mover = view.frame.rotation.conjugate();
        let feet = view.frame.position - view.lag.as_dvec3();
        let slide = character.slide.as_mut().filter(|_| is_first).and_then(|slide| slide.follow(feet, span));
        let slide = slide.map(|(travel, pusher)| (to_mover * travel, pusher));
        let outcome =
            Errand { view: &view, character, is_standing, slide, wish: to_mover * displacement }.run(surroundings);
        character.slide.iter_mut().for_each(|slide| slide.lost += outcome.unslid);
        // One that only hangs in the air, as its frame moves on, pushes nothing.
        outcome
            .ahead
            .0
            .iter()
            .filter(|_| is_asked)
            .for_each(|touch| loads.push(character, &view, outcome.ahead.1, touch));

        let is_near = is_standing || !character.flight.is_far(old.map_or(Vec3::ZERO, |old| old.1.translation));
        let support = next_support(sight, &outcome, old, is_near, character.settings.mass);
        // Another character is not held by what it carries, so it would lift this one on through the ceiling.
        let may_crush = |support| outcome.is_crushed && store.is_character(support);
        let support = support.filter(|&support| !may_crush(support) && can_carry(store, support, body));
        let is_moved = outcome.shift.length() > if displacement == Vec3::ZERO { ROUNDING } else { 0.01 * ROUNDING };
        let foothold = outcome.ground.map_or(Vec3::ZERO, |ground| {
            let root = store.root_of(store.collider_body(ground.collider));
            view.locate(root).0.local_point(view.frame.transform_point(ground.point))
        });
        Plan {
            body,
            frame: view.frame,
            shift: if is_moved { view.frame.rotation * outcome.shift } else { Vec3::ZERO },
            rotation: character.take_upright_rotation(rotation),
            support: support.map(|support| (support, view.locate(support).0)),
            changes_support: support != old.map(|(support, _)| support),
            foothold,
            velocity: view.velocity,
            climb: if turn.seconds > 0.0 { displacement.dot(character.settings.up) / turn.seconds } else { 0.0 },
            is_early: displacement != Vec3::ZERO && !turn.is_closing,
            leaves_survey: outcome.shift.length() > displacement.length() + SURVEY_MARGIN,
            outcome,
        }
    }
}

impl Errand<'_> {
    /// A crushed capsule has no way out, and would take a wrong one. So it moves as a smaller one that fits.
    fn run(self, surroundings: &mut Surroundings) -> Outcome {
        let Character { settings, ref capsule, reach_of_feet, is_squeezed, .. } = *self.character;
        let whole = match (!is_squeezed).then(|| self.run_as(settings, capsule, Vec3::ZERO, surroundings)) {
            Some(whole) if !(whole.is_crushed || whole.is_overrun) => return whole,
            whole => whole,
        };
        self.view.survey(&settings, 0.0, surroundings);
        let (aside, fit) = fit_under_ceiling(settings, surroundings, Vec3::Y * reach_of_feet, is_squeezed);
        surroundings.clear();
        match fit {
            Some((settings, capsule)) => {
                Outcome { is_crushed: true, is_squeezed: true, ..self.run_as(settings, &capsule, aside, surroundings) }
            }
            None => whole.unwrap_or_else(|| self.run_as(settings, capsule, aside, surroundings)),
        }
    }

    fn run_as(
        self,
        settings: CharacterSettings,
        capsule: &Shape,
        start: Vec3,
        surroundings: &mut Surroundings,
    ) -> Outcome {
        let Self { view, character, mut is_standing, slide, mut wish } = self;
        let (store, before) = (view.sight.store, character.reach_of_feet);
        // A plane that rises pushes it, and one that sinks must be followed.
        let sinking = character.far_plane(store).map_or(0.0, |body| view.locate(body).1.dot(settings.up).fmin(0.0));
        let (mut tip, mut hits, mut unslid) = (start + Vec3::Y * (before + sinking), Touches::new(), 0.0);
        if let Some((travel, pusher)) = slide {
            // The steps have seen to what would give way.
            let is_in_way = |other| other != pusher && !store.is_character(other) && !view.is_light(other, &settings);
            view.survey_if(&settings, travel.length(), surroundings, is_in_way);
            let mut mover = Mover::new(settings, capsule, surroundings, tip);
            mover.be_carried(travel, is_standing);
            (tip, hits, is_standing) = (mover.tip, mover.hits, is_standing && mover.ground.is_some());
            unslid = (travel - tip).dot(travel.normalize()).fmax(0.0);
            wish = less_what_was_given(wish, travel);
            surroundings.clear();
        }

        view.survey(&settings, wish.length() + slide.map_or(0.0, |slide| slide.0.length()), surroundings);
        // A capsule of another size, or in another place, cannot tell how things came to where they are.
        if slide.is_some() || character.is_squeezed || settings != character.settings {
            surroundings.change_frame(None);
        }
        let centre = tip + Vec3::Y * (0.5 * settings.height);
        let is_pusher =
            |obstacle: &Obstacle| slide.is_some_and(|slide| slide.1 == store.collider_body(obstacle.collider));
        surroundings.pass_through(is_pusher, |touch| touch.gap < -DEEP, capsule, centre);
        surroundings.pass_through(|obstacle| obstacle.is_rising, |touch| touch.normal.y > UNDERFOOT, capsule, centre);
        let mut mover = Mover::new(settings, capsule, surroundings, tip);
        (mover.hits, mover.is_pressed) = (hits, slide.is_some() || view.is_pressed());
        let mut stranger = None;
        if is_standing {
            mover.advance(wish, true);
        } else {
            (stranger, wish) = mover.advance_in_air(wish);
        }
        let (reach_of_feet, jostled) = (mover.reach_of_feet(before), mover.jostled());
        let outcome = Outcome {
            shift: mover.tip - Vec3::Y * reach_of_feet,
            unslid,
            reach_of_feet,
            slope: mover.steep_slope(),
            ground: mover.ground,
            bearer: mover.bearer(),
            stranger,
            ahead: (mover.yielding_ahead(wish, MAX_REACH), wish),
            is_jostled: mover.has_met_ghost || !jostled.is_empty(),
            jostled,
            is_pressed: mover.is_pressed,
            is_capped: mover.is_capped,
            is_overrun: mover.is_overrun,
            is_crushed: mover.is_crushed,
            is_squeezed: false,
            hits: mover.hits,
        };
        surroundings.clear();
        outcome
    }
}

/// What bears it or, in the air, the carrier of what it last touched. `is_near` the `old` one.
fn next_support(
    sight: Sight,
    outcome: &Outcome,
    old: Option<(BodyIndex, Offset)>,
    is_near: bool,
    mass: f32,
) -> Option<BodyIndex> {
    let store = sight.store;
    if let Some(ground) = outcome.ground {
        let on_debris = || carrier_over(sight, store.collider_body(ground.collider), mass);
        return outcome.bearer.map(|bearer| store.collider_body(bearer)).or_else(on_debris);
    }
    let stranger =
        outcome.stranger.map(|met| store.collider_body(met)).filter(|&met| store.drive(met) != Drive::Dynamic);
    carrier_over(sight, stranger.or(old.filter(|_| is_near).map(|(support, _)| support))?, mass)
}

pub(super) fn can_carry(store: &Store, support: BodyIndex, body: BodyIndex) -> bool {
    let is_current = store.attachment(body).is_some_and(|(current, _)| current == support);
    let fits = || !store.hangs_from(support, body) && store.has_room_below(support, body);
    store.drive(support) != Drive::Static && !is_far_on_plane(store, support, body) && (is_current || fits())
}

/// An attachment's offset would be too coarse there, so the plane carries the character as a belt does.
fn is_far_on_plane(store: &Store, support: BodyIndex, body: BodyIndex) -> bool {
    store.pose(support).position.distance(store.pose(body).position) > FAR.into() && store.has_plane(support)
}
