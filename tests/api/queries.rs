//! Queries other than the nearest ray.

use crate::support::*;
use std::sync::atomic::{AtomicBool, Ordering};

const HIT: usize = size_of::<TactusHit>();

/// Cubes at x = 2, 4 and 6: one static, one kinematic and one dynamic.
fn row() -> (World<'static>, [TactusBodyId; 3]) {
    let world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let kinds = [(TACTUS_BODY_STATIC, 2.0), (TACTUS_BODY_KINEMATIC, 4.0), (TACTUS_BODY_DYNAMIC, 6.0)];
    let bodies = kinds.map(|(kind, x)| world.add(kind, cube(), at(x, 0.0, 0.0)));
    world.step(1);
    (world, bodies)
}

fn cast(
    solver: Solver,
    shape: TactusShapeId,
    from: TactusTransform,
    way: TactusVec3,
    filter: &TactusQueryFilter,
) -> TactusHit {
    sized(|hit, size| unsafe { tactus_cast_shape(solver.raw, shape, from, way, filter, hit, size) })
}

fn overlaps(
    solver: Solver,
    shape: TactusShapeId,
    pose: TactusTransform,
    filter: &TactusQueryFilter,
) -> Vec<TactusBodyId> {
    let size = size_of::<TactusOverlap>();
    let found = list(|items, room, count| unsafe {
        tactus_overlap_shape(solver.raw, shape, pose, filter, items, size, room, count)
    });
    found.iter().map(|overlap| overlap.body).collect()
}

fn closest(solver: Solver, point: TactusPosition, reach: f32, filter: &TactusQueryFilter) -> TactusClosestPoint {
    sized(|closest, size| unsafe { tactus_find_closest_point(solver.raw, point, reach, filter, closest, size) })
}

#[test]
fn a_ray_gives_all_its_hits_in_order_or_any_one() {
    let (world, bodies) = row();
    let (raw, from, way) = (world.raw, p(10.0, 0.0, 0.0), v(-10.0, 0.0, 0.0));
    let all = |hits, room, count| unsafe { tactus_cast_ray_all(raw, from, way, null(), hits, HIT, room, count) };
    let hits = list(all);
    assert_eq!(hits.iter().rev().map(|hit| hit.body).collect::<Vec<_>>(), bodies);
    hits.iter().zip([0.35, 0.55, 0.75]).for_each(|(hit, fraction)| near(hit.fraction, fraction, 1e-6));
    refused(all(&mut TactusHit::default(), 1, &mut 0), TACTUS_ERROR_BUFFER_TOO_SMALL, "3 items");
    let any = |way| sized(|hit, size| unsafe { tactus_cast_ray_any(raw, from, way, null(), hit, size) });
    assert!(hits.contains(&any(way)));
    assert_eq!(any(v(-3.0, 0.0, 0.0)).body, 0);
}

#[test]
fn a_batch_of_rays_equals_single_ones_and_a_bad_one_writes_nothing() {
    let (world, _) = row();
    let (origins, mut ways) = ([2.0, 3.0, 6.0].map(|x| p(x, 2.0, 0.0)), [v(0.0, -4.0, 0.0); 3]);
    let batch = |ways: &[TactusVec3], hits: &mut [TactusHit]| unsafe {
        tactus_cast_rays(world.raw, origins.as_ptr(), ways.as_ptr(), 3, null(), hits.as_mut_ptr(), HIT)
    };
    let (mut hits, mut untouched) = ([TactusHit::default(); 3], [TactusHit::default(); 3]);
    ok(batch(&ways, &mut hits));
    assert_eq!(hits, origins.map(|origin| world.ray(origin, ways[0])));
    ways[2].x = f32::NAN;
    refused(batch(&ways, &mut untouched), TACTUS_ERROR_INVALID_ARGUMENT, "`translations[2]`");
    assert_eq!(untouched, [TactusHit::default(); 3]);
}

#[test]
fn a_cast_shape_stops_at_the_first_collider_that_the_filter_takes() {
    let ((world, bodies), way) = (row(), v(10.0, 0.0, 0.0));
    let diamond = posed(DVec3::ZERO, Quat::from_rotation_y(45f32.to_radians()));
    let hit = cast(*world, cube(), diamond, way, &query_filter());
    near(hit.fraction, (1.5 - 0.5f64.sqrt()) / 10.0, 1e-5);
    near(hit.normal.x, -1.0, 1e-4);
    let filter = TactusQueryFilter { ignored_bodies: bodies.as_ptr(), ignored_body_count: 2, ..query_filter() };
    let hit = cast(*world, sphere(0.5), at(0.0, 0.8, 0.0), way, &filter);
    assert_eq!(hit.body, bodies[2]);
    near(hit.fraction, (5.5 - 0.4) / 10.0, 1e-5);
    near(hit.point.y, 0.5, 1e-4);
    assert_eq!(cast(*world, sphere(0.5), at(0.0, 1.01, 0.0), way, &filter).body, 0);
}

#[test]
fn overlaps_and_closest_points_use_the_true_shapes() {
    let ((world, bodies), all) = (row(), query_filter());
    assert_eq!(overlaps(*world, sphere(0.6), at(5.0, 0.0, 0.0), &all), bodies[1..]);
    assert!(overlaps(*world, sphere(0.6), at(5.0, 1.0, 0.0), &all).is_empty());
    let corner = closest(*world, p(6.8, 0.9, 0.0), f32::MAX, &all);
    assert_eq!((corner.body, closest(*world, p(6.8, 0.9, 0.0), 0.49, &all).body), (bodies[2], 0));
    near(corner.distance, 0.5, 1e-5);
    near(corner.point.x, 6.5, 1e-5);
    near(closest(*world, p(4.3, 0.0, 0.0), 0.0, &all).distance, -0.2, 1e-5);
    let only_static = TactusQueryFilter { body_kinds: TACTUS_QUERY_STATIC, ..all };
    near(closest(*world, p(6.0, 0.0, 0.0), 9.0, &only_static).distance, 3.5, 1e-5);
}

#[test]
fn every_query_can_see_drawn_poses() {
    for speed in [6.0, 120.0] {
        let world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
        let body = world.add_crate(at(0.0, 0.0, 0.0), v(speed, 0.0, 0.0));
        (0..20).for_each(|_| world.update(1.0 / 45.0));
        let (back, drawn) =
            (position_of(world.drawn(body)).x - 0.5, TactusQueryFilter { use_drawn_poses: 1, ..query_filter() });
        near(closest(*world, p(back - 1.0, 0.0, 0.0), 1.01, &drawn).distance, 1.0, 1e-4);
        near(cast(*world, sphere(0.5), at(back - 1.0, 0.0, 0.0), v(1.0, 0.0, 0.0), &drawn).fraction, 0.5, 1e-4);
        assert_eq!(overlaps(*world, sphere(0.01), at(back, 0.0, 0.0), &drawn), [body]);
        assert!(overlaps(*world, sphere(0.01), at(back, 0.0, 0.0), &query_filter()).is_empty());
    }
}

#[test]
fn threads_see_only_whole_steps_while_frames_run() {
    let world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let body = world.add_crate(at(5.0, 0.0, 0.0), v(6.0, 0.0, 0.0));
    let (solver, is_over, ball, rail) = (*world, AtomicBool::new(false), sphere(0.5), cuboid(500.0, 0.1, 0.1));
    let look = || {
        let swept = 100.0 * cast(solver, ball, at(0.0, 0.0, 0.0), v(100.0, 0.0, 0.0), &query_filter()).fraction;
        for distance in [swept, closest(solver, p(0.0, 0.0, 0.0), 100.0, &query_filter()).distance] {
            near(distance, f64::from((distance * 10.0).round() / 10.0), 1e-3);
            assert!((3.9..30.0).contains(&distance));
        }
        assert_eq!(overlaps(solver, rail, at(0.0, 0.0, 0.0), &query_filter()), [body]);
    };
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| (0..2000).find(|_| (look(), is_over.load(Ordering::Relaxed)).1));
        }
        (0..100).for_each(|_| solver.update(H));
        is_over.store(true, Ordering::Relaxed);
    });
}
