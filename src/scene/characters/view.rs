//! The world as a character meets it.
//!
//! A character lives in the frame of what it is on, and sees everything at one `Moment`: the present or, if a hook moves
//! it, the time of the steps. Each obstacle comes with how far it has travelled in that frame since the last phase.

use super::bearing::{Bearing, LIGHT};
use super::character::Character;
use super::crowd::Pressure;
use super::mover::{Obstacle, Surroundings};
use super::traffic::Traffic;
use crate::api::CharacterSettings;
use crate::base::{BodyIndex, ColliderIndex, TypedIndex};
use crate::exchange::Activity;
use crate::exchange::aboard::keeps_pace;
use crate::exchange::filter::{Candidate, Meeting, Relations, meeting};
use crate::geometry::OneWay;
use crate::math::{Bounds, Offset, Pose, Quat, Real};
use crate::scene::cargo::Cargo;
use crate::scene::kinematics::Kinematics;
use crate::scene::moment::{Coasting, Moment, Span, Way};
use crate::scene::queries::QueryTrees;
use crate::scene::store::{Drive, Store};
use glam::Vec3;

/// Metres around a character's path within which it looks for obstacles.
pub(super) const SURVEY_MARGIN: f32 = 0.5;
/// Metres. What takes a character farther at once has teleported it.
const MAX_CARRY: f32 = 20.0;
/// m/s. A slower dynamic body stops a character that is pushed into it.
const STILL_SPEED: f32 = 0.5;
/// Metres. Less travel than this, beside the character, is rounding.
const STILL_TRAVEL: f32 = 1e-5;

/// The most other characters that one looks at, so that a crush costs each of them no more than a crowd.
const MOST_NEIGHBOURS: usize = 24;

/// All that a character reads of the other parts when it looks around.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub store: &'a Store,
    pub kinematics: &'a Kinematics,
    pub cargo: &'a Cargo,
    pub trees: &'a QueryTrees,
}

impl<'a> Sight<'a> {
    /// With every dynamic body as it was completed.
    pub(super) fn at(self, span: Span) -> Moment<'a> {
        let Self { store, kinematics, cargo, .. } = self;
        Moment {
            store,
            kinematics,
            cargo,
            span,
            coasting: Coasting::Only([BodyIndex::NONE; 2], f32::INFINITY),
            sightings: None,
        }
    }
}

/// One character's point of view, for one move.
pub(super) struct View<'a> {
    pub sight: Sight<'a>,
    moment: Moment<'a>,
    traffic: &'a Traffic,
    pressure: &'a Pressure,
    body: BodyIndex,
    radius: f32,
    /// The velocity of the ground that it was last on.
    momentum: Vec3,
    is_new: bool,
    /// What it stands on is lighter than itself, and has been jerked from under it.
    is_jerked: bool,
    /// The root of what it is on, and the outermost carrier of that. `NONE` for the world.
    own: [BodyIndex; 2],
    /// The mover's frame: at the feet, where what they are on has carried them, with y up.
    pub frame: Pose,
    /// The way of what it is on.
    pub way: Way,
    /// In the world: how far that has carried the feet, how far they are ahead of the completed steps, and how fast.
    pub carry: Vec3,
    pub lag: Vec3,
    pub velocity: Vec3,
    /// How far it has carried them besides, since the steps have not moved a dynamic body as its velocity foretold.
    pub surprise: Vec3,
    /// Whether travel is still to be dealt with.
    sees_travel: bool,
}

impl<'a> View<'a> {
    pub fn new(
        sight: Sight<'a>,
        others: (&'a Traffic, &'a Pressure),
        character: &Character,
        span: Span,
        sees_travel: bool,
    ) -> Self {
        Self::from_place(sight, others, character, sight.store.attachment(character.body), span, sees_travel)
    }

    /// As if it had another offset on what it is attached to. `support` has both.
    pub fn from_place(
        sight: Sight<'a>,
        (traffic, pressure): (&'a Traffic, &'a Pressure),
        character: &Character,
        support: Option<(BodyIndex, Offset)>,
        span: Span,
        sees_travel: bool,
    ) -> Self {
        let (store, body) = (sight.store, character.body);
        let own = support.map_or([BodyIndex::NONE; 2], |_| [store.root_of(body), sight.cargo.leader_of(store, body)]);
        let sightings = span.is_present.then_some(&traffic.sightings);
        let moment =
            Moment { coasting: Coasting::Only(own, character.settings.mass / LIGHT), sightings, ..sight.at(span) };
        let frame = Pose { rotation: Quat::from_rotation_arc(Vec3::Y, character.settings.up), ..store.pose(body) };
        let (way, [carry, lag, velocity]) = (Way::still(Pose::IDENTITY), [Vec3::ZERO; 3]);
        let mut view = Self {
            sight,
            moment,
            traffic,
            pressure,
            body,
            radius: character.settings.radius,
            momentum: character.last_ground_velocity,
            is_new: character.is_new,
            is_jerked: false,
            own,
            frame,
            way,
            carry,
            lag,
            velocity,
            surprise: Vec3::ZERO,
            sees_travel,
        };
        if let Some((support, offset)) = support {
            view.way = view.seen(support);
            view.frame.position = view.way.to.transform_point(offset.translation);
            view.carry = view.way.travel_of(view.frame.position);
            let is_stepped = sees_travel && own.iter().any(|&body| store.drive(body) == Drive::Dynamic);
            let is_put = |step| [support, own[0], own[1]].iter().any(|&body| store.is_displaced_after(body, step));
            if let Some((place, _)) = character.left_at.filter(|&(_, step)| is_stepped && !is_put(step)) {
                view.surprise = (view.frame.position - place).as_vec3() - view.carry;
            }
            view.lag = moment.lag(own[1], view.frame.position);
            view.velocity = sight.kinematics.velocity_at(store, support, store.pose(body).position);
            if character.is_jerked_at(store, view.velocity) {
                (view.velocity, view.is_jerked) = (view.momentum, true);
            }
        }
        view
    }

    fn seen(&self, body: BodyIndex) -> Way {
        let way = self.moment_for(body).way(body);
        if self.sees_travel { way } else { Way::still(way.to) }
    }

    /// A dynamic body that could hit the character's side is met as it was completed, since the steps see to that blow.
    /// They have no contacts within 60° of straight down, which is the lowest half radius.
    fn moment_for(&self, body: BodyIndex) -> Moment<'a> {
        let (store, up) = (self.sight.store, self.frame.rotation * Vec3::Y);
        let is_tall = |collider| {
            let pose = store.collider_pose(collider);
            let top = store.shape(collider).reach(pose.rotation.conjugate() * up);
            (pose.position - self.frame.position).as_vec3().dot(up) + top > 0.5 * self.radius
        };
        let is_fast = store.drive(body) == Drive::Dynamic && !self.own.contains(&body) && self.moment.is_coasting(body);
        match is_fast && store.colliders_of(body).any(is_tall) {
            true => Moment { coasting: Coasting::Only(self.own, f32::INFINITY), ..self.moment },
            false => self.moment,
        }
    }

    pub fn is_pressed(&self) -> bool {
        self.pressure.is_pressed(self.body)
    }

    pub fn is_light(&self, body: BodyIndex, character: &CharacterSettings) -> bool {
        self.sight.store.drive(body) == Drive::Dynamic && self.sight.store.balance(body).mass < LIGHT * character.mass
    }

    /// A body's pose, and how far its point at the feet has come in the world.
    pub fn locate(&self, body: BodyIndex) -> (Pose, Vec3) {
        let (store, leader) = (self.sight.store, self.sight.cargo.leader_of(self.sight.store, body));
        let way = self.seen(body);
        if self.goes_along(leader) {
            return (Pose { position: way.to.position + self.lag.as_dvec3(), ..way.to }, self.carry);
        }
        // Characters block each other, and do not push.
        let mover = if store.is_character(body) {
            store.attachment(body).map(|(support, _)| self.seen(support))
        } else {
            Some(way)
        };
        let left_at = self.frame.position - self.carry.as_dvec3();
        let travel = mover.map_or(Vec3::ZERO, |Way { from, to }| match leader == self.own[1] {
            true => Way { from, to }.travel_of(self.frame.position),
            false => -Way { from: to, to: from }.travel_of(left_at),
        });
        (way.to, travel)
    }

    /// Whether a dynamic body with no carrier is met in the character's frame: at the instant at which both were completed.
    fn goes_along(&self, body: BodyIndex) -> bool {
        let (store, leader) = (self.sight.store, self.own[1]);
        leader != BodyIndex::NONE
            && !self.moment_for(body).is_coasting(body)
            && store.drive(body) == Drive::Dynamic
            && store.activity(body) == Activity::Awake
            && (store.drive(leader) == Drive::Dynamic
                || keeps_pace(store.history().state(body).linear_velocity, self.velocity))
    }

    /// Collects what a character of `settings` can meet on a move of length `distance`.
    pub fn survey(&self, settings: &CharacterSettings, distance: f32, surroundings: &mut Surroundings) {
        self.survey_if(settings, distance, surroundings, |_| true);
    }

    /// The same among the bodies that `counts` accepts.
    pub fn survey_if(
        &self,
        settings: &CharacterSettings,
        distance: f32,
        surroundings: &mut Surroundings,
        counts: impl Fn(BodyIndex) -> bool,
    ) {
        let (Sight { store, trees, .. }, reach) = (self.sight, settings.radius + distance + SURVEY_MARGIN);
        let climb =
            distance * libm::tanf(settings.max_slope).fmin(10.0) + settings.step_height.fmax(settings.snap_distance);
        let half_extents = (self.frame.rotation * Vec3::Y).abs() * (0.5 * settings.height + climb) + reach;
        let bounds = Bounds::around(self.frame.transform_point(Vec3::Y * (0.5 * settings.height)), half_extents);
        let swept = bounds.swept(-(self.carry + self.surprise).clamp_length_max(MAX_CARRY));
        let capsule = solid_capsule(store, self.body);
        let mut add = |collider| {
            let body = store.collider_body(collider);
            if !counts(body) || !blocks(store, collider, capsule) {
                return;
            }
            match store.is_character_capsule(collider) {
                true => surroundings
                    .neighbours
                    .push((store.pose(body).position.distance_squared(self.frame.position), collider)),
                false => surroundings.add(self.obstacle(settings, collider)),
            }
        };
        let behind = bounds.shifted(-self.lag);
        if behind.overlaps(&swept) {
            trees.for_each_near(&swept.union(&behind), &mut add);
        } else {
            [swept, behind].iter().for_each(|bounds| trees.for_each_near(bounds, &mut add));
        }
        self.traffic.for_each_near(&swept, &mut add);
        let nearer = |a: &(f64, ColliderIndex), b: &(f64, ColliderIndex)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        if surroundings.neighbours.len() > MOST_NEIGHBOURS {
            surroundings.neighbours.select_nth_unstable_by(MOST_NEIGHBOURS, nearer);
            surroundings.neighbours.truncate(MOST_NEIGHBOURS);
        }
        while let Some((_, collider)) = surroundings.neighbours.pop() {
            surroundings.add(self.obstacle(settings, collider));
        }
        surroundings.sort();
    }

    fn slip_of(&self, body: BodyIndex) -> f32 {
        let (store, is_own) = (self.sight.store, self.own.contains(&body) && !self.is_jerked);
        let velocity = store.velocity_at(body, self.frame.position - self.lag.as_dvec3());
        f32::from(!is_own) * velocity.distance(self.velocity).fmin(velocity.distance(self.momentum))
    }

    fn is_flying_up(&self, body: BodyIndex, character: &CharacterSettings) -> bool {
        let climb = || (self.sight.store.history().state(body).linear_velocity - self.velocity).dot(character.up);
        self.is_light(body, character) && !self.own.contains(&body) && climb() > STILL_SPEED
    }

    fn obstacle(&self, character: &CharacterSettings, collider: ColliderIndex) -> Obstacle {
        let store = self.sight.store;
        let (body, settings) = (store.collider_body(collider), &store.collider_def(collider).settings);
        let (is_dynamic, (pose, travel)) = (store.drive(body) == Drive::Dynamic, self.locate(body));
        // What moves may have been surprised in the same way, as the next wagon is in a crash.
        let carry = self.carry + self.surprise * f32::from(store.drive(body) == Drive::Static);
        let travel = Some(travel - carry).filter(|travel| (STILL_TRAVEL..MAX_CARRY).contains(&travel.length()));
        let is_character = store.is_character(body);
        let gives_way = is_character && self.pressure.gives_way(body, self.body);
        let is_still = match store.drive(body) {
            _ if is_character => false,
            Drive::Static => true,
            Drive::Dynamic => store.history().state(body).linear_velocity.distance(self.velocity) < STILL_SPEED,
            _ => travel.is_none(),
        };
        let (offset, travel_here) = (
            self.frame.offset_to(&settings.shape.pose_near(pose * settings.offset, self.frame.position)),
            self.frame.rotation.conjugate() * travel.unwrap_or_default(),
        );
        // It holds a character that it has just risen into.
        let one_way = settings.one_way(character.radius).map(|one_way| OneWay {
            depth: one_way.depth + travel_here.dot(offset.rotation * one_way.direction).fmax(0.0),
            ..one_way
        });
        Obstacle {
            collider,
            one_way,
            shape: settings.shape.clone(),
            offset,
            travel: travel_here,
            is_still: is_still || is_dynamic && store.activity(body) == Activity::Asleep,
            yields: is_dynamic && !self.own.contains(&body),
            was_first: self.is_new,
            gives_way,
            is_rising: self.is_flying_up(body, character),
            is_light: self.is_light(body, character),
            bearing: Bearing::of(store, collider, character.mass, |root| self.slip_of(root)),
        }
    }
}

/// A character's capsule as the pair filter takes it. It is stopped even if the host has made the capsule a sensor.
pub(super) fn solid_capsule(store: &Store, character: BodyIndex) -> Candidate {
    Candidate { is_sensor: false, ..store.candidate(store.capsule_of(character)) }
}

/// Whether the collider is in the way of a character's capsule.
pub(super) fn blocks(store: &Store, collider: ColliderIndex, capsule: Candidate) -> bool {
    let other = store.candidate(collider);
    // A character that stands on this one is not held by it, but moves with it all the same.
    let moves_with_character = || store.hangs_from(other.body, capsule.body);
    meeting(other, capsule, &Walking { store, character: capsule.body }) == Some(Meeting::Contact)
        && !moves_with_character()
}

/// Relations as a character finds them on foot, even if it is still seated and only looks for room to get out. A joint
/// turns off the steps' contacts between two bodies, but does not let it walk through one.
struct Walking<'a> {
    store: &'a Store,
    character: BodyIndex,
}

impl Relations for Walking<'_> {
    fn holder(&self, body: BodyIndex) -> Option<BodyIndex> {
        self.store.holder(body).filter(|_| body != self.character)
    }

    fn is_seated(&self, body: BodyIndex) -> bool {
        self.store.is_seated(body)
    }

    fn are_exempt(&self, bodies: [BodyIndex; 2]) -> bool {
        self.store.are_exempt(bodies)
    }

    fn are_jointed_without_contact(&self, _: [BodyIndex; 2]) -> bool {
        false
    }
}
