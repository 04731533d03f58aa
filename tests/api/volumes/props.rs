//! Seeded random props of every solid shape, held against Archimedes and against the conservation of energy.

use super::*;

struct Prop {
    body: TactusBodyId,
    /// Metres from its origin that hold it.
    radius: f64,
    description: String,
}

fn any_rotation(random: &mut Random) -> Quat {
    Quat::from_scaled_axis(Vec3::from_array([(); 3].map(|()| random.between(-2.0, 2.0) as f32)))
}

fn any_shape(random: &mut Random, kind: usize, half: Vec3) -> TactusShapeId {
    let mut point = || Vec3::from_array([(); 3].map(|()| random.between(-1.0, 1.0) as f32)) * half;
    match kind {
        0 => sphere(half.x),
        1 => capsule(half.x, half.y),
        2 => cylinder(half.x, half.y),
        3 => cylinder(half.y, half.x),
        4 => hull(&(0..16).map(|_| point()).collect::<Vec<_>>()),
        _ => cuboid(half.x, half.y, half.z),
    }
}

/// From 2 cm to 20 m long, and from as thick as that to a hundredth of it. It falls from its own size or less.
fn add_any_prop(world: &Solver, random: &mut Random, density: f32) -> Prop {
    let (size, kind) = (0.01 * 1000f64.powf(random.unit()), random.below(7));
    let [thin, narrow] = [0.01f64, 0.1].map(|least| (size * least.powf(random.unit().powi(2))).max(0.0025) as f32);
    let half = vec3(size as f32, thin, narrow);
    let place = posed(DVec3::Y * size * random.between(-2.0, 2.0), any_rotation(random));
    let body = add_prop(world, any_shape(random, kind, half), density, place);
    for _ in 0..if kind == 6 { 3 } else { 0 } {
        let offset = posed(any_rotation(random).mul_vec3(half).as_dvec3(), any_rotation(random));
        let kind = random.below(6);
        let def = collider_def(any_shape(random, kind, 0.6 * half));
        world.create_collider(body, &TactusColliderDef { offset, density, ..def });
    }
    Prop { body, radius: 3.0 * size, description: format!("kind {kind}, half extents {half}, density {density}") }
}

/// In any mode, at 30 to 120 steps a second, and at times with one sub-step.
fn any_world(seed: u64) -> World<'static> {
    World::with(|def| {
        (def.sync_mode, def.step_seconds) = (MODES[seed as usize % 3], [H, H, 2.0 * H, 0.5 * H][seed as usize % 4]);
        def.sub_steps = if seed % 5 == 4 { 1 } else { def.sub_steps };
    })
}

fn seeds(usual: u64) -> std::ops::Range<u64> {
    let given = std::env::var("TACTUS_SEEDS").ok();
    let ends = given.as_ref().and_then(|range| range.split_once(".."));
    ends.map_or(0..usual, |(first, end)| first.parse().unwrap()..end.parse().unwrap())
}

/// The share of the prop that is under y = 0, from rays that are cast down and up through it.
fn share_under_by_rays(world: &Solver, prop: &Prop) -> f64 {
    const RAYS: i32 = 300;
    let (centre, reach) = (world.position(prop.body), prop.radius);
    let (mut under, mut whole) = (0.0, 0.0);
    for at in 0..RAYS * RAYS {
        let [x, z] = [at / RAYS, at % RAYS].map(|line| (f64::from(line) + 0.5) / f64::from(RAYS) - 0.5);
        let [top, bottom] = [1.0, -1.0].map(|side| {
            world.ray((centre + dvec3(x, side, z) * reach).into(), v(0.0, (-2.0 * side * reach) as f32, 0.0))
        });
        if top.body != 0 && bottom.body != 0 {
            under += top.point.y.min(0.0) - bottom.point.y.min(0.0);
            whole += top.point.y - bottom.point.y;
        }
    }
    under / whole
}

#[test]
fn the_submerged_share_is_what_rays_find() {
    for kind in 0..6 {
        let (world, mut random) = (World::new(), Random(kind as u64));
        Volume::lake(&world, &water());
        let shape = any_shape(&mut random, kind, vec3(0.5, 0.3, 0.4));
        for height in [-0.25, 0.1, 0.28] {
            let body = add_prop(&world, shape, 500.0, posed(DVec3::Y * height, any_rotation(&mut random)));
            let share = share_under_by_rays(&world, &Prop { body, radius: 1.8, description: String::new() });
            near(immersion(&world, body).submerged_fraction, share, 0.003);
            world.destroy_body(body);
        }
    }
}

fn check_floating(density_of: impl Fn(&mut Random) -> f32) {
    let mut faults = Vec::new();
    for seed in seeds(90) {
        let (world, mut random) = (any_world(seed), Random(seed));
        Volume::lake(&world, &water());
        let density = density_of(&mut random);
        let prop = add_any_prop(&world, &mut random, density);
        let frames = (1..=1200).inspect(|_| world.update(H)).find(|_| is_asleep(&world, prop.body));
        let error = immersion(&world, prop.body).submerged_fraction * 1000.0 / density - 1.0;
        if frames.is_none() || error.abs() > 0.01 {
            faults.push(format!("seed {seed}: {}: asleep after {frames:?} frames, off by {error}", prop.description));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn any_prop_of_half_the_density_sleeps_half_submerged() {
    check_floating(|_| 500.0);
}

#[test]
fn a_beach_ball_sleeps_between_air_and_water() {
    let world = World::new();
    Volume::new(&world, STATIC, sphere(100.0), at(0.0, 0.0, 0.0), &TactusVolumeDef { fluid_density: 1.2, ..nothing() });
    Volume::lake(&world, &water());
    let ball = add_prop(&world, sphere(0.2), 11.2, at(0.0, 2.0, 0.0));
    world.set_spin(ball, v(5.0, 5.0, 0.0));
    settle(&world, ball);
    // A cap of this depth is a hundredth of the ball.
    near(0.2 - world.position(ball).y, 0.0236, 0.001);
}

#[test]
fn any_light_prop_sleeps_with_its_weight_displaced() {
    check_floating(|random| (2.0 * 350f64.powf(random.unit())) as f32);
}

/// Kinetic, and potential: the body's, less that of the water which it displaces.
fn energy(world: &Solver, body: TactusBodyId) -> f64 {
    let mass: TactusMassDef = sized(|def, size| unsafe { tactus_get_mass_def(world.raw, body, def, size) });
    let (place, wet, off) = (world.transform(body), immersion(world, body), mass.off_diagonal_inertia);
    let spin = (rotation_of(place).conjugate() * world.spin(body)).as_dvec3();
    let products = dvec3(spin.y * spin.z, spin.z * spin.x, spin.x * spin.y);
    let turning = 0.5 * vector(mass.inertia).as_dvec3().dot(spin * spin) + vector(off).as_dvec3().dot(products);
    let height = place.position.y + f64::from((rotation_of(place) * vector(mass.center)).y);
    let own = f64::from(mass.mass) * (0.5 * world.velocity(body).as_dvec3().length_squared() + G * height);
    own + turning - 1000.0 * f64::from(wet.submerged_volume) * G * wet.center.y
}

#[test]
fn a_fluid_adds_no_energy_even_with_no_drag() {
    let mut faults = Vec::new();
    for seed in seeds(90) {
        let (world, mut random) = (any_world(seed / 3), Random(seed));
        Volume::lake(&world, &if seed % 3 == 0 { water() } else { perfect_fluid() });
        let density = (2.0 * 400f64.powf(random.unit())) as f32;
        let prop = add_any_prop(&world, &mut random, density);
        world.set_velocity(prop.body, v(0.0, -20.0 * random.unit().powi(3) as f32, 0.0));
        let mass = f64::from(output(|mass| unsafe { tactus_get_mass(world.raw, prop.body, mass) }));
        let start = energy(&world, prop.body);
        let most = (0..300).map(|_| (world.step(1), energy(&world, prop.body)).1).fold(f64::MIN, f64::max);
        let gain = (most - start) / (start.abs() + mass * G * prop.radius / 3.0);
        if gain > 0.02 || world.activity(prop.body) == TACTUS_ACTIVITY_INERT {
            faults.push(format!("seed {seed}: {}: gained {gain}", prop.description));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Floating props in a river that crosses a zone, with a blast among them.
fn bits_of_a_river(change: impl FnOnce(&mut TactusSolverDef), restores: bool) -> Vec<u64> {
    let (world, mut random) = (World::with(change), Random(7));
    let river = Volume::lake(&world, &TactusVolumeDef { current: v(1.0, 0.0, 0.0), ..water() });
    Volume::new(&world, STATIC, sphere(3.0), at(4.0, 0.0, 0.0), &gravity_zone(v(0.0, -3.0, 1.0)));
    for index in 0..300 {
        let place = at(f64::from(index % 10) * 0.6, f64::from(index / 100) * 0.6, f64::from(index / 10 % 10) * 0.6);
        add_prop(&world, any_shape(&mut random, index as usize % 6, vec3(0.2, 0.1, 0.15)), 300.0, place);
    }
    world.step(20);
    if restores {
        let snapshot = output(|snapshot| unsafe { tactus_take_snapshot(world.raw, snapshot) });
        ok(tactus_clear_volume(world.raw, river.sensor));
        world.step(5);
        ok(tactus_restore_snapshot(world.raw, snapshot));
        ok(tactus_destroy_snapshot(snapshot));
    }
    crate::explosions::explode(&world, &crate::explosions::blast(p(2.0, -0.5, 2.0), 5.0, 200.0));
    world.step(20);
    world.bits()
}

#[test]
fn the_bits_are_the_same_on_any_threads_in_any_mode_and_from_a_snapshot() {
    let expected = bits_of_a_river(|def| def.thread_count = 1, false);
    assert!(
        expected
            == bits_of_a_river(|def| (def.thread_count, def.max_simd_level) = (3, TACTUS_SIMD_LEVEL_BASELINE), false)
    );
    for mode in MODES {
        assert!(expected == bits_of_a_river(|def| def.sync_mode = mode, true));
    }
}
