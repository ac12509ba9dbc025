// Working memory, bands and what a frame reports.
#include "geometry/scene.hpp"

#include <thread>

namespace draw_test {
namespace {

/// Every kind of shading, on meshes that are large and small, clipped, layered and inside each other.
class Crowd {
public:
    Crowd() {
        const Model block = Model{}.block({}, {0.7_fx, 0.7_fx, 0.7_fx}, {red, yellow, pink}, Lighting::flat);
        const Model ball = Model{}.ball({green, Lighting::smooth}, 6);
        const Model sign =
            Model{}.panel({white, Lighting::flat, indexed_.texture()}, {}, {1, 0, 0}, {0, 1, 0});
        const Model poster =
            Model{}.panel({yellow, Lighting::flat, direct_.texture()}, {}, {1, 0, 0}, {0, 1, 0});
        scene.items = {{Model{}.panel(unlit(direct_), {}, {30, 0, 0}, {0, 0, -30}, {0, 0}, {8, 8})},
                       {ball, Transform::translation({-2, 2, 0}), {.layer = 1}}};
        Random random{18};
        for (std::size_t i = 0; i < 40; ++i) {
            const Vec3 place{random.within(5), 0.5_fx + random.within(0.5), random.within(5)};
            scene.items.push_back({std::array{block, ball, sign, poster}[i % 4],
                                   Transform::from_parts(place, random.rotation())});
        }
    }

    Scene scene{.camera = looking({1, 3, 7}), .size = {120, 90}};

private:
    Texels direct_ = Texels::numbered(64, 64);
    Texels indexed_ = Texels::atlas(true);
};

/// A block that starts `offset` bytes past an aligned address, between guard bytes.
class Block {
public:
    explicit Block(std::size_t size, std::size_t offset = 0)
        : bytes_(size + offset + 2 * margin, guard), start_{margin + offset} {}

    std::span<std::byte> bytes() {
        return std::span{bytes_}.subspan(start_, bytes_.size() - start_ - margin);
    }

    bool guards_are_intact() const {
        const auto is_guard = [](std::byte byte) { return byte == guard; };
        return std::ranges::all_of(std::span{bytes_}.first(start_), is_guard) &&
               std::ranges::all_of(std::span{bytes_}.last(margin), is_guard);
    }

private:
    static constexpr std::size_t margin = 64;
    static constexpr std::byte guard{0x5A};

    std::vector<std::byte> bytes_;
    std::size_t start_;
};

/// Fails the test on any overrun.
Report flush_in(std::size_t bytes, std::size_t offset, const Scene& scene, Picture& picture) {
    Block block{bytes, offset};
    Renderer renderer{block.bytes()};
    scene.submit(renderer);
    const Report report = renderer.flush(picture.surface(), sky);
    REQUIRE(block.guards_are_intact());
    REQUIRE(picture.guards_are_intact());
    return report;
}

TEST_CASE("Memory: more polygons than the working memory holds are reported, never overrun", "[geometry]") {
    const Crowd crowd;
    const Picture whole = crowd.scene.render();
    Picture picture{whole.size()};
    const std::size_t needed = crowd.scene.flush(picture.surface()).work_bytes();
    int dropping_meshes = 0;
    for (std::size_t bytes = 0; bytes < needed; bytes += needed / 150 + 1) {
        const Report report = flush_in(bytes, bytes % 8, crowd.scene, picture);
        CAPTURE(bytes, needed);
        REQUIRE(report.out_of_memory == !report.complete());
        if (report.complete())
            REQUIRE(picture.differences(whole) == 0);
        else
            REQUIRE(report.work_bytes() > bytes);
        dropping_meshes += report.dropped_meshes != 0 ? 1 : 0;
    }
    CHECK(dropping_meshes > 0);
}

TEST_CASE("Memory: the size reported suffices after a few retries, wherever the block starts", "[geometry]") {
    const std::size_t offset = GENERATE(0U, 1U, 4U);
    const Crowd crowd;
    Picture picture{crowd.scene.size};
    Report report = flush_in(GENERATE(0U, 1000U, 16000U), offset, crowd.scene, picture);
    REQUIRE_FALSE(report.complete());
    for (int retry = 0; retry < 4 && !report.complete(); ++retry)
        report = flush_in(report.work_bytes(), offset, crowd.scene, picture);
    CAPTURE(offset);
    REQUIRE(report.complete());
    CHECK(picture.differences(crowd.scene.render()) == 0);
    CHECK(flush_in(report.work_bytes(), offset, crowd.scene, picture).complete());
}

TEST_CASE("Memory: the size reported suffices for a format with only the basic effects", "[geometry]") {
    const Scene scene{looking({0, 0, 4}), {{Model{}.block({}, {1, 1, 1}, {red})}}};
    Picture picture{scene.size};
    Surface surface = picture.surface();
    surface.format = &pixel_format<Encoding::rgb565, Effects::basic>;
    Block block{scene.flush(surface).work_bytes()};
    Renderer renderer{block.bytes()};
    scene.submit(renderer);
    CHECK(renderer.flush(surface, sky).complete());
    CHECK(picture.differences(scene.render()) == 0);
}

TEST_CASE("Memory: separate frame and scratch blocks of the sizes reported suffice", "[geometry]") {
    const Crowd crowd;
    Picture picture{crowd.scene.size};
    Report report;
    int attempts = 0;
    do {
        Block frame{report.frame_bytes};
        Block scratch{report.scratch_bytes};
        Renderer renderer{frame.bytes(), scratch.bytes()};
        crowd.scene.submit(renderer);
        report = renderer.flush(picture.surface(), sky);
        REQUIRE(frame.guards_are_intact());
        REQUIRE(scratch.guards_are_intact());
    } while (!report.complete() && ++attempts < 5);
    REQUIRE(report.complete());
    CHECK(picture.differences(crowd.scene.render()) == 0);
}

TEST_CASE("Memory: a fast block is used if it has fast_bytes, and changes no pixel", "[geometry]") {
    const Crowd crowd;
    const bool is_enough = GENERATE(false, true);
    Block fast{Renderer::fast_bytes(crowd.scene.size.height) / (is_enough ? 1 : 2), 1};
    std::ranges::fill(fast.bytes(), std::byte{0x77});
    Block work{128 << 10};
    Renderer renderer{work.bytes()};
    crowd.scene.submit(renderer);
    Picture picture{crowd.scene.size};
    CHECK(renderer.flush(picture.surface(), sky, fast.bytes()).complete());
    CHECK(picture.differences(crowd.scene.render()) == 0);
    CHECK((std::ranges::count(fast.bytes(), std::byte{0x77}) < std::ssize(fast.bytes())) == is_enough);
    CHECK(fast.guards_are_intact());
}

TEST_CASE("Memory: faces that cannot be sorted are counted, and the next frame is sound", "[geometry]") {
    const Scene light{looking({0, 0, 4}), {{Model{}.block({}, {1, 1, 1}, {red})}}};
    const Scene heavy{light.camera, {{Model{}.ball({green}, 22)}}};
    Picture picture{light.size};
    Block block{light.flush(picture.surface()).work_bytes()};
    Renderer renderer{block.bytes()};

    heavy.submit(renderer);
    const Report report = renderer.flush(picture.surface(), sky);
    CHECK(report.out_of_memory);
    CHECK(report.dropped_faces == heavy.items[0].model.mesh().face_count);

    light.submit(renderer);
    CHECK(renderer.flush(picture.surface(), sky).complete());
    CHECK(picture.differences(light.render()) == 0);
    CHECK(block.guards_are_intact());
}

TEST_CASE("Memory: bands of 1, 7 and 16 rows, in any order or on two threads, give the whole frame",
          "[geometry]") {
    const int rows = GENERATE(1, 7, 16);
    const bool threaded = GENERATE(false, true);
    Crowd crowd;
    if (GENERATE(false, true))
        crowd.scene.camera = Camera::parallel(crowd.scene.camera.pose, 8);
    const int height = crowd.scene.size.height;
    Block frame{64 << 10};
    Renderer renderer{frame.bytes(), {}};
    crowd.scene.submit(renderer);
    renderer.finish();

    std::vector<int> tops;
    Random random{19};
    for (int top = 0; top < height; top += rows) {
        tops.push_back(top);
        std::swap(tops.back(), tops[random.bits() % tops.size()]);
    }
    Picture picture{crowd.scene.size};
    const Surface surface = picture.surface();
    std::array<int, 2> incomplete{};
    const auto paint_share = [&](std::size_t share) {
        Block scratch{64 << 10};
        for (std::size_t i = share; i < tops.size(); i += 2) {
            const Surface band = surface.rows(tops[i], std::min(rows, height - tops[i]));
            incomplete[share] += renderer.paint(band, tops[i], scratch.bytes(), sky).complete() ? 0 : 1;
        }
    };
    if (threaded) {
        std::thread other{paint_share, 1};
        paint_share(0);
        other.join();
    } else {
        paint_share(1);
        paint_share(0);
    }
    CAPTURE(rows, threaded, crowd.scene.camera.is_parallel);
    CHECK(incomplete == std::array{0, 0});
    CHECK(picture.differences(crowd.scene.render()) == 0);
    CHECK(picture.guards_are_intact());
}

TEST_CASE("A band that reaches outside the picture is painted only where they overlap", "[geometry]") {
    const Crowd crowd;
    const Picture whole = crowd.scene.render();
    Block frame{64 << 10};
    Block scratch{64 << 10};
    Renderer renderer{frame.bytes(), {}};
    crowd.scene.submit(renderer);
    renderer.finish();
    for (const int top : {-100, -5, 85, 90, INT32_MAX, INT32_MIN}) {
        Picture band{{130, 16}};
        CAPTURE(top);
        CHECK(renderer.paint(band.surface(), top, scratch.bytes(), sky).complete());
        CHECK(band.count_where([&](int x, int y) {
            const std::int64_t row = std::int64_t{top} + y;
            return band.at(x, y) !=
                   (x < 120 && row >= 0 && row < 90 ? whole.at(x, static_cast<int>(row)) : 0);
        }) == 0);
    }
}

TEST_CASE("The stride and the old contents of working memory change no pixel", "[geometry]") {
    const Crowd crowd;
    const Picture whole = crowd.scene.render();
    for (const int padding : {0, 1, 2, 137}) {
        Picture picture{whole.size(), padding};
        crowd.scene.flush(picture.surface(), static_cast<std::byte>(-padding));
        CHECK(picture.differences(whole) == 0);
        CHECK(picture.guards_are_intact());
    }
}

TEST_CASE("With no background, pixels that nothing covers are left alone", "[geometry]") {
    const Scene scene{looking({3, 3, 5}), {{Model{}.block({}, {1, 1, 1}, {red})}}};
    Block block{64 << 10};
    Renderer renderer{block.bytes()};
    Picture picture{scene.size};
    renderer.begin(scene.size, scene.camera);
    renderer.flush(picture.surface(), sky);
    CHECK(picture.count(sky) == picture.area());
    scene.submit(renderer);
    renderer.flush(picture.surface());
    CHECK(picture.differences(scene.render()) == 0);
}

TEST_CASE("Meshes are counted as dropped when the camera or the picture is out of range", "[geometry]") {
    Scene scene{looking({3, 3, 5}), {{Model{}.block({}, {1, 1, 1}, {red})}}};
    switch (GENERATE(0, 1, 2, 3)) {
    case 0:
        scene.size = {0, 10};
        break;
    case 1:
        scene.size = {max_picture_side + 1, 10};
        break;
    case 2:
        scene.camera.half_height = 0;
        break;
    default:
        scene.camera.far_distance = scene.camera.near_distance;
    }
    Picture picture{{10, 10}};
    const Report report = scene.flush(picture.surface());
    CHECK(report.dropped_meshes == 1);
    CHECK_FALSE(report.out_of_memory);
    CHECK(picture.count(red) == 0);
}

TEST_CASE("Counters tell how many meshes and faces reached each stage", "[geometry]") {
    const Model block = Model{}.block({}, {1, 1, 1}, {red});
    Scene scene{looking({6, 6, 10}),
                {{block},
                 {block, Transform::translation({0, 0, 100})},
                 {block, Transform::translation({-90, 0, 0})}}};
    Picture picture{scene.size};
    Counters counters = scene.flush(picture.surface()).counters;
    CHECK(counters.meshes == 1);
    CHECK(counters.front_faces == 3);
    CHECK(counters.clipped == 0);
    CHECK(counters.masked == 0);
    CHECK(counters.painted == 3);

    // A floor that passes behind the camera and through the block's two visible sides.
    scene.items.push_back({Model{}.panel(unlit(green), {}, {50, 0, 0}, {0, 0, -50})});
    counters = scene.flush(picture.surface()).counters;
    CHECK(counters.meshes == 2);
    CHECK(counters.front_faces == 4);
    CHECK(counters.clipped == 1);
    CHECK(counters.masked >= 1);
    CHECK(counters.masked <= 2);
    CHECK(counters.painted == 4);
}

} // namespace
} // namespace draw_test
