// Tests, checks and props. The standard frameworks need exceptions to end a test, and half of these runs have none.
#pragma once

#include <tactus.hpp>

using namespace std::chrono_literals;
using namespace tactus;

bool add_test(const char *name, void (*test)());
void check_that(bool holds, const char *claim, const char *file, int line);
void check_near(double value, double expected, double tolerance, const char *name, const char *file, int line);

/// A library call that fails ends the run, unless it is within `REFUSED`.
#define TEST(name)                                                                                                     \
    static void name();                                                                                                \
    [[maybe_unused]] static const bool added_##name = add_test(#name, name);                                           \
    static void name()
#define CHECK(...) check_that(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define NEAR(value, expected, tolerance) check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define REFUSED(expected, ...) CHECK(unhandled([&] { return __VA_ARGS__; }).status() == Status::expected)

template <class Call> auto unhandled(Call call) {
    const ErrorHandler handler = set_error_handler(nullptr);
    auto result = call();
    set_error_handler(handler);
    return result;
}

inline constexpr double g = 9.81, pi = 3.14159265358979323846;
inline constexpr Seconds one_step = 1.0s / 60;

inline void run_steps(Solver &solver, int count) {
    for (int done = 0; done < count; done++) solver.update(one_step);
}

inline Solver weightless_solver() {
    Solver solver = *Solver::create();
    solver.set_gravity({});
    return solver;
}

/// Its top is at y = 0.
inline BodyId add_floor(Solver &solver) {
    return *solver.create_body(BodyDef(BodyKind::Static, Position{0, -0.5, 0}), *Shape::box({20, 0.5f, 20}));
}

/// A cube of 1 m and 1,000 kg.
inline BodyId add_cube(Solver &solver, Position at = {}, BodyKind kind = BodyKind::Dynamic) {
    return *solver.create_body(BodyDef(kind, at), *Shape::box({0.5f, 0.5f, 0.5f}));
}

inline Position position_of(const Solver &solver, BodyId body) { return solver.get_transform(body)->position; }
