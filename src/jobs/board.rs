//! One parallel loop at a time: the leader posts it, and every thread claims its blocks.
//!
//! A loop is cut into one share for each seat. The owner claims from the front of its share and others from the back.
//! Claims are stamped with the loop's number, so posting writes one cache line and resets nothing, and a thread that
//! holds an old notice can claim nothing.

use super::panics::catch_panic;
use super::signal::{Padded, Signal, lock};
use super::sync::{AtomicBool, AtomicPtr, AtomicU64, Mutex};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::Duration;

/// `work(thread, block)`.
pub(super) type Work<'a> = &'a (dyn Fn(usize, usize) + Sync);

const COUNT_BITS: u32 = 10;
/// The most blocks in one loop.
pub(super) const MAX_BLOCKS: usize = (1 << COUNT_BITS) - 1;
const ONE_FROM_FRONT: u64 = 1;
const ONE_FROM_BACK: u64 = 1 << COUNT_BITS;
const ONE_LOOP: u64 = 1 << (2 * COUNT_BITS);
/// Longer than nearly all serial stretches of a step, and than nearly all blocks.
const PATIENCE: Duration = Duration::from_micros(500);

/// A loop's number and two counts in one word. In a notice the first count is the loop's blocks; in a share they are
/// the blocks claimed from the front and from the back.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Stamp(u64);

impl Stamp {
    fn without_counts(self) -> u64 {
        self.0 & !(ONE_LOOP - 1)
    }

    fn counts(self) -> (usize, usize) {
        (self.0 as usize & MAX_BLOCKS, (self.0 >> COUNT_BITS) as usize & MAX_BLOCKS)
    }
}

#[derive(Default)]
struct Notice {
    stamp: AtomicU64,
    /// Points to a `Work` on the leader's stack.
    work: AtomicPtr<()>,
}

#[derive(Default)]
struct Share {
    claims: AtomicU64,
    /// Blocks, of any share, that helpers in this seat have finished in all loops so far.
    helped: AtomicU64,
}

pub(super) struct Board {
    notice: Padded<Notice>,
    shares: Box<[Padded<Share>]>,
    /// The leader's own count of the blocks that helpers have claimed, in all loops so far.
    delegated: Padded<AtomicU64>,
    has_panicked: AtomicBool,
    panic: Mutex<Option<String>>,
    /// Where helpers wait for a loop.
    pub posted: Signal,
    /// Where the leader waits for their last blocks.
    finished: Signal,
}

impl Board {
    pub fn new(seats: usize, spin: Duration) -> Self {
        Self {
            notice: Padded::default(),
            shares: (0..seats).map(|_| Padded::default()).collect(),
            delegated: Padded::default(),
            has_panicked: AtomicBool::new(false),
            panic: Mutex::new(None),
            posted: Signal::new(spin, PATIENCE),
            finished: Signal::new(spin, PATIENCE),
        }
    }

    /// For a forked child, while no loop runs.
    pub fn forget_threads(&mut self) {
        self.posted.forget_waiters();
        self.finished.forget_waiters();
    }

    /// The latest loop, which may be over.
    #[inline]
    pub fn notice(&self) -> Stamp {
        Stamp(self.notice.0.stamp.load(Acquire))
    }

    /// Runs a loop of up to `MAX_BLOCKS` to its end, and gives the message of its first panic.
    ///
    /// # Safety
    /// Calls must not overlap.
    pub unsafe fn lead(&self, blocks: usize, work: Work) -> Result<(), String> {
        assert!(blocks <= MAX_BLOCKS);
        let Some(number) = self.notice().without_counts().checked_add(ONE_LOOP) else {
            // Loop numbers last for decades of stepping.
            return catch_panic(|| (0..blocks).for_each(|block| work(0, block)));
        };
        let notice = Stamp(number + blocks as u64);
        self.notice.0.work.store((&raw const work).cast_mut().cast(), Relaxed);
        self.notice.0.stamp.store(notice.0, Release);
        self.posted.notify_all();

        let own: usize = (0..self.shares.len()).map(|share| self.drain(notice, share, 0)).sum();
        if own < blocks {
            let delegated = self.delegated.0.load(Relaxed) + (blocks - own) as u64;
            self.delegated.0.store(delegated, Relaxed);
            let helped = || self.shares.iter().map(|share| share.0.helped.load(Acquire)).sum::<u64>();
            self.finished.wait_until(|| helped() == delegated);
        }
        if self.has_panicked.load(Relaxed) {
            self.has_panicked.store(false, Relaxed);
            return Err(lock(&self.panic).take().unwrap_or_default());
        }
        Ok(())
    }

    /// Works on the loop of `notice` until nothing is left to claim.
    pub fn help(&self, notice: Stamp, seat: usize) {
        for share in (seat..self.shares.len()).chain(0..seat) {
            let count = self.drain(notice, share, seat);
            if count > 0 {
                // Counted on the helper's own line, which the leader has to read anyway.
                self.shares[seat].0.helped.fetch_add(count as u64, Release);
                self.finished.notify_all();
            }
            if self.notice() != notice {
                return;
            }
        }
    }

    /// Runs what can be claimed of one share, and returns how many blocks that was.
    fn drain(&self, notice: Stamp, share: usize, seat: usize) -> usize {
        let mut count = 0;
        while let Some(block) = self.claim(notice, share, seat) {
            count += 1;
            // SAFETY: `lead` stored the pointer before the notice, and it neither returns nor unwinds until the block
            // just claimed has been counted as finished.
            let work = unsafe { *self.notice.0.work.load(Relaxed).cast::<Work>() };
            if let Err(message) = catch_panic(|| work(seat, block)) {
                lock(&self.panic).get_or_insert(message);
                self.has_panicked.store(true, Relaxed);
            }
        }
        count
    }

    #[inline]
    fn claim(&self, notice: Stamp, share: usize, seat: usize) -> Option<usize> {
        let (blocks, seats) = (notice.counts().0 as u32, self.shares.len() as u32);
        let [first, end] = [share, share + 1].map(|share| (share as u32 * blocks).div_ceil(seats) as usize);
        if first == end {
            return None;
        }
        let claims = &self.shares[share].0.claims;
        let mut seen = claims.load(Relaxed);
        loop {
            // Claims on an earlier loop count as none.
            let current = Stamp(seen.max(notice.without_counts()));
            let (front, back) = current.counts();
            if current.without_counts() != notice.without_counts() || first + front + back == end {
                return None;
            }
            let (claim, block) =
                if share == seat { (ONE_FROM_FRONT, first + front) } else { (ONE_FROM_BACK, end - 1 - back) };
            match claims.compare_exchange(seen, current.0 + claim, Relaxed, Relaxed) {
                Ok(_) => return Some(block),
                Err(actual) => seen = actual,
            }
        }
    }
}
