// A solver's calls for the frame loop, its settings, rollback and saving.
#pragma once

#include "queries.hpp"

namespace tactus {
namespace detail {
class FrameCalls;
}

/// Owns a snapshot. It may outlive its solver.
class Snapshot {
public:
    Snapshot() = default;
    Snapshot(Snapshot &&other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Snapshot &operator=(Snapshot other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Snapshot() {
        if (handle_) tactus_destroy_snapshot(handle_);
    }

    const TactusSnapshot *get() const { return handle_; }
    Result<std::size_t> size() const { return detail::get<std::size_t>(tactus_get_snapshot_size, handle_); }

private:
    friend class detail::FrameCalls;
    TactusSnapshot *handle_ = nullptr;
};

namespace detail {

class FrameCalls : public QueryCalls {
public:
    Result<> update(Seconds frame) { return run(tactus_update, frame); }
    /// Gives the number of steps due.
    Result<std::uint32_t> advance_clock(Seconds frame) { return run_counting(tactus_advance_clock, frame); }
    Result<> set_leftover(Seconds leftover) { return run(tactus_set_leftover, leftover); }
    Result<> start_simulation(std::uint32_t steps) { return run(tactus_start_simulation, steps); }
    Result<> complete_simulation() { return run(tactus_complete_simulation); }
    Result<bool> is_simulation_done() const { return detail::get<bool>(tactus_is_simulation_done, handle_); }
    Result<> update_kinematics() { return run(tactus_update_kinematics); }
    /// Gives the number of steps run.
    Result<std::uint32_t> catch_up(Seconds idle) { return run_counting(tactus_catch_up, idle); }
    Result<TimeInfo> get_time() const { return get_sized<TimeInfo>(tactus_get_time, handle_); }
    Result<Profile> get_profile(ProfileSpan span = ProfileSpan::LastFrame) const {
        return get_sized<Profile>(tactus_get_profile, handle_, span);
    }

    Result<SolverDef> get_solver_def() const { return get_sized<SolverDef>(tactus_get_solver_def, handle_); }
    Result<> set_solver_def(const SolverDef &def) { return run(tactus_set_solver_def, &def); }
    Result<> set_sync_mode(SyncMode mode) { return run(tactus_set_sync_mode, mode); }
    Result<> set_step_seconds(Seconds step) { return run(tactus_set_step_seconds, step); }
    Result<> set_time_scale(double scale) { return call(tactus_set_time_scale, handle_, scale); }
    Result<> set_smoothing(Smoothing smoothing) { return call(tactus_set_smoothing, handle_, smoothing); }
    Result<Vec3> get_gravity() const { return detail::get<Vec3>(tactus_get_gravity, handle_); }
    Result<> set_gravity(Vec3 gravity) { return call(tactus_set_gravity, handle_, gravity); }
    Result<> set_observers(Span<const Position> positions, double distance) {
        return call(tactus_set_observers, handle_, positions.data(), positions.size(), distance);
    }

    Result<Snapshot> take_snapshot() {
        Snapshot snapshot;
        Result<> done = run(tactus_take_snapshot, &snapshot.handle_);
        return {std::move(done), std::move(snapshot)};
    }
    Result<> restore_snapshot(const Snapshot &snapshot) { return run(tactus_restore_snapshot, snapshot.get()); }
    Result<std::uint64_t> get_state_hash() const { return detail::get<std::uint64_t>(tactus_get_state_hash, handle_); }

    /// Gives the bytes for `Solver::load`, in `storage` if that has room.
    Result<std::vector<std::uint8_t>> save(std::vector<std::uint8_t> storage = {}) {
        return run_saving(std::move(storage), tactus_save_solver);
    }
    Result<std::vector<std::uint8_t>> save(const SaveDef &def, std::vector<std::uint8_t> storage = {}) {
        return run_saving(std::move(storage), tactus_save_solver_with, &def);
    }

protected:
    /// Makes a call in which the library may run lambdas, and then throws what they threw.
    template <class Function, class... Args> Result<> run(Function function, Args... args) {
        if (!state_) return call(function, handle_, args...);
        // A share of its own, since a lambda may move, replace or destroy this object.
        const std::shared_ptr<SolverState> state = state_;
        const SolverState::InUse in_use(*state);
        Result<> done = call(function, handle_, args...);
        if (done.ok()) state->rethrow();
        return done;
    }

private:
    template <class Function> Result<std::uint32_t> run_counting(Function function, Seconds time) {
        std::uint32_t steps = 0;
        Result<> done = run(function, time, &steps);
        return {std::move(done), steps};
    }

    /// As `run`, but a buffer that is too small is no failure.
    template <class Function, class... Args>
    Result<std::vector<std::uint8_t>> run_saving(std::vector<std::uint8_t> storage, Function function, Args... args) {
        TactusSolver *const handle = handle_;
        const std::shared_ptr<SolverState> state = state_;
        std::optional<SolverState::InUse> in_use;
        if (state) in_use.emplace(*state);
        auto bytes = saved_bytes(std::move(storage), [&](void *buffer, std::size_t capacity, std::size_t *size) {
            return function(handle, to_c(args)..., buffer, capacity, size);
        });
        if (state && bytes.ok()) state->rethrow();
        return bytes;
    }
};

} // namespace detail
} // namespace tactus
