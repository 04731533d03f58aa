use crate::playground::*;
use crate::support::*;
use std::ffi::{CStr, c_char, c_void};
use std::sync::Mutex;
use std::thread::ThreadId;
use std::time::Instant;

const STEP: u32 = TACTUS_PROFILE_LAST_STEP;
const FRAME: u32 = TACTUS_PROFILE_LAST_FRAME;

#[test]
fn each_counter_matches_a_known_scene() {
    let world = World::with(|def| (def.thread_count, def.max_simd_level) = (3, TACTUS_SIMD_LEVEL_BASELINE));
    let add = |x, y| world.add_crate(at(x, y, 0.0), v(0.0, 0.0, 0.0));
    world.add_floor();
    let sleepers = [10.0, 12.0].map(|x| add(x, 0.5));
    // A stack of three, a crate by itself, a chain of four, and five crates far away.
    for (x, y) in [(0.0, 0.5), (0.0, 1.5), (0.0, 2.5), (3.0, 0.5)] {
        add(x, y);
    }
    add_chain(*world, dvec3(-5.0, 8.0, 0.0), 4);
    (0..5).for_each(|index| _ = add(80.0 + 2.0 * f64::from(index), 20.0));
    ok(unsafe { tactus_set_observers(world.raw, &p(0.0, 0.0, 0.0), 1, 30.0) });
    world.step(2);
    sleepers.into_iter().for_each(|body| ok(tactus_sleep_body(world.raw, body)));
    world.step(2);
    let found = profile(*world, STEP);
    assert_eq!((found.awake_body_count, found.asleep_body_count, found.out_of_range_body_count), (8, 2, 5));
    assert_eq!((found.contact_count, found.island_count, found.joint_count), (4, 3, 4));
    assert_eq!((found.step_count, found.simd_level, found.thread_count), (1, TACTUS_SIMD_LEVEL_BASELINE, 3));
    world.step(120);
    let found = profile(*world, STEP);
    assert_eq!((found.awake_body_count, found.asleep_body_count), (0, 10));
    assert_eq!((found.contact_count, found.island_count, found.joint_count), (0, 0, 0));
}

#[test]
fn stage_times_add_up_and_nest_within_the_frame() {
    let world = World::new();
    Playground::new(*world);
    let began = Instant::now();
    world.update(3.0 * H);
    let whole = began.elapsed().as_secs_f64();
    let (step, frame) = (profile(*world, STEP), profile(*world, FRAME));
    for times in [step, frame] {
        let stages = [times.collision_seconds, times.response_seconds, times.integration_seconds, times.other_seconds];
        assert!(stages.iter().all(|&seconds| seconds > 0.0), "{times:?}");
        near(stages.iter().sum::<f64>() + times.cloth_seconds, times.simulation_seconds, 1e-12);
    }
    let host = [frame.kinematic_seconds, frame.hand_over_seconds, frame.wait_seconds, frame.publish_seconds];
    assert!(host.iter().all(|&seconds| seconds > 0.0) && host.iter().sum::<f64>() <= whole, "{frame:?}");
    assert!(step.simulation_seconds < frame.simulation_seconds && frame.simulation_seconds <= frame.wait_seconds);
}

#[test]
fn a_frame_sums_the_steps_that_it_completed() {
    for (mode, expected) in MODES.into_iter().zip([[3, 0, 2], [0, 0, 3], [3, 0, 2]]) {
        let world = World::in_mode(mode);
        let steps = [3.0, 0.5, 2.0].map(|steps| {
            world.update(steps * H);
            profile(*world, FRAME).step_count
        });
        assert_eq!(steps, expected);
    }
    let world = World::new();
    (0..world.advance(2.0 * H)).for_each(|_| world.step(1));
    world.advance(H);
    assert_eq!(profile(*world, FRAME).step_count, 2);
    let world = World::new();
    [4, 1].into_iter().for_each(|steps| world.step(steps));
    assert_eq!(profile(*world, FRAME).step_count, 4);
    refused(unsafe { tactus_get_profile(world.raw, 2, &mut profile(*world, STEP), 8) }, 1, "`span`");
}

type Marks = Mutex<Vec<(ThreadId, &'static str, bool)>>;

unsafe extern "C" fn mark<const BEGINS: bool>(name: *const c_char, marks: *mut c_void) {
    let (name, marks) = unsafe { (CStr::from_ptr(name).to_str().unwrap(), &*marks.cast::<Marks>()) };
    marks.lock().unwrap().push((std::thread::current().id(), name, BEGINS));
}

#[test]
fn zones_nest_on_each_thread_and_stop_when_removed() {
    for mode in MODES {
        let marks = Marks::default();
        let world = World::in_mode(mode);
        Playground::new(*world);
        let set = |begin, end| unsafe {
            tactus_set_zone_callbacks(world.raw, begin, end, (&raw const marks).cast_mut().cast())
        };
        refused(set(Some(mark::<true>), None), TACTUS_ERROR_INVALID_ARGUMENT, "`end`");
        ok(set(Some(mark::<true>), Some(mark::<false>)));
        (0..3).for_each(|_| world.update(H));
        ok(set(None, None));
        world.step(1);
        let (marks, mut open) = (marks.lock().unwrap(), Vec::new());
        for &(thread, name, begins) in marks.iter() {
            if begins {
                open.push((thread, name));
            } else {
                assert_eq!(open.remove(open.iter().rposition(|zone| zone.0 == thread).unwrap()).1, name);
            }
        }
        assert_eq!(open, []);
        for name in ["simulation", "solve", "hand-over", "wait", "publish"] {
            assert_eq!(marks.iter().filter(|mark| mark.1 == name && mark.2).count(), 3, "{name}");
        }
    }
}

#[test]
fn only_a_step_on_several_threads_has_a_parallel_part() {
    for thread_count in [1, 2] {
        let world = World::with(|def| def.thread_count = thread_count);
        world.add_floor();
        add_field(*world, 1000);
        world.step(2);
        let TactusProfile { parallel_seconds, parallel_loop_count, simulation_seconds, .. } = profile(*world, STEP);
        assert_eq!((parallel_seconds > 0.0, parallel_loop_count > 0), (thread_count > 1, thread_count > 1));
        assert!(parallel_seconds < simulation_seconds);
    }
}
