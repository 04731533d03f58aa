//! Every body's flight through the step: the one that the sub-steps gave it, until an impact changes it.

use super::path::{Flight, Path};
use crate::base::{BodyIndex, ColliderIndex, TypedIndex};
use crate::exchange::Motion;
use crate::geometry::Tree;
use crate::math::Pose;
use crate::simulation::collision::Collision;
use crate::simulation::world::{Body, Breaches, Move, World};
use glam::Vec3;
use std::collections::HashMap;

/// Bounds the work that one body can cause in a step, as the times that it is sent on a new path or searched again.
/// After that it waits out the step where it is, with its velocity. A ball at 300 m/s between walls 3 cm apart needs
/// it.
const MAX_UPDATES: u32 = 200;

/// A body that this stage has had to do with.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub body: BodyIndex,
    pub flight: Flight,
    pub velocity_lag: f32,
    /// Counts its paths, so that what was foreseen on an older one is known to be void.
    pub version: u32,
    /// How much of `MAX_UPDATES` it has used.
    pub updates: u32,
    /// Its state is out of date.
    pub is_changed: bool,
}

impl Entry {
    pub fn is_spent(&self) -> bool {
        self.updates > MAX_UPDATES
    }
}

/// How a new path differs from going on as before.
#[derive(Clone, Copy, Default)]
pub(super) struct Redirect {
    pub shift: Vec3,
    pub acceleration: Option<Vec3>,
    pub may_be_vague: bool,
}

#[derive(Default)]
pub(super) struct Timeline {
    /// By index among the awake.
    pub moves: Vec<Move>,
    pub entries: Vec<Entry>,
    /// Each body's index in `entries`.
    places: HashMap<BodyIndex, usize, foldhash::fast::FixedState>,
    /// The colliders whose paths leave their bounds in the broad phase.
    strays: Tree,
    /// Their handles in that tree, by collider.
    stray_handles: HashMap<ColliderIndex, u32, foldhash::fast::FixedState>,
    /// The paths that bodies have left, if there are sensors that they may have crossed.
    pub past: Vec<(BodyIndex, Path)>,
    /// Those that this stage has made.
    pub breaches: Breaches,
}

impl Timeline {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.places.clear();
        self.strays.clear();
        self.stray_handles.clear();
        self.past.clear();
        self.breaches = Breaches::default();
    }

    pub fn entry(&self, body: BodyIndex) -> Option<&Entry> {
        self.places.get(&body).map(|&place| &self.entries[place])
    }

    pub fn enter(&mut self, world: &World, collision: &Collision, body: BodyIndex) -> &mut Entry {
        let place = self.places.get(&body).copied().unwrap_or_else(|| {
            let flight = self.first_flight(world, collision, body);
            let velocity_lag = self.velocity_lag(world, &world.bodies[body]);
            self.entries.push(Entry { body, flight, velocity_lag, version: 0, updates: 0, is_changed: false });
            self.places.insert(body, self.entries.len() - 1);
            self.entries.len() - 1
        });
        &mut self.entries[place]
    }

    pub fn version(&self, body: BodyIndex) -> u32 {
        self.entry(body).map_or(0, |entry| entry.version)
    }

    pub fn is_spent(&self, body: BodyIndex) -> bool {
        self.entry(body).is_some_and(Entry::is_spent)
    }

    pub fn flight(&self, world: &World, collision: &Collision, body: BodyIndex) -> Flight {
        self.entry(body).map_or_else(|| self.first_flight(world, collision, body), |entry| entry.flight)
    }

    /// Whether the sub-steps moved it far enough to be swept.
    pub fn is_fast(&self, body: &Body) -> bool {
        body.is_dynamic() && body.is_awake() && self.moves[body.place as usize].is_fast()
    }

    /// A sub-step moves a body at the velocity of its end, so the velocity that it leaves is that of this much earlier
    /// on the parabola through its places.
    fn velocity_lag(&self, world: &World, body: &Body) -> f32 {
        let is_solved = body.is_dynamic() && body.is_awake();
        0.5 * world.seconds
            / if is_solved { self.moves[body.place as usize].sub_steps } else { world.settings.sub_steps } as f32
    }

    fn first_flight(&self, world: &World, collision: &Collision, index: BodyIndex) -> Flight {
        let (body, state, seconds) = (&world.bodies[index], &world.states[index], world.seconds);
        let (mut velocity, spin, times) = (state.linear_velocity, state.angular_velocity, [0.0, seconds]);
        let path = match body.motion {
            _ if !body.is_awake() => Path::steady(times, state.centre(), state.rotation, Vec3::ZERO, Vec3::ZERO),
            Motion::Dynamic => self.path_through_sub_steps(world, collision, index),
            // Children move after this stage.
            Motion::Child { .. } => Path::steady(times, state.position, state.rotation, velocity, spin),
            _ => {
                let start = state.pose_after(-seconds);
                Path::steady(times, start.position, start.rotation, velocity, spin)
            }
        };
        velocity += path.acceleration * self.velocity_lag(world, body);
        Flight { path, time: seconds, velocity, spin, rotation: state.rotation }
    }

    /// The parabola that has the body's two ends, and as much of its fall as nothing held back.
    fn path_through_sub_steps(&self, world: &World, collision: &Collision, index: BodyIndex) -> Path {
        let (body, state, seconds) = (&world.bodies[index], &world.states[index], world.seconds);
        let Move { start, displacement, mean_spin, .. } = self.moves[body.place as usize];
        let (mean, centre) = (displacement / seconds, state.centre() - displacement.as_dvec3());
        let is_jointed = world.joints.first_of(index).is_some();

        // In free fall, the last velocity exceeds the mean by the fall over this time.
        let (fall, lead) = (world.free_fall_of(index), 0.5 * seconds - self.velocity_lag(world, body));
        let share = match lead * fall.length_squared() {
            0.0 => f32::from(!is_jointed && !world.colliders.of(body).any(|(id, _)| collision.is_touching(id))),
            whole => ((state.linear_velocity - mean).dot(fall) / whole).clamp(0.0, 1.0),
        };
        let mut path = Path::steady([0.0, seconds], centre, start, mean - fall * (0.5 * share * seconds), mean_spin);
        path.acceleration = fall * share;
        path.turn_to(body.free_rotor(), mean_spin, state.rotation);
        // A shorter path would be one of free flight, which a jointed body is not in.
        path.is_vague &= !is_jointed;
        path
    }

    /// Sends a body off at `time` with its flight's velocities, from where its path then is.
    pub fn reroute(&mut self, world: &World, collision: &Collision, body: BodyIndex, time: f32, redirect: Redirect) {
        let (rotor, entry) = (world.bodies[body].free_rotor(), self.enter(world, collision, body));
        let old = entry.flight;
        let Pose { position, rotation } = old.pose_at(&world.bodies[body], time);
        let centre = position + redirect.shift.as_dvec3();
        let (velocity, spin) = (old.velocity_at(time), old.spin_at(rotor, rotation));
        (entry.version, entry.updates, entry.is_changed) = (entry.version + 1, entry.updates + 1, true);
        let mut path = Path::steady([time, world.seconds], centre, rotation, world.bodies[body].drift, Vec3::ZERO);
        if !entry.is_spent() {
            path.velocity = velocity;
            path.acceleration = redirect.acceleration.unwrap_or(old.path.acceleration);
            path.fly(rotor, spin, redirect.may_be_vague);
        }
        entry.flight = Flight { path, time, velocity, spin, rotation };
        if world.colliders.has_sensors() && time > old.path.start {
            self.past.push((body, Path { end: time, ..old.path }));
        }
        self.note_strays(world, body, &path);
    }

    /// Lets searches find a body all along `path`, in place of the one that it had.
    pub fn note_strays(&mut self, world: &World, body: BodyIndex, path: &Path) {
        for (id, collider) in world.colliders.of(&world.bodies[body]) {
            let (bounds, travel) = path.way_of(collider, &world.states[body], path.start);
            if let Some(handle) = self.stray_handles.remove(&id) {
                self.strays.remove(handle);
            }
            let drift = world.bodies[body].drift;
            let within_convoy = bounds.shifted(drift * -path.start).swept(travel - drift * (path.end - path.start));
            if !collider.bounds.contains(&within_convoy) {
                self.stray_handles.insert(id, self.strays.insert(id.raw(), bounds.swept(travel)));
            }
        }
    }

    pub fn strays(&self) -> &Tree {
        &self.strays
    }
}
