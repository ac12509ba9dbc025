// Rectangles, lines, pictures and text, painted at once and with no working memory.
#pragma once

#include <daub/c/materials.h>

DAUB_BEGIN_C

/// Validated bytes, read in place.
typedef struct daub_font daub_font;

/// ASCII, Russian, Ukrainian and a few signs, in lines of 10 pixels.
const daub_font* daub_built_in_font(void);
int daub_font_line_height(const daub_font* font);
int daub_font_ascent(const daub_font* font);
bool daub_font_has(const daub_font* font, uint32_t code_point);

/// A colour, and how it meets what is there. An alpha below 255 turns DAUB_BLEND_REPLACE into alpha blending.
typedef struct daub_ink {
    daub_colour colour;
    daub_blend blend;
    uint8_t alpha;
} daub_ink;

/// From 0xRRGGBB.
static inline daub_ink daub_solid(uint32_t hex) {
    const daub_ink ink = {DAUB_RGB(hex), DAUB_BLEND_REPLACE, 255};
    return ink;
}

typedef struct daub_blit_style {
    const daub_rect* source; ///< A part inside the texture, or null for all of it.
    bool keyed;              ///< Texels that equal the texture's key are not drawn.
    bool flip_x, flip_y;
    daub_colour tint;
    uint8_t alpha;
    daub_blend blend;
} daub_blit_style;

daub_blit_style daub_default_blit_style(void);

/// All zeros are the defaults.
typedef struct daub_tiling {
    int scroll_x, scroll_y; ///< How far the pattern has moved to the left and up, in pixels.
    daub_size size;         ///< Of one tile, or zeros if it is not scaled.
} daub_tiling;

enum { DAUB_ALIGN_LEFT, DAUB_ALIGN_CENTRE, DAUB_ALIGN_RIGHT };
enum { DAUB_ALIGN_TOP, DAUB_ALIGN_MIDDLE, DAUB_ALIGN_BOTTOM, DAUB_ALIGN_BASELINE };

typedef struct daub_text_style {
    daub_ink ink;
    int scale;
    uint8_t align;             ///< The part of each line that lies at x.
    uint8_t vertical;          ///< The part of the whole that lies at y.
    int wrap_width;            ///< If above 0, a line that would be wider breaks.
    const daub_colour* shadow; ///< May be null.
} daub_text_style;

/// White, from the top left.
daub_text_style daub_default_text_style(void);

/// `style` may be null.
daub_size daub_measure_text(const daub_font* font, const char* utf8, const daub_text_style* style);

/// Places are in the upright picture's pixels and may have any value. A call is false, and paints nothing, if
/// the surface's format lacks an effect that it needs.
typedef struct daub_canvas {
    DAUB_STORAGE(6, 80) opaque;
} daub_canvas;

void daub_canvas_init(daub_canvas* canvas, const daub_surface* surface);
/// `band` holds the rows of the panel's memory from `top` on, and gets the pixels that the whole would.
void daub_canvas_init_band(daub_canvas* canvas, const daub_surface* band, daub_panel panel, int top);

/// Nothing outside it is touched. Null stands for the whole picture.
void daub_canvas_set_clip(daub_canvas* canvas, const daub_rect* clip);
/// All that the format has lacked so far.
daub_effects daub_canvas_missing_effects(const daub_canvas* canvas);

bool daub_canvas_clear(daub_canvas* canvas, daub_ink ink);
bool daub_canvas_fill(daub_canvas* canvas, daub_rect rect, daub_ink ink);
/// A border just inside `rect`.
bool daub_canvas_outline(daub_canvas* canvas, daub_rect rect, daub_ink ink, int thickness);
/// One pixel wide, with both ends.
bool daub_canvas_line(daub_canvas* canvas, int x0, int y0, int x1, int y1, daub_ink ink);

// In these, `style` and `tiling` may be null.
bool daub_canvas_blit(daub_canvas* canvas, const daub_texture* texture, int x, int y,
                      const daub_blit_style* style);
bool daub_canvas_stretch(daub_canvas* canvas, const daub_texture* texture, daub_rect rect,
                         const daub_blit_style* style);
bool daub_canvas_tile(daub_canvas* canvas, const daub_texture* texture, daub_rect rect,
                      const daub_tiling* tiling, const daub_blit_style* style);
/// A line feed starts a line. Bad bytes and missing glyphs show as a box.
bool daub_canvas_text(daub_canvas* canvas, const daub_font* font, const char* utf8, int x, int y,
                      const daub_text_style* style);

typedef struct daub_screen_vertex {
    daub_vec2 position; ///< In pixels from the surface's top left corner.
    daub_vec2 uv;
    daub_colour colour;
    uint8_t alpha;
} daub_screen_vertex;

/// Convex polygons, straight onto a surface. `texture` and `finish` may be null.
void daub_fill_polygon(const daub_surface* surface, const daub_vec2* corners, size_t count,
                       daub_colour colour);
bool daub_draw_polygon(const daub_surface* surface, const daub_screen_vertex* corners, size_t count,
                       const daub_texture* texture, const daub_finish* finish);

DAUB_END_C
