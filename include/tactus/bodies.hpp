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
    /// Each body takes as many of the next `collider_defs` as `collider_counts` says, or one if that is empty.
    /// `colliders`, unless it is empty, gets their ids.
    Result<std::vector<BodyId>> create_bodies(Span<const BodyDef> body_defs, Span<const ColliderDef> collider_defs,
                                              Span<const std::uint32_t> collider_counts = {},
                                              Span<ColliderId> colliders = {}) {
        if (collider_counts.size() != 0 && collider_counts.size() != body_defs.size()) {
            return {refuse("create_bodies: `body_defs` and `collider_counts` differ in size"), {}};
        }
        if (colliders.size() != 0 && colliders.size() != collider_defs.size()) {
            return {refuse("create_bodies: `collider_defs` and `colliders` differ in size"), {}};
        }
        std::vector<BodyId> bodies(body_defs.size());
        Result<> done = call(tactus_create_bodies, handle_, body_defs.data(), body_defs.size(), collider_defs.data(),
                             collider_defs.size(), collider_counts.size() ? collider_counts.data() : nullptr,
                             bodies.data(), colliders.size() ? colliders.data() : nullptr);
        return {std::move(done), std::move(bodies)};
    }
    Result<> destroy_bodies(Span<const BodyId> bodies) {
        return call(tactus_destroy_bodies, handle_, bodies.data(), bodies.size());
    }
    Result<> sleep_bodies(Span<const BodyId> bodies) {
        return call(tactus_sleep_bodies, handle_, bodies.data(), bodies.size());
    }
    /// Gives the piece.
    Result<BodyId> split_body(BodyId body, Span<const ColliderId> colliders) {
        return detail::get<BodyId>(tactus_split_body, handle_, body, colliders.data(), colliders.size());
    }
    Result<> ignore_collisions(BodyId body_a, BodyId body_b, bool ignore = true) {
        return call(tactus_ignore_collisions, handle_, body_a, body_b, Flag(ignore));
    }
    Result<bool> are_collisions_ignored(BodyId body_a, BodyId body_b) const {
        return detail::get<bool>(tactus_are_collisions_ignored, handle_, body_a, body_b);
    }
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

    Result<> set_volume_def(ColliderId collider, const VolumeDef &def) {
        return call(tactus_set_volume_def, handle_, collider, &def);
    }
    Result<VolumeDef> get_volume_def(ColliderId collider) const {
        return get_sized<VolumeDef>(tactus_get_volume_def, handle_, collider);
    }
    Result<bool> has_volume(ColliderId collider) const {
        return detail::get<bool>(tactus_has_volume, handle_, collider);
    }
    Result<> clear_volume(ColliderId collider) { return call(tactus_clear_volume, handle_, collider); }
};

} // namespace detail
} // namespace tactus
