//! Changes a saved solver or shape, makes its checksum and its seal right again, loads it, and uses whatever is accepted.
//!
//! A lasting part that loads must give a solver as sound as any other. Forged caches may poison their own solver in a
//! later call, but nothing may hang, crash or take much memory, and loading itself never panics.

use super::cooking::{accepted, make_shape};
use super::dice::Dice;
use super::saved_parts::Parts;
use super::support::*;
use super::{CALL_BYTES, Options, run_sequence_then};
use rmpv::Value;
use std::sync::OnceLock;
use tactus::sealed_file;

/// Those that are forged are made by random calls, when first needed.
const WORLDS: usize = 64;
const CALLS: usize = 160;

const INTEGERS: [i128; 14] =
    [0, 1, 2, 3, -1, 64, 255, 65_536, 1 << 24, (1 << 31) - 1, 1 << 31, (1 << 32) - 1, (1 << 63) - 1, (1 << 64) - 1];
const FLOATS: [f64; 12] = [0.0, -0.0, 1.0, -1.0, 1e-40, 1e-9, 1e5, -1e9, 3e38, 1e300, f64::INFINITY, f64::NAN];

/// What became of a forgery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Refused,
    Used,
    Poisoned,
}

/// `may_panic` is told whether a panic in the library is now allowed, for a fuzzer that stops at any other.
pub fn forge(bytes: &[u8], may_panic: impl Fn(bool)) -> Outcome {
    let dice = &mut Dice::new(bytes, true);
    let Some(mut parts) = original(dice) else { return Outcome::Refused };
    let (target, edits) = (dice.below(8), 1 + dice.below(4) * dice.below(2));
    for _ in 0..edits {
        match target {
            0..4 => edit_value(&mut parts.lasting, dice),
            4 => edit_bytes(&mut parts.lasting, dice),
            _ => edit_bytes(&mut parts.caches, dice),
        }
    }
    // Some lasting parts keep the caches that no longer fit them.
    let has_caches = target > 4 || dice.one_in(4);
    let is_solver = parts.kind == 1;
    let file = sealed_file(is_solver, &parts.lasting, has_caches.then_some(&parts.caches[..]));
    if !is_solver {
        return load_shape(&file);
    }
    let (mut raw, def) = (std::ptr::null_mut(), TactusSolverDef { thread_count: 1, ..solver_def() });
    if !accepted(unsafe { tactus_load_solver(file.as_ptr().cast(), file.len(), &def, &mut raw) }) {
        return Outcome::Refused;
    }
    may_panic(has_caches);
    let is_sound = exercise(raw).is_some();
    may_panic(false);
    assert!(is_sound || has_caches, "{}", last_error());
    ok(tactus_destroy_solver(raw));
    if is_sound { Outcome::Used } else { Outcome::Poisoned }
}

fn original(dice: &mut Dice) -> Option<Parts> {
    static MADE: [OnceLock<Parts>; WORLDS] = [const { OnceLock::new() }; WORLDS];
    if dice.one_in(5) {
        let shape = make_shape(dice, false)?.id;
        let file = list(|bytes: *mut u8, room, size| unsafe { tactus_save_shape(shape, bytes.cast(), room, size) });
        ok(tactus_release_shape(shape));
        return Some(Parts::of(&file));
    }
    let seed = dice.below(WORLDS);
    let make = || {
        let mut random = Random(seed as u64);
        let calls: Vec<u8> = (0..CALLS * CALL_BYTES).map(|_| random.below(256) as u8).collect();
        let mut file = Vec::new();
        run_sequence_then(&calls, Options::default(), |world| file = save(world.raw).unwrap());
        Parts::of(&file)
    };
    Some(MADE[seed].get_or_init(make).clone())
}

fn place_in(count: usize, dice: &mut Dice) -> usize {
    u32::from_le_bytes([dice.byte(), dice.byte(), dice.byte(), 0]) as usize % count.max(1)
}

fn edit_bytes(bytes: &mut Vec<u8>, dice: &mut Dice) {
    let (at, from) = (place_in(bytes.len(), dice), place_in(bytes.len(), dice));
    let mut new = match dice.below(8) {
        0 => vec![dice.byte()],
        1 => bytes.get(at).map(|byte| byte ^ 1 << dice.below(8)).into_iter().collect(),
        2 => bytes.get(at).map(|byte| byte.wrapping_add(dice.pick(&[1, 255]))).into_iter().collect(),
        3 => (dice.pick(&INTEGERS) as u32).to_le_bytes().to_vec(),
        4 => (dice.pick(&FLOATS) as f32).to_le_bytes().to_vec(),
        5 => dice.pick(&FLOATS).to_le_bytes().to_vec(),
        _ => bytes[from..].iter().take(1 + dice.below(64)).copied().collect(),
    };
    let mut end = (at + new.len()).min(bytes.len());
    match dice.below(32) {
        0 => end = at,
        1 => new.clear(),
        2 => end = bytes.len(),
        _ => {}
    }
    bytes.splice(at..end, new);
}

/// Keeps the encoding sound, so that the checks of what it says are reached.
fn edit_value(bytes: &mut Vec<u8>, dice: &mut Dice) {
    let Ok(mut root) = rmpv::decode::read_value(&mut &bytes[..]) else { return };
    let (path, donor) = (random_path(&mut root, dice), random_path(&mut root, dice));
    let donor = follow(&mut root, &donor).clone();
    let twin = twin_of(&mut root, &path, dice);
    match (follow(&mut root, &path), dice.below(16)) {
        (value, 0) => *value = donor,
        (value, 1..5) if twin.is_some() => *value = twin.unwrap(),
        (Value::Array(items), 5..10) if !items.is_empty() => items.push(items[dice.below(items.len())].clone()),
        (Value::Array(items), _) if !items.is_empty() => _ = items.swap_remove(dice.below(items.len())),
        (Value::Map(fields), 5..12) if !fields.is_empty() => _ = fields.swap_remove(dice.below(fields.len())),
        (Value::Map(fields), _) => fields.extend(donor.as_map().into_iter().flatten().cloned()),
        (Value::Binary(bytes), _) => edit_bytes(bytes, dice),
        (Value::Boolean(flag), _) => *flag ^= true,
        (Value::F32(float), 5..10) => *float *= dice.pick(&[-1.0, 1.05, 1e3]),
        (Value::F32(float), _) => *float = dice.pick(&FLOATS) as f32,
        (Value::F64(float), _) => *float = dice.pick(&FLOATS),
        (value, 5..10) if value.is_u64() => {
            *value = value.as_u64().unwrap().wrapping_add(dice.pick(&[1, u64::MAX, 1 << 24, 1 << 60])).into();
        }
        (value, _) => *value = dice.pick(&INTEGERS).try_into().map_or(Value::from(-1), |number: u64| number.into()),
    }
    bytes.clear();
    rmpv::encode::write_value(bytes, &root).unwrap();
}

fn child(value: &mut Value, place: usize) -> Option<&mut Value> {
    match value {
        Value::Array(items) => items.get_mut(place),
        Value::Map(fields) => fields.get_mut(place).map(|field| &mut field.1),
        _ => None,
    }
}

fn child_count(value: &Value) -> usize {
    value.as_array().map(Vec::len).or(value.as_map().map(Vec::len)).unwrap_or(0)
}

fn random_path(mut value: &mut Value, dice: &mut Dice) -> Vec<usize> {
    let mut path = Vec::new();
    while child_count(value) > 0 && (path.len() < 2 || !dice.one_in(8)) {
        path.push(dice.below(child_count(value).min(256)));
        value = child(value, path[path.len() - 1]).unwrap();
    }
    path
}

fn follow<'a>(root: &'a mut Value, path: &[usize]) -> &'a mut Value {
    path.iter().fold(root, |value, &place| child(value, place).unwrap())
}

/// What another item has in the same place, such as another body's id.
fn twin_of(root: &mut Value, path: &[usize], dice: &mut Dice) -> Option<Value> {
    let level = (0..path.len()).find(|&level| follow(root, &path[..level]).is_array())?;
    let items = follow(root, &path[..level]);
    let other = child(items, dice.below(child_count(items).min(256)))?;
    path[level + 1..].iter().try_fold(other, |value, &place| child(value, place)).cloned()
}

fn load_shape(file: &[u8]) -> Outcome {
    let mut shape = 0;
    if !accepted(unsafe { tactus_load_shape(file.as_ptr().cast(), file.len(), &mut shape) }) {
        return Outcome::Refused;
    }
    let (world, ball) = (World::with(|def| def.thread_count = 1), sphere(0.4));
    world.add(TACTUS_BODY_STATIC, shape, at(0.0, 0.0, 0.0));
    let body = world.create_body(&body_def(TACTUS_BODY_DYNAMIC, at(0.1, 0.5, 0.0)));
    accepted(unsafe { tactus_create_collider(world.raw, body, &collider_def(shape), std::ptr::null_mut()) });
    world.set_velocity(world.add(TACTUS_BODY_DYNAMIC, ball, at(0.2, 1.0, 0.1)), v(1.0, -40.0, 0.0));
    assert!(exercise(world.raw).is_some(), "{}", last_error());
    [shape, ball].into_iter().for_each(|shape| ok(tactus_release_shape(shape)));
    Outcome::Used
}

/// Nothing if the solver is poisoned.
fn sound(status: TactusStatus) -> Option<()> {
    (status != TACTUS_ERROR_POISONED).then_some(())
}

fn all<T: Clone + Default>(call: impl Fn(*mut T, usize, *mut usize) -> TactusStatus) -> Option<Vec<T>> {
    let mut count = 0;
    sound(call(std::ptr::null_mut(), 0, &mut count))?;
    let mut items = vec![T::default(); count];
    sound(call(items.as_mut_ptr(), count, &mut count)).map(|()| items)
}

fn save(raw: *mut TactusSolver) -> Option<Vec<u8>> {
    all(|bytes: *mut u8, room, size| unsafe { tactus_save_solver(raw, bytes.cast(), room, size) })
}

/// Reads, steps, saves and takes apart a solver that may have any settings.
fn exercise(raw: *mut TactusSolver) -> Option<()> {
    let mut def = solver_def();
    sound(unsafe { tactus_get_solver_def(raw, &mut def, size_of_val(&def)) })?;
    // A file may rightly ask for 100,000 steps in a frame.
    def.max_steps_per_frame = 2;
    sound(unsafe { tactus_set_solver_def(raw, &def) })?;
    let bodies = all(|ids, room, count| unsafe { tactus_get_bodies(raw, ids, room, count) })?;
    for frame in 0..5 {
        look(raw)?;
        for (place, &body) in bodies.iter().enumerate() {
            sound(match (frame, place % 3) {
                (1, 0) => tactus_move_character(raw, body, v(0.05, -0.05, 0.0)),
                (1, _) => tactus_apply_impulse(raw, body, v(10.0, 0.0, 0.0)),
                (3, 0) | (4, _) => tactus_destroy_body(raw, body),
                _ => TACTUS_OK,
            })?;
        }
        if frame == 2 {
            sound(unsafe { tactus_save_solver(raw, std::ptr::null_mut(), 0, &mut 0) })?;
        }
        sound(tactus_update(raw, def.step_seconds))?;
    }
    sound(tactus_complete_simulation(raw))
}

fn look(raw: *mut TactusSolver) -> Option<()> {
    let (origin, nothing, no_filter) = (p(0.1, 9.0, 0.1), std::ptr::null_mut(), std::ptr::null());
    sound(unsafe { tactus_get_state_hash(raw, &mut 0) })?;
    sound(unsafe { tactus_get_debug_lines(raw, TACTUS_DEBUG_DRAW_ALL, origin, 30.0, nothing, 0, &mut 0) })?;
    all(|ids, room, count| unsafe { tactus_poll_moved_bodies(raw, ids, room, count) })?;
    let (overlaps, size) = (std::ptr::null_mut(), size_of::<TactusOverlap>());
    sound(unsafe { tactus_overlap_sphere(raw, 12.0, origin, no_filter, overlaps, size, 0, &mut 0) })?;
    let mut hit = std::mem::MaybeUninit::<TactusHit>::uninit();
    sound(unsafe { tactus_cast_ray(raw, origin, v(0.3, -20.0, 0.2), no_filter, hit.as_mut_ptr(), size_of_val(&hit)) })
}
