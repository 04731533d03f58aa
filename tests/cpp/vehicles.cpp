// The calls for vehicles and their wheels.
#include "support.hpp"

namespace {

const WheelDef car_wheels[] = {{{0.8f, -0.3f, 1.3f}, 0.3f, 0.5f},
                               {{-0.8f, -0.3f, 1.3f}, 0.3f, 0.5f},
                               {{0.8f, -0.3f, -1.3f}, 0.3f},
                               {{-0.8f, -0.3f, -1.3f}, 0.3f}};

/// Of 3,200 kg, on a floor, at the height at which `car_wheels` carry it.
BodyId add_chassis(Solver &solver) {
    add_floor(solver);
    return *solver.create_body(BodyDef(BodyKind::Dynamic, Position{0, 0.6, 0}), *Shape::box({0.8f, 0.25f, 2}));
}

} // namespace

TEST(a_car_stands_on_its_wheels_until_their_owner_goes) {
    Solver solver = *Solver::create();
    const BodyId chassis = add_chassis(solver);
    {
        const auto car = solver.own(*solver.create_vehicle(VehicleDef(chassis, car_wheels)));
        CHECK(*solver.get_body_vehicle(chassis) == car.id());
        run_steps(solver, 120);
        const std::vector<Transform> drawn = *solver.get_wheel_transforms(car);
        CHECK(drawn.size() == 4 && solver.get_vehicle_state(car)->grounded_wheel_count == 4);
        for (std::uint32_t wheel = 0; wheel < 4; wheel++) {
            NEAR(solver.get_wheel_state(car, wheel)->load, 800 * g, 16 * g);
            NEAR(length(drawn[wheel].position - (Position{0, 0.6, 0} + car_wheels[wheel].position)), 0, 0.005);
        }
    }
    CHECK(!*solver.get_body_vehicle(chassis));
    run_steps(solver, 120);
    NEAR(position_of(solver, chassis).y, 0.25, 0.005);
}

TEST(a_car_drives_in_the_gear_that_it_is_given_and_brakes) {
    Solver solver = *Solver::create();
    const float ratios[] = {3, 2}, flat[] = {1, 1};
    VehicleDef def = VehicleDef(add_chassis(solver), car_wheels).set_gear_ratios(ratios).set_torque_curve(flat);
    def.is_manual = true;
    def.final_drive = 8;
    const VehicleId car = *solver.create_vehicle(def);
    REFUSED(InvalidArgument, solver.set_vehicle_gear(car, 3));
    solver.set_vehicle_gear(car, 2);
    solver.set_vehicle_input(car, 0.5f);
    run_steps(solver, 90);
    CHECK(solver.get_vehicle_state(car)->throttle == 0.5f);
    // The reported speed of the engine follows a moment behind.
    solver.set_vehicle_input(car, 0);
    run_steps(solver, 30);
    const VehicleState state = *solver.get_vehicle_state(car);
    CHECK(state.gear == 2);
    NEAR(state.engine_rpm / (state.speed / 0.3 * 2 * 8 * 30 / pi), 1, 0.03);

    solver.set_vehicle_input(car, 0, 1);
    run_steps(solver, 120);
    NEAR(solver.get_vehicle_state(car)->speed, 0, 0.01);
    solver.destroy_vehicle(car);
    REFUSED(InvalidId, solver.set_vehicle_input(car, 1));
}

TEST(a_vehicle_and_a_wheel_are_edited_through_their_definitions) {
    Solver solver = *Solver::create();
    const VehicleId car = *solver.create_vehicle(VehicleDef(add_chassis(solver), car_wheels));
    VehicleDef def = *solver.get_vehicle_def(car);
    def.shift_seconds = 250ms;
    solver.set_vehicle_def(car, def);
    WheelDef flat = *solver.get_wheel_def(car, 1);
    flat.radius = 0.2f;
    solver.set_wheel_def(car, 1, flat);
    CHECK(solver.get_vehicle_def(car)->shift_seconds == 250ms);
    CHECK(solver.get_wheel_def(car, 1)->radius == 0.2f && solver.get_wheel_def(car, 0)->radius == 0.3f);
    REFUSED(InvalidArgument, solver.get_wheel_def(car, 4));
}
