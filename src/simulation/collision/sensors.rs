//! Pairs with a sensor have no contacts. They are tested for overlap at the end of each step in which one side moved.

use super::broad_phase::BroadPhase;
use super::entries::{Crossing, Entries};
use super::pair_set::PairSet;
use crate::exchange::StepEvent;
use crate::simulation::world::World;

/// Reports those `crossings` that the overlaps at the step's two ends do not. It comes before `update`.
pub(super) fn report_crossings(
    world: &World,
    set: &PairSet,
    entries: &mut Entries,
    crossings: &[Crossing],
    events: &mut Vec<StepEvent>,
) {
    for crossing in crossings {
        let was_inside = set.find(world, crossing.colliders).is_some_and(|pair| set.pairs[pair].has_begun);
        if !was_inside && !world.overlap(crossing.colliders) {
            let ([sensor, other], entry) = (crossing.colliders, entries.find(world, crossing.colliders, crossings));
            events.extend([StepEvent::SensorEnter { sensor, other, entry }, StepEvent::SensorExit { sensor, other }]);
        }
    }
}

pub(super) fn update(
    world: &mut World,
    broad_phase: &mut BroadPhase,
    set: &mut PairSet,
    entries: &mut Entries,
    crossings: &[Crossing],
    events: &mut Vec<StepEvent>,
) {
    if !world.colliders.has_sensors() {
        return;
    }
    // Backwards, because a removal moves the last active pair.
    for place in (0..set.pairs.active().len()).rev() {
        let pair = &mut set.pairs.active_mut()[place];
        if !pair.is_sensor {
            continue;
        }
        let [a, b] = pair.colliders.map(|id| &world.colliders[id]);
        let travel = world.states[a.body].travel + world.states[b.body].travel;
        if !a.may_reach(b, &world.bodies, world.seconds) {
            let id = pair.id;
            events.extend(set.remove(world, broad_phase, id));
        } else if travel > pair.due {
            pair.due = travel;
            let overlaps = world.overlap(pair.colliders);
            if overlaps != std::mem::replace(&mut pair.has_begun, overlaps) {
                let ids @ [sensor, other] = pair.reported_order(&world.colliders);
                events.push(match overlaps {
                    true => StepEvent::SensorEnter { sensor, other, entry: entries.find(world, ids, crossings) },
                    false => StepEvent::SensorExit { sensor, other },
                });
            }
        }
    }
}
