// A look that has no shader of its own is painted in stages. Each stage is one short loop that passes over a
// chunk of runs, from one small buffer to another, so that effects combine with no loop for each combination.
#pragma once

#include "raster/format.hpp"

namespace daub::raster {

/// Where a stage reads or writes.
enum class Lane : std::uint8_t {
    colour,
    extra,   ///< A second texture, or what lies under the polygon.
    opacity, ///< From 0 to 255, in halfwords.
    texels,  ///< On their way to a lane of 32-bit colours.
    surface,
};

/// A level of a texture of any shape.
struct Layer : Texels {
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    std::uint8_t clamps = 0;
};

template <int Bits>
[[gnu::always_inline]] inline std::uint32_t texel_at(const void* texels, std::uint32_t index) {
    if constexpr (Bits == 16) {
        return static_cast<const std::uint16_t*>(texels)[index];
    } else if constexpr (Bits == 8) {
        return static_cast<const std::uint8_t*>(texels)[index];
    } else {
        const std::uint32_t pair = static_cast<const std::uint8_t*>(texels)[index >> 1];
        return (index & 1) != 0 ? pair >> 4 : pair & 15U;
    }
}

/// Part of a run.
struct Piece {
    void* pixels;
    const std::int32_t* values; ///< At its first pixel. Their steps follow them.
    std::int32_t count;
    std::int32_t offset;  ///< In the lanes. It is odd if the first pixel is the second of an aligned pair.
    std::uint32_t dither; ///< A threshold from 0 to 255 in each byte, with the first pixel's lowest.
};

struct Step {
    using Stage = void (*)(Program& program, const Step& step);

    Stage stage;
    Lane in;
    Lane under;
    Lane out;
    std::uint8_t slot;       ///< The first of the values that it reads.
    const Layer* layer;      ///< For a stage that reads a texture.
    std::uint32_t parameter; ///< As each stage says.
};

struct Program {
    static constexpr std::size_t lane_bytes = 328;

    [[nodiscard]] std::span<const Piece> pieces() const { return {piece_room.data(), piece_count}; }

    template <class Pixel>
    [[gnu::always_inline]] [[nodiscard]] Pixel* at(Lane lane, const Piece& piece) {
        return lane == Lane::surface
                   ? static_cast<Pixel*>(piece.pixels)
                   : reinterpret_cast<Pixel*>(lanes[static_cast<std::size_t>(lane)].data()) + piece.offset;
    }

    [[gnu::always_inline]] [[nodiscard]] Ramp ramp(std::size_t slot, const Piece& piece) const {
        return {piece.values[slot], piece.values[slot + value_count]};
    }

    const Surface* surface;
    std::size_t value_count;
    std::size_t piece_count;
    std::size_t step_count;
    std::uint32_t pixel;           ///< The paint's.
    const std::uint8_t* fog_curve; ///< What fog_weights gives.
    Point origin;                  ///< Of the surface in the whole display, which anchors the dither.
    std::array<Layer, 3> layers;   ///< The texture, its alphas and the sphere map.
    std::array<Piece, 16> piece_room;
    std::array<Step, 18> steps;
    alignas(8) std::array<std::array<std::byte, lane_bytes>, 4> lanes;
};

/// Sets the paint to run its program. It may take more values than it had, which must then be given as
/// levels.
void use_program(Paint& paint, Program& program);

/// A fog's coordinate is 0 at its near distance and this at its far one.
inline constexpr std::int32_t fog_range = 1 << 16;
inline constexpr int fog_curve_shift = 9;

/// The fog's weight for each coordinate >> fog_curve_shift from 0 to the far distance, inclusive.
const std::uint8_t* fog_weights(bool exponential);

[[gnu::always_inline]] inline std::uint32_t fog_weight(const std::uint8_t* curve, std::int32_t coordinate) {
    return curve[smaller(larger(coordinate >> fog_curve_shift, 0), fog_range >> fog_curve_shift)];
}

} // namespace daub::raster
