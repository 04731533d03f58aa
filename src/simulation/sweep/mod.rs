//! Continuous collision: a body that moved too far for speculative contacts is swept from where it began, and stops
//! at the first thing in its way. It keeps its velocity, which the next step's contact answers. What is jointed to it
//! is held back with it.

mod partners;

use super::Simulation;
use super::body::Collider;
use super::contact::list;
use super::outputs::Outputs;
use crate::exchange::StepEvent;
use crate::geometry::{Sweep, time_of_impact, time_of_lifted_impact};
use crate::jobs::Team;
use crate::math::{Offset, Pose, SLOP, rotation_vector};
use glam::{Quat, Vec3};

/// A body to sweep. Its state holds where it ended.
#[derive(Clone, Copy)]
pub(super) struct Fast {
    body: u32,
    start: Pose,
    /// It has a joint, and met something.
    is_stopped: bool,
    /// A joint has already taken it back along its way, or it has taken others.
    is_settled: bool,
}

impl Fast {
    pub fn new(body: u32, start: Pose) -> Self {
        Self { body, start, is_stopped: false, is_settled: false }
    }
}

#[derive(Clone, Copy)]
struct Stop {
    fraction: f32,
    pose: Pose,
    velocity: Vec3,
}

enum Finding {
    Stop { fast: Fast, stop: Stop },
    Crossing { sensor: u32, other: u32 },
}

#[derive(Clone, Default)]
pub(super) struct Sweeps {
    pub fast: Vec<Fast>,
    findings: Outputs<Finding>,
    /// The bodies with joints that were stopped, each after the fraction of its way at which it was.
    stopped: Vec<(f32, u32)>,
    /// Bodies whose partners are yet to be held back.
    leaders: Vec<u32>,
}

/// A body's move as an obstacle, which may move too, sees it.
struct Passage {
    start: Offset,
    translation: Vec3,
    rotation: Vec3,
    /// The body's centre of mass, in its own frame.
    centre: Vec3,
}

impl Passage {
    fn new(path: [Pose; 2], centre: Vec3, obstacle: [Pose; 2]) -> Self {
        let [start, end] = [0, 1].map(|at| obstacle[at].offset_to(&path[at]));
        let translation = end.transform_point(centre) - start.transform_point(centre);
        Self { start, translation, rotation: rotation_vector(end.rotation * start.rotation.conjugate()), centre }
    }

    fn sweep_of(&self, collider: &Collider, lift: Vec3) -> Sweep {
        let start = Offset { translation: self.start.translation + lift, ..self.start };
        let (translation, rotation) = (self.translation, self.rotation);
        Sweep {
            start: start * collider.settings.offset,
            pivot: start.transform_point(self.centre),
            translation,
            rotation,
        }
    }

    fn at(&self, fraction: f32) -> Offset {
        let rotation = (Quat::from_scaled_axis(self.rotation * fraction) * self.start.rotation).normalize();
        let centre = self.start.transform_point(self.centre) + self.translation * fraction;
        Offset { translation: centre - rotation * self.centre, rotation }
    }
}

impl Simulation {
    pub(super) fn sweep_fast_bodies(&mut self, team: &Team) {
        let mut sweeps = std::mem::take(&mut self.sweeps);
        if self.settings.enable_continuous {
            let movers_matter = !self.driven.is_empty() || self.sensors > 0;
            self.examine(team, &mut sweeps, |this, fast, findings| {
                let path = [fast.start, this.states[fast.body as usize].pose()];
                if this.bodies[fast.body as usize].is_dynamic() {
                    let stop = this.first_impact(fast.body, path, movers_matter);
                    findings.extend(stop.map(|stop| Finding::Stop { fast: *fast, stop }));
                }
            });
            self.hold_back_partners(&mut sweeps);
            if self.sensors > 0 {
                self.examine(team, &mut sweeps, |this, fast, findings| {
                    let path = [fast.start, this.states[fast.body as usize].pose()];
                    let colliders = this.colliders.of(&this.bodies[fast.body as usize]);
                    colliders.for_each(|(id, _)| this.find_crossings(id, path, findings));
                });
            }
        }
        sweeps.fast.clear();
        self.sweeps = sweeps;
    }

    /// Runs `find` on all fast bodies in parallel, and then acts on the findings in order.
    fn examine(&mut self, team: &Team, sweeps: &mut Sweeps, find: impl Fn(&Self, &Fast, &mut Vec<Finding>) + Sync) {
        const BLOCK: usize = 16;
        let blocks = sweeps.fast.len().div_ceil(BLOCK);
        sweeps.findings.reset(blocks);
        team.run(blocks, &|_, block| {
            let mut findings = sweeps.findings.block(block);
            sweeps.fast.iter().skip(block * BLOCK).take(BLOCK).for_each(|fast| find(self, fast, &mut findings));
        });
        sweeps.findings.drain(|finding| match finding {
            Finding::Stop { fast, stop } => {
                self.states[fast.body as usize].linear_velocity = stop.velocity;
                self.cut_short(&fast, stop.pose);
                if self.joints.first_of(fast.body).is_some() {
                    sweeps.stopped.push((stop.fraction, fast.body));
                }
            }
            Finding::Crossing { sensor, other } => {
                self.events.extend([StepEvent::SensorEnter { sensor, other }, StepEvent::SensorExit { sensor, other }]);
            }
        });
    }

    /// Puts a body at `pose`, short of where it ended, and takes back the speed of the fall that this undoes.
    fn cut_short(&mut self, fast: &Fast, pose: Pose) {
        let gravity = self.settings.gravity * self.bodies[fast.body as usize].settings.gravity_scale;
        let state = &mut self.states[fast.body as usize];
        let (centre, end) = (state.local_centre, state.centre());
        let work_from = |pose: Pose| (end - pose.transform_point(centre)).as_vec3().dot(gravity);
        let (work, square) = (work_from(pose).min(work_from(fast.start)), state.linear_velocity.length_squared());
        if work > 0.0 {
            state.linear_velocity *= (1.0 - 2.0 * work / square).max(0.0).sqrt();
        }
        state.place(pose);
    }

    /// Where the body stops, if anything is in its way.
    fn first_impact(&self, index: u32, path: [Pose; 2], movers_matter: bool) -> Option<Stop> {
        let body = &self.bodies[index as usize];
        let mut first: Option<Stop> = None;
        for (id, collider) in self.colliders.of(body).filter(|(_, collider)| !collider.settings.is_sensor) {
            let mut lift = None;
            self.cast_bounds(collider, path, movers_matter || body.settings.is_bullet, |_, other| {
                let limit = |first: &Option<Stop>| first.as_ref().map_or(1.0, |stop| stop.fraction);
                let is_obstacle = body.settings.is_bullet || !self.bodies[other.body as usize].is_dynamic();
                if is_obstacle && !other.settings.is_sensor && self.may_meet(collider, other) {
                    let lift = *lift.get_or_insert_with(|| self.lift_off_ground(id, path[0]));
                    first = self.impact(collider, path, lift, other, limit(&first)).or(first);
                }
                limit(&first)
            });
        }
        first
    }

    fn impact(&self, collider: &Collider, path: [Pose; 2], lift: Vec3, other: &Collider, limit: f32) -> Option<Stop> {
        let (state, obstacle) = (&self.states[collider.body as usize], self.path_of(other));
        let passage = Passage::new(path, state.local_centre, obstacle);
        let lift = obstacle[0].rotation.conjugate() * lift;
        let up = lift.normalize_or_zero();
        let lift = if passage.translation.dot(up) > -0.1 * passage.translation.length() { lift } else { Vec3::ZERO };
        let (sweep, gap) = (passage.sweep_of(collider, lift), SLOP.min(0.5 * self.settings.contact_margin));
        let hit = time_of_lifted_impact(&other.settings.shape, &collider.settings.shape, &sweep, lift, gap, limit)?;

        let mut offset = passage.at(hit.fraction);
        // Without the lift it may be inside what it hit, so it keeps that part of it, as far as there is room.
        let kept = hit.normal * lift.dot(hit.normal).max(0.0);
        if kept != Vec3::ZERO {
            let start = offset * collider.settings.offset;
            let shift = Sweep { start, pivot: start.translation, translation: kept, rotation: Vec3::ZERO };
            let hit = time_of_impact(&other.settings.shape, &collider.settings.shape, &shift, 0.0, 1.0);
            offset.translation += kept * hit.map_or(1.0, |hit| hit.fraction);
        }
        let pose = obstacle[1] * offset;
        let mut velocity = state.linear_velocity;
        if hit.normal.dot(up) > 0.9 && !self.bodies[other.body as usize].is_dynamic() {
            // It had a contact there, and spun past it. Another would do no better.
            let (normal, ground) = (obstacle[1].rotation * hit.normal, &self.states[other.body as usize]);
            velocity -= normal * (velocity - ground.velocity_at(ground.span_to(state))).dot(normal).min(0.0);
        }
        let pose = Pose { rotation: pose.rotation.normalize(), ..pose };
        (hit.fraction < limit).then_some(Stop { fraction: hit.fraction, pose, velocity })
    }

    /// A shift that takes a collider clear of what it glides over, so that seams and gentle slopes do not stop it.
    fn lift_off_ground(&self, id: u32, start: Pose) -> Vec3 {
        let clearance = 0.2 * self.colliders[id].inner_radius;
        let mut lift = Vec3::ZERO;
        for edge in self.pairs.edges(id) {
            let pair = &self.pairs[edge.pair()];
            let contacts = list(&self.contacts.tags, pair.contact).map(|id| &self.contacts.records[id as usize]);
            for contact in contacts.filter(|contact| pair.is_ground[edge.side()] && contact.count > 0.0) {
                let normal = match edge.side() {
                    0 => start.rotation * -contact.normal,
                    _ => self.states[pair.bodies[0] as usize].rotation * contact.normal,
                };
                let height = contact.separations.min_element().max(0.0) + lift.dot(normal);
                lift += normal * (clearance - height).max(0.0);
            }
        }
        lift.clamp_length_max(clearance)
    }

    /// Reports the sensors that a collider was inside only between the two ends of its path, or what a sensor was
    /// around.
    fn find_crossings(&self, id: u32, path: [Pose; 2], findings: &mut Vec<Finding>) {
        let collider = &self.colliders[id];
        let centre = self.states[collider.body as usize].local_centre;
        self.cast_bounds(collider, path, true, |other_id, other| {
            if collider.settings.is_sensor != other.settings.is_sensor && self.may_meet(collider, other) {
                let passage = Passage::new(path, centre, self.path_of(other));
                let (shape, obstacle) = (&collider.settings.shape, &other.settings.shape);
                let is_inside = |at: f32| obstacle.overlaps(shape, &(passage.at(at) * collider.settings.offset));
                let [sensor, other] = if collider.settings.is_sensor { [id, other_id] } else { [other_id, id] };
                // When both are fast, the solid one's sweep reports.
                let is_reported = collider.settings.is_sensor && self.moves_fast(self.colliders[other].body);
                let crosses =
                    || time_of_impact(obstacle, shape, &passage.sweep_of(collider, Vec3::ZERO), 0.1 * SLOP, 1.0);
                if !is_reported
                    && !is_inside(0.0)
                    && !is_inside(1.0)
                    && crosses().is_some_and(|hit| hit.fraction < 0.999)
                {
                    findings.push(Finding::Crossing { sensor, other });
                }
            }
            1.0
        });
    }

    fn moves_fast(&self, index: u32) -> bool {
        let body = &self.bodies[index as usize];
        body.is_free()
            && body.is_awake()
            && self.states[index as usize].linear_velocity.length() * self.seconds > body.thickness
    }

    /// Where a collider began and ended the step.
    fn path_of(&self, collider: &Collider) -> [Pose; 2] {
        let (body, state) = (&self.bodies[collider.body as usize], &self.states[collider.body as usize]);
        let path = match body.motion {
            _ if !body.is_awake() => [state.pose(); 2],
            // Children move after the sweeps.
            crate::exchange::Motion::Child { .. } => [state.pose(), state.pose_after(self.seconds)],
            _ => [state.pose_after(-self.seconds), state.pose()],
        };
        path.map(|pose| collider.pose(&pose))
    }

    /// Visits the colliders near `collider`'s way along `path`. `visit` returns the fraction that still matters.
    fn cast_bounds(
        &self,
        collider: &Collider,
        path: [Pose; 2],
        with_active: bool,
        mut visit: impl FnMut(u32, &Collider) -> f32,
    ) {
        let state = &self.states[collider.body as usize];
        let translation = (path[1].position - path[0].position).as_vec3();
        let turned = Pose { position: path[0].position, rotation: path[1].rotation };
        let [start, end] = [path[0], turned].map(|pose| collider.settings.shape.bounds(&collider.pose(&pose)));
        let sine = (path[1].rotation * path[0].rotation.conjugate()).xyz().length();
        let bulge = sine * sine * (state.radius + state.local_centre.length());
        let bounds = start.union(&end).grown(bulge + SLOP);
        let (origin, half_extents) =
            ((bounds.min.as_dvec3() + bounds.max.as_dvec3()) * 0.5, (bounds.max - bounds.min) * 0.5);
        let mut limit = 1.0;
        for tree in [&self.broad_phase.resting, &self.broad_phase.active].into_iter().take(1 + usize::from(with_active))
        {
            tree.cast(origin, translation, half_extents, limit, |id| {
                limit = visit(id, &self.colliders[id]);
                limit
            });
        }
    }
}
