//! Parallel loops, as a task sees them.

use super::board::{MAX_BLOCKS, Work};
use super::crew::Crew;
use super::divide::Divisible;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

/// The threads at work on one run of steps, as the leading thread sees them. The leader can finish everything
/// alone; helpers join and leave as they please.
pub(crate) struct Team {
    /// `None` for a team of one.
    crew: Option<Arc<Crew>>,
    /// The leader is the thread that called the executor, rather than one that it lent.
    is_caller: bool,
    is_in_loop: AtomicBool,
    /// The loops that were shared since `take_sharing`, and the nanoseconds that they took.
    shared: [AtomicU64; 2],
}

impl Team {
    /// A team of the calling thread only.
    #[inline]
    pub fn solo() -> Self {
        Self { crew: None, is_caller: true, is_in_loop: AtomicBool::new(false), shared: Default::default() }
    }

    /// The one team of the crew's running task.
    pub(super) fn led(crew: &Arc<Crew>, is_caller: bool) -> Self {
        Self { crew: (crew.size > 1).then(|| Arc::clone(crew)), is_caller, ..Self::solo() }
    }

    /// The most threads that can be at work at once. Each has its own index below this, and the leader's is 0.
    #[inline]
    pub fn size(&self) -> usize {
        self.crew.as_ref().map_or(1, |crew| crew.size)
    }

    /// Calls `work(thread, block)` once for each block in `0..blocks`, and returns when all have finished.
    ///
    /// Each thread starts on its own contiguous share, the same in each call, so that data stays in its cache; it
    /// then takes what others have left. A panic in a block goes on from here, once no other block is running.
    #[inline]
    pub fn run(&self, blocks: usize, work: &(dyn Fn(usize, usize) + Sync)) {
        match &self.crew {
            Some(crew) if blocks > MAX_BLOCKS => {
                let group = blocks.div_ceil(MAX_BLOCKS);
                self.share(crew, blocks.div_ceil(group), &|thread, index| {
                    (index * group..blocks).take(group).for_each(|block| work(thread, block));
                });
            }
            Some(crew) if blocks > 1 => self.share(crew, blocks, work),
            _ => (0..blocks).for_each(|block| work(0, block)),
        }
    }

    /// `run` over chunks of `items`: `work(thread, index of the chunk's first item, chunk)`.
    #[inline]
    pub fn for_chunks<T: Send>(&self, items: &mut [T], chunk: usize, work: impl Fn(usize, usize, &mut [T]) + Sync) {
        self.divide(0..items.len(), chunk, items, |thread, range, items| work(thread, range.start, items));
    }

    /// `run` over chunks of `range`: `work(thread, chunk, that chunk's part of the whole)`.
    #[inline]
    pub fn divide<D: Divisible>(
        &self,
        range: Range<usize>,
        chunk: usize,
        whole: D,
        work: impl Fn(usize, Range<usize>, D::Part) + Sync,
    ) {
        let whole = whole.begin(&range, self.size());
        self.run(range.len().div_ceil(chunk), &|thread, block| {
            let first = range.start + block * chunk;
            let own = first..first + chunk.min(range.end - first);
            // SAFETY: `run` gives each block to one call, and each thread a number of its own below `size`.
            work(thread, own.clone(), unsafe { D::part(&whole, thread, own) });
        });
    }

    /// How many loops were shared among threads since the last call, and for how many seconds.
    pub fn take_sharing(&self) -> (u64, f64) {
        let [loops, nanoseconds] = self.shared.each_ref().map(|sum| sum.swap(0, Relaxed));
        (loops, nanoseconds as f64 * 1e-9)
    }

    fn share(&self, crew: &Arc<Crew>, blocks: usize, work: Work) {
        assert!(!self.is_in_loop.swap(true, Acquire), "a block must use a team of its own");
        let start = Instant::now();
        crew.recruit(self.is_caller);
        // SAFETY: a crew has one team at a time, and the flag keeps that team's calls apart.
        let outcome = unsafe { crew.board.lead(blocks, work) };
        for (sum, more) in self.shared.iter().zip([1, start.elapsed().as_nanos() as u64]) {
            sum.store(sum.load(Relaxed) + more, Relaxed);
        }
        self.is_in_loop.store(false, Release);
        if let Err(message) = outcome {
            std::panic::resume_unwind(Box::new(message));
        }
    }
}
