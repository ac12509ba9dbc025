#include "preview/preview.hpp"

#include <daub/model.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace daub::preview {
namespace {

constexpr std::size_t first_work_bytes = std::size_t{256} << 10;
constexpr std::size_t max_work_bytes = std::size_t{1} << 30;

/// Rounds as the converter rounds the times of keys, and saturates.
Fixed to_fixed(double value) {
    return detail::saturate(
        std::llround(std::ldexp(std::clamp(value, -32768.0, 32768.0), Fixed::fraction_bits)));
}

class Painter {
public:
    Painter(Asset asset, const Settings& settings)
        : settings_{settings}, memory_(Model::memory_bytes(asset)), model_{asset, memory_},
          work_(first_work_bytes) {
        if (settings.ambient) {
            model_.pass.light.ambient = to_fixed(*settings.ambient);
        }
        if (!has_own_background()) {
            model_.backdrop = {};
        }
    }

    void pose(double seconds) { model_.animate({model_.asset().clip(0)}, to_fixed(seconds)); }

    std::vector<std::uint16_t> paint(Colour background) {
        const Size size = settings_.size;
        std::vector<std::uint16_t> pixels(static_cast<std::size_t>(size.width * size.height));
        if (!has_own_background()) {
            model_.pass.background = background;
        }
        for (;;) {
            Renderer renderer{work_};
            model_.draw(renderer, size);
            const Report report = renderer.flush({pixels.data(), size.width, size.height, rgb565});
            if (report.complete()) {
                return pixels;
            }
            if (!report.out_of_memory) {
                throw std::runtime_error{"a mesh's transform is outside the renderer's range"};
            }
            if (work_.size() >= max_work_bytes) {
                throw std::runtime_error{"a frame needs more than 1 GiB of working memory"};
            }
            work_.resize(std::min(2 * std::max(work_.size(), report.work_bytes()), max_work_bytes));
        }
    }

private:
    /// The asset's own may have a picture, or change with time.
    [[nodiscard]] bool has_own_background() const {
        return settings_.background && settings_.background == model_.asset().background();
    }

    const Settings& settings_;
    std::vector<std::byte> memory_;
    Model model_;
    std::vector<std::byte> work_;
};

} // namespace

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

source::Image draw(Asset asset, const Settings& settings) {
    check(settings);
    source::Image image{"", settings.size.width, settings.size.height * settings.frames, {}};
    image.texels.reserve(static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height));
    Painter painter{asset, settings};
    for (int frame = 0; frame < settings.frames; ++frame) {
        painter.pose(settings.seconds + frame / settings.frames_per_second);
        const std::vector<std::uint16_t> pixels = painter.paint(settings.background.value_or(black));
        // RGB565 has no alpha, but a pixel that changes with the background is not covered.
        const std::vector<std::uint16_t> others = settings.background ? pixels : painter.paint(white);
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            const Colour colour = Colour::from_rgb565(pixels[i]);
            const std::uint8_t alpha = pixels[i] == others[i] ? 255 : 0;
            image.texels.push_back({colour.red, colour.green, colour.blue, alpha});
        }
    }
    return image;
}

} // namespace daub::preview
