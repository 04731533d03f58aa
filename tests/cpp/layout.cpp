// The wrapper's structs are those of tactus.h, field by field.
#include "header_fields.h"
#include "support.hpp"

namespace {

template <class T> struct AsInC {
    using Type = detail::CType<T>;
};
template <class T> struct AsInC<const T *> {
    using Type = const detail::CType<T> *;
};

#define SAME_FIELD(Name, field)                                                                                        \
    static_assert(offsetof(Name, field) == offsetof(Tactus##Name, field));                                             \
    static_assert(sizeof(Name::field) == sizeof(Tactus##Name::field));                                                 \
    static_assert(std::is_same_v<AsInC<decltype(Name::field)>::Type, decltype(Tactus##Name::field)>);
#define SAME_STRUCT(Name)                                                                                              \
    static_assert(std::is_same_v<Name::C, Tactus##Name> && std::is_trivially_copyable_v<Name>);                        \
    static_assert(sizeof(Name) == sizeof(Tactus##Name) && alignof(Name) == alignof(Tactus##Name));                     \
    EACH_FIELD_OF_##Name(SAME_FIELD)
EACH_STRUCT(SAME_STRUCT)

/// Gives each float of a definition a value of its own, from 0.11 upward, which every such field accepts.
struct Distinct {
    float next = 0.1f;

    void operator()(float &field) { field = next += 0.01f; }
    template <class Other> void operator()(Other &) {}
};

} // namespace

#define FILL(Name, field) distinct(written.field);
#define COMPARE(Name, field) CHECK(std::memcmp(&written.field, &read.field, sizeof read.field) == 0);

TEST(a_body_def_comes_back_from_the_library_with_each_value_in_its_field) {
    Solver solver = *Solver::create();
    BodyDef written(BodyKind::Dynamic, Position{1, 2, 3});
    Distinct distinct;
    EACH_FIELD_OF_BodyDef(FILL)
    written.linear_velocity = {0, 5, 6};
    written.angular_velocity = {7, 0, 9};
    written.locked_linear_axes = Axes::X;
    written.locked_angular_axes = Axes::Y;
    written.smoothing = Smoothing::None;
    written.is_bullet = written.always_simulate = true;
    written.user_data = 0x0123456789abcdef;
    const TactusBodyDef read = detail::to_c(*solver.get_body_def(*solver.create_body(written)));
    EACH_FIELD_OF_BodyDef(COMPARE)
}

TEST(a_collider_def_comes_back_from_the_library_with_each_value_in_its_field) {
    Solver solver = *Solver::create();
    const Shape ball = *Shape::sphere(1);
    ColliderDef written(ball);
    Distinct distinct;
    EACH_FIELD_OF_ColliderDef(FILL)
    written.offset = Position{1, 2, 3};
    written.report_contacts = true;
    written.layers = 4, written.mask = 5, written.group = 6, written.user_data = 7;
    const ColliderId collider = *solver.create_collider(*solver.create_body(), ball);
    solver.set_collider_def(collider, written);
    const TactusColliderDef read = detail::to_c(*solver.get_collider_def(collider));
    EACH_FIELD_OF_ColliderDef(COMPARE)
}

TEST(a_joint_def_comes_back_from_the_library_with_each_value_in_its_field) {
    Solver solver = *Solver::create();
    const JointDef plain(JointKind::SixAxis, add_cube(solver), add_cube(solver, {2, 0, 0}));
    const JointId joint = *solver.create_joint(plain);
    JointDef written = plain;
    Distinct distinct;
    EACH_FIELD_OF_JointDef(FILL)
    written.frame_a = Position{1, 2, 3};
    written.frame_b = Position{4, 5, 6};
    written.user_data = 7;
    solver.set_joint_def(joint, written);
    const TactusJointDef read = detail::to_c(*solver.get_joint_def(joint));
    EACH_FIELD_OF_JointDef(COMPARE)
}

TEST(a_joint_axis_def_comes_back_from_the_library_with_each_value_in_its_field) {
    Solver solver = *Solver::create();
    const JointId joint = *solver.create_joint(JointDef(JointKind::Prismatic, {}, add_cube(solver)));
    JointAxisDef written;
    Distinct distinct;
    EACH_FIELD_OF_JointAxisDef(FILL)
    solver.set_joint_axis_def(joint, JointAxis::LinearX, written);
    const TactusJointAxisDef read = detail::to_c(*solver.get_joint_axis_def(joint, JointAxis::LinearX));
    EACH_FIELD_OF_JointAxisDef(COMPARE)
}

TEST(a_solver_def_comes_back_from_the_library_with_each_duration_in_seconds) {
    SolverDef written;
    Distinct distinct;
    EACH_FIELD_OF_SolverDef(FILL)
    written.sync_mode = SyncMode::SynchronousFixed;
    written.smoothing = Smoothing::Extrapolate;
    written.max_simd_level = SimdLevel::Baseline;
    written.thread_count = 1;
    written.step_seconds = 15625us;
    written.budget_seconds = 125ms;
    written.missed_step_lifetime = 1min;
    written.max_frame_seconds = 250ms;
    written.sleep_seconds = 750ms;
    const TactusSolverDef read = detail::to_c(*Solver::create(written)->get_solver_def());
    EACH_FIELD_OF_SolverDef(COMPARE)
    CHECK(read.step_seconds == 1.0 / 64 && read.missed_step_lifetime == 60 && read.sleep_seconds == 0.75f);
}

TEST(a_definition_of_an_older_size_gets_defaults_for_the_rest_or_a_clear_error) {
    BodyDef def(BodyKind::Dynamic, Position{1, 2, 3});
    def.gravity_scale = 5;
    def.size = offsetof(BodyDef, gravity_scale);
    Solver solver = *Solver::create();
    const BodyDef read = *solver.get_body_def(*solver.create_body(def));
    CHECK(read.transform.position.z == 3 && read.gravity_scale == 1);

    def.size = 0;
    const auto refusal = unhandled([&] { return solver.create_body(def); });
    CHECK(refusal.status() == Status::InvalidArgument && refusal.message().find("size") != std::string::npos);
}

TEST(the_library_has_the_version_of_its_headers) { CHECK(version() == header_version); }
