// The panel of controls.
#pragma once

#include "scenes/scene.hpp"

constexpr float controls_width = 300;

enum class Request { None, Restart, Save, Open };

/// `notice` tells how the last save or open went.
Request show_controls(Settings &settings, Scene &scene, const std::string &notice);
