//! Belts, one-way colliders, rolling resistance, breakable colliders, and the rules that combine materials.

mod belts;
mod breakables;
mod combining;
mod one_way;
mod rolling;

use crate::characters::{Walker, every_loop, play};
use crate::playground::{Snapshot, level, state_hash};
use crate::support::*;

const STATIC: u32 = TACTUS_BODY_STATIC;
const DYNAMIC: u32 = TACTUS_BODY_DYNAMIC;

/// The seeds of a random test: `TACTUS_SEEDS`, or the first `count`.
fn seeds(count: u64) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("TACTUS_SEEDS") else { return 0..count };
    let (first, end) = range.split_once("..").expect("TACTUS_SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

fn cylinder(half_height: f32, radius: f32) -> TactusShapeId {
    output(|shape| unsafe { tactus_create_cylinder_shape(half_height, radius, shape) })
}

/// A solid of 4 cm to 2 m, up to ten times as long as it is thick, and the radius that holds it.
fn random_solid(random: &mut Random) -> (TactusShapeId, f64) {
    let long = (0.02 * 50f64.powf(random.unit())) as f32;
    let [a, b] = [(); 2].map(|()| long * 0.1f64.powf(random.unit()) as f32);
    let (shape, radius) = match random.below(4) {
        0 => (sphere(long), long),
        1 => (capsule(long, a), long + a),
        2 => (cylinder(a, long), a.hypot(long)),
        _ => (cuboid(long, a, b), vec3(long, a, b).length()),
    };
    (shape, radius.into())
}

fn random_rotation(random: &mut Random) -> Quat {
    Quat::from_array([(); 4].map(|()| random.between(-1.0, 1.0) as f32)).normalize()
}

/// A slab 100 m square. Its top is at y = 0, if its body is at the origin.
fn slab() -> TactusColliderDef {
    TactusColliderDef { offset: at(0.0, -0.1, 0.0), ..collider_def(cuboid(50.0, 0.1, 50.0)) }
}

impl Solver {
    /// On a static body at the origin.
    fn add_ground(self, def: &TactusColliderDef) -> TactusColliderId {
        self.create_collider(self.create_body(&body_def(STATIC, at(0.0, 0.0, 0.0))), def)
    }

    fn launch(self, def: &TactusColliderDef, transform: TactusTransform, velocity: Vec3) -> TactusBodyId {
        self.add_with(&TactusBodyDef { linear_velocity: velocity.into(), ..body_def(DYNAMIC, transform) }, def)
    }

    fn edit_collider(self, collider: TactusColliderId, change: impl FnOnce(&mut TactusColliderDef)) {
        let mut def = sized(|def, size| unsafe { tactus_get_collider_def(self.raw, collider, def, size) });
        change(&mut def);
        ok(unsafe { tactus_set_collider_def(self.raw, collider, &def) });
    }

    fn run_for(self, seconds: f64) {
        play(60.0, 0.0, seconds).for_each(|(_, frame)| self.update(frame));
    }
}

/// Props that fall on a belt with rolling resistance, through one-way shelves and breakable panes.
fn add_factory(world: Solver) {
    world.add_ground(&TactusColliderDef { surface_velocity: v(1.0, 0.0, 0.3), rolling_resistance: 0.1, ..slab() });
    let shelf = |y| TactusColliderDef { offset: at(0.0, y, 0.0), ..collider_def(cuboid(3.0, 0.05, 3.0)) };
    world.add_ground(&TactusColliderDef { break_impulse: 40.0, ..shelf(2.0) });
    world.add_ground(&TactusColliderDef { one_way_direction: v(0.0, 1.0, 0.0), ..shelf(6.0) });
    let random = &mut Random(7);
    for index in 0..400 {
        let place =
            dvec3(f64::from(index % 10) - 4.5, 3.0 + 0.7 * f64::from(index / 100), f64::from(index / 10 % 10) - 4.5);
        let shape = [sphere(0.25), cuboid(0.2, 0.1, 0.15), capsule(0.1, 0.12)][random.below(3)];
        let velocity = Vec3::Y * random.between(-3.0, 10.0) as f32;
        world.launch(&collider_def(shape), posed(place, random_rotation(random)), velocity);
    }
}

#[test]
fn special_surfaces_give_the_same_bits_on_any_threads_level_and_mode_and_from_a_snapshot() {
    let levels = [TACTUS_SIMD_LEVEL_BASELINE, TACTUS_SIMD_LEVEL_AVX2, TACTUS_SIMD_LEVEL_AVX512];
    let hashes = [0, 1, 2].map(|at| {
        let world = World::with(|def| {
            (def.sync_mode, def.thread_count, def.max_simd_level) = (MODES[at], 1 + at as u32, levels[at])
        });
        add_factory(*world);
        world.step(36);
        let snapshot = Snapshot::of(*world);
        (0..90 / (1 + at)).for_each(|_| world.step(1 + at as u32));
        assert!(world.events().iter().any(|event| event.kind == TACTUS_EVENT_CONTACT_BROKEN));
        let hash = state_hash(*world);
        snapshot.restore(*world);
        world.step(90);
        assert_eq!(state_hash(*world), hash);
        hash
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}
