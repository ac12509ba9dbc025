// Textures, and how faces look.
#pragma once

#include <daub/c/display.h>
#include <daub/c/maths.h>

DAUB_BEGIN_C

/// One palette colour, at even steps from black up to itself.
typedef struct daub_ramp {
    uint16_t shades[32];
} daub_ramp;

/// For a 16-bit encoding.
daub_ramp daub_shade_ramp(daub_colour colour, daub_encoding encoding);

/// A view of texels, from an asset or from the functions below. `key` and `clamps` may be changed, and so may
/// `ramps`, to as many others.
typedef struct daub_texture {
    const void* texels;
    const daub_ramp* ramps; ///< Null for 16-bit texels.
    const uint8_t* alphas;  ///< Null, or one for each texel, for faces that blend.
    uint16_t width, height;
    uint16_t key; ///< The palette index or 16-bit texel that keyed faces leave out.
    uint16_t ramp_count;
    uint8_t bits;    ///< Of a texel: 4, 8 or 16.
    uint8_t mipmaps; ///< Levels after the first.
    daub_encoding encoding;
    uint8_t clamps; ///< The ways in which it does not repeat.
} daub_texture;

enum { DAUB_CLAMP_ACROSS = 1, DAUB_CLAMP_DOWN = 2 };

/// False if a side is not from 1 to 1024.
bool daub_direct_texture(daub_texture* texture, const uint16_t* texels, int width, int height,
                         daub_encoding encoding);
/// Texels of 8 bits, or an even number of 4 with the first in a byte's low half. Also false if one has no
/// ramp.
bool daub_indexed_texture(daub_texture* texture, const uint8_t* texels, int width, int height, int bits,
                          const daub_ramp* ramps, size_t ramp_count, daub_encoding encoding);
/// The surface's own memory. False if it is DAUB_XRGB8888, padded or too large.
bool daub_surface_texture(daub_texture* texture, const daub_surface* surface);
/// Points the texture at a copy in `memory`, such as fast RAM. False, with no change, if it does not fit.
bool daub_move_texture(daub_texture* texture, void* memory, size_t bytes);

/// How a face's colour C, of alpha A, meets the colour D that is behind it.
typedef uint8_t daub_blend;
enum {
    DAUB_BLEND_REPLACE,     ///< C, whatever A is.
    DAUB_BLEND_HALF,        ///< (C + D) / 2, mixed with D by A.
    DAUB_BLEND_ADD,         ///< D + C x A.
    DAUB_BLEND_SUBTRACT,    ///< D - C x A.
    DAUB_BLEND_ALPHA,       ///< C x A + D x (1 - A).
    DAUB_BLEND_MODULATE,    ///< C x D, mixed with D by A.
    DAUB_BLEND_MODULATE_X2, ///< 2 x C x D, mixed with D by A.
    DAUB_BLEND_OWN = 255    ///< Only in a style or a blit: that which the material or texture calls for.
};

enum { DAUB_UNLIT, DAUB_LIT_FLAT, DAUB_LIT_SMOOTH };

/// What a surface has besides its colour and texture.
typedef struct daub_finish {
    daub_blend blend;
    uint8_t alpha;
    bool keyed;         ///< Texels that equal the texture's key are not drawn.
    bool sphere_mapped; ///< The style's sphere map is added. The face must be lit.
    daub_colour emissive;
    uint8_t shininess; ///< Up to 128.
    daub_colour specular;
    bool fogged;
    daub_colour ambient;
    uint8_t pattern; ///< Drawn only if this bit of the style's patterns is set; 0 is always drawn.
} daub_finish;

/// Opaque and fogged.
daub_finish daub_default_finish(void);

/// The material of built faces, primitives and sprites.
typedef struct daub_look {
    daub_colour colour;
    uint8_t lighting;
    const daub_texture* texture; ///< May be null. It is copied, but its texels are not.
    bool seamless;               ///< A promise that a texel from just past a face's edge does no harm.
    bool double_sided;           ///< Otherwise only the counter-clockwise side shows.
    daub_finish finish;
} daub_look;

/// White, flatly lit and opaque.
daub_look daub_default_look(void);

/// A mesh's material. To change one for a draw, copy daub_mesh_materials and give the copy to a style.
typedef struct daub_material {
    daub_colour colour;
    uint8_t lighting;
    uint16_t texture;
    uint8_t opaque[2];
    daub_finish finish;
} daub_material;

/// Light in two steps: `high` where its level, from 0 to 255, is above the threshold.
typedef struct daub_toon {
    uint8_t threshold, high, low;
} daub_toon;

/// Changes how a mesh looks for one draw, and needs DAUB_EFFECT_STYLES. Its pointers may be null. What all
/// but `toon` show must stay as it is until the frame has been painted.
typedef struct daub_style {
    daub_colour tint;
    uint8_t alpha; ///< Below 255, faces that would replace are alpha-blended.
    daub_blend blend;
    /// Texture coordinates become u_axis x u + v_axis x v + uv_offset.
    daub_vec2 uv_offset, u_axis, v_axis;
    const daub_texture* textures; ///< In place of the mesh's of the same index, where an entry has texels.
    size_t texture_count;
    const daub_material* materials; ///< Colours and finishes for the mesh's materials of the same index.
    size_t material_count;
    const daub_texture* sphere_map;
    const daub_toon* toon;
    uint32_t patterns;
    uint32_t scope; ///< A lamp lights it if their scopes share a bit.
} daub_style;

/// Changes nothing.
daub_style daub_default_style(void);

DAUB_END_C
