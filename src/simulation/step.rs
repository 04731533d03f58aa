//! One step, as a list of stages. Each call names the parts that it reads and those that it writes.

use super::Simulation;
use super::breakables;
use super::cloth::Surroundings;
use super::continuous::Closing;
use super::graph::waking;
use super::reports;
use super::shoves::{Shoves, Stage};
use super::solver::{SolverInput, SolverOutput};
use super::stopwatch::Stopwatch;
use super::volumes;
use super::world::joints::{Joint, JointSlot};
use crate::base::BodyIndex;
use crate::exchange::{Activity, ClothResults, Commands, StepEvent, StepInput, StepResults};
use crate::jobs::{AtomicRecords, Team};

/// With fewer, a tall stack moves by over a millimetre after a load. Each costs as much as a step's solve.
const REHEARSALS: usize = 8;

impl Simulation {
    pub(super) fn step(
        &mut self,
        team: &Team,
        commands: &Commands,
        input: &StepInput,
        output: &mut StepResults,
        watch: &mut Stopwatch,
    ) {
        let steps_left = commands.steps.last().map_or(0, |last| last.number - input.number);
        watch.other(c"inputs", || self.take_inputs(commands, input, output));
        watch.collision(c"contacts", || self.find_contacts(team));
        watch.other(c"islands", || {
            self.update_islands(team);
            self.collision.refresh_surfaces(&self.world);
            self.contact_reports.note_poses(&self.world, &self.collision);
        });
        watch.solve(c"solve", || {
            if self.activities.take_has_cold() {
                self.warm_up(team);
            }
            self.solve(team, false)
        });
        watch.integration(c"kinematic bodies", || {
            self.kinematics.advance(&mut self.world, self.continuous.fast_bodies(), &mut self.failed);
        });
        watch.collision(c"sweeps", || {
            self.follow_special_pairs();
            self.solve_impacts(team);
            self.shoves.settle(&mut self.world);
        });
        watch.integration(c"attachments", || {
            let Self { world, collision, activities, kinematics, carriers, .. } = self;
            kinematics.place_children(world, collision, activities);
            for body in carriers.carry_stowed(world, collision, activities) {
                kinematics.place_descendants(world, collision, activities, body);
            }
        });
        watch.collision(c"pairs", || self.update_pairs(team));
        watch.cloth(c"cloth", || self.step_cloth(team, steps_left, &mut output.cloth));
        watch.other(c"results", || {
            let Self { world, collision, shoves, contact_reports, events, .. } = self;
            contact_reports.report(world, collision, |pair| shoves.hidden_speed(pair), &mut output.contacts, events);
            reports::report_reactions(&self.world.joints, output);
            self.review_watched_joints(output);
            self.review_grips(output);
            self.update_sleep(team);
            self.vehicles.report(&self.world, output);
            self.carriers.report(&self.world, &mut output.boardings);
            output.events.append(&mut self.events);
            reports::report_bodies(team, &mut self.world, &mut self.activities, output);
            let (shoves, mut stage) = self.shoving();
            shoves.take_back_leads(&mut stage, &mut output.shoves);
        });
    }

    fn shoving(&mut self) -> (&mut Shoves, Stage<'_>) {
        let Self { world, collision, activities, kinematics, shoves, .. } = self;
        (shoves, Stage { world, collision, activities, kinematics })
    }

    /// Takes in the step's length, targets and forces, and wakes whom they concern.
    fn take_inputs(&mut self, commands: &Commands, input: &StepInput, output: &mut StepResults) {
        let Self { world, collision, activities, carriers, kinematics, shoves, cloths, .. } = self;
        let targets = &commands.targets[input.targets.clone()];
        world.seconds = input.seconds as f32;
        collision.follow_step_length(world);
        waking::bodies_in_range(world, collision, activities);
        kinematics.jump(world, collision, activities, carriers, targets, &mut output.jumped);
        kinematics.aim(world, collision, activities, targets);
        shoves.lend_leads(&mut Stage { world, collision, activities, kinematics });
        waking::dragged_sleepers(world, collision, activities);
        self.sleep.wake_forced_on_belts(world, collision, activities);
        carriers.resume_together(world, collision, activities);
        carriers.begin_step(world, collision, input.number);
        cloths.note_carriers(world);
        world.clear_loads();
        for force in &commands.forces[input.forces.clone()] {
            if world.add_load(force) {
                activities.wake(world, collision, force.body);
            }
        }
        self.grips.pull(world, collision, activities, kinematics, &mut output.jumped);
    }

    fn find_contacts(&mut self, team: &Team) {
        let Self { level, world, collision, activities, islands, carriers, kinematics, shoves, events, .. } = self;
        collision.review_crowds(world, events);
        collision.find_pairs_of_convoys(world);
        collision.find_pairs(team, world, events);
        if shoves.trade(&mut Stage { world, collision, activities, kinematics }) {
            collision.find_pairs(team, world, events);
        }
        collision.update_contacts(team, *level, world, islands);
        while let Some(touch) = collision.next_first_touch(world, events) {
            waking::by_touch(world, collision, activities, touch.bodies, touch.is_on_belt);
            islands.foresee_load(world, &touch);
            carriers.note_touch(world, &touch);
        }
        collision.mute_contacts(world);
    }

    /// Settles who is in the step. A body that wakes may bring a new contact with another sleeper into it.
    fn update_islands(&mut self, team: &Team) {
        self.soundings.stir(&mut self.world, &mut self.collision, &mut self.activities);
        self.rebuild_islands(team);
        while waking::by_hard_contacts(&mut self.world, &mut self.collision, &mut self.activities, &self.islands) {
            self.rebuild_islands(team);
        }
        let Self { world, collision, activities, islands, sleep, carriers, .. } = self;
        carriers.review(world, collision, islands);
        if carriers.suspend_together(world, collision, activities, islands, sleep) {
            self.rebuild_islands(team);
        }
        self.soundings.take(&mut self.world, &self.collision);
    }

    /// Lowers the wheels of each vehicle that is newly in the step. What they land on wakes, which may be another vehicle.
    fn lower_wheels(&mut self, team: &Team) {
        let Self { world, collision, activities, islands, vehicles, .. } = self;
        while vehicles.lower_wheels(team, world, collision.broad_phase()) {
            vehicles.drain_restless().for_each(|body| activities.wake(world, collision, body));
        }
        if vehicles.link(world) {
            islands.mark_stale();
        }
    }

    fn rebuild_islands(&mut self, team: &Team) {
        self.lower_wheels(team);
        let Self { world, collision, activities, islands, .. } = self;
        islands.find_mechanisms(world);
        if activities.take_changed() | collision.take_links_changed() | world.joints.links.take_changed() {
            islands.mark_stale();
        }
        islands.rebuild_if_stale(world, collision.contacts(), activities.roles());
    }

    /// Finds the forces that held bodies which were loaded without caches, or a stack would sag before it got them back.
    /// The step is rehearsed: each round keeps the forces, and puts the bodies back.
    #[cold]
    fn warm_up(&mut self, team: &Team) {
        let Self { world, activities, vehicles, .. } = self;
        let before = |&body: &BodyIndex| (body, world.states[body], world.leans[body], activities.dwells_mut()[body]);
        let (bodies, lowered): (Vec<_>, _) =
            (world.awake.dynamic().iter().map(before).collect(), vehicles.copy_lowered());
        let (failures, has_cold) = (self.failed.len(), bodies.iter().any(|own| self.world.bodies[own.0].is_cold));
        for _ in 0..if has_cold { REHEARSALS } else { 0 } {
            self.solve(team, true);
            let Self { world, collision, vehicles, activities, islands, continuous, failed, .. } = self;
            for &(body, state, lean, dwell) in &bodies {
                (world.states[body], world.leans[body], activities.dwells_mut()[body]) = (state, lean, dwell);
            }
            vehicles.put_back(&lowered);
            continuous.fast_bodies().clear();
            failed.truncate(failures);
            islands.rebuild_if_stale(world, collision.contacts(), activities.roles());
        }
        bodies.iter().for_each(|own| self.world.bodies[own.0].is_cold = false);
    }

    /// Solves and moves the awake dynamic bodies. Returns the share of the time that went into moving them.
    fn solve(&mut self, team: &Team, is_rehearsal: bool) -> f64 {
        let Self { level, world, collision, solver, activities, islands, continuous, failed, .. } = self;
        if islands.groups().is_empty() {
            return 0.0;
        }
        let (work, (moves, fast)) = (islands.work(), continuous.solver_records(world.awake.dynamic().len()));
        let has_locks = world.has_locks();
        let (mut contacts, mut surfaces) = collision.contact_records();
        let awake = world.awake.names();
        let (mut states, mut leans) = (world.states.write_only(&awake), world.leans.write_only(&awake));
        let (mut dwells, mut efforts) = (activities.dwells_mut().write_only(&awake), work.efforts.write_only(&awake));
        let input = SolverInput {
            level: *level,
            settings: &world.settings,
            seconds: world.seconds,
            has_locks,
            is_rehearsal,
            bodies: &world.bodies,
            colliders: &world.colliders,
            surfaces: (!surfaces.is_empty()).then(|| AtomicRecords::new(&mut surfaces)),
            loads: &world.loads,
            volumes: &world.volumes,
            mechanisms: work.mechanisms,
            vehicles: &self.vehicles,
            members: work.members,
        };
        let output = SolverOutput {
            states: &mut states,
            leans: &mut leans,
            dwells: &mut dwells,
            efforts: &mut efforts,
            moves,
            contacts: &mut contacts,
            joints: &mut world.joints,
            fast,
            failed,
            must_regroup: work.is_stale,
        };
        let share = solver.solve(team, work.groups, input, output);
        drop((contacts, surfaces, states, leans, dwells, efforts, awake));
        solver.drain_afloat(|(body, outcome)| {
            if !is_rehearsal {
                volumes::settle(world, collision, activities, body, outcome);
            }
        });
        // The impulses that made a body fail may not be finite, so they are not reported.
        for &body in failed.iter() {
            world.joints.forget_reactions_of(body);
            collision.forget_impulses_of(world, body);
        }
        share
    }

    /// Lets through what has asked a contact for more than it bears, and keeps awake what is on a belt.
    fn follow_special_pairs(&mut self) {
        let Self { world, collision, activities, islands, breakables, events, .. } = self;
        activities.keep_awake_on_belts(world, collision);
        let mut blows = breakables.find_breaks(world, collision, islands.mechanisms());
        self.vehicles.find_breaks(world, &mut blows);
        for blow in blows {
            events.extend(breakables::open(world, collision, activities, blow));
        }
    }

    fn solve_impacts(&mut self, team: &Team) {
        let Self { level, world, collision, activities, islands, continuous, contact_reports, failed, events, .. } =
            self;
        if !continuous.has_work(world, collision, islands.mechanisms()) {
            return;
        }
        continuous.solve_impacts(team, world, collision, islands.mechanisms());
        self.grips.note_struck(continuous.struck());
        continuous.apply(world, collision, activities, failed);
        contact_reports.note_impacts(world, collision, continuous.take_impact_points());
        events.extend(continuous.take_breaks().filter_map(|blow| breakables::open(world, collision, activities, blow)));
        // An impact may have woken a mechanism.
        if world.joints.links.has_changed() {
            islands.find_mechanisms(world);
        }
        continuous.finish(Closing { team, level: *level, world, collision, mechanisms: islands.mechanisms() });
    }

    /// With all bodies in place: finds the pairs for the next step, and the sensors' overlaps for this one.
    fn update_pairs(&mut self, team: &Team) {
        let Self { world, collision, breakables, continuous, events, .. } = self;
        collision.update_bounds(team, world);
        breakables.close_left(world);
        collision.find_pairs(team, world, events);
        collision.update_sensors(world, continuous.take_crossings().as_slice(), events);
    }

    fn step_cloth(&mut self, team: &Team, steps_left: u64, output: &mut ClothResults) {
        let Self { level, world, collision, activities, kinematics, cloths, .. } = self;
        cloths.step(team, &Surroundings::new(*level, world, collision.broad_phase(), activities.range()));
        cloths.push_bodies(world, collision, |world, collision, body| {
            kinematics.correct_descendants(world, collision, body)
        });
        cloths.report(steps_left, output);
    }

    /// Breaks the joints that bore too much, and keeps running motors awake.
    fn review_watched_joints(&mut self, output: &StepResults) {
        if !self.world.joints.has_watched() {
            return;
        }
        for &(joint, reaction) in &output.reactions {
            let slot = JointSlot::of(joint);
            let Joint { bodies, settings, has_running_motor, .. } = self.world.joints.list[slot];
            if settings.is_broken_by([reaction.force, reaction.torque]) {
                self.enable_joint(slot, false);
                self.events.push(StepEvent::JointBroken { joint, reaction });
            } else if has_running_motor {
                for body in bodies {
                    self.world.states.get_mut(body).into_iter().for_each(|state| state.still_seconds = 0.0);
                }
            }
        }
    }

    fn review_grips(&mut self, output: &mut StepResults) {
        if !self.grips.is_idle() {
            let Self { world, collision, grips, unfiltered, events, .. } = self;
            grips.review(world, collision, &mut output.slips, events);
            grips.end_partings(world, unfiltered, events);
            self.refilter_listed();
        }
    }

    /// The step is done with its islands, so bodies may now leave and join them.
    fn update_sleep(&mut self, team: &Team) {
        let Self { level, world, collision, activities, islands, sleep, kinematics, continuous, .. } = self;
        collision.end_brief_activity(world);
        let sleepers = sleep.find_still_islands(world, activities, islands);
        let closing = Closing { team, level: *level, world, collision, mechanisms: islands.mechanisms() };
        continuous.close_joints_for_sleep(closing, sleepers);
        sleepers.iter().for_each(|&body| kinematics.correct_descendants(world, collision, body));
        sleep.put_to_sleep(world, collision, activities);
        while let Some(body) = self.failed.pop() {
            self.fail(body);
        }
        while let Some(body) = self.cloths.next_pushed_sleeper() {
            if self.world.bodies[body].activity == Activity::Asleep {
                self.wake(body);
            }
        }
    }
}
