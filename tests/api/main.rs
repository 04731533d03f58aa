//! Tests that drive the library as a host does, through its C functions.

mod header;
mod host_jobs;
mod support;
