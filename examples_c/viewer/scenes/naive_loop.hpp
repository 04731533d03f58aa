// The textbook loop, for comparison: an accumulator around a fixed step, and a blend of the last two states. It uses
// the solver as a plain stepper, so the solver never learns of frames.
#pragma once

#include "scene.hpp"

class NaiveLoop {
public:
    /// Calls `before_step(seconds)` for the game to move things.
    template <class BeforeStep>
    void run_frame(Stage &stage, tactus::Seconds frame, const Settings &settings, BeforeStep before_step) {
        tactus::SolverDef def = *stage.solver.get_solver_def();
        def.time_scale = 1;
        def.steady_steps = false;
        def.max_frame_seconds = {};
        stage.solver.set_solver_def(def);

        const tactus::Seconds step = def.step_seconds;
        accumulator_ = std::min(accumulator_ + frame * settings.time_scale, step * settings.max_steps_per_frame);
        for (; accumulator_ >= step; accumulator_ -= step) {
            before_step(float(step.count()));
            // The solver has time left over only if the other loop has just been running.
            stage.update(step - std::min(stage.solver.get_time()->leftover_seconds, step));
            previous_.swap(current_);
            current_.resize(stage.bodies().size());
            stage.solver.get_transforms(stage.bodies(), current_);
        }

        const float alpha = settings.smoothing == tactus::Smoothing::None ? 1 : float(accumulator_ / step);
        const float ahead = settings.smoothing == tactus::Smoothing::Extrapolate ? 1 : 0;
        for (std::size_t at = 0; at < current_.size(); at++) {
            const tactus::Transform &from = at < previous_.size() ? previous_[at] : current_[at];
            stage.poses[stage.bodies()[at]] = blend(from, current_[at], alpha + ahead);
        }
    }

private:
    static tactus::Transform blend(const tactus::Transform &from, const tactus::Transform &to, float share) {
        const tactus::Quat a = from.rotation, b = to.rotation;
        const float u = 1 - share, v = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -share : share;
        const tactus::Vec3 axis{u * a.x + v * b.x, u * a.y + v * b.y, u * a.z + v * b.z};
        const float w = u * a.w + v * b.w, norm = std::hypot(length(axis), w);
        return {from.position + share * (to.position - from.position),
                {axis.x / norm, axis.y / norm, axis.z / norm, w / norm}};
    }

    tactus::Seconds accumulator_{};
    std::vector<tactus::Transform> previous_, current_;
};
