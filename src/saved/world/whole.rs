//! The top of the description, and the defaults that its definitions differ from.

use super::bodies::*;
use super::characters::{SavedCharacter, SavedPush};
use super::clock::SavedClock;
use super::cloths::SavedCloth;
use super::fields::Fields;
use super::value::maps;
use super::vehicles::SavedVehicle;
use crate::api::keyed::Keyed;
use crate::api::*;
use crate::base::{Id, memory};
use crate::geometry::ClothMesh;
use glam::DVec3;

maps! {
    struct SavedWorld {
        def: Fields<TactusSolverDef>, ids: SavedIds;
        defaults: SavedDefaults,
        clock: SavedClock,
        observers: Vec<DVec3>,
        observer_distance: f64,
        dropped_event_count: u64,
        bodies: Vec<SavedBody>,
        joints: Vec<SavedJoint>,
        ignored_pairs: Vec<[Id; 2]>,
        posings: Vec<SavedPosing>,
        rides: Vec<SavedRide>,
        /// The dynamic bodies that were made or placed in the frame that is still open.
        arrivals: Vec<Id>,
        teleports: Vec<SavedTeleport>,
        forces: Vec<SavedForce>,
        ragdolls: Vec<SavedRagdoll>,
        characters: Vec<SavedCharacter>,
        pushes: Vec<SavedPush>,
        grips: Vec<SavedGrip>,
        partings: Vec<SavedParting>,
        vehicles: Vec<SavedVehicle>,
        cloths: Vec<SavedCloth>,
        contacts: Vec<SavedPair>,
        /// Each with its sensor first.
        overlaps: Vec<SavedPair>,
        passages: Vec<SavedPassage>,
        breaches: Vec<SavedBreach>,
    }

    /// For each kind, the generation of every slot.
    struct SavedIds {
        owner: u16;
        bodies: Vec<u32>,
        colliders: Vec<u32>,
        joints: Vec<u32>,
        ragdolls: Vec<u32>,
        vehicles: Vec<u32>,
        cloths: Vec<u32>,
        /// The blocks of 64 slots that are for what is outside rollback, in order.
        outside_bodies: Vec<u32>,
        outside_colliders: Vec<u32>,
        outside_joints: Vec<u32>,
    }

    /// The saver's, for each kind that the file has.
    struct SavedDefaults {
        ;
        body: Fields<TactusBodyDef>,
        mass: Fields<TactusMassDef>,
        collider: Fields<TactusColliderDef>,
        volume: Fields<TactusVolumeDef>,
        joint: Fields<TactusJointDef>,
        joint_axis: Fields<TactusJointAxisDef>,
        ragdoll: Fields<TactusRagdollDef>,
        character: Fields<TactusCharacterDef>,
        grip: Fields<TactusGripDef>,
        vehicle: Fields<TactusVehicleDef>,
        wheel: Fields<TactusWheelDef>,
        cloth: Fields<TactusClothDef>,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Way {
    Saving,
    Loading,
}

impl SavedWorld {
    /// A bound on what making a scene of it allocates.
    pub fn bytes_to_rebuild(&self) -> usize {
        let Self { ids, bodies, joints, characters, vehicles, cloths, .. } = self;
        let slots = [&ids.bodies, &ids.colliders, &ids.joints, &ids.ragdolls, &ids.vehicles, &ids.cloths].map(Vec::len);
        let colliders: usize = bodies.iter().map(|body| body.colliders.len()).sum();
        let wheels: usize = vehicles.iter().map(|vehicle| vehicle.wheels.len()).sum();
        let pairs = self.contacts.len() + self.overlaps.len() + self.ignored_pairs.len() + self.passages.len();
        let cloth = |cloth: &SavedCloth| ClothMesh::bytes_to_cook(cloth.vertices.len() / 12, cloth.indices.len() / 12);
        memory::total([
            (slots.iter().sum(), 32),
            (pairs + self.rides.len() + self.forces.len(), 640),
            (bodies.len() + colliders + self.posings.len() + self.grips.len(), 768),
            (joints.len() + characters.len() + wheels, 2048),
            (cloths.iter().map(cloth).fold(0, usize::saturating_add), 1),
        ])
    }

    /// Before it is written, notes today's defaults for each kind that it has. After it is read, gives each definition
    /// those of the file.
    pub fn share_defaults(&mut self, way: Way) {
        fn share<'a, T: Keyed + 'a>(
            way: Way,
            defaults: &mut Fields<T>,
            mut defs: impl Iterator<Item = &'a mut Fields<T>>,
        ) {
            if way == Way::Loading {
                defs.for_each(|def| def.fill_in(defaults));
            } else if defs.next().is_some() {
                *defaults = Fields::whole(T::DEFAULT, &[]);
            }
        }
        fn colliders(bodies: &mut [SavedBody]) -> impl Iterator<Item = &mut SavedCollider> {
            bodies.iter_mut().flat_map(|body| &mut body.colliders)
        }
        let Self { defaults, bodies, joints, ragdolls, characters, grips, vehicles, cloths, .. } = self;
        share(way, &mut defaults.body, bodies.iter_mut().map(|body| &mut body.def));
        share(way, &mut defaults.mass, bodies.iter_mut().filter_map(|body| body.mass_def.as_deref_mut()));
        share(way, &mut defaults.collider, colliders(bodies).map(|collider| &mut collider.def));
        share(way, &mut defaults.volume, colliders(bodies).flat_map(|own| &mut own.volume).map(|own| &mut own.def));
        share(way, &mut defaults.joint, joints.iter_mut().map(|joint| &mut joint.def));
        share(way, &mut defaults.joint_axis, joints.iter_mut().flat_map(|own| &mut own.axes).map(|own| &mut own.def));
        share(way, &mut defaults.ragdoll, ragdolls.iter_mut().map(|ragdoll| &mut ragdoll.def));
        share(way, &mut defaults.character, characters.iter_mut().map(|character| &mut character.def));
        share(way, &mut defaults.grip, grips.iter_mut().map(|grip| &mut grip.def));
        share(way, &mut defaults.vehicle, vehicles.iter_mut().map(|vehicle| &mut vehicle.def));
        share(way, &mut defaults.wheel, vehicles.iter_mut().flat_map(|own| &mut own.wheels).map(|own| &mut own.def));
        share(way, &mut defaults.cloth, cloths.iter_mut().map(|cloth| &mut cloth.def));
    }
}
