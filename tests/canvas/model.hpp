// What the canvas should paint, one pixel at a time, and displays to compare with it.
#pragma once

#include "catch.hpp"

#include <daub/canvas.hpp>

#include <climits>
#include <cmath>
#include <cstring>
#include <functional>
#include <random>
#include <vector>

namespace canvas_model {

using namespace daub;

/// Three bits of red, three of green and two of blue.
inline const Palette& cube_palette() {
    static std::array<std::uint16_t, 256> colours;
    static std::array<std::uint8_t, 32768> nearest;
    static std::array<ShadeRamp, 256> shades;
    static const Palette palette = [] {
        const Palette made{.colours = &colours, .nearest = &nearest, .shades = &shades, .fog_colour = black};
        for (unsigned i = 0; i < nearest.size(); ++i) {
            nearest[i] =
                static_cast<std::uint8_t>(((i >> 10) * 7 + 15) / 31 << 5 |
                                          ((i >> 5 & 31) * 7 + 15) / 31 << 2 | ((i & 31) * 3 + 15) / 31);
        }
        for (unsigned i = 0; i < colours.size(); ++i) {
            const Colour colour =
                Colour::hex((i >> 5) * 255 / 7 << 16 | (i >> 2 & 7) * 255 / 7 << 8 | (i & 3) * 85);
            colours[i] = colour.to_rgb565();
            std::ranges::transform(shade_ramp(colour), shades[i].begin(),
                                   [&](std::uint16_t shade) { return made.index_of_rgb565(shade); });
        }
        return made;
    }();
    return palette;
}

inline const std::array<const PixelFormat*, 5> formats{&rgb565, &rgb565_swapped, &bgr555, &indexed8,
                                                       &xrgb8888};

class Dice {
public:
    int between(int least, int most) {
        return static_cast<int>(least +
                                static_cast<std::int64_t>(engine_() % (std::int64_t{most} - least + 1)));
    }
    bool one_in(int count) { return between(1, count) == 1; }
    std::uint8_t byte() { return static_cast<std::uint8_t>(engine_()); }
    Colour colour() { return {byte(), byte(), byte()}; }
    Blend blend() { return one_in(2) ? Blend::replace : static_cast<Blend>(between(0, 6)); }
    std::uint8_t alpha() { return one_in(3) ? byte() : 255; }

    /// Near the picture as a rule, and sometimes at the ends of the range.
    int place() {
        if (!one_in(10)) {
            return between(-15, 45);
        }
        return std::array{INT_MIN, INT_MIN + 20, INT_MAX, INT_MAX - 20, between(INT_MIN, INT_MAX), -70'000}
            [static_cast<std::size_t>(between(0, 5))];
    }

    Rect rect() {
        Rect rect{place(), place(), one_in(8) ? place() : between(0, 70),
                  one_in(8) ? place() : between(0, 70)};
        // From far away, into the picture.
        rect.width = rect.x < -100 && rect.x > INT_MIN + 50 ? between(0, 50) - rect.x : rect.width;
        rect.height = rect.y < -100 && rect.y > INT_MIN + 50 ? between(0, 50) - rect.y : rect.height;
        return rect;
    }

    Ink ink() { return Ink{colour(), blend(), alpha()}; }

private:
    std::mt19937 engine_{1};
};

inline bool holds(const Rect& rect, std::int64_t x, std::int64_t y) {
    return x >= rect.x && x - rect.x < rect.width && y >= rect.y && y - rect.y < rect.height;
}

/// A colour laid on one pixel.
struct Dab {
    Colour colour;
    Blend blend = Blend::replace;
    double alpha = 1;
    Colour tint = white;
    bool is_exact = false; ///< The display can hold the colour as it is.
    bool is_free = false;  ///< Any colour will do, as where two glyphs overlap.

    [[nodiscard]] double over(Colour under, std::uint8_t Colour::*channel) const {
        const double own = colour.*channel * tint.*channel / 255.0;
        const double old = under.*channel;
        const std::array<double, 7> results{own,
                                            std::lerp(old, (own + old) / 2, alpha),
                                            old + own * alpha,
                                            old - own * alpha,
                                            std::lerp(old, own, alpha),
                                            std::lerp(old, own * old / 255, alpha),
                                            std::lerp(old, std::min(2 * own * old / 255, 255.0), alpha)};
        return std::clamp(results[static_cast<std::size_t>(blend)], 0.0, 255.0);
    }
};

/// What may be on a pixel: nothing if it has to be left alone, and several where rounding has a choice.
using Choices = std::vector<std::optional<Dab>>;
using Model = std::function<Choices(int x, int y)>;
using Drawing = std::function<bool(Canvas&)>;

inline constexpr Size picture{46, 37};

/// A panel's memory, with guard pixels all round.
class Display {
public:
    Display(const PixelFormat& format, Turn turn, bool mirrored, int guard)
        : panel_{static_cast<int>(turn) % 2 == 0 ? picture : Size{picture.height, picture.width}, turn,
                 mirrored},
          all_{nullptr,
               {panel_.size.width + 2 * guard + guard / 4, panel_.size.height + 2},
               format,
               &cube_palette()},
          words_(static_cast<std::size_t>(all_.stride * all_.size.height), guard_word), guard_{guard} {
        all_.pixels = words_.data();
    }

    /// Mirrored, and then turned clockwise a quarter at a time.
    [[nodiscard]] Surface pixel(int x, int y) const {
        Size size = picture;
        x = panel_.mirrored ? size.width - 1 - x : x;
        for (int turns = static_cast<int>(panel_.turn); turns != 0; --turns) {
            x = size.height - 1 - std::exchange(y, x);
            size = {size.height, size.width};
        }
        return all_.part({x + guard_, y + 1, 1, 1});
    }

    [[nodiscard]] std::uint32_t stored(int x, int y) const {
        std::uint32_t value = 0;
        std::memcpy(&value, pixel(x, y).pixels, static_cast<std::size_t>(all_.pixel_bytes()));
        return value;
    }

    void store(int x, int y, std::uint32_t value) {
        std::memcpy(pixel(x, y).pixels, &value, static_cast<std::size_t>(all_.pixel_bytes()));
    }

    static void for_each_pixel(const std::function<void(int, int)>& visit) {
        for (int i = 0; i < picture.width * picture.height; ++i) {
            visit(i % picture.width, i / picture.width);
        }
    }

    void fill_with_noise() {
        const std::uint32_t spare =
            std::array{0U, 0U, 0x8000U, 0U, 0xFF00'0000U}[static_cast<std::size_t>(all_.format->encoding)];
        std::minstd_rand noise{7};
        for_each_pixel([&](int x, int y) { store(x, y, static_cast<std::uint32_t>(noise()) | spare); });
    }

    /// From the bottom up, so that a band that paints past its end spoils one that is done.
    bool draw(const Drawing& drawing, const std::optional<Rect>& clip, int band_rows) {
        const Surface surface = all_.part({guard_, 1, panel_.size.width, panel_.size.height});
        bool drawn = true;
        for (int bottom = panel_.size.height; bottom > 0; bottom -= band_rows) {
            const int top = std::max(bottom - band_rows, 0);
            Canvas canvas{surface.rows(top, bottom - top), panel_, top};
            if (clip) {
                canvas.set_clip(*clip);
            }
            drawn = drawing(canvas) && drawn;
        }
        return drawn;
    }

    /// Wipes the picture.
    bool has_kept_guards() {
        for_each_pixel([&](int x, int y) { store(x, y, guard_word); });
        return std::ranges::all_of(words_, [](std::uint32_t word) { return word == guard_word; });
    }

private:
    static constexpr std::uint32_t guard_word = 0x5A5A'5A5A;

    Panel panel_;
    Surface all_;
    std::vector<std::uint32_t> words_;
    int guard_;
};

/// How far a channel may be from the formula: half a step for a colour alone, and more with each rounding.
inline double tolerance(const Dab& dab, Encoding encoding) {
    if (dab.is_free) {
        return 255;
    }
    const double half_step = std::array{4.6, 4.6, 4.6, 47.0, 0.0}[static_cast<std::size_t>(encoding)];
    if (dab.blend == Blend::replace && dab.tint == white) {
        return dab.is_exact ? 0 : std::max(half_step, 4.6) + (encoding == Encoding::bgr555 ? 4 : 0);
    }
    const int roundings = (dab.tint == white ? 2 : 3) + (dab.blend == Blend::modulate_x2 ? 2 : 0);
    return std::max(half_step * roundings, dab.is_exact ? 0 : 4.6) + 5 + (dab.tint == white ? 0 : 8);
}

inline bool is_near(const Surface& pixel, const Dab& dab, Colour under) {
    return std::ranges::all_of(std::array{&Colour::red, &Colour::green, &Colour::blue}, [&](auto channel) {
        return std::abs(pixel.colour_at(0, 0).*channel - dab.over(under, channel)) <=
               tolerance(dab, pixel.format->encoding);
    });
}

/// The upright whole must follow the model, and any mounting in bands must have the very same pixels.
inline void check(Dice& dice, const PixelFormat& format, const Drawing& drawing, const Model& model) {
    const std::optional<Rect> clip = dice.one_in(3) ? std::optional{dice.rect()} : std::nullopt;
    Display before{format, Turn::none, false, 2};
    Display whole{format, Turn::none, false, 2};
    Display banded{format, static_cast<Turn>(dice.between(0, 3)), dice.one_in(2), dice.between(1, 4)};
    for (Display* display : {&before, &whole, &banded}) {
        display->fill_with_noise();
    }
    REQUIRE(whole.draw(drawing, clip, picture.height));
    REQUIRE(banded.draw(drawing, clip, dice.one_in(3) ? dice.between(1, 3) : dice.between(1, 50)));

    Display::for_each_pixel([&](int x, int y) {
        const Choices choices = !clip || holds(*clip, x, y) ? model(x, y) : Choices(1);
        const Colour under = before.pixel(x, y).colour_at(0, 0);
        const auto fits = [&](const std::optional<Dab>& dab) {
            return dab ? is_near(whole.pixel(x, y), *dab, under) : whole.stored(x, y) == before.stored(x, y);
        };
        if (!std::ranges::any_of(choices, fits)) {
            const Dab dab = choices[0].value_or(Dab{});
            const Colour drawn = whole.pixel(x, y).colour_at(0, 0);
            CAPTURE(dab.blend, dab.alpha, dab.is_exact, +drawn.red, +drawn.green, +drawn.blue,
                    dab.over(under, &Colour::red), dab.over(under, &Colour::green),
                    dab.over(under, &Colour::blue));
            FAIL("pixel " << x << ", " << y << " is not the model's in encoding "
                          << static_cast<int>(format.encoding));
        }
        if (banded.stored(x, y) != whole.stored(x, y)) {
            FAIL("pixel " << x << ", " << y << " changes with the mounting or the bands");
        }
    });
    REQUIRE(whole.has_kept_guards());
    REQUIRE(banded.has_kept_guards());
}

/// Calls trial(dice, format) so many times for each format.
inline void for_each_trial(int count, const std::function<void(Dice&, const PixelFormat&)>& trial) {
    Dice dice;
    for (std::size_t i = 0; i < static_cast<std::size_t>(count) * formats.size(); ++i) {
        CAPTURE(i);
        trial(dice, *formats[i % formats.size()]);
    }
}

} // namespace canvas_model
