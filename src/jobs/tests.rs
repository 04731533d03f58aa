use super::host::{Job, Submit};
use super::*;
use std::ffi::c_void;
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, Mutex};
use std::thread::{self, ThreadId};

const LAUNCHES: [Launch; 2] = [Launch::Background, Launch::InFinish];

/// Loops of many sizes, each of which depends on all of the one before.
fn count_up(cells: &mut [usize], team: &Team) {
    let mut scratch = PerThread::default();
    scratch.resize(team.size(), || 0);
    for (round, chunk) in [1, 7, 100, 1500, 3000, 2].into_iter().enumerate() {
        team.for_chunks(cells, chunk, |thread, first, cells| {
            *scratch.get(thread) += cells.len();
            for (index, cell) in (first..).zip(cells) {
                assert_eq!(*cell, index * round);
                *cell += index;
            }
        });
    }
    assert_eq!(scratch.iter_mut().map(|count| *count).sum::<usize>(), 6 * cells.len());
}

fn check_counting(executor: &Executor<Vec<usize>>) {
    for launch in LAUNCHES.repeat(5) {
        executor.start(vec![0; 2500], |cells, team| count_up(cells, team), launch);
        assert_eq!(executor.finish(), Some(Ok((0..2500).map(|index| 6 * index).collect())));
    }
}

fn wait_until_done<T: Send + 'static>(executor: &Executor<T>) {
    while !executor.is_done() {
        thread::yield_now();
    }
}

fn host(submit: Submit, user_data: *mut c_void) -> Option<HostJobs> {
    // SAFETY: each test passes the data that its function expects, and keeps it alive.
    Some(unsafe { HostJobs::new(submit, user_data) })
}

extern "C" fn run_inline(job: Job, data: *mut c_void, _: *mut c_void) {
    job(data);
}

extern "C" fn run_on_new_thread(job: Job, data: *mut c_void, _: *mut c_void) {
    let data = data.addr();
    thread::spawn(move || job(data as *mut c_void));
}

extern "C" fn run_elsewhere_and_wait(job: Job, data: *mut c_void, _: *mut c_void) {
    let data = data.addr();
    thread::spawn(move || job(data as *mut c_void)).join().unwrap();
}

type Queue = Mutex<Vec<(Job, *mut c_void)>>;

unsafe extern "C" fn keep(job: Job, data: *mut c_void, queue: *mut c_void) {
    // SAFETY: the user data is a live `Queue`.
    unsafe { &*queue.cast::<Queue>() }.lock().unwrap().push((job, data));
}

#[test]
fn every_block_runs_once_on_any_number_of_threads() {
    for threads in [0, 1, 2, 3, 8, 1000] {
        check_counting(&Executor::new(threads, None));
    }
}

#[test]
fn hosts_may_run_jobs_inline_in_parallel_or_while_submit_waits() {
    for submit in [run_inline, run_on_new_thread, run_elsewhere_and_wait] {
        for threads in [1, 4] {
            check_counting(&Executor::new(threads, host(submit, std::ptr::null_mut())));
        }
    }
}

#[test]
fn jobs_that_wait_own_nothing_and_may_run_after_the_executor_is_gone() {
    let queue = Queue::default();
    let jobs = host(keep, (&raw const queue).cast_mut().cast());
    check_counting(&Executor::new(4, jobs));

    let (executor, value) = (Executor::new(4, jobs), Arc::new(()));
    executor.start(value.clone(), |_, _| unreachable!(), Launch::Background);
    let watcher = Arc::downgrade(&value);
    drop((executor, value));
    assert!(watcher.upgrade().is_none());
    queue.into_inner().unwrap().into_iter().rev().for_each(|(job, data)| job(data));
}

#[test]
fn a_task_without_loops_asks_for_no_helpers() {
    let queue = Queue::default();
    let executor = Executor::new(4, host(keep, (&raw const queue).cast_mut().cast()));
    for (launch, jobs) in [(Launch::InFinish, 0), (Launch::Background, 1)] {
        executor.start((), |_, team| team.run(1, &|_, _| {}), launch);
        executor.finish();
        assert_eq!(queue.lock().unwrap().len(), jobs);
    }
}

#[test]
fn one_thread_runs_in_the_background_or_on_the_caller_as_asked() {
    let executor = Executor::<Option<ThreadId>>::new(1, None);
    assert!(executor.is_done() && executor.finish().is_none());
    executor.start(None, |id, _| *id = Some(thread::current().id()), Launch::Background);
    wait_until_done(&executor);
    assert_ne!(executor.finish().unwrap().unwrap().unwrap(), thread::current().id());
    executor.start(None, |id, _| *id = Some(thread::current().id()), Launch::InFinish);
    assert!(!executor.is_done());
    assert_eq!(executor.finish(), Some(Ok(Some(thread::current().id()))));
}

#[test]
fn the_whole_team_takes_part_and_keeps_subnormals() {
    let executor = Executor::new(4, None);
    for launch in LAUNCHES {
        let meet = |seats: &mut AtomicUsize, team: &Team| {
            let barrier = Barrier::new(4);
            team.run(4, &|thread, _| {
                barrier.wait();
                seats.fetch_or(1 << thread, SeqCst);
                assert_eq!((black_box(f32::MIN_POSITIVE) * black_box(0.5)).to_bits(), 1 << 22);
            });
        };
        executor.start(AtomicUsize::new(0), meet, launch);
        assert_eq!(executor.finish().unwrap().unwrap().into_inner(), 0b1111);
    }
}

#[test]
fn a_panic_on_any_thread_is_returned_and_the_executor_goes_on() {
    let executor = Executor::new(2, None);
    for (launch, culprit) in LAUNCHES.into_iter().flat_map(|launch| [(launch, 0), (launch, 1)]) {
        let fail = |culprit: &mut Vec<usize>, team: &Team| {
            let barrier = Barrier::new(2);
            team.run(2, &|thread, _| {
                barrier.wait();
                assert!(thread != culprit[0], "thread {thread} failed");
            });
        };
        executor.start(vec![culprit], fail, launch);
        let message = executor.finish().unwrap().unwrap_err();
        assert!(message.starts_with(&format!("thread {culprit} failed (src")), "{message}");
    }
    check_counting(&executor);
}

#[test]
fn a_block_may_run_loops_on_a_team_of_its_own() {
    let executor = Executor::new(2, None);
    let nest = |count: &mut AtomicUsize, team: &Team| {
        team.run(8, &|_, _| Team::solo().run(8, &|_, _| _ = count.fetch_add(1, SeqCst)));
    };
    executor.start(AtomicUsize::new(0), nest, Launch::InFinish);
    assert_eq!(executor.finish().unwrap().unwrap().into_inner(), 64);
}
