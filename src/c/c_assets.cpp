#include "c/twins.hpp"

using namespace daub;
using namespace daub::c;

const daub_asset* daub_open_asset(const void* bytes, size_t size, const daub_format* format,
                                  const char** why) {
    const std::span all{static_cast<const std::byte*>(bytes), bytes != nullptr ? size : 0};
    const OpenedAsset opened = format != nullptr ? Asset::open(all, *cpp(format)) : Asset::open(all);
    if (why != nullptr) {
        *why = opened ? nullptr : opened.message();
    }
    return opened ? std::bit_cast<const daub_asset*>(*opened) : nullptr;
}

daub_effects daub_asset_effects(const daub_asset* asset) {
    return static_cast<daub_effects>(asset_of(asset).effects());
}

int daub_asset_unit_exponent(const daub_asset* asset) {
    return asset_of(asset).unit_exponent();
}

size_t daub_asset_mesh_count(const daub_asset* asset) {
    return asset_of(asset).mesh_count();
}

size_t daub_asset_texture_count(const daub_asset* asset) {
    return asset_of(asset).texture_count();
}

size_t daub_asset_clip_count(const daub_asset* asset) {
    return asset_of(asset).clip_count();
}

daub_mesh daub_asset_mesh(const daub_asset* asset, size_t index) {
    return to_c(index < asset_of(asset).mesh_count() ? asset_of(asset).mesh(index) : Mesh{});
}

daub_texture daub_asset_texture(const daub_asset* asset, size_t index) {
    return to_c(index < asset_of(asset).texture_count() ? asset_of(asset).texture(index) : Texture{});
}

daub_clip daub_asset_clip(const daub_asset* asset, size_t index) {
    return to_c(asset_of(asset).clip(index));
}

bool daub_asset_find_clip(const daub_asset* asset, const char* name, daub_clip* clip) {
    return deliver(asset_of(asset).find_clip(name), clip);
}

bool daub_asset_background(const daub_asset* asset, daub_colour* background) {
    return deliver(asset_of(asset).background(), background);
}

bool daub_asset_palette(const daub_asset* asset, daub_palette* palette) {
    return deliver(asset_of(asset).palette(), palette);
}

const daub_font* daub_asset_font(const daub_asset* asset) {
    const std::optional<Font> font = asset_of(asset).font();
    return font ? std::bit_cast<const daub_font*>(*font) : nullptr;
}

size_t daub_choose_detail(const daub_asset* asset, size_t mesh, const daub_camera* camera, daub_size picture,
                          const daub_transform* to_world, int pixels) {
    return choose_detail(asset_of(asset), mesh, *cpp(camera), cpp(picture), or_default(to_world), pixels);
}
