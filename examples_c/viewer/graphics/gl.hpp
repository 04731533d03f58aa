// The OpenGL 3.3 functions that the viewer uses, as `gl::Clear` and so on. SDL finds them, so nothing is linked.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>

#define EACH_GL_FUNCTION(DO)                                                                                           \
    DO(AttachShader) DO(BindBuffer) DO(BindFramebuffer) DO(BindTexture) DO(BindVertexArray) DO(BufferData) DO(Clear)   \
    DO(ClearColor) DO(CompileShader) DO(CreateProgram) DO(CreateShader) DO(Disable) DO(DrawArraysInstanced)            \
    DO(DrawElementsInstanced) DO(Enable) DO(EnableVertexAttribArray) DO(FramebufferTexture2D) DO(GenBuffers)           \
    DO(GenFramebuffers) DO(GenTextures) DO(GenVertexArrays) DO(GetError) DO(GetProgramInfoLog) DO(GetProgramiv)        \
    DO(GetUniformLocation) DO(LinkProgram) DO(PolygonOffset) DO(ReadBuffer) DO(ReadPixels) DO(ShaderSource)            \
    DO(TexImage2D) DO(TexParameteri) DO(Uniform3fv) DO(UniformMatrix4fv) DO(UseProgram) DO(VertexAttribDivisor)        \
    DO(VertexAttribPointer) DO(Viewport) DO(DrawBuffer) DO(DeleteBuffers) DO(DeleteVertexArrays)

namespace gl {

#define DECLARE(name) inline decltype(&gl##name) name;
EACH_GL_FUNCTION(DECLARE)
#undef DECLARE

inline void load() {
#define LOAD(name) name = reinterpret_cast<decltype(name)>(SDL_GL_GetProcAddress("gl" #name));
    EACH_GL_FUNCTION(LOAD)
#undef LOAD
}

} // namespace gl
