//! All that is kept of one cloth.

use super::carrier::{Carrier, Targets};
use super::constraints::{Compliance, Shares};
use super::couplings::Couplings;
use super::face_tree::FaceTree;
use super::pace::Pace;
use super::planes::Obstacle;
use super::ridge_contacts::RidgeContacts;
use super::self_collision::SelfCollision;
use super::vertices::{Skin, Soak, Vertices};
use crate::base::{BodyIndex, ColliderIndex, Image, TypedIndex, bytes_of};
use crate::exchange::{Activity, ClothSettings, Rigging};
use crate::geometry::{ClothMesh, ClothPatches, Ridges};
use crate::math::lanes::{BATCH, lane_of, set_lane};
use crate::math::{Bounds, Pose, Quat};
use glam::{DVec3, Vec3};
use std::sync::Arc;

#[derive(Clone, Image)]
pub(super) struct Cloth {
    pub mesh: Arc<ClothMesh>,
    pub rigging: Arc<Rigging>,
    pub settings: ClothSettings,
    pub activity: Activity,
    /// The scene has not been told of its present state.
    pub is_unreported: bool,
    /// No step has seen it yet.
    pub is_new: bool,
    pub origin: DVec3,
    /// Relative to the origin.
    pub bounds: Bounds,
    pub vertices: Vec<Vertices>,
    pub carrier: Carrier,
    pub targets: Targets,
    pub pace: Pace,
    pub still_seconds: f32,
    /// The last result of `digest_surroundings`.
    pub digest: u64,
    /// For each patch of quads and then the borders; and the compliance that they hold for, until a mass changes.
    pub shares: Vec<Vec<Shares>>,
    pub shares_for: Option<Compliance>,

    // The rest lasts for one step.
    /// These two have a spare record at the end, for unused lanes.
    pub points: Vec<[f32; 4]>,
    pub normals: Vec<[f32; 4]>,
    /// Each root's position and velocity, and a spare.
    pub roots: Vec<[f32; 8]>,
    pub skins: Vec<Skin>,
    pub colliders: Vec<ColliderIndex>,
    /// Those that have volumes, in order of rank.
    pub sensors: Vec<ColliderIndex>,
    #[scratch]
    pub soaks: Vec<Soak>,
    #[scratch]
    pub obstacles: Vec<Obstacle>,
    /// Those of the obstacles, each in its own frame.
    #[scratch]
    pub ridges: Ridges,
    #[scratch]
    pub face_tree: FaceTree,
    #[scratch]
    pub ridge_contacts: RidgeContacts,
    #[scratch]
    pub couplings: Couplings,
    #[scratch]
    pub self_collision: SelfCollision,
}

impl Cloth {
    pub fn new(mesh: Arc<ClothMesh>, pose: Pose, carrier_pose: Pose) -> Self {
        let batches = mesh.rest.len().div_ceil(BATCH);
        let mut cloth = Self {
            mesh,
            rigging: Arc::default(),
            settings: ClothSettings::default(),
            activity: Activity::Awake,
            is_unreported: true,
            is_new: true,
            origin: pose.position,
            bounds: Bounds::EMPTY,
            vertices: vec![Vertices::default(); batches],
            carrier: Carrier::at(carrier_pose),
            targets: Targets::default(),
            pace: Pace::EASY,
            still_seconds: 0.0,
            digest: 0,
            shares: Vec::new(),
            shares_for: None,
            points: vec![[0.0; 4]; ClothPatches::length(batches)],
            normals: vec![[0.0; 4]; ClothPatches::length(batches)],
            roots: Vec::new(),
            skins: Vec::new(),
            colliders: Vec::new(),
            sensors: Vec::new(),
            soaks: Vec::new(),
            obstacles: Vec::new(),
            ridges: Ridges::default(),
            face_tree: FaceTree::default(),
            ridge_contacts: RidgeContacts::default(),
            couplings: Couplings::default(),
            self_collision: SelfCollision::default(),
        };
        cloth.take_rest_shape(pose.rotation);
        cloth
    }

    pub fn take_rest_shape(&mut self, rotation: Quat) {
        for (vertex, &rest) in self.mesh.rest.iter().enumerate() {
            set_lane(&mut self.vertices[vertex / BATCH].position, vertex, rotation * rest);
        }
        self.change_vertices(|position, _| (position, Vec3::ZERO));
        self.vertices.iter_mut().for_each(|batch| batch.still = batch.position);
    }

    #[inline]
    pub fn position(&self, vertex: u32) -> Vec3 {
        lane_of(&self.vertices[vertex as usize / BATCH].position, vertex as usize)
    }

    /// Kilograms: the mass of the mean vertex.
    pub fn unit_mass(&self) -> f32 {
        self.settings.density * self.mesh.mean_area
    }

    /// Maps each vertex's position and velocity to new ones, between steps.
    pub fn change_vertices(&mut self, change: impl Fn(Vec3, Vec3) -> (Vec3, Vec3)) {
        self.fill_spare_lanes();
        self.bounds = Bounds::EMPTY;
        for batch in &mut self.vertices {
            for lane in 0..BATCH {
                let (position, velocity) = change(lane_of(&batch.position, lane), lane_of(&batch.velocity, lane));
                set_lane(&mut batch.position, lane, position);
                set_lane(&mut batch.velocity, lane, velocity);
            }
            let bounds = Bounds::of_points((0..BATCH).map(|lane| lane_of(&batch.position, lane)));
            (batch.bounds, self.bounds) = (Some(bounds), self.bounds.union(&bounds));
        }
    }

    /// Adds a velocity to each vertex that is free.
    pub fn blow(&mut self, gusts: &[Vec3]) {
        for (vertex, &gust) in gusts.iter().enumerate() {
            let batch = &mut self.vertices[vertex / BATCH];
            if batch.inverse_mass.0[vertex % BATCH] > 0.0 {
                let velocity = lane_of(&batch.velocity, vertex) + gust;
                set_lane(&mut batch.velocity, vertex, velocity);
            }
        }
    }

    pub fn fill_spare_lanes(&mut self) {
        let last = self.mesh.rest.len() - 1;
        let batch = &mut self.vertices[last / BATCH];
        for row in batch.position.iter_mut().chain(&mut batch.velocity) {
            let value = row.0[last % BATCH];
            row.0[last % BATCH..].fill(value);
        }
    }

    pub fn shift_origin(&mut self, translation: DVec3) {
        self.origin += translation;
        if self.rigging.carrier != BodyIndex::NONE {
            self.carrier.pose.position += translation;
        }
        if self.rigging.pins.iter().any(|pin| pin.body == BodyIndex::NONE) {
            Arc::make_mut(&mut self.rigging).pins.iter_mut().for_each(|pin| pin.shift_origin(translation));
        }
    }

    pub fn wake(&mut self) {
        self.still_seconds = 0.0;
        if self.activity == Activity::Asleep {
            self.activity = Activity::Awake;
        }
    }

    pub fn heap_bytes(&self) -> usize {
        let scratch = bytes_of(&self.points)
            + bytes_of(&self.normals)
            + bytes_of(&self.skins)
            + self.face_tree.heap_bytes()
            + bytes_of(&self.ridge_contacts.contacts);
        size_of::<Self>() + bytes_of(&self.vertices) + self.shares.iter().map(bytes_of).sum::<usize>() + scratch
    }
}
