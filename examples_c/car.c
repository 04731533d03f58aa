// A vehicle with only the fields that are needed. It parks, turns, speeds up, corners and brakes, and each figure is
// held against physics.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tactus.h>

static const double gravity = 9.81, frame = 1.0 / 60;
static const float friction = 0.9f, mass = 1400, wheelbase = 2.7f, full_lock = 0.55f;

typedef struct {
    TactusSolver *solver;
    TactusBodyId body;
    TactusVehicleId vehicle;
} Car;

static void check(TactusStatus status) {
    if (status == TACTUS_OK) return;
    fprintf(stderr, "%s\n", tactus_last_error());
    exit(1);
}

// Releases the shape.
static TactusBodyId add_body(TactusSolver *solver, uint32_t kind, double height, TactusShapeId shape) {
    TactusBodyDef def;
    TactusColliderDef collider;
    TactusBodyId body;
    check(tactus_body_def_init(&def, sizeof def));
    def.kind = kind;
    def.transform.position.y = height;
    def.mass = mass;
    check(tactus_create_body(solver, &def, &body));
    check(tactus_collider_def_init(&collider, sizeof collider));
    collider.shape = shape;
    collider.friction = friction;
    check(tactus_create_collider(solver, body, &collider, NULL));
    check(tactus_release_shape(shape));
    return body;
}

// It faces along z. Springs, tyres, the engine and the brakes are all sized from the body.
static Car add_car(TactusSolver *solver) {
    TactusShapeId box;
    check(tactus_create_box_shape((TactusVec3){0.9f, 0.3f, 2.1f}, &box));
    Car car = {solver, add_body(solver, TACTUS_BODY_DYNAMIC, 0.63, box), 0};

    TactusWheelDef wheels[4];
    for (int i = 0; i < 4; i++) {
        check(tactus_wheel_def_init(&wheels[i], sizeof wheels[i]));
        wheels[i].position = (TactusVec3){i % 2 ? 0.8f : -0.8f, -0.3f, i < 2 ? wheelbase / 2 : -wheelbase / 2};
        wheels[i].radius = 0.33f;
        wheels[i].max_steer_angle = i < 2 ? full_lock : 0;
    }
    TactusVehicleDef def;
    check(tactus_vehicle_def_init(&def, sizeof def));
    def.body = car.body;
    def.wheels = wheels;
    def.wheel_count = 4;
    check(tactus_create_vehicle(solver, &def, &car.vehicle));
    return car;
}

static TactusVehicleState state_of(Car car) {
    TactusVehicleState state;
    check(tactus_get_vehicle_state(car.solver, car.vehicle, &state, sizeof state));
    return state;
}

static TactusPosition position_of(Car car) {
    TactusTransform pose;
    check(tactus_get_transform(car.solver, car.body, &pose));
    return pose.position;
}

static double turn_rate_of(Car car) {
    TactusVec3 spin;
    check(tactus_get_angular_velocity(car.solver, car.body, &spin));
    return spin.y;
}

// Works the throttle toward a speed. A game would also draw here, with `tactus_get_wheel_transforms`.
static void cruise(Car car, double seconds, double speed, float steering) {
    for (double time = 0; time < seconds; time += frame) {
        float throttle = (float)fmax(0, fmin(1, speed - state_of(car).speed));
        check(tactus_set_vehicle_input(car.solver, car.vehicle, throttle, 0, steering, 0));
        check(tactus_update(car.solver, frame));
    }
}

// Gives the distance.
static double stop(Car car) {
    TactusPosition from = position_of(car);
    check(tactus_set_vehicle_input(car.solver, car.vehicle, 0, 1, 0, 0));
    for (double time = 0; time < 10; time += frame) check(tactus_update(car.solver, frame));
    TactusPosition to = position_of(car);
    return hypot(to.x - from.x, to.z - from.z);
}

// Gives 1 if the figure is off by more than `share`.
static int report(const char *name, double measured, double expected, double share) {
    printf("%-34s %9.2f %9.2f\n", name, measured, expected);
    return !(fabs(measured / expected - 1) <= share);
}

int main(void) {
    TactusSolver *solver;
    TactusShapeId plane;
    check(tactus_create_solver(NULL, &solver));
    check(tactus_create_plane_shape(&plane));
    add_body(solver, TACTUS_BODY_STATIC, 0, plane);
    Car car = add_car(solver);
    int misses = 0;
    printf("%-34s %9s %9s\n", "", "measured", "physics");

    TactusWheelState wheel;
    stop(car);
    check(tactus_get_wheel_state(solver, car.vehicle, 0, &wheel, sizeof wheel));
    misses += report("load on a parked wheel (N)", wheel.load, mass * gravity / 4, 0.01);

    cruise(car, 6, 1.5, 1);
    double radius = state_of(car).speed / turn_rate_of(car);
    misses += report("turning radius of the rear axle (m)", radius, wheelbase / tan(full_lock), 0.03);

    cruise(car, 8, 25, 0);
    cruise(car, 6, 25, 1);
    misses += report("hardest cornering (m/s^2)", state_of(car).speed * turn_rate_of(car), friction * gravity, 0.1);

    cruise(car, 12, 40, 0);
    TactusVehicleState state = state_of(car);
    misses += report("braking distance (m)", stop(car), state.speed * state.speed / (2 * friction * gravity), 0.05);
    printf("It braked from %.0f km/h, in gear %d at %.0f rpm.\n", 3.6 * state.speed, (int)state.gear, state.engine_rpm);

    check(tactus_destroy_solver(solver));
    return misses;
}
