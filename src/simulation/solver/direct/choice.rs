//! Chooses what a group solves directly in this step: its direct mechanisms, and the contacts that would give too much
//! as springs. What those tie together is one *cluster*.

use super::pile::{Method, Pile};
use super::view::GroupView;
use crate::math::lanes::BATCH;
use crate::math::{NONE, Real};
use crate::simulation::solver::contact::ContactBatch;
use crate::simulation::union_find::root;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Wish {
    #[default]
    None,
    /// It is in a direct mechanism, or touches a strained body. Its contacts with what does not move are solved
    /// directly.
    Member,
    /// So are those with other bodies.
    Strained,
    /// Its joints are in the lanes.
    Barred,
}

/// Bodies are numbered by their slots.
#[derive(Default)]
pub(super) struct Choice {
    wishes: Vec<Wish>,
    parents: Vec<u32>,
    /// Filled only if a body is strained.
    fallers: Vec<Faller>,
    /// By the first body of each.
    piles: Vec<Pile>,
    /// The contacts between two bodies that may bear a load.
    bearing: Vec<u32>,
    /// Sorted, each after the number of its cluster.
    pub bodies: Vec<(u32, u32)>,
    pub contacts: Vec<(u32, u32)>,
    /// By body: it has a contact that stays in the lanes.
    pub has_spring: Vec<bool>,
    /// The bodies of lattices, whose contacts only more sub-steps can stiffen.
    pub refused: Vec<u32>,
}

/// What the choice reads of a body for each of its contacts.
#[derive(Clone, Copy)]
struct Faller {
    thickness: f32,
    /// How far it goes down in the step, if nothing holds it.
    drop: f32,
}

/// How far the upper of two bodies would fall on the lower in the step, were that stopped. A stack that was made with
/// gaps lands so. It is no more than a few of their thicknesses, or a deck of cards on a lift would be one knot of
/// contacts. `rise` is the upward part of their normal.
fn fall([a, b]: [Faller; 2], rise: f32) -> f32 {
    const THICKNESSES: f32 = 4.0;
    if rise.abs() < 0.7 { 0.0 } else { a.drop.fmin(THICKNESSES * a.thickness.fmin(b.thickness)).fmax(0.0) }
}

impl Choice {
    /// Notes the bodies that call for a direct solve, and returns whether there are any.
    pub fn begin(&mut self, view: &GroupView) -> bool {
        self.bodies.clear();
        self.wishes.clear();
        if view.group.is_stiffened {
            return false;
        }
        // A large island is searched for stacks only if something in it is crushed.
        let is_searched =
            !view.group.is_large || view.group.bodies.iter().any(|&body| view.efforts[body].is_strained(true));
        self.wishes.extend(view.group.bodies.iter().map(|&body| {
            let is_strained = is_searched && view.efforts[body].is_strained(false);
            match view.input.mechanisms.of(body) {
                Some(mechanism) if !mechanism.is_direct => Wish::Barred,
                _ if is_strained => Wish::Strained,
                Some(_) => Wish::Member,
                None => Wish::None,
            }
        }));
        self.wishes.iter().any(|wish| matches!(wish, Wish::Member | Wish::Strained))
    }

    pub fn find(&mut self, view: &GroupView, batches: &[ContactBatch]) {
        let contacts = || (0..(batches.len() * BATCH) as u32).map(|contact| (contact, view.ends_of(contact)));
        let batch_of = |contact: u32| (&batches[contact as usize / BATCH], contact as usize % BATCH);
        let has_strain = self.wishes.contains(&Wish::Strained);
        self.has_spring.clear();
        self.has_spring.resize(view.group.bodies.len(), false);
        self.bearing.clear();
        self.refused.clear();
        let (step, down) = (view.step, view.step.settings.gravity.normalize_or_zero());
        self.fallers.clear();
        self.fallers.extend(view.group.bodies.iter().filter(|_| has_strain).map(|&body| {
            let velocity = step.states[body].linear_velocity + step.settings.gravity * step.seconds;
            Faller { thickness: view.input.bodies[body].thickness, drop: velocity.dot(down) * step.seconds }
        }));
        for (contact, ends) in contacts().filter(|(_, ends)| !ends.contains(&NONE)) {
            let (is_barred, (batch, lane)) =
                (ends.iter().any(|&end| self.wishes[end as usize] == Wish::Barred), batch_of(contact));
            match has_strain
                && !is_barred
                && batch.may_bear(
                    lane,
                    step.seconds,
                    fall(ends.map(|end| self.fallers[end as usize]), batch.normal(lane).dot(down)),
                ) {
                true => self.bearing.push(contact),
                false => ends.into_iter().for_each(|end| self.has_spring[end as usize] = true),
            }
        }
        if has_strain {
            self.spread_strain(view, batches);
        }
        self.unite_mechanisms(view);
        self.contacts.clear();
        for &contact in &self.bearing {
            let ends = view.ends_of(contact);
            let is_direct = ends.iter().any(|&end| self.wishes[end as usize] == Wish::Strained);
            if is_direct {
                unite(&mut self.parents, ends);
                self.contacts.push((ends[0], contact));
            }
            for end in ends.map(|end| end as usize) {
                self.has_spring[end] |= !is_direct;
                self.wishes[end] =
                    if is_direct && self.wishes[end] == Wish::None { Wish::Member } else { self.wishes[end] };
            }
        }
        let is_member = |body: u32| matches!(self.wishes.get(body as usize), Some(Wish::Member | Wish::Strained));
        for (contact, [a, b]) in contacts().filter(|(_, ends)| ends.contains(&NONE)) {
            let (batch, lane) = batch_of(contact);
            self.contacts.extend((is_member(a.min(b)) && batch.count(lane) > 0).then_some((a.min(b), contact)));
        }
        self.bodies
            .extend((0..view.group.bodies.len() as u32).filter(|&body| is_member(body)).map(|body| (body, body)));
        for list in [&mut self.bodies, &mut self.contacts] {
            list.iter_mut().for_each(|(body, _)| *body = root(&mut self.parents, *body));
            list.sort_unstable();
        }
    }

    /// Makes each direct mechanism one set, and each other body its own.
    fn unite_mechanisms(&mut self, view: &GroupView) {
        self.parents.clear();
        self.parents.extend(0..view.group.bodies.len() as u32);
        for &first in &view.group.mechanisms {
            for &body in &view.input.mechanisms.of(first).expect("a body of a mechanism").bodies {
                unite(&mut self.parents, [first, body].map(|body| view.slot_of(body)));
            }
        }
    }

    /// Leaves as strained the bodies whose piles call for that.
    fn spread_strain(&mut self, view: &GroupView, batches: &[ContactBatch]) {
        self.unite_mechanisms(view);
        self.bearing.iter().for_each(|&contact| unite(&mut self.parents, view.ends_of(contact)));
        self.piles.clear();
        self.piles.resize(view.group.bodies.len(), Pile::default());
        for ((place, &wish), &body) in (0..).zip(&self.wishes).zip(&view.group.bodies) {
            let pile = &mut self.piles[root(&mut self.parents, place) as usize];
            pile.crushed += u32::from(view.efforts[body].is_strained(true));
            (pile.bodies, pile.is_strained) = (pile.bodies + 1, pile.is_strained || wish == Wish::Strained);
        }
        for &contact in &self.bearing {
            let ends = view.ends_of(contact);
            let [a, b] = ends.map(|end| self.fallers[end as usize].thickness);
            let pile = &mut self.piles[root(&mut self.parents, ends[0]) as usize];
            let (batch, lane) = (&batches[contact as usize / BATCH], contact as usize % BATCH);
            pile.contacts += 1;
            pile.buried += u32::from(batch.depth(lane) > a.fmin(b));
            pile.calm += u32::from(batch.is_calm(lane));
            pile.flat += u32::from(pile.may_be_stack() && batch.is_flat(lane));
        }
        for ((place, wish), &body) in (0..).zip(&mut self.wishes).zip(&view.group.bodies) {
            let pile = self.piles[root(&mut self.parents, place) as usize];
            let is_direct = match pile.method() {
                Method::Springs => false,
                Method::Direct => true,
                Method::DirectWhereCrushed => view.efforts[body].is_strained(true),
                Method::SubSteps => {
                    self.refused.push(place);
                    false
                }
            };
            *wish = match *wish {
                Wish::Barred => Wish::Barred,
                _ if is_direct => Wish::Strained,
                _ if view.input.mechanisms.of(body).is_some() => Wish::Member,
                _ => Wish::None,
            };
        }
    }
}

fn unite(parents: &mut [u32], ends: [u32; 2]) {
    let [a, b] = ends.map(|end| root(parents, end));
    parents[a.max(b) as usize] = a.min(b);
}
