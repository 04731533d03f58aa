//! Images: the structs that a snapshot holds, as bytes. They are the caches of a saved solver.
//!
//! An image lists the fields in order, with no names, so only the code that wrote it can read it. It is the same on
//! every platform: numbers are little-endian, a `usize` takes 64 bits, and maps are sorted. Derive `Image` for a type,
//! and mark with `#[scratch]` the fields that hold nothing between calls.
//!
//! Reading never trusts the bytes. A type whose values `unsafe` code relies on reads them through its own checks. One
//! whose values could make a walk endless, or an allocation huge, is `#[audited]`. Any other lie ends at a bounds check.

mod containers;
mod lists;
mod plain;
mod reader;
mod writer;

pub(crate) use lists::{audit_list, is_forest};
pub(crate) use reader::{Flaw, ImageReader, ensure};
pub(crate) use tactus_derive::Image;
pub(crate) use writer::ImageWriter;

pub(crate) trait Image: Sized {
    fn put(&self, writer: &mut ImageWriter);
    fn take(reader: &mut ImageReader) -> Result<Self, Flaw>;
}
