// Where stages get a number for each pixel of a piece. Each is made for one piece, and next() gives them in
// turn.
// They are rough if neighbours are likely to differ.
#pragma once

#include "raster/colours.hpp"
#include "raster/packings.hpp"
#include "raster/program.hpp"

namespace daub::raster::stages {

/// Ordered thresholds, or none.
template <bool Dithered>
class Dither {
public:
    explicit Dither(const Piece& piece) : thresholds_{piece.dither} {}

    /// From 0 to 255.
    [[gnu::always_inline]] std::uint32_t next() {
        if constexpr (Dithered) {
            thresholds_ = std::rotr(thresholds_, 8);
        }
        return last();
    }

    [[gnu::always_inline]] [[nodiscard]] std::uint32_t last() const {
        return Dithered ? thresholds_ >> 24 : 128;
    }

    [[gnu::always_inline]] std::int32_t next_nudge() { return static_cast<std::int32_t>(next() << 3) - 1024; }

private:
    std::uint32_t thresholds_;
};

/// A level's ramp with its ends kept between none and full, past which rounding may have taken them.
template <int Bits>
[[gnu::always_inline]] inline Ramp held(Ramp ramp, std::int32_t count) {
    constexpr std::int32_t least = 1 << (15 - Bits);
    constexpr std::int32_t most = (1 << 16) - least;
    const std::int32_t first = smaller(larger(ramp.at, least), most);
    const std::int32_t last = first + ramp.step * (count - 1);
    if (last < least || last > most) [[unlikely]] {
        return {first, ((last < least ? least : most) - first) / (count - 1)};
    }
    return {first, ramp.step};
}

/// The step's parameter.
class Constant {
public:
    static constexpr bool is_rough = false;

    Constant(Program& /*program*/, const Step& step, const Piece& /*piece*/) : weight_{step.parameter} {}

    [[gnu::always_inline]] [[nodiscard]] std::uint32_t next() const { return weight_; }

private:
    std::uint32_t weight_;
};

/// The weight of each entry of the opacity lane.
class Opacity {
public:
    static constexpr bool is_rough = true;

    Opacity(Program& program, const Step& /*step*/, const Piece& piece)
        : next_{program.at<std::uint16_t>(Lane::opacity, piece)} {}

    [[gnu::always_inline]] std::uint32_t next() { return weight_of(*next_++); }

private:
    const std::uint16_t* next_;
};

/// The level in the step's slot, from 0 to `Most`, which is 31 or 32.
template <std::int32_t Most, bool Dithered = false>
class Level {
public:
    static constexpr bool is_rough = Dithered;

    [[gnu::always_inline]] Level(Program& program, const Step& step, const Piece& piece)
        : ramp_{program.ramp(step.slot, piece)}, dither_{piece} {
        if constexpr (Dithered) {
            ramp_ = held<5>(ramp_, piece.count);
        }
        ramp_ = {ramp_.at * (Most + 1) - (Dithered ? 0x8000 : 0), ramp_.step * (Most + 1)};
    }

    [[gnu::always_inline]] std::uint32_t next() {
        return (static_cast<std::uint32_t>(advance(ramp_.at, ramp_.step)) +
                (Dithered ? dither_.next() << 8 : 0)) >>
               16;
    }

private:
    Ramp ramp_;
    Dither<Dithered> dither_;
};

/// One of two weights, by the level in the slot. From the top, the parameter has 16 bits of threshold, and a
/// byte each for the weights above and below it.
class TwoTone {
public:
    static constexpr bool is_rough = false;

    TwoTone(Program& program, const Step& step, const Piece& piece)
        : above_{program.ramp(step.slot, piece)}, high_{step.parameter >> 8 & 255U}, low_{step.parameter &
                                                                                          255U} {
        above_.at -= static_cast<std::int32_t>(step.parameter >> 16);
    }

    [[gnu::always_inline]] std::uint32_t next() { return advance(above_.at, above_.step) > 0 ? high_ : low_; }

private:
    Ramp above_;
    std::uint32_t high_;
    std::uint32_t low_;
};

} // namespace daub::raster::stages
