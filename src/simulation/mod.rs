//! The workers' half: the step and its stages.
//!
//! Each folder is a part that owns its data, and imports only from those above it in this list.
//!
//! | Part | Owns |
//! |---|---|
//! | `world` | bodies, their states, colliders and joints |
//! | `collision` | the trees, pairs and contacts |
//! | `mechanisms` | the sets of jointed bodies, and their direct solve |
//! | `solver` | the sub-steps, which turn contacts and joints into velocities and poses |
//! | `graph` | who is awake, and the islands |
//! | `carriers` | what each body travels with |
//! | `kinematics` | targets and attachments |
//! | `shoves` | the momentum that characters take from dynamic bodies |
//! | `continuous` | the sweeps and impacts of fast bodies |
//! | `cloth` | cloths |
//! | `reports` | what the scene is told |
//!
//! Only this file, `step` and the two in `writes` see all the parts. They hand each what it needs, in order.
//!
//! Only awake bodies, and the pairs and constraints that touch them, are visited in a step. A parallel stage never
//! changes a shared structure: its blocks list what they found, and the leading thread applies the lists in order.
//! So nothing depends on the number of threads.

mod carriers;
mod cloth;
mod collision;
mod continuous;
mod graph;
mod kinematics;
mod mechanisms;
mod outputs;
mod reports;
mod shoves;
mod solver;
mod step;
mod stopwatch;
mod union_find;
mod world;
mod writes;

use crate::base::{BodyIndex, CloneInPlace, IndexSet};
use crate::exchange::{Commands, ContactMark, Results, StepEvent, Summary, ZoneMarker};
use crate::jobs::Team;
use crate::math::SimdLevel;
use stopwatch::Stopwatch;

/// Everything that the steps work on. A clone is a snapshot.
#[derive(CloneInPlace)]
pub(crate) struct Simulation {
    level: SimdLevel,
    world: world::World,
    collision: collision::Collision,
    solver: solver::Solver,
    activities: graph::Activities,
    islands: graph::Islands,
    sleep: graph::Sleep,
    carriers: carriers::Carriers,
    kinematics: kinematics::Kinematics,
    shoves: shoves::Shoves,
    continuous: continuous::Continuous,
    cloths: cloth::Cloths,
    contact_reports: reports::ContactReports,
    /// The bodies whose states have left the limits in this step. They are disabled at its end.
    failed: Vec<BodyIndex>,
    /// Since the last step's end.
    events: Vec<StepEvent>,
    /// Writes have changed whom these bodies, and their descendants, may meet. Each is looked at once, after the last.
    #[scratch]
    unfiltered: IndexSet<BodyIndex>,
}

impl Simulation {
    pub fn new(level: SimdLevel) -> Self {
        Self {
            level,
            world: Default::default(),
            collision: Default::default(),
            solver: Default::default(),
            activities: Default::default(),
            islands: Default::default(),
            sleep: Default::default(),
            carriers: Default::default(),
            kinematics: Default::default(),
            shoves: Default::default(),
            continuous: Default::default(),
            cloths: Default::default(),
            contact_reports: Default::default(),
            failed: Vec::new(),
            events: Vec::new(),
            unfiltered: IndexSet::default(),
        }
    }

    /// Applies the writes, runs the steps (at least one) and leaves `commands` empty.
    pub fn run(&mut self, team: &Team, commands: &mut Commands, results: &mut Results, zones: ZoneMarker) {
        let mut watch = Stopwatch::start(zones);
        reports::prepare(results, commands.steps.len(), commands.summarises_each_step);
        self.world.seconds = commands.steps.first().map_or(self.world.seconds, |step| step.seconds as f32);
        watch.other(c"writes", || self.apply_writes(commands));
        let mut summaries = results.earlier_summaries.iter_mut().take(commands.steps.len().saturating_sub(1));
        for (input, output) in commands.steps.iter().zip(&mut results.steps) {
            self.step(team, commands, input, output, &mut watch);
            // Whether or not the tree is published now, so that its shape is the same in every sync mode.
            self.collision.maintain_trees();
            summaries.next().into_iter().for_each(|summary| self.summarise(summary));
            output.times = watch.take();
        }
        self.summarise(&mut results.summary);
        if let Some(last) = results.steps[..results.step_count].last_mut() {
            last.times.other += watch.take().other;
        }
        commands.clear();
    }

    fn summarise(&mut self, summary: &mut Summary) {
        summary.tree_changed = self.collision.publish_tree(&mut summary.active_tree);
        summary.counts = reports::count(&self.world, &self.activities, &self.islands, self.heap_bytes());
    }

    /// Applies the writes with no step, and leaves `commands` empty. The next step is `seconds` long.
    pub fn take_writes_early(&mut self, commands: &mut Commands, seconds: f64) {
        self.world.seconds = seconds as f32;
        self.apply_writes(commands);
        commands.clear();
        self.activities.drop_repeated_changes();
        self.collision.drop_repeated_searches();
    }

    /// Adds the points at which pairs touch, for debug drawing.
    pub fn mark_contacts(&self, include_asleep: bool, marks: &mut Vec<ContactMark>) {
        reports::mark_contacts(&self.world, &self.collision, include_asleep, marks);
    }

    /// What a clone holds, which lacks the scratch of the solver and of the continuous stage.
    pub fn kept_bytes(&self) -> usize {
        let graph = self.activities.heap_bytes() + self.islands.heap_bytes();
        self.world.heap_bytes() + self.collision.heap_bytes() + graph + self.cloths.heap_bytes()
    }

    fn heap_bytes(&self) -> usize {
        self.kept_bytes() + self.solver.heap_bytes() + self.continuous.heap_bytes()
    }
}
