// The calls for the frame loop, bodies and characters pass their arguments where physics says that they belong.
#include "support.hpp"

TEST(a_loop_written_by_hand_gives_free_fall) {
    Solver solver = *Solver::create();
    const BodyId cube = add_cube(solver);
    for (int frame = 0; frame < 40; frame++) {
        const std::uint32_t steps = *solver.advance_clock(25ms);
        solver.update_kinematics();
        solver.start_simulation(steps);
        solver.complete_simulation();
    }
    CHECK(solver.get_time()->completed_steps == 60 && *solver.is_simulation_done());
    NEAR(solver.get_linear_velocity(cube)->y, solver.get_gravity()->y, 1e-3);
    NEAR(position_of(solver, cube).y, -g / 2, 0.03);
    const Profile profile = *solver.get_profile(ProfileSpan::LastStep);
    CHECK(profile.step_count == 1 && profile.awake_body_count == 1);
}

TEST(a_body_is_drawn_by_its_smoothing) {
    Solver solver = weightless_solver();
    solver.set_step_seconds(100ms);
    const BodyId bodies[] = {add_cube(solver), add_cube(solver, {0, 5, 0})};
    for (const BodyId body : bodies) solver.set_linear_velocity(body, {1, 0, 0});
    solver.set_smoothing(Smoothing::Extrapolate);
    solver.set_body_smoothing(bodies[1], Smoothing::Interpolate);
    solver.set_leftover(25ms);
    solver.start_simulation(2);
    solver.complete_simulation();
    Transform completed[2], drawn[2];
    Matrix matrices[2];
    solver.get_transforms(bodies, completed);
    solver.get_interpolated_transforms(bodies, drawn);
    solver.get_interpolated_matrices(bodies, {0, 1, 0}, matrices);
    NEAR(completed[1].position.x, 0.2, 1e-6);
    NEAR(drawn[0].position.x, 0.225, 1e-6);
    NEAR(solver.get_interpolated_transform(bodies[1])->position.x, 0.125, 1e-6);
    NEAR(matrices[1].m[13], 4, 1e-6);
    CHECK(solver.poll_moved_bodies()->size() == 2);
}

TEST(time_scale_and_settings_change_the_clock) {
    Solver solver = *Solver::create();
    SolverDef def = *solver.get_solver_def();
    def.step_seconds = 10ms;
    solver.set_solver_def(def);
    solver.set_time_scale(0.5);
    solver.update(100ms);
    CHECK(solver.get_time()->completed_steps == 5);
}

TEST(forces_and_impulses_follow_newtons_laws) {
    // A cube of 1 m and 6 kg has a moment of inertia of 1 kg m^2. Each push is of 6 N s or 3 N m s, or both.
    const auto check_push = [](double speed, double spin, auto push) {
        Solver solver = weightless_solver();
        const BodyId cube = add_cube(solver);
        solver.set_mass(cube, 6);
        push(solver, cube);
        solver.update(one_step);
        NEAR(solver.get_linear_velocity(cube)->y, speed, 1e-3);
        NEAR(solver.get_angular_velocity(cube)->z, spin, 1e-2);
    };
    check_push(1, 0, [](Solver &solver, BodyId cube) { solver.apply_force(cube, {0, 360, 0}); });
    check_push(1, 3, [](Solver &solver, BodyId cube) { solver.apply_force_at_point(cube, {0, 360, 0}, {0.5, 0, 0}); });
    check_push(0, 3, [](Solver &solver, BodyId cube) { solver.apply_torque(cube, {0, 0, 180}); });
    check_push(1, 0, [](Solver &solver, BodyId cube) { solver.apply_impulse(cube, {0, 6, 0}); });
    check_push(1, 3, [](Solver &solver, BodyId cube) { solver.apply_impulse_at_point(cube, {0, 6, 0}, {0.5, 0, 0}); });
    check_push(0, 3, [](Solver &solver, BodyId cube) { solver.apply_angular_impulse(cube, {0, 0, 3}); });
}

TEST(writes_change_just_the_components_that_they_name) {
    Solver solver = weightless_solver();
    const BodyId cube = add_cube(solver);
    solver.teleport_body(cube, Position{1, 2, 3});
    solver.shift_body(cube, {10, 0, 0});
    solver.set_position_axes(cube, {7, 7, 7}, Axes::Z);
    solver.set_rotation(cube, {0, 1, 0, 0});
    CHECK(length(position_of(solver, cube) - Position{11, 2, 7}) == 0 && solver.get_transform(cube)->rotation.y == 1);
    solver.set_linear_velocity(cube, {1, 2, 3});
    solver.set_linear_velocity_axes(cube, {}, Axes::X | Axes::Z);
    solver.set_angular_velocity(cube, {4, 5, 6});
    solver.set_angular_velocity_axes(cube, {}, Axes::X | Axes::Y);
    NEAR(length(*solver.get_point_velocity(cube, {12, 2, 7}) - Vec3{0, 2 + 6, 0}), 0, 1e-5);
}

TEST(damping_and_gravity_scale_give_their_rates) {
    Solver solver = *Solver::create();
    const BodyId damped = add_cube(solver), light = add_cube(solver, {0, 0, 5});
    solver.set_damping(damped, 1, 2);
    solver.set_linear_velocity(damped, {10, 0, 0});
    solver.set_angular_velocity(damped, {10, 0, 0});
    solver.set_gravity_scale(light, 0.5f);
    run_steps(solver, 60);
    NEAR(solver.get_linear_velocity(damped)->x, 10 * std::exp(-1), 0.05);
    NEAR(solver.get_angular_velocity(damped)->x, 10 * std::exp(-2), 0.05);
    NEAR(solver.get_linear_velocity(light)->y, -g / 2, 1e-3);
}

TEST(a_body_reads_back_what_was_set) {
    Solver solver = *Solver::create();
    const BodyId cube = add_cube(solver);
    MassDef mass = *solver.get_mass_def(cube);
    NEAR(mass.inertia.x, 1000.0 / 6, 1e-2);
    mass.mass = 3;
    solver.set_mass_def(cube, mass);
    CHECK(*solver.get_mass(cube) == 3);

    BodyDef def = *solver.get_body_def(cube);
    def.user_data = 5;
    solver.set_body_def(cube, def);
    CHECK(*solver.get_body_user_data(cube) == 5);
    solver.set_body_user_data(cube, ~0ull);
    solver.set_body_kind(cube, BodyKind::Kinematic);
    CHECK(solver.get_body_def(cube)->user_data == ~0ull && *solver.get_body_kind(cube) == BodyKind::Kinematic);

    const ColliderId collider = solver.get_body_colliders(cube)->at(0);
    CHECK(*solver.get_collider_body(collider) == cube);
    solver.destroy_collider(collider);
    CHECK(solver.get_body_colliders(cube)->empty());
}

TEST(a_body_is_awake_asleep_out_of_range_or_inert) {
    Solver solver = *Solver::create();
    const BodyId cube = add_cube(solver);
    solver.sleep_body(cube);
    solver.update(one_step);
    CHECK(*solver.get_body_activity(cube) == Activity::Asleep);
    solver.wake_body(cube);
    solver.update(one_step);
    CHECK(*solver.get_body_activity(cube) == Activity::Awake);
    solver.set_observers({Position{1000, 0, 0}}, 10);
    run_steps(solver, 2);
    CHECK(*solver.get_body_activity(cube) == Activity::OutOfRange);
    solver.set_body_enabled(cube, false);
    CHECK(*solver.get_body_activity(cube) == Activity::Inert);
}

TEST(a_velocity_that_is_read_and_written_back_leaves_gravity_alone) {
    Solver solver = *Solver::create();
    solver.set_sync_mode(SyncMode::Asynchronous);
    const BodyId cube = add_cube(solver);
    for (int frame = 0; frame < 60; frame++) {
        Vec3 velocity = *solver.get_linear_velocity(cube);
        velocity.x = 2;
        solver.set_linear_velocity(cube, velocity);
        solver.update(one_step);
    }
    solver.complete_simulation();
    CHECK(std::abs(solver.get_linear_velocity(cube)->y + 9.81f) < 1e-3f);
}

TEST(a_shift_of_the_origin_moves_everything_and_wakes_nothing) {
    Solver solver = *Solver::create();
    const BodyId cube = add_cube(solver, {1, 2, 3});
    solver.sleep_body(cube);
    solver.update(one_step);
    solver.shift_origin({1000, 0, -3});
    solver.update(one_step);
    const Position position = solver.get_transform(cube)->position;
    CHECK(position.x == 1001 && position.y == 2 && position.z == 0);
    CHECK(*solver.get_body_activity(cube) == Activity::Asleep);
}

TEST(a_lift_carries_a_character_and_what_it_holds) {
    Solver solver = *Solver::create();
    const BodyId lift = add_cube(solver, {0, -0.5, 0}, BodyKind::Kinematic);
    const BodyId hero = *solver.create_character(), lamp = *solver.create_body(BodyDef(BodyKind::Kinematic));
    solver.attach_body(lamp, hero, Position{1, 1, 0});
    solver.update(one_step);
    solver.move_kinematic(lift, Position{0, -0.4, 0});
    solver.update(one_step);
    solver.move_kinematics({lift}, {Position{0, -0.3, 0}});
    solver.turn_character(hero, {0, 1, 0, 0});
    solver.update(one_step);
    NEAR(length(position_of(solver, lamp) - Position{-1, 1.2, 0}), 0, 1e-3);
    const CharacterState state = *solver.get_character_state(hero);
    CHECK(state.ground_state == GroundState::OnGround && state.ground_body == lift && !state.is_crushed);
    CHECK(solver.get_attachment(lamp)->parent == hero && solver.get_attachment(lamp)->offset.position.x == 1);
    solver.detach_body(lamp);
    CHECK(!solver.get_attachment(lamp)->parent);
}

TEST(a_character_stops_a_radius_from_a_wall_and_cannot_stand_up_under_a_roof) {
    Solver solver = *Solver::create();
    add_floor(solver);
    const BodyId wall = add_cube(solver, {2.5, 0.5, 0}, BodyKind::Static), hero = *solver.create_character();
    solver.steer_character(hero, {0, 0, 0}, 5);
    solver.update(one_step);
    NEAR(solver.get_character_state(hero)->climb_speed, 5 - 9.81 * one_step.count(), 1e-4);
    for (int frame = 0; frame < 70; frame++) solver.update(one_step);
    CharacterDef def = *solver.get_character_def(hero);
    def.radius = 0.4f;
    solver.set_character_def(hero, def);
    solver.move_character(hero, {3, 0, 0});
    solver.update(one_step);
    NEAR(position_of(solver, hero).x, 2 - 0.4, 0.01);
    bool hit_wall = false;
    for (const Hit &hit : *solver.get_character_hits(hero)) hit_wall |= hit.body == wall;
    CHECK(hit_wall && *solver.resize_character(hero, 0.3f, 1));
    add_cube(solver, {1.5, 1.7, 0}, BodyKind::Static);
    CHECK(!*solver.resize_character(hero, 0.3f, 1.8f));
}
