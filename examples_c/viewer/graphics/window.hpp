// A window with an OpenGL context and Dear ImGui.
#pragma once

#include "back_ends.hpp"

class Window {
public:
    Window();
    Window(const Window &) = delete;
    Window &operator=(const Window &) = delete;
    ~Window();

    /// If not, `SDL_GetError` says why.
    bool is_open() const { return context_ != nullptr; }
    SDL_Point size_in_pixels() const;

    void begin_panels();
    void draw_panels();
    void present(bool vsync);
    /// Saves what is about to be presented as a BMP file. If it fails, `SDL_GetError` says why.
    bool save(const char *path) const;

private:
    SDL_Window *window_ = nullptr;
    SDL_GLContext context_ = nullptr;
};
