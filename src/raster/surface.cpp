#include <daub/surface.hpp>

namespace daub {

Colour Surface::colour_at(int x, int y) const {
    const void* const pixel = part({x, y, 1, 1}).pixels;
    switch (format->encoding) {
    case Encoding::indexed8:
        return palette->colour(*static_cast<const std::uint8_t*>(pixel));
    case Encoding::xrgb8888:
        return Colour::hex(*static_cast<const std::uint32_t*>(pixel));
    default:
        return decode(*static_cast<const std::uint16_t*>(pixel), format->encoding);
    }
}

std::optional<Texture> Surface::as_texture() const {
    if (format->encoding == Encoding::xrgb8888 || stride != size.width ||
        std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_texture_side) {
        return std::nullopt;
    }
    Texture texture{pixels,
                    nullptr,
                    nullptr,
                    {.width = static_cast<std::uint16_t>(size.width),
                     .height = static_cast<std::uint16_t>(size.height),
                     .encoding = format->encoding}};
    if (format->encoding == Encoding::indexed8) {
        texture.ramps = palette->shades->data();
        texture.shape.ramp_count = static_cast<std::uint16_t>(palette->shades->size());
        texture.shape.bits = 8;
    }
    return texture;
}

} // namespace daub
