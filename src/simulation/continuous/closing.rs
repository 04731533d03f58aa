//! Brings a mechanism together again after impacts.
//!
//! A body that an impact has moved flies freely for the rest of the step, away from its joints and past their limits.
//! So the mechanism is closed where it ends, against all that is near it, and then loses the velocity that would part
//! it. So is one of a crowd that the lanes have let open.

use super::rules::{is_underfoot, may_strike};
use super::search::Search;
use super::timeline::Timeline;
use crate::base::{BodyIndex, ColliderIndex};
use crate::geometry::{Manifold, Narrow, PairCache};
use crate::math::{Pose, SLOP};
use crate::simulation::collision::Collision;
use crate::simulation::mechanisms::{
    ContactGeometry, ContactRows, Impulses, Linkage, Mechanism, Mechanisms, Source, Topology,
};
use crate::simulation::solver::{is_within_limits, is_within_world};
use crate::simulation::world::World;
use glam::{DVec3, Vec3};

/// Steps of Newton's method.
const MAX_ROUNDS: usize = 24;
/// Joints are left alone while their errors are under so many times their play: the next sub-step closes those. The
/// second is for a crowd.
const TOLERATED: [f64; 2] = [6.0, 20.0];
/// Metres. One of a crowd is closed if a joint is open by more: in any step, and as it falls asleep.
const WIDEST_IN_CROWD: [f32; 2] = [0.008, 0.0009];
/// Metres. The furthest that one round moves a point.
const MAX_WAY: f64 = 0.25;

#[derive(Default)]
pub(super) struct JointCloser {
    /// The first body of each mechanism that is to be closed.
    listed: Vec<BodyIndex>,
    linkage: Linkage,
    topology: Topology,
    narrow: Narrow,
    near: Vec<ColliderIndex>,
}

impl JointCloser {
    /// Closes the mechanisms that impacts have moved, and those of a crowd that are wide open.
    pub fn close(&mut self, world: &mut World, collision: &Collision, mechanisms: &Mechanisms, timeline: &Timeline) {
        let changed = timeline.entries.iter().filter(|entry| entry.is_changed);
        let struck = changed.filter_map(|entry| mechanisms.of(entry.body)).filter(|one| !one.is_lattice);
        let open = mechanisms.all().iter().filter(|one| is_open(world, one, WIDEST_IN_CROWD[0]));
        self.listed.extend(struck.chain(open).map(|one| one.bodies[0]));
        self.close_listed(world, collision, mechanisms, timeline, WIDEST_IN_CROWD[0]);
    }

    /// The `bodies` are about to sleep, and would show what their springs have given for good.
    pub fn close_for_sleep(
        &mut self,
        world: &mut World,
        collision: &Collision,
        mechanisms: &Mechanisms,
        timeline: &Timeline,
        bodies: &[BodyIndex],
    ) {
        let is_first_and_open = |&body: &BodyIndex| {
            mechanisms.of(body).is_some_and(|one| one.bodies[0] == body && is_open(world, one, WIDEST_IN_CROWD[1]))
        };
        self.listed.extend(bodies.iter().copied().filter(is_first_and_open));
        self.close_listed(world, collision, mechanisms, timeline, WIDEST_IN_CROWD[1]);
    }

    fn close_listed(
        &mut self,
        world: &mut World,
        collision: &Collision,
        mechanisms: &Mechanisms,
        timeline: &Timeline,
        widest_in_crowd: f32,
    ) {
        self.listed.sort_unstable();
        self.listed.dedup();
        while let Some(first) = self.listed.pop() {
            if self.solve(Search { world, collision, timeline }, mechanisms, first, widest_in_crowd) {
                self.store(world);
            }
        }
    }

    /// Returns whether there was anything to close.
    fn solve(&mut self, search: Search, mechanisms: &Mechanisms, first: BodyIndex, widest_in_crowd: f32) -> bool {
        let world = search.world;
        let mechanism = mechanisms.of(first).expect("a body of a mechanism");
        self.topology.clear();
        self.topology.bodies.extend(&mechanism.bodies);
        mechanism.list_joints(&mut self.topology, |place| place as u32);
        let source = &Source {
            bodies: &world.bodies,
            state_of: &|body| world.states[body],
            joints: world.joints.view(),
            seconds: [world.seconds, world.seconds / world.settings.sub_steps as f32],
            max_push_speed: 0.0,
        };
        if !self.linkage.load(source, &mut self.topology) {
            return false;
        }
        self.linkage.resume(|id| world.joints.reactions[id].map(|part| (part.truncate() * world.seconds).as_dvec3()));
        let mut errors = self.linkage.errors();
        if errors.plays < TOLERATED[usize::from(!mechanism.is_direct)] && !is_open(world, mechanism, widest_in_crowd) {
            return false;
        }
        let (mut best, mut setbacks) = (errors.plays, 0);
        for _ in 0..MAX_ROUNDS {
            let way = (2.0 * errors.way).clamp(SLOP.into(), MAX_WAY);
            self.find_contacts(search, mechanisms, source, way as f32, true);
            self.linkage.close_once(1.0, way, &mut |_, _| {});
            errors = self.linkage.errors();
            (best, setbacks) = (best.min(errors.plays), setbacks + usize::from(errors.plays > 0.97 * best));
            if errors.plays <= 1.0 || setbacks > 3 {
                break;
            }
        }
        self.find_contacts(search, mechanisms, source, 0.1 * SLOP, false);
        self.linkage.stop_parting();
        true
    }

    /// Gives the linkage a contact with each obstacle within `margin`. A dynamic body is one if the linkage
    /// `heeds_heavy_bodies`, and it could not well be pushed aside.
    fn find_contacts(
        &mut self,
        search: Search,
        mechanisms: &Mechanisms,
        source: &Source,
        margin: f32,
        heeds_heavy_bodies: bool,
    ) {
        let (Self { linkage, narrow, near, .. }, world) = (self, search.world);
        linkage.forget_contacts();
        let (own, mass) = (mechanisms.of(linkage.parts[0].body).map(|own| own.bodies[0]), linkage.mass as f32);
        let is_obstacle = |index: BodyIndex| {
            let (body, mechanism) = (&world.bodies[index], mechanisms.of(index));
            !body.is_dynamic()
                || heeds_heavy_bodies && body.inverse_mass * mass < 2.0 && mechanism.map(|other| other.bodies[0]) != own
        };
        for part in 0..linkage.moving() {
            let (index, centre) = (linkage.parts[part].body, linkage.pose(part));
            for (id, collider) in world.colliders.of(&world.bodies[index]) {
                let pose = centre * collider.offset_from_centre(world.states[index].local_centre);
                let bounds = collider.settings.shape.bounds(&pose).grown(margin);
                search.list_near(collider, (bounds, Vec3::ZERO), [world.seconds; 2], near);
                for (other_id, other) in near.iter().map(|&id| (id, &world.colliders[id])) {
                    if !(is_obstacle(other.body) && may_strike(world, collider, other)) {
                        continue;
                    }
                    let (frame, cache) = (world.pose_of(other), &mut PairCache::default());
                    let [a, b] = [other, collider].map(|collider| &*collider.settings.shape);
                    for manifold in narrow.collide(a, b, &frame.offset_to(&pose), margin, cache).0 {
                        if !is_underfoot(world, search.collision, [other_id, id], frame.rotation * manifold.normal) {
                            let geometry =
                                geometry_of(manifold, &frame, [world.states[other.body].centre(), centre.position]);
                            let parts = [linkage.add_fixed(source, other.body), part];
                            let contact = ContactRows::new(parts, manifold.points().len(), [0.0; 2], geometry);
                            linkage.add_contact(contact, &Impulses::default());
                        }
                    }
                }
            }
        }
    }

    fn store(&self, world: &mut World) {
        for part in 0..self.linkage.moving() {
            let (index, centre) = (self.linkage.parts[part].body, self.linkage.pose(part));
            let [velocity, spin] = self.linkage.velocity(part).map(|velocity| velocity.as_vec3());
            if is_within_limits(velocity, spin) && is_within_world(centre.position) && centre.rotation.is_finite() {
                world.correct_state(index, Some(centre), [velocity, spin]);
            }
        }
        for forces in
            self.linkage.forces(world.seconds).filter(|forces| forces.reaction.iter().all(|part| part.is_finite()))
        {
            world.joints.reactions[forces.id] = forces.reaction.map(|part| part.extend(0.0));
        }
    }
}

/// Whether it is one of a crowd, and the lanes have let it open by over `widest`.
fn is_open(world: &World, mechanism: &Mechanism, widest: f32) -> bool {
    let is_in_crowd = !(mechanism.is_direct || mechanism.is_lattice);
    is_in_crowd && mechanism.joints.iter().any(|&(id, _)| world.joints.pin_gap(id, &world.states) > widest)
}

/// A manifold that was found in `frame`, between two bodies with their `centres` of mass.
fn geometry_of(manifold: &Manifold, frame: &Pose, centres: [DVec3; 2]) -> ContactGeometry {
    let (normal, first) = ((frame.rotation * manifold.normal).as_dvec3().normalize(), manifold.points[0].position);
    ContactGeometry {
        normal,
        tangent: normal.any_orthonormal_vector(),
        arms: centres.map(|centre| frame.transform_point(first) - centre),
        offsets: manifold.points.map(|point| (frame.rotation * (point.position - first)).as_dvec3()),
        separations: manifold.points.map(|point| point.separation.into()),
        ..ContactGeometry::default()
    }
}
