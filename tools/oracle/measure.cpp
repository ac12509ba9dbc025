#include "oracle/measure.hpp"

#include "oracle/draw.hpp"

#include <algorithm>
#include <stdexcept>

namespace daub::oracle {
namespace {

using Texel = std::array<std::uint8_t, 4>;

constexpr int samples_per_side = 4;
constexpr int tolerance = 20;
constexpr std::size_t colour_channels = 3;
constexpr Texel magenta{255, 0, 255, 255};

// Beyond an edge, the edge repeats.
auto& at(auto& image, int x, int y) {
    const auto column = static_cast<std::size_t>(std::clamp(x, 0, image.width - 1));
    const auto row = static_cast<std::size_t>(std::clamp(y, 0, image.height - 1));
    return image.texels[row * static_cast<std::size_t>(image.width) + column];
}

void widen(Texel& low, Texel& high, const Texel& lowest, const Texel& highest) {
    for (std::size_t c = 0; c < colour_channels; ++c) {
        low[c] = std::min(low[c], lowest[c]);
        high[c] = std::max(high[c], highest[c]);
    }
}

bool outside(const Texel& texel, const Texel& low, const Texel& high) {
    for (std::size_t c = 0; c < colour_channels; ++c) {
        if (texel[c] < low[c] - tolerance || texel[c] > high[c] + tolerance) {
            return true;
        }
    }
    return false;
}

bool is_wrong(const Texel& texel, const Bounds& bounds, int x, int y) {
    Texel low = at(bounds.low, x, y);
    Texel high = at(bounds.high, x, y);
    for (int row = y - 1; row <= y + 1; ++row) {
        for (int column = x - 1; column <= x + 1; ++column) {
            widen(low, high, at(bounds.low, column, row), at(bounds.high, column, row));
        }
    }
    return outside(texel, low, high);
}

// Along one axis: (1, 0) or (0, 1).
double unevenness(const std::vector<source::Image>& frames, int right, int down) {
    std::array<double, 2> steps{};
    std::array<double, 2> places{};
    for (const source::Image& frame : frames) {
        for (int y = 0; y + down < frame.height; ++y) {
            for (int x = 0; x + right < frame.width; ++x) {
                const auto parity = static_cast<std::size_t>(x * right + y * down) % 2;
                const Texel& next = at(frame, x + right, y + down);
                steps[parity] += outside(at(frame, x, y), next, next) ? 1 : 0;
                places[parity] += 1;
            }
        }
    }
    if (steps[0] + steps[1] == 0 || places[1] == 0) {
        return 0;
    }
    const double mean = (steps[0] + steps[1]) / (places[0] + places[1]);
    return std::abs(steps[0] / places[0] - steps[1] / places[1]) / (2 * mean);
}

} // namespace

Bounds draw_bounds(const source::Scene& scene, const View& view) {
    const source::Image centres = draw(scene, view);
    View fine_view = view;
    fine_view.width *= samples_per_side;
    fine_view.height *= samples_per_side;
    const source::Image fine = draw(scene, fine_view);

    Bounds bounds{centres, centres};
    for (int y = 0; y < fine.height; ++y) {
        for (int x = 0; x < fine.width; ++x) {
            const int column = x / samples_per_side;
            const int row = y / samples_per_side;
            widen(at(bounds.low, column, row), at(bounds.high, column, row), at(fine, x, y), at(fine, x, y));
        }
    }
    return bounds;
}

Score score(const source::Image& picture, const Bounds& bounds) {
    if (picture.width != bounds.low.width || picture.height != bounds.low.height) {
        throw std::runtime_error{"the picture and its bounds differ in size"};
    }
    Score result{0, picture};
    int wrong = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (is_wrong(at(picture, x, y), bounds, x, y)) {
                at(result.marked, x, y) = magenta;
                ++wrong;
            }
        }
    }
    result.wrong_percent = 100.0 * wrong / static_cast<double>(picture.texels.size());
    return result;
}

double doubling(const std::vector<source::Image>& frames) {
    return std::max(unevenness(frames, 1, 0), unevenness(frames, 0, 1));
}

} // namespace daub::oracle
