//! What is kept of one character from one move to the next.

use super::bearing::MOST_SLIP;
use super::flight::Flight;
use super::mover::SKIN;
use super::slides::Slide;
use super::steering::{Fall, Medium, Steering};
use crate::api::shapes::SharedShape;
use crate::api::{CharacterSettings, ColliderDef, ColliderSettings};
use crate::base::{BodyIndex, ColliderIndex, Image, Result};
use crate::exchange::{Build, Shove};
use crate::geometry::Shape;
use crate::math::{Offset, Quat, Real, WithW};
use crate::scene::kinematics::Kinematics;
use crate::scene::store::{Drive, Party, Store};
use glam::{DVec3, Vec3};

/// A place at which a character touches a collider.
#[derive(Clone, Copy, Image)]
pub(crate) struct CharacterHit {
    pub party: Party,
    pub point: DVec3,
    pub normal: Vec3,
    pub part: u32,
    pub material: Option<u16>,
}

#[derive(Clone, Copy, Image)]
pub(crate) enum Footing {
    Air,
    Ground(CharacterHit),
    /// On a slope that it cannot stand on.
    Steep(CharacterHit),
}

#[derive(Clone, Image)]
pub(crate) struct Character {
    pub(super) body: BodyIndex,
    /// Its index in `Characters::all`.
    pub(super) place: usize,
    /// But for the layers, the mask and the group, which are the collider's.
    pub(super) settings: CharacterSettings,
    pub(super) capsule: SharedShape,
    /// `settings.up` in the body's frame.
    pub(super) local_up: Vec3,
    /// From the lowest point of the capsule down to the feet.
    pub(super) reach_of_feet: f32,
    /// What the next phase does.
    pub(super) displacement: Vec3,
    pub(super) turn_to: Option<Quat>,
    /// `Kinematics::serial` when it was put somewhere, until what it is on there has been looked for.
    pub(super) placed_at: Option<u64>,
    /// It has not moved since, so it was drawn nowhere else, and the host does not know the velocity of its ground.
    pub(super) is_new: bool,
    /// It was put on ground that may have left, so its next move starts from the ground.
    pub(super) is_set_down: bool,
    pub(super) flight: Flight,
    /// Where the last phase left its feet, at its own instant, and the last step that was completed then.
    pub(super) left_at: Option<(DVec3, u64)>,
    pub steering: Option<Steering>,
    pub(super) medium: Medium,
    pub slide: Option<Slide>,
    /// The first step that knows where it was last put.
    pub(super) first_step: u64,
    /// The last kinematic phase that moved it.
    pub(super) phase: u64,
    /// It was left in another character.
    pub(super) is_jostled: bool,
    /// It is crushed between a floor and a ceiling, and moves as a capsule that fits there.
    pub(super) is_squeezed: bool,
    /// Where it touches its ground, in the frame of that one's root.
    pub(super) foothold: Vec3,
    /// The last move came from a hook.
    pub(super) is_hook_driven: bool,
    /// It came in a frame, so the character lives in the present. Otherwise it keeps the time of the steps.
    pub(super) is_frame_driven: bool,
    pub footing: Footing,
    /// The collider of a `Footing::Ground`.
    pub(super) ground: Option<ColliderIndex>,
    /// As of the last phase on the ground.
    pub(super) last_ground_velocity: Vec3,
    pub is_crushed: bool,
    /// Since the start of the last move.
    pub hits: Vec<CharacterHit>,
}

impl Character {
    pub(super) fn new(body: BodyIndex, place: usize, settings: CharacterSettings, capsule: SharedShape) -> Self {
        Self {
            body,
            place,
            settings,
            capsule,
            local_up: settings.up,
            reach_of_feet: SKIN,
            displacement: Vec3::ZERO,
            turn_to: None,
            placed_at: None,
            is_new: true,
            is_set_down: false,
            flight: Flight::default(),
            left_at: None,
            steering: None,
            medium: Medium::default(),
            slide: None,
            first_step: 0,
            phase: 0,
            is_jostled: false,
            is_squeezed: false,
            foothold: Vec3::ZERO,
            is_hook_driven: false,
            is_frame_driven: false,
            footing: Footing::Air,
            ground: None,
            last_ground_velocity: Vec3::ZERO,
            is_crushed: false,
            hits: Vec::new(),
        }
    }

    pub(super) fn note_request(&mut self, store: &Store) {
        (self.is_hook_driven, self.is_frame_driven) = (store.is_in_hook(), !store.is_in_hook());
    }

    pub(super) fn build(&self) -> Build {
        let CharacterSettings { radius, height, mass, .. } = self.settings;
        Build { up: self.local_up, radius, height, mass }
    }

    /// m/s² against its up direction, without buoyancy.
    pub(super) fn weight(&self, store: &Store) -> f32 {
        let gravity = self.medium.gravity.map_or(store.settings().gravity.length(), |own| -own.dot(self.settings.up));
        gravity * store.body_settings(self.body).gravity_scale
    }

    /// What the host has asked for, by displacements or by steering for `seconds`.
    pub(super) fn take_displacement(&mut self, store: &Store, is_standing: bool, seconds: f32) -> Vec3 {
        let given = std::mem::take(&mut self.displacement);
        let (gravity, medium) = (self.weight(store), self.medium);
        let Some(steering) = self.steering.as_mut().filter(|_| seconds > 0.0) else { return given };
        let is_free =
            gravity == 0.0 && (medium.gravity.is_none() || store.body_settings(self.body).gravity_scale == 0.0);
        let fall = Fall { up: self.settings.up, gravity: (!is_free).then_some(gravity), medium };
        self.hits.clear();
        given + steering.take_move(&fall, (!is_standing).then_some(self.last_ground_velocity), seconds)
    }

    /// What shoves it, as a touch at its waist.
    pub(super) fn hit_of_pusher(&self, store: &Store) -> Option<CharacterHit> {
        let slide = self.slide.filter(|slide| slide.shove.speed > 0.0)?;
        let (pusher, Shove { collider, way, .. }) = (store.find_body(slide.pusher)?, slide.shove);
        let collider = store.colliders_of(pusher).find(|&own| own == collider || store.is_character_capsule(own))?;
        let CharacterSettings { up, radius, height, .. } = self.settings;
        let point = store.pose(self.body).position + (up * (0.5 * height) - way * radius).as_dvec3();
        Some(CharacterHit { party: store.collider_party(collider), point, normal: way, part: 0, material: None })
    }

    pub fn is_new(&self) -> bool {
        self.is_new
    }

    pub(super) fn is_grounded(&self) -> bool {
        matches!(self.footing, Footing::Ground(_))
    }

    /// Whether what it stands on is lighter than itself and, at `velocity`, is jerked from under it.
    pub(super) fn is_jerked_at(&self, store: &Store, velocity: Vec3) -> bool {
        let root = store.root_of(self.body);
        let is_slight = store.drive(root) == Drive::Dynamic && store.balance(root).mass < self.settings.mass;
        is_slight
            && self.is_grounded()
            && (velocity + self.belt_velocity(store)).distance(self.last_ground_velocity) > MOST_SLIP
    }

    /// How fast the surface that it stands on runs, in world axes.
    pub(super) fn belt_velocity(&self, store: &Store) -> Vec3 {
        let ground = self.ground.filter(|&ground| store.is_collider_alive(ground));
        let (Footing::Ground(hit), Some(ground)) = (self.footing, ground) else { return Vec3::ZERO };
        let belt = match store.collider_def(ground).settings.surface_velocity {
            Vec3::ZERO => Vec3::ZERO,
            belt => (store.collider_pose(ground).rotation * belt).reject_from_normalized(hit.normal),
        };
        self.far_plane(store).map_or(belt, |body| belt + store.velocity_at(body, hit.point))
    }

    /// The kinematic body with a plane that it stands on, if it is too far out on that to be attached.
    pub(super) fn far_plane(&self, store: &Store) -> Option<BodyIndex> {
        let body = store.collider_body(self.ground.filter(|&ground| store.is_collider_alive(ground))?);
        let is_loose = store.drive(body) != Drive::Static && store.attachment(self.body).is_none();
        (is_loose && store.has_plane(body)).then_some(body)
    }

    /// Of the point under the feet, or of its seat or, in the air, of the ground that the character left.
    pub fn ground_velocity(&self, store: &Store, kinematics: &Kinematics) -> Vec3 {
        match (self.footing, store.attachment(self.body)) {
            _ if store.is_seated(self.body) => kinematics.velocity_of_seat(store, self.body),
            (Footing::Ground(_), Some((support, _))) => {
                let velocity = kinematics.velocity_at(store, support, store.pose(self.body).position);
                if self.is_jerked_at(store, velocity) {
                    self.last_ground_velocity
                } else {
                    velocity + self.belt_velocity(store)
                }
            }
            (Footing::Ground(_), None) => self.belt_velocity(store),
            _ => self.last_ground_velocity,
        }
    }

    pub(super) fn shift_origin(&mut self, translation: DVec3) {
        if let Footing::Ground(hit) | Footing::Steep(hit) = &mut self.footing {
            hit.point += translation;
        }
        self.left_at.iter_mut().for_each(|(place, _)| *place += translation);
        self.hits.iter_mut().for_each(|hit| hit.point += translation);
        self.slide.iter_mut().for_each(|slide| slide.shove.position += translation);
    }

    /// The rotation that the host asked for or the support gave, less any tilt. `carried` is the latter.
    pub(super) fn take_upright_rotation(&mut self, carried: Quat) -> Quat {
        upright(self.turn_to.take().unwrap_or(carried), self.local_up, self.settings.up)
    }
}

/// The rotation nearest to this one that takes `local_up` to `up`.
pub(super) fn upright(rotation: Quat, local_up: Vec3, up: Vec3) -> Quat {
    let tilted = rotation * local_up;
    if tilted.distance(up) < 1e-5 {
        return rotation;
    }
    // In f32, a turn of under a milliradian would be lost.
    let (from, to) = (tilted.as_dvec3().normalize(), up.as_dvec3().normalize());
    let halfway = (from + to).try_normalize().unwrap_or_else(|| from.any_orthonormal_vector());
    (Quat::from_vec4(from.cross(halfway).as_vec3().with_w(from.dot(halfway) as f32)) * rotation).normalize()
}

pub(super) fn capsule_shape(settings: &CharacterSettings) -> Result<SharedShape> {
    Ok(SharedShape::unlisted(Shape::capsule((0.5 * settings.height - settings.radius).fmax(0.0), settings.radius)?))
}

/// Gives the capsule's collider the place and the filter that the character's settings call for.
pub(super) fn fit_capsule(def: ColliderDef, settings: &CharacterSettings, local_up: Vec3) -> ColliderDef {
    let CharacterSettings { height, layers, mask, group, .. } = *settings;
    let offset =
        Offset { translation: local_up * (0.5 * height), rotation: Quat::from_rotation_arc(Vec3::Y, local_up) };
    ColliderDef { settings: ColliderSettings { offset, layers, mask, group, ..def.settings }, ..def }
}
