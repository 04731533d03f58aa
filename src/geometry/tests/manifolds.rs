use super::*;

const MARGIN: f32 = 0.05;

/// A place for `b` at about `distance` from `a`.
fn place(a: &SharedShape, b: &SharedShape, distance: f32, random: &mut Random) -> Offset {
    let mut offset = Offset { translation: random.direction() * 4.0, rotation: random.rotation() };
    offset.translation *= random.between(0.1, 1.0);
    let (found, normal) = reference(a, b, &offset);
    offset.translation -= normal * (found - distance);
    offset
}

/// Holds one result against parry's. Where the two differ, the axis that separates more is the better answer.
fn check(
    shapes: &[(Shape, SharedShape); 2],
    offset: &Offset,
    (manifolds, bound): (&[Manifold], f32),
    depth_slack: f32,
    label: &str,
) {
    let [(a, their_a), (b, their_b)] = shapes;
    let (distance, their_normal) = reference(their_a, their_b, offset);
    let at_least = separation_along(a, b, offset, their_normal);
    let Some(manifold) = manifolds.first() else {
        let distance = distance.max(at_least);
        return assert!(
            distance > MARGIN - 1e-3 && bound <= distance + 1e-3,
            "{label}: missed {distance}, bound {bound}"
        );
    };
    let (found, along) = (deepest(manifolds), separation_along(a, b, offset, manifold.normal));
    assert!(manifold.normal.is_normalized() && found <= MARGIN + 1e-4, "{label}: {manifold:?}");
    let tolerance = 1e-3 + depth_slack * (-at_least).max(0.0);
    assert!(found >= at_least - tolerance, "{label}: {found}, but parry finds {at_least}");
    assert!((found - along).abs() <= tolerance, "{label}: {found}, but {along} along its normal; parry {distance}");
    for point in points(manifold) {
        let reach = manifold.normal * (0.5 * point.separation);
        let off_a = a.nearest(point.position - reach, 1.0).unwrap().distance;
        let off_b = b.nearest(offset.inverse().transform_point(point.position + reach), 1.0).unwrap().distance;
        // A point part way along a slanted capsule lies under its surface.
        let off = |shape: &Shape, off: f32| {
            if shape.pieces().iter().any(|piece| piece.rounding() > 0.0) { off } else { off.abs() }
        };
        let allowed = 2e-3 + 0.5 * (point.separation - found);
        assert!(off(a, off_a).max(off(b, off_b)) <= allowed, "{label}: a point is {off_a} off A and {off_b} off B");
    }
}

fn for_each_pair(seed: u64, count: usize, mut test: impl FnMut(&[(Shape, SharedShape); 2], &mut Random, &str)) {
    let mut random = Random(seed);
    for kinds in
        Kind::all().flat_map(|a| Kind::all().map(move |b| [a, b])).filter(|kinds| kinds != &[Kind::Triangle; 2])
    {
        for case in 0..count {
            test(&kinds.map(|kind| kind.make(&mut random)), &mut random, &format!("{kinds:?} {case}"));
        }
    }
}

#[test]
fn distance_and_depth_match_parry_for_every_pair() {
    let mut narrow = Narrow::default();
    for_each_pair(1, 10, |shapes, random, label| {
        for distance in [0.1, 0.03, 0.002, 0.0, -0.002, -0.02, -0.1] {
            let offset = place(&shapes[0].1, &shapes[1].1, distance, random);
            let result = narrow.collide(&shapes[0].0, &shapes[1].0, &offset, MARGIN, &mut PairCache::default());
            check(shapes, &offset, result, 0.05, label);
        }
    });
}

#[test]
fn warm_and_stale_caches_give_the_same_answers() {
    let (mut narrow, mut cache) = (Narrow::default(), PairCache::default());
    for_each_pair(2, 3, |shapes, random, label| {
        let mut offset = place(&shapes[0].1, &shapes[1].1, 0.06, random);
        let (drift, spin) = (random.direction() * 0.01, Quat::from_scaled_axis(random.direction() * 0.02));
        for step in 0..30 {
            let (distance, normal) = reference(&shapes[0].1, &shapes[1].1, &offset);
            offset.translation += drift - normal * (0.3 * distance);
            offset.rotation = (spin * offset.rotation).normalize();
            let result = narrow.collide(&shapes[0].0, &shapes[1].0, &offset, MARGIN, &mut cache);
            // A pair stays on the side that it came from, though another way out may have become a little shorter.
            check(shapes, &offset, result, 0.5, &format!("{label} step {step}"));
        }
    });
}

#[test]
fn shapes_at_one_point_get_a_way_out() {
    for_each_pair(3, 2, |[(a, _), (b, _)], _, label| {
        let manifolds = collide(a, b, &Offset::IDENTITY, MARGIN);
        assert_eq!(deepest(&manifolds) <= 0.0, a.overlaps(b, &Offset::IDENTITY), "{label}");
        assert!(manifolds.iter().all(|manifold| manifold.normal.is_normalized()), "{label}");
    });
}

#[test]
fn flat_bottoms_keep_the_same_four_points_when_nudged() {
    let mut random = Random(4);
    let solids = || {
        [Shape::cuboid(Vec3::splat(0.5)), Shape::cylinder(0.5, 0.5), Shape::hull(&drum(100, 0.5, 0.5))]
            .map(Result::unwrap)
    };
    let floors = solids()
        .into_iter()
        .chain([Shape::cuboid(Vec3::new(900.0, 0.5, 900.0)).unwrap(), mesh(&grid_mesh(4, |_, _| 0.5))]);
    for (index, floor) in floors.enumerate() {
        for shape in solids() {
            let rest =
                Offset { translation: Vec3::new(0.03, 0.999, 0.01), rotation: Quat::from_axis_angle(Vec3::Y, 0.3) };
            let first = collide(&floor, &shape, &rest, 0.02);
            assert_eq!((first.len(), first[0].count), (1, 4), "floor {index}");
            for _ in 0..20 {
                let rotation = Quat::from_scaled_axis(random.direction() * 2e-5) * rest.rotation;
                let nudged = collide(&floor, &shape, &Offset { rotation, ..rest }, 0.02)[0];
                assert!(nudged.normal.distance(Vec3::Y) < 1e-4, "floor {index}: {nudged:?}");
                let is_kept = |new: &ManifoldPoint| {
                    points(&first[0]).iter().any(|old| old.position.distance(new.position) < 1e-3)
                };
                assert!(points(&nudged).iter().all(is_kept), "floor {index}: {first:?} became {nudged:?}");
            }
        }
    }
}

#[test]
fn a_lying_cylinder_touches_straight_below_its_axis_at_every_angle() {
    let wheel = Shape::cylinder(0.3, 0.5).unwrap();
    let slab = Shape::hull(&drum(5, 0.5, 3.0)).unwrap();
    for floor in [Shape::cuboid(Vec3::new(9.0, 0.5, 9.0)).unwrap(), slab, mesh(&grid_mesh(4, |_, _| 0.5))] {
        for step in 0..100 {
            let x = 0.013 * step as f32;
            let rotation =
                Quat::from_axis_angle(Vec3::Z, -2.0 * x) * Quat::from_axis_angle(Vec3::X, std::f32::consts::FRAC_PI_2);
            let manifolds = collide(&floor, &wheel, &Offset { translation: Vec3::new(x, 0.999, 0.1), rotation }, 0.02);
            assert_eq!((manifolds.len(), manifolds[0].count), (1, 2), "{manifolds:?}");
            assert!(manifolds[0].normal.distance(Vec3::Y) < 1e-5, "{manifolds:?}");
            for point in points(&manifolds[0]) {
                assert!(
                    (point.position.x - x).abs() < 1e-5 && (point.separation + 0.001).abs() < 1e-5,
                    "{manifolds:?}"
                );
            }
        }
    }
}

#[test]
fn a_small_shape_on_the_rim_of_a_huge_box_has_an_exact_normal() {
    let (floor, mut random) = (Shape::cuboid(Vec3::new(500.0, 1.0, 500.0)).unwrap(), Random(5));
    for kind in [Kind::Capsule, Kind::Cuboid, Kind::Rock] {
        let shape = kind.make(&mut random).0.scaled(Vec3::splat(0.05)).unwrap();
        let (inward, down) = (shape.extent_along(0, Vec3::X), shape.extent_along(0, Vec3::NEG_Y));
        let manifolds = collide(&floor, &shape, &at(Vec3::new(500.001 - inward, 0.9995 + down, 300.0)), 0.02);
        assert!(
            manifolds[0].normal.distance(Vec3::Y) < 1e-5 && (deepest(&manifolds) + 0.0005).abs() < 2e-5,
            "{manifolds:?}"
        );
    }
}

#[test]
fn a_tilted_disc_shows_the_far_side_of_its_rim_to_a_floor() {
    let corners = vec![Vec3::new(-9.0, 0.0, -9.0), Vec3::new(0.0, 0.0, 9.0), Vec3::new(9.0, 0.0, -9.0)];
    let (floor, disc, mut random) =
        (mesh(&(corners, vec![[0, 1, 2]])), Shape::cylinder(0.015, 0.15).unwrap(), Random(7));
    for _ in 0..200 {
        let (tilt, heading) = (random.between(0.012, 0.15), random.between(0.0, 6.0));
        let height = 0.015 * tilt.cos() + 0.15 * tilt.sin() + random.between(0.0, 0.001);
        let rotation =
            crate::math::Quat::from_axis_angle(Vec3::Y, heading) * crate::math::Quat::from_axis_angle(Vec3::X, tilt);
        let manifolds = collide(&floor, &disc, &Offset { translation: Vec3::Y * height, rotation }, MARGIN);
        // Points beside the lowest have too short a lever to stop it from tipping on through the floor.
        // One past the middle has enough.
        let highest = manifolds.iter().flat_map(points).map(|point| point.separation).fold(0.0, f32::max);
        assert!(highest > 0.15 * tilt.sin(), "tilt {tilt}: {manifolds:?}");
    }
}

#[test]
fn queued_pairs_match_parry_and_give_the_same_bits_at_every_level() {
    const KINDS: [Kind; 3] = [Kind::Sphere, Kind::Capsule, Kind::Cuboid];
    let (mut narrow, mut random, mut cases) = (Narrow::default(), Random(8), Vec::new());
    for (a, b) in KINDS.into_iter().flat_map(|a| KINDS.map(|b| (a, b))) {
        for distance in [0.1, 0.03, 0.002, 0.0, -0.002, -0.02, -0.1].repeat(60) {
            let shapes = [a, b].map(|kind| kind.make(&mut random));
            let offset = place(&shapes[0].1, &shapes[1].1, distance, &mut random);
            cases.push((shapes, offset, format!("{a:?} {b:?} {}", cases.len())));
        }
    }
    let results = crate::math::SimdLevel::ALL.map(|level| {
        narrow.clear_queue();
        let tickets: Vec<_> =
            cases.iter().map(|([a, b], offset, _)| narrow.queue(&a.0, &b.0, offset, MARGIN)).collect();
        narrow.collide_queued(level);
        let results = cases.iter().zip(tickets).map(|((shapes @ [a, b], offset, label), ticket)| {
            let (manifolds, bound) = narrow.collect(ticket, [&a.0, &b.0], offset, MARGIN, &mut PairCache::default());
            check(shapes, offset, (manifolds, bound), 0.05, label);
            format!("{:?}", manifolds.iter().map(|manifold| (manifold.normal, points(manifold))).collect::<Vec<_>>())
        });
        results.collect::<Vec<_>>()
    });
    assert!(results.iter().all(|result| *result == results[0]));
}

#[test]
fn queued_pairs_that_lie_flat_span_their_overlap() {
    let cuboid = |x, y, z| Shape::cuboid(Vec3::new(x, y, z)).unwrap();
    let (cube, turned, lying) = (
        cuboid(0.5, 0.5, 0.5),
        Quat::from_axis_angle(Vec3::Y, 0.7),
        Quat::from_axis_angle(Vec3::Z, std::f32::consts::FRAC_PI_2),
    );
    // The other shape, its place on the cube, and the number of points and the distance between the farthest two.
    let cases = [
        (cuboid(0.5, 0.5, 0.5), Vec3::new(0.0, 1.0, 0.0), Quat::IDENTITY, 4, 2f32.sqrt()),
        (cuboid(0.5, 0.5, 0.5), Vec3::new(0.7, 1.0, 0.6), Quat::IDENTITY, 4, 0.5),
        (cuboid(9.0, 0.5, 9.0), Vec3::new(0.1, 1.0, 0.2), turned, 4, 2f32.sqrt()),
        (cuboid(0.1, 0.1, 0.0002), Vec3::new(0.1, 0.6, 0.2), turned, 4, 0.2),
        (Shape::capsule(0.3, 0.1).unwrap(), Vec3::new(0.4, 0.6, 0.0), lying, 2, 0.4),
        (Shape::capsule(2.0, 0.1).unwrap(), Vec3::new(0.4, 0.6, 0.3), lying, 2, 1.0),
    ];
    let mut narrow = Narrow::default();
    for (other, translation, rotation, count, width) in cases {
        let offset = Offset { translation, rotation };
        for (shapes, offset) in [([&cube, &other], offset), ([&other, &cube], offset.inverse())] {
            narrow.clear_queue();
            let ticket = narrow.queue(shapes[0], shapes[1], &offset, MARGIN);
            narrow.collide_queued(crate::math::SimdLevel::best());
            let manifold = narrow.collect(ticket, shapes, &offset, MARGIN, &mut PairCache::default()).0[0];
            let spans = points(&manifold)
                .iter()
                .flat_map(|a| points(&manifold).iter().map(|b| a.position.distance(b.position)));
            assert!(manifold.count == count && (spans.fold(0.0, f32::max) - width).abs() < 1e-3, "{manifold:?}");
            assert!(points(&manifold).iter().all(|point| point.separation.abs() < 1e-5), "{manifold:?}");
        }
    }
}
