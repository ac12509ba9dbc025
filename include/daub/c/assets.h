// Converted scenes, images and fonts (.daub), read in place from ROM or RAM.
#pragma once

#include <daub/c/animation.h>
#include <daub/c/canvas.h>
#include <daub/c/drawing.h>

DAUB_BEGIN_C

/// Validated bytes, which must stay as they are. There is nothing to close.
typedef struct daub_asset daub_asset;

/// Checks all that drawing will rely on, and that `format` can draw it. The address must be a multiple of 4.
/// If it fails it gives null, and sets `why` to one line that names the cause. Either may be null.
const daub_asset* daub_open_asset(const void* bytes, size_t size, const daub_format* format,
                                  const char** why);

/// What drawing a model of it needs, with its clips playing.
daub_effects daub_asset_effects(const daub_asset* asset);
/// One unit of the asset is 2 to this power of the source file's units.
int daub_asset_unit_exponent(const daub_asset* asset);

size_t daub_asset_mesh_count(const daub_asset* asset);
size_t daub_asset_texture_count(const daub_asset* asset);
size_t daub_asset_clip_count(const daub_asset* asset);

/// Past the count, these give a mesh with no faces, a texture with no texels and a clip with no tracks.
daub_mesh daub_asset_mesh(const daub_asset* asset, size_t index);
daub_texture daub_asset_texture(const daub_asset* asset, size_t index);
daub_clip daub_asset_clip(const daub_asset* asset, size_t index);

/// These are false if it has none.
bool daub_asset_find_clip(const daub_asset* asset, const char* name, daub_clip* clip);
bool daub_asset_background(const daub_asset* asset, daub_colour* background);
bool daub_asset_palette(const daub_asset* asset, daub_palette* palette);

/// Null if it has none. The font is checked here, so keep the result.
const daub_font* daub_asset_font(const daub_asset* asset);

/// The index of the coarsest among a mesh and its levels of detail that is off by at most about `pixels`.
size_t daub_choose_detail(const daub_asset* asset, size_t mesh, const daub_camera* camera, daub_size picture,
                          const daub_transform* to_world, int pixels);

DAUB_END_C
