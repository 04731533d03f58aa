//! What is below a node.

use crate::base::Image;

#[derive(Clone, Copy, Default, Image)]
pub(super) struct Tally {
    pub items: u32,
    /// Since it was built. See `wear`.
    pub wear: u32,
}

impl Tally {
    pub fn unworn(items: usize) -> Self {
        Self { items: items as u32, wear: 0 }
    }

    /// Of a part with this many `items`.
    pub fn share(self, items: u32) -> Self {
        Self { items, wear: (u64::from(self.wear) * u64::from(items) / u64::from(self.items + 1)) as u32 }
    }
}
