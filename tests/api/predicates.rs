//! A host's function as a query's filter.

use crate::support::*;
use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::sync::mpsc;
use std::time::Duration;

const START: TactusPosition = TactusPosition { x: 0.0, y: 0.0, z: 0.0 };
const ALONG: TactusVec3 = TactusVec3 { x: 10.0, y: 0.0, z: 0.0 };

/// `accepts` must outlive the filter. A panic in it aborts, so record what it sees and assert later.
fn filter_by<F: Fn(&TactusCandidate) -> bool>(accepts: &F) -> TactusQueryFilter {
    unsafe extern "C" fn ask<F: Fn(&TactusCandidate) -> bool>(
        candidate: *const TactusCandidate,
        accepts: *mut c_void,
    ) -> u32 {
        // Any number but 0 is a yes.
        2 * u32::from(unsafe { (*accepts.cast::<F>())(&*candidate) })
    }
    let predicate_user_data = std::ptr::from_ref(accepts).cast_mut().cast();
    TactusQueryFilter { predicate: Some(ask::<F>), predicate_user_data, ..query_filter() }
}

/// Cubes at x = 2, 4 and 6, whose bodies have that for their user data, and whose colliders ten times as much.
fn row() -> (World<'static>, [TactusBodyId; 3]) {
    let world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let bodies = [2, 4, 6].map(|x| {
        let def = TactusBodyDef { user_data: x, ..body_def(TACTUS_BODY_DYNAMIC, at(x as f64, 0.0, 0.0)) };
        world.add_with(&def, &TactusColliderDef { user_data: 10 * x, ..collider_def(cube()) })
    });
    (0..2).for_each(|_| world.update(H));
    (world, bodies)
}

fn all_hits(world: Solver, filter: &TactusQueryFilter) -> Vec<TactusBodyId> {
    let size = size_of::<TactusHit>();
    let hits = list(|hits, room, count| unsafe {
        tactus_cast_ray_all(world.raw, START, ALONG, filter, hits, size, room, count)
    });
    hits.iter().map(|hit| hit.body).collect()
}

#[test]
fn every_query_sees_only_what_the_predicate_takes() {
    let (world, bodies) = row();
    let accepts = |it: &TactusCandidate| (it.body, it.user_data, it.collider_user_data) == (bodies[1], 4, 40);
    let (raw, origin, rail) = (world.raw, at(0.0, 0.0, 0.0), v(9.0, 0.1, 0.1));
    for use_drawn_poses in [0, 1] {
        let filter = &TactusQueryFilter { use_drawn_poses, ..filter_by(&accepts) };
        let mut found = all_hits(*world, filter);
        let mut batch = [TactusHit::default(); 2];
        let (starts, ways) = ([START; 2], [ALONG; 2]);
        unsafe {
            ok(tactus_cast_rays(
                raw,
                starts.as_ptr(),
                ways.as_ptr(),
                2,
                filter,
                batch.as_mut_ptr(),
                size_of::<TactusHit>(),
            ));
            let hits = [
                world.filtered_ray(START, ALONG, filter),
                sized(|hit, size| tactus_cast_ray_any(raw, START, ALONG, filter, hit, size)),
                sized(|hit, size| tactus_cast_shape(raw, cube(), origin, ALONG, filter, hit, size)),
            ];
            found.extend(hits.iter().chain(&batch).map(|hit| hit.body));
            found.push(sized(|closest, size| tactus_find_closest_point(raw, START, 9.0, filter, closest, size)).body);
            let sizes = [size_of::<TactusOverlap>(), size_of::<TactusShapeContact>()];
            let overlaps =
                list(|items, room, count| tactus_overlap_box(raw, rail, origin, filter, items, sizes[0], room, count));
            let contacts = list(|items, room, count| {
                tactus_collide_sphere(raw, 0.1, START, 9.0, filter, items, sizes[1], room, count)
            });
            found.extend(overlaps.iter().map(|each| each.body).chain(contacts.iter().map(|each| each.body)));
        }
        assert_eq!(found, [bodies[1]; 9]);
    }
}

#[test]
fn a_predicate_is_asked_once_about_each_collider_that_the_rest_of_the_filter_takes() {
    let ((world, bodies), asked) = (row(), RefCell::new(Vec::new()));
    let refuses = |it: &TactusCandidate| (asked.borrow_mut().push(it.user_data), false).1;
    let filter = TactusQueryFilter { ignored_bodies: &bodies[1], ignored_body_count: 1, ..filter_by(&refuses) };
    assert_eq!(world.filtered_ray(START, ALONG, &filter).body, 0);
    asked.borrow_mut().sort_unstable();
    assert_eq!(*asked.borrow(), [2, 6]);
}

#[test]
fn a_predicate_can_read_and_query_while_a_writer_waits() {
    let (world, bodies) = row();
    let (solver, (go, wait)) = (*world, mpsc::channel());
    std::thread::scope(|scope| {
        scope.spawn(move || wait.recv().map(|()| solver.teleport(bodies[2], at(50.0, 0.0, 0.0))));
        let seen = RefCell::new(Vec::new());
        let is_last = |it: &TactusCandidate| solver.position(it.body).x > 5.0;
        let accepts = |it: &TactusCandidate| {
            _ = go.send(());
            std::thread::sleep(Duration::from_millis(20));
            seen.borrow_mut().extend(all_hits(solver, &filter_by(&is_last)));
            solver.position(it.body).x < 5.0
        };
        let (mut hits, size) = ([TactusHit::default(); 3], size_of::<TactusHit>());
        let filter = filter_by(&accepts);
        let count = output(|count| unsafe {
            tactus_cast_ray_all(solver.raw, START, ALONG, &filter, hits.as_mut_ptr(), size, 3, count)
        });
        assert_eq!((count, hits[0].body, hits[1].body), (2, bodies[0], bodies[1]));
        assert_eq!(*seen.borrow(), [bodies[2]; 3]);
    });
    assert_eq!(world.position(bodies[2]).x, 50.0);
}

#[test]
fn a_predicate_cannot_write_or_reach_another_solver() {
    let ((world, bodies), (other, others)) = (row(), row());
    let (statuses, message) = (Cell::new([TACTUS_OK; 5]), RefCell::new(String::new()));
    let meddles = |it: &TactusCandidate| {
        statuses.set([
            tactus_destroy_body(world.raw, it.body),
            tactus_update(world.raw, H),
            tactus_destroy_solver(world.raw),
            tactus_wake_body(other.raw, others[0]),
            unsafe { tactus_get_state_hash(other.raw, &mut 0) },
        ]);
        message.replace(last_error());
        true
    };
    assert_eq!(world.filtered_ray(START, ALONG, &filter_by(&meddles)).body, bodies[0]);
    assert_eq!(statuses.get(), [TACTUS_ERROR_INVALID_STATE; 5]);
    assert!(message.borrow().contains("predicate"));
    world.destroy_body(bodies[0]);
}
