//! Finds the colliders that a cloth may meet in a step, and how they move in it.

use super::planes::{MARGIN, Obstacle};
use super::state::Cloth;
use super::surroundings::Surroundings;
use crate::base::{BodyIndex, TypedIndex};
use crate::exchange::filter::{Candidate, Layers, Meeting, meeting};
use crate::exchange::{PlacedVolume, Volume};
use crate::math::{Bounds, Offset, Pose, Real, rotation_vector};
use crate::simulation::world::Collider;
use glam::{DVec3, Vec3};
use xxhash_rust::xxh3::Xxh3Default;

impl Cloth {
    /// Lists the colliders that the cloth may reach in this step, and their ridges.
    pub(super) fn find_obstacles(&mut self, around: &Surroundings) {
        let (seconds, velocities) = (around.conditions.seconds, self.velocity_bounds(around.conditions.level));
        let travel = Bounds { min: velocities.min * seconds, max: velocities.max * seconds };
        self.list_colliders(around, self.bounds.swept(travel.min).swept(travel.max));
        self.couplings.clear();
        let (thickness, unit_mass, grain) = (self.settings.thickness, self.unit_mass(), self.grain());
        for index in 0..self.colliders.len() {
            let collider = &around.world.colliders[self.colliders[index]];
            let mut obstacle = self.obstacle_of(around, collider);
            obstacle.look_ahead(&velocities, thickness, seconds);
            if !obstacle.bounds.overlaps(&self.bounds) || self.is_pinned_behind(&obstacle) {
                continue;
            }
            let first = self.ridges.found.len();
            // A ridge holds from all sides.
            if obstacle.one_way.is_none() {
                self.ridges.add(&obstacle.shape, &obstacle.place, &self.bounds.grown(obstacle.reach), grain);
            }
            obstacle.ridges = first..self.ridges.found.len();
            let body = &around.world.bodies[collider.body];
            if self.settings.pushes_bodies && body.is_dynamic() && !self.rigging.bodies.contains(&collider.body) {
                let inverse_mass = body.world_inverse_mass(around.world.states[collider.body].rotation);
                obstacle.deflection = Some(self.couplings.add_body(collider.body, inverse_mass, unit_mass));
                self.couplings.add_contacts(&obstacle, &self.vertices, thickness, seconds);
            }
            self.obstacles.push(obstacle);
        }
    }

    /// After the step, so that it keeps no shape alive and a snapshot has less to copy.
    pub(super) fn forget_obstacles(&mut self) {
        self.obstacles.clear();
        self.soaks.clear();
        self.ridges.found.clear();
        self.ridge_contacts.clear();
        self.face_tree.clear();
    }

    fn list_colliders(&mut self, around: &Surroundings, bounds: Bounds) {
        let bounds = bounds.grown(self.settings.thickness + MARGIN);
        let centre = self.origin + (0.5 * (bounds.min + bounds.max)).as_dvec3();
        let bounds = Bounds::around(centre, 0.5 * (bounds.max - bounds.min));
        self.colliders.clear();
        self.sensors.clear();
        let layers = Layers { layers: self.settings.layers, mask: self.settings.mask, group: 0 };
        let cloth = Candidate { layers, is_sensor: false, body: BodyIndex::NONE };
        around.for_each_collider_through(&bounds, |id| {
            let other = around.world.colliders[id].candidate();
            let is_exempt = around.world.exemptions.contains([self.rigging.carrier, other.body]);
            match meeting(cloth, other, around.world).filter(|_| !is_exempt) {
                Some(Meeting::Contact) => self.colliders.push(id),
                Some(Meeting::Overlap) if around.world.volumes.get(id).is_some() => self.sensors.push(id),
                _ => {}
            }
        });
        self.colliders.sort_unstable();
        self.sensors.sort_unstable_by_key(|&id| around.world.volumes.get(id).map(Volume::rank));
    }

    /// A digest of what holds the cloth and what is near it. While it stays the same, a still cloth stays still.
    pub(super) fn digest_surroundings(&mut self, around: &Surroundings) -> u64 {
        let mut digest = Xxh3Default::new();
        let mut note = |pose: Pose, numbers: [f32; 3]| {
            digest.update(pose.position.to_array().map(f64::to_le_bytes).as_flattened());
            digest.update(pose.rotation.to_array().map(f32::to_le_bytes).as_flattened());
            digest.update(numbers.map(f32::to_le_bytes).as_flattened());
        };
        note(Pose::IDENTITY, around.conditions.gravity.to_array());
        self.rigging.bodies.iter().for_each(|&body| note(around.world.pose(body), [0.0; 3]));
        self.list_colliders(around, self.bounds);
        for &id in &self.colliders {
            let collider = &around.world.colliders[id];
            let pose = collider.pose(&around.world.pose(collider.body));
            let bounds = collider.settings.shape.bounds(&Pose { position: pose.position - self.origin, ..pose });
            let bounds = around.swept_back(collider.body, bounds);
            if bounds.grown(self.settings.thickness + MARGIN).overlaps(&self.bounds) {
                note(pose, [collider.outer_radius, collider.inner_radius, self.friction_on(collider)]);
                note(pose, collider.settings.surface_velocity.into());
                note(pose, collider.settings.one_way_direction.into());
            }
        }
        for PlacedVolume { volume, shape, pose, .. } in Self::volumes(&self.sensors, around, self.origin) {
            if shape.bounds(&pose).overlaps(&self.bounds) {
                note(pose, [shape.outer_radius(), shape.inner_radius(), f32::from_bits(volume.edited as u32)]);
            }
        }
        digest.digest()
    }

    fn obstacle_of(&self, around: &Surroundings, collider: &Collider) -> Obstacle {
        let (state, seconds) = (&around.world.states[collider.body], around.conditions.seconds);
        let (mut start, mut velocity, mut spin) = (state.pose(), Vec3::ZERO, Vec3::ZERO);
        if around.world.bodies[collider.body].is_awake() {
            (start, velocity, spin) = (state.pose_after(-seconds), state.linear_velocity, state.angular_velocity);
        }
        if let Some(turned) = self.carrier.turn_along(&start, spin) {
            start = turned;
            velocity = (state.centre() - start.transform_point(state.local_centre)).as_vec3() / seconds;
            spin = rotation_vector(state.rotation * start.rotation.conjugate()) / seconds;
        }
        start.position -= self.origin;
        let shape = &collider.settings.shape;
        let pose = shape.pose_near(collider.pose(&start), DVec3::ZERO);
        let (mut pivot, mut lever) = (start.transform_point(state.local_centre), shape.outer_radius());
        if shape.is_plane() {
            velocity += spin.cross((pose.position - pivot).as_vec3());
            (pivot, lever) = (pose.position, self.bounds.min.abs().max(self.bounds.max.abs()).length());
        }
        let place = Offset { translation: pose.position.as_vec3(), rotation: pose.rotation };
        Obstacle {
            shape: shape.clone(),
            place,
            pivot: pivot.as_vec3(),
            lever,
            velocity,
            spin,
            friction: self.friction_on(collider),
            belt: collider.settings.surface_velocity,
            one_way: collider.settings.one_way(f32::INFINITY),
            time: 0.0,
            bounds: Bounds::EMPTY,
            span: 0.0,
            reach: 0.0,
            ridges: 0..0,
            deflection: None,
            pin_depth: self.pin_depth(collider, &place),
        }
    }

    fn friction_on(&self, collider: &Collider) -> f32 {
        collider.settings.friction_combine.frictions(self.settings.friction, collider.settings.friction)
    }

    /// Whether it has pins, and is not yet wholly through a one-way obstacle. That then holds none of it, or it would
    /// catch a cape.
    fn is_pinned_behind(&self, obstacle: &Obstacle) -> bool {
        obstacle.one_way.filter(|_| !self.rigging.bodies.is_empty() || !self.rigging.pins.is_empty()).is_some_and(
            |one_way| {
                let way = obstacle.place.rotation * one_way.direction;
                let hindmost = Vec3::select(way.cmpgt(Vec3::ZERO), self.bounds.min, self.bounds.max);
                (hindmost - obstacle.place.translation).dot(way)
                    < obstacle.shape.box_reach(one_way.direction) - one_way.depth
            },
        )
    }

    fn pin_depth(&self, collider: &Collider, place: &Offset) -> f32 {
        let (inverse, thickness) = (place.inverse(), self.settings.thickness);
        let depth = |vertex: u32| {
            let nearest = collider.settings.shape.nearest(inverse.transform_point(self.position(vertex)), thickness);
            nearest.map_or(0.0, |nearest| thickness - nearest.distance)
        };
        let pins = self.rigging.pins.iter().filter(|pin| collider.body == pin.body);
        pins.map(|pin| depth(pin.vertex)).fold(0.0, f32::fmax)
    }
}
