#include "c/twins.hpp"

#include <cstdarg>

using namespace daub;
using namespace daub::c;

/// The format with no effect, one, or a pair.
struct daub_format_part {
    PixelFormat format;
};

#define DEFINE_PART(name, set, encoding)                                                                     \
    constexpr daub_format_part name##_part_##set{detail::make_pixel_format<encoding, Effects{set}>()};
#define DEFINE_PARTS(name, encoding)                                                                         \
    constexpr daub_format_part name##_base{detail::make_pixel_format<encoding, Effects::none>()};            \
    DAUB_EACH_PART(DEFINE_PART, name, encoding)
DEFINE_PARTS(DAUB_RGB565, Encoding::rgb565)
DEFINE_PARTS(DAUB_RGB565_SWAPPED, Encoding::rgb565_swapped)
DEFINE_PARTS(DAUB_BGR555, Encoding::bgr555)
DEFINE_PARTS(DAUB_INDEXED8, Encoding::indexed8)
DEFINE_PARTS(DAUB_XRGB8888, Encoding::xrgb8888)

#define LIST_PART(name, set, extra) set,
constexpr std::size_t part_count = std::array{DAUB_EACH_PART(LIST_PART, 0, 0)}.size();

// Where two formats of one encoding differ, one has a null or they have sets of effects. So the union of
// their bits is the format with the effects of both.
daub_format daub_join_parts(const struct daub_format_part* base, ...) {
    using Words = std::array<std::uintptr_t, sizeof(PixelFormat) / sizeof(std::uintptr_t)>;
    auto joined = std::bit_cast<Words>(*base);
    std::va_list parts;
    va_start(parts, base);
    for (std::size_t i = 0; i < part_count; ++i) {
        if (const auto* const part = va_arg(parts, const daub_format_part*)) {
            std::ranges::transform(joined, std::bit_cast<Words>(*part), joined.begin(),
                                   [](auto a, auto b) { return a | b; });
        }
    }
    va_end(parts);
    return to_c(std::bit_cast<PixelFormat>(joined));
}

daub_format daub_draw_order_format() {
    return to_c<PixelFormat>(rgb565_draw_order);
}

daub_format daub_overdraw_format() {
    return to_c<PixelFormat>(rgb565_overdraw);
}

daub_format daub_wireframe_format() {
    return to_c<PixelFormat>(rgb565_wireframe);
}

const char* daub_effect_name(daub_effects effects) {
    return name_of(Effects{effects});
}

uint16_t daub_encode(daub_colour colour, daub_encoding encoding) {
    return encode(cpp(colour), Encoding{encoding});
}

daub_colour daub_decode(uint16_t pixel, daub_encoding encoding) {
    return to_c(decode(pixel, Encoding{encoding}));
}

daub_colour daub_palette_colour(const daub_palette* palette, uint8_t index) {
    return to_c(cpp(palette)->colour(index));
}

uint8_t daub_palette_nearest(const daub_palette* palette, daub_colour colour) {
    return cpp(palette)->index_of(cpp(colour));
}

daub_surface daub_make_surface(void* pixels, int width, int height, const daub_format* format,
                               const daub_palette* palette) {
    return {pixels, {width, height}, width, format, palette};
}

daub_surface daub_surface_part(const daub_surface* surface, daub_rect rect) {
    return to_c(cpp(surface)->part(cpp(rect)));
}

daub_colour daub_surface_colour_at(const daub_surface* surface, int x, int y) {
    return to_c(cpp(surface)->colour_at(x, y));
}

daub_size daub_panel_picture(daub_panel panel) {
    return to_c(cpp(panel).picture());
}
