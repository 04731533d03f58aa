//! Contacts that push back on dynamic bodies.
//!
//! The body has already made its step. Each sub-step adds to how far the cloth has deflected it from that path, so the
//! two are solved together, and stay stable at any ratio of their masses.

use super::planes::Obstacle;
use super::vertices::Vertices;
use crate::base::BodyIndex;
use crate::math::gather::Points;
use crate::math::lanes::{BATCH, lane_of};
use crate::math::{Real, Vec4, WithW};
use crate::simulation::world::Symmetric;
use glam::{Mat3, Vec3};

/// m/s. An overlap is undone no faster than this.
const MAX_PUSH_SPEED: f32 = 0.5;

/// What a cloth has done to a body in this step.
#[derive(Clone, Copy, Default)]
pub(super) struct Deflection {
    pub body: BodyIndex,
    pub shift: Vec3,
    pub turn: Vec3,
    pub velocity: Vec3,
    pub spin: Vec3,
    /// These two take the mean vertex as the unit of mass.
    inverse_mass: Vec3,
    inverse_inertia: Mat3,
}

#[derive(Clone, Copy)]
struct Contact {
    vertex: u32,
    deflection: usize,
    normal: Vec3,
    offset: f32,
    /// Of the surface, before any deflection.
    velocity: Vec3,
    arm: Vec3,
    friction: f32,
}

#[derive(Clone, Default)]
pub(super) struct Couplings {
    pub deflections: Vec<Deflection>,
    contacts: Vec<Contact>,
}

impl Couplings {
    pub fn clear(&mut self) {
        self.deflections.clear();
        self.contacts.clear();
    }

    /// Returns the place of its deflection.
    pub fn add_body(&mut self, body: BodyIndex, (linear, angular): (Vec3, Symmetric), unit_mass: f32) -> usize {
        self.deflections.iter().position(|deflection| deflection.body == body).unwrap_or_else(|| {
            let (inverse_mass, inverse_inertia) = (linear * unit_mass, angular.matrix() * unit_mass);
            self.deflections.push(Deflection { body, inverse_mass, inverse_inertia, ..Default::default() });
            self.deflections.len() - 1
        })
    }

    pub fn add_contacts(&mut self, obstacle: &Obstacle, vertices: &[Vertices], thickness: f32, seconds: f32) {
        let Some(deflection) = obstacle.deflection else { return };
        let is_near = |(_, batch): &(usize, &Vertices)| batch.bounds.is_some_and(|own| own.overlaps(&obstacle.bounds));
        for (index, batch) in vertices.iter().enumerate().filter(is_near) {
            for lane in (0..BATCH).filter(|&lane| batch.inverse_mass.0[lane] > 0.0) {
                let at = lane_of(&batch.position, lane);
                obstacle.for_each_plane(at, |normal, distance| {
                    let (gap, point) = (distance - thickness, at - normal * distance);
                    self.contacts.push(Contact {
                        vertex: (index * BATCH + lane) as u32,
                        deflection,
                        normal,
                        offset: normal.dot(at) - gap.fmax(0.0),
                        velocity: obstacle.velocity_at(point)
                            + obstacle.surface_velocity().reject_from_normalized(normal)
                            + normal * (-gap / seconds).clamp(0.0, MAX_PUSH_SPEED),
                        arm: point - obstacle.pivot,
                        friction: obstacle.friction,
                    });
                });
            }
        }
    }

    /// For the sub-step of `seconds` that ends at `time`.
    pub fn solve(&mut self, points: Points, vertices: &[Vertices], time: f32, seconds: f32) {
        for body in &mut self.deflections {
            body.shift += body.velocity * seconds;
            body.turn += body.spin * seconds;
        }
        for contact @ &Contact { vertex, normal, arm, .. } in &self.contacts {
            let (body, mut point) = (&mut self.deflections[contact.deflection], Vec4::from(points.get(vertex)));
            let surface = contact.velocity * time + body.shift + body.turn.cross(arm);
            let depth = contact.offset - normal.dot(point.truncate() - surface);
            if depth <= 0.0 {
                continue;
            }
            let push = depth / (point.w + body.inverse_mass_at(arm, normal));
            body.exchange(&mut point, arm, normal * push, seconds);
            let from = lane_of(&vertices[vertex as usize / BATCH].position, vertex as usize);
            let moved = point.truncate() - from - (contact.velocity + body.velocity + body.spin.cross(arm)) * seconds;
            let (direction, slid) = moved.reject_from_normalized(normal).normalize_and_length();
            let grip = (slid / (point.w + body.inverse_mass_at(arm, direction))).fmin(contact.friction * push);
            body.exchange(&mut point, arm, direction * -grip, seconds);
            points.set(vertex, point.into());
        }
    }
}

impl Deflection {
    /// Keeps of the push no more than stops a body that has `velocity`, relative to the cloth's carrier.
    pub fn deaden(&mut self, velocity: Vec3) {
        let share = (-velocity.dot(self.velocity) / self.velocity.length_squared().fmax(1e-12)).clamp(0.0, 1.0);
        (self.velocity, self.spin) = (self.velocity * share, self.spin * share);
    }

    pub fn inverse_mass_at(&self, arm: Vec3, direction: Vec3) -> f32 {
        let torque = arm.cross(direction);
        direction.dot(self.inverse_mass * direction) + torque.dot(self.inverse_inertia * torque)
    }

    /// Pushes the vertex, and the body the other way. `push` is a mass times a distance.
    fn exchange(&mut self, point: &mut Vec4, arm: Vec3, push: Vec3, seconds: f32) {
        *point += (push * point.w).with_w(0.0);
        self.recoil(arm, push, seconds);
    }

    /// Takes the reaction to a push on the cloth.
    pub fn recoil(&mut self, arm: Vec3, push: Vec3, seconds: f32) {
        let (shift, turn) = (self.inverse_mass * push, self.inverse_inertia * arm.cross(push));
        self.shift -= shift;
        self.turn -= turn;
        self.velocity -= shift / seconds;
        self.spin -= turn / seconds;
    }
}
