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

    /// As factors in which 1 is 2^24, and never more.
    [[gnu::always_inline]] [[nodiscard]] Channels factors() const {
        const auto scaled = [](Ramp ramp, std::int32_t half_level, std::int32_t scale) {
            return Ramp{(ramp.at - half_level) * scale, ramp.step * scale};
        };
        Channels all = *this;
        all.red = scaled(red, 1024, 264), all.green = scaled(green, 512, 260),
        all.blue = scaled(blue, 1024, 264);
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
    map<Working<To>>(program, step, [&] [[gnu::always_inline]] (const Piece& piece) {
        return [display, by = Channels{program, step, piece}.factors(),
                dither = Dither<Dithered>{piece}] [[gnu::always_inline]] (std::uint32_t pixel) mutable {
            return display.tint(pixel, advance(by.red.at, by.red.step), advance(by.green.at, by.green.step),
                                advance(by.blue.at, by.blue.step), dither.next_nudge());
        };
    });
}

template <Encoding To, class Weight>
void dim(Program& program, const Step& step) {
    const Display<To> display{*program.surface};
    map<Working<To>>(program, step, [&] [[gnu::always_inline]] (const Piece& piece) {
        return [display, weight = Weight{program, step, piece}] [[gnu::always_inline]] (
                   std::uint32_t pixel) mutable { return display.dim(pixel, weight.next()); };
    });
}

/// Mixes towards one colour. In indexed8 that is the one of the palette's fog table, if `Tabled`.
template <Encoding To, bool Tabled>
struct FogMixer {
    [[gnu::always_inline]] std::uint32_t operator()(std::uint32_t pixel, std::uint32_t weight,
                                                    std::uint32_t rounding) const {
        return Tabled ? (*table)[weight][pixel & 255U]
                      : display.mix(colour, pixel, full_weight - weight, rounding);
    }

    Display<To> display;
    std::uint32_t colour;
    const Palette::FogTable* table;
};

/// The parameter is the fog's colour.
template <Encoding To, bool Dithered, bool Tabled = false>
void fog(Program& program, const Step& step) {
    const FogMixer<To, Tabled> mix{Display<To>{*program.surface}, step.parameter,
                                   Tabled ? program.surface->palette->fog : nullptr};
    const std::uint8_t* const curve = program.fog_curve;
    for (const Piece& piece : program.pieces()) {
        const auto* in = program.at<const Working<To>>(step.in, piece);
        auto* const out = program.at<Working<To>>(step.out, piece);
        Ramp depth = program.ramp(step.slot, piece);
        Dither<Dithered> dither{piece};
        const std::uint32_t first = fog_weight(curve, depth.at);
        if (!Dithered && first == fog_weight(curve, depth.at + depth.step * (piece.count - 1))) {
            write_pixels(out, piece.count, [&] [[gnu::always_inline]] { return mix(*in++, first, 16); });
            continue;
        }
        write_pixels(out, piece.count, [&] [[gnu::always_inline]] {
            const std::uint32_t threshold = dither.next();
            // A step of linear fog is a 32nd of its range.
            const std::int32_t nudge = static_cast<std::int32_t>(threshold << 3) - 1024;
            return mix(*in++, fog_weight(curve, advance(depth.at, depth.step) + nudge), threshold >> 3);
        });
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
        if constexpr (Operation::takes_pairs && Display<To>::works_on_pairs) {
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

/// From what is under the input towards it.
template <Encoding To, class Weight>
void mix(Program& program, const Step& step) {
    const Display<To> display{*program.surface};
    map<Working<To>>(program, step, [&] [[gnu::always_inline]] (const Piece& piece) {
        return [display, under = program.at<const Working<To>>(step.under, piece),
                weight = Weight{program, step, piece}] [[gnu::always_inline]] (std::uint32_t pixel) mutable {
            return display.mix(*under++, pixel, weight.next());
        };
    });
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

/// These two are for a display that does not work in place.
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
