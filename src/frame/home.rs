//! Where the simulation is while no step runs, and debug drawing, which looks into it for contact points.

use super::Solver;
use super::run::Work;
use crate::exchange::ContactMark;
use crate::scene::{DebugLine, DebugView, Scene};

/// Contact points are kept for this many runs of steps after they were last drawn.
const MARKED_RUNS: u32 = 16;

/// Locked after the state, never before.
pub(super) struct Home {
    /// None while the workers have it.
    work: Option<Box<Work>>,
    marks: Vec<ContactMark>,
    marked_runs_left: u32,
    marks_include_asleep: bool,
}

impl Home {
    pub fn new(work: Box<Work>) -> Self {
        Self { work: Some(work), marks: Vec::new(), marked_runs_left: 0, marks_include_asleep: false }
    }

    pub fn work(&mut self) -> &mut Work {
        self.work.as_mut().expect("the last run was completed")
    }

    /// Before the scene's hand-over, which frees the slots of destroyed bodies.
    pub fn lend(&mut self, scene: &Scene) -> Box<Work> {
        if self.marked_runs_left > 0 {
            self.marked_runs_left -= 1;
            self.update_marks(scene);
        } else {
            self.marks = Vec::new();
        }
        self.work.take().expect("the last run was completed")
    }

    pub fn take_back(&mut self, work: Box<Work>) {
        self.work = Some(work);
    }

    fn update_marks(&mut self, scene: &Scene) {
        if let Some(work) = &self.work {
            self.marks.clear();
            work.simulation.mark_contacts(self.marks_include_asleep, &mut self.marks);
            self.marks.retain(|mark| mark.bodies.iter().all(|&body| scene.has_body(scene.body_id(body))));
        }
    }
}

impl Solver {
    pub fn with_debug_lines<T>(&self, view: &DebugView, take: impl FnOnce(&[DebugLine]) -> T) -> T {
        // Taken rather than locked, so that readers run side by side.
        let mut sketch = std::mem::take(&mut *self.sketch.lock());
        {
            let scene = &self.read().scene;
            scene.sketch(view, &mut sketch);
            if view.contacts {
                let mut home = self.home.lock();
                (home.marked_runs_left, home.marks_include_asleep) = (MARKED_RUNS, view.includes_asleep);
                home.update_marks(scene);
                scene.sketch_contacts(view, &home.marks, &mut sketch);
            }
        }
        let value = take(&sketch.lines);
        *self.sketch.lock() = sketch;
        value
    }
}
