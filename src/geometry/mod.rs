//! Shapes, manifolds, queries on shapes, and trees.

mod pending;
mod tree;

pub(crate) use pending::*;
pub(crate) use tree::Tree;
