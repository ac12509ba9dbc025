// Spins the model for ever, on the GBA or any other of Daub's ports.
#include "game.hpp"

#include <daub/board.hpp>

#include <string_view>

// The build makes a palette if the display needs one.
#if __has_include("assets/palette.hpp")
#include "assets/palette.hpp"
#define PALETTE_BYTES assets::palette_bytes()
#else
#define PALETTE_BYTES Game::art()
#endif

using namespace daub;

namespace {

// These fit the smallest port. `daub info` tells what a larger model needs.
std::array<std::byte, 8192> queue;
std::array<std::byte, 24576> scratch;

// The GBA's main RAM is slow, so what painting uses most goes in its fast RAM.
DAUB_FAST_BSS std::array<std::byte, std::string_view{board::name} == "gba" ? Renderer::fast_bytes(160) : 0>
    fast;

int fail(const char* cause) {
    board::print(cause);
    return 1;
}

} // namespace

int main() {
    const auto& format = pixel_format<board::encoding, game_effects>;
    const OpenedAsset asset = Asset::open(Game::art(), format);
    const OpenedAsset colours = Asset::open(PALETTE_BYTES);
    if (!asset || !colours) {
        return fail(asset ? colours.message() : asset.message());
    }
    static Game game{*asset}; // Too large for a console's stack.
    if (game.fault() != nullptr) {
        return fail(game.fault());
    }

    board::open();
    const Palette palette = colours->palette().value_or(Palette{});
    if (palette.colours != nullptr) {
        board::set_palette(palette);
    }

    board::print("spinning");
    Renderer renderer{queue, {}};
    const Size size = board::size();
    std::uint64_t elapsed = 0;
    for (std::uint32_t then = board::ticks();;) {
        const std::uint32_t now = board::ticks();
        elapsed += now - then;
        then = now;
        game.draw(renderer, size,
                  Fixed::from_raw(static_cast<std::int32_t>((elapsed << 16) / board::ticks_per_second)));
        renderer.finish();

        // A page is the whole picture on the GBA, and a band of rows on a board with less memory.
        for (int top = 0; top < size.height;) {
            const Surface page = board::surface(format, &palette);
            if (!renderer.paint(page, top, scratch, {}, fast).complete()) {
                board::print("the frame needs a larger queue or scratch");
            }
            board::show();
            top += page.size.height;
        }
    }
}
