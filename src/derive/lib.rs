//! The derive macros of Tactus. Rust requires them to be a crate of their own.

mod clone_in_place;
mod image;
mod record;

use proc_macro::TokenStream;
use syn::{DeriveInput, Error, parse_macro_input};

/// Implements `Clone` field by field, so that `clone_from` keeps the target's buffers; a derived `Clone` replaces them.
///
/// A field marked `#[scratch]` holds nothing that matters between calls. It is not copied, and a clone has its default.
///
/// It also passes the orders of `src/base/journal` on to the fields that take them, but for those marked `#[copied]`.
#[proc_macro_derive(CloneInPlace, attributes(scratch, copied))]
pub fn derive_clone_in_place(input: TokenStream) -> TokenStream {
    clone_in_place::expand(&parse_macro_input!(input as DeriveInput)).unwrap_or_else(Error::into_compile_error).into()
}

/// Writes and reads the fields in order, but for those marked `#[scratch]`. See `src/base/image`.
///
/// With `#[audited]` on the type, what was read must pass its method `audit`. A field of bare numbers that a table may
/// grow to is marked `#[indices]`, and is limited as a typed index is.
#[proc_macro_derive(Image, attributes(scratch, audited, indices))]
pub fn derive_image(input: TokenStream) -> TokenStream {
    image::expand(&parse_macro_input!(input as DeriveInput)).unwrap_or_else(Error::into_compile_error).into()
}

/// Makes a C struct's defaults, checks and description from the attributes of its fields. See `src/api/mod.rs`.
#[proc_macro_derive(Record, attributes(record, field))]
pub fn derive_record(input: TokenStream) -> TokenStream {
    record::expand(&parse_macro_input!(input as DeriveInput)).unwrap_or_else(Error::into_compile_error).into()
}
