#include "c/twins.hpp"

using namespace daub;
using namespace daub::c;

namespace {

Font font_of(const daub_font* font) {
    return std::bit_cast<Font>(font);
}

Ink ink_of(daub_ink ink) {
    return {cpp(ink.colour), Blend{ink.blend}, ink.alpha};
}

BlitStyle blit_style_of(const daub_blit_style* style) {
    if (style == nullptr) {
        return {};
    }
    return {.source = optional(style->source),
            .keyed = style->keyed,
            .flip_x = style->flip_x,
            .flip_y = style->flip_y,
            .tint = cpp(style->tint),
            .alpha = style->alpha,
            .blend = optional_blend(style->blend)};
}

Tiling tiling_of(const daub_tiling* tiling) {
    if (tiling == nullptr) {
        return {};
    }
    const Size size = cpp(tiling->size);
    return {tiling->scroll_x, tiling->scroll_y, size != Size{} ? std::optional{size} : std::nullopt};
}

TextStyle text_style_of(const daub_text_style* style) {
    if (style == nullptr) {
        return {};
    }
    return {.ink = ink_of(style->ink),
            .scale = style->scale,
            .align = Align{style->align},
            .vertical = VerticalAlign{style->vertical},
            .wrap_width = style->wrap_width,
            .shadow = optional(style->shadow)};
}

} // namespace

const daub_font* daub_built_in_font() {
    return std::bit_cast<const daub_font*>(Font::built_in());
}

int daub_font_line_height(const daub_font* font) {
    return font_of(font).line_height();
}

int daub_font_ascent(const daub_font* font) {
    return font_of(font).ascent();
}

bool daub_font_has(const daub_font* font, uint32_t code_point) {
    return font_of(font).has(code_point);
}

daub_blit_style daub_default_blit_style() {
    daub_blit_style style{};
    style.tint = to_c(white);
    style.alpha = 255;
    style.blend = DAUB_BLEND_OWN;
    return style;
}

daub_text_style daub_default_text_style() {
    daub_text_style style{};
    style.ink = daub_solid(0xFFFFFF);
    style.scale = 1;
    return style;
}

daub_size daub_measure_text(const daub_font* font, const char* utf8, const daub_text_style* style) {
    const TextStyle own = text_style_of(style);
    return to_c(font_of(font).measure(utf8, own.scale, own.wrap_width));
}

void daub_canvas_init(daub_canvas* canvas, const daub_surface* surface) {
    construct(canvas, *cpp(surface));
}

void daub_canvas_init_band(daub_canvas* canvas, const daub_surface* band, daub_panel panel, int top) {
    construct(canvas, *cpp(band), cpp(panel), top);
}

void daub_canvas_set_clip(daub_canvas* canvas, const daub_rect* clip) {
    if (clip != nullptr) {
        cpp(canvas)->set_clip(*cpp(clip));
    } else {
        cpp(canvas)->reset_clip();
    }
}

daub_effects daub_canvas_missing_effects(const daub_canvas* canvas) {
    return static_cast<daub_effects>(cpp(canvas)->missing_effects());
}

bool daub_canvas_clear(daub_canvas* canvas, daub_ink ink) {
    return cpp(canvas)->clear(ink_of(ink));
}

bool daub_canvas_fill(daub_canvas* canvas, daub_rect rect, daub_ink ink) {
    return cpp(canvas)->fill(cpp(rect), ink_of(ink));
}

bool daub_canvas_outline(daub_canvas* canvas, daub_rect rect, daub_ink ink, int thickness) {
    return cpp(canvas)->outline(cpp(rect), ink_of(ink), thickness);
}

bool daub_canvas_line(daub_canvas* canvas, int x0, int y0, int x1, int y1, daub_ink ink) {
    return cpp(canvas)->line(x0, y0, x1, y1, ink_of(ink));
}

bool daub_canvas_blit(daub_canvas* canvas, const daub_texture* texture, int x, int y,
                      const daub_blit_style* style) {
    return cpp(canvas)->blit(*cpp(texture), x, y, blit_style_of(style));
}

bool daub_canvas_stretch(daub_canvas* canvas, const daub_texture* texture, daub_rect rect,
                         const daub_blit_style* style) {
    return cpp(canvas)->blit(*cpp(texture), cpp(rect), blit_style_of(style));
}

bool daub_canvas_tile(daub_canvas* canvas, const daub_texture* texture, daub_rect rect,
                      const daub_tiling* tiling, const daub_blit_style* style) {
    return cpp(canvas)->tile(*cpp(texture), cpp(rect), tiling_of(tiling), blit_style_of(style));
}

bool daub_canvas_text(daub_canvas* canvas, const daub_font* font, const char* utf8, int x, int y,
                      const daub_text_style* style) {
    return cpp(canvas)->text(font_of(font), utf8, x, y, text_style_of(style));
}

void daub_fill_polygon(const daub_surface* surface, const daub_vec2* corners, size_t count,
                       daub_colour colour) {
    fill_polygon(*cpp(surface), cpp(corners, count), cpp(colour));
}

bool daub_draw_polygon(const daub_surface* surface, const daub_screen_vertex* corners, size_t count,
                       const daub_texture* texture, const daub_finish* finish) {
    return texture != nullptr
               ? draw_polygon(*cpp(surface), cpp(corners, count), *cpp(texture), or_default(finish))
               : draw_polygon(*cpp(surface), cpp(corners, count), or_default(finish));
}
