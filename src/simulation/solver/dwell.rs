//! Notices a body that moves and gets nowhere.
//!
//! Nothing damps a disc that wobbles in a hollow, or a rod that rolls to and fro in one, so their points stay faster
//! than the sleep speed for good. As in Jolt, what counts then is how far they stray.

use crate::base::Image;
use crate::math::{Quat, split};
use crate::simulation::world::{Body, State};
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

/// A body that dwells sleeps after this many times the solver's `sleep_seconds`.
pub(crate) const DWELLS_PER_SLEEP: f32 = 4.0;
/// Of half a radian. A body that turns by over a radian has moved, however small it is.
const LEAST_COSINE: f32 = 0.8776;

/// A pose that a body has stayed near, and for how long.
#[derive(Clone, Copy, Default, Pod, Zeroable, Image)]
#[repr(C)]
pub(crate) struct Dwell {
    /// Zero until there is a pose.
    rotation: [f32; 4],
    centre: [Vec3; 2],
    pub seconds: f32,
}

impl Dwell {
    pub fn shift_origin(&mut self, translation: DVec3) {
        self.centre = split(self.centre[0].as_dvec3() + self.centre[1].as_dvec3() + translation);
    }

    /// Adds `seconds` if the body's points are still within `distance` of the pose. Otherwise it begins anew.
    #[inline]
    pub fn follow(&mut self, body: &Body, state: &State, seconds: f32, distance: f32) {
        let shift = ((state.centre_high - self.centre[0]) + (state.centre_low - self.centre[1])).length();
        let stays = shift < distance && {
            let turn = state.rotation * Quat::from_array(self.rotation).conjugate();
            turn.w.abs() > LEAST_COSINE && body.moves_less(state, shift, 2.0 * turn.xyz(), distance)
        };
        match stays {
            true => self.seconds += seconds,
            false => {
                *self = Self {
                    rotation: state.rotation.into(),
                    centre: [state.centre_high, state.centre_low],
                    seconds: 0.0,
                }
            }
        }
    }
}
