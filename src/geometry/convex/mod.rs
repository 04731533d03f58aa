//! Convex pieces: what every shape is made of, and what every pairwise test works on.

mod cook;
mod facing;
mod feature;
mod flat;
mod hull;
mod mass;
mod nearest;
mod penetration;
mod piece;
mod quickhull;
mod ray;
mod saving;
mod separation;
mod simplex;
mod triangles;

pub(super) use feature::{Feature, MAX_CORNERS};
pub(super) use hull::Hull;
pub(crate) use mass::MassProperties;
pub(super) use piece::{Convex, triangle_normal};
pub(crate) use separation::PairCache;
pub(super) use separation::{Closest, Pair};
