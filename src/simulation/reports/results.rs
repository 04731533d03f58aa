//! Fills the buffers that go back to the scene.

use crate::base::TypedIndex;
use crate::exchange::{BodyState, Counts, Motion, Reaction, Results, StepEvent, StepResults, Summary};
use crate::jobs::Team;
use crate::simulation::graph::{Activities, Islands};
use crate::simulation::world::World;
use crate::simulation::world::joints::{JointSlot, Joints};

/// Empties the buffers for a run of `steps`.
pub(crate) fn prepare(results: &mut Results, steps: usize, summarises_each_step: bool) {
    if results.steps.len() < steps {
        results.steps.resize_with(steps, StepResults::default);
    }
    let summaries = if summarises_each_step { results.earlier_summaries.len().max(steps.saturating_sub(1)) } else { 0 };
    results.earlier_summaries.resize_with(summaries, Summary::default);
    results.step_count = steps;
    for step in &mut results.steps[..steps] {
        step.bodies.clear();
        step.activity.clear();
        step.jumped.clear();
        step.boardings.clear();
        step.shoves.clear();
        step.slips.clear();
        step.vehicles.clear();
        step.wheels.clear();
        step.events.clear();
        step.contacts.clear();
        step.reactions.clear();
        step.cloth.states.clear();
        step.cloth.points.clear();
    }
}

/// Lists the changes of activity, and the state of each body that is awake or has just ceased to be.
pub(crate) fn report_bodies(team: &Team, world: &mut World, activities: &mut Activities, output: &mut StepResults) {
    for list in [world.awake.dynamic(), world.awake.kinematic()] {
        output.bodies.extend(list);
    }
    activities.report_changes(&mut world.bodies, |index, body| {
        output.activity.push((index, body.activity));
        if !body.is_awake() && body.motion != Motion::Static {
            output.bodies.push(index);
        }
    });
    output.states.resize(output.bodies.len(), BodyState::default());
    team.for_chunks(&mut output.states, 512, |_, first, states| {
        for (state, &index) in states.iter_mut().zip(&output.bodies[first..]) {
            *state = world.states[index].published();
        }
    });
}

/// Lists what each joint in the step has borne.
pub(crate) fn report_reactions(joints: &Joints, output: &mut StepResults) {
    output.reactions.extend(joints.links.active().iter().map(|link| {
        let slot = JointSlot::from_raw(link.id);
        let [force, torque] = joints.reactions[slot];
        (slot.joint(), Reaction { force: force.xyz(), torque: torque.xyz() })
    }));
}

/// By the time that they are published, the scene may have given those slots to others.
pub(crate) fn drop_events_of_destroyed(world: &World, events: &mut Vec<StepEvent>) {
    events.retain(|event| match *event {
        StepEvent::BodyFailed { body } => {
            let body = &world.bodies[body];
            body.motion != Motion::Static || !body.settings.is_enabled
        }
        StepEvent::ContactEnd { a, b } | StepEvent::SensorExit { sensor: a, other: b } => {
            [a, b].iter().all(|&collider| world.colliders.get(collider).is_some())
        }
        _ => true,
    });
}

pub(crate) fn count(world: &World, activities: &Activities, islands: &Islands, bytes: usize) -> Counts {
    Counts {
        awake_bodies: world.awake.dynamic().len() as u32,
        asleep_bodies: activities.asleep_count(),
        out_of_range_bodies: activities.out_of_range_count(),
        contacts: islands.groups().iter().map(|group| group.contacts.links.len() as u32).sum(),
        islands: islands.count(),
        joints: islands.groups().iter().map(|group| group.joint_count).sum(),
        bytes,
    }
}
