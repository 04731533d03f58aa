//! What is saved of pairs, and how the pairs of a loaded world take that up.

use super::Collision;
use super::pair::PairIndex;
use crate::base::ColliderIndex;
use crate::exchange::{Inside, Resumption, StepEvent};
use crate::simulation::world::World;
use std::collections::BTreeMap;

impl Collision {
    /// Each with the lower collider first.
    pub fn passages(&mut self) -> BTreeMap<[ColliderIndex; 2], Inside> {
        let inside = self.set.pairs.all_mut().iter().filter(|pair| pair.inside != Inside::No);
        inside
            .map(|pair| {
                (
                    if pair.colliders.is_sorted() { pair.colliders } else { [pair.colliders[1], pair.colliders[0]] },
                    pair.inside,
                )
            })
            .collect()
    }

    /// Once the pairs are found, and before their contacts are. It ends what had begun and has no such pair any more.
    pub fn resume_pairs(&mut self, world: &World, from: &Resumption, events: &mut Vec<StepEvent>) {
        for (&colliders, &inside) in &from.progress.passages {
            self.set.find(world, colliders).into_iter().for_each(|id| self.set.pairs[id].inside = inside);
        }
        for &[a, b] in &from.contacts {
            let is_reported = |&id: &PairIndex| {
                let pair = &self.set.pairs[id];
                !pair.is_sensor && (pair.reports || world.settings.report_all_contacts)
            };
            match self.set.find(world, [a, b]).filter(is_reported) {
                Some(id) => self.set.pairs[id].has_begun = true,
                None => events.push(StepEvent::ContactEnd { a, b }),
            }
        }
        for &ids @ [sensor, other] in &from.overlaps {
            let is_sensed = |&id: &PairIndex| {
                let pair = &self.set.pairs[id];
                pair.is_sensor && pair.reported_order(&world.colliders) == ids
            };
            match self.set.find(world, ids).filter(is_sensed) {
                Some(id) => self.set.pairs[id].has_begun = true,
                None => events.push(StepEvent::SensorExit { sensor, other }),
            }
        }
    }

    /// Once the contacts are found. The next step looks afresh at the pairs that are awake, and at those that may have
    /// begun or ended. It leaves out the other sleepers, whose points the scene has with their impulses.
    pub fn finish_resuming(&mut self, world: &World) {
        self.set.end_brief_activity(world);
        let is_due = |pair: &&mut super::Pair| {
            let is_reported = pair.reports || world.settings.report_all_contacts;
            world.is_either_awake(pair.bodies) || pair.is_sensor || is_reported && pair.has_begun != pair.is_touching()
        };
        let due: Vec<PairIndex> = self.set.pairs.all_mut().iter_mut().filter(is_due).map(|pair| pair.id).collect();
        due.into_iter().for_each(|id| self.set.mark_changed(id));
    }
}
