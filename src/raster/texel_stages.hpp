// Stages that read textures. They write halfwords, whatever the display.
#pragma once

#include "raster/program.hpp"
#include "raster/shaders.hpp"
#include "raster/weights.hpp"

namespace daub::raster::stages {

/// start(piece) gives a function that gives each pixel of the step's output in turn.
template <class Pixel>
[[gnu::always_inline]] inline void produce(Program& program, const Step& step, auto start) {
    for (const Piece& piece : program.pieces()) {
        write_pixels(program.at<Pixel>(step.out, piece), piece.count, start(piece));
    }
}

/// The same with a function of each pixel of the step's input.
template <class In, class Out = In>
[[gnu::always_inline]] inline void map(Program& program, const Step& step, auto start) {
    produce<Out>(program, step, [&] [[gnu::always_inline]] (const Piece& piece) {
        return [in = program.at<const In>(step.in, piece),
                each = start(piece)] [[gnu::always_inline]] () mutable { return each(*in++); };
    });
}

/// A piece's cursor on a regular texture, and its step.
struct TexelRamp {
    [[gnu::always_inline]] TexelRamp(const Program& program, const Step& own, const Piece& piece) {
        const Ramp u = program.ramp(own.slot, piece);
        const Ramp v = program.ramp(own.slot + 1U, piece);
        cursor = pack_texel(u.at, v.at);
        step = pack_texel(u.step, v.step);
    }

    TexelCursor cursor;
    TexelCursor step;
};

/// The loops of the shaders. The parameter is the slot of a shade.
template <class Source>
void copy_regular(Program& program, const Step& step) {
    const Source source{*step.layer};
    with_sampler<typename Source::Texel>(*step.layer, [&] [[gnu::always_inline]] (const auto sample) {
        for (const Piece& piece : program.pieces()) {
            TexelRamp texel{program, step, piece};
            if constexpr (std::is_same_v<Source, ShadedTexels>) {
                const Ramp shade = program.ramp(step.parameter, piece);
                texel.cursor += static_cast<TexelCursor>(shade.at);
                texel.step += static_cast<TexelCursor>(shade.step);
            }
            source.copy(program.at<std::uint16_t>(step.out, piece), piece.count, texel.cursor, texel.step,
                        sample);
        }
    });
}

/// Texels as they are stored.
template <int Bits>
void fetch_regular(Program& program, const Step& step) {
    const Sampler<std::uint8_t> sample{*step.layer};
    produce<std::uint16_t>(program, step, [&] [[gnu::always_inline]] (const Piece& piece) {
        return [sample, texel = TexelRamp{program, step, piece}] [[gnu::always_inline]] () mutable {
            return texel_at<Bits>(sample.texels, sample.offset(advance(texel.cursor, texel.step)));
        };
    });
}

/// The first pixels of a ramp, over which it neither wraps nor meets a clamp.
struct Stretch {
    Ramp ramp; ///< Inside the texture.
    std::int32_t count;
};

/// `limit` is the length of the side, in the ramp's units.
[[gnu::noinline]] inline Stretch first_stretch(Ramp ramp, std::int32_t count, std::int32_t limit,
                                               bool clamps) {
    const std::uint32_t speed = detail::magnitude(ramp.step);
    const auto pixels_within = [&](std::uint32_t distance) {
        return distance >= std::uint64_t{speed} * static_cast<std::uint32_t>(count - 1)
                   ? count
                   : static_cast<std::int32_t>(distance / speed) + 1;
    };
    if (static_cast<std::uint32_t>(ramp.at) >= static_cast<std::uint32_t>(limit)) {
        const bool before = ramp.at < 0;
        if (clamps) {
            const auto outside = static_cast<std::uint32_t>(before ? ~ramp.at : ramp.at - limit);
            return {{before ? 0 : limit - 1, 0}, (ramp.step < 0) != before ? pixels_within(outside) : count};
        }
        ramp.at = before ? limit - 1 - ~ramp.at % limit : ramp.at % limit;
    }
    return {ramp, pixels_within(static_cast<std::uint32_t>(ramp.step < 0 ? ramp.at : limit - 1 - ramp.at))};
}

template <int Bits>
[[gnu::noinline]] void fetch_stretch(const Layer& layer, std::uint16_t* out, std::int32_t count,
                                     const Ramp& across, const Ramp& down) {
    write_pixels(out, count,
                 [texels = layer.texels, width = std::int32_t{layer.width}, u = across,
                  v = down] [[gnu::always_inline]] () mutable {
                     const std::int32_t index =
                         (advance(v.at, v.step) >> 16) * width + (advance(u.at, u.step) >> 16);
                     return texel_at<Bits>(texels, static_cast<std::uint32_t>(index));
                 });
}

/// The same from a texture of any size.
template <int Bits>
void fetch_any(Program& program, const Step& step) {
    const Layer& layer = *step.layer;
    for (const Piece& piece : program.pieces()) {
        auto* out = program.at<std::uint16_t>(step.out, piece);
        Ramp u = program.ramp(step.slot, piece);
        Ramp v = program.ramp(step.slot + 1U, piece);
        for (std::int32_t left = piece.count; left != 0;) {
            const Stretch across = first_stretch(u, left, layer.width << 16, (layer.clamps & 1) != 0);
            const Stretch down = first_stretch(v, across.count, layer.height << 16, (layer.clamps & 2) != 0);
            fetch_stretch<Bits>(layer, out, down.count, across.ramp, down.ramp);
            out += down.count;
            left -= down.count;
            u.at += u.step * down.count;
            v.at += v.step * down.count;
        }
    }
}

/// From indices to the colours of their ramps.
template <class Shade>
void look_up(Program& program, const Step& step) {
    map<std::uint16_t>(program, step, [&] [[gnu::always_inline]] (const Piece& piece) {
        return [ramps = step.layer->ramps, shade = Shade{program, step, piece}] [[gnu::always_inline]] (
                   std::uint32_t index) mutable { return ramps[index][shade.next() & 31U]; };
    });
}

/// From texels to opacities: none for the key, and otherwise the given weight's.
template <class Alpha>
void compare_with_key(Program& program, const Step& step) {
    map<std::uint16_t>(program, step, [&] [[gnu::always_inline]] (const Piece& piece) {
        return [key = std::uint32_t{step.layer->key},
                alpha = Alpha{program, step, piece}] [[gnu::always_inline]] (std::uint32_t texel) mutable {
            const std::uint32_t weight = alpha.next();
            return texel == key ? 0 : weight << 3;
        };
    });
}

/// Scales opacities.
template <class Alpha>
void fade(Program& program, const Step& step) {
    map<std::uint16_t>(program, step, [&] [[gnu::always_inline]] (const Piece& piece) {
        return [alpha = Alpha{program, step, piece}] [[gnu::always_inline]] (std::uint32_t opacity) mutable {
            return opacity * alpha.next() >> 5;
        };
    });
}

} // namespace daub::raster::stages
