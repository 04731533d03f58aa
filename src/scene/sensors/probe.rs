//! The geometric tests between a sensor and a collider: whether they overlap, and whether and where they met since
//! the last kinematic phase.

use crate::base::{BodyIndex, ColliderIndex};
use crate::exchange::Entry;
use crate::geometry::{ContactFinder, Moving, Track, crossing_time};
use crate::math::{Bounds, Offset, Pose, SLOP};
use crate::scene::cargo::Cargo;
use crate::scene::kinematics::{Kinematics, Swing};
use crate::scene::moment::{Coasting, Moment, Span, Way};
use crate::scene::store::Store;
use glam::Vec3;

/// Metres of overlap that a crossing needs, so that a touch at the end of one move is not also an enter in the next.
const CROSSING_DEPTH: f32 = 0.1 * SLOP;

/// Where colliders are, and where they have come from.
pub(crate) struct Probe<'a> {
    pub store: &'a Store,
    /// Of the completed steps.
    moment: Moment<'a>,
}

impl<'a> Probe<'a> {
    pub(in crate::scene) fn new(store: &'a Store, kinematics: &'a Kinematics, cargo: &'a Cargo, span: Span) -> Self {
        Self { store, moment: Moment { store, kinematics, cargo, span, coasting: Coasting::All, sightings: None } }
    }

    /// Calls `visit` with boxes in which the trees have all that the collider may have met since the last phase.
    pub fn for_each_region(&self, collider: ColliderIndex, mut visit: impl FnMut(&Bounds)) {
        let (store, body) = (self.store, self.store.collider_body(collider));
        let (leader, way) = (self.moment.cargo.leader_of(store, body), self.moment.way(body));
        let from = if store.drive(leader).is_posed() || store.drive(body).is_posed() { way.from } else { way.to };
        let mut bounds = Swing::bounds(store, collider, [from, way.to]);
        if leader != body {
            // What travels with it is no longer where it was passed.
            bounds = bounds.swept(self.moment.way(leader).travel_of(way.to.position));
        }
        visit(&bounds);
        let lag = self.moment.lag(leader, way.to.position);
        if lag != Vec3::ZERO {
            visit(&bounds.shifted(-lag));
        }
    }

    /// The ways of two colliders. Cargo is brought to its carrier's instant only to meet what is under way too: beside
    /// anything else it stays as completed, which is where the steps see it.
    fn ways(&self, colliders: [ColliderIndex; 2]) -> [Way; 2] {
        let Moment { store, cargo, .. } = self.moment;
        let bodies = colliders.map(|collider| store.collider_body(collider));
        let leaders = bodies.map(|body| cargo.leader_of(store, body));
        let is_at_rest =
            |leader: BodyIndex| !store.is_stepping(leader) && store.pose(leader) == store.completed_pose(leader);
        let ways = [0, 1].map(|at| {
            let (body, root) = (bodies[at], store.root_of(bodies[at]));
            let Way { from, to } = match leaders[0] != leaders[1] && is_at_rest(leaders[1 - at]) && root != leaders[at]
            {
                true => Way {
                    from: store
                        .pose(body)
                        .carried(&store.pose(root), &store.pose_after(root, -self.moment.span.elapsed)),
                    to: store.pose(body),
                },
                false => self.moment.way(body),
            };
            let offset = store.collider_def(colliders[at]).settings.offset;
            Way { from: from * offset, to: to * offset }
        });
        [0, 1].map(|at| match store.shape(colliders[at]) {
            shape if shape.is_plane() => {
                let to = shape.pose_near(ways[at].to, ways[1 - at].to.position);
                Way { from: to.carried(&ways[at].to, &ways[at].from), to }
            }
            _ => ways[at],
        })
    }

    pub fn overlap(&self, a: ColliderIndex, b: ColliderIndex) -> bool {
        let [first, second] = self.ways([a, b]);
        self.store.shape(a).overlaps(self.store.shape(b), &first.to.offset_to(&second.to))
    }

    /// Whether the scene has moved either collider since the last phase.
    pub fn is_swept(&self, sensor: ColliderIndex, other: ColliderIndex) -> bool {
        let Moment { store, kinematics, .. } = self.moment;
        [sensor, other].iter().any(|&side| kinematics.swept_from(store, store.collider_body(side)).is_some())
    }

    /// Whether two colliders, which are apart, passed through each other because the scene moved one.
    pub fn has_crossed(&self, sensor: ColliderIndex, other: ColliderIndex) -> bool {
        self.is_swept(sensor, other) && self.first_touch(sensor, other, &self.swings(sensor, other)).is_some()
    }

    /// Where two colliders that have met first touched or, if they did not come from apart, where they overlap now.
    pub fn entry(&self, finder: &mut ContactFinder, sensor: ColliderIndex, other: ColliderIndex) -> Entry {
        let (swings, shapes) = (self.swings(sensor, other), [sensor, other].map(|side| self.store.shape(side)));
        let poses_at = |fraction: f32| swings.each_ref().map(|swing| swing.at(fraction));
        let overlap_at = |[first, second]: [Pose; 2]| shapes[0].overlaps(shapes[1], &first.offset_to(&second));
        let touch = if overlap_at(poses_at(0.0)) { None } else { self.first_touch(sensor, other, &swings) };
        let unswept = || poses_at(if overlap_at(poses_at(1.0)) || !overlap_at(poses_at(0.0)) { 1.0 } else { 0.0 });
        Entry::at(finder, shapes, touch.unwrap_or_else(unswept))
    }

    /// A swing is an arc in the frame that the two share, and not in the world.
    fn swings(&self, sensor: ColliderIndex, other: ColliderIndex) -> [Swing; 2] {
        let [leader, others] =
            [sensor, other].map(|side| self.moment.cargo.leader_of(self.store, self.store.collider_body(side)));
        let frame = if leader == others { self.moment.way(leader) } else { Way::still(Pose::IDENTITY) };
        self.ways([sensor, other]).map(|way| Swing::new(way.from.carried(&frame.from, &frame.to), way.to))
    }

    /// The poses at which two colliders meet on their `swings`.
    fn first_touch(&self, sensor: ColliderIndex, other: ColliderIndex, swings: &[Swing; 2]) -> Option<[Pose; 2]> {
        let shapes = [other, sensor].map(|collider| self.store.shape(collider));
        let offset_at = |fraction: f32| swings[1].at(fraction).offset_to(&swings[0].at(fraction));
        let pieces = swings[0].pieces().max(swings[1].pieces());
        (0..pieces).find_map(|piece| {
            let [start, end] = [piece, piece + 1].map(|at| offset_at(at as f32 / pieces as f32));
            let tracks = [Track::straight(Offset::IDENTITY, Offset::IDENTITY), Track::straight(start, end)];
            let moving = [0, 1].map(|at| Moving { shape: shapes[at], track: &tracks[at], one_way: None });
            let is_inside = piece > 0 && shapes[0].overlaps(shapes[1], &start);
            let time = if is_inside { 0.0 } else { crossing_time(moving, [0.0, 1.0], CROSSING_DEPTH)? };
            let pose = swings[1].at((piece as f32 + time) / pieces as f32);
            Some([pose * tracks[1].place_at(time), pose])
        })
    }

    /// Whether two colliders that travel together may be apart only because one moves in frames and the other in
    /// steps. Ending their pair would make it flap.
    pub fn may_only_lag(&self, sensor: ColliderIndex, other: ColliderIndex) -> bool {
        let [sensor_body, body] = [sensor, other].map(|side| self.store.collider_body(side));
        let (store, leader) = (self.store, self.moment.cargo.leader_of(self.store, sensor_body));
        let is_carried =
            leader != body && (store.drive(leader).is_step_moved() || self.moment.cargo.ride(body).is_some());
        let frame = if is_carried { store.velocity_at(leader, store.pose(body).position) } else { Vec3::ZERO };
        let [own, velocity] = [sensor_body, body].map(|body| store.history().state(body).linear_velocity - frame);
        if !store.is_stepping(body) || (velocity - own).length() >= velocity.length() {
            return false;
        }
        let lag = velocity * (2.0 * store.history().step_seconds());
        let [frame, offset] = self.ways([sensor, other]).map(|way| way.to);
        let start = frame.offset_to(&offset);
        [lag, -lag].into_iter().any(|lag| {
            let travel = frame.rotation.conjugate() * lag;
            self.store.shape(sensor).cast_shape(self.store.shape(other), &start, travel, 0.0, 1.0).is_some()
        })
    }
}
