// The calls that seat a character and let it out.
#include "support.hpp"

TEST(a_driver_rides_along_and_gets_out_where_there_is_room) {
    Solver solver = weightless_solver();
    const BodyId car = add_cube(solver, {}), driver = *solver.create_character();
    solver.set_linear_velocity(car, {0, 0, 6});
    solver.seat_character(driver, car, Position{0.2, 0, 0});
    run_steps(solver, 60);
    NEAR(position_of(solver, driver).z, 6, 1e-4);
    NEAR(position_of(solver, driver).x, 0.2, 1e-6);
    CHECK(solver.get_attachment(driver)->parent == car);
    CHECK(solver.get_character_state(driver)->ground_state == GroundState::Seated);
    REFUSED(InvalidState, solver.steer_character(driver, {1, 0, 0}));
    CHECK(!*solver.unseat_character(driver, Position{0.6, -0.5, 0}));
    CHECK(*solver.unseat_character(driver, Position{1, -0.5, 0}));
    NEAR(position_of(solver, driver).x, 1, 1e-6);
    NEAR(solver.get_character_state(driver)->ground_velocity.z, 6, 1e-5);
}
