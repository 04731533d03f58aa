//! The allocator hook, and what it shows of the library's use of memory.

use crate::playground::*;
use crate::support::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The hook sees the whole process, so the calling test runs again in one of its own. Returns true in that one.
fn is_alone() -> bool {
    const MARKER: &str = "TACTUS_TEST_IS_ALONE";
    if std::env::var_os(MARKER).is_some() {
        return true;
    }
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", std::thread::current().name().unwrap(), "--test-threads=1"]).env(MARKER, "1");
    let report = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert!(report.contains("1 passed"), "{report}");
    false
}

#[derive(Default)]
struct Counter {
    calls: AtomicUsize,
    given: AtomicUsize,
    returned: AtomicUsize,
    /// By the test's own thread. The harness's allocates too, as it begins to wait for the test.
    held_here: AtomicUsize,
}

thread_local!(static IS_TEST_THREAD: Cell<bool> = const { Cell::new(false) });

impl Counter {
    fn install() -> &'static Self {
        unsafe extern "C" fn allocate(size: usize, alignment: usize, counter: *mut c_void) -> *mut c_void {
            let counter = unsafe { &*counter.cast::<Counter>() };
            counter.calls.fetch_add(1, Relaxed);
            counter.given.fetch_add(size, Relaxed);
            counter.held_here.fetch_add(size * usize::from(IS_TEST_THREAD.get()), Relaxed);
            unsafe { System.alloc(Layout::from_size_align_unchecked(size, alignment)).cast() }
        }
        unsafe extern "C" fn deallocate(block: *mut c_void, size: usize, alignment: usize, counter: *mut c_void) {
            let counter = unsafe { &*counter.cast::<Counter>() };
            counter.returned.fetch_add(size, Relaxed);
            counter.held_here.fetch_sub(size * usize::from(IS_TEST_THREAD.get()), Relaxed);
            unsafe { System.dealloc(block.cast(), Layout::from_size_align_unchecked(size, alignment)) }
        }
        IS_TEST_THREAD.set(true);
        let counter: &Self = Box::leak(Box::default());
        ok(unsafe { tactus_set_allocator(Some(allocate), Some(deallocate), (&raw const *counter).cast_mut().cast()) });
        refused(unsafe { tactus_set_allocator(Some(allocate), None, null_mut()) }, 1, "`deallocate`");
        counter
    }

    fn held(&self) -> usize {
        self.given.load(Relaxed) - self.returned.load(Relaxed)
    }

    /// The calls made and the bytes asked for.
    fn during(&self, work: impl FnOnce()) -> (usize, usize) {
        let before = (self.calls.load(Relaxed), self.given.load(Relaxed));
        work();
        (self.calls.load(Relaxed) - before.0, self.given.load(Relaxed) - before.1)
    }
}

#[test]
fn each_block_goes_back_to_the_allocator_that_gave_it() {
    if !is_alone() {
        return;
    }
    let (world, shape) = (World::with(|def| def.thread_count = 1), sphere(0.4));
    let grow = |count, y| {
        (0..count).for_each(|x| _ = world.add(TACTUS_BODY_DYNAMIC, shape, at(x.into(), y, 0.0)));
        // A synchronous frame runs on this thread.
        world.update(2.0 * H);
    };
    grow(50, 0.0);
    let first = Counter::install();
    grow(200, 5.0);
    let second = Counter::install();
    grow(800, 10.0);
    ok(unsafe { tactus_set_allocator(None, None, null_mut()) });
    assert!(first.given.load(Relaxed) > 20_000 && second.held() > 100_000);
    assert_eq!(second.during(|| grow(800, 15.0)).0, 0);
    drop(world);
    // The second counter itself came from the first.
    assert_eq!([first, second].map(|counter| counter.held_here.load(Relaxed)), [size_of::<Counter>() + 1, 0]);
}

/// All that a host might read in a frame, into memory that it already has.
fn read_everything(world: Solver, bodies: &[TactusBodyId], probe: TactusShapeId, lines: &mut [TactusDebugLine]) {
    fn fill<T: Default + Copy>(call: impl FnOnce(*mut T, usize, usize, *mut usize) -> TactusStatus) {
        output(|count| call([T::default(); 256].as_mut_ptr(), size_of::<T>(), 256, count));
    }
    let (raw, above, down) = (world.raw, p(1.0, 5.0, 0.0), v(0.0, -9.0, 0.0));
    for &body in bodies {
        world.drawn(body);
        world.velocity(body);
    }
    profile(world, TACTUS_PROFILE_LAST_FRAME);
    state_hash(world);
    unsafe {
        fill(|events, size, room, count| tactus_poll_events(raw, events, size, room, count));
        fill(|contacts, size, room, count| tactus_get_contacts(raw, contacts, size, room, count));
        fill(|moved, _, room, count| tactus_poll_moved_bodies(raw, moved, room, count));
        let all = TACTUS_DEBUG_DRAW_ALL | TACTUS_DEBUG_DRAW_INCLUDE_ASLEEP;
        output(|count| tactus_get_debug_lines(raw, all, above, 0.0, lines.as_mut_ptr(), lines.len(), count));
        for use_drawn_poses in [0, 1] {
            let filter = TactusQueryFilter { use_drawn_poses, ..query_filter() };
            assert_ne!(world.filtered_ray(above, down, &filter).body, 0);
            fill(|hits, size, room, count| tactus_cast_ray_all(raw, above, down, &filter, hits, size, room, count));
            sized(|hit, size| tactus_cast_shape(raw, probe, at(1.0, 5.0, 0.0), down, &filter, hit, size));
            sized(|closest, size| tactus_find_closest_point(raw, above, 9.0, &filter, closest, size));
            fill(|found, size, room, count| {
                tactus_overlap_shape(raw, probe, at(1.0, 1.0, 0.0), &filter, found, size, room, count)
            });
            for pose in [at(1.0, 0.5, 0.0), at(0.0, 10.0, 30.0)] {
                sized(|hit, size| tactus_cast_box(raw, v(0.3, 0.3, 0.3), pose, down, &filter, hit, size));
                fill(|found, size, room, count| {
                    tactus_collide_capsule(raw, 0.6, 0.3, pose, 0.1, &filter, found, size, room, count)
                });
            }
        }
    }
}

fn drive_in_circles(world: Solver, vehicle: TactusVehicleId, seconds: f64) {
    let (raw, mut wheels) = (world.raw, [at(0.0, 0.0, 0.0); 4]);
    let speed = sized(|state, size| unsafe { tactus_get_vehicle_state(raw, vehicle, state, size) }).speed;
    let steering = 0.9 + 0.1 * seconds.sin() as f32;
    ok(tactus_set_vehicle_input(raw, vehicle, (3.0 - speed).clamp(0.0, 1.0), 0.0, steering, 0.0));
    sized(|state, size| unsafe { tactus_get_wheel_state(raw, vehicle, 0, state, size) });
    output(|count| unsafe { tactus_get_wheel_transforms(raw, vehicle, wheels.as_mut_ptr(), wheels.len(), count) });
}

#[test]
fn a_settled_scene_allocates_nothing_in_a_frame() {
    if !is_alone() {
        return;
    }
    let (counter, probe, mut lines) = (Counter::install(), sphere(0.4), vec![TactusDebugLine::default(); 4096]);
    for (mode, enable_sleep) in MODES.into_iter().flat_map(|mode| [(mode, 0), (mode, 1)]) {
        let world =
            World::with(|def| (def.sync_mode, def.enable_sleep, def.report_all_contacts) = (mode, enable_sleep, 1));
        let ground = Playground::new(*world);
        world.add(TACTUS_BODY_STATIC, level(8), at(0.0, 10.0, 30.0));
        world.add_crate(at(0.3, 10.5, 30.2), v(0.0, 0.0, 0.0));
        let (bodies, mut seconds) = (world.bodies(), 0f64);
        let mut run = |frames: usize| {
            for frame_seconds in [0.008, 0.017, 0.035, 0.012].into_iter().cycle().take(frames) {
                seconds += frame_seconds;
                world.move_kinematic(ground.pusher, at(-9.0 + seconds.sin(), 2.0, 0.0));
                ok(tactus_move_character(world.raw, ground.character, v(0.01 * seconds.cos() as f32, -0.02, 0.0)));
                drive_in_circles(*world, ground.vehicle, seconds);
                world.update(frame_seconds);
                read_everything(*world, &bodies, probe, &mut lines);
            }
        };
        run(400);
        assert_eq!(counter.during(|| run(100)), (0, 0), "mode {mode}, sleep {enable_sleep}");
    }
}

#[test]
fn snapshots_reuse_memory_and_sizes_are_about_right() {
    if !is_alone() {
        return;
    }
    let counter = Counter::install();
    let world = World::with(|def| (def.enable_sleep, def.thread_count) = (0, 1));
    world.add_floor();
    add_field(*world, 1000);
    (0..10).for_each(|_| world.update(H));
    let held = counter.held();
    near(profile(*world, TACTUS_PROFILE_LAST_STEP).memory_bytes as f64 / held as f64, 1.0, 0.15);
    let snapshot = Snapshot::of(*world);
    for _ in 0..2 {
        // It grows as the steps overwrite what it needs.
        near(snapshot.bytes() as f64 / (counter.held() - held) as f64, 1.0, 0.15);
        (0..3).for_each(|_| world.update(H));
        world.complete();
    }
    drop(snapshot);
    let (calls, bytes) = counter.during(|| {
        let snapshot = Snapshot::of(*world);
        (0..3).for_each(|_| world.update(H));
        snapshot.restore(*world);
        (0..3).for_each(|_| world.update(H));
    });
    assert!(calls < 20 && bytes < held / 50, "{bytes} bytes in {calls} calls");
}
