//! Which characters a kinematic phase looks at, and in what order.

use super::Characters;
use super::mover::SKIN;
use super::timing::{Closing, Timing};
use super::view::Sight;
use crate::base::{BodyIndex, ColliderIndex, IndexSet};
use crate::exchange::Activity;
use crate::math::Bounds;
use crate::scene::kinematics::Kinematics;
use crate::scene::moment::Span;
use crate::scene::store::Store;
use glam::Vec3;
use std::cmp::Reverse;

impl Characters {
    /// Finds the characters that time alone has moved, or brought something near.
    pub(in crate::scene) fn begin_phase(&mut self, sight: Sight, timing: Timing) {
        let Sight { store, kinematics, cargo, .. } = sight;
        (self.timing, self.phase) = (timing, self.phase + 1);
        if self.all.is_empty() {
            return self.traffic.forget_sightings();
        }
        self.riders.retain(|body| store.is_on_foot(body) && store.attachment(body).is_some());
        for &body in self.riders.members() {
            let ((span, turn), leader) = (timing.of(&self.records[body]), cargo.leader_of(store, body));
            let has_coasted = span.elapsed != 0.0 && store.activity(leader) == Activity::Awake;
            let is_flying = !self.records[body].is_grounded() && (turn.is_closing || turn.seconds != 0.0);
            if is_flying || has_coasted || kinematics.swept_from(store, leader).is_some() {
                self.unresolved.insert(body);
            }
        }
        self.find_those_under_way(sight);
        let moments = [Span::present, Span::completed].map(|span| sight.at(span(timing.before, timing.now)));
        self.traffic.begin_phase(moments, |collider, bounds, is_in_frames| {
            for_each_in_way(sight, collider, bounds, |body| {
                if self.records[body].is_frame_driven == is_in_frames {
                    self.unresolved.insert(body);
                }
            });
        });
    }

    fn find_those_under_way(&mut self, sight @ Sight { store, .. }: Sight) {
        self.under_way.retain(|body| {
            let Some(character) = self.records.get_mut(body) else { return false };
            character.slide.take_if(|slide| slide.is_over(store.progress().completed()));
            let is_idle = character.is_grounded() && character.steering.is_some_and(|steering| steering.is_idle());
            // Water may rise round one that only stands.
            let is_watched = is_idle && store.has_volumes();
            if is_watched {
                character.sound(sight, &mut self.sounder);
            }
            let is_steered = character.steering.is_some() && (!is_idle || is_watched && character.is_lifted(store));
            let (span, turn) = self.timing.of(character);
            let is_closing =
                if character.is_hook_driven { turn.is_closing } else { self.timing.closing == Closing::Frame };
            let is_carried = character.belt_velocity(store) != Vec3::ZERO;
            if is_steered && turn.seconds > 0.0
                || is_carried && self.timing.belt_seconds(character) > 0.0
                || character.slide.is_some_and(|slide| slide.is_due(span))
                || character.is_jostled && is_closing
            {
                self.unresolved.insert(body);
            }
            is_steered || is_carried || is_watched || character.slide.is_some() || character.is_jostled
        });
    }

    /// Begins a round of moves, of the characters that were asked to move or that something has come near.
    pub(in crate::scene) fn begin_round(&mut self, sight: Sight, is_first: bool) {
        let (Sight { store, kinematics, .. }, mut changed) = (sight, std::mem::take(&mut self.changed));
        for collider in changed.colliders(store) {
            self.unresolve_riders(collider);
            let bounds = kinematics.swept_bounds(store, collider);
            for_each_in_way(sight, collider, bounds, |body| _ = self.unresolved.insert(body));
            if is_first && kinematics.swept_from(store, store.collider_body(collider)).is_some() {
                self.traffic.add(store, collider, bounds);
            }
        }
        changed.clear();
        self.changed = changed;
        self.due.extend(self.unresolved.members().iter().filter(|&&body| store.is_on_foot(body)));
        self.due.sort_unstable_by_key(|&body| Reverse((store.depth(body), !self.records[body].is_new, body)));
        self.unresolved.clear();
    }

    /// Those that the next phase would look at for what has been written or has changed so far.
    pub(super) fn disturbed(&self, sight @ Sight { store, kinematics, .. }: Sight) -> IndexSet<BodyIndex> {
        let (mut changed, mut disturbed) = (IndexSet::default(), IndexSet::default());
        for collider in self.changed.colliders(store) {
            changed.insert(collider);
            for_each_in_way(sight, collider, kinematics.swept_bounds(store, collider), |body| {
                _ = disturbed.insert(body)
            });
        }
        for &body in &self.all {
            if self.unresolved.contains(body)
                || self.records[body].ground.is_some_and(|ground| changed.contains(ground))
            {
                disturbed.insert(body);
            }
        }
        disturbed
    }

    /// The round's next character. Supports come before their riders, and newcomers before those they were put in.
    pub(in crate::scene) fn next_due(&mut self) -> Option<BodyIndex> {
        self.due.pop()
    }

    /// Follows the last round. What that has disturbed is left as it is.
    pub(in crate::scene) fn end_phase(&mut self, store: &Store, kinematics: &Kinematics) {
        self.changed.clear();
        self.unresolved.clear();
        self.pressure.clear();
        self.traffic.end_phase(store, kinematics);
    }
}

/// Visits the characters in the way of a collider that has moved through `bounds`.
fn for_each_in_way(
    Sight { store, trees, .. }: Sight,
    collider: ColliderIndex,
    bounds: Bounds,
    mut visit: impl FnMut(BodyIndex),
) {
    if !store.is_sensor(collider) {
        trees.for_each_resting_near(&bounds.grown(2.0 * SKIN), |other| {
            let (body, other_body) = (store.collider_body(collider), store.collider_body(other));
            if store.is_character_capsule(other) && !store.hangs_from(body, other_body) {
                visit(other_body);
            }
        });
    }
}
