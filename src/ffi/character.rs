//! Characters.

use super::TactusSolver;
use super::handle::{read_scene, write_scene};
use super::memory::{Out, OutArray, read_def, write_def, write_sized};
use super::status::guard;
use crate::api::check::within;
use crate::api::record::Plain;
use crate::api::*;
use crate::base::limits::{MAX_CHARACTER_MOVE, MAX_SPEED};
use crate::scene::{Character, CharacterHit, Footing};
use glam::Vec3;

impl TactusCharacterState {
    fn of(character: &Character, ground_velocity: Vec3) -> Self {
        let (is_crushed, ground_velocity) = (character.is_crushed.into(), ground_velocity.into());
        let slide = character.slide.filter(|slide| slide.velocity() != Vec3::ZERO);
        let (pushed_by, push_velocity) =
            slide.map_or_else(Default::default, |slide| (slide.pusher, slide.velocity().into()));
        let climb_speed = character.steering.map_or(0.0, |steering| steering.climb);
        let state = Self { is_crushed, ground_velocity, pushed_by, push_velocity, climb_speed, ..Self::default() };
        let (ground_state, hit) = match character.footing {
            Footing::Air => return Self { ground_material_index: TACTUS_NO_MATERIAL, ..state },
            Footing::Ground(hit) => (TACTUS_GROUND_STATE_ON_GROUND, hit),
            Footing::Steep(hit) => (TACTUS_GROUND_STATE_ON_STEEP_SLOPE, hit),
        };
        Self {
            ground_state,
            ground_body: hit.party.body,
            ground_collider: hit.party.collider,
            ground_point: hit.point.into(),
            ground_normal: hit.normal.into(),
            ground_part: hit.part,
            ground_material_index: material_index(hit.material),
            ..state
        }
    }
}

fn as_hit(hit: &CharacterHit) -> TactusHit {
    TactusHit {
        body: hit.party.body,
        collider: hit.party.collider,
        point: hit.point.into(),
        normal: hit.normal.into(),
        user_data: hit.party.user_data,
        part: hit.part,
        material_index: material_index(hit.material),
        ..TactusHit::default()
    }
}

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_character_def_init(def: *mut TactusCharacterDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", Plain::DEFAULT) })
}

/// Creates a character. It is a kinematic body: it is read, drawn, teleported and destroyed as one, and can hold
/// attachments and further colliders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_character(
    solver: *mut TactusSolver,
    def: *const TactusCharacterDef,
    body: *mut TactusBodyId,
) -> TactusStatus {
    write_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        let (def, out) = unsafe { (read_def(def, "def", TactusCharacterDef::DEFAULT)?, Out::new(body, "body")) };
        out.check()?;
        out.write(scene.characters.create(&mut scene.store, &mut scene.kinematics, &def.checked("def")?)?)
    })
}

/// Has the character go at `velocity`, relative to its ground, until it is next steered or moved. Tactus adds gravity,
/// and in the air the momentum of the ground that it left. If it is on the ground at its next move, it jumps at
/// `jump_speed`; give 0 for no jump.
///
/// It falls against its `up`, at the strength of the solver's gravity times its body's `gravity_scale`. The part of
/// `velocity` along `up` counts only while that is 0, as on a ladder, or while it swims. A volume gives it that
/// one's gravity, buoyancy and current.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_steer_character(
    solver: *mut TactusSolver,
    character: TactusBodyId,
    velocity: TactusVec3,
    jump_speed: f32,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let body = scene.characters.index_on_foot(&scene.store, character)?;
        let (velocity, jump) =
            (velocity.checked(MAX_SPEED, "velocity")?, within(jump_speed, 0.0, MAX_SPEED, "jump_speed")?);
        scene.characters.request_steering(&scene.store, body, velocity, jump);
        Ok(())
    })
}

/// Adds to the move that the next kinematic phase makes, and ends any steering. The host includes gravity in it.
///
/// From the ground, the move comes on top of the ground's own motion and keeps its horizontal length; an upward part
/// leaves the ground. In the air it is the whole move in the world.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_move_character(
    solver: *mut TactusSolver,
    character: TactusBodyId,
    displacement: TactusVec3,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let body = scene.characters.index_on_foot(&scene.store, character)?;
        scene.characters.request_move(&scene.store, body, displacement.checked(MAX_CHARACTER_MOVE, "displacement")?);
        Ok(())
    })
}

/// Has the next kinematic phase turn the character to `rotation`, less any tilt from its up direction. Unlike a
/// teleport, this swings its attachments round.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_turn_character(
    solver: *mut TactusSolver,
    character: TactusBodyId,
    rotation: TactusQuat,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let body = scene.characters.index_on_foot(&scene.store, character)?;
        scene.characters.request_turn(&scene.store, body, rotation.checked("rotation")?);
        Ok(())
    })
}

/// Crouches or stands up: changes the size, with the feet where they are, if there is room. `has_room`, which may be
/// NULL, tells whether there was. One that is seated always has room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_resize_character(
    solver: *mut TactusSolver,
    character: TactusBodyId,
    radius: f32,
    height: f32,
    has_room: *mut TactusFlag,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let body = scene.characters.index(&scene.store, character)?;
        check_capsule(radius, height, "")?;
        let fits = scene.resize_character(body, radius, height)?;
        // SAFETY: the pointer contract.
        unsafe { Out::new(has_room, "has_room") }.write_if_wanted(fits.into());
        Ok(())
    })
}

/// Gives the character's settings and position. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_character_def(
    solver: *const TactusSolver,
    character: TactusBodyId,
    def: *mut TactusCharacterDef,
    size: usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let current = scene.characters.def(&scene.store, scene.characters.index(&scene.store, character)?);
        // SAFETY: the pointer contract.
        unsafe { write_def(def, size, "def", (&current).into()) }
    })
}

/// Changes all of the character's settings but `position`. A new size is taken whether or not there is room, and a new
/// `up` turns the character about its feet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_set_character_def(
    solver: *mut TactusSolver,
    character: TactusBodyId,
    def: *const TactusCharacterDef,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let body = scene.characters.index(&scene.store, character)?;
        let current = scene.characters.def(&scene.store, body);
        // SAFETY: the pointer contract.
        let def = unsafe { read_def(def, "def", (&current).into()) }?.edited(&current, "def")?;
        let settings = def.settings.normalised(scene.store.settings().gravity)?;
        scene.characters.set_settings(&mut scene.store, body, settings)?;
        scene.store.set_user_data(body, def.user_data);
        Ok(())
    })
}

/// Gives what the character stands on or sits in, what pushes it, and whether it is crushed. `size` is `sizeof *state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_character_state(
    solver: *const TactusSolver,
    character: TactusBodyId,
    state: *mut TactusCharacterState,
    size: usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let (store, body) = (&scene.store, scene.characters.index(&scene.store, character)?);
        let character = scene.characters.get(body);
        let mut found = TactusCharacterState::of(character, character.ground_velocity(store, &scene.kinematics));
        if let Some((carrier, _)) = store.attachment(body).filter(|_| store.is_seated(body)) {
            (found.ground_state, found.ground_body) = (TACTUS_GROUND_STATE_SEATED, store.body_id(carrier));
        }
        // SAFETY: the pointer contract.
        unsafe { write_sized(state, size, "state", found) }
    })
}

/// Lists up to 16 surfaces that the character has run into, landed on or been pushed by since the last
/// `tactus_move_character`, or in its last steered move. Their `fraction` is 0. `hit_size` is `sizeof *hits`. With NULL `hits` and a `capacity` of 0
/// it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_character_hits(
    solver: *const TactusSolver,
    character: TactusBodyId,
    hits: *mut TactusHit,
    hit_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        let (out, count) = unsafe { (OutArray::sized(hits, hit_size, capacity, "hits")?, Out::new(count, "count")) };
        let character = scene.characters.get(scene.characters.index(&scene.store, character)?);
        out.give_list(character.hits.iter().map(as_hit), count).map(drop)
    })
}
