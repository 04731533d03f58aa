//! What a solver must hold after the calls so far.

use super::cooking::Shape;
use super::dice::Dice;
use super::support::*;
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Body {
    pub id: TactusBodyId,
    pub kind: u32,
    pub is_character: bool,
    pub parent: Option<(TactusBodyId, TactusTransform)>,
    /// Where the host put a body that nothing else moves.
    pub place: Option<TactusTransform>,
    pub is_enabled: bool,
}

#[derive(Clone, Debug)]
pub struct Collider {
    pub id: TactusColliderId,
    pub body: TactusBodyId,
    pub shape: Shape,
    pub def: TactusColliderDef,
}

#[derive(Clone)]
pub struct Vehicle {
    pub id: TactusVehicleId,
    /// With its arrays empty.
    pub def: TactusVehicleDef,
    pub wheels: Vec<TactusWheelDef>,
    pub gear_count: i32,
    pub input: [f32; 4],
}

#[derive(Clone, Default)]
pub struct Model {
    pub ground: TactusBodyId,
    /// All but the ground.
    pub bodies: Vec<Body>,
    pub destroyed: Vec<TactusBodyId>,
    pub colliders: Vec<Collider>,
    pub joints: Vec<(TactusJointId, [TactusBodyId; 2])>,
    pub ragdolls: Vec<(TactusRagdollId, Vec<TactusBodyId>)>,
    pub vehicles: Vec<Vehicle>,
    /// Each with the number of its vertices.
    pub cloths: Vec<(TactusClothId, usize)>,
    /// The kind of each begin that has had no end, and its colliders.
    pub open_pairs: BTreeSet<(u32, TactusColliderId, TactusColliderId)>,
    /// With the lower id first.
    pub ignored: BTreeSet<[TactusBodyId; 2]>,
    /// Every body that was ever made outside rollback.
    pub outside: BTreeSet<TactusBodyId>,
    /// The sum of the origin's shifts.
    pub origin: DVec3,
    /// These stay set.
    pub has_had_grips: bool,
    pub has_locked_axes: bool,
    pub has_had_joints: bool,
}

/// One of `items`, if there are any.
pub fn any<T>(items: impl Iterator<Item = T> + Clone, dice: &mut Dice) -> Option<T> {
    let count = items.clone().count();
    items.clone().nth(dice.below(count.clamp(1, 256)))
}

impl Model {
    pub fn new(ground: TactusBodyId) -> Self {
        Self { ground, ..Self::default() }
    }

    pub fn add_body(&mut self, id: TactusBodyId, kind: u32) -> &mut Body {
        assert!(self.bodies.iter().all(|body| body.id != id) && !self.destroyed.contains(&id), "an id came back");
        self.bodies.push(Body { id, kind, is_character: false, parent: None, place: None, is_enabled: true });
        self.bodies.last_mut().unwrap()
    }

    pub fn remove_body(&mut self, id: TactusBodyId) {
        self.bodies.retain(|body| body.id != id);
        self.bodies.iter_mut().for_each(|body| _ = body.parent.take_if(|parent| parent.0 == id));
        self.colliders.retain(|collider| collider.body != id);
        self.joints.retain(|joint| !joint.1.contains(&id));
        self.vehicles.retain(|vehicle| vehicle.def.body != id);
        self.destroyed.push(id);
    }

    /// 0 if it has none.
    pub fn vehicle_of(&self, body: TactusBodyId) -> TactusVehicleId {
        self.vehicles.iter().find(|vehicle| vehicle.def.body == body).map_or(0, |vehicle| vehicle.id)
    }

    pub fn find(&self, id: TactusBodyId) -> Option<&Body> {
        self.bodies.iter().find(|body| body.id == id)
    }

    pub fn body(&mut self, id: TactusBodyId) -> &mut Body {
        self.bodies.iter_mut().find(|body| body.id == id).unwrap()
    }

    pub fn any_body(&self, dice: &mut Dice) -> Option<Body> {
        any(self.bodies.iter(), dice).cloned()
    }

    /// Usually a body of this kind.
    pub fn likely(&self, kind: u32, dice: &mut Dice) -> Option<Body> {
        let takes_all = dice.one_in(8);
        any(self.bodies.iter().filter(|body| takes_all || body.kind == kind), dice).cloned()
    }

    pub fn set_kind(&mut self, id: TactusBodyId, kind: u32) {
        let body = self.body(id);
        if body.kind != kind {
            (body.kind, body.parent, body.place) = (kind, None, None);
        }
    }

    pub fn can_become(&self, body: &Body, kind: u32) -> bool {
        let has_surface = self.colliders.iter().any(|collider| collider.body == body.id && collider.shape.is_surface);
        kind == body.kind || !(body.is_character || kind == TACTUS_BODY_DYNAMIC && has_surface)
    }

    /// Whether `ancestor` is the body or holds it.
    pub fn hangs_from(&self, id: TactusBodyId, ancestor: TactusBodyId) -> bool {
        std::iter::successors(Some(id), |&id| Some(self.find(id)?.parent?.0)).any(|id| id == ancestor)
    }

    /// The same, with no seat between them.
    pub fn is_part_of(&self, id: TactusBodyId, ancestor: TactusBodyId) -> bool {
        let holder = |&id: &TactusBodyId| Some(self.find(id).filter(|body| !body.is_character)?.parent?.0);
        std::iter::successors(Some(id), holder).any(|id| id == ancestor)
    }
}
