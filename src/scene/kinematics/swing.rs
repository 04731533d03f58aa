//! A posed body is known only where each kinematic phase finds it. To tell what it met on the way, a way is assumed.

use crate::base::ColliderIndex;
use crate::math::{Bounds, Pose, Quat, Real, rotation_vector};
use crate::scene::store::Store;
use glam::Vec3;

/// Radians. An arc is swept in straight pieces that turn by at most this.
const PIECE: f32 = 0.1;

/// The screw motion between two poses (Chasles' theorem). It follows the arc of a swing about any fixed pivot, such
/// as a shoulder, which a straight line between the poses would cut.
pub(crate) struct Swing {
    from: Pose,
    travel: Vec3,
    turn: Vec3,
}

impl Swing {
    pub fn new(from: Pose, to: Pose) -> Self {
        let turn = if from.rotation == to.rotation {
            Vec3::ZERO
        } else {
            rotation_vector(to.rotation * from.rotation.conjugate())
        };
        Self { from, travel: (to.position - from.position).as_vec3(), turn }
    }

    /// Holds a collider all along the swing of its body between two poses.
    pub fn bounds(store: &Store, collider: ColliderIndex, [from, to]: [Pose; 2]) -> Bounds {
        let settings = &store.collider_def(collider).settings;
        let bounds_at = |pose: Pose| settings.shape.bounds(&(pose * settings.offset));
        if from == to {
            return bounds_at(to);
        }
        let swing = Self::new(from, to);
        let samples = (0..swing.pieces()).map(|piece| bounds_at(swing.at(piece as f32 / swing.pieces() as f32)));
        samples.fold(bounds_at(to), |all, bounds| all.union(&bounds))
    }

    pub fn pieces(&self) -> u32 {
        (self.turn.length() / PIECE).ceil().fmax(1.0) as u32
    }

    pub fn at(&self, fraction: f32) -> Pose {
        let angle = self.turn.length();
        let mut travel = self.travel * fraction;
        if angle > 1e-3 {
            // The chord to a point of the arc is the whole chord, turned and shortened.
            let across = self.travel.reject_from(self.turn);
            let share = libm::sinf(0.5 * angle * fraction) / libm::sinf(0.5 * angle);
            travel += Quat::from_scaled_axis(self.turn * (0.5 * (fraction - 1.0))) * across * share - across * fraction;
        }
        let rotation = Quat::from_scaled_axis(self.turn * fraction) * self.from.rotation;
        Pose { position: self.from.position + travel.as_dvec3(), rotation }
    }
}
