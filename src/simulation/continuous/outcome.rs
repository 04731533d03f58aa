//! What the impacts of a step did, and how that is taken into the world.

use super::impact::Impact;
use super::members::Source;
use super::timeline::Entry;
use crate::base::{ColliderIndex, Image};
use crate::exchange::{Blow, ContactPoint};
use crate::math::{Pose, Real, Vec4, WithW};
use crate::simulation::collision::Collision;
use crate::simulation::graph::Activities;
use crate::simulation::solver::{is_within_limits, is_within_world};
use crate::simulation::world::World;
use crate::simulation::world::joints::JointSlot;

/// A point at which an impact acted between colliders whose contacts are reported.
#[derive(Clone, Copy, Image)]
pub(crate) struct ImpactPoint {
    pub point: ContactPoint,
    /// Of approach.
    pub speed: f32,
}

#[derive(Default)]
pub(super) struct Outcome {
    /// The colliders of each hit.
    pub struck: Vec<[ColliderIndex; 2]>,
    pub points: Vec<ImpactPoint>,
    /// The blows that broke a collider.
    pub breaks: Vec<Blow>,
    /// Linear and angular.
    joint_impulses: Vec<(JointSlot, [Vec4; 2])>,
}

impl Outcome {
    pub fn note_impulses(&mut self, world: &World, impact: &Impact) {
        self.joint_impulses.extend(
            impact.breakage.broken().iter().map(|(id, asked)| (*id, asked.map(|part| part.as_vec3().with_w(0.0)))),
        );
        for (source, constraint) in impact.sources.iter().zip(&impact.system.constraints) {
            let row = &constraint.rows[0];
            match *source {
                _ if row.total == 0.0 => {}
                Source::Joint { id } if impact.breakage.breaks(id) => {}
                Source::Joint { id } => self
                    .joint_impulses
                    .push((id, [row.direction * row.total, row.twist()].map(|part| part.as_vec3().with_w(0.0)))),
                Source::Contact { colliders: ids, parts, point, separation } => {
                    let [a, b] = ids;
                    let reports = ids.iter().any(|&id| world.colliders[id].settings.report_contacts);
                    if reports || world.settings.report_all_contacts {
                        let speeds = constraint.rows.iter().map(|row| row.direction * row.speed(&impact.system.nodes));
                        let point = ContactPoint {
                            a,
                            b,
                            point,
                            normal: row.direction.as_vec3(),
                            depth: (-separation).fmax(0.0),
                            relative_velocity: speeds.sum::<glam::DVec3>().as_vec3(),
                            friction: constraint.friction as f32,
                            restitution: constraint.restitution as f32,
                            impulse: row.total as f32,
                            parts,
                        };
                        self.points.push(ImpactPoint { point, speed: constraint.approach as f32 });
                    }
                }
            }
        }
    }

    /// Adds to the joints' reactions, and has the pairs that were struck collided afresh.
    pub fn apply(&mut self, world: &mut World, collision: &mut Collision) {
        for (id, impulses) in self.joint_impulses.drain(..) {
            for (reaction, impulse) in world.joints.reactions[id].iter_mut().zip(impulses) {
                *reaction += impulse / world.seconds;
            }
        }
        // Whatever contacts these pairs have did not see the impact coming.
        self.struck.drain(..).for_each(|colliders| collision.invalidate_pair_of(world, colliders));
    }
}

/// Puts a body where its flight ends. Returns false, and leaves the body, if that is outside the limits.
pub(super) fn land(world: &mut World, collision: &mut Collision, activities: &mut Activities, entry: &Entry) -> bool {
    let (index, flight, seconds) = (entry.body, &entry.flight, world.seconds);
    let (body, state) = (&world.bodies[index], &world.states[index]);
    let Pose { position: centre, rotation } = match entry.version {
        0 => Pose { position: state.centre(), rotation: state.rotation },
        _ => flight.path.pose_at(seconds),
    };
    let velocity = flight.velocity_at(seconds) - flight.path.acceleration * entry.velocity_lag;
    let spin = flight.spin_at(body.free_rotor(), rotation);
    if !(is_within_limits(velocity, spin) && is_within_world(centre) && rotation.is_finite()) {
        return false;
    }
    if !body.is_awake() {
        activities.wake(world, collision, index);
    }
    world.correct_state(index, (entry.version > 0).then_some(Pose { position: centre, rotation }), [velocity, spin]);
    true
}
