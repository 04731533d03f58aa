// A camera that orbits a target.
#pragma once

#include <algorithm>
#include <tactus.hpp>

struct Camera {
    /// One over the tangent of half the vertical field of view.
    static constexpr float zoom = 2.4f;

    tactus::Position target;
    float distance = 10, yaw = 0.6f, pitch = 0.35f;
    /// That of the target, which a thrown ball shares.
    tactus::Vec3 velocity{};

    /// It looks along its -z axis.
    tactus::Quat rotation() const { return heading() * tactus::Quat::from_axis_angle({1, 0, 0}, -pitch); }
    tactus::Quat heading() const { return tactus::Quat::from_axis_angle({0, 1, 0}, yaw); }
    tactus::Position eye() const { return target + rotation() * tactus::Vec3{0, 0, distance}; }

    /// Through a point that is `right` and `up` of the middle of the view, in halves of its height.
    tactus::Vec3 ray(float right, float up) const {
        const tactus::Vec3 direction = rotation() * tactus::Vec3{right, up, -zoom};
        return direction / length(direction);
    }

    void orbit(float right, float down) {
        yaw -= right;
        pitch = std::clamp(pitch + down, 0.0f, 1.5f);
    }
    void approach(float notches) { distance = std::clamp(distance * std::pow(0.9f, notches), 1.0f, 80.0f); }
};
