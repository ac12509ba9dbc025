// Rectangles, lines, pictures and text, painted at once and with no working memory.
#pragma once

#include <daub/font.hpp>
#include <daub/material.hpp>
#include <daub/panel.hpp>

#include <optional>
#include <string_view>

namespace daub {

/// A colour, and how it meets what is there.
struct Ink {
    /// Converts, so that a Colour stands for solid ink. An opacity below 255 blends by alpha.
    constexpr Ink(Colour own, std::uint8_t opacity = 255) : Ink{own, Blend::replace, opacity} {}
    constexpr Ink(Colour own, Blend how, std::uint8_t opacity = 255)
        : colour{own}, blend{how == Blend::replace && opacity != 255 ? Blend::alpha : how}, alpha{opacity} {}

    Colour colour;
    Blend blend;
    std::uint8_t alpha;
};

struct BlitStyle {
    std::optional<Rect> source{}; ///< A part inside the texture, if not all of it.
    bool keyed = false;           ///< Texels that equal the texture's key are not drawn.
    bool flip_x = false;
    bool flip_y = false;
    Colour tint = white;
    std::uint8_t alpha = 255;
    /// If there is none: Blend::alpha if the texture has alphas or `alpha` is below 255, or else replace.
    std::optional<Blend> blend{};
};

struct Tiling {
    /// How far the pattern has moved to the left and up, in pixels.
    int scroll_x = 0;
    int scroll_y = 0;
    std::optional<Size> size{}; ///< Of one tile, if it is scaled.
};

enum class Align : std::uint8_t { left, centre, right };
enum class VerticalAlign : std::uint8_t { top, middle, bottom, baseline };

struct TextStyle {
    Ink ink = white;
    int scale = 1;                               ///< Held between 1 and max_text_scale.
    Align align = Align::left;                   ///< The part of each line that lies at x.
    VerticalAlign vertical = VerticalAlign::top; ///< The part of the whole that lies at y.
    /// If it is above 0, a line that would be wider breaks at a space, or else inside a word.
    int wrap_width = 0;
    std::optional<Colour> shadow{}; ///< Under the text, one of its pixels to the right and down.
};

/// Places are in the upright picture's pixels and may have any value. A call is false, and paints nothing, if
/// the surface's format lacks an effect that it needs; what is out of sight needs none.
class Canvas {
public:
    explicit Canvas(const Surface& surface) : Canvas{surface, surface.size} {}

    /// `band` holds the rows of the panel's memory from `top` on, and gets the pixels that the whole would.
    Canvas(const Surface& band, const Panel& panel, int top = 0);

    /// Of the upright picture.
    [[nodiscard]] Size size() const { return panel_.picture(); }

    /// Nothing outside it is touched.
    void set_clip(const Rect& clip);
    void reset_clip() { set_clip({0, 0, size().width, size().height}); }
    [[nodiscard]] const Rect& clip() const { return clip_; }

    /// The part of the picture that is in both the band and the clip rectangle.
    [[nodiscard]] const Rect& visible() const { return visible_; }

    /// All that the format has lacked so far.
    [[nodiscard]] Effects missing_effects() const { return missing_; }

    bool clear(const Ink& ink) { return fill(visible_, ink); }
    bool fill(const Rect& rect, const Ink& ink);

    /// A border just inside `rect`.
    bool outline(const Rect& rect, const Ink& ink, int thickness = 1);

    /// One pixel wide, with both ends. It is the same either way round.
    bool line(int x0, int y0, int x1, int y1, const Ink& ink);

    /// One pixel for each texel, from the top left corner at (x, y). Blits and tiles are also false if the
    /// source is not inside the texture.
    bool blit(const Texture& texture, int x, int y, const BlitStyle& style = {});

    /// Stretched to fill `rect`, with the texel under each pixel's centre.
    bool blit(const Texture& texture, const Rect& rect, const BlitStyle& style = {});

    /// Fills `rect` with repeats. With no scroll, one starts at its top left corner.
    bool tile(const Texture& texture, const Rect& rect, const Tiling& tiling = {},
              const BlitStyle& style = {});

    /// A line feed starts a line, and a tab is a space. Bad bytes and missing glyphs show as a box.
    bool text(const Font& font, std::string_view utf8, int x, int y, const TextStyle& style = {});

    /// For the library's own use.
    [[nodiscard]] const Surface& band() const { return band_; }
    [[nodiscard]] const Panel& panel() const { return panel_; }
    [[nodiscard]] int top() const { return top_; }

private:
    bool note(Effects lacking) {
        missing_ |= lacking;
        return !any(lacking);
    }

    Surface band_;
    Panel panel_;
    int top_;
    Rect clip_;
    Rect visible_;
    Effects missing_ = Effects::none;
};

} // namespace daub
