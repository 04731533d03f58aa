//! Saving and loading, and all that the C API can read of a solver, for the tests, the random calls and the gauntlet.

// Each of them uses its own part.
#![allow(dead_code)]

use super::support::*;
use std::fmt::Debug;

pub fn save_def() -> TactusSaveDef {
    sized(|def, size| unsafe { tactus_save_def_init(def, size) })
}

pub fn load_def() -> TactusLoadDef {
    sized(|def, size| unsafe { tactus_load_def_init(def, size) })
}

pub fn save_with(world: Solver, def: &TactusSaveDef) -> Vec<u8> {
    list(|bytes: *mut u8, room, size| unsafe { tactus_save_solver_with(world.raw, def, bytes.cast(), room, size) })
}

pub fn save(world: Solver) -> Vec<u8> {
    list(|bytes: *mut u8, room, size| unsafe { tactus_save_solver(world.raw, bytes.cast(), room, size) })
}

pub fn save_without_caches(world: Solver) -> Vec<u8> {
    save_with(world, &TactusSaveDef { omit_caches: 1, ..save_def() })
}

pub fn load_with(bytes: &[u8], def: &TactusSolverDef, how: &TactusLoadDef) -> World<'static> {
    World::owning(output(|solver| unsafe {
        tactus_load_solver_with(bytes.as_ptr().cast(), bytes.len(), def, how, solver)
    }))
}

pub fn load(bytes: &[u8]) -> World<'static> {
    World::owning(output(|solver| unsafe { tactus_load_solver(bytes.as_ptr().cast(), bytes.len(), null(), solver) }))
}

/// A copy of the world that was made with no caches, and that reads the same.
#[track_caller]
pub fn rebuilt(world: Solver) -> World<'static> {
    let copy = load(&save_without_caches(world));
    assert_eq!(difference(&readings(world, &[]), &readings(*copy, &[])), None);
    copy
}

/// The first reading that differs.
pub fn difference(before: &[String], after: &[String]) -> Option<String> {
    let at = (0..before.len().max(after.len())).find(|&at| before.get(at) != after.get(at))?;
    Some(format!("{:?} became {:?}", before.get(at), after.get(at)))
}

/// A line for each thing that can be read, but for what is drawn, the profile, the ids of shapes and what belongs to the
/// process. No call lists ragdolls.
pub fn readings(world: Solver, ragdolls: &[TactusRagdollId]) -> Vec<String> {
    let (mut reader, raw) = (Reader { world, lines: Vec::new() }, world.raw);
    let def = sized(|def, size| unsafe { tactus_get_solver_def(raw, def, size) });
    reader.note("solver", 0, TactusSolverDef { thread_count: 0, max_simd_level: 0, ..def });
    reader.note("time", 0, world.time());
    reader.note("dropped events", 0, output(|count| unsafe { tactus_get_dropped_event_count(raw, count) }));
    let size = size_of::<TactusContact>();
    reader.note(
        "contacts",
        0,
        list(|items, room, count| unsafe { tactus_get_contacts(raw, items, size, room, count) }),
    );
    let bodies = world.bodies();
    bodies.iter().for_each(|&body| reader.body(body));
    reader.ignored_pairs(&bodies[..bodies.len().min(100)]);
    cloths(world).into_iter().for_each(|cloth| reader.cloth(cloth));
    ragdolls.iter().for_each(|&ragdoll| reader.ragdoll(ragdoll));
    reader.lines
}

pub fn colliders(world: Solver, body: TactusBodyId) -> Vec<TactusColliderId> {
    list(|items, room, count| unsafe { tactus_get_body_colliders(world.raw, body, items, room, count) })
}

pub fn cloths(world: Solver) -> Vec<TactusClothId> {
    list(|items, room, count| unsafe { tactus_get_cloths(world.raw, items, room, count) })
}

pub fn cloth_vertices(world: Solver, cloth: TactusClothId, origin: TactusPosition) -> Vec<Vec3> {
    list(|items: *mut Vec3, room, count| unsafe {
        tactus_get_cloth_vertices(world.raw, cloth, origin, items.cast(), room, count)
    })
}

/// The output of a call that only some bodies and colliders take.
fn if_any<T>(call: impl FnOnce(*mut T, usize) -> TactusStatus) -> Option<T> {
    let mut value = std::mem::MaybeUninit::uninit();
    (call(value.as_mut_ptr(), size_of::<T>()) == TACTUS_OK).then(|| unsafe { value.assume_init() })
}

struct Reader {
    world: Solver,
    lines: Vec<String>,
}

impl Reader {
    /// A zero may lose its sign.
    fn note(&mut self, what: &str, id: u64, value: impl Debug) {
        let text = format!("{what} {id:x}: {value:?}");
        self.lines.push(
            [",", " ", ")", "]"]
                .iter()
                .fold(text, |text, end| text.replace(&format!("-0.0{end}"), &format!("0.0{end}"))),
        );
    }

    fn body(&mut self, body: TactusBodyId) {
        let (world, raw) = (self.world, self.world.raw);
        self.note("body", body, sized(|def, size| unsafe { tactus_get_body_def(raw, body, def, size) }));
        self.note("activity", body, world.activity(body));
        self.note("mass", body, sized(|def, size| unsafe { tactus_get_mass_def(raw, body, def, size) }));
        self.note("contacts", body, world.contacts(body));
        self.note("grip", body, if_any(|def, size| unsafe { tactus_get_grip_def(raw, body, def, size) }));
        let mut offset = at(0.0, 0.0, 0.0);
        let parent = output(|parent| unsafe { tactus_get_attachment(raw, body, parent, &mut offset) });
        self.note("attachment", body, (parent, offset));
        let immersion = sized(|found, size| unsafe { tactus_get_immersion(raw, body, found, size) });
        self.note("immersion", body, (immersion.fluid, immersion.submerged_volume, immersion.gravity));
        colliders(world, body).into_iter().for_each(|collider| self.collider(collider));
        let joints = list(|items, room, count| unsafe { tactus_get_body_joints(raw, body, items, room, count) });
        joints.into_iter().for_each(|joint| self.joint(joint));
        if let Some(def) = if_any(|def, size| unsafe { tactus_get_character_def(raw, body, def, size) }) {
            self.note("character", body, def);
            self.note(
                "state",
                body,
                sized(|state, size| unsafe { tactus_get_character_state(raw, body, state, size) }),
            );
            let size = size_of::<TactusHit>();
            let hits =
                list(|items, room, count| unsafe { tactus_get_character_hits(raw, body, items, size, room, count) });
            self.note("hits", body, hits);
        }
        match output(|vehicle| unsafe { tactus_get_body_vehicle(raw, body, vehicle) }) {
            0 => {}
            vehicle => self.vehicle(vehicle),
        }
    }

    fn collider(&mut self, collider: TactusColliderId) {
        let raw = self.world.raw;
        let def = sized(|def, size| unsafe { tactus_get_collider_def(raw, collider, def, size) });
        self.note("collider", collider, TactusColliderDef { shape: 0, ..def });
        self.note("bounds", collider, output(|bounds| unsafe { tactus_get_collider_bounds(raw, collider, bounds) }));
        self.note("volume", collider, if_any(|def, size| unsafe { tactus_get_volume_def(raw, collider, def, size) }));
        let shape = output(|shape| unsafe { tactus_create_shape_from_collider(raw, collider, shape) });
        self.note("shape", collider, sized(|info, size| unsafe { tactus_get_shape_info(shape, info, size) }));
        ok(tactus_release_shape(shape));
    }

    fn joint(&mut self, joint: TactusJointId) {
        let raw = self.world.raw;
        self.note("joint", joint, sized(|def, size| unsafe { tactus_get_joint_def(raw, joint, def, size) }));
        self.note("state", joint, sized(|state, size| unsafe { tactus_get_joint_state(raw, joint, state, size) }));
        for axis in 0..6 {
            self.note(
                "axis",
                joint,
                if_any(|def, size| unsafe { tactus_get_joint_axis_def(raw, joint, axis, def, size) }),
            );
        }
    }

    fn vehicle(&mut self, vehicle: TactusVehicleId) {
        let raw = self.world.raw;
        self.note("vehicle", vehicle, sized(|def, size| unsafe { tactus_get_vehicle_def(raw, vehicle, def, size) }));
        self.note(
            "state",
            vehicle,
            sized(|state, size| unsafe { tactus_get_vehicle_state(raw, vehicle, state, size) }),
        );
        for wheel in
            0..output(|count| unsafe { tactus_get_wheel_transforms(raw, vehicle, null_mut(), 0, count) }) as u32
        {
            self.note(
                "wheel",
                vehicle,
                sized(|def, size| unsafe { tactus_get_wheel_def(raw, vehicle, wheel, def, size) }),
            );
            let state = sized(|state, size| unsafe { tactus_get_wheel_state(raw, vehicle, wheel, state, size) });
            self.note("wheel's state", vehicle, state);
        }
    }

    fn ignored_pairs(&mut self, bodies: &[TactusBodyId]) {
        let raw = self.world.raw;
        for (place, &a) in bodies.iter().enumerate() {
            let is_ignored = |&&b: &&u64| output(|flag| unsafe { tactus_are_collisions_ignored(raw, a, b, flag) }) == 1;
            self.note("ignored", a, bodies[..place].iter().filter(is_ignored).collect::<Vec<_>>());
        }
    }

    fn cloth(&mut self, cloth: TactusClothId) {
        let raw = self.world.raw;
        let def = sized(|def, size| unsafe { tactus_get_cloth_def(raw, cloth, def, size) });
        self.note("cloth", cloth, def);
        self.note("activity", cloth, output(|activity| unsafe { tactus_get_cloth_activity(raw, cloth, activity) }));
        self.note("carrier", cloth, output(|body| unsafe { tactus_get_cloth_carrier(raw, cloth, body) }));
        self.note("vertices", cloth, cloth_vertices(self.world, cloth, def.transform.position));
    }

    fn ragdoll(&mut self, ragdoll: TactusRagdollId) {
        let (raw, [mut hertz, mut ratio, mut torque]) = (self.world.raw, [0.0; 3]);
        ok(unsafe { tactus_get_ragdoll_drive(raw, ragdoll, &mut hertz, &mut ratio, &mut torque) });
        let mode = output(|mode| unsafe { tactus_get_ragdoll_mode(raw, ragdoll, mode) });
        self.note("ragdoll", ragdoll, (mode, hertz, ratio, torque));
        for get in [tactus_get_ragdoll_bodies, tactus_get_ragdoll_joints] {
            self.note("parts", ragdoll, list(|items, room, count| unsafe { get(raw, ragdoll, items, room, count) }));
        }
    }
}
