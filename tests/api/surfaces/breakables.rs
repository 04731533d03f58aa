use super::*;

fn fence(break_impulse: f32) -> TactusColliderDef {
    TactusColliderDef { break_impulse, offset: at(0.0, 1.0, 0.0), ..collider_def(cuboid(0.05, 1.0, 5.0)) }
}

fn add_car(world: Solver, mass: f32, speed: f32) -> TactusBodyId {
    let def = TactusBodyDef { mass, linear_velocity: v(speed, 0.0, 0.0), ..body_def(DYNAMIC, at(-2.3, 0.5, 0.0)) };
    world.add_with(&def, &TactusColliderDef { friction: 0.0, ..collider_def(cuboid(2.0, 0.5, 0.9)) })
}

fn breaks(world: Solver) -> Vec<TactusEvent> {
    world.events().into_iter().filter(|event| event.kind == TACTUS_EVENT_CONTACT_BROKEN).collect()
}

#[test]
fn a_car_loses_to_a_fence_only_what_that_bears() {
    let cars = [(1080.0, 20.0), (1080.0, 83.0), (1080.0, 0.8), (40_000.0, 0.3), (100.0, 6.0)];
    for (mode, (mass, speed)) in MODES.into_iter().flat_map(|mode| cars.map(|car| (mode, car))) {
        let world = World::in_mode(mode);
        world.add_floor();
        let (panel, car) = (world.add_ground(&fence(500.0)), add_car(*world, mass, speed));
        world.run_for(1.2);
        near(mass * (speed - world.velocity(car).x), 500.0, 5.0);
        let [event] = breaks(*world)[..] else { panic!("one break at {speed} m/s") };
        assert_eq!((event.collider_a, event.body_b), (panel, car));
        near(event.impulse, 500.0, 1.0);
        near(event.speed, speed.into(), 0.01);
        near(event.normal.x, -1.0, 1e-3);
        near(event.point.x, -0.05, 0.02);
    }
}

#[test]
fn a_fence_stops_what_it_can_bear() {
    for (mass, speed) in [(1080.0, 0.4), (20.0, 20.0), (1.0, 300.0)] {
        let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
        world.add_ground(&fence(500.0));
        let car = add_car(*world, mass, speed);
        world.step(90);
        near(world.velocity(car).x, 0.0, 0.01 + 1e-4 * f64::from(speed));
        near(world.position(car).x, -2.05, 0.02);
        assert!(breaks(*world).is_empty());
    }
}

#[test]
fn jointed_bodies_pay_once_and_a_later_car_pays_again() {
    // The body meets it first, or two wheels together.
    [1.3, 1.9].into_iter().for_each(drive_on_wheels);
}

fn drive_on_wheels(axle: f64) {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    world.add_ground(&fence(500.0));
    let car = add_car(*world, 1000.0, 20.0);
    for (x, z) in [(-axle, -1.2), (-axle, 1.2), (axle, -1.2), (axle, 1.2)] {
        let def =
            TactusBodyDef { mass: 20.0, linear_velocity: v(20.0, 0.0, 0.0), ..body_def(DYNAMIC, at(x - 2.3, 0.5, z)) };
        let wheel = world.add_with(&def, &collider_def(sphere(0.25)));
        let usual = sized(|def, size| unsafe { tactus_joint_def_init(def, size) });
        let joint =
            TactusJointDef { kind: TACTUS_JOINT_BALL, body_a: car, body_b: wheel, frame_a: at(x, 0.0, z), ..usual };
        ok(unsafe { tactus_create_joint(world.raw, &joint, null_mut()) });
    }
    world.step(60);
    near(world.velocity(car).x, 20.0 - 500.0 / 1080.0, 0.01);
    assert_eq!(breaks(*world).len(), 1);
    world.set_velocity(car, v(-20.0, 0.0, 0.0));
    world.step(90);
    assert_eq!(breaks(*world).len(), 1);
    assert!(world.position(car).x < -5.0);
}

#[test]
fn thin_ice_gives_way_under_a_heavy_load_and_goes_on_bearing_a_light_one() {
    // It bears 1,000 kg for a step. The first load is solved directly, since it lies on a book.
    for (has_book, ground) in [(true, slab()), (false, slab()), (false, collider_def(level(20)))] {
        let world = World::new();
        world.add_ground(&TactusColliderDef { break_impulse: (1000.0 * G * H) as f32, ..ground });
        if has_book {
            world.launch(&collider_def(cuboid(0.4, 0.01, 0.4)), at(0.0, 0.01, 0.0), Vec3::ZERO);
        }
        let [heavy, light] = [(0.0, 3000.0), (3.0, 500.0)].map(|(x, density)| {
            let y = if has_book && x == 0.0 { 0.52 } else { 0.5 };
            world.launch(&TactusColliderDef { density, ..collider_def(cube()) }, at(x, y, 0.0), Vec3::ZERO)
        });
        world.step(90);
        assert!(world.position(heavy).y < -3.0, "{}", world.position(heavy));
        near(world.position(light).y, 0.5, 0.002);
    }
}

#[test]
fn a_vase_that_breaks_on_the_floor_stays_on_it() {
    let world = World::new();
    let floor = world.add_floor();
    let vase = world.launch(
        &TactusColliderDef { break_impulse: 5.0, ..collider_def(sphere(0.1)) },
        at(0.0, 2.0, 0.0),
        Vec3::ZERO,
    );
    world.step(120);
    let [event] = breaks(*world)[..] else { panic!("one break") };
    assert_eq!((event.body_a, event.body_b), (vase, floor));
    near(event.speed, (2.0 * G * 1.9).sqrt(), 0.1);
    near(world.position(vase).y, 0.1, 0.002);
}

#[test]
fn a_breach_does_not_outlive_its_body_or_its_collider() {
    for replaces_fence in [false, true] {
        let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
        let (panel, mut car) = (world.add_ground(&fence(500.0)), add_car(*world, 1080.0, 5.0));
        world.step(10);
        if replaces_fence {
            ok(tactus_destroy_collider(world.raw, panel));
            world.step(1);
            world.add_ground(&fence(1e6));
            world.teleport(car, at(-2.2, 0.5, 0.0));
        } else {
            world.destroy_body(car);
            world.step(1);
            car = add_car(*world, 10.0, 5.0);
        }
        world.step(30);
        near(world.position(car).x, -2.05, 0.02);
    }
}

#[test]
fn random_props_lose_no_more_than_a_pane_bears_or_are_turned_back() {
    for seed in seeds(150) {
        let (random, world) = (&mut Random(seed), World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS));
        let ((shape, radius), speed) = (random_solid(random), 0.3 * 500f64.powf(random.unit()));
        let (mass, share) = (10f64.powf(random.between(-1.0, 4.0)), 10f64.powf(random.between(-2.0, 1.0)));
        let pane = if seed % 2 == 0 { slab() } else { collider_def(level(100)) };
        world.add_ground(&TactusColliderDef { break_impulse: (share * mass * speed) as f32, friction: 0.0, ..pane });
        let start = posed(dvec3(0.3, radius + 0.05, 0.2), random_rotation(random));
        let def = TactusBodyDef {
            mass: mass as f32,
            linear_velocity: v(0.0, -speed as f32, 0.0),
            ..body_def(DYNAMIC, start)
        };
        let prop = world.add_with(&def, &collider_def(shape));
        let mut falls = vec![speed];
        for _ in 0..((2.0 * radius + 0.5) / speed / H) as u32 + 2 {
            world.step(1);
            falls.push(-f64::from(world.velocity(prop).y));
        }
        let worst = falls.windows(2).map(|two| (two[0] - two[1]) / speed).fold(0.0, f64::max);
        assert!(worst < 1.02 * share, "seed {seed}: a step took {worst} of its speed, and the pane bears {share}");
        let count = breaks(*world).len();
        assert!(count == 1 || count == 0 && world.position(prop).y > 0.0, "seed {seed}: {count} breaks");
    }
}
