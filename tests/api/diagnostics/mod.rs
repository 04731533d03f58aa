//! The profile, the log, the allocator hook and debug drawing.

mod allocation;
mod debug_lines;
mod log;
mod profile;
