//! Cloth against rigid shapes, and against itself.

use super::*;

const THICKNESS: f64 = 0.01;

fn mesh_shape(mesh: &Mesh) -> TactusShapeId {
    let (vertices, indices) = (mesh.vertices.as_ptr().cast(), mesh.triangles.as_ptr().cast());
    output(|shape| unsafe {
        tactus_create_mesh_shape(vertices, mesh.vertices.len(), indices, mesh.triangles.len(), shape)
    })
}

fn outside_cube(point: Vec3) -> f32 {
    point.abs().max_element() - 0.5
}

/// Drops a sheet on a shape whose top is 0.5 m above its centre; `outside` is negative inside it.
#[track_caller]
fn drape(shape: TactusShapeId, outside: impl Fn(Vec3) -> f32) {
    for (count, side) in [(21, 2.0), (33, 3.0)] {
        let world = World::new();
        world.add_floor();
        world.add(TACTUS_BODY_STATIC, shape, at(0.0, 0.5, 0.0));
        let mesh = Mesh::sheet(count, side, 1.5);
        let rest = Cloth::new(&world, &mesh.def()).settle_with(|points| {
            assert!(points.iter().all(|&point| point.y > 0.0 && outside(point - 0.5 * Vec3::Y) > 0.0));
        });
        near(rest[rest.len() / 2].y, 1.0 + THICKNESS, 0.02);
        assert!(lowest(&rest) < 0.5, "it hangs down to {}", lowest(&rest));
        assert!(mesh.stretch(&rest) < 0.1, "{}", mesh.stretch(&rest));
    }
}

#[test]
fn sheet_comes_to_rest_on_a_sphere() {
    drape(sphere(0.5), |point| point.length() - 0.5);
}

#[test]
fn sheet_comes_to_rest_on_a_box() {
    drape(cube(), outside_cube);
}

#[test]
fn sheet_comes_to_rest_on_a_hull() {
    let corners = cube_corners();
    drape(output(|shape| unsafe { tactus_create_hull_shape(corners.as_ptr().cast(), 8, shape) }), outside_cube);
}

#[test]
fn sheet_comes_to_rest_on_a_mesh() {
    drape(mesh_shape(&Mesh { vertices: cube_corners(), triangles: cube_triangles() }), outside_cube);
}

#[test]
fn fast_sheet_does_not_pass_the_sides_of_a_mesh_valley() {
    let world = World::new();
    let mut valley = Mesh::sheet(9, 4.0, 0.0);
    valley.vertices.iter_mut().for_each(|point| point.y = point.x.abs());
    world.add(TACTUS_BODY_STATIC, mesh_shape(&valley), at(0.0, 0.0, 0.0));
    let mesh = Mesh::sheet(12, 1.0, 12.0);
    let cloth = Cloth::new(&world, &TactusClothDef { drag: 0.0, lift: 0.0, damping: 0.0, ..mesh.def() });
    for _ in 0..180 {
        world.step(1);
        assert!(cloth.vertices().iter().all(|point| point.y > point.x.abs()));
    }
    assert!(lowest(&cloth.vertices()) < 0.5);
}

#[test]
fn friction_holds_on_a_gentle_slope_and_slows_on_a_steep_one() {
    for angle in [0.4_f32, 0.8] {
        let (world, tilt) = (World::new(), Quat::from_rotation_z(-angle));
        world.add(TACTUS_BODY_STATIC, cuboid(20.0, 0.5, 20.0), posed(DVec3::ZERO, tilt));
        let mesh = Mesh::sheet(5, 1.0, 0.5 + THICKNESS as f32);
        let def =
            TactusClothDef { transform: posed(DVec3::ZERO, tilt), drag: 0.0, lift: 0.0, damping: 0.0, ..mesh.def() };
        let cloth = Cloth::new(&world, &def);
        world.step(60);
        let expected = 0.5 * G * f64::from(angle.sin() - 0.6 * angle.cos()).max(0.0);
        near((tilt.inverse() * cloth.vertices()[12]).x, expected, 0.002 + 0.02 * expected);
    }
}

#[test]
fn cloth_rides_a_moving_platform_and_is_drawn_on_it() {
    let world = World::in_mode(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let lift = world.add(TACTUS_BODY_KINEMATIC, cuboid(1.0, 0.1, 1.0), at(0.0, -0.1, 0.0));
    let cloth = Cloth::new(&world, &Mesh::sheet(5, 1.0, THICKNESS as f32).def());
    ok(tactus_set_cloth_carrier(world.raw, cloth.id, lift));
    for frame in 1..90 {
        let top = dvec3(0.5, 1.0, 0.0) * (f64::from(frame) / 45.0).powi(2);
        world.move_kinematic(lift, at(top.x, top.y - 0.1, 0.0));
        world.update(1.0 / 45.0);
        let middle = cloth.drawn(top)[12];
        near(middle.y, THICKNESS, 1e-3);
        near(middle.x, 0.0, 0.01);
    }
}

#[test]
fn moving_ball_wakes_a_curtain_and_parts_it_unless_filtered_out() {
    for mask in [1, 2] {
        let (world, mesh) = (World::new(), Mesh::cape());
        let curtain = Cloth::new(&world, &TactusClothDef { mask, ..mesh.def() }).pinned(0..16, 0);
        let ball = world.add(TACTUS_BODY_KINEMATIC, sphere(0.25), at(-2.0, 0.8, 0.0));
        curtain.settle();
        world.set_velocity(ball, v(3.0, 0.0, 0.0));
        let mut nearest = f32::INFINITY;
        for _ in 0..60 {
            world.step(1);
            let centre = world.position(ball).as_vec3();
            nearest = curtain.vertices().iter().map(|point| point.distance(centre)).fold(nearest, f32::min);
        }
        assert_eq!(nearest > 0.25, mask == 1);
        assert_eq!(curtain.activity() == TACTUS_ACTIVITY_AWAKE, mask == 1);
    }
}

fn add_hammock(world: &World, pushes_bodies: u32) {
    let mesh = Mesh::sheet(17, 1.0, 0.0);
    let rim = (0..17 * 17).filter(|at| [at % 17, at / 17].iter().any(|line| line % 16 == 0));
    Cloth::new(world, &TactusClothDef { pushes_bodies, ..mesh.def() }).pinned(rim, 0);
}

#[test]
fn hammock_holds_a_ball_only_if_it_pushes_back() {
    for (pushes_bodies, mass) in [(0, 1.0), (1, 0.001), (1, 1.0), (1, 5.0)] {
        let world = World::new();
        add_hammock(&world, pushes_bodies);
        let def = TactusBodyDef { mass, linear_damping: 3.0, ..body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.4, 0.0)) };
        let ball = world.add_with(&def, &collider_def(sphere(0.2)));
        world.step(240);
        let (height, speed) = (world.position(ball).y, world.velocity(ball).length());
        assert_eq!(
            (-0.1..0.22).contains(&height) && speed < 0.1,
            pushes_bodies == 1,
            "{mass} kg: {height} m, {speed} m/s"
        );
    }
}

#[test]
fn attachment_follows_a_ball_that_a_hammock_catches() {
    for steps in 12..24 {
        let world = World::new();
        add_hammock(&world, 1);
        let def = TactusBodyDef { mass: 1.0, ..body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.4, 0.0)) };
        let ball = world.add_with(&def, &collider_def(sphere(0.2)));
        let knob = world.add(TACTUS_BODY_KINEMATIC, sphere(0.05), at(0.0, 0.9, 0.0));
        world.attach(knob, ball, at(0.0, 0.5, 0.0));
        world.step(steps);
        // Once it is let go, it is read where the steps have it.
        ok(tactus_detach_body(world.raw, knob));
        near(world.position(knob).distance(world.position(ball)), 0.5, 1e-5);
    }
}

#[test]
fn self_collision_keeps_one_layer_on_another() {
    for self_collision_distance in [0.0, 0.05] {
        let world = World::new();
        world.add_floor();
        let (mut mesh, upper) = (Mesh::sheet(17, 0.8, 0.01), Mesh::sheet(9, 0.4, 0.2));
        mesh.triangles.extend(upper.triangles.iter().map(|corners| corners.map(|corner| corner + 17 * 17)));
        mesh.vertices.extend(&upper.vertices);
        let cloth = Cloth::new(&world, &TactusClothDef { self_collision_distance, ..mesh.def() });
        world.step(90);
        // A ball rests no lower than the hollow between four others.
        let (gap, distance) = (lowest(&cloth.vertices()[17 * 17..]) - 0.01, f64::from(self_collision_distance));
        near(gap, 0.85 * distance, 0.2 * distance + 1e-3);
    }
}

#[test]
fn cloth_falls_through_a_body_that_its_carrier_ignores() {
    let world = World::new();
    let table = world.add(TACTUS_BODY_STATIC, cuboid(2.0, 0.5, 2.0), at(0.0, -0.5, 0.0));
    let ghost = world.create_body(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, 0.0, 0.0)));
    let cloth = Cloth::new(&world, &Mesh::sheet(6, 1.0, 0.05).def());
    ok(tactus_set_cloth_carrier(world.raw, cloth.id, ghost));
    assert!(lowest(&cloth.settle()) > 0.0);
    world.ignore(ghost, table, true);
    world.step(120);
    assert!(lowest(&cloth.vertices()) < -1.0);
}
