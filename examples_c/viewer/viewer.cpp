#include "viewer.hpp"

#include "controls.hpp"

using namespace tactus;

namespace {

void keep_busy(float milliseconds) {
    const auto start = std::chrono::steady_clock::now();
    while (std::chrono::steady_clock::now() - start < std::chrono::duration<float, std::milli>(milliseconds)) {}
}

} // namespace

Viewer::Viewer(Window &window, const Settings &settings) : window_(window), settings_(settings) { start_scene(); }

void Viewer::start_scene() {
    scene_ = scene_kinds[settings_.scene].make();
    graphs_ = {};
    // A hook would run on the host's thread. A zone is within the step, on whichever thread runs that.
    const auto add_load = [this](const char *zone) {
        if (std::strcmp(zone, "solve") == 0) keep_busy(step_load_ms_);
    };
    scene_->stage.solver.set_zone_callbacks(add_load, [](const char *) {});
}

bool Viewer::handle_events() {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        ImGui_ImplSDL2_ProcessEvent(&event);
        if (event.type == SDL_QUIT) return false;
        if (!ImGui::GetIO().WantCaptureMouse) handle_mouse(event);
    }
    return true;
}

void Viewer::handle_mouse(const SDL_Event &event) {
    Camera &camera = scene_->camera;
    if (event.type == SDL_MOUSEWHEEL) camera.approach(float(event.wheel.y));
    if (event.type == SDL_MOUSEMOTION && event.motion.state & SDL_BUTTON_LMASK) {
        camera.orbit(0.006f * float(event.motion.xrel), 0.006f * float(event.motion.yrel));
    }
    if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_RIGHT) {
        const ImVec2 size = ImGui::GetIO().DisplaySize;
        if (size.y <= 0) return;
        const Vec3 aim =
            camera.ray((2 * float(event.button.x) - size.x) / size.y, 1 - 2 * float(event.button.y) / size.y);
        scene_->stage.throw_ball(camera.eye() + aim, camera.velocity + 30 * aim);
    }
}

Input Viewer::read_keys() const {
    if (ImGui::GetIO().WantTextInput) return {};
    const Uint8 *keys = SDL_GetKeyboardState(nullptr);
    const Vec3 walk{float(keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A]), 0,
                    float(keys[SDL_SCANCODE_S] - keys[SDL_SCANCODE_W])};
    return {scene_->camera.heading() * walk / std::max(length(walk), 1.0f), keys[SDL_SCANCODE_SPACE] != 0,
            keys[SDL_SCANCODE_F] != 0, keys[SDL_SCANCODE_R] != 0, -walk.z, -walk.x};
}

void Viewer::simulate(Seconds frame) {
    Stage &stage = scene_->stage;
    settings_.apply_to(stage.solver);
    step_load_ms_ = settings_.step_load_ms;
    stage.clear_profile_times();
    scene_->run_frame(frame, settings_, read_keys());
    graphs_.record(frame, *scene_);
}

void Viewer::draw() {
    const Position origin = scene_->camera.target;
    const Stage &stage = scene_->stage;
    if (settings_.shaded) {
        stage.paint(picture_, origin);
    } else {
        picture_ = {{}, {}, std::move(picture_.lines)};
    }
    picture_.lines = *stage.solver.get_debug_lines(settings_.debug_lines, origin, 0, std::move(picture_.lines));
    renderer_.draw(picture_, scene_->camera, window_.size_in_pixels());
    keep_busy(settings_.render_load_ms);

    window_.begin_panels();
    graphs_.show(scene_kinds[settings_.scene]);
    const bool restart = show_controls(settings_, *scene_);
    window_.draw_panels();
    if (restart) start_scene();
}
