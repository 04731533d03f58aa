//! The workers' half: the step and its stages.
//!
//! Each folder is a part that owns its data, and imports only from those above it in this list.
//!
//! | Part | Owns |
//! |---|---|
//! | `world` | bodies, their states, colliders and joints |
//! | `collision` | the trees, pairs and contacts |
//! | `mechanisms` | the sets of jointed bodies, and their direct solve |
//! | `vehicles` | wheels, and all that drives them |
//! | `solver` | the sub-steps, which turn contacts and joints into velocities and poses |
//! | `graph` | who is awake, and the islands |
//! | `volumes` | which volumes each body is in |
//! | `carriers` | what each body travels with |
//! | `kinematics` | targets and attachments |
//! | `shoves` | the momentum that characters take from dynamic bodies |
//! | `grips` | the props that hands carry |
//! | `breakables` | the opening and closing of breaches |
//! | `continuous` | the sweeps and impacts of fast bodies |
//! | `cloth` | cloths |
//! | `reports` | what the scene is told |
//!
//! Only this file, `step` and the two in `writes` see all the parts. They hand each what it needs, in order.
//!
//! Only awake bodies, and the pairs and constraints that touch them, are visited in a step. A parallel stage never
//! changes a shared structure: its blocks list what they found, and the leading thread applies the lists in order.
//! So nothing depends on the number of threads.

mod breakables;
mod carriers;
mod cloth;
mod collision;
mod continuous;
mod graph;
mod grips;
mod kinematics;
mod mechanisms;
mod outputs;
mod reports;
mod shoves;
mod solver;
mod step;
mod stopwatch;
mod union_find;
mod vehicles;
mod volumes;
mod world;
mod writes;

use crate::base::{BodyIndex, Census, CloneInPlace, Flaw, Image, IndexSet, IndexVec, shed_spare_memory};
use crate::exchange::{
    BodyProspect, Commands, ContactMark, Progress, Prospect, Results, StepEvent, Summary, ZoneMarker,
};
use crate::jobs::Team;
use crate::math::SimdLevel;
use cloth::Surroundings;
use stopwatch::Stopwatch;

/// Everything that the steps work on. A snapshot is a clone.
#[derive(CloneInPlace, Image)]
#[audited]
pub(crate) struct Simulation {
    level: SimdLevel,
    world: world::World,
    collision: collision::Collision,
    vehicles: vehicles::Vehicles,
    solver: solver::Solver,
    activities: graph::Activities,
    islands: graph::Islands,
    sleep: graph::Sleep,
    soundings: volumes::Soundings,
    carriers: carriers::Carriers,
    kinematics: kinematics::Kinematics,
    shoves: shoves::Shoves,
    grips: grips::Grips,
    breakables: breakables::Breakables,
    continuous: continuous::Continuous,
    cloths: cloth::Cloths,
    contact_reports: reports::ContactReports,
    census: Census,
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
            vehicles: Default::default(),
            solver: Default::default(),
            activities: Default::default(),
            islands: Default::default(),
            sleep: Default::default(),
            soundings: Default::default(),
            carriers: Default::default(),
            kinematics: Default::default(),
            shoves: Default::default(),
            grips: Default::default(),
            breakables: Default::default(),
            continuous: Default::default(),
            cloths: Default::default(),
            contact_reports: Default::default(),
            census: Default::default(),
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
        let mut summaries = results.earlier_summaries.iter_mut();
        for (place, (input, output)) in commands.steps.iter().zip(&mut results.steps).enumerate() {
            self.step(team, commands, input, output, &mut watch);
            // Whether or not the tree is published now, so that its shape is the same in every sync mode.
            self.collision.maintain_trees();
            let summary = if place + 1 == commands.steps.len() { Some(&mut results.summary) } else { summaries.next() };
            summary.into_iter().for_each(|summary| self.summarise(summary));
            if self.census.is_trim_due(1) | self.census.has_settled(self.world.awake.len()) {
                self.trim();
            }
            output.times = watch.take(team);
        }
        commands.clear();
    }

    fn summarise(&mut self, summary: &mut Summary) {
        summary.tree_changed = self.collision.publish_tree(&mut summary.active_tree);
        summary.counts = reports::count(&self.world, &self.activities, &self.islands, self.heap_bytes());
    }

    /// Gives back the memory of what has gone or settled. It comes at the end of a step, when no list names anything destroyed.
    fn trim(&mut self) {
        self.world.trim();
        self.collision.trim(&mut self.world);
        self.activities.trim(&mut self.world);
        self.islands.trim();
        self.carriers.trim(&self.world);
        self.kinematics.trim();
        self.vehicles.trim();
        shed_spare_memory(&mut self.solver);
        shed_spare_memory(&mut self.sleep);
        shed_spare_memory(&mut self.soundings);
        shed_spare_memory(&mut self.shoves);
        shed_spare_memory(&mut self.grips);
        shed_spare_memory(&mut self.continuous);
        shed_spare_memory(&mut self.contact_reports);
        shed_spare_memory(&mut self.events);
        let fitter = self.world.fitter();
        self.world.fit_tables(fitter);
        self.collision.fit_tables(fitter);
        self.activities.fit_tables(fitter);
        self.islands.fit_tables(fitter);
    }

    /// What no part can check by itself.
    fn audit(&self) -> Result<(), Flaw> {
        self.carriers.audit(&self.world)
    }

    /// Becomes `loaded`, but for the SIMD level, which belongs to the machine.
    pub fn adopt(&mut self, loaded: Self) {
        *self = Self { level: self.level, ..loaded };
    }

    /// Applies the writes with no step, and leaves `commands` empty. The next step is `seconds` long.
    pub fn take_writes_early(&mut self, commands: &mut Commands, seconds: f64) {
        self.world.seconds = seconds as f32;
        self.apply_writes(commands);
        commands.clear();
        self.activities.drop_repeated_changes();
        self.collision.drop_repeated_searches();
        self.vehicles.drop_repeated_placings();
    }

    /// For a copy that is being saved: applies the writes, and tells what a step of `seconds` would then begin with.
    pub fn foresee(mut self, mut commands: Commands, seconds: f64) -> Prospect {
        if !commands.writes.is_empty() {
            self.take_writes_early(&mut commands, seconds);
            self.find_touches();
        }
        let Self { level, world, collision, vehicles, activities, shoves, grips, cloths, .. } = &mut self;
        let mut progress = Progress {
            passages: collision.passages(),
            breaches: world.breaches.iter().map(|((collider, breaker), body)| (collider, breaker, body)).collect(),
            slides: shoves.progress(),
            vehicles: vehicles.progress(),
            cloths: cloths.progress(&Surroundings::new(*level, world, collision.broad_phase(), activities.range())),
            ..Progress::default()
        };
        grips.note_progress(&mut progress);
        let mut bodies = IndexVec::new();
        bodies.extend(world.bodies.indices().map(|body| BodyProspect {
            state: world.states[body].published(),
            activity: world.bodies[body].activity,
            lean: world.leans[body],
            is_put_to_sleep: world.bodies[body].is_forced_asleep,
        }));
        let (observers, observer_distance) = activities.range().observers();
        Prospect { bodies, observers: observers.to_vec(), observer_distance, progress }
    }

    /// How long the body has been still for.
    pub fn still_seconds(&self, body: BodyIndex) -> f32 {
        self.world.states.get(body).map_or(0.0, |state| state.still_seconds)
    }

    /// Adds the points at which pairs touch, for debug drawing.
    pub fn mark_contacts(&self, include_asleep: bool, marks: &mut Vec<ContactMark>) {
        reports::mark_contacts(&self.world, &self.collision, include_asleep, marks);
    }

    /// What a clone holds, which lacks the scratch of the solver and of the continuous stage.
    pub fn kept_bytes(&self) -> usize {
        let graph = self.activities.heap_bytes() + self.islands.heap_bytes();
        self.world.heap_bytes()
            + self.collision.heap_bytes()
            + graph
            + self.vehicles.heap_bytes()
            + self.cloths.heap_bytes()
    }

    fn heap_bytes(&self) -> usize {
        let scratch = self.collision.scratch_bytes() + self.solver.heap_bytes() + self.continuous.heap_bytes();
        self.kept_bytes() + scratch + self.carriers.heap_bytes()
    }
}
