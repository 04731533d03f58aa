//! A prop that is let go may lie in its holder. They meet again only once they are apart, so neither is thrown out.

use crate::base::{BodyIndex, Image, IndexSet};
use crate::exchange::{Exemption, StepEvent};
use crate::simulation::world::World;
use std::collections::BTreeMap;

/// Seconds for which they do not meet in any case. A character is ahead of the steps, and with less would run into
/// what it has thrown. With more, a crate that it drops would land through its feet.
const LEAST_SECONDS: f32 = 0.25;

#[derive(Clone, Default, Image)]
pub(super) struct Partings {
    /// Since each pair was let go. One whose body was destroyed is forgotten in the next step.
    pub seconds: BTreeMap<[BodyIndex; 2], f32>,
}

impl Partings {
    pub fn is_empty(&self) -> bool {
        self.seconds.is_empty()
    }

    pub fn begin(&mut self, world: &mut World, bodies: [BodyIndex; 2]) {
        if world.exemptions.begin_parting(bodies) {
            self.seconds.insert(bodies, 0.0);
        }
    }

    pub fn end(&mut self, world: &mut World, unfiltered: &mut IndexSet<BodyIndex>, events: &mut Vec<StepEvent>) {
        self.seconds.retain(|&bodies, seconds| {
            *seconds += world.seconds;
            if !world.exemptions.has(bodies, Exemption::Parting) {
                return false;
            }
            if *seconds < LEAST_SECONDS || overlap(world, bodies) {
                return true;
            }
            if world.exemptions.set(bodies, Exemption::Parting, false) {
                unfiltered.insert(world.lesser_of(bodies));
            }
            events.push(StepEvent::Parted { bodies });
            false
        });
    }
}

fn overlap(world: &World, [a, b]: [BodyIndex; 2]) -> bool {
    let solids = |body: BodyIndex| world.colliders.of(&world.bodies[body]).filter(|(_, own)| !own.settings.is_sensor);
    solids(a)
        .any(|(id, own)| solids(b).any(|(other, its)| own.bounds.overlaps(&its.bounds) && world.overlap([id, other])))
}
