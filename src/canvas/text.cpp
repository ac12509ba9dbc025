#include "canvas/blitter.hpp"
#include "canvas/brush.hpp"
#include "canvas/stamp.hpp"
#include "canvas/text_layout.hpp"

namespace daub {
namespace {

using namespace canvas;

/// Text with a place further out than this cannot reach the picture.
constexpr int farthest = 1 << 30;

/// Text in its place, from the first line that reaches the visible area.
class Paragraph {
public:
    Paragraph(const Canvas& canvas, const FontHeader& font, std::string_view text, int x, int y,
              const TextStyle& style)
        : font_{font}, scale_{scale_in_range(style.scale)}, lines_{font, text, scale_, style.wrap_width},
          visible_{visible_area(canvas)}, align_{style.align}, x_{x}, baseline_{y} {
        if (style.vertical != VerticalAlign::baseline) {
            baseline_ += font.ascent * scale_;
        }
        if (style.vertical == VerticalAlign::middle || style.vertical == VerticalAlign::bottom) {
            baseline_ -= lines_.height() * scale_ >> (style.vertical == VerticalAlign::middle ? 1 : 0);
        }
        while (!lines_.done() && baseline_ + font.ink_bottom * scale_ <= visible_.top) {
            take_line();
        }
    }

    [[nodiscard]] const FontHeader& font() const { return font_; }
    [[nodiscard]] int scale() const { return scale_; }

    [[nodiscard]] bool done() const {
        return lines_.done() || baseline_ + font_.ink_top * scale_ >= visible_.bottom;
    }

    /// Calls draw(glyph, its area) for those that can be seen.
    [[gnu::always_inline]] void for_each_glyph(auto draw) {
        while (!done()) {
            const int baseline = baseline_;
            const std::string_view line = take_line();
            const int start = x_ - (align_ == Align::left ? 0
                                                          : width_of(font_, line) * scale_ >>
                                                                (align_ == Align::centre ? 1 : 0));
            Pen pen{font_};
            const char* const end = line.data() + line.size();
            for (const char* next = line.data(); next != end;) {
                const Glyph* const glyph = pen.take(take_character(next, end));
                if (glyph == nullptr) {
                    continue;
                }
                const int left = start + (pen.start() + glyph->left) * scale_;
                const int top = baseline + glyph->top * scale_;
                const Area area{left, top, left + glyph->width * scale_, top + glyph->height * scale_};
                if (area.overlaps(visible_)) {
                    draw(*glyph, area);
                }
            }
        }
    }

private:
    std::string_view take_line() {
        baseline_ += font_.line_height * scale_;
        return lines_.take();
    }

    const FontHeader& font_;
    int scale_;
    TextLines lines_;
    Area visible_;
    Align align_;
    int x_;
    int baseline_;
};

[[gnu::noinline]] void draw_solid(Brush& brush, Paragraph& text) {
    const Target& target = brush.target();
    const int scale = text.scale();
    const Stamp stamp{target.band, brush.pixel(), scale};
    const bool plain = stamp.is_usable() && target.is_upright() && !brush.blends();
    text.for_each_glyph([&](const Glyph& glyph, const Area& place) {
        const std::span<const InkBox> boxes = text.font().boxes(glyph);
        if (plain && target.visible.holds(place)) {
            stamp.press(boxes, place.left, place.top - target.top);
        } else {
            for (const InkBox& box : boxes) {
                brush.add(Area{box.x * scale, box.y * scale, (box.x + box.width) * scale,
                               (box.y + box.height) * scale}
                              .moved(place.left, place.top));
            }
        }
        // Glyphs may overlap.
        if (brush.blends()) {
            brush.flush();
        }
    });
}

/// Each glyph gives the alphas of a texture that has one colour.
[[gnu::noinline]] Effects draw_anti_aliased(const Canvas& canvas, Paragraph& text, const Ink& ink) {
    static constexpr std::array<std::uint8_t, window_texels> blank{};
    const Surface& band = canvas.band();
    const Encoding encoding = band.format->texel_encoding;
    ShadeRamp ramp;
    ramp.fill(encoding == Encoding::indexed8 ? band.palette->index_of(ink.colour)
                                             : encode(ink.colour, encoding));
    const Texture texture{
        blank.data(),
        &ramp,
        blank.data(),
        {.width = window_texels, .height = 1, .ramp_count = 1, .bits = 8, .encoding = encoding}};
    const BlitStyle style{.alpha = ink.alpha,
                          .blend = ink.blend == Blend::replace ? Blend::alpha : ink.blend};
    Blitter blitter{canvas};
    const Effects missing = blitter.prepare(texture, style);
    if (!any(missing)) {
        text.for_each_glyph([&](const Glyph& glyph, const Area& place) {
            blitter.draw_alphas(text.font().alphas(glyph), {glyph.width, glyph.height}, rect_of(place));
        });
    }
    return missing;
}

Effects draw(const Canvas& canvas, Paragraph text, const Ink& ink) {
    if (text.done()) {
        return Effects::none;
    }
    if (text.font().anti_aliased != 0) {
        return draw_anti_aliased(canvas, text, ink);
    }
    return with_brush(canvas, ink, [&](Brush& brush) { draw_solid(brush, text); });
}

} // namespace

bool Canvas::text(const Font& font, std::string_view utf8, int x, int y, const TextStyle& style) {
    if (std::min(x, y) < -farthest || std::max(x, y) > farthest || visible_.width == 0) {
        return true;
    }
    if (style.shadow) {
        const int drop = scale_in_range(style.scale);
        if (!note(draw(*this, {*this, font.header(), utf8, x + drop, y + drop, style},
                       {*style.shadow, style.ink.blend, style.ink.alpha}))) {
            return false;
        }
    }
    return note(draw(*this, {*this, font.header(), utf8, x, y, style}, style.ink));
}

} // namespace daub
