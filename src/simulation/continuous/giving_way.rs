//! Breakable colliders in an impact. One gives a body no more than its `break_impulse`, and the body goes on through.

use super::members::Source;
use super::rows::Constraint;
use super::search::Search;
use crate::exchange::Blow;
use crate::math::Real;
use crate::simulation::mechanisms::Mechanisms;
use crate::simulation::world::{Breach, World};
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct GivingWay {
    /// What the present impact breaks.
    broken: Vec<(Breach, Blow)>,
    /// What its last solve asked of the breakable colliders that hold.
    holding: Vec<(Breach, Blow)>,
    /// What the step's earlier impacts did.
    borne: HashMap<Breach, f32, foldhash::fast::FixedState>,
}

/// What a constraint gave, as each breakable collider of its pair sees it. A mechanism counts as one body.
fn blows_of(
    (world, mechanisms): (&World, &Mechanisms),
    source: &Source,
    constraint: &Constraint,
) -> impl Iterator<Item = (Breach, Blow)> {
    [0, 1].into_iter().filter_map(move |side| {
        let Source::Contact { colliders, parts, point, .. } = *source else { return None };
        let own = &world.colliders[colliders[side]];
        (own.is_special && own.settings.is_breakable()).then(|| {
            let (row, speed) = (&constraint.rows[0], constraint.approach as f32);
            let blow =
                Blow { colliders, point, normal: row.direction.as_vec3(), speed, impulse: row.total as f32, parts };
            ((colliders[side], mechanisms.leader_of(world.colliders[colliders[1 - side]].body)), blow.seen_from(side))
        })
    })
}

impl GivingWay {
    pub fn begin_impact(&mut self) {
        self.broken.clear();
    }

    pub fn end_impact(&mut self) {
        self.holding.drain(..).for_each(|(breach, blow)| *self.borne.entry(breach).or_default() += blow.impulse);
    }

    pub fn end_step(&mut self) {
        self.borne.clear();
    }

    pub fn broken(&self) -> &[(Breach, Blow)] {
        &self.broken
    }

    /// Bounds the contacts of the most overloaded collider by what it bears. Returns whether there was one.
    pub fn break_worst(
        &mut self,
        search: Search,
        mechanisms: &Mechanisms,
        sources: &[Source],
        constraints: &mut [Constraint],
    ) -> bool {
        let world = search.world;
        if self.free_latecomers((world, mechanisms), sources, constraints) {
            return true;
        }
        self.sum_blows(search, mechanisms, sources, constraints);
        let shares = self.holding.iter().map(|&(breach, blow)| {
            let borne = self.borne.get(&breach).copied().unwrap_or(0.0);
            ((world.colliders[breach.0].settings.break_impulse - borne).fmax(0.0) / blow.impulse, breach, blow)
        });
        let worst = shares.filter(|one| one.0 < 1.0).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((share, breach, mut blow)) = worst else { return false };
        if world.is_dynamic(breach.1) {
            for (source, constraint) in sources.iter().zip(constraints) {
                if blows_of((world, mechanisms), source, constraint).any(|one| one.0 == breach) {
                    constraint.most = Some(constraint.rows[0].total.fmax(0.0) * f64::from(share));
                    (constraint.restitution, constraint.overlap) = (0.0, None);
                }
            }
            blow.impulse = world.colliders[breach.0].settings.break_impulse;
        }
        self.broken.push((breach, blow));
        true
    }

    /// Takes out the contacts that the impact has reached since their collider gave way. Returns whether there were any.
    fn free_latecomers(
        &self,
        (world, mechanisms): (&World, &Mechanisms),
        sources: &[Source],
        constraints: &mut [Constraint],
    ) -> bool {
        let is_open = |breach: Breach| world.is_dynamic(breach.1) && self.broken.iter().any(|one| one.0 == breach);
        let mut has_freed = false;
        for (source, constraint) in sources.iter().zip(constraints).filter(|_| !self.broken.is_empty()) {
            if constraint.most.is_none() && blows_of((world, mechanisms), source, constraint).any(|one| is_open(one.0))
            {
                (constraint.most, constraint.restitution, constraint.overlap) = (Some(0.0), 0.0, None);
                has_freed = true;
            }
        }
        has_freed
    }

    fn sum_blows(&mut self, search: Search, mechanisms: &Mechanisms, sources: &[Source], constraints: &[Constraint]) {
        let Search { world, timeline, .. } = search;
        self.holding.clear();
        for (breach, blow) in
            sources.iter().zip(constraints).flat_map(|(source, each)| blows_of((world, mechanisms), source, each))
        {
            let is_made = [&world.breaches, &timeline.breaches]
                .iter()
                .any(|made| made.contains(breach.0, world.colliders[blow.colliders[1]].body));
            if blow.impulse <= 0.0 || is_made || self.broken.iter().any(|one| one.0 == breach) {
                continue;
            }
            match self.holding.iter_mut().find(|one| one.0 == breach) {
                Some((_, sum)) => *sum = sum.join(blow),
                None => self.holding.push((breach, blow)),
            }
        }
    }
}
