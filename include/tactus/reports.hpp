// What the library gives back. Each has the layout of its struct in tactus.h, which describes the fields.
#pragma once

#include "convert.hpp"

namespace tactus {

struct TimeInfo {
    using C = TactusTimeInfo;
    std::uint64_t completed_steps;
    Seconds simulation_seconds, target_seconds, display_seconds, leftover_seconds, missed_seconds, dropped_seconds;
    Seconds forgiven_seconds;
    double alpha;
    Seconds running_seconds;
};

struct Profile {
    using C = TactusProfile;
    Seconds simulation_seconds, collision_seconds, response_seconds, integration_seconds, cloth_seconds;
    Seconds other_seconds, kinematic_seconds, hand_over_seconds, wait_seconds, publish_seconds;
    std::uint64_t memory_bytes;
    std::uint32_t step_count, awake_body_count, asleep_body_count, out_of_range_body_count, contact_count;
    std::uint32_t island_count, joint_count;
    SimdLevel simd_level;
    std::uint32_t thread_count;
    std::uint32_t padding;
};

struct Event {
    using C = TactusEvent;
    EventKind kind;
    std::uint32_t padding;
    std::uint64_t step;
    BodyId body_a, body_b;
    ColliderId collider_a, collider_b;
    std::uint64_t user_data_a, user_data_b;
    Position point;
    Vec3 normal;
    float speed, impulse;
    std::uint32_t padding_2;
    JointId joint;
    float force, torque;
    std::uint32_t part_a, part_b;
};

struct Contact {
    using C = TactusContact;
    BodyId body_a, body_b;
    ColliderId collider_a, collider_b;
    std::uint64_t user_data_a, user_data_b;
    Position point;
    Vec3 normal;
    float depth;
    Vec3 relative_velocity;
    float impulse, friction, restitution;
    std::uint32_t part_a, part_b;
};

struct Hit {
    using C = TactusHit;
    BodyId body;
    ColliderId collider;
    Position point;
    Vec3 normal;
    float fraction;
    std::uint64_t user_data;
    std::uint32_t part;
    std::uint32_t padding;

    explicit operator bool() const { return static_cast<bool>(body); }
};

struct Overlap {
    using C = TactusOverlap;
    BodyId body;
    ColliderId collider;
    std::uint64_t user_data;
};

struct ClosestPoint {
    using C = TactusClosestPoint;
    BodyId body;
    ColliderId collider;
    Position point;
    Vec3 normal;
    float distance;
    std::uint64_t user_data;
    std::uint32_t part;
    std::uint32_t padding;

    explicit operator bool() const { return static_cast<bool>(body); }
};

struct CharacterState {
    using C = TactusCharacterState;
    GroundState ground_state;
    Flag is_crushed;
    BodyId ground_body;
    ColliderId ground_collider;
    Position ground_point;
    Vec3 ground_normal, ground_velocity;
    std::uint32_t ground_part;
    std::uint32_t padding;
};

struct JointState {
    using C = TactusJointState;
    Vec3 translation, angles, linear_velocity, angular_velocity, force, torque;
};

struct DebugLine {
    using C = TactusDebugLine;
    Vec3 start, end;
    std::uint32_t color;
};

} // namespace tactus
