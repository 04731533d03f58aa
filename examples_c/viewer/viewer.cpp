#include "viewer.hpp"

#include "files.hpp"

using namespace tactus;

namespace {

void keep_busy(float milliseconds) {
    const auto start = std::chrono::steady_clock::now();
    while (std::chrono::steady_clock::now() - start < std::chrono::duration<float, std::milli>(milliseconds)) {}
}

} // namespace

Viewer::Viewer(Window &window, const Settings &settings) : window_(window), settings_(settings) {
    carry_out(Request::Restart);
}

void Viewer::start(std::unique_ptr<Scene> scene) {
    scene_ = std::move(scene);
    graphs_ = {};
    // A hook would run on the host's thread. A zone is within the step, on whichever thread runs that.
    const auto add_load = [this](const char *zone) {
        if (std::strcmp(zone, "solve") == 0) keep_busy(step_load_ms_);
    };
    scene_->stage.solver.set_zone_callbacks(add_load, [](const char *) {});
}

void Viewer::carry_out(Request request) {
    if (request == Request::Restart) start(scene_kinds[settings_.scene].make());
    if (request == Request::Save) save(settings_.file);
    if (request == Request::Open) open(settings_.file);
}

bool Viewer::save(const std::string &path) { return report(save_world(scene_->stage.solver, path), "Saved", path); }

bool Viewer::open(const std::string &path) {
    std::optional<Solver> world;
    const Result<> outcome = load_world(world, path);
    if (world) {
        settings_.read_from(*world);
        settings_.scene = Settings::from_file;
        start(make_saved_world(std::move(*world)));
    }
    return report(outcome, "Opened", path);
}

bool Viewer::report(const Result<> &outcome, const char *done, const std::string &path) {
    const Solver &solver = scene_->stage.solver;
    char world[96];
    std::snprintf(world, sizeof world, "%zu bodies at step %llu, hash %016llx", solver.get_bodies()->size(),
                  static_cast<unsigned long long>(solver.get_time()->completed_steps),
                  static_cast<unsigned long long>(*solver.get_state_hash()));
    notice_ = outcome.ok() ? done + (" " + path) + ": " + world : path + ": " + outcome.message();
    std::fprintf(outcome.ok() ? stdout : stderr, "%s\n", notice_.c_str());
    return outcome.ok();
}

bool Viewer::handle_events() {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        ImGui_ImplSDL2_ProcessEvent(&event);
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_KEYDOWN && !event.key.repeat) {
            if (event.key.keysym.sym == SDLK_F5) carry_out(Request::Save);
            if (event.key.keysym.sym == SDLK_F9) carry_out(Request::Open);
        }
        if (event.type == SDL_DROPFILE) {
            open(event.drop.file);
            SDL_free(event.drop.file);
        }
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
        picture_ = {{}, {}, {}, std::move(picture_.lines)};
    }
    picture_.lines = *stage.solver.get_debug_lines(settings_.debug_lines, origin, 0, std::move(picture_.lines));
    for (const DebugLine &line : *stage.solver.get_debug_lines(scene_->own_lines, origin)) {
        picture_.lines.push_back(line);
    }
    renderer_.draw(picture_, scene_->camera, window_.size_in_pixels());
    keep_busy(settings_.render_load_ms);

    window_.begin_panels();
    graphs_.show(chosen_kind(settings_));
    const Request request = show_controls(settings_, *scene_, notice_);
    window_.draw_panels();
    carry_out(request);
}
