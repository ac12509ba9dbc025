// Most telling under the sanitize preset, where a stray read ends the run.
#include "asset/format.hpp"
#include "asset/scenes.hpp"
#include "scene/pageant.hpp"
#include <daub/picking.hpp>

#include <algorithm>
#include <cstring>
#include <random>

namespace {

using namespace daub;

void mutate(std::vector<std::byte>& bytes, std::mt19937& random) {
    constexpr std::array<std::uint32_t, 8> extremes{0,           1,           0x7FFF,      0x1'0000,
                                                    0x4000'0000, 0x7FFF'FFFF, 0x8000'0000, 0xFFFF'FFFF};
    const auto any_word = [&] { return &bytes[random() % (bytes.size() / 4) * 4]; };
    std::byte* const place = any_word();
    std::uint32_t word = 0;
    std::memcpy(&word, place, 4);
    switch (random() % 5) {
    case 0:
        word = extremes[random() % extremes.size()];
        break;
    case 1:
        word ^= 1U << random() % 32;
        break;
    case 2:
        word += static_cast<std::uint32_t>(random() % 9) - 4;
        break;
    case 3:
        std::memcpy(&word, any_word(), 4);
        break;
    default:
        word = static_cast<std::uint32_t>(random());
    }
    std::memcpy(place, &word, 4);
}

/// Draws into the middle of a larger buffer, and returns whether the margin was left alone.
bool draws_within_bounds(Asset asset, Fixed seconds) {
    constexpr Size size{64, 48};
    constexpr int margin = 4;
    constexpr int stride = size.width + 2 * margin;
    constexpr std::uint16_t untouched = 0xA5A5;
    std::vector<std::uint16_t> pixels(std::size_t{stride} * (size.height + 2 * margin), untouched);
    std::uint16_t* const first = &pixels[margin * stride + margin];

    test::Instance model{asset};
    model.animate(std::array{Controller{asset.clip(0)}, Controller{.clip = asset.clip(1), .weight = 0.5_fx}},
                  seconds);
    std::vector<std::byte> work(std::size_t{32} << 10);
    Renderer renderer{work};
    model.draw(renderer, size);
    renderer.flush({first, size.width, size.height, rgb565, stride});
    static_cast<void>(pick(model, model.view(size), size, {32, 24}, {.scratch = work}));
    static_cast<void>(find_overlap(model, Sphere{{}, 1}));

    for (int row = 0; row < size.height; ++row) {
        std::fill_n(first + row * stride, size.width, untouched);
    }
    return std::ranges::count(pixels, untouched) == std::ssize(pixels);
}

/// Gives every face random corners all round the camera, which no check forbids.
void tangle(std::vector<std::byte>& bytes, std::mt19937& random) {
    const auto& file = *reinterpret_cast<const format::Header*>(bytes.data());
    const auto edit = [&]<class Element>(format::Array<Element> array) {
        return std::span{reinterpret_cast<Element*>(bytes.data() + array.offset), array.count};
    };
    const auto any = [&](unsigned bits) {
        return Fixed::from_raw(static_cast<std::int32_t>(random()) >> (31 - bits));
    };
    for (format::MeshRecord& mesh : edit(file.meshes)) {
        const unsigned bits = 16 + random() % 8;
        const Fixed half = Fixed::from_raw(1 << bits);
        mesh.bounds = {{}, {half, half, half}};
        std::ranges::fill(edit(mesh.boxes), mesh.bounds);
        for (Vec3& position : edit(mesh.positions)) {
            position = {any(bits), any(bits), any(bits)};
        }
        for (Attributes& attributes : edit(mesh.attributes)) {
            attributes.uv = {any(random() % 32), any(random() % 32)};
        }
        for (std::uint16_t& index : edit(mesh.indices)) {
            index =
                static_cast<std::uint16_t>(random() % std::min(mesh.positions.count, mesh.attributes.count));
        }
        for (Face& face : edit(mesh.faces)) {
            face.corners =
                static_cast<std::uint32_t>(random() % 8 << 8 | (3 + random() % (max_face_corners - 2)));
        }
    }
}

} // namespace

TEST_CASE("Whatever opens after random damage can be drawn", "[asset][fuzz]") {
    compile::Options options;
    options.separate = GENERATE(false, true);
    const std::vector<std::byte> original =
        compile::compile(options.separate ? test::pageant() : test::yard(), options);
    constexpr unsigned rounds = 4000;
    unsigned opened = 0;
    for (unsigned seed = 0; seed < rounds; ++seed) {
        std::mt19937 random{seed};
        std::vector<std::byte> bytes = original;
        for (unsigned change = 0; change <= seed % 4; ++change) {
            mutate(bytes, random);
        }
        if (const OpenedAsset asset = Asset::open(bytes)) {
            CAPTURE(seed);
            REQUIRE(draws_within_bounds(*asset, seed % 3));
            ++opened;
        }
    }
    CHECK(opened > rounds / 10);
    CHECK(opened < rounds * 9 / 10);
}

TEST_CASE("Faces that are neither flat nor convex can be drawn", "[asset][fuzz]") {
    const std::vector<std::byte> original = compile::compile(test::yard());
    for (unsigned seed = 0; seed < 500; ++seed) {
        std::mt19937 random{seed};
        std::vector<std::byte> bytes = original;
        tangle(bytes, random);
        const OpenedAsset asset = Asset::open(bytes);
        CAPTURE(seed);
        REQUIRE(asset);
        REQUIRE(draws_within_bounds(*asset, 0));
    }
}
