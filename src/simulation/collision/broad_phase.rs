//! Keeps the colliders' bounds in two trees, so that what is near a collider can be found without testing all others.
//!
//! The bounds are looser than the shapes and reach ahead along the motion, so most steps change nothing here. Only a
//! collider that leaves its bounds is marked as moved, and searches for new pairs.

use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, IndexVec, TypedIndex, bytes_of};
use crate::exchange::Motion;
use crate::geometry::{BorrowedTree, LentTree, Tree};
use crate::jobs::{AtomicRecords, Team};
use crate::math::{Bounds, NONE, Real, SLOP};
use crate::simulation::outputs::Outputs;
use crate::simulation::world::{Body, Collider, ColliderWalk, Colliders, Fitter, State, World};
use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};
use std::mem::offset_of;

/// The most that bounds are loosened by at rest.
const MAX_PADDING: f32 = 12.0 * SLOP;
/// Bounds reach this many steps ahead.
const STEPS_AHEAD: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
enum Refit {
    IfLeft,
    Always,
    Quietly,
}

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct BroadPhase {
    /// The colliders of awake bodies. The scene borrows it for its queries.
    active: LentTree,
    /// All others that are rolled back. It changes seldom.
    resting: Tree,
    /// The rest. Peers and replays get these at other times, so they must not shape the tree that the others are found in.
    outside: Tree,
    /// Many bodies are leaving the step, and their colliders are in the resting tree already.
    #[scratch]
    is_in_mass_exit: bool,
    /// Colliders whose new pairs are not yet found.
    moved: Vec<ColliderIndex>,
    /// Each body's `State::horizon`, packed for the first test of every pair.
    horizons: IndexVec<BodyIndex, f64>,
    /// The step length that bounds and horizons look ahead by.
    horizon_seconds: Option<f32>,
    #[scratch]
    escaped: Outputs<(ColliderIndex, Bounds)>,
}

impl BroadPhase {
    /// Calls `visit` for each collider whose bounds overlap `bounds`.
    #[inline]
    pub fn query(&self, bounds: &Bounds, mut visit: impl FnMut(ColliderIndex)) {
        self.query_awake(bounds, &mut visit);
        self.query_resting(bounds, visit);
    }

    /// The same among the colliders of the other bodies.
    #[inline]
    pub fn query_resting(&self, bounds: &Bounds, mut visit: impl FnMut(ColliderIndex)) {
        self.resting.query(bounds, |id| visit(ColliderIndex::from_raw(id)));
        if self.outside.len() > 0 {
            self.query_outside(bounds, &mut visit);
        }
    }

    /// In order of slot, unless they are very many, so that it does not matter what else the tree has.
    fn query_outside(&self, bounds: &Bounds, visit: &mut dyn FnMut(ColliderIndex)) {
        let mut found = ArrayVec::<ColliderIndex, 256>::new();
        self.outside.query(bounds, |id| {
            found.try_push(ColliderIndex::from_raw(id)).unwrap_or_else(|full| visit(full.element()));
        });
        found.sort_unstable();
        found.into_iter().for_each(visit);
    }

    /// The same among the colliders of awake bodies.
    #[inline]
    pub(super) fn query_awake(&self, bounds: &Bounds, mut visit: impl FnMut(ColliderIndex)) {
        self.active.query(bounds, |id| visit(ColliderIndex::from_raw(id)));
    }

    /// The resting tree, the active one, and that of the bodies outside rollback.
    pub fn trees(&self) -> [&Tree; 3] {
        [&self.resting, &*self.active, &self.outside]
    }

    pub(super) fn horizons(&self) -> &IndexVec<BodyIndex, f64> {
        &self.horizons
    }

    pub(super) fn add_body(&mut self, body: BodyIndex) {
        *self.horizons.grow_to(body, || 0.0) = 0.0;
    }

    fn tree_of(&mut self, body: &Body) -> &mut Tree {
        match body.is_awake() {
            true => self.active.edit(),
            false if body.settings.outside_rollback => &mut self.outside,
            false => &mut self.resting,
        }
    }

    pub(super) fn insert(&mut self, world: &mut World, id: ColliderIndex) {
        let collider = &mut world.colliders[id];
        let (body, state) = (&world.bodies[collider.body], &mut world.states[collider.body]);
        // The collider may have lengthened the body, whose spin then reaches further.
        self.renew_reach(collider.body, state, world.seconds);
        [_, collider.bounds] = needed_bounds(collider, body, state, world.seconds, world.settings.contact_margin);
        collider.handle = self.tree_of(body).insert(id.raw(), collider.bounds);
        self.mark_moved(id, collider);
    }

    pub(super) fn remove(&mut self, body: &Body, collider: &mut Collider) {
        let handle = std::mem::replace(&mut collider.handle, NONE);
        if handle != NONE {
            self.tree_of(body).remove(handle);
        }
    }

    /// Moves the colliders of a body that has woken, or has left the step, to the other tree.
    pub(super) fn change_tree(&mut self, body: &Body, colliders: &mut Colliders) {
        let is_outside = body.settings.outside_rollback;
        if self.is_in_mass_exit && !is_outside {
            return;
        }
        let resting = if is_outside { &mut self.outside } else { &mut self.resting };
        let (from, to) = match body.is_awake() {
            true => (resting, self.active.edit()),
            false => (self.active.edit(), resting),
        };
        let mut walk = ColliderWalk::of(body);
        while let Some(id) = walk.next(colliders) {
            let collider = &mut colliders[id];
            if collider.handle != NONE {
                from.remove(collider.handle);
                collider.handle = to.insert(id.raw(), collider.bounds);
            }
        }
    }

    /// Before all awake bodies but those `staying` leave the step. If that is most of the world, the active tree becomes
    /// the resting one, and only the others move. `end_mass_exit` must follow.
    pub(super) fn begin_mass_exit(&mut self, world: &mut World, staying: &[BodyIndex]) {
        let is_outside = |body: &&BodyIndex| world.bodies[**body].settings.outside_rollback;
        // Those outside rollback go to their own tree, one by one.
        let outside = world.awake.dynamic().iter().chain(world.awake.kinematic()).filter(is_outside);
        let staying = staying.iter().filter(|body| !is_outside(body)).chain(outside);
        let staying = staying.flat_map(|&body| world.colliders.of(&world.bodies[body]));
        let staying: Vec<_> = staying.map(|(id, _)| id).collect();
        if 2 * staying.len() + self.resting.len() > self.active.len() {
            return;
        }
        let mut rested = std::mem::take(self.active.edit());
        self.resting.exchange(&mut rested);
        for id in staying {
            let collider = &mut world.colliders[id];
            self.resting.remove(collider.handle);
            collider.handle = self.active.edit().insert(id.raw(), collider.bounds);
        }
        for id in rested.items() {
            let collider = &mut world.colliders[ColliderIndex::from_raw(id)];
            collider.handle = self.resting.insert(id, collider.bounds);
        }
        self.is_in_mass_exit = true;
    }

    pub(super) fn end_mass_exit(&mut self) {
        self.is_in_mass_exit = false;
    }

    /// Has a collider search for new pairs.
    pub(super) fn mark_moved(&mut self, id: ColliderIndex, collider: &mut Collider) {
        if !std::mem::replace(&mut collider.has_moved, true) {
            self.moved.push(id);
        }
    }

    /// Readies the trees for searches.
    pub(super) fn maintain(&mut self) {
        self.active.maintain();
        self.resting.maintain();
        self.outside.maintain();
    }

    /// `maintain`, which also leaves in `moved` each collider that must search, once.
    pub(super) fn begin_search(&mut self, colliders: &mut Colliders) {
        self.maintain();
        // An index that was freed, or freed and used again, is listed once too often.
        self.moved
            .retain(|&id| colliders.get_mut(id).is_some_and(|c| std::mem::take(&mut c.has_moved) && c.handle != NONE));
        self.moved.iter().for_each(|&id| colliders[id].has_moved = true);
    }

    pub(super) fn moved(&self) -> &[ColliderIndex] {
        &self.moved
    }

    pub(super) fn end_search(&mut self, colliders: &mut Colliders) {
        self.moved.drain(..).for_each(|id| colliders[id].has_moved = false);
    }

    pub(super) fn drop_repeated_marks(&mut self) {
        self.moved.sort_unstable();
        self.moved.dedup();
    }

    /// Readies the awake bodies' horizons and bounds for the next step.
    pub(super) fn update_bounds(&mut self, team: &Team, world: &mut World) {
        const BLOCK: usize = 128;
        const ODOMETER: [usize; 3] =
            [offset_of!(State, travel), offset_of!(State, reach), offset_of!(State, bounds_due)];
        let World { bodies, states, colliders, awake, seconds, .. } = world;
        let (seconds, margin, count) = (*seconds, world.settings.contact_margin, awake.len());
        if count == 0 {
            return;
        }
        let names = awake.names();
        let mut named = (states.write_only(&names), self.horizons.write_only(&names));
        let (states, horizons) = (AtomicRecords::new(&mut named.0), AtomicRecords::new(&mut named.1));
        self.escaped.reset(count.div_ceil(BLOCK));
        team.run(count.div_ceil(BLOCK), &|_, block| {
            let mut escaped = self.escaped.block(block);
            let (mut due, mut due_count) = ([BodyIndex::NONE; BLOCK], 0);
            for place in block * BLOCK..count.min((block + 1) * BLOCK) {
                let index = awake.nth(place);
                let odometer = states.get_words(index, ODOMETER);
                horizons.set(index, odometer.horizon());
                due[due_count % BLOCK] = index;
                due_count += usize::from(odometer.horizon() >= odometer.bounds_due);
            }
            due[..due_count].iter().for_each(|&index| colliders.prefetch(bodies[index].first_collider));
            for &index in &due[..due_count] {
                let mut state = states.get(index);
                let (body, mut least) = (&bodies[index], f32::MAX);
                let reach = state.reach
                    - (state.linear_velocity.length() - state.linear_velocity.distance(body.drift)) * seconds;
                if body.drift != Vec3::ZERO && state.travel + f64::from(reach) < state.bounds_due {
                    continue;
                }
                for (id, collider) in colliders.of(body).filter(|(_, collider)| needs_bounds(collider, body)) {
                    let [needed, loose] = needed_bounds(collider, body, &state, seconds, margin);
                    let stays = collider.bounds.contains(&needed);
                    if !stays {
                        escaped.push((id, loose));
                    }
                    least = least.fmin(room(&needed, if stays { &collider.bounds } else { &loose }));
                }
                state.bounds_due = state.travel + f64::from(least);
                states.set_bytes(index, ODOMETER[2]..ODOMETER[2] + size_of::<f64>(), &state);
            }
        });
        drop(named);
        self.move_escaped(colliders);
    }

    fn move_escaped(&mut self, colliders: &mut Colliders) {
        let mut escaped = std::mem::take(&mut self.escaped);
        escaped.drain(|(id, bounds)| {
            let collider = &mut colliders[id];
            collider.bounds = bounds;
            self.active.edit().update_deferred(collider.handle, bounds);
            self.mark_moved(id, collider);
        });
        self.escaped = escaped;
    }

    /// Does for one body, whose pose or velocity was set, what `update_bounds` does after a step.
    pub(super) fn update_bounds_of(&mut self, world: &mut World, index: BodyIndex) {
        self.refit(world, index, Refit::IfLeft);
    }

    /// The same, whether or not the old bounds would do.
    pub(super) fn renew_bounds_of(&mut self, world: &mut World, index: BodyIndex) {
        self.refit(world, index, Refit::Always);
    }

    /// The same for a body that is out of the step, and so needs no new pairs until it is back.
    pub(super) fn follow_quietly(&mut self, world: &mut World, index: BodyIndex) {
        self.refit(world, index, Refit::Quietly);
        self.clear_reach(index, &mut world.states[index]);
    }

    fn refit(&mut self, world: &mut World, index: BodyIndex, how: Refit) {
        self.renew_reach(index, &mut world.states[index], world.seconds);
        let mut walk = ColliderWalk::of(&world.bodies[index]);
        while let Some(id) = walk.next(&world.colliders) {
            self.refit_collider(world, id, how);
        }
    }

    /// After a collider has got other settings. The others' bounds change with it only if their body spins.
    pub(super) fn follow_settings_of(&mut self, world: &mut World, id: ColliderIndex) {
        let index = world.colliders[id].body;
        if world.states[index].angular_velocity != Vec3::ZERO {
            return self.update_bounds_of(world, index);
        }
        self.renew_reach(index, &mut world.states[index], world.seconds);
        self.refit_collider(world, id, Refit::IfLeft);
    }

    #[inline]
    fn refit_collider(&mut self, world: &mut World, id: ColliderIndex, how: Refit) {
        let collider = &mut world.colliders[id];
        let (body, state) = (&world.bodies[collider.body], &world.states[collider.body]);
        if !needs_bounds(collider, body) {
            return;
        }
        let [needed, loose] = needed_bounds(collider, body, state, world.seconds, world.settings.contact_margin);
        if collider.handle != NONE && (how == Refit::Always || !collider.bounds.contains(&needed)) {
            collider.bounds = loose;
            self.tree_of(body).update(collider.handle, loose);
            if how != Refit::Quietly {
                self.mark_moved(id, collider);
            }
        }
    }

    /// Moves the bounds of an awake body, which makes no search. `update_bounds` must follow.
    #[inline]
    pub(super) fn shift_bounds_of(&mut self, world: &mut World, index: BodyIndex, shift: Vec3) {
        let state = &mut world.states[index];
        state.bounds_due -= f64::from((state.centre_high.abs().max_element() + state.radius) * f32::EPSILON);
        let mut walk = ColliderWalk::of(&world.bodies[index]);
        while let Some(id) = walk.next(&world.colliders) {
            let collider = &mut world.colliders[id];
            collider.bounds = collider.bounds.shifted(shift);
            self.active.edit().update_deferred(collider.handle, collider.bounds);
        }
    }

    /// After the world. Bounds are rounded inward, since any that overlap must have a pair. Those that then fall short
    /// grow, and search.
    pub(super) fn shift_origin(&mut self, world: &mut World, translation: DVec3) {
        let World { bodies, states, colliders, settings, seconds, .. } = world;
        for (body, state) in bodies.iter().zip(states.iter_mut()) {
            state.bounds_due = f64::NEG_INFINITY;
            let mut walk = ColliderWalk::of(body);
            while let Some(id) = walk.next(colliders) {
                let collider = &mut colliders[id];
                if collider.handle == NONE {
                    continue;
                }
                let [needed, loose] = needed_bounds(collider, body, state, *seconds, settings.contact_margin);
                // Bounds from far away would bring their coarse rounding along.
                let was_coarse =
                    collider.bounds.min.abs().min(collider.bounds.max.abs()).max_element() * f32::EPSILON > SLOP;
                let shifted = collider.bounds.shifted_inward(translation);
                let kept = if was_coarse { shifted.within(&loose) } else { shifted };
                collider.bounds = kept.union(&needed);
                self.tree_of(body).update_deferred(collider.handle, collider.bounds);
                if !kept.contains(&needed) {
                    self.mark_moved(id, collider);
                }
            }
        }
        self.maintain();
    }

    /// Bounds and horizons look one step ahead, so a much longer step outdates them.
    pub(super) fn follow_step_length(&mut self, world: &mut World) {
        if self.horizon_seconds.replace(world.seconds).is_some_and(|last| world.seconds > 1.25 * last) {
            for place in 0..world.awake.dynamic().len() {
                self.update_bounds_of(world, world.awake.dynamic()[place]);
            }
        }
    }

    fn renew_reach(&mut self, body: BodyIndex, state: &mut State, seconds: f32) {
        (state.reach, state.bounds_due) = (state.top_speed() * seconds, f64::NEG_INFINITY);
        self.horizons[body] = state.horizon();
    }

    /// For a body that has left the step.
    pub(super) fn clear_reach(&mut self, body: BodyIndex, state: &mut State) {
        state.reach = 0.0;
        self.horizons[body] = state.horizon();
    }

    /// Lends the active tree for the scene's queries, if it has changed. Returns whether it had.
    pub(super) fn publish(&mut self, tree: &mut BorrowedTree) -> bool {
        self.active.lend(tree)
    }

    pub(super) fn trim(&mut self, colliders: &mut Colliders) {
        for tree in [self.active.edit(), &mut self.resting, &mut self.outside] {
            tree.trim(|id, handle| colliders[ColliderIndex::from_raw(id)].handle = handle);
        }
        self.moved.shrink_to_fit();
        self.escaped = Outputs::default();
    }

    pub(super) fn fit_tables(&mut self, fitter: Fitter) {
        fitter.bodies(&mut self.horizons);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let trees = self.active.heap_bytes() + self.resting.heap_bytes() + self.outside.heap_bytes();
        trees + self.horizons.heap_bytes() + bytes_of(&self.moved)
    }
}

/// How far a collider that can move may do so, from rest, before it searches for pairs again.
pub(super) fn padding(collider: &Collider) -> f32 {
    MAX_PADDING.fmin(0.25 * collider.outer_radius)
}

/// The scene's queries use the active tree only for the bodies that the steps move freely.
#[inline]
fn needs_bounds(collider: &Collider, body: &Body) -> bool {
    body.is_free() || !collider.meets_nothing()
}

/// The bounds within which a collider may find contacts in the next step, and looser ones to keep for it.
fn needed_bounds(collider: &Collider, body: &Body, state: &State, seconds: f32, margin: f32) -> [Bounds; 2] {
    let shape = &collider.settings.shape;
    let mut travel = (state.linear_velocity - body.drift) * seconds;
    let lever =
        if collider.is_offset || state.local_centre != Vec3::ZERO { state.radius } else { shape.turning_radius() };
    let mut swing = (state.angular_velocity.length() * seconds).fmin(2.0) * lever;
    if body.is_dynamic() {
        // Beyond this the sweep takes over from contacts, and needs no pairs.
        travel = travel.clamp_length_max(collider.stride(state.radius).fmax(collider.inner_radius));
        swing = swing.fmin(collider.stride(state.radius));
    }
    let needed = shape.bounds(&collider.pose(&state.pose())).grown(0.5 * margin + swing);
    let padding = if body.motion == Motion::Static { 0.0 } else { padding(collider) };
    [needed.swept(travel), needed.grown(padding).swept(travel * STEPS_AHEAD)]
}

/// How far `inner` is from reaching out of `outer`; negative if it does.
fn room(inner: &Bounds, outer: &Bounds) -> f32 {
    (inner.min - outer.min).min(outer.max - inner.max).min_element()
}
