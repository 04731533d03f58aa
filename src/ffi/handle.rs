//! Solver pointers, and the ways in which an export gets at a solver.
//!
//! A `TactusSolver *` is not an address but a slot in a table and a serial number, so a pointer to a destroyed solver
//! is refused like any stale id.

use super::memory::Out;
use super::predicate::{refuse_if_lent, refuse_in_predicate, with_state};
use super::scratch::free_scratch;
use super::status::{fail, guard_as};
use crate::api::{TactusBodyId, TactusStatus};
use crate::base::limits::MAX_SOLVERS;
use crate::base::{BodyIndex, Error, Result};
use crate::frame::{FrameLoop, Solver, State};
use crate::jobs::ProcessWide;
use crate::scene::Scene;
use std::any::type_name;
use std::ptr::{null_mut, without_provenance_mut};
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};

/// A world, with its clock and its threads. Any thread may call it: functions that take it as `const` run side by
/// side, and never wait for a step.
pub struct TactusSolver {
    _opaque: (),
}

struct Slot {
    /// 0 while the slot is empty.
    handle: AtomicUsize,
    solver: AtomicPtr<Solver>,
}

/// Handles are multiples of this, as a host that tags or checks its pointers may expect.
const ALIGNMENT: usize = 16;

static SLOTS: [Slot; MAX_SOLVERS] =
    [const { Slot { handle: AtomicUsize::new(0), solver: AtomicPtr::new(null_mut()) } }; MAX_SOLVERS];

/// No slot from this one on has ever been used.
static SLOTS_USED: AtomicUsize = AtomicUsize::new(0);

struct Register {
    /// The last serial number. Slots are used in turn, so that an owner of ids comes back as late as can be.
    serial: usize,
    /// For each slot, from before its solver is made until it has been dropped; and how many are.
    is_taken: [bool; MAX_SOLVERS],
    count: usize,
    /// For each slot: the owner that its solver has from a file, and how many solvers have its own index so.
    loaded_owners: [Option<u16>; MAX_SOLVERS],
    loans: [u16; 1 << u16::BITS],
}

static REGISTER: ProcessWide<Register> = ProcessWide::new(Register {
    serial: 0,
    count: 0,
    is_taken: [false; _],
    loaded_owners: [None; MAX_SOLVERS],
    loans: [0; _],
});

/// `make` takes the owner for the solver's ids. If there is a choice, that is none which a loaded solver has.
pub(super) fn register(loaded_owner: Option<u16>, make: impl FnOnce(u16) -> Box<Solver>) -> Result<*mut TactusSolver> {
    let serial = REGISTER.write(|register| register.take(loaded_owner))?;
    let (lease, handle) = (Lease(serial % MAX_SOLVERS), serial * ALIGNMENT);
    SLOTS[lease.0].solver.store(Box::into_raw(make(lease.0 as u16)), Ordering::Relaxed);
    SLOTS[lease.0].handle.store(handle, Ordering::Release);
    std::mem::forget(lease);
    Ok(without_provenance_mut(handle))
}

impl Register {
    /// Takes a slot, and gives its serial number.
    fn take(&mut self, loaded_owner: Option<u16>) -> Result<usize> {
        let is_unused = |serial: &usize| {
            self.loans[serial % MAX_SOLVERS] == 0 && loaded_owner != Some((serial % MAX_SOLVERS) as u16)
        };
        let serials = (self.serial..self.serial + MAX_SOLVERS).map(|last| last % (usize::MAX / ALIGNMENT) + 1);
        let mut free = serials.filter(|serial| !self.is_taken[serial % MAX_SOLVERS]);
        self.serial = (free.clone().find(is_unused).or_else(|| free.next()))
            .ok_or_else(|| Error::limit(format!("no more than {MAX_SOLVERS} solvers can exist at once")))?;
        let slot = self.serial % MAX_SOLVERS;
        (self.is_taken[slot], self.count) = (true, self.count + 1);
        SLOTS_USED.fetch_max(slot + 1, Ordering::Relaxed);
        self.lend(slot, loaded_owner);
        Ok(self.serial)
    }

    /// Notes the owner that the solver in a slot has from a file, in place of the last.
    fn lend(&mut self, slot: usize, owner: Option<u16>) {
        if let Some(old) = std::mem::replace(&mut self.loaded_owners[slot], owner) {
            self.loans[usize::from(old)] -= 1;
        }
        owner.into_iter().for_each(|owner| self.loans[usize::from(owner)] += 1);
    }
}

/// A slot that is given back when this is dropped.
struct Lease(usize);

impl Drop for Lease {
    fn drop(&mut self) {
        let was_last = REGISTER.write(|register| {
            register.lend(self.0, None);
            (register.is_taken[self.0], register.count) = (false, register.count - 1);
            register.count == 0
        });
        if was_last {
            free_scratch();
        }
    }
}

pub(super) fn destroy(solver: *mut TactusSolver) -> Result<()> {
    refuse_if_lent(find(solver)?)?;
    let is_whole = find(solver)?.inheritance.is_whole();
    if is_whole {
        drop(FrameLoop::enter(find(solver)?)?);
    }
    let slot = slot(solver);
    slot.handle.compare_exchange(solver.addr(), 0, Ordering::AcqRel, Ordering::Relaxed).map_err(|_| stale(solver))?;
    let _lease = Lease(solver.addr() / ALIGNMENT % MAX_SOLVERS);
    let pointer = slot.solver.swap(null_mut(), Ordering::AcqRel);
    // What a fork caught half way cannot be taken apart. Its pages are shared with the parent.
    if is_whole {
        // SAFETY: the pointer came from `Box::into_raw`, and only the thread that cleared the handle gets here.
        drop(unsafe { Box::from_raw(pointer) });
    }
    Ok(())
}

/// Readies each solver for a life without the parent's threads.
///
/// # Safety
/// This must be the only thread of a process that was just forked.
#[cfg(all(unix, not(target_family = "wasm")))]
pub(super) unsafe fn recover_from_fork() {
    let handles = SLOTS[..SLOTS_USED.load(Ordering::Relaxed)].iter().map(|slot| slot.handle.load(Ordering::Acquire));
    for solver in handles.filter(|&handle| handle != 0).flat_map(|handle| find(without_provenance_mut(handle))) {
        solver.note_fork();
        if solver.inheritance.is_whole() {
            // SAFETY: as the caller promises.
            unsafe { solver.forget_threads() };
        }
    }
}

fn slot(solver: *const TactusSolver) -> &'static Slot {
    &SLOTS[solver.addr() / ALIGNMENT % MAX_SOLVERS]
}

#[inline]
fn find<'a>(solver: *const TactusSolver) -> Result<&'a Solver> {
    let slot = slot(solver);
    if solver.is_null() || slot.handle.load(Ordering::Acquire) != solver.addr() {
        return Err(stale(solver));
    }
    // SAFETY: the slot holds a live solver, which the host does not destroy while calling it.
    unsafe { slot.solver.load(Ordering::Relaxed).as_ref() }.ok_or_else(|| stale(solver))
}

#[cold]
fn stale(solver: *const TactusSolver) -> Error {
    Error::argument(if solver.is_null() { "`solver` is null" } else { "`solver` was destroyed, or is not a solver" })
}

/// `guard` for a call on a solver, which a panic poisons.
#[inline]
fn enter<Site>(solver: *const TactusSolver, call: impl FnOnce(&Solver) -> Result<()>) -> TactusStatus {
    match find(solver) {
        Ok(solver) => {
            guard_as::<Site>(|| solver.check_health().and_then(|()| call(solver)), |text| solver.poison(text))
        }
        Err(error) => fail(type_name::<Site>(), &error),
    }
}

/// `enter` for a call that may change the solver.
#[inline]
fn enter_to_change<Site>(solver: *mut TactusSolver, call: impl FnOnce(&Solver) -> Result<()>) -> TactusStatus {
    enter::<Site>(solver, |solver| refuse_in_predicate().and_then(|()| call(solver)))
}

/// `enter` for a read, on behalf of the export in which the closure `Site` is written.
#[inline]
pub(super) fn enter_to_read<Site>(
    solver: *const TactusSolver,
    call: impl FnOnce(&Solver, &State) -> Result<()>,
) -> TactusStatus {
    enter::<Site>(solver, |solver| with_state(solver, |state| call(solver, state)))
}

/// For a call that changes the solver, and takes the locks that it needs.
#[inline]
pub(super) fn with_solver<F: FnOnce(&Solver) -> Result<()>>(solver: *mut TactusSolver, call: F) -> TactusStatus {
    enter_to_change::<F>(solver, call)
}

/// For a read that needs no state, and so waits for nothing.
#[inline]
pub(super) fn peek<F: FnOnce(&Solver) -> Result<()>>(solver: *const TactusSolver, call: F) -> TactusStatus {
    enter::<F>(solver, call)
}

#[inline]
pub(super) fn read<F: FnOnce(&State) -> Result<()>>(solver: *const TactusSolver, call: F) -> TactusStatus {
    enter_to_read::<F>(solver, |_, state| call(state))
}

/// `read`, for a call that needs the solver too.
#[inline]
pub(super) fn read_solver<F: FnOnce(&Solver, &State) -> Result<()>>(
    solver: *const TactusSolver,
    call: F,
) -> TactusStatus {
    enter_to_read::<F>(solver, call)
}

#[inline]
pub(super) fn write<F: FnOnce(&mut State) -> Result<()>>(solver: *mut TactusSolver, call: F) -> TactusStatus {
    enter_to_change::<F>(solver, |solver| solver.write(call))
}

/// `read`, for a call that needs only the scene.
#[inline]
pub(super) fn read_scene<F: FnOnce(&Scene) -> Result<()>>(solver: *const TactusSolver, call: F) -> TactusStatus {
    enter_to_read::<F>(solver, |_, state| call(&state.scene))
}

/// `write`, for a call that needs only the scene.
#[inline]
pub(super) fn write_scene<F: FnOnce(&mut Scene) -> Result<()>>(solver: *mut TactusSolver, call: F) -> TactusStatus {
    enter_to_change::<F>(solver, |solver| solver.write(|state| call(&mut state.scene)))
}

#[inline]
pub(super) fn frame<F: FnOnce(&mut FrameLoop) -> Result<()>>(solver: *mut TactusSolver, call: F) -> TactusStatus {
    enter_to_change::<F>(solver, |solver| {
        let outcome = call(&mut FrameLoop::enter(solver)?);
        outcome.inspect(|()| solver.tell_warnings())
    })
}

/// A write to the argument called `body`.
#[inline]
pub(super) fn write_body<F>(solver: *mut TactusSolver, body: TactusBodyId, call: F) -> TactusStatus
where
    F: FnOnce(&mut Scene, BodyIndex) -> Result<()>,
{
    enter_to_change::<F>(solver, |solver| {
        solver.write(|State { scene, .. }| {
            let body = scene.store.body_index(body, "body")?;
            call(scene, body)
        })
    })
}

/// A read of one value of the argument called `body`.
#[inline]
pub(super) fn read_body<T, F>(solver: *const TactusSolver, body: TactusBodyId, out: Out<T>, get: F) -> TactusStatus
where
    F: FnOnce(&Scene, BodyIndex) -> T,
{
    enter_to_read::<F>(solver, |_, State { scene, .. }| out.write(get(scene, scene.store.body_index(body, "body")?)))
}
