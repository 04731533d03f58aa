//! The writes to a body.

use crate::base::limits::{MAX_SPEED, MAX_SPIN};
use crate::base::{BodyIndex, Shared};
use crate::exchange::{Activity, BodySettings, Exemption, GripSetup, Mass, Motion, StepEvent};
use crate::math::{Pose, Real};
use crate::simulation::Simulation;
use crate::simulation::graph::waking;
use crate::simulation::solver::is_within_limits;
use crate::simulation::world::ColliderWalk;
use glam::Vec3;

impl Simulation {
    pub(super) fn create_body(&mut self, index: BodyIndex, motion: Motion, pose: Pose, settings: Shared<BodySettings>) {
        self.census.add();
        self.world.add_body(index, motion, pose, settings);
        self.collision.add_body(index);
        self.islands.add_body(index);
        self.kinematics.attach(&self.world, index);
        self.activities.add_body(&mut self.world, &mut self.collision, index);
        self.carriers.restart(&mut self.world, index);
    }

    pub(super) fn copy_motion(&mut self, index: BodyIndex, source: BodyIndex) {
        self.world.copy_motion(index, source);
        self.carriers.share(&mut self.world, index, source);
    }

    /// Its colliders and joints are already gone.
    pub(super) fn destroy_body(&mut self, index: BodyIndex) {
        self.activities.set(&mut self.world, &mut self.collision, index, Activity::Inert);
        self.kinematics.detach(index);
        self.shoves.remove(index);
        self.world.seated.remove(&index);
        self.grips.let_go(&mut self.world, index);
        self.vehicles.remove_body(&mut self.world, index);
        self.world.exemptions.remove_body(index);
        self.world.breaches.forget_body(index);
        self.world.volumes.ambiences.remove(&index);
        let body = &mut self.world.bodies[index];
        (body.motion, body.is_unreported, body.is_destroyed) = (Motion::Static, false, true);
        if !body.settings.is_enabled {
            // Or its failure would still be reported.
            body.settings = BodySettings { is_enabled: true, ..*body.settings }.into();
        }
        self.census.remove();
        self.carriers.restart(&mut self.world, index);
    }

    pub(super) fn set_motion(&mut self, index: BodyIndex, motion: Motion) {
        let was = self.world.bodies[index].motion;
        if was == motion {
            return;
        }
        self.activities.set(&mut self.world, &mut self.collision, index, Activity::Inert);
        self.kinematics.detach(index);
        self.vehicles.lift(&mut self.world, index);
        self.world.bodies[index].motion = motion;
        if motion == Motion::Static {
            self.world.states[index].stop();
        }
        self.update_centre(index);
        self.kinematics.attach(&self.world, index);
        self.refilter(index);
        // The ancestors of its descendants have changed too.
        self.unfiltered.insert(index);
        let Self { world, collision, activities, .. } = self;
        if was == Motion::Dynamic || motion == Motion::Dynamic {
            collision.follow_motion_of(world, index);
        }
        activities.start(world, collision, index);
        self.restart_joints(index);
        self.carriers.restart(&mut self.world, index);
    }

    pub(super) fn set_body_settings(&mut self, index: BodyIndex, settings: Shared<BodySettings>) {
        let was = self.world.set_body_settings(index, settings.clone());
        if was.is_enabled && !settings.is_enabled {
            self.disable(index);
        } else if !was.is_enabled && settings.is_enabled {
            self.enable(index);
        } else if was.gravity_scale != settings.gravity_scale
            || was.locked_linear_axes != settings.locked_linear_axes
            || was.locked_angular_axes != settings.locked_angular_axes
            || was.always_simulate != settings.always_simulate
            || settings.sleep_speed == 0.0
        {
            self.wake(index);
        }
    }

    fn enable(&mut self, index: BodyIndex) {
        let Self { world, collision, activities, .. } = self;
        activities.start(world, collision, index);
        let mut colliders = ColliderWalk::of(&world.bodies[index]);
        while let Some(id) = colliders.next(&world.colliders) {
            collision.add_collider(world, id);
        }
        self.restart_joints(index);
        self.carriers.restart(&mut self.world, index);
    }

    fn disable(&mut self, index: BodyIndex) {
        let Self { world, collision, activities, events, .. } = self;
        let mut colliders = ColliderWalk::of(&world.bodies[index]);
        while let Some(id) = colliders.next(&world.colliders) {
            waking::neighbours(world, collision, activities, id);
            collision.remove_collider(world, id, |end| events.push(end));
        }
        activities.set(world, collision, index, Activity::Inert);
        world.volumes.ambiences.remove(&index);
        self.vehicles.lift(world, index);
        self.restart_joints(index);
        self.carriers.restart(&mut self.world, index);
    }

    /// Takes a body whose state left the limits out of the world.
    pub(in crate::simulation) fn fail(&mut self, index: BodyIndex) {
        self.world.states[index].stop();
        self.set_body_settings(index, BodySettings { is_enabled: false, ..*self.world.bodies[index].settings }.into());
        self.events.push(StepEvent::BodyFailed { body: index });
    }

    pub(super) fn set_mass(&mut self, index: BodyIndex, mass: &Mass) {
        let body = &mut self.world.bodies[index];
        let axes = body.rotor.axes;
        if !body.set_mass(mass) {
            return;
        }
        self.update_centre(index);
        if axes != self.world.bodies[index].rotor.axes {
            self.world.measure(index);
        }
        self.wake(index);
    }

    /// `to` gives the new pose from the present one.
    pub(super) fn teleport(&mut self, index: BodyIndex, to: impl FnOnce(Pose) -> Pose) {
        let pose = to(self.world.states[index].pose());
        self.kinematics.teleport(&mut self.world, &mut self.collision, &mut self.activities, index, pose);
        self.carriers.restart(&mut self.world, index);
    }

    pub(super) fn set_velocity(&mut self, index: BodyIndex, linear: Vec3, angular: Vec3) {
        let (body, state) = (&self.world.bodies[index], &mut self.world.states[index]);
        if body.motion != Motion::Static && (state.linear_velocity, state.angular_velocity) != (linear, angular) {
            (state.linear_velocity, state.angular_velocity) = (linear, angular);
            self.wake(index);
            self.collision.update_bounds_of(&mut self.world, index);
        }
    }

    pub(super) fn apply_impulse(&mut self, index: BodyIndex, linear: Vec3, angular: Vec3) {
        let (body, state) = (&self.world.bodies[index], &self.world.states[index]);
        if body.is_dynamic() && body.settings.is_enabled {
            let (inverse_mass, inverse_inertia) = body.world_inverse_mass(state.rotation);
            let linear = state.linear_velocity + linear * inverse_mass;
            let angular = state.angular_velocity + inverse_inertia.matrix() * angular;
            if is_within_limits(linear, angular) {
                self.set_velocity(index, linear, angular);
            } else {
                self.fail(index);
            }
        }
    }

    /// The limits are applied here, since the body may have turned since the scene saw it.
    pub(super) fn blast(&mut self, index: BodyIndex, [linear, angular]: [Vec3; 2], max_speed: f32) {
        /// rad/s. Debris that spins faster shows nothing more, and costs sweeps.
        const MOST_SPIN: f64 = 100.0;
        let (body, state) = (&self.world.bodies[index], &self.world.states[index]);
        if body.is_dynamic() && body.settings.is_enabled {
            let ((inverse_mass, inverse_inertia), most) =
                (body.world_inverse_mass(state.rotation), f64::from(max_speed));
            let gain = linear.as_dvec3() * inverse_mass.as_dvec3();
            let share = (most / gain.length()).fmin(1.0);
            let spin = inverse_inertia.matrix().as_dmat3() * angular.as_dvec3() * share;
            let spin = spin.clamp_length_max(MOST_SPIN.fmin(most / f64::from(state.radius)));
            let [linear, angular] =
                [(state.linear_velocity, gain * share, MAX_SPEED), (state.angular_velocity, spin, MAX_SPIN)]
                    .map(|(old, gain, limit)| (old + gain.as_vec3()).clamp_length_max(old.length().fmax(limit as f32)));
            self.set_velocity(index, linear, angular);
        }
    }

    pub(in crate::simulation) fn wake(&mut self, index: BodyIndex) {
        self.activities.wake(&mut self.world, &mut self.collision, index);
    }

    pub(super) fn ignore(&mut self, bodies: [BodyIndex; 2], is_ignored: bool) {
        if self.world.exemptions.set(bodies, Exemption::Ignored, is_ignored) {
            self.unfiltered.insert(self.world.lesser_of(bodies));
        }
    }

    pub(super) fn set_seated(&mut self, index: BodyIndex, is_seated: bool) {
        _ = if is_seated { self.world.seated.insert(index) } else { self.world.seated.remove(&index) };
        self.shoves.stop(index);
        self.unfiltered.insert(index);
    }

    pub(super) fn grip(&mut self, index: BodyIndex, setup: GripSetup) {
        self.grips.take(&mut self.world, &mut self.unfiltered, index, setup);
    }

    pub(super) fn throw(&mut self, index: BodyIndex, holder: BodyIndex, centre: Vec3, [linear, angular]: [Vec3; 2]) {
        let hand = &self.world.states[holder];
        let velocity = hand.velocity_at(hand.rotation * (centre - hand.local_centre));
        self.set_velocity(index, velocity + linear, hand.angular_velocity + angular);
    }

    /// After a change to whom a body meets.
    pub(super) fn refilter(&mut self, index: BodyIndex) {
        waking::refilter_body(&mut self.world, &mut self.collision, &mut self.activities, index, &mut self.events);
    }

    pub(in crate::simulation) fn refilter_listed(&mut self) {
        let Self { world, collision, activities, kinematics, events, unfiltered, .. } = self;
        kinematics.for_each_below(unfiltered.members(), |body| {
            waking::refilter_body(world, collision, activities, body, events);
        });
        unfiltered.clear();
    }

    fn update_centre(&mut self, index: BodyIndex) {
        if let Some(shift) = self.world.update_centre(index) {
            self.collision.follow_centre_of(&mut self.world, index, shift);
        }
    }

    fn restart_joints(&mut self, index: BodyIndex) {
        self.world.joints.restart_around(index, &self.world.bodies);
        waking::partners(&mut self.world, &mut self.collision, &mut self.activities, index);
    }
}
