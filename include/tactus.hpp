// Tactus for C++17: the whole of tactus.h, with owners, typed ids, enum classes, durations and lambdas.
// MIT OR Apache-2.0.
//
// `tactus_do_this(solver, ...)` is `solver.do_this(...)`, and `TactusThing` is `tactus::Thing` with the same fields, so
// the comments in tactus.h are the reference. Every call gives a `tactus::Result`, with or without exceptions.
// Include this file, not its parts.

#ifndef TACTUS_HPP
#define TACTUS_HPP

// Xlib defines these two as macros.
#pragma push_macro("None")
#pragma push_macro("Status")
#undef None
#undef Status

#include "tactus/solver.hpp"

#pragma pop_macro("Status")
#pragma pop_macro("None")

#endif
