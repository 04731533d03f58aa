#include "garage.hpp"

using namespace tactus;

namespace {

struct Axle {
    float z, steer_angle = 0;
};

struct Design {
    float mass;
    /// The first is the collider, and the others are only drawn.
    std::vector<Part> parts;
    /// That at +x, apart from its z. One with an x of 0 has no partner.
    WheelDef wheel;
    std::vector<Axle> axles;
    float top_speed = 60;
};

Chassis build(Stage &stage, const Design &design, float z = 0) {
    const Vec3 place{0, design.wheel.radius - design.wheel.position.y, z};
    const BodyId body = stage.add(BodyKind::Dynamic, Position{} + place, {design.parts.front()});
    stage.looks[body] = design.parts;
    stage.solver.set_mass(body, design.mass);

    std::vector<WheelDef> wheels;
    for (const Axle &axle : design.axles) {
        WheelDef wheel = design.wheel;
        wheel.position.z = axle.z;
        wheel.max_steer_angle = axle.steer_angle;
        wheels.push_back(wheel);
        wheel.position.x = -wheel.position.x;
        if (wheel.position.x != 0) wheels.push_back(wheel);
    }
    VehicleDef def(body, wheels);
    def.top_speed = design.top_speed;
    const VehicleId vehicle = stage.add_vehicle(def);
    stage.solver.set_vehicle_input(vehicle, 0, 0, 0, 1);
    return {body, vehicle, place};
}

WheelDef tyre(Vec3 position, float radius, float width) {
    WheelDef wheel(position, radius);
    wheel.width = width;
    return wheel;
}

Ride make_car(Stage &stage, Color color) {
    const Quat raked = Quat::from_axis_angle({1, 0, 0}, -0.5f);
    std::vector<Part> parts{Part::box({0.74f, 0.25f, 2}, color),
                            Part::box({0.9f, 0.2f, 0.8f}, color).at({0, -0.02f, 0}),
                            Part::box({0.62f, 0.01f, 0.65f}, palette::dark).at({0, 0.25f, -0.2f}),
                            Part::box({0.62f, 0.2f, 0.08f}, palette::dark).at({0, 0.42f, -0.8f}),
                            Part::box({0.68f, 0.2f, 0.015f}, palette::glass).at({0, 0.41f, 0.55f}, raked)};
    for (const float x : {-0.5f, 0.5f}) {
        parts.push_back(Part::box({0.15f, 0.05f, 0.01f}, palette::white).at({x, 0.1f, 2}));
        parts.push_back(Part::box({0.15f, 0.05f, 0.01f}, palette::yellow).at({x, 0.1f, -2}));
    }
    const Design design{1300, parts, tyre({0.87f, -0.2f, 0}, 0.35f, 0.24f), {{1.3f, 0.6f}, {-1.3f}}};
    return {{build(stage, design)}, {0.33f, 0.05f, -0.4f}, 0.9f, 20};
}

Ride make_motorcycle(Stage &stage) {
    const Quat across = Quat::from_axis_angle({0, 0, 1}, pi / 2), raked = Quat::from_axis_angle({1, 0, 0}, -0.4f);
    const std::vector<Part> parts{Part::box({0.14f, 0.2f, 0.42f}, palette::yellow),
                                  Part::box({0.13f, 0.04f, 0.45f}, palette::dark).at({0, 0.22f, -0.45f}),
                                  Part::box({0.08f, 0.03f, 0.25f}, palette::steel).at({0, -0.22f, -0.55f}),
                                  Part::box({0.08f, 0.42f, 0.025f}, palette::steel).at({0, 0.11f, 0.62f}, raked),
                                  Part::cylinder(0.38f, 0.02f, palette::dark).at({0, 0.5f, 0.45f}, across)};
    const Design design{260, parts, tyre({0, -0.28f, 0}, 0.32f, 0.14f), {{0.78f, 0.5f}, {-0.78f}}};
    return {{build(stage, design)}, {0, 0.4f, -0.25f}, 0.3f, 20};
}

/// It steers no wheel, so it turns by driving one side faster than the other.
Ride make_tank(Stage &stage) {
    std::vector<Part> parts{Part::box({1.15f, 0.45f, 2.7f}, palette::steel),
                            Part::cylinder(0.25f, 0.9f, palette::steel).at({0, 0.7f, -0.3f}),
                            Part::cylinder(1.3f, 0.08f, palette::dark)
                                .at({0, 0.75f, 1.8f}, Quat::from_axis_angle({1, 0, 0}, pi / 2))};
    const Part mudguard = Part::box({0.3f, 0.05f, 2.7f}, palette::steel);
    for (const float x : {-1.42f, 1.42f}) parts.push_back(mudguard.at({x, 0.25f, 0}));
    const Design design{20000, parts, tyre({1.42f, -0.55f, 0}, 0.48f, 0.5f), {{2}, {1}, {0}, {-1}, {-2}}, 20};
    return {{build(stage, design)}, {0, 0.75f, -0.4f}, 1.7f, 14};
}

/// A trailer is a vehicle whose wheels are not driven, on an ordinary joint.
Ride make_car_with_trailer(Stage &stage) {
    Ride ride = make_car(stage, palette::teal);
    Design design{450,
                  {Part::box({0.74f, 0.25f, 1.2f}, palette::white),
                   Part::box({0.04f, 0.04f, 0.6f}, palette::dark).at({0, -0.15f, 1.8f}),
                   Part::box({0.5f, 0.25f, 0.6f}, palette::orange).at({0, 0.5f, 0})},
                  tyre({0.87f, -0.2f, 0}, 0.35f, 0.24f),
                  {{-0.25f}}};
    design.wheel.drive_share = 0;
    const Chassis trailer = build(stage, design, -4.5f);
    const Position hitch{0, 0.4, -2.1};
    stage.solver.create_joint_at(JointDef(JointKind::Ball, ride.body(), trailer.body), hitch, {0, 1, 0}).check();
    ride.chassis.push_back(trailer);
    ride.cruising_speed = 16;
    return ride;
}

} // namespace

void Ride::put(Solver &solver, const Transform &ground) const {
    for (const Chassis &each : chassis) {
        solver.teleport_body(each.body, ground * Transform(Position{} + each.place));
        solver.set_linear_velocity(each.body, {});
        solver.set_angular_velocity(each.body, {});
    }
}

std::vector<Ride> make_rides(Stage &stage) {
    return {make_car(stage, palette::red), make_motorcycle(stage), make_tank(stage), make_car_with_trailer(stage)};
}
