// A world from a file. It may come from any program, so all that is shown is read back from the solver.
#include "scene.hpp"

#include <imgui.h>

using namespace tactus;

namespace {

/// With flat faces.
std::shared_ptr<const Mesh> mesh_of(const Shape &shape) {
    Mesh mesh;
    for (const Triangle &triangle : *shape.get_triangles()) {
        const Vec3 across = cross(triangle.b - triangle.a, triangle.c - triangle.a);
        for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
            mesh.indices.push_back(std::uint32_t(mesh.vertices.size()));
            mesh.vertices.push_back(corner);
            mesh.normals.push_back(across / std::max(length(across), 1e-30f));
        }
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

Part look_of(const Shape &shape) {
    const ShapeInfo info = *shape.get_info();
    switch (info.kind) {
    case ShapeKind::Sphere: return Part::sphere(info.radius, 0);
    case ShapeKind::Box: return Part::box(info.half_extents, 0);
    case ShapeKind::Capsule: return Part::capsule(info.half_height, info.radius, 0);
    case ShapeKind::Cylinder: return Part::cylinder(info.half_height, info.radius, 0);
    case ShapeKind::Plane: return Part::plane(0).ruled(1);
    default: return Part::model(mesh_of(shape), 0);
    }
}

Color color_of(BodyKind kind, BodyId body) {
    constexpr Color colors[] = {palette::blue, palette::teal, palette::yellow, palette::orange, palette::red};
    if (kind == BodyKind::Dynamic) return colors[body.value % std::size(colors)];
    return kind == BodyKind::Static ? palette::stone : palette::steel;
}

class SavedWorld : public Scene {
public:
    explicit SavedWorld(Solver solver) : Scene(std::move(solver)) {
        std::unordered_map<ShapeId, Part> looks;
        std::vector<Position> all, awake;
        for (const BodyId body : *stage.solver.get_bodies()) {
            const BodyKind kind = *stage.solver.get_body_kind(body);
            stage.show(body, parts_of(body, color_of(kind, body), looks));
            if (const VehicleId vehicle = *stage.solver.get_body_vehicle(body)) stage.show_wheels(vehicle);
            all.push_back(stage.poses.at(body).position);
            const bool is_awake = *stage.solver.get_body_activity(body) == Activity::Awake;
            if (is_awake && kind != BodyKind::Static) awake.push_back(all.back());
        }
        for (const ClothId cloth : *stage.solver.get_cloths()) {
            awake.push_back(Position{} + stage.solver.get_cloth_vertices(cloth)->front());
        }
        aim_camera(awake.empty() ? std::move(all) : std::move(awake));
        // A cloth's triangles cannot be read back.
        own_lines = DebugDraw::Cloth | DebugDraw::IncludeAsleep;
    }

    void run_frame(Seconds frame, const Settings &settings, const Input &input) override {
        const Vec3 way = input.walk + Vec3{0, float(input.jump - input.swing), 0};
        camera.target = camera.target + way * (camera.distance * float(frame.count()));
        const auto before = stage.poses;
        Scene::run_frame(frame, settings, input);
        longest_move_ = 0;
        for (const auto &[body, pose] : before) {
            const double move = length(stage.poses.at(body).position - pose.position);
            if (std::isnan(move) || move > longest_move_) longest_move_ = move;
        }
    }

    double error() const override { return longest_move_; }

    void add_controls(Settings &) override { ImGui::TextDisabled("W, A, S, D, Space and F move the camera"); }

private:
    void animate(float, const Input &) override {}

    /// Sensors are left to the debug lines. `looks` has those of the shapes that have been met.
    std::vector<Part> parts_of(BodyId body, Color color, std::unordered_map<ShapeId, Part> &looks) const {
        std::vector<Part> parts;
        for (const ColliderId collider : *stage.solver.get_body_colliders(body)) {
            const ColliderDef def = *stage.solver.get_collider_def(collider);
            if (def.is_sensor) continue;
            // Characters' capsules have no ids.
            if (!def.shape || looks.count(def.shape) == 0) {
                looks[def.shape] = look_of(*stage.solver.create_shape_from_collider(collider));
            }
            parts.push_back(looks[def.shape].at(def.offset.position - Position{}, def.offset.rotation));
            parts.back().solid.color = parts.back().is_plane ? palette::ground : color;
        }
        return parts;
    }

    /// By medians, which one body that has fallen out of the world does not move.
    void aim_camera(std::vector<Position> places) {
        if (places.empty()) return;
        const auto median = [&](auto measure) {
            const auto middle = places.begin() + std::ptrdiff_t(places.size() / 2);
            std::nth_element(places.begin(), middle, places.end(),
                             [&](const Position &a, const Position &b) { return measure(a) < measure(b); });
            return measure(*middle);
        };
        camera.target = {median(std::mem_fn(&Position::x)), median(std::mem_fn(&Position::y)),
                         median(std::mem_fn(&Position::z))};
        const float spread = median([&](const Position &place) { return length(place - camera.target); });
        camera.distance = std::clamp(5 * spread, 8.0f, 80.0f);
    }

    double longest_move_ = 0;
};

} // namespace

std::unique_ptr<Scene> make_saved_world(Solver solver) { return std::make_unique<SavedWorld>(std::move(solver)); }
