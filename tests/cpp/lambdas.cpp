// Lambdas as hooks, logs, zones, clocks and job systems, and the exceptions that they throw.
#include "support.hpp"

#include <stdexcept>
#include <thread>

TEST(hooks_run_in_order_with_the_step_and_its_length) {
    Solver solver = *Solver::create();
    solver.set_step_seconds(10ms);
    std::string calls;
    const auto note = [&](char name) {
        return [&calls, name](Solver &, std::uint64_t number, Seconds duration) {
            calls += name + std::to_string(number);
            NEAR(duration.count(), 0.01, 1e-12);
        };
    };
    (void)solver.add_hook(HookPhase::AfterStep, note('c'));
    (void)solver.add_hook(HookPhase::BeforeStep, 5, note('b'));
    (void)solver.add_hook(HookPhase::BeforeStep, -5, note('a'));
    solver.update(20ms);
    CHECK(calls == "a1b1c1a2b2c2");
}

TEST(a_hook_that_bears_the_weight_holds_a_body_up_in_every_mode) {
    for (const SyncMode mode : {SyncMode::Synchronous, SyncMode::Asynchronous, SyncMode::SynchronousFixed}) {
        Solver solver = *Solver::create();
        solver.set_sync_mode(mode);
        const BodyId cube = add_cube(solver);
        (void)solver.add_hook(HookPhase::BeforeStep, [cube](Solver &in, std::uint64_t, Seconds) {
            in.apply_force(cube, {0, float(1000 * g), 0});
        });
        for (int frame = 0; frame < 40; frame++) solver.update(25ms);
        NEAR(position_of(solver, cube).y, 0, 1e-4);
    }
}

TEST(a_hook_that_removes_itself_keeps_its_captures_until_it_returns) {
    Solver solver = *Solver::create();
    const auto calls = std::make_shared<int>(0);
    HookId id;
    id = *solver.add_hook(HookPhase::BeforeStep, [&id, calls](Solver &in, std::uint64_t, Seconds) {
        in.remove_hook(id);
        CHECK(calls.use_count() == 2);
        ++*calls;
    });
    solver.update(3 * one_step);
    CHECK(*calls == 1 && calls.use_count() == 1);
    REFUSED(InvalidId, solver.remove_hook(id));
}

#ifndef __EMSCRIPTEN__
TEST(a_removed_hook_is_destroyed_at_once_though_a_worker_is_in_a_zone) {
    std::vector<std::thread> workers;
    std::atomic<bool> entered{false}, may_leave{false};
    SolverDef def;
    def.thread_count = 2;
    Solver solver = *Solver::create(def, [&](Job job) { workers.emplace_back(job); });
    add_cube(solver);
    const auto wait_on_worker = [&, host = std::this_thread::get_id()](const char *) {
        if (std::this_thread::get_id() == host) return;
        entered = true;
        while (!may_leave) std::this_thread::yield();
    };
    solver.set_zone_callbacks(wait_on_worker, [](const char *) {});
    const auto token = std::make_shared<int>();
    const HookId hook = *solver.add_hook(HookPhase::BeforeStep, [token](auto &&...) {});
    solver.start_simulation(1);
    while (!entered) std::this_thread::yield();
    solver.remove_hook(hook);
    CHECK(token.use_count() == 1 && !*solver.is_simulation_done());
    may_leave = true;
    solver.complete_simulation();
    for (std::thread &worker : workers) worker.join();
}
#endif

TEST(a_frame_loop_call_from_a_hook_is_refused) {
    Solver solver = *Solver::create();
    Status status = Status::Ok;
    (void)solver.add_hook(HookPhase::BeforeStep, [&](Solver &in, std::uint64_t, Seconds) {
        status = unhandled([&] { return in.update(one_step); }).status();
    });
    solver.update(one_step);
    CHECK(status == Status::InvalidState);
}

TEST(the_log_is_warned_of_dropped_time_and_can_take_itself_away) {
    Solver solver = *Solver::create();
    const auto warnings = std::make_shared<std::vector<Warning>>();
    solver.set_log_callback([&solver, warnings](Warning warning, const char *message) {
        solver.set_log_callback(nullptr);
        warnings->push_back(warning);
        CHECK(*message);
    });
    solver.update(2s);
    solver.update(2s);
    CHECK(*warnings == std::vector<Warning>{Warning::TimeDropped} && warnings.use_count() == 1);
    NEAR(solver.get_time()->dropped_seconds.count(), 4 - 16 / 60.0, 1e-6);
}

TEST(every_zone_that_begins_ends) {
    Solver solver = *Solver::create();
    add_cube(solver);
    std::atomic<int> begun{0}, ended{0};
    solver.set_zone_callbacks([&](const char *) { begun++; }, [&](const char *) { ended++; });
    solver.update(one_step);
    solver.set_zone_callbacks(nullptr, nullptr);
    const int count = begun;
    solver.update(one_step);
    CHECK(count > 0 && begun == count && ended == count);
}

TEST(the_budget_is_measured_on_a_clock_in_any_unit) {
    std::atomic<int> milliseconds{0};
    SolverDef def;
    def.budget_seconds = 25ms;
    def.missed_step_lifetime = 10s;
    Solver solver = *Solver::create(def, nullptr, [&] { return std::chrono::milliseconds(milliseconds.load()); });
    (void)solver.add_hook(HookPhase::BeforeStep, [&](auto &&...) { milliseconds += 10; });
    run_steps(solver, 30);
    solver.update(6 * one_step);
    CHECK(solver.get_time()->completed_steps == 32);
    NEAR(solver.get_time()->missed_seconds / one_step, 4, 1e-3);
    CHECK(*solver.catch_up(35ms) == 3);
}

TEST(jobs_can_run_after_their_solver_has_gone) {
    std::vector<Job> jobs;
    {
        SolverDef def;
        def.thread_count = 2;
        def.sync_mode = SyncMode::Asynchronous;
        Solver solver = *Solver::create(def, [&](Job job) { jobs.push_back(job); });
        const BodyId cube = add_cube(solver);
        run_steps(solver, 60);
        solver.complete_simulation();
        NEAR(solver.get_linear_velocity(cube)->y, -g, 1e-3);
    }
    CHECK(!jobs.empty());
    for (const Job &job : jobs) job();
}

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)

template <class Call> static std::string thrown_by(Call call) {
    try {
        call();
    } catch (const std::runtime_error &error) {
        return error.what();
    }
    return "nothing";
}

TEST(the_first_exception_from_a_hook_reaches_the_caller_after_all_the_steps) {
    for (const SyncMode mode : {SyncMode::Synchronous, SyncMode::Asynchronous, SyncMode::SynchronousFixed}) {
        Solver solver = *Solver::create();
        solver.set_sync_mode(mode);
        const BodyId cube = add_cube(solver);
        (void)solver.add_hook(HookPhase::BeforeStep, [](Solver &, std::uint64_t number, Seconds) {
            if (number <= 3) throw std::runtime_error("step " + std::to_string(number));
        });
        CHECK(thrown_by([&] { solver.update(3 * one_step); }) == "step 1");
        CHECK(thrown_by([&] { solver.update(3 * one_step), solver.complete_simulation(); }) == "nothing");
        NEAR(solver.get_linear_velocity(cube)->y, -g / 10, 1e-5);
    }
}

TEST(an_exception_from_a_predicate_reaches_the_caller_of_the_query) {
    Solver solver = *Solver::create();
    for (const double x : {2, 4}) add_cube(solver, {x, 0, 0});
    int asked = 0;
    const auto throws = [&](const Candidate &) -> bool { throw std::runtime_error(std::to_string(++asked)); };
    CHECK(thrown_by([&] { (void)solver.cast_ray_all({}, {9, 0, 0}, throws); }) == "1" && asked == 1);
    CHECK(thrown_by([&] { solver.update(one_step); }) == "nothing");
}

TEST(exceptions_from_a_log_a_zone_and_a_job_system_reach_the_caller) {
    const auto throws = [](const char *what) { return [what](auto &&...) { throw std::runtime_error(what); }; };
    Solver logged = *Solver::create();
    logged.set_log_callback(throws("log"));
    CHECK(thrown_by([&] { logged.update(2s); }) == "log");

    Solver zoned = *Solver::create();
    zoned.set_zone_callbacks(throws("begin"), throws("end"));
    CHECK(thrown_by([&] { zoned.update(one_step); }) == "begin");

    SolverDef def;
    def.thread_count = 2;
    Solver hosted = *Solver::create(def, throws("job"));
    const BodyId cube = add_cube(hosted);
    CHECK(thrown_by([&] { hosted.start_simulation(6); }) == "job");
    hosted.complete_simulation();
    NEAR(hosted.get_linear_velocity(cube)->y, -g / 10, 1e-5);
}

TEST(an_error_handler_can_throw_also_within_a_hook) {
    Solver solver = *Solver::create();
    const ErrorHandler before = set_error_handler([](Status, const char *text) { throw std::runtime_error(text); });
    CHECK(thrown_by([] { (void)Shape::sphere(-1); }).find("radius") != std::string::npos);
    (void)solver.add_hook(HookPhase::BeforeStep, [](Solver &in, auto...) { in.wake_body({}); });
    CHECK(thrown_by([&] { solver.update(one_step); }).find("tactus_wake_body") != std::string::npos);
    set_error_handler(before);
    CHECK(solver.get_time()->completed_steps == 1);
}

#endif
