// What the types refuse to compile, their arithmetic, and how failures are reported.
#include "support.hpp"

#include <array>
#include <unordered_set>

namespace {

template <class T>
constexpr bool only_moves =
    !std::is_copy_constructible_v<T> && std::is_nothrow_move_constructible_v<T> && std::is_move_assignable_v<T>;
static_assert(only_moves<Solver> && only_moves<Shape> && only_moves<Snapshot> && only_moves<Owned<BodyId>>);

static_assert(!std::is_convertible_v<JointId, BodyId> && !std::is_convertible_v<std::uint64_t, BodyId>);
static_assert(!std::is_convertible_v<BodyId, std::uint64_t> && !std::is_convertible_v<int, SyncMode>);
static_assert(!std::is_invocable_v<decltype(&Solver::update), Solver &, double>, "a time needs its unit");
static_assert(!std::is_invocable_v<decltype(&Solver::update), const Solver &, Seconds>);
static_assert(!std::is_constructible_v<bool, Result<Hit>>, "success is not a hit");

// Nothing keeps a pointer or an id that a temporary takes away with it.
using Points = std::vector<Vec3>;
using Indices = std::vector<std::uint32_t>;
static_assert(std::is_constructible_v<ClothDef, Points &, const Indices &>);
static_assert(!std::is_constructible_v<ClothDef, Points, Indices &> &&
              !std::is_constructible_v<MeshDef, Points &, Indices>);
static_assert(!std::is_constructible_v<RagdollDef, std::vector<BoneDef>>);
static_assert(!std::is_constructible_v<VehicleDef, BodyId, std::vector<WheelDef>>);
static_assert(std::is_constructible_v<ColliderDef, Shape &> && !std::is_constructible_v<ColliderDef, Shape>);
static_assert(std::is_convertible_v<Owned<BodyId> &, BodyId> && !std::is_convertible_v<Owned<BodyId>, BodyId>);
constexpr auto ignore_any = [](auto &&bodies) -> decltype(void(QueryFilter().ignore(decltype(bodies)(bodies)))) {};
static_assert(std::is_invocable_v<decltype(ignore_any), BodyId &> &&
              !std::is_invocable_v<decltype(ignore_any), BodyId>);
static_assert(!std::is_invocable_v<decltype(ignore_any), std::array<BodyId, 2>>);

static_assert((Axes::All & ~Axes::Y) == (Axes::X | Axes::Z) && (Axes::All ^ Axes::All) == Axes::None);

} // namespace

TEST(a_quarter_turn_about_y_takes_x_to_minus_z) {
    const Transform frame({10, 0, 0}, Quat::from_axis_angle({0, 1, 0}, float(pi / 2)));
    NEAR(length(frame * Vec3{1, 0, 0} - Position{10, 0, -1}), 0, 1e-6);
    const Transform twice = frame * frame;
    NEAR(length(twice.position - Position{10, 0, -10}), 0, 1e-5);
    NEAR(length(twice.rotation * Vec3{1, 0, 0} - Vec3{-1, 0, 0}), 0, 1e-6);
    const Quat roll = Quat::from_axis_angle({1, 0, 0}, float(pi / 2));
    NEAR(length(frame.rotation * roll * Vec3{0, 1, 0} - Vec3{1, 0, 0}), 0, 1e-6);
}

TEST(places_far_from_the_origin_subtract_exactly) {
    CHECK((Position{1e9 + 0.25, 0, 0} - Position{1e9, 0, 0}).x == 0.25f);
}

TEST(ids_are_keys_and_the_empty_one_is_false) {
    Solver solver = *Solver::create();
    const BodyId a = add_cube(solver), b = add_cube(solver);
    CHECK(std::unordered_set<BodyId>{a, b, a}.size() == 2);
    CHECK(a && !BodyId() && a != b && (a < b) != (b < a));
}

TEST(a_failure_has_the_librarys_message_and_no_value) {
    const Result<Shape> shape = unhandled([] { return Shape::sphere(-1); });
    CHECK(!shape.ok() && shape.status() == Status::InvalidArgument);
    Solver solver = *Solver::create();
    const Result<float> mass = unhandled([&] { return solver.get_mass({}); });
    CHECK(mass.status() == Status::InvalidId && mass.value_or(7) == 7);
    // A later failure does not overwrite an earlier message.
    CHECK(shape.message().find("radius") != std::string::npos);
    CHECK(solver.update(one_step).ok() && solver.update(one_step).message().empty());
}

TEST(the_error_handler_sees_each_failure_once_and_no_growing_list) {
    static int calls;
    Solver solver = *Solver::create();
    for (int made = 0; made < 100; made++) add_cube(solver, {2.0 * made, 0, 0});
    const ErrorHandler before = set_error_handler([](Status, const char *) { calls++; });
    CHECK(solver.get_bodies()->size() == 100 && calls == 0);
    solver.destroy_body({});
    CHECK(!solver.get_body_joints({}).ok() && calls == 2);
    set_error_handler(before);
}

TEST(a_list_reuses_the_vector_that_it_is_given) {
    Solver solver = *Solver::create();
    const BodyId cube = add_cube(solver);
    std::vector<BodyId> bodies(50);
    const BodyId *memory = bodies.data();
    bodies = *solver.get_bodies(std::move(bodies));
    CHECK(bodies.data() == memory && bodies == std::vector<BodyId>{cube});
}

TEST(spans_that_do_not_match_are_refused) {
    Solver solver = *Solver::create();
    const BodyId bodies[] = {add_cube(solver, {}, BodyKind::Kinematic), add_cube(solver, {}, BodyKind::Kinematic)};
    Transform one_pose[1];
    Matrix one_matrix[1];
    Hit two_hits[2];
    REFUSED(InvalidArgument, solver.get_transforms(bodies, one_pose));
    REFUSED(InvalidArgument, solver.get_interpolated_transforms(bodies, one_pose));
    REFUSED(InvalidArgument, solver.get_interpolated_matrices(bodies, {}, one_matrix));
    REFUSED(InvalidArgument, solver.move_kinematics(bodies, one_pose));
    REFUSED(InvalidArgument, solver.cast_rays({Position{}}, {Vec3{1, 0, 0}}, two_hits));
    const Vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    const std::uint32_t four[] = {0, 1, 2, 0};
    REFUSED(InvalidArgument, Shape::mesh(corners, four));
    REFUSED(InvalidArgument, Shape::mesh(MeshDef(corners, four)));
    REFUSED(InvalidArgument, solver.create_cloth(ClothDef(corners, four)));
}

TEST(empty_spans_are_batches_of_nothing) {
    Solver solver = *Solver::create();
    CHECK(solver.get_transforms({}, {}).ok() && solver.get_interpolated_matrices({}, {}, {}).ok());
    CHECK(solver.move_kinematics({}, {}).ok() && solver.cast_rays({}, {}, {}).ok());
}

TEST(a_body_whose_collider_is_refused_is_not_made) {
    Solver solver = *Solver::create();
    REFUSED(InvalidId, solver.create_body({}, ColliderDef()));
    CHECK(solver.get_bodies()->empty());
}
