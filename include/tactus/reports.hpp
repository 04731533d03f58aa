// Generated from bindings/api.json. Do not edit; run tests/bless.sh.
// What the library gives back. Each has the layout of its struct in tactus.h.
#pragma once

#include "convert.hpp"

namespace tactus {

/// The time ledger. Scaled time fed in + forgiven = target + dropped.
struct TimeInfo {
    using C = TactusTimeInfo;
    std::uint64_t completed_steps;
    /// The completed steps. In s.
    Seconds simulation_seconds;
    /// The sum of the simulation, running, missed and leftover seconds. In s.
    Seconds target_seconds;
    /// The instant that interpolated transforms show. In s.
    Seconds display_seconds;
    /// Less than one step. In s.
    Seconds leftover_seconds;
    /// Whole steps waiting to be started. In s.
    Seconds missed_seconds;
    /// Lost for good, in total. In s.
    Seconds dropped_seconds;
    /// Shortfalls under 1 microsecond, in total, plus what `steady_steps` now owes (under half a step, either way). In
    /// s.
    Seconds forgiven_seconds;
    /// Leftover / step.
    double alpha;
    /// Steps started and not yet completed. In s.
    Seconds running_seconds;
};

/// A box along the axes. A side that a plane does not bound is infinite. This struct never grows.
struct Bounds {
    using C = TactusBounds;
    /// In m.
    Position lower;
    /// In m.
    Position upper;
};

/// A shape's kind and sizes, with its scale applied. Sizes that its kind does not have are 0.
struct ShapeInfo {
    using C = TactusShapeInfo;
    /// Later versions may add kinds.
    ShapeKind kind;
    /// The pieces of a decomposition, or the triangles that a mesh or a height field was given; otherwise 1.
    std::uint32_t part_count;
    /// In the shape's frame.
    Bounds bounds;
    /// 0 for a mesh or a height field, and infinite for a plane. In m^3.
    float volume;
    /// Of a sphere, a capsule or a cylinder. In m.
    float radius;
    /// Of a cylinder, or of a capsule without its caps. In m.
    float half_height;
    /// Of a box. In m.
    Vec3 half_extents;
    /// Of a height field, as are the next three.
    std::uint32_t column_count;
    std::uint32_t row_count;
    /// Negative if the field is mirrored. In m.
    float spacing_x;
    /// In m.
    float spacing_z;
};

/// One triangle of a shape, in the shape's frame.
struct Triangle {
    using C = TactusTriangle;
    /// The corners run anticlockwise from outside a solid and from above a height field, and as given for a mesh. In m.
    Vec3 a;
    /// In m.
    Vec3 b;
    /// In m.
    Vec3 c;
    /// As in a hit: the triangle's own number in a mesh or a height field, or the piece of a decomposition.
    std::uint32_t part;
    /// Its place in the shape's materials, or `TACTUS_NO_MATERIAL`.
    std::uint32_t material_index;
};

/// What the last kinematic phase found.
struct CharacterState {
    using C = TactusCharacterState;
    GroundState ground_state;
    /// It is squeezed by more than 1 cm, with no way out.
    Flag is_crushed;
    /// The ground or the steep slope; all 0 in the air. Seated, it has only this and `ground_velocity`.
    BodyId ground_body;
    ColliderId ground_collider;
    /// In m.
    Position ground_point;
    Vec3 ground_normal;
    /// Of the ground under the feet. Off the ground it keeps its last value, which a host adds to its moves to keep the
    /// momentum of a platform. In m/s.
    Vec3 ground_velocity;
    /// The triangle of a mesh, or the piece of a decomposition.
    std::uint32_t ground_part;
    /// That triangle's place in the `materials` that its shape was made with. `TACTUS_NO_MATERIAL` if it has none, and
    /// in the air.
    std::uint32_t ground_material_index;
    /// The dynamic body, or the character ahead of one, that has shoved it; 0 once it has stopped sliding.
    BodyId pushed_by;
    /// Of that slide, relative to the ground. Tactus moves the character by it, so do not add it to your moves. In m/s.
    Vec3 push_velocity;
    /// Along `up`, from the jumps of `tactus_steer_character` and from gravity; 0 for one that is not steered. In m/s.
    float climb_speed;
};

/// Where a ray or a swept shape meets a collider.
struct Hit {
    using C = TactusHit;
    /// 0: nothing was hit.
    BodyId body;
    ColliderId collider;
    /// In m.
    Position point;
    /// Out of the surface that was hit.
    Vec3 normal;
    /// How far along the translation, from 0 to 1; 1 for a miss.
    float fraction;
    /// The body's.
    std::uint64_t user_data;
    /// The triangle of a mesh, as the host numbered it, or the piece of a decomposition. 0 for a convex shape.
    std::uint32_t part;
    /// The triangle's place in the `materials` that its shape was made with, or `TACTUS_NO_MATERIAL`.
    std::uint32_t material_index;

    explicit operator bool() const { return static_cast<bool>(body); }
};

/// What a joint is doing, as of the last completed step and any writes since.
struct JointState {
    using C = TactusJointState;
    /// Where each linear axis stands: frame b's origin in frame a, or a distance joint's length in x. In m.
    Vec3 translation;
    /// Where each angular axis stands. A hinge's angle is x, within half a turn of the middle of its limits. In rad.
    Vec3 angles;
    /// Of frame b relative to frame a, along frame a's axes; a distance joint's length grows at `linear_velocity.x`. In
    /// m/s.
    Vec3 linear_velocity;
    /// In rad/s.
    Vec3 angular_velocity;
    /// What the joint, with its motors and springs, did to body b on average over the last step that moved it. They are
    /// in world axes, and the torque is about frame b's origin. In N.
    Vec3 force;
    /// In N m.
    Vec3 torque;
};

/// A vehicle after the last completed step, and the input that it was last given.
struct VehicleState {
    using C = TactusVehicleState;
    /// All that the engine has put in, with the work of steering tracks and of keeping balance. It can stand for fuel.
    /// In J.
    double engine_work;
    /// Forward, over its ground. In m/s.
    float speed;
    /// In 1/min.
    float engine_rpm;
    /// From 1 for the first; 0 is neutral, and -1 is reverse.
    std::int32_t gear;
    std::uint32_t grounded_wheel_count;
    float throttle;
    float brake;
    float steering;
    float handbrake;
};

/// A wheel after the last completed step. What concerns the ground is 0 while it is in the air.
struct WheelState {
    using C = TactusWheelState;
    BodyId ground_body;
    ColliderId ground_collider;
    /// Where it touches.
    Position point;
    /// Out of the ground.
    Vec3 normal;
    Flag is_grounded;
    /// Of the triangle that it is on, or `TACTUS_NO_MATERIAL`.
    std::uint32_t material_index;
    /// The ground's, times its `grip`.
    float friction;
    /// With which it presses on the ground. In N.
    float load;
    /// The tread's speed over the ground's, less 1: it is -1 when locked, and positive in wheelspin.
    float slip_ratio;
    /// From where it points to where it goes, about the up axis. In rad.
    float slip_angle;
    /// Of the tread over the ground. In m/s.
    float slip_speed;
    /// From 0 while it grips to 1 in a full skid, for squeal, smoke and marks.
    float skid;
    /// Positive as it rolls forward. In rad/s.
    float spin;
    /// In rad.
    float steer_angle;
    /// How far it is above its place at rest. In m.
    float compression;
};

/// A point at which two colliders touch, as found by the last step in which either was awake.
struct Contact {
    using C = TactusContact;
    BodyId body_a;
    BodyId body_b;
    ColliderId collider_a;
    ColliderId collider_b;
    /// The bodies'.
    std::uint64_t user_data_a;
    std::uint64_t user_data_b;
    /// At the poses that the step started from. In m.
    Position point;
    /// From a to b.
    Vec3 normal;
    /// Of overlap; negative for a gap. In m.
    float depth;
    /// Of b's surface relative to a's at the point, after the step. In m/s.
    Vec3 relative_velocity;
    /// Along the normal, over the whole step. In N s.
    float impulse;
    /// The pair's combined values.
    float friction;
    float restitution;
    /// The triangle of a mesh, or the piece of a decomposition.
    std::uint32_t part_a;
    std::uint32_t part_b;
    /// Each part's place in the `materials` that its shape was made with, or `TACTUS_NO_MATERIAL`.
    std::uint32_t material_index_a;
    std::uint32_t material_index_b;
};

/// Something that happened. Fields that its kind does not use are 0, and its ids may since have gone stale.
struct Event {
    using C = TactusEvent;
    /// Later versions may add kinds.
    EventKind kind;
    std::uint32_t padding;
    /// The step in which it happened or, if between steps, the last one completed.
    std::uint64_t step;
    BodyId body_a;
    BodyId body_b;
    ColliderId collider_a;
    ColliderId collider_b;
    /// The bodies'.
    std::uint64_t user_data_a;
    std::uint64_t user_data_b;
    /// Where an impact was, or where b first touched the sensor that it entered. In m.
    Position point;
    /// From a to b.
    Vec3 normal;
    /// Of approach. In m/s.
    float speed;
    /// In N s.
    float impulse;
    std::uint32_t padding_2;
    /// The joint that broke, and the size of the force and of the torque that it bore.
    JointId joint;
    /// In N.
    float force;
    /// In N m.
    float torque;
    /// The triangle of a mesh, or the piece of a decomposition, that an impact struck fastest or an enter met.
    std::uint32_t part_a;
    std::uint32_t part_b;
    /// The colliders'. For one that has been destroyed, the last that it had.
    std::uint64_t collider_user_data_a;
    std::uint64_t collider_user_data_b;
    /// Each part's place in the `materials` that its shape was made with. `TACTUS_NO_MATERIAL` if it has none, and for
    /// a kind of event that has no parts.
    std::uint32_t material_index_a;
    std::uint32_t material_index_b;
};

/// How a body lies in the volumes around it.
struct Immersion {
    using C = TactusImmersion;
    /// The sensor whose fluid it displaces the greatest mass of; 0 if it is dry.
    ColliderId fluid;
    /// The centroid of the part that is in fluids; if it is dry, its centre of mass. In m.
    Position center;
    /// Of that part. In m^3.
    float submerged_volume;
    /// That as a share of its solid colliders' volume, from 0 to 1.
    float submerged_fraction;
    /// The mean velocity of the fluid that it displaces. In m/s.
    Vec3 flow;
    /// At its centre of mass, before its `gravity_scale`. In m/s^2.
    Vec3 gravity;
};

/// A collider that a query asks its predicate about.
struct Candidate {
    using C = TactusCandidate;
    BodyId body;
    ColliderId collider;
    /// The body's.
    std::uint64_t user_data;
    std::uint64_t collider_user_data;
};

/// The nearest point of any collider.
struct ClosestPoint {
    using C = TactusClosestPoint;
    /// 0: nothing is within reach.
    BodyId body;
    ColliderId collider;
    /// On the collider's surface. In m.
    Position point;
    /// Out of that surface.
    Vec3 normal;
    /// Negative inside a solid. In m.
    float distance;
    /// The body's.
    std::uint64_t user_data;
    /// The triangle of a mesh, or the piece of a decomposition.
    std::uint32_t part;
    /// The triangle's place in the `materials` that its shape was made with, or `TACTUS_NO_MATERIAL`.
    std::uint32_t material_index;

    explicit operator bool() const { return static_cast<bool>(body); }
};

/// A collider that a shape overlaps.
struct Overlap {
    using C = TactusOverlap;
    BodyId body;
    ColliderId collider;
    /// The body's.
    std::uint64_t user_data;
};

/// A point at which a query's shape touches a collider, overlaps it, or is near it.
struct ShapeContact {
    using C = TactusShapeContact;
    BodyId body;
    ColliderId collider;
    /// On the collider's surface. In m.
    Position point;
    /// Out of that surface, which is the way to move the shape to free it.
    Vec3 normal;
    /// Of overlap along the normal; negative for a gap. In m.
    float depth;
    /// The body's.
    std::uint64_t user_data;
    std::uint64_t collider_user_data;
    /// The collider's triangle, or its piece of a decomposition.
    std::uint32_t part;
    /// The triangle's place in the `materials` that its shape was made with, or `TACTUS_NO_MATERIAL`.
    std::uint32_t material_index;
};

/// What an explosion gives one body, before its `max_speed`.
struct ExplosionHit {
    using C = TactusExplosionHit;
    BodyId body;
    /// The body's.
    std::uint64_t user_data;
    /// In N s.
    Vec3 impulse;
    /// About its centre of mass. In N m s.
    Vec3 angular_impulse;
    /// What it shows to the explosion, within the radius and out of cover. In m^2.
    float area;
    /// To its nearest point; 0 from inside. In m.
    float distance;
};

/// A coloured line.
struct DebugLine {
    using C = TactusDebugLine;
    /// In m.
    Vec3 start;
    /// In m.
    Vec3 end;
    /// 0xRRGGBBAA.
    std::uint32_t color;
};

/// Where the time went, in wall-clock seconds, and how large the world is. Counts are as of the last completed step.
struct Profile {
    using C = TactusProfile;
    /// The whole of the steps, on whichever threads ran them: the sum of the next five. In s.
    Seconds simulation_seconds;
    /// Finding pairs and contacts, sweeping fast bodies, and sensors. In s.
    Seconds collision_seconds;
    /// Solving contacts and joints. In s.
    Seconds response_seconds;
    /// Moving bodies. In s.
    Seconds integration_seconds;
    /// In s.
    Seconds cloth_seconds;
    /// Applying writes, islands, sleep and collecting results. In s.
    Seconds other_seconds;
    /// The host's thread in the kinematic phase. In s.
    Seconds kinematic_seconds;
    /// The host's thread handing writes and paths to the steps. In s.
    Seconds hand_over_seconds;
    /// The host's thread waiting for the steps and helping with them. In the synchronous modes, that is all of them. In
    /// s.
    Seconds wait_seconds;
    /// The host's thread taking in the results. In s.
    Seconds publish_seconds;
    /// About how much heap memory the solver holds, not counting shapes and snapshots. In bytes.
    std::uint64_t memory_bytes;
    /// How many steps the times are of.
    std::uint32_t step_count;
    /// These three count enabled dynamic bodies.
    std::uint32_t awake_body_count;
    std::uint32_t asleep_body_count;
    std::uint32_t out_of_range_body_count;
    /// Contact manifolds that were solved, each of up to four points.
    std::uint32_t contact_count;
    /// Awake groups of bodies that touch or are jointed.
    std::uint32_t island_count;
    /// Joints that were solved.
    std::uint32_t joint_count;
    /// The level in use.
    SimdLevel simd_level;
    /// The most threads in a step at once.
    std::uint32_t thread_count;
    std::uint32_t padding;
    /// The part of `simulation_seconds` in loops that threads shared. The rest is one thread's, however many there are.
    /// In s.
    Seconds parallel_seconds;
    /// How many such loops there were. The threads wait for each other at the end of each.
    std::uint64_t parallel_loop_count;
};

} // namespace tactus
