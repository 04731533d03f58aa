// A solver's calls for drawing, queries, contacts and events.
#pragma once

#include "cloth.hpp"
#include "filter.hpp"

namespace tactus {
namespace detail {

class QueryCalls : public ClothCalls {
    template <class T, class Function, class... Args>
    Result<T> find(FilterRef filter, Function function, Args... args) const {
        return filter.apply([&](const QueryFilter *def) { return get_sized<T>(function, handle_, args..., def); });
    }
    template <class T, class Function, class... Args>
    Result<std::vector<T>> find_all(std::vector<T> &storage, FilterRef filter, Function function, Args... args) const {
        return filter.apply(
            [&](const QueryFilter *def) { return list_sized(std::move(storage), function, handle_, args..., def); });
    }

public:
    Result<Transform> get_interpolated_transform(BodyId body) const {
        return detail::get<Transform>(tactus_get_interpolated_transform, handle_, body);
    }
    Result<> get_interpolated_transforms(Span<const BodyId> bodies, Span<Transform> transforms) const {
        if (bodies.size() != transforms.size()) {
            return refuse("get_interpolated_transforms: `bodies` and `transforms` differ in size");
        }
        return call(tactus_get_interpolated_transforms, handle_, bodies.data(), bodies.size(), transforms.data());
    }
    Result<> get_interpolated_matrices(Span<const BodyId> bodies, Position origin, Span<Matrix> matrices) const {
        if (bodies.size() != matrices.size()) {
            return refuse("get_interpolated_matrices: `bodies` and `matrices` differ in size");
        }
        return call(tactus_get_interpolated_matrices, handle_, bodies.data(), bodies.size(), origin, matrices.data());
    }
    Result<std::vector<BodyId>> poll_moved_bodies(std::vector<BodyId> storage = {}) {
        return list(std::move(storage), tactus_poll_moved_bodies, handle_);
    }
    Result<std::vector<DebugLine>> get_debug_lines(DebugDraw flags, Position origin = {}, float max_distance = 0,
                                                   std::vector<DebugLine> storage = {}) const {
        return list(std::move(storage), tactus_get_debug_lines, handle_, flags, origin, max_distance);
    }

    /// A miss is a `Hit` that converts to false.
    Result<Hit> cast_ray(Position origin, Vec3 translation, FilterRef filter = {}) const {
        return find<Hit>(filter, tactus_cast_ray, origin, translation);
    }
    Result<Hit> cast_ray_any(Position origin, Vec3 translation, FilterRef filter = {}) const {
        return find<Hit>(filter, tactus_cast_ray_any, origin, translation);
    }
    Result<std::vector<Hit>> cast_ray_all(Position origin, Vec3 translation, FilterRef filter = {},
                                          std::vector<Hit> storage = {}) const {
        return find_all(storage, filter, tactus_cast_ray_all, origin, translation);
    }
    Result<> cast_rays(Span<const Position> origins, Span<const Vec3> translations, Span<Hit> hits,
                       FilterRef filter = {}) const {
        if (origins.size() != translations.size() || origins.size() != hits.size()) {
            return refuse("cast_rays: `origins`, `translations` and `hits` differ in size");
        }
        return filter.apply([&](const QueryFilter *def) {
            return call(tactus_cast_rays, handle_, origins.data(), translations.data(), origins.size(), def,
                        hits.data(), sizeof(Hit));
        });
    }
    Result<ClosestPoint> find_closest_point(Position point, float max_distance, FilterRef filter = {}) const {
        return find<ClosestPoint>(filter, tactus_find_closest_point, point, max_distance);
    }

    Result<Hit> cast_shape(ShapeRef shape, const Transform &transform, Vec3 translation, FilterRef filter = {}) const {
        return find<Hit>(filter, tactus_cast_shape, shape.id, transform, translation);
    }
    Result<Hit> cast_sphere(float radius, Position centre, Vec3 translation, FilterRef filter = {}) const {
        return find<Hit>(filter, tactus_cast_sphere, radius, centre, translation);
    }
    Result<Hit> cast_capsule(float half_height, float radius, const Transform &transform, Vec3 translation,
                             FilterRef filter = {}) const {
        return find<Hit>(filter, tactus_cast_capsule, half_height, radius, transform, translation);
    }
    Result<Hit> cast_box(Vec3 half_extents, const Transform &transform, Vec3 translation, FilterRef filter = {}) const {
        return find<Hit>(filter, tactus_cast_box, half_extents, transform, translation);
    }

    Result<std::vector<Overlap>> overlap_shape(ShapeRef shape, const Transform &transform, FilterRef filter = {},
                                               std::vector<Overlap> storage = {}) const {
        return find_all(storage, filter, tactus_overlap_shape, shape.id, transform);
    }
    Result<std::vector<Overlap>> overlap_sphere(float radius, Position centre, FilterRef filter = {},
                                                std::vector<Overlap> storage = {}) const {
        return find_all(storage, filter, tactus_overlap_sphere, radius, centre);
    }
    Result<std::vector<Overlap>> overlap_capsule(float half_height, float radius, const Transform &transform,
                                                 FilterRef filter = {}, std::vector<Overlap> storage = {}) const {
        return find_all(storage, filter, tactus_overlap_capsule, half_height, radius, transform);
    }
    Result<std::vector<Overlap>> overlap_box(Vec3 half_extents, const Transform &transform, FilterRef filter = {},
                                             std::vector<Overlap> storage = {}) const {
        return find_all(storage, filter, tactus_overlap_box, half_extents, transform);
    }

    Result<std::vector<ShapeContact>> collide_shape(ShapeRef shape, const Transform &transform, float margin = 0,
                                                    FilterRef filter = {},
                                                    std::vector<ShapeContact> storage = {}) const {
        return find_all(storage, filter, tactus_collide_shape, shape.id, transform, margin);
    }
    Result<std::vector<ShapeContact>> collide_sphere(float radius, Position centre, float margin = 0,
                                                     FilterRef filter = {},
                                                     std::vector<ShapeContact> storage = {}) const {
        return find_all(storage, filter, tactus_collide_sphere, radius, centre, margin);
    }
    Result<std::vector<ShapeContact>> collide_capsule(float half_height, float radius, const Transform &transform,
                                                      float margin = 0, FilterRef filter = {},
                                                      std::vector<ShapeContact> storage = {}) const {
        return find_all(storage, filter, tactus_collide_capsule, half_height, radius, transform, margin);
    }
    Result<std::vector<ShapeContact>> collide_box(Vec3 half_extents, const Transform &transform, float margin = 0,
                                                  FilterRef filter = {}, std::vector<ShapeContact> storage = {}) const {
        return find_all(storage, filter, tactus_collide_box, half_extents, transform, margin);
    }

    Result<Immersion> get_immersion(BodyId body) const {
        return get_sized<Immersion>(tactus_get_immersion, handle_, body);
    }
    Result<> explode(const ExplosionDef &def, FilterRef filter = {}) {
        return filter.apply([&](const QueryFilter *taken) { return call(tactus_explode, handle_, &def, taken); });
    }
    Result<std::vector<ExplosionHit>> get_explosion_hits(const ExplosionDef &def, FilterRef filter = {},
                                                         std::vector<ExplosionHit> storage = {}) const {
        return find_all(storage, filter, tactus_get_explosion_hits, &def);
    }

    Result<std::vector<Contact>> get_contacts(std::vector<Contact> storage = {}) const {
        return list_sized(std::move(storage), tactus_get_contacts, handle_);
    }
    Result<std::vector<Contact>> get_body_contacts(BodyId body, std::vector<Contact> storage = {}) const {
        return list_sized(std::move(storage), tactus_get_body_contacts, handle_, body);
    }
    /// Takes all events off the queue, oldest first.
    Result<std::vector<Event>> poll_events(std::vector<Event> storage = {}) {
        constexpr std::size_t batch = 32;
        Event events[batch];
        storage.clear();
        for (std::size_t count = batch; count == batch;) {
            Result<> done = call(tactus_poll_events, handle_, events, sizeof(Event), batch, &count);
            if (!done.ok()) return {std::move(done), {}};
            storage.insert(storage.end(), events, events + count);
        }
        return storage;
    }
    Result<std::uint64_t> get_dropped_event_count() const {
        return detail::get<std::uint64_t>(tactus_get_dropped_event_count, handle_);
    }
};

} // namespace detail
} // namespace tactus
