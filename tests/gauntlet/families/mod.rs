//! Each family makes a scene from a seed, and those with laws of their own judge it too.

pub mod alone;
pub mod bits;
pub mod bounces;
pub mod brakes;
pub mod cloths;
pub mod collisions;
pub mod flight;
pub mod heaps;
pub mod invariance;
pub mod levels;
pub mod loads;
pub mod loops;
pub mod mechanisms;
pub mod planes;
pub mod saves;
pub mod skeletons;
pub mod stacks;
pub mod trials;
pub mod vehicles;
