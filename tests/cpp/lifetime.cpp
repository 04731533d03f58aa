// Owners can be moved, and destroyed in any order.
#include "support.hpp"

#include <algorithm>

TEST(a_moved_solver_keeps_its_world_and_gives_its_hooks_the_new_object) {
    Solver first = *Solver::create();
    const BodyId cube = add_cube(first);
    const Solver *seen = nullptr;
    (void)first.add_hook(HookPhase::BeforeStep, [&](Solver &solver, std::uint64_t, Seconds) { seen = &solver; });
    Solver second = std::move(first);
    second.update(one_step);
    CHECK(seen == &second && *second.is_body_valid(cube) && !first.get());

    REFUSED(InvalidArgument, first.update(one_step));
    REFUSED(InvalidArgument, first.get_bodies());
    REFUSED(InvalidArgument, first.add_hook(HookPhase::BeforeStep, [](auto &&...) {}));
    REFUSED(InvalidArgument, first.set_log_callback(nullptr));

    first = std::move(second);
    Solver &same = first;
    first = std::move(same);
    first.update(one_step);
    CHECK(seen == &first);
}

TEST(assigning_to_a_solver_destroys_its_world_and_lambdas) {
    const auto token = std::make_shared<int>();
    Solver solver = *Solver::create({}, [token](Job job) { job(); }, [token] { return 0s; });
    (void)solver.add_hook(HookPhase::AfterStep, [token](auto &&...) {});
    solver.set_log_callback([token](Warning, const char *) {});
    solver.set_zone_callbacks([token](const char *) {}, [token](const char *) {});
    add_cube(solver);
    CHECK(token.use_count() == 7);
    solver = *Solver::create();
    CHECK(token.use_count() == 1 && solver.get_bodies()->empty());
}

TEST(an_owner_destroys_its_object_once_unless_it_is_released) {
    Solver solver = *Solver::create();
    const BodyId a = add_cube(solver), b = add_cube(solver), c = add_cube(solver);
    {
        Owned<BodyId> first = solver.own(a), second = solver.own(b), third = solver.own(c);
        second = std::move(first);
        CHECK(!first.id() && second.id() == a && *solver.is_body_valid(second) && !*solver.is_body_valid(b));
        CHECK(third.release() == c);
    }
    CHECK(*solver.get_bodies() == std::vector<BodyId>{c});
}

TEST(every_kind_of_object_can_be_owned) {
    Solver solver = *Solver::create();
    const BodyId body = *solver.create_body();
    const Shape ball = *Shape::sphere(0.1f);
    const Vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    const std::uint32_t triangle[] = {0, 1, 2};
    BoneDef bones[1];
    bones[0].shape = ball;
    int steps = 0;
    {
        const auto collider = solver.own(*solver.create_collider(body, ball));
        const auto joint = solver.own(*solver.create_joint(JointDef(JointKind::Ball, {}, body)));
        const auto cloth = solver.own(*solver.create_cloth(ClothDef(corners, triangle)));
        const auto ragdoll = solver.own(*solver.create_ragdoll(RagdollDef(bones)));
        const auto hook = solver.own(*solver.add_hook(HookPhase::BeforeStep, [&](auto &&...) { steps++; }));
        solver.update(one_step);
        CHECK(solver.get_bodies()->size() == 2 && solver.get_body_joints(body)->size() == 1);
    }
    solver.update(one_step);
    CHECK(solver.get_body_colliders(body)->empty() && solver.get_body_joints(body)->empty());
    CHECK(solver.get_cloths()->empty() && solver.get_bodies()->size() == 1 && steps == 1);
}

TEST(a_solver_and_all_that_refers_to_it_can_go_in_any_order_while_steps_run) {
    int order[] = {0, 1, 2, 3, 4};
    do {
        SolverDef def;
        def.sync_mode = SyncMode::Asynchronous;
        std::optional<Solver> solver = *Solver::create(def);
        Shape shape = *Shape::sphere(1);
        const ShapeId shape_id = shape.id();
        const auto token = std::make_shared<int>();
        auto body = solver->own(*solver->create_body({}, shape));
        auto hook = solver->own(*solver->add_hook(HookPhase::AfterStep, [token](auto &&...) {}));
        Snapshot snapshot = *solver->take_snapshot();
        solver->update(one_step);
        for (const int next : order) {
            if (next == 0) solver.reset();
            if (next == 1) shape = {};
            if (next == 2) body = {};
            if (next == 3) hook = {};
            if (next == 4) snapshot = {};
        }
        CHECK(token.use_count() == 1);
        REFUSED(InvalidId, Shape::scaled(shape_id, {1, 1, 1}));
    } while (std::next_permutation(std::begin(order), std::end(order)));
}

TEST(a_hook_can_own_things_in_its_own_solver) {
    Solver solver = *Solver::create();
    const auto add_owning_hook = [&] {
        return *solver.add_hook(HookPhase::BeforeStep, [cube = solver.own(add_cube(solver))](auto &&...) {});
    };
    solver.remove_hook(add_owning_hook());
    CHECK(solver.get_bodies()->empty());
    add_owning_hook();
    CHECK(solver.get_bodies()->size() == 1);
}

TEST(a_hook_that_destroys_its_solver_is_the_last_to_run) {
    auto solver = std::make_unique<Solver>(*Solver::create());
    const auto calls = std::make_shared<int>(0);
    (void)solver->add_hook(HookPhase::BeforeStep, [&solver, calls](auto &&...) { solver.reset(), ++*calls; });
    CHECK(solver->update(3 * one_step).ok());
    CHECK(*calls == 1 && calls.use_count() == 1);
}

TEST(a_snapshot_replays_to_the_same_hash_and_outlives_its_solver) {
    Snapshot snapshot;
    {
        Solver solver = *Solver::create();
        const BodyId cube = add_cube(solver);
        snapshot = *solver.take_snapshot();
        run_steps(solver, 10);
        const std::uint64_t hash = *solver.get_state_hash();
        solver.restore_snapshot(snapshot);
        CHECK(position_of(solver, cube).y == 0 && *solver.get_state_hash() != hash);
        run_steps(solver, 10);
        CHECK(*solver.get_state_hash() == hash);
        REFUSED(InvalidArgument, solver.restore_snapshot(Snapshot()));
    }
    CHECK(*snapshot.size() > 0);
}

TEST(the_allocator_gets_back_what_a_shape_took) {
    static std::atomic<long> taken, returned;
    const auto allocate = [](std::size_t size, std::size_t alignment, void *) noexcept {
        taken++;
        return operator new(size, std::align_val_t(alignment), std::nothrow);
    };
    const auto deallocate = [](void *block, std::size_t, std::size_t alignment, void *) noexcept {
        returned++;
        operator delete(block, std::align_val_t(alignment));
    };
    // The table of shapes grows once, and stays.
    Shape::sphere(1).check();
    set_allocator(allocate, deallocate);
    Shape shape = *Shape::hull({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
    set_allocator(nullptr, nullptr);
    CHECK(taken > returned);
    shape = {};
    CHECK(taken == returned);
}

TEST(a_shape_that_the_allocator_refuses_is_an_error) {
    const auto refuse = [](std::size_t, std::size_t, void *) noexcept -> void * { return nullptr; };
    const auto deallocate = [](void *, std::size_t, std::size_t, void *) noexcept {};
    set_allocator(refuse, deallocate);
    REFUSED(OutOfMemory, Shape::hull({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}));
    set_allocator(nullptr, nullptr);
    CHECK(Shape::hull({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}).ok());
}
