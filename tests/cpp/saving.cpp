// Saving and loading solvers and shapes.
#include "support.hpp"

#include <stdexcept>

namespace {

Shape ramp() { return *Shape::mesh({{-9, 0, -9}, {0, 0, 9}, {9, -1, -9}}, {0, 1, 2}); }

} // namespace

TEST(a_shape_is_loaded_from_any_kind_of_bytes) {
    const std::vector<std::uint8_t> bytes = *ramp().save();
    CHECK(Shape::load(bytes)->get_triangles()->at(0).c.y == -1);
    CHECK(*Shape::load(std::string(bytes.begin(), bytes.end()))->save() == bytes);
    CHECK(*Shape::load({bytes.data(), bytes.size()})->save({1, 2, 3}) == bytes);
    REFUSED(InvalidArgument, Shape::load({bytes.data(), bytes.size() - 1}));
    REFUSED(InvalidArgument, Solver::load(bytes));
    REFUSED(InvalidId, Shape().save());
    const Result<Shape> empty = unhandled([] { return Shape::load(std::vector<std::byte>()); });
    CHECK(empty.message().find("cut short") != std::string::npos);
}

TEST(a_loaded_solver_goes_on_as_the_saved_one_does) {
    Solver solver = *Solver::create();
    add_floor(solver);
    const BodyId cube = add_cube(solver, {0, 3, 0});
    run_steps(solver, 30);
    SolverDef process;
    process.thread_count = 1;
    Solver loaded = *Solver::load(*solver.save(), process);
    CHECK(loaded.get_solver_def()->thread_count == 1);
    run_steps(solver, 60);
    run_steps(loaded, 60);
    CHECK(*loaded.get_state_hash() == *solver.get_state_hash());
    NEAR(position_of(loaded, cube).y, 0.5, 0.01);
}

TEST(saving_uses_the_room_that_it_is_given) {
    Solver solver = *Solver::create();
    add_cube(solver);
    std::vector<std::uint8_t> room(1 << 20);
    const std::uint8_t *const address = room.data();
    const std::vector<std::uint8_t> bytes = *solver.save(std::move(room));
    CHECK(bytes.data() == address && bytes == *solver.save());
}

TEST(a_shape_that_is_left_out_is_supplied_along_with_a_job_system) {
    const Shape level = ramp(), copy = ramp();
    const ShapeId omitted[] = {level}, supplied[] = {copy};
    Solver solver = *Solver::create();
    const BodyId ground = *solver.create_body(BodyDef(BodyKind::Static), level);
    const BodyId cube = add_cube(solver, {0, 9, 0});
    SaveDef small;
    small.omit_caches = true;
    const std::vector<std::uint8_t> bytes = *solver.save(small.omit(omitted));
    CHECK(bytes.size() < solver.save()->size());
    REFUSED(InvalidArgument, Solver::load(bytes));

    int readings = 0;
    const auto clock = [&] { return Seconds(++readings); };
    Solver loaded = *Solver::load(bytes, {}, LoadDef().supply(supplied), [](Job job) { job(); }, clock);
    CHECK(loaded.get_collider_def(loaded.get_body_colliders(ground)->front())->shape == copy.id());
    run_steps(loaded, 30);
    NEAR(loaded.get_linear_velocity(cube)->y, -g / 2, 0.2);
    CHECK(readings > 0);
}

#ifdef __cpp_exceptions
TEST(saving_throws_what_a_hook_threw_as_its_steps_completed) {
    Solver solver = *Solver::create();
    solver.set_sync_mode(SyncMode::Asynchronous);
    const auto fail = [](Solver &, std::uint64_t, Seconds) { throw std::runtime_error("hook"); };
    solver.add_hook(HookPhase::AfterStep, fail).check();
    solver.start_simulation(1);
    bool has_thrown = false;
    try {
        solver.save().check();
    } catch (const std::runtime_error &) {
        has_thrown = true;
    }
    CHECK(has_thrown && solver.save().ok());
}
#endif
