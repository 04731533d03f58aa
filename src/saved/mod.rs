//! The saved format, as plain data. `docs/format.md` describes it for users.
//!
//! A file has a *lasting* part, which every later version reads, and *caches*, which only the same code reads.

pub(crate) mod envelope;
pub(crate) mod shapes;
pub(crate) mod world;
