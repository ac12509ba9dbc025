// A shader paints runs straight onto the surface in one loop. They serve the commonest looks, and stages all
// the rest. with_loop(surface, paint, use) calls use(loop), and loop(pixels, count, cursor, step) paints at
// least one pixel.
#pragma once

#include "raster/displays.hpp"
#include "raster/packings.hpp"

#include <type_traits>

namespace daub::raster {

/// Calls paint(sampler). The usual widths get a loop each if the processor gains by it.
template <class Texel, class Paint>
[[gnu::always_inline]] inline void with_sampler(const Texels& texture, Paint paint) {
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

/// A regular texture's 16-bit texels, in the display's own encoding.
struct DirectTexels {
    using Packing = TexelPacking;
    using Texel = std::uint16_t;

    explicit DirectTexels(const Texels& /*texture*/) {}

    [[gnu::always_inline]] static std::uint32_t colour(std::uint32_t texel, TexelCursor /*cursor*/) {
        return texel;
    }

    template <class Sample>
    [[gnu::always_inline]] static void copy(std::uint16_t* pixels, std::int32_t count, TexelCursor cursor,
                                            TexelCursor step, const Sample& sample) {
        loops::copy_texels(pixels, count, cursor, step, sample);
    }

    [[gnu::always_inline]] static void copy(const Sweep<std::uint16_t, TexelCursor>& sweep,
                                            const auto& sample) {
        loops::copy_rows(sweep, sample);
    }
};

/// Its 8-bit texels, through their ramps.
struct ShadedTexels {
    using Packing = ShadePacking;
    using Texel = std::uint8_t;

    explicit ShadedTexels(const Texels& texture) : ramps{texture.ramps} {}

    [[gnu::always_inline]] [[nodiscard]] std::uint32_t colour(std::uint32_t texel, TexelCursor cursor) const {
        return ramps[texel][cursor >> 11 & 31U];
    }

    template <class Sample>
    [[gnu::always_inline]] void copy(std::uint16_t* pixels, std::int32_t count, TexelCursor cursor,
                                     TexelCursor step, const Sample& sample) const {
        loops::shade_texels(pixels, count, cursor, step, sample, ramps);
    }

    [[gnu::always_inline]] void copy(const Sweep<std::uint16_t, TexelCursor>& sweep,
                                     const auto& sample) const {
        loops::shade_rows(sweep, sample, ramps);
    }

    const ShadeRamp* ramps;
};

template <Encoding To>
struct GouraudShader {
    using Pixel = PixelOf<To>;
    using Packing = ColourPacking;
    using Cursor = Packing::Cursor;

    static constexpr std::int32_t shortest_stretch = 12;

    [[gnu::always_inline]] static std::uint32_t pixel(const Display<To>& display, Cursor at) {
        return display.store(display.from_values(at.red(), at.green(), at.blue()));
    }

    /// A gentle gradient is one colour for long stretches, and those can be filled.
    [[gnu::noinline]] static std::int32_t fill_stretches(Display<To> display, Pixel* pixels,
                                                         std::int32_t count, Cursor cursor,
                                                         const Cursor& step) {
        std::int32_t done = 0;
        for (std::int32_t length = count; length >= shortest_stretch;) {
            const std::uint32_t first = pixel(display, cursor);
            if (pixel(display, cursor + step * static_cast<std::uint32_t>(length - 1)) != first) {
                length >>= 1;
                continue;
            }
            display.fill(pixels + done, length, first);
            cursor = cursor + step * static_cast<std::uint32_t>(length);
            done += length;
            length = count - done;
        }
        return done;
    }

    template <class Use>
    [[gnu::always_inline]] static void with_loop(const Surface& surface, const Paint& /*paint*/, Use use) {
        use([display = Display<To>{surface}] [[gnu::always_inline]] (Pixel * pixels, std::int32_t count,
                                                                     Cursor cursor, Cursor step) {
            // Between two colours that have the same index there may be one that has another.
            if (To != Encoding::indexed8 && count >= 2 * shortest_stretch) [[unlikely]] {
                const std::int32_t done = fill_stretches(display, pixels, count, cursor, Cursor{step});
                if (done == count) {
                    return;
                }
                pixels += done;
                count -= done;
                cursor = cursor + step * static_cast<std::uint32_t>(done);
            }
            display.write(pixels, count,
                          [&] [[gnu::always_inline]] { return pixel(display, advance(cursor, step)); });
        });
    }
};

template <Encoding To>
struct Doubled;

/// A shader that gives each pixel a texel. `Laying` has the loop, and says whether it is so short that a
/// constant rotation pays.
template <Encoding To, class Source, template <Encoding> class Laying>
struct TextureShader {
    using Pixel = PixelOf<To>;
    using Packing = typename Source::Packing;
    using Texel = typename Source::Texel;

    static constexpr bool is_doubled = std::is_same_v<Laying<To>, Doubled<To>>;

    template <class Use>
    [[gnu::always_inline]] static void with_loop(const Surface& surface, const Paint& paint, Use use) {
        const auto with = [&] [[gnu::always_inline]] (const auto sample) {
            use([laying = Laying<To>{surface, paint}, source = Source{paint.texture},
                 sample] [[gnu::always_inline]] (Pixel * pixels, std::int32_t count, TexelCursor cursor,
                                                 TexelCursor step) {
                laying(source, sample, pixels, count, cursor, step);
            });
        };
        if constexpr (Laying<To>::is_short) {
            with_sampler<Texel>(paint.texture, with);
        } else {
            with(Sampler<Texel>{paint.texture});
        }
    }
};

/// Opaque texels on a 16-bit display can have a loop for all of a polygon's rows.
template <class Source>
[[gnu::always_inline]] inline bool sweep_texels(const Sweep<std::uint16_t, TexelCursor>& sweep,
                                                const Texels& texture) {
    bool is_done = false;
    with_sampler<typename Source::Texel>(texture, [&] [[gnu::always_inline]] (const auto sample) {
        if constexpr (loops::has_sweeps && !std::is_same_v<decltype(sample.rotation), int>) {
            Source{texture}.copy(sweep, sample);
            is_done = true;
        }
    });
    return is_done;
}

/// Gives the colour under the cursor, as the display stores it, and steps.
template <Encoding To, class Source, class Sample>
[[gnu::always_inline]] inline auto next_texel(const Source& source, const Sample& sample, TexelCursor& cursor,
                                              TexelCursor step) {
    return [&, step] [[gnu::always_inline]] {
        const TexelCursor at = advance(cursor, step);
        return Display<To>::store_texel(source.colour(sample(at), at));
    };
}

template <Encoding To, bool Doubles>
struct Solid {
    static constexpr bool is_short = sizeof(PixelOf<To>) == 2 && !Doubles;

    Solid(const Surface& surface, const Paint& paint)
        : display{surface}, shows_texels{To == Encoding::indexed8 && paint.value_count == 2 &&
                                         paint.shade >> 11 == shade_levels - 1 &&
                                         static_cast<const void*>(paint.texture.ramps) ==
                                             surface.palette->shades} {}

    template <class Source>
    [[gnu::always_inline]] void operator()(const Source& source, const auto& sample, PixelOf<To>* pixels,
                                           std::int32_t count, TexelCursor cursor, TexelCursor step) const {
        constexpr bool has_byte_loops = To == Encoding::indexed8 && std::is_same_v<Source, ShadedTexels>;
        if constexpr (is_short) {
            source.copy(pixels, count, cursor, step, sample);
        } else if constexpr (!Doubles && !has_byte_loops) {
            display.write(pixels, count, next_texel<To>(source, sample, cursor, step));
        } else {
            if (starts_mid_pair(pixels)) {
                display.put(pixels++, next_texel<To>(source, sample, cursor, step)());
                --count;
            }
            if ((count & 1) != 0) {
                TexelCursor last = add_times(cursor, step, --count);
                display.put(pixels + count, next_texel<To>(source, sample, last, step)());
            }
            if (count == 0) {
                return;
            }
            step *= Doubles ? 2 : 1;
            if constexpr (has_byte_loops) {
                auto* const pairs = reinterpret_cast<loops::BytePair*>(pixels);
                shows_texels
                    ? loops::copy_bytes<Doubles>(pairs, count >> 1, cursor, step, sample)
                    : loops::shade_bytes<Doubles>(pairs, count >> 1, cursor, step, sample, source.ramps);
            } else {
                const auto next = next_texel<To>(source, sample, cursor, step);
                for (const PixelOf<To>* const end = pixels + count; pixels != end; pixels += 2) {
                    const std::uint32_t pixel = next();
                    put_pair(pixels, pixel, pixel);
                }
            }
        }
    }

    Display<To> display;
    /// Its texels are the palette's indices, at full brightness.
    bool shows_texels;
};

template <Encoding To>
struct Opaque : Solid<To, false> {
    using Solid<To, false>::Solid;
};

/// One texel for each aligned pair of pixels.
template <Encoding To>
struct Doubled : Solid<To, true> {
    using Solid<To, true>::Solid;
};

template <Encoding To>
struct Keyed {
    static constexpr bool is_short = false;

    Keyed(const Surface& surface, const Paint& paint) : display{surface}, key{paint.texture.key} {}

    template <class Source>
    [[gnu::always_inline]] void operator()(const Source& source, const auto& sample, PixelOf<To>* pixels,
                                           std::int32_t count, TexelCursor cursor, TexelCursor step) const {
        const auto lay = [&] [[gnu::always_inline]] (std::uint32_t texel, TexelCursor at,
                                                     PixelOf<To> * pixel) {
            const std::uint32_t colour = source.colour(texel, at);
            if (texel != key) {
                display.put(pixel, Display<To>::store_texel(colour));
            }
        };
        const auto one = [&] [[gnu::always_inline]] (PixelOf<To> * pixel) {
            const TexelCursor at = advance(cursor, step);
            lay(sample(at), at, pixel);
        };
        if constexpr (sizeof(PixelOf<To>) == 2 && std::is_same_v<Source, ShadedTexels>) {
            loops::shade_keyed_texels(pixels, count, cursor, step, sample, source.ramps, key);
        } else if constexpr (To == Encoding::indexed8) {
            // What shows through is written back, so that each pair is one store.
            const auto next = [&] [[gnu::always_inline]] (const std::uint8_t& under) -> std::uint32_t {
                const TexelCursor at = advance(cursor, step);
                const std::uint32_t texel = sample(at);
                return texel != key ? source.colour(texel, at) : under;
            };
            for_each_pair(pixels, count, one, [&] [[gnu::always_inline]] (std::uint8_t * pair) {
                const std::uint32_t first = next(pair[0]);
                put_pair(pair, first, next(pair[1]));
            });
        } else {
            if ((count & 1) != 0) {
                one(pixels++);
            }
            for (const PixelOf<To>* const end = pixels + (count & ~1); pixels != end; pixels += 2) {
                const TexelCursor first = advance(cursor, step);
                const TexelCursor second = advance(cursor, step);
                const std::uint32_t first_texel = sample(first);
                const std::uint32_t second_texel = sample(second);
                lay(first_texel, first, pixels);
                lay(second_texel, second, pixels + 1);
            }
        }
    }

    Display<To> display;
    std::uint32_t key;
};

/// For a display that works in place on pairs. `Operation` is one of those that take no weight.
template <class Operation>
struct Combining {
    template <Encoding To>
    struct With : Opaque<To> {
        using Opaque<To>::Opaque;

        [[gnu::always_inline]] void operator()(const auto& source, const auto& sample, std::uint16_t* pixels,
                                               std::int32_t count, TexelCursor cursor,
                                               TexelCursor step) const {
            const auto next = next_texel<To>(source, sample, cursor, step);
            const auto over = [&] [[gnu::always_inline]] (std::uint32_t colours, std::uint32_t under) {
                return Operation::of(this->display, colours, under);
            };
            const auto one = [&] [[gnu::always_inline]] (std::uint16_t * pixel) {
                *pixel = static_cast<std::uint16_t>(over(next(), *pixel));
            };
            if constexpr (loops::has_effect_loops && To == Encoding::rgb565 &&
                          std::is_same_v<Operation, Add> && sizeof sample(0) == 2) {
                if (starts_mid_pair(pixels)) {
                    one(pixels++);
                    --count;
                }
                if ((count & 1) != 0) {
                    pixels[count - 1] = static_cast<std::uint16_t>(over(
                        sample(cursor + step * static_cast<std::uint32_t>(count - 1)), pixels[count - 1]));
                }
                loops::add_texels(pixels, count >> 1, cursor, step, sample);
            } else {
                for_each_pair(pixels, count, one, [&] [[gnu::always_inline]] (std::uint16_t * pair) {
                    const std::uint32_t first = next();
                    const std::uint32_t second = next();
                    word_at(pair) = over(first | second << 16, word_at(pair));
                });
            }
        }
    };
};

/// By each texel's alpha, on a display that works in place.
template <Encoding To>
struct Translucent {
    static constexpr bool is_short = sizeof(PixelOf<To>) == 2;

    Translucent(const Surface& surface, const Paint& paint)
        : display{surface}, alphas{paint.texture.alphas} {}

    template <class Source>
    [[gnu::always_inline]] void operator()(const Source& source, const auto& sample, PixelOf<To>* pixels,
                                           std::int32_t count, TexelCursor cursor, TexelCursor step) const {
        if constexpr (loops::has_effect_loops && To == Encoding::rgb565 &&
                      std::is_same_v<Source, DirectTexels> &&
                      !std::is_same_v<decltype(sample.rotation), int>) {
            loops::mix_texels(pixels, count, cursor, step, sample, alphas);
        } else {
            const PixelOf<To>* under = pixels;
            write_pixels(pixels, count, [&] [[gnu::always_inline]] {
                const TexelCursor at = advance(cursor, step);
                const std::uint32_t alpha = alphas[sample.offset(at) / sizeof(typename Source::Texel)];
                const std::uint32_t colour = Display<To>::store_texel(source.colour(sample(at), at));
                return display.mix(*under++, colour, weight_of(alpha));
            });
        }
    }

    Display<To> display;
    const std::uint8_t* alphas;
};

} // namespace daub::raster
