#include "window.hpp"

#include "gl.hpp"

#include <fstream>

namespace {

void set_up_style() {
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
#ifdef VIEWER_FONT
    if (std::ifstream(VIEWER_FONT)) io.Fonts->AddFontFromFileTTF(VIEWER_FONT, 14);
#endif
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.WindowPadding = {12, 10};
    style.FramePadding = {6, 2};
    style.Colors[ImGuiCol_WindowBg] = {0.09f, 0.11f, 0.14f, 1};
    style.Colors[ImGuiCol_FrameBg] = {0.17f, 0.2f, 0.25f, 1};
    style.Colors[ImGuiCol_Header] = style.Colors[ImGuiCol_Button] = {0.2f, 0.27f, 0.36f, 1};
    style.Colors[ImGuiCol_SliderGrab] = {0.24f, 0.45f, 0.68f, 1};
    style.Colors[ImGuiCol_TextDisabled] = {0.6f, 0.65f, 0.72f, 1};
}

} // namespace

Window::Window() {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    for (const int samples : {4, 0}) {
        SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0);
        SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
        window_ = SDL_CreateWindow("Tactus", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                                   SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
        if (window_) break;
    }
    if (window_) context_ = SDL_GL_CreateContext(window_);
    if (!context_) return;
    gl::load();
    ImGui::CreateContext();
    set_up_style();
    ImGui_ImplSDL2_InitForOpenGL(window_, context_);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
    if (context_) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
        SDL_GL_DeleteContext(context_);
    }
    if (window_) SDL_DestroyWindow(window_);
    SDL_Quit();
}

SDL_Point Window::size_in_pixels() const {
    SDL_Point size;
    SDL_GL_GetDrawableSize(window_, &size.x, &size.y);
    return size;
}

void Window::begin_panels() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
}

void Window::draw_panels() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::present(bool vsync) {
    if (SDL_GL_GetSwapInterval() != int(vsync)) SDL_GL_SetSwapInterval(vsync);
    SDL_GL_SwapWindow(window_);
}

bool Window::save(const char *path) const {
    const SDL_Point size = size_in_pixels();
    SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 24, SDL_PIXELFORMAT_RGB24);
    if (!image) return false;
    for (int row = 0; row < size.y; row++) {
        void *pixels = static_cast<char *>(image->pixels) + row * image->pitch;
        gl::ReadPixels(0, size.y - 1 - row, size.x, 1, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    }
    const GLenum error = gl::GetError();
    const int status = error == GL_NO_ERROR ? SDL_SaveBMP(image, path) : SDL_SetError("OpenGL error 0x%x", error);
    SDL_FreeSurface(image);
    return status == 0;
}
