//! The store's side of the exchange with the simulation: commands go out with some steps, and their results come in.

use super::Store;
use super::change::Change;
use crate::base::{BodyIndex, Step, shrink_after_flood};
use crate::exchange::{
    Activity, BodySettings, ClothCommands, Commands, Force, Results, StepInput, StepResults, Target, Write,
};
use glam::Vec3;

/// Fewer writes than this can wait for a step however long that takes.
const BACKLOG_WRITES: usize = 1024;
/// More than any frame rate puts between two steps. Handing writes over early changes which slots are used next.
const BACKLOG_FRAMES: u32 = 256;

impl Store {
    /// For the step that is being added.
    pub(in crate::scene) fn send_target(&mut self, target: Target) {
        self.commands.targets.push(target);
    }

    /// For the step that is being added.
    pub(in crate::scene) fn send_force(&mut self, force: Force) {
        self.commands.forces.push(force);
    }

    pub fn cloth_commands(&mut self) -> &mut ClothCommands {
        &mut self.commands.cloth
    }

    /// Adds a step to the commands, with the targets and forces that were sent since the one before.
    pub(in crate::scene) fn add_step(&mut self, step: Step) {
        let Commands { steps, targets, forces, .. } = &mut self.commands;
        let (first_target, first_force) = steps.last().map_or((0, 0), |last| (last.targets.end, last.forces.end));
        let (targets, forces) = (first_target..targets.len(), first_force..forces.len());
        steps.push(StepInput { number: step.number, seconds: step.seconds(), targets, forces });
        self.progress.running.push(step);
    }

    /// Swaps the commands into `commands`, which is empty. From here on, the slots of what was removed can be reused.
    pub(in crate::scene) fn hand_over(&mut self, commands: &mut Commands) {
        debug_assert!(self.log.is_empty(), "the log names slots that are about to be reused");
        self.progress.idle_frames = 0;
        self.progress.origin_shifts.clear();
        std::mem::swap(&mut self.commands, commands);
        shrink_after_flood(&mut self.commands.writes, commands.writes.len());
        shrink_after_flood(&mut self.commands.targets, commands.targets.len());
        shrink_after_flood(&mut self.commands.forces, commands.forces.len());
        self.bodies.recycle();
        self.colliders.recycle();
        self.joints.slots.recycle();
    }

    pub(in crate::scene) fn count_frame(&mut self) {
        self.progress.idle_frames = self.progress.idle_frames.saturating_add(1);
    }

    /// Whether writes have piled up in frames that start no step, as they do in a paused editor.
    pub fn has_backlog(&self) -> bool {
        self.progress.idle_frames >= BACKLOG_FRAMES && self.commands.writes.len() >= BACKLOG_WRITES
    }

    /// In use or not.
    pub(in crate::scene) fn body_slots(&self) -> usize {
        self.bodies.slot_count()
    }

    /// Swaps spare buffers into `results`, for the steps that were just handed over.
    pub(in crate::scene) fn lend_buffers(&mut self, results: &mut Results) {
        let steps = self.progress.running.len().min(results.steps.len());
        self.history.lend_buffers(&mut results.steps[..steps]);
    }

    /// Goes before the results of some of the steps in flight.
    pub(in crate::scene) fn begin_results(&mut self) {
        self.lift_edits();
    }

    /// Moves a body and its past as its carrier's jump did, so that the jump is not drawn as motion.
    pub(in crate::scene) fn shift_history(&mut self, body: BodyIndex, displacement: Vec3) {
        self.history.keep(body).position += displacement.as_dvec3();
        self.history.edit_past(body, |state| state.position += displacement.as_dvec3());
    }

    /// Takes the states and the joints' reactions of the next step in flight.
    pub(in crate::scene) fn complete_step(&mut self, step: Step, results: &mut StepResults) {
        self.history.append(results, step.end_seconds, step.seconds());
        self.progress.completed = step.number;
        for &(joint, reaction) in &results.reactions {
            self.joints.reactions[joint] = reaction;
        }
    }

    /// Takes in that a step has disabled the body.
    pub(in crate::scene) fn fail_body(&mut self, body: BodyIndex) {
        let settings = self.body_settings.share(BodySettings { is_enabled: false, ..self.body_settings(body) });
        self.bodies[body].settings = settings.clone();
        if self.bodies.is_alive(body) {
            // Settings written while the step ran would enable the body again.
            self.send(Write::SetBodySettings { body, settings });
        }
        self.record(Change::Failed(body));
    }

    /// Takes in one change of activity, and returns the activity before. A step may report several for a body.
    pub(in crate::scene) fn report_activity(&mut self, body: BodyIndex, activity: Activity) -> Activity {
        std::mem::replace(&mut self.bodies[body].activity, activity)
    }

    /// Follows all of a step's changes of activity. A body that has stopped keeps its state past that step's buffer.
    pub(in crate::scene) fn settle(&mut self, body: BodyIndex) {
        let activity = self.bodies[body].activity;
        if activity != Activity::Awake {
            let state = self.history.keep(body);
            if activity == Activity::Asleep {
                (state.linear_velocity, state.angular_velocity) = (Vec3::ZERO, Vec3::ZERO);
            }
        }
        self.record(Change::ActivityChanged(body));
    }

    /// Follows the results of that many `steps`. The edits are laid next.
    pub(in crate::scene) fn end_results(&mut self, steps: usize) {
        self.progress.running.drain(..steps);
        if self.progress.is_running() { self.echoes.pause_run() } else { self.echoes.end_run(&self.history) }
    }

    /// Sets the instant that interpolation shows. The history lets go of the steps before it.
    pub(in crate::scene) fn show(&mut self, seconds: f64) {
        self.history.show(seconds);
    }
}
