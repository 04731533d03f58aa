// The panel of graphs: the profile, the time ledger and the scene's error over the last frames.
#pragma once

#include "scenes/scene.hpp"

struct FrameRecord {
    tactus::Seconds length;
    tactus::Profile profile;
    tactus::TimeInfo time;
    /// In this frame, where `time` has the total.
    tactus::Seconds dropped;
    double error;
};

class Graphs {
public:
    static constexpr std::size_t frame_count = 240;

    void record(tactus::Seconds length, const Scene &scene);
    void show(const SceneKind &kind) const;

private:
    std::deque<FrameRecord> frames_;
};
