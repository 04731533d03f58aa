// The calls that stream, ignore, split and carry bodies pass their arguments where physics says that they belong.
#include "support.hpp"

TEST(a_batch_is_made_asleep_and_destroyed) {
    Solver solver = *Solver::create();
    const Shape cube = *Shape::box({0.5f, 0.5f, 0.5f});
    const BodyDef defs[] = {BodyDef(BodyKind::Static), BodyDef(BodyKind::Dynamic, Position{0, 5, 0})};
    const std::vector<ColliderDef> shapes(3, ColliderDef(ShapeRef(cube).id));
    ColliderId colliders[3];
    const std::vector<BodyId> bodies = *solver.create_bodies(defs, shapes, {1, 2}, colliders);
    CHECK(*solver.get_collider_body(colliders[1]) == bodies[1]);
    NEAR(*solver.get_mass(bodies[1]), 2000, 1e-3);
    REFUSED(InvalidArgument, solver.create_bodies(defs, shapes));
    REFUSED(InvalidArgument, solver.create_bodies(defs, shapes, {3}));
    solver.sleep_bodies(bodies);
    run_steps(solver, 10);
    NEAR(position_of(solver, bodies[1]).y, 5, 0);
    solver.destroy_bodies(bodies);
    CHECK(solver.get_bodies()->empty());
}

TEST(a_cube_falls_through_a_floor_that_it_ignores) {
    Solver solver = *Solver::create();
    const BodyId floor = add_floor(solver), cube = add_cube(solver, {0, 0.5, 0});
    solver.ignore_collisions(floor, cube);
    CHECK(*solver.are_collisions_ignored(cube, floor));
    run_steps(solver, 60);
    NEAR(position_of(solver, cube).y, 0.5 - g / 2, 0.1);
}

TEST(a_piece_keeps_the_velocity_of_its_place) {
    Solver solver = weightless_solver();
    const BodyId arm = add_cube(solver, {}, BodyKind::Kinematic);
    const Shape ball = *Shape::sphere(0.1f);
    ColliderDef def(ShapeRef(ball).id);
    def.offset.position = {2, 0, 0};
    const ColliderId tip = *solver.create_collider(arm, def);
    solver.set_angular_velocity(arm, {0, 0, 3});
    NEAR(solver.get_linear_velocity(*solver.split_body(arm, {tip}))->y, 6, 1e-5);
}

TEST(a_prop_is_fetched_thrown_and_dropped) {
    Solver solver = *Solver::create();
    const BodyId holder = add_cube(solver, {}, BodyKind::Kinematic), prop = add_cube(solver, {2, 0, 0});
    solver.set_mass(prop, 5);
    solver.grip_body(prop, GripDef(holder, Position{2, 0.5, 0}));
    CHECK(solver.get_grip_def(prop)->holder == holder);
    run_steps(solver, 60);
    NEAR(position_of(solver, prop).y, 0.5, 1e-4);
    solver.throw_body(prop, {3, 0, 0}, {0, 2, 0});
    NEAR(solver.get_linear_velocity(prop)->x, 3, 1e-5);
    NEAR(solver.get_angular_velocity(prop)->y, 2, 1e-5);
    REFUSED(InvalidState, solver.drop_body(prop));
}
