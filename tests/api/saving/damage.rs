//! Bad bytes are refused with their cause, and whatever is not refused is a sound world.

use super::file::*;
use super::readings::*;
use super::*;
use crate::saved_shapes::file::Parts;

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let status = try_load(bytes).err().unwrap_or_else(|| panic!("it loads, and should fail for {cause:?}"));
    refused(status, TACTUS_ERROR_INVALID_ARGUMENT, cause);
}

fn fair_file() -> (Vec<u8>, Fair) {
    let (world, fair) = busy_fair(TACTUS_SYNC_MODE_SYNCHRONOUS);
    (save_without_caches(*world), fair)
}

#[test]
fn bytes_that_are_cut_damaged_or_of_another_kind_are_named() {
    let mut bytes = save(*World::new());
    (0..bytes.len()).step_by(7).for_each(|length| assert_refused(&bytes[..length], "cut short"));
    assert_refused(&Parts { version: 2, ..Parts::of(&bytes) }.file(), "later format, version 2");
    assert_refused(&crate::saved_shapes::file::save(cube()), "hold a shape, not a solver");
    bytes[40] ^= 1;
    assert_refused(&bytes, "checksum");
}

#[test]
fn a_buffer_that_is_too_small_is_left_alone() {
    let (world, mut bytes, mut size) = (World::new(), [7u8; 16], 0);
    let status = unsafe { tactus_save_solver(world.raw, bytes.as_mut_ptr().cast(), bytes.len(), &mut size) };
    refused(status, TACTUS_ERROR_BUFFER_TOO_SMALL, "`capacity` is 16");
    assert_eq!((bytes, size), ([7; 16], 0));
}

#[test]
fn a_world_that_no_calls_could_make_is_refused() {
    let (bytes, fair) = fair_file();
    let list = |items: &[Value]| Value::Array(items.to_vec());
    let time = |ticks: i128| Value::Binary(ticks.to_le_bytes().into());
    let lamp = lasting_of(&bytes)["world"]["posings"]
        .as_array()
        .unwrap()
        .iter()
        .position(|own| own["body"] == fair.lamp.into());
    let lamps_parent = format!("posings.{}.parent", lamp.unwrap());
    for (path, value, cause) in [
        ("def.step_seconds", 0.0.into(), "`def.step_seconds` is 0"),
        ("clock.completed_steps", 0.into(), "`clock` contradicts"),
        ("clock.waiting_time", time(-1), "`clock` contradicts"),
        ("clock.dropped_time", time(i128::MAX), "time is out of range"),
        ("ids.bodies.0", (1 << 20).into(), "generations"),
        ("ids.bodies", list(&[]), "not the id of a body that can be made"),
        ("bodies.1.id", fair.floor.into(), "not the id of a body that can be made"),
        ("bodies.1.def.gravity_scale", f32::NAN.into(), "`def.gravity_scale` is NaN"),
        ("bodies.1.def.transform.0", f64::NAN.into(), "not in the world"),
        ("bodies.1.def.transform.6", 3.0.into(), "unit quaternion"),
        ("bodies.1.activity", 9.into(), "`activity` is 9"),
        ("bodies.1.colliders.0.def.shape", 99.into(), "not in the table"),
        ("bodies.2.mass_def.off_diagonal_inertia", list(&[2.into(), 2.into(), 2.into()]), "positive definite"),
        ("bodies.2.next.linear_velocity.0", f32::INFINITY.into(), "not finite"),
        ("joints.0.def.body_b", fair.destroyed.into(), "no longer exists"),
        ("joints.0.axes.0.axis", 1.into(), "axis that its kind lacks"),
        ("ignored_pairs.0", list(&[fair.ball.into(), fair.ball.into()]), "one body twice"),
        (&lamps_parent, fair.lamp.into(), "cycle"),
        ("posings.0.body", fair.ball.into(), "not posed"),
        ("ragdolls.0.bones.0.parent", 1.into(), "not an earlier bone"),
        ("characters.0.body", fair.sleeper.into(), "not posed"),
        ("characters.0.is_seated", true.into(), "seated character has no parent"),
        ("grips.0.def.holder", fair.prop.into(), "grips make a cycle"),
        ("vehicles.0.gear", 7.into(), "`gear` is 7"),
        ("vehicles.0.wheels", list(&[]), "empty"),
        ("cloths.0.positions", Value::Binary(vec![0; 12]), "`positions` has the wrong length"),
        ("cloths.0.pins.0.vertex", 9.into(), "the cloth has 9"),
    ] {
        assert_refused(&edited(&bytes, |file| *find(file, &format!("world.{path}")) = value), cause);
    }
}

#[test]
fn a_count_that_the_bytes_do_not_bear_out_is_refused() {
    let mut parts = Parts::of(&save_without_caches(*World::new()));
    let start = parts.lasting.windows(4).position(|key| key == b"\xa3ids").unwrap();
    parts.lasting.splice(start.., *b"\xa6bodies\xdd\xff\xff\xff\xff");
    assert_refused(&parts.file(), "are damaged");
}

/// Each value in it, from the top down.
fn paths(value: &Value, path: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => (0..).zip(items).for_each(|(at, item)| paths(item, format!("{path}.{at}"), all)),
        Value::Map(entries) => {
            entries.iter().for_each(|(key, item)| paths(item, format!("{path}.{}", key.as_str().unwrap()), all))
        }
        _ => {}
    }
    all.push(path);
}

/// Something that its type allows, and that it is unlikely to have.
fn spoil(value: &mut Value, ids: &[u64], random: &mut Random) {
    let float = [0.0, -1.0, 1e-30, 1e3, 1e9, -9e10, 1e15, 3e38][random.below(8)];
    match value {
        Value::Boolean(flag) => *flag = !*flag,
        Value::Integer(number) if number.as_u64() > Some(1 << 60) => *value = ids[random.below(ids.len())].into(),
        Value::Integer(_) => *value = [0, 1, 2, 3, 1000, u32::MAX][random.below(6)].into(),
        Value::F32(number) => *number = float,
        Value::F64(number) => *number = float.into(),
        Value::Binary(bytes) if bytes.len() == 16 => {
            *bytes = ([1i128, -1][random.below(2)] << random.below(110)).to_le_bytes().into()
        }
        Value::Binary(bytes) => {
            let at = 4 * random.below(bytes.len() / 4);
            bytes.splice(at..(at + 4).min(bytes.len()), float.to_le_bytes());
        }
        Value::Array(items) if !items.is_empty() && random.below(2) == 0 => {
            items.push(items[random.below(items.len())].clone())
        }
        Value::Array(items) => _ = items.pop(),
        Value::Map(entries) if !entries.is_empty() => _ = entries.remove(random.below(entries.len())),
        _ => {}
    }
}

/// `TACTUS_SEEDS=1000..9000` tries other seeds.
#[test]
fn whatever_loads_runs_on_and_can_be_saved_again() {
    let ((world, fair), mut all, mut loaded) = (busy_fair(TACTUS_SYNC_MODE_SYNCHRONOUS), Vec::new(), 0);
    let lasting = lasting_of(&save_without_caches(*world));
    paths(&lasting["world"], "world".into(), &mut all);
    let ids: Vec<_> = world.bodies().into_iter().flat_map(|body| [body, colliders(*world, body)[0]]).collect();
    let range = std::env::var("TACTUS_SEEDS").unwrap_or("0..1000".into());
    let (first, end) =
        range.split_once("..").map(|(first, end)| (first.parse().unwrap(), end.parse().unwrap())).unwrap();
    for seed in first..end {
        let (random, mut lasting) = (&mut Random(seed), lasting.clone());
        let path = &all[random.below(all.len())];
        spoil(find(&mut lasting, path), &ids, random);
        let change = format!("seed {seed} makes {path} {:.200}", find(&mut lasting, path).to_string());
        let copy = match try_load(&file_of(&lasting)) {
            Ok(copy) => copy,
            Err(status) => {
                assert_eq!(status, TACTUS_ERROR_INVALID_ARGUMENT, "{change}: {}", last_error());
                continue;
            }
        };
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            _ = tactus_move_kinematic(copy.raw, fair.platform, Fair::platform_at(1.0));
            run(*copy, 3);
            let lines = readings(*rebuilt(*copy), &[]);
            assert_eq!(lines.iter().find(|line| line.contains("NaN")), None);
        }));
        assert!(outcome.is_ok(), "{change}");
        loaded += 1;
    }
    assert!(3 * loaded > end - first, "only {loaded} load");
}
