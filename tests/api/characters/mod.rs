//! Characters, and what the tests of them share.

mod contacts;
mod crowds;
mod debris;
mod platforms;
mod seats;
mod shoves;
mod steering;
mod terrain;

use crate::support::*;

const STATIC: u32 = TACTUS_BODY_STATIC;
const KINEMATIC: u32 = TACTUS_BODY_KINEMATIC;

pub fn character_def(position: TactusPosition) -> TactusCharacterDef {
    TactusCharacterDef { position, ..sized(|def, size| unsafe { tactus_character_def_init(def, size) }) }
}

fn vector(vector: TactusVec3) -> Vec3 {
    vec3(vector.x, vector.y, vector.z)
}

/// Every mode at every frame rate, with and without jitter.
pub fn every_loop() -> impl Iterator<Item = (u32, f64, f64)> {
    let rates = [30.0, 45.0, 60.0, 144.0].into_iter().flat_map(|fps| [(fps, 0.0), (fps, 0.2)]);
    rates.flat_map(|(fps, jitter)| MODES.map(|mode| (mode, fps, jitter)))
}

/// The time at the end of each frame, and its length, for `duration`.
pub fn play(fps: f64, jitter: f64, duration: f64) -> impl Iterator<Item = (f64, f64)> {
    frames(fps, jitter).scan(0.0, move |time, seconds| {
        *time += seconds;
        (*time <= duration + 1e-9).then_some((*time, seconds))
    })
}

/// A mesh of quads, each given by its corners in order.
fn quads(quads: &[[Vec3; 4]]) -> TactusShapeId {
    let vertices: Vec<TactusVec3> = quads.as_flattened().iter().map(|&corner| corner.into()).collect();
    let indices: Vec<u32> =
        (0..quads.len() as u32).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|at| 4 * quad + at)).collect();
    let (points, count) = (vertices.as_ptr(), vertices.len());
    output(|shape| unsafe { tactus_create_mesh_shape(points, count, indices.as_ptr(), 2 * quads.len(), shape) })
}

/// A character, driven as a game would: with gravity, and with a platform's momentum kept in the air.
pub struct Walker {
    solver: Solver,
    pub body: TactusBodyId,
    /// m/s upward, relative to the ground.
    pub climb: f32,
}

impl Walker {
    pub fn new(solver: &Solver, x: f64, y: f64, z: f64) -> Self {
        Self::with(solver, &character_def(p(x, y, z)))
    }

    fn with(solver: &Solver, def: &TactusCharacterDef) -> Self {
        let body = output(|body| unsafe { tactus_create_character(solver.raw, def, body) });
        Self { solver: *solver, body, climb: 0.0 }
    }

    pub fn state(&self) -> TactusCharacterState {
        sized(|state, size| unsafe { tactus_get_character_state(self.solver.raw, self.body, state, size) })
    }

    pub fn is_grounded(&self) -> bool {
        self.state().ground_state == TACTUS_GROUND_STATE_ON_GROUND
    }

    fn hits(&self) -> Vec<TactusHit> {
        let (raw, size) = (self.solver.raw, size_of::<TactusHit>());
        list(|hits, room, count| unsafe { tactus_get_character_hits(raw, self.body, hits, size, room, count) })
    }

    pub fn feet(&self) -> DVec3 {
        self.solver.position(self.body)
    }

    pub fn drawn_feet(&self) -> DVec3 {
        position_of(self.solver.drawn(self.body))
    }

    fn shift(&self, displacement: Vec3) {
        ok(tactus_move_character(self.solver.raw, self.body, displacement.into()));
    }

    /// Asks for one frame's move at the horizontal `velocity`.
    pub fn steer(&mut self, velocity: Vec3, seconds: f64) {
        let (seconds, is_grounded) = (seconds as f32, self.is_grounded());
        if is_grounded {
            self.climb = self.climb.max(0.0);
        }
        let fall = G as f32 * seconds;
        let momentum = if is_grounded { Vec3::ZERO } else { vector(self.state().ground_velocity) };
        self.shift((velocity + momentum + Vec3::Y * (self.climb - 0.5 * fall)) * seconds);
        self.climb -= fall;
    }

    /// Runs frames for `duration`, and gives where the feet were after each.
    fn walk(&mut self, velocity: Vec3, fps: f64, duration: f64) -> Vec<DVec3> {
        let frame = |(_, seconds)| {
            self.steer(velocity, seconds);
            self.solver.update(seconds);
            self.feet()
        };
        play(fps, 0.0, duration).map(frame).collect()
    }
}
