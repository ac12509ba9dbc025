#pragma once

// Guarded framebuffers, and textures whose texels tell where they came from.

#include "math/support.hpp"

#include <daub/daub.hpp>

#include <array>
#include <numeric>
#include <vector>

namespace draw_test {

using namespace daub;
using math_test::nearest;
using math_test::Random;
using math_test::real;
using math_test::Real3;

inline constexpr Colour red{255, 0, 0};
inline constexpr Colour green{0, 255, 0};
inline constexpr Colour blue{0, 0, 255};
inline constexpr Colour yellow{255, 255, 0};
inline constexpr Colour pink{255, 0, 255};

/// Pixels that start as 0, with guard values above, below and in each row's padding.
class Picture {
public:
    explicit Picture(Size size, int padding = 3)
        : size_{size}, stride_{size.width + padding},
          pixels_(static_cast<std::size_t>(stride_ * (size.height + 2)), guard) {
        for_each([&](int x, int y) { pixels_[index(x, y)] = 0; });
    }

    Size size() const { return size_; }
    int area() const { return size_.width * size_.height; }
    std::uint16_t at(int x, int y) const { return pixels_[index(x, y)]; }
    std::uint16_t middle() const { return at(size_.width / 2, size_.height / 2); }

    Surface surface(const PixelFormatFor<std::uint16_t>& format = rgb565) {
        return {&pixels_[index(0, 0)], size_.width, size_.height, format, stride_};
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (int y = 0; y < size_.height; ++y)
            for (int x = 0; x < size_.width; ++x)
                visit(x, y);
    }

    template <class Test>
    int count_where(Test test) const {
        int count = 0;
        for_each([&](int x, int y) { count += test(x, y) ? 1 : 0; });
        return count;
    }

    int count(Colour colour) const {
        return count_where([&](int x, int y) { return at(x, y) == colour.to_rgb565(); });
    }

    /// For rgb565_overdraw.
    int count_painted(int times) const {
        return count_where([&](int x, int y) { return overdraw_count(at(x, y)) == times; });
    }

    int differences(const Picture& other) const {
        return count_where([&](int x, int y) { return at(x, y) != other.at(x, y); });
    }

    bool guards_are_intact() const {
        const int inside = count_where([&](int x, int y) { return at(x, y) == guard; });
        return std::ranges::count(pixels_, guard) - inside == std::ssize(pixels_) - area();
    }

private:
    static constexpr std::uint16_t guard = 0xA5C3;

    std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(std::ptrdiff_t{y + 1} * stride_ + x);
    }

    Size size_;
    int stride_;
    std::vector<std::uint16_t> pixels_;
};

/// Red, green and blue from 0 to 1.
using Shade = std::array<double, 3>;

inline Shade shade_of(Colour colour) {
    return {colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0};
}

inline Shade shade_of(std::uint16_t pixel) {
    return {(pixel >> 11) / 31.0, (pixel >> 5 & 63) / 63.0, (pixel & 31) / 31.0};
}

inline Shade product(const Shade& a, const Shade& b) {
    return {a[0] * b[0], a[1] * b[1], a[2] * b[2]};
}

/// The largest difference in any channel, in that channel's own levels.
inline double levels_off(std::uint16_t pixel, const Shade& expected) {
    const Shade actual = shade_of(pixel);
    return std::max({std::abs(actual[0] - expected[0]) * 31, std::abs(actual[1] - expected[1]) * 63,
                     std::abs(actual[2] - expected[2]) * 31});
}

inline Colour any_colour(Random& random) {
    return Colour::hex(random.bits());
}

inline int wrapped(double coordinate, int side) {
    return static_cast<int>(static_cast<std::int64_t>(std::floor(coordinate)) & (side - 1));
}

/// Owns a texture's texels, in blocks of just their size so that the sanitizers see any stray read.
class Texels {
public:
    /// Texel (x, y) is y x width + x.
    static Texels numbered(int width, int height) {
        Texels texels{width};
        texels.direct_.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
        std::iota(texels.direct_.begin(), texels.direct_.end(), std::uint16_t{0});
        return texels;
    }

    /// Texel (x, y) is palette[choose(x, y)].
    template <class Choose>
    static Texels painted(int side, bool indexed, const std::vector<Colour>& palette, Choose choose) {
        Texels texels{side};
        for (int i = 0; i < side * side; ++i) {
            const auto entry = static_cast<std::uint8_t>(choose(i % side, i / side));
            texels.indices_.push_back(entry);
            texels.direct_.push_back(palette[entry].to_rgb565());
        }
        for (const Colour colour : indexed ? palette : std::vector<Colour>{})
            texels.ramps_.push_back(shade_ramp(colour));
        return texels;
    }

    static Texels plain(bool indexed, Colour colour) {
        return painted(2, indexed, {colour}, [](int, int) { return 0; });
    }

    /// 32 texels square and pink, but for a green cell from cell_start to cell_end either way.
    static Texels atlas(bool indexed) {
        return painted(32, indexed, {pink, green}, [](int x, int y) { return x / 8 == 1 && y / 8 == 1; });
    }
    static constexpr Fixed cell_start = 0.25_fx;
    static constexpr Fixed cell_end = 0.5_fx;

    Texture texture() const {
        const auto width = static_cast<std::size_t>(width_);
        return (ramps_.empty() ? Texture::direct(direct_, width) : Texture::indexed(indices_, width, ramps_))
            .value_or(Texture{});
    }

private:
    explicit Texels(int width) : width_{width} {}

    int width_;
    std::vector<std::uint16_t> direct_;
    std::vector<std::uint8_t> indices_;
    std::vector<ShadeRamp> ramps_;
};

/// Pixels with any red, which the atlas's green cell never gives at any brightness.
inline int count_pink(const Picture& picture) {
    return picture.count_where([&](int x, int y) { return picture.at(x, y) >> 11 != 0; });
}

/// How far inside a convex polygon of either winding a point is, in its units; negative outside.
inline double depth_inside(std::span<const Vec2> corners, double x, double y) {
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (std::size_t from = corners.size() - 1, to = 0; to < corners.size(); from = to++) {
        const double dx = real(corners[to].x) - real(corners[from].x);
        const double dy = real(corners[to].y) - real(corners[from].y);
        const double height =
            (dx * (y - real(corners[from].y)) - dy * (x - real(corners[from].x))) / std::hypot(dx, dy);
        least = std::min(least, height);
        most = std::max(most, height);
    }
    return std::max(least, -most);
}

/// The corners of an upright rectangle, showing the texture from `first` to `last`.
inline std::array<ScreenVertex, 4> rectangle(Vec2 corner, Vec2 size, Vec2 first = {0, 0},
                                             Vec2 last = {1, 1}) {
    return {{{corner, first},
             {corner + Vec2{0, size.y}, {first.x, last.y}},
             {corner + size, last},
             {corner + Vec2{size.x, 0}, {last.x, first.y}}}};
}

} // namespace draw_test
