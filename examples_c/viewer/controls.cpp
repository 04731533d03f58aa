#include "controls.hpp"

#include <imgui.h>

using namespace tactus;

namespace {

constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;

/// `names` are in the order of the enum's values.
template <class Enum> void choose(const char *label, Enum &value, const char *names) {
    int index = int(value);
    if (ImGui::Combo(label, &index, names)) value = Enum(index);
}

void limit_slider(const char *label, float &value, float most, const char *format) {
    ImGui::SliderFloat(label, &value, 0, most, value == 0 ? "none" : format, clamped);
}

bool choose_scene(Settings &settings) {
    bool chosen = false;
    for (int at = 0; at < int(std::size(scene_kinds)); at++) {
        if (at % 4 > 0) ImGui::SameLine();
        if (ImGui::RadioButton(scene_kinds[at].name, &settings.scene, at)) chosen = true;
    }
    return chosen;
}

void show_file(const Settings &settings, const std::string &notice, Request &request) {
    if (ImGui::Button("Save (F5)")) request = Request::Save;
    ImGui::SameLine();
    if (ImGui::Button("Open (F9)")) request = Request::Open;
    ImGui::SameLine();
    ImGui::TextDisabled("%s", settings.file.c_str());
    if (!notice.empty()) ImGui::TextWrapped("%s", notice.c_str());
}

void show_frame_loop(Settings &settings) {
    choose("Sync mode", settings.sync_mode, "synchronous\0asynchronous\0synchronous fixed\0");
    choose("Smoothing", settings.smoothing, "interpolate\0extrapolate\0none\0");
    ImGui::SliderFloat("Step length", &settings.step_ms, 2, 100, "%.1f ms", clamped | ImGuiSliderFlags_Logarithmic);
    ImGui::SliderFloat("Time scale", &settings.time_scale, 0, 2, settings.time_scale == 0 ? "paused" : "%.2f", clamped);
    ImGui::SliderInt("Frame-rate cap", &settings.max_fps, 0, 240, settings.max_fps == 0 ? "none" : "%d fps", clamped);
    if (settings.max_fps > 0) settings.max_fps = std::max(settings.max_fps, 10);
    ImGui::Checkbox("Vertical sync", &settings.vsync);
    ImGui::SameLine();
    ImGui::Checkbox("Steady steps", &settings.steady_steps);
}

void show_overload_policy(Settings &settings) {
    ImGui::SliderInt("Steps a frame", &settings.max_steps_per_frame, 1, 32, "at most %d", clamped);
    limit_slider("Budget", settings.budget_ms, 50, "%.0f ms");
    limit_slider("Longest frame", settings.max_frame_ms, 250, "%.0f ms");
    limit_slider("Keep missed", settings.missed_step_lifetime, 10, "%.1f s");
    ImGui::Checkbox("Catch up while the cap waits", &settings.catch_up);
}

void show_debug_lines(Settings &settings) {
    static const std::pair<const char *, DebugDraw> switches[] = {
        {"Shapes", DebugDraw::Shapes},        {"Joints", DebugDraw::Joints},
        {"Contacts", DebugDraw::Contacts},    {"Bounds", DebugDraw::Bounds},
        {"Cloth", DebugDraw::Cloth},          {"Characters", DebugDraw::Characters},
        {"Asleep", DebugDraw::IncludeAsleep}, {"Static", DebugDraw::IncludeStatic}};
    int shown = 0;
    for (const auto &[name, bit] : switches) {
        bool on = (settings.debug_lines & bit) == bit;
        if (ImGui::Checkbox(name, &on)) settings.debug_lines ^= bit;
        if (++shown % 3 != 0) ImGui::SameLine(12 + 88 * float(shown % 3));
    }
    ImGui::Checkbox("Shading", &settings.shaded);
}

bool section(const char *title) {
    ImGui::Spacing();
    return ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen);
}

} // namespace

Request show_controls(Settings &settings, Scene &scene, const std::string &notice) {
    ImGui::SetNextWindowPos({10, 10});
    ImGui::SetNextWindowSizeConstraints({controls_width, 0}, {controls_width, ImGui::GetIO().DisplaySize.y - 20});
    ImGui::Begin("Controls", nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PushItemWidth(165);
    Request request = choose_scene(settings) ? Request::Restart : Request::None;
    show_file(settings, notice, request);
    scene.add_controls(settings);
    ImGui::TextDisabled("Drag orbits, right click throws a ball");
    if (section("Frame loop")) show_frame_loop(settings);
    if (section("Artificial load")) {
        limit_slider("In each step", settings.step_load_ms, 40, "%.0f ms");
        limit_slider("In rendering", settings.render_load_ms, 40, "%.0f ms");
    }
    if (section("Overload policy")) show_overload_policy(settings);
    if (section("Debug lines")) show_debug_lines(settings);
    ImGui::PopItemWidth();
    ImGui::End();
    return request;
}
