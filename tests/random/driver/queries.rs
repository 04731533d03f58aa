//! Each kind of query, whose answers must be finite and agree with each other.

use super::cooking::{accepted, assert_finite};
use super::*;
use std::ffi::c_void;
use std::hash::Hash;

/// Skips dynamic bodies, which it learns from the solver.
unsafe extern "C" fn is_not_dynamic(candidate: *const TactusCandidate, solver: *mut c_void) -> TactusFlag {
    let def = sized(|def, size| unsafe { tactus_get_body_def(solver.cast(), (*candidate).body, def, size) });
    (def.kind != TACTUS_BODY_DYNAMIC).into()
}

/// Of a point and a normal, which must be of unit length.
#[track_caller]
pub fn digest_of(point: TactusPosition, normal: TactusVec3) -> u64 {
    assert_finite(point, normal);
    let (point, normal, mut digest) =
        ([point.x, point.y, point.z], vec3(normal.x, normal.y, normal.z), DefaultHasher::new());
    near(normal.length(), 1.0, 1e-2);
    (point.map(f64::to_bits), normal.to_array().map(f32::to_bits)).hash(&mut digest);
    digest.finish()
}

/// The collider that was hit has that part, and bounds within its body's.
fn check_collider(world: Solver, hit: TactusHit) {
    let shape = output(|shape| unsafe { tactus_create_shape_from_collider(world.raw, hit.collider, shape) });
    assert!(hit.part < sized(|info, size| unsafe { tactus_get_shape_info(shape, info, size) }).part_count);
    ok(tactus_release_shape(shape));
    let own = output(|bounds| unsafe { tactus_get_collider_bounds(world.raw, hit.collider, bounds) });
    let all = output(|bounds| unsafe { tactus_get_body_bounds(world.raw, hit.body, bounds) });
    let ends = [all.lower, own.lower, own.upper, all.upper].map(|end| dvec3(end.x, end.y, end.z));
    assert!(ends.is_sorted_by(|a, b| a.cmple(*b).all()), "{own:?} in {all:?}");
}

/// Gives a digest of the contacts.
pub fn ask(world: Solver, shape: TactusShapeId, dice: &mut Dice) -> u64 {
    let filter = TactusQueryFilter { use_drawn_poses: dice.flag(3), include_sensors: dice.flag(2), ..query_filter() };
    let (raw, pose, translation) = (world.raw, dice.pose(), dice.vector(4.0, 1e9));
    let mut hits = [world.filtered_ray(pose.position, translation, &filter); 3];
    let (size, mut count, radius) = (size_of::<TactusHit>(), 0, dice.size(0.5, 1e-3, 1e6));
    accepted(unsafe { tactus_cast_shape(raw, shape, pose, translation, &filter, &mut hits[1], size) });
    accepted(unsafe { tactus_cast_capsule(raw, radius, radius, pose, translation, &filter, &mut hits[2], size) });
    for hit in hits {
        assert_finite(hit.point, hit.normal);
        assert!((0.0..=1.0).contains(&hit.fraction), "{hit:?}");
    }
    accepted(unsafe { tactus_overlap_shape(raw, shape, pose, &filter, null_mut(), 0, 0, &mut count) });
    if hits[0].body != 0 {
        check_collider(world, hits[0]);
    }
    let reach = dice.size(2.0, 1e-6, 1e6);
    let closest =
        sized(|closest, size| unsafe { tactus_find_closest_point(raw, pose.position, reach, &filter, closest, size) });
    assert_finite(closest.point, closest.normal);

    let (margin, size) = (dice.size(0.1, 1e-6, 10.0), size_of::<TactusShapeContact>());
    let collide = |filter: &TactusQueryFilter| {
        list(|items, room, count| unsafe {
            tactus_collide_shape(raw, shape, pose, margin, filter, items, size, room, count)
        })
    };
    let contacts = collide(&filter);
    assert!(
        contacts.is_sorted_by(|a, b| a.depth >= b.depth) && contacts.iter().all(|contact| contact.depth >= -margin)
    );
    assert!(dice.is_extreme || count == 0 || contacts[0].depth > -1e-3, "an overlap with no contact");
    let by_kind = TactusQueryFilter { body_kinds: TACTUS_QUERY_STATIC | TACTUS_QUERY_KINEMATIC, ..filter };
    let by_predicate = TactusQueryFilter { predicate: Some(is_not_dynamic), predicate_user_data: raw.cast(), ..filter };
    assert_eq!(collide(&by_predicate), collide(&by_kind));
    contacts.iter().fold(0u64, |digest, contact| digest_of(contact.point, contact.normal) ^ digest.rotate_left(1))
}
