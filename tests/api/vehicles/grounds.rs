use super::*;
use crate::props::moving;

fn fixed(world: &World, def: &TactusColliderDef) -> TactusBodyId {
    world.add_with(&body_def(STATIC, at(0.0, 0.0, 0.0)), def)
}

#[test]
fn each_wheel_takes_its_friction_from_the_triangle_under_it() {
    let (world, materials) = (World::new(), [0.9, 0.1].map(|friction| TactusMaterial { friction, restitution: 0.0 }));
    let vertices = [v(0.0, 0.0, -20.0), v(0.0, 0.0, 20.0), v(20.0, 0.0, 0.0), v(-20.0, 0.0, 0.0)];
    let (indices, material_indices) = ([0, 1, 2, 1, 0, 3], [0, 1]);
    let def = TactusMeshDef {
        vertices: vertices.as_ptr().cast(),
        vertex_count: 4,
        indices: indices.as_ptr().cast(),
        triangle_count: 2,
        materials: materials.as_ptr(),
        material_count: 2,
        material_indices: material_indices.as_ptr(),
        ..sized(|def, size| unsafe { tactus_mesh_def_init(def, size) })
    };
    let ground =
        fixed(&world, &collider_def(output(|shape| unsafe { tactus_create_mesh_shape_from_def(&def, shape) })));
    let model = Model::car().with_wheels(|wheel| wheel.grip = 2.0);
    let car = model.launch(*world, 0.0);
    wait(&world, 0.2);
    for (wheel, def) in car.wheels().into_iter().zip(&model.wheels) {
        let (index, friction) = if def.position.x > 0.0 { (0, 1.8) } else { (1, 0.2) };
        assert_eq!(
            (wheel.is_grounded, wheel.ground_body, wheel.material_index, wheel.friction),
            (1, ground, index, friction)
        );
        let point = dvec3(wheel.point.x, wheel.point.y, wheel.point.z);
        assert!(point.abs_diff_eq(vector(def.position).with_y(0.0).as_dvec3(), 1e-3));
        assert!(vector(wheel.normal).abs_diff_eq(Vec3::Y, 1e-3));
    }
}

#[test]
fn driving_on_a_free_platform_pushes_it_back() {
    for (mode, mass) in MODES.into_iter().zip([150.0, 1500.0, 15_000.0]) {
        let world = road(mode, 0.0);
        let def = TactusBodyDef { mass, ..body_def(DYNAMIC, at(0.0, 0.2, 0.0)) };
        let platform = world.add_with(&def, &collider_def(cuboid(3.0, 0.2, 30.0)));
        let car = Model::car().place(*world, at(0.0, 0.4, 0.0), Vec3::ZERO);
        wait(&world, 3.0);
        assert!(car.is_asleep() && world.activity(platform) == TACTUS_ACTIVITY_ASLEEP);
        run(&world, 3.0, |_| car.cruise(5.0, 0.0));
        within(car.velocity().z - world.velocity(platform).z, 5.0, 0.03);
        within(world.velocity(platform).z * mass, -1500.0 * f64::from(car.velocity().z), 0.005);
    }
}

#[test]
fn a_car_tips_a_seesaw_and_wakes_with_it() {
    let world = road(MODES[0], 0.8);
    world.add(STATIC, cuboid(2.0, 0.25, 0.05), at(0.0, 0.25, 0.0));
    let def = TactusBodyDef { mass: 100.0, ..body_def(DYNAMIC, at(0.0, 0.55, 0.0)) };
    let plank = world.add_with(&def, &collider_def(cuboid(1.5, 0.05, 6.0)));
    let car = Model::car().place(*world, at(0.0, 0.6, -2.5), Vec3::ZERO);
    car.drive(0.0, 1.0, 0.0, 0.0);
    wait(&world, 6.0);
    let slope = || (rotation_of(world.transform(plank)) * Vec3::Z).y;
    within(slope(), 0.5 / 5.95, 0.03);
    assert!(car.is_asleep());
    while car.position().z < 2.0 {
        run(&world, H, |_| car.cruise(1.5, 0.0));
    }
    car.drive(0.0, 1.0, 0.0, 0.0);
    wait(&world, 6.0);
    within(slope(), -0.5 / 5.95, 0.03);
    assert!(car.is_asleep());
    ok(tactus_wake_body(world.raw, plank));
    wait(&world, 0.1);
    assert!(!car.is_asleep());
}

#[test]
fn a_car_weighs_a_raft_down_by_its_mass() {
    let world = World::new();
    let pool = world.create_body(&body_def(STATIC, at(0.0, -10.0, 0.0)));
    let water = world.create_collider(pool, &crate::props::sensor(cuboid(50.0, 10.0, 50.0)));
    let def =
        TactusVolumeDef { fluid_density: 1000.0, ..sized(|def, size| unsafe { tactus_volume_def_init(def, size) }) };
    ok(unsafe { tactus_set_volume_def(world.raw, water, &def) });
    let raft = world.add_with(
        &TactusBodyDef { mass: 500.0, ..body_def(DYNAMIC, at(0.0, 0.2, 0.0)) },
        &collider_def(cuboid(2.0, 0.25, 3.0)),
    );
    let car = Model::car().place(*world, at(0.0, 0.45, 0.0), Vec3::ZERO);
    wait(&world, 20.0);
    within(0.25 - world.position(raft).y, 2.0 / 24.0, 0.01);
    assert!(car.is_asleep());
}

#[test]
fn it_drives_on_a_fast_train_as_on_still_ground() {
    let ends = [0.0, 80.0].map(|speed| {
        let (world, velocity) = (World::new(), vec3(0.6, 0.0, -0.8) * speed);
        let def = TactusBodyDef { kind: TACTUS_BODY_KINEMATIC, ..moving(at(0.0, -1.0, 0.0), velocity.into()) };
        let deck = world.add_with(&def, &collider_def(cuboid(50.0, 1.0, 50.0)));
        world.create_collider(
            deck,
            &TactusColliderDef { offset: at(0.0, 1.0, 8.0), ..collider_def(cuboid(9.0, 0.1, 0.5)) },
        );
        let car = Model::car().place(*world, at(0.0, 0.0, 0.0), velocity);
        run(&world, 6.0, |time| car.drive(0.4, f32::from(time > 4.0), f32::from(time > 2.5), 0.0));
        local(world.transform(deck), car.position())
    });
    under(15.0, ends[0].length());
    under(ends[0].distance(ends[1]), 0.03);
}

#[test]
fn a_belt_carries_a_braked_car_and_sand_slows_a_rolling_one() {
    let world = World::new();
    fixed(&world, &TactusColliderDef { surface_velocity: v(1.0, 0.0, 2.0), ..collider_def(plane()) });
    let car = Model::car().launch(*world, 0.0);
    car.drive(0.0, 1.0, 0.0, 0.0);
    wait(&world, 4.0);
    under(car.velocity().distance(vec3(1.0, 0.0, 2.0)), 0.005);

    let world = World::new();
    fixed(&world, &TactusColliderDef { rolling_resistance: 0.2, ..collider_def(plane()) });
    let car = Model::car().with(|def| def.engine_braking = 0.0).launch(*world, 10.0);
    wait(&world, 8.0);
    within(car.position().z, 1.02 * 100.0 / (2.0 * 0.2 * G), 0.01);
}

#[test]
fn wheels_pass_through_what_the_chassis_does_not_meet_and_through_debris() {
    for case in 0..6 {
        let (world, usual) = (road(MODES[0], 0.6), collider_def(cuboid(3.0, 0.05, 3.0)));
        let (kind, def) = match case {
            0 => (STATIC, usual),
            1 => (STATIC, TactusColliderDef { is_sensor: 1, ..usual }),
            2 => (STATIC, TactusColliderDef { mask: 2, ..usual }),
            3 => (STATIC, TactusColliderDef { layers: 4, ..usual }),
            4 => (STATIC, TactusColliderDef { one_way_direction: v(0.0, -1.0, 0.0), ..usual }),
            _ => (DYNAMIC, TactusColliderDef { density: 0.5, ..usual }),
        };
        world.add_with(&body_def(kind, at(0.0, 0.05, 0.0)), &def);
        let car = Model::car().with(|def| def.mask = 3).place(*world, at(0.0, 0.2, 0.0), Vec3::ZERO);
        wait(&world, 3.0);
        near(car.position().y, if case == 0 { 0.73 } else { 0.63 }, 0.003);
    }
}

#[test]
fn a_pane_that_cannot_bear_a_car_gives_way() {
    for (strength, breaks) in [(1.3, false), (0.7, true)] {
        let world = World::new();
        let break_impulse = (strength * 1500.0 * G * H) as f32;
        fixed(
            &world,
            &TactusColliderDef { break_impulse, offset: at(0.0, -0.05, 0.0), ..collider_def(cuboid(3.0, 0.05, 3.0)) },
        );
        let car = Model::car().launch(*world, 0.0);
        wait(&world, 1.5);
        assert_eq!(car.position().y < -5.0, breaks);
        assert_eq!(
            world.events().iter().filter(|event| event.kind == TACTUS_EVENT_CONTACT_BROKEN).count(),
            usize::from(breaks)
        );
    }
}

#[test]
fn it_drives_over_planks_and_bricks_and_presses_none_through_the_road() {
    for (model, speed) in [(Model::car(), 3.0), (Model::car(), 40.0), (Model::lorry(), 10.0)] {
        let (world, random) = (World::new(), &mut Random(5));
        world.add(STATIC, ground(30, 4.0, |_, _| 0.0), at(0.0, 0.0, 0.0));
        let props: Vec<_> = (0..40)
            .map(|at| {
                let half = vec3(
                    random.between(0.1, 1.2) as f32,
                    random.between(0.01, 0.06) as f32,
                    random.between(0.1, 0.3) as f32,
                );
                let pose = posed(
                    dvec3(random.between(-1.5, 1.5), half.y.into(), 6.0 + f64::from(at)),
                    Quat::from_rotation_y(random.between(-0.2, 0.2) as f32),
                );
                world.add(DYNAMIC, cuboid(half.x, half.y, half.z), pose)
            })
            .collect();
        let (car, mut fastest) = (model.launch(*world, speed), 0f32);
        run(&world, f64::from(60.0 / speed), |_| {
            car.cruise(speed, 0.0);
            fastest = props.iter().map(|&prop| world.velocity(prop).length()).fold(fastest, f32::max);
        });
        under(50.0, car.position().z);
        // What an elastic blow would give.
        under(fastest, 2.0 * f64::from(speed));
        assert!(car.uprightness() > 0.98 && props.iter().all(|&prop| world.position(prop).y > 0.0));
    }
}
