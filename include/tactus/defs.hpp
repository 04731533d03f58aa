// Generated from bindings/api.json. Do not edit; run tests/bless.sh.
// Definitions. Each starts with the library's defaults, and has the layout of its struct in tactus.h.
#pragma once

#include "convert.hpp"

namespace tactus {

/// A solver's settings.
struct SolverDef {
    using C = TactusSolverDef;
    std::uint32_t size;
    /// `TACTUS_SYNC_MODE_SYNCHRONOUS` by default.
    SyncMode sync_mode;
    /// For bodies that have none of their own. `TACTUS_SMOOTHING_INTERPOLATE` by default.
    Smoothing smoothing;
    /// From 1 to 1e5; 8 by default.
    std::uint32_t max_steps_per_frame;
    /// The length of a step. In s; from 1e-5 to 10; 0.016666668 by default.
    Seconds step_seconds;
    /// A frame runs no more steps than, by measured cost, hold the caller this long, but at least one. 0: no limit. In
    /// s; from 0 to 1e9; 0 by default.
    Seconds budget_seconds;
    /// How long a step that did not fit in its frame waits for room. 0: it is dropped at once. In s; from 0 to 1e9; 0
    /// by default.
    Seconds missed_step_lifetime;
    /// In m/s^2; each part from -1e5 to 1e5; (0, -9.81, 0) by default.
    Vec3 gravity;
    /// The most threads in a step at once, a waiting caller included. 0: chosen by the machine. From 0 to 1024; 0 by
    /// default; used only at creation.
    std::uint32_t thread_count;
    /// 1 by default.
    Flag enable_sleep;
    /// Sweeps fast bodies, so that they pass through nothing. 1 by default.
    Flag enable_continuous;
    /// What a frame's time has over this is dropped. 0: no limit. In s; from 0 to 1e9; 0 by default.
    Seconds max_frame_seconds;
    /// Simulated seconds for each second fed. 0 pauses. From 0 to 1e6; 1 by default.
    double time_scale;
    /// Seeds the order in which contacts and joints are solved. 0 by default.
    std::uint64_t seed;
    /// Keeps timer noise from giving frames of 0 and 2 steps when a frame lasts about a step. 0 by default.
    Flag steady_steps;
    /// `TACTUS_SIMD_LEVEL_AUTOMATIC` by default; used only at creation.
    SimdLevel max_simd_level;
    /// Solver passes in a step. An island that needs more takes up to eight times as many. From 1 to 256; 4 by default.
    std::uint32_t sub_steps;
    /// Passes in each sub-step over the joints of large lattices, such as nets, and of crowds of limp ragdolls. More
    /// make those stiffer. Other joints are solved exactly. From 1 to 256; 3 by default.
    std::uint32_t joint_iterations;
    /// Surfaces nearer than this get contact points before they touch. In m; from 0 to 10; 0.02 by default.
    float contact_margin;
    /// The overlap that is left alone. In m; from 0 to 10; 0 by default.
    float allowed_penetration;
    /// Overlapping bodies are pushed apart no faster than this. In m/s; from 0 to 1e5; 3 by default.
    float max_push_speed;
    /// Slower impacts do not bounce. In m/s; from 0 to 1e5; 1 by default.
    float restitution_threshold;
    /// Slower impacts are not reported. In m/s; from 0 to 1e5; 0.5 by default.
    float impact_threshold;
    /// A body none of whose points is faster counts as still. In m/s; from 0 to 1e5; 0.05 by default.
    float sleep_speed;
    /// How long touching bodies must all be still before they sleep. In s; from 0 to 1e9; 0.5 by default.
    std::chrono::duration<float> sleep_seconds;
    /// Treats every collider as if it had `report_contacts`. 0 by default.
    Flag report_all_contacts;
    /// The most events that the queue keeps for a host that has not emptied it for 8 frames. From 0 to 16777216; 65536
    /// by default.
    std::uint32_t max_events;
    std::uint32_t padding;
    /// Measures the cost of steps for the budget and for `tactus_catch_up`. NULL: the system's clock. NULL by default;
    /// used only at creation.
    TactusClock clock;
    /// NULL by default; used only at creation.
    void *clock_user_data;
    /// Runs steps on the host's threads, in which case the library starts none. NULL: the library's own pool. NULL by
    /// default; used only at creation.
    TactusSubmitJob submit_job;
    /// NULL by default; used only at creation.
    void *job_user_data;

    SolverDef() { tactus_solver_def_init(detail::to_c(this), sizeof *this); }
};

/// Triangles as a renderer keeps them. The data is copied.
struct MeshDef {
    using C = TactusMeshDef;
    std::uint32_t size;
    /// Of one index: 2 or 4. In bytes; 4 by default.
    std::uint32_t index_size;
    /// The first vertex's position: three floats. NULL by default.
    const void *vertices;
    /// 0 by default.
    std::size_t vertex_count;
    /// From one position to the next. In bytes; 12 by default.
    std::size_t vertex_stride;
    /// Three unsigned integers for each triangle, in either winding. NULL by default.
    const void *indices;
    /// 0 by default.
    std::size_t triangle_count;
    /// With none, the whole mesh has its collider's material. NULL by default.
    const Material *materials;
    /// 0 by default.
    std::size_t material_count;
    /// A place in `materials` for each triangle. NULL by default.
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

/// How closely a decomposition follows its mesh.
struct DecompositionDef {
    using C = TactusDecompositionDef;
    std::uint32_t size;
    /// From 1 to 128; 16 by default.
    std::uint32_t max_piece_count;
    /// Voxels along the mesh's longest side. Narrower hollows than two are filled. From 8 to 128; 48 by default.
    std::uint32_t resolution;
    /// The empty space that one piece may enclose, as a share of the whole mesh's hull. From 0 to 1; 0.01 by default.
    float concavity;

    DecompositionDef() { tactus_decomposition_def_init(detail::to_c(this), sizeof *this); }
};

/// A grid of heights along y, which starts at the shape's origin and runs toward +x and +z. The data is copied.
struct HeightFieldDef {
    using C = TactusHeightFieldDef;
    std::uint32_t size;
    std::uint32_t padding;
    /// Samples along x; at least 2. 0 by default.
    std::uint32_t column_count;
    /// Samples along z; at least 2. 0 by default.
    std::uint32_t row_count;
    /// Between columns. In m; 1 by default.
    float spacing_x;
    /// Between rows. In m; 1 by default.
    float spacing_z;
    /// One for each sample, at `column + row * column_count`. In m; NULL by default.
    const float *heights;
    /// NULL, or one for each cell, at `column + row * (column_count - 1)`. A cell is left out unless its byte is 0.
    /// NULL by default.
    const std::uint8_t *holes;
    /// With none, the whole field has its collider's material. NULL by default.
    const Material *materials;
    /// 0 by default.
    std::size_t material_count;
    /// A place in `materials` for each triangle. Cell `i` has triangles `2 * i`, at its least x and z, and `2 * i + 1`.
    /// NULL by default.
    const std::uint16_t *material_indices;

    HeightFieldDef() { tactus_height_field_def_init(detail::to_c(this), sizeof *this); }
};

/// How a solver is saved.
struct SaveDef {
    using C = TactusSaveDef;
    std::uint32_t size;
    /// Gives far fewer bytes, from which the world is rebuilt. It loses nothing, but does not go on with the same bits.
    /// 0 by default.
    Flag omit_caches;
    /// Shapes that whoever loads it will supply. Those that it does not use do no harm. NULL by default.
    const ShapeId *omitted_shapes;
    /// 0 by default.
    std::size_t omitted_shape_count;

    SaveDef() { tactus_save_def_init(detail::to_c(this), sizeof *this); }

    /// Sets `omitted_shapes`. It points at the argument, which must last until the solver is saved.
    SaveDef &omit(LastingSpan<ShapeId> shapes) {
        omitted_shapes = shapes.data();
        omitted_shape_count = shapes.size();
        return *this;
    }
};

/// How a solver is loaded.
struct LoadDef {
    using C = TactusLoadDef;
    std::uint32_t size;
    /// Rebuilds the world as if it had been saved with `omit_caches`. 0 by default.
    Flag skip_caches;
    /// The shapes that were left out, in any order. They are known by their contents, and others do no harm. NULL by
    /// default.
    const ShapeId *shapes;
    /// 0 by default.
    std::size_t shape_count;
    /// Refuses bytes whose caches this library cannot use, and which so would not go on with the same bits. It also
    /// refuses one of `shapes` that was cooked otherwise than the saver's. 0 by default.
    Flag require_caches;
    std::uint32_t padding;

    LoadDef() { tactus_load_def_init(detail::to_c(this), sizeof *this); }

    /// Sets `shapes`. It points at the argument, which must last until the solver is loaded.
    LoadDef &supply(LastingSpan<ShapeId> omitted) {
        shapes = omitted.data();
        shape_count = omitted.size();
        return *this;
    }
};

/// A body's settings.
struct BodyDef {
    using C = TactusBodyDef;
    std::uint32_t size;
    /// `TACTUS_BODY_DYNAMIC` by default.
    BodyKind kind;
    /// Of the body's origin. The identity by default; used only at creation.
    Transform transform;
    /// Of the centre of mass. In m/s; each part from -1e5 to 1e5; (0, 0, 0) by default; used only at creation.
    Vec3 linear_velocity;
    /// In rad/s; each part from -1e5 to 1e5; (0, 0, 0) by default; used only at creation.
    Vec3 angular_velocity;
    /// It has no effect: every fast body is swept against all kinds of body. 0 by default.
    Flag is_bullet;
    /// A disabled body neither moves nor collides, and queries miss it. 1 by default.
    Flag is_enabled;
    /// The host's own value. Events carry it. 0 by default.
    std::uint64_t user_data;
    /// Spread over the colliders as their densities are. Or 0, for what those densities give, and 1 kg if nothing. In
    /// kg; from 1e-9 to 1e15; 0 by default.
    float mass;
    /// From -1e6 to 1e6; 1 by default.
    float gravity_scale;
    /// The rate at which velocity is lost. In 1/s; from 0 to 1e6; 0 by default.
    float linear_damping;
    /// The rate at which spin is lost. In 1/s; from 0 to 1e6; 0 by default.
    float angular_damping;
    /// The world's axes along which the body cannot move. 0 by default.
    Axes locked_linear_axes;
    /// The world's axes about which the body cannot turn. 0 by default.
    Axes locked_angular_axes;
    /// Under this the body counts as still. 0 keeps it awake, and a negative value takes the solver's. In m/s; from
    /// -1e5 to 1e5; -1 by default.
    float sleep_speed;
    /// Asleep, the body ignores weaker touches. In N s; from 0 to 1e18; 0 by default.
    float wake_impulse;
    /// Gives an event when the body sleeps or wakes. 0 by default.
    Flag report_sleep;
    /// Runs the body at any distance from the observers. 0 by default.
    Flag always_simulate;
    /// `TACTUS_SMOOTHING_INHERIT` by default.
    Smoothing smoothing;
    /// Restoring a snapshot leaves the body as it is, with its colliders: for a level that is streamed in, say. The
    /// state hash leaves it out. 0 by default; used only at creation.
    Flag outside_rollback;

    BodyDef() { tactus_body_def_init(detail::to_c(this), sizeof *this); }

    explicit BodyDef(BodyKind body_kind, const Transform &at = {}) : BodyDef() {
        kind = body_kind;
        transform = at;
    }
};

/// A collider's settings.
struct ColliderDef {
    using C = TactusColliderDef;
    std::uint32_t size;
    std::uint32_t padding;
    /// A mesh, a height field or a plane cannot be on a dynamic body. Must be set.
    ShapeId shape;
    /// In the body's frame. The identity by default.
    Transform offset;
    /// A sensor weighs nothing. In kg/m^3; from 0 to 1e9; 1000 by default.
    float density;
    /// A pair has the geometric mean of its two frictions, unless `friction_combine` says otherwise. From 0 to 1e6; 0.6
    /// by default.
    float friction;
    /// A pair has the greater of its two, unless `restitution_combine` says otherwise. From 0 to 1; 0 by default.
    float restitution;
    /// Reports what enters and leaves, and pushes nothing. 0 by default.
    Flag is_sensor;
    /// Gives contact events and contact points. One collider of a pair is enough. 0 by default.
    Flag report_contacts;
    /// Two colliders meet when each one's `layers` shares a bit with the other's `mask`. 1 by default.
    std::uint32_t layers;
    /// 0xFFFFFFFF by default.
    std::uint32_t mask;
    /// Colliders with the same group never meet, unless it is 0. 0 by default.
    std::uint32_t group;
    /// The host's own value. 0 by default.
    std::uint64_t user_data;
    /// In the collider's frame. Its surface runs like a belt, at the part of this that lies along it, and takes bodies,
    /// characters and cloth with it. In m/s; each part from -1e5 to 1e5; (0, 0, 0) by default.
    Vec3 surface_velocity;
    /// In the collider's frame, of any length. Bodies and characters pass through along it and from the sides, and are
    /// held when they come against it. Zero is solid all round. Each part from -1e18 to 1e18; (0, 0, 0) by default.
    Vec3 one_way_direction;
    /// The torque against rolling and spinning, over the load times the radius of what rolls. A pair has the greater of
    /// its two. From 0 to 1e6; 0 by default.
    float rolling_resistance;
    /// `TACTUS_COMBINE_DEFAULT` by default.
    Combine friction_combine;
    /// `TACTUS_COMBINE_DEFAULT` by default.
    Combine restitution_combine;
    /// The most that it gives one body in a step, along the normal. A dynamic body that asks for more goes on through,
    /// with a `TACTUS_EVENT_CONTACT_BROKEN`. In N s; from 0 to infinity; infinity by default.
    float break_impulse;

    ColliderDef() { tactus_collider_def_init(detail::to_c(this), sizeof *this); }

    explicit ColliderDef(ShapeId collider_shape) : ColliderDef() { shape = collider_shape; }
};

/// How a body's mass is spread, in its own frame.
struct MassDef {
    using C = TactusMassDef;
    std::uint32_t size;
    /// In kg; from 1e-9 to 1e15; 1 by default.
    float mass;
    /// The centre of mass. In m; each part from -1e6 to 1e6; (0, 0, 0) by default.
    Vec3 center;
    /// The xx, yy and zz entries of the inertia tensor about `center`. In kg m^2; each part from 1e-18 to 1e27; (1, 1,
    /// 1) by default.
    Vec3 inertia;
    /// The yz, zx and xy entries of the inertia tensor. In kg m^2; each part from -1e27 to 1e27; (0, 0, 0) by default.
    Vec3 off_diagonal_inertia;
    std::uint32_t padding;

    MassDef() { tactus_mass_def_init(detail::to_c(this), sizeof *this); }
};

/// A character's settings. It is an upright capsule on a kinematic body.
struct CharacterDef {
    using C = TactusCharacterDef;
    std::uint32_t size;
    std::uint32_t padding;
    /// Of the feet, which is also the body's origin. In m; (0, 0, 0) by default; used only at creation.
    Position position;
    /// In m; from 0.01 to 500; 0.3 by default.
    float radius;
    /// From the feet to the top of the head; at least twice the radius. In m; from 0.02 to 1000; 1.8 by default.
    float height;
    /// The tallest step that it walks up. In m; from 0 to 1000; 0.3 by default.
    float step_height;
    /// The steepest ground that it stands on. In rad; from 0 to pi/2; pi/4 by default.
    float max_slope;
    /// The deepest drop that it walks down without leaving the ground. In m; from 0 to 1000; 0.3 by default.
    float snap_distance;
    /// In the world, of any length. Zero takes the opposite of the solver's gravity at that time, or +y if there is
    /// none. Each part from -1e18 to 1e18; (0, 0, 0) by default.
    Vec3 up;
    /// With which it weighs on a dynamic support, and trades momentum. With 0, dynamic bodies hit it as they would a
    /// wall. In kg; from 0 to 1e15; 70 by default.
    float mass;
    /// The most with which it pushes a dynamic body. In N; from 0 to 1e15; 500 by default.
    float push_force;
    /// As for a collider, as are `mask` and `group`. 1 by default.
    std::uint32_t layers;
    /// 0xFFFFFFFF by default.
    std::uint32_t mask;
    /// 0 by default.
    std::uint32_t group;
    std::uint32_t padding_2;
    /// The body's. 0 by default.
    std::uint64_t user_data;

    CharacterDef() { tactus_character_def_init(detail::to_c(this), sizeof *this); }

    explicit CharacterDef(Position feet) : CharacterDef() { position = feet; }
};

/// How a hand holds a prop.
struct GripDef {
    using C = TactusGripDef;
    std::uint32_t size;
    std::uint32_t padding;
    /// The body that the hand is on, of any kind. 0 by default.
    BodyId holder;
    /// The pose that the prop is to have, in the holder's frame. The identity by default.
    Transform hand;
    /// The most with which the hand lifts the prop, fetches it and pushes it against things. In N; from 0 to infinity;
    /// 1000 by default.
    float max_force;
    /// The most with which it turns the prop into place. In N m; from 0 to infinity; 300 by default.
    float max_torque;
    /// The grip is lost when the prop is farther from the hand than this, and has come no nearer for a quarter second.
    /// In m; from 0 to infinity; 1 by default.
    float max_distance;
    std::uint32_t padding_2;

    GripDef() { tactus_grip_def_init(detail::to_c(this), sizeof *this); }

    explicit GripDef(BodyId body, const Transform &at = {}) : GripDef() {
        holder = body;
        hand = at;
    }
};

/// A joint's settings, apart from those of its axes.
struct JointDef {
    using C = TactusJointDef;
    std::uint32_t size;
    /// `TACTUS_JOINT_BALL` by default.
    JointKind kind;
    /// One of the two bodies may be 0, which is the world. 0 by default.
    BodyId body_a;
    /// 0 by default.
    BodyId body_b;
    /// In body a's own frame, or in the world if there is no body. The identity by default.
    Transform frame_a;
    /// In body b's own frame, or in the world if there is no body. The identity by default.
    Transform frame_b;
    /// For a ball or a six-axis joint: how far frame b's x axis may swing about frame a's y axis. With `swing_limit_z`
    /// it makes an elliptical cone. Pi for both is no limit. In rad; from 0.001 to pi; pi by default.
    float swing_limit_y;
    /// The same about frame a's z axis. In rad; from 0.001 to pi; pi by default.
    float swing_limit_z;
    /// The joint breaks in a step that asks it for more, as a mean over the step, and gives no more than this. In N;
    /// from 0 to infinity; infinity by default.
    float break_force;
    /// The same for torque. In N m; from 0 to infinity; infinity by default.
    float break_torque;
    /// Lets the two bodies collide with each other. 0 by default.
    Flag collide_connected;
    /// A disabled joint does nothing, and breaking disables it. 1 by default.
    Flag is_enabled;
    /// The host's own value. 0 by default.
    std::uint64_t user_data;

    JointDef() { tactus_joint_def_init(detail::to_c(this), sizeof *this); }

    /// Either body may be `{}`, which is the world.
    JointDef(JointKind joint_kind, BodyId a, BodyId b) : JointDef() {
        kind = joint_kind;
        body_a = a;
        body_b = b;
    }
};

/// The limits, the motor and the spring of one axis of a joint. The defaults leave the axis free. The units are those
/// of a linear axis; an angular one has radians for metres, and newton metres for newtons.
struct JointAxisDef {
    using C = TactusJointAxisDef;
    std::uint32_t size;
    /// Infinite for no limit. Equal limits lock the axis there. A twist has both limits or neither: within a turn of 0,
    /// and at most a turn apart. A swing's are within half a turn of 0. In m; -infinity by default.
    float lower;
    /// In m; infinity by default.
    float upper;
    /// The motor drives toward this speed. At a speed of 0 it is friction. At any other it keeps the bodies awake. In
    /// m/s; from -1e5 to 1e5; 0 by default.
    float motor_speed;
    /// In N; from 0 to infinity; 0 by default.
    float max_motor_force;
    /// Where the spring pulls the axis to. A twist's is within a turn of 0, and a swing's within half a turn. In m;
    /// from -1e6 to 1e6; 0 by default.
    float spring_target;
    /// A spring that suits itself to the two bodies' masses. In Hz; from 0 to 1e6; 0 by default.
    float spring_hertz;
    /// That spring's damper. A ratio of 1 just avoids overshoot. From 0 to 1e6; 0 by default.
    float spring_damping_ratio;
    /// A plain spring, which adds to the one above. In N/m; from 0 to 1e18; 0 by default.
    float spring_stiffness;
    /// A plain damper, which adds to the one above. In N s/m; from 0 to 1e18; 0 by default.
    float spring_damping;
    /// A stiff spring with a limited force is a servo. In N; from 0 to infinity; infinity by default.
    float max_spring_force;

    JointAxisDef() { tactus_joint_axis_def_init(detail::to_c(this), sizeof *this); }
};

/// One bone of a skeleton. Its body has the bone's frame, and is joined to its parent at that frame's origin.
struct BoneDef {
    using C = TactusBoneDef;
    std::uint32_t size;
    /// The index of an earlier bone, or `TACTUS_NO_BONE`. 0xFFFFFFFF by default.
    std::uint32_t parent;
    /// The bone at rest, in the ragdoll's frame and not its parent's. The joint's angles are 0 there. The identity by
    /// default.
    Transform transform;
    /// Any shape but a mesh or a height field. Must be set.
    ShapeId shape;
    /// In the bone's frame. The identity by default.
    Transform shape_offset;
    /// Or 0, which gives the shape the density of water. In kg; from 1e-9 to 1e15; 0 by default.
    float mass;
    /// A ball, a fixed joint or a hinge. From `TACTUS_JOINT_BALL` to `TACTUS_JOINT_HINGE`; `TACTUS_JOINT_BALL` by
    /// default.
    JointKind joint_kind;
    /// Turns the x axis onto the joint's, in the bone's frame: along the limb for a ball, across it for a hinge. The
    /// identity by default.
    Quat joint_rotation;
    /// With `twist_upper`, the limits of a hinge's angle or a ball's twist. In rad; -infinity by default.
    float twist_lower;
    /// In rad; infinity by default.
    float twist_upper;
    /// As in `TactusJointDef`. In rad; from 0.001 to pi; pi by default.
    float swing_limit_y;
    /// In rad; from 0.001 to pi; pi by default.
    float swing_limit_z;
    /// Resists each of the joint's axes, so that a limp ragdoll comes to rest. In N m; from 0 to infinity; 0 by
    /// default.
    float friction_torque;
    std::uint32_t padding;
    /// Given to the bone's body and joint. 0 by default.
    std::uint64_t user_data;

    BoneDef() { tactus_bone_def_init(detail::to_c(this), sizeof *this); }
};

/// A ragdoll's settings.
struct RagdollDef {
    using C = TactusRagdollDef;
    std::uint32_t size;
    /// `TACTUS_RAGDOLL_LIMP` by default.
    RagdollMode mode;
    /// Places the skeleton in the world. The identity by default.
    Transform transform;
    /// Parents come before their children. Each is filled by `tactus_bone_def_init`, whose size spaces the array. NULL
    /// by default.
    const BoneDef *bones;
    /// 0 by default.
    std::size_t bone_count;
    /// For every bone's collider, as are the next four; see `TactusColliderDef`. From 0 to 1e6; 0.6 by default.
    float friction;
    /// 1 by default.
    std::uint32_t layers;
    /// 0xFFFFFFFF by default.
    std::uint32_t mask;
    /// A bone never collides with its parent. With a group other than 0, no bone collides with another. 0 by default.
    std::uint32_t group;
    /// 0 by default.
    Flag report_contacts;
    /// As for `tactus_set_ragdoll_drive`, as are the next two. In Hz; from 0 to 1e6; 10 by default.
    float drive_hertz;
    /// From 0 to 1e6; 1 by default.
    float drive_damping_ratio;
    /// In N m; from 0 to infinity; infinity by default.
    float max_drive_torque;

    RagdollDef() { tactus_ragdoll_def_init(detail::to_c(this), sizeof *this); }

    /// Points at the array, which must last until the ragdoll is made.
    explicit RagdollDef(LastingSpan<BoneDef> skeleton) : RagdollDef() {
        bones = skeleton.data();
        bone_count = skeleton.size();
    }
};

/// One wheel of a vehicle, with its suspension, tyre and brake. What is left at 0 is worked out from the body.
struct WheelDef {
    using C = TactusWheelDef;
    std::uint32_t size;
    /// Its centre when the vehicle rests on level ground, in the body's frame. In m; each part from -1000 to 1000; (0,
    /// 0, 0) by default.
    Vec3 position;
    /// In m; from 0.001 to 1000; 0.35 by default.
    float radius;
    /// Or 0, for 0.6 of the radius. The tread is rounded across it. In m; from 0.001 to 1000; 0 by default.
    float width;
    /// Of its axle at full steering; the inner wheel turns a little more, and the outer less. Negative for a rear
    /// wheel. In rad; from -1.5 to 1.5; 0 by default.
    float max_steer_angle;
    /// How far it can rise from rest to the bump stop. Or 0, to suit its radius and the room beneath the body. In m;
    /// from 0.001 to 1000; 0 by default.
    float travel;
    /// How far it can drop from rest. Or 0, for as far as its spring reaches. In m; from 0.001 to 1000; 0 by default.
    float droop;
    /// At which its share of the body bounces on its spring. Or 0, to suit the travel and the body's height. In Hz;
    /// from 0.1 to 100; 0 by default.
    float spring_hertz;
    /// Of that bounce: 1 just stops it. From 0 to 100; 0.5 by default.
    float damping_ratio;
    /// What a bar to the wheel across from it adds to their stiffness in roll: 1 doubles it. From 0 to 100; 1 by
    /// default.
    float anti_roll;
    /// Multiplies the friction of the ground. From 0 to 100; 1 by default.
    float grip;
    /// The share of its grip that it keeps in a skid. From 0 to 1; 0.85 by default.
    float sliding_grip;
    /// The slip ratio, or the slip angle, at which it grips most, at its resting load and a friction of 1. Or 0, for
    /// 0.1 ahead of the centre of mass and 0.065 behind, which is stable at any speed. From 0.001 to 1; 0 by default.
    float peak_slip;
    /// The force against rolling, over the load. The ground's `rolling_resistance` holds where that is greater. From 0
    /// to 100; 0.012 by default.
    float rolling_resistance;
    /// About its axle. Or 0, which makes the vehicle 2% harder to speed up. In kg m^2; from 1e-18 to 1e27; 0 by
    /// default.
    float inertia;
    /// Its part of the engine's torque, against the other wheels'. With 0 it rolls freely. From 0 to 100; 1 by default.
    float drive_share;
    /// Multiplies the torque of its brake. From 0 to 100; 1 by default.
    float brake_share;
    /// If no wheel has it, those that do not steer have. 0 by default.
    Flag has_handbrake;

    WheelDef() { tactus_wheel_def_init(detail::to_c(this), sizeof *this); }

    WheelDef(Vec3 centre, float wheel_radius, float steer_angle = 0) : WheelDef() {
        position = centre;
        radius = wheel_radius;
        max_steer_angle = steer_angle;
    }
};

/// A vehicle's settings. Only `body`, `wheels` and `wheel_count` are needed: what is left at 0 is worked out from the
/// body, and again when its mass changes.
struct VehicleDef {
    using C = TactusVehicleDef;
    std::uint32_t size;
    /// Its wheels stand on what one of the body's colliders meets, if that has one of these layers. 0xFFFFFFFF by
    /// default.
    std::uint32_t mask;
    /// The chassis, which is dynamic. 0 by default; used only at creation.
    BodyId body;
    /// Each is filled by `tactus_wheel_def_init`, whose size spaces the array. NULL by default.
    const WheelDef *wheels;
    /// 0 by default.
    std::size_t wheel_count;
    /// Shares of `max_torque`, from 0 to 1, at even steps from rest to `max_rpm`. Or none, for a petrol engine's. NULL
    /// by default.
    const float *torque_curve;
    /// 0 by default.
    std::size_t torque_curve_count;
    /// Of the forward gears, falling from the first. Or none, for six from 3.6 to 0.82. NULL by default.
    const float *gear_ratios;
    /// 0 by default.
    std::size_t gear_count;
    /// In the body's frame, of any length. Each part from -1e6 to 1e6; (0, 0, 1) by default.
    Vec3 forward;
    /// In the body's frame, of any length. The wheels rise along it. Each part from -1e6 to 1e6; (0, 1, 0) by default.
    Vec3 up;
    /// The engine's. Or 0, for what gives 9.81 m/s^2 in first gear. In N m; from 0 to 1e18; 0 by default.
    float max_torque;
    /// In 1/min; from 0 to 1e6; 900 by default.
    float idle_rpm;
    /// In 1/min; from 1 to 1e6; 6500 by default.
    float max_rpm;
    /// The share of `max_torque` with which the engine holds back at `max_rpm`, with no throttle. From 0 to 100; 0.1 by
    /// default.
    float engine_braking;
    /// Or 0, for that of first gear. From 0.001 to 1000; 0 by default.
    float reverse_ratio;
    /// Multiplies each gear's ratio. Or 0, for what gives `top_speed`. From 0.001 to 10000; 0 by default.
    float final_drive;
    /// At `max_rpm` in the last gear, unless `final_drive` is given. In m/s; from 0.01 to 1e5; 90 by default.
    float top_speed;
    /// For which a change to a higher gear cuts the drive. In s; from 0 to 100; 0.15 by default.
    std::chrono::duration<float> shift_seconds;
    /// Only `tactus_set_vehicle_gear` changes gear. 0 by default.
    Flag is_manual;
    /// The share of an axle's torque that its differential can move to the slower wheel: 0 is open, and 1 is locked.
    /// From 0 to 1; 0.25 by default.
    float axle_lock;
    /// The same between the driven wheels at the front and those at the rear. From 0 to 1; 0.25 by default.
    float center_lock;
    /// Of each wheel's brake. Or 0, for brakes that follow each wheel's load, and give 2 g where there is the grip. In
    /// N m; from 0 to 1e18; 0 by default.
    float brake_torque;
    /// On each wheel that has it. Or 0, for one that locks them, and holds all the wheels once the vehicle has stopped.
    /// In N m; from 0 to 1e18; 0 by default.
    float handbrake_torque;
    /// That the steering takes from straight to full. In s; from 0 to 100; 0.15 by default.
    std::chrono::duration<float> steer_seconds;
    /// Eases each brake before its wheel locks, or the vehicle tips onto its nose. 1 by default.
    Flag has_abs;
    /// Eases each wheel's drive before it spins, or the vehicle rears. 1 by default.
    Flag has_traction_control;
    /// Steers no further than the tyres can use, or than would tip the vehicle over. 1 by default.
    Flag has_steering_assist;
    /// Brakes a spin or a roll that the steering did not ask for. It allows a handbrake turn. 1 by default.
    Flag has_stability_control;
    /// If its wheels are in one line, it keeps upright and leans into turns. 1 by default.
    Flag has_balance;
    /// Its drag coefficient times its frontal area, in air of 1.225 kg/m^3. In m^2; from 0 to 1e15; 0 by default.
    float drag_area;
    /// The same for the force that presses it down. In m^2; from 0 to 1e15; 0 by default.
    float downforce_area;
    std::uint32_t padding;
    /// The host's own value. 0 by default.
    std::uint64_t user_data;

    VehicleDef() { tactus_vehicle_def_init(detail::to_c(this), sizeof *this); }

    /// Points at the array, which must last until the vehicle is made. So do the three setters.
    VehicleDef(BodyId chassis, LastingSpan<WheelDef> its_wheels) : VehicleDef() {
        body = chassis;
        set_wheels(its_wheels);
    }
    VehicleDef &set_wheels(LastingSpan<WheelDef> its_wheels) {
        wheels = its_wheels.data();
        wheel_count = its_wheels.size();
        return *this;
    }
    VehicleDef &set_torque_curve(LastingSpan<float> shares) {
        torque_curve = shares.data();
        torque_curve_count = shares.size();
        return *this;
    }
    VehicleDef &set_gear_ratios(LastingSpan<float> ratios) {
        gear_ratios = ratios.data();
        gear_count = ratios.size();
        return *this;
    }
};

/// A cloth's mesh and settings. The defaults are those of a light woven fabric.
struct ClothDef {
    using C = TactusClothDef;
    std::uint32_t size;
    /// Vertices this near to each other, as where a texture is cut, move as one. A negative value welds none. In m;
    /// from -10 to 10; 1e-5 by default; used only at creation.
    float weld_distance;
    /// Places the vertices in the world. The identity by default; used only at creation.
    Transform transform;
    /// The rest shape. It is copied. NULL by default; used only at creation.
    const Vec3 *vertices;
    /// Three for each triangle. NULL by default; used only at creation.
    const std::uint32_t *indices;
    /// 0 by default; used only at creation.
    std::size_t vertex_count;
    /// 0 by default; used only at creation.
    std::size_t triangle_count;
    /// The host's own value. 0 by default.
    std::uint64_t user_data;
    /// In kg/m^2; from 1e-5 to 1e9; 0.3 by default.
    float density;
    /// The strain for each N/m of tension. 0 is as stiff as the sub-steps allow. In m/N; from 0 to 1e12; 0 by default.
    float stretch_compliance;
    /// The radians of shear for each N/m, where two triangles form a near rectangle. In m/N; from 0 to 1e12; 0.001 by
    /// default.
    float shear_compliance;
    /// One over the flexural rigidity. In 1/(N m); from 0 to 1e12; 10000 by default.
    float bend_compliance;
    /// No vertex gets further from its nearest pin than this times their distance along the cloth. It is at least 1,
    /// and more for cloth that should stretch; or 0 for no tethers. From 0 to 1e6; 1 by default.
    float tether_scale;
    /// The rate at which velocity relative to the carrier is lost. In 1/s; from 0 to 1e6; 1 by default.
    float damping;
    /// The coefficient of the air's force along its flow. With `lift`, 0 for a vacuum. From 0 to 1e6; 1 by default.
    float drag;
    /// The coefficient of the air's force across its flow. From 0 to 1e6; 0.5 by default.
    float lift;
    /// In the world's axes. In m/s; each part from -1e5 to 1e5; (0, 0, 0) by default.
    Vec3 wind;
    /// The distance that the cloth keeps from colliders. In m; from 0 to 10; 0.01 by default.
    float thickness;
    /// A contact has the geometric mean of this and the collider's. From 0 to 1e6; 0.6 by default.
    float friction;
    /// The distance that vertices keep from each other; the length of an edge suits. 0 for no self-collision. In m;
    /// from 0 to 10; 0 by default.
    float self_collision_distance;
    /// From -1e6 to 1e6; 1 by default.
    float gravity_scale;
    /// The most of the carrier's acceleration that the cloth feels. The rest takes it along rigidly, since characters
    /// start and turn faster than any fabric could follow. In m/s^2; from 0 to 1e18; 50 by default.
    float max_acceleration;
    /// The same for the carrier's turning. In rad/s; from 0 to 1e5; 8 by default.
    float max_turn_speed;
    /// The fewest sub-steps in a second, at any step length. Twice as many cost twice as much, and leave a quarter of
    /// the unwanted stretch. The cloth takes more while an edge would otherwise stretch by a tenth. In Hz; from 1 to
    /// 1e5; 840 by default.
    float sub_step_rate;
    /// The cloth meets a collider when each one's `layers` shares a bit with the other's `mask`. 1 by default.
    std::uint32_t layers;
    /// 0xFFFFFFFF by default.
    std::uint32_t mask;
    /// Has contacts push back on dynamic bodies. 0 by default.
    Flag pushes_bodies;
    /// Runs the cloth at any distance from the observers. 0 by default.
    Flag always_simulate;
    /// A cloth under strain takes up to this many times the sub-steps of `sub_step_rate`, and as much more time. With 1
    /// its cost is steady, and a fine mesh stretches. From 1 to 64; 32 by default.
    float max_sub_step_scale;
    std::uint32_t padding;

    ClothDef() { tactus_cloth_def_init(detail::to_c(this), sizeof *this); }

    /// Points at the two arrays, which must last until the cloth is made.
    ClothDef(LastingSpan<Vec3> rest_vertices, LastingSpan<std::uint32_t> triangle_indices) : ClothDef() {
        vertices = rest_vertices.data();
        vertex_count = rest_vertices.size();
        indices = triangle_indices.data();
        triangle_count = detail::count_triangles(triangle_indices);
    }
};

/// What a sensor does to the things in it. It can be a fluid, have its own gravity, and damp; by default it does none
/// of these. Vectors are in the sensor's frame.
struct VolumeDef {
    using C = TactusVolumeDef;
    std::uint32_t size;
    /// Where volumes overlap, the fluid, the gravity and the damping each come from the one of highest priority that
    /// has it. Of equals, the newest wins. 0 by default.
    std::uint32_t priority;
    /// 1000 for water, 1.2 for air, or 0 for no fluid. In kg/m^3; from 0 to 1e9; 0 by default.
    float fluid_density;
    /// The coefficient of the fluid's drag that grows with the square of speed, for a cube that goes face first. From 0
    /// to 1e6; 1 by default.
    float drag;
    /// The fluid's drag that grows with speed: the rate at which a floating body takes the fluid's motion. In 1/s; from
    /// 0 to 1e6; 1 by default.
    float linear_drag;
    /// Of bobbing and rocking at the fluid's surface. With 1, a body comes up with no overshoot. From 0 to 1e6; 0.4 by
    /// default.
    float bobbing_damping_ratio;
    /// What drag and damping draw towards, on top of the sensor's own motion. In m/s; each part from -1e5 to 1e5; (0,
    /// 0, 0) by default.
    Vec3 current;
    /// `gravity` and `attraction` together take the place of the solver's gravity. 0 by default.
    Flag has_gravity;
    /// In m/s^2; each part from -1e5 to 1e5; (0, 0, 0) by default.
    Vec3 gravity;
    /// Gravity towards the sensor's origin, as on a small planet. It is the same at any distance. In m/s^2; from -1e5
    /// to 1e5; 0 by default.
    float attraction;
    /// Added to a body's own, as is `angular_damping`. In 1/s; from 0 to 1e6; 0 by default.
    float linear_damping;
    /// In 1/s; from 0 to 1e6; 0 by default.
    float angular_damping;

    VolumeDef() { tactus_volume_def_init(detail::to_c(this), sizeof *this); }
};

/// Which colliders a query sees, and where.
struct QueryFilter {
    using C = TactusQueryFilter;
    std::uint32_t size;
    /// A collider's `layers` must share a bit with this. 0xFFFFFFFF by default.
    std::uint32_t mask;
    /// Colliders of this group are skipped, unless it is 0. 0 by default.
    std::uint32_t group;
    /// `TACTUS_QUERY_ALL` by default.
    BodyKinds body_kinds;
    /// 0 by default.
    Flag include_sensors;
    /// Sees drawn poses, so that a shot hits what the player saw, in place of completed and written ones. 0 by default.
    Flag use_drawn_poses;
    /// Bodies to skip. They may have been destroyed. NULL by default.
    const BodyId *ignored_bodies;
    /// 0 by default.
    std::size_t ignored_body_count;
    /// Has the last word on each collider. NULL by default.
    TactusQueryPredicate predicate;
    /// NULL by default.
    void *predicate_user_data;

    QueryFilter() { tactus_query_filter_init(detail::to_c(this), sizeof *this); }

    /// Sets `ignored_bodies`. It points at the argument, which must last as long as the filter is used.
    QueryFilter &ignore(LastingSpan<BodyId> bodies) {
        ignored_bodies = bodies.data();
        ignored_body_count = bodies.size();
        return *this;
    }
    QueryFilter &ignore(const BodyId &body) { return ignore({&body, 1}); }
    QueryFilter &ignore(const BodyId &&) = delete;
    /// This filter, with a lambda that takes a `const Candidate &` and gives false to skip it. The result owns both.
    template <class Predicate> std::pair<QueryFilter, Predicate> where(Predicate accepts) const {
        return {*this, std::move(accepts)};
    }
};

/// An explosion. Each part of a body that faces it takes an impulse, by the area that it shows and by its distance.
struct ExplosionDef {
    using C = TactusExplosionDef;
    std::uint32_t size;
    /// Nothing further away is struck. In m; from 0.001 to 1e6; 5 by default.
    float radius;
    /// In m; (0, 0, 0) by default.
    Position position;
    /// The impulse is whole up to this distance, and falls evenly from there to nothing at `radius`. In m; from 0 to
    /// 1e6; 0 by default.
    float inner_radius;
    /// A negative one pulls. In N s/m^2; from -1e12 to 1e12; 1000 by default.
    float impulse_per_area;
    /// The most that a body gains, however light it is. Its spin gives its rim no more than that either. In m/s; from 0
    /// to 1e5; 50 by default.
    float max_speed;
    /// The kinds of body that spare what is behind them. With none, the blast goes through everything. 0 by default.
    BodyKinds cover_kinds;
    /// A collider is cover only if its `layers` share a bit with this. 0xFFFFFFFF by default.
    std::uint32_t cover_mask;
    std::uint32_t padding;

    ExplosionDef() { tactus_explosion_def_init(detail::to_c(this), sizeof *this); }
};

} // namespace tactus
