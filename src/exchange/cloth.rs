//! Cloth, on its way to the simulation and back. Vertices are numbered as in the cooked mesh.

use crate::api::{Activity, ClothSettings};
use crate::base::{BodyIndex, ClothIndex, Image, TypedIndex};
use crate::geometry::{ClothMesh, Route};
use crate::math::Pose;
use glam::{DVec3, Vec3};
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct Pin {
    pub vertex: u32,
    /// `NONE` for the world.
    pub body: BodyIndex,
    /// In the body's frame; `f64` because the ground's origin may be far away.
    pub local: DVec3,
}

impl Pin {
    pub fn shift_origin(&mut self, translation: DVec3) {
        if self.body == BodyIndex::NONE {
            self.local += translation;
        }
    }
}

/// How far a vertex may stray from its target, in metres; infinite for no limit.
#[derive(Clone, Copy, Debug, PartialEq, Image)]
pub(crate) struct SkinLimit {
    pub max_distance: f32,
    /// Behind the target, along the normal of the targets' surface.
    pub backstop: f32,
}

/// Everything that holds a cloth.
#[derive(Clone, Debug, Default, Image)]
pub(crate) struct Rigging {
    /// The body that takes the cloth along; `NONE` for the world.
    pub carrier: BodyIndex,
    pub pins: Vec<Pin>,
    /// Those of the pins and the carrier, each once, without the world.
    pub bodies: Vec<BodyIndex>,
    /// For each vertex; empty unless the cloth is skinned.
    pub limits: Vec<SkinLimit>,
    /// The vertices that do not move freely: those of the pins, in order, then those that stay on their targets.
    pub roots: Vec<u32>,
    /// For each vertex, the way to the nearest root; empty if there are none.
    pub tethers: Vec<Route>,
}

/// Applied after the writes to bodies.
#[derive(Clone, Debug, Image)]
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
    /// Adds these `points` to the vertices' velocities.
    Blow {
        points: Range<usize>,
    },
    Wake,
}

#[derive(Clone, Debug, Default, Image)]
pub(crate) struct ClothCommands {
    pub writes: Vec<(ClothIndex, ClothWrite)>,
    pub points: Vec<Vec3>,
}

/// The cloths that moved in one step, or changed their activity.
#[derive(Clone, Default)]
pub(crate) struct ClothResults {
    pub states: Vec<ClothState>,
    pub points: Vec<Vec3>,
}

impl ClothResults {
    pub fn shift_origin(&mut self, translation: DVec3) {
        for state in &mut self.states {
            state.origin += translation;
            if state.carrier != BodyIndex::NONE {
                state.carrier_pose.position += translation;
            }
        }
    }
}

#[derive(Clone)]
pub(crate) struct ClothState {
    pub cloth: ClothIndex,
    pub activity: Activity,
    pub origin: DVec3,
    /// The vertices, relative to `origin`.
    pub points: Range<usize>,
    /// The targets that a skinned cloth has reached.
    pub targets: Range<usize>,
    pub carrier: BodyIndex,
    pub carrier_pose: Pose,
}
