// A solver's calls for cloth.
#pragma once

#include "vehicles.hpp"

namespace tactus {
namespace detail {

class ClothCalls : public VehicleCalls {
public:
    Result<ClothId> create_cloth(const ClothDef &def) {
        return detail::get<ClothId>(tactus_create_cloth, handle_, &def);
    }
    Result<> destroy_cloth(ClothId cloth) { return call(tactus_destroy_cloth, handle_, cloth); }
    Result<std::vector<ClothId>> get_cloths(std::vector<ClothId> storage = {}) const {
        return list(std::move(storage), tactus_get_cloths, handle_);
    }
    Result<ClothDef> get_cloth_def(ClothId cloth) const {
        return get_sized<ClothDef>(tactus_get_cloth_def, handle_, cloth);
    }
    Result<> set_cloth_def(ClothId cloth, const ClothDef &def) {
        return call(tactus_set_cloth_def, handle_, cloth, &def);
    }
    Result<> set_cloth_wind(ClothId cloth, Vec3 wind) {
        return call(tactus_set_cloth_wind, handle_, cloth, wind);
    }
    Result<Activity> get_cloth_activity(ClothId cloth) const {
        return detail::get<Activity>(tactus_get_cloth_activity, handle_, cloth);
    }
    Result<> wake_cloth(ClothId cloth) { return call(tactus_wake_cloth, handle_, cloth); }

    Result<> pin_cloth(ClothId cloth, std::uint32_t vertex, BodyId body = {}) {
        return call(tactus_pin_cloth, handle_, cloth, vertex, body);
    }
    Result<> pin_cloth_at(ClothId cloth, std::uint32_t vertex, BodyId body, Position point) {
        return call(tactus_pin_cloth_at, handle_, cloth, vertex, body, point);
    }
    Result<> unpin_cloth(ClothId cloth, std::uint32_t vertex) {
        return call(tactus_unpin_cloth, handle_, cloth, vertex);
    }
    Result<BodyId> get_cloth_carrier(ClothId cloth) const {
        return detail::get<BodyId>(tactus_get_cloth_carrier, handle_, cloth);
    }
    Result<> set_cloth_carrier(ClothId cloth, BodyId body) {
        return call(tactus_set_cloth_carrier, handle_, cloth, body);
    }
    Result<> skin_cloth(ClothId cloth, BodyId body, Span<const float> max_distances, Span<const float> backstops = {}) {
        if (backstops.size() != 0 && backstops.size() != max_distances.size()) {
            return refuse("skin_cloth: `max_distances` and `backstops` differ in size");
        }
        const float *stops = backstops.size() != 0 ? backstops.data() : nullptr;
        return call(tactus_skin_cloth, handle_, cloth, body, max_distances.data(), stops, max_distances.size());
    }
    Result<> set_cloth_targets(ClothId cloth, Span<const Vec3> targets) {
        return call(tactus_set_cloth_targets, handle_, cloth, targets.data(), targets.size());
    }

    Result<std::vector<Vec3>> get_cloth_vertices(ClothId cloth, Position origin = {},
                                                 std::vector<Vec3> storage = {}) const {
        return list(std::move(storage), tactus_get_cloth_vertices, handle_, cloth, origin);
    }
    Result<std::vector<Vec3>> get_interpolated_cloth(ClothId cloth, Position origin = {},
                                                     std::vector<Vec3> storage = {}) const {
        return list(std::move(storage), tactus_get_interpolated_cloth, handle_, cloth, origin);
    }
    /// Fills the start of each span, which may be a mapped vertex buffer.
    Result<> get_interpolated_cloth_with_normals(ClothId cloth, Position origin, Span<Vec3> vertices,
                                                 Span<Vec3> normals) const {
        if (vertices.size() == 0 || vertices.size() != normals.size()) {
            return refuse("get_interpolated_cloth_with_normals: `vertices` and `normals` are empty or differ in size");
        }
        std::size_t count = 0;
        return call(tactus_get_interpolated_cloth_with_normals, handle_, cloth, origin, vertices.data(), normals.data(),
                    vertices.size(), &count);
    }
};

} // namespace detail
} // namespace tactus
