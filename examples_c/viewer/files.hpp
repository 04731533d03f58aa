// Saved worlds on disk. A failure here is the user's to read, and does not end the program.
#pragma once

#include <tactus.hpp>

tactus::Result<> save_world(tactus::Solver &solver, const std::string &path);
tactus::Result<> load_world(std::optional<tactus::Solver> &solver, const std::string &path);
