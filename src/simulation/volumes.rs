//! Finds the volumes that each body is in, from the pairs of their sensors, and decides when such a body may sleep.
//!
//! What the volumes then do to it is the solver's work, in `solver::floating`.

use super::collision::{Collision, Pair};
use super::graph::Activities;
use super::world::{Ambience, Dip, World};
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image};
use crate::exchange::{Activity, Climate, PlacedVolume};
use crate::math::{Bounds, Screw};
use glam::Vec3;
use std::cmp::Reverse;

/// Seconds for which a still body that is touching or jointed waits to come into balance. With less, a raft's cargo puts
/// it to sleep on its way up; with more, a sunken heap whose contacts tremble is slow to sleep.
const PATIENCE: f32 = 4.0;

/// A dynamic body's solid collider, and a volume near it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Meeting {
    body: BodyIndex,
    rank: Reverse<(u32, u64)>,
    solid: ColliderIndex,
    sensor: ColliderIndex,
}

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Soundings {
    /// The bodies of the volumes that moved in the last step, in order. What they ended on wakes in this one.
    moved: Vec<BodyIndex>,
    #[scratch]
    moving: Vec<BodyIndex>,
    #[scratch]
    meetings: Vec<Meeting>,
    #[scratch]
    stirred: Vec<BodyIndex>,
}

fn meeting_of(world: &World, pair: &Pair) -> Option<Meeting> {
    let [sensor, solid] = pair.is_sensor.then(|| pair.reported_order(&world.colliders))?;
    let (rank, body) = (world.volumes.get(sensor)?.rank(), world.colliders[solid].body);
    world.is_dynamic(body).then_some(Meeting { body, rank, solid, sensor })
}

/// Whether a sensor's body is under way. One that the steps move is not while it trembles on its way to sleep.
fn is_under_way(world: &World, body: BodyIndex) -> bool {
    let root = std::iter::successors(Some(body), |&body| world.bodies[body].parent()).last().unwrap_or(body);
    let state = &world.states[body];
    world.bodies[body].is_awake()
        && [state.linear_velocity, state.angular_velocity] != [Vec3::ZERO; 2]
        && !(world.is_dynamic(root) && world.states[root].still_seconds > 0.0)
}

impl Soundings {
    /// Once the step's pairs are known: keeps awake what is in a volume that moves, or that has just been put round it.
    pub fn stir(&mut self, world: &mut World, collision: &mut Collision, activities: &mut Activities) {
        if world.volumes.is_empty() {
            return;
        }
        for pair in collision.pairs().active() {
            let Some(Meeting { body, sensor, .. }) = meeting_of(world, pair) else { continue };
            let record = &world.bodies[body];
            let bearer = world.colliders[sensor].body;
            let is_hushed = record.is_forced_asleep || world.bodies[bearer].is_forced_asleep;
            let is_new = pair.is_invalid() && !pair.has_begun && !record.is_awake() && !is_hushed;
            let is_moving = is_under_way(world, bearer);
            self.moving.extend(is_moving.then_some(bearer));
            if record.activity != Activity::OutOfRange
                && (is_new || is_moving || self.moved.binary_search(&bearer).is_ok())
                && (pair.has_begun || world.overlap(pair.colliders))
            {
                self.stirred.push(body);
            }
        }
        self.moving.sort_unstable();
        self.moving.dedup();
        self.moved.clear();
        self.moved.append(&mut self.moving);
        self.stirred.drain(..).for_each(|body| activities.wake(world, collision, body));
    }

    /// Once it is settled who is in the step: brings those bodies' ambiences up to date.
    pub fn take(&mut self, world: &mut World, collision: &Collision) {
        if world.volumes.is_empty() {
            return;
        }
        self.meetings.clear();
        self.meetings.extend(collision.pairs().active().iter().filter_map(|pair| meeting_of(world, pair)));
        world.awake.dynamic().iter().for_each(|&body| self.look_ahead(world, collision, body));
        self.meetings.sort_unstable();
        self.meetings.dedup();
        for body in world.awake.dynamic() {
            if self.meetings.binary_search_by_key(body, |meeting| meeting.body).is_err() {
                world.volumes.ambiences.remove(body);
            }
        }
        let mut dips = std::mem::take(&mut world.volumes.dips);
        dips.clear();
        for meetings in self.meetings.chunk_by(|a, b| a.body == b.body) {
            let (body, first) = (meetings[0].body, dips.len());
            // Only some of a sleeper's pairs are active, so what it has from its last step is better.
            if !world.bodies[body].is_awake() && world.volumes.ambiences.contains_key(&body) {
                continue;
            }
            let climate = Climate::of(meetings.iter().map(|meeting| place(world, meeting)));
            dips.extend(meetings.iter().filter_map(|meeting| dip_of(world, meeting)));
            let rank_of = |dip: &Dip| world.volumes.get(dip.sensor).map(|volume| volume.rank());
            dips[first..].sort_unstable_by_key(|dip| (dip.solid, rank_of(dip)));
            let ambience = world.volumes.ambiences.get_or_default(body);
            (ambience.climate, ambience.dips) = (climate, first..dips.len());
        }
        world.volumes.dips = dips;
    }

    /// A fast body has no pairs with what it will reach in this step. If it dived for a step with no buoyancy, a light one
    /// would come up with many times its energy.
    fn look_ahead(&mut self, world: &World, collision: &Collision, body: BodyIndex) {
        let (record, state) = (&world.bodies[body], &world.states[body]);
        if state.top_speed() * world.seconds <= 0.5 * record.thickness {
            return;
        }
        let way =
            Bounds::around(state.centre(), Vec3::splat(state.radius)).swept(state.linear_velocity * world.seconds);
        collision.broad_phase().query(&way, |sensor| {
            let own = &world.colliders[sensor];
            if let Some(volume) = own.settings.is_sensor.then(|| world.volumes.get(sensor)).flatten() {
                let solids = world.colliders.of(record).filter(|(_, solid)| world.may_meet(own, solid));
                self.meetings.extend(solids.map(|(solid, _)| Meeting { body, rank: volume.rank(), solid, sensor }));
            }
        });
    }
}

fn place<'a>(world: &'a World, &Meeting { body, sensor, .. }: &Meeting) -> PlacedVolume<'a> {
    let (collider, origin) = (&world.colliders[sensor], world.states[body].centre());
    world.volumes.place(sensor, &collider.settings, &world.states[collider.body], origin).expect("it has a volume")
}

fn dip_of(world: &World, meeting @ &Meeting { solid, sensor, .. }: &Meeting) -> Option<Dip> {
    let fluid = Some(place(world, meeting)).filter(|placed| placed.volume.is_fluid())?;
    let [motion, flow] = [fluid.velocity, fluid.flow()].map(|velocity| Screw::new(velocity, fluid.spin));
    Some(Dip { solid, sensor, pose: fluid.pose, motion, flow })
}

/// After the solver: keeps the fluids' `force` on a body. However slowly it moves, it does not fall asleep until that
/// `is_balanced` by its weight and by what holds it.
pub(super) fn settle(
    world: &mut World,
    collision: &Collision,
    activities: &mut Activities,
    body: BodyIndex,
    (force, is_balanced): (Screw, bool),
) {
    let is_waiting = !is_balanced && activities.is_ready_to_sleep(world, body);
    let is_held = is_waiting && is_held(world, collision, body);
    let Some(Ambience { force: kept, overdue_seconds, .. }) = world.volumes.ambiences.get_mut(&body) else { return };
    *kept = force;
    if is_held {
        *overdue_seconds += world.seconds;
    } else if world.states[body].still_seconds == 0.0 {
        *overdue_seconds = 0.0;
    }
    if is_waiting && *overdue_seconds < PATIENCE {
        activities.hold_sleep_clock(world, body);
    }
}

fn is_held(world: &World, collision: &Collision, body: BodyIndex) -> bool {
    world.joints.first_of(body).is_some() || collision.pairs_of_body(world, body).any(Pair::is_touching)
}
