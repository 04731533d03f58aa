//! One fluid's resistance to a body's motion through it.

use super::setting::Setting;
use crate::api::VolumeDef;
use crate::geometry::Wetted;
use crate::math::{Quat, Real, Screw, Spatial};
use glam::Vec3Swizzles;

/// Metres. A body rights itself at a pace that falls with the root of its size. Past this radius, so does the linear drag
/// on its spin. With more, a large block creeps to its rest for a minute; with less, a barge is slow to stop turning.
const STATELY: f64 = 2.0;

pub(super) struct Drag {
    /// The fluid's density, its linear drag and its quadratic one.
    kind: [f64; 3],
    pub flow: Screw,
    /// That of the displaced fluid.
    inertia: Spatial,
    /// The drag for each unit of velocity is `linear + form × speed`.
    linear: Spatial,
    pub form: Spatial,
    pub speed: f64,
    /// How many parts it is summed from.
    parts: usize,
}

impl Drag {
    /// Half of `½ ρ C v² A` is pressure on the front, and half is suction at the back.
    pub fn new(def: &VolumeDef, flow: Screw, wetted: &Wetted) -> Self {
        let kind @ [density, _, drag] = [def.fluid_density, def.linear_drag, def.drag].map(f64::from);
        let (inertia, form) = (wetted.solid.inertia() * density, wetted.skin * (0.25 * density * drag));
        Self { kind, flow, inertia, linear: Spatial::ZERO, form, speed: 0.0, parts: 1 }
    }

    /// Takes in that of another part, if its fluid is the same. So volumes that are alike have no seam.
    pub fn absorb(&mut self, other: &Self) -> bool {
        let is_alike = (self.kind, self.flow) == (other.kind, other.flow);
        if is_alike {
            self.inertia += other.inertia;
            self.form += other.form;
            self.parts += other.parts;
        }
        is_alike
    }

    /// Once all its parts are in, for a body at `rotation`.
    pub fn conclude(&mut self, setting: &Setting, rotation: Quat) {
        let Spatial { linear, cross, angular } = self.inertia;
        let of_centroid = cross.transpose() * cross * linear.x_axis.x.recip();
        let share = (1.0 + f64::from(setting.state.radius) / STATELY).sqrt().recip();
        self.linear = Spatial { linear, cross, angular: of_centroid + (angular - of_centroid) * share } * self.kind[1];
        if self.parts > 1 {
            self.form = self.form * self.bare_share(setting, rotation);
        }
    }

    /// The pieces of a compound hide each other's faces. The share that counts leaves it no more drag, the way that it
    /// goes, than the box round it has.
    fn bare_share(&self, &Setting { body, state, up, .. }: &Setting, rotation: Quat) -> f64 {
        let ([density, _, drag], half) = (self.kind, body.half_extents.as_dvec3());
        let way = (state.linear_velocity.as_dvec3() - self.flow.linear).normalize_or(up);
        let in_box = (rotation * body.rotor.axes).as_dquat().conjugate() * way;
        let most = 2.0 * density * drag * (in_box * in_box).dot(half.yzx() * half.zxy());
        let own = way.dot(self.form.linear * way);
        if own > most { most / own } else { 1.0 }
    }

    /// The root mean square, over the displaced fluid, of the body's speed through it.
    pub fn speed_at(&self, velocity: Screw) -> f64 {
        let relative = velocity - self.flow;
        (relative.dot(self.inertia * relative) / self.inertia.linear.x_axis.x).fmax(0.0).sqrt()
    }

    pub fn damping(&self) -> Spatial {
        let mut damping = self.linear;
        damping += self.form * self.speed;
        damping
    }
}
