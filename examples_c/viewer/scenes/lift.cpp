// An animated lift carries crates and a character, who holds a sword.
#include "hero.hpp"
#include "naive_loop.hpp"

#include <imgui.h>

using namespace tactus;

namespace {

class Lift : public Scene {
public:
    Lift() : hero_(stage, {1.3, lowest, 0.6}) {
        deck_ = stage.add(BodyKind::Kinematic, deck_pose(),
                          {Part::box({2.5f, 0.1f, 2.5f}, palette::yellow).at({0, -0.1f, 0}).ruled(0.5f)});
        build_tower();
        const Quat askew = Quat::from_axis_angle({0, 1, 0}, 0.4f);
        stage.add(BodyKind::Dynamic, Position{-1.7, lowest + 0.45, 0.2},
                  {Part::box({0.45f, 0.45f, 0.45f}, palette::orange)});
        stage.add(BodyKind::Dynamic, {{-1.7, lowest + 1.2, 0.2}, askew},
                  {Part::box({0.3f, 0.3f, 0.3f}, palette::white)});
        stage.add(BodyKind::Dynamic, {{0.5, lowest + 0.3, -1.6}, askew}, {Part::box({0.3f, 0.3f, 0.3f}, palette::red)});
        stage.add(BodyKind::Dynamic, Position{1.6, lowest + 0.45, -1.5}, {Part::cylinder(0.45f, 0.32f, palette::teal)});
        camera = {{}, 9.5f, 0.45f, 0.3f};
    }

    void run_frame(Seconds frame, const Settings &settings, const Input &input) override {
        if (settings.naive_loop) {
            run_naive_frame(frame, settings, input);
        } else {
            naive_loop_ = {};
            Scene::run_frame(frame, settings, input);
        }
        camera.target = stage.poses[hero_.body()].position + Vec3{0, 0.5f, 0};
    }

    double error() const override {
        const Vec3 feet = stage.poses.at(hero_.body()).position - stage.poses.at(deck_).position;
        // Past the rim, the round end of the capsule rightly hangs lower.
        const bool over_deck = std::max(std::abs(feet.x), std::abs(feet.z)) < 2.5f;
        return over_deck && stage.solver.get_character_state(hero_.body())->ground_body == deck_ ? feet.y : 0;
    }

    void add_controls(Settings &settings) override {
        ImGui::Checkbox("Naive loop, for comparison", &settings.naive_loop);
        ImGui::SliderFloat("Top speed", &top_speed_, 0, 5, "%.1f m/s", ImGuiSliderFlags_AlwaysClamp);
        ImGui::TextDisabled("WASD walks, Space jumps, F swings");
    }

private:
    static constexpr float lowest = 0.25f, travel = 6;

    void animate(float seconds, const Input &input) override {
        advance_animation(seconds);
        move_bodies(seconds, input);
    }

    /// Animation runs in each frame and draws the lift, as it does in any engine. Physics hears of it once a step, and
    /// its results are drawn about a step late.
    void run_naive_frame(Seconds frame, const Settings &settings, const Input &input) {
        advance_animation(float(frame.count()) * settings.time_scale);
        naive_loop_.run_frame(stage, frame, settings, [&](float step) { move_bodies(step, input); });
        stage.poses[deck_] = deck_pose();
    }

    void advance_animation(float seconds) {
        phase_ += seconds * top_speed_ / (travel / 2);
        time_ += seconds;
    }

    void move_bodies(float seconds, const Input &input) {
        stage.solver.move_kinematic(deck_, deck_pose());
        hero_.move(seconds, input, {float(-0.8 * std::sin(0.8 * time_)), 0, float(0.5 * std::cos(0.8 * time_))});
    }

    Transform deck_pose() const { return Position{0, lowest + travel / 2 * (1 - std::cos(phase_)), 0}; }

    /// Guide rails, a landing at the top, and stairs back down.
    void build_tower() {
        constexpr float top = lowest + travel;
        std::vector<Part> parts{Part::box({2.5f, top / 2, 1.5f}, palette::stone).at({0, top / 2, -4.05f}).ruled(0.5f)};
        for (const float x : {-2.65f, 2.65f}) {
            parts.push_back(Part::box({0.12f, top / 2 + 0.6f, 0.12f}, palette::steel).at({x, top / 2 + 0.6f, -2.45f}));
        }
        for (float y = 1; y < top; y++)
            parts.push_back(Part::box({2.5f, 0.03f, 0.02f}, palette::steel).at({0, y, -2.55f}));
        for (int stair = 1; stair < 25; stair++) {
            const float half_height = (top - 0.25f * float(stair)) / 2, x = 2.3f + 0.4f * float(stair);
            parts.push_back(Part::box({0.21f, half_height, 1.2f}, palette::stone).at({-x, half_height, -4.35f}));
        }
        stage.add(BodyKind::Static, {}, parts);
    }

    Hero hero_;
    BodyId deck_;
    NaiveLoop naive_loop_;
    double phase_ = 0, time_ = 0;
    float top_speed_ = 4;
};

} // namespace

std::unique_ptr<Scene> make_lift() { return std::make_unique<Lift>(); }
