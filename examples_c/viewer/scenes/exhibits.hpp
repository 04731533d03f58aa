// The playground's exhibits. Each shows one recipe, and plays it again in every round.
#pragma once

#include "../stage.hpp"

/// Where a frame lies in the round, in seconds.
struct Round {
    static constexpr double length = 9;
    double before = -1, now = 0;

    bool passes(double time) const { return before < time && time <= now; }
};

class Exhibit {
public:
    virtual ~Exhibit() = default;
    /// `events` are those of the last frame.
    virtual void play(Round round, const std::vector<tactus::Event> &events) = 0;
};

std::vector<std::unique_ptr<Exhibit>> make_exhibits(Stage &stage);
