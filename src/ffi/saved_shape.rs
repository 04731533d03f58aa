//! Saving and loading a shape.

use super::allocator::attempt;
use super::memory::{Out, OutArray, file_bytes};
use super::shape::create;
use super::status::guard;
use crate::api::*;
use crate::saved::shapes::{load_shape, save_shape};
use std::ffi::c_void;

/// Writes a shape as bytes, with what was cooked for it, and gives their number. With a NULL `buffer` and a `capacity` of
/// 0 it gives only the number. Any later version of the library can load them, on any platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_save_shape(
    shape: TactusShapeId,
    buffer: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> TactusStatus {
    guard(|| {
        let shape = shapes::get(shape, "shape")?;
        // SAFETY: the pointer contract.
        let (out, size) = unsafe { (OutArray::new(buffer.cast(), capacity, "buffer")?, Out::new(size, "size")) };
        size.check()?;
        attempt(|| out.give_bytes(&save_shape(&shape), size))
    })
}

/// Makes a shape from the bytes that `tactus_save_shape` wrote, which may have any alignment and are not kept. If this
/// version of the library wrote them it needs no cooking, and gives the same bits as the one that was saved. Bytes that
/// are cut short, damaged, of a solver or of a later format are refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_load_shape(
    bytes: *const c_void,
    size: usize,
    shape: *mut TactusShapeId,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { create(shape, || load_shape(file_bytes(bytes, size)?)) })
}
