//! When to give back the memory of objects that have gone, or have come to rest.

use super::image::Image;

/// A trim takes time for each object that is left, so it waits until this many times as many were there.
const SHRINKAGE: usize = 3;
/// Fewer objects than this are not worth one.
const LEAST_LOSS: usize = 256;
/// Nor are fewer bodies than this that fall asleep, since they may soon wake again.
const LEAST_SETTLED: usize = 4096;
/// Steps for which the memory is kept, in case the next level follows at once.
const PATIENCE: u32 = 30;

/// Counts the bodies, colliders and joints.
#[derive(Clone, Copy, Default, Image)]
pub(crate) struct Census {
    count: usize,
    /// These two are since the last trim.
    most: usize,
    most_awake: usize,
    low_steps: u32,
}

impl Census {
    pub fn add(&mut self) {
        self.count += 1;
        self.most = self.most.max(self.count);
    }

    pub fn remove(&mut self) {
        self.count -= 1;
    }

    /// Whether so much of the world has left the step that its scratch is worth a trim. If so, the caller trims.
    pub fn has_settled(&mut self, awake: usize) -> bool {
        let has_settled = self.most_awake >= (SHRINKAGE * awake + LEAST_SETTLED).max(self.count / 8);
        self.most_awake = if has_settled { awake } else { self.most_awake.max(awake) };
        has_settled
    }

    /// Lets `steps` pass. If it returns true, the caller trims.
    pub fn is_trim_due(&mut self, steps: u32) -> bool {
        let is_low = self.most >= SHRINKAGE * self.count + LEAST_LOSS;
        self.low_steps = if is_low { self.low_steps + steps } else { 0 };
        let is_due = self.low_steps >= PATIENCE;
        if is_due {
            (self.most, self.low_steps) = (self.count, 0);
        }
        is_due
    }
}
