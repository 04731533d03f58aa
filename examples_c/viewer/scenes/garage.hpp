// The vehicles of the driving scene.
#pragma once

#include "scene.hpp"

/// A body on wheels. It faces along z.
struct Chassis {
    tactus::BodyId body;
    tactus::VehicleId vehicle;
    /// Where it rests, from the point on the ground at which its ride is put.
    tactus::Vec3 place;
};

/// What a character can drive.
struct Ride {
    /// The first is driven, and tows any other.
    std::vector<Chassis> chassis;
    /// Of the driver's hips, and half the width to get out of, in the first one's frame.
    tactus::Vec3 seat;
    float half_width;
    /// In m/s, for the autopilot.
    float cruising_speed;

    tactus::BodyId body() const { return chassis.front().body; }
    tactus::VehicleId vehicle() const { return chassis.front().vehicle; }
    /// At rest and upright.
    void put(tactus::Solver &solver, const tactus::Transform &ground) const;
};

/// One for each of `vehicle_names`, all at the origin.
std::vector<Ride> make_rides(Stage &stage);
