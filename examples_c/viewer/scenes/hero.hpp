// A playable character with a sword.
#pragma once

#include "scene.hpp"

class Hero {
public:
    Hero(Stage &stage, tactus::Position feet);

    tactus::BodyId body() const { return body_; }
    /// Until the player first presses a key, the hero walks at `stroll`, in m/s, and jumps on `hop`.
    void move(float seconds, const Input &input, tactus::Vec3 stroll, bool hop = false);
    void disarm();
    /// `hips` and `feet` are in the frame of `seat`. Standing up gives whether there was room.
    void sit(tactus::BodyId seat, tactus::Vec3 hips);
    bool stand(tactus::Position feet);

private:
    void face(tactus::Vec3 direction, float seconds);
    void swing_sword(float seconds, bool wanted);
    void dress(bool is_seated = false);

    Stage &stage_;
    tactus::BodyId body_, sword_;
    tactus::Vec3 velocity_;
    /// The last two are phases, in radians.
    float heading_ = 0, stride_ = 0, swing_ = 0;
    bool played_ = false;
};
