// What the controls choose. It lasts from one scene to the next.
#pragma once

#include <tactus.hpp>

inline constexpr const char *vehicle_names[] = {"car", "motorcycle", "tank", "trailer"};

struct Settings {
    using Milliseconds = std::chrono::duration<double, std::milli>;
    /// A value of `scene`.
    static constexpr int from_file = -1;

    /// Where worlds are saved, and opened from.
    std::string file = "scene.tactus";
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

    void read_from(const tactus::Solver &solver) {
        const tactus::SolverDef def = *solver.get_solver_def();
        sync_mode = def.sync_mode;
        smoothing = def.smoothing;
        step_ms = float(Milliseconds(def.step_seconds).count());
        time_scale = float(def.time_scale);
        steady_steps = def.steady_steps;
        max_steps_per_frame = int(def.max_steps_per_frame);
        budget_ms = float(Milliseconds(def.budget_seconds).count());
        max_frame_ms = float(Milliseconds(def.max_frame_seconds).count());
        missed_step_lifetime = float(def.missed_step_lifetime.count());
    }

    /// A number is left as it is if its slider has not moved from it, so that a saved world keeps its exact step.
    void apply_to(tactus::Solver &solver) const {
        const auto set = [](tactus::Seconds &time, auto wanted) {
            if (float(decltype(wanted)(time).count()) != float(wanted.count())) time = wanted;
        };
        tactus::SolverDef def = *solver.get_solver_def();
        def.sync_mode = sync_mode;
        def.smoothing = smoothing;
        set(def.step_seconds, Milliseconds(step_ms));
        if (float(def.time_scale) != time_scale) def.time_scale = time_scale;
        def.steady_steps = steady_steps;
        def.max_steps_per_frame = std::uint32_t(max_steps_per_frame);
        set(def.budget_seconds, Milliseconds(budget_ms));
        set(def.max_frame_seconds, Milliseconds(max_frame_ms));
        set(def.missed_step_lifetime, tactus::Seconds(missed_step_lifetime));
        solver.set_solver_def(def);
    }
};
