//! Gives the bodies of a loaded world, which are all awake, the activities that they had.

use super::activities::Activities;
use super::sleep::Sleep;
use crate::exchange::{Activity, BodyResumption, Motion};
use crate::simulation::collision::Collision;
use crate::simulation::world::World;
use crate::simulation::world::joints::JointWalk;

impl Activities {
    /// One that a body cannot have leaves it awake. Until `Sleep::finish_resuming`, those that rest do not wake each other.
    pub fn resume(&mut self, world: &mut World, collision: &mut Collision, bodies: &[BodyResumption]) {
        for &BodyResumption { body, activity, known_activity, has_moved, lean, .. } in bodies {
            (world.bodies[body].is_cold, world.leans[body]) = (has_moved && world.is_dynamic(body), lean);
            let (record, state) = (&world.bodies[body], &world.states[body]);
            let is_still = [state.linear_velocity, state.angular_velocity] == [glam::Vec3::ZERO; 2];
            let is_possible = match activity {
                Activity::Asleep => is_still && (world.settings.enable_sleep || record.motion != Motion::Dynamic),
                Activity::OutOfRange => record.is_free(),
                Activity::Awake | Activity::Inert => false,
            };
            if is_possible && record.can_move() {
                self.set(world, collision, body, activity);
            }
            let record = &mut world.bodies[body];
            record.is_unreported = false;
            if record.activity != known_activity {
                self.report(body, record);
            }
        }
        self.has_cold = true;
        self.drop_repeated_changes();
        self.range.look_again();
        self.wake_partners(world, collision, bodies);
        world.bodies.iter_mut().for_each(|body| body.is_forced_asleep = !body.is_awake());
    }

    /// Whether a body that `is_cold` has come into the step since the last call.
    pub fn take_has_cold(&mut self) -> bool {
        std::mem::take(&mut self.has_cold)
    }

    /// A mechanism is in the step whole or not at all.
    fn wake_partners(&mut self, world: &mut World, collision: &mut Collision, bodies: &[BodyResumption]) {
        for &BodyResumption { body, .. } in bodies {
            let mut joints = JointWalk::of(body, &world.joints);
            while let Some(other) = joints.next_partner(&world.joints, &world.bodies) {
                if world.is_dynamic(body) && world.bodies[body].is_awake() && world.is_dynamic(other) {
                    self.wake(world, collision, other);
                }
            }
        }
    }
}

impl Sleep {
    /// Once the contacts are found.
    pub fn finish_resuming(&mut self, world: &mut World, bodies: &[BodyResumption]) {
        world.bodies.iter_mut().for_each(|body| body.is_forced_asleep = false);
        for &BodyResumption { body, is_put_to_sleep, has_moved, .. } in bodies {
            if is_put_to_sleep {
                self.mark_forced(world, body);
            }
            world.states[body].travel += if has_moved { f64::MIN_POSITIVE } else { 0.0 };
        }
    }
}
