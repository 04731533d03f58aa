//! Where and how urgently workers run.
//!
//! Linux keeps affinity and priority for each thread, and none for a process. A new thread inherits them from the one
//! that starts it, which may be pinned or in real time. What stands for the process here is how it was when the
//! library was loaded, which is how `taskset`, `nice` and `chrt` left it.

use super::quota::cores_in_quota;
use crate::jobs::process::ProcessWide;
use libc::{c_int, c_ulong, pid_t};
use std::ffi::CStr;

/// One bit for each of the first 1,024 cores.
#[derive(Clone, Copy)]
struct Cores([c_ulong; 1024 / c_ulong::BITS as usize]);

impl Cores {
    const NONE: Self = Self([0; _]);

    /// With those of a thread, where 0 is the calling one.
    fn with_those_of(self, thread: pid_t) -> Self {
        let mut own = Self::NONE;
        // SAFETY: the set is a local of that size. A thread that has ended leaves it empty.
        unsafe { libc::sched_getaffinity(thread, size_of::<Self>(), own.0.as_mut_ptr().cast()) };
        Self(std::array::from_fn(|word| self.0[word] | own.0[word]))
    }

    fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

#[derive(Clone, Copy)]
struct Scheduling {
    cores: Cores,
    has_every_core: bool,
    policy: c_int,
    priority: c_int,
    niceness: c_int,
}

static AT_LOAD: ProcessWide<Option<Scheduling>> = ProcessWide::new(None);

fn main_thread() -> pid_t {
    std::process::id() as pid_t
}

fn main_niceness() -> c_int {
    // SAFETY: it takes no pointer.
    unsafe { libc::getpriority(libc::PRIO_PROCESS, main_thread() as _) }
}

impl Scheduling {
    fn now() -> Self {
        let cores = Cores::NONE.with_those_of(0).with_those_of(main_thread());
        // SAFETY: the parameters are a local of plain numbers.
        let (policy, priority, online) = unsafe {
            let mut parameters: libc::sched_param = std::mem::zeroed();
            libc::sched_getparam(main_thread(), &mut parameters);
            let online = libc::sysconf(libc::_SC_NPROCESSORS_ONLN);
            (libc::sched_getscheduler(main_thread()), parameters.sched_priority, online)
        };
        Self { cores, has_every_core: cores.count() == online as usize, policy, priority, niceness: main_niceness() }
    }

    /// A static constructor of the host's may call before ours has run.
    fn at_load() -> Self {
        AT_LOAD.read(|noted| *noted).unwrap_or_else(Self::now)
    }

    /// Those that it was loaded with, and those that any thread has now.
    fn process_cores(&self) -> Cores {
        if self.has_every_core {
            return self.cores;
        }
        let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
        let threads = threads.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        threads.chain([0, main_thread()]).fold(self.cores, Cores::with_those_of)
    }
}

/// Call when the library is loaded.
pub fn note_scheduling() {
    AT_LOAD.write(|noted| *noted = Some(Scheduling::now()));
}

/// How many threads the process can run at once.
pub fn core_count() -> usize {
    match Scheduling::at_load().process_cores().count() {
        0 => std::thread::available_parallelism().map_or(1, usize::from),
        count => count.min(cores_in_quota()),
    }
}

/// Gives a new thread the process's cores and policy, as far as the system allows. Its starter does this, since the
/// thread itself may have to wait for the very core that it is to leave.
pub fn place(thread: libc::pthread_t) {
    let process = Scheduling::at_load();
    let cores = process.process_cores();
    // SAFETY: the thread has not been joined, and the rest are locals of plain numbers.
    unsafe {
        #[cfg(target_os = "linux")]
        libc::pthread_setaffinity_np(thread, size_of::<Cores>(), cores.0.as_ptr().cast());
        #[cfg(target_os = "android")]
        libc::sched_setaffinity(libc::pthread_gettid_np(thread), size_of::<Cores>(), cores.0.as_ptr().cast());
        let mut parameters: libc::sched_param = std::mem::zeroed();
        parameters.sched_priority = process.priority;
        libc::pthread_setschedparam(thread, process.policy, &parameters);
    }
}

/// What a new thread does for itself. It is no more urgent than the main one, which `renice` acts on.
pub fn settle_in(name: &CStr) {
    let niceness = Scheduling::at_load().niceness.max(main_niceness());
    // SAFETY: the name ends in a zero. For both calls, the subject is the calling thread.
    unsafe {
        libc::setpriority(libc::PRIO_PROCESS, 0, niceness);
        libc::pthread_setname_np(libc::pthread_self(), name.as_ptr());
    }
}
