//! Moves a character by its script.

use super::course::Course;
use super::thing::Script;
use crate::shape::single;
use crate::support::*;

pub fn state_of(solver: Solver, character: TactusBodyId) -> TactusCharacterState {
    sized(|state, size| unsafe { tactus_get_character_state(solver.raw, character, state, size) })
}

pub struct Pilot {
    body: TactusBodyId,
    script: Script,
    course: Course,
    time: f64,
    climb: f32,
}

impl Pilot {
    pub fn new(body: TactusBodyId, script: &Script, course: Course) -> Self {
        Self { body, script: script.clone(), course, time: 0.0, climb: 0.0 }
    }

    pub fn steer(&mut self, solver: Solver, seconds: f64) {
        let walk = if self.script.walks.contains(&self.time) { self.script.walk } else { DVec3::ZERO };
        let input = single((self.course.pose(self.time).rotation * walk).with_y(0.0));
        let wants_to_jump = self.script.jumps_at.take_if(|time| *time <= self.time).is_some();
        self.time += seconds;
        self.move_as_in_the_manual(solver, input, wants_to_jump, seconds as f32);
    }

    /// See docs/characters.md, "Moving it yourself".
    fn move_as_in_the_manual(&mut self, solver: Solver, input: TactusVec3, wants_to_jump: bool, dt: f32) {
        let (state, mut velocity) = (state_of(solver, self.body), input);
        if state.ground_state == TACTUS_GROUND_STATE_ON_GROUND {
            self.climb = if wants_to_jump { 5.0 } else { 0.0 };
        } else {
            velocity.x += state.ground_velocity.x;
            velocity.y += state.ground_velocity.y;
            velocity.z += state.ground_velocity.z;
        }
        velocity.y += self.climb - 0.5 * 9.81 * dt;
        self.climb -= 9.81 * dt;
        ok(tactus_move_character(solver.raw, self.body, v(velocity.x * dt, velocity.y * dt, velocity.z * dt)));
    }
}
