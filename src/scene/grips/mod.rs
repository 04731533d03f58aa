//! Grips as the host sees them: which hand has which prop, whom that prop does not meet, and where it is drawn.
//!
//! The steps do the carrying. This part writes exemptions and commands to the store, and the props' places to drawing.

mod fencing;
mod saving;
mod slips;

use super::cargo::Cargo;
use super::drawing::{Drawing, Hold};
use super::events::{Event, EventKind, EventQueue};
use super::kinematics::Kinematics;
use super::queries::QueryTrees;
use super::state_hash::StateHash;
use super::store::{Change, Drive, StatePatch, Store};
use crate::api::{GripDef, GripSettings};
use crate::base::{BodyIndex, CloneInPlace, Error, Image, Result, TypedIndex};
use crate::exchange::filter::Relations;
use crate::exchange::{Exemption, GripSetup, LONGEST_PULL, Slip, Write};
use crate::math::Offset;
use fencing::Fence;
use glam::{BVec3, Vec3};
use slips::Slips;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Metres. A hand that is given a new place farther off has to fetch its prop again.
const LONGEST_MOVE: f32 = 0.5;

#[derive(Clone, Image)]
struct Grip {
    setup: GripSetup,
    /// The results of earlier steps are of another grip.
    first_step: u64,
    /// The step that takes the holder's last long jump.
    jumped_in: u64,
    slips: Slips,
}

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Grips {
    /// By prop.
    grips: BTreeMap<BodyIndex, Grip>,
    /// Each part of a prop or of its holder, with that prop.
    parts: BTreeSet<(BodyIndex, BodyIndex)>,
    /// Props of which such a part has changed. Empty between calls.
    due: BTreeSet<BodyIndex>,
}

impl Grips {
    #[inline]
    pub(super) fn follow(&mut self, change: Change, store: &Store) {
        if self.grips.is_empty() {
            return;
        }
        match change {
            Change::BodyRemoved(body) | Change::Failed(body) | Change::CharacterUnseated { body, .. } => {
                self.outdate(body)
            }
            Change::Displaced(body) if !store.is_enabled(body) => self.outdate(body),
            Change::DriveChanged(body) | Change::Attached(body) if !store.is_on_foot(body) => {
                std::iter::once(body).chain(store.holder(body)).for_each(|part| self.outdate(part));
            }
            Change::Teleported { body, distance, .. } => self.follow_teleport(store, body, distance),
            _ => {}
        }
    }

    fn outdate(&mut self, part: BodyIndex) {
        self.due.extend(props_of(&self.parts, part));
    }

    fn follow_teleport(&mut self, store: &Store, body: BodyIndex, distance: f32) {
        let step = store.progress().next_step();
        self.grips.get_mut(&body).into_iter().for_each(|grip| grip.slips.restart(step));
        for part in std::iter::once(body).chain(store.descendants(body)).filter(|_| distance > LONGEST_PULL) {
            for prop in props_of(&self.parts, part) {
                self.grips.entry(prop).and_modify(|grip| grip.jumped_in = step);
            }
        }
    }

    pub fn def(&self, store: &Store, body: BodyIndex) -> Option<GripDef> {
        let GripSetup { holder, settings, .. } = self.grips.get(&body)?.setup;
        Some(GripDef { holder: store.body_id(holder), settings })
    }

    /// Each prop, with its holder and the hand's place on that.
    pub(super) fn hands(&self) -> impl Iterator<Item = (BodyIndex, BodyIndex, Offset)> {
        self.grips.iter().map(|(&body, grip)| (body, grip.setup.holder, grip.setup.settings.hand))
    }

    /// Begins a grip, or changes the one that the body is in. It is `drawn` there in the holder's frame.
    pub fn take(
        &mut self,
        store: &mut Store,
        [body, holder]: [BodyIndex; 2],
        settings: GripSettings,
        drawn: Offset,
    ) -> Result<()> {
        self.check(store, body, holder)?;
        let old = self.grips.get(&body).map(|grip| &grip.setup).filter(|old| old.holder == holder);
        let is_new =
            old.is_none_or(|old| old.settings.hand.translation.distance(settings.hand.translation) > LONGEST_MOVE);
        if old.is_none_or(|old| old.settings != settings) {
            let exempt = old.map_or_else(|| exempt_pairs(store, body, holder), |old| Arc::clone(&old.exempt));
            store.wake(body);
            self.set_up(store, body, GripSetup { holder, settings, exempt, is_new });
            let slip = settings.hand.inverse() * drawn;
            self.grips.entry(body).and_modify(|grip| grip.slips.begin_at(slip));
        }
        Ok(())
    }

    fn check(&self, store: &Store, body: BodyIndex, holder: BodyIndex) -> Result<()> {
        if store.drive(body) != Drive::Dynamic {
            return Err(Error::state("`body` is not dynamic"));
        }
        if let Some(name) = [(body, "body"), (holder, "def.holder")].iter().find(|each| !store.is_enabled(each.0)) {
            return Err(Error::state(format!("`{}` is disabled", name.1)));
        }
        let above = |&link: &BodyIndex| store.holder(link).or_else(|| Some(self.grips.get(&link)?.setup.holder));
        // An attachment can have closed a circle that the body is not in, and that is yet to be reviewed.
        if std::iter::successors(Some(holder), above).take(store.body_slots()).any(|link| link == body) {
            return Err(Error::argument("`def.holder` is `body` or is held by it, which would make a cycle"));
        }
        Ok(())
    }

    fn set_up(&mut self, store: &mut Store, body: BodyIndex, setup: GripSetup) {
        let (old, first_step) = (self.grips.remove(&body), store.progress().next_step());
        if old.as_ref().is_none_or(|old| old.setup.exempt != setup.exempt) {
            old.iter().for_each(|old| self.free_parts(store, body, &old.setup));
            for &pair in setup.exempt.iter() {
                store.set_exemption(pair, Exemption::Gripped, true);
                self.parts.extend(pair.map(|part| (part, body)));
            }
            // Those that it had before and still has are not parting.
            let kept =
                old.iter().flat_map(|old| &*old.setup.exempt).filter(|pair| setup.exempt.binary_search(pair).is_ok());
            kept.for_each(|&pair| store.set_exemption(pair, Exemption::Parting, false));
        }
        store.send(Write::Grip { body, grip: Box::new(setup.clone()) });
        let grip = match old.filter(|_| !setup.is_new) {
            Some(old) => Grip { setup, ..old },
            None => Grip { setup, first_step, jumped_in: 0, slips: Slips::from(first_step) },
        };
        self.grips.insert(body, grip);
    }

    fn free_parts(&mut self, store: &mut Store, body: BodyIndex, setup: &GripSetup) {
        for &pair in setup.exempt.iter() {
            store.begin_parting(pair);
            pair.iter().for_each(|&part| _ = self.parts.remove(&(part, body)));
        }
    }

    /// Lets go of the body, with `velocities` added to the hand's.
    pub fn throw(
        &mut self,
        store: &mut Store,
        drawing: &mut Drawing,
        body: BodyIndex,
        velocities: [Vec3; 2],
    ) -> Result<()> {
        let setup = self.let_go(store, drawing, body).ok_or_else(|| Error::state("`body` is not gripped"))?;
        store.send_mass_if_stale(body);
        let (holder, centre) = (setup.holder, setup.settings.hand.transform_point(store.centre(body)));
        store.send(Write::Throw { body, holder, centre, velocities });
        let linear = store.velocity_at(holder, store.pose(holder).transform_point(centre)) + velocities[0];
        let angular = store.state(holder).angular_velocity + velocities[1];
        let [linear_velocity, angular_velocity] = [linear, angular].map(|velocity| (velocity, BVec3::TRUE));
        store.edit(body, &StatePatch { linear_velocity, angular_velocity, ..StatePatch::default() });
        Ok(())
    }

    fn let_go(&mut self, store: &mut Store, drawing: &mut Drawing, body: BodyIndex) -> Option<GripSetup> {
        let setup = self.grips.remove(&body)?.setup;
        self.free_parts(store, body, &setup);
        store.send(Write::LetGo { body });
        drawing.release(store, body);
        Some(setup)
    }

    /// Ends a grip that a step has lost, or that no longer can hold.
    pub(super) fn lose(&mut self, store: &mut Store, drawing: &mut Drawing, events: &mut EventQueue, body: BodyIndex) {
        if let Some(GripSetup { holder, .. }) = self.let_go(store, drawing, body).filter(|_| store.is_body_alive(body))
        {
            let parties = [body, holder].map(|each| store.body_party(each));
            events.push(Event::new(EventKind::GripLost, store.progress().completed(), parties));
        }
    }

    /// Whether what `step` says of the body is about the grip that it now has.
    pub(super) fn is_of_step(&self, body: BodyIndex, step: u64) -> bool {
        self.grips.get(&body).is_some_and(|grip| grip.first_step <= step)
    }

    #[inline]
    pub(super) fn is_review_due(&self) -> bool {
        !self.due.is_empty()
    }

    /// Follows changes to the parts of props and holders.
    pub(super) fn review(&mut self, store: &mut Store, drawing: &mut Drawing, events: &mut EventQueue) {
        while let Some(body) = self.due.pop_first() {
            let Some(setup) = self.grips.get(&body).map(|grip| grip.setup.clone()) else { continue };
            if !store.is_body_alive(setup.holder) || self.check(store, body, setup.holder).is_err() {
                self.lose(store, drawing, events, body);
                continue;
            }
            let exempt = exempt_pairs(store, body, setup.holder);
            if exempt != setup.exempt {
                self.set_up(store, body, GripSetup { exempt, is_new: false, ..setup });
            }
        }
    }

    pub(super) fn hash(&self, store: &Store, hash: &mut StateHash) {
        for (&body, grip) in self.grips.iter().filter(|grip| !store.is_outside(*grip.0)) {
            let GripSettings { hand, max_force, max_torque, max_distance } = grip.setup.settings;
            [body, grip.setup.holder].into_iter().for_each(|each| hash.add_rank(store.body_rank(each)));
            hash.add_offset(hand);
            hash.add_floats(&[max_force, max_torque, max_distance]);
        }
    }

    pub(super) fn take_slips(&mut self, step: u64, slips: &[Slip]) {
        for slip in slips {
            self.grips.get_mut(&slip.body).into_iter().for_each(|grip| grip.slips.push(step, slip.offset));
        }
    }

    /// Works out where each prop is drawn. `is_phase` at the end of a kinematic phase, when holders are in their places
    /// for the frame.
    pub(super) fn draw(
        &mut self,
        parts @ (store, kinematics, cargo): (&Store, &Kinematics, &Cargo),
        trees: &QueryTrees,
        drawing: &mut Drawing,
        is_phase: bool,
    ) {
        for (&body, grip) in &mut self.grips {
            let (drawn, holder) = (drawing.poses(store, kinematics, cargo), grip.setup.holder);
            if !is_phase && grip.slips.is_empty() {
                continue;
            }
            let hand = drawn.pose(holder) * grip.setup.settings.hand;
            let slip = grip.slips.at(store.history().shown(), || hand.offset_to(&drawn.pose(body)));
            let mut hold = Hold::new(&drawn, body, holder, grip.setup.settings.hand, slip);
            if grip.jumped_in > store.progress().completed() {
                hold.skip_way();
            } else if hold.is_ahead_of_steps() {
                hold.shift(Fence { store, trees, drawn, body }.push_back(hold.pose()));
            }
            drawing.hold(parts, body, &hold, is_phase);
        }
    }
}

fn props_of(parts: &BTreeSet<(BodyIndex, BodyIndex)>, part: BodyIndex) -> impl Iterator<Item = BodyIndex> {
    parts.range((part, BodyIndex::from_raw(0))..=(part, BodyIndex::NONE)).map(|entry| entry.1)
}

fn exempt_pairs(store: &Store, body: BodyIndex, holder: BodyIndex) -> Arc<[[BodyIndex; 2]]> {
    let [own, others] = [body, holder].map(|each| parts_of(store, each));
    let mut pairs: Vec<_> = own.iter().flat_map(|&own| others.iter().map(move |&other| [own, other])).collect();
    pairs.sort_unstable();
    pairs.into()
}

/// The body and all that attachments join it to. A character is no part of what it stands on.
fn parts_of(store: &Store, body: BodyIndex) -> Vec<BodyIndex> {
    let mut parts = Vec::from_iter(std::iter::successors(Some(body), |&link| store.holder(link)).last());
    let mut next = 0;
    while let Some(&part) = parts.get(next) {
        next += 1;
        parts.extend(store.children(part).iter().filter(|&&child| !store.is_on_foot(child)));
    }
    parts
}
