//! A body's mass, from its colliders or as given. It is worked out lazily: a write only marks it as outdated.

use super::Store;
use super::records::{Balance, Drive, MassSource, velocity_beside_centre};
use crate::base::BodyIndex;
use crate::base::limits::{MAX_INERTIA, MAX_MASS, MIN_INERTIA, MIN_MASS};
use crate::exchange::{Mass, Write};
use crate::math::{Real, outer};
use glam::{DMat3, DVec3, Vec3};

/// Mass, and its first and second moments about a point. These add up.
#[derive(Clone, Copy)]
pub(super) struct Moments {
    pub mass: f64,
    first: DVec3,
    inertia: DMat3,
}

impl Moments {
    /// About the body's origin.
    pub fn of(mass: &Mass) -> Self {
        let (centre, inertia, mass) = (mass.centre.as_dvec3(), mass.inertia.as_dmat3(), f64::from(mass.mass));
        Self { mass, first: centre * mass, inertia: inertia + point_inertia(centre) * mass }
    }

    pub fn scaled(&self, factor: f64) -> Self {
        Self { mass: self.mass * factor, first: self.first * factor, inertia: self.inertia * factor }
    }

    pub fn less(&self, part: &Self) -> Self {
        Self { mass: self.mass - part.mass, first: self.first - part.first, inertia: self.inertia - part.inertia }
    }

    /// About the centre of mass.
    pub fn central_inertia(&self) -> DMat3 {
        self.inertia - point_inertia(self.first / self.mass) * self.mass
    }

    /// Its own mass, or a `total` that is spread alike, within the limits.
    pub fn spread(&self, total: Option<f64>) -> Mass {
        let mass = total.unwrap_or(self.mass).clamp(MIN_MASS, MAX_MASS);
        let inertia = self.central_inertia() * (mass / self.mass);
        let largest = inertia.x_axis.x.fmax(inertia.y_axis.y).fmax(inertia.z_axis.z);
        let inertia = inertia * (largest.clamp(MIN_INERTIA, MAX_INERTIA) / largest);
        Mass { mass: mass as f32, centre: (self.first / self.mass).as_vec3(), inertia: inertia.as_mat3() }
    }
}

impl Store {
    /// What the body weighs when it is dynamic.
    pub fn balance(&self, body: BodyIndex) -> Balance {
        let record = &self.bodies[body];
        if record.is_weighed { record.balance } else { Balance::of(self.mass(body)) }
    }

    /// The point, in the body's frame, that the steps turn it about, and whose velocity the history holds.
    pub(in crate::scene) fn centre(&self, body: BodyIndex) -> Vec3 {
        if self.bodies[body].drive == Drive::Dynamic { self.bodies[body].balance.centre } else { Vec3::ZERO }
    }

    /// The velocity of the centre of mass, wherever changes that are not yet weighed have put it.
    #[inline]
    pub(super) fn linear_velocity(&self, body: BodyIndex) -> Vec3 {
        let (record, state) = (&self.bodies[body], self.history.state(body));
        if record.is_weighed || record.drive != Drive::Dynamic || !self.velocity_follows_centre(body) {
            return state.linear_velocity;
        }
        velocity_beside_centre(state, self.balance(body).centre - record.balance.centre)
    }

    /// Moving the centre of mass pushes nothing, so a spinning body takes the velocity that the new centre had as one
    /// of its points. One that no step has moved is still being built, and was given the velocity of its final centre.
    /// The simulation has the same rule.
    pub(super) fn velocity_follows_centre(&self, body: BodyIndex) -> bool {
        self.history.has_moved(body) && self.history.state(body).angular_velocity != Vec3::ZERO
    }

    /// The mass that the host gave, if it gave one.
    pub fn given_mass(&self, body: BodyIndex) -> Option<f32> {
        match self.bodies[body].mass_source {
            MassSource::Densities => None,
            MassSource::Total(mass) => Some(mass),
            MassSource::Given(ref mass) => Some(mass.mass),
        }
    }

    /// None goes back to the colliders' densities.
    pub fn set_total_mass(&mut self, body: BodyIndex, mass: Option<f32>) {
        self.bodies[body].mass_source = mass.map_or(MassSource::Densities, MassSource::Total);
        self.outdate_mass(body);
    }

    pub fn set_mass(&mut self, body: BodyIndex, mass: Mass) {
        self.bodies[body].mass_source = MassSource::Given(Box::new(mass));
        self.outdate_mass(body);
        self.send_mass_if_stale(body);
    }

    pub(super) fn outdate_mass(&mut self, body: BodyIndex) {
        self.bodies[body].is_weighed = false;
        self.stale_masses.insert(body);
    }

    /// Masses are worked out only when needed, so that adding many colliders to a body takes linear time.
    pub(in crate::scene) fn send_stale_masses(&mut self) {
        let mut stale = std::mem::take(&mut self.stale_masses);
        stale.members().iter().for_each(|&body| self.send_mass_if_stale(body));
        stale.clear();
        self.stale_masses = stale;
    }

    /// Goes before a write whose meaning depends on the mass or its centre.
    pub(in crate::scene) fn send_mass_if_stale(&mut self, body: BodyIndex) {
        if !self.bodies[body].is_weighed && self.bodies[body].drive == Drive::Dynamic {
            let (mass, old_centre) = (self.mass(body), self.centre(body));
            let record = &mut self.bodies[body];
            (record.balance, record.is_weighed) = (Balance::of(mass), true);
            self.send(Write::SetMass { body, mass });
            self.shift_centre(body, mass.centre - old_centre);
        }
    }

    /// Takes time in proportion to the body's colliders.
    pub fn mass(&self, body: BodyIndex) -> Mass {
        let total = match self.bodies[body].mass_source {
            MassSource::Given(ref mass) => return **mass,
            MassSource::Total(mass) => Some(f64::from(mass)),
            MassSource::Densities => None,
        };
        let mut sum = self.moments(body, f64::from);
        if sum.mass == 0.0 && total.is_some() {
            sum = self.moments(body, |_| 1.0);
        }
        if sum.mass == 0.0 {
            sum = Moments { mass: 1.0, first: DVec3::ZERO, inertia: DMat3::IDENTITY };
        }
        sum.spread(total)
    }

    /// About the body's origin, by the parallel axis theorem. Sensors weigh nothing.
    pub(super) fn moments(&self, body: BodyIndex, density_of: impl Fn(f32) -> f64) -> Moments {
        let mut sum = Moments { mass: 0.0, first: DVec3::ZERO, inertia: DMat3::ZERO };
        let defs = self.colliders_of(body).map(|collider| self.collider_def(collider));
        for def in defs.filter(|def| !def.settings.is_sensor) {
            let (unit, density) = (def.settings.shape.mass_properties(1.0), density_of(def.density));
            let mass = f64::from(unit.mass) * density;
            let centre = def.settings.offset.transform_point(unit.centre).as_dvec3();
            let rotation = DMat3::from_quat(def.settings.offset.rotation.as_dquat());
            sum.mass += mass;
            sum.first += centre * mass;
            sum.inertia += rotation * unit.inertia.as_dmat3() * rotation.transpose() * density;
            sum.inertia += point_inertia(centre) * mass;
        }
        sum
    }
}

/// The inertia about the origin of a kilogram at `point`.
fn point_inertia(point: DVec3) -> DMat3 {
    DMat3::IDENTITY * point.length_squared() - outer(point, point)
}
