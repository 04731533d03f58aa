// What the controls choose. It lasts from one scene to the next.
#pragma once

#include <tactus.hpp>

inline constexpr const char *vehicle_names[] = {"car", "motorcycle", "tank", "trailer"};

struct Settings {
    int scene = 0, vehicle = 0;
    bool naive_loop = false;

    tactus::SyncMode sync_mode = tactus::SyncMode::Synchronous;
    tactus::Smoothing smoothing = tactus::Smoothing::Interpolate;
    float step_ms = 1000.0f / 60, time_scale = 1;
    bool steady_steps = false;
    /// 0 is no cap.
    int max_fps = 0;
    bool vsync = true;

    float step_load_ms = 0, render_load_ms = 0;

    int max_steps_per_frame = 8;
    float budget_ms = 0, max_frame_ms = 0, missed_step_lifetime = 0;
    bool catch_up = false;

    tactus::DebugDraw debug_lines = tactus::DebugDraw::None;
    bool shaded = true;

    void apply_to(tactus::Solver &solver) const {
        using Milliseconds = std::chrono::duration<double, std::milli>;
        tactus::SolverDef def = *solver.get_solver_def();
        def.sync_mode = sync_mode;
        def.smoothing = smoothing;
        def.step_seconds = Milliseconds(step_ms);
        def.time_scale = time_scale;
        def.steady_steps = steady_steps;
        def.max_steps_per_frame = std::uint32_t(max_steps_per_frame);
        def.budget_seconds = Milliseconds(budget_ms);
        def.max_frame_seconds = Milliseconds(max_frame_ms);
        def.missed_step_lifetime = tactus::Seconds(missed_step_lifetime);
        solver.set_solver_def(def);
    }
};
