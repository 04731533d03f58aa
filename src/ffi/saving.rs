//! Saving and loading a solver.

use super::TactusSolver;
use super::allocator::attempt;
use super::handle::frame;
use super::memory::{Out, OutArray, file_bytes, read_def, slice, write_def};
use super::solver::{machine, register};
use super::status::guard;
use crate::api::record::Plain;
use crate::api::shapes::{self, SharedShape};
use crate::api::*;
use crate::base::{Error, Result, memory};
use crate::frame::{FrameLoop, Loaded};
use std::ffi::c_void;

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_save_def_init(def: *mut TactusSaveDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", Plain::DEFAULT) })
}

/// Completes running steps and writes the whole solver as bytes: its settings, clock, shapes, objects, ids, pending writes
/// and caches. Callbacks and queued events are left out. With a NULL `buffer` and a `capacity` of 0 it gives only the
/// `size`. A frame-loop call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_save_solver(
    solver: *mut TactusSolver,
    buffer: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    frame(solver, |frame| unsafe { save(frame, &Plain::DEFAULT, buffer, capacity, size) })
}

/// `tactus_save_solver`, without the caches or some of the shapes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_save_solver_with(
    solver: *mut TactusSolver,
    def: *const TactusSaveDef,
    buffer: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    frame(solver, |frame| unsafe { save(frame, &read_def(def, "def", Plain::DEFAULT)?, buffer, capacity, size) })
}

/// # Safety
/// The pointer contract.
unsafe fn save(
    frame: &mut FrameLoop,
    raw: &TactusSaveDef,
    buffer: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> Result<()> {
    let def = raw.checked("def")?;
    // SAFETY: as the caller promises.
    let (out, size) = unsafe { (OutArray::new(buffer.cast(), capacity, "buffer")?, Out::new(size, "size")) };
    // SAFETY: as the caller promises.
    let omitted = attempt(|| unsafe { shapes_of(raw.omitted_shapes, raw.omitted_shape_count, "def.omitted_shapes") })?;
    size.check()?;
    frame.complete()?;
    attempt(|| out.give_bytes(&frame.save(&omitted, !def.omit_caches), size))
}

/// # Safety
/// `ids` is null or readable for `count` items.
unsafe fn shapes_of(ids: *const TactusShapeId, count: usize, name: &str) -> Result<Vec<SharedShape>> {
    // SAFETY: as the caller promises.
    let ids = unsafe { slice(ids, count, name) }?;
    memory::try_collect(ids.iter().enumerate().map(|(at, &id)| shapes::get(id, format_args!("{name}[{at}]"))))
}

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_load_def_init(def: *mut TactusLoadDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", Plain::DEFAULT) })
}

/// Makes a new solver of what `tactus_save_solver` wrote, in this version or an earlier one. The ids of the saved one are
/// good in it. Of `def`, which may be NULL, only what is fixed at creation counts: the threads, the job system, the clock
/// and the SIMD level. Bytes that are cut short, damaged or from a later version give `TACTUS_ERROR_INVALID_ARGUMENT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_load_solver(
    bytes: *const c_void,
    size: usize,
    def: *const TactusSolverDef,
    solver: *mut *mut TactusSolver,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { load(bytes, size, def, &Plain::DEFAULT, solver) })
}

/// `tactus_load_solver`, with the shapes that were left out, or without the caches.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_load_solver_with(
    bytes: *const c_void,
    size: usize,
    def: *const TactusSolverDef,
    load_def: *const TactusLoadDef,
    solver: *mut *mut TactusSolver,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { load(bytes, size, def, &read_def(load_def, "load_def", Plain::DEFAULT)?, solver) })
}

/// # Safety
/// The pointer contract.
unsafe fn load(
    bytes: *const c_void,
    size: usize,
    def: *const TactusSolverDef,
    how: &TactusLoadDef,
    solver: *mut *mut TactusSolver,
) -> Result<()> {
    // SAFETY: as the caller promises.
    let (bytes, supplied, out) = unsafe {
        (
            file_bytes(bytes, size)?,
            attempt(|| shapes_of(how.shapes, how.shape_count, "load_def.shapes"))?,
            Out::new(solver, "solver"),
        )
    };
    // SAFETY: as the caller promises.
    let raw = if def.is_null() { Plain::DEFAULT } else { unsafe { read_def(def, "def", Plain::DEFAULT) }? };
    out.check()?;
    let def = raw.checked("def")?;
    let how = how.checked("load_def")?;
    if how.skip_caches && how.require_caches {
        return Err(Error::argument("`load_def` has both `skip_caches` and `require_caches`"));
    }
    out.write(attempt(|| {
        let loaded = Loaded::new(bytes, &supplied, &how)?;
        register(Some(loaded.owner), |owner| loaded.into_solver(owner, machine(&def, &raw)))
    })?)
}
