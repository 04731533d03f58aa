// A character carries a crate among exhibits of the manual's recipes, on an endless plane.
#include "exhibits.hpp"
#include "hero.hpp"

#include <imgui.h>

using namespace tactus;

namespace {

class Playground : public Scene {
public:
    Playground() : hero_(stage, {-2, 0, 0}), exhibits_(make_exhibits(stage)) {
        hero_.disarm();
        const Part crate = Part::box({0.17f, 0.17f, 0.17f}, palette::orange);
        crate_ = stage.add(BodyKind::Dynamic, Position{-2, 0, 0} + hand, {crate});
        pick_up();
        camera = {{0, 0.5, -1}, 31, 0, 0.6f};
    }

    double error() const override {
        return is_calm_ ? length(stage.poses.at(crate_).position - stage.poses.at(hero_.body()) * hand) : 0;
    }

    void add_controls(Settings &) override { ImGui::TextDisabled("WASD walks, Space jumps,\nF throws or picks up"); }

private:
    static constexpr Vec3 hand{0.15f, 1.15f, 0.7f};

    bool is_carrying() const { return bool(stage.solver.get_grip_def(crate_)->holder); }

    void pick_up() {
        GripDef grip;
        grip.holder = hero_.body();
        grip.hand = Position{} + hand;
        stage.solver.grip_body(crate_, grip).check();
    }

    void use_hand() {
        const Transform &feet = stage.poses[hero_.body()];
        if (is_carrying()) {
            stage.solver.throw_body(crate_, feet.rotation * Vec3{0, 3, 8});
        } else if (length(stage.poses[crate_].position - feet.position) < 2) {
            pick_up();
        }
    }

    void animate(float seconds, const Input &input) override {
        if (input.swing && !std::exchange(was_pressed_, true)) use_hand();
        was_pressed_ = input.swing;
        time_ += seconds;
        is_calm_ = time_ > 0.5 && is_carrying();
        hero_.move(seconds, {input.walk, input.jump, false},
                   {float(1.5 * std::sin(time_)), 0, float(1.5 * std::cos(time_))});

        const double now = std::fmod(time_, Round::length);
        round_ = {now < round_.now ? -1 : round_.now, now};
        const std::vector<Event> events = *stage.solver.poll_events();
        for (const auto &exhibit : exhibits_) exhibit->play(round_, events);
    }

    Hero hero_;
    std::vector<std::unique_ptr<Exhibit>> exhibits_;
    BodyId crate_;
    Round round_{-1, -1};
    double time_ = 0;
    /// The crate has had time to reach the hand.
    bool is_calm_ = false, was_pressed_ = false;
};

} // namespace

std::unique_ptr<Scene> make_playground() { return std::make_unique<Playground>(); }
