// The panel of controls.
#pragma once

#include "scenes/scene.hpp"

constexpr float controls_width = 300;

/// Gives whether `settings.scene` should start afresh.
bool show_controls(Settings &settings, Scene &scene);
