//! A character that makes up its mind anew about once a second.

use crate::draw::Draw;
use crate::shape::{double, single};
use crate::simulation::Simulation;
use crate::support::*;

pub const MASS: f64 = 70.0;
pub const RADIUS: f32 = 0.3;
pub const JUMP_SPEED: f64 = 5.0;

pub struct Bot {
    solver: Solver,
    pub number: usize,
    pub body: TactusBodyId,
    pub home: DVec3,
    pub velocity: DVec3,
    pub height: f32,
    /// Seconds since it chose its velocity, and until it chooses again.
    pub held_for: f64,
    patience: f64,
    climb: f64,
}

impl Bot {
    pub fn new(solver: Solver, number: usize, home: DVec3) -> Self {
        let def = sized(|def, size| unsafe { tactus_character_def_init(def, size) });
        let def = TactusCharacterDef { position: home.into(), layers: 8, ..def };
        let body = output(|body| unsafe { tactus_create_character(solver.raw, &def, body) });
        let velocity = DVec3::ZERO;
        Self { solver, number, body, home, velocity, height: def.height, held_for: 0.0, patience: 0.2, climb: 0.0 }
    }

    pub fn state(&self) -> TactusCharacterState {
        sized(|state, size| unsafe { tactus_get_character_state(self.solver.raw, self.body, state, size) })
    }

    pub fn hits(&self) -> Vec<TactusHit> {
        let (raw, size) = (self.solver.raw, size_of::<TactusHit>());
        list(|hits, room, count| unsafe { tactus_get_character_hits(raw, self.body, hits, size, room, count) })
    }

    pub fn feet(&self) -> DVec3 {
        self.solver.position(self.body)
    }

    pub fn go_home(&mut self) {
        self.solver.teleport(self.body, posed(self.home, Quat::IDENTITY));
        (self.climb, self.held_for) = (0.0, 0.0);
    }

    /// Half of the bots are steered, and half are moved by displacements.
    pub fn act(&mut self, random: &mut Random, simulation: &Simulation, spots: &[DVec3], seconds: f64) {
        self.held_for += seconds;
        if self.held_for > self.patience {
            self.choose(random, simulation, spots);
        }
        let jump = JUMP_SPEED * f64::from(random.chance(0.3 * seconds));
        if self.number.is_multiple_of(2) {
            return ok(tactus_steer_character(self.solver.raw, self.body, single(self.velocity), jump as f32));
        }
        let state = self.state();
        let is_grounded = state.ground_state == TACTUS_GROUND_STATE_ON_GROUND;
        self.climb = if is_grounded { jump } else { self.climb };
        let momentum = if is_grounded { DVec3::ZERO } else { double(state.ground_velocity) };
        if !is_grounded && self.hits().iter().any(|hit| hit.normal.y < -0.1) {
            self.climb = self.climb.min(-momentum.y);
        }
        let velocity = self.velocity + momentum + DVec3::Y * (self.climb - 0.5 * G * seconds);
        self.climb -= G * seconds;
        ok(tactus_move_character(self.solver.raw, self.body, single(velocity * seconds)));
    }

    /// Mostly heads for a prop, since an empty floor tests little.
    fn choose(&mut self, random: &mut Random, simulation: &Simulation, spots: &[DVec3]) {
        let prop = simulation.states.get(random.below(simulation.states.len() + 1)).map(|state| state.center);
        let goal = prop.filter(|prop| prop.distance(self.home) < 12.0).unwrap_or(spots[random.below(spots.len())]);
        let way = if random.chance(0.8) { goal - self.feet() } else { random.direction() };
        let speed = if random.chance(0.1) { 0.0 } else { random.log_between(0.5, 8.0) };
        self.velocity = way.with_y(0.0).normalize_or_zero() * speed;
        (self.held_for, self.patience) = (0.0, random.between(0.3, 2.0));
        let height = if random.chance(0.2) { 1.0 } else { 1.8 };
        if output(|room| unsafe { tactus_resize_character(self.solver.raw, self.body, RADIUS, height, room) }) != 0 {
            self.height = height;
        }
    }
}
