// A solver's calls for drawing, queries, contacts and events.
#pragma once

#include "cloth.hpp"

namespace tactus {
namespace detail {

class QueryCalls : public ClothCalls {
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
    Result<Hit> cast_ray(Position origin, Vec3 translation, const QueryFilter &filter = {}) const {
        return get_sized<Hit>(tactus_cast_ray, handle_, origin, translation, &filter);
    }
    Result<Hit> cast_ray_any(Position origin, Vec3 translation, const QueryFilter &filter = {}) const {
        return get_sized<Hit>(tactus_cast_ray_any, handle_, origin, translation, &filter);
    }
    Result<std::vector<Hit>> cast_ray_all(Position origin, Vec3 translation, const QueryFilter &filter = {},
                                          std::vector<Hit> storage = {}) const {
        return list_sized(std::move(storage), tactus_cast_ray_all, handle_, origin, translation, &filter);
    }
    Result<> cast_rays(Span<const Position> origins, Span<const Vec3> translations, Span<Hit> hits,
                       const QueryFilter &filter = {}) const {
        if (origins.size() != translations.size() || origins.size() != hits.size()) {
            return refuse("cast_rays: `origins`, `translations` and `hits` differ in size");
        }
        return call(tactus_cast_rays, handle_, origins.data(), translations.data(), origins.size(), &filter,
                    hits.data(), sizeof(Hit));
    }
    Result<Hit> cast_shape(ShapeRef shape, const Transform &transform, Vec3 translation,
                           const QueryFilter &filter = {}) const {
        return get_sized<Hit>(tactus_cast_shape, handle_, shape.id, transform, translation, &filter);
    }
    Result<std::vector<Overlap>> overlap_shape(ShapeRef shape, const Transform &transform,
                                               const QueryFilter &filter = {},
                                               std::vector<Overlap> storage = {}) const {
        return list_sized(std::move(storage), tactus_overlap_shape, handle_, shape.id, transform, &filter);
    }
    Result<ClosestPoint> find_closest_point(Position point, float max_distance, const QueryFilter &filter = {}) const {
        return get_sized<ClosestPoint>(tactus_find_closest_point, handle_, point, max_distance, &filter);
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
