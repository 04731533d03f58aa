// What a C++ fragment in the manual can take for granted.
#include <cassert>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <tactus.hpp>
#include <vector>

static void run_sample();

int main() { run_sample(); }
