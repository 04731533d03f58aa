// Turns typed arguments into those of the C functions, and their outputs into results. The compiler checks each call
// against its declaration in tactus.h.
#pragma once

#include "result.hpp"
#include "values.hpp"

#include <cstring>
#include <vector>

namespace tactus::detail {

/// The C type that has the layout of `T`.
template <class T, class = void> struct CTypeOf { using Type = T; };
template <class T> struct CTypeOf<T, std::void_t<typename T::C>> { using Type = typename T::C; };
template <class T> struct CTypeOf<T, std::enable_if_t<std::is_enum_v<T>>> { using Type = std::underlying_type_t<T>; };
template <> struct CTypeOf<Flag> { using Type = std::uint32_t; };
template <class Rep> struct CTypeOf<std::chrono::duration<Rep>> { using Type = Rep; };
template <class T> using CType = typename CTypeOf<T>::Type;

/// Indices that do not come in threes count as none, which the library refuses.
inline std::size_t count_triangles(Span<const std::uint32_t> indices) {
    return indices.size() % 3 == 0 ? indices.size() / 3 : 0;
}

/// Only the library reads or writes through a converted pointer.
template <class T> auto to_c(T value) {
    if constexpr (std::is_pointer_v<T>) {
        using Item = std::remove_pointer_t<T>;
        using CItem = CType<std::remove_const_t<Item>>;
        return reinterpret_cast<std::conditional_t<std::is_const_v<Item>, const CItem, CItem> *>(value);
    } else {
        CType<T> copy;
        static_assert(sizeof copy == sizeof value);
        std::memcpy(&copy, &value, sizeof copy);
        return copy;
    }
}

template <class Function, class... Args> Result<> call(Function function, Args... args) {
    return outcome(function(to_c(args)...));
}

/// For a function whose last argument is its output.
template <class T, class Function, class... Args> Result<T> get(Function function, Args... args) {
    std::conditional_t<std::is_same_v<T, bool>, Flag, T> value{};
    Result<> done = call(function, args..., &value);
    return {std::move(done), value};
}

/// For a function whose last arguments are its output and the size of that.
template <class T, class Function, class... Args> Result<T> get_sized(Function function, Args... args) {
    T value{};
    Result<> done = call(function, args..., &value, sizeof value);
    return {std::move(done), value};
}

/// Uses the room that `items` has, and grows it if that is too little. Another thread can lengthen the list between
/// the count and the copy, hence the loop.
template <class T, class Fill> Result<std::vector<T>> fill_list(std::vector<T> items, Fill fill) {
    std::size_t count = items.capacity() < 16 ? 16 : items.capacity();
    for (;;) {
        items.resize(count);
        TactusStatus status = fill(to_c(items.data()), items.size(), &count);
        if (status == TACTUS_OK) {
            items.resize(count);
            return items;
        }
        if (status == TACTUS_ERROR_BUFFER_TOO_SMALL) status = fill(nullptr, 0, &count);
        if (status != TACTUS_OK) return {outcome(status), {}};
        count += count / 4 + 1;
    }
}

/// For a function that ends in `items, capacity, count`.
template <class T, class Function, class... Args>
Result<std::vector<T>> list(std::vector<T> storage, Function function, Args... args) {
    return fill_list(std::move(storage), [&](CType<T> *items, std::size_t capacity, std::size_t *count) {
        return function(to_c(args)..., items, capacity, count);
    });
}

/// For a function that ends in `items, item_size, capacity, count`.
template <class T, class Function, class... Args>
Result<std::vector<T>> list_sized(std::vector<T> storage, Function function, Args... args) {
    return fill_list(std::move(storage), [&](CType<T> *items, std::size_t capacity, std::size_t *count) {
        return function(to_c(args)..., items, sizeof(T), capacity, count);
    });
}

/// `save(buffer, capacity, size)` gives a status. Each call is a whole save, so with enough room there is only one.
template <class Save> Result<std::vector<std::uint8_t>> saved_bytes(std::vector<std::uint8_t> storage, Save save) {
    if (storage.capacity() == 0) {
        std::size_t size = 0;
        if (const TactusStatus status = save(nullptr, 0, &size); status != TACTUS_OK) return {outcome(status), {}};
        storage.reserve(size);
    }
    return fill_list(std::move(storage), save);
}

} // namespace tactus::detail
