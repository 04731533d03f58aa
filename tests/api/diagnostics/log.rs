use crate::playground::*;
use crate::support::*;
use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_void};
use std::thread::{ThreadId, current};

struct Line {
    warning: u32,
    message: String,
    thread: ThreadId,
    /// Of a frame-loop call made from the callback.
    status: TactusStatus,
}

struct Log {
    world: Solver,
    lines: RefCell<Vec<Line>>,
}

impl Log {
    fn of(world: Solver) -> Box<Self> {
        unsafe extern "C" fn record(warning: u32, message: *const c_char, log: *mut c_void) {
            let (message, log) = unsafe { (CStr::from_ptr(message).to_string_lossy().into(), &*log.cast::<Log>()) };
            let status = tactus_update_kinematics(log.world.raw);
            log.lines.borrow_mut().push(Line { warning, message, thread: current().id(), status });
        }
        let log = Box::new(Self { world, lines: RefCell::default() });
        ok(unsafe { tactus_set_log_callback(world.raw, Some(record), (&raw const *log).cast_mut().cast()) });
        log
    }

    /// Empties the log, all of whose lines must be `warning`s, told on this thread and under no lock.
    fn take(&self, warning: u32) -> Vec<String> {
        let check = |line: Line| {
            assert_eq!((line.warning, line.thread, line.status), (warning, current().id(), TACTUS_OK));
            line.message
        };
        self.lines.take().into_iter().map(check).collect()
    }
}

#[test]
fn a_failed_body_is_named_on_the_thread_of_the_host() {
    for mode in MODES {
        let world = World::in_space(mode);
        let log = Log::of(*world);
        let body = world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
        ok(tactus_apply_impulse(world.raw, body, v(1e17, 0.0, 0.0)));
        (0..3).for_each(|_| world.update(H));
        let lines = log.take(TACTUS_WARNING_BODY_FAILED);
        assert!(lines.len() == 1 && lines[0].contains(&body.to_string()), "{lines:?}");
    }
}

#[test]
fn a_crowded_spawn_is_told_once() {
    let world = World::new();
    let (log, shape) = (Log::of(*world), sphere(0.5));
    (0..300).for_each(|_| _ = world.add(TACTUS_BODY_DYNAMIC, shape, at(0.0, 0.0, 0.0)));
    (0..2).for_each(|_| world.update(H));
    assert_eq!(log.take(TACTUS_WARNING_CROWDED).len(), 1);
}

#[test]
fn dropped_events_are_counted() {
    let world = World::with(|def| (def.max_events, def.report_all_contacts) = (4, 1));
    let log = Log::of(*world);
    world.add_floor();
    add_field(*world, 10);
    (0..12).for_each(|_| world.update(H));
    // Four of the ten begins fit.
    assert!(log.take(TACTUS_WARNING_EVENTS_DROPPED)[0].starts_with("6 events"));
}

#[test]
fn lasting_overload_is_told_once_a_second_and_adds_up() {
    let world = World::with(|def| (def.step_seconds, def.max_steps_per_frame) = (0.125, 1));
    let log = Log::of(*world);
    (0..9).for_each(|_| world.update(0.25));
    let lines = log.take(TACTUS_WARNING_TIME_DROPPED);
    let seconds: Vec<_> = lines.iter().map(|line| line.split(' ').next().unwrap().parse::<f64>().unwrap()).collect();
    assert_eq!(seconds, [0.125, 0.5, 0.5]);
    ok(unsafe { tactus_set_log_callback(world.raw, None, null_mut()) });
    world.update(5.0);
    assert!(log.take(TACTUS_WARNING_TIME_DROPPED).is_empty());
}

#[test]
fn a_restore_is_not_a_warning() {
    let world = World::new();
    let (log, snapshot) = (Log::of(*world), Snapshot::of(*world));
    world.update(2.0);
    let later = Snapshot::of(*world);
    assert_eq!(log.take(TACTUS_WARNING_TIME_DROPPED).len(), 1);
    [snapshot, later].iter().for_each(|snapshot| snapshot.restore(*world));
    world.update(H);
    assert!(log.take(TACTUS_WARNING_TIME_DROPPED).is_empty());
}
