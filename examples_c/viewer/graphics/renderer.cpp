#include "renderer.hpp"

#include "forms.hpp"
#include "shaders.hpp"

using namespace tactus;

namespace {

constexpr int shadow_texels = 2048;
constexpr Vec3 sky_color{0.76f, 0.83f, 0.9f};

GLuint link_program(const char *vertex_source, const char *fragment_source) {
    const GLuint program = gl::CreateProgram();
    for (const char *source : {vertex_source, fragment_source}) {
        const GLuint shader = gl::CreateShader(source == vertex_source ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        gl::ShaderSource(shader, 1, &source, nullptr);
        gl::CompileShader(shader);
        gl::AttachShader(program, shader);
    }
    gl::LinkProgram(program);
    GLint linked;
    gl::GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return program;
    char log[1024];
    gl::GetProgramInfoLog(program, sizeof log, nullptr, log);
    std::fprintf(stderr, "A shader was refused: %s\n", log);
    std::exit(1);
}

/// Reads an attribute from the bound buffer. With a `divisor` of 1 it is per instance.
void add_attribute(GLuint location, GLint count, GLenum type, GLsizei stride, std::size_t offset, GLuint divisor) {
    gl::EnableVertexAttribArray(location);
    gl::VertexAttribPointer(location, count, type, type != GL_FLOAT, stride, reinterpret_cast<void *>(offset));
    gl::VertexAttribDivisor(location, divisor);
}

template <class Items> void fill_buffer(GLenum target, GLuint buffer, const Items &items) {
    gl::BindBuffer(target, buffer);
    gl::BufferData(target, GLsizeiptr(items.size() * sizeof *items.data()), items.data(), GL_STREAM_DRAW);
}

void set_uniform(GLuint program, const char *name, const Vec3 &value) {
    gl::Uniform3fv(gl::GetUniformLocation(program, name), 1, &value.x);
}

void set_uniform(GLuint program, const char *name, const Matrix &value) {
    gl::UniformMatrix4fv(gl::GetUniformLocation(program, name), 1, GL_FALSE, value.m);
}

/// Makes one coordinate of the output `dot(axis, point) + offset`.
void set_row(Matrix &matrix, int row, Vec3 axis, float offset) {
    matrix.m[row] = axis.x, matrix.m[row + 4] = axis.y, matrix.m[row + 8] = axis.z, matrix.m[row + 12] = offset;
}

/// A perspective with no far plane.
Matrix view_from_eye(Quat rotation, Vec3 eye, float aspect) {
    constexpr float nearest = 0.1f;
    const Vec3 right = rotation * Vec3{Camera::zoom / aspect, 0, 0}, up = rotation * Vec3{0, Camera::zoom, 0};
    const Vec3 ahead = rotation * Vec3{0, 0, -1};
    Matrix view;
    set_row(view, 0, right, -dot(right, eye));
    set_row(view, 1, up, -dot(up, eye));
    set_row(view, 2, ahead, -dot(ahead, eye) - 2 * nearest);
    set_row(view, 3, ahead, -dot(ahead, eye));
    return view;
}

/// It follows the camera's target by whole texels, so that the edges of shadows do not crawl.
Matrix view_from_sun(Quat rotation, const Camera &camera) {
    const float reach = std::max(1.3f * camera.distance, 8.0f), texel = 2.0f / shadow_texels;
    const Vec3 axes[] = {{1 / reach, 0, 0}, {0, 1 / reach, 0}, {0, 0, -0.25f / reach}};
    Matrix view;
    for (int row = 0; row < 3; row++) {
        const Vec3 axis = rotation * axes[row];
        set_row(view, row, axis, std::fmod(dot(axis, camera.target - Position{}), texel));
    }
    return view;
}

} // namespace

Renderer::Renderer()
    : shadow_program_(link_program(shaders::solid_vertex, shaders::shadow_fragment)),
      solid_program_(link_program(shaders::solid_vertex, shaders::solid_fragment)),
      line_program_(link_program(shaders::line_vertex, shaders::line_fragment)),
      forms_{make_buffers(), make_buffers(), make_buffers()}, sheet_(make_buffers()) {
    upload(forms_[int(Form::Box)], box_mesh());
    upload(forms_[int(Form::Cylinder)], cylinder_mesh());
    upload(forms_[int(Form::Capsule)], capsule_mesh());

    gl::GenVertexArrays(1, &line_layout_);
    gl::BindVertexArray(line_layout_);
    gl::GenBuffers(1, &line_buffer_);
    gl::BindBuffer(GL_ARRAY_BUFFER, line_buffer_);
    add_attribute(0, 3, GL_FLOAT, sizeof(DebugLine), offsetof(DebugLine, start), 1);
    add_attribute(1, 3, GL_FLOAT, sizeof(DebugLine), offsetof(DebugLine, end), 1);
    add_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(DebugLine), offsetof(DebugLine, color), 1);

    gl::GenTextures(1, &shadow_map_);
    gl::BindTexture(GL_TEXTURE_2D, shadow_map_);
    gl::TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, shadow_texels, shadow_texels, 0, GL_DEPTH_COMPONENT,
                   GL_FLOAT, nullptr);
    gl::TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl::TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl::GenFramebuffers(1, &shadow_frame_);
    gl::BindFramebuffer(GL_FRAMEBUFFER, shadow_frame_);
    gl::FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadow_map_, 0);
    gl::DrawBuffer(GL_NONE);
    gl::ReadBuffer(GL_NONE);
}

Renderer::Buffers Renderer::make_buffers() {
    Buffers buffers{};
    gl::GenVertexArrays(1, &buffers.layout);
    gl::BindVertexArray(buffers.layout);
    for (GLuint *buffer : {&buffers.vertices, &buffers.normals, &buffers.indices, &buffers.instances}) {
        gl::GenBuffers(1, buffer);
    }
    gl::BindBuffer(GL_ARRAY_BUFFER, buffers.vertices);
    add_attribute(0, 3, GL_FLOAT, sizeof(Vec3), 0, 0);
    gl::BindBuffer(GL_ARRAY_BUFFER, buffers.normals);
    add_attribute(1, 3, GL_FLOAT, sizeof(Vec3), 0, 0);
    gl::BindBuffer(GL_ARRAY_BUFFER, buffers.instances);
    add_attribute(2, 3, GL_FLOAT, sizeof(Solid), offsetof(Solid, position), 1);
    add_attribute(3, 4, GL_FLOAT, sizeof(Solid), offsetof(Solid, rotation), 1);
    add_attribute(4, 4, GL_FLOAT, sizeof(Solid), offsetof(Solid, half_extents), 1);
    add_attribute(5, 4, GL_UNSIGNED_BYTE, sizeof(Solid), offsetof(Solid, color), 1);
    add_attribute(6, 1, GL_FLOAT, sizeof(Solid), offsetof(Solid, grid), 1);
    return buffers;
}

void Renderer::upload(Buffers &buffers, const Mesh &mesh) {
    gl::BindVertexArray(buffers.layout);
    fill_buffer(GL_ARRAY_BUFFER, buffers.vertices, mesh.vertices);
    fill_buffer(GL_ARRAY_BUFFER, buffers.normals, mesh.normals);
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, buffers.indices, mesh.indices);
    buffers.index_count = GLsizei(mesh.indices.size());
}

void Renderer::draw_instances(const Buffers &buffers, Span<const Solid> solids) {
    gl::BindVertexArray(buffers.layout);
    fill_buffer(GL_ARRAY_BUFFER, buffers.instances, solids);
    gl::DrawElementsInstanced(GL_TRIANGLES, buffers.index_count, GL_UNSIGNED_INT, nullptr, GLsizei(solids.size()));
}

/// Each is uploaded once, and freed when a picture no longer has it.
void Renderer::upload_models(const Picture &picture) {
    for (auto model = models_.begin(); model != models_.end();) {
        if (picture.models.count(model->first) > 0) {
            ++model;
            continue;
        }
        const Buffers &gone = model->second;
        for (const GLuint buffer : {gone.vertices, gone.normals, gone.indices, gone.instances}) {
            gl::DeleteBuffers(1, &buffer);
        }
        gl::DeleteVertexArrays(1, &gone.layout);
        model = models_.erase(model);
    }
    for (const auto &[mesh, instances] : picture.models) {
        if (models_.count(mesh) == 0) upload(models_[mesh] = make_buffers(), *mesh);
    }
}

void Renderer::draw_surfaces(const Picture &picture) {
    gl::Enable(GL_CULL_FACE);
    for (int form = 0; form < 3; form++) draw_instances(forms_[form], picture.solids[form]);
    gl::Disable(GL_CULL_FACE);
    for (const auto &[mesh, instances] : picture.models) draw_instances(models_.at(mesh), instances);
    for (const Sheet &sheet : picture.sheets) {
        Solid in_place;
        in_place.color = sheet.color;
        upload(sheet_, sheet.mesh);
        draw_instances(sheet_, {in_place});
    }
}

void Renderer::draw(const Picture &picture, const Camera &camera, SDL_Point size) {
    const Quat sun = Camera{{}, 1, -0.55f, 0.85f}.rotation();
    const Vec3 eye = camera.eye() - camera.target;
    const Matrix sun_view = view_from_sun(sun, camera);
    const Matrix view = view_from_eye(camera.rotation(), eye, float(size.x) / float(size.y));
    upload_models(picture);
    gl::Enable(GL_DEPTH_TEST);

    gl::BindFramebuffer(GL_FRAMEBUFFER, shadow_frame_);
    gl::Viewport(0, 0, shadow_texels, shadow_texels);
    gl::Clear(GL_DEPTH_BUFFER_BIT);
    gl::UseProgram(shadow_program_);
    set_uniform(shadow_program_, "view", sun_view);
    gl::Enable(GL_POLYGON_OFFSET_FILL);
    gl::PolygonOffset(1, 1);
    draw_surfaces(picture);
    gl::Disable(GL_POLYGON_OFFSET_FILL);

    gl::BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl::Viewport(0, 0, size.x, size.y);
    gl::ClearColor(sky_color.x, sky_color.y, sky_color.z, 1);
    gl::Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    gl::BindTexture(GL_TEXTURE_2D, shadow_map_);
    gl::UseProgram(solid_program_);
    set_uniform(solid_program_, "view", view);
    set_uniform(solid_program_, "sun_view", sun_view);
    set_uniform(solid_program_, "sun", sun * Vec3{0, 0, 1});
    set_uniform(solid_program_, "eye", eye);
    set_uniform(solid_program_, "sky", sky_color);
    draw_surfaces(picture);

    gl::UseProgram(line_program_);
    set_uniform(line_program_, "view", view);
    set_uniform(line_program_, "eye", eye);
    gl::BindVertexArray(line_layout_);
    fill_buffer(GL_ARRAY_BUFFER, line_buffer_, picture.lines);
    gl::DrawArraysInstanced(GL_LINES, 0, 2, GLsizei(picture.lines.size()));
}
