//! Meshes as exporters write them, and bad arguments.

use super::*;

fn drawn_with_normals(cloth: Cloth, count: usize) -> [Vec<Vec3>; 2] {
    let (mut vertices, mut normals) = (vec![Vec3::NAN; count], vec![Vec3::NAN; count]);
    let (origin, to_vertices, to_normals) =
        (p(0.0, 0.0, 0.0), vertices.as_mut_ptr().cast(), normals.as_mut_ptr().cast());
    let given = output(|given| unsafe {
        tactus_get_interpolated_cloth_with_normals(cloth.raw, cloth.id, origin, to_vertices, to_normals, count, given)
    });
    assert_eq!(given, count);
    [vertices, normals]
}

#[test]
fn triangle_soup_is_welded_and_comes_back_in_its_own_order() {
    let (world, whole) = (World::new(), Mesh::sheet(6, 1.0, 0.0));
    let sources = whole.triangles.as_flattened();
    let soup = Mesh {
        vertices: sources.iter().map(|&source| whole.vertices[source as usize]).collect(),
        triangles: (0..whole.triangles.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect(),
    };
    let reference = Cloth::new(&world, &whole.def()).pinned([0], 0);
    let welded = Cloth::new(&world, &soup.def()).pinned([0], 0);
    let loose = Cloth::new(&world, &TactusClothDef { weld_distance: -1.0, ..soup.def() }).pinned([0], 0);
    world.step(90);
    let (expected, actual) = (drawn_with_normals(reference, 36), drawn_with_normals(welded, sources.len()));
    for (index, &source) in sources.iter().enumerate() {
        assert_eq!([actual[0][index], actual[1][index]], [expected[0][source as usize], expected[1][source as usize]]);
    }
    assert!(lowest(&actual[0]) > -1.5 && lowest(&loose.vertices()) < -2.0);
}

#[test]
fn new_cloth_is_drawn_at_its_transform_with_normals_by_its_winding() {
    let (world, mesh, turn) = (World::new(), Mesh::sheet(5, 1.0, 0.3), Quat::from_rotation_x(1.0));
    let cloth = Cloth::new(&world, &TactusClothDef { transform: posed(DVec3::X, turn), ..mesh.def() });
    let [vertices, normals] = drawn_with_normals(cloth, 25);
    vertices.iter().zip(&mesh.vertices).for_each(|(now, rest)| near(now.distance(turn * *rest + Vec3::X), 0.0, 1e-5));
    normals.iter().for_each(|normal| near(normal.distance(turn * Vec3::Y), 0.0, 1e-5));
}

#[test]
fn fins_slivers_repeats_and_unused_vertices_do_no_harm() {
    let (world, mut mesh) = (World::new(), Mesh::sheet(5, 1.0, 0.0));
    let middle = mesh.vertices[0].midpoint(mesh.vertices[1]);
    mesh.vertices.extend([vec3(0.1, 0.2, 0.0), vec3(0.1, -0.2, 0.0), middle, vec3(3.0, 0.0, 0.0)]);
    mesh.triangles.extend([[12, 13, 25], [13, 12, 26], [0, 1, 5], [7, 7, 8]]);
    let sound = mesh.clone();
    mesh.triangles.push([0, 27, 1]);
    let cloth = Cloth::new(&world, &mesh.def()).pinned(0..5, 0);
    cloth.vertices().iter().zip(&mesh.vertices).for_each(|(now, rest)| near(now.distance(*rest), 0.0, 1e-6));
    refused(tactus_pin_cloth(world.raw, cloth.id, 28, 0), TACTUS_ERROR_INVALID_ARGUMENT, "in no triangle");
    let rest = cloth.settle();
    assert!(sound.stretch(&rest) < 0.02);
    near(rest[27].distance(middle), 0.0, 1e-5);
}

#[test]
fn irregular_mesh_holds_together() {
    let (world, mut mesh, mut random) = (World::new(), Mesh::sheet(16, 1.0, 0.0), Random(1));
    let mut jitter = || random.between(-0.016, 0.016) as f32;
    mesh.vertices.iter_mut().for_each(|point| *point += vec3(0.5 * point.z + jitter(), 0.0, jitter()));
    let rest = Cloth::new(&world, &mesh.def()).pinned(0..16, 0).settle();
    assert!(mesh.stretch(&rest) < 0.1 && lowest(&rest) < -0.9, "{} {}", mesh.stretch(&rest), lowest(&rest));
}

#[test]
fn bad_defs_are_refused_by_name() {
    let (world, mesh) = (World::new(), Mesh::sheet(3, 1.0, 0.0));
    let refuse = |def: TactusClothDef, words| {
        refused(unsafe { tactus_create_cloth(world.raw, &def, &mut 0) }, TACTUS_ERROR_INVALID_ARGUMENT, words);
    };
    refuse(TactusClothDef { vertex_count: 8, ..mesh.def() }, "out of range");
    refuse(TactusClothDef { triangle_count: 0, ..mesh.def() }, "no triangle");
    refuse(TactusClothDef { vertices: null(), ..mesh.def() }, "def.vertices");
    refuse(TactusClothDef { indices: null(), ..mesh.def() }, "def.indices");
    refuse(TactusClothDef { density: 0.0, ..mesh.def() }, "def.density");
    refuse(TactusClothDef { tether_scale: 0.5, ..mesh.def() }, "def.tether_scale");
    refuse(TactusClothDef { bend_compliance: f32::NAN, ..mesh.def() }, "def.bend_compliance");
    refuse(Mesh { vertices: vec![Vec3::NAN; 9], ..mesh.clone() }.def(), "vertices[0]");
    refuse(Mesh::grid(3, 3, Vec3::ZERO, Vec3::X, Vec3::X).def(), "no triangle with an area");
    assert_eq!(output(|count| unsafe { tactus_get_cloths(world.raw, null_mut(), 0, count) }), 0);
}

#[test]
fn bad_calls_are_refused_by_name() {
    let world = World::new();
    let (raw, id) = (world.raw, Cloth::new(&world, &Mesh::sheet(3, 1.0, 0.0).def()).id);
    let (body, origin, mut room) = (world.add_floor(), p(0.0, 0.0, 0.0), [v(0.0, 0.0, 0.0); 9]);
    let (room, argument) = (room.as_mut_ptr(), TACTUS_ERROR_INVALID_ARGUMENT);
    refused(tactus_pin_cloth(raw, id, 9, body), argument, "`vertex`");
    refused(tactus_pin_cloth(raw, id, 0, id), TACTUS_ERROR_INVALID_ID, "`body`");
    refused(tactus_set_cloth_wind(raw, id, v(f32::NAN, 0.0, 0.0)), argument, "`wind`");
    unsafe {
        refused(tactus_get_interpolated_cloth(raw, id, origin, room, 8, &mut 0), TACTUS_ERROR_BUFFER_TOO_SMALL, "9");
        refused(tactus_get_interpolated_cloth(raw, id, origin, null_mut(), 9, &mut 0), argument, "`vertices`");
        refused(
            tactus_get_interpolated_cloth_with_normals(raw, id, origin, room, room, 9, &mut 0),
            argument,
            "overlaps",
        );
        refused(tactus_set_cloth_targets(raw, id, room, 9), TACTUS_ERROR_INVALID_STATE, "not skinned");
        refused(tactus_skin_cloth(raw, id, body, [0.0; 9].as_ptr(), null(), 8), argument, "`count`");
        refused(tactus_skin_cloth(raw, id, body, [-1.0; 9].as_ptr(), null(), 9), argument, "max_distances[0]");
    }
    ok(tactus_destroy_cloth(raw, id));
    refused(tactus_wake_cloth(raw, id), TACTUS_ERROR_INVALID_ID, "no longer exists");
}

#[test]
fn extreme_settings_leave_the_cloth_finite() {
    let (world, mesh) = (World::new(), Mesh::cape());
    world.add_floor();
    let def = TactusClothDef {
        density: 1e-4,
        drag: 1e6,
        lift: 1e6,
        wind: v(1e5, -1e5, 1e5),
        gravity_scale: 1e6,
        ..mesh.def()
    };
    let cloth = Cloth::new(&world, &TactusClothDef { self_collision_distance: 10.0, sub_step_rate: 1.0, ..def });
    world.step(60);
    assert!(cloth.vertices().iter().all(|point| point.is_finite()));
}
