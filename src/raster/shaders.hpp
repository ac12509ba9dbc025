// A shader packs a pixel's values into a Cursor that one addition steps, and has a loop that paints a run of
// them. with_loop(paint, use) calls use(loop), and loop(pixels, count, cursor, step) paints at least one
// pixel. Packing is linear, so steps and starting points are packed and combined in the same way.
#pragma once

#include "raster/loops.hpp"
#include "raster/polygon.hpp"

#include <type_traits>

namespace daub::raster {

/// A step taken `n` times, forwards or backwards.
constexpr TexelCursor times(TexelCursor step, std::int32_t n) {
    return step * static_cast<std::uint64_t>(n);
}

/// Two shifts of 32 bits cost less than one of 64.
[[gnu::always_inline]] constexpr TexelCursor pack_texel(std::int32_t u, std::int32_t v) {
    return std::uint64_t{static_cast<std::uint32_t>((u << 10) + (v >> 16))} << 32 |
           static_cast<std::uint32_t>(v << 16);
}

/// Calls paint(sampler). The usual widths get a loop each if the processor gains by it.
template <class Texel, class Paint>
[[gnu::always_inline]] inline void with_sampler(const Texture& texture, Paint paint) {
    const auto with_width =
        [&]<int WidthBits> [[gnu::always_inline]] (std::integral_constant<int, WidthBits>) {
            using Rotation = std::integral_constant<int, Sampler<Texel>::rotation_for(WidthBits)>;
            return texture.width_bits == WidthBits && (paint(Sampler<Texel, Rotation>{texture, {}}), true);
        };
    if constexpr (loops::prefers_constant_rotation) {
        if (with_width(std::integral_constant<int, 6>{}) || with_width(std::integral_constant<int, 7>{}) ||
            with_width(std::integral_constant<int, 5>{}) || with_width(std::integral_constant<int, 8>{})) {
            return;
        }
    }
    paint(Sampler<Texel>{texture});
}

struct GouraudShader {
    static constexpr std::int32_t shortest_stretch = 12;
    static constexpr std::size_t value_count = 3;

    struct Cursor {
        std::uint32_t blue_red;
        std::uint32_t green;

        friend Cursor operator+(Cursor a, Cursor b) { return {a.blue_red + b.blue_red, a.green + b.green}; }
        friend Cursor operator*(Cursor a, std::uint32_t n) { return {a.blue_red * n, a.green * n}; }
        friend Cursor times(Cursor a, std::int32_t n) { return a * static_cast<std::uint32_t>(n); }

        [[nodiscard]] std::uint32_t pixel() const {
            return (blue_red & 0xF800U) | blue_red >> 27 | green >> 26 << 5;
        }
    };

    static Cursor pack(const std::int32_t* values) {
        return {static_cast<std::uint32_t>((values[2] << 16) + values[0]),
                static_cast<std::uint32_t>(values[1] << 16)};
    }

    /// A gentle gradient is one colour for long stretches, and those can be filled.
    [[gnu::noinline]] static std::int32_t fill_stretches(std::uint16_t* pixels, std::int32_t count,
                                                         Cursor cursor, const Cursor& step) {
        std::int32_t done = 0;
        for (std::int32_t length = count; length >= shortest_stretch;) {
            if ((cursor + step * static_cast<std::uint32_t>(length - 1)).pixel() != cursor.pixel()) {
                length >>= 1;
                continue;
            }
            loops::fill_long(pixels + done, length, cursor.pixel() * 0x10001U);
            cursor = cursor + step * static_cast<std::uint32_t>(length);
            done += length;
            length = count - done;
        }
        return done;
    }

    template <class Use>
    [[gnu::always_inline]] static void with_loop(const Paint& /*paint*/, Use use) {
        use([] [[gnu::always_inline]] (std::uint16_t * pixels, std::int32_t count, Cursor cursor,
                                       Cursor step) {
            if (count >= 2 * shortest_stretch) [[unlikely]] {
                const std::int32_t done = fill_stretches(pixels, count, cursor, Cursor{step});
                if (done == count) {
                    return;
                }
                pixels += done;
                count -= done;
                cursor = cursor + step * static_cast<std::uint32_t>(done);
            }
            const auto next = [&] {
                *pixels++ = static_cast<std::uint16_t>(cursor.pixel());
                cursor = cursor + step;
            };
            if ((count & 1) != 0) {
                next();
            }
            for (count >>= 1; count != 0; --count) {
                next();
                next();
            }
        });
    }
};

struct TexturedShader {
    static constexpr std::size_t value_count = 2;
    using Cursor = TexelCursor;

    static Cursor pack(const std::int32_t* values) { return pack_texel(values[0], values[1]); }

    template <class Use>
    [[gnu::always_inline]] static void with_loop(const Paint& paint, Use use) {
        with_sampler<std::uint16_t>(paint.texture, [&] [[gnu::always_inline]] (const auto sample) {
            use([sample] [[gnu::always_inline]] (std::uint16_t * pixels, std::int32_t count, Cursor cursor,
                                                 Cursor step) {
                loops::copy_texels(pixels, count, cursor, step, sample);
            });
        });
    }
};

struct ShadedShader {
    static constexpr std::size_t value_count = 3;
    using Cursor = TexelCursor;

    static Cursor pack(const std::int32_t* values) {
        return pack_texel(values[0], values[1]) + static_cast<std::uint64_t>(values[2]);
    }

    template <class Use>
    [[gnu::always_inline]] static void with_loop(const Paint& paint, Use use) {
        with_sampler<std::uint8_t>(paint.texture, [&] [[gnu::always_inline]] (const auto sample) {
            use([sample, ramps = paint.texture.ramps] [[gnu::always_inline]] (
                    std::uint16_t * pixels, std::int32_t count, Cursor cursor, Cursor step) {
                loops::shade_texels(pixels, count, cursor, step, sample, ramps);
            });
        });
    }
};

struct TintedShader {
    static constexpr std::size_t value_count = 5;

    struct Cursor {
        TexelCursor texel;
        GouraudShader::Cursor tint;

        friend Cursor operator+(Cursor a, Cursor b) { return {a.texel + b.texel, a.tint + b.tint}; }
        friend Cursor operator*(Cursor a, std::uint32_t n) { return {a.texel * n, a.tint * n}; }
        friend Cursor times(Cursor a, std::int32_t n) {
            return {raster::times(a.texel, n), times(a.tint, n)};
        }
    };

    static Cursor pack(const std::int32_t* values) {
        return {pack_texel(values[0], values[1]), GouraudShader::pack(values + 2)};
    }

    static std::uint16_t tinted(std::uint32_t texel, GouraudShader::Cursor tint) {
        // 33 / 1024 and 65 / 4096 stand for 1 / 31 and 1 / 63.
        const std::uint32_t red = ((texel >> 11) * (tint.blue_red >> 11 & 31U) * 33 + 512) >> 10;
        const std::uint32_t green = ((texel >> 5 & 63U) * (tint.green >> 26) * 65 + 2048) >> 12;
        const std::uint32_t blue = ((texel & 31U) * (tint.blue_red >> 27) * 33 + 512) >> 10;
        return static_cast<std::uint16_t>(red << 11 | green << 5 | blue);
    }

    template <class Use>
    [[gnu::always_inline]] static void with_loop(const Paint& paint, Use use) {
        use([direct = Sampler<std::uint16_t>{paint.texture}, indexed = Sampler<std::uint8_t>{paint.texture},
             ramps = paint.texture.ramps] [[gnu::always_inline]] (std::uint16_t * pixels, std::int32_t count,
                                                                  Cursor cursor, Cursor step) {
            do {
                *pixels++ =
                    tinted(ramps != nullptr ? ramps[indexed(cursor.texel)].back() : direct(cursor.texel),
                           cursor.tint);
                cursor = cursor + step;
            } while (--count != 0);
        });
    }
};

} // namespace daub::raster
