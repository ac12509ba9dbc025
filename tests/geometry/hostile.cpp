// Numbers of every magnitude, in every place that takes one. Most faults here show only under the sanitizers.
#include "geometry/scene.hpp"

namespace draw_test {
namespace {

/// Mixes ordinary values with extreme ones, so that many frames still reach the pixel loops.
class Mischief {
public:
    Mischief(std::uint32_t seed, std::uint32_t one_in) : random_{seed}, one_in_{one_in} {}

    std::uint32_t below(std::size_t limit) { return random_.bits() % static_cast<std::uint32_t>(limit); }

    Fixed spoil(Fixed usual) {
        const std::array choices{random_.number(), random_.number(), random_.number(),   Fixed{0},
                                 Fixed::min(),     Fixed::max(),     Fixed::from_raw(1), Fixed::from_raw(-1)};
        return below(one_in_) == 0 ? choices[below(choices.size())] : usual;
    }

    Vec3 spoil(const Vec3& v) { return {spoil(v.x), spoil(v.y), spoil(v.z)}; }
    Vec3 point() { return spoil(random_.vector_within(3)); }

    Transform spoil(const Transform& t) {
        return {spoil(t.x_axis), spoil(t.y_axis), spoil(t.z_axis), spoil(t.origin)};
    }

    Transform transform() {
        const Fixed scale = spoil(Fixed{1});
        return spoil(Transform::from_parts(point(), random_.rotation(), {scale, scale, scale}));
    }

    Camera camera() {
        return {spoil(Transform::look_at(point(), {})), spoil(1.5_fx), spoil(0.1_fx), spoil(100_fx),
                below(3) == 0};
    }

    DrawOptions options() {
        return {static_cast<std::int8_t>(below(8) == 0 ? below(256) : 0), static_cast<DepthKey>(below(3)),
                static_cast<Warp>(below(2)), spoil(Fixed{0})};
    }

    void build(MeshBuilder& builder, std::span<const Texels> textures) {
        builder.clear();
        for (int shape = 0; shape < 4; ++shape) {
            Look look{below(2) == 0 ? white : any_colour(random_), static_cast<Lighting>(below(3))};
            if (below(3) != 0)
                look.texture = textures[below(textures.size())].texture();
            std::vector<Vertex> corners(below(4) == 0 ? below(20) : 3);
            for (Vertex& corner : corners)
                corner = {
                    point(), {point().x, point().x}, below(2) == 0 ? white : any_colour(random_), point()};
            if (below(4) == 0)
                builder.box(look, {point(), point()});
            else
                builder.polygon(look, corners);
        }
    }

private:
    Random random_;
    std::uint32_t one_in_;
};

TEST_CASE("Hostile meshes, transforms and cameras stay in bounds and paint the same every time",
          "[geometry][hostile]") {
    const std::uint32_t one_in = GENERATE(5U, 15U, 60U);
    const std::array textures{Texels::numbered(1, 1), Texels::numbered(1024, 2), Texels::numbered(2, 1024),
                              Texels::atlas(true)};
    std::vector<MeshBuffer<64>> buffers(3);
    int painted = 0;
    for (std::uint32_t trial = 0; trial < 1500; ++trial) {
        Mischief mischief{trial, one_in};
        const Size size{static_cast<int>(1 + mischief.below(50)), static_cast<int>(1 + mischief.below(40))};
        const Camera camera = mischief.camera();
        const Light light{mischief.point(), mischief.spoil(0.3_fx)};
        for (MeshBuilder& buffer : buffers)
            mischief.build(buffer, textures);

        const auto draw = [&](Mischief placing, std::byte junk) {
            std::vector<std::byte> memory(32 << 10, junk);
            Renderer renderer{memory};
            renderer.begin(size, camera, light);
            for (const MeshBuilder& buffer : buffers) {
                const Transform to_world = placing.transform();
                renderer.draw(buffer.mesh(), to_world, placing.options());
            }
            Picture picture{size};
            painted += renderer.flush(picture.surface(), sky).counters.painted != 0 ? 1 : 0;
            return picture;
        };
        CAPTURE(one_in, trial);
        const Picture picture = draw(mischief, std::byte{0});
        REQUIRE(picture.guards_are_intact());
        REQUIRE(draw(mischief, std::byte{0xFF}).differences(picture) == 0);
    }
    CHECK(painted > 500);
}

TEST_CASE("Whatever the camera, project gives only distances between its planes", "[geometry][hostile]") {
    int projected = 0;
    for (std::uint32_t trial = 0; trial < 5000; ++trial) {
        Mischief mischief{trial, 3};
        const Camera camera = mischief.camera();
        const Size size{static_cast<int>(mischief.below(max_picture_side)),
                        static_cast<int>(mischief.below(max_picture_side))};
        if (const auto place = project(camera, size, unproject(camera, size, mischief.point()))) {
            ++projected;
            REQUIRE((place->z >= camera.near_distance && place->z <= camera.far_distance));
        }
    }
    CHECK(projected > 300);
}

} // namespace
} // namespace draw_test
