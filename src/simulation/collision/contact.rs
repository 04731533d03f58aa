//! A contact: one manifold, fixed to its two bodies so that it can be used again while they barely move.
//!
//! That reuse is Erin Catto's contact recycling.

use crate::base::Image;
use crate::math::{Offset, Vec4};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// The quads of a `Contact`, for gathering. Each is taken together with the next.
pub(crate) mod quad {
    pub const NORMAL: usize = 0;
    pub const CENTRE_A: usize = 2;
    pub const NORMAL_B: usize = 4;
    pub const U: usize = 5;
    pub const V: usize = 6;
    pub const FORCES: usize = 8;
    pub const SLIP: usize = 10;
}

/// Vectors are in body A's axes unless named for B, and points are relative to the centres of mass. Each centre is
/// on its own body's surface. The gap between them, and the angle between the two normals, add to the separations.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable, Image)]
#[repr(C, align(64))]
pub(crate) struct Contact {
    /// From A to B.
    pub normal: Vec3,
    pub friction: f32,
    pub tangent: Vec3,
    pub restitution: f32,
    pub centre_a: Vec3,
    /// Of the points; 0 while the contact is muted.
    pub count: f32,
    pub centre_b: Vec3,
    /// The lever of twisting friction.
    pub radius: f32,
    pub normal_b: Vec3,
    pub padding: f32,
    /// The points' offsets from the centre along the tangent, and along normal x tangent.
    pub u: Vec4,
    pub v: Vec4,
    pub separations: Vec4,

    // The solver writes the rest, which is one cache line.
    /// In the last sub-step. Forces, unlike impulses, still hold when the next sub-step has another length.
    pub forces: Vec4,
    /// Along the tangent and along normal x tangent, and then the torque about the normal.
    pub friction_force: Vec3,
    /// The greatest speed of approach that the last step stopped.
    pub impact_speed: f32,
    /// Added to the gap between the centres, it gives how far B has crept from where friction holds it.
    pub slip: Vec3,
    /// 1 if friction held in the last step, else 0.
    pub sticks: f32,
    /// Summed over the last step.
    pub step_impulses: Vec4,
}

/// The rest of a special pair's contact. Vectors are in world axes.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Image)]
#[repr(C)]
pub(crate) struct Surface {
    /// The velocity of B's surface over B, less that of A's over A.
    pub belt: Vec3,
    /// Metres. The most torque against rolling is this times the load.
    pub lever: f32,
    /// That torque on B, in the last sub-step. The solver writes it.
    pub torque: Vec3,
    /// The most impulse along the normal in a step.
    pub most: f32,
}

impl Default for Surface {
    fn default() -> Self {
        Self { belt: Vec3::ZERO, lever: 0.0, torque: Vec3::ZERO, most: f32::INFINITY }
    }
}

/// Where a pair's colliders and bodies are, all in body A's axes and relative to its centre of mass.
#[derive(Clone, Copy)]
pub(crate) struct PairFrame {
    pub collider_a: Offset,
    /// B's centre of mass and axes.
    pub body_b: Offset,
}

impl PairFrame {
    /// Collider B in collider A's self. `collider_b` is relative to body B's centre of mass.
    /// Most colliders have no offset, and are spared the rotations.
    #[inline]
    pub fn collider_b_in_a(&self, is_a_offset: bool, collider_b: Offset, is_b_offset: bool) -> Offset {
        let mut offset = self.body_b;
        if is_b_offset {
            offset = offset * collider_b;
        } else if collider_b.translation != Vec3::ZERO {
            offset.translation = offset.transform_point(collider_b.translation);
        }
        offset.translation -= self.collider_a.translation;
        if is_a_offset {
            let to_a = self.collider_a.rotation.conjugate();
            offset = Offset { translation: to_a * offset.translation, rotation: to_a * offset.rotation };
        }
        offset
    }
}

impl Contact {
    #[inline]
    pub fn bitangent(&self) -> Vec3 {
        self.normal.cross(self.tangent)
    }

    #[inline]
    pub fn point(&self, index: usize) -> Vec3 {
        self.centre_a + self.tangent * self.u[index] + self.bitangent() * self.v[index]
    }

    /// From A's centre to B's, with body B at `body_b`.
    #[inline]
    pub fn gap_at(&self, body_b: &Offset) -> Vec3 {
        body_b.transform_point(self.centre_b) - self.centre_a
    }

    /// The points' separations with body B at `body_b`.
    pub fn separations_at(&self, body_b: &Offset) -> Vec4 {
        let gap = self.gap_at(body_b).dot(self.normal);
        let normal_b = body_b.rotation * self.normal_b;
        self.separations + gap - self.u * normal_b.dot(self.tangent) - self.v * normal_b.dot(self.bitangent())
    }
}
