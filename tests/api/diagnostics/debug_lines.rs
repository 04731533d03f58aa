use crate::playground::*;
use crate::support::*;

const SHAPES: u32 = TACTUS_DEBUG_DRAW_SHAPES;
const CONTACTS: u32 = TACTUS_DEBUG_DRAW_CONTACTS;
const ASLEEP: u32 = TACTUS_DEBUG_DRAW_INCLUDE_ASLEEP;
const STATIC: u32 = TACTUS_DEBUG_DRAW_INCLUDE_STATIC;

fn lines_near(world: &World, flags: u32, origin: DVec3, max_distance: f32) -> Vec<[Vec3; 2]> {
    let lines = list(|lines, room, count| unsafe {
        tactus_get_debug_lines(world.raw, flags, origin.into(), max_distance, lines, room, count)
    });
    lines.iter().map(|line| [line.start, line.end].map(|end| vec3(end.x, end.y, end.z))).collect()
}

fn lines(world: &World, flags: u32) -> Vec<[Vec3; 2]> {
    lines_near(world, flags, DVec3::ZERO, 0.0)
}

#[test]
fn a_box_is_twelve_edges_at_its_drawn_pose_far_from_the_origin() {
    let world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let body = world.add_crate(at(1e6, 0.0, 0.0), v(6.0, 0.0, 0.0));
    (0..10).for_each(|_| world.update(0.013));
    assert_ne!(world.drawn(body), world.transform(body));
    for flags in [SHAPES, TACTUS_DEBUG_DRAW_BOUNDS] {
        let lines = lines_near(&world, flags, position_of(world.drawn(body)), 0.0);
        assert_eq!(lines.len(), 12);
        for [start, end] in lines {
            near(start.distance(end), 1.0, 1e-4);
            assert!(start.abs().abs_diff_eq(Vec3::splat(0.5), 1e-4), "{start}");
        }
    }
}

#[test]
fn only_what_is_awake_and_near_is_drawn_unless_asked() {
    let world = World::new();
    world.add_floor();
    world.add_crate(at(0.0, 0.5, 0.0), v(0.0, 0.0, 0.0));
    world.step(90);
    world.add_crate(at(20.0, 5.0, 0.0), v(0.0, 0.0, 0.0));
    let counts = [0, ASLEEP, STATIC, ASLEEP | STATIC].map(|more| lines(&world, SHAPES | more).len());
    assert_eq!(counts, [12, 24, 24, 36]);
    assert_eq!(lines_near(&world, SHAPES | ASLEEP | STATIC, DVec3::ZERO, 10.0).len(), 12);
    assert_eq!([0, ASLEEP].map(|more| lines(&world, CONTACTS | more).len()), [0, 4]);
}

#[test]
fn contacts_are_drawn_without_being_reported() {
    for mode in MODES {
        let world = World::in_mode(mode);
        world.add_floor();
        world.add_crate(at(3.0, 0.5, 0.0), v(0.0, 0.0, 0.0));
        (0..5).for_each(|_| world.update(H));
        if mode == TACTUS_SYNC_MODE_ASYNCHRONOUS {
            lines(&world, CONTACTS);
            world.update(H);
        }
        let lines = lines(&world, CONTACTS);
        assert_eq!(lines.len(), 4);
        for [start, end] in lines {
            assert!((start - 3.0 * Vec3::X).abs().abs_diff_eq(vec3(0.5, 0.0, 0.5), 0.01), "{start}");
            assert!((end - start).normalize().abs_diff_eq(Vec3::Y, 1e-3));
        }
        assert_eq!(world.events(), []);
    }
}

#[test]
fn each_switch_draws_its_own_things() {
    let world = World::new();
    add_chain(*world, dvec3(10.0, 5.0, 0.0), 1);
    add_character(*world, p(20.0, 0.0, 0.0));
    add_flag(*world, at(30.5, 5.0, 0.0), 0);
    world.step(1);
    let (joints, characters, cloth) = (TACTUS_DEBUG_DRAW_JOINTS, TACTUS_DEBUG_DRAW_CHARACTERS, TACTUS_DEBUG_DRAW_CLOTH);
    for (flags, x) in [(SHAPES, 10.0), (joints, 10.0), (characters, 20.0), (cloth, 30.0)] {
        let lines = lines(&world, flags);
        assert!(!lines.is_empty() && lines.as_flattened().iter().all(|end| (end.x - x).abs() < 1.0), "{flags}");
    }
    assert!(lines(&world, TACTUS_DEBUG_DRAW_JOINTS).iter().all(|[_, end]| end.distance(vec3(10.0, 5.0, 0.0)) < 0.21));
    assert!(lines(&world, 0).is_empty());
    let get = |flags, room| unsafe {
        tactus_get_debug_lines(world.raw, flags, p(0.0, 0.0, 0.0), 0.0, &mut Default::default(), room, &mut 0)
    };
    refused(get(64, 1), TACTUS_ERROR_INVALID_ARGUMENT, "`flags`");
    refused(get(SHAPES, 1), TACTUS_ERROR_BUFFER_TOO_SMALL, "`capacity`");
}

#[test]
fn a_belt_and_a_one_way_direction_are_arrows_that_reach_out_of_their_collider() {
    let world = World::new();
    let def = TactusColliderDef {
        surface_velocity: v(3.0, 0.0, 0.0),
        one_way_direction: v(0.0, 0.0, 9.0),
        ..collider_def(cube())
    };
    world.add_with(
        &body_def(TACTUS_BODY_STATIC, posed(DVec3::ZERO, Quat::from_rotation_z(std::f32::consts::FRAC_PI_2))),
        &def,
    );
    let shafts: Vec<_> = lines(&world, SHAPES | STATIC).into_iter().filter(|line| line[0] == Vec3::ZERO).collect();
    let [[_, belt], [_, way]] = shafts[..] else { panic!("{shafts:?}") };
    assert!(belt.normalize().abs_diff_eq(Vec3::Y, 1e-5) && way.normalize().abs_diff_eq(Vec3::Z, 1e-5));
    assert!(belt.length() > 0.5 && way.length() > 0.5);
}
