// A solver's calls for poses, velocities, forces, attachments and characters.
#pragma once

#include "bodies.hpp"
#include "reports.hpp"

namespace tactus {

struct Attachment {
    BodyId parent;
    Transform offset;
};

namespace detail {

class MotionCalls : public BodyCalls {
public:
    Result<Transform> get_transform(BodyId body) const {
        return detail::get<Transform>(tactus_get_transform, handle_, body);
    }
    Result<> get_transforms(Span<const BodyId> bodies, Span<Transform> transforms) const {
        if (bodies.size() != transforms.size()) {
            return refuse("get_transforms: `bodies` and `transforms` differ in size");
        }
        return call(tactus_get_transforms, handle_, bodies.data(), bodies.size(), transforms.data());
    }
    Result<> teleport_body(BodyId body, const Transform &transform) {
        return call(tactus_teleport_body, handle_, body, transform);
    }
    Result<> teleport_assembly(BodyId body, const Transform &transform) {
        return call(tactus_teleport_assembly, handle_, body, transform);
    }
    Result<> shift_origin(Position translation) { return call(tactus_shift_origin, handle_, translation); }
    Result<> shift_body(BodyId body, Position translation) {
        return call(tactus_shift_body, handle_, body, translation);
    }
    Result<> set_position_axes(BodyId body, Position position, Axes axes) {
        return call(tactus_set_position_axes, handle_, body, position, axes);
    }
    Result<> set_rotation(BodyId body, Quat rotation) {
        return call(tactus_set_rotation, handle_, body, rotation);
    }

    Result<Vec3> get_linear_velocity(BodyId body) const {
        return detail::get<Vec3>(tactus_get_linear_velocity, handle_, body);
    }
    Result<> set_linear_velocity(BodyId body, Vec3 velocity) {
        return call(tactus_set_linear_velocity, handle_, body, velocity);
    }
    Result<> set_linear_velocity_axes(BodyId body, Vec3 velocity, Axes axes) {
        return call(tactus_set_linear_velocity_axes, handle_, body, velocity, axes);
    }
    Result<Vec3> get_angular_velocity(BodyId body) const {
        return detail::get<Vec3>(tactus_get_angular_velocity, handle_, body);
    }
    Result<> set_angular_velocity(BodyId body, Vec3 velocity) {
        return call(tactus_set_angular_velocity, handle_, body, velocity);
    }
    Result<> set_angular_velocity_axes(BodyId body, Vec3 velocity, Axes axes) {
        return call(tactus_set_angular_velocity_axes, handle_, body, velocity, axes);
    }
    Result<Vec3> get_point_velocity(BodyId body, Position point) const {
        return detail::get<Vec3>(tactus_get_point_velocity, handle_, body, point);
    }

    Result<> apply_force(BodyId body, Vec3 force) { return call(tactus_apply_force, handle_, body, force); }
    Result<> apply_force_at_point(BodyId body, Vec3 force, Position point) {
        return call(tactus_apply_force_at_point, handle_, body, force, point);
    }
    Result<> apply_torque(BodyId body, Vec3 torque) { return call(tactus_apply_torque, handle_, body, torque); }
    Result<> apply_impulse(BodyId body, Vec3 impulse) {
        return call(tactus_apply_impulse, handle_, body, impulse);
    }
    Result<> apply_impulse_at_point(BodyId body, Vec3 impulse, Position point) {
        return call(tactus_apply_impulse_at_point, handle_, body, impulse, point);
    }
    Result<> apply_angular_impulse(BodyId body, Vec3 impulse) {
        return call(tactus_apply_angular_impulse, handle_, body, impulse);
    }

    Result<> move_kinematic(BodyId body, const Transform &transform) {
        return call(tactus_move_kinematic, handle_, body, transform);
    }
    Result<> move_kinematics(Span<const BodyId> bodies, Span<const Transform> transforms) {
        if (bodies.size() != transforms.size()) {
            return refuse("move_kinematics: `bodies` and `transforms` differ in size");
        }
        return call(tactus_move_kinematics, handle_, bodies.data(), transforms.data(), bodies.size());
    }
    Result<> attach_body(BodyId child, BodyId parent, const Transform &offset = {}) {
        return call(tactus_attach_body, handle_, child, parent, offset);
    }
    Result<> detach_body(BodyId child) { return call(tactus_detach_body, handle_, child); }
    Result<Attachment> get_attachment(BodyId child) const {
        Attachment attachment;
        Result<> done = call(tactus_get_attachment, handle_, child, &attachment.parent, &attachment.offset);
        return {std::move(done), attachment};
    }

    Result<> grip_body(BodyId body, const GripDef &def) { return call(tactus_grip_body, handle_, body, &def); }
    Result<GripDef> get_grip_def(BodyId body) const { return get_sized<GripDef>(tactus_get_grip_def, handle_, body); }
    Result<> drop_body(BodyId body) { return call(tactus_drop_body, handle_, body); }
    Result<> throw_body(BodyId body, Vec3 velocity, Vec3 spin = {}) {
        return call(tactus_throw_body, handle_, body, velocity, spin);
    }

    Result<BodyId> create_character(const CharacterDef &def = {}) {
        return detail::get<BodyId>(tactus_create_character, handle_, &def);
    }
    /// The velocity holds until the next call. Tactus adds gravity, and the jump if the character is on the ground.
    Result<> steer_character(BodyId character, Vec3 velocity, float jump_speed = 0) {
        return call(tactus_steer_character, handle_, character, velocity, jump_speed);
    }
    Result<> move_character(BodyId character, Vec3 displacement) {
        return call(tactus_move_character, handle_, character, displacement);
    }
    Result<> turn_character(BodyId character, Quat rotation) {
        return call(tactus_turn_character, handle_, character, rotation);
    }
    /// Gives whether there was room.
    Result<bool> resize_character(BodyId character, float radius, float height) {
        return detail::get<bool>(tactus_resize_character, handle_, character, radius, height);
    }
    /// `get_attachment` reads the seat back.
    Result<> seat_character(BodyId character, BodyId body, const Transform &offset = {}) {
        return call(tactus_seat_character, handle_, character, body, offset);
    }
    /// `offset` is in the frame of the body that it sits in. Gives whether there was room.
    Result<bool> unseat_character(BodyId character, const Transform &offset) {
        return detail::get<bool>(tactus_unseat_character, handle_, character, offset);
    }
    Result<CharacterDef> get_character_def(BodyId character) const {
        return get_sized<CharacterDef>(tactus_get_character_def, handle_, character);
    }
    Result<> set_character_def(BodyId character, const CharacterDef &def) {
        return call(tactus_set_character_def, handle_, character, &def);
    }
    Result<CharacterState> get_character_state(BodyId character) const {
        return get_sized<CharacterState>(tactus_get_character_state, handle_, character);
    }
    Result<std::vector<Hit>> get_character_hits(BodyId character, std::vector<Hit> storage = {}) const {
        return list_sized(std::move(storage), tactus_get_character_hits, handle_, character);
    }
};

} // namespace detail
} // namespace tactus
