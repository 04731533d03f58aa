// Sunlight with shadows, light from the sky, and haze.
#pragma once

namespace shaders {

inline const char *const solid_vertex = R"(#version 330 core
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec3 position;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec4 extents_and_stretch;
layout(location = 5) in vec4 color_bytes;
layout(location = 6) in float grid_spacing;
uniform mat4 view;
out vec3 point, normal, local;
flat out vec3 color;
flat out float grid;

vec3 rotate(vec3 v) { return v + 2 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }

void main() {
    local = vertex * extents_and_stretch.xyz + vec3(0, sign(vertex.y) * extents_and_stretch.w, 0);
    point = position + rotate(local);
    normal = rotate(vertex_normal);
    color = pow(color_bytes.bgr, vec3(2.2));
    grid = vertex_normal.y > 0.5 ? grid_spacing : 0;
    gl_Position = view * vec4(point, 1);
})";

inline const char *const shadow_fragment = "#version 330 core\nvoid main() {}";

inline const char *const solid_fragment = R"(#version 330 core
in vec3 point, normal, local;
flat in vec3 color;
flat in float grid;
uniform mat4 sun_view;
uniform vec3 sun, eye, sky;
uniform sampler2DShadow shadows;
out vec4 pixel;

float sunlit(vec3 facing) {
    vec2 texel = 1.0 / textureSize(shadows, 0);
    float metres_a_texel = 2 * texel.x / length(vec3(sun_view[0].x, sun_view[1].x, sun_view[2].x));
    vec3 seen = (sun_view * vec4(point + 2 * metres_a_texel * facing, 1)).xyz;
    float lit = 0;
    for (int tap = 0; tap < 4; tap++) {
        lit += texture(shadows, seen / 2 + 0.5 + vec3((vec2(tap % 2, tap / 2) - 0.5) * 1.2 * texel, 0)) / 4;
    }
    return mix(lit, 1, smoothstep(0.9, 1.0, max(abs(seen.x), max(abs(seen.y), abs(seen.z)))));
}

float on_grid_line() {
    vec2 cell = local.xz / max(grid, 1e-3), width = fwidth(cell);
    vec2 pixels_away = abs(fract(cell + 0.5) - 0.5) / width;
    return sign(grid) * (1 - min(min(pixels_away.x, pixels_away.y), 1)) * max(1 - 4 * max(width.x, width.y), 0);
}

void main() {
    vec3 facing = normalize(gl_FrontFacing ? normal : -normal);
    float direct = max(dot(facing, sun), 0) * sunlit(facing);
    vec3 ambient = mix(vec3(0.2, 0.19, 0.19), vec3(0.38, 0.43, 0.53), facing.y / 2 + 0.5 + 0.15 * facing.z);
    float shine = 0.15 * pow(max(dot(facing, normalize(sun + normalize(eye - point))), 0), 40);
    vec3 lit = color * (1 - 0.3 * on_grid_line()) * (ambient + direct * vec3(0.86, 0.78, 0.66)) + shine * direct;
    pixel = vec4(mix(pow(lit, vec3(1 / 2.2)), sky, smoothstep(15.0, 90.0, length(point))), 1);
})";

inline const char *const line_vertex = R"(#version 330 core
layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;
layout(location = 2) in vec4 color_bytes;
uniform mat4 view;
uniform vec3 eye;
flat out vec4 color;

void main() {
    color = color_bytes.abgr;
    // A little toward the eye, so that a line on a surface shows.
    gl_Position = view * vec4(mix(gl_VertexID == 0 ? start : end, eye, 0.004), 1);
})";

inline const char *const line_fragment = R"(#version 330 core
flat in vec4 color;
out vec4 pixel;
void main() { pixel = color; })";

} // namespace shaders
