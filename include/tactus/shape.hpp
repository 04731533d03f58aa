// Shapes, which belong to no solver.
#pragma once

#include "defs.hpp"
#include "reports.hpp"

namespace tactus {

class Shape;

/// A shape as an argument: a `ShapeId` or a `Shape`, which may be a temporary.
struct ShapeRef {
    ShapeId id;

    ShapeRef(ShapeId shape) : id(shape) {}
    ShapeRef(const Shape &shape);
};

/// Owns a shape's id. Colliders that use the shape keep it alive after this has gone.
class Shape {
public:
    static Result<Shape> sphere(float radius) { return make(tactus_create_sphere_shape, radius); }
    static Result<Shape> box(Vec3 half_extents) { return make(tactus_create_box_shape, half_extents); }
    static Result<Shape> capsule(float half_height, float radius) {
        return make(tactus_create_capsule_shape, half_height, radius);
    }
    static Result<Shape> cylinder(float half_height, float radius) {
        return make(tactus_create_cylinder_shape, half_height, radius);
    }
    static Result<Shape> plane() { return make(tactus_create_plane_shape); }
    static Result<Shape> hull(Span<const Vec3> points) {
        return make(tactus_create_hull_shape, points.data(), points.size());
    }
    static Result<Shape> mesh(Span<const Vec3> vertices, Span<const std::uint32_t> indices) {
        if (indices.size() % 3 != 0) return {detail::refuse("Shape::mesh: `indices` must come in threes"), {}};
        return make(tactus_create_mesh_shape, vertices.data(), vertices.size(), indices.data(), indices.size() / 3);
    }
    static Result<Shape> mesh(const MeshDef &def) { return make(tactus_create_mesh_shape_from_def, &def); }
    static Result<Shape> decomposition(const MeshDef &source, const DecompositionDef &def = {}) {
        return make(tactus_create_decomposition_shape, &source, &def);
    }
    static Result<Shape> height_field(const HeightFieldDef &def) {
        return make(tactus_create_height_field_shape, &def);
    }
    static Result<Shape> scaled(ShapeRef source, Vec3 scale) {
        return make(tactus_create_scaled_shape, source.id, scale);
    }
    /// From what `save` gave.
    static Result<Shape> load(Bytes bytes) {
        return make([&](TactusShapeId *id) { return tactus_load_shape(bytes.data, bytes.size, id); });
    }

    Shape() = default;
    /// Takes over an id.
    explicit Shape(ShapeId id) : id_(id) {}
    Shape(Shape &&other) noexcept : id_(other.release()) {}
    Shape &operator=(Shape other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~Shape() {
        if (id_) tactus_release_shape(id_.value);
    }

    ShapeId id() const { return id_; }
    operator ShapeId() const & { return id_; }
    /// A temporary's id would be stale before a definition that holds it is used.
    operator ShapeId() const && = delete;
    /// Gives up the id without ending it.
    ShapeId release() { return std::exchange(id_, {}); }

    Result<ShapeInfo> get_info() const { return detail::get_sized<ShapeInfo>(tactus_get_shape_info, id_); }
    Result<std::vector<Triangle>> get_triangles(std::vector<Triangle> storage = {}) const {
        return detail::list_sized(std::move(storage), tactus_get_shape_triangles, id_);
    }
    Result<std::vector<Material>> get_materials(std::vector<Material> storage = {}) const {
        return detail::list(std::move(storage), tactus_get_shape_materials, id_);
    }
    /// With what was cooked for it.
    Result<std::vector<std::uint8_t>> save(std::vector<std::uint8_t> storage = {}) const {
        return detail::saved_bytes(std::move(storage), [&](void *buffer, std::size_t capacity, std::size_t *size) {
            return tactus_save_shape(id_.value, buffer, capacity, size);
        });
    }

private:
    template <class Function, class... Args> static Result<Shape> make(Function function, Args... args) {
        ShapeId id;
        Result<> done = detail::call(function, args..., &id);
        return {std::move(done), Shape(id)};
    }

    ShapeId id_;
};

inline ShapeRef::ShapeRef(const Shape &shape) : id(shape.id()) {}

} // namespace tactus
