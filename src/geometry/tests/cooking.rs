use super::*;

fn message(result: Result<Shape, ShapeError>) -> String {
    crate::base::Error::from(result.unwrap_err()).message
}

fn line_count(shape: &Shape) -> usize {
    let mut count = 0;
    shape.outline(&mut |_, _| count += 1);
    count
}

/// Points of the kinds that break hull builders: on a coarse lattice, nearly flat, tiny, huge or far away.
fn awkward_cloud(random: &mut Random) -> Vec<Vec3> {
    let stretch = random.vector(-6.0, 3.0).map(|power| 10f32.powf(power.round().min(0.0)))
        * 10f32.powf(random.between(-3.0, 5.0));
    let (lattice, rotation) = (random.between(1.0, 6.0).floor().powi(3), random.rotation());
    let shift = random.direction() * 10f32.powf(random.between(-3.0, 4.0));
    let count = random.between(4.0, 60.0) as usize;
    (0..count).map(|_| rotation * ((random.vector(-1.0, 1.0) * lattice).round() / lattice * stretch) + shift).collect()
}

#[test]
fn errors_name_the_argument_and_the_cause() {
    let (vertices, _) = grid_mesh(2, |x, z| x + z);
    let mesh = |triangles: &[[u32; 3]]| Shape::mesh(&vertices, triangles, Materials::default());
    assert!(message(Shape::hull(&[Vec3::X; 4])).starts_with("points are all in one place"));
    assert!(message(Shape::hull(&[Vec3::X, Vec3::Y, Vec3::NAN, Vec3::Z])).starts_with("points[2] is not finite"));
    assert!(message(mesh(&[[0, 1, 9]])).starts_with("indices[2] is 9, out of range"));
    assert!(message(mesh(&[[0, 1, 2]])).contains("zero area"));
    assert!(message(Shape::cuboid(Vec3::new(1.0, -1.0, 1.0))).starts_with("half_extents.y"));
    assert!(message(Shape::sphere(1e9)).contains("over the limit"));
    assert!(message(Shape::sphere(1.0).unwrap().scaled(Vec3::new(1.0, 2.0, 1.0))).starts_with("scale"));
}

#[test]
fn coplanar_triangles_become_one_face() {
    let lattice = (0..27).map(|at| {
        Quat::from_axis_angle(Vec3::X, 0.4) * Vec3::from([at % 3, at / 3 % 3, at / 9].map(|step| step as f32))
    });
    assert_eq!(line_count(&Shape::hull(&lattice.collect::<Vec<_>>()).unwrap()), 12);
    assert_eq!(line_count(&Shape::hull(&drum(64, 0.5, 0.5)).unwrap()), 3 * 64);
}

#[test]
fn any_cloud_gives_an_error_or_a_hull_that_holds_it() {
    let (mut random, mut made) = (Random(31), 0);
    for _ in 0..1000 {
        let cloud = awkward_cloud(&mut random);
        let Ok(hull) = Shape::hull(&cloud) else { continue };
        let tolerance = 1e-3 * hull.extent.half.max_element() + 1e-6 * hull.outer_radius();
        let farthest = cloud.iter().map(|&point| hull.nearest(point, f32::MAX).unwrap().distance).fold(0.0, f32::max);
        assert!(farthest <= tolerance, "{farthest} outside {hull:?}");
        let manifolds = collide(&hull, &hull, &Offset::IDENTITY, 0.02);
        assert!(deepest(&manifolds).is_finite() && hull.mass_properties(1.0).inertia.is_finite(), "{cloud:?}");
        made += 1;
    }
    assert!(made > 200);
}

#[test]
fn a_dense_cloud_keeps_its_shape() {
    let mut random = Random(32);
    let ball = Shape::hull(&(0..5000).map(|_| random.direction()).collect::<Vec<_>>()).unwrap();
    assert!(ball.inner_radius() > 0.99 && ball.outer_radius() < 1.0001);
}

#[test]
fn a_messy_mesh_keeps_the_hosts_triangle_numbers() {
    let vertices = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::X, Vec3::X + Vec3::Z];
    let shape = Shape::mesh(&vertices, &[[0, 1, 3], [0, 1, 2], [2, 3, 0], [3, 2, 4]], Materials::default()).unwrap();
    let part_at = |place: f32| shape.cast_ray(Vec3::new(place, 1.0, place), Vec3::NEG_Y, 2.0).unwrap().part;
    assert_eq!((part_at(0.2), part_at(0.8), line_count(&shape)), (1, 3, 6));
}

#[test]
fn any_soup_gives_an_error_or_a_decomposition_within_its_count() {
    let mut random = Random(33);
    for _ in 0..20 {
        let cloud = awkward_cloud(&mut random);
        let triangles: Vec<[u32; 3]> = (2..cloud.len().min(12) as u32).map(|at| [at - 2, at - 1, at]).collect();
        match Shape::decomposition(
            &cloud,
            &triangles,
            &Decomposition { max_pieces: 3, resolution: 10, concavity: 0.01 },
        ) {
            Ok(shape) => assert!((1..=3).contains(&shape.pieces().len())),
            refused => assert!(!message(refused).contains("cannot be decomposed"), "{cloud:?}"),
        }
    }
}

#[test]
fn a_soup_that_would_take_minutes_to_decompose_is_refused() {
    let mut random = Random(34);
    let corners: Vec<Vec3> = (0..3000).map(|_| random.vector(-1.0, 1.0)).collect();
    let triangles: Vec<[u32; 3]> = (0..1000).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect();
    let settings = Decomposition { max_pieces: 16, resolution: 128, concavity: 0.01 };
    assert!(message(Shape::decomposition(&corners, &triangles, &settings)).contains("too fine"));
}
