//! Debug drawing.

use super::check::{bits, within};
use super::handle::with_solver;
use super::memory::{Out, OutArray};
use super::{TactusPosition, TactusSolver, TactusStatus, TactusVec3};
use crate::scene::{DebugLine, DebugView};

/// The wireframe of each collider, but for characters' capsules.
pub const TACTUS_DEBUG_DRAW_SHAPES: u32 = 1;
/// Each joint's two frames, and lines to its bodies.
pub const TACTUS_DEBUG_DRAW_JOINTS: u32 = 2;
/// Each contact point and its normal, whether or not the pair reports contacts. While steps are running these are the
/// points from before they started, which are kept only if they have been asked for lately.
pub const TACTUS_DEBUG_DRAW_CONTACTS: u32 = 4;
/// The box around each collider, along the world's axes.
pub const TACTUS_DEBUG_DRAW_BOUNDS: u32 = 8;
/// Each character's capsule and the normals of what it touches, even while it stands still.
pub const TACTUS_DEBUG_DRAW_CHARACTERS: u32 = 16;
/// The edges of each cloth.
pub const TACTUS_DEBUG_DRAW_CLOTH: u32 = 32;
/// All of the above.
pub const TACTUS_DEBUG_DRAW_ALL: u32 = 63;
/// Also draws what is asleep or out of range. A kinematic body is asleep while it stands still.
pub const TACTUS_DEBUG_DRAW_INCLUDE_ASLEEP: u32 = 65536;
/// Also draws static bodies.
pub const TACTUS_DEBUG_DRAW_INCLUDE_STATIC: u32 = 131072;

/// A coloured line.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TactusDebugLine {
    pub start: TactusVec3,
    pub end: TactusVec3,
    /// 0xRRGGBBAA.
    pub color: u32,
}

impl From<&DebugLine> for TactusDebugLine {
    fn from(line: &DebugLine) -> Self {
        Self { start: line.start.into(), end: line.end.into(), color: line.colour }
    }
}

/// Lists lines that show what the `TACTUS_DEBUG_DRAW_*` `flags` select, at the drawn poses and relative to `origin`.
/// Only what is awake is drawn, unless the flags include more. Lines farther than `max_distance` from `origin` are left
/// out; 0 is no limit. With NULL `lines` and a `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_debug_lines(
    solver: *const TactusSolver,
    flags: u32,
    origin: TactusPosition,
    max_distance: f32,
    lines: *mut TactusDebugLine,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    with_solver(solver, |solver| {
        let known = TACTUS_DEBUG_DRAW_ALL | TACTUS_DEBUG_DRAW_INCLUDE_ASLEEP | TACTUS_DEBUG_DRAW_INCLUDE_STATIC;
        let flags = bits(flags, known, "flags")?;
        let max_distance = within(max_distance, 0.0, f32::MAX.into(), "max_distance")?;
        let has = |flag: u32| flags & flag != 0;
        let view = DebugView {
            origin: origin.checked("origin")?,
            max_distance: if max_distance == 0.0 { f32::INFINITY } else { max_distance },
            shapes: has(TACTUS_DEBUG_DRAW_SHAPES),
            joints: has(TACTUS_DEBUG_DRAW_JOINTS),
            contacts: has(TACTUS_DEBUG_DRAW_CONTACTS),
            bounds: has(TACTUS_DEBUG_DRAW_BOUNDS),
            characters: has(TACTUS_DEBUG_DRAW_CHARACTERS),
            cloth: has(TACTUS_DEBUG_DRAW_CLOTH),
            includes_asleep: has(TACTUS_DEBUG_DRAW_INCLUDE_ASLEEP),
            includes_static: has(TACTUS_DEBUG_DRAW_INCLUDE_STATIC),
        };
        // SAFETY: the pointer contract.
        let (out, count) = unsafe { (OutArray::new(lines, capacity, "lines")?, Out::new(count, "count")) };
        solver.with_debug_lines(&view, |lines| out.give_list(lines.iter().map(Into::into), count)).map(drop)
    })
}
