// A character in a cape runs round a turntable that rises and falls, between flags in the wind.
#include "hero.hpp"

#include <imgui.h>

using namespace tactus;

namespace {

class Cape : public Scene {
public:
    Cape() : hero_(stage, {-2, 0.25, 0}) {
        table_ = stage.add(BodyKind::Kinematic, Position{0, 0.25, 0},
                           {Part::cylinder(1, 3.2f, palette::stone).at({0, -1, 0}).ruled(0.8f)});
        add_cape();
        add_flag({-5.5, 0, -3}, palette::yellow);
        add_flag({-1.5, 0, -5.5}, palette::teal);
        add_flag({3.5, 0, -5}, palette::orange);
        camera = {{}, 8, 0.2f, 0.22f};
    }

    void run_frame(Seconds frame, const Settings &settings, const Input &input) override {
        Scene::run_frame(frame, settings, input);
        camera.target = stage.poses[hero_.body()].position + Vec3{0, 0.7f, 0};
    }

    double error() const override {
        const Transform &wearer = stage.poses.at(hero_.body());
        const std::vector<Vec3> drawn = *stage.solver.get_interpolated_cloth(cloths_[0], wearer.position);
        float widest = 0;
        for (std::uint32_t pin = 0; pin < columns; pin++) {
            widest = std::max(widest, length(drawn[pin] - wearer.rotation * cape_point(pin, 0)));
        }
        return widest;
    }

    void add_controls(Settings &) override {
        ImGui::SliderFloat("Wind", &wind_, 0, 15, "%.0f m/s", ImGuiSliderFlags_AlwaysClamp);
        ImGui::TextDisabled("WASD walks, Space jumps, F swings");
    }

private:
    static constexpr std::uint32_t columns = 17, rows = 22;

    /// Part of a cone about the wearer, who faces along z. It starts just outside the character's capsule.
    static Vec3 cape_point(std::uint32_t column, std::uint32_t row) {
        const float down = float(row) / (rows - 1), angle = 1.9f * (float(column) / (columns - 1) - 0.5f);
        const float radius = 0.315f + 0.35f * down;
        return {radius * std::sin(angle), 1.38f - 1.1f * down, -radius * std::cos(angle)};
    }

    /// Pins the first row.
    template <class Point> void add_sheet(BodyId holder, Color color, Point point) {
        Mesh mesh;
        for (std::uint32_t at = 0; at < columns * rows; at++)
            mesh.vertices.push_back(point(at % columns, at / columns));
        add_grid_triangles(mesh, columns, rows);
        ClothDef def(mesh.vertices, mesh.indices);
        def.transform = *stage.solver.get_transform(holder);
        cloths_.push_back(stage.add_cloth(def, color));
        for (std::uint32_t pin = 0; pin < columns; pin++) stage.solver.pin_cloth(cloths_.back(), pin, holder);
    }

    void add_cape() { add_sheet(hero_.body(), palette::red, cape_point); }

    void add_flag(Position foot, Color color) {
        const BodyId pole =
            stage.add(BodyKind::Static, foot, {Part::cylinder(1.8f, 0.04f, palette::steel).at({0, 1.8f, 0})});
        add_sheet(pole, color, [](std::uint32_t column, std::uint32_t row) {
            return Vec3{0.06f + 0.08f * float(row), 3.55f - 0.07f * float(column), 0};
        });
    }

    void animate(float seconds, const Input &input) override {
        time_ += seconds;
        const Quat turn = Quat::from_axis_angle({0, 1, 0}, float(std::fmod(0.2 * time_, 4 * pi)));
        stage.solver.move_kinematic(table_, {{0, 0.75 - 0.5 * std::cos(1.2 * time_), 0}, turn});

        // Along a circle of 2 m, and back toward it.
        const Position feet = stage.poses[hero_.body()].position;
        const Vec3 out = Position{feet.x, 0, feet.z} - Position{};
        const float radius = std::max(length(out), 0.1f);
        hero_.move(seconds, input, (3.5f * cross({0, 1, 0}, out) + 4 * (2 - radius) * out) / radius);

        const Vec3 gust{float(1 + 0.2 * std::sin(1.7 * time_)), 0, float(0.3 * std::sin(2.9 * time_))};
        // The cape is sheltered, so that it shows the run.
        for (const ClothId cloth : cloths_)
            stage.solver.set_cloth_wind(cloth, gust * wind_ * (cloth == cloths_[0] ? 0.2f : 1));
    }

    Hero hero_;
    BodyId table_;
    /// The cape, then the flags.
    std::vector<ClothId> cloths_;
    double time_ = 0;
    float wind_ = 8;
};

} // namespace

std::unique_ptr<Scene> make_cape() { return std::make_unique<Cape>(); }
