//! Ids, settings and shapes, and the bytes themselves.

use super::file::*;
use super::readings::*;
use super::*;
use crate::playground::{level, state_hash};

#[test]
fn all_that_can_be_read_is_the_same_in_every_mode() {
    for mode in MODES {
        let (world, fair) = busy_fair(mode);
        for bytes in [save(*world), save_without_caches(*world)] {
            let copy = load(&bytes);
            assert_eq!(difference(&readings(*world, &[fair.ragdoll]), &readings(*copy, &[fair.ragdoll])), None);
            assert_eq!(copy.bits(), world.bits());
        }
    }
}

#[test]
fn saving_changes_nothing_and_gives_the_same_bytes_again() {
    let [(world, _), (twin, _)] = [(); 2].map(|()| busy_fair(TACTUS_SYNC_MODE_ASYNCHRONOUS));
    for _ in 0..3 {
        assert!(save(*world) == save(*world));
        [*world, *twin].into_iter().for_each(|each| run(each, 20));
    }
    [*world, *twin].into_iter().for_each(Solver::complete);
    assert_eq!(state_hash(*world), state_hash(*twin));
    assert_eq!(world.events().len(), twin.events().len());
}

#[test]
fn a_world_that_was_rebuilt_is_described_as_it_was() {
    let bytes = save_without_caches(*busy_fair(TACTUS_SYNC_MODE_SYNCHRONOUS).0);
    let [before, after] = [bytes.clone(), save_without_caches(*load(&bytes))].map(|bytes| lasting_of(&bytes));
    for (before, after) in before["world"].as_map().unwrap().iter().zip(after["world"].as_map().unwrap()) {
        assert_eq!(before.1.to_string(), after.1.to_string(), "{}", before.0);
    }
    assert!(before == after);
}

#[test]
fn ids_stay_good_and_stale_ones_stay_stale() {
    let world = World::new();
    let mut ids = Vec::new();
    for _ in 0..3 {
        ids.iter().for_each(|&body| _ = tactus_destroy_body(world.raw, body));
        world.step(1);
        ids.extend((0..70).map(|_| world.add(DYNAMIC, cube(), at(0.0, 0.0, 0.0))));
    }
    let kept = ids.pop().unwrap();
    ids.iter().for_each(|&body| _ = tactus_destroy_body(world.raw, body));
    let copy = rebuilt(*world);
    assert_eq!(copy.bodies(), [kept]);
    let new: Vec<_> = (0..200).map(|_| copy.add(STATIC, cube(), at(9.0, 0.0, 0.0))).collect();
    for body in ids {
        assert!(!new.contains(&body));
        refused(tactus_wake_body(copy.raw, body), TACTUS_ERROR_INVALID_ID, "no longer exists");
    }
    copy.step(30);
    near(copy.velocity(kept).y, -0.5 * G, 1e-4);
}

#[test]
fn the_id_of_a_hook_is_not_good_in_the_loaded_solver() {
    let mut world = World::new();
    let hook = world.hook(TACTUS_HOOK_BEFORE_STEP, 0, |_, _| {});
    let mut copy = load(&save(*world));
    copy.hook(TACTUS_HOOK_BEFORE_STEP, 0, |_, _| {});
    refused(tactus_remove_hook(copy.raw, hook), TACTUS_ERROR_INVALID_ID, "another solver");
}

/// Owners are given out in turn, so the file is given one whose turn is soon.
#[test]
fn a_new_solver_does_not_get_the_owner_of_a_loaded_one() {
    let owner_of = |world: &World| world.create_body(&body_def(STATIC, at(0.0, 0.0, 0.0))) >> 44 & 0xffff;
    let soon = (owner_of(&World::new()) + 300) % 65_535;
    let loaded = load(&edited(&save(*World::new()), |file| *find(file, "world.ids.owner") = soon.into()));
    assert_eq!(owner_of(&loaded), soon);
    assert!((0..400).all(|_| owner_of(&World::with(|def| def.thread_count = 1)) != soon));
}

#[test]
fn the_file_gives_the_settings_and_the_definition_gives_the_threads() {
    let world = World::with(|def| (def.gravity, def.step_seconds, def.thread_count) = (v(0.0, -2.0, 0.0), 0.01, 1));
    let given =
        TactusSolverDef { thread_count: 3, max_simd_level: TACTUS_SIMD_LEVEL_BASELINE, sub_steps: 9, ..solver_def() };
    let copy = load_with(&save(*world), &given, &load_def());
    let def = sized(|def, size| unsafe { tactus_get_solver_def(copy.raw, def, size) });
    assert_eq!((def.gravity.y, def.step_seconds, def.sub_steps), (-2.0, 0.01, 4));
    assert_eq!((def.thread_count, def.max_simd_level), (3, TACTUS_SIMD_LEVEL_BASELINE));
}

#[test]
fn a_field_takes_the_default_of_the_file_or_else_that_of_today() {
    let world = World::new();
    let body = world.add(DYNAMIC, cube(), at(0.0, 0.0, 0.0));
    let copy = load(&edited(&save(*world), |file| {
        *find(file, "world.defaults.body") = Value::Map(vec![("linear_damping".into(), 0.5.into())]);
        for unknown in ["world.bodies.0.def.colour", "world.bodies.0.mood", "world.weather", "thumbnail"] {
            *find(file, unknown) = Value::Array(vec![1.into(), Value::Binary(vec![2])]);
        }
    }));
    let def = sized(|def, size| unsafe { tactus_get_body_def(copy.raw, body, def, size) });
    assert_eq!((def.linear_damping, def.gravity_scale), (0.5, 1.0));
}

#[test]
fn a_shape_that_is_left_out_is_supplied_on_loading() {
    let (world, ground) = (World::new(), level(40));
    let floor = world.add(STATIC, ground, at(0.0, 0.0, 0.0));
    for omit_caches in [0, 1] {
        let whole = save_with(*world, &TactusSaveDef { omit_caches, ..save_def() });
        let bytes = save_with(
            *world,
            &TactusSaveDef { omit_caches, omitted_shapes: &ground, omitted_shape_count: 1, ..save_def() },
        );
        // Three indices for each of 3,200 triangles.
        assert!(bytes.len() + 3200 * 12 < whole.len());
        refused(try_load(&bytes).err().unwrap(), TACTUS_ERROR_INVALID_ARGUMENT, "lack a mesh");
        let shapes = [cube(), level(40)];
        let copy =
            load_with(&bytes, &solver_def(), &TactusLoadDef { shapes: shapes.as_ptr(), shape_count: 2, ..load_def() });
        near(copy.ray(p(3.3, 1.0, 2.2), v(0.0, -4.0, 0.0)).fraction, 0.25, 1e-6);
        let def =
            sized(|def, size| unsafe { tactus_get_collider_def(copy.raw, colliders(*copy, floor)[0], def, size) });
        assert_eq!(def.shape, shapes[1]);
    }
}

#[test]
fn a_resting_box_takes_under_300_bytes() {
    let (world, mut random) = (World::new(), Random(3));
    world.add_floor();
    let empty = save_without_caches(*world).len();
    for place in 0..1000 {
        let [x, y, z] = [(); 3].map(|()| random.between(0.2, 0.5) as f32);
        let spot = dvec3(f64::from(place % 32) * 2.0, y.into(), f64::from(place / 32) * 2.0);
        let def = body_def(DYNAMIC, posed(spot, Quat::from_rotation_y(place as f32)));
        let collider = TactusColliderDef { friction: x, user_data: random.0, ..collider_def(cuboid(x, y, z)) };
        world.add_with(&TactusBodyDef { user_data: random.0, ..def }, &collider);
    }
    for (steps, activity) in [(20, TACTUS_ACTIVITY_AWAKE), (60, TACTUS_ACTIVITY_ASLEEP)] {
        world.step(steps);
        assert_eq!(world.activity(world.bodies()[500]), activity);
        let each = (save_without_caches(*world).len() - empty) / 1000;
        assert!(each < 300, "{each} bytes");
    }
}

#[test]
fn the_manual_names_every_key() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = std::fs::read_to_string(root.join("docs/format.md")).unwrap();
    for file in std::fs::read_dir(root.join("src/saved/world")).unwrap() {
        let source = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let Some((_, maps)) = source.split_once("\nmaps! {") else { continue };
        let lines = maps.lines().take_while(|&line| line != "}").filter(|line| !line.contains("///"));
        for key in lines.flat_map(str::split_whitespace).filter_map(|word| word.strip_suffix(':')) {
            assert!(manual.contains(&format!("`{key}`")), "docs/format.md lacks `{key}`");
        }
    }
}
