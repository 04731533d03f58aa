// A fast, animated train carries a character, loose cargo and a hanging lamp.
#include "hero.hpp"

#include <imgui.h>

using namespace tactus;

namespace {

class Train : public Scene {
public:
    Train() : hero_(stage, hero_start) {
        for (int at = -1; at <= 1; at++) add_wagon(at * wagon_spacing);
        add_engine(2 * wagon_spacing);
        hang_lamp();
        const Quat askew = Quat::from_axis_angle({0, 1, 0}, 0.4f);
        load({-3.1f, 0.4f, -0.7f}, {}, Part::box({0.4f, 0.4f, 0.4f}, palette::orange));
        load({-3.1f, 0.25f, 0.7f}, askew, Part::box({0.25f, 0.25f, 0.25f}, palette::red));
        load({-6.5f, 0.45f, 0.3f}, askew, Part::box({0.45f, 0.45f, 0.45f}, palette::white));
        load({-9.5f, 0.45f, -0.5f}, {}, Part::cylinder(0.45f, 0.35f, palette::teal));
        load({6.5f, 0.35f, 0.4f}, askew, Part::box({0.35f, 0.35f, 0.35f}, palette::orange));
        load({9.5f, 0.45f, -0.4f}, {}, Part::cylinder(0.45f, 0.35f, palette::teal));
        for (int at = 0; at < section_count; at++) add_section(at);
        // The hero finds the deck before it moves off.
        stage.solver.update_kinematics();
        camera = {{}, 15, -0.8f, 0.3f};
    }

    void run_frame(Seconds frame, const Settings &settings, const Input &input) override {
        Scene::run_frame(frame, settings, input);
        camera.target = stage.poses[middle_wagon()].position + Vec3{0, 1, 0};
        camera.velocity = {speed_, 0, 0};
    }

    double error() const override {
        return length(stage.poses.at(lamp_) * Vec3{0, cord, 0} - stage.poses.at(middle_wagon()) * hook);
    }

    void add_controls(Settings &) override {
        ImGui::SliderFloat("Speed", &wanted_speed_, 0, 100, "%.0f m/s", ImGuiSliderFlags_AlwaysClamp);
        ImGui::TextDisabled("WASD walks, Space jumps, F swings");
    }

private:
    /// A body, and its place on the train when that is at the origin.
    struct Placed {
        BodyId body;
        Transform start;
    };

    static constexpr float deck_height = 1.1f, wagon_spacing = 8.6f, cord = 0.9f, section_length = 40;
    static constexpr int section_count = 10;
    static constexpr Position hero_start{-1.9, deck_height, 0.4};
    static constexpr Vec3 hook{3.2f, 3, 0};

    BodyId middle_wagon() const { return cars_[1].body; }
    Transform on_train(const Transform &start) const { return Transform(Position{distance_, 0, 0}) * start; }

    void animate(float seconds, const Input &input) override {
        put_back_what_fell();
        const double before = std::exchange(time_, time_ + seconds);
        const auto is_due = [&](double period) { return int(time_ / period) > int(before / period); };
        const float change = std::clamp(wanted_speed_ - speed_, -3 * seconds, 3 * seconds);
        distance_ += double(speed_ + change / 2) * seconds;
        speed_ += change;
        for (const Placed &car : cars_) stage.solver.move_kinematic(car.body, on_train(car.start));
        hero_.move(seconds, input, {float(1.1 * std::sin(0.9 * time_)), 0, 0}, is_due(2.2));
        if (is_due(1.1)) {
            const BodyId tossed = cargo_[tosses_++ % cargo_.size()].body;
            stage.solver.apply_impulse(tossed, {0, 5.5f * *stage.solver.get_mass(tossed), 0});
        }
        bring_land_along();
    }

    void put_back_what_fell() {
        const auto has_fallen = [&](BodyId body) { return stage.poses[body].position.y < deck_height - 0.3f; };
        if (has_fallen(hero_.body())) stage.solver.teleport_body(hero_.body(), on_train(hero_start));
        for (const Placed &piece : cargo_) {
            if (!has_fallen(piece.body)) continue;
            stage.solver.teleport_body(piece.body, on_train(piece.start));
            stage.solver.set_linear_velocity(piece.body, {speed_, 0, 0});
            stage.solver.set_angular_velocity(piece.body, {});
        }
    }

    /// The line is endless: the section that is furthest behind goes to the front.
    void bring_land_along() {
        while (distance_ > (double(sections_passed_) + 0.5) * section_length) {
            const BodyId hindmost = sections_[sections_passed_ % section_count];
            stage.solver.teleport_body(hindmost, section_start(sections_passed_ + section_count));
            sections_passed_++;
        }
    }

    static Position section_start(int number) { return {double(number - section_count / 2) * section_length, 0, 0}; }

    void add_car(float x, std::vector<Part> parts) {
        parts.push_back(Part::box({4.1f, 0.12f, 1.6f}, palette::yellow).at({0, -0.12f, 0}).ruled(0.5f));
        const Position start{x, deck_height, 0};
        cars_.push_back({stage.add(BodyKind::Kinematic, start, std::move(parts)), start});
        std::vector<Part> &look = stage.looks[cars_.back().body];
        look.push_back(Part::box({wagon_spacing / 2, 0.07f, 0.12f}, palette::dark).at({0, -0.3f, 0}));
        const Quat across = Quat::from_axis_angle({1, 0, 0}, pi / 2);
        for (const float along : {-3.3f, -2.4f, 2.4f, 3.3f}) {
            for (const float z : {-1.3f, 1.3f}) {
                look.push_back(Part::cylinder(0.07f, 0.35f, palette::dark).at({along, -0.59f, z}, across));
            }
        }
    }

    void add_wagon(float x) {
        std::vector<Part> parts;
        for (const float side : {-1.0f, 1.0f}) {
            parts.push_back(Part::box({4.1f, 0.2f, 0.05f}, palette::steel).at({0, 0.2f, 1.55f * side}));
            parts.push_back(Part::box({0.05f, 0.2f, 1.5f}, palette::steel).at({4.05f * side, 0.2f, 0}));
        }
        if (x == 0) {
            parts.push_back(Part::box({0.06f, 1.56f, 0.06f}, palette::steel).at({hook.x, 1.56f, -1.4f}));
            parts.push_back(Part::box({0.05f, 0.05f, 0.75f}, palette::steel).at(hook + Vec3{0, 0.06f, -0.65f}));
        }
        add_car(x, std::move(parts));
    }

    void add_engine(float x) {
        const Quat along = Quat::from_axis_angle({0, 0, 1}, pi / 2);
        add_car(x, {Part::box({1.2f, 1.4f, 1.4f}, palette::red).at({-2.6f, 1.4f, 0}),
                    Part::box({1.4f, 0.06f, 1.55f}, palette::dark).at({-2.6f, 2.86f, 0}),
                    Part::cylinder(2.6f, 1, palette::red).at({1.2f, 1, 0}, along),
                    Part::cylinder(0.5f, 0.3f, palette::dark).at({2.9f, 2.4f, 0})});
    }

    void hang_lamp() {
        const Position pivot = cars_[1].start * hook;
        const Quat aside = Quat::from_axis_angle({0, 0, 1}, 0.5f);
        lamp_ = stage.add(BodyKind::Dynamic, {pivot + aside * Vec3{0, -cord, 0}, aside},
                          {Part::sphere(0.17f, palette::yellow)});
        stage.looks[lamp_].push_back(Part::cylinder(0.04f, 0.2f, palette::dark).at({0, 0.13f, 0}));
        stage.looks[lamp_].push_back(Part::cylinder(cord / 2, 0.015f, palette::dark).at({0, cord / 2, 0}));
        stage.solver.set_linear_velocity(lamp_, {speed_, 0, 0});
        stage.solver.create_joint_at(JointDef(JointKind::Ball, middle_wagon(), lamp_), pivot, {0, 1, 0}).check();
    }

    void load(Vec3 place, Quat rotation, const Part &part) {
        const Transform start{Position{0, deck_height, 0} + place, rotation};
        cargo_.push_back({stage.add(BodyKind::Dynamic, start, {part}), start});
        stage.solver.set_linear_velocity(cargo_.back().body, {speed_, 0, 0});
    }

    /// Rails and sleepers, with a pole and some trees on the far side.
    void add_section(int number) {
        std::vector<Part> parts{Part::cylinder(3, 0.1f, palette::dark).at({10, 3, -4}),
                                Part::box({0.05f, 0.05f, 0.8f}, palette::dark).at({10, 5.5f, -4})};
        for (int tree = 0; tree < 5; tree++) {
            const float chance = std::sin(2.4f * float(5 * number + tree)), size = 1.4f + 0.4f * std::sin(9 * chance);
            const Vec3 foot{8 * float(tree) + 2 * chance, 0, -15 + 7 * chance};
            parts.push_back(Part::cylinder(1, 0.2f, palette::dark).at(foot + Vec3{0, 1, 0}));
            parts.push_back(Part::capsule(0.5f, size, palette::teal).at(foot + Vec3{0, 2 + size, 0}));
        }
        sections_.push_back(stage.add(BodyKind::Static, section_start(number), std::move(parts)));
        std::vector<Part> &look = stage.looks[sections_.back()];
        constexpr float half = section_length / 2;
        for (const float z : {-1.3f, 1.3f}) {
            look.push_back(Part::box({half, 0.04f, 0.05f}, palette::steel).at({half, 0.12f, z}));
        }
        for (float x = 0; x < section_length; x += 2) {
            look.push_back(Part::box({0.15f, 0.04f, 1.8f}, palette::stone).at({x, 0.04f, 0}));
        }
    }

    Hero hero_;
    BodyId lamp_;
    std::vector<Placed> cars_, cargo_;
    std::vector<BodyId> sections_;
    int sections_passed_ = 0;
    std::size_t tosses_ = 0;
    double distance_ = 0, time_ = 0;
    float speed_ = 30, wanted_speed_ = 30;
};

} // namespace

std::unique_ptr<Scene> make_train() { return std::make_unique<Train>(); }
