// SDL2 and Dear ImGui, which renamed its SDL back end in 1.89.3.
#pragma once

#include <SDL.h>
#include <imgui.h>

#include <backends/imgui_impl_opengl3.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif
