// Ties an object in a solver to a scope.
#pragma once

#include "callbacks.hpp"

namespace tactus {
namespace detail {

inline void destroy(SolverState &solver, BodyId id) { tactus_destroy_body(solver.handle, id.value); }
inline void destroy(SolverState &solver, ClothId id) { tactus_destroy_cloth(solver.handle, id.value); }
inline void destroy(SolverState &solver, ColliderId id) { tactus_destroy_collider(solver.handle, id.value); }
inline void destroy(SolverState &solver, HookId id) { solver.remove_hook(id); }
inline void destroy(SolverState &solver, JointId id) { tactus_destroy_joint(solver.handle, id.value); }
inline void destroy(SolverState &solver, RagdollId id) { tactus_destroy_ragdoll(solver.handle, id.value); }
inline void destroy(SolverState &solver, VehicleId id) { tactus_destroy_vehicle(solver.handle, id.value); }

} // namespace detail

/// Destroys a body, collider, joint, ragdoll, vehicle, cloth or hook as it goes, unless that or its solver has gone
/// first. `Solver::own` makes one, and it converts to the id.
template <class IdType> class [[nodiscard]] Owned {
public:
    Owned() = default;
    Owned(Owned &&other) noexcept : solver_(std::move(other.solver_)), id_(other.release()) {}
    Owned &operator=(Owned other) noexcept {
        solver_.swap(other.solver_);
        std::swap(id_, other.id_);
        return *this;
    }
    ~Owned() {
        if (const auto solver = solver_.lock(); solver && id_) detail::destroy(*solver, id_);
    }

    IdType id() const { return id_; }
    operator IdType() const & { return id_; }
    operator IdType() const && = delete;
    /// Leaves the object to its solver.
    IdType release() { return std::exchange(id_, {}); }

private:
    friend class Solver;
    Owned(std::weak_ptr<detail::SolverState> solver, IdType id) : solver_(std::move(solver)), id_(id) {}

    std::weak_ptr<detail::SolverState> solver_;
    IdType id_;
};

} // namespace tactus
