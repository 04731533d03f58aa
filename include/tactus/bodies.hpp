// A solver's calls for bodies and colliders.
#pragma once

#include "callbacks.hpp"
#include "defs.hpp"
#include "shape.hpp"

namespace tactus {
namespace detail {

class BodyCalls : public SolverHandle {
public:
    Result<BodyId> create_body(const BodyDef &def = {}) {
        return detail::get<BodyId>(tactus_create_body, handle_, &def);
    }
    /// Makes a body with one collider, or neither.
    Result<BodyId> create_body(const BodyDef &def, const ColliderDef &collider) {
        BodyId body;
        TactusStatus status = tactus_create_body(handle_, to_c(&def), &body.value);
        if (status == TACTUS_OK) status = tactus_create_collider(handle_, body.value, to_c(&collider), nullptr);
        if (status != TACTUS_OK && body) tactus_destroy_body(handle_, body.value);
        return {outcome(status), body};
    }
    Result<BodyId> create_body(const BodyDef &def, ShapeRef shape) { return create_body(def, ColliderDef(shape.id)); }
    Result<> destroy_body(BodyId body) { return call(tactus_destroy_body, handle_, body); }
    Result<bool> is_body_valid(BodyId body) const { return detail::get<bool>(tactus_is_body_valid, handle_, body); }
    Result<std::vector<BodyId>> get_bodies(std::vector<BodyId> storage = {}) const {
        return list(std::move(storage), tactus_get_bodies, handle_);
    }
    Result<BodyDef> get_body_def(BodyId body) const {
        return get_sized<BodyDef>(tactus_get_body_def, handle_, body);
    }
    Result<> set_body_def(BodyId body, const BodyDef &def) {
        return call(tactus_set_body_def, handle_, body, &def);
    }
    Result<BodyKind> get_body_kind(BodyId body) const {
        return detail::get<BodyKind>(tactus_get_body_kind, handle_, body);
    }
    Result<> set_body_kind(BodyId body, BodyKind kind) {
        return call(tactus_set_body_kind, handle_, body, kind);
    }
    Result<std::uint64_t> get_body_user_data(BodyId body) const {
        return detail::get<std::uint64_t>(tactus_get_body_user_data, handle_, body);
    }
    Result<> set_body_user_data(BodyId body, std::uint64_t user_data) {
        return call(tactus_set_body_user_data, handle_, body, user_data);
    }
    Result<> set_body_enabled(BodyId body, bool enabled) {
        return call(tactus_set_body_enabled, handle_, body, Flag(enabled));
    }
    Result<> set_body_smoothing(BodyId body, Smoothing smoothing) {
        return call(tactus_set_body_smoothing, handle_, body, smoothing);
    }
    Result<> set_gravity_scale(BodyId body, float scale) {
        return call(tactus_set_gravity_scale, handle_, body, scale);
    }
    Result<> set_damping(BodyId body, float linear, float angular) {
        return call(tactus_set_damping, handle_, body, linear, angular);
    }
    Result<Activity> get_body_activity(BodyId body) const {
        return detail::get<Activity>(tactus_get_body_activity, handle_, body);
    }
    Result<> wake_body(BodyId body) { return call(tactus_wake_body, handle_, body); }
    Result<> sleep_body(BodyId body) { return call(tactus_sleep_body, handle_, body); }

    Result<float> get_mass(BodyId body) const { return detail::get<float>(tactus_get_mass, handle_, body); }
    Result<> set_mass(BodyId body, float mass) { return call(tactus_set_mass, handle_, body, mass); }
    Result<MassDef> get_mass_def(BodyId body) const {
        return get_sized<MassDef>(tactus_get_mass_def, handle_, body);
    }
    Result<> set_mass_def(BodyId body, const MassDef &def) {
        return call(tactus_set_mass_def, handle_, body, &def);
    }

    Result<ColliderId> create_collider(BodyId body, const ColliderDef &def) {
        return detail::get<ColliderId>(tactus_create_collider, handle_, body, &def);
    }
    Result<ColliderId> create_collider(BodyId body, ShapeRef shape) {
        return create_collider(body, ColliderDef(shape.id));
    }
    Result<> destroy_collider(ColliderId collider) { return call(tactus_destroy_collider, handle_, collider); }
    Result<ColliderDef> get_collider_def(ColliderId collider) const {
        return get_sized<ColliderDef>(tactus_get_collider_def, handle_, collider);
    }
    Result<> set_collider_def(ColliderId collider, const ColliderDef &def) {
        return call(tactus_set_collider_def, handle_, collider, &def);
    }
    Result<BodyId> get_collider_body(ColliderId collider) const {
        return detail::get<BodyId>(tactus_get_collider_body, handle_, collider);
    }
    Result<Shape> create_shape_from_collider(ColliderId collider) const {
        ShapeId id;
        Result<> done = call(tactus_create_shape_from_collider, handle_, collider, &id);
        return {std::move(done), Shape(id)};
    }
    Result<Bounds> get_collider_bounds(ColliderId collider) const {
        return detail::get<Bounds>(tactus_get_collider_bounds, handle_, collider);
    }
    Result<Bounds> get_body_bounds(BodyId body) const {
        return detail::get<Bounds>(tactus_get_body_bounds, handle_, body);
    }
    Result<std::vector<ColliderId>> get_body_colliders(BodyId body, std::vector<ColliderId> storage = {}) const {
        return list(std::move(storage), tactus_get_body_colliders, handle_, body);
    }
};

} // namespace detail
} // namespace tactus
