//! What kind of thing a body is: its motion, mass, size and settings.

use super::state::State;
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, Shared, TypedIndex};
use crate::exchange::{Activity, BodySettings, Mass, Motion, Settings};
use crate::geometry::greatest_cross;
use crate::math::{NONE, Quat, Real, Rotor};
use glam::{Mat3, Vec3};

/// A symmetric 3 x 3 matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Symmetric {
    pub diagonal: Vec3,
    /// The entries yz, xz and xy.
    pub off: Vec3,
}

impl Symmetric {
    #[inline]
    pub fn of(m: &Mat3) -> Self {
        Self {
            diagonal: Vec3::new(m.x_axis.x, m.y_axis.y, m.z_axis.z),
            off: Vec3::new(m.y_axis.z, m.x_axis.z, m.x_axis.y),
        }
    }

    #[inline]
    pub fn matrix(&self) -> Mat3 {
        let (d, o) = (self.diagonal, self.off);
        Mat3::from_cols(Vec3::new(d.x, o.z, o.y), Vec3::new(o.z, d.y, o.x), Vec3::new(o.y, o.x, d.z))
    }
}

/// What only writes change in a body, and its place in the world's lists. It is two cache lines.
#[derive(CloneInPlace, Debug, Image)]
pub(crate) struct Body {
    pub motion: Motion,
    pub activity: Activity,
    pub settings: Shared<BodySettings>,
    pub inverse_mass: f32,
    pub mass_centre: Vec3,
    pub rotor: Rotor,
    /// Of a box about the centre of mass, along the rotor's axes, that holds the colliders.
    pub half_extents: Vec3,
    /// The least inner radius of the colliders.
    pub thickness: f32,
    /// Index of this step's sum of forces, if there is one.
    pub load: u32,
    pub first_collider: ColliderIndex,
    /// Its slot is vacant.
    pub is_destroyed: bool,
    /// The scene has not been told of its activity.
    pub is_unreported: bool,
    /// The host put it to sleep just before this step, perhaps before it had found what it rests on.
    pub is_forced_asleep: bool,
    /// It was loaded without caches and has not been solved since, so its contacts and joints have no forces.
    pub is_cold: bool,
    /// A character's up direction in its own frame, in 127ths; zero for any other body.
    pub up: [i8; 3],
    /// How far the surface can advance for each radian turned.
    pub lever: f32,
    /// It has a collider that can roll.
    pub is_round: bool,
    /// While awake, the body's index in its list; while out of range, its handle in the tree of such bodies.
    pub place: u32,
    /// What it travels with, or `NONE`. `carriers` keeps this.
    pub carrier: BodyIndex,
    /// The leader of its convoy, or `NONE`; and that one's velocity in this step, or zero. `collision` keeps these.
    pub leader: BodyIndex,
    pub drift: Vec3,
}

impl Body {
    pub fn new(motion: Motion, settings: Shared<BodySettings>) -> Self {
        Self {
            motion,
            activity: Activity::Inert,
            settings,
            inverse_mass: 1.0,
            mass_centre: Vec3::ZERO,
            rotor: Rotor::UNIT,
            half_extents: Vec3::ZERO,
            thickness: f32::INFINITY,
            load: NONE,
            first_collider: ColliderIndex::NONE,
            is_destroyed: false,
            is_unreported: false,
            is_forced_asleep: false,
            is_cold: false,
            up: [0; 3],
            lever: 0.0,
            is_round: false,
            place: NONE,
            carrier: BodyIndex::NONE,
            leader: BodyIndex::NONE,
            drift: Vec3::ZERO,
        }
    }

    #[inline]
    pub fn is_dynamic(&self) -> bool {
        matches!(self.motion, Motion::Dynamic)
    }

    /// Whether the step, and not the host, decides where the body goes.
    #[inline]
    pub fn is_free(&self) -> bool {
        matches!(self.motion, Motion::Dynamic | Motion::Velocity)
    }

    #[inline]
    pub fn is_awake(&self) -> bool {
        self.activity == Activity::Awake
    }

    #[inline]
    pub fn can_move(&self) -> bool {
        self.motion != Motion::Static && self.settings.is_enabled
    }

    /// The body that it is attached to.
    #[inline]
    pub fn parent(&self) -> Option<BodyIndex> {
        match self.motion {
            Motion::Child { parent } => Some(parent),
            _ => None,
        }
    }

    /// Makes it a character whose up direction, in its own frame, is `up`.
    pub fn set_up(&mut self, up: Vec3) {
        self.up = up.to_array().map(|part| (part * 127.0) as i8);
    }

    /// Whether this is a character, and `toward` points from it to something beneath it. Its infinite mass would stop
    /// a rising deck or crush its cargo, so it has no contact there.
    #[inline]
    pub fn stands_on(&self, rotation: Quat, toward: Vec3) -> bool {
        /// The cosine of 60 degrees.
        const BENEATH: f32 = 0.5;
        self.up != [0; 3] && self.descent(rotation, toward) > BENEATH
    }

    /// The cosine of `toward` with a character's way down.
    #[inline]
    pub fn descent(&self, rotation: Quat, toward: Vec3) -> f32 {
        -toward.dot(rotation * Vec3::from(self.up.map(f32::from)) / 127.0)
    }

    /// m/s. The body is still while none of its points is this fast.
    #[inline]
    pub fn sleep_speed(&self, settings: &Settings) -> f32 {
        if self.settings.sleep_speed < 0.0 { settings.sleep_speed } else { self.settings.sleep_speed }
    }

    /// Returns whether it is another.
    pub fn set_mass(&mut self, mass: &Mass) -> bool {
        let values = |body: &Self| (body.inverse_mass, body.mass_centre, body.rotor.axes, body.rotor.inverse);
        let was = values(self);
        (self.inverse_mass, self.mass_centre, self.rotor) = (mass.mass.recip(), mass.centre, Rotor::new(&mass.inertia));
        values(self) != was
    }

    /// The inertia that the body flies by. One that is not dynamic, or has a locked turning axis, keeps its angular
    /// velocity instead.
    #[inline]
    pub fn free_rotor(&self) -> &Rotor {
        if self.is_dynamic() && !self.settings.locked_angular_axes.any() { &self.rotor } else { &Rotor::UNIT }
    }

    /// A bound on how fast `spin` moves the body's points, which knows that a rod's roll hardly does.
    #[inline]
    pub fn turning_speed(&self, state: &State, spin: Vec3) -> f32 {
        let spin = (state.rotation * self.rotor.axes).conjugate() * spin;
        greatest_cross(spin.into(), self.half_extents.into()).fmin(spin.length() * state.radius)
    }

    /// Whether every point stays under `limit`, at the centre's `speed` and at `spin`. The same holds for a move.
    #[inline]
    pub fn moves_less(&self, state: &State, speed: f32, spin: Vec3, limit: f32) -> bool {
        speed < limit
            && (speed + spin.length() * state.radius < limit || speed + self.turning_speed(state, spin) < limit)
    }

    /// 1 for each world axis along which the body may move, else 0; then the same for turning.
    #[inline]
    pub fn freedom(&self) -> (Vec3, Vec3) {
        (Vec3::from(!self.settings.locked_linear_axes), Vec3::from(!self.settings.locked_angular_axes))
    }

    /// The inverse mass along each world axis, and the inverse inertia in world axes.
    #[inline]
    pub fn world_inverse_mass(&self, rotation: Quat) -> (Vec3, Symmetric) {
        if self.settings.has_locks() {
            return self.locked_inverse_mass(rotation);
        }
        (Vec3::splat(self.inverse_mass), Symmetric::of(&self.rotor.inverse_at(rotation)))
    }

    /// A locked axis takes whatever torque it needs, so the inertia is inverted over the free axes alone.
    #[cold]
    fn locked_inverse_mass(&self, rotation: Quat) -> (Vec3, Symmetric) {
        let (moves, turns) = self.freedom();
        let free = Mat3::from_diagonal(turns);
        let axes = free * (rotation * self.rotor.axes).to_mat3();
        let inertia = axes.mul_diagonal_scale(self.rotor.inverse.recip()) * axes.transpose();
        let inertia = inertia + Mat3::from_diagonal(1.0 - turns);
        (moves * self.inverse_mass, Symmetric::of(&(free * inertia.as_dmat3().inverse().as_mat3() * free)))
    }
}
