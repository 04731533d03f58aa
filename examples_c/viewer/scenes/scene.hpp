// What each scene does for the viewer.
#pragma once

#include "../graphics/camera.hpp"
#include "../settings.hpp"
#include "../stage.hpp"

struct Input {
    /// Level, in the world's axes, and of length 1 or 0.
    tactus::Vec3 walk;
    bool jump = false, swing = false, reset = false;
    /// The same keys as `walk`, for driving: each is -1, 0 or 1.
    float forward = 0, left = 0;
};

class Scene {
public:
    Stage stage;
    Camera camera;
    /// Drawn whatever the controls choose.
    tactus::DebugDraw own_lines = tactus::DebugDraw::None;

    Scene() = default;
    explicit Scene(tactus::Solver world) : stage(std::move(world)) {}
    virtual ~Scene() = default;

    /// Animates the scene, runs the solver and leaves the poses to draw in the stage. This is all the loop there is.
    virtual void run_frame(tactus::Seconds frame, const Settings &settings, const Input &input) {
        animate(float(frame.count()) * settings.time_scale, input);
        stage.update(frame);
        stage.read_interpolated_poses();
    }
    /// Metres by which what is drawn differs from what should be.
    virtual double error() const = 0;
    /// Adds the scene's own widgets to the panel.
    virtual void add_controls(Settings &settings) = 0;

protected:
    virtual void animate(float seconds, const Input &input) = 0;
};

std::unique_ptr<Scene> make_lift(), make_train(), make_heap(), make_ragdolls(), make_cape(), make_playground(),
    make_driving();
std::unique_ptr<Scene> make_saved_world(tactus::Solver solver);

struct SceneKind {
    const char *name;
    std::unique_ptr<Scene> (*make)();
    /// What `Scene::error` measures, and the most that a scripted run allows.
    const char *error_name;
    double tolerance;
};

inline constexpr SceneKind scene_kinds[] = {
    {"lift", make_lift, "Feet above the deck", 0.001},
    {"train", make_train, "Lamp off its hook", 0.001},
    {"heap", make_heap, "Centres under the floor", 0},
    // Only fast bones are held back with one that lands; a thick one goes on for up to half its thickness.
    {"ragdolls", make_ragdolls, "Widest gap in a joint", 0.1},
    {"cape", make_cape, "Pins off the shoulders", 0.001},
    {"playground", make_playground, "Prop off the hand", 0.001},
    {"driving", make_driving, "Wheels off their struts", 0.001},
};
/// A world from a file, of which nothing is known but that its poses should be numbers.
inline constexpr SceneKind saved_world{"saved", nullptr, "Longest move in a frame", HUGE_VAL};

inline const SceneKind &chosen_kind(const Settings &settings) {
    return settings.scene == Settings::from_file ? saved_world : scene_kinds[settings.scene];
}
