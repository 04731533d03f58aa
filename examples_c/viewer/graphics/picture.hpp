// All that one frame shows, relative to the camera's target.
#pragma once

#include <map>
#include <tactus.hpp>

/// 0xRRGGBB.
using Color = std::uint32_t;

enum class Form { Box, Cylinder, Capsule };

/// One instance of a form. A sphere is a capsule with no `stretch`.
struct Solid {
    tactus::Vec3 position;
    tactus::Quat rotation;
    tactus::Vec3 half_extents{1, 1, 1};
    /// How far each cap of a capsule is from its middle.
    float stretch = 0;
    Color color = 0;
    /// Metres between the lines that are drawn on its top; 0 for none.
    float grid = 0;
};

struct Mesh {
    std::vector<tactus::Vec3> vertices, normals;
    std::vector<std::uint32_t> indices;
};

struct Sheet {
    Mesh mesh;
    Color color;
};

struct Picture {
    /// By form.
    std::vector<Solid> solids[3];
    /// The instances of meshes that never change.
    std::map<std::shared_ptr<const Mesh>, std::vector<Solid>> models;
    std::vector<Sheet> sheets;
    std::vector<tactus::DebugLine> lines;
};

/// Joins the last `columns * rows` vertices, which are in rows, with triangles.
inline void add_grid_triangles(Mesh &mesh, std::uint32_t columns, std::uint32_t rows) {
    const std::uint32_t first = std::uint32_t(mesh.vertices.size()) - columns * rows;
    for (std::uint32_t row = 0; row + 1 < rows; row++) {
        for (std::uint32_t column = 0; column + 1 < columns; column++) {
            const std::uint32_t at = first + row * columns + column, below = at + columns;
            mesh.indices.insert(mesh.indices.end(), {at, below, at + 1, at + 1, below, below + 1});
        }
    }
}
