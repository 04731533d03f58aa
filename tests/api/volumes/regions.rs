//! Water of several boxes, of other shapes, and with an edge.

use super::*;

fn props() -> [TactusShapeId; 4] {
    [cuboid(0.6, 0.1, 0.4), sphere(0.3), capsule(0.4, 0.2), cylinder(0.1, 0.5)]
}

/// Boxes of water by their least and greatest x and y.
fn add_boxes(world: &Solver, boxes: &[[f32; 4]], def: &TactusVolumeDef) {
    for &[left, right, bottom, top] in boxes {
        let centre = at(f64::from(left + right) / 2.0, f64::from(bottom + top) / 2.0, 0.0);
        Volume::new(world, STATIC, cuboid((right - left) / 2.0, (top - bottom) / 2.0, 10.0), centre, def);
    }
}

#[test]
fn boxes_that_abut_or_overlap_act_as_one() {
    let whole: &[[f32; 4]] = &[[-20.0, 20.0, -5.0, 0.0]];
    let abutting: &[_] = &[[-20.0, 0.0, -5.0, 0.0], [0.0, 0.25, -5.0, 0.0], [0.25, 20.0, -5.0, 0.0]];
    let overlapping: &[_] = &[[-20.0, 0.5, -5.0, 0.0], [-0.5, 20.0, -4.0, 0.0], [-20.0, 20.0, -5.0, 0.0]];
    let stacked: &[_] = &[[-20.0, 20.0, -5.0, -0.0625], [-20.0, 20.0, -0.0625, 0.0]];
    for shape in props() {
        let [expected, rest @ ..] = [whole, abutting, overlapping, stacked].map(|boxes| {
            let world = World::new();
            add_boxes(&world, boxes, &TactusVolumeDef { current: v(1.0, 0.0, 0.0), ..water() });
            let body = add_prop(&world, shape, 400.0, posed(dvec3(-1.5, -0.5, 0.0), Quat::from_rotation_x(0.3)));
            (0..240).map(|_| (world.step(1), world.position(body)).1).collect::<Vec<_>>()
        });
        for path in rest {
            let strays = path.iter().zip(&expected).map(|(place, expected)| place.distance(*expected));
            near(strays.fold(0.0, f64::max), 0.0, 0.003);
        }
    }
}

#[test]
fn only_the_part_inside_the_waters_side_counts() {
    for shape in props() {
        let world = World::new();
        Volume::new(&world, STATIC, cuboid(5.0, 5.0, 5.0), at(5.0, -5.0, 0.0), &perfect_fluid());
        let body = add_prop(&world, shape, 500.0, at(0.0, 0.0, 0.0));
        let found = immersion(&world, body);
        near(found.submerged_fraction, 0.25, 1e-4);
        assert!(found.center.x > 0.0 && found.center.y < 0.0);
        world.step(1);
        near(world.velocity(body).y, -0.5 * G * H, 0.01 * G * H);
    }
}

#[test]
fn oil_of_higher_priority_takes_the_place_of_water() {
    let world = World::new();
    let oil = TactusVolumeDef { fluid_density: 800.0, priority: 1, ..water() };
    let slick = Volume::new(&world, STATIC, cuboid(20.0, 1.0, 20.0), at(0.0, -1.0, 0.0), &oil);
    Volume::lake(&world, &water());
    let slab = add_prop(&world, cuboid(1.0, 0.2, 1.0), 850.0, at(0.0, -1.5, 0.0));
    settle(&world, slab);
    // A quarter of it is in the water.
    near(world.position(slab).y, -1.9, 0.025);
    assert_eq!(immersion(&world, slab).fluid, slick.sensor);
}

#[test]
fn a_round_pool_and_a_hull_hold_water_up_to_their_edges() {
    let wedge = hull(&[vec3(-30.0, 1.0, -30.0), vec3(30.0, 1.0, -30.0), vec3(0.0, 1.0, 30.0), vec3(0.0, -9.0, 0.0)]);
    for (shape, x, z) in [(cylinder(1.0, 20.0), 18.35, 7.6), (wedge, 5.0, 0.0)] {
        let world = World::new();
        Volume::new(&world, STATIC, shape, at(0.0, -1.0, 0.0), &water());
        let ball = add_prop(&world, sphere(0.1), 500.0, at(x, 0.5, z));
        settle(&world, ball);
        near(world.position(ball).y, 0.0, 0.0005);
    }
}

#[test]
fn a_plane_is_an_ocean_at_any_distance() {
    for (mode, shape) in MODES.into_iter().cycle().zip(props()) {
        let (world, plane) = (World::in_mode(mode), output(|shape| unsafe { tactus_create_plane_shape(shape) }));
        let ocean = Volume::new(&world, TACTUS_BODY_KINEMATIC, plane, at(0.0, 7.0, 0.0), &water());
        let body = add_prop(&world, shape, 500.0, at(1e6, 9.0, -1e5));
        let swimmer = crate::characters::Walker::new(&world, -1e5, 9.0, 0.0);
        ok(tactus_steer_character(world.raw, swimmer.body, v(0.0, 0.0, 0.0), 0.0));
        for level in [7.0, 8.0] {
            world.teleport(ocean.body, at(0.0, level, 0.0));
            run(&world, 10.0);
            assert!(is_asleep(&world, body));
            near(world.position(body).y, level, 0.002);
            near(immersion(&world, swimmer.body).submerged_fraction, 0.8, 0.008);
        }
    }
}

#[test]
fn a_ball_of_water_with_its_own_gravity_floats_things_all_round() {
    let world = World::new();
    Volume::new(&world, STATIC, sphere(50.0), at(0.0, 0.0, 0.0), &water());
    Volume::new(
        &world,
        STATIC,
        sphere(80.0),
        at(0.0, 0.0, 0.0),
        &TactusVolumeDef { attraction: 5.0, ..gravity_zone(v(0.0, 0.0, 0.0)) },
    );
    let ball = add_prop(&world, sphere(0.5), 500.0, at(30.0, -42.0, 5.0));
    settle(&world, ball);
    near(world.position(ball).length(), 50.0, 0.005);
}

#[test]
fn a_volume_is_read_back_refused_where_it_cannot_be_and_drawn() {
    let world = World::new();
    let def = TactusVolumeDef { current: v(5.0, 0.0, 0.0), priority: 3, ..water() };
    let lake = Volume::lake(&world, &def);
    let read = || sized(|def, size| unsafe { tactus_get_volume_def(world.raw, lake.sensor, def, size) });
    let lines = || {
        list(|lines, room, count| unsafe {
            tactus_get_debug_lines(
                world.raw,
                TACTUS_DEBUG_DRAW_SHAPES | TACTUS_DEBUG_DRAW_INCLUDE_STATIC,
                p(0.0, 0.0, 0.0),
                0.0,
                lines,
                room,
                count,
            )
        })
    };
    let set = |collider, def: &TactusVolumeDef| unsafe { tactus_set_volume_def(world.raw, collider, def) };
    refused(set(lake.sensor, &TactusVolumeDef { drag: -1.0, ..def }), TACTUS_ERROR_INVALID_ARGUMENT, "def.drag");
    refused(set(world.create_collider(lake.body, &collider_def(cube())), &def), TACTUS_ERROR_INVALID_STATE, "sensor");
    assert_eq!(read(), def);
    let drawn = lines().len();
    ok(tactus_clear_volume(world.raw, lake.sensor));
    assert_eq!((read(), lines().len()), (nothing(), drawn - 1));
}
