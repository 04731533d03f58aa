// Bodies of every solid form fall into a pen, where a paddle keeps them awake.
#include "scene.hpp"

#include <imgui.h>
#include <random>

using namespace tactus;

namespace {

class Heap : public Scene {
public:
    Heap() {
        std::vector<Part> walls;
        for (int side = 0; side < 16; side++) {
            const Quat turn = Quat::from_axis_angle({0, 1, 0}, float(side) * pi / 8);
            walls.push_back(Part::box({1.034f, 0.6f, 0.2f}, palette::stone).at(turn * Vec3{0, 0.6f, 5}, turn));
        }
        stage.add(BodyKind::Static, {}, walls);
        paddle_ = stage.add(BodyKind::Kinematic, {},
                            {Part::box({3.6f, 0.45f, 0.12f}, palette::steel).at({0, 0.45f, 0}),
                             Part::cylinder(1.2f, 0.3f, palette::steel).at({0, 1.2f, 0})});
        pour();
        camera = {{0, 0, 0}, 17.5f, 0.5f, 0.6f};
    }

    double error() const override {
        double deepest = 0;
        for (const BodyId body : pieces_) deepest = std::max(deepest, -stage.poses.at(body).position.y);
        return deepest;
    }

    void add_controls(Settings &) override {
        ImGui::SliderFloat("Paddle", &paddle_speed_, 0, 2, "%.1f rad/s", ImGuiSliderFlags_AlwaysClamp);
        if (ImGui::Button("Pour 1,000 more")) pour();
    }

private:
    void animate(float seconds, const Input &) override {
        paddle_angle_ = std::fmod(paddle_angle_ + paddle_speed_ * seconds, 4 * pi);
        stage.solver.move_kinematic(paddle_, {{}, Quat::from_axis_angle({0, 1, 0}, paddle_angle_)});
    }

    /// Drops a column from above all that there is.
    void pour() {
        constexpr Color colors[] = {palette::blue,   palette::teal, palette::yellow,
                                    palette::orange, palette::red,  palette::white};
        double base = 2;
        for (const BodyId body : pieces_) base = std::max(base, stage.solver.get_transform(body)->position.y);
        for (int at = 0; at < 1000; at++) {
            const Color color = colors[random_() % std::size(colors)];
            const Part forms[] = {Part::box({0.2f, 0.2f, 0.2f}, color), Part::box({0.26f, 0.1f, 0.18f}, color),
                                  Part::sphere(0.22f, color), Part::capsule(0.16f, 0.15f, color),
                                  Part::cylinder(0.18f, 0.2f, color)};
            const Position place{0.72 * (at % 8 - 3.5), base + 1 + 0.72 * (at / 64), 0.72 * (at / 8 % 8 - 3.5)};
            const Quat turn = Quat::from_axis_angle({0.6f, 0, 0.8f}, float(random_() % 628) / 100);
            pieces_.push_back(stage.add(BodyKind::Dynamic, {place, turn}, {forms[random_() % std::size(forms)]}));
        }
    }

    BodyId paddle_;
    std::vector<BodyId> pieces_;
    std::minstd_rand random_;
    float paddle_angle_ = 0, paddle_speed_ = 0.5f;
};

} // namespace

std::unique_ptr<Scene> make_heap() { return std::make_unique<Heap>(); }
