// Colours, pixel formats, and the memory that is painted.
#pragma once

#include <daub/c/base.h>

DAUB_BEGIN_C

/// A display (sRGB) colour.
typedef struct daub_colour {
    uint8_t red, green, blue;
} daub_colour;

/// From 0xRRGGBB: an initialiser, and a value.
#define DAUB_RGB(hex)                                                                                        \
    { (uint8_t)((hex) >> 16 & 255), (uint8_t)((hex) >> 8 & 255), (uint8_t)((hex)&255) }
static inline daub_colour daub_rgb(uint32_t hex) {
    const daub_colour colour = DAUB_RGB(hex);
    return colour;
}

/// How a colour is stored in a pixel or a texel.
typedef uint8_t daub_encoding;
enum {
    DAUB_RGB565,         ///< uint16_t, red in the top five bits.
    DAUB_RGB565_SWAPPED, ///< The same with its bytes swapped, as SPI panels take it.
    DAUB_BGR555,         ///< uint16_t, red in the lowest five bits, as on the GBA and DS.
    DAUB_INDEXED8,       ///< uint8_t, an index into a palette.
    DAUB_XRGB8888        ///< uint32_t, blue in the lowest eight bits. Its textures are DAUB_RGB565.
};

/// For the three 16-bit encodings.
uint16_t daub_encode(daub_colour colour, daub_encoding encoding);
daub_colour daub_decode(uint16_t pixel, daub_encoding encoding);

/// What a program can draw besides polygons of one colour. daub/effects.hpp describes each.
typedef uint32_t daub_effects;
enum {
    DAUB_EFFECT_SMOOTH_COLOURS = 1 << 0,
    DAUB_EFFECT_DIRECT_TEXTURES = 1 << 1,
    DAUB_EFFECT_LIT_TEXTURES = 1 << 2,
    DAUB_EFFECT_TINTED_TEXTURES = 1 << 3,
    DAUB_EFFECT_ANY_SIZE = 1 << 4,
    DAUB_EFFECT_FOUR_BIT = 1 << 5,
    DAUB_EFFECT_MIPMAPS = 1 << 6,
    DAUB_EFFECT_RECODING = 1 << 7,
    DAUB_EFFECT_KEY = 1 << 8,
    DAUB_EFFECT_HALF = 1 << 9,
    DAUB_EFFECT_ADD = 1 << 10,
    DAUB_EFFECT_SUBTRACT = 1 << 11,
    DAUB_EFFECT_ALPHA = 1 << 12,
    DAUB_EFFECT_MODULATE = 1 << 13,
    DAUB_EFFECT_TOON = 1 << 14,
    DAUB_EFFECT_SPHERE_MAP = 1 << 15,
    DAUB_EFFECT_FOG = 1 << 16,
    DAUB_EFFECT_DITHER = 1 << 17,
    DAUB_EFFECT_LAMPS = 1 << 18,
    DAUB_EFFECT_DOUBLED_TEXELS = 1 << 19,
    DAUB_EFFECT_FLAT_DISTANCE = 1 << 20,
    DAUB_EFFECT_STYLES = 1 << 21,

    DAUB_NO_EFFECTS = 0,
    /// What opaque, converted models need as a rule.
    DAUB_BASIC_EFFECTS = DAUB_EFFECT_SMOOTH_COLOURS | DAUB_EFFECT_DIRECT_TEXTURES | DAUB_EFFECT_LIT_TEXTURES,
    DAUB_ALL_EFFECTS = (1 << 22) - 1
};

/// The name of the first effect in the set, such as "fog".
const char* daub_effect_name(daub_effects effects);

/// An encoding and the loops for some effects. It must outlive the surfaces that point to it.
typedef struct daub_format {
    DAUB_STORAGE(36, 8) opaque;
} daub_format;

/// Makes a format at run time, as in DAUB_FORMAT(DAUB_RGB565, DAUB_BASIC_EFFECTS | DAUB_EFFECT_FOG).
/// `encoding` is one of the five names, or a macro for one. If `effects` is a constant, the program links
/// the loops of those alone.
#define DAUB_FORMAT(encoding, effects) DAUB_JOIN_PARTS(encoding, effects)

// What DAUB_FORMAT is made of: a part for each effect, and for each pair of effects that has loops of its
// own. The compiler folds each condition, so the linker never hears of the other parts.
// clang-format off
#define DAUB_EACH_PART(APPLY, encoding, extra) \
    APPLY(encoding, 0x1, extra) APPLY(encoding, 0x2, extra) APPLY(encoding, 0x4, extra) \
    APPLY(encoding, 0x8, extra) APPLY(encoding, 0x10, extra) APPLY(encoding, 0x20, extra) \
    APPLY(encoding, 0x40, extra) APPLY(encoding, 0x80, extra) APPLY(encoding, 0x100, extra) \
    APPLY(encoding, 0x200, extra) APPLY(encoding, 0x400, extra) APPLY(encoding, 0x800, extra) \
    APPLY(encoding, 0x1000, extra) APPLY(encoding, 0x2000, extra) APPLY(encoding, 0x4000, extra) \
    APPLY(encoding, 0x8000, extra) APPLY(encoding, 0x10000, extra) APPLY(encoding, 0x20000, extra) \
    APPLY(encoding, 0x40000, extra) APPLY(encoding, 0x80000, extra) APPLY(encoding, 0x100000, extra) \
    APPLY(encoding, 0x200000, extra) APPLY(encoding, 0x80002, extra) APPLY(encoding, 0x80004, extra)
// clang-format on
#define DAUB_JOIN_PARTS(encoding, effects)                                                                   \
    daub_join_parts(&encoding##_base DAUB_EACH_PART(DAUB_CHOOSE_PART, encoding, effects))
#define DAUB_CHOOSE_PART(encoding, set, effects)                                                             \
    , ((effects) & (set)) == (set) ? &encoding##_part_##set : (const struct daub_format_part*)NULL
#define DAUB_DECLARE_PART(encoding, set, extra) , encoding##_part_##set
#define DAUB_DECLARE_PARTS(encoding)                                                                         \
    extern const struct daub_format_part encoding##_base DAUB_EACH_PART(DAUB_DECLARE_PART, encoding, 0)
struct daub_format_part;
DAUB_DECLARE_PARTS(DAUB_RGB565);
DAUB_DECLARE_PARTS(DAUB_RGB565_SWAPPED);
DAUB_DECLARE_PARTS(DAUB_BGR555);
DAUB_DECLARE_PARTS(DAUB_INDEXED8);
DAUB_DECLARE_PARTS(DAUB_XRGB8888);
daub_format daub_join_parts(const struct daub_format_part* base, ...);

/// These take the place of an RGB565 format, to show how a picture is painted. See daub/debug_views.hpp.
daub_format daub_draw_order_format(void);
daub_format daub_overdraw_format(void);
daub_format daub_wireframe_format(void);

/// The 256 colours of an indexed display, and its tables. It is a view of an asset's.
typedef struct daub_palette {
    DAUB_STORAGE(8, 0) opaque;
} daub_palette;

daub_colour daub_palette_colour(const daub_palette* palette, uint8_t index);
uint8_t daub_palette_nearest(const daub_palette* palette, daub_colour colour);

/// In pixels.
typedef struct daub_size {
    int width, height;
} daub_size;

/// In pixels, from the top left corner.
typedef struct daub_rect {
    int x, y, width, height;
} daub_rect;

/// The caller's pixels, top row first.
typedef struct daub_surface {
    void* pixels;
    daub_size size;
    int stride; ///< Pixels from one row to the next.
    const daub_format* format;
    const daub_palette* palette;
} daub_surface;

/// With rows that are not padded. `palette` is for DAUB_INDEXED8, and otherwise null.
daub_surface daub_make_surface(void* pixels, int width, int height, const daub_format* format,
                               const daub_palette* palette);
/// `rect` must lie inside the surface.
daub_surface daub_surface_part(const daub_surface* surface, daub_rect rect);
daub_colour daub_surface_colour_at(const daub_surface* surface, int x, int y);

/// Clockwise.
enum { DAUB_TURN_NONE, DAUB_TURN_QUARTER, DAUB_TURN_HALF, DAUB_TURN_THREE_QUARTERS };

/// A display's memory, and how an upright picture has to lie in it: mirrored if need be, then turned.
/// Surfaces and bands are in the memory's own rows. All else is in the upright picture's pixels.
typedef struct daub_panel {
    daub_size size;
    uint8_t turn;
    bool mirrored;
} daub_panel;

static inline daub_panel daub_upright(daub_size size) {
    const daub_panel panel = {size, DAUB_TURN_NONE, false};
    return panel;
}

/// As the viewer sees it.
daub_size daub_panel_picture(daub_panel panel);

DAUB_END_C
