//! What a cloth reads in a step.

use crate::base::{BodyIndex, ColliderIndex, TypedIndex};
use crate::math::{Bounds, Real, SimdLevel};
use crate::simulation::collision::BroadPhase;
use crate::simulation::graph::Range;
use crate::simulation::world::World;
use glam::Vec3;
use std::sync::OnceLock;

/// Seconds. Stillness cannot be told from less.
const MIN_SLEEP_SECONDS: f32 = 0.1;

/// What a step is for every cloth.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    pub level: SimdLevel,
    pub seconds: f32,
    pub gravity: Vec3,
    /// Metres that a vertex may wander while its cloth counts as still.
    pub slack: f32,
}

pub(crate) struct Surroundings<'a> {
    pub(super) world: &'a World,
    broad_phase: &'a BroadPhase,
    pub(super) range: &'a Range,
    pub(super) conditions: Conditions,
    /// None if sleep is off.
    pub(super) sleep_seconds: Option<f32>,
    /// Metres that any point of any body has gone in this step, found when a cloth first asks.
    most_travel: OnceLock<f32>,
}

impl<'a> Surroundings<'a> {
    pub fn new(level: SimdLevel, world: &'a World, broad_phase: &'a BroadPhase, range: &'a Range) -> Self {
        let settings = &world.settings;
        let sleep_seconds = settings.sleep_seconds.fmax(MIN_SLEEP_SECONDS);
        // A swing that peaks at the sleep speed is further than this from any of its points at some time.
        let slack = 0.25 * settings.sleep_speed * sleep_seconds;
        let conditions = Conditions { level, seconds: world.seconds, gravity: settings.gravity, slack };
        let sleep_seconds = settings.enable_sleep.then_some(sleep_seconds);
        Self { world, broad_phase, range, conditions, sleep_seconds, most_travel: OnceLock::new() }
    }

    /// Calls `visit` for each collider that may have been in `bounds` during the step. The trees hold them as they are
    /// after it, when a fast one can be out on the other side.
    pub(super) fn for_each_collider_through(&self, bounds: &Bounds, mut visit: impl FnMut(ColliderIndex)) {
        let World { awake, colliders, states, seconds, .. } = self.world;
        let most_travel = *self.most_travel.get_or_init(|| {
            let states = awake.dynamic().iter().chain(awake.kinematic()).map(|&body| &states[body]);
            let speeds =
                states.map(|state| state.linear_velocity.length() + state.angular_velocity.length() * state.radius);
            speeds.fold(0.0, f32::fmax) * seconds
        });
        let [_, active, _] = self.broad_phase.trees();
        self.broad_phase.query_resting(bounds, &mut visit);
        active.query(&bounds.grown(most_travel), |id| {
            let collider = &colliders[ColliderIndex::from_raw(id)];
            if self.swept_back(collider.body, collider.bounds).overlaps(bounds) {
                visit(ColliderIndex::from_raw(id));
            }
        });
    }

    /// Holds all through the step what `bounds` hold of a body at its end.
    pub(super) fn swept_back(&self, body: BodyIndex, bounds: Bounds) -> Bounds {
        let (state, seconds) = (&self.world.states[body], self.conditions.seconds);
        if !self.world.bodies[body].is_awake() {
            return bounds;
        }
        let swing = (state.angular_velocity.length() * seconds).fmin(2.0) * self.world.bodies[body].lever;
        bounds.swept(state.linear_velocity * -seconds).grown(swing)
    }
}
