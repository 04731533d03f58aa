#include "circuit.hpp"

using namespace tactus;

namespace {

// The road goes out along x = 0 from z = 0, and turns right.
constexpr float straight = 200, bend_radius = 22, half_lap = straight + pi * bend_radius, half_road = 5;
constexpr float near_shore = 125, far_shore = 175, half_deck = 9, crossing_seconds = 8;
constexpr float first_kerb = 22, ramp_foot = 50, ramp_length = 8, ramp_angle = 10 * pi / 180;

void make_grippy(ColliderDef &def) {
    def.friction = 1;
    def.rolling_resistance = 0;
}

/// A part that is `at` in the frame of the road.
Part beside_road(float distance, const Part &part, Vec3 at) {
    const Transform road = Circuit::road_at(distance);
    return part.at(road * at - Position{}, road.rotation);
}

} // namespace

Circuit::Circuit(Stage &stage) : stage_(stage) {
    const BodyId sea = stage.bodies().front();
    stage.solver.teleport_body(sea, Position{0, sea_level, 0});
    stage.looks[sea] = {Part::plane(palette::blue).ruled(4)};
    add_land();
    add_road();
    add_obstacles();
    add_ferry();
}

Transform Circuit::road_at(float distance) {
    const float halves = std::floor(distance / half_lap), along = distance - halves * half_lap;
    const auto turn = [](float angle) { return Quat::from_axis_angle({0, 1, 0}, -angle); };
    const Transform half{Position{-bend_radius, 0, straight / 2}, turn(pi * halves)};
    const Transform hub{Position{0, 0, std::min(along, straight) - straight / 2},
                        turn(std::max(along - straight, 0.0f) / bend_radius)};
    return half * hub * Transform(Position{bend_radius, 0, 0});
}

float Circuit::distance_of(Position point) {
    Vec3 arm = point - Position{-bend_radius, 0, straight / 2};
    const bool is_homeward = std::abs(arm.z) > straight / 2 ? arm.z < 0 : arm.x < 0;
    if (is_homeward) arm = -arm;
    const float beyond = arm.z - straight / 2;
    return float(is_homeward) * half_lap + straight + (beyond > 0 ? bend_radius * std::atan2(beyond, arm.x) : beyond);
}

Transform Circuit::safe_place_near(Position point) {
    float distance = distance_of(point);
    if (distance > first_kerb - 4 && distance < ramp_foot + ramp_length + 8) distance = first_kerb - 4;
    if (distance > near_shore - 15 && distance < far_shore + 8) distance = near_shore - 15;
    return road_at(distance);
}

void Circuit::add_land() {
    std::vector<Part> land;
    for (const auto &[from, to] : {std::pair{-60.0f, near_shore}, {far_shore, straight + 60}}) {
        const Part island = Part::box({70, 1, (to - from) / 2}, palette::grass).ruled(2);
        land.push_back(island.at({-bend_radius, -1, (from + to) / 2}));
    }
    const Vec3 bridge{-2 * bend_radius, 0, (near_shore + far_shore) / 2};
    const float half_span = (far_shore - near_shore) / 2;
    land.push_back(Part::box({half_road + 0.4f, 0.3f, half_span}, palette::stone).at(bridge + Vec3{0, -0.3f, 0}));
    for (const float x : {-half_road - 0.2f, half_road + 0.2f}) {
        land.push_back(Part::box({0.2f, 0.4f, half_span}, palette::stone).at(bridge + Vec3{x, 0.4f, 0}));
    }
    for (float distance = 30; distance < 2 * half_lap; distance += 13) {
        const float chance = std::sin(0.185f * distance), size = 1.5f + 0.4f * std::sin(9 * chance);
        const Vec3 foot = road_at(distance) * Vec3{std::copysign(11.0f, chance) + 5 * chance, 0, 0} - Position{};
        if (foot.z > near_shore - 3 && foot.z < far_shore + 3) continue;
        land.push_back(Part::cylinder(1, 0.2f, palette::dark).at(foot + Vec3{0, 1, 0}));
        land.push_back(Part::capsule(0.5f, size, palette::teal).at(foot + Vec3{0, 2 + size, 0}));
    }
    // It is drawn a little low, so that the road shows on it.
    for (Part &part : stage_.looks[stage_.add(BodyKind::Static, Position{}, land, make_grippy)]) {
        part.solid.position.y -= 0.02f;
    }
}

/// Only paint: the wheels are on the land.
void Circuit::add_road() {
    std::vector<Part> &paint = stage_.looks[stage_.add(BodyKind::Static, Position{}, {})];
    for (float distance = 1; distance < 2 * half_lap + 2; distance += 2) {
        if (distance > near_shore - 1 && distance < far_shore + 1) continue;
        const bool is_bend = std::fmod(distance, half_lap) > straight - 2;
        const Part piece = Part::box({half_road, 0.05f, is_bend ? 1.3f : 1}, palette::asphalt);
        paint.push_back(beside_road(distance, piece, {0, -0.05f, 0}));
        if (int(distance) % 6 != 1) continue;
        paint.push_back(beside_road(distance, Part::box({0.08f, 0.005f, 1}, palette::white), {}));
    }
    for (const float middle : {near_shore - 0.5f, far_shore + 0.5f}) {
        paint.push_back(beside_road(middle, Part::box({half_road, 0.05f, 0.5f}, palette::yellow), {0, -0.05f, 0}));
    }
}

void Circuit::add_obstacles() {
    std::vector<Part> parts;
    const auto stripe = [](int at) { return at % 2 ? palette::red : palette::white; };
    // Kerbs of 10 cm: one under the left wheels, one under the right, and one under both.
    for (int at = 0; at < 20; at++) {
        const Vec3 place{float(at % 10) - 4.5f, 0.05f, first_kerb + (at < 5 ? 0.0f : at < 10 ? 6.0f : 12.0f)};
        parts.push_back(Part::box({0.5f, 0.05f, 0.3f}, stripe(at)).at(place));
    }
    for (int at = 0; at < 80; at++) {
        const float distance = float(at / 40) * half_lap + straight + (float(at % 40) + 0.5f) * pi * bend_radius / 40;
        parts.push_back(beside_road(distance, Part::box({0.4f, 0.03f, 0.66f}, stripe(at)), {-half_road, 0.03f, 0}));
    }
    const Transform slope{Position{0, 0, ramp_foot}, Quat::from_axis_angle({1, 0, 0}, -ramp_angle)};
    const Part ramp = Part::box({2.5f, 0.75f, ramp_length / 2}, palette::yellow).ruled(1);
    parts.push_back(ramp.at(slope * Vec3{0, -0.75f, ramp_length / 2} - Position{}, slope.rotation));
    stage_.add(BodyKind::Static, Position{}, parts, make_grippy);

    const Part crate = Part::box({0.3f, 0.3f, 0.3f}, palette::orange);
    for (int row = 0; row < 3; row++) {
        for (int at = row; at < 4; at++) {
            const Vec3 place{0.7f * (float(at) - 0.5f * float(row) - 1.5f), 0.3f + 0.6f * float(row), 0};
            stage_.add(BodyKind::Dynamic, road_at(half_lap + 130) * place, {crate},
                       [](ColliderDef &def) { def.density = 30; });
        }
    }
}

void Circuit::add_ferry() {
    std::vector<Part> parts{Part::box({4, 1, half_deck}, palette::stone).at({0, -1, 0}).ruled(1),
                            Part::box({0.7f, 1.9f, 1.6f}, palette::white).at({4.95f, 0.9f, 0}),
                            Part::box({0.72f, 0.3f, 1.62f}, palette::steel).at({4.95f, 2.2f, 0}),
                            Part::cylinder(0.5f, 0.3f, palette::red).at({4.95f, 3.3f, 0})};
    const Part side = Part::box({0.1f, 1.3f, half_deck}, palette::red);
    for (const float x : {-4.1f, 4.1f}) parts.push_back(side.at({x, -0.7f, 0}));
    ferry_ = stage_.add(BodyKind::Kinematic, deck(), parts, make_grippy);
}

Position Circuit::deck() const {
    const float eased = crossing_ * crossing_ * (3 - 2 * crossing_);
    return {0, 0, near_shore + half_deck + eased * (far_shore - near_shore - 2 * half_deck)};
}

bool Circuit::is_aboard(Position traveller) const {
    const Vec3 place = traveller - deck();
    return std::abs(place.x) < 4 && std::abs(place.z) < half_deck - 2;
}

void Circuit::run_ferry(float seconds, Position traveller, bool has_stopped) {
    if (crossing_ == goal_ && !is_aboard(traveller)) {
        has_sailed_ = false;
        if (traveller.z < near_shore || traveller.z > far_shore) goal_ = float(traveller.z > far_shore);
    } else if (crossing_ == goal_ && has_stopped && !std::exchange(has_sailed_, true)) {
        goal_ = 1 - goal_;
    }
    crossing_ = std::clamp(goal_, crossing_ - seconds / crossing_seconds, crossing_ + seconds / crossing_seconds);
    stage_.solver.move_kinematic(ferry_, deck());
}

float Circuit::safe_speed(Position traveller) const {
    // In m/s^2: well within what the tyres have.
    constexpr float comfortable = 5;
    const float distance = distance_of(traveller);
    const auto reaching = [](float speed, float room) {
        return std::sqrt(speed * speed + 2 * comfortable * std::max(room, 0.0f));
    };
    if (is_aboard(traveller) && crossing_ != goal_) return 0;
    if (distance < far_shore && crossing_ < 1) {
        return reaching(0, (crossing_ == 0 ? near_shore + half_deck : near_shore - 8) - distance);
    }
    return reaching(std::sqrt(comfortable * bend_radius), straight - std::fmod(distance, half_lap));
}
