//! Threads: the executor that lends helpers to a step, and the team that shares its work out.

/// The threads at work on one run of steps, as the leading thread sees them. The leader can finish everything
/// alone; helpers join and leave as they please.
pub(crate) struct Team {}

impl Team {
    /// A team of the calling thread only.
    pub fn solo() -> Self {
        Self {}
    }

    /// The most threads that can be at work at once. Each has its own index below this, and the leader's is 0.
    pub fn size(&self) -> usize {
        1
    }

    /// Calls `work(thread, block)` once for each block in `0..blocks`, and returns when all have finished.
    ///
    /// Each thread starts on its own contiguous share, the same in each call, so that data stays in its cache; it
    /// then takes what others have left.
    pub fn run(&self, blocks: usize, work: &(dyn Fn(usize, usize) + Sync)) {
        (0..blocks).for_each(|block| work(0, block));
    }

    /// `run` over chunks of `items`: `work(thread, index of the chunk's first item, chunk)`.
    pub fn for_chunks<T: Send>(&self, items: &mut [T], chunk: usize, work: impl Fn(usize, usize, &mut [T]) + Sync) {
        items.chunks_mut(chunk).enumerate().for_each(|(block, items)| work(0, block * chunk, items));
    }
}
