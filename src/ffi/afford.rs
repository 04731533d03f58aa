//! Writes that cannot be undone half way. Before it changes anything, each asks for a bound on what it will allocate.

use super::allocator::attempt;
use crate::base::{Result, memory};
use crate::scene::Store;

/// The most that the scene's parts keep for a new body, collider, joint or wheel, and for an edit to one.
const OBJECT_BYTES: usize = 512;
const EDIT_BYTES: usize = 640;

/// Goes before `count` bodies, colliders, joints or wheels are made. They count against the host's budget.
pub(super) fn afford_objects(store: &Store, count: usize) -> Result<()> {
    attempt(|| {
        memory::commit_to(store.bytes_to_write(count, OBJECT_BYTES));
        Ok(())
    })
}

/// For `afford`, when `count` of them are to be changed or destroyed.
pub(super) fn bytes_to_edit(store: &Store, count: usize) -> usize {
    store.bytes_to_write(count, EDIT_BYTES)
}

/// Goes before any other change. The host's allocator is spared if it can be, since this may happen in every frame.
pub(super) fn afford(bytes: usize) -> Result<()> {
    attempt(|| {
        memory::need(bytes);
        Ok(())
    })
}
