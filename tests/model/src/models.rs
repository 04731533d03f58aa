use crate::executor::{Executor, Launch};
use crate::host::{HostJobs, Job};
use crate::team::Team;
use loom::cell::Cell;
use std::ffi::c_void;

/// The lengths of the loops to run, and a counter for each block.
type Task = (&'static [usize], [Cell<usize>; 3]);

/// Explores every schedule in which threads are preempted up to `preemptions` times.
fn explore(preemptions: usize, model: impl Fn() + Send + Sync + 'static) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound = Some(preemptions);
    builder.check(model);
}

/// Runs one loop for each length. Each block adds one to its own counter.
fn start(executor: &Executor<Task>, loops: &'static [usize], launch: Launch) {
    let count = |(loops, counters): &mut Task, team: &Team| {
        for &blocks in *loops {
            team.for_chunks(&mut counters[..blocks], 1, |_, _, cell| cell[0].set(cell[0].get() + 1));
            // Read here, before any fence: loom's fences are stronger than Rust's, and would hide a missing release.
            assert!(counters[..blocks].iter().all(|counter| counter.get() > 0));
        }
    };
    executor.start((loops, [0; 3].map(Cell::new)), count, launch);
}

fn finish(executor: &Executor<Task>) {
    let (loops, counters) = executor.finish().unwrap().unwrap();
    for (block, counter) in counters.iter().enumerate() {
        assert_eq!(counter.get(), loops.iter().filter(|&&blocks| block < blocks).count());
    }
}

fn run(executor: &Executor<Task>, loops: &'static [usize], launch: Launch) {
    start(executor, loops, launch);
    finish(executor);
}

/// A host whose jobs run at any time, also after the executor is gone.
fn host() -> Option<HostJobs> {
    extern "C" fn submit(job: Job, data: *mut c_void, _: *mut c_void) {
        loom::thread::spawn(move || job(data));
    }
    // SAFETY: the function ignores its user data.
    Some(unsafe { HostJobs::new(submit, std::ptr::null_mut()) })
}

#[test]
fn a_helper_with_an_old_notice_claims_nothing_of_the_next_loop() {
    explore(2, || run(&Executor::new(2, None), &[3, 2], Launch::InFinish));
}

#[test]
fn either_the_worker_or_the_caller_leads() {
    explore(2, || run(&Executor::new(2, None), &[2], Launch::Background));
}

#[test]
fn two_helpers_take_different_seats() {
    explore(1, || run(&Executor::new(3, None), &[3], Launch::InFinish));
}

#[test]
fn a_helper_may_stay_from_one_task_into_the_next() {
    explore(1, || {
        let executor = Executor::new(2, None);
        run(&executor, &[2], Launch::InFinish);
        run(&executor, &[2], Launch::Background);
    });
}

#[test]
fn a_host_job_may_come_in_its_own_task_or_in_the_next() {
    explore(1, || {
        let executor = Executor::new(2, host());
        run(&executor, &[1], Launch::Background);
        run(&executor, &[2], Launch::InFinish);
        // Loom only reorders a job that it has seen touch the executor.
        loom::thread::yield_now();
    });
}

#[test]
fn a_background_task_ends_without_the_caller() {
    explore(3, || {
        let executor = Executor::new(1, None);
        for _ in 0..2 {
            start(&executor, &[2], Launch::Background);
            while !executor.is_done() {
                loom::thread::yield_now();
            }
            finish(&executor);
        }
    });
}

#[test]
fn an_executor_may_be_dropped_at_any_point_of_a_task() {
    for make_host in [|| None, host] {
        explore(2, move || {
            let value = std::sync::Arc::new(());
            let executor = Executor::new(2, make_host());
            executor.start(value.clone(), |_, team| team.run(2, &|_, _| {}), Launch::Background);
            loom::thread::yield_now();
            drop(executor);
            assert_eq!(std::sync::Arc::strong_count(&value), 1);
        });
    }
}
