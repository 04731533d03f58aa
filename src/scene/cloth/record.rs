//! What the scene keeps of one cloth: what the host has given it, and its shape after the last few steps.

use crate::api::ClothDef;
use crate::base::{BodyIndex, Error, Image, Result, Ticks, TypedIndex, memory};
use crate::exchange::{Activity, Pin, SkinLimit};
use crate::geometry::ClothMesh;
use crate::math::Pose;
use crate::scene::store::Store;
use glam::{DVec3, Vec3};
use std::collections::VecDeque;
use std::sync::Arc;

/// The nearest pinned vertex on each of the two nearest bodies, with the share that it has in drawing a vertex.
pub(super) type Blend = [(u32, f32); 2];

/// A cloth at the end of a step. It holds until the next frame, which may be many steps later.
#[derive(Clone, Image)]
pub(super) struct Frame {
    pub step: u64,
    /// What `points` are relative to, given that the carrier is at `carrier_pose`.
    pub pose: Pose,
    pub carrier_pose: Pose,
    /// The vertices; then, if the cloth is skinned, the targets that the step reached.
    pub points: Vec<Vec3>,
}

impl Frame {
    /// What the points are relative to when the carrier is at `carrier`.
    pub fn placed(&self, carrier: &Pose) -> Pose {
        self.pose.carried(&self.carrier_pose, carrier)
    }
}

/// What the simulation has yet to be told.
#[derive(Clone, Copy, Default, Image)]
pub(super) struct Unsent {
    pub(super) creation: bool,
    pub(super) settings: bool,
    pub(super) rigging: bool,
    pub(super) targets: bool,
}

/// Vertices are numbered as in the cooked mesh.
#[derive(Clone, Image)]
pub(crate) struct Cloth {
    pub(super) mesh: Arc<ClothMesh>,
    pub(super) def: ClothDef,
    pub(super) activity: Activity,
    /// The step that takes the last write.
    pub(super) written_in: u64,
    pub(super) unsent: Unsent,
    /// In order of vertex.
    pub(super) pins: Vec<Pin>,
    /// Each body that has pins, with their number, in the order of pinning. `NONE` is the world, here and below.
    pub(super) holders: Vec<(BodyIndex, usize)>,
    pub(super) carrier: BodyIndex,
    /// The host chose the carrier; otherwise it is the body with most pins.
    pub(super) is_carrier_chosen: bool,
    /// These two are empty unless the cloth is skinned.
    pub(super) limits: Vec<SkinLimit>,
    pub(super) targets: Vec<Vec3>,
    /// When the targets are reached; none until the frame that gave them is closed.
    pub(super) targets_due: Option<Ticks>,
    /// The velocity that explosions have given each vertex since the last hand-over; empty if there were none.
    pub(super) gusts: Vec<Vec3>,
    /// Empty unless the pins are on several bodies.
    pub(super) blends: Arc<[Blend]>,
    /// In order of step, and never empty.
    pub(super) frames: VecDeque<Frame>,
    pub(super) spare_points: Vec<Vec<Vec3>>,
}

impl Cloth {
    pub fn new(mesh: Arc<ClothMesh>, def: ClothDef) -> Self {
        let pose = Pose { position: def.transform.transform_point(mesh.centre), ..def.transform };
        let frame = Frame { step: 0, pose, carrier_pose: Pose::IDENTITY, points: memory::copy(&mesh.rest) };
        Self {
            mesh,
            def,
            activity: Activity::Awake,
            written_in: 0,
            unsent: Unsent { creation: true, settings: true, rigging: true, targets: false },
            pins: Vec::new(),
            holders: Vec::new(),
            carrier: BodyIndex::NONE,
            is_carrier_chosen: false,
            limits: Vec::new(),
            targets: Vec::new(),
            targets_due: None,
            gusts: Vec::new(),
            blends: Arc::default(),
            frames: VecDeque::from([frame]),
            spare_points: Vec::new(),
        }
    }

    pub fn mesh(&self) -> &ClothMesh {
        &self.mesh
    }

    pub fn def(&self) -> &ClothDef {
        &self.def
    }

    pub fn carrier(&self) -> Option<BodyIndex> {
        self.carrier.some()
    }

    pub fn activity(&self, store: &Store) -> Activity {
        let is_woken = self.activity == Activity::Asleep && self.written_in > store.progress().completed();
        if is_woken { Activity::Awake } else { self.activity }
    }

    /// What new targets allocate. The first are added to each frame.
    pub fn bytes_for_targets(&self) -> usize {
        if self.targets.is_empty() { (1 + 2 * self.frames.len()) * size_of_val(&self.mesh.rest[..]) } else { 0 }
    }

    pub fn is_pinned(&self, vertex: u32) -> bool {
        self.pins.binary_search_by_key(&vertex, |pin| pin.vertex).is_ok()
    }

    /// The cooked vertex that one of the host's became; `name` is the argument's.
    pub fn vertex(&self, host: u32, name: &str) -> Result<u32> {
        let mesh = &self.mesh;
        match mesh.vertex_of.get(host as usize) {
            None => Err(Error::argument(format!("`{name}` is {host}, but the cloth has {}", mesh.vertex_of.len()))),
            Some(_) if mesh.is_stray(host) => {
                Err(Error::argument(format!("`{name}` is {host}, which is in no triangle with an area")))
            }
            Some(&vertex) => Ok(vertex),
        }
    }

    /// Where it was made, where it is, and its pins on the world.
    pub(super) fn places(&self, store: &Store) -> impl Iterator<Item = DVec3> {
        let pins = self.pins.iter().filter(|pin| pin.body == BodyIndex::NONE).map(|pin| pin.local);
        pins.chain([self.def.transform.position, self.latest().placed(&store.pose_or_world(self.carrier)).position])
    }

    pub(super) fn shift_origin(&mut self, translation: DVec3) {
        self.def.transform.position += translation;
        self.pins.iter_mut().for_each(|pin| pin.shift_origin(translation));
        for frame in &mut self.frames {
            frame.pose.position += translation;
            if self.carrier != BodyIndex::NONE {
                frame.carrier_pose.position += translation;
            }
        }
    }

    pub(super) fn latest(&self) -> &Frame {
        self.frames.back().expect("a cloth always has a frame")
    }
}
