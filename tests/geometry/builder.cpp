#include "geometry/scene.hpp"

#include <map>

namespace draw_test {
namespace {

using Quad = std::array<Vertex, 4>;

constexpr Quad unit_square{
    {{{0, 0, 0}, {0, 1}}, {{1, 0, 0}, {1, 1}}, {{1, 1, 0}, {1, 0}}, {{0, 1, 0}, {0, 0}}}};

std::span<const Face> faces_of(const Mesh& mesh) {
    return {mesh.faces, mesh.face_count};
}

std::span<const std::uint16_t> positions_of(const Mesh& mesh, const Face& face) {
    return {mesh.indices + face.first_index(), static_cast<std::size_t>(face.corner_count())};
}

const Attributes& attributes_of(const Mesh& mesh, const Face& face, int corner) {
    return mesh.attributes[(mesh.indices + face.first_index())[face.corner_count() + corner]];
}

/// Along the normal, and as long as the face's area.
Real3 area_of(const Mesh& mesh, const Face& face) {
    const auto indices = positions_of(mesh, face);
    const auto from_first = [&](std::size_t i) {
        return real(mesh.positions[indices[i]]) + real(mesh.positions[indices[0]]) * -1;
    };
    Real3 sum{};
    for (std::size_t i = 2; i < indices.size(); ++i)
        sum = sum + cross(from_first(i - 1), from_first(i)) * 0.5;
    return sum;
}

/// Counts a face that is turned over as adding to the area, so that overlaps show.
double total_area(const Mesh& mesh) {
    double total = 0;
    for (const Face& face : faces_of(mesh))
        total += std::sqrt(dot(area_of(mesh, face), area_of(mesh, face)));
    return total;
}

/// Edges that no face runs back along: the rim, and both sides of any crack.
double open_edge_length(const Mesh& mesh) {
    std::map<std::pair<int, int>, int> balance;
    for (const Face& face : faces_of(mesh)) {
        int from = positions_of(mesh, face).back();
        for (const int to : positions_of(mesh, face)) {
            balance[{std::min(from, to), std::max(from, to)}] += from < to ? 1 : -1;
            from = to;
        }
    }
    double total = 0;
    for (const auto& [edge, count] : balance)
        total += std::abs(count) * real(length(mesh.positions[edge.first] - mesh.positions[edge.second]));
    return total;
}

std::uint32_t faces_made(const Look& look, std::span<const Vertex> corners) {
    MeshBuffer<16> buffer;
    buffer.polygon(look, corners);
    return buffer.mesh().face_count;
}

TEST_CASE("Built planes, bounds and radii are accurate for tiny and huge faces", "[builder]") {
    Random random{20};
    for (int trial = 0; trial < 3000; ++trial) {
        const double size = std::exp2(trial % 30 - 14);
        const Vec3 centre = random.vector_within(32768 - size);
        std::array<Vertex, 3> corners{};
        for (Vertex& corner : corners)
            corner.position = centre + random.vector_within(size);
        MeshBuffer<1> buffer;
        if (buffer.polygon({}, corners) == BuildResult::degenerate) {
            REQUIRE(size < 0.001);
            continue;
        }
        const Mesh mesh = buffer.mesh();
        const Face& face = mesh.faces[0];
        const Real3 normal = unit(area_of(mesh, face)) * 32767;
        CAPTURE(trial);
        REQUIRE(std::max({std::abs(face.normal[0] - normal.x), std::abs(face.normal[1] - normal.y),
                          std::abs(face.normal[2] - normal.z)}) < 0.51);

        double farthest = 0;
        Real3 reach{};
        for (const Vertex& corner : corners) {
            // Each component of the normal may be 2^-16 out, over the face's whole size.
            REQUIRE(std::abs(plane_height(face.normal, corner.position) - face.offset) <= 3 + 1.5 * size);
            const Real3 v = real(corner.position) + real(mesh.bounds.centre) * -1;
            farthest = std::max(farthest, std::sqrt(dot(v, v)));
            reach = {std::max(reach.x, std::abs(v.x)), std::max(reach.y, std::abs(v.y)),
                     std::max(reach.z, std::abs(v.z))};
        }
        REQUIRE(mesh.bounds.half == Vec3{nearest(reach.x), nearest(reach.y), nearest(reach.z)});
        REQUIRE(real(mesh.radius) >= std::min(farthest, real(Fixed::max())));
        REQUIRE(real(mesh.radius) <= farthest + 2 * math_test::step);
    }
}

TEST_CASE("A box is closed, faces outwards and shows its texture upright", "[builder]") {
    const Texels texels = Texels::numbered(2, 2);
    MeshBuffer<6, 1, 8, 4> buffer;
    REQUIRE(buffer.box(unlit(texels), {{5, 6, 7}, {1, 2, 3}}) == BuildResult::added);
    const Mesh mesh = buffer.mesh();
    CHECK(mesh.face_count == 6);
    CHECK(mesh.bounds.centre == Vec3{5, 6, 7});
    CHECK(total_area(mesh) == 2 * (8 + 24 + 12));
    CHECK(open_edge_length(mesh) == 0);
    for (const Face& face : faces_of(mesh)) {
        CHECK(plane_height(face.normal, mesh.bounds.centre) < face.offset);
        for (std::size_t i = 0; i < 4 && face.normal[1] == 0; ++i)
            CHECK((mesh.positions[positions_of(mesh, face)[i]].y == 8) ==
                  (attributes_of(mesh, face, static_cast<int>(i)).uv.y == 0));
    }
}

TEST_CASE("A grid fits storage for exactly its different positions", "[builder]") {
    const auto buffer = std::make_unique<MeshBuffer<10'000, 1, 101 * 101, 0>>();
    for (int i = 0; i < 10'000; ++i) {
        const auto at = [&](int dx, int dy) { return Vertex{{i % 100 + dx, i / 100 + dy, 0}}; };
        buffer->quad({}, at(0, 0), at(1, 0), at(1, 1), at(0, 1));
    }
    CHECK(buffer->complete());
    CHECK(buffer->usage().positions == 101 * 101);
    CHECK(open_edge_length(buffer->mesh()) == 400);
}

TEST_CASE("A polygon stays whole only if it is flat, convex and linear", "[builder]") {
    const Texels texels = Texels::numbered(16, 16);
    const Look textured{white, Lighting::smooth, texels.texture()};
    Quad quad = unit_square;
    SECTION("turned and moved") {
        Random random{21};
        for (int trial = 0; trial < 200; ++trial) {
            const Transform place = Transform::from_parts(random.vector_within(1000), random.rotation());
            for (std::size_t i = 0; i < 4; ++i)
                quad[i].position = place * unit_square[i].position;
            REQUIRE(faces_made(textured, quad) == 1);
        }
    }
    SECTION("bent") {
        quad[2].position.z = 0.01_fx;
        CHECK(faces_made({}, quad) == 2);
    }
    SECTION("a trapezium, which stretches a texture unevenly") {
        quad[2].position.x = 0.8_fx;
        CHECK(faces_made({}, quad) == 1);
        CHECK(faces_made(textured, quad) == 2);
        quad[2].uv.x = 0.8_fx;
        CHECK(faces_made(textured, quad) == 1);
    }
    SECTION("coloured") {
        quad[0].colour = red;
        CHECK(faces_made({}, quad) == 2);
        quad[1].colour = red;
        CHECK(faces_made({}, quad) == 1);
    }
    SECTION("curved one way, then two") {
        quad[0].normal = quad[3].normal = {-1, 0, 2};
        quad[1].normal = quad[2].normal = {1, 0, 2};
        CHECK(faces_made(textured, quad) == 1);
        quad[0].normal.y = quad[1].normal.y = -1;
        quad[2].normal.y = quad[3].normal.y = 1;
        CHECK(faces_made(textured, quad) == 2);
        CHECK(faces_made({}, quad) == 1);
    }
}

TEST_CASE("Concave polygons and those with many corners are covered exactly", "[builder]") {
    std::vector<Vertex> ell{{{0, 0, 0}}, {{1, 0, 0}}, {{3, 0, 0}}, {{3, 1, 0}},
                            {{1, 1, 0}}, {{1, 3, 0}}, {{0, 3, 0}}};
    for (std::size_t start = 0; start < ell.size(); ++start) {
        MeshBuffer<8> buffer;
        REQUIRE(buffer.polygon({}, ell) == BuildResult::added);
        CHECK(total_area(buffer.mesh()) == 5);
        CHECK(open_edge_length(buffer.mesh()) == 12);
        std::rotate(ell.begin(), ell.begin() + 1, ell.end());
    }
    for (const int count : {12, 13, 40}) {
        std::vector<Vertex> disc(static_cast<std::size_t>(count));
        double angle = 0;
        for (Vertex& corner : disc) {
            corner.position = {nearest(std::cos(angle)), nearest(std::sin(angle)), 0};
            angle += math_test::full_turn / count;
        }
        MeshBuffer<16> buffer;
        REQUIRE(buffer.polygon({}, disc) == BuildResult::added);
        CHECK(static_cast<int>(buffer.mesh().face_count) == (count + 7) / 10);
        CHECK(total_area(buffer.mesh()) ==
              Approx(count / 2.0 * std::sin(math_test::full_turn / count)).margin(1e-4));
    }
}

TEST_CASE("Shapes with no area are dropped, and repeated corners merged", "[builder]") {
    MeshBuffer<4> buffer;
    const auto& [a, b, c, d] = unit_square;
    CHECK(buffer.polygon({}, {}) == BuildResult::degenerate);
    CHECK(buffer.triangle({}, a, b, a) == BuildResult::degenerate);
    CHECK(buffer.triangle({}, a, c, {{7, 7, 0}}) == BuildResult::degenerate);
    CHECK(buffer.complete());
    CHECK(buffer.mesh().face_count == 0);
    CHECK(buffer.quad({}, a, b, b, d) == BuildResult::added);
    CHECK(buffer.mesh().faces[0].corner_count() == 3);
}

TEST_CASE("Each face gets the cheapest tint that shows its colours", "[builder]") {
    const auto tint = [](Colour own, Colour corner) {
        MeshBuffer<1> buffer;
        buffer.triangle({own}, unit_square[0], unit_square[1], {.position = {0, 1, 0}, .colour = corner});
        const Mesh mesh = buffer.mesh();
        return mesh.materials[mesh.faces[0].material].tint;
    };
    constexpr Colour grey{99, 99, 99};
    CHECK(tint(red, white) == Tint::material);
    CHECK(tint(white, grey) == Tint::corner_grey);
    CHECK(tint(grey, grey) == Tint::corner_grey);
    CHECK(tint(red, grey) == Tint::corner_rgb);
    CHECK(tint(white, red) == Tint::corner_rgb);
}

TEST_CASE("Faces that span too much texture are cut up with no cracks, or refused by name", "[builder]") {
    const int side = GENERATE(16, 1024);
    const int limit = std::min(64, 8192 / side);
    const Texels texels = Texels::numbered(side, side);
    const auto at = [&](int x, int y) {
        return Vertex{{x, y, 0}, Vec2{x, y} * limit + Vec2{-9000.5, 20000.25}};
    };
    const auto buffer = std::make_unique<MeshBuffer<1024>>();
    buffer->quad(unlit(texels), at(0, 0), at(5, 0), at(5, 3), at(0, 3));
    buffer->triangle(unlit(texels), at(5, 0), at(9, 0), at(5, 3));
    buffer->polygon(unlit(texels), std::array{at(0, 3), at(5, 3), at(5, 4), at(2, 8), at(0, 8)});
    REQUIRE(buffer->complete());
    const Mesh mesh = buffer->mesh();
    CHECK(total_area(mesh) == Approx(15 + 6 + 19));
    CHECK(open_edge_length(mesh) == Approx(9 + 5 + 1 + 5 + 2 + 8).margin(0.001));
    for (const Face& face : faces_of(mesh)) {
        for (int i = 0; i < face.corner_count(); ++i) {
            const Vec2 uv = attributes_of(mesh, face, i).uv;
            const Vec2 span = uv - attributes_of(mesh, face, (i + 2) % face.corner_count()).uv;
            REQUIRE(std::max(abs(span.x), abs(span.y)) <= limit);
            REQUIRE(std::max(abs(uv.x), abs(uv.y)) <= limit + 1);
        }
    }

    buffer->clear();
    CHECK(buffer->quad(unlit(texels), at(0, 0), at(64, 0), at(64, 1), at(0, 1)) == BuildResult::added);
    CHECK(buffer->mesh().face_count == 64);
    CHECK(buffer->quad(unlit(texels), at(0, 0), at(65, 0), at(65, 1), at(0, 1)) ==
          BuildResult::too_many_repeats);
    CHECK_FALSE(buffer->complete());
}

TEST_CASE("A shape that finds any part of the storage full is refused whole", "[builder]") {
    // Just enough for a plain square and a textured box, until one part is made a place shorter.
    std::array<std::size_t, 8> sizes{7, 4 + 48, 4 + 8, 4, 2, 1, 13, 5};
    const std::size_t short_part = GENERATE(range(std::size_t{0}, std::size_t{9}));
    const bool fits = short_part == sizes.size();
    if (!fits)
        --sizes[short_part];
    std::vector<Face> faces(sizes[0]);
    std::vector<std::uint16_t> indices(sizes[1]);
    std::vector<Vec3> positions(sizes[2]);
    std::vector<Attributes> attributes(sizes[3]);
    std::vector<Material> materials(sizes[4]);
    std::vector<Texture> textures(sizes[5]);
    std::vector<std::uint16_t> position_slots(sizes[6], 0xFFFF);
    std::vector<std::uint16_t> attribute_slots(sizes[7], 0xFFFF);
    MeshBuilder builder{
        {faces, indices, positions, attributes, materials, textures, position_slots, attribute_slots}};

    const Texels texels = Texels::numbered(2, 2);
    CAPTURE(short_part);
    REQUIRE(builder.polygon({}, unit_square) == BuildResult::added);
    CHECK(builder.box(unlit(texels), {{9, 9, 9}, {1, 1, 1}}) ==
          (fits ? BuildResult::added : BuildResult::no_room));
    CHECK(builder.complete() == fits);
    if (!fits) {
        CHECK(builder.mesh().face_count == 1);
        CHECK(builder.mesh().bounds.half == Vec3{0.5, 0.5, 0});
        CHECK(builder.triangle({}, unit_square[0], unit_square[1], {{8, 8, 10}}) == BuildResult::added);
        CHECK(builder.usage().positions == 5);
    }
    builder.clear();
    CHECK(builder.complete());
    CHECK(builder.mesh().face_count == 0);
    CHECK(builder.box({}, {{}, {1, 1, 1}}) == BuildResult::added);
}

} // namespace
} // namespace draw_test
