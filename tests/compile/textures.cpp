// What materials, textures, palettes and levels of detail become.
#include "asset/resources.hpp"
#include "asset/scenes.hpp"
#include "compile/plain.hpp"
#include "compile/simplify.hpp"
#include "pictures/shapes.hpp"
#include <daub/detail.hpp>

#include <set>

using namespace daub;

namespace {

using Texel = std::array<std::uint8_t, 4>;

struct Built {
    explicit Built(std::vector<std::byte> file) : bytes{std::move(file)}, opened{Asset::open(bytes)} {
        REQUIRE(opened);
    }
    explicit Built(const source::Scene& scene, const compile::Options& options = {})
        : Built{compile::compile(scene, options)} {}

    const Asset* operator->() const { return opened.operator->(); }
    [[nodiscard]] Mesh mesh() const { return opened->mesh(0); }
    [[nodiscard]] Material material(std::size_t face = 0) const {
        return mesh().materials[mesh().faces[face].material];
    }
    [[nodiscard]] TextureShape shape() const { return opened->texture(0).shape; }

    std::vector<std::byte> bytes;
    OpenedAsset opened;
};

source::Image noise(int width, int height) {
    source::Image image{"noise", width, height, {}};
    for (unsigned i = 0; image.texels.size() < static_cast<unsigned>(width * height); ++i) {
        const Colour colour = Colour::from_rgb565(static_cast<std::uint16_t>(i * 40503U));
        image.texels.push_back({colour.red, colour.green, colour.blue, 255});
    }
    return image;
}

/// A white cube, with any image on each side.
source::Scene cube(std::optional<source::Image> image = {}) {
    source::Scene scene;
    scene.materials.resize(1);
    scene.meshes.push_back(test::unit_cube({1, 1, 1}));
    if (image) {
        scene.images = {*image};
        scene.materials[0].image = 0;
    }
    test::add_node(scene, "cube", 0);
    return scene;
}

void each_corner(source::Scene& scene, const std::function<void(source::Vertex&)>& change) {
    for (source::Triangle& triangle : scene.meshes[0].triangles) {
        std::ranges::for_each(triangle.corners, change);
    }
}

} // namespace

TEST_CASE("A material keeps every term, and a texture that multiplies them", "[compile]") {
    source::Scene scene = cube(source::Image{"", 1, 1, {{255, 0, 0, 255}}});
    CHECK(Built { scene } -> texture_count() == 0);
    source::Material& material = scene.materials[0];
    material.blend = source::Blend::subtract;
    material.sphere_mapped = true;
    material.fogged = false;
    material.ambient = glm::dvec3{0.2};
    material.emissive = {0, 0.4, 0};
    material.specular = {1, 1, 0};
    material.shininess = 30;
    material.pattern = 5;
    each_corner(scene, [](source::Vertex& corner) { corner.alpha = 0.6; });
    const Built built{scene};
    CHECK(built.material().finish ==
          Finish{Blend::subtract, 153, false, true, {0, 102, 0}, 30, {255, 255, 0}, false, {51, 51, 51}, 5});
    CHECK(built->texture_count() == 1);
    CHECK(built.mesh().face_count == 12);
}

TEST_CASE("Blending costs only what the alphas need", "[compile]") {
    source::Scene scene = cube(noise(4, 4));
    scene.materials[0].blend = source::Blend::alpha;
    scene.materials[0].double_sided = true;
    const Built opaque{scene};
    CHECK(opaque->effects() == Effects::lit_textures);
    CHECK((opaque.mesh().see_through_tree == nullptr && opaque.mesh().face_count == 6));

    scene.images[0].texels[5][3] = 0;
    const Built keyed{scene};
    CHECK(keyed->effects() == (Effects::lit_textures | Effects::key));
    CHECK((keyed.mesh().face_count == 12 && keyed.mesh().tree->offset == 0 &&
           keyed.mesh().see_through_tree != nullptr));

    scene.images[0].texels[5][3] = 100;
    const Built graded{scene};
    CHECK(graded->effects() == (Effects::lit_textures | Effects::alpha));
    CHECK(graded->texture(0).alphas[5] == 100);

    // Faces on the solid half of the image are opaque.
    each_corner(scene, [](source::Vertex& corner) { corner.uv.y = 0.5 + corner.uv.y / 2; });
    CHECK(Built { scene } -> effects() == Effects::lit_textures);
}

TEST_CASE("Point lamps and patterns keep the faces that they need", "[compile]") {
    source::Scene scene = cube();
    scene.materials[0].double_sided = true;
    CHECK(Built{scene}.mesh().face_count == 6);
    SECTION("corners") {
        scene.meshes[0].triangles.clear();
        pictures::add_grid(scene.meshes[0], {}, 2, 2, [](int x, int z) { return glm::dvec3{x, 0, z}; });
        CHECK(Built{scene}.mesh().position_count == 4);
        test::add_node(scene, "lamp", {}).light = source::Light{.kind = source::Light::Kind::point};
        CHECK(Built{scene}.mesh().position_count == 9);
    }
    SECTION("the inside of a box whose lid can go") {
        scene.materials.push_back(scene.materials[0]);
        scene.materials[1].pattern = 1;
        scene.meshes[0].triangles[0].material = scene.meshes[0].triangles[1].material = 1;
        CHECK(Built{scene}.mesh().face_count == 12);
    }
}

TEST_CASE("A key is no opaque texel's, even if they use every value", "[compile]") {
    source::Image image = noise(256, 257);
    image.texels.back()[3] = 0;
    const Encoding encoding =
        GENERATE(Encoding::rgb565, Encoding::rgb565_swapped, Encoding::bgr555, Encoding::indexed8);
    const Built built{compile::compile_image(image, {.encoding = encoding})};
    const Texture texture = built->texture(0);
    std::vector<std::size_t> keyed;
    for (std::size_t i = 0; i < image.texels.size(); ++i) {
        const int texel = texture.shape.bits == 8 ? static_cast<const std::uint8_t*>(texture.texels)[i]
                                                  : static_cast<const std::uint16_t*>(texture.texels)[i];
        if (texel == texture.shape.key) {
            keyed.push_back(i);
        }
    }
    CHECK(keyed == std::vector{image.texels.size() - 1});
}

TEST_CASE("Odd sizes are padded where that is exact, and otherwise kept", "[compile]") {
    source::Scene scene = cube(noise(12, 20));
    CHECK((Built{scene}.shape().width == 16 && Built{scene}.shape().height == 32));
    each_corner(scene, [](source::Vertex& corner) { corner.uv *= 10; });
    scene.materials[0].wrap_v = source::Wrap::clamp;
    const TextureShape kept = Built{scene}.shape();
    CHECK((kept.width == 12 && kept.height == 20 && kept.clamps == 2));
    const TextureShape small = Built{scene, {.max_texture = 10}}.shape();
    CHECK((small.width == 4 && small.height == 8 && small.is_regular()));
}

TEST_CASE("Enlarged pixel art goes back to a smaller size", "[compile]") {
    const source::Image art = noise(16, 16);
    source::Image large{"", 1024, 1024, {}};
    for (std::size_t i = 0; i < std::size_t{1024} * 1024; ++i) {
        large.texels.push_back(art.texels[i / 1024 / 64 * 16 + i % 1024 / 64]);
    }
    CHECK(Built{cube(large)}.shape().width == 256);
    large.texels[1][0] ^= 0x80;
    CHECK(Built{cube(large)}.shape().width == 1024);
}

TEST_CASE("Mipmaps take no colour from clear texels", "[compile]") {
    const Texel red{255, 0, 0, 255};
    const Texel clear{0, 255, 0, 0};
    source::Image image{"", 4, 2, {red, red, clear, clear, red, clear, clear, clear}};
    const Built keyed{compile::compile_image(image, {.mipmaps = true})};
    const auto* const texels = static_cast<const std::uint16_t*>(keyed->texture(0).texels);
    CHECK((keyed.shape().mipmaps == 2 && texels[8] == 0xF800 && texels[9] == keyed.shape().key));

    image.texels[0][3] = 54;
    const Built graded{compile::compile_image(image, {.mipmaps = true})};
    CHECK(static_cast<const std::uint16_t*>(graded->texture(0).texels)[8] == 0xF800);
    CHECK(graded->texture(0).alphas[8] == (54 + 255 + 255) / 4);
}

TEST_CASE("Cells of an atlas stay apart in smaller textures and in mipmaps", "[compile]") {
    // Each side of the cube shows 5 or 11 columns: those of the left in reds, or those of the right in blues.
    source::Scene scene = cube(noise(16, 16));
    for (std::size_t i = 0; i < 256; ++i) {
        Texel& texel = scene.images[0].texels[i];
        texel = i % 16 < 5 ? Texel{255, texel[1], 0, 255} : Texel{0, texel[1], 255, 255};
    }
    for (std::size_t i = 0; i < 12; ++i) {
        for (source::Vertex& corner : scene.meshes[0].triangles[i].corners) {
            corner.uv.x = (i < 6 ? 5 * corner.uv.x : 5 + 11 * corner.uv.x) / 16;
            corner.position.y += i < 6 ? 0 : 3;
        }
    }
    CHECK(Built{scene, {.mipmaps = true}}.shape().mipmaps == 0);
    const Built small{scene, {.max_texture = 4}};
    std::set<std::int32_t> columns;
    for (const Attributes& attributes :
         small->header()[small->header()[small->header().meshes][0].attributes]) {
        columns.insert(attributes.uv.x.raw / 16384);
        CHECK(attributes.uv.x.raw % 16384 == 0);
    }
    CHECK(columns == std::set<std::int32_t>{0, 1, 2, 4});
}

TEST_CASE("Recoloured images of a swappable texture have the same indices", "[compile]") {
    const source::Image summer{"", 3, 1, {{0, 255, 0, 255}, {90, 40, 0, 255}, {0, 255, 0, 255}}};
    const source::Image winter{"", 3, 1, {{255, 255, 255, 255}, {0, 0, 0, 255}, {255, 255, 255, 255}}};
    const Built model{cube(summer), {.swappable = true}};
    const Built other{compile::compile_image(winter, {.swappable = true})};
    for (const Texture& texture : {model->texture(0), other->texture(0)}) {
        CHECK(std::ranges::equal(std::span{static_cast<const std::uint8_t*>(texture.texels), 3},
                                 std::array{0, 1, 0}));
    }
    CHECK(model->texture(0).with_ramps({other->texture(0).ramps, 2})->ramps[0] == shade_ramp(white));
}

TEST_CASE("A palette's tables follow their formulas, and a damaged one is refused", "[compile]") {
    source::Scene scene = cube(noise(64, 64));
    scene.materials[0].blend = source::Blend::add;
    scene.fog = source::Fog{.colour = {1, 0, 0}};
    Built built{scene, {.encoding = Encoding::indexed8}};
    const Palette palette = built->palette().value();
    REQUIRE((palette.add != nullptr && palette.half == nullptr && palette.fog != nullptr));
    CHECK(palette.fog_colour == Colour{255, 0, 0});
    CHECK(built->texture(0).ramps == palette.shades->data());
    for (const Colour exact : {black, white, palette.fog_colour, Colour::hex(0x6392CE)}) {
        CHECK(palette.colour(palette.index_of(exact)) == exact);
    }
    const auto rgb = [&](std::size_t index) {
        const Colour colour = palette.colour(static_cast<std::uint8_t>(index));
        return glm::dvec3{colour.red, colour.green, colour.blue};
    };
    // Rounding to RGB565 first can lose twice its half step.
    const auto is_nearest = [&](std::size_t index, const glm::dvec3& wanted) {
        double least = HUGE_VAL;
        for (std::size_t i = 0; i < 256; ++i) {
            least = std::min(least, glm::distance(rgb(i), wanted));
        }
        return glm::distance(rgb(index), wanted) <= least + 13;
    };
    for (std::size_t i = 0; i < 256; ++i) {
        CHECK((*palette.shades)[i].back() == i);
        CHECK(is_nearest((*palette.shades)[i][10], rgb(i) * 10.0 / 31.0));
        CHECK(is_nearest((*palette.fog)[8][i], glm::mix(rgb(i), glm::dvec3{255, 0, 0}, 0.25)));
        CHECK(is_nearest((*palette.add)[i][255 - i], glm::min(rgb(i) + rgb(255 - i), 255.0)));
    }

    auto& record = const_cast<format::PaletteRecord&>(built->header()[built->header().palettes][0]);
    --record.add.count;
    CHECK(Asset::open(built.bytes).error() == AssetError::bad_array);
}

TEST_CASE("Farther meshes get coarser levels, and a limit on triangles holds", "[compile]") {
    source::Scene scene = cube();
    scene.meshes[0].triangles.clear();
    pictures::add_ball(scene.meshes[0], {}, {}, 1);
    const Built built{scene, {.coarser_levels = 2}};
    REQUIRE(built->mesh_count() == 3);
    CHECK((coarser_mesh(*built.opened, 0) == 1 && coarser_mesh(*built.opened, 1) == 2 &&
           !coarser_mesh(*built.opened, 2)));
    std::vector<std::size_t> chosen;
    for (int distance = 2; distance < 400; ++distance) {
        const Camera camera = Camera::perspective(Transform::translation({0, 0, distance}), 60_deg);
        chosen.push_back(choose_detail(*built.opened, 0, camera, {320, 240}));
    }
    CHECK((std::ranges::is_sorted(chosen) && chosen.front() == 0 && chosen.back() == 2));
    const Camera far = Camera::perspective(Transform::translation({0, 0, 400}), 60_deg);
    CHECK(choose_detail(*built.opened, 0, far, {320, 240}, Transform::scaling(200)) == 0);

    test::add_node(scene, "twin", 0);
    for (const std::size_t limit : {100U, 20U, 3U}) {
        compile::limit_triangles(scene, limit);
        CHECK(2 * scene.meshes[0].triangles.size() <= limit);
        CHECK(4 * scene.meshes[0].triangles.size() > limit);
    }
}
