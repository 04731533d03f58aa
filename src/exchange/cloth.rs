//! Cloth, on its way to the simulation and back. Vertices are numbered as in the cooked mesh.

use super::Activity;
use crate::geometry::{ClothMesh, Route};
use crate::math::{NONE, Pose};
use glam::{DVec3, Vec3};
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ClothSettings {
    /// kg/m².
    pub density: f32,
    /// m/N: strain for each N/m of tension.
    pub stretch_compliance: f32,
    /// m/N: radians of shear for each N/m.
    pub shear_compliance: f32,
    /// 1/(N m): one over the flexural rigidity.
    pub bend_compliance: f32,
    /// A tether's length over the distance along the cloth; 0 for no tethers.
    pub tether_scale: f32,
    /// 1/s, on velocity relative to the carrier's.
    pub damping: f32,
    pub drag: f32,
    pub lift: f32,
    /// m/s, in world axes.
    pub wind: Vec3,
    /// Metres that vertices keep from colliders.
    pub thickness: f32,
    pub friction: f32,
    /// Metres that vertices keep from each other; 0 for no self-collision.
    pub self_collision_distance: f32,
    pub gravity_scale: f32,
    /// m/s² and rad/s. What the carrier does beyond these takes the cloth along rigidly.
    pub max_acceleration: f32,
    pub max_turn_speed: f32,
    /// The fewest sub-steps in a second.
    pub sub_step_rate: f32,
    pub layers: u32,
    pub mask: u32,
    pub pushes_bodies: bool,
    pub always_simulate: bool,
}

impl Default for ClothSettings {
    fn default() -> Self {
        Self {
            density: 0.3,
            stretch_compliance: 0.0,
            shear_compliance: 1e-3,
            bend_compliance: 1e4,
            tether_scale: 1.0,
            damping: 1.0,
            drag: 1.0,
            lift: 0.5,
            wind: Vec3::ZERO,
            thickness: 0.01,
            friction: 0.6,
            self_collision_distance: 0.0,
            gravity_scale: 1.0,
            max_acceleration: 50.0,
            max_turn_speed: 8.0,
            sub_step_rate: 840.0,
            layers: 1,
            mask: u32::MAX,
            pushes_bodies: false,
            always_simulate: false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pin {
    pub vertex: u32,
    /// `NONE` for the world.
    pub body: u32,
    /// In the body's frame; `f64` because the ground's origin may be far away.
    pub local: DVec3,
}

/// How far a vertex may stray from its target, in metres; infinite for no limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SkinLimit {
    pub max_distance: f32,
    /// Behind the target, along the normal of the targets' surface.
    pub backstop: f32,
}

/// Everything that holds a cloth.
#[derive(Debug)]
pub(crate) struct Rigging {
    /// The body that takes the cloth along; `NONE` for the world.
    pub carrier: u32,
    pub pins: Vec<Pin>,
    /// Those of the pins and the carrier, each once, without the world.
    pub bodies: Vec<u32>,
    /// For each vertex; empty unless the cloth is skinned.
    pub limits: Vec<SkinLimit>,
    /// The vertices that do not move freely: those of the pins, in order, then those that stay on their targets.
    pub roots: Vec<u32>,
    /// For each vertex, the way to the nearest root; empty if there are none.
    pub tethers: Vec<Route>,
}

impl Default for Rigging {
    fn default() -> Self {
        let (pins, bodies, limits, roots, tethers) = Default::default();
        Self { carrier: NONE, pins, bodies, limits, roots, tethers }
    }
}

/// Applied after the writes to bodies.
#[derive(Clone, Debug)]
pub(crate) enum ClothWrite {
    /// The cloth starts awake and at rest, with the mesh's centre at `pose`, given that its carrier is at
    /// `carrier_pose`. Its settings and its rigging follow.
    Create {
        mesh: Arc<ClothMesh>,
        pose: Pose,
        carrier_pose: Pose,
    },
    Destroy,
    SetSettings(ClothSettings),
    SetRigging(Arc<Rigging>),
    /// The targets, in the carrier's frame, reach these `points` in `seconds`.
    SetTargets {
        points: Range<usize>,
        seconds: f64,
    },
    Wake,
}

#[derive(Clone, Default)]
pub(crate) struct ClothCommands {
    pub writes: Vec<(u32, ClothWrite)>,
    pub points: Vec<Vec3>,
}

/// The cloths that moved in one step, or changed their activity.
#[derive(Clone, Default)]
pub(crate) struct ClothResults {
    pub states: Vec<ClothState>,
    pub points: Vec<Vec3>,
}

#[derive(Clone)]
pub(crate) struct ClothState {
    pub cloth: u32,
    pub activity: Activity,
    pub origin: DVec3,
    /// The vertices, relative to `origin`.
    pub points: Range<usize>,
    /// The targets that a skinned cloth has reached.
    pub targets: Range<usize>,
    pub carrier: u32,
    pub carrier_pose: Pose,
}
