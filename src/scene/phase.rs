//! The kinematic phase: the work that belongs to a frame and not to a step, and so runs on the host's thread.
//!
//! Attachments follow their parents, characters move, and sensors report, so that the host sees all three in the frame
//! that caused them. When a frame closes, what was given in it is stamped with its time, for the steps to share out.

use super::Scene;
use super::characters::{Closing, Sight, Timing};
use super::moment::Span;
use super::sensors::Probe;
use crate::base::{BodyIndex, Frame, Interval, Now};

/// A character that moves disturbs its neighbours. This many rounds of that are followed in one phase.
const ROUNDS: usize = 4;

impl Scene {
    /// The kinematic phase. It costs time only for what has moved since the last one.
    pub fn update_kinematics(&mut self, now: Now) {
        self.run_phase(now, Closing::Nothing);
    }

    fn run_phase(&mut self, now: Now, closing: Closing) {
        let before = std::mem::replace(&mut self.looked_at, now);
        self.kinematics.begin_phase(now.posed);
        self.find_ground_of_placed();
        self.move_characters(Timing { before, now, closing });
        self.trees.maintain();
        let probe = Probe::new(&self.store, &self.kinematics, &self.cargo, Span::completed(before, now));
        self.events.count_round();
        self.sensors.update(&probe, &self.trees, &mut self.pairs, &mut self.events);
        self.kinematics.end_phase();
        self.draw_props(true);
    }

    pub(super) fn find_ground_of_placed(&mut self) {
        self.place_chains();
        if self.characters.spread_newcomers(&mut self.store, &mut self.kinematics, &self.cargo, &self.trees) {
            self.place_chains();
            self.trees.maintain();
        }
        self.characters.find_ground_of_placed(&mut self.store, &mut self.kinematics, &self.cargo, &self.trees);
        self.place_chains();
    }

    /// Each character meets the others, and what hangs from them, where the moves before its own have left them.
    fn move_characters(&mut self, timing: Timing) {
        let Self { store, kinematics, cargo, trees, characters, .. } = self;
        characters.begin_phase(Sight { store, kinematics, cargo, trees }, timing);
        for round in 0..ROUNDS {
            let Self { store, kinematics, cargo, trees, characters, .. } = self;
            characters.begin_round(Sight { store, kinematics, cargo, trees }, round == 0);
            while let Some(body) = self.characters.next_due() {
                if self.characters.prepare_move(&mut self.store, &mut self.kinematics, body) {
                    self.move_character(body, round == 0);
                }
                self.place_chains();
            }
        }
        self.characters.end_phase(&self.store, &self.kinematics);
    }

    fn move_character(&mut self, body: BodyIndex, is_first_round: bool) {
        let Self { store, kinematics, cargo, trees, characters, .. } = self;
        let plan = characters.plan_move(Sight { store, kinematics, cargo, trees }, body, is_first_round);
        if plan.changes_support {
            let velocity = self.store.state(body).linear_velocity;
            let before = self.drawn().character_soon(body, velocity);
            self.characters.change_support(&mut self.store, &mut self.kinematics, &plan);
            self.broadcast_changes();
            if !self.characters.get(body).is_new() {
                let shift = (before - self.drawn().character_soon(body, velocity)).as_vec3();
                let landing = if plan.is_grounded() { 0.0 } else { f32::INFINITY };
                self.drawing.hand_over_character(&self.store, body, shift, plan.up(), landing);
            }
        }
        self.characters.make_move(&mut self.store, &mut self.kinematics, &plan);
    }

    /// Closes a frame: the poses and forces given in it get its interval.
    pub fn stamp_frame(&mut self, frame: Frame, now: Now) {
        self.kinematics.begin_phase(now.posed);
        self.find_berths();
        self.run_phase(now, Closing::Frame);
        self.kinematics.stamp_frame(&self.store, frame.poses);
        self.cloths.stamp_targets(frame.poses);
        self.forces.stamp(frame.forces);
        self.characters.stamp(frame.poses);
        self.sensors.stamp(frame.poses.end);
        self.store.count_frame();
    }

    /// What the before-step hooks moved gets there at the end of their step.
    pub fn stamp_hook_moves(&mut self, step: Interval, now: Now) {
        self.store.set_in_hook(true);
        self.find_berths();
        self.run_phase(now, Closing::Hooks);
        self.store.set_in_hook(false);
        self.cloths.stamp_targets(step);
    }

    pub(super) fn find_berths(&mut self) {
        self.place_chains();
        self.arrivals.find_berths(&self.store, &self.kinematics, &self.trees, &mut self.cargo);
    }
}
