use super::*;
use crate::math::Pose;
use glam::Vec2;
use parry3d::query::Ray;

fn for_each_kind(seed: u64, count: usize, mut test: impl FnMut(Kind, &Shape, &SharedShape, &mut Random)) {
    let mut random = Random(seed);
    for kind in Kind::all().flat_map(|kind| std::iter::repeat_n(kind, count)) {
        let (ours, theirs) = kind.make(&mut random);
        test(kind, &ours, &theirs, &mut random);
    }
}

#[test]
fn rays_stop_on_the_surface_where_parry_stops_them() {
    for_each_kind(21, 100, |kind, ours, theirs, random| {
        let origin = random.vector(-1.5, 1.5);
        let travel = (random.vector(-0.4, 0.4) - origin) * 1.5;
        let expected = theirs.cast_local_ray(&Ray::new(for_parry(origin), for_parry(travel)), 1.0, true);
        let depth_at = |fraction: f32| ours.nearest(origin + travel * fraction, 9.0).unwrap();
        match (ours.cast_ray(origin, travel, 1.0), expected) {
            (Some(hit), _) if hit.fraction == 0.0 => assert!(depth_at(0.0).distance <= 0.0, "{kind:?}"),
            (Some(hit), _) => {
                assert!(depth_at(hit.fraction).distance.abs() < 1e-5 && hit.normal.dot(travel) < 0.0, "{kind:?}");
                assert!((ours.extent_along(0, hit.normal) - hit.normal.dot(hit.point)).abs() < 1e-4, "{kind:?}");
                assert!(
                    expected.is_none_or(|fraction| fraction > hit.fraction - 1e-3 || depth_at(fraction).distance > 0.0)
                );
            }
            (None, _) => assert!(expected.is_none_or(|fraction| depth_at(fraction).distance > 0.0), "{kind:?}"),
        }
    });
}

#[test]
fn nearest_points_match_parry() {
    for_each_kind(22, 100, |kind, ours, theirs, random| {
        let point = random.vector(-0.8, 0.8);
        let (nearest, expected) =
            (ours.nearest(point, 9.0).unwrap(), theirs.distance_to_local_point(&for_parry(point), false));
        assert!((nearest.distance - expected).abs() < 5e-3, "{kind:?}: {nearest:?}, not {expected}");
        assert!(ours.nearest(nearest.point, 1e-4).is_some_and(|again| again.distance > -1e-4), "{kind:?}");
    });
}

#[test]
fn casts_stop_at_the_gap_and_overlaps_begin_at_zero() {
    for_each_kind(23, 10, |kind, obstacle, theirs, random| {
        for other in Kind::all() {
            let (moving, their_moving) = other.make(random);
            let start = Offset { translation: random.direction() * 6.0, rotation: random.rotation() };
            let travel = random.vector(-0.5, 0.5) - start.translation;
            let moved = |fraction: f32| Offset { translation: start.translation + travel * fraction, ..start };
            let hit = obstacle.cast_shape(&moving, &start, travel, 0.01, 1.0);
            let end = hit.map_or(1.0, |hit| hit.fraction);
            for offset in (0..=40).map(|step| moved(step as f32 / 40.0)) {
                let distance = reference(theirs, &their_moving, &offset).0;
                assert!(
                    distance.abs() < 1e-3 || obstacle.overlaps(&moving, &offset) == (distance < 0.0),
                    "{kind:?} {other:?}"
                );
            }
            assert!(
                (0..=20).all(|step| !obstacle.overlaps(&moving, &moved(end * step as f32 / 20.0))),
                "{kind:?} {other:?}"
            );
            if let Some(hit) = hit {
                let gap = separation_along(obstacle, &moving, &moved(end), hit.normal);
                assert!((gap - 0.01).abs() < 1e-4, "{kind:?} {other:?}: {gap}");
                assert!(obstacle.nearest(hit.point, 1e-3).is_some(), "{kind:?} {other:?}");
            }
        }
    });
}

#[test]
fn casts_let_a_shape_slide_along_what_it_rests_on_but_not_through_it() {
    let floor = mesh(&grid_mesh(8, |_, _| 0.0));
    for shape in [Shape::sphere(0.1), Shape::cuboid(Vec3::splat(0.1))].map(Result::unwrap) {
        let start = at(Vec3::new(-2.0, 0.0999, 0.3));
        assert!(floor.cast_shape(&shape, &start, Vec3::X * 4.0, 0.005, 1.0).is_none());
        assert_eq!(floor.cast_shape(&shape, &start, Vec3::NEG_Y, 0.005, 1.0).unwrap().fraction, 0.0);
    }
}

#[test]
fn no_ray_slips_through_an_edge_or_a_vertex() {
    let hills = grid_mesh(16, |x, z| 0.2 * (x + z * z).sin());
    let (ground, mut random) = (mesh(&hills), Random(25));
    for &vertex in hills.0.iter().filter(|vertex| vertex.abs().max_element() < 8.0) {
        for from in [Vec3::Y, random.vector(-0.5, 0.5).with_y(1.0) * 300.0] {
            assert!((ground.cast_ray(vertex + from, from * -2.0, 1.0).unwrap().fraction - 0.5).abs() < 1e-5);
        }
    }
}

#[test]
fn a_height_field_is_its_mesh_with_holes() {
    let hills = grid_mesh(7, |x, z| (0.3 * x).sin() * (0.4 * z).cos());
    let heights: Vec<f32> = hills.0.iter().map(|vertex| vertex.y).collect();
    let holes: Vec<u8> = (0..49).map(|cell| u8::from(cell % 5 == 0)).collect();
    let grid = Grid { columns: 8, rows: 8, spacing: Vec2::ONE, heights: &heights, holes: &holes };
    let (field, ground, mut random) =
        (Shape::height_field(&grid, Materials::default()).unwrap(), mesh(&hills), Random(26));
    for _ in 0..300 {
        let origin = random.vector(0.0, 7.0).with_y(2.0);
        let expected = ground.cast_ray(origin - Vec3::new(3.5, 0.0, 3.5), Vec3::NEG_Y, 4.0).unwrap();
        let hit = field.cast_ray(origin, Vec3::NEG_Y, 4.0);
        assert_eq!(hit.map(|hit| hit.part), Some(expected.part).filter(|part| holes[*part as usize / 2] == 0));
        assert!(hit.is_none_or(
            |hit| (hit.fraction - expected.fraction).abs() < 1e-5 && hit.normal.distance(expected.normal) < 1e-5
        ));
    }
}

#[test]
fn mass_and_bounds_match_parry() {
    for_each_kind(27, 10, |kind, ours, theirs, random| {
        let (mass, expected) = (ours.mass_properties(3.0), theirs.mass_properties(3.0));
        let offset = Offset { translation: Vec3::ZERO, rotation: random.rotation() };
        let bounds = ours.bounds(&(Pose::IDENTITY * offset));
        for axis in Vec3::AXES {
            let reach = |direction: Vec3| ours.extent_along(0, offset.rotation.conjugate() * direction) - 1e-6;
            assert!(bounds.max.dot(axis) >= reach(axis) && -bounds.min.dot(axis) >= reach(-axis), "{kind:?}");
        }
        if kind == Kind::Triangle {
            return assert_eq!(mass.mass, 0.0);
        }
        // parry flattens faces of a hull that are nearly in one plane.
        let tolerance = if matches!(kind, Kind::Rock | Kind::MirroredRock) { 1e-2 } else { 1e-4 };
        assert!(
            (mass.mass / expected.mass() - 1.0).abs() < tolerance
                && mass.centre.distance(Vec3::from_array(expected.local_com.into())) < tolerance,
            "{kind:?}"
        );
        assert!(
            mass.inertia.abs_diff_eq(
                glam::Mat3::from_cols_slice(expected.reconstruct_inertia_matrix().as_slice()),
                0.3 * tolerance * mass.mass
            ),
            "{kind:?}"
        );
    });
}

#[test]
fn a_cast_between_primitives_stops_where_they_first_touch() {
    let (kinds, mut random, mut hits) = ([Kind::Sphere, Kind::Capsule, Kind::Cuboid, Kind::Cylinder], Random(28), 0);
    for round in 0..8000 {
        let [obstacle, moving] = [round % 4, round / 4 % 4].map(|kind| kinds[kind].make(&mut random).0);
        let from = if round % 5 == 0 { random.rotation() * Vec3::X } else { random.direction() } * 5.0;
        let (start, travel) =
            (Offset { translation: from + random.vector(-1.0, 1.0), rotation: random.rotation() }, from * -2.0);
        let distance = |fraction: f32| {
            let frame = &frame::Frame::new(&Offset { translation: start.translation + travel * fraction, ..start });
            let pair = convex::Pair { a: &obstacle.pieces()[0], b: &moving.pieces()[0], frame };
            pair.closest(f32::INFINITY, &mut PairCache::default()).unwrap().separation
        };
        let hit = obstacle.cast_shape(&moving, &start, travel, 0.0, 1.0);
        let end = hit.map_or(1.0, |hit| hit.fraction);
        assert!((0..=40).all(|step| distance(end * step as f32 / 40.0) > -1e-4), "round {round}");
        if let Some(hit) = hit {
            let there = Offset { translation: start.translation + travel * end, ..start };
            assert!(distance(end) < 1e-4, "round {round}");
            assert!(separation_along(&obstacle, &moving, &there, hit.normal) > -1e-4, "round {round}");
            assert!(moving.nearest(there.inverse().transform_point(hit.point), 1e-4).is_some(), "round {round}");
            hits += 1;
        }
    }
    assert!(hits > 3000, "{hits}");
}
