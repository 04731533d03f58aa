// How failures are reported. Nothing here depends on whether exceptions are on.
#pragma once

#include "enums.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

namespace tactus {

using ErrorHandler = void (*)(Status status, const char *message);

namespace detail {
inline std::atomic<ErrorHandler> error_handler{nullptr};
}

/// Has every failing call, on any thread, call `handler` before it returns, and gives the handler before. It may log,
/// assert or throw. There is none at first.
inline ErrorHandler set_error_handler(ErrorHandler handler) { return detail::error_handler.exchange(handler); }

template <class T = void> class Result;

/// Whether a call worked. A call that failed changed nothing.
template <> class Result<void> {
public:
    Result() = default;
    Result(Status status, std::string message) : status_(status), message_(std::move(message)) {}

    bool ok() const { return status_ == Status::Ok; }
    Status status() const { return status_; }
    /// Names the function, the argument and the cause. Empty after a success.
    const std::string &message() const { return message_; }
    /// After a failure, prints the message and aborts.
    void check() const {
        if (ok()) return;
        std::fprintf(stderr, "%s\n", message_.c_str());
        std::abort();
    }

private:
    Status status_ = Status::Ok;
    std::string message_;
};

/// A value, or why there is none. It does not convert to `bool`, since `if (solver.cast_ray(...))` would read as a hit.
template <class T> class [[nodiscard]] Result : public Result<> {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Result<> outcome, T value) : Result<>(std::move(outcome)) {
        if (ok()) value_.emplace(std::move(value));
    }

    /// These `check` first. A temporary gives up its value, so that `for (auto &x : *call())` is safe.
    T &operator*() & { return check(), *value_; }
    const T &operator*() const & { return check(), *value_; }
    T operator*() && { return std::move(**this); }
    T *operator->() { return &**this; }
    const T *operator->() const { return &**this; }

    T value_or(T fallback) const & { return value_.value_or(std::move(fallback)); }
    T value_or(T fallback) && { return std::move(value_).value_or(std::move(fallback)); }

private:
    std::optional<T> value_;
};

namespace detail {

inline Result<> fail(Status status, const char *message) {
    Result<> failure(status, message);
    if (const ErrorHandler handler = error_handler.load()) handler(status, failure.message().c_str());
    return failure;
}

inline Result<> outcome(TactusStatus status) {
    return status == TACTUS_OK ? Result<>() : fail(static_cast<Status>(status), tactus_last_error());
}

/// For what the library cannot see, such as two spans of different sizes.
inline Result<> refuse(const char *message) { return fail(Status::InvalidArgument, message); }

} // namespace detail
} // namespace tactus
