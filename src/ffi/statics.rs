//! Makes the values that are made on first use, all at once.
//!
//! A child that was forked while another thread was making one would wait for it for good. So the first call makes them
//! under the process's lock, which `fork` waits for.

use crate::api::record::Plain;
use crate::api::{QueryFilter, TactusQueryFilter};
use crate::frame::WallClock;
use crate::jobs::{ProcessWide, catch_panic};
use crate::math::SimdLevel;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// Checked once, and not for each ray.
pub(super) static DEFAULT_FILTER: LazyLock<QueryFilter> =
    LazyLock::new(|| TactusQueryFilter::DEFAULT.checked("filter").expect("the defaults are valid"));

static ARE_MADE: AtomicBool = AtomicBool::new(false);
static TURN: ProcessWide<()> = ProcessWide::new(());

#[inline]
pub(super) fn make_statics() {
    if !ARE_MADE.load(Ordering::Acquire) {
        make_all();
    }
}

#[cold]
fn make_all() {
    TURN.write(|()| {
        // This sets the panic hook.
        _ = catch_panic(|| {
            std::hint::black_box((SimdLevel::best().token(), foldhash::fast::RandomState::default()));
            WallClock(None).now();
            LazyLock::force(&DEFAULT_FILTER);
        });
    });
    ARE_MADE.store(true, Ordering::Release);
}
