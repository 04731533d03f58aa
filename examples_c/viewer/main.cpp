// Shows what Tactus does, and lets you play with its frame loop. docs/viewer.md describes it.
#include "viewer.hpp"

#include <string_view>
#include <thread>

using namespace tactus;

namespace {

const char *const usage = "usage: viewer [lift|train|heap|ragdolls|cape|playground|driving] [--naive]\n"
                          "              [--asynchronous] [--lines] [--vehicle car|motorcycle|tank|trailer]\n"
                          "              [--open FILE] [--save FILE] [--fps RATE]\n"
                          "              [--frames COUNT [--screenshot FILE.bmp]]\n";
/// What test runners take for "skipped".
constexpr int exit_without_opengl = 77;

struct Options {
    Settings settings;
    /// 0 runs until the user quits.
    int frame_count = 0;
    const char *screenshot = nullptr, *open = nullptr, *save = nullptr;
};

std::optional<Options> parse(int argc, char **argv) {
    Options options;
    for (int at = 1; at < argc; at++) {
        const std::string_view word = argv[at];
        const auto is_named = [&](const SceneKind &kind) { return word == kind.name; };
        const SceneKind *kind = std::find_if(std::begin(scene_kinds), std::end(scene_kinds), is_named);
        if (kind != std::end(scene_kinds)) {
            options.settings.scene = int(kind - scene_kinds);
        } else if (word == "--naive") {
            options.settings.naive_loop = true;
        } else if (word == "--asynchronous") {
            options.settings.sync_mode = SyncMode::Asynchronous;
        } else if (word == "--lines") {
            options.settings.debug_lines = DebugDraw::All & ~DebugDraw::Bounds;
        } else if (word == "--vehicle" && at + 1 < argc) {
            const std::string_view name = argv[++at];
            const auto found = std::find(std::begin(vehicle_names), std::end(vehicle_names), name);
            if (found == std::end(vehicle_names)) return {};
            options.settings.vehicle = int(found - vehicle_names);
        } else if (word == "--fps" && at + 1 < argc && std::atoi(argv[at + 1]) >= 10) {
            options.settings.max_fps = std::atoi(argv[++at]);
        } else if (word == "--frames" && at + 1 < argc && std::atoi(argv[at + 1]) > 0) {
            options.frame_count = std::atoi(argv[++at]);
        } else if (word == "--screenshot" && at + 1 < argc) {
            options.screenshot = argv[++at];
        } else if (word == "--open" && at + 1 < argc) {
            options.open = argv[++at];
        } else if (word == "--save" && at + 1 < argc) {
            options.settings.file = options.save = argv[++at];
        } else {
            return {};
        }
    }
    if (options.screenshot && options.frame_count == 0) return {};
    return options;
}

void run_live(Window &window, Viewer &viewer) {
    using Clock = std::chrono::steady_clock;
    const Settings &settings = viewer.settings();
    for (Clock::time_point last = Clock::now(); viewer.handle_events();) {
        const Clock::time_point began = Clock::now();
        viewer.simulate(began - std::exchange(last, began));
        viewer.draw();
        window.present(settings.vsync);
        if (settings.max_fps == 0) continue;
        const auto deadline = began + Seconds(1.0 / settings.max_fps);
        const Seconds idle = deadline - Clock::now();
        if (settings.catch_up && idle.count() > 0) viewer.scene().stage.solver.catch_up(idle).check();
        std::this_thread::sleep_until(deadline);
    }
}

/// Plays frames whose lengths vary by 20%, as fast as it can. Fails if the scene's error is ever too large.
int run_scripted(Window &window, Viewer &viewer, const Options &options) {
    const SceneKind &kind = chosen_kind(viewer.settings());
    const int fps = options.settings.max_fps > 0 ? options.settings.max_fps : 60;
    double worst = 0;
    for (int frame = 0; frame < options.frame_count; frame++) {
        viewer.simulate(Seconds((1 + 0.2 * std::sin(2.4 * frame)) / fps));
        const double error = viewer.scene().error();
        if (std::isnan(error) || std::abs(error) > std::abs(worst)) worst = error;
    }
    if (options.save && !viewer.save(options.save)) return 1;
    // Panels find their sizes in their first frame.
    for (int pass = 0; pass < 2; pass++) viewer.draw();
    if (options.screenshot && !window.save(options.screenshot)) {
        std::fprintf(stderr, "No screenshot: %s\n", SDL_GetError());
        return 1;
    }
    std::printf("%s: at worst %.3f mm\n", kind.error_name, 1e3 * worst);
    return std::abs(worst) <= kind.tolerance ? 0 : 1;
}

} // namespace

int main(int argc, char **argv) {
    set_error_handler([](Status status, const char *message) { Result<>(status, message).check(); });
    const std::optional<Options> options = parse(argc, argv);
    if (!options) {
        std::fputs(usage, stderr);
        return 2;
    }
    Window window;
    if (!window.is_open()) {
        std::fprintf(stderr, "No window with OpenGL 3.3: %s\n", SDL_GetError());
        return exit_without_opengl;
    }
    Viewer viewer(window, options->settings);
    if (options->open && !viewer.open(options->open)) return 1;
    if (options->frame_count > 0) return run_scripted(window, viewer, *options);
    run_live(window, viewer);
    return 0;
}
