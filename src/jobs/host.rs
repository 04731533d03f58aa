//! The host's job system as a source of helpers.
//!
//! A job's data is a key into a process-wide table, not a pointer, and owns nothing. A job that the host never runs
//! thus leaks nothing, and one that it runs after the executor is gone finds no entry and returns.

use super::host_mode::{in_host_mode, in_library_mode};
use super::process::ProcessWide;
use super::sync::thread_local;
use std::cell::Cell;
use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Weak};

/// A function for the host to call, on any thread, with the data that came with it.
pub(crate) type Job = extern "C" fn(job_data: *mut c_void);
/// The host's function that queues a job.
pub(crate) type Submit = unsafe extern "C" fn(job: Job, job_data: *mut c_void, user_data: *mut c_void);

/// What a job works for: a crew.
pub(super) trait Employer: Send + Sync {
    /// Leads the task that is on offer, or else helps with the running one if the job `may_help`.
    fn employ(self: Arc<Self>, may_help: bool);
}

static NEXT_KEY: AtomicUsize = AtomicUsize::new(1);
static CREWS: ProcessWide<Vec<(usize, Weak<dyn Employer>)>> = ProcessWide::new(Vec::new());

thread_local! {
    /// This thread leads a task and is inside `submit`. A job run here must not wait for a leader.
    static IS_LEADING: Cell<bool> = const { Cell::new(false) };
}

/// A host's job system. It is only called on a thread that is inside `Executor::start` or `Executor::finish`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HostJobs {
    submit: Submit,
    user_data: *mut c_void,
}

// SAFETY: the pointer is only handed back to the host, as `new` allows.
unsafe impl Send for HostJobs {}
// SAFETY: as above.
unsafe impl Sync for HostJobs {}

impl HostJobs {
    /// # Safety
    /// While an executor holds the result, `submit` must be callable with `user_data` on each thread that uses it.
    pub unsafe fn new(submit: Submit, user_data: *mut c_void) -> Self {
        Self { submit, user_data }
    }
}

/// A crew's entry in the table.
pub(super) struct Host {
    jobs: HostJobs,
    key: usize,
}

impl Host {
    pub fn new(jobs: HostJobs, crew: Weak<dyn Employer>) -> Self {
        let key = NEXT_KEY.fetch_add(1, Relaxed);
        CREWS.write(|crews| crews.push((key, crew)));
        Self { jobs, key }
    }

    pub fn submit(&self) {
        let job_data = std::ptr::without_provenance_mut(self.key);
        // SAFETY: the promise made to `HostJobs::new`.
        in_host_mode(|| unsafe { (self.jobs.submit)(run_job, job_data, self.jobs.user_data) });
    }

    /// `submit`, for a thread that leads a task.
    pub fn submit_helper(&self) {
        let was_leading = IS_LEADING.with(|flag| flag.replace(true));
        self.submit();
        IS_LEADING.with(|flag| flag.set(was_leading));
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let entry = CREWS.write(|crews| {
            let entry = crews.iter().position(|(key, _)| *key == self.key).map(|place| crews.swap_remove(place));
            crews.shrink_to_fit();
            entry
        });
        drop(entry);
    }
}

/// Serves whatever task the crew has now, which need not be the one that the job was submitted for.
extern "C" fn run_job(job_data: *mut c_void) {
    let crew = CREWS.read(|crews| crews.iter().find(|(key, _)| *key == job_data.addr())?.1.upgrade());
    if let Some(crew) = crew {
        in_library_mode(|| crew.employ(!IS_LEADING.with(Cell::get)));
    }
}
