//! The bodies that are awake, asleep and out of range. Every change of a body's activity goes through here.

use super::range::Range;
use super::roles::Roles;
use crate::base::{BodyIndex, CloneInPlace, Image, IndexVec, bytes_of, shrink_after_flood};
use crate::exchange::Activity;
use crate::math::Real;
use crate::simulation::collision::{Collision, EdgeWalk, Pair};
use crate::simulation::solver::{DWELLS_PER_SLEEP, Dwell};
use crate::simulation::world::joints::JointWalk;
use crate::simulation::world::{Body, Fitter, World};
use glam::DVec3;

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Activities {
    /// Bodies whose activity the scene must be told, if they are still marked `is_unreported`.
    unreported: Vec<BodyIndex>,
    /// These two count dynamic bodies.
    asleep: u32,
    out_of_range: u32,
    pub(super) range: Range,
    roles: Roles,
    /// How long each body has stayed near one pose.
    pub(super) dwells: IndexVec<BodyIndex, Dwell>,
    /// A body that `is_cold` may be awake.
    pub(super) has_cold: bool,
    #[scratch]
    queue: Vec<BodyIndex>,
}

impl Activities {
    /// Takes in a body that was just added to the world, and wakes it if it can move.
    pub fn add_body(&mut self, world: &mut World, collision: &mut Collision, index: BodyIndex) {
        *self.dwells.grow_to(index, Dwell::default) = Dwell::default();
        self.roles.set(index, &world.bodies[index]);
        // The scene knows how a new body starts.
        world.bodies[index].is_unreported = true;
        self.start(world, collision, index);
        world.bodies[index].is_unreported = false;
    }

    /// Wakes an inert body, if it can move.
    pub fn start(&mut self, world: &mut World, collision: &mut Collision, index: BodyIndex) {
        if world.bodies[index].can_move() {
            self.set(world, collision, index, Activity::Asleep);
            self.wake(world, collision, index);
        }
    }

    /// Changes the activity of one body, and of no other.
    pub fn set(&mut self, world: &mut World, collision: &mut Collision, index: BodyIndex, activity: Activity) {
        let body = &mut world.bodies[index];
        let was = body.activity;
        if was == activity {
            return;
        }
        self.has_cold |= body.is_cold && activity == Activity::Awake;
        self.report(index, body);
        self.leave_list(world, index);
        world.bodies[index].activity = activity;
        self.join_list(world, index);
        self.roles.set(index, &world.bodies[index]);
        if was == Activity::Awake || activity == Activity::Awake {
            collision.follow_activity_of(world, index);
            world.joints.follow_activity_of(index, &world.bodies);
        }
        if was == Activity::OutOfRange && activity != Activity::Inert {
            collision.follow_unstowed(world, index);
        }
    }

    pub(super) fn report(&mut self, index: BodyIndex, body: &mut Body) {
        if !std::mem::replace(&mut body.is_unreported, true) {
            self.unreported.push(index);
        }
    }

    /// Follows a move of a body that stays out of range, and has the scene told of it.
    pub fn follow_waiting(&mut self, world: &mut World, index: BodyIndex) {
        self.range.follow(world.bodies[index].place, &world.states[index]);
        self.report(index, &mut world.bodies[index]);
    }

    fn leave_list(&mut self, world: &mut World, index: BodyIndex) {
        let body = &world.bodies[index];
        match body.activity {
            Activity::Awake => {
                if let Some(moved) = world.awake.remove(index, &mut world.bodies) {
                    self.roles.set(moved, &world.bodies[moved]);
                }
            }
            Activity::Asleep => self.asleep -= u32::from(body.is_dynamic()),
            Activity::OutOfRange => {
                self.out_of_range -= u32::from(body.is_dynamic());
                self.range.forget(body.place);
            }
            Activity::Inert => {}
        }
    }

    fn join_list(&mut self, world: &mut World, index: BodyIndex) {
        let body = &mut world.bodies[index];
        match body.activity {
            Activity::Awake => world.awake.insert(index, body),
            Activity::Asleep => self.asleep += u32::from(body.is_dynamic()),
            Activity::OutOfRange => {
                self.out_of_range += u32::from(body.is_dynamic());
                body.place = self.range.remember(index, &world.states[index]);
            }
            Activity::Inert => {}
        }
    }

    /// Wakes a body and whatever depends on it. It does nothing to a static or disabled body.
    pub fn wake(&mut self, world: &mut World, collision: &mut Collision, index: BodyIndex) {
        if !matches!(world.bodies[index].activity, Activity::Asleep | Activity::OutOfRange) {
            return self.restart_sleep_clock(world, index);
        }
        self.wake_and_queue(world, collision, index);
        while let Some(waker) = self.queue.pop() {
            let mut edges = EdgeWalk::of_body(&world.bodies[waker]);
            while let Some(edge) = edges.next(&world.colliders, collision.pairs()) {
                let pair = &collision.pairs()[edge.pair()];
                let other = pair.bodies[1 - edge.side()];
                if pair.is_touching() && contact_passes_wake(world, collision, pair, edge.side()) {
                    self.wake_and_queue(world, collision, other);
                }
            }
            let mut joints = JointWalk::of(waker, &world.joints);
            while let Some(other) = joints.next_partner(&world.joints, &world.bodies) {
                if joint_passes_wake(&world.bodies[waker], &world.bodies[other]) {
                    self.wake_and_queue(world, collision, other);
                }
            }
            let mut next = world.treads.on_body(waker).next().copied();
            while let Some(tread) = next {
                if joint_passes_wake(&world.bodies[waker], &world.bodies[tread.chassis]) {
                    self.wake_and_queue(world, collision, tread.chassis);
                }
                next = world.treads.after(tread);
            }
        }
    }

    fn wake_and_queue(&mut self, world: &mut World, collision: &mut Collision, index: BodyIndex) {
        self.restart_sleep_clock(world, index);
        self.set(world, collision, index, Activity::Awake);
        self.queue.push(index);
    }

    fn restart_sleep_clock(&mut self, world: &mut World, index: BodyIndex) {
        (world.states[index].still_seconds, self.dwells[index].seconds) = (0.0, 0.0);
    }

    /// Whether a body has been still, or has dwelt, for long enough.
    #[inline]
    pub fn is_ready_to_sleep(&self, world: &World, index: BodyIndex) -> bool {
        let [still, dwelt] = sleep_times(world);
        world.states[index].still_seconds > still || self.dwells[index].seconds > dwelt
    }

    /// Keeps a body from falling asleep in this step, with no loss of the time that it has waited.
    pub fn hold_sleep_clock(&mut self, world: &mut World, index: BodyIndex) {
        let [still, dwelt] = sleep_times(world);
        world.states[index].still_seconds = world.states[index].still_seconds.fmin(still);
        self.dwells[index].seconds = self.dwells[index].seconds.fmin(dwelt);
    }

    pub fn range(&self) -> &Range {
        &self.range
    }

    /// True of every body if there are no observers.
    pub fn is_in_range(&mut self, world: &World, body: BodyIndex) -> bool {
        !self.range.has_observers() || self.range.keeps(world, body)
    }

    pub fn set_observers(&mut self, observers: &[DVec3], distance: f64) {
        self.range.set_observers(observers, distance);
    }

    /// After the world.
    pub fn shift_origin(&mut self, world: &World, translation: DVec3) {
        self.range.shift_origin(world, translation);
        self.dwells.iter_mut().for_each(|dwell| dwell.shift_origin(translation));
    }

    pub fn roles(&self) -> &Roles {
        &self.roles
    }

    /// Whether any body's activity has changed since the last call.
    pub fn take_changed(&mut self) -> bool {
        self.roles.take_changed()
    }

    /// However slowly a belt runs, and whatever holds its load back, that does not fall asleep.
    pub fn keep_awake_on_belts(&mut self, world: &mut World, collision: &Collision) {
        for pair in collision.special_pairs() {
            if pair.has_belt(&world.colliders) {
                pair.bodies.into_iter().for_each(|body| self.put_off_sleep(world, body));
            }
        }
    }

    /// An awake body begins its wait anew.
    pub fn put_off_sleep(&mut self, world: &mut World, body: BodyIndex) {
        (world.states[body].still_seconds, self.dwells[body].seconds) = (0.0, 0.0);
    }

    /// For the solver, which follows each body's moves.
    pub fn dwells_mut(&mut self) -> &mut IndexVec<BodyIndex, Dwell> {
        &mut self.dwells
    }

    /// Gives `report` each body whose activity has changed since the last call.
    pub fn report_changes(&mut self, bodies: &mut IndexVec<BodyIndex, Body>, mut report: impl FnMut(BodyIndex, &Body)) {
        let used = self.unreported.len();
        shrink_after_flood(&mut self.unreported, used);
        for index in self.unreported.drain(..) {
            if std::mem::take(&mut bodies[index].is_unreported) {
                report(index, &bodies[index]);
            }
        }
    }

    /// Only a step empties the list of changes, and a slot is listed each time that it is used.
    pub fn drop_repeated_changes(&mut self) {
        self.unreported.sort_unstable();
        self.unreported.dedup();
    }

    pub fn asleep_count(&self) -> u32 {
        self.asleep
    }

    pub fn out_of_range_count(&self) -> u32 {
        self.out_of_range
    }

    pub fn trim(&mut self, world: &mut World) {
        self.range.trim(world);
        self.queue = Vec::new();
    }

    pub fn fit_tables(&mut self, fitter: Fitter) {
        fitter.bodies(&mut self.dwells);
        self.roles.fit_tables(fitter);
    }

    pub fn heap_bytes(&self) -> usize {
        self.dwells.heap_bytes() + self.roles.heap_bytes() + self.range.heap_bytes() + bytes_of(&self.unreported)
    }
}

/// Seconds for which a body must be still, or else dwell.
#[inline]
fn sleep_times(world: &World) -> [f32; 2] {
    let seconds = world.settings.sleep_seconds;
    [seconds, DWELLS_PER_SLEEP * seconds.fmax(world.seconds)]
}

/// Whether the body on `side` of a touching pair takes the other along when it wakes.
fn contact_passes_wake(world: &World, collision: &Collision, pair: &Pair, side: usize) -> bool {
    let [waker, other] = [side, 1 - side].map(|side| &world.bodies[pair.bodies[side]]);
    match other.activity {
        _ if !other.is_dynamic() => false,
        Activity::Asleep => {
            other.settings.wake_impulse == 0.0 || !waker.is_dynamic() || collision.supports(world, pair, side)
        }
        Activity::OutOfRange => waker.is_dynamic(),
        Activity::Awake | Activity::Inert => false,
    }
}

/// Whether `waker`, as it wakes, takes along a body that it is jointed to, or whose wheels are on it.
fn joint_passes_wake(waker: &Body, other: &Body) -> bool {
    match other.activity {
        Activity::Asleep => true,
        Activity::OutOfRange => waker.is_dynamic(),
        Activity::Awake | Activity::Inert => false,
    }
}
