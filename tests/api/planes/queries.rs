//! Queries at a plane, and with one.

use super::*;
use crate::props::{cylinder, flat_mesh};
use crate::shapes::channel;

fn cast(world: &World, shape: TactusShapeId, from: TactusTransform, translation: TactusVec3) -> TactusHit {
    sized(|hit, size| unsafe { tactus_cast_shape(world.raw, shape, from, translation, null(), hit, size) })
}

fn overlaps(world: &World, shape: TactusShapeId, transform: TactusTransform) -> Vec<TactusBodyId> {
    let size = size_of::<TactusOverlap>();
    let found = list(|all, room, count| unsafe {
        tactus_overlap_shape(world.raw, shape, transform, null(), all, size, room, count)
    });
    found.iter().map(|overlap| overlap.body).collect()
}

fn collide(world: &World, shape: TactusShapeId, transform: TactusTransform) -> Vec<TactusShapeContact> {
    let size = size_of::<TactusShapeContact>();
    list(|all, room, count| unsafe {
        tactus_collide_shape(world.raw, shape, transform, 0.0, null(), all, size, room, count)
    })
}

/// Each with the height of its origin over its lowest point, and the number of its contacts with a floor.
fn probes() -> [(TactusShapeId, f64, usize); 5] {
    [(sphere(0.3), 0.3, 1), (cube(), 0.5, 4), (cylinder(0.4, 0.3), 0.4, 4), (channel(), 1.0, 4), (flat_mesh(3), 0.0, 4)]
}

#[test]
fn rays_and_closest_points_find_it_to_a_tenth_of_a_millimetre() {
    for site in Site::all() {
        let world = site.world(TACTUS_SYNC_MODE_SYNCHRONOUS, 0.0);
        let ray = |height, x, y| world.ray(site.point(0.0, height, 0.0).into(), site.vector(x, y, 0.0));
        let hit = ray(2.0, 12.0, -8.0);
        near(hit.fraction, 0.25, 1e-6);
        near_point(site.local_point(hit.point), dvec3(3.0, 0.0, 0.0), 1e-4);
        near_point(site.local_vector(hit.normal), DVec3::Y, 1e-6);
        assert!([ray(2.0, 9.0, -1.999), ray(0.001, 100.0, 0.0), ray(1.0, 0.0, 9.0)].iter().all(|miss| miss.body == 0));
        assert_eq!(ray(-500.0, 1.0, 0.0).fraction, 0.0);
        for height in [3.0, -40.0] {
            let point = site.point(1.0, height, 2.0).into();
            let closest =
                sized(|out, size| unsafe { tactus_find_closest_point(world.raw, point, 5.0, null(), out, size) });
            near(closest.distance, height, 1e-4);
            near_point(site.local_point(closest.point), dvec3(1.0, 0.0, 2.0), 1e-4);
        }
    }
}

#[test]
fn every_shape_is_cast_at_it_and_overlaps_it_by_its_lowest_point() {
    let probes = probes();
    for site in Site::all() {
        let world = site.world(TACTUS_SYNC_MODE_SYNCHRONOUS, 0.0);
        for (shape, foot, count) in probes {
            let at = |gap: f64| site.at(0.0, foot + gap, 0.0);
            let hit = cast(&world, shape, at(1.0), site.vector(3.0, -4.0, 0.0));
            near(hit.fraction, 0.25, 1e-4);
            near(site.local_point(hit.point).y, 0.0, 1e-4);
            assert_eq!(cast(&world, shape, at(-9.0), site.vector(0.0, -1.0, 0.0)).fraction, 0.0);
            assert_eq!(cast(&world, shape, at(-9.0), site.vector(5.0, 0.1, 0.0)).body, 0);
            assert_eq!([0.0005, -0.0005, -900.0].map(|gap| overlaps(&world, shape, at(gap)).len()), [0, 1, 1]);
            let contacts = collide(&world, shape, at(-0.01));
            assert_eq!(contacts.len(), count);
            near(contacts[0].depth, 0.01, 1e-4);
            near(site.local_point(contacts[0].point).y, 0.0, 1e-4);
            near_point(site.local_vector(contacts[0].normal), DVec3::Y, 1e-6);
        }
    }
}

#[test]
fn a_query_can_look_with_a_plane() {
    let probes = probes();
    for site in Site::all() {
        for (shape, foot, count) in probes {
            let world = World::new();
            let body = world.add(TACTUS_BODY_STATIC, shape, site.at(0.0, foot + 1.0, 0.0));
            let raised = |height: f64| {
                posed(position_of(site.transform) + site.axes * DVec3::Y * height, rotation_of(site.transform))
            };
            let hit = cast(&world, plane(), site.transform, site.vector(0.0, 4.0, 0.0));
            near(hit.fraction, 0.25, 1e-4);
            near(site.local_point(hit.point).y, 1.0, 1e-4);
            near_point(site.local_vector(hit.normal), DVec3::NEG_Y, 1e-6);
            assert_eq!([0.999, 1.001].map(|height| overlaps(&world, plane(), raised(height))), [vec![], vec![body]]);
            let contacts = collide(&world, plane(), raised(1.01));
            assert_eq!(contacts.len(), count);
            near(contacts[0].depth, 0.01, 1e-4);
            near(site.local_point(contacts[0].point).y, 1.0, 1e-4);
        }
    }
}

#[test]
fn two_planes_overlap_unless_they_face_each_other_across_a_gap() {
    let world = Site::all()[0].world(TACTUS_SYNC_MODE_SYNCHRONOUS, 0.0);
    let count =
        |height, angle| overlaps(&world, plane(), posed(dvec3(0.0, height, 0.0), Quat::from_rotation_x(angle))).len();
    let half_turn = std::f32::consts::PI;
    assert_eq!([count(5.0, 0.0), count(5.0, 3.0), count(-1.0, half_turn), count(5.0, half_turn)], [1, 1, 1, 0]);
}
