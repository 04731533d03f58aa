// The solver: its lifetime and its lambdas. Its other calls are in the files that this one includes.
#pragma once

#include "frame.hpp"
#include "owned.hpp"

namespace tactus {

/// The library's version, as `major << 16 | minor << 8 | patch`.
inline std::uint32_t version() { return tactus_version(); }

/// Blocks can outlive any scope, so this takes functions and not lambdas with captures. They must not throw.
inline Result<> set_allocator(void *(*allocate)(std::size_t size, std::size_t alignment, void *user_data) noexcept,
                              void (*deallocate)(void *block, std::size_t size, std::size_t alignment,
                                                 void *user_data) noexcept,
                              void *user_data = nullptr) {
    return detail::outcome(tactus_set_allocator(allocate, deallocate, user_data));
}

/// A piece of the library's work, for the host's job system. Call it once, on any thread.
struct Job {
    TactusJob function;
    void *data;

    void operator()() const { function(data); }
};

/// Owns a world. `const` calls run side by side. A call that lists things takes a vector as its last argument, whose
/// memory it reuses.
///
/// The solver owns the lambdas that it is given. If one throws, the library carries on, and the frame-loop call throws
/// the first such exception as it returns.
class Solver : public detail::FrameCalls {
public:
    /// `submit_job(Job)` and `Seconds clock()` take the place of the fields of `def`, unless they are null. A clock
    /// that throws ends the program.
    template <class SubmitJob = std::nullptr_t, class Clock = std::nullptr_t>
    static Result<Solver> create(const SolverDef &def = {}, SubmitJob submit_job = nullptr, Clock clock = nullptr) {
        return make(def, std::move(submit_job), std::move(clock), tactus_create_solver);
    }

    /// From what `save` gave. Of `def`, only what belongs to the process is used, such as the threads.
    static Result<Solver> load(Bytes bytes, const SolverDef &def = {}) {
        return make(def, nullptr, nullptr, [&](const TactusSolverDef *process, TactusSolver **solver) {
            return tactus_load_solver(bytes.data, bytes.size, process, solver);
        });
    }
    template <class SubmitJob = std::nullptr_t, class Clock = std::nullptr_t>
    static Result<Solver> load(Bytes bytes, const SolverDef &def, const LoadDef &options,
                               SubmitJob submit_job = nullptr, Clock clock = nullptr) {
        const auto load_with = [&](const TactusSolverDef *process, TactusSolver **solver) {
            return tactus_load_solver_with(bytes.data, bytes.size, process, detail::to_c(&options), solver);
        };
        return make(def, std::move(submit_job), std::move(clock), load_with);
    }

    Solver(Solver &&other) noexcept { adopt(other.adopt(nullptr)); }
    Solver &operator=(Solver &&other) noexcept {
        adopt(other.adopt(nullptr));
        return *this;
    }
    ~Solver() { adopt(nullptr); }

    template <class Kind> Owned<Id<Kind>> own(Id<Kind> id) { return {state_, id}; }

    /// Runs `hook(Solver &, std::uint64_t step, Seconds step_length)` once for each step.
    template <class Hook> Result<HookId> add_hook(HookPhase phase, std::int32_t order, Hook hook) {
        if (!state_) return {moved_from(), {}};
        detail::Closure closure = detail::Callback<Hook>::make(*state_, std::move(hook));
        const TactusStepHook enter = [](TactusSolver *, std::uint64_t step, double seconds, void *data) noexcept {
            detail::Callback<Hook>::run_removable(data, [&](Hook &function, detail::SolverState &state) {
                if (state.owner) function(*state.owner, step, Seconds(seconds));
            });
        };
        Result<HookId> id = detail::get<HookId>(tactus_add_hook, handle_, phase, order, enter, closure.get());
        if (id.ok()) state_->keep_hook(*id, std::move(closure));
        return id;
    }
    template <class Hook> Result<HookId> add_hook(HookPhase phase, Hook hook) {
        return add_hook(phase, 0, std::move(hook));
    }
    /// The lambda is destroyed at once or, during a frame-loop call, as that returns.
    Result<> remove_hook(HookId hook) { return state_ ? detail::outcome(state_->remove_hook(hook)) : moved_from(); }

    /// Sends warnings to `log(Warning, const char *message)`.
    template <class Log> Result<> set_log_callback(Log log) {
        if (!state_) return moved_from();
        const TactusLogCallback enter = [](std::uint32_t warning, const char *message, void *data) noexcept {
            detail::Callback<Log>::run_removable(data, [&](Log &to, detail::SolverState &state) {
                if (state.owner) to(static_cast<Warning>(warning), message);
            });
        };
        return set_log(enter, detail::Callback<Log>::make(*state_, std::move(log)));
    }
    Result<> set_log_callback(std::nullptr_t) { return state_ ? set_log(nullptr, nullptr) : moved_from(); }

    /// Has `begin(const char *name)` and `end(const char *name)` mark each stage, on the thread that runs it.
    template <class Begin, class End> Result<> set_zone_callbacks(Begin begin, End end) {
        if (!state_) return moved_from();
        using Zones = detail::Callback<std::pair<Begin, End>>;
        const TactusZoneCallback enter = [](const char *name, void *data) noexcept {
            Zones::run(data, [&](auto &pair, auto &) { pair.first(name); });
        };
        const TactusZoneCallback leave = [](const char *name, void *data) noexcept {
            Zones::run(data, [&](auto &pair, auto &) { pair.second(name); });
        };
        return set_zones(enter, leave, Zones::make(*state_, {std::move(begin), std::move(end)}));
    }
    Result<> set_zone_callbacks(std::nullptr_t, std::nullptr_t) {
        return state_ ? set_zones(nullptr, nullptr, nullptr) : moved_from();
    }

private:
    explicit Solver(std::shared_ptr<detail::SolverState> state) { adopt(std::move(state)); }

    template <class SubmitJob, class Clock, class Function>
    static Result<Solver> make(SolverDef def, [[maybe_unused]] SubmitJob submit_job, [[maybe_unused]] Clock clock,
                               Function function) {
        auto state = std::make_shared<detail::SolverState>();
        if constexpr (!std::is_null_pointer_v<SubmitJob>) {
            state->submit_job = detail::Callback<SubmitJob>::make(*state, std::move(submit_job));
            def.job_user_data = state->submit_job.get();
            def.submit_job = [](TactusJob job, void *data, void *closure) noexcept {
                detail::Callback<SubmitJob>::run(closure, [&](auto &submit, auto &) { submit(Job{job, data}); });
            };
        }
        if constexpr (!std::is_null_pointer_v<Clock>) {
            state->clock = std::make_shared<Clock>(std::move(clock));
            def.clock_user_data = state->clock.get();
            def.clock = [](void *closure) noexcept { return Seconds((*static_cast<Clock *>(closure))()).count(); };
        }
        Result<> done = detail::call(function, &def, &state->handle);
        return {std::move(done), Solver(std::move(state))};
    }

    /// Gives the state that it had.
    std::shared_ptr<detail::SolverState> adopt(std::shared_ptr<detail::SolverState> state) {
        handle_ = state ? state->handle : nullptr;
        if (state_) state_->owner = nullptr;
        if (state) state->owner = this;
        return std::exchange(state_, std::move(state));
    }

    static Result<> moved_from() { return detail::refuse("the solver has been moved from"); }

    Result<> set_log(TactusLogCallback log, detail::Closure closure) {
        const auto install = [&](void *data) { return tactus_set_log_callback(handle_, log, data); };
        return detail::outcome(state_->replace(state_->log, std::move(closure), install));
    }

    Result<> set_zones(TactusZoneCallback begin, TactusZoneCallback end, detail::Closure closure) {
        const auto install = [&](void *data) { return tactus_set_zone_callbacks(handle_, begin, end, data); };
        return run([&](TactusSolver *) { return state_->replace(state_->zones, std::move(closure), install); });
    }
};

} // namespace tactus
