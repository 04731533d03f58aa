// The constants that belong to no enum, and the operators of the enums that are bits.
#pragma once

#include "../tactus.h"

#include <cstdint>
#include <type_traits>

namespace tactus {

inline constexpr std::uint32_t no_bone = TACTUS_NO_BONE;
inline constexpr std::uint32_t no_material = TACTUS_NO_MATERIAL;

/// The version of these headers, in the form of `version()`.
inline constexpr std::uint32_t header_version =
    TACTUS_VERSION_MAJOR << 16 | TACTUS_VERSION_MINOR << 8 | TACTUS_VERSION_PATCH;

namespace detail {
template <class E> inline constexpr bool is_bits = false;
template <class E> using IfBits = std::enable_if_t<is_bits<E>>;
} // namespace detail

template <class E, class = detail::IfBits<E>> constexpr E operator|(E a, E b) {
    return static_cast<E>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}
template <class E, class = detail::IfBits<E>> constexpr E operator&(E a, E b) {
    return static_cast<E>(static_cast<std::uint32_t>(a) & static_cast<std::uint32_t>(b));
}
template <class E, class = detail::IfBits<E>> constexpr E operator^(E a, E b) {
    return static_cast<E>(static_cast<std::uint32_t>(a) ^ static_cast<std::uint32_t>(b));
}
/// For clearing bits with `&`. By itself it has bits that the library refuses.
template <class E, class = detail::IfBits<E>> constexpr E operator~(E a) {
    return static_cast<E>(~static_cast<std::uint32_t>(a));
}
template <class E, class = detail::IfBits<E>> constexpr E &operator|=(E &a, E b) { return a = a | b; }
template <class E, class = detail::IfBits<E>> constexpr E &operator&=(E &a, E b) { return a = a & b; }
template <class E, class = detail::IfBits<E>> constexpr E &operator^=(E &a, E b) { return a = a ^ b; }

} // namespace tactus
