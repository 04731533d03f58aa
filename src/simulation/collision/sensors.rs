//! Pairs with a sensor have no contacts. They are tested for overlap at the end of each step in which one side moved.

use super::broad_phase::BroadPhase;
use super::pair_set::PairSet;
use crate::exchange::StepEvent;
use crate::simulation::world::World;

pub(super) fn update(world: &mut World, broad_phase: &mut BroadPhase, set: &mut PairSet, events: &mut Vec<StepEvent>) {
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
                let colliders = &world.colliders;
                events.push(if overlaps { pair.begin_event(colliders) } else { pair.end_event(colliders) });
            }
        }
    }
}
