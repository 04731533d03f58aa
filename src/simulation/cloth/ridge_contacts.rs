//! Keeps a cloth's edges off ridges, and its faces off tips.
//!
//! Cloth slides by more than an edge's length in a step, so a contact keeps no point. Each sub-step finds the nearest
//! points at its start, where it is known which side the cloth is on: `Σ bᵢ xᵢ` on the cloth, `p` on the ridge, and the
//! normal `n` between them. At its end, `C = n · (Σ bᵢ xᵢ - p) - clearance` must not be negative, which gives
//!
//! ```text
//! Δxᵢ = -n wᵢ bᵢ C / Σⱼ wⱼ bⱼ²
//! ```
//!
//! as for the repulsions of Bridson, Fedkiw and Anderson (2002). The normal is across the edge, so that an edge slides
//! over a corner like a rod, and lifts the next vertex clear of it.

use super::couplings::Deflection;
use super::nearest::{Nearest, nearest_on_edge, nearest_on_face};
use super::planes::MAX_PUSH_SPEED;
use super::vertices::{Vertices, position_of};
use crate::geometry::{Ridge, RidgeKind};
use crate::math::gather::Points;
use crate::math::{Real, Vec3A, Vec4};
use std::ops::Range;

/// Cloth whose normal has more than this along a ridge's `inward` has come to be inside the shape, and is let out.
/// Cloth that lies flat over the rim of an open mesh has 0, and cloth that cuts a right-angled corner at least 0.7.
const MAX_INWARD: f32 = 0.3;
/// The least of `Σ wᵢ bᵢ²`, which is a third or more among mean vertices. Near a pin it would vanish, and a small push
/// would throw the far end of the edge.
const MIN_INVERSE_MASS: f32 = 0.1;

/// A ridge in the cloth's frame, with the edges or the faces that may reach it.
#[derive(Clone)]
pub(super) struct MovingRidge {
    /// As it would be at the start of the step, had it always had these velocities. Its radius includes the clearance.
    pub ridge: Ridge,
    pub velocities: [Vec3A; 2],
    pub friction: f32,
    /// The velocity of the surface over the ridge.
    pub belt: Vec3A,
    /// If the cloth pushes its body: that body's deflection, and the arms from its centre to the ends.
    pub pushed: Option<(usize, [Vec3A; 2])>,
    pub contacts: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// An edge has the first two.
    pub corners: [u32; 3],
    /// The last one found. While it keeps the two apart, no other is needed.
    pub normal: Vec3A,
}

#[derive(Clone, Default)]
pub(super) struct RidgeContacts {
    pub ridges: Vec<MovingRidge>,
    pub contacts: Vec<Contact>,
}

/// The cloth in one sub-step.
#[derive(Clone, Copy)]
struct SubStep<'a> {
    before: &'a [Vertices],
    after: Points<'a>,
    /// The share of their friction that ridges have.
    grip: f32,
    seconds: f32,
}

impl RidgeContacts {
    pub fn clear(&mut self) {
        self.ridges.clear();
        self.contacts.clear();
    }

    /// For the sub-step of `seconds` that takes the cloth from `before` to `after`, and ends at `time`.
    pub fn solve(
        &mut self,
        before: &[Vertices],
        after: Points,
        bodies: &mut [Deflection],
        grip: f32,
        time: f32,
        seconds: f32,
    ) {
        let cloth = SubStep { before, after, grip, seconds };
        for moving in &self.ridges {
            let mut body = moving.pushed.map(|(body, _)| &mut bodies[body]);
            let mut path = moving.path(body.as_deref(), time, seconds);
            for contact in &mut self.contacts[moving.contacts.clone()] {
                let has_pushed = match moving.ridge.kind {
                    RidgeKind::Tip => moving.solve(contact, nearest_on_face, cloth, &path, &mut body),
                    _ => moving.solve(contact, nearest_on_edge, cloth, &path, &mut body),
                };
                if has_pushed && body.is_some() {
                    path = moving.path(body.as_deref(), time, seconds);
                }
            }
        }
    }
}

impl MovingRidge {
    /// Its ends before and after the sub-step of `seconds` that ends at `time`.
    pub fn path(&self, body: Option<&Deflection>, time: f32, seconds: f32) -> [[Vec3A; 2]; 2] {
        let mut path = [[Vec3A::ZERO; 2]; 2];
        for end in 0..2 {
            let (mut at, mut velocity) = (self.ridge.ends[end] + self.velocities[end] * time, self.velocities[end]);
            if let Some((body, (_, arms))) = body.zip(self.pushed) {
                at += Vec3A::from(body.shift + body.turn.cross(arms[end].into()));
                velocity += Vec3A::from(body.velocity + body.spin.cross(arms[end].into()));
            }
            (path[0][end], path[1][end]) = (at - velocity * seconds, at);
        }
        path
    }

    /// Returns whether it pushed.
    #[inline(always)]
    fn solve<const CORNERS: usize>(
        &self,
        contact: &mut Contact,
        find_nearest: impl Fn([Vec3A; CORNERS], [Vec3A; 2]) -> Nearest<CORNERS>,
        cloth: SubStep,
        [start, end]: &[[Vec3A; 2]; 2],
        body: &mut Option<&mut Deflection>,
    ) -> bool {
        let Ridge { kind, radius, inward, .. } = self.ridge;
        let (mut before, mut after, mut least) = ([Vec3A::ZERO; CORNERS], [Vec4::ZERO; CORNERS], f32::MAX);
        for (after, &vertex) in after.iter_mut().zip(&contact.corners) {
            *after = cloth.after.get(vertex).into();
            least = least.fmin(contact.normal.dot(Vec3A::from_vec4(*after)));
        }
        if least - contact.normal.dot(end[0]).fmax(contact.normal.dot(end[1])) > radius {
            return false;
        }
        for (before, &vertex) in before.iter_mut().zip(&contact.corners) {
            *before = position_of(cloth.before, vertex);
        }
        let Nearest { weights, share, normal, distance, is_on } = find_nearest(before, *start);
        contact.normal = normal;
        if !is_on || normal.dot(inward) > MAX_INWARD || (kind == RidgeKind::Tube && (share == 0.0 || share == 1.0)) {
            return false;
        }
        let (mut moved, mut inverse_mass) = ((start[0] - end[0]).lerp(start[1] - end[1], share), 0.0);
        for corner in 0..CORNERS {
            moved += (Vec3A::from_vec4(after[corner]) - before[corner]) * weights[corner];
            inverse_mass += after[corner].w * weights[corner] * weights[corner];
        }
        let closed = -normal.dot(moved);
        let depth = (radius - distance).fmin(MAX_PUSH_SPEED * cloth.seconds) + closed;
        if depth <= 0.0 || normal == Vec3A::ZERO {
            return false;
        }

        let arm = self.pushed.map_or(Vec3A::ZERO, |(_, [from, to])| from.lerp(to, share) + normal * radius).into();
        let inverse_mass_along = |direction: Vec3A| {
            let of_body = body.as_ref().map_or(0.0, |body| body.inverse_mass_at(arm, direction.into()));
            inverse_mass.fmax(MIN_INVERSE_MASS) + of_body
        };
        // Coulomb friction takes back sliding in proportion to the push.
        let (push, slid) = (
            depth / inverse_mass_along(normal),
            moved + normal * closed - self.belt.reject_from_normalized(normal) * cloth.seconds,
        );
        let length = slid.length();
        let direction = slid / (length + 1e-12);
        let push = normal * push
            - direction * (length / inverse_mass_along(direction)).fmin(self.friction * cloth.grip * push);
        for corner in 0..CORNERS {
            let (point, inverse_mass) = (Vec3A::from_vec4(after[corner]), after[corner].w);
            let point = point + push * (inverse_mass * weights[corner]);
            cloth.after.set(contact.corners[corner], point.extend(inverse_mass).into());
        }
        if let Some(body) = body {
            body.recoil(arm, push.into(), cloth.seconds);
        }
        true
    }
}
