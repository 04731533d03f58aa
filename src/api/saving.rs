//! What is left out of a saved solver, and how it is made up for.

use super::record::Record;
use super::values::{TactusFlag, TactusShapeId};

/// How a solver is saved.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(checked = SaveDef)]
pub struct TactusSaveDef {
    #[field(size)]
    pub size: u32,
    /// Gives far fewer bytes, from which the world is rebuilt. It loses nothing, but does not go on with the same bits.
    pub omit_caches: TactusFlag,
    /// Shapes that whoever loads it will supply. Those that it does not use do no harm.
    #[field(borrowed)]
    pub omitted_shapes: *const TactusShapeId,
    #[field(borrowed)]
    pub omitted_shape_count: usize,
}

/// How a solver is loaded.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(checked = LoadDef)]
pub struct TactusLoadDef {
    #[field(size)]
    pub size: u32,
    /// Rebuilds the world as if it had been saved with `omit_caches`.
    pub skip_caches: TactusFlag,
    /// The shapes that were left out, in any order. They are known by their contents, and others do no harm.
    #[field(borrowed)]
    pub shapes: *const TactusShapeId,
    #[field(borrowed)]
    pub shape_count: usize,
    /// Refuses bytes whose caches this library cannot use, and which so would not go on with the same bits. It also
    /// refuses one of `shapes` that was cooked otherwise than the saver's.
    pub require_caches: TactusFlag,
    #[field(padding)]
    pub padding: u32,
}
