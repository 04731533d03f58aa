//! Cuts solids by planes: for the part of one that is under water, and the part of its surface that a blast meets.

mod ball;
mod exposure;
mod facets;
mod gauge;
mod moments;
mod polytope;
mod region;
mod wetted;

pub(crate) use exposure::{Exposure, Patch};
pub(crate) use gauge::Gauge;
pub(crate) use moments::Moments;
pub(crate) use wetted::Wetted;
