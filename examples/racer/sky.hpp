#pragma once

#include <daub/camera.hpp>

namespace racer {

/// What the distance fades into.
inline constexpr daub::Colour haze = daub::Colour::hex(0xF4DCC4);

/// `share` is of `b`, in 256ths.
constexpr daub::Colour mix(daub::Colour a, daub::Colour b, int share) {
    const auto channel = [share](int from, int to) {
        return static_cast<std::uint8_t>(from + ((to - from) * share >> 8));
    };
    return {channel(a.red, b.red), channel(a.green, b.green), channel(a.blue, b.blue)};
}

/// Paints bands from the top of the picture down to where the ground is sure to begin. The camera must not
/// roll.
void paint_sky(const daub::Surface& screen, const daub::Camera& camera, bool fine);

} // namespace racer
