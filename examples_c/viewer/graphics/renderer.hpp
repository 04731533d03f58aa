// Draws pictures with OpenGL. What it makes goes with the window's context.
#pragma once

#include "camera.hpp"
#include "gl.hpp"
#include "picture.hpp"

class Renderer {
public:
    Renderer();
    void draw(const Picture &picture, const Camera &camera, SDL_Point size);

private:
    struct Buffers {
        GLuint layout, vertices, normals, indices, instances;
        GLsizei index_count;
    };

    static Buffers make_buffers();
    static void upload(Buffers &buffers, const Mesh &mesh);
    static void draw_instances(const Buffers &buffers, tactus::Span<const Solid> solids);
    void upload_models(const Picture &picture);
    void draw_surfaces(const Picture &picture);

    GLuint shadow_program_, solid_program_, line_program_;
    GLuint shadow_map_, shadow_frame_, line_layout_, line_buffer_;
    Buffers forms_[3], sheet_;
    std::map<std::shared_ptr<const Mesh>, Buffers> models_;
};
