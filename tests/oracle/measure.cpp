#include "oracle/measure.hpp"

#include "catch.hpp"
#include "import/load.hpp"
#include "oracle/draw.hpp"
#include "oracle/frames.hpp"
#include "source/image.hpp"
#include "source/scratch.hpp"

using namespace daub;

namespace {

using Texel = std::array<std::uint8_t, 4>;

source::Image grey() {
    return {"", 10, 10, std::vector<Texel>(100, {100, 100, 100, 255})};
}

} // namespace

TEST_CASE("a pixel is wrong from 21 levels outside its bounds") {
    source::Image picture = grey();
    picture.texels[0][0] = 120;
    picture.texels[1][1] = 80;
    picture.texels[2][2] = 121;
    picture.texels[99][0] = 79;
    const oracle::Score score = oracle::score(picture, {grey(), grey()});
    CHECK(score.wrong_percent == 2);
    CHECK(score.marked.texels[1] == picture.texels[1]);
    CHECK(score.marked.texels[2] == Texel{255, 0, 255, 255});
    CHECK_REFUSED(oracle::score({}, {grey(), grey()}), "differ in size");
}

TEST_CASE("a slip of one pixel passes and one of two does not") {
    const auto spot = [](std::size_t place) {
        source::Image image = grey();
        image.texels[place][0] = 255;
        return image;
    };
    CHECK(oracle::score(spot(66), {spot(55), spot(55)}).wrong_percent == 0);
    CHECK(oracle::score(spot(57), {spot(55), spot(55)}).wrong_percent == 1);
}

TEST_CASE("doubling tells doubled columns from sampled ones") {
    const auto stripes = [](std::size_t width) {
        source::Image image = grey();
        for (std::size_t i = 0; i < 100; ++i) {
            image.texels[i][0] = i % 10 / width % 2 == 0 ? 0 : 255;
        }
        return image;
    };
    CHECK(oracle::doubling({stripes(1)}) == 0);
    CHECK(oracle::doubling({stripes(2)}) > 0.6);
}

TEST_CASE("frames are read from raw RGB565 or a PNG stack") {
    const test::Scratch scratch;
    const auto raw =
        scratch.write("frames.raw", std::vector<std::uint8_t>{0, 0xf8, 0xe0, 0x07, 0x1f, 0, 0x10, 0x84});
    const auto png =
        scratch.write("frames.png", source::encode_png(oracle::stack(oracle::read_frames(raw, 2, 1))));
    for (const auto& path : {raw, png}) {
        const std::vector<source::Image> frames = oracle::read_frames(path, 2, 1);
        REQUIRE(frames.size() == 2);
        CHECK(frames[0].texels == std::vector<Texel>{{255, 0, 0, 255}, {0, 255, 0, 255}});
        CHECK(frames[1].texels == std::vector<Texel>{{0, 0, 255, 255}, {131, 129, 131, 255}});
        CHECK_REFUSED(oracle::read_frames(path, 2, 3), "whole frames of 2x3");
    }
}

TEST_CASE("a scene's view follows its camera, sun and animation") {
    const source::Scene scene = import::load(DAUB_SOURCE_DIR "/tests/scenes/knot.glb");
    const oracle::View view = oracle::view_at(scene, 0);
    CHECK(view.camera_pose[3] == glm::dvec4{0, 0, 7, 1});
    CHECK(glm::distance(view.towards_sun, {0.48, 0.8, 0.36}) < 1e-9);
    const source::Image later = oracle::draw(scene, oracle::view_at(scene, 1));
    CHECK(oracle::score(later, oracle::draw_bounds(scene, view)).wrong_percent > 10);
    CHECK_REFUSED(oracle::view_at({}, 0), "no camera");
}
