#include "graphs.hpp"

#include <imgui.h>

using namespace tactus;

namespace {

constexpr float graph_width = Graphs::frame_count, graph_height = 70;

struct Series {
    const char *name;
    Color color;
    /// In seconds or metres. Graphs show thousandths.
    double (*read)(const FrameRecord &frame);
};

template <Seconds Profile::*field> double profiled(const FrameRecord &frame) { return (frame.profile.*field).count(); }
template <Seconds TimeInfo::*field> double booked(const FrameRecord &frame) { return (frame.time.*field).count(); }

ImU32 to_imgui(Color color) { return IM_COL32(color >> 16, color >> 8 & 255, color & 255, 255); }

/// The least of 1, 2, 5, 10, 20 and so on that holds `value`.
double round_scale(double value) {
    const double decade = std::pow(10, std::floor(std::log10(value)));
    for (const int factor : {1, 2, 5}) {
        if (value <= factor * decade) return factor * decade;
    }
    return 10 * decade;
}

/// Gives the mean of each series.
void show_legend(const std::deque<FrameRecord> &frames, const std::vector<Series> &stack) {
    for (std::size_t at = 0; at < stack.size(); at++) {
        double sum = 0;
        for (const FrameRecord &frame : frames) sum += stack[at].read(frame);
        if (at % 2 == 1) ImGui::SameLine(22 + graph_width / 2);
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + 4, corner.y + 7}, 4, to_imgui(stack[at].color));
        const double mean = 1e3 * sum / double(frames.size());
        ImGui::TextDisabled("   %s %.*f", stack[at].name, mean < 1 ? 3 : 2, mean);
    }
}

/// A bar for each frame, with the series on top of each other. A signed graph has its zero in the middle.
void show_graph(const char *title, const char *unit, const std::deque<FrameRecord> &frames,
                const std::vector<Series> &stack, double least_scale, bool is_signed = false) {
    std::vector<double> heights;
    for (const FrameRecord &frame : frames) {
        double sum = 0;
        for (const Series &series : stack) sum += 1e3 * series.read(frame);
        heights.push_back(std::abs(sum));
    }
    // The tallest twentieth may be cut off, so that one hitch does not flatten the rest.
    std::sort(heights.begin(), heights.end());
    const double scale = round_scale(std::max(least_scale, heights[heights.size() * 19 / 20]));

    ImGui::Spacing();
    const float title_y = ImGui::GetCursorScreenPos().y;
    ImGui::TextUnformatted(title);
    ImDrawList &canvas = *ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy({graph_width, graph_height});
    canvas.AddRectFilled(corner, {corner.x + graph_width, corner.y + graph_height}, to_imgui(0x0d1014));
    const float reach = is_signed ? graph_height / 2 : graph_height, zero = corner.y + reach;
    float x = corner.x + graph_width - float(frames.size());
    for (const FrameRecord &frame : frames) {
        float y = zero;
        for (const Series &series : stack) {
            const float height = reach * float(1e3 * series.read(frame) / scale);
            const float top = std::clamp(y - height, corner.y, corner.y + graph_height);
            canvas.AddRectFilled({x, top}, {x + 1, y}, to_imgui(series.color));
            y = top;
        }
        x++;
    }
    if (is_signed) canvas.AddLine({corner.x, zero}, {corner.x + graph_width, zero}, to_imgui(stack[0].color));
    char label[32];
    std::snprintf(label, sizeof label, "%s%g %s", is_signed ? "\xc2\xb1" : "", scale, unit);
    canvas.AddText({corner.x + graph_width - ImGui::CalcTextSize(label).x, title_y},
                   ImGui::GetColorU32(ImGuiCol_TextDisabled), label);
    if (stack.size() > 1) show_legend(frames, stack);
}

} // namespace

void Graphs::record(Seconds length, const Scene &scene) {
    const TimeInfo time = *scene.stage.solver.get_time();
    const Seconds dropped_before = frames_.empty() ? Seconds() : frames_.back().time.dropped_seconds;
    frames_.push_back({length, scene.stage.profile, time, time.dropped_seconds - dropped_before, scene.error()});
    if (frames_.size() > frame_count) frames_.pop_front();
}

void Graphs::show(const SceneKind &kind) const {
    if (frames_.empty()) return;
    const FrameRecord &last = frames_.back();
    const Profile counts = last.profile;
    Seconds span{};
    bool has_erred = false;
    for (const FrameRecord &frame : frames_) {
        span += frame.length;
        has_erred |= std::abs(frame.error) > kind.tolerance;
    }

    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x - 10, 10}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({graph_width + 24, 0}, {graph_width + 40, display.y - 20});
    ImGui::Begin("Graphs", nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::Text("%.0f fps, step %llu", double(frames_.size()) / span.count(),
                static_cast<unsigned long long>(last.time.completed_steps));
    ImGui::TextDisabled("%u awake, %u asleep", counts.awake_body_count, counts.asleep_body_count);
    ImGui::TextDisabled("%u contacts, %u joints", counts.contact_count, counts.joint_count);

    show_graph(kind.error_name, "mm", frames_,
               {{"", has_erred ? palette::red : palette::teal, [](const FrameRecord &frame) { return frame.error; }}},
               10, true);
    ImGui::TextDisabled("now %.2f mm", 1e3 * last.error);
    show_graph("Simulation per frame", "ms", frames_,
               {{"collision", palette::blue, profiled<&Profile::collision_seconds>},
                {"response", palette::orange, profiled<&Profile::response_seconds>},
                {"integration", palette::yellow, profiled<&Profile::integration_seconds>},
                {"cloth", palette::red, profiled<&Profile::cloth_seconds>},
                {"other", palette::ground, profiled<&Profile::other_seconds>}},
               0.01);
    show_graph("Host thread per frame", "ms", frames_,
               {{"kinematic", palette::teal, profiled<&Profile::kinematic_seconds>},
                {"hand-over", palette::yellow, profiled<&Profile::hand_over_seconds>},
                {"wait", palette::blue, profiled<&Profile::wait_seconds>},
                {"publish", palette::orange, profiled<&Profile::publish_seconds>}},
               0.01);
    show_graph("Time not yet simulated", "ms", frames_,
               {{"running", palette::blue, booked<&TimeInfo::running_seconds>},
                {"leftover", palette::teal, booked<&TimeInfo::leftover_seconds>},
                {"missed", palette::yellow, booked<&TimeInfo::missed_seconds>},
                {"dropped", palette::red, [](const FrameRecord &frame) { return frame.dropped.count(); }}},
               20);
    ImGui::TextDisabled("simulated %.2f s, dropped %.2f s", last.time.simulation_seconds.count(),
                        last.time.dropped_seconds.count());
    ImGui::TextDisabled("drawn %.1f ms behind", 1e3 * (last.time.target_seconds - last.time.display_seconds).count());
    ImGui::End();
}
