//! Tests that drive the library as a host does, through its C functions.

mod arguments;
mod bodies;
mod characters;
mod clock;
mod cloth;
mod drawing;
mod events;
mod frame_loop;
mod header;
mod host_jobs;
mod joints;
mod kinematic;
mod overload;
mod queries;
mod rays;
mod sensors;
mod shapes;
mod support;
mod threads;
mod writes;
mod props;
mod mechanics;
mod stacks;
mod seams;
mod continuous;
mod sleep;
