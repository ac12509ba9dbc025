#include "gallery/gallery.hpp"

#include "catch.hpp"
#include "source/files.hpp"
#include "source/image.hpp"

TEST_CASE("The manual's gallery is what the program draws") {
    const auto stored = daub::source::decode_image(
        daub::source::read_file(DAUB_SOURCE_DIR "/docs/images/gallery.png"), "gallery");
    const gallery::Picture drawn = gallery::draw_gallery();
    INFO("To draw it again: build/host/bin/gallery docs/images/gallery.png");
    REQUIRE(drawn.size == daub::Size{stored.width, stored.height});
    CHECK(std::ranges::equal(drawn.pixels, stored.texels, [](daub::Colour pixel, const auto& texel) {
        return pixel == daub::Colour{texel[0], texel[1], texel[2]};
    }));
}
