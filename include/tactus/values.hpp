// Vectors, ids and spans.
#pragma once

#include "enums.hpp"

#include <chrono>
#include <cmath>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <iterator>

namespace tactus {

/// Any `std::chrono::duration` converts to this.
using Seconds = std::chrono::duration<double>;

struct Vec3 {
    using C = TactusVec3;
    float x = 0, y = 0, z = 0;
};

struct Position {
    using C = TactusPosition;
    double x = 0, y = 0, z = 0;
};

struct Quat {
    using C = TactusQuat;
    float x = 0, y = 0, z = 0, w = 1;

    /// `axis` has a length of 1.
    static Quat from_axis_angle(Vec3 axis, float radians) {
        const float sine = std::sin(radians / 2);
        return {axis.x * sine, axis.y * sine, axis.z * sine, std::cos(radians / 2)};
    }
};

struct Transform {
    using C = TactusTransform;
    Position position;
    Quat rotation;

    constexpr Transform() = default;
    constexpr Transform(Position at, Quat turn = {}) : position(at), rotation(turn) {}
};

struct Matrix {
    using C = TactusMatrix;
    float m[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
};

struct Material {
    using C = TactusMaterial;
    float friction = 0, restitution = 0;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
constexpr Vec3 operator*(float scale, Vec3 a) { return a * scale; }
constexpr Vec3 operator/(Vec3 a, float divisor) { return {a.x / divisor, a.y / divisor, a.z / divisor}; }
constexpr Vec3 &operator+=(Vec3 &a, Vec3 b) { return a = a + b; }
constexpr Vec3 &operator-=(Vec3 &a, Vec3 b) { return a = a - b; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }

constexpr Position operator+(Position a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Position operator-(Position a, Vec3 b) { return a + -b; }
/// Subtracts in double precision, so it is exact for near places far from the origin.
constexpr Vec3 operator-(Position a, Position b) {
    return {static_cast<float>(a.x - b.x), static_cast<float>(a.y - b.y), static_cast<float>(a.z - b.z)};
}

constexpr Vec3 operator*(Quat q, Vec3 v) {
    const Vec3 axis{q.x, q.y, q.z}, twice = 2 * cross(axis, v);
    return v + q.w * twice + cross(axis, twice);
}
/// Turns by `b`, then by `a`.
constexpr Quat operator*(Quat a, Quat b) {
    const Vec3 u{a.x, a.y, a.z}, v{b.x, b.y, b.z}, axis = a.w * v + b.w * u + cross(u, v);
    return {axis.x, axis.y, axis.z, a.w * b.w - dot(u, v)};
}
/// Takes a point from the frame to the world.
constexpr Position operator*(const Transform &frame, Vec3 point) { return frame.position + frame.rotation * point; }
/// Takes a pose from the frame to the world.
constexpr Transform operator*(const Transform &frame, const Transform &local) {
    return {frame * (local.position - Position{}), frame.rotation * local.rotation};
}

/// A `bool` as wide as the C structs have it.
class Flag {
public:
    constexpr Flag(bool value = false) : value_(value) {}
    constexpr operator bool() const { return value_ != 0; }

private:
    std::uint32_t value_;
};

/// Names an object without owning it. `{}` is "none", and `value` is the id in tactus.h.
template <class Kind> struct Id {
    using C = std::uint64_t;
    std::uint64_t value = 0;

    constexpr Id() = default;
    constexpr explicit Id(std::uint64_t id) : value(id) {}
    constexpr explicit operator bool() const { return value != 0; }
    friend constexpr bool operator==(Id a, Id b) { return a.value == b.value; }
    friend constexpr bool operator!=(Id a, Id b) { return a.value != b.value; }
    friend constexpr bool operator<(Id a, Id b) { return a.value < b.value; }
};

using BodyId = Id<struct BodyTag>;
using ClothId = Id<struct ClothTag>;
using ColliderId = Id<struct ColliderTag>;
using HookId = Id<struct HookTag>;
using JointId = Id<struct JointTag>;
using RagdollId = Id<struct RagdollTag>;
using ShapeId = Id<struct ShapeTag>;
using VehicleId = Id<struct VehicleTag>;

/// An array argument: a vector, an array, a `std::span`, a braced list, or `{pointer, count}`.
template <class T> class Span {
    template <class Pointer> using IfPointer = std::enable_if_t<std::is_pointer_v<Pointer> &&
        std::is_convertible_v<std::remove_pointer_t<Pointer> (*)[], T (*)[]>>;

public:
    constexpr Span() = default;
    // A template, so that `{0, 1}` is a list and not a null pointer.
    template <class Pointer, class = IfPointer<Pointer>>
    constexpr Span(Pointer items, std::size_t count) : data_(items), size_(count) {}
    template <class Items, class = IfPointer<decltype(std::data(std::declval<Items &>()))>>
    constexpr Span(Items &&items) : Span(std::data(items), std::size(items)) {}
    template <class Item = T, class = std::enable_if_t<std::is_const_v<Item>>>
    constexpr Span(const std::initializer_list<std::remove_const_t<T>> &items) : Span(items.begin(), items.size()) {}

    constexpr T *data() const { return data_; }
    constexpr std::size_t size() const { return size_; }

private:
    T *data_ = nullptr;
    std::size_t size_ = 0;
};

/// An array that a definition points at. Unlike a `Span`, it cannot be a temporary or a braced list, which would be
/// gone before the definition is used.
template <class T> struct LastingSpan : Span<const T> {
    template <class Items, class = std::enable_if_t<std::is_convertible_v<Items &, Span<const T>>>>
    constexpr LastingSpan(Items &items) : Span<const T>(items) {}
    template <class Pointer, class = std::enable_if_t<std::is_pointer_v<Pointer>>>
    constexpr LastingSpan(Pointer items, std::size_t count) : Span<const T>(items, count) {}
};

/// A saved solver or shape as an argument: a string, a vector or a span of any kind of byte, or `{pointer, size}`.
struct Bytes {
    const void *data;
    std::size_t size;

    constexpr Bytes(const void *first, std::size_t count) : data(first), size(count) {}
    template <class Items, class = std::enable_if_t<sizeof *std::data(std::declval<const Items &>()) == 1>>
    constexpr Bytes(const Items &items) : Bytes(std::size(items) > 0 ? std::data(items) : none, std::size(items)) {}

private:
    /// An empty vector may have no address, but is cut short like any other file.
    static constexpr const void *none = "";
};

} // namespace tactus

template <class Kind> struct std::hash<tactus::Id<Kind>> {
    std::size_t operator()(tactus::Id<Kind> id) const noexcept { return std::hash<std::uint64_t>()(id.value); }
};
