// Tactus: 3D physics with the frame loop built in. MIT OR Apache-2.0.
//
// Units are metres, seconds, kilograms and radians. Axes are right-handed, and y is up by default.
//
// Every function checks its arguments before it changes anything, returns a status, and writes its outputs only on
// success. Pointers must not be NULL unless the function says so. Fill a definition with its init function before
// setting its fields, and pass `sizeof` wherever a size is asked for: a program built against this header then runs on
// every later version of the library.
//
// Generated from src/api and src/ffi. Do not edit; run tests/bless.sh.

#ifndef TACTUS_H
#define TACTUS_H

#include <stddef.h>
#include <stdint.h>

#define TACTUS_VERSION_MAJOR 0

#define TACTUS_VERSION_MINOR 1

#define TACTUS_VERSION_PATCH 0

// The `material_index` of all but a triangle that was given a material.
#define TACTUS_NO_MATERIAL 4294967295

// The parent of a root bone.
#define TACTUS_NO_BONE 4294967295

// A solver's whole state at one moment, in memory.
typedef struct TactusSnapshot TactusSnapshot;

// A world, with its clock and its threads. Any thread may call it: functions that take it as `const` run side by
// side, and never wait for a step.
typedef struct TactusSolver TactusSolver;

// `TACTUS_OK` or a `TACTUS_ERROR_*`. A call that fails changes nothing; `tactus_last_error` says why.
typedef int32_t TactusStatus;

// When a frame's steps run and complete.
typedef uint32_t TactusSyncMode;

// How a body is drawn between steps.
typedef uint32_t TactusSmoothing;

// A direction, a velocity, a force or a place near something.
typedef struct TactusVec3 {
    float x;
    float y;
    float z;
} TactusVec3;

// 0 for no, and 1 for yes.
typedef uint32_t TactusFlag;

// A width of vector instructions.
typedef uint32_t TactusSimdLevel;

// Reads a clock that never goes back, in seconds. Worker threads call it too. It must not call into the solver.
typedef double (*TactusClock)(void *user_data);

// A piece of the library's work. Call it once, on any thread, with the `job_data` that came with it.
typedef void (*TactusJob)(void *job_data);

// Queues a job in the host's job system. It is called only within frame-loop calls, on the calling thread. A job may
// run at once, in any order, late (even after the solver is destroyed) or never: the results are the same, nothing
// leaks, and there is nothing to wait for. A job that begins in time helps until the running steps end.
typedef void (*TactusSubmitJob)(TactusJob job, void *job_data, void *user_data);

// A solver's settings.
typedef struct TactusSolverDef {
    uint32_t size;
    // `TACTUS_SYNC_MODE_SYNCHRONOUS` by default.
    TactusSyncMode sync_mode;
    // For bodies that have none of their own.
    // `TACTUS_SMOOTHING_INTERPOLATE` by default.
    TactusSmoothing smoothing;
    // From 1 to 1e5; 8 by default.
    uint32_t max_steps_per_frame;
    // The length of a step.
    // In s; from 1e-5 to 10; 0.016666668 by default.
    double step_seconds;
    // A frame runs no more steps than, by measured cost, hold the caller this long, but at least one. 0: no limit.
    // In s; from 0 to 1e9; 0 by default.
    double budget_seconds;
    // How long a step that did not fit in its frame waits for room. 0: it is dropped at once.
    // In s; from 0 to 1e9; 0 by default.
    double missed_step_lifetime;
    // In m/s^2; each part from -1e5 to 1e5; (0, -9.81, 0) by default.
    struct TactusVec3 gravity;
    // The most threads in a step at once, a waiting caller included. 0: chosen by the machine.
    // From 0 to 1024; 0 by default; used only at creation.
    uint32_t thread_count;
    // 1 by default.
    TactusFlag enable_sleep;
    // Sweeps fast bodies, so that they pass through nothing.
    // 1 by default.
    TactusFlag enable_continuous;
    // What a frame's time has over this is dropped. 0: no limit.
    // In s; from 0 to 1e9; 0 by default.
    double max_frame_seconds;
    // Simulated seconds for each second fed. 0 pauses.
    // From 0 to 1e6; 1 by default.
    double time_scale;
    // Seeds the order in which contacts and joints are solved.
    // 0 by default.
    uint64_t seed;
    // Keeps timer noise from giving frames of 0 and 2 steps when a frame lasts about a step.
    // 0 by default.
    TactusFlag steady_steps;
    // `TACTUS_SIMD_LEVEL_AUTOMATIC` by default; used only at creation.
    TactusSimdLevel max_simd_level;
    // Solver passes in a step. An island that needs more takes up to eight times as many.
    // From 1 to 256; 4 by default.
    uint32_t sub_steps;
    // Passes in each sub-step over the joints of large lattices, such as nets, and of crowds of limp ragdolls. More
    // make those stiffer. Other joints are solved exactly.
    // From 1 to 256; 3 by default.
    uint32_t joint_iterations;
    // Surfaces nearer than this get contact points before they touch.
    // In m; from 0 to 10; 0.02 by default.
    float contact_margin;
    // The overlap that is left alone.
    // In m; from 0 to 10; 0 by default.
    float allowed_penetration;
    // Overlapping bodies are pushed apart no faster than this.
    // In m/s; from 0 to 1e5; 3 by default.
    float max_push_speed;
    // Slower impacts do not bounce.
    // In m/s; from 0 to 1e5; 1 by default.
    float restitution_threshold;
    // Slower impacts are not reported.
    // In m/s; from 0 to 1e5; 0.5 by default.
    float impact_threshold;
    // A body none of whose points is faster counts as still.
    // In m/s; from 0 to 1e5; 0.05 by default.
    float sleep_speed;
    // How long touching bodies must all be still before they sleep.
    // In s; from 0 to 1e9; 0.5 by default.
    float sleep_seconds;
    // Treats every collider as if it had `report_contacts`.
    // 0 by default.
    TactusFlag report_all_contacts;
    // The most events that the queue keeps for a host that has not emptied it for 8 frames.
    // From 0 to 16777216; 65536 by default.
    uint32_t max_events;
    uint32_t padding;
    // Measures the cost of steps for the budget and for `tactus_catch_up`. NULL: the system's clock.
    // NULL by default; used only at creation.
    TactusClock clock;
    // NULL by default; used only at creation.
    void *clock_user_data;
    // Runs steps on the host's threads, in which case the library starts none. NULL: the library's own pool.
    // NULL by default; used only at creation.
    TactusSubmitJob submit_job;
    // NULL by default; used only at creation.
    void *job_user_data;
} TactusSolverDef;

// A place in the world.
typedef struct TactusPosition {
    double x;
    double y;
    double z;
} TactusPosition;

// The time ledger. Scaled time fed in + forgiven = target + dropped.
typedef struct TactusTimeInfo {
    uint64_t completed_steps;
    // The completed steps.
    // In s.
    double simulation_seconds;
    // The sum of the simulation, running, missed and leftover seconds.
    // In s.
    double target_seconds;
    // The instant that interpolated transforms show.
    // In s.
    double display_seconds;
    // Less than one step.
    // In s.
    double leftover_seconds;
    // Whole steps waiting to be started.
    // In s.
    double missed_seconds;
    // Lost for good, in total.
    // In s.
    double dropped_seconds;
    // Shortfalls under 1 microsecond, in total, plus what `steady_steps` now owes (under half a step, either way).
    // In s.
    double forgiven_seconds;
    // Leftover / step.
    double alpha;
    // Steps started and not yet completed.
    // In s.
    double running_seconds;
} TactusTimeInfo;

// When a hook runs.
typedef uint32_t TactusHookPhase;

// Runs once for each step, on the thread that is in the frame-loop call. The first step is step 1. It must not make
// frame-loop calls on its solver, and must return normally: no exception or `longjmp` may leave it.
typedef void (*TactusStepHook)(struct TactusSolver *solver, uint64_t step, double step_seconds, void *user_data);

typedef uint64_t TactusHookId;

// Ids are checked on every use, and 0 is "none".
typedef uint64_t TactusBodyId;

// A rotation; `{0, 0, 0, 1}` is none. An input whose length is within 10% of 1 is normalised.
typedef struct TactusQuat {
    float x;
    float y;
    float z;
    float w;
} TactusQuat;

// A place and a rotation.
typedef struct TactusTransform {
    struct TactusPosition position;
    struct TactusQuat rotation;
} TactusTransform;

typedef uint64_t TactusShapeId;

// What a triangle uses in place of its collider's friction and restitution. This struct never grows.
typedef struct TactusMaterial {
    // From 0 to 1e6.
    float friction;
    // From 0 to 1.
    float restitution;
} TactusMaterial;

// Triangles as a renderer keeps them. The data is copied.
typedef struct TactusMeshDef {
    uint32_t size;
    // Of one index: 2 or 4.
    // In bytes; 4 by default.
    uint32_t index_size;
    // The first vertex's position: three floats.
    // NULL by default.
    const void *vertices;
    // 0 by default.
    size_t vertex_count;
    // From one position to the next.
    // In bytes; 12 by default.
    size_t vertex_stride;
    // Three unsigned integers for each triangle, in either winding.
    // NULL by default.
    const void *indices;
    // 0 by default.
    size_t triangle_count;
    // With none, the whole mesh has its collider's material.
    // NULL by default.
    const struct TactusMaterial *materials;
    // 0 by default.
    size_t material_count;
    // A place in `materials` for each triangle.
    // NULL by default.
    const uint16_t *material_indices;
} TactusMeshDef;

// How closely a decomposition follows its mesh.
typedef struct TactusDecompositionDef {
    uint32_t size;
    // From 1 to 128; 16 by default.
    uint32_t max_piece_count;
    // Voxels along the mesh's longest side. Narrower hollows than two are filled.
    // From 8 to 128; 48 by default.
    uint32_t resolution;
    // The empty space that one piece may enclose, as a share of the whole mesh's hull.
    // From 0 to 1; 0.01 by default.
    float concavity;
} TactusDecompositionDef;

// A grid of heights along y, which starts at the shape's origin and runs toward +x and +z. The data is copied.
typedef struct TactusHeightFieldDef {
    uint32_t size;
    uint32_t padding;
    // Samples along x; at least 2.
    // 0 by default.
    uint32_t column_count;
    // Samples along z; at least 2.
    // 0 by default.
    uint32_t row_count;
    // Between columns.
    // In m; 1 by default.
    float spacing_x;
    // Between rows.
    // In m; 1 by default.
    float spacing_z;
    // One for each sample, at `column + row * column_count`.
    // In m; NULL by default.
    const float *heights;
    // NULL, or one for each cell, at `column + row * (column_count - 1)`. A cell is left out unless its byte is 0.
    // NULL by default.
    const uint8_t *holes;
    // With none, the whole field has its collider's material.
    // NULL by default.
    const struct TactusMaterial *materials;
    // 0 by default.
    size_t material_count;
    // A place in `materials` for each triangle. Cell `i` has triangles `2 * i`, at its least x and z, and `2 * i + 1`.
    // NULL by default.
    const uint16_t *material_indices;
} TactusHeightFieldDef;

typedef uint64_t TactusColliderId;

// What a shape is. A scaled one has the kind of its source.
typedef uint32_t TactusShapeKind;

// A box along the axes. A side that a plane does not bound is infinite. This struct never grows.
typedef struct TactusBounds {
    // In m.
    struct TactusPosition lower;
    // In m.
    struct TactusPosition upper;
} TactusBounds;

// A shape's kind and sizes, with its scale applied. Sizes that its kind does not have are 0.
typedef struct TactusShapeInfo {
    // Later versions may add kinds.
    TactusShapeKind kind;
    // The pieces of a decomposition, or the triangles that a mesh or a height field was given; otherwise 1.
    uint32_t part_count;
    // In the shape's frame.
    struct TactusBounds bounds;
    // 0 for a mesh or a height field, and infinite for a plane.
    // In m^3.
    float volume;
    // Of a sphere, a capsule or a cylinder.
    // In m.
    float radius;
    // Of a cylinder, or of a capsule without its caps.
    // In m.
    float half_height;
    // Of a box.
    // In m.
    struct TactusVec3 half_extents;
    // Of a height field, as are the next three.
    uint32_t column_count;
    uint32_t row_count;
    // Negative if the field is mirrored.
    // In m.
    float spacing_x;
    // In m.
    float spacing_z;
} TactusShapeInfo;

// One triangle of a shape, in the shape's frame.
typedef struct TactusTriangle {
    // The corners run anticlockwise from outside a solid and from above a height field, and as given for a mesh.
    // In m.
    struct TactusVec3 a;
    // In m.
    struct TactusVec3 b;
    // In m.
    struct TactusVec3 c;
    // As in a hit: the triangle's own number in a mesh or a height field, or the piece of a decomposition.
    uint32_t part;
    // Its place in the shape's materials, or `TACTUS_NO_MATERIAL`.
    uint32_t material_index;
} TactusTriangle;

// How a solver is saved.
typedef struct TactusSaveDef {
    uint32_t size;
    // Gives far fewer bytes, from which the world is rebuilt. It loses nothing, but does not go on with the same bits.
    // 0 by default.
    TactusFlag omit_caches;
    // Shapes that whoever loads it will supply. Those that it does not use do no harm.
    // NULL by default.
    const TactusShapeId *omitted_shapes;
    // 0 by default.
    size_t omitted_shape_count;
} TactusSaveDef;

// How a solver is loaded.
typedef struct TactusLoadDef {
    uint32_t size;
    // Rebuilds the world as if it had been saved with `omit_caches`.
    // 0 by default.
    TactusFlag skip_caches;
    // The shapes that were left out, in any order. They are known by their contents, and others do no harm.
    // NULL by default.
    const TactusShapeId *shapes;
    // 0 by default.
    size_t shape_count;
    // Refuses bytes whose caches this library cannot use, and which so would not go on with the same bits. It also
    // refuses one of `shapes` that was cooked otherwise than the saver's.
    // 0 by default.
    TactusFlag require_caches;
    uint32_t padding;
} TactusLoadDef;

// What moves a body.
typedef uint32_t TactusBodyKind;

// A set of the world's axes.
typedef uint32_t TactusAxes;

// A body's settings.
typedef struct TactusBodyDef {
    uint32_t size;
    // `TACTUS_BODY_DYNAMIC` by default.
    TactusBodyKind kind;
    // Of the body's origin.
    // The identity by default; used only at creation.
    struct TactusTransform transform;
    // Of the centre of mass.
    // In m/s; each part from -1e5 to 1e5; (0, 0, 0) by default; used only at creation.
    struct TactusVec3 linear_velocity;
    // In rad/s; each part from -1e5 to 1e5; (0, 0, 0) by default; used only at creation.
    struct TactusVec3 angular_velocity;
    // It has no effect: every fast body is swept against all kinds of body.
    // 0 by default.
    TactusFlag is_bullet;
    // A disabled body neither moves nor collides, and queries miss it.
    // 1 by default.
    TactusFlag is_enabled;
    // The host's own value. Events carry it.
    // 0 by default.
    uint64_t user_data;
    // Spread over the colliders as their densities are. Or 0, for what those densities give, and 1 kg if nothing.
    // In kg; from 1e-9 to 1e15; 0 by default.
    float mass;
    // From -1e6 to 1e6; 1 by default.
    float gravity_scale;
    // The rate at which velocity is lost.
    // In 1/s; from 0 to 1e6; 0 by default.
    float linear_damping;
    // The rate at which spin is lost.
    // In 1/s; from 0 to 1e6; 0 by default.
    float angular_damping;
    // The world's axes along which the body cannot move.
    // 0 by default.
    TactusAxes locked_linear_axes;
    // The world's axes about which the body cannot turn.
    // 0 by default.
    TactusAxes locked_angular_axes;
    // Under this the body counts as still. 0 keeps it awake, and a negative value takes the solver's.
    // In m/s; from -1e5 to 1e5; -1 by default.
    float sleep_speed;
    // Asleep, the body ignores weaker touches.
    // In N s; from 0 to 1e18; 0 by default.
    float wake_impulse;
    // Gives an event when the body sleeps or wakes.
    // 0 by default.
    TactusFlag report_sleep;
    // Runs the body at any distance from the observers.
    // 0 by default.
    TactusFlag always_simulate;
    // `TACTUS_SMOOTHING_INHERIT` by default.
    TactusSmoothing smoothing;
    // Restoring a snapshot leaves the body as it is, with its colliders: for a level that is streamed in, say. The state
    // hash leaves it out.
    // 0 by default; used only at creation.
    TactusFlag outside_rollback;
} TactusBodyDef;

// Whether a body or a cloth is being simulated.
typedef uint32_t TactusActivity;

// How a pair's two values become one. Where its colliders differ, the rule with the higher number holds.
typedef uint32_t TactusCombine;

// A collider's settings.
typedef struct TactusColliderDef {
    uint32_t size;
    uint32_t padding;
    // A mesh, a height field or a plane cannot be on a dynamic body.
    // Must be set.
    TactusShapeId shape;
    // In the body's frame.
    // The identity by default.
    struct TactusTransform offset;
    // A sensor weighs nothing.
    // In kg/m^3; from 0 to 1e9; 1000 by default.
    float density;
    // A pair has the geometric mean of its two frictions, unless `friction_combine` says otherwise.
    // From 0 to 1e6; 0.6 by default.
    float friction;
    // A pair has the greater of its two, unless `restitution_combine` says otherwise.
    // From 0 to 1; 0 by default.
    float restitution;
    // Reports what enters and leaves, and pushes nothing.
    // 0 by default.
    TactusFlag is_sensor;
    // Gives contact events and contact points. One collider of a pair is enough.
    // 0 by default.
    TactusFlag report_contacts;
    // Two colliders meet when each one's `layers` shares a bit with the other's `mask`.
    // 1 by default.
    uint32_t layers;
    // 0xFFFFFFFF by default.
    uint32_t mask;
    // Colliders with the same group never meet, unless it is 0.
    // 0 by default.
    uint32_t group;
    // The host's own value.
    // 0 by default.
    uint64_t user_data;
    // In the collider's frame. Its surface runs like a belt, at the part of this that lies along it, and takes bodies,
    // characters and cloth with it.
    // In m/s; each part from -1e5 to 1e5; (0, 0, 0) by default.
    struct TactusVec3 surface_velocity;
    // In the collider's frame, of any length. Bodies and characters pass through along it and from the sides, and are
    // held when they come against it. Zero is solid all round.
    // Each part from -1e18 to 1e18; (0, 0, 0) by default.
    struct TactusVec3 one_way_direction;
    // The torque against rolling and spinning, over the load times the radius of what rolls. A pair has the greater of
    // its two.
    // From 0 to 1e6; 0 by default.
    float rolling_resistance;
    // `TACTUS_COMBINE_DEFAULT` by default.
    TactusCombine friction_combine;
    // `TACTUS_COMBINE_DEFAULT` by default.
    TactusCombine restitution_combine;
    // The most that it gives one body in a step, along the normal. A dynamic body that asks for more goes on through,
    // with a `TACTUS_EVENT_CONTACT_BROKEN`.
    // In N s; from 0 to infinity; infinity by default.
    float break_impulse;
} TactusColliderDef;

// How a body's mass is spread, in its own frame.
typedef struct TactusMassDef {
    uint32_t size;
    // In kg; from 1e-9 to 1e15; 1 by default.
    float mass;
    // The centre of mass.
    // In m; each part from -1e6 to 1e6; (0, 0, 0) by default.
    struct TactusVec3 center;
    // The xx, yy and zz entries of the inertia tensor about `center`.
    // In kg m^2; each part from 1e-18 to 1e27; (1, 1, 1) by default.
    struct TactusVec3 inertia;
    // The yz, zx and xy entries of the inertia tensor.
    // In kg m^2; each part from -1e27 to 1e27; (0, 0, 0) by default.
    struct TactusVec3 off_diagonal_inertia;
    uint32_t padding;
} TactusMassDef;

// A 4 x 4 matrix for column vectors, stored a column at a time: the translation is in 12, 13 and 14.
typedef struct TactusMatrix {
    float m[16];
} TactusMatrix;

// A character's settings. It is an upright capsule on a kinematic body.
typedef struct TactusCharacterDef {
    uint32_t size;
    uint32_t padding;
    // Of the feet, which is also the body's origin.
    // In m; (0, 0, 0) by default; used only at creation.
    struct TactusPosition position;
    // In m; from 0.01 to 500; 0.3 by default.
    float radius;
    // From the feet to the top of the head; at least twice the radius.
    // In m; from 0.02 to 1000; 1.8 by default.
    float height;
    // The tallest step that it walks up.
    // In m; from 0 to 1000; 0.3 by default.
    float step_height;
    // The steepest ground that it stands on.
    // In rad; from 0 to pi/2; pi/4 by default.
    float max_slope;
    // The deepest drop that it walks down without leaving the ground.
    // In m; from 0 to 1000; 0.3 by default.
    float snap_distance;
    // In the world, of any length. Zero takes the opposite of the solver's gravity at that time, or +y if there is none.
    // Each part from -1e18 to 1e18; (0, 0, 0) by default.
    struct TactusVec3 up;
    // With which it weighs on a dynamic support, and trades momentum. With 0, dynamic bodies hit it as they would a wall.
    // In kg; from 0 to 1e15; 70 by default.
    float mass;
    // The most with which it pushes a dynamic body.
    // In N; from 0 to 1e15; 500 by default.
    float push_force;
    // As for a collider, as are `mask` and `group`.
    // 1 by default.
    uint32_t layers;
    // 0xFFFFFFFF by default.
    uint32_t mask;
    // 0 by default.
    uint32_t group;
    uint32_t padding_2;
    // The body's.
    // 0 by default.
    uint64_t user_data;
} TactusCharacterDef;

// What is under a character's feet.
typedef uint32_t TactusGroundState;

// What the last kinematic phase found.
typedef struct TactusCharacterState {
    TactusGroundState ground_state;
    // It is squeezed by more than 1 cm, with no way out.
    TactusFlag is_crushed;
    // The ground or the steep slope; all 0 in the air. Seated, it has only this and `ground_velocity`.
    TactusBodyId ground_body;
    TactusColliderId ground_collider;
    // In m.
    struct TactusPosition ground_point;
    struct TactusVec3 ground_normal;
    // Of the ground under the feet. Off the ground it keeps its last value, which a host adds to its moves to keep
    // the momentum of a platform.
    // In m/s.
    struct TactusVec3 ground_velocity;
    // The triangle of a mesh, or the piece of a decomposition.
    uint32_t ground_part;
    // That triangle's place in the `materials` that its shape was made with. `TACTUS_NO_MATERIAL` if it has none, and in
    // the air.
    uint32_t ground_material_index;
    // The dynamic body, or the character ahead of one, that has shoved it; 0 once it has stopped sliding.
    TactusBodyId pushed_by;
    // Of that slide, relative to the ground. Tactus moves the character by it, so do not add it to your moves.
    // In m/s.
    struct TactusVec3 push_velocity;
    // Along `up`, from the jumps of `tactus_steer_character` and from gravity; 0 for one that is not steered.
    // In m/s.
    float climb_speed;
} TactusCharacterState;

// Where a ray or a swept shape meets a collider.
typedef struct TactusHit {
    // 0: nothing was hit.
    TactusBodyId body;
    TactusColliderId collider;
    // In m.
    struct TactusPosition point;
    // Out of the surface that was hit.
    struct TactusVec3 normal;
    // How far along the translation, from 0 to 1; 1 for a miss.
    float fraction;
    // The body's.
    uint64_t user_data;
    // The triangle of a mesh, as the host numbered it, or the piece of a decomposition. 0 for a convex shape.
    uint32_t part;
    // The triangle's place in the `materials` that its shape was made with, or `TACTUS_NO_MATERIAL`.
    uint32_t material_index;
} TactusHit;

// How a hand holds a prop.
typedef struct TactusGripDef {
    uint32_t size;
    uint32_t padding;
    // The body that the hand is on, of any kind.
    // 0 by default.
    TactusBodyId holder;
    // The pose that the prop is to have, in the holder's frame.
    // The identity by default.
    struct TactusTransform hand;
    // The most with which the hand lifts the prop, fetches it and pushes it against things.
    // In N; from 0 to infinity; 1000 by default.
    float max_force;
    // The most with which it turns the prop into place.
    // In N m; from 0 to infinity; 300 by default.
    float max_torque;
    // The grip is lost when the prop is farther from the hand than this, and has come no nearer for a quarter second.
    // In m; from 0 to infinity; 1 by default.
    float max_distance;
    uint32_t padding_2;
} TactusGripDef;

// Which axes a joint has.
typedef uint32_t TactusJointKind;

// A joint's settings, apart from those of its axes.
typedef struct TactusJointDef {
    uint32_t size;
    // `TACTUS_JOINT_BALL` by default.
    TactusJointKind kind;
    // One of the two bodies may be 0, which is the world.
    // 0 by default.
    TactusBodyId body_a;
    // 0 by default.
    TactusBodyId body_b;
    // In body a's own frame, or in the world if there is no body.
    // The identity by default.
    struct TactusTransform frame_a;
    // In body b's own frame, or in the world if there is no body.
    // The identity by default.
    struct TactusTransform frame_b;
    // For a ball or a six-axis joint: how far frame b's x axis may swing about frame a's y axis. With `swing_limit_z`
    // it makes an elliptical cone. Pi for both is no limit.
    // In rad; from 0.001 to pi; pi by default.
    float swing_limit_y;
    // The same about frame a's z axis.
    // In rad; from 0.001 to pi; pi by default.
    float swing_limit_z;
    // The joint breaks in a step that asks it for more, as a mean over the step, and gives no more than this.
    // In N; from 0 to infinity; infinity by default.
    float break_force;
    // The same for torque.
    // In N m; from 0 to infinity; infinity by default.
    float break_torque;
    // Lets the two bodies collide with each other.
    // 0 by default.
    TactusFlag collide_connected;
    // A disabled joint does nothing, and breaking disables it.
    // 1 by default.
    TactusFlag is_enabled;
    // The host's own value.
    // 0 by default.
    uint64_t user_data;
} TactusJointDef;

typedef uint64_t TactusJointId;

// What a joint is doing, as of the last completed step and any writes since.
typedef struct TactusJointState {
    // Where each linear axis stands: frame b's origin in frame a, or a distance joint's length in x.
    // In m.
    struct TactusVec3 translation;
    // Where each angular axis stands. A hinge's angle is x, within half a turn of the middle of its limits.
    // In rad.
    struct TactusVec3 angles;
    // Of frame b relative to frame a, along frame a's axes; a distance joint's length grows at `linear_velocity.x`.
    // In m/s.
    struct TactusVec3 linear_velocity;
    // In rad/s.
    struct TactusVec3 angular_velocity;
    // What the joint, with its motors and springs, did to body b on average over the last step that moved it. They
    // are in world axes, and the torque is about frame b's origin.
    // In N.
    struct TactusVec3 force;
    // In N m.
    struct TactusVec3 torque;
} TactusJointState;

// The limits, the motor and the spring of one axis of a joint. The defaults leave the axis free. The units are those of
// a linear axis; an angular one has radians for metres, and newton metres for newtons.
typedef struct TactusJointAxisDef {
    uint32_t size;
    // Infinite for no limit. Equal limits lock the axis there. A twist has both limits or neither: within a turn of 0,
    // and at most a turn apart. A swing's are within half a turn of 0.
    // In m; -infinity by default.
    float lower;
    // In m; infinity by default.
    float upper;
    // The motor drives toward this speed. At a speed of 0 it is friction. At any other it keeps the bodies awake.
    // In m/s; from -1e5 to 1e5; 0 by default.
    float motor_speed;
    // In N; from 0 to infinity; 0 by default.
    float max_motor_force;
    // Where the spring pulls the axis to. A twist's is within a turn of 0, and a swing's within half a turn.
    // In m; from -1e6 to 1e6; 0 by default.
    float spring_target;
    // A spring that suits itself to the two bodies' masses.
    // In Hz; from 0 to 1e6; 0 by default.
    float spring_hertz;
    // That spring's damper. A ratio of 1 just avoids overshoot.
    // From 0 to 1e6; 0 by default.
    float spring_damping_ratio;
    // A plain spring, which adds to the one above.
    // In N/m; from 0 to 1e18; 0 by default.
    float spring_stiffness;
    // A plain damper, which adds to the one above.
    // In N s/m; from 0 to 1e18; 0 by default.
    float spring_damping;
    // A stiff spring with a limited force is a servo.
    // In N; from 0 to infinity; infinity by default.
    float max_spring_force;
} TactusJointAxisDef;

// One of a joint's degrees of freedom.
typedef uint32_t TactusJointAxis;

// One bone of a skeleton. Its body has the bone's frame, and is joined to its parent at that frame's origin.
typedef struct TactusBoneDef {
    uint32_t size;
    // The index of an earlier bone, or `TACTUS_NO_BONE`.
    // 0xFFFFFFFF by default.
    uint32_t parent;
    // The bone at rest, in the ragdoll's frame and not its parent's. The joint's angles are 0 there.
    // The identity by default.
    struct TactusTransform transform;
    // Any shape but a mesh or a height field.
    // Must be set.
    TactusShapeId shape;
    // In the bone's frame.
    // The identity by default.
    struct TactusTransform shape_offset;
    // Or 0, which gives the shape the density of water.
    // In kg; from 1e-9 to 1e15; 0 by default.
    float mass;
    // A ball, a fixed joint or a hinge.
    // From `TACTUS_JOINT_BALL` to `TACTUS_JOINT_HINGE`; `TACTUS_JOINT_BALL` by default.
    TactusJointKind joint_kind;
    // Turns the x axis onto the joint's, in the bone's frame: along the limb for a ball, across it for a hinge.
    // The identity by default.
    struct TactusQuat joint_rotation;
    // With `twist_upper`, the limits of a hinge's angle or a ball's twist.
    // In rad; -infinity by default.
    float twist_lower;
    // In rad; infinity by default.
    float twist_upper;
    // As in `TactusJointDef`.
    // In rad; from 0.001 to pi; pi by default.
    float swing_limit_y;
    // In rad; from 0.001 to pi; pi by default.
    float swing_limit_z;
    // Resists each of the joint's axes, so that a limp ragdoll comes to rest.
    // In N m; from 0 to infinity; 0 by default.
    float friction_torque;
    uint32_t padding;
    // Given to the bone's body and joint.
    // 0 by default.
    uint64_t user_data;
} TactusBoneDef;

// How a ragdoll follows its pose.
typedef uint32_t TactusRagdollMode;

// A ragdoll's settings.
typedef struct TactusRagdollDef {
    uint32_t size;
    // `TACTUS_RAGDOLL_LIMP` by default.
    TactusRagdollMode mode;
    // Places the skeleton in the world.
    // The identity by default.
    struct TactusTransform transform;
    // Parents come before their children. Each is filled by `tactus_bone_def_init`, whose size spaces the array.
    // NULL by default.
    const struct TactusBoneDef *bones;
    // 0 by default.
    size_t bone_count;
    // For every bone's collider, as are the next four; see `TactusColliderDef`.
    // From 0 to 1e6; 0.6 by default.
    float friction;
    // 1 by default.
    uint32_t layers;
    // 0xFFFFFFFF by default.
    uint32_t mask;
    // A bone never collides with its parent. With a group other than 0, no bone collides with another.
    // 0 by default.
    uint32_t group;
    // 0 by default.
    TactusFlag report_contacts;
    // As for `tactus_set_ragdoll_drive`, as are the next two.
    // In Hz; from 0 to 1e6; 10 by default.
    float drive_hertz;
    // From 0 to 1e6; 1 by default.
    float drive_damping_ratio;
    // In N m; from 0 to infinity; infinity by default.
    float max_drive_torque;
} TactusRagdollDef;

typedef uint64_t TactusRagdollId;

// One wheel of a vehicle, with its suspension, tyre and brake. What is left at 0 is worked out from the body.
typedef struct TactusWheelDef {
    uint32_t size;
    // Its centre when the vehicle rests on level ground, in the body's frame.
    // In m; each part from -1000 to 1000; (0, 0, 0) by default.
    struct TactusVec3 position;
    // In m; from 0.001 to 1000; 0.35 by default.
    float radius;
    // Or 0, for 0.6 of the radius. The tread is rounded across it.
    // In m; from 0.001 to 1000; 0 by default.
    float width;
    // Of its axle at full steering; the inner wheel turns a little more, and the outer less. Negative for a rear wheel.
    // In rad; from -1.5 to 1.5; 0 by default.
    float max_steer_angle;
    // How far it can rise from rest to the bump stop. Or 0, to suit its radius and the room beneath the body.
    // In m; from 0.001 to 1000; 0 by default.
    float travel;
    // How far it can drop from rest. Or 0, for as far as its spring reaches.
    // In m; from 0.001 to 1000; 0 by default.
    float droop;
    // At which its share of the body bounces on its spring. Or 0, to suit the travel and the body's height.
    // In Hz; from 0.1 to 100; 0 by default.
    float spring_hertz;
    // Of that bounce: 1 just stops it.
    // From 0 to 100; 0.5 by default.
    float damping_ratio;
    // What a bar to the wheel across from it adds to their stiffness in roll: 1 doubles it.
    // From 0 to 100; 1 by default.
    float anti_roll;
    // Multiplies the friction of the ground.
    // From 0 to 100; 1 by default.
    float grip;
    // The share of its grip that it keeps in a skid.
    // From 0 to 1; 0.85 by default.
    float sliding_grip;
    // The slip ratio, or the slip angle, at which it grips most, at its resting load and a friction of 1. Or 0, for
    // 0.1 ahead of the centre of mass and 0.065 behind, which is stable at any speed.
    // From 0.001 to 1; 0 by default.
    float peak_slip;
    // The force against rolling, over the load. The ground's `rolling_resistance` holds where that is greater.
    // From 0 to 100; 0.012 by default.
    float rolling_resistance;
    // About its axle. Or 0, which makes the vehicle 2% harder to speed up.
    // In kg m^2; from 1e-18 to 1e27; 0 by default.
    float inertia;
    // Its part of the engine's torque, against the other wheels'. With 0 it rolls freely.
    // From 0 to 100; 1 by default.
    float drive_share;
    // Multiplies the torque of its brake.
    // From 0 to 100; 1 by default.
    float brake_share;
    // If no wheel has it, those that do not steer have.
    // 0 by default.
    TactusFlag has_handbrake;
} TactusWheelDef;

// A vehicle's settings. Only `body`, `wheels` and `wheel_count` are needed: what is left at 0 is worked out from the
// body, and again when its mass changes.
typedef struct TactusVehicleDef {
    uint32_t size;
    // Its wheels stand on what one of the body's colliders meets, if that has one of these layers.
    // 0xFFFFFFFF by default.
    uint32_t mask;
    // The chassis, which is dynamic.
    // 0 by default; used only at creation.
    TactusBodyId body;
    // Each is filled by `tactus_wheel_def_init`, whose size spaces the array.
    // NULL by default.
    const struct TactusWheelDef *wheels;
    // 0 by default.
    size_t wheel_count;
    // Shares of `max_torque`, from 0 to 1, at even steps from rest to `max_rpm`. Or none, for a petrol engine's.
    // NULL by default.
    const float *torque_curve;
    // 0 by default.
    size_t torque_curve_count;
    // Of the forward gears, falling from the first. Or none, for six from 3.6 to 0.82.
    // NULL by default.
    const float *gear_ratios;
    // 0 by default.
    size_t gear_count;
    // In the body's frame, of any length.
    // Each part from -1e6 to 1e6; (0, 0, 1) by default.
    struct TactusVec3 forward;
    // In the body's frame, of any length. The wheels rise along it.
    // Each part from -1e6 to 1e6; (0, 1, 0) by default.
    struct TactusVec3 up;
    // The engine's. Or 0, for what gives 9.81 m/s^2 in first gear.
    // In N m; from 0 to 1e18; 0 by default.
    float max_torque;
    // In 1/min; from 0 to 1e6; 900 by default.
    float idle_rpm;
    // In 1/min; from 1 to 1e6; 6500 by default.
    float max_rpm;
    // The share of `max_torque` with which the engine holds back at `max_rpm`, with no throttle.
    // From 0 to 100; 0.1 by default.
    float engine_braking;
    // Or 0, for that of first gear.
    // From 0.001 to 1000; 0 by default.
    float reverse_ratio;
    // Multiplies each gear's ratio. Or 0, for what gives `top_speed`.
    // From 0.001 to 10000; 0 by default.
    float final_drive;
    // At `max_rpm` in the last gear, unless `final_drive` is given.
    // In m/s; from 0.01 to 1e5; 90 by default.
    float top_speed;
    // For which a change to a higher gear cuts the drive.
    // In s; from 0 to 100; 0.15 by default.
    float shift_seconds;
    // Only `tactus_set_vehicle_gear` changes gear.
    // 0 by default.
    TactusFlag is_manual;
    // The share of an axle's torque that its differential can move to the slower wheel: 0 is open, and 1 is locked.
    // From 0 to 1; 0.25 by default.
    float axle_lock;
    // The same between the driven wheels at the front and those at the rear.
    // From 0 to 1; 0.25 by default.
    float center_lock;
    // Of each wheel's brake. Or 0, for brakes that follow each wheel's load, and give 2 g where there is the grip.
    // In N m; from 0 to 1e18; 0 by default.
    float brake_torque;
    // On each wheel that has it. Or 0, for one that locks them, and holds all the wheels once the vehicle has stopped.
    // In N m; from 0 to 1e18; 0 by default.
    float handbrake_torque;
    // That the steering takes from straight to full.
    // In s; from 0 to 100; 0.15 by default.
    float steer_seconds;
    // Eases each brake before its wheel locks, or the vehicle tips onto its nose.
    // 1 by default.
    TactusFlag has_abs;
    // Eases each wheel's drive before it spins, or the vehicle rears.
    // 1 by default.
    TactusFlag has_traction_control;
    // Steers no further than the tyres can use, or than would tip the vehicle over.
    // 1 by default.
    TactusFlag has_steering_assist;
    // Brakes a spin or a roll that the steering did not ask for. It allows a handbrake turn.
    // 1 by default.
    TactusFlag has_stability_control;
    // If its wheels are in one line, it keeps upright and leans into turns.
    // 1 by default.
    TactusFlag has_balance;
    // Its drag coefficient times its frontal area, in air of 1.225 kg/m^3.
    // In m^2; from 0 to 1e15; 0 by default.
    float drag_area;
    // The same for the force that presses it down.
    // In m^2; from 0 to 1e15; 0 by default.
    float downforce_area;
    uint32_t padding;
    // The host's own value.
    // 0 by default.
    uint64_t user_data;
} TactusVehicleDef;

typedef uint64_t TactusVehicleId;

// A vehicle after the last completed step, and the input that it was last given.
typedef struct TactusVehicleState {
    // All that the engine has put in, with the work of steering tracks and of keeping balance. It can stand for fuel.
    // In J.
    double engine_work;
    // Forward, over its ground.
    // In m/s.
    float speed;
    // In 1/min.
    float engine_rpm;
    // From 1 for the first; 0 is neutral, and -1 is reverse.
    int32_t gear;
    uint32_t grounded_wheel_count;
    float throttle;
    float brake;
    float steering;
    float handbrake;
} TactusVehicleState;

// A wheel after the last completed step. What concerns the ground is 0 while it is in the air.
typedef struct TactusWheelState {
    TactusBodyId ground_body;
    TactusColliderId ground_collider;
    // Where it touches.
    struct TactusPosition point;
    // Out of the ground.
    struct TactusVec3 normal;
    TactusFlag is_grounded;
    // Of the triangle that it is on, or `TACTUS_NO_MATERIAL`.
    uint32_t material_index;
    // The ground's, times its `grip`.
    float friction;
    // With which it presses on the ground.
    // In N.
    float load;
    // The tread's speed over the ground's, less 1: it is -1 when locked, and positive in wheelspin.
    float slip_ratio;
    // From where it points to where it goes, about the up axis.
    // In rad.
    float slip_angle;
    // Of the tread over the ground.
    // In m/s.
    float slip_speed;
    // From 0 while it grips to 1 in a full skid, for squeal, smoke and marks.
    float skid;
    // Positive as it rolls forward.
    // In rad/s.
    float spin;
    // In rad.
    float steer_angle;
    // How far it is above its place at rest.
    // In m.
    float compression;
} TactusWheelState;

// A cloth's mesh and settings. The defaults are those of a light woven fabric.
typedef struct TactusClothDef {
    uint32_t size;
    // Vertices this near to each other, as where a texture is cut, move as one. A negative value welds none.
    // In m; from -10 to 10; 1e-5 by default; used only at creation.
    float weld_distance;
    // Places the vertices in the world.
    // The identity by default; used only at creation.
    struct TactusTransform transform;
    // The rest shape. It is copied.
    // NULL by default; used only at creation.
    const struct TactusVec3 *vertices;
    // Three for each triangle.
    // NULL by default; used only at creation.
    const uint32_t *indices;
    // 0 by default; used only at creation.
    size_t vertex_count;
    // 0 by default; used only at creation.
    size_t triangle_count;
    // The host's own value.
    // 0 by default.
    uint64_t user_data;
    // In kg/m^2; from 1e-5 to 1e9; 0.3 by default.
    float density;
    // The strain for each N/m of tension. 0 is as stiff as the sub-steps allow.
    // In m/N; from 0 to 1e12; 0 by default.
    float stretch_compliance;
    // The radians of shear for each N/m, where two triangles form a near rectangle.
    // In m/N; from 0 to 1e12; 0.001 by default.
    float shear_compliance;
    // One over the flexural rigidity.
    // In 1/(N m); from 0 to 1e12; 10000 by default.
    float bend_compliance;
    // No vertex gets further from its nearest pin than this times their distance along the cloth. It is at least 1, and
    // more for cloth that should stretch; or 0 for no tethers.
    // From 0 to 1e6; 1 by default.
    float tether_scale;
    // The rate at which velocity relative to the carrier is lost.
    // In 1/s; from 0 to 1e6; 1 by default.
    float damping;
    // The coefficient of the air's force along its flow. With `lift`, 0 for a vacuum.
    // From 0 to 1e6; 1 by default.
    float drag;
    // The coefficient of the air's force across its flow.
    // From 0 to 1e6; 0.5 by default.
    float lift;
    // In the world's axes.
    // In m/s; each part from -1e5 to 1e5; (0, 0, 0) by default.
    struct TactusVec3 wind;
    // The distance that the cloth keeps from colliders.
    // In m; from 0 to 10; 0.01 by default.
    float thickness;
    // A contact has the geometric mean of this and the collider's.
    // From 0 to 1e6; 0.6 by default.
    float friction;
    // The distance that vertices keep from each other; the length of an edge suits. 0 for no self-collision.
    // In m; from 0 to 10; 0 by default.
    float self_collision_distance;
    // From -1e6 to 1e6; 1 by default.
    float gravity_scale;
    // The most of the carrier's acceleration that the cloth feels. The rest takes it along rigidly, since characters
    // start and turn faster than any fabric could follow.
    // In m/s^2; from 0 to 1e18; 50 by default.
    float max_acceleration;
    // The same for the carrier's turning.
    // In rad/s; from 0 to 1e5; 8 by default.
    float max_turn_speed;
    // The fewest sub-steps in a second, at any step length. Twice as many cost twice as much, and leave a quarter of the
    // unwanted stretch. The cloth takes more while an edge would otherwise stretch by a tenth.
    // In Hz; from 1 to 1e5; 840 by default.
    float sub_step_rate;
    // The cloth meets a collider when each one's `layers` shares a bit with the other's `mask`.
    // 1 by default.
    uint32_t layers;
    // 0xFFFFFFFF by default.
    uint32_t mask;
    // Has contacts push back on dynamic bodies.
    // 0 by default.
    TactusFlag pushes_bodies;
    // Runs the cloth at any distance from the observers.
    // 0 by default.
    TactusFlag always_simulate;
    // A cloth under strain takes up to this many times the sub-steps of `sub_step_rate`, and as much more time. With 1
    // its cost is steady, and a fine mesh stretches.
    // From 1 to 64; 32 by default.
    float max_sub_step_scale;
    uint32_t padding;
} TactusClothDef;

typedef uint64_t TactusClothId;

// A point at which two colliders touch, as found by the last step in which either was awake.
typedef struct TactusContact {
    TactusBodyId body_a;
    TactusBodyId body_b;
    TactusColliderId collider_a;
    TactusColliderId collider_b;
    // The bodies'.
    uint64_t user_data_a;
    uint64_t user_data_b;
    // At the poses that the step started from.
    // In m.
    struct TactusPosition point;
    // From a to b.
    struct TactusVec3 normal;
    // Of overlap; negative for a gap.
    // In m.
    float depth;
    // Of b's surface relative to a's at the point, after the step.
    // In m/s.
    struct TactusVec3 relative_velocity;
    // Along the normal, over the whole step.
    // In N s.
    float impulse;
    // The pair's combined values.
    float friction;
    float restitution;
    // The triangle of a mesh, or the piece of a decomposition.
    uint32_t part_a;
    uint32_t part_b;
    // Each part's place in the `materials` that its shape was made with, or `TACTUS_NO_MATERIAL`.
    uint32_t material_index_a;
    uint32_t material_index_b;
} TactusContact;

// What an event tells of.
typedef uint32_t TactusEventKind;

// Something that happened. Fields that its kind does not use are 0, and its ids may since have gone stale.
typedef struct TactusEvent {
    // Later versions may add kinds.
    TactusEventKind kind;
    uint32_t padding;
    // The step in which it happened or, if between steps, the last one completed.
    uint64_t step;
    TactusBodyId body_a;
    TactusBodyId body_b;
    TactusColliderId collider_a;
    TactusColliderId collider_b;
    // The bodies'.
    uint64_t user_data_a;
    uint64_t user_data_b;
    // Where an impact was, or where b first touched the sensor that it entered.
    // In m.
    struct TactusPosition point;
    // From a to b.
    struct TactusVec3 normal;
    // Of approach.
    // In m/s.
    float speed;
    // In N s.
    float impulse;
    uint32_t padding_2;
    // The joint that broke, and the size of the force and of the torque that it bore.
    TactusJointId joint;
    // In N.
    float force;
    // In N m.
    float torque;
    // The triangle of a mesh, or the piece of a decomposition, that an impact struck fastest or an enter met.
    uint32_t part_a;
    uint32_t part_b;
    // The colliders'. For one that has been destroyed, the last that it had.
    uint64_t collider_user_data_a;
    uint64_t collider_user_data_b;
    // Each part's place in the `materials` that its shape was made with. `TACTUS_NO_MATERIAL` if it has none, and for
    // a kind of event that has no parts.
    uint32_t material_index_a;
    uint32_t material_index_b;
} TactusEvent;

// What a sensor does to the things in it. It can be a fluid, have its own gravity, and damp; by default it does none of
// these. Vectors are in the sensor's frame.
typedef struct TactusVolumeDef {
    uint32_t size;
    // Where volumes overlap, the fluid, the gravity and the damping each come from the one of highest priority that
    // has it. Of equals, the newest wins.
    // 0 by default.
    uint32_t priority;
    // 1000 for water, 1.2 for air, or 0 for no fluid.
    // In kg/m^3; from 0 to 1e9; 0 by default.
    float fluid_density;
    // The coefficient of the fluid's drag that grows with the square of speed, for a cube that goes face first.
    // From 0 to 1e6; 1 by default.
    float drag;
    // The fluid's drag that grows with speed: the rate at which a floating body takes the fluid's motion.
    // In 1/s; from 0 to 1e6; 1 by default.
    float linear_drag;
    // Of bobbing and rocking at the fluid's surface. With 1, a body comes up with no overshoot.
    // From 0 to 1e6; 0.4 by default.
    float bobbing_damping_ratio;
    // What drag and damping draw towards, on top of the sensor's own motion.
    // In m/s; each part from -1e5 to 1e5; (0, 0, 0) by default.
    struct TactusVec3 current;
    // `gravity` and `attraction` together take the place of the solver's gravity.
    // 0 by default.
    TactusFlag has_gravity;
    // In m/s^2; each part from -1e5 to 1e5; (0, 0, 0) by default.
    struct TactusVec3 gravity;
    // Gravity towards the sensor's origin, as on a small planet. It is the same at any distance.
    // In m/s^2; from -1e5 to 1e5; 0 by default.
    float attraction;
    // Added to a body's own, as is `angular_damping`.
    // In 1/s; from 0 to 1e6; 0 by default.
    float linear_damping;
    // In 1/s; from 0 to 1e6; 0 by default.
    float angular_damping;
} TactusVolumeDef;

// How a body lies in the volumes around it.
typedef struct TactusImmersion {
    // The sensor whose fluid it displaces the greatest mass of; 0 if it is dry.
    TactusColliderId fluid;
    // The centroid of the part that is in fluids; if it is dry, its centre of mass.
    // In m.
    struct TactusPosition center;
    // Of that part.
    // In m^3.
    float submerged_volume;
    // That as a share of its solid colliders' volume, from 0 to 1.
    float submerged_fraction;
    // The mean velocity of the fluid that it displaces.
    // In m/s.
    struct TactusVec3 flow;
    // At its centre of mass, before its `gravity_scale`.
    // In m/s^2.
    struct TactusVec3 gravity;
} TactusImmersion;

// The kinds of body that a query sees.
typedef uint32_t TactusBodyKinds;

// A collider that a query asks its predicate about.
typedef struct TactusCandidate {
    TactusBodyId body;
    TactusColliderId collider;
    // The body's.
    uint64_t user_data;
    uint64_t collider_user_data;
} TactusCandidate;

// Gives 0 to skip a collider that the rest of the filter takes. It runs during the query, on the same thread, in no
// promised order, and also for colliders that are only near. It may read and query its solver; writes, polls,
// frame-loop calls and reads of other solvers are refused. It must not wait for a thread that calls the solver, and
// must return normally: no exception or `longjmp` may leave it.
typedef TactusFlag (*TactusQueryPredicate)(const struct TactusCandidate *candidate, void *user_data);

// Which colliders a query sees, and where.
typedef struct TactusQueryFilter {
    uint32_t size;
    // A collider's `layers` must share a bit with this.
    // 0xFFFFFFFF by default.
    uint32_t mask;
    // Colliders of this group are skipped, unless it is 0.
    // 0 by default.
    uint32_t group;
    // `TACTUS_QUERY_ALL` by default.
    TactusBodyKinds body_kinds;
    // 0 by default.
    TactusFlag include_sensors;
    // Sees drawn poses, so that a shot hits what the player saw, in place of completed and written ones.
    // 0 by default.
    TactusFlag use_drawn_poses;
    // Bodies to skip. They may have been destroyed.
    // NULL by default.
    const TactusBodyId *ignored_bodies;
    // 0 by default.
    size_t ignored_body_count;
    // Has the last word on each collider.
    // NULL by default.
    TactusQueryPredicate predicate;
    // NULL by default.
    void *predicate_user_data;
} TactusQueryFilter;

// The nearest point of any collider.
typedef struct TactusClosestPoint {
    // 0: nothing is within reach.
    TactusBodyId body;
    TactusColliderId collider;
    // On the collider's surface.
    // In m.
    struct TactusPosition point;
    // Out of that surface.
    struct TactusVec3 normal;
    // Negative inside a solid.
    // In m.
    float distance;
    // The body's.
    uint64_t user_data;
    // The triangle of a mesh, or the piece of a decomposition.
    uint32_t part;
    // The triangle's place in the `materials` that its shape was made with, or `TACTUS_NO_MATERIAL`.
    uint32_t material_index;
} TactusClosestPoint;

// A collider that a shape overlaps.
typedef struct TactusOverlap {
    TactusBodyId body;
    TactusColliderId collider;
    // The body's.
    uint64_t user_data;
} TactusOverlap;

// A point at which a query's shape touches a collider, overlaps it, or is near it.
typedef struct TactusShapeContact {
    TactusBodyId body;
    TactusColliderId collider;
    // On the collider's surface.
    // In m.
    struct TactusPosition point;
    // Out of that surface, which is the way to move the shape to free it.
    struct TactusVec3 normal;
    // Of overlap along the normal; negative for a gap.
    // In m.
    float depth;
    // The body's.
    uint64_t user_data;
    uint64_t collider_user_data;
    // The collider's triangle, or its piece of a decomposition.
    uint32_t part;
    // The triangle's place in the `materials` that its shape was made with, or `TACTUS_NO_MATERIAL`.
    uint32_t material_index;
} TactusShapeContact;

// An explosion. Each part of a body that faces it takes an impulse, by the area that it shows and by its distance.
typedef struct TactusExplosionDef {
    uint32_t size;
    // Nothing further away is struck.
    // In m; from 0.001 to 1e6; 5 by default.
    float radius;
    // In m; (0, 0, 0) by default.
    struct TactusPosition position;
    // The impulse is whole up to this distance, and falls evenly from there to nothing at `radius`.
    // In m; from 0 to 1e6; 0 by default.
    float inner_radius;
    // A negative one pulls.
    // In N s/m^2; from -1e12 to 1e12; 1000 by default.
    float impulse_per_area;
    // The most that a body gains, however light it is. Its spin gives its rim no more than that either.
    // In m/s; from 0 to 1e5; 50 by default.
    float max_speed;
    // The kinds of body that spare what is behind them. With none, the blast goes through everything.
    // 0 by default.
    TactusBodyKinds cover_kinds;
    // A collider is cover only if its `layers` share a bit with this.
    // 0xFFFFFFFF by default.
    uint32_t cover_mask;
    uint32_t padding;
} TactusExplosionDef;

// What an explosion gives one body, before its `max_speed`.
typedef struct TactusExplosionHit {
    TactusBodyId body;
    // The body's.
    uint64_t user_data;
    // In N s.
    struct TactusVec3 impulse;
    // About its centre of mass.
    // In N m s.
    struct TactusVec3 angular_impulse;
    // What it shows to the explosion, within the radius and out of cover.
    // In m^2.
    float area;
    // To its nearest point; 0 from inside.
    // In m.
    float distance;
} TactusExplosionHit;

// Gives `size` bytes, never 0, at a multiple of `alignment`, a power of two, or NULL to refuse. A call whose memory
// is sized by its input then gives `TACTUS_ERROR_OUT_OF_MEMORY`. Work that cannot stop, such as a step, takes the block
// from the system, with `TACTUS_WARNING_OUT_OF_MEMORY`.
typedef void *(*TactusAllocate)(size_t size, size_t alignment, void *user_data);

// Takes back a block, with the size and alignment that it was asked for with.
typedef void (*TactusDeallocate)(void *block, size_t size, size_t alignment, void *user_data);

// What the debug lines show.
typedef uint32_t TactusDebugDraw;

// A coloured line.
typedef struct TactusDebugLine {
    // In m.
    struct TactusVec3 start;
    // In m.
    struct TactusVec3 end;
    // 0xRRGGBBAA.
    uint32_t color;
} TactusDebugLine;

// What a line of the log is about.
typedef uint32_t TactusWarningKind;

// Takes a kind of warning, of which later versions may add more, and one line of text that is valid until it
// returns. It runs at the end of a frame-loop call, on the calling thread and under no lock, so it may call the
// solver, but must not destroy it.
typedef void (*TactusLogCallback)(TactusWarningKind warning, const char *message, void *user_data);

// The stretch of time that a profile covers.
typedef uint32_t TactusProfileSpan;

// Where the time went, in wall-clock seconds, and how large the world is. Counts are as of the last completed step.
typedef struct TactusProfile {
    // The whole of the steps, on whichever threads ran them: the sum of the next five.
    // In s.
    double simulation_seconds;
    // Finding pairs and contacts, sweeping fast bodies, and sensors.
    // In s.
    double collision_seconds;
    // Solving contacts and joints.
    // In s.
    double response_seconds;
    // Moving bodies.
    // In s.
    double integration_seconds;
    // In s.
    double cloth_seconds;
    // Applying writes, islands, sleep and collecting results.
    // In s.
    double other_seconds;
    // The host's thread in the kinematic phase.
    // In s.
    double kinematic_seconds;
    // The host's thread handing writes and paths to the steps.
    // In s.
    double hand_over_seconds;
    // The host's thread waiting for the steps and helping with them. In the synchronous modes, that is all of them.
    // In s.
    double wait_seconds;
    // The host's thread taking in the results.
    // In s.
    double publish_seconds;
    // About how much heap memory the solver holds, not counting shapes and snapshots.
    // In bytes.
    uint64_t memory_bytes;
    // How many steps the times are of.
    uint32_t step_count;
    // These three count enabled dynamic bodies.
    uint32_t awake_body_count;
    uint32_t asleep_body_count;
    uint32_t out_of_range_body_count;
    // Contact manifolds that were solved, each of up to four points.
    uint32_t contact_count;
    // Awake groups of bodies that touch or are jointed.
    uint32_t island_count;
    // Joints that were solved.
    uint32_t joint_count;
    // The level in use.
    TactusSimdLevel simd_level;
    // The most threads in a step at once.
    uint32_t thread_count;
    uint32_t padding;
    // The part of `simulation_seconds` in loops that threads shared. The rest is one thread's, however many there are.
    // In s.
    double parallel_seconds;
    // How many such loops there were. The threads wait for each other at the end of each.
    uint64_t parallel_loop_count;
} TactusProfile;

// Marks the start or the end of a stage, on the thread that runs it, which may be a worker. A thread's zones nest.
// `name` stays valid while the library is loaded. It must not call into the solver.
typedef void (*TactusZoneCallback)(const char *name, void *user_data);

#define TACTUS_OK 0

// A NULL pointer, an unknown enum value, or a number that is not finite or is out of range.
#define TACTUS_ERROR_INVALID_ARGUMENT 1

// An id that is 0, stale, of the wrong kind, or from another solver.
#define TACTUS_ERROR_INVALID_ID 2

// The call is not allowed on this object, or at this time.
#define TACTUS_ERROR_INVALID_STATE 3

// Another thread is in a frame-loop call on the solver.
#define TACTUS_ERROR_BUSY 4

// The list does not fit. Ask for its length by passing no buffer.
#define TACTUS_ERROR_BUFFER_TOO_SMALL 5

// A count is past a stated limit.
#define TACTUS_ERROR_LIMIT 6

// The solver had an internal fault, and can only be destroyed.
#define TACTUS_ERROR_POISONED 7

// The allocator or the system refused memory that the call needs. It can be made again once there is more.
#define TACTUS_ERROR_OUT_OF_MEMORY 8

#define TACTUS_AXIS_X 1

#define TACTUS_AXIS_Y 2

#define TACTUS_AXIS_Z 4

#define TACTUS_AXIS_ALL 7

// Draws a blend of completed steps, a steady delay behind the clock.
#define TACTUS_SMOOTHING_INTERPOLATE 0

// Draws the last completed state carried straight on to the clock's present: no delay, but it overshoots at impacts.
#define TACTUS_SMOOTHING_EXTRAPOLATE 1

// Draws the last completed pose.
#define TACTUS_SMOOTHING_NONE 2

// For a body only: takes the solver's.
#define TACTUS_SMOOTHING_INHERIT 3

// `tactus_update` returns when its steps are complete.
#define TACTUS_SYNC_MODE_SYNCHRONOUS 0

// `tactus_update` leaves its steps running beside the host's rendering, and a later update completes them.
#define TACTUS_SYNC_MODE_ASYNCHRONOUS 1

// As synchronous, but each step is published, and followed by a kinematic phase, before the next.
#define TACTUS_SYNC_MODE_SYNCHRONOUS_FIXED 2

// The widest instructions that the machine has. Every level gives the same bits.
#define TACTUS_SIMD_LEVEL_AUTOMATIC 0

// Four lanes: SSE2 or NEON.
#define TACTUS_SIMD_LEVEL_BASELINE 1

#define TACTUS_SIMD_LEVEL_AVX2 2

#define TACTUS_SIMD_LEVEL_AVX512 3

// The hook sees the previous step's state, and what it writes goes to its own step.
#define TACTUS_HOOK_BEFORE_STEP 0

// The hook sees its own step's poses, contacts and events, and may only read.
#define TACTUS_HOOK_AFTER_STEP 1

// A capsule whose `half_height` is 0 is one too.
#define TACTUS_SHAPE_SPHERE 0

#define TACTUS_SHAPE_CAPSULE 1

#define TACTUS_SHAPE_BOX 2

#define TACTUS_SHAPE_CYLINDER 3

// A decomposition that came to one piece is one too.
#define TACTUS_SHAPE_HULL 4

#define TACTUS_SHAPE_DECOMPOSITION 5

#define TACTUS_SHAPE_MESH 6

#define TACTUS_SHAPE_HEIGHT_FIELD 7

#define TACTUS_SHAPE_PLANE 8

// Moves only by teleport.
#define TACTUS_BODY_STATIC 0

// Moved by the host, by poses, by a velocity or as an attachment. It pushes dynamic bodies and is never pushed.
#define TACTUS_BODY_KINEMATIC 1

// Moved by gravity, forces and contacts.
#define TACTUS_BODY_DYNAMIC 2

// Moved by each step.
#define TACTUS_ACTIVITY_AWAKE 0

// At rest, and free of cost until something wakes it. A kinematic body is asleep whenever it stands still.
#define TACTUS_ACTIVITY_ASLEEP 1

// Too far from every observer. It keeps its pose and velocity.
#define TACTUS_ACTIVITY_OUT_OF_RANGE 2

// Static or disabled.
#define TACTUS_ACTIVITY_INERT 3

// The other collider's rule or, if it has none, the geometric mean for friction and the greater for restitution.
#define TACTUS_COMBINE_DEFAULT 0

// The square root of the product.
#define TACTUS_COMBINE_GEOMETRIC_MEAN 1

// Half the sum.
#define TACTUS_COMBINE_AVERAGE 2

// The lesser.
#define TACTUS_COMBINE_MINIMUM 3

// The product.
#define TACTUS_COMBINE_MULTIPLY 4

// The greater.
#define TACTUS_COMBINE_MAXIMUM 5

// The character touches nothing beneath it.
#define TACTUS_GROUND_STATE_IN_AIR 0

// It stands on a walkable surface or on the edge of a step.
#define TACTUS_GROUND_STATE_ON_GROUND 1

// It leans on a slope that is too steep to stand on, and slides down it under gravity.
#define TACTUS_GROUND_STATE_ON_STEEP_SLOPE 2

// `tactus_seat_character` has fixed it to a body, which is its `ground_body`.
#define TACTUS_GROUND_STATE_SEATED 3

// Holds the frames' origins together. Its axes are the three angular ones.
#define TACTUS_JOINT_BALL 0

// Holds the frames together. It has no axes.
#define TACTUS_JOINT_FIXED 1

// Turns about the frames' x axis: `TACTUS_JOINT_AXIS_ANGULAR_X`.
#define TACTUS_JOINT_HINGE 2

// Slides along frame a's x axis: `TACTUS_JOINT_AXIS_LINEAR_X`.
#define TACTUS_JOINT_PRISMATIC 3

// Slides along, and turns about, the frames' x axis.
#define TACTUS_JOINT_CYLINDRICAL 4

// Its `TACTUS_JOINT_AXIS_LINEAR_X` is the distance between the frames' origins. It starts as a rod of the present
// length; other limits make it a rope, or leave room for a spring.
#define TACTUS_JOINT_DISTANCE 5

// Body a is the chassis and b the wheel. `TACTUS_JOINT_AXIS_LINEAR_Y` is the suspension, which starts with 0.25 m of
// travel each way; `TACTUS_JOINT_AXIS_ANGULAR_Y` is the steering, which starts locked; `TACTUS_JOINT_AXIS_ANGULAR_X`
// is the axle.
#define TACTUS_JOINT_WHEEL 6

// Has all six axes, which start locked.
#define TACTUS_JOINT_SIX_AXIS 7

// Frame b's origin along each axis of frame a, in metres; forces are in newtons.
#define TACTUS_JOINT_AXIS_LINEAR_X 0

#define TACTUS_JOINT_AXIS_LINEAR_Y 1

#define TACTUS_JOINT_AXIS_LINEAR_Z 2

// The twist of frame b about its x axis, in radians; forces are torques, in newton metres.
#define TACTUS_JOINT_AXIS_ANGULAR_X 3

// The swing of frame b's x axis about frame a's y and z axes.
#define TACTUS_JOINT_AXIS_ANGULAR_Y 4

#define TACTUS_JOINT_AXIS_ANGULAR_Z 5

// Every bone is dynamic, and only its joint's limits and friction hold it.
#define TACTUS_RAGDOLL_LIMP 0

// Every bone is kinematic, and goes exactly where the pose puts it.
#define TACTUS_RAGDOLL_KINEMATIC 1

// Every bone is dynamic, and the joints pull toward the pose's angles. Nothing holds the root up.
#define TACTUS_RAGDOLL_DRIVEN 2

// As driven, but the root is kinematic: the ragdoll follows its animation, and gives when it is hit.
#define TACTUS_RAGDOLL_PINNED 3

// Two colliders, one of which reports contacts, began to touch. Every begin has one end.
#define TACTUS_EVENT_CONTACT_BEGIN 0

// They parted, or one was destroyed. Falling asleep is not an end.
#define TACTUS_EVENT_CONTACT_END 1

// Collider b entered the sensor a, at the event's `point`. Every enter has one exit.
#define TACTUS_EVENT_SENSOR_ENTER 2

// It left, or one of them was destroyed.
#define TACTUS_EVENT_SENSOR_EXIT 3

// Two colliders, one of which reports contacts, hit each other faster than the solver's `impact_threshold`.
#define TACTUS_EVENT_IMPACT 4

// Body a, which has `report_sleep`, fell asleep.
#define TACTUS_EVENT_SLEEP 5

// Body a, which has `report_sleep`, woke.
#define TACTUS_EVENT_WAKE 6

// Body a's state left the limits. It was put back and disabled.
#define TACTUS_EVENT_BODY_FAILED 7

// So many colliders overlap in one place that some of their pairs are ignored for now. It takes one that lies deep in
// 64 others: shapes that only touch, or are only near, never cause it.
#define TACTUS_EVENT_CROWDED 8

// A joint bore more than its `break_force` or `break_torque`, and was disabled.
#define TACTUS_EVENT_JOINT_BROKEN 9

// Body a, a prop, has left the grip of its holder, body b, and was neither dropped nor thrown.
#define TACTUS_EVENT_GRIP_LOST 10

// Collider b asked collider a for more than its `break_impulse`. The event has the fields of an impact.
#define TACTUS_EVENT_CONTACT_BROKEN 11

#define TACTUS_QUERY_STATIC 1

#define TACTUS_QUERY_KINEMATIC 2

#define TACTUS_QUERY_DYNAMIC 4

#define TACTUS_QUERY_ALL 7

// The last completed step. The times on the host's thread are those since the completion before it.
#define TACTUS_PROFILE_LAST_STEP 0

// The sum over the last whole frame. A frame ends with `tactus_update`; in a loop written by hand, at the next
// `tactus_advance_clock` or `tactus_set_leftover` or, if the host uses neither, at `tactus_start_simulation`.
#define TACTUS_PROFILE_LAST_FRAME 1

// The wireframe of each collider, but for characters' capsules.
#define TACTUS_DEBUG_DRAW_SHAPES 1

// Each joint's two frames, and lines to its bodies.
#define TACTUS_DEBUG_DRAW_JOINTS 2

// Each contact point and its normal, whether or not the pair reports contacts. While steps are running these are the
// points from before they started, which are kept only if they have been asked for lately.
#define TACTUS_DEBUG_DRAW_CONTACTS 4

// The box around each collider, along the world's axes.
#define TACTUS_DEBUG_DRAW_BOUNDS 8

// Each character's capsule, the normals of what it touches and any shove, even while it stands still.
#define TACTUS_DEBUG_DRAW_CHARACTERS 16

// The edges of each cloth.
#define TACTUS_DEBUG_DRAW_CLOTH 32

// All of the above.
#define TACTUS_DEBUG_DRAW_ALL 63

// Also draws what is asleep or out of range. A kinematic body is asleep while it stands still.
#define TACTUS_DEBUG_DRAW_INCLUDE_ASLEEP 65536

// Also draws static bodies.
#define TACTUS_DEBUG_DRAW_INCLUDE_STATIC 131072

// So many colliders overlap in one place that some pairs are ignored.
#define TACTUS_WARNING_CROWDED 0

// A body's state left the limits, so it was put back and disabled.
#define TACTUS_WARNING_BODY_FAILED 1

// The event queue was full.
#define TACTUS_WARNING_EVENTS_DROPPED 2

// Steps could not keep up, so the simulation ran in slow motion.
#define TACTUS_WARNING_TIME_DROPPED 3

// Memory was refused to a step or a call that could not stop, of any solver, so it was taken from elsewhere.
#define TACTUS_WARNING_OUT_OF_MEMORY 4

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, as `major << 16 | minor << 8 | patch`.
uint32_t tactus_version(void);

// This thread's last failure, naming the function, the argument and the cause. Never NULL, and empty before the
// first failure. The thread's next failure overwrites the text.
const char *tactus_last_error(void);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_solver_def_init(struct TactusSolverDef *def, size_t size);

// Makes an empty world. A NULL `def` gives the defaults.
TactusStatus tactus_create_solver(const struct TactusSolverDef *def, struct TactusSolver **solver);

// Destroys the solver and all that is in it, after waiting for steps that have begun. No other thread may be calling
// it. A poisoned solver can be destroyed too.
TactusStatus tactus_destroy_solver(struct TactusSolver *solver);

// Gives the present settings, with the SIMD level that is in use and without the callbacks. `size` is
// `sizeof *def`.
TactusStatus tactus_get_solver_def(const struct TactusSolver *solver, struct TactusSolverDef *def, size_t size);

// Changes every setting but those that are fixed at creation, which are ignored. Start from `tactus_get_solver_def`.
// This is a frame-loop call if it changes `sync_mode` or `step_seconds`.
TactusStatus tactus_set_solver_def(struct TactusSolver *solver, const struct TactusSolverDef *def);

// Sets the sync mode, between any two frames. A host that writes its own loop should set the mode that it
// follows, since the delay of interpolation depends on it. A frame-loop call.
TactusStatus tactus_set_sync_mode(struct TactusSolver *solver, TactusSyncMode mode);

// Sets the length of the steps that start from now on. Setting it to each frame's time gives one variable step a
// frame. A frame-loop call.
TactusStatus tactus_set_step_seconds(struct TactusSolver *solver, double seconds);

// Changes how often steps run, never their length. 0 pauses.
TactusStatus tactus_set_time_scale(struct TactusSolver *solver, double scale);

// Sets the smoothing of bodies that have none of their own.
TactusStatus tactus_set_smoothing(struct TactusSolver *solver, TactusSmoothing smoothing);

// Gives gravity, in m/s^2.
TactusStatus tactus_get_gravity(const struct TactusSolver *solver, struct TactusVec3 *gravity);

// Sets gravity, in m/s^2.
TactusStatus tactus_set_gravity(struct TactusSolver *solver, struct TactusVec3 gravity);

// Simulates only what is within `distance` of one of `positions`, with all that it touches or is jointed to. Other
// bodies keep their pose and velocity, cost nothing and stay visible to queries. A `count` of 0 simulates everything.
TactusStatus tactus_set_observers(struct TactusSolver *solver,
                                  const struct TactusPosition *positions,
                                  size_t count,
                                  double distance);

// Runs a whole frame of `frame_seconds`, in the solver's sync mode. Call it once a frame.
//
// Like every frame-loop call, it is refused inside a hook, and gives `TACTUS_ERROR_BUSY` while another thread is in
// one.
TactusStatus tactus_update(struct TactusSolver *solver, double frame_seconds);

// Feeds a frame's time to the clock, and gives the number of steps to start. Those not started by the next call are
// missed. A frame-loop call.
TactusStatus tactus_advance_clock(struct TactusSolver *solver, double frame_seconds, uint32_t *steps_due);

// For a host with its own accumulator, in place of `tactus_advance_clock`: says how much time will be left after
// this frame's steps, which is less than one. Call it before `tactus_start_simulation`. A frame-loop call.
TactusStatus tactus_set_leftover(struct TactusSolver *solver, double seconds);

// Completes steps that are still running, stamps this frame's poses and forces, and returns while `steps` steps run.
// The clock is extended by any that were not waiting. With 0 steps it only stamps, and never waits. With a
// before-step hook installed, all steps but the last are completed first, one by one. Of more than 64 steps, the first
// may be completed too, to bound the memory of their results. A frame-loop call.
TactusStatus tactus_start_simulation(struct TactusSolver *solver, uint32_t steps);

// Helps the running steps until they finish, then publishes their results. With none running it does nothing.
// A frame-loop call.
TactusStatus tactus_complete_simulation(struct TactusSolver *solver);

// Gives 1 if `tactus_complete_simulation` would not have to wait. Never waits.
TactusStatus tactus_is_simulation_done(const struct TactusSolver *solver, TactusFlag *done);

// Runs the kinematic phase: places all that is carried by what has moved, parents first, and brings queries up to
// date. It takes no time step, works while steps run, and changes nothing when called twice. A frame-loop call.
TactusStatus tactus_update_kinematics(struct TactusSolver *solver);

// Spends up to `idle_seconds`, such as the wait for the GPU, on missed steps, outside the budget. While steps are
// running it does nothing. Otherwise it completes, runs the missed steps that fit, and runs the kinematic phase.
// `steps_run` may be NULL. A frame-loop call.
TactusStatus tactus_catch_up(struct TactusSolver *solver, double idle_seconds, uint32_t *steps_run);

// Gives the time ledger. `size` is `sizeof *time`.
TactusStatus tactus_get_time(const struct TactusSolver *solver, struct TactusTimeInfo *time, size_t size);

// Adds a hook for before or after each step. Lower `order` runs first, and equal orders run as added. `id` may be NULL.
TactusStatus tactus_add_hook(struct TactusSolver *solver,
                             TactusHookPhase phase,
                             int32_t order,
                             TactusStepHook hook,
                             void *user_data,
                             TactusHookId *id);

// Removes a hook, also from inside any hook. From another thread it does not wait for a call that has begun.
TactusStatus tactus_remove_hook(struct TactusSolver *solver, TactusHookId hook);

// Teleports the character into a seat: its feet are fixed at `offset` in the frame of `body`, which may be of any kind.
// It is then an attachment, which tilts with the body and is drawn on it. Calling again moves it to a new offset, or
// another body. A cycle is refused.
//
// While seated, it and its attachments touch no body, and add no mass. Queries, sensors and cloth still meet them. It
// cannot be steered, moved, turned or teleported. `tactus_get_attachment` reads the seat back.
TactusStatus tactus_seat_character(struct TactusSolver *solver,
                                   TactusBodyId character,
                                   TactusBodyId body,
                                   struct TactusTransform offset);

// Lets a seated character out, with its feet at `offset` in the frame of the body that it sits in, and its rotation
// that of `offset` less any tilt. It is in the air there, with the velocity that the body has there, and is steered to
// stand still until it is next steered or moved. A place up to `step_height` in the ground is raised out of it.
//
// `has_room`, which may be NULL, tells whether there was room. There is none, and nothing changes, if the capsule would
// overlap something, that body included, or if a wall or the ground lies between the seat and the place.
TactusStatus tactus_unseat_character(struct TactusSolver *solver,
                                     TactusBodyId character,
                                     struct TactusTransform offset,
                                     TactusFlag *has_room);

// Makes a sphere. Like every shape it is immutable, can be made on any thread, and can be used by any solvers.
TactusStatus tactus_create_sphere_shape(float radius, TactusShapeId *shape);

// Makes a box that reaches `half_extents` from its centre.
TactusStatus tactus_create_box_shape(struct TactusVec3 half_extents, TactusShapeId *shape);

// Makes a capsule along y. `half_height` leaves out the caps.
TactusStatus tactus_create_capsule_shape(float half_height, float radius, TactusShapeId *shape);

// Makes a cylinder along y. It is truly round, so it rolls without bumps.
TactusStatus tactus_create_cylinder_shape(float half_height, float radius, TactusShapeId *shape);

// Makes an infinite plane, for static and kinematic bodies. All that is beneath its y = 0 is solid, so place and turn it
// by its body or its collider.
TactusStatus tactus_create_plane_shape(TactusShapeId *shape);

// Makes the convex hull of some points. If they lie in one plane it is a plate, and if on one line a square rod, whose
// thickness is 1% of its length, up to 1 cm.
TactusStatus tactus_create_hull_shape(const struct TactusVec3 *points, size_t point_count, TactusShapeId *shape);

// Makes a triangle mesh, for static and kinematic bodies. `indices` has three for each triangle, in either winding:
// both sides collide. Repeated vertices, and duplicate and zero-area triangles, are allowed. The data is copied.
TactusStatus tactus_create_mesh_shape(const struct TactusVec3 *vertices,
                                      size_t vertex_count,
                                      const uint32_t *indices,
                                      size_t triangle_count,
                                      TactusShapeId *shape);

// Makes `source` stretched along its axes, and mirrored along those with a negative factor. The two share their cooked
// data, and either can be released first. The factors must be of one size for a sphere or a capsule, and along x and z
// for a cylinder.
TactusStatus tactus_create_scaled_shape(TactusShapeId source, struct TactusVec3 scale, TactusShapeId *shape);

// Ends the id. Colliders that use the shape keep it alive.
TactusStatus tactus_release_shape(TactusShapeId shape);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_mesh_def_init(struct TactusMeshDef *def, size_t size);

// As `tactus_create_mesh_shape`, from interleaved vertices or 16-bit indices, or with a material for each triangle.
TactusStatus tactus_create_mesh_shape_from_def(const struct TactusMeshDef *def, TactusShapeId *shape);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_decomposition_def_init(struct TactusDecompositionDef *def, size_t size);

// Makes a solid of several convex pieces that approximates `mesh`, for a concave dynamic body. The mesh's materials
// are not used. `def` may be NULL for the defaults. This can take seconds: call it while loading.
TactusStatus tactus_create_decomposition_shape(const struct TactusMeshDef *mesh,
                                               const struct TactusDecompositionDef *def,
                                               TactusShapeId *shape);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_height_field_def_init(struct TactusHeightFieldDef *def, size_t size);

// Makes a height field, for static and kinematic bodies. It acts as a mesh of the same triangles, in less memory.
TactusStatus tactus_create_height_field_shape(const struct TactusHeightFieldDef *def, TactusShapeId *shape);

// Gives a new id for the shape that a collider has, even if the id that it was made with has been released. It shares
// the cooked data, and must be released like any other.
TactusStatus tactus_create_shape_from_collider(const struct TactusSolver *solver,
                                               TactusColliderId collider,
                                               TactusShapeId *shape);

// Gives a shape's kind, sizes, bounds and volume. `size` is `sizeof *info`. For a collider's shape, get an id from
// `tactus_create_shape_from_collider`.
TactusStatus tactus_get_shape_info(TactusShapeId shape, struct TactusShapeInfo *info, size_t size);

// Lists a shape's triangles in order of `part`. They are exact, but for a sphere, a capsule or a cylinder, which has 32
// sides. A plane has none, and holes and dropped triangles are left out. `triangle_size` is `sizeof *triangles`. With
// NULL `triangles` and a `capacity` of 0 it gives only the count.
TactusStatus tactus_get_shape_triangles(TactusShapeId shape,
                                        struct TactusTriangle *triangles,
                                        size_t triangle_size,
                                        size_t capacity,
                                        size_t *count);

// Lists the materials that a mesh or a height field was given, in their order. With NULL `materials` and a `capacity` of
// 0 it gives only the count.
TactusStatus tactus_get_shape_materials(TactusShapeId shape,
                                        struct TactusMaterial *materials,
                                        size_t capacity,
                                        size_t *count);

// Gives the box in the world round a collider, at the pose that `tactus_get_transform` gives. It is tight, but for a mesh
// or a height field that is turned, where it holds the shape's own bounds.
TactusStatus tactus_get_collider_bounds(const struct TactusSolver *solver,
                                        TactusColliderId collider,
                                        struct TactusBounds *bounds);

// `tactus_get_collider_bounds` round all of a body's colliders, sensors too. With none, it is the body's position.
TactusStatus tactus_get_body_bounds(const struct TactusSolver *solver, TactusBodyId body, struct TactusBounds *bounds);

// Writes a shape as bytes, with what was cooked for it, and gives their number. With a NULL `buffer` and a `capacity` of
// 0 it gives only the number. Any later version of the library can load them, on any platform.
TactusStatus tactus_save_shape(TactusShapeId shape,
                               void *buffer,
                               size_t capacity,
                               size_t *size);

// Makes a shape from the bytes that `tactus_save_shape` wrote, which may have any alignment and are not kept. If this
// version of the library wrote them it needs no cooking, and gives the same bits as the one that was saved. Bytes that
// are cut short, damaged, of a solver or of a later format are refused.
TactusStatus tactus_load_shape(const void *bytes, size_t size, TactusShapeId *shape);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_save_def_init(struct TactusSaveDef *def, size_t size);

// Completes running steps and writes the whole solver as bytes: its settings, clock, shapes, objects, ids, pending writes
// and caches. Callbacks and queued events are left out. With a NULL `buffer` and a `capacity` of 0 it gives only the
// `size`. A frame-loop call.
TactusStatus tactus_save_solver(struct TactusSolver *solver,
                                void *buffer,
                                size_t capacity,
                                size_t *size);

// `tactus_save_solver`, without the caches or some of the shapes.
TactusStatus tactus_save_solver_with(struct TactusSolver *solver,
                                     const struct TactusSaveDef *def,
                                     void *buffer,
                                     size_t capacity,
                                     size_t *size);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_load_def_init(struct TactusLoadDef *def, size_t size);

// Makes a new solver of what `tactus_save_solver` wrote, in this version or an earlier one. The ids of the saved one are
// good in it. Of `def`, which may be NULL, only what is fixed at creation counts: the threads, the job system, the clock
// and the SIMD level. Bytes that are cut short, damaged or from a later version give `TACTUS_ERROR_INVALID_ARGUMENT`.
TactusStatus tactus_load_solver(const void *bytes,
                                size_t size,
                                const struct TactusSolverDef *def,
                                struct TactusSolver **solver);

// `tactus_load_solver`, with the shapes that were left out, or without the caches.
TactusStatus tactus_load_solver_with(const void *bytes,
                                     size_t size,
                                     const struct TactusSolverDef *def,
                                     const struct TactusLoadDef *load_def,
                                     struct TactusSolver **solver);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_body_def_init(struct TactusBodyDef *def, size_t size);

// Makes a body with no colliders. Like every write, this is allowed while steps run, and shows at once.
TactusStatus tactus_create_body(struct TactusSolver *solver, const struct TactusBodyDef *def, TactusBodyId *body);

// Destroys the body and its colliders. Its contacts and overlaps end, and its children are detached in place.
TactusStatus tactus_destroy_body(struct TactusSolver *solver, TactusBodyId body);

// Gives 1 if `body` names a body that exists in this solver, and 0 for any other value.
TactusStatus tactus_is_body_valid(const struct TactusSolver *solver, TactusBodyId body, TactusFlag *valid);

// Lists every body. With NULL `bodies` and a `capacity` of 0 it gives only the count.
TactusStatus tactus_get_bodies(const struct TactusSolver *solver, TactusBodyId *bodies, size_t capacity, size_t *count);

// Gives the body's present settings, pose and velocity. `size` is `sizeof *def`.
TactusStatus tactus_get_body_def(const struct TactusSolver *solver,
                                 TactusBodyId body,
                                 struct TactusBodyDef *def,
                                 size_t size);

// Changes all of the body's settings. Start from `tactus_get_body_def`. The transform and the velocities are ignored:
// they have their own setters.
TactusStatus tactus_set_body_def(struct TactusSolver *solver, TactusBodyId body, const struct TactusBodyDef *def);

// Gives the body's kind.
TactusStatus tactus_get_body_kind(const struct TactusSolver *solver, TactusBodyId body, TactusBodyKind *kind);

// Changes the body's kind. A body that becomes dynamic keeps the velocity that it had in the last step, and
// any other stops. An attachment is detached.
TactusStatus tactus_set_body_kind(struct TactusSolver *solver, TactusBodyId body, TactusBodyKind kind);

// Gives the host's own value for the body.
TactusStatus tactus_get_body_user_data(const struct TactusSolver *solver, TactusBodyId body, uint64_t *user_data);

// Sets the host's own value for the body, which events carry.
TactusStatus tactus_set_body_user_data(struct TactusSolver *solver, TactusBodyId body, uint64_t user_data);

// A disabled body neither moves nor collides, and queries miss it.
TactusStatus tactus_set_body_enabled(struct TactusSolver *solver, TactusBodyId body, TactusFlag enabled);

// Multiplies gravity for this body.
TactusStatus tactus_set_gravity_scale(struct TactusSolver *solver, TactusBodyId body, float scale);

// Sets the rates, per second, at which the body loses velocity and spin.
TactusStatus tactus_set_damping(struct TactusSolver *solver, TactusBodyId body, float linear, float angular);

// Gives whether the body is being simulated.
TactusStatus tactus_get_body_activity(const struct TactusSolver *solver, TactusBodyId body, TactusActivity *activity);

// Wakes a dynamic body and all that it touches. It does nothing to a body of another kind.
TactusStatus tactus_wake_body(struct TactusSolver *solver, TactusBodyId body);

// Stops a dynamic body and all that it touches, and puts them to sleep. A new body can start asleep in this way, once
// it has its colliders and joints.
TactusStatus tactus_sleep_body(struct TactusSolver *solver, TactusBodyId body);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_collider_def_init(struct TactusColliderDef *def, size_t size);

// Adds a shape to a body, which may have many. `collider` may be NULL.
TactusStatus tactus_create_collider(struct TactusSolver *solver,
                                    TactusBodyId body,
                                    const struct TactusColliderDef *def,
                                    TactusColliderId *collider);

// Takes the collider off its body. Its contacts and overlaps end.
TactusStatus tactus_destroy_collider(struct TactusSolver *solver, TactusColliderId collider);

// Gives the collider's present settings. `size` is `sizeof *def`.
TactusStatus tactus_get_collider_def(const struct TactusSolver *solver,
                                     TactusColliderId collider,
                                     struct TactusColliderDef *def,
                                     size_t size);

// Changes all of the collider's settings, its shape included. Start from `tactus_get_collider_def`; the shape id that
// it gives is good here even after being released.
TactusStatus tactus_set_collider_def(struct TactusSolver *solver,
                                     TactusColliderId collider,
                                     const struct TactusColliderDef *def);

// Gives the body that the collider is on.
TactusStatus tactus_get_collider_body(const struct TactusSolver *solver, TactusColliderId collider, TactusBodyId *body);

// Lists the body's colliders in order of creation. With NULL `colliders` and a `capacity` of 0 it gives only the count.
TactusStatus tactus_get_body_colliders(const struct TactusSolver *solver,
                                       TactusBodyId body,
                                       TactusColliderId *colliders,
                                       size_t capacity,
                                       size_t *count);

// Makes `body_count` bodies with their colliders, and gives their ids in `bodies`. If anything is refused, the message
// names that element and nothing is made.
//
// Each body takes as many of the next `collider_defs` as its entry in `collider_counts` says, or one if that is NULL.
// They must come to `collider_count`. `colliders`, which may be NULL, gets their ids.
TactusStatus tactus_create_bodies(struct TactusSolver *solver,
                                  const struct TactusBodyDef *body_defs,
                                  size_t body_count,
                                  const struct TactusColliderDef *collider_defs,
                                  size_t collider_count,
                                  const uint32_t *collider_counts,
                                  TactusBodyId *bodies,
                                  TactusColliderId *colliders);

// `tactus_destroy_body` for `count` different bodies. If one is refused, none is destroyed.
TactusStatus tactus_destroy_bodies(struct TactusSolver *solver, const TactusBodyId *bodies, size_t count);

// `tactus_sleep_body` for `count` bodies of any kind, such as a part of a level that has just got its colliders and
// joints. Those that are static, or kinematic and still, then wake nothing that they are found to touch. If one is
// refused, none is put to sleep.
TactusStatus tactus_sleep_bodies(struct TactusSolver *solver, const TactusBodyId *bodies, size_t count);

// Has two bodies, either of which may be a character, pass through each other, or meet again. Nor do the sensors of
// one see the other, or the cloth that one carries meet it. Their contacts and overlaps end, and what that lets fall
// wakes. It lasts until either is destroyed, whatever joints come and go. Queries still find both.
TactusStatus tactus_ignore_collisions(struct TactusSolver *solver,
                                      TactusBodyId body_a,
                                      TactusBodyId body_b,
                                      TactusFlag ignore);

// Gives what `tactus_ignore_collisions` last set for two bodies, in either order, and 0 if it never has.
TactusStatus tactus_are_collisions_ignored(const struct TactusSolver *solver,
                                           TactusBodyId body_a,
                                           TactusBodyId body_b,
                                           TactusFlag *ignored);

// Gives the body's mass in kilograms; for a body that is not dynamic, the mass that it would have.
TactusStatus tactus_get_mass(const struct TactusSolver *solver, TactusBodyId body, float *mass);

// Sets the body's mass, which is spread over its colliders as their densities are. 0 goes back to what those
// densities give.
TactusStatus tactus_set_mass(struct TactusSolver *solver, TactusBodyId body, float mass);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_mass_def_init(struct TactusMassDef *def, size_t size);

// Gives the body's mass, centre of mass and inertia. `size` is `sizeof *def`.
TactusStatus tactus_get_mass_def(const struct TactusSolver *solver,
                                 TactusBodyId body,
                                 struct TactusMassDef *def,
                                 size_t size);

// Sets the body's mass, centre of mass and inertia. They stay, whatever its colliders, until `tactus_set_mass`.
TactusStatus tactus_set_mass_def(struct TactusSolver *solver, TactusBodyId body, const struct TactusMassDef *def);

// Moves `count` of a body's colliders to a new dynamic body, the `piece`. It has the body's pose and settings, and no
// user data. The colliders keep their ids and offsets, and every point keeps its velocity and is drawn where it was.
//
// The body may be of any kind. It keeps its joints and attachments, and lives on even with no collider. A mass that
// it was given is shared out. The colliders' contacts and overlaps end, and begin again as those of the piece.
TactusStatus tactus_split_body(struct TactusSolver *solver,
                               TactusBodyId body,
                               const TactusColliderId *colliders,
                               size_t count,
                               TactusBodyId *piece);

// Gives the pose at which to draw the body in this frame. Never waits for a running step.
TactusStatus tactus_get_interpolated_transform(const struct TactusSolver *solver,
                                               TactusBodyId body,
                                               struct TactusTransform *transform);

// `tactus_get_interpolated_transform` for `count` bodies.
TactusStatus tactus_get_interpolated_transforms(const struct TactusSolver *solver,
                                                const TactusBodyId *bodies,
                                                size_t count,
                                                struct TactusTransform *transforms);

// Gives the drawn poses of `count` bodies as matrices relative to `origin`. With the camera's position as `origin`,
// they are precise at any distance from the world's.
TactusStatus tactus_get_interpolated_matrices(const struct TactusSolver *solver,
                                              const TactusBodyId *bodies,
                                              size_t count,
                                              struct TactusPosition origin,
                                              struct TactusMatrix *matrices);

// Takes the list of bodies whose drawn pose may have changed since it was last taken; new bodies are on it. A body
// that comes to rest is listed once more, at its exact pose. With NULL `bodies` and a `capacity` of 0 it gives only
// the count, and takes nothing.
TactusStatus tactus_poll_moved_bodies(struct TactusSolver *solver,
                                      TactusBodyId *bodies,
                                      size_t capacity,
                                      size_t *count);

// Sets the body's own smoothing. An attachment is always drawn on its parent, and a body that the host
// moves once a frame where the host put it.
TactusStatus tactus_set_body_smoothing(struct TactusSolver *solver, TactusBodyId body, TactusSmoothing smoothing);

// Pushes a dynamic body at its centre of mass, in newtons. In a hook the force acts for that step. Otherwise it acts
// for the frame that the next update or start closes, so its effect is the same at any frame rate, and none while
// paused.
TactusStatus tactus_apply_force(struct TactusSolver *solver, TactusBodyId body, struct TactusVec3 force);

// `tactus_apply_force` at a point in the world.
TactusStatus tactus_apply_force_at_point(struct TactusSolver *solver,
                                         TactusBodyId body,
                                         struct TactusVec3 force,
                                         struct TactusPosition point);

// Twists a dynamic body, in N m about the world's axes, for as long as a force would act.
TactusStatus tactus_apply_torque(struct TactusSolver *solver, TactusBodyId body, struct TactusVec3 torque);

// Strikes a dynamic body at its centre of mass, in N s. It acts once, in the next step, and shows after it.
TactusStatus tactus_apply_impulse(struct TactusSolver *solver, TactusBodyId body, struct TactusVec3 impulse);

// `tactus_apply_impulse` at a point in the world.
TactusStatus tactus_apply_impulse_at_point(struct TactusSolver *solver,
                                           TactusBodyId body,
                                           struct TactusVec3 impulse,
                                           struct TactusPosition point);

// Gives a dynamic body angular momentum, in N m s about the world's axes. It acts once, in the next step.
TactusStatus tactus_apply_angular_impulse(struct TactusSolver *solver, TactusBodyId body, struct TactusVec3 impulse);

// Gives the body's last completed or written pose. To draw it, use `tactus_get_interpolated_transform`.
TactusStatus tactus_get_transform(const struct TactusSolver *solver,
                                  TactusBodyId body,
                                  struct TactusTransform *transform);

// `tactus_get_transform` for `count` bodies.
TactusStatus tactus_get_transforms(const struct TactusSolver *solver,
                                   const TactusBodyId *bodies,
                                   size_t count,
                                   struct TactusTransform *transforms);

// Puts the body and its attachments at a pose, where they are drawn at once, with no streak. Its velocity is kept,
// and the move gives none to anything.
//
// If a teleport of any sort tears a dynamic body from those that are jointed to it, the ones that the host has not
// placed by the next step then follow it, unless they are anchored. `tactus_teleport_assembly` moves them at once.
TactusStatus tactus_teleport_body(struct TactusSolver *solver, TactusBodyId body, struct TactusTransform transform);

// Puts the body at a pose, and takes along rigidly its attachments, each dynamic body that enabled joints connect to
// those, and so on. All are drawn there at once, and their velocities are turned with them.
//
// The world, and static and kinematic bodies that are jointed to the assembly, are anchors and stay where they are. A
// move that would leave a joint to one more than 0.25 m or 1 rad past its limits, and worse than it is, is refused
// with `TACTUS_ERROR_INVALID_STATE`. `body` itself may be of any kind, so name the anchor to move it too.
TactusStatus tactus_teleport_assembly(struct TactusSolver *solver, TactusBodyId body, struct TactusTransform transform);

// Teleports the body and its attachments by `translation` and keeps their drawn motion, as a portal or a wrapping
// world needs. The move is from wherever the running steps leave the body. Characters on it, or in a jump from it, come
// along. To move everything, use `tactus_shift_origin`.
TactusStatus tactus_shift_body(struct TactusSolver *solver, TactusBodyId body, struct TactusPosition translation);

// Adds `translation` to the position of everything in the world, as a large world does to keep its player near the
// origin. Nothing wakes, gains velocity or sends an event, drawn motion goes on, and it does not wait for running
// steps. From then on, give and expect positions in the new coordinates. Its time is in proportion to the size of
// the world. It is refused if it would take anything beyond the limit on coordinates.
TactusStatus tactus_shift_origin(struct TactusSolver *solver, struct TactusPosition translation);

// Teleports the body along `axes` only, leaving the rest of its pose to the steps.
TactusStatus tactus_set_position_axes(struct TactusSolver *solver,
                                      TactusBodyId body,
                                      struct TactusPosition position,
                                      TactusAxes axes);

// Teleports the body to a rotation about its origin, leaving its position to the steps.
TactusStatus tactus_set_rotation(struct TactusSolver *solver, TactusBodyId body, struct TactusQuat rotation);

// Gives the velocity of the body's centre of mass, as last completed or written. For a body that is moved by poses or
// attached, it is the velocity that the last step saw.
TactusStatus tactus_get_linear_velocity(const struct TactusSolver *solver,
                                        TactusBodyId body,
                                        struct TactusVec3 *velocity);

// Sets the velocity of the body's centre of mass. A kinematic body keeps it until it is next given a pose.
//
// You can read the velocity, change some of it and write it all back, also while steps run: a component that this
// thread has read since they started, and writes back unchanged, is left to them. Any other replaces what they do.
TactusStatus tactus_set_linear_velocity(struct TactusSolver *solver, TactusBodyId body, struct TactusVec3 velocity);

// Sets only the components of the velocity along `axes`, whatever was read.
TactusStatus tactus_set_linear_velocity_axes(struct TactusSolver *solver,
                                             TactusBodyId body,
                                             struct TactusVec3 velocity,
                                             TactusAxes axes);

// Gives the body's spin, in rad/s about the world's axes.
TactusStatus tactus_get_angular_velocity(const struct TactusSolver *solver,
                                         TactusBodyId body,
                                         struct TactusVec3 *velocity);

// Sets the body's spin, in rad/s about the world's axes. A kinematic body keeps it until it is next given a pose.
// As in `tactus_set_linear_velocity`, a component that is written back unchanged is left to the running steps.
TactusStatus tactus_set_angular_velocity(struct TactusSolver *solver, TactusBodyId body, struct TactusVec3 velocity);

// Sets only the components of the spin about `axes`, whatever was read.
TactusStatus tactus_set_angular_velocity_axes(struct TactusSolver *solver,
                                              TactusBodyId body,
                                              struct TactusVec3 velocity,
                                              TactusAxes axes);

// Gives the velocity of the point of the body that is at `point` in the world.
TactusStatus tactus_get_point_velocity(const struct TactusSolver *solver,
                                       TactusBodyId body,
                                       struct TactusPosition point,
                                       struct TactusVec3 *velocity);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_character_def_init(struct TactusCharacterDef *def, size_t size);

// Creates a character. It is a kinematic body: it is read, drawn, teleported and destroyed as one, and can hold
// attachments and further colliders.
TactusStatus tactus_create_character(struct TactusSolver *solver,
                                     const struct TactusCharacterDef *def,
                                     TactusBodyId *body);

// Has the character go at `velocity`, relative to its ground, until it is next steered or moved. Tactus adds gravity,
// and in the air the momentum of the ground that it left. If it is on the ground at its next move, it jumps at
// `jump_speed`; give 0 for no jump.
//
// It falls against its `up`, at the strength of the solver's gravity times its body's `gravity_scale`. The part of
// `velocity` along `up` counts only while that is 0, as on a ladder, or while it swims. A volume gives it that
// one's gravity, buoyancy and current.
TactusStatus tactus_steer_character(struct TactusSolver *solver,
                                    TactusBodyId character,
                                    struct TactusVec3 velocity,
                                    float jump_speed);

// Adds to the move that the next kinematic phase makes, and ends any steering. The host includes gravity in it.
//
// From the ground, the move comes on top of the ground's own motion and keeps its horizontal length; an upward part
// leaves the ground. In the air it is the whole move in the world.
TactusStatus tactus_move_character(struct TactusSolver *solver, TactusBodyId character, struct TactusVec3 displacement);

// Has the next kinematic phase turn the character to `rotation`, less any tilt from its up direction. Unlike a
// teleport, this swings its attachments round.
TactusStatus tactus_turn_character(struct TactusSolver *solver, TactusBodyId character, struct TactusQuat rotation);

// Crouches or stands up: changes the size, with the feet where they are, if there is room. `has_room`, which may be
// NULL, tells whether there was. One that is seated always has room.
TactusStatus tactus_resize_character(struct TactusSolver *solver,
                                     TactusBodyId character,
                                     float radius,
                                     float height,
                                     TactusFlag *has_room);

// Gives the character's settings and position. `size` is `sizeof *def`.
TactusStatus tactus_get_character_def(const struct TactusSolver *solver,
                                      TactusBodyId character,
                                      struct TactusCharacterDef *def,
                                      size_t size);

// Changes all of the character's settings but `position`. A new size is taken whether or not there is room, and a new
// `up` turns the character about its feet.
TactusStatus tactus_set_character_def(struct TactusSolver *solver,
                                      TactusBodyId character,
                                      const struct TactusCharacterDef *def);

// Gives what the character stands on or sits in, what pushes it, and whether it is crushed. `size` is `sizeof *state`.
TactusStatus tactus_get_character_state(const struct TactusSolver *solver,
                                        TactusBodyId character,
                                        struct TactusCharacterState *state,
                                        size_t size);

// Lists up to 16 surfaces that the character has run into, landed on or been pushed by since the last
// `tactus_move_character`, or in its last steered move. Their `fraction` is 0. `hit_size` is `sizeof *hits`. With NULL `hits` and a `capacity` of 0
// it gives only the count.
TactusStatus tactus_get_character_hits(const struct TactusSolver *solver,
                                       TactusBodyId character,
                                       struct TactusHit *hits,
                                       size_t hit_size,
                                       size_t capacity,
                                       size_t *count);

// Gives a kinematic body its pose for this frame. It is drawn there and queries see it there at once. The steps follow
// its poses through time, so they see its true velocity at any frame rate.
//
// From a before-step hook, the pose is for the end of that step, and the body is drawn interpolated.
TactusStatus tactus_move_kinematic(struct TactusSolver *solver, TactusBodyId body, struct TactusTransform transform);

// `tactus_move_kinematic` for `count` bodies, such as a skeleton's bones. If one is refused, none moves.
TactusStatus tactus_move_kinematics(struct TactusSolver *solver,
                                    const TactusBodyId *bodies,
                                    const struct TactusTransform *transforms,
                                    size_t count);

// Makes `child`, which is kinematic, follow `parent` at `offset` in the parent's frame. It is teleported there, is
// drawn on its parent, and never collides with its ancestors. Calling again moves it to a new offset. A cycle is
// refused.
TactusStatus tactus_attach_body(struct TactusSolver *solver,
                                TactusBodyId child,
                                TactusBodyId parent,
                                struct TactusTransform offset);

// Frees `child` from its parent. It stays kinematic and goes on at the velocity that it had, which it keeps if it is
// then made dynamic. A seated character is let out where it sits, whether or not there is room.
TactusStatus tactus_detach_body(struct TactusSolver *solver, TactusBodyId child);

// Gives the body's parent, or 0 if it is not attached, and its offset. `offset` may be NULL. A character has
// a parent only while it is seated.
TactusStatus tactus_get_attachment(const struct TactusSolver *solver,
                                   TactusBodyId child,
                                   TactusBodyId *parent,
                                   struct TactusTransform *offset);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_grip_def_init(struct TactusGripDef *def, size_t size);

// Has a hand fetch a dynamic body and carry it. The body stays dynamic, stops at what is in its way, and is otherwise
// drawn exactly in the hand. It does not meet its holder, or push or pull it. Calling again changes the grip.
TactusStatus tactus_grip_body(struct TactusSolver *solver, TactusBodyId body, const struct TactusGripDef *def);

// Gives the grip that the body is in or, if it is in none, the defaults, whose `holder` is 0. `size` is `sizeof *def`.
TactusStatus tactus_get_grip_def(const struct TactusSolver *solver,
                                 TactusBodyId body,
                                 struct TactusGripDef *def,
                                 size_t size);

// Lets go of a gripped body, which leaves with the velocity and the spin that the hand had in the last step.
TactusStatus tactus_drop_body(struct TactusSolver *solver, TactusBodyId body);

// `tactus_drop_body`, with `velocity` and `spin`, in the world's axes, added to the hand's.
TactusStatus tactus_throw_body(struct TactusSolver *solver,
                               TactusBodyId body,
                               struct TactusVec3 velocity,
                               struct TactusVec3 spin);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_joint_def_init(struct TactusJointDef *def, size_t size);

// Joins two bodies, or a body and the world. The joint is destroyed with either body. `joint` may be NULL.
// To give a point and an axis in the world in place of the frames, use `tactus_create_joint_at`.
TactusStatus tactus_create_joint(struct TactusSolver *solver, const struct TactusJointDef *def, TactusJointId *joint);

// Removes the joint, and wakes its bodies.
TactusStatus tactus_destroy_joint(struct TactusSolver *solver, TactusJointId joint);

// Gives the joint's present settings. `size` is `sizeof *def`.
TactusStatus tactus_get_joint_def(const struct TactusSolver *solver,
                                  TactusJointId joint,
                                  struct TactusJointDef *def,
                                  size_t size);

// Changes any of the joint's settings but its kind and its bodies. Setting `is_enabled` mends a broken joint.
TactusStatus tactus_set_joint_def(struct TactusSolver *solver, TactusJointId joint, const struct TactusJointDef *def);

// Gives the joint's position, velocity and reaction. `size` is `sizeof *state`.
TactusStatus tactus_get_joint_state(const struct TactusSolver *solver,
                                    TactusJointId joint,
                                    struct TactusJointState *state,
                                    size_t size);

// Lists a body's joints. With NULL `joints` and a `capacity` of 0 it gives only the count.
TactusStatus tactus_get_body_joints(const struct TactusSolver *solver,
                                    TactusBodyId body,
                                    TactusJointId *joints,
                                    size_t capacity,
                                    size_t *count);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_joint_axis_def_init(struct TactusJointAxisDef *def, size_t size);

// Gives the present settings of an axis that the joint's kind has. `size` is `sizeof *def`.
TactusStatus tactus_get_joint_axis_def(const struct TactusSolver *solver,
                                       TactusJointId joint,
                                       TactusJointAxis axis,
                                       struct TactusJointAxisDef *def,
                                       size_t size);

// Sets all of an axis's settings. Like the functions below, it wakes the bodies if that changes anything.
TactusStatus tactus_set_joint_axis_def(struct TactusSolver *solver,
                                       TactusJointId joint,
                                       TactusJointAxis axis,
                                       const struct TactusJointAxisDef *def);

// Keeps an axis from `lower` to `upper`. Equal limits lock it there, and infinite ones free it.
TactusStatus tactus_set_joint_limits(struct TactusSolver *solver,
                                     TactusJointId joint,
                                     TactusJointAxis axis,
                                     float lower,
                                     float upper);

// Drives an axis toward `speed` with up to `max_force`. A speed of 0 is friction, and a force of 0 is no motor.
TactusStatus tactus_set_joint_motor(struct TactusSolver *solver,
                                    TactusJointId joint,
                                    TactusJointAxis axis,
                                    float speed,
                                    float max_force);

// Sets an axis's `spring_target`, `spring_hertz` and `spring_damping_ratio`. A locked axis ignores its spring.
TactusStatus tactus_set_joint_spring(struct TactusSolver *solver,
                                     TactusJointId joint,
                                     TactusJointAxis axis,
                                     float target,
                                     float hertz,
                                     float damping_ratio);

// Sets the spring targets of the joint's angular axes so that frame b comes to have `rotation` in frame a.
TactusStatus tactus_set_joint_target_rotation(struct TactusSolver *solver,
                                              TactusJointId joint,
                                              struct TactusQuat rotation);

// `tactus_create_joint` at a point and an axis in the world, with the bodies where they now are, so that each of the
// joint's axes starts at 0. The frames in `def` are ignored.
//
// `axis`, of any length but 0, becomes the frames' x axis: what a hinge or a wheel turns about, a slider slides along,
// or a ball twists about. Their y axis, which is a wheel's suspension, is as near as can be to body a's up: its own y
// axis or, in a world whose gravity is along z or x, that one.
TactusStatus tactus_create_joint_at(struct TactusSolver *solver,
                                    const struct TactusJointDef *def,
                                    struct TactusPosition point,
                                    struct TactusVec3 axis,
                                    TactusJointId *joint);

// `tactus_create_joint_at` with the frames' y axis given too, as for a raked suspension, an elliptical cone or a
// six-axis joint. Only the part of `y_axis` that is square to `x_axis` counts, so they must not be parallel.
TactusStatus tactus_create_joint_with_axes(struct TactusSolver *solver,
                                           const struct TactusJointDef *def,
                                           struct TactusPosition point,
                                           struct TactusVec3 x_axis,
                                           struct TactusVec3 y_axis,
                                           TactusJointId *joint);

// `tactus_create_joint` for a `TACTUS_JOINT_DISTANCE` from `point_a` on body a to `point_b` on body b. Both are in the
// world, with the bodies where they now are. The frames in `def` are ignored.
TactusStatus tactus_create_joint_between(struct TactusSolver *solver,
                                         const struct TactusJointDef *def,
                                         struct TactusPosition point_a,
                                         struct TactusPosition point_b,
                                         TactusJointId *joint);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_bone_def_init(struct TactusBoneDef *def, size_t size);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_ragdoll_def_init(struct TactusRagdollDef *def, size_t size);

// Makes a body with one collider for each bone, and a joint to its parent. They are ordinary bodies and joints, which
// the host may change, push or destroy.
TactusStatus tactus_create_ragdoll(struct TactusSolver *solver,
                                   const struct TactusRagdollDef *def,
                                   TactusRagdollId *ragdoll);

// Destroys the ragdoll with its bodies and joints.
TactusStatus tactus_destroy_ragdoll(struct TactusSolver *solver, TactusRagdollId ragdoll);

// Changes how the ragdoll follows its pose. A bone that becomes dynamic keeps the velocity that its animation gave it.
TactusStatus tactus_set_ragdoll_mode(struct TactusSolver *solver, TactusRagdollId ragdoll, TactusRagdollMode mode);

// Gives how the ragdoll follows its pose.
TactusStatus tactus_get_ragdoll_mode(const struct TactusSolver *solver,
                                     TactusRagdollId ragdoll,
                                     TactusRagdollMode *mode);

// Sets how a driven or pinned ragdoll pulls toward its pose. Each joint is a spring of that frequency and damping
// ratio for the whole limb beyond it, with up to `max_torque`, which may be infinite, on each axis.
TactusStatus tactus_set_ragdoll_drive(struct TactusSolver *solver,
                                      TactusRagdollId ragdoll,
                                      float hertz,
                                      float damping_ratio,
                                      float max_torque);

// Gives what `tactus_set_ragdoll_drive` sets.
TactusStatus tactus_get_ragdoll_drive(const struct TactusSolver *solver,
                                      TactusRagdollId ragdoll,
                                      float *hertz,
                                      float *damping_ratio,
                                      float *max_torque);

// Gives the animation's pose for this frame: each bone's transform in the world. Kinematic bones move there, as by
// `tactus_move_kinematic`, and driven joints pull toward its angles. A limp ragdoll ignores it.
TactusStatus tactus_set_ragdoll_pose(struct TactusSolver *solver,
                                     TactusRagdollId ragdoll,
                                     const struct TactusTransform *transforms,
                                     size_t count);

// Puts every bone at its transform in the world, at rest, in any mode.
TactusStatus tactus_teleport_ragdoll(struct TactusSolver *solver,
                                     TactusRagdollId ragdoll,
                                     const struct TactusTransform *transforms,
                                     size_t count);

// Lists each bone's body, or 0 for one that was destroyed. `tactus_get_interpolated_transforms` then gives the pose to
// draw. With NULL `bodies` and a `capacity` of 0 it gives only the count.
TactusStatus tactus_get_ragdoll_bodies(const struct TactusSolver *solver,
                                       TactusRagdollId ragdoll,
                                       TactusBodyId *bodies,
                                       size_t capacity,
                                       size_t *count);

// Lists each bone's joint to its parent, or 0 for a root or one that was destroyed. With NULL `joints` and a
// `capacity` of 0 it gives only the count.
TactusStatus tactus_get_ragdoll_joints(const struct TactusSolver *solver,
                                       TactusRagdollId ragdoll,
                                       TactusJointId *joints,
                                       size_t capacity,
                                       size_t *count);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_vehicle_def_init(struct TactusVehicleDef *def, size_t size);

// Puts wheels, an engine and brakes on a dynamic body. The body stays an ordinary one, and its vehicle is destroyed
// with it. The wheels begin at the speed of the ground.
TactusStatus tactus_create_vehicle(struct TactusSolver *solver,
                                   const struct TactusVehicleDef *def,
                                   TactusVehicleId *vehicle);

// Takes the wheels off. The body stays.
TactusStatus tactus_destroy_vehicle(struct TactusSolver *solver, TactusVehicleId vehicle);

// Gives the vehicle's settings, with its three arrays empty. `size` is `sizeof *def`.
TactusStatus tactus_get_vehicle_def(const struct TactusSolver *solver,
                                    TactusVehicleId vehicle,
                                    struct TactusVehicleDef *def,
                                    size_t size);

// Changes any of the vehicle's settings but its body and the number of its wheels. An empty array keeps the present one.
TactusStatus tactus_set_vehicle_def(struct TactusSolver *solver,
                                    TactusVehicleId vehicle,
                                    const struct TactusVehicleDef *def);

// Sets what the driver does, until the next call. `brake` and `handbrake` are from 0 to 1, and the others from -1 to 1.
//
// With an automatic gearbox, a negative `throttle` brakes and then reverses. Positive `steering` is a positive turn about
// the up axis: from +z toward +x. A change wakes the vehicle.
TactusStatus tactus_set_vehicle_input(struct TactusSolver *solver,
                                      TactusVehicleId vehicle,
                                      float throttle,
                                      float brake,
                                      float steering,
                                      float handbrake);

// Changes the gear of a vehicle that `is_manual`: from 1 for the first, 0 for neutral, and -1 for reverse.
TactusStatus tactus_set_vehicle_gear(struct TactusSolver *solver, TactusVehicleId vehicle, int32_t gear);

// Gives the vehicle's speed, engine, gear and input. `size` is `sizeof *state`.
TactusStatus tactus_get_vehicle_state(const struct TactusSolver *solver,
                                      TactusVehicleId vehicle,
                                      struct TactusVehicleState *state,
                                      size_t size);

// Gives the vehicle whose chassis the body is, or 0.
TactusStatus tactus_get_body_vehicle(const struct TactusSolver *solver, TactusBodyId body, TactusVehicleId *vehicle);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_wheel_def_init(struct TactusWheelDef *def, size_t size);

// Gives a wheel's settings. `size` is `sizeof *def`.
TactusStatus tactus_get_wheel_def(const struct TactusSolver *solver,
                                  TactusVehicleId vehicle,
                                  uint32_t wheel,
                                  struct TactusWheelDef *def,
                                  size_t size);

// Changes any of a wheel's settings.
TactusStatus tactus_set_wheel_def(struct TactusSolver *solver,
                                  TactusVehicleId vehicle,
                                  uint32_t wheel,
                                  const struct TactusWheelDef *def);

// Gives a wheel's contact, load, slip and spin, for sound and effects. `size` is `sizeof *state`.
TactusStatus tactus_get_wheel_state(const struct TactusSolver *solver,
                                    TactusVehicleId vehicle,
                                    uint32_t wheel,
                                    struct TactusWheelState *state,
                                    size_t size);

// Lists where to draw each wheel's centre, on the drawn body. A wheel that is straight and has not yet rolled has the
// body's rotation. With NULL `transforms` and a `capacity` of 0 it gives only the count.
TactusStatus tactus_get_wheel_transforms(const struct TactusSolver *solver,
                                         TactusVehicleId vehicle,
                                         struct TactusTransform *transforms,
                                         size_t capacity,
                                         size_t *count);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_cloth_def_init(struct TactusClothDef *def, size_t size);

// Makes a cloth from any triangle mesh, at rest and with no pins. Triangles that repeat another or have no area are
// ignored. Every other call numbers the vertices as `def` does.
TactusStatus tactus_create_cloth(struct TactusSolver *solver, const struct TactusClothDef *def, TactusClothId *cloth);

// Destroys the cloth and its pins.
TactusStatus tactus_destroy_cloth(struct TactusSolver *solver, TactusClothId cloth);

// Lists every cloth. With NULL `cloths` and a `capacity` of 0 it gives only the count.
TactusStatus tactus_get_cloths(const struct TactusSolver *solver,
                               TactusClothId *cloths,
                               size_t capacity,
                               size_t *count);

// Gives the cloth's settings, and its `vertex_count`. The mesh's other fields are NULL and 0.
TactusStatus tactus_get_cloth_def(const struct TactusSolver *solver,
                                  TactusClothId cloth,
                                  struct TactusClothDef *def,
                                  size_t size);

// Changes all of the cloth's settings. Start from `tactus_get_cloth_def`. The mesh, the transform and the weld
// distance are ignored.
TactusStatus tactus_set_cloth_def(struct TactusSolver *solver, TactusClothId cloth, const struct TactusClothDef *def);

// Sets the velocity of the air around the cloth. A change wakes it.
TactusStatus tactus_set_cloth_wind(struct TactusSolver *solver, TactusClothId cloth, struct TactusVec3 wind);

// Gives whether the cloth is being simulated.
TactusStatus tactus_get_cloth_activity(const struct TactusSolver *solver,
                                       TactusClothId cloth,
                                       TactusActivity *activity);

// Wakes the cloth. It wakes by itself when anything that holds it, is near it or acts on it changes.
TactusStatus tactus_wake_cloth(struct TactusSolver *solver, TactusClothId cloth);

// Pins a vertex, where it now is, to a body, or to the world if `body` is 0. It replaces any earlier pin of that
// vertex. A pin follows its body and never pulls on it, and ends when the body is destroyed.
TactusStatus tactus_pin_cloth(struct TactusSolver *solver, TactusClothId cloth, uint32_t vertex, TactusBodyId body);

// `tactus_pin_cloth` at `point`, in the body's frame or the world's. The next step pulls the vertex there.
TactusStatus tactus_pin_cloth_at(struct TactusSolver *solver,
                                 TactusClothId cloth,
                                 uint32_t vertex,
                                 TactusBodyId body,
                                 struct TactusPosition point);

// Frees a vertex, which keeps its velocity. It does nothing to one that is not pinned.
TactusStatus tactus_unpin_cloth(struct TactusSolver *solver, TactusClothId cloth, uint32_t vertex);

// Chooses the carrier: the body in whose frame the cloth is drawn, and whose teleports take it along. A `body` of 0
// goes back to the default, which is whatever has the most pins, and ends skinning.
TactusStatus tactus_set_cloth_carrier(struct TactusSolver *solver, TactusClothId cloth, TactusBodyId body);

// Gives the cloth's carrier, or 0 for the world.
TactusStatus tactus_get_cloth_carrier(const struct TactusSolver *solver, TactusClothId cloth, TactusBodyId *body);

// Makes `body` the carrier, and ties each vertex to the target that `tactus_set_cloth_targets` will give it. A vertex
// stays within its `max_distances` entry of its target, and no more than its `backstops` entry behind it, where the
// front is the side from which triangles wind anticlockwise. Entries are metres, from 0 to infinity; `backstops` may
// be NULL. `count` is the number of vertices.
TactusStatus tactus_skin_cloth(struct TactusSolver *solver,
                               TactusClothId cloth,
                               TactusBodyId body,
                               const float *max_distances,
                               const float *backstops,
                               size_t count);

// Gives a skinned cloth this frame's animated position of each vertex, in the carrier's frame. Like a kinematic
// body's pose, they are reached at the end of the frame. Unchanged targets let the cloth sleep.
TactusStatus tactus_set_cloth_targets(struct TactusSolver *solver,
                                      TactusClothId cloth,
                                      const struct TactusVec3 *targets,
                                      size_t count);

// Gives the vertices as the last completed step left them, relative to `origin`, moved along with the carrier to its
// present pose. With NULL `vertices` and a `capacity` of 0 it gives only the count.
TactusStatus tactus_get_cloth_vertices(const struct TactusSolver *solver,
                                       TactusClothId cloth,
                                       struct TactusPosition origin,
                                       struct TactusVec3 *vertices,
                                       size_t capacity,
                                       size_t *count);

// Gives the vertices to draw in this frame, relative to `origin`. Pins are exactly on their drawn bodies. Never waits
// for a running step. With NULL `vertices` and a `capacity` of 0 it gives only the count.
TactusStatus tactus_get_interpolated_cloth(const struct TactusSolver *solver,
                                           TactusClothId cloth,
                                           struct TactusPosition origin,
                                           struct TactusVec3 *vertices,
                                           size_t capacity,
                                           size_t *count);

// `tactus_get_interpolated_cloth`, with a unit normal for each vertex, on the side from which triangles wind
// anticlockwise. Each array has room for `capacity` vectors.
TactusStatus tactus_get_interpolated_cloth_with_normals(const struct TactusSolver *solver,
                                                        TactusClothId cloth,
                                                        struct TactusPosition origin,
                                                        struct TactusVec3 *vertices,
                                                        struct TactusVec3 *normals,
                                                        size_t capacity,
                                                        size_t *count);

// Lists the points of every touching pair that reports contacts; a pair's points are adjacent. `contact_size` is
// `sizeof *contacts`. With NULL `contacts` and a `capacity` of 0 it gives only the count.
TactusStatus tactus_get_contacts(const struct TactusSolver *solver,
                                 struct TactusContact *contacts,
                                 size_t contact_size,
                                 size_t capacity,
                                 size_t *count);

// `tactus_get_contacts` for the pairs of one body, which is always body a.
TactusStatus tactus_get_body_contacts(const struct TactusSolver *solver,
                                      TactusBodyId body,
                                      struct TactusContact *contacts,
                                      size_t contact_size,
                                      size_t capacity,
                                      size_t *count);

// Takes up to `capacity` of the oldest events off the queue. A host that empties it in every frame loses none, however
// many there are. `event_size` is `sizeof *events`. It is allowed in any hook.
TactusStatus tactus_poll_events(struct TactusSolver *solver,
                                struct TactusEvent *events,
                                size_t event_size,
                                size_t capacity,
                                size_t *count);

// Gives how many events have been lost, in total, because the host left more than `max_events` in the queue. An end is
// lost only if its begin was.
TactusStatus tactus_get_dropped_event_count(const struct TactusSolver *solver, uint64_t *count);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_volume_def_init(struct TactusVolumeDef *def, size_t size);

// Makes a sensor with a solid shape or a plane a volume, or changes its volume. That acts on what the sensor's layers and mask let
// it meet, for as long as it is a sensor. A change wakes what is in it.
TactusStatus tactus_set_volume_def(struct TactusSolver *solver,
                                   TactusColliderId collider,
                                   const struct TactusVolumeDef *def);

// Gives the collider's volume or, if it has none, the defaults, which do nothing. `size` is `sizeof *def`.
TactusStatus tactus_get_volume_def(const struct TactusSolver *solver,
                                   TactusColliderId collider,
                                   struct TactusVolumeDef *def,
                                   size_t size);

// Gives whether the collider has a volume.
TactusStatus tactus_has_volume(const struct TactusSolver *solver, TactusColliderId collider, TactusFlag *has_volume);

// Takes away the collider's volume, if it has one, and wakes what was in it.
TactusStatus tactus_clear_volume(struct TactusSolver *solver, TactusColliderId collider);

// Gives how much of a body of any kind is in fluids, their flow, and the gravity where it is. `size` is
// `sizeof *immersion`.
TactusStatus tactus_get_immersion(const struct TactusSolver *solver,
                                  TactusBodyId body,
                                  struct TactusImmersion *immersion,
                                  size_t size);

// Fills `filter` with the defaults. `size` is `sizeof *filter`.
TactusStatus tactus_query_filter_init(struct TactusQueryFilter *filter, size_t size);

// Finds the nearest hit from `origin` to `origin + translation`. A NULL `filter` sees everything but sensors. `size`
// is `sizeof *hit`. Any number of threads can cast at once, also while steps run.
TactusStatus tactus_cast_ray(const struct TactusSolver *solver,
                             struct TactusPosition origin,
                             struct TactusVec3 translation,
                             const struct TactusQueryFilter *filter,
                             struct TactusHit *hit,
                             size_t size);

// `tactus_cast_ray`, stopping at the first hit that it finds, which need not be the nearest. For lines of sight.
TactusStatus tactus_cast_ray_any(const struct TactusSolver *solver,
                                 struct TactusPosition origin,
                                 struct TactusVec3 translation,
                                 const struct TactusQueryFilter *filter,
                                 struct TactusHit *hit,
                                 size_t size);

// Lists the ray's first hit on each collider, nearest first. `hit_size` is `sizeof *hits`. With NULL `hits` and a
// `capacity` of 0 it gives only the count.
TactusStatus tactus_cast_ray_all(const struct TactusSolver *solver,
                                 struct TactusPosition origin,
                                 struct TactusVec3 translation,
                                 const struct TactusQueryFilter *filter,
                                 struct TactusHit *hits,
                                 size_t hit_size,
                                 size_t capacity,
                                 size_t *count);

// `tactus_cast_ray` for `count` rays, which all see the same state. `hit_size` is `sizeof *hits`.
TactusStatus tactus_cast_rays(const struct TactusSolver *solver,
                              const struct TactusPosition *origins,
                              const struct TactusVec3 *translations,
                              size_t count,
                              const struct TactusQueryFilter *filter,
                              struct TactusHit *hits,
                              size_t hit_size);

// Finds the place on any collider that is nearest to `point`, within `max_distance`. A solid that holds the point is
// always within reach. `size` is `sizeof *closest`.
TactusStatus tactus_find_closest_point(const struct TactusSolver *solver,
                                       struct TactusPosition point,
                                       float max_distance,
                                       const struct TactusQueryFilter *filter,
                                       struct TactusClosestPoint *closest,
                                       size_t size);

// Moves `shape` from `transform` by `translation`, without turning it, and finds what it first touches. A collider
// that it touches or overlaps at the start counts, at a fraction of 0, only if the move goes further in. The normal is
// then the way out, as `tactus_collide_shape` gives it. `size` is `sizeof *hit`.
TactusStatus tactus_cast_shape(const struct TactusSolver *solver,
                               TactusShapeId shape,
                               struct TactusTransform transform,
                               struct TactusVec3 translation,
                               const struct TactusQueryFilter *filter,
                               struct TactusHit *hit,
                               size_t size);

// `tactus_cast_shape` for a sphere. It needs no shape.
TactusStatus tactus_cast_sphere(const struct TactusSolver *solver,
                                float radius,
                                struct TactusPosition centre,
                                struct TactusVec3 translation,
                                const struct TactusQueryFilter *filter,
                                struct TactusHit *hit,
                                size_t size);

// `tactus_cast_shape` for a capsule along y, whose `half_height` leaves out the caps. It needs no shape.
TactusStatus tactus_cast_capsule(const struct TactusSolver *solver,
                                 float half_height,
                                 float radius,
                                 struct TactusTransform transform,
                                 struct TactusVec3 translation,
                                 const struct TactusQueryFilter *filter,
                                 struct TactusHit *hit,
                                 size_t size);

// `tactus_cast_shape` for a box. It needs no shape.
TactusStatus tactus_cast_box(const struct TactusSolver *solver,
                             struct TactusVec3 half_extents,
                             struct TactusTransform transform,
                             struct TactusVec3 translation,
                             const struct TactusQueryFilter *filter,
                             struct TactusHit *hit,
                             size_t size);

// Lists the colliders that `shape` overlaps at `transform`. `overlap_size` is `sizeof *overlaps`. With NULL `overlaps`
// and a `capacity` of 0 it gives only the count.
TactusStatus tactus_overlap_shape(const struct TactusSolver *solver,
                                  TactusShapeId shape,
                                  struct TactusTransform transform,
                                  const struct TactusQueryFilter *filter,
                                  struct TactusOverlap *overlaps,
                                  size_t overlap_size,
                                  size_t capacity,
                                  size_t *count);

// `tactus_overlap_shape` for a sphere. It needs no shape.
TactusStatus tactus_overlap_sphere(const struct TactusSolver *solver,
                                   float radius,
                                   struct TactusPosition centre,
                                   const struct TactusQueryFilter *filter,
                                   struct TactusOverlap *overlaps,
                                   size_t overlap_size,
                                   size_t capacity,
                                   size_t *count);

// `tactus_overlap_shape` for a capsule along y, whose `half_height` leaves out the caps. It needs no shape.
TactusStatus tactus_overlap_capsule(const struct TactusSolver *solver,
                                    float half_height,
                                    float radius,
                                    struct TactusTransform transform,
                                    const struct TactusQueryFilter *filter,
                                    struct TactusOverlap *overlaps,
                                    size_t overlap_size,
                                    size_t capacity,
                                    size_t *count);

// `tactus_overlap_shape` for a box. It needs no shape.
TactusStatus tactus_overlap_box(const struct TactusSolver *solver,
                                struct TactusVec3 half_extents,
                                struct TactusTransform transform,
                                const struct TactusQueryFilter *filter,
                                struct TactusOverlap *overlaps,
                                size_t overlap_size,
                                size_t capacity,
                                size_t *count);

// Lists the points at which `shape`, at `transform`, overlaps colliders or is within `margin` of them, deepest first.
// Up to four share a normal, and the inner edges of a mesh give none. `margin` is from 0 to 10 m. `contact_size` is
// `sizeof *contacts`. With NULL `contacts` and a `capacity` of 0 it gives only the count.
TactusStatus tactus_collide_shape(const struct TactusSolver *solver,
                                  TactusShapeId shape,
                                  struct TactusTransform transform,
                                  float margin,
                                  const struct TactusQueryFilter *filter,
                                  struct TactusShapeContact *contacts,
                                  size_t contact_size,
                                  size_t capacity,
                                  size_t *count);

// `tactus_collide_shape` for a sphere. It needs no shape.
TactusStatus tactus_collide_sphere(const struct TactusSolver *solver,
                                   float radius,
                                   struct TactusPosition centre,
                                   float margin,
                                   const struct TactusQueryFilter *filter,
                                   struct TactusShapeContact *contacts,
                                   size_t contact_size,
                                   size_t capacity,
                                   size_t *count);

// `tactus_collide_shape` for a capsule along y, whose `half_height` leaves out the caps. It needs no shape.
TactusStatus tactus_collide_capsule(const struct TactusSolver *solver,
                                    float half_height,
                                    float radius,
                                    struct TactusTransform transform,
                                    float margin,
                                    const struct TactusQueryFilter *filter,
                                    struct TactusShapeContact *contacts,
                                    size_t contact_size,
                                    size_t capacity,
                                    size_t *count);

// `tactus_collide_shape` for a box. It needs no shape.
TactusStatus tactus_collide_box(const struct TactusSolver *solver,
                                struct TactusVec3 half_extents,
                                struct TactusTransform transform,
                                float margin,
                                const struct TactusQueryFilter *filter,
                                struct TactusShapeContact *contacts,
                                size_t contact_size,
                                size_t capacity,
                                size_t *count);

// Fills `def` with the defaults. `size` is `sizeof *def`.
TactusStatus tactus_explosion_def_init(struct TactusExplosionDef *def, size_t size);

// Strikes and wakes the dynamic bodies, characters and cloths that `filter` takes, as they now lie. Like any impulse,
// it acts in the next step. The filter's ignored bodies are no cover either, and it never sees sensors or drawn poses.
TactusStatus tactus_explode(struct TactusSolver *solver,
                            const struct TactusExplosionDef *def,
                            const struct TactusQueryFilter *filter);

// Lists what `tactus_explode` would give each body that `filter` takes, of any kind, and changes nothing. It is for
// damage. `hit_size` is `sizeof *hits`. With NULL `hits` and a `capacity` of 0 it gives only the count.
TactusStatus tactus_get_explosion_hits(const struct TactusSolver *solver,
                                       const struct TactusExplosionDef *def,
                                       const struct TactusQueryFilter *filter,
                                       struct TactusExplosionHit *hits,
                                       size_t hit_size,
                                       size_t capacity,
                                       size_t *count);

// Completes running steps and keeps the solver's state: its settings, clock, objects, pending writes, caches and id
// allocation. Its time and memory follow what is awake and what changes afterwards. Callbacks and queued events are left
// out. The memory of lately destroyed snapshots is reused, so destroy an old one before taking the next. A frame-loop
// call.
TactusStatus tactus_take_snapshot(struct TactusSolver *solver,
                                  struct TactusSnapshot **snapshot);

// Completes running steps and goes back to a snapshot of this solver, which can be restored any number of times. The
// same calls then give the same bits, events and ids again, so forget the ids made since. The event queue is emptied,
// and everything is drawn as it was when the snapshot was taken. Bodies that are `outside_rollback` stay as they are.
// A frame-loop call.
TactusStatus tactus_restore_snapshot(struct TactusSolver *solver, const struct TactusSnapshot *snapshot);

// Destroys a snapshot, before or after its solver, from any thread.
TactusStatus tactus_destroy_snapshot(struct TactusSnapshot *snapshot);

// Gives about how many bytes a snapshot holds, not counting the shapes that it shares. That grows as the world changes,
// until the next one is taken, and when a later one is destroyed.
TactusStatus tactus_get_snapshot_size(const struct TactusSnapshot *snapshot, size_t *bytes);

// Gives a hash of the last completed or written state: that of the bodies, joints, characters, grips, vehicles and cloth,
// but for what is outside rollback. Solvers that were given the same calls have the same hash at the same step, whatever
// their threads or SIMD level. It takes time in proportion to what it covers.
TactusStatus tactus_get_state_hash(const struct TactusSolver *solver,
                                   uint64_t *hash);

// Takes all later heap memory, for every solver and shape, from the host. Two NULL functions go back to the system's
// allocator. It can be called at any time: a block is always returned to the allocator that gave it, so the functions
// and `user_data` must stay usable while any of their blocks is out. Any thread may call them, several at once, and
// they must not call the library.
TactusStatus tactus_set_allocator(TactusAllocate allocate, TactusDeallocate deallocate, void *user_data);

// Lists lines that show what `flags` select, at the drawn poses and relative to `origin`.
// Only what is awake is drawn, unless the flags include more. Lines farther than `max_distance` from `origin` are left
// out; 0 is no limit. With NULL `lines` and a `capacity` of 0 it gives only the count.
TactusStatus tactus_get_debug_lines(const struct TactusSolver *solver,
                                    TactusDebugDraw flags,
                                    struct TactusPosition origin,
                                    float max_distance,
                                    struct TactusDebugLine *lines,
                                    size_t capacity,
                                    size_t *count);

// Sends the solver's warnings to `callback`, or nowhere if it is NULL, as at first. Each kind comes at most once for
// each second fed to the clock, with what has added up since. From another thread, it does not wait for a call that
// has begun.
TactusStatus tactus_set_log_callback(struct TactusSolver *solver, TactusLogCallback callback, void *user_data);

// Gives the profile of the last step or frame. `size` is `sizeof *profile`.
TactusStatus tactus_get_profile(const struct TactusSolver *solver,
                                TactusProfileSpan span,
                                struct TactusProfile *profile,
                                size_t size);

// Reports stages to a profiler such as Tracy; two NULL functions stop that. It completes running steps first, so the
// callbacks that it replaces are not called after it returns. A frame-loop call.
TactusStatus tactus_set_zone_callbacks(struct TactusSolver *solver,
                                       TactusZoneCallback begin,
                                       TactusZoneCallback end,
                                       void *user_data);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TACTUS_H */
