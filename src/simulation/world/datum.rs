//! Keeps contacts with a plane exact, however far they are from its origin.
//!
//! A contact holds its place on each body in `f32`, from the centre of mass. At 100 km those are 8 mm apart. So on a
//! plane it is measured from a *datum*: a node of a cubic lattice that is fixed in the plane's body. Which node need not
//! be stored. Whoever reads the contact knows roughly where the other body is from its datum, and only one node fits.

use super::state::State;
use crate::geometry::PLANE_REACH;
use crate::math::split;
use glam::Vec3;

/// Metres between datums. With more, a thin prop's contacts would be coarse. With less, a contact across a wide gap
/// would fit the wrong one.
pub(crate) const DATUM_SPACING: f32 = 32.0;

impl State {
    /// It may also be true for a while after the plane has gone.
    #[inline]
    pub fn has_plane(&self) -> bool {
        self.radius >= PLANE_REACH
    }

    /// This state with its centre at the datum from which `other`'s is most nearly at `place`, in this body's axes.
    pub fn at_datum(&self, other: &State, place: Vec3) -> State {
        let (axes, spacing) = (self.rotation.as_dquat().normalize(), f64::from(DATUM_SPACING));
        let wanted = axes.conjugate() * (other.centre() - self.centre()) - place.as_dvec3();
        let arm = axes * ((wanted / spacing).round() * spacing);
        let [centre_high, centre_low] = split(self.centre() + arm);
        State { centre_high, centre_low, linear_velocity: self.velocity_at(arm.as_vec3()), ..*self }
    }
}
