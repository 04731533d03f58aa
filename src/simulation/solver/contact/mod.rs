//! Contacts: up to four points that may only push, and friction at their centre.
//!
//! `batch` sets out the constraint, and `solve` has its passes.

mod batch;
mod block;
mod datums;
mod lane;
mod setup;
mod solve;
mod store;
mod strain;
mod surfaces;
#[cfg(test)]
mod tests;

pub(super) use batch::ContactBatch;
pub(super) use lane::Responses;
