// The mesh of each form, reaching 1 from its middle.
#pragma once

#include "picture.hpp"

inline Mesh box_mesh() {
    const tactus::Vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    Mesh mesh;
    for (int face = 0; face < 6; face++) {
        const tactus::Vec3 normal = axes[face % 3] * (face < 3 ? 1.0f : -1.0f);
        const tactus::Vec3 right = axes[(face + 1) % 3], up = cross(normal, right);
        mesh.vertices.insert(mesh.vertices.end(),
                             {normal - right + up, normal + right + up, normal - right - up, normal + right - up});
        mesh.normals.resize(mesh.vertices.size(), normal);
        add_grid_triangles(mesh, 2, 2);
    }
    return mesh;
}

/// A point of an outline, and its normal: x is outward and y is up.
struct OutlinePoint {
    tactus::Vec3 position, normal;
};

/// Turns an outline, which runs from top to bottom, about y.
inline Mesh turned_mesh(std::uint32_t sides, const std::vector<OutlinePoint> &outline) {
    Mesh mesh;
    for (const OutlinePoint &point : outline) {
        for (std::uint32_t side = 0; side <= sides; side++) {
            const auto turn = tactus::Quat::from_axis_angle({0, 1, 0}, 6.2831853f * float(side % sides) / float(sides));
            mesh.vertices.push_back(turn * point.position);
            mesh.normals.push_back(turn * point.normal);
        }
    }
    add_grid_triangles(mesh, sides + 1, std::uint32_t(outline.size()));
    return mesh;
}

inline Mesh cylinder_mesh() {
    const tactus::Vec3 up{0, 1, 0}, out{1, 0, 0};
    return turned_mesh(48, {{up, up}, {out + up, up}, {out + up, out}, {out - up, out}, {out - up, -up}, {-up, -up}});
}

/// A sphere with a ring just above its equator and one just below, which the shader draws apart.
inline Mesh capsule_mesh() {
    std::vector<OutlinePoint> outline;
    for (const float latitude : {1.5708f, 1.26f, 0.94f, 0.63f, 0.31f, 1e-3f}) {
        const tactus::Vec3 point{std::cos(latitude), std::sin(latitude), 0}, mirrored{point.x, -point.y, 0};
        outline.insert(outline.begin() + outline.size() / 2, {{point, point}, {mirrored, mirrored}});
    }
    return turned_mesh(24, outline);
}
