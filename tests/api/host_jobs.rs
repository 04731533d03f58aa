//! Steps on a host's job system.

use crate::support::*;
use std::ffi::c_void;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread::{self, ThreadId};

const BOXES: usize = 1000;
const STEPS: u32 = 300;

struct Job(TactusJob, *mut c_void);

// Any thread may run a job.
unsafe impl Send for Job {}

impl Job {
    fn run(self) {
        (self.0)(self.1);
    }
}

enum Policy {
    Inline,
    /// Keeps jobs until `run_kept`.
    Keep,
    Threads(Sender<Job>),
}

struct Host {
    policy: Policy,
    kept: Mutex<Vec<Job>>,
    /// The thread of each submission.
    callers: Mutex<Vec<ThreadId>>,
}

impl Host {
    fn new(policy: Policy) -> Self {
        Self { policy, kept: Mutex::default(), callers: Mutex::default() }
    }

    fn with_threads(count: usize) -> Self {
        let (sender, receiver) = channel::<Job>();
        for receiver in std::iter::repeat_n(Arc::new(Mutex::new(receiver)), count) {
            thread::spawn(move || std::iter::from_fn(|| receiver.lock().unwrap().recv().ok()).for_each(Job::run));
        }
        Self::new(Policy::Threads(sender))
    }

    fn world(&self, mode: u32) -> World<'_> {
        unsafe extern "C" fn submit(job: TactusJob, data: *mut c_void, host: *mut c_void) {
            let (host, job) = (unsafe { &*host.cast::<Host>() }, Job(job, data));
            host.callers.lock().unwrap().push(thread::current().id());
            match &host.policy {
                Policy::Inline => job.run(),
                Policy::Keep => host.kept.lock().unwrap().push(job),
                Policy::Threads(sender) => sender.send(job).unwrap(),
            }
        }
        World::with(|def| {
            (def.sync_mode, def.thread_count) = (mode, 5);
            def.submit_job = Some(submit);
            def.job_user_data = std::ptr::from_ref(self).cast_mut().cast();
        })
    }

    /// Newest first.
    fn run_kept(&self) {
        std::mem::take(&mut *self.kept.lock().unwrap()).into_iter().rev().for_each(Job::run);
    }

    fn submissions(&self) -> usize {
        self.callers.lock().unwrap().len()
    }
}

/// Drops stacks of boxes, and gives the bits in which they end.
fn drop_boxes(world: &World, after_frame: impl Fn()) -> Vec<u64> {
    world.add_floor();
    let mut random = Random(1);
    for index in 0..BOXES {
        let [x, z, y] = [index % 20, index / 20 % 20, index / 400].map(|cell| cell as f64 + random.between(0.0, 0.1));
        world.add_crate(at(1.5 * x, 1.0 + 1.5 * y, 1.5 * z), v(0.0, 0.0, 0.0));
    }
    for _ in 0..STEPS {
        world.update(H);
        after_frame();
    }
    world.complete();
    assert_eq!(world.time().completed_steps, u64::from(STEPS));
    world.bits()
}

static ON_ONE_THREAD: LazyLock<Vec<u64>> =
    LazyLock::new(|| drop_boxes(&World::with(|def| def.thread_count = 1), || {}));

/// The host must get jobs, only from the calling thread, and the result must be that of one thread.
fn check(host: Host, after_frame: fn(&Host)) {
    for mode in [TACTUS_SYNC_MODE_SYNCHRONOUS, TACTUS_SYNC_MODE_ASYNCHRONOUS] {
        assert!(drop_boxes(&host.world(mode), || after_frame(&host)) == *ON_ONE_THREAD);
        let callers = std::mem::take(&mut *host.callers.lock().unwrap());
        assert!((1..=4 * STEPS as usize).contains(&callers.len()));
        assert!(callers.iter().all(|&caller| caller == thread::current().id()));
    }
    host.run_kept();
}

fn is_done(world: &World) -> bool {
    output(|done| unsafe { tactus_is_simulation_done(world.raw, done) }) == 1
}

#[test]
fn jobs_may_run_inside_submit() {
    check(Host::new(Policy::Inline), |_| {});
}

#[test]
fn jobs_may_run_in_reverse_at_the_end_of_each_frame() {
    check(Host::new(Policy::Keep), Host::run_kept);
}

#[test]
fn jobs_may_wait_until_their_solver_is_destroyed() {
    check(Host::new(Policy::Keep), |_| {});
}

#[test]
fn jobs_may_run_on_one_thread() {
    check(Host::with_threads(1), |_| {});
}

#[test]
fn jobs_may_run_on_four_threads() {
    check(Host::with_threads(4), |_| {});
}

#[test]
fn each_solver_submits_to_its_own_host_whose_jobs_run_its_steps() {
    let hosts = [Host::new(Policy::Keep), Host::new(Policy::Keep)];
    let worlds = hosts.each_ref().map(|host| host.world(TACTUS_SYNC_MODE_ASYNCHRONOUS));
    worlds[0].start(1);
    assert!(hosts[0].submissions() > 0 && hosts[1].submissions() == 0);
    worlds[1].start(1);
    assert_eq!(hosts[0].submissions(), hosts[1].submissions());
    hosts[1].run_kept();
    assert_eq!(worlds.each_ref().map(is_done), [false, true]);
}

#[test]
fn a_solver_may_be_destroyed_with_its_steps_waiting_or_running() {
    for host in [Host::new(Policy::Keep), Host::with_threads(2)] {
        for _ in 0..20 {
            let world = host.world(TACTUS_SYNC_MODE_ASYNCHRONOUS);
            world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
            world.start(8);
            ok(tactus_destroy_solver(std::mem::ManuallyDrop::new(world).raw));
        }
        host.run_kept();
    }
}
