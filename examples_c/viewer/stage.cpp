#include "stage.hpp"

using namespace tactus;

constexpr Seconds Profile::*profile_times[] = {&Profile::simulation_seconds, &Profile::collision_seconds,
                                               &Profile::response_seconds,   &Profile::integration_seconds,
                                               &Profile::cloth_seconds,      &Profile::other_seconds,
                                               &Profile::kinematic_seconds,  &Profile::hand_over_seconds,
                                               &Profile::wait_seconds,       &Profile::publish_seconds};

Shape Part::shape() const {
    const Vec3 size = solid.half_extents;
    if (is_plane) return *Shape::plane();
    if (form == Form::Box) return *Shape::box(size);
    if (form == Form::Cylinder) return *Shape::cylinder(size.y, size.x);
    return solid.stretch > 0 ? *Shape::capsule(solid.stretch, size.x) : *Shape::sphere(size.x);
}

Stage::Stage() : solver(*Solver::create()) {
    add(BodyKind::Static, Position{}, {Part::plane(palette::ground).ruled(1)});
}

BodyId Stage::add(BodyKind kind, const Transform &pose, std::vector<Part> parts, const Adjust &adjust) {
    const BodyId body = *solver.create_body(BodyDef(kind, pose));
    for (const Part &part : parts) {
        const Shape shape = part.shape();
        ColliderDef collider(shape);
        collider.offset = {Position{} + part.solid.position, part.solid.rotation};
        collider.density = 150;
        collider.rolling_resistance = 0.02f;
        if (adjust) adjust(collider);
        solver.create_collider(body, collider).check();
    }
    show(body, std::move(parts));
    return body;
}

void Stage::show(BodyId body, std::vector<Part> parts) {
    bodies_.push_back(body);
    looks[body] = std::move(parts);
    poses[body] = *solver.get_transform(body);
}

void Stage::remove(const std::vector<BodyId> &gone) {
    solver.destroy_bodies(gone).check();
    for (const BodyId body : gone) looks.erase(body), poses.erase(body);
    const auto is_gone = [&](BodyId body) { return looks.count(body) == 0; };
    bodies_.erase(std::remove_if(bodies_.begin(), bodies_.end(), is_gone), bodies_.end());
}

ClothId Stage::add_cloth(const ClothDef &def, Color color) {
    const std::vector<Vec3> room(def.vertex_count);
    const Mesh mesh{room, room, {def.indices, def.indices + 3 * def.triangle_count}};
    cloths_.push_back({*solver.create_cloth(def), {mesh, color}});
    return cloths_.back().first;
}

VehicleId Stage::add_vehicle(const VehicleDef &def) {
    const VehicleId vehicle = *solver.create_vehicle(def);
    show_wheels(vehicle);
    return vehicle;
}

void Stage::show_wheels(VehicleId vehicle) {
    const Quat across = Quat::from_axis_angle({0, 0, 1}, pi / 2);
    std::vector<std::vector<Part>> wheels(solver.get_wheel_transforms(vehicle)->size());
    for (std::uint32_t at = 0; at < wheels.size(); at++) {
        const WheelDef wheel = *solver.get_wheel_def(vehicle, at);
        const float radius = wheel.radius, half_width = std::max(wheel.width / 2, 0.02f * radius);
        wheels[at] = {Part::cylinder(half_width, radius, palette::dark).at({}, across),
                      Part::cylinder(half_width + 0.005f, 0.6f * radius, palette::white).at({}, across),
                      Part::box({half_width + 0.01f, 0.6f * radius, 0.1f * radius}, palette::steel)};
    }
    vehicles_.emplace_back(vehicle, std::move(wheels));
}

void Stage::throw_ball(Position from, Vec3 velocity) {
    if (balls_.size() < 20) {
        balls_.push_back(add(BodyKind::Dynamic, from, {Part::sphere(0.2f, palette::dark)}));
        solver.set_mass(balls_.back(), 20);
    } else {
        balls_.push_back(balls_.front());
        balls_.pop_front();
        solver.teleport_body(balls_.back(), from);
    }
    solver.set_linear_velocity(balls_.back(), velocity);
}

void Stage::update(Seconds frame) {
    solver.update(frame);
    const Profile earlier = std::exchange(profile, *solver.get_profile(ProfileSpan::LastFrame));
    for (const auto time : profile_times) profile.*time += earlier.*time;
}

void Stage::clear_profile_times() {
    for (const auto time : profile_times) profile.*time = {};
}

void Stage::read_interpolated_poses() {
    batch_.resize(bodies_.size());
    solver.get_interpolated_transforms(bodies_, batch_);
    for (std::size_t at = 0; at < bodies_.size(); at++) poses[bodies_[at]] = batch_[at];
}

/// Slides a plane's slab to beneath the origin, by whole cells of its grid so that the lines stay put.
static Solid slab_of(Solid plane) {
    const float cell = plane.grid > 0 ? plane.grid : 1;
    for (const Vec3 along : {plane.rotation * Vec3{1, 0, 0}, plane.rotation * Vec3{0, 0, 1}}) {
        plane.position = plane.position - along * (cell * std::round(dot(plane.position, along) / cell));
    }
    plane.position = plane.position - plane.rotation * Vec3{0, plane.half_extents.y, 0};
    return plane;
}

void Stage::paint(Picture &picture, Position origin) const {
    for (auto &solids : picture.solids) solids.clear();
    picture.models.clear();
    const auto add_look = [&](const Transform &pose, const std::vector<Part> &look) {
        for (const Part &part : look) {
            const Part placed = part.at(pose * part.solid.position - origin, pose.rotation * part.solid.rotation);
            auto &solids = part.mesh ? picture.models[part.mesh] : picture.solids[int(part.form)];
            solids.push_back(part.is_plane ? slab_of(placed.solid) : placed.solid);
        }
    };
    for (const BodyId body : bodies_) add_look(poses.at(body), looks.at(body));
    std::vector<Transform> wheels;
    for (const auto &[vehicle, wheel_looks] : vehicles_) {
        wheels = *solver.get_wheel_transforms(vehicle, std::move(wheels));
        for (std::size_t at = 0; at < wheels.size(); at++) add_look(wheels[at], wheel_looks[at]);
    }
    picture.sheets.resize(cloths_.size());
    for (std::size_t at = 0; at < cloths_.size(); at++) {
        Mesh &mesh = (picture.sheets[at] = cloths_[at].second).mesh;
        solver.get_interpolated_cloth_with_normals(cloths_[at].first, origin, mesh.vertices, mesh.normals);
    }
}
