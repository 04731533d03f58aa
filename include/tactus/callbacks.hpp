// Keeps a solver's lambdas alive for as long as the library may call them, and their exceptions out of the library.
#pragma once

#include "convert.hpp"

#include <exception>
#include <map>
#include <memory>
#include <mutex>

namespace tactus {

class Solver;

namespace detail {

/// Any `Callback`.
using Closure = std::shared_ptr<void>;

/// What stays in place when a `Solver` is moved.
class SolverState {
public:
    TactusSolver *handle = nullptr;
    /// Null once a lambda has destroyed the `Solver` under a call that is still running.
    Solver *owner = nullptr;
    Closure submit_job, clock, log, zones;

    // The lambdas outlive this, since the steps that it waits for may call them.
    ~SolverState() {
        if (handle) tactus_destroy_solver(handle);
    }

    /// While one exists, removed lambdas are kept: a hook can remove itself, or be removed by another thread.
    class InUse {
    public:
        explicit InUse(SolverState &state) : state_(state) {
            const std::lock_guard<std::mutex> lock(state_.mutex_);
            state_.users_++;
        }
        InUse(const InUse &) = delete;
        InUse &operator=(const InUse &) = delete;
        ~InUse() {
            // Declared first, since a lambda's captures may call the solver as they are destroyed.
            std::vector<Closure> unused;
            const std::lock_guard<std::mutex> lock(state_.mutex_);
            if (--state_.users_ == 0) unused.swap(state_.retired_);
        }

    private:
        SolverState &state_;
    };

    void keep_hook(HookId id, Closure hook) {
        const std::lock_guard<std::mutex> lock(mutex_);
        hooks_[id] = std::move(hook);
    }

    TactusStatus remove_hook(HookId id) {
        const InUse in_use(*this);
        const TactusStatus status = tactus_remove_hook(handle, id.value);
        if (status != TACTUS_OK) return status;
        const std::lock_guard<std::mutex> lock(mutex_);
        if (auto hook = hooks_.extract(id)) retired_.push_back(std::move(hook.mapped()));
        return status;
    }

    /// Puts `closure` in `slot` if `install` succeeds in giving it to the library.
    template <class Install> TactusStatus replace(Closure &slot, Closure closure, Install install) {
        const InUse in_use(*this);
        // Held throughout, so that the slot and the library agree on which of two threads came last.
        const std::lock_guard<std::recursive_mutex> replacing(replacing_);
        const TactusStatus status = install(closure.get());
        if (status != TACTUS_OK) return status;
        const std::lock_guard<std::mutex> lock(mutex_);
        retired_.push_back(std::exchange(slot, std::move(closure)));
        return status;
    }

    void keep_exception(std::exception_ptr exception) {
        const std::lock_guard<std::mutex> lock(mutex_);
        if (!exception_) exception_ = std::move(exception);
    }

    /// Throws the first exception that a lambda has thrown since the last time.
    void rethrow() {
        std::unique_lock<std::mutex> lock(mutex_);
        const std::exception_ptr exception = std::exchange(exception_, nullptr);
        lock.unlock();
        if (exception) std::rethrow_exception(exception);
    }

private:
    std::mutex mutex_;
    std::recursive_mutex replacing_;
    std::size_t users_ = 0;
    std::exception_ptr exception_;
    std::vector<Closure> retired_;
    std::map<HookId, Closure> hooks_;
};

/// A lambda behind a `user_data` pointer.
template <class Function> struct Callback {
    SolverState *state;
    Function function;

    static Closure make(SolverState &state, Function function) {
        return std::make_shared<Callback>(Callback{&state, std::move(function)});
    }

    /// Calls `body(function, state)`.
    template <class Body> static void run(void *user_data, Body body) noexcept {
        Callback &self = *static_cast<Callback *>(user_data);
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        try {
            body(self.function, *self.state);
        } catch (...) {
            self.state->keep_exception(std::current_exception());
        }
#else
        body(self.function, *self.state);
#endif
    }

    /// `run` for a lambda that can be removed while it runs. Not for workers: the last user destroys what was removed,
    /// and captures expect that on the host's thread.
    template <class Body> static void run_removable(void *user_data, Body body) noexcept {
        const SolverState::InUse in_use(*static_cast<Callback *>(user_data)->state);
        run(user_data, body);
    }
};

/// The first of the classes that add up to `Solver`.
class SolverHandle {
public:
    /// For calls to tactus.h. Null after a move.
    TactusSolver *get() { return handle_; }
    const TactusSolver *get() const { return handle_; }

protected:
    ~SolverHandle() = default;

    TactusSolver *handle_ = nullptr;
    std::shared_ptr<SolverState> state_;
};

} // namespace detail
} // namespace tactus
