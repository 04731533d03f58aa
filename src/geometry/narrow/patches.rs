//! Gathers the contacts of many parts into a few manifolds.

use super::manifold::{Manifold, Points, least_separation, reduce_in_depth};
use crate::geometry::convex::Convex;
use crate::math::{Real, SLOP, Vec3A, Vec4};
use arrayvec::ArrayVec;

/// The most patches that one pair keeps. Each becomes a manifold.
pub(super) const MAX_PATCHES: usize = 8;
/// Cosines of the widest angle between normals that share a manifold. A shape that rolls needs them all but equal,
/// as two points with one normal would make a flat foot.
const ALIKE_FOR_FLAT: f32 = 0.996;
const ALIKE_FOR_ROUND: f32 = 0.999_99;
/// As those, once every manifold is taken.
const ALIKE_WHEN_FULL: f32 = 0.9;

/// Where some contact points come from.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub parts: [u32; 2],
    /// The index, since a host tells apart materials whose values are equal.
    pub material: Option<u16>,
    /// The least cosine with a normal that they may be merged under.
    pub likeness: f32,
}

impl Source {
    pub fn likeness_for(piece: &Convex) -> f32 {
        if matches!(piece, Convex::Cuboid { .. } | Convex::Hull(_)) { ALIKE_FOR_FLAT } else { ALIKE_FOR_ROUND }
    }
}

struct Patch {
    /// The normal that others are compared with.
    first_normal: Vec3A,
    /// The normals, weighted toward the parts that touch, so that the mean changes smoothly.
    normal_sum: Vec3A,
    /// Of the deepest point.
    source: Source,
    separation: f32,
    points: Points,
}

#[derive(Default)]
pub(super) struct Patches(ArrayVec<Patch, MAX_PATCHES>);

impl Patches {
    #[inline]
    pub fn add(&mut self, normal: Vec3A, points: &[Vec4], source: Source) {
        if points.is_empty() {
            return;
        }
        let separation = least_separation(points);
        let Some(patch) = self.patch_for(normal, separation, source) else { return };
        let nearness = (0.2 * SLOP) / (0.2 * SLOP + separation.fmax(0.0));
        patch.normal_sum += normal * (nearness * nearness).fmax(1e-12);
        if separation < patch.separation {
            (patch.separation, patch.source) = (separation, source);
        }
        for &point in points {
            if patch.points.is_full() {
                let next = reduce_in_depth(&mut patch.points, patch.first_normal);
                patch.points.extend(next);
            }
            patch.points.push(point);
        }
    }

    /// Finds or makes the patch for a contact; nothing if all are taken by deeper ones.
    #[inline]
    fn patch_for(&mut self, normal: Vec3A, separation: f32, source: Source) -> Option<&mut Patch> {
        let likeness = |patch: &Patch| patch.first_normal.dot(normal);
        let is_alike = |patch: &Patch| likeness(patch) >= source.likeness && patch.source.material == source.material;
        if let Some(index) = self.0.iter().position(is_alike) {
            return self.0.get_mut(index);
        }
        if self.0.is_full() {
            let indices = 0..self.0.len();
            let nearest = indices.clone().max_by(|&a, &b| likeness(&self.0[a]).total_cmp(&likeness(&self.0[b])))?;
            let shallowest = indices.max_by(|&a, &b| self.0[a].separation.total_cmp(&self.0[b].separation))?;
            if likeness(&self.0[nearest]) >= ALIKE_WHEN_FULL {
                return self.0.get_mut(nearest);
            } else if self.0[shallowest].separation <= separation {
                return None;
            }
            self.0.remove(shallowest);
        }
        self.0.push(Patch { first_normal: normal, normal_sum: Vec3A::ZERO, source, separation, points: Points::new() });
        self.0.last_mut()
    }

    /// Leaves a patch the points that bear its load. Those that are next to get a patch of their own if they do not fit
    /// beside them, in place of a more distant one if need be.
    #[inline]
    fn thin_out(&mut self, index: usize) {
        let patch = &mut self.0[index];
        patch.normal_sum = patch.normal_sum.normalize_or(patch.first_normal);
        let next = reduce_in_depth(&mut patch.points, patch.normal_sum);
        if patch.points.len() + next.len() <= 4 {
            return patch.points.extend(next);
        }
        let patch = Patch { separation: least_separation(&next), points: next.into_iter().collect(), ..*patch };
        if !self.0.is_full() {
            self.0.push(patch);
        } else if let Some(farthest) = self.0.iter_mut().max_by(|a, b| a.separation.total_cmp(&b.separation))
            && farthest.separation > patch.separation
        {
            *farthest = patch;
        }
    }

    /// Turns the patches into manifolds, and gives their number.
    pub fn drain_into(&mut self, manifolds: &mut [Manifold; MAX_PATCHES]) -> usize {
        (0..self.0.len()).for_each(|index| self.thin_out(index));
        for (patch, manifold) in self.0.iter_mut().zip(manifolds) {
            manifold.fill(patch.normal_sum, &mut patch.points);
            manifold.parts = patch.source.parts;
        }
        let count = self.0.len();
        self.0.clear();
        count
    }
}
