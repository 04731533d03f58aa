// A road round two islands: out over kerbs, a ramp and a ferry, and back over a bridge.
#pragma once

#include "scene.hpp"

class Circuit {
public:
    /// The road is at y = 0, and the sea at this height.
    static constexpr float sea_level = -1.5f;

    explicit Circuit(Stage &stage);

    /// The middle of the road, facing along it, `distance` from the start.
    static tactus::Transform road_at(float distance);
    /// From the start to the nearest point of the road.
    static float distance_of(tactus::Position point);
    /// The nearest place on the road that is level and dry.
    static tactus::Transform safe_place_near(tactus::Position point);

    /// The ferry comes to the traveller's side, and crosses once the traveller has stopped on it.
    void run_ferry(float seconds, tactus::Position traveller, bool has_stopped);
    /// In m/s: what leaves room to slow for the next bend, or to stop for the ferry.
    float safe_speed(tactus::Position traveller) const;

private:
    void add_land();
    void add_road();
    void add_obstacles();
    void add_ferry();
    tactus::Position deck() const;
    bool is_aboard(tactus::Position traveller) const;

    Stage &stage_;
    tactus::BodyId ferry_;
    /// 0 is the first island and 1 the second.
    float crossing_ = 0, goal_ = 0;
    /// It has set out with the traveller who is on it.
    bool has_sailed_ = false;
};
