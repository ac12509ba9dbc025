// Draws one frame and writes it to starter.png.
#include "game.hpp"
#include "png.hpp"

#include <cstdio>
#include <vector>

namespace {

int fail(const char* cause) {
    std::fprintf(stderr, "starter: %s\n", cause);
    return 1;
}

} // namespace

int main() {
    const auto& format = daub::pixel_format<daub::Encoding::rgb565, game_effects>;
    const daub::OpenedAsset asset = daub::Asset::open(Game::art(), format);
    if (!asset) {
        return fail(asset.message());
    }
    Game game{*asset};
    if (game.fault() != nullptr) {
        return fail(game.fault());
    }

    constexpr daub::Size size{320, 240};
    std::vector<std::uint16_t> pixels(std::size_t{size.width} * size.height);
    std::vector<std::byte> work_memory(1 << 20);
    const daub::Surface screen{pixels.data(), size.width, size.height, format};
    daub::Renderer renderer{work_memory};

    game.draw(renderer, size, 0);
    if (!renderer.flush(screen).complete()) {
        return fail("the frame needs more working memory or another effect");
    }
    if (!write_png("starter.png", screen)) {
        return fail("starter.png cannot be written");
    }
    std::puts("Wrote starter.png");
}
