//! Cloth tied to an animation.

use super::*;

fn skinned(world: &World, mesh: &Mesh, max_distances: &[f32], backstops: *const f32) -> (Cloth, TactusBodyId) {
    let (cloth, body) =
        (Cloth::new(world, &mesh.def()), world.create_body(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, 0.0, 0.0))));
    ok(unsafe { tactus_skin_cloth(world.raw, cloth.id, body, max_distances.as_ptr(), backstops, max_distances.len()) });
    (cloth, body)
}

fn set_targets(cloth: Cloth, targets: &[Vec3]) {
    ok(unsafe { tactus_set_cloth_targets(cloth.raw, cloth.id, targets.as_ptr().cast(), targets.len()) });
}

#[test]
fn vertices_are_drawn_within_their_distance_of_this_frames_targets() {
    for (mode, fps) in MODES.into_iter().flat_map(|mode| [(mode, 30.0), (mode, 144.0)]) {
        let (world, mesh) = (World::in_mode(mode), Mesh::cape());
        let limits: Vec<f32> = (0..256).map(|vertex| 0.02 * (vertex / 16) as f32).collect();
        let (cloth, body) = skinned(&world, &mesh, &limits, null());
        set_targets(cloth, &mesh.vertices);
        world.update(H);
        let mut widest: f32 = 0.0;
        for time in (1..2 * fps as u32).map(|frame| f64::from(frame) / fps) {
            let sway = Quat::from_rotation_y(0.5 * (4.0 * time as f32).sin());
            let targets: Vec<Vec3> = mesh.vertices.iter().map(|&rest| sway * rest).collect();
            world.move_kinematic(body, at(4.0 * time, 0.0, 0.0));
            set_targets(cloth, &targets);
            world.update(1.0 / fps);
            let drawn = cloth.drawn(DVec3::X * 4.0 * time);
            assert!((0..256).all(|vertex| drawn[vertex].distance(targets[vertex]) < limits[vertex] + 1e-4));
            assert!(mesh.stretch(&drawn) < 0.1, "{} in mode {mode} at {fps} fps", mesh.stretch(&drawn));
            widest = widest.max(drawn[255].distance(targets[255]));
        }
        assert!(widest > 0.15, "the hem swings freely");
    }
}

#[test]
fn backstop_holds_vertices_up_and_unchanged_targets_let_them_sleep() {
    let (world, mesh) = (World::new(), Mesh::sheet(5, 1.0, 0.0));
    let (cloth, _) = skinned(&world, &mesh, &[0.5; 25], [0.1; 25].as_ptr());
    set_targets(cloth, &mesh.vertices);
    cloth.settle_with(|_| set_targets(cloth, &mesh.vertices)).iter().for_each(|point| near(point.y, -0.1, 1e-4));
    set_targets(cloth, &Mesh::sheet(5, 1.0, 0.01).vertices);
    assert_eq!(cloth.activity(), TACTUS_ACTIVITY_AWAKE);
    cloth.settle().iter().for_each(|point| near(point.y, -0.09, 1e-4));
}

#[test]
fn each_step_takes_its_share_of_a_frames_animation() {
    let heights = &std::cell::RefCell::new(Vec::new());
    let (mut world, mesh) = (World::new(), Mesh::sheet(2, 1.0, 0.0));
    let (cloth, _) = skinned(&world, &mesh, &[0.0; 4], null());
    set_targets(cloth, &mesh.vertices);
    world.update(H);
    world.hook(TACTUS_HOOK_AFTER_STEP, 0, move |_, _| heights.borrow_mut().push(cloth.vertices()[0].y));
    set_targets(cloth, &Mesh::sheet(2, 1.0, 0.3).vertices);
    world.update(3.0 * H);
    assert_eq!(heights.borrow().len(), 3);
    heights.borrow().iter().zip([0.1, 0.2, 0.3]).for_each(|(&height, expected)| near(height, expected, 1e-5));
}
