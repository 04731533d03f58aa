// A solver, and what its bodies and cloths look like.
#pragma once

#include "graphics/picture.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <unordered_map>

namespace palette {
constexpr Color ground = 0xaab2b8, stone = 0xc9c6bf, steel = 0x46536a, blue = 0x3f7fc4, teal = 0x3aa69b;
constexpr Color yellow = 0xf0bb45, orange = 0xe8833f, red = 0xd2473f, white = 0xecebe6, dark = 0x2b313c;
constexpr Color grass = 0x8fae7c, asphalt = 0x6c727b, glass = 0xb4d3e6;
} // namespace palette

constexpr float pi = 3.14159265f;

/// A shape with a colour, somewhere on a body.
struct Part {
    Form form;
    Solid solid;
    /// It is the top of its box, and all beneath.
    bool is_plane = false;
    /// Drawn in place of the form, if there is one.
    std::shared_ptr<const Mesh> mesh = nullptr;

    static Part box(tactus::Vec3 half_extents, Color color) { return {Form::Box, {{}, {}, half_extents, 0, color}}; }
    static Part cylinder(float half_height, float radius, Color color) {
        return {Form::Cylinder, {{}, {}, {radius, half_height, radius}, 0, color}};
    }
    static Part capsule(float half_height, float radius, Color color) {
        return {Form::Capsule, {{}, {}, {radius, radius, radius}, half_height, color}};
    }
    static Part sphere(float radius, Color color) { return capsule(0, radius, color); }
    /// It is drawn as a slab that follows the camera, and ends beyond the haze.
    static Part plane(Color color) { return {Form::Box, {{}, {}, {200, 1, 200}, 0, color}, true}; }
    /// It is only a look, and has no `shape`.
    static Part model(std::shared_ptr<const Mesh> mesh, Color color) {
        return {Form::Box, {{}, {}, {1, 1, 1}, 0, color}, false, std::move(mesh)};
    }

    Part at(tactus::Vec3 position, tactus::Quat rotation = {}) const {
        Part part = *this;
        part.solid.position = position;
        part.solid.rotation = rotation;
        return part;
    }
    Part ruled(float spacing) const {
        Part part = *this;
        part.solid.grid = spacing;
        return part;
    }
    tactus::Shape shape() const;
};

class Stage {
public:
    using Adjust = std::function<void(tactus::ColliderDef &)>;

    /// It starts with ground at y = 0.
    Stage();
    /// It shows nothing of the world at first.
    explicit Stage(tactus::Solver world) : solver(std::move(world)) {}

    tactus::Solver solver;
    /// The latest counts, and the times of all updates since they were cleared: a naive frame has any number.
    tactus::Profile profile{};
    /// What to draw on each of `bodies()`. Scenes may add parts that have no collider.
    std::unordered_map<tactus::BodyId, std::vector<Part>> looks;
    /// Where `bodies()` are drawn in this frame.
    std::unordered_map<tactus::BodyId, tactus::Transform> poses;

    const std::vector<tactus::BodyId> &bodies() const { return bodies_; }
    /// Makes a body with a collider for each part, after `adjust` has had its say.
    tactus::BodyId add(tactus::BodyKind kind, const tactus::Transform &pose, std::vector<Part> parts,
                       const Adjust &adjust = {});
    void remove(const std::vector<tactus::BodyId> &gone);
    /// Draws a body that was made elsewhere.
    void show(tactus::BodyId body, std::vector<Part> parts);
    tactus::ClothId add_cloth(const tactus::ClothDef &def, Color color);
    tactus::VehicleId add_vehicle(const tactus::VehicleDef &def);
    void show_wheels(tactus::VehicleId vehicle);
    void throw_ball(tactus::Position from, tactus::Vec3 velocity);

    void update(tactus::Seconds frame);
    void clear_profile_times();
    void read_interpolated_poses();
    void paint(Picture &picture, tactus::Position origin) const;

private:
    std::vector<tactus::BodyId> bodies_;
    std::vector<tactus::Transform> batch_;
    std::deque<tactus::BodyId> balls_;
    std::vector<std::pair<tactus::ClothId, Sheet>> cloths_;
    /// Each with the look of each wheel.
    std::vector<std::pair<tactus::VehicleId, std::vector<std::vector<Part>>>> vehicles_;
};
