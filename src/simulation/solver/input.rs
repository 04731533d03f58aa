//! What the solver is handed in each step.

use super::dwell::Dwell;
use super::effort::Effort;
use crate::base::{BodyIndex, IndexVec};
use crate::exchange::{Force, Settings};
use crate::jobs::AtomicRecords;
use crate::math::SimdLevel;
use crate::simulation::collision::contact::{Contact, Surface};
use crate::simulation::mechanisms::Mechanisms;
use crate::simulation::vehicles::Vehicles;
use crate::simulation::world::joints::Joints;
use crate::simulation::world::{Body, Colliders, Move, State, Volumes};

/// What a solve reads.
pub(crate) struct SolverInput<'a> {
    pub level: SimdLevel,
    pub settings: &'a Settings,
    pub seconds: f32,
    pub has_locks: bool,
    /// Only the groups that have a body which `is_cold` are solved.
    pub is_rehearsal: bool,
    pub bodies: &'a IndexVec<BodyIndex, Body>,
    pub colliders: &'a Colliders,
    /// By contact, if any has one.
    pub surfaces: Option<AtomicRecords<'a, Surface>>,
    pub loads: &'a [Force],
    pub volumes: &'a Volumes,
    pub mechanisms: &'a Mechanisms,
    /// Each is locked by the group that has its chassis.
    pub vehicles: &'a Vehicles,
    /// By index among the awake: its index in its group.
    pub members: &'a [u32],
}

/// What a solve writes.
pub(crate) struct SolverOutput<'a> {
    pub states: &'a mut [State],
    pub leans: &'a mut [glam::Vec3],
    pub dwells: &'a mut [Dwell],
    pub efforts: &'a mut [Effort],
    pub moves: &'a mut [Move],
    pub contacts: &'a mut [Contact],
    pub joints: &'a mut Joints,
    /// Gains the bodies that moved far enough to need a sweep.
    pub fast: &'a mut Vec<BodyIndex>,
    /// Gains the bodies that left the limits.
    pub failed: &'a mut Vec<BodyIndex>,
    /// Set if an island wants another effort.
    pub must_regroup: &'a mut bool,
}
