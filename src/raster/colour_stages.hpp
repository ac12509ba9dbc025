// Stages that work on a display's colours.
#pragma once

#include "raster/texel_stages.hpp"

namespace daub::raster::stages {

template <Encoding To>
using Working = typename Display<To>::Pixel;

/// The paint's one colour.
template <Encoding To>
void solid(Program& program, const Step& step) {
    const std::uint32_t colour = Display<To>::load(program.pixel);
    for (const Piece& piece : program.pieces()) {
        if constexpr (sizeof(Working<To>) == 2) {
            loops::fill_short(program.at<std::uint16_t>(step.out, piece), piece.count, colour * 0x10001U);
        } else {
            std::fill_n(program.at<std::uint32_t>(step.out, piece), piece.count, colour);
        }
    }
}

/// Red, green and blue from the step's slot on, each kept in range.
struct Channels {
    [[gnu::always_inline]] Channels(const Program& program, const Step& step, const Piece& piece)
        : red{held<5>(program.ramp(step.slot, piece), piece.count)}, green{held<6>(
                                                                         program.ramp(step.slot + 1U, piece),
                                                                         piece.count)},
          blue{held<5>(program.ramp(step.slot + 2U, piece), piece.count)} {}

    /// As a display's tint takes them, and never more than 1.
    [[gnu::always_inline]] [[nodiscard]] Channels factors() const {
        const auto scaled = [](Ramp ramp, std::int32_t half_level, std::int32_t scale) {
            return Ramp{(ramp.at - half_level) * scale, ramp.step * scale};
        };
        Channels all = *this;
        all.red = scaled(red, 1024, 264), all.green = scaled(green, 512, 260),
        all.blue = scaled(blue, 1024, 264);
        all.green = {all.green.at / 32, all.green.step / 32};
        return all;
    }

    Ramp red;
    Ramp green;
    Ramp blue;
};

template <Encoding To, bool Dithered>
void gouraud(Program& program, const Step& step) {
    const Display<To> display{*program.surface};
    produce<Working<To>>(program, step, [&] [[gnu::always_inline]] (const Piece& piece) {
        return [display, at = Channels{program, step, piece},
                dither = Dither<Dithered>{piece}] [[gnu::always_inline]] () mutable {
            return display.from_values(advance(at.red.at, at.red.step), advance(at.green.at, at.green.step),
                                       advance(at.blue.at, at.blue.step), dither.next_nudge());
        };
    });
}

/// From texels in another encoding than the one that the display works in.
template <Encoding To, Encoding From>
void recode(Program& program, const Step& step) {
    map<std::uint16_t, Working<To>>(
        program, step, [display = Display<To>{*program.surface}](const Piece& /*piece*/) {
            return [display] [[gnu::always_inline]] (std::uint32_t texel) {
                if constexpr (From == Encoding::bgr555) {
                    texel = (texel & 31U) << 11 | (texel & 0x3E0U) << 1 | (texel >> 4 & 0x20U) |
                            (texel >> 10 & 31U);
                }
                return display.from_rgb565(From == Encoding::rgb565_swapped ? swap_bytes(texel) : texel);
            };
        });
}

template <Encoding To, bool Dithered>
void tint(Program& program, const Step& step) {
    const Display<To> display{*program.surface};
    for (const Piece& piece : program.pieces()) {
        const auto* in = program.at<const Working<To>>(step.in, piece);
        auto* out = program.at<Working<To>>(step.out, piece);
        Channels by = Channels{program, step, piece}.factors();
        Dither<Dithered> dither{piece};
        if constexpr (!Dithered && loops::has_effect_loops &&
                      std::is_base_of_v<PackedColours<Encoding::rgb565>, Display<To>>) {
            loops::tint_pixels(in, out, piece.count, by.red, by.green, by.blue);
        } else {
            write_pixels(out, piece.count, [&] [[gnu::always_inline]] {
                return display.tint(*in++, advance(by.red.at, by.red.step),
                                    advance(by.green.at, by.green.step), advance(by.blue.at, by.blue.step),
                                    dither.next_nudge());
            });
        }
    }
}

/// Writes the weighed inputs of a piece. one(pixel, under, weight) gives a pixel, and pair(...) two that
/// share a weight, which neighbours mostly do unless the weights are `Rough`.
template <Encoding To, bool Rough>
[[gnu::always_inline]] inline void weigh_piece(const Display<To>& display, Program& program, const Step& step,
                                               const Piece& piece, auto next_weight, auto one, auto pair) {
    using Pixel = Working<To>;
    const auto* in = program.at<const Pixel>(step.in, piece);
    const auto* under = program.at<const Pixel>(step.under, piece);
    auto* const out = program.at<Pixel>(step.out, piece);
    const auto next = [&] [[gnu::always_inline]] { return one(*in++, *under++, next_weight()); };
    if constexpr (Rough || !Display<To>::works_on_pairs) {
        write_pixels(out, piece.count, next);
    } else {
        for_each_pair(
            out, piece.count,
            [&] [[gnu::always_inline]] (Pixel * pixel) { *pixel = static_cast<Pixel>(next()); },
            [&] [[gnu::always_inline]] (Pixel * pixels) {
                const std::uint32_t own = word_at(in);
                const std::uint32_t below = word_at(under);
                const std::uint32_t first = next_weight();
                const std::uint32_t second = next_weight();
                std::uint32_t result = pair(display, own, below, first);
                if (first != second) [[unlikely]] {
                    result = (result & 0xFFFFU) | (pair(display, own, below, second) & 0xFFFF'0000U);
                }
                word_at(pixels) = result;
                in += 2, under += 2;
            });
    }
}

/// From black, or else from what is under the input, towards the input.
template <Encoding To, class Weight, bool FromBlack>
void weigh(Program& program, const Step& step) {
    const Display<To> display{*program.surface};
    for (const Piece& piece : program.pieces()) {
        Weight weight{program, step, piece};
        weigh_piece<To, Weight::is_rough>(
            display, program, step, piece, [&] [[gnu::always_inline]] { return weight.next(); },
            [&] [[gnu::always_inline]] (std::uint32_t own, std::uint32_t under, std::uint32_t share) {
                return FromBlack ? display.dim(own, share) : display.mix(under, own, share);
            },
            [] [[gnu::always_inline]] (const auto& colours, std::uint32_t own, std::uint32_t under,
                                       std::uint32_t share) {
                return colours.mix_pair(FromBlack ? 0 : under, own, share);
            });
    }
}

template <Encoding To, class Weight>
inline constexpr Step::Stage dim = weigh<To, Weight, true>;

template <Encoding To, class Weight>
inline constexpr Step::Stage mix = weigh<To, Weight, false>;

/// The parameter is the fog's colour. In indexed8 that is the one of the palette's fog table, if `Tabled`.
template <Encoding To, bool Dithered, bool Tabled = false>
void fog(Program& program, const Step& step) {
    const Display<To> display{*program.surface};
    const std::uint32_t colour = step.parameter;
    const Palette::FogTable* const table = Tabled ? program.surface->palette->fog : nullptr;
    const std::uint8_t* const curve = program.fog_curve;
    for (const Piece& piece : program.pieces()) {
        Ramp depth = program.ramp(step.slot, piece);
        Dither<Dithered> dither{piece};
        const auto paint = [&]<bool Rough> [[gnu::always_inline]] (std::bool_constant<Rough>,
                                                                   auto next_weight) {
            weigh_piece<To, Rough>(
                display, program, step, piece, next_weight,
                [&] [[gnu::always_inline]] (std::uint32_t own, std::uint32_t /*under*/,
                                            std::uint32_t weight) -> std::uint32_t {
                    return Tabled ? (*table)[weight][own & 255U]
                                  : display.mix(own, colour, weight, dither.last() >> 3);
                },
                [&] [[gnu::always_inline]] (const auto& colours, std::uint32_t own, std::uint32_t /*under*/,
                                            std::uint32_t weight) {
                    return colours.mix_pair(own, colour * 0x10001U, weight);
                });
        };
        const std::int32_t last = depth.at + depth.step * (piece.count - 1);
        const std::uint32_t first_weight = fog_weight(curve, depth.at);
        if (!Dithered && first_weight == fog_weight(curve, last)) {
            paint(std::false_type{}, [&] [[gnu::always_inline]] { return first_weight; });
        } else if (!Dithered &&
                   static_cast<std::uint32_t>(depth.at | last | (depth.step + fog_range / 2)) < fog_range) {
            paint(std::false_type{}, [&] [[gnu::always_inline]] {
                return curve[advance(depth.at, depth.step) >> fog_curve_shift];
            });
        } else {
            // A step of linear fog is a 32nd of its range, as a level is of a Value's.
            paint(std::true_type{}, [&] [[gnu::always_inline]] {
                return fog_weight(curve, advance(depth.at, depth.step) + dither.next_nudge());
            });
        }
    }
}

/// The input with what is under it.
template <Encoding To, class Operation>
void combine(Program& program, const Step& step) {
    using Pixel = Working<To>;
    const Display<To> display{*program.surface};
    for (const Piece& piece : program.pieces()) {
        const auto* in = program.at<const Pixel>(step.in, piece);
        const auto* under = program.at<const Pixel>(step.under, piece);
        auto* const out = program.at<Pixel>(step.out, piece);
        const auto next = [&] [[gnu::always_inline]] { return Operation::of(display, *in++, *under++); };
        if constexpr (Display<To>::works_on_pairs) {
            for_each_pair(
                out, piece.count,
                [&] [[gnu::always_inline]] (Pixel * pixel) { *pixel = static_cast<Pixel>(next()); },
                [&] [[gnu::always_inline]] (Pixel * pair) {
                    word_at(pair) = Operation::of(display, word_at(in), word_at(under));
                    in += 2, under += 2;
                });
        } else {
            write_pixels(out, piece.count, next);
        }
    }
}

/// The input where it has any opacity, and elsewhere what is under it.
template <Encoding To>
void mask(Program& program, const Step& step) {
    map<Working<To>>(program, step, [&] [[gnu::always_inline]] (const Piece& piece) {
        return [under = program.at<const Working<To>>(step.under, piece),
                opacity = program.at<const std::uint16_t>(Lane::opacity, piece)] [[gnu::always_inline]] (
                   std::uint32_t pixel) mutable {
            const std::uint32_t old = *under++;
            return *opacity++ != 0 ? pixel : old;
        };
    });
}

/// Swaps the bytes of each pixel, two pixels at a time. For rgb565_swapped it does the work of recode, load
/// and store.
inline void swap_pairs(Program& program, const Step& step) {
    const std::uint32_t low_bytes = opaque(0x00FF'00FFU);
    for (const Piece& piece : program.pieces()) {
        const auto* in = program.at<const std::uint16_t>(step.in, piece);
        for_each_pair(
            program.at<std::uint16_t>(step.out, piece), piece.count,
            [&] [[gnu::always_inline]] (std::uint16_t * pixel) {
                *pixel = static_cast<std::uint16_t>(swap_bytes(*in++));
            },
            [&] [[gnu::always_inline]] (std::uint16_t * pair) {
                const std::uint32_t own = word_at(std::exchange(in, in + 2));
                word_at(pair) = (own & low_bytes) << 8 | (own >> 8 & low_bytes);
            });
    }
}

/// These two are for indexed8.
template <Encoding To>
void load(Program& program, const Step& step) {
    map<PixelOf<To>, Working<To>>(program, step, [](const Piece& /*piece*/) {
        return [] [[gnu::always_inline]] (std::uint32_t stored) { return Display<To>::load(stored); };
    });
}

template <Encoding To>
void store(Program& program, const Step& step) {
    const Display<To> display{*program.surface};
    for (const Piece& piece : program.pieces()) {
        const auto* in = program.at<const Working<To>>(step.in, piece);
        display.write(static_cast<PixelOf<To>*>(piece.pixels), piece.count,
                      [&] [[gnu::always_inline]] { return Display<To>::store(*in++); });
    }
}

} // namespace daub::raster::stages
