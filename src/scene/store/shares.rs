//! Shares a mass that the host gave between a body and a piece that is split off it.
//!
//! Mass and its moments add up. While the two come to those of the whole, so do momentum and angular momentum.

use super::Store;
use super::mass::Moments;
use super::records::MassSource;
use crate::base::BodyIndex;
use crate::exchange::Mass;

/// The piece of a body whose centre and inertia were given is halved in mass at most this often.
const MOST_HALVINGS: i32 = 24;
/// What is left of such a body keeps this share of its inertia about every axis, for each share of its mass. With
/// less it could spin wildly, and with more a dumbbell would not part in equal halves.
const LEAST_INERTIA: f64 = 1e-4;

impl Store {
    /// After the piece has got its colliders.
    pub(super) fn share_mass(&mut self, source: BodyIndex, piece: BodyIndex) {
        self.outdate_mass(source);
        self.outdate_mass(piece);
        let Some(total) = self.given_mass(source).map(f64::from) else { return };
        let mut parts = [source, piece].map(|body| self.moments(body, f64::from));
        if parts.iter().all(|part| part.mass == 0.0) {
            parts = [source, piece].map(|body| self.moments(body, |_| 1.0));
        }
        let [rest, own] = parts;
        let scale = total / (rest.mass + own.mass);
        let sources = match self.bodies[source].mass_source.clone() {
            _ if own.mass == 0.0 => return,
            whole if rest.mass == 0.0 => [MassSource::Densities, whole],
            MassSource::Given(whole) => take_out(&whole, own.scaled(scale)).map(|mass| MassSource::Given(mass.into())),
            _ => parts.map(|part| MassSource::Total((part.mass * scale) as f32)),
        };
        [self.bodies[source].mass_source, self.bodies[piece].mass_source] = sources;
    }
}

/// What is left of `whole`, and the piece. That is made lighter if no body could have what it would leave.
fn take_out(whole: &Mass, piece: Moments) -> [Mass; 2] {
    let all = Moments::of(whole);
    let is_sound = |[rest, _]: &[Moments; 2]| {
        let spare = rest.central_inertia() - whole.inertia.as_dmat3() * (LEAST_INERTIA * rest.mass / all.mass);
        let (xx, xy, yy) = (spare.x_axis.x, spare.x_axis.y, spare.y_axis.y);
        rest.mass > 0.0 && xx > 0.0 && xx * yy > xy * xy && spare.determinant() > 0.0
    };
    let parts = |halvings: i32| {
        let piece = piece.scaled(libm::scalbn(1.0, -halvings));
        [all.less(&piece), piece]
    };
    let found = (0..MOST_HALVINGS).map(parts).find(is_sound);
    found.unwrap_or([all, parts(MOST_HALVINGS)[1]]).map(|part| part.spread(None))
}
