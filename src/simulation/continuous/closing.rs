//! Brings a mechanism together again after impacts.
//!
//! A body that an impact has moved flies freely for the rest of the step, away from its joints and past their limits.
//! So the mechanism is closed where it ends, against all that is near it, and then loses the velocity that would part
//! it. So is one of a crowd that the lanes have let open.

use super::rules::{is_underfoot, may_strike};
use super::search::Search;
use crate::base::{BodyIndex, ColliderIndex};
use crate::geometry::{Manifold, Narrow, PairCache};
use crate::math::{Pose, Real, SLOP, SimdLevel};
use crate::simulation::mechanisms::{
    ContactGeometry, ContactRows, Impulses, Linkage, Mechanism, Mechanisms, Source, Topology,
};
use crate::simulation::solver::{is_within_limits, is_within_world};
use crate::simulation::world::joints::JointSlot;
use crate::simulation::world::{Collider, World};
use glam::{DVec3, Vec3};

/// Steps of Newton's method.
const MAX_ROUNDS: usize = 24;
/// Joints are left alone while their errors are under so many times their play: the next sub-step closes those. The
/// second is for a crowd.
const TOLERATED: [f64; 2] = [6.0, 20.0];
/// Metres. The furthest that one round moves a point.
const MAX_WAY: f64 = 0.25;

/// What closing a mechanism changes.
#[derive(Clone, Copy)]
pub(super) enum Correction {
    /// The pose of a body's centre of mass, its velocity and its spin.
    State(BodyIndex, Pose, [Vec3; 2]),
    Reaction(JointSlot, [Vec3; 2]),
}

/// All that closing reads.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub level: SimdLevel,
    pub search: Search<'a>,
    pub mechanisms: &'a Mechanisms,
    /// Metres. One of a crowd is closed if a joint is open by more.
    pub widest_in_crowd: f32,
}

#[derive(Default)]
pub(super) struct Closer {
    linkage: Linkage,
    topology: Topology,
    narrow: Narrow,
    near: Vec<ColliderIndex>,
}

impl Closer {
    pub fn close(&mut self, setting: Setting, mechanism: &Mechanism, corrections: &mut Vec<Correction>) {
        if self.solve(setting, mechanism) {
            self.list_corrections(setting.search.world, corrections);
        }
    }

    /// Returns whether there was anything to close.
    fn solve(
        &mut self,
        Setting { level, search, mechanisms, widest_in_crowd }: Setting,
        mechanism: &Mechanism,
    ) -> bool {
        let world = search.world;
        self.topology.clear();
        self.topology.bodies.extend(&mechanism.bodies);
        mechanism.list_joints(&mut self.topology, |place| place as u32);
        let source = &Source {
            level,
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
            (best, setbacks) = (best.fmin(errors.plays), setbacks + usize::from(errors.plays > 0.97 * best));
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
                let is_wanted = |other: &Collider| is_obstacle(other.body) && may_strike(world, collider, other);
                search.list_near(collider, (bounds, Vec3::ZERO), [world.seconds; 2], is_wanted, near);
                for (other_id, other) in near.iter().map(|&id| (id, &world.colliders[id])) {
                    let (frame, cache) = (world.pose_near(other, pose.position), &mut PairCache::default());
                    let [a, b] = [other, collider].map(|collider| &*collider.settings.shape);
                    let (offset, passage) = (frame.offset_to(&pose), search.passage([other_id, id]));
                    for manifold in narrow.collide(a, b, &offset, margin, cache).0 {
                        if passage.holds(manifold, [a, b], &offset)
                            && !is_underfoot(world, search.collision, [other_id, id], frame.rotation * manifold.normal)
                        {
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

    fn list_corrections(&self, world: &World, corrections: &mut Vec<Correction>) {
        for part in 0..self.linkage.moving() {
            let (index, centre) = (self.linkage.parts[part].body, self.linkage.pose(part));
            let [velocity, spin] = self.linkage.velocity(part).map(|velocity| velocity.as_vec3());
            if is_within_limits(velocity, spin) && is_within_world(centre.position) && centre.rotation.is_finite() {
                corrections.push(Correction::State(index, centre, [velocity, spin]));
            }
        }
        for forces in
            self.linkage.forces(world.seconds).filter(|forces| forces.reaction.iter().all(|part| part.is_finite()))
        {
            corrections.push(Correction::Reaction(forces.id, forces.reaction));
        }
    }
}

/// Whether it is one of a crowd, and the lanes have let it open by over `widest`.
pub(super) fn is_open(world: &World, mechanism: &Mechanism, widest: f32) -> bool {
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
