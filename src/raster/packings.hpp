// A packing puts a pixel's values into a Cursor that one addition steps. It is linear, so steps and starting
// points are packed and combined in the same way.
#pragma once

#include "raster/loops.hpp"

namespace daub::raster {

/// A step taken `n` times, forwards or backwards.
constexpr TexelCursor times(TexelCursor step, std::int32_t n) {
    return step * static_cast<std::uint64_t>(n);
}

/// The cursor after `n` steps, which is not negative.
[[gnu::always_inline]] inline TexelCursor add_times(TexelCursor cursor, TexelCursor step, std::int32_t n) {
    return isa::multiply_add_long(step, static_cast<std::uint32_t>(n), cursor);
}

/// Takes a step, and gives the cursor as it was.
template <class Cursor>
[[gnu::always_inline]] inline Cursor advance(Cursor& cursor, Cursor step) {
    const Cursor before = cursor;
    cursor = cursor + step;
    return before;
}

/// Two shifts of 32 bits cost less than one of 64.
[[gnu::always_inline]] constexpr TexelCursor pack_texel(std::int32_t u, std::int32_t v) {
    return std::uint64_t{static_cast<std::uint32_t>((u << 10) + (v >> 16))} << 32 |
           static_cast<std::uint32_t>(v << 16);
}

/// Red, green and blue.
struct ColourPacking {
    static constexpr std::size_t value_count = 3;

    struct Cursor {
        std::uint32_t blue_red;
        std::uint32_t high_green;

        friend Cursor operator+(Cursor a, Cursor b) {
            return {a.blue_red + b.blue_red, a.high_green + b.high_green};
        }
        friend Cursor operator*(Cursor a, std::uint32_t n) { return {a.blue_red * n, a.high_green * n}; }
        friend Cursor times(Cursor a, std::int32_t n) { return a * static_cast<std::uint32_t>(n); }

        [[nodiscard]] std::int32_t red() const { return static_cast<std::int32_t>(blue_red & 0xFFFFU); }
        [[nodiscard]] std::int32_t green() const { return static_cast<std::int32_t>(high_green >> 16); }
        [[nodiscard]] std::int32_t blue() const { return static_cast<std::int32_t>(blue_red >> 16); }
    };

    static Cursor pack(const std::int32_t* values) {
        return {static_cast<std::uint32_t>((values[2] << 16) + values[0]),
                static_cast<std::uint32_t>(values[1] << 16)};
    }
};

/// u and v.
struct TexelPacking {
    static constexpr std::size_t value_count = 2;
    using Cursor = TexelCursor;

    static Cursor pack(const std::int32_t* values) { return pack_texel(values[0], values[1]); }
};

/// u, v and a shade.
struct ShadePacking {
    static constexpr std::size_t value_count = 3;
    using Cursor = TexelCursor;

    static Cursor pack(const std::int32_t* values) {
        return pack_texel(values[0], values[1]) + static_cast<std::uint64_t>(values[2]);
    }
};

} // namespace daub::raster
