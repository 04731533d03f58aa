//! 1,000 steps of a world with every feature: the fair, and beside it every kind of shape, ground, joint and vehicle, with
//! a host that throws, blasts, queries and draws.

use crate::car::Model;
use crate::draw::Draw;
use crate::fair::{Fair, character, joint, sheet};
use crate::props::{cylinder, ground, moving, plane, prism, surface};
use crate::readings::{cloth_vertices, cloths, readings};
use crate::shape::{decomposition, scaled, single};
use crate::support::*;
use std::fmt::Debug;
use xxhash_rust::xxh3::Xxh3Default;

const STEPS: u64 = 1000;
/// The user data of the fair's platform.
const PLATFORM: u64 = 1;

pub fn begin() -> World<'static> {
    let world = World::with(|def| def.report_all_contacts = 1);
    let (fair, random) = (Fair::new(*world), &mut Random(1));
    ok(tactus_set_body_user_data(world.raw, fair.platform, PLATFORM));
    add_grounds(*world);
    add_props(*world, random);
    add_joints(*world);
    for (lane, model) in (0..).zip([Model::kart(), Model::lorry(), Model::motorcycle(), Model::tank()]) {
        model.place(*world, at(-30.0 - 6.0 * f64::from(lane), 0.0, 0.0), Vec3::Z * 5.0).drive(0.3, 0.0, 0.4, 0.0);
    }
    (0..4).for_each(|number| _ = character(*world, p(18.0 + f64::from(number), 1.5, -4.0)));
    sheet(*world, 12, at(-0.4, 1.3, -0.4));
    play(*world, STEPS / 2);
    world
}

/// Gives a digest of the state hash and of all that the host has read on the way.
pub fn finish(world: Solver) -> u64 {
    play(world, STEPS)
}

/// A mesh about x = 20, a height field about x = 36, a plane beneath all, and a belt, a one-way floor and a pane.
fn add_grounds(world: Solver) {
    let height = |x: f32, z: f32| 0.5 + 0.3 * (0.9 * x).sin() * (0.7 * z).cos();
    world.add(TACTUS_BODY_STATIC, ground(8, 1.0, height), at(20.0, 0.0, 0.0));
    let heights: Vec<_> = (0..17 * 17).map(|at| height((at % 17) as f32, (at / 17) as f32)).collect();
    let def = TactusHeightFieldDef {
        heights: heights.as_ptr(),
        column_count: 17,
        row_count: 17,
        ..sized(|def, size| unsafe { tactus_height_field_def_init(def, size) })
    };
    let field = output(|shape| unsafe { tactus_create_height_field_shape(&def, shape) });
    world.add(TACTUS_BODY_STATIC, field, at(28.0, 0.0, -8.0));
    world.add(TACTUS_BODY_STATIC, plane(), at(0.0, -2.0, 0.0));
    let slab = collider_def(cuboid(1.5, 0.05, 1.5));
    let slabs = [
        TactusColliderDef { surface_velocity: v(1.0, 0.0, 0.0), ..slab },
        TactusColliderDef { one_way_direction: v(0.0, 1.0, 0.0), ..slab },
        TactusColliderDef { break_impulse: 20.0, ..slab },
    ];
    for (x, slab) in [22.0, 26.0, 30.0].into_iter().zip(slabs) {
        world.add_with(&body_def(TACTUS_BODY_STATIC, at(x, 2.0, 0.0)), &slab);
    }
}

/// An open bowl, cut into hulls.
fn bowl() -> TactusShapeId {
    let corner = |at: u32| vec3((at % 5) as f32 - 2.0, 0.0, (at / 5) as f32 - 2.0) * 0.3;
    let vertices: Vec<_> = (0..25).map(corner).map(|flat| flat.with_y(flat.length_squared()).into()).collect();
    let cells = (0..20).filter(|at| at % 5 != 4);
    let indices: Vec<u32> = cells.flat_map(|at| [0, 5, 1, 1, 5, 6].map(|corner| at + corner)).collect();
    decomposition(&vertices, &indices, |_| {})
}

fn add_props(world: Solver, random: &mut Random) {
    let (hull, plank) = (prism(7, 0.3, 0.3), cuboid(0.6, 0.01, 0.2));
    let shapes =
        [sphere(0.3), capsule(0.3, 0.2), cylinder(0.2, 0.3), scaled(hull, dvec3(1.5, 0.5, 1.0)), plank, bowl()];
    for shape in shapes.into_iter().cycle().take(42) {
        let place = dvec3(28.0, 6.0, 0.0) + random.in_cube() * dvec3(10.0, 3.0, 2.0);
        let body = TactusBodyDef {
            angular_velocity: single(random.direction() * 5.0),
            angular_damping: 0.1,
            ..moving(posed(place, random.rotation().as_quat()), single(random.direction() * 3.0))
        };
        world.add_with(&body, &TactusColliderDef { rolling_resistance: 0.05, ..surface(shape, 0.5, 0.3) });
    }
    (0..6).for_each(|layer| _ = world.add_crate(at(10.0, 0.5 + f64::from(layer), -10.0), v(0.0, 0.0, 0.0)));
}

/// A chain with a joint of each kind, which starts level.
fn add_joints(world: Solver) {
    let (link, mut parent) = (capsule(0.1, 0.1), 0);
    for kind in (0..=TACTUS_JOINT_SIX_AXIS).rev() {
        let x = 5.0 - 0.5 * f64::from(kind);
        let child = world.add(TACTUS_BODY_DYNAMIC, link, at(x + 0.25, 3.0, -15.0));
        joint(world, kind, [parent, child], p(x, 3.0, -15.0));
        parent = child;
    }
}

/// A frame for each step, up to the `last`.
fn play(world: Solver, last: u64) -> u64 {
    let mut digest = Xxh3Default::new();
    let mut note = |value: &dyn Debug| digest.update(format!("{value:?}").as_bytes());
    let (platform, origin) = (marked(world, PLATFORM), p(0.0, 0.0, 0.0));
    for step in world.time().completed_steps..last {
        let random = &mut Random(step);
        world.move_kinematic(platform, Fair::platform_at(step as f64 * H));
        if step % 50 == 0 {
            meddle(world, random);
        }
        world.update(H);
        note(&world.events());
        query(world, random, &mut note);
        if step % 100 == 99 {
            readings(world, &[]).iter().for_each(|line| note(&without_sizes(line)));
            world.bodies().into_iter().for_each(|body| note(&world.drawn(body)));
            cloths(world).into_iter().for_each(|cloth| note(&cloth_vertices(world, cloth, origin)));
            note(&list(|lines, room, count| unsafe {
                tactus_get_debug_lines(world.raw, TACTUS_DEBUG_DRAW_ALL, origin, 100.0, lines, room, count)
            }));
        }
    }
    note(&output(|hash| unsafe { tactus_get_state_hash(world.raw, hash) }));
    digest.digest()
}

/// A struct that has pointers is smaller on a 32-bit machine.
fn without_sizes(line: &str) -> String {
    line.split(" size: ").map(|part| part.trim_start_matches(char::is_numeric)).collect()
}

fn marked(world: Solver, mark: u64) -> TactusBodyId {
    let has_mark = |&body: &_| output(|data| unsafe { tactus_get_body_user_data(world.raw, body, data) }) == mark;
    world.bodies().into_iter().find(has_mark).unwrap()
}

/// Steers the characters, fires a bullet and sets off a blast.
fn meddle(world: Solver, random: &mut Random) {
    for body in world.bodies() {
        _ = tactus_steer_character(world.raw, body, single(random.direction().with_y(0.0) * 2.0), 3.0);
    }
    let (bullet, place) = (sphere(0.05), dvec3(28.0, 1.0, 0.0) + random.in_cube().with_y(0.0) * 6.0);
    world.add_with(&moving(posed(place + 5.0 * DVec3::Y, Quat::IDENTITY), v(5.0, -150.0, 0.0)), &collider_def(bullet));
    ok(tactus_release_shape(bullet));
    let def = TactusExplosionDef {
        position: place.into(),
        radius: 4.0,
        max_speed: 5.0,
        ..sized(|def, size| unsafe { tactus_explosion_def_init(def, size) })
    };
    ok(unsafe { tactus_explode(world.raw, &def, null()) });
}

fn query(world: Solver, random: &mut Random, note: &mut impl FnMut(&dyn Debug)) {
    let from = posed(dvec3(28.0, 8.0, 0.0) + random.in_cube() * dvec3(10.0, 1.0, 3.0), random.rotation().as_quat());
    let travel = single(random.direction() - 12.0 * DVec3::Y);
    note(&world.ray(from.position, travel));
    for shape in [sphere(0.3), capsule(0.3, 0.2), cuboid(0.3, 0.2, 0.4), cylinder(0.2, 0.3)] {
        note(&sized(|hit, size| unsafe { tactus_cast_shape(world.raw, shape, from, travel, null(), hit, size) }));
        ok(tactus_release_shape(shape));
    }
}
