//! The parts that a character's body is moved through.

use crate::base::BodyIndex;
use crate::simulation::collision::Collision;
use crate::simulation::graph::Activities;
use crate::simulation::kinematics::Kinematics;
use crate::simulation::world::World;
use glam::Vec3;

pub(in crate::simulation) struct Stage<'a> {
    pub world: &'a mut World,
    pub collision: &'a mut Collision,
    pub activities: &'a mut Activities,
    pub kinematics: &'a mut Kinematics,
}

impl Stage<'_> {
    pub(super) fn divert(&mut self, body: BodyIndex, start: Vec3, end: Vec3) {
        if (start, end) != (Vec3::ZERO, Vec3::ZERO) {
            self.kinematics.divert(self.world, self.collision, self.activities, body, [start, end]);
        }
    }
}
