// Lays the tiles out in a grid, with their labels.
#include "gallery/gallery.hpp"

#include "gallery/tiles.hpp"

namespace gallery {

Picture draw_gallery() {
    constexpr int columns = 6;
    constexpr int gap = 6;
    constexpr Size cell{tile_size.width + gap, tile_size.height + gap + 14};
    const int rows = (static_cast<int>(tiles().size()) + columns - 1) / columns;
    const Size size{columns * cell.width + gap, rows * cell.height + gap};

    std::vector<std::uint32_t> pixels(static_cast<std::size_t>(size.width * size.height));
    const Surface sheet{pixels.data(), size.width, size.height, xrgb8888};
    Canvas canvas{sheet};
    canvas.clear(Colour::hex(0x14161C));

    const Art art;
    int number = 0;
    for (const Tile& tile : tiles()) {
        const int left = gap + number % columns * cell.width;
        const int top = gap + number / columns * cell.height;
        ++number;
        Stage stage{art, tile.label, *tile.format};
        tile.draw(stage);
        // Pixel by pixel, since no texture keeps all 24 bits.
        for (int y = 0; y < tile_size.height; ++y) {
            for (int x = 0; x < tile_size.width; ++x) {
                canvas.fill({left + x, top + y, 1, 1}, stage.screen.colour_at(x, y));
            }
        }
        canvas.text(Font::built_in(), tile.label, left + tile_size.width / 2, top + tile_size.height + 3,
                    {.ink = Colour::hex(0xE4E6EC), .align = Align::centre});
    }

    Picture picture{size, std::vector<Colour>(pixels.size())};
    std::ranges::transform(pixels, picture.pixels.begin(), Colour::hex);
    return picture;
}

} // namespace gallery
