//! A collider: a shape that a body carries.
//!
//! Its *peers* are the colliders of about its size that it has pairs with. Their number tells a lone body from one in
//! a heap, and from one in a pile so dense that pairs must be rationed.

use super::body::Body;
use super::state::State;
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, IndexVec, TypedIndex};
use crate::exchange::filter::{Candidate, Layers};
use crate::exchange::{ColliderSettings, ColliderSetup};
use crate::geometry::{Material, PLANE_REACH};
use crate::math::{Bounds, NONE, Offset, Pose, Quat, Real};
use glam::{DVec3, Vec3};

/// A collider with more peers than this in its bounds is crowded (see `collision::crowds`). It is also the most pairs
/// that a piled one takes with them.
pub(crate) const MAX_PAIRS: u32 = 256;
/// A crowded collider that is sunk in this many peers is piled. With more, one that is not yet piled could touch more
/// than `MAX_PAIRS`.
pub(crate) const MAX_PEERS: u8 = 64;

#[derive(CloneInPlace, Debug, Image)]
pub(crate) struct Collider {
    pub settings: ColliderSetup,
    pub body: BodyIndex,
    /// The previous and the next collider of the body.
    pub siblings: [ColliderIndex; 2],
    pub is_offset: bool,
    pub is_round: bool,
    pub is_special: bool,
    pub outer_radius: f32,
    pub inner_radius: f32,

    // `collision` keeps the rest. It is here so that the test of a pair reads one record for each collider.
    /// In the active tree while the body is awake, else in the resting one; none while it is disabled.
    pub handle: u32,
    /// As in the tree: looser than the shape, so that small moves change nothing.
    pub bounds: Bounds,
    /// Waits for a search for new pairs.
    pub has_moved: bool,
    /// Its bounds hold too many peers to give each a pair.
    pub is_crowded: bool,
    /// Waits for a crowded collider's kind of search.
    pub is_queued: bool,
    /// While it is crowded: the peers that it was sunk in at its last search, up to `MAX_PEERS`.
    pub peers: u8,
    /// Pairs with dynamic colliders that are not much smaller.
    pub peer_pairs: u32,
    /// The bodies among them that were dynamic too when they were found.
    pub loose_peers: u16,
    /// Pairs in which this collider touches what may be one piece of a larger surface.
    pub grounds: u32,
}

impl Collider {
    pub(super) fn new(body: BodyIndex, settings: ColliderSetup) -> Self {
        let mut collider = Self {
            settings: settings.clone(),
            body,
            siblings: [ColliderIndex::NONE; 2],
            is_offset: false,
            is_round: false,
            is_special: false,
            outer_radius: 0.0,
            inner_radius: 0.0,
            handle: NONE,
            bounds: Bounds::EMPTY,
            has_moved: false,
            is_crowded: false,
            is_queued: false,
            peers: 0,
            peer_pairs: 0,
            loose_peers: 0,
            grounds: 0,
        };
        collider.set_settings(settings);
        collider
    }

    pub(super) fn set_settings(&mut self, settings: ColliderSetup) {
        self.is_offset = settings.offset != Offset::IDENTITY;
        (self.inner_radius, self.outer_radius) = (settings.shape.inner_radius(), settings.shape.outer_radius());
        (self.is_round, self.is_special) = (settings.shape.is_round(), settings.is_special());
        self.settings = settings;
    }

    /// Widens the extents of its body to take it in.
    pub(super) fn widen_extents(&self, body: &mut Body, state: &mut State) {
        let arm = self.settings.offset.translation.distance(state.local_centre);
        state.radius = state.radius.fmax(arm + self.outer_radius);
        body.lever = body.lever.fmax(arm + self.settings.shape.turning_radius());
        body.is_round |= self.is_round;
        body.thickness = body.thickness.fmin(self.inner_radius);
        let Offset { translation, rotation } = self.offset_from_centre(state.local_centre);
        for (half, axis) in body.half_extents.as_mut().iter_mut().zip(Vec3::AXES) {
            for direction in [body.rotor.axes * axis, body.rotor.axes * -axis] {
                let reach = self.settings.shape.reach(rotation.conjugate() * direction);
                *half = half.fmax(translation.dot(direction) + reach);
            }
        }
    }

    /// What the pair filter needs of it.
    #[inline]
    pub fn candidate(&self) -> Candidate {
        let ColliderSettings { layers, mask, group, is_sensor, .. } = *self.settings;
        Candidate { layers: Layers { layers, mask, group }, is_sensor, body: self.body }
    }

    /// It does not read the shape, which is elsewhere in memory.
    #[inline]
    pub fn is_plane(&self) -> bool {
        self.inner_radius == PLANE_REACH
    }

    /// As a hit box does, which is there only for queries.
    #[inline]
    pub fn meets_nothing(&self) -> bool {
        self.settings.mask == 0 || self.settings.layers == 0
    }

    /// Whether the bounds of the two overlap, or do within a step of `seconds` as their convoys drift.
    #[inline]
    pub fn may_reach(&self, other: &Self, bodies: &IndexVec<BodyIndex, Body>, seconds: f32) -> bool {
        self.bounds.overlaps(&other.bounds) || {
            let travel = (bodies[self.body].drift - bodies[other.body].drift) * seconds;
            self.bounds.swept(travel).overlaps(&other.bounds)
        }
    }

    /// Its place from the centre of mass of its body.
    #[inline]
    pub fn offset_from_centre(&self, local_centre: Vec3) -> Offset {
        Offset { translation: self.settings.offset.translation - local_centre, ..self.settings.offset }
    }

    /// The point of its body to follow it by near `point`, and its place from there. That is the body's `centre` of mass,
    /// unless this is a plane.
    #[inline]
    pub fn pivot_near(&self, centre: Pose, state: &State, point: DVec3) -> (DVec3, Offset) {
        let offset = self.offset_from_centre(state.local_centre);
        if !self.is_plane() {
            return (centre.position, offset);
        }
        (self.settings.shape.pose_near(centre * offset, point).position, Offset { translation: Vec3::ZERO, ..offset })
    }

    #[inline]
    pub fn is_piled(&self) -> bool {
        self.peers >= MAX_PEERS
    }

    /// How many more pairs it takes with peers like `other`. Half of its room is kept for what is outside the pile.
    #[inline]
    pub fn room_for(&self, other: &Self) -> u32 {
        match (self.is_piled(), other.is_piled()) {
            (false, _) => u32::MAX,
            (true, false) => MAX_PAIRS.saturating_sub(self.peer_pairs),
            (true, true) => (MAX_PAIRS / 2).saturating_sub(self.peer_pairs),
        }
    }

    /// Whether it refuses further pairs with some of its peers.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.room_for(self) == 0
    }

    /// Whether it is among so many of its peers that an impact on it would reach a whole heap.
    #[inline]
    pub fn is_in_heap(&self) -> bool {
        self.loose_peers >= 2
    }

    /// The furthest that it may close on something in a step, for contacts to be enough. An impact at that speed turns
    /// a lone body by a third of a radian at most. In a heap, where an exact impact costs much and shows little, a
    /// stout body may go further.
    #[inline]
    pub fn stride(&self, body_radius: f32) -> f32 {
        (0.25 * body_radius).fmax(self.inner_radius * if self.is_in_heap() { 4.0 } else { 0.5 })
    }

    /// From a point in the body's frame to the farthest of the shape.
    #[inline]
    pub fn radius_from(&self, point: Vec3) -> f32 {
        self.settings.offset.translation.distance(point) + self.outer_radius
    }

    /// The material of a contact between parts of two colliders.
    #[inline]
    pub fn material_with(&self, other: &Self, parts: [u32; 2]) -> Material {
        let of = |collider: &Self, part| collider.settings.shape.material(part).unwrap_or(collider.settings.material());
        let (a, b) = (of(self, parts[0]), of(other, parts[1]));
        let (own, other) = (&self.settings, &other.settings);
        Material {
            friction: own.friction_combine.max(other.friction_combine).frictions(a.friction, b.friction),
            restitution: own
                .restitution_combine
                .max(other.restitution_combine)
                .restitutions(a.restitution, b.restitution),
        }
    }

    /// Of its belt, in world axes, with its body at `rotation`.
    pub fn surface_velocity(&self, rotation: Quat) -> Vec3 {
        rotation * (self.settings.offset.rotation * self.settings.surface_velocity)
    }

    #[inline]
    pub fn pose(&self, body: &Pose) -> Pose {
        if self.is_offset { *body * self.settings.offset } else { *body }
    }
}
