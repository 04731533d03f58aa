//! An impact: all the bodies, contacts and joints that a sweep's hit reaches at its instant.
//!
//! It starts from the lighter of the two bodies and is solved. Each body that this sets moving is then *gathered*, with
//! what it touches, and the whole is solved again, until the impact reaches no further.

use super::breakage::Breakage;
use super::giving_way::GivingWay;
use super::impulses::System;
use super::joint_rows::constraints_of;
use super::manifolds::{Instant, Manifolds};
use super::members::{Member, Source};
use super::rows::{Constraint, Firmness, Node, Velocity};
use super::rules::touch_distance;
use super::search::{Hit, Search};
use crate::base::{BodyIndex, ColliderIndex, TypedIndex};
use crate::exchange::{Activity, Motion};
use crate::geometry::{Manifold, ManifoldPoint};
use crate::math::{Pose, Real};
use crate::simulation::mechanisms::Mechanisms;
use glam::{DMat3, DVec3};

/// Bounds the work of one impact. Motion that would go further is passed on by the next. Here and below, the second
/// number is for a *rough* impact: one in a heap, with no bounce and no mechanism that is solved directly.
const MAX_GATHERED: [usize; 2] = [24, 12];
const MAX_CONSTRAINTS: usize = 384;
/// A body whose points gain less than this share of the hit's speed passes nothing on that matters.
const FAINT: [f32; 2] = [0.01, 0.05];
/// An impact with more constraints than this has reached a heap, as one on a slab that lies on rubble does.
const HEAP_CONSTRAINTS: usize = 64;
/// The furthest that one impact moves a body out of its overlaps, as a share of its thickness.
const MOST_SHIFT: f32 = 0.25;

#[derive(Default)]
pub(super) struct Impact {
    pub system: System,
    pub members: Vec<Member>,
    pub sources: Vec<Source>,
    pub time: f32,
    /// The greatest speed of approach.
    speed: f32,
    pub breakage: Breakage,
    pub giving_way: GivingWay,
    manifolds: Manifolds,
}

impl Impact {
    /// Solves a hit at `time`, and leaves the result in the system.
    pub fn solve(&mut self, search: Search, mechanisms: &Mechanisms, hit: &Hit, time: f32) {
        self.time = time;
        self.members.clear();
        self.sources.clear();
        self.breakage.begin_impact();
        self.giving_way.begin_impact();
        self.system.nodes.clear();
        self.system.constraints.clear();
        let world = search.world;
        let [a, b] = hit.colliders.map(|id| self.member_of(search, world.colliders[id].body));
        let inverse_mass = |node: usize| self.system.nodes[node].inverse_mass.max_element();
        let lighter = if inverse_mass(a) > inverse_mass(b) { a } else { b };
        self.gather(search, lighter);
        self.confirm(search, hit, [a, b]);

        let is_heaped = hit.colliders.iter().any(|&id| world.colliders[id].is_in_heap());
        loop {
            let is_direct = |member: &Member| mechanisms.of(member.body).is_some_and(|one| one.is_direct);
            let is_in_heap = is_heaped || self.sources.len() > HEAP_CONSTRAINTS;
            self.system.is_rough = is_in_heap && !self.bounces() && !self.members.iter().any(is_direct);
            self.system.solve(world.least_bounce_speed().into());
            self.speed = self.system.constraints.iter().fold(0.0, |most, c| c.approach.fmax(most)) as f32;
            if self.breakage.break_worst(world, &self.sources, &mut self.system.constraints) {
                continue;
            }
            let mut has_grown = self.wake_sleepers(search);
            for node in 0..self.members.len() {
                let is_new = !self.members[node].is_gathered && self.is_reached(search, node);
                if is_new && self.has_room_for(search, node, is_heaped || self.system.is_rough) {
                    has_grown |= self.gather(search, node);
                }
            }
            // Only now are all the contacts known that share what a breakable collider bears.
            if !has_grown
                && !self.giving_way.break_worst(search, mechanisms, &self.sources, &mut self.system.constraints)
            {
                break;
            }
        }
        self.breakage.end_impact(world, &self.sources, &self.system.constraints);
        self.giving_way.end_impact();
        // A shift is not swept, so it is kept too short to matter to what the body does not yet touch.
        self.system.separate(|node| match self.members[node] {
            Member { body, is_gathered: true, .. } => (MOST_SHIFT * world.bodies[body].thickness).into(),
            _ => 0.0,
        });
        self.system.keep_angular_momentum(|node| self.members[node].pose.position - self.members[0].pose.position);
    }

    /// Whether a member goes on along the path that it had. One that only a joint reaches, and faintly, does, since
    /// that path keeps its other joints closed.
    pub fn keeps_path(&self, search: Search, node: usize) -> bool {
        let Member { yields, is_gathered, .. } = self.members[node];
        let is_touched = |(source, constraint): (&Source, &Constraint)| {
            matches!(source, Source::Contact { .. }) && constraint.rows[0].nodes.contains(&node)
        };
        !yields
            || !is_gathered
                && (self.speed_gained(search, node) == 0.0
                    || !self.is_reached(search, node)
                        && !self.sources.iter().zip(&self.system.constraints).any(is_touched))
    }

    fn is_reached(&self, search: Search, node: usize) -> bool {
        self.speed_gained(search, node) > FAINT[usize::from(self.system.is_rough)] * self.speed
    }

    /// In a heap, an impact is followed only through bounces and joints. The next step's contacts pass on the rest at a
    /// fraction of the cost.
    fn has_room_for(&self, search: Search, node: usize, is_heaped: bool) -> bool {
        let is_followed =
            !is_heaped || self.bounces() || search.world.joints.first_of(self.members[node].body).is_some();
        is_followed
            && self.members.iter().filter(|member| member.is_gathered).count()
                < MAX_GATHERED[usize::from(self.system.is_rough)]
    }

    /// Whether any of its contacts can.
    pub fn bounces(&self) -> bool {
        self.system.constraints.iter().any(|constraint| constraint.restitution > 0.0)
    }

    /// The most that the impact changes the velocity of a member's points.
    pub fn speed_gained(&self, search: Search, node: usize) -> f32 {
        let (Member { body, yields, .. }, Node { before, velocity, .. }) =
            (self.members[node], &self.system.nodes[node]);
        let radius = if yields { search.world.states[body].radius } else { 0.0 };
        velocity.linear.distance(before.linear) as f32 + velocity.angular.distance(before.angular) as f32 * radius
    }

    /// The index of a body's member, which is made if need be.
    fn member_of(&mut self, search: Search, index: BodyIndex) -> usize {
        if let Some(node) = self.members.iter().position(|member| member.body == index) {
            return node;
        }
        let Search { world, timeline, .. } = search;
        let (mut member, mut before) =
            (Member { body: index, pose: Pose::IDENTITY, yields: false, is_gathered: false }, Velocity::default());
        if index != BodyIndex::NONE {
            let (body, flight) = (&world.bodies[index], search.flight(index));
            member.pose = flight.pose_at(body, self.time);
            before.linear = flight.velocity_at(self.time).as_dvec3();
            before.angular = flight.spin_at(body.free_rotor(), member.pose.rotation).as_dvec3();
            let is_changed = timeline.entry(index).is_some_and(|entry| entry.is_changed);
            member.yields = body.is_dynamic()
                && (body.activity != Activity::Asleep || body.settings.wake_impulse == 0.0 || is_changed);
        }
        self.members.push(member);
        self.system.nodes.push(Node::new(DVec3::ZERO, DMat3::ZERO, before));
        if member.yields {
            self.give_mass(search, self.members.len() - 1);
        }
        self.members.len() - 1
    }

    fn give_mass(&mut self, search: Search, node: usize) {
        let (member, node) = (&mut self.members[node], &mut self.system.nodes[node]);
        let body = &search.world.bodies[member.body];
        let (inverse_mass, inverse_inertia) = body.world_inverse_mass(member.pose.rotation);
        (member.yields, node.inverse_mass) = (true, inverse_mass.as_dvec3());
        node.inverse_inertia = match body.settings.has_locks() {
            false => body.rotor.exact_inverse_at(member.pose.rotation),
            true => inverse_inertia.matrix().as_dmat3(),
        };
    }

    /// Lets the sleepers yield that have been struck too hard to ignore it. Returns whether there were any.
    fn wake_sleepers(&mut self, search: Search) -> bool {
        let (bodies, mut has_woken) = (&search.world.bodies, false);
        for node in 0..self.members.len() {
            let Member { body, yields, .. } = self.members[node];
            if yields || !search.world.is_dynamic(body) {
                continue;
            }
            let (body, mut impulse) = (&bodies[body], 0.0);
            for Constraint { rows: [row, ..], approach, .. } in &self.system.constraints {
                let Some(side) = row.nodes.iter().position(|&end| end == node) else { continue };
                let other = self.members[row.nodes[1 - side]].body;
                if search.world.is_dynamic(other) {
                    // It would have taken less than a wall did.
                    let inverse_mass = bodies[other].inverse_mass;
                    impulse += row.total.abs() as f32 * inverse_mass / (inverse_mass + body.inverse_mass);
                } else if *approach > 0.0 {
                    impulse = f32::INFINITY;
                }
            }
            if impulse > body.settings.wake_impulse {
                self.give_mass(search, node);
                has_woken = true;
            }
        }
        has_woken
    }

    /// Adds the contacts and joints of a member. Returns whether there were any that were not known.
    fn gather(&mut self, search: Search, node: usize) -> bool {
        let (world, index, known) = (search.world, self.members[node].body, self.sources.len());
        for (id, _) in world.colliders.of(&world.bodies[index]) {
            let instant = Instant { search, members: &self.members, time: self.time };
            self.manifolds.find(instant, id, self.members[node].pose);
            for place in 0..self.manifolds.found.len() {
                let (other, manifold) = self.manifolds.found[place];
                let nodes = [self.member_of(search, world.colliders[other].body), node];
                self.add_contacts(search, [other, id], nodes, &manifold);
            }
        }
        self.add_joints(search, node);
        self.members[node].is_gathered = true;
        self.sources.len() > known
    }

    /// Adds the rows of a member's joints, but for those with members that are already gathered.
    fn add_joints(&mut self, search: Search, node: usize) {
        let (world, index) = (search.world, self.members[node].body);
        for id in world.joints.of(index) {
            if world.joints.holds(id, &world.bodies) && !self.breakage.was_broken(world, id) {
                let nodes = world.joints.list[id].bodies.map(|body| self.member_of(search, body));
                if !nodes.iter().any(|&node| self.members[node].is_gathered) {
                    let poses = nodes.map(|node| self.members[node].pose);
                    for constraint in constraints_of(&world.joints, id, nodes, poses, world.seconds - self.time) {
                        self.system.constraints.push(constraint);
                        self.sources.push(Source::Joint { id });
                    }
                }
            }
        }
    }

    /// The manifold's points are from the centre of mass of the second node.
    fn add_contacts(&mut self, search: Search, ids: [ColliderIndex; 2], nodes: [usize; 2], manifold: &Manifold) {
        let [a, b] = ids.map(|id| &search.world.colliders[id]);
        let (material, centres) =
            (a.material_with(b, manifold.parts), nodes.map(|node| self.members[node].pose.position));
        let restitution = if search.world.deadens([a.body, b.body]) { 0.0 } else { material.restitution };
        let [weak_a, weak_b] = nodes.map(|node| self.system.nodes[node].inverse_mass.max_element());
        let toward_lighter = if weak_a > weak_b { -1.0 } else { 1.0 };
        let [firmness_a, firmness_b] = [a, b].map(|collider| match search.world.bodies[collider.body].motion {
            Motion::Dynamic => Firmness::Dynamic,
            Motion::Static => Firmness::Static,
            _ => Firmness::Kinematic,
        });
        let most_overlap = 2.0 * touch_distance(search.world, [a, b]);
        let belt_of = |side: usize| [a, b][side].surface_velocity(self.members[nodes[side]].pose.rotation);
        let belt = (a.is_special || b.is_special).then(|| (belt_of(1) - belt_of(0)).as_dvec3());
        let room =
            MAX_CONSTRAINTS.saturating_sub(self.sources.len()) + usize::from(!search.world.is_dynamic(a.body)) * 4;
        for &ManifoldPoint { position, separation } in manifold.points().iter().take(room) {
            // On the surface of the lighter body, whose spin the lever matters most to.
            let point = centres[1] + (position + manifold.normal * (0.5 * separation * toward_lighter)).as_dvec3();
            let normal = manifold.normal.as_dvec3().normalize();
            let mut constraint = Constraint::contact(nodes, centres.map(|centre| point - centre), normal);
            (constraint.friction, constraint.restitution) = (material.friction.into(), restitution.into());
            constraint.overlap =
                Some((-separation - search.world.settings.allowed_penetration).fmin(most_overlap).into());
            if let Some(belt) = belt {
                constraint.rows[1..].iter_mut().for_each(|row| row.belt = row.direction.dot(belt));
            }
            constraint.firmness = firmness_a.max(firmness_b);
            self.system.constraints.push(constraint);
            self.sources.push(Source::Contact { colliders: ids, parts: manifold.parts, point, separation });
        }
    }

    /// Adds the sweep's own point if the manifolds, which stand for many points by a few, do not explain the hit.
    /// Otherwise they are to be preferred, since they know of seams.
    fn confirm(&mut self, search: Search, hit: &Hit, nodes: [usize; 2]) {
        /// As a share of the speed at the sweep's point.
        const EXPLAINED: f64 = 1e-3;
        let colliders = hit.colliders.map(|id| &search.world.colliders[id]);
        // A piece that is pressed into a seam up to its core has manifolds that point along the ground.
        let is_core_grounded = hit.touch.is_core && search.world.bodies[colliders[0].body].motion == Motion::Static;
        // A first touch may be with the edge at a seam. If it is real, it comes again as a breach.
        let is_first_touch = !is_core_grounded && hit.touch.separation > -0.1 * touch_distance(search.world, colliders);
        if is_first_touch || search.passage(hit.colliders).is_open {
            return;
        }
        let approach = |system: &System, index: usize| -system.constraints[index].rows[0].speed(&system.nodes);
        let is_of_pair = |&index: &usize| match self.sources[index] {
            Source::Contact { colliders, .. } => hit.colliders.iter().all(|id| colliders.contains(id)),
            Source::Joint { .. } => false,
        };
        let known = self.sources.len();
        let greatest = (0..known).filter(is_of_pair).map(|index| approach(&self.system, index)).fold(0.0, f64::fmax);

        let position = (hit.origin - self.members[nodes[1]].pose.position).as_vec3() + hit.touch.point;
        // The piece around a core is deep in, so it is shifted out as far as any overlap is.
        let separation = if is_core_grounded { -colliders[1].inner_radius } else { hit.touch.separation };
        let points = [ManifoldPoint { position, separation }; 4];
        let manifold = Manifold { normal: hit.touch.normal, count: 1, points, parts: hit.touch.parts };
        self.add_contacts(search, hit.colliders, nodes, &manifold);
        let is_explained = || !is_core_grounded && greatest > EXPLAINED * approach(&self.system, known).fmax(0.0);
        if self.sources.len() > known && is_explained() {
            self.sources.pop();
            self.system.constraints.pop();
        }
    }
}
