//! Takes islands out of the step: those that have come to rest, and those that no observer is near.
//!
//! An island leaves whole or not at all. A body that slept alone would be a wall to those that lean on it.

use super::activities::Activities;
use super::islands::Islands;
use crate::base::{BodyIndex, CloneInPlace, Image};
use crate::exchange::{Activity, Motion, Rest};
use crate::simulation::collision::{Collision, EdgeWalk};
use crate::simulation::world::World;
use crate::simulation::world::joints::JointWalk;
use glam::Vec3;

/// Bodies, past half of those awake, that leave the step at once when a whole level settles.
const MASS_EXIT: usize = 2048;

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Sleep {
    /// Bodies that are marked `is_forced_asleep`.
    forced: Vec<BodyIndex>,
    /// By island: whether it stays in the step.
    #[scratch]
    stays: Vec<bool>,
    /// The bodies that are about to leave.
    #[scratch]
    leaving: Vec<BodyIndex>,
}

impl Sleep {
    /// Chooses the islands that have been still for long enough, and gives their bodies. `put_to_sleep` follows.
    pub fn find_still_islands(
        &mut self,
        world: &World,
        activities: &Activities,
        islands: &mut Islands,
    ) -> &[BodyIndex] {
        if world.settings.enable_sleep {
            self.stays.clear();
            self.stays.extend(islands.are_driven());
            self.choose(world, islands, |index| !activities.is_ready_to_sleep(world, index));
        }
        &self.leaving
    }

    /// Puts to sleep the islands that were found still, and the kinematic bodies that have stopped.
    pub fn put_to_sleep(&mut self, world: &mut World, collision: &mut Collision, activities: &mut Activities) {
        self.forced.drain(..).for_each(|index| world.bodies[index].is_forced_asleep = false);
        self.leaving.iter().for_each(|&index| world.states[index].stop());
        self.leave(world, collision, activities, Activity::Asleep);
        for place in (0..world.awake.kinematic().len()).rev() {
            let index = world.awake.kinematic()[place];
            if world.states[index].top_speed() == 0.0 && world.states[index].angular_velocity == Vec3::ZERO {
                activities.set(world, collision, index, Activity::Asleep);
            }
        }
    }

    /// Suspends what is far from every observer, unless it `is_kept` by other means, and adds its dynamic bodies to
    /// `suspended`. Returns whether there was any such body.
    pub fn suspend_out_of_range(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
        islands: &mut Islands,
        is_kept: impl Fn(&World, BodyIndex) -> bool,
        suspended: &mut Vec<BodyIndex>,
    ) -> bool {
        if !activities.range.has_observers() {
            return false;
        }
        let before = world.awake.len();
        self.stays.clear();
        self.stays.resize(islands.are_driven().len(), false);
        self.choose(world, islands, |index| is_kept(world, index) || activities.range.keeps(world, index));
        suspended.extend(&self.leaving);
        self.leave(world, collision, activities, Activity::OutOfRange);
        for place in (0..world.awake.kinematic().len()).rev() {
            let index = world.awake.kinematic()[place];
            let mut stays = || is_kept(world, index) || activities.range.keeps(world, index);
            if world.bodies[index].motion == Motion::Velocity && !stays() {
                activities.set(world, collision, index, Activity::OutOfRange);
            }
        }
        activities.range.maintain();
        world.awake.len() < before
    }

    /// Lists the bodies of each island that is not yet known to stay, and has no body for which `keeps` holds.
    fn choose(&mut self, world: &World, islands: &mut Islands, mut keeps: impl FnMut(BodyIndex) -> bool) {
        let members = || world.awake.dynamic().iter().zip(islands.island_of());
        for (&index, &island) in members() {
            self.stays[island as usize] = self.stays[island as usize] || keeps(index);
        }
        self.leaving.extend(members().filter(|&(_, &island)| !self.stays[island as usize]).map(|(&index, _)| index));
        islands.note_retired(self.stays.iter().filter(|&&stays| !stays).count());
    }

    fn leave(&mut self, world: &mut World, collision: &mut Collision, activities: &mut Activities, activity: Activity) {
        if self.leaving.len() > world.awake.dynamic().len() / 2 + MASS_EXIT {
            // Both lists are in the same order.
            let mut leaving = self.leaving.iter().peekable();
            let staying = world.awake.dynamic().iter().filter(|body| leaving.next_if_eq(body).is_none());
            let staying: Vec<_> = staying.chain(world.awake.kinematic()).copied().collect();
            collision.begin_mass_exit(world, &staying);
        }
        while let Some(index) = self.leaving.pop() {
            activities.set(world, collision, index, activity);
        }
        collision.end_mass_exit();
    }

    /// Puts a body to sleep at the host's word, with the dynamic bodies that it touches or is jointed to.
    pub fn force(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
        index: BodyIndex,
    ) {
        let body = &world.bodies[index];
        if !world.settings.enable_sleep || !body.settings.is_enabled {
            return;
        }
        if !body.is_dynamic() {
            return self.hush(world, collision, activities, index);
        }
        self.force_one(world, collision, activities, index);
        while let Some(sleeper) = self.leaving.pop() {
            self.mark_forced(world, sleeper);
            let mut edges = EdgeWalk::of_body(&world.bodies[sleeper]);
            while let Some(edge) = edges.next(&world.colliders, collision.pairs()) {
                let pair = &collision.pairs()[edge.pair()];
                let other = pair.bodies[1 - edge.side()];
                if pair.is_touching() && world.bodies[other].is_dynamic() && world.bodies[other].is_awake() {
                    self.force_one(world, collision, activities, other);
                }
            }
            let mut joints = JointWalk::of(sleeper, &world.joints);
            while let Some(other) = joints.next_partner(&world.joints, &world.bodies) {
                if world.bodies[other].is_awake() {
                    self.force_one(world, collision, activities, other);
                }
            }
        }
    }

    /// Puts dynamic bodies as far on their way to sleep as they were. One that is jointed to a body that stays awake does too.
    pub fn resume(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
        rests: &[Rest],
    ) {
        let [awake, asleep] =
            [false, true].map(|is_asleep| rests.iter().filter(move |rest| rest.is_asleep == is_asleep));
        awake.clone().for_each(|rest| activities.wake(world, collision, rest.body));
        for &Rest { body, .. } in asleep.clone() {
            if world.bodies[body].can_move() {
                world.states[body].stop();
                activities.set(world, collision, body, Activity::Asleep);
                self.mark_forced(world, body);
            }
        }
        for &Rest { body, .. } in asleep {
            if world.joints.partners(body).any(|other| world.is_dynamic(other) && world.bodies[other].is_awake()) {
                activities.wake(world, collision, body);
            }
        }
        awake.for_each(|rest| world.states[rest.body].still_seconds = rest.still_seconds);
    }

    /// Before a step: wakes what the host has just put to sleep on a belt.
    pub fn wake_forced_on_belts(&self, world: &mut World, collision: &mut Collision, activities: &mut Activities) {
        for &index in &self.forced {
            if world.is_dynamic(index)
                && collision
                    .pairs_of_body(world, index)
                    .any(|pair| pair.is_touching() && pair.has_belt(&world.colliders))
            {
                activities.wake(world, collision, index);
            }
        }
    }

    /// A static body, or a kinematic one that stands still, comes with a sleeping level and does not wake it.
    fn hush(&mut self, world: &mut World, collision: &mut Collision, activities: &mut Activities, index: BodyIndex) {
        let state = &world.states[index];
        if [state.linear_velocity, state.angular_velocity] == [Vec3::ZERO; 2] {
            self.mark_forced(world, index);
            if world.bodies[index].is_awake() {
                activities.set(world, collision, index, Activity::Asleep);
            }
        }
    }

    pub(super) fn mark_forced(&mut self, world: &mut World, index: BodyIndex) {
        if !std::mem::replace(&mut world.bodies[index].is_forced_asleep, true) {
            self.forced.push(index);
        }
    }

    fn force_one(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
        index: BodyIndex,
    ) {
        world.states[index].stop();
        activities.set(world, collision, index, Activity::Asleep);
        self.leaving.push(index);
    }
}
