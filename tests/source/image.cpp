#include "source/image.hpp"

#include "catch.hpp"
#include "import/mascot_writer.hpp"
#include "source/scratch.hpp"

using namespace daub;

TEST_CASE("a PNG keeps its size, row order and alpha") {
    const source::Image image{"", 1, 2, {{1, 2, 3, 4}, {250, 251, 252, 253}}};
    const source::Image decoded = source::decode_image(source::encode_png(image), "pair");
    CHECK(decoded.name == "pair");
    CHECK(decoded.width == 1);
    CHECK(decoded.height == 2);
    CHECK(decoded.texels == image.texels);
}

TEST_CASE("BMP and TGA images decode with their top row first") {
    const std::string tga = test::Bytes{}
                                .u8({0, 0, 10, 0, 0, 0, 0, 0})
                                .u16({0, 0, 3, 2})
                                .u8({24, 0})
                                .u8({0x82, 255, 0, 0})
                                .u8({0x81, 0, 0, 255})
                                .u8({0, 255, 0, 0});
    constexpr std::array<std::uint8_t, 4> red{255, 0, 0, 255};
    constexpr std::array<std::uint8_t, 4> blue{0, 0, 255, 255};
    for (const std::string& bytes :
         {tga, test::BmpFile{}.bytes(), test::BmpFile{.depth = 4, .top_down = true}.bytes()}) {
        CHECK(source::decode_image(std::as_bytes(std::span{bytes}), "flag").texels ==
              std::vector{red, red, blue, blue, blue, blue});
    }
}

TEST_CASE("unfit images are refused by name") {
    source::Image wide{"", source::max_image_side + 1, 1, {}};
    CHECK_REFUSED(source::encode_png(wide), "8193x1");
    wide.texels.resize(source::max_image_side + 1);
    const std::vector<std::byte> png = source::encode_png(wide);
    CHECK_REFUSED(source::decode_image(png, "wide"), "wide is 8193x1");
    CHECK_REFUSED(source::decode_image(std::span{png}.first(60), "cut", 9000), "cut is damaged");
    CHECK_REFUSED(source::decode_image({}, "empty"), "empty is damaged");
}
