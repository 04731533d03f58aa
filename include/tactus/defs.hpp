// Definitions. Each starts with the library's defaults, and has the layout of its struct in tactus.h, which describes
// the fields.
#pragma once

#include "convert.hpp"

namespace tactus {

namespace detail {
/// Indices that do not come in threes count as none, which the library refuses.
inline std::size_t count_triangles(Span<const std::uint32_t> indices) {
    return indices.size() % 3 == 0 ? indices.size() / 3 : 0;
}
} // namespace detail

struct SolverDef {
    using C = TactusSolverDef;
    std::uint32_t size;
    SyncMode sync_mode;
    Smoothing smoothing;
    std::uint32_t max_steps_per_frame;
    Seconds step_seconds, budget_seconds, missed_step_lifetime;
    Vec3 gravity;
    std::uint32_t thread_count;
    Flag enable_sleep, enable_continuous;
    Seconds max_frame_seconds;
    double time_scale;
    std::uint64_t seed;
    Flag steady_steps;
    SimdLevel max_simd_level;
    std::uint32_t sub_steps, joint_iterations;
    float contact_margin, allowed_penetration, max_push_speed, restitution_threshold, impact_threshold;
    float sleep_speed;
    std::chrono::duration<float> sleep_seconds;
    Flag report_all_contacts;
    std::uint32_t max_events;
    std::uint32_t padding;
    TactusClock clock;
    void *clock_user_data;
    TactusSubmitJob submit_job;
    void *job_user_data;

    SolverDef() { tactus_solver_def_init(detail::to_c(this), sizeof *this); }
};

struct BodyDef {
    using C = TactusBodyDef;
    std::uint32_t size;
    BodyKind kind;
    Transform transform;
    Vec3 linear_velocity, angular_velocity;
    Flag is_bullet, is_enabled;
    std::uint64_t user_data;
    float mass, gravity_scale, linear_damping, angular_damping;
    Axes locked_linear_axes, locked_angular_axes;
    float sleep_speed, wake_impulse;
    Flag report_sleep, always_simulate;
    Smoothing smoothing;
    std::uint32_t padding;

    BodyDef() { tactus_body_def_init(detail::to_c(this), sizeof *this); }
    explicit BodyDef(BodyKind body_kind, const Transform &at = {}) : BodyDef() {
        kind = body_kind;
        transform = at;
    }
};

struct MassDef {
    using C = TactusMassDef;
    std::uint32_t size;
    float mass;
    Vec3 center, inertia, off_diagonal_inertia;
    std::uint32_t padding;

    MassDef() { tactus_mass_def_init(detail::to_c(this), sizeof *this); }
};

struct ColliderDef {
    using C = TactusColliderDef;
    std::uint32_t size;
    std::uint32_t padding;
    ShapeId shape;
    Transform offset;
    float density, friction, restitution;
    Flag is_sensor, report_contacts;
    std::uint32_t layers, mask, group;
    std::uint64_t user_data;

    ColliderDef() { tactus_collider_def_init(detail::to_c(this), sizeof *this); }
    explicit ColliderDef(ShapeId collider_shape) : ColliderDef() { shape = collider_shape; }
};

struct CharacterDef {
    using C = TactusCharacterDef;
    std::uint32_t size;
    std::uint32_t padding;
    Position position;
    float radius, height, step_height, max_slope, snap_distance;
    Vec3 up;
    float mass, push_force;
    std::uint32_t layers, mask, group;
    std::uint32_t padding_2;
    std::uint64_t user_data;

    CharacterDef() { tactus_character_def_init(detail::to_c(this), sizeof *this); }
    explicit CharacterDef(Position feet) : CharacterDef() { position = feet; }
};

struct JointDef {
    using C = TactusJointDef;
    std::uint32_t size;
    JointKind kind;
    BodyId body_a, body_b;
    Transform frame_a, frame_b;
    float swing_limit_y, swing_limit_z, break_force, break_torque;
    Flag collide_connected, is_enabled;
    std::uint64_t user_data;

    JointDef() { tactus_joint_def_init(detail::to_c(this), sizeof *this); }
    /// Either body may be `{}`, which is the world.
    JointDef(JointKind joint_kind, BodyId a, BodyId b) : JointDef() {
        kind = joint_kind;
        body_a = a;
        body_b = b;
    }
};

struct JointAxisDef {
    using C = TactusJointAxisDef;
    std::uint32_t size;
    float lower, upper, motor_speed, max_motor_force, spring_target, spring_hertz, spring_damping_ratio;
    float spring_stiffness, spring_damping, max_spring_force;

    JointAxisDef() { tactus_joint_axis_def_init(detail::to_c(this), sizeof *this); }
};

struct BoneDef {
    using C = TactusBoneDef;
    std::uint32_t size;
    std::uint32_t parent;
    Transform transform;
    ShapeId shape;
    Transform shape_offset;
    float mass;
    JointKind joint_kind;
    Quat joint_rotation;
    float twist_lower, twist_upper, swing_limit_y, swing_limit_z, friction_torque;
    std::uint32_t padding;
    std::uint64_t user_data;

    BoneDef() { tactus_bone_def_init(detail::to_c(this), sizeof *this); }
};

struct RagdollDef {
    using C = TactusRagdollDef;
    std::uint32_t size;
    RagdollMode mode;
    Transform transform;
    const BoneDef *bones;
    std::size_t bone_count;
    float friction;
    std::uint32_t layers, mask, group;
    Flag report_contacts;
    float drive_hertz, drive_damping_ratio, max_drive_torque;

    RagdollDef() { tactus_ragdoll_def_init(detail::to_c(this), sizeof *this); }
    /// Points at the array, which must last until the ragdoll is made.
    explicit RagdollDef(LastingSpan<BoneDef> skeleton) : RagdollDef() {
        bones = skeleton.data();
        bone_count = skeleton.size();
    }
};

struct ClothDef {
    using C = TactusClothDef;
    std::uint32_t size;
    float weld_distance;
    Transform transform;
    const Vec3 *vertices;
    const std::uint32_t *indices;
    std::size_t vertex_count, triangle_count;
    std::uint64_t user_data;
    float density, stretch_compliance, shear_compliance, bend_compliance, tether_scale, damping, drag, lift;
    Vec3 wind;
    float thickness, friction, self_collision_distance, gravity_scale, max_acceleration, max_turn_speed;
    float sub_step_rate;
    std::uint32_t layers, mask;
    Flag pushes_bodies, always_simulate;

    ClothDef() { tactus_cloth_def_init(detail::to_c(this), sizeof *this); }
    /// Points at the two arrays, which must last until the cloth is made.
    ClothDef(LastingSpan<Vec3> rest_vertices, LastingSpan<std::uint32_t> triangle_indices) : ClothDef() {
        vertices = rest_vertices.data();
        vertex_count = rest_vertices.size();
        indices = triangle_indices.data();
        triangle_count = detail::count_triangles(triangle_indices);
    }
};

struct MeshDef {
    using C = TactusMeshDef;
    std::uint32_t size;
    std::uint32_t index_size;
    const void *vertices;
    std::size_t vertex_count, vertex_stride;
    const void *indices;
    std::size_t triangle_count;
    const Material *materials;
    std::size_t material_count;
    const std::uint16_t *material_indices;

    MeshDef() { tactus_mesh_def_init(detail::to_c(this), sizeof *this); }
    /// Points at the two arrays, which must last until the shape is made.
    MeshDef(LastingSpan<Vec3> positions, LastingSpan<std::uint32_t> triangle_indices) : MeshDef() {
        vertices = positions.data();
        vertex_count = positions.size();
        indices = triangle_indices.data();
        triangle_count = detail::count_triangles(triangle_indices);
    }
};

struct DecompositionDef {
    using C = TactusDecompositionDef;
    std::uint32_t size;
    std::uint32_t max_piece_count, resolution;
    float concavity;

    DecompositionDef() { tactus_decomposition_def_init(detail::to_c(this), sizeof *this); }
};

struct HeightFieldDef {
    using C = TactusHeightFieldDef;
    std::uint32_t size;
    std::uint32_t padding;
    std::uint32_t column_count, row_count;
    float spacing_x, spacing_z;
    const float *heights;
    const std::uint8_t *holes;
    const Material *materials;
    std::size_t material_count;
    const std::uint16_t *material_indices;

    HeightFieldDef() { tactus_height_field_def_init(detail::to_c(this), sizeof *this); }
};

struct QueryFilter {
    using C = TactusQueryFilter;
    std::uint32_t size;
    std::uint32_t mask, group;
    BodyKinds body_kinds;
    Flag include_sensors, use_drawn_poses;
    const BodyId *ignored_bodies;
    std::size_t ignored_body_count;

    QueryFilter() { tactus_query_filter_init(detail::to_c(this), sizeof *this); }

    /// Sets `ignored_bodies`. It points at the argument, which must last as long as the filter is used.
    QueryFilter &ignore(LastingSpan<BodyId> bodies) {
        ignored_bodies = bodies.data();
        ignored_body_count = bodies.size();
        return *this;
    }
    QueryFilter &ignore(const BodyId &body) { return ignore({&body, 1}); }
    QueryFilter &ignore(const BodyId &&) = delete;
};

} // namespace tactus
