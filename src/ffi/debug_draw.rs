//! Debug drawing.

use super::TactusSolver;
use super::allocator::attempt;
use super::handle::read_solver;
use super::memory::{Out, OutArray};
use crate::api::check::{bits, within};
use crate::api::*;
use crate::scene::{DebugLine, DebugView};

impl From<&DebugLine> for TactusDebugLine {
    fn from(line: &DebugLine) -> Self {
        Self { start: line.start.into(), end: line.end.into(), color: line.colour }
    }
}

/// Lists lines that show what `flags` select, at the drawn poses and relative to `origin`.
/// Only what is awake is drawn, unless the flags include more. Lines farther than `max_distance` from `origin` are left
/// out; 0 is no limit. With NULL `lines` and a `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_debug_lines(
    solver: *const TactusSolver,
    flags: TactusDebugDraw,
    origin: TactusPosition,
    max_distance: f32,
    lines: *mut TactusDebugLine,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    read_solver(solver, |solver, state| {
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
        let give = |lines: &[DebugLine]| out.give_list(lines.iter().map(Into::into), count).map(drop);
        attempt(|| solver.with_debug_lines(state, &view, give))
    })
}
