//! Takes one group through a step, by Erin Catto's [soft step](https://box2d.org/posts/2024/02/solver2d/).
//!
//! A rigid constraint needs many iterations to carry a load, and pushing an overlap out adds energy. So the step is
//! cut into sub-steps of length `h`, and each does this:
//!
//! 1. `v += h (g + F / m)`, and the last sub-step's impulses are applied again as a first guess: the *warm start*.
//! 2. *Push*: each constraint is solved as a stiff spring, which takes back some of its error.
//! 3. `x += h v`.
//! 4. *Relax*: each is solved again with no spring, which takes away the speed that the push added.
//!
//! What springs would hold too loosely is solved `direct`ly, after each pass over the others.

use super::direct::{Direct, GroupView};
use super::floating::Floating;
use super::group::Group;
use super::integration::{accelerate, advance, load_bodies};
use super::kinds::{Buffers, ConstraintRecords, Constraints};
use super::passes::Stage;
use super::schedule::Sorter;
use super::slots::Slots;
use super::step::Step;
use super::wheels::Wheels;
use super::write_back::{BodyRecords, WriteBack};
use crate::jobs::Team;
use std::time::{Duration, Instant};

/// What a group needs only while it is solved. Each thread keeps one.
#[derive(Default)]
pub(super) struct Workspace {
    pub sorter: Sorter,
    slots: Slots,
    buffers: Buffers,
    direct: Direct,
    pub floating: Floating,
    wheels: Wheels,
    pub integration_time: Duration,
    pub whole_time: Duration,
}

/// Adds the time that `work` takes to a `total`, so many `times`.
fn timed(total: &mut Duration, times: u32, work: impl FnOnce()) {
    let start = (times > 0).then(Instant::now);
    work();
    *total += start.map_or(Duration::ZERO, |start| start.elapsed() * times);
}

impl Workspace {
    pub fn solve(
        &mut self,
        team: &Team,
        group: &Group,
        write_back: &WriteBack,
        bodies: BodyRecords,
        records: ConstraintRecords,
    ) {
        let (start, input) = (Instant::now(), write_back.input);
        let Self { slots, buffers, direct, floating, wheels, integration_time, .. } = self;
        let step = &Step::new(input, group.effort, bodies.states.reader());
        let view = &GroupView { input, step, group, efforts: bodies.efforts.reader() };
        let has_joint = |body| group.joint_count > 0 && records.joints.hold(body);
        timed(integration_time, 1, || load_bodies(team, group, input, step, bodies.leans.reader(), has_joint, slots));
        floating.load(team, group, input, step, slots);

        let constraints = &mut Constraints::new(team, step, group, buffers, records);
        constraints.stiffen(slots);
        wheels.load(group, input, step, slots);
        let has_clusters = direct.begin(view);
        for sub_step in 1..=step.sub_steps {
            let is_last = sub_step == step.sub_steps;
            // Reading the clock costs as much as a small group's pass, so the first sub-step stands for all.
            let times = if sub_step == 1 { step.sub_steps } else { 0 };
            timed(integration_time, times, || accelerate(team, slots));
            if sub_step == 1 {
                constraints.run(Stage::Prepare { warm_starts: !has_clusters }, slots);
                if has_clusters {
                    direct.load(view, constraints, slots, wheels.slots());
                    direct.note_floating(|slot| floating.has(slot));
                    constraints.run(Stage::WarmStart, slots);
                }
                floating.warm_start(step, slots);
                wheels.warm_start(slots);
            }
            direct.warm_start(team, slots);
            floating.push(team, input, step, sub_step - 1, slots);
            wheels.push(sub_step - 1, slots);
            constraints.run(Stage::Push, slots);
            direct.push(team, slots);
            timed(integration_time, times, || advance(team, step, slots, group.joint_count > 0));
            constraints.run(Stage::Relax { stores: is_last && !has_clusters }, slots);
            direct.relax(team, step, constraints, slots, is_last);
        }
        if has_clusters {
            constraints.run(Stage::Store, slots);
        }
        floating.finish(input, step, slots);
        wheels.finish(input, step, slots);
        let sub_steps = step.sub_steps;
        timed(integration_time, 1, || write_back.run(team, group, sub_steps, slots, bodies));
        self.whole_time += start.elapsed();
    }

    pub fn heap_bytes(&self) -> usize {
        let others = self.direct.heap_bytes() + self.floating.heap_bytes() + self.wheels.heap_bytes();
        self.slots.heap_bytes() + self.buffers.heap_bytes() + others
    }
}
