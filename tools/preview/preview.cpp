#include "preview/preview.hpp"

#include "compile/plain.hpp"
#include "preview/painter.hpp"

#include <algorithm>
#include <stdexcept>

namespace daub::preview {

void check(const Settings& settings) {
    const auto [width, height] = settings.size;
    if (std::min(width, height) < 1 || std::max(width, height) > max_picture_side) {
        throw std::runtime_error{"each side of the size must be from 1 to " +
                                 std::to_string(max_picture_side)};
    }
    if (settings.frames < 1 || std::int64_t{width} * height * settings.frames > max_pixels) {
        throw std::runtime_error{"the frames must hold from 1 to " + std::to_string(max_pixels) +
                                 " pixels in all"};
    }
}

source::Image draw(Asset asset, const Settings& settings, const std::function<void(double)>& progress) {
    check(settings);
    source::Image image{"", settings.size.width, settings.size.height * settings.frames, {}};
    image.texels.reserve(static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height));
    Painter painter{asset, settings};
    for (int frame = 0; frame < settings.frames; ++frame) {
        const double share = static_cast<double>(frame) / settings.frames;
        if (progress) {
            progress(share);
        }
        const source::Image picture = painter.paint(settings.seconds + frame / settings.frames_per_second,
                                                    settings.turntable ? 360 * share : 0);
        image.texels.insert(image.texels.end(), picture.texels.begin(), picture.texels.end());
    }
    return image;
}

Size natural_size(Asset asset) {
    if (compile::kind_of(asset) == compile::AssetKind::image) {
        return {asset.texture(0).shape.width, asset.texture(0).shape.height};
    }
    return Settings{}.size;
}

} // namespace daub::preview
