#pragma once

#include <daub/camera.hpp>
#include <daub/light.hpp>
#include <daub/surface.hpp>

#include <optional>
#include <span>

namespace daub {

/// Mixes a colour into each pixel by its distance along the view.
struct Fog {
    /// None up to `near_distance`, and nothing else from `far_distance` on.
    static constexpr Fog linear(Colour colour, Fixed near_distance, Fixed far_distance) {
        return {colour, false, near_distance, far_distance};
    }

    /// What is left of a face's own colour is e^(-density x distance).
    static constexpr Fog exponential(Colour colour, Fixed density) {
        return {colour, true, 0, density > 0 ? exponential_reach / density : Fixed::max()};
    }

    /// By this density x distance, under half a level of the face's colour is left.
    static constexpr Fixed exponential_reach = 4.25_fx;

    Colour colour;
    bool is_exponential = false;
    Fixed near_distance = 0;
    Fixed far_distance = 1;
};

/// What decides which of two meshes shows.
enum class Order : std::uint8_t {
    exact,     ///< Their depths, as with a Z-buffer.
    as_queued, ///< Each is painted whole over those queued before it in its layer, which is cheaper.
};

/// One camera's part of a frame. It is painted over all earlier passes.
struct Pass {
    Camera camera{};
    Light light{};
    /// If there are any, they take the place of `light`. They are copied.
    std::span<const Lamp> lamps{};
    std::optional<Fog> fog{};
    /// Where the camera's picture lies, if not on the whole panel. It may reach past the edges.
    std::optional<Rect> viewport{};
    /// Nothing outside it is touched.
    std::optional<Rect> clip{};
    /// Fills what nothing covers, in the viewport and the clip rectangle.
    std::optional<Colour> background{};
    /// Breaks up the steps of shade, colour and fog with a 4x4 pattern.
    bool dither = false;

    // Cheaper looks.

    Order order = Order::exact;
    /// One texel for each two pixels of a row, on opaque faces with no other effect. It is ignored if rows
    /// are an odd number of pixels apart.
    bool doubled_texels = false;
    /// A face that lies wholly beyond this distance along the view is painted in its mean colour, unless it
    /// is keyed or has texel alpha.
    std::optional<Fixed> flat_beyond{};
};

} // namespace daub
