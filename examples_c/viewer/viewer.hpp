// A scene with its panels, a frame at a time.
#pragma once

#include "controls.hpp"
#include "graphics/renderer.hpp"
#include "graphics/window.hpp"
#include "graphs.hpp"

class Viewer {
public:
    Viewer(Window &window, const Settings &settings);

    const Settings &settings() const { return settings_; }
    Scene &scene() { return *scene_; }

    /// Gives false when the user quits.
    bool handle_events();
    void simulate(tactus::Seconds frame);
    void draw();

    /// Each gives whether it worked, and tells the user. A failure leaves the scene as it was.
    bool save(const std::string &path);
    bool open(const std::string &path);

private:
    void start(std::unique_ptr<Scene> scene);
    void carry_out(Request request);
    bool report(const tactus::Result<> &outcome, const char *done, const std::string &path);
    void handle_mouse(const SDL_Event &event);
    Input read_keys() const;

    Window &window_;
    Renderer renderer_;
    Settings settings_;
    /// Read by the thread that runs the steps, so it outlives the scene.
    std::atomic<float> step_load_ms_{0};
    std::unique_ptr<Scene> scene_;
    Graphs graphs_;
    Picture picture_;
    std::string notice_;
};
