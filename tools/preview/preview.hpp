// Draws an asset on the desktop, through the same library calls as a device.
#pragma once

#include "source/scene.hpp"
#include <daub/asset.hpp>
#include <daub/surface.hpp>

#include <cstdint>
#include <functional>
#include <optional>

namespace daub::preview {

/// In all frames together.
inline constexpr std::int64_t max_pixels = std::int64_t{1} << 27;

enum class DebugView : std::uint8_t { none, order, overdraw, wireframe };

/// Angles are in degrees and places in the source's units. With no orbit, eye or target, one of the asset's
/// cameras serves.
struct Viewpoint {
    std::string camera{};              ///< Its name, or its number from 0.
    std::optional<glm::dvec2> orbit{}; ///< Round from +Z towards +X, and up.
    std::optional<glm::dvec3> eye{};
    std::optional<glm::dvec3> target{}; ///< If not the middle of the model.
    std::optional<double> field_of_view{};
    double zoom = 1;
};

struct Settings {
    Size size{320, 240};
    double seconds = 0; ///< Of the first frame, in the clip.
    int frames = 1;
    double frames_per_second = 30;
    std::optional<double> ambient{}; ///< In place of the asset's.
    /// With none, a pixel is as transparent as what covers it.
    std::optional<Colour> background{};

    std::optional<Encoding> encoding{}; ///< If not the asset's.
    std::optional<Palette> palette{};   ///< For indexed8, in place of the asset's.
    int band_rows = 0;                  ///< 0 paints whole frames.
    bool dither = false;
    std::optional<source::Fog> fog{};        ///< In place of the asset's, in the source's units.
    std::optional<std::uint32_t> patterns{}; ///< In place of the asset's.
    std::size_t clip = 0;
    std::size_t detail = 0; ///< How many levels coarser meshes are, where they have so many.
    DebugView debug = DebugView::none;
    Viewpoint viewpoint{};
    bool turntable = false; ///< The eye goes once round the target over all the frames.
    std::string text{};     ///< For a font, in place of a sample.
};

/// Throws std::runtime_error with one line if the size or the number of frames is out of range.
void check(const Settings& settings);

/// The frames, stacked top to bottom. Throws as check does, or if something cannot be drawn.
source::Image draw(Asset asset, const Settings& settings, const std::function<void(double)>& progress = {});

/// That of an image, and otherwise the default.
Size natural_size(Asset asset);

} // namespace daub::preview
