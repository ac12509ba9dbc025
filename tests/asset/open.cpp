#include "asset/format.hpp"
#include "asset/scenes.hpp"
#include "scene/pageant.hpp"

#include <algorithm>
#include <cstring>

namespace {

using namespace daub;
using enum AssetError;
using Kind = Branch::Kind;

/// A valid file whose records can be changed, and whose arrays can be replaced.
class Editable {
public:
    explicit Editable(const source::Scene& scene = test::yard()) : bytes_{compile::compile(scene)} {
        bytes_.reserve(std::size_t{4} << 20);
    } // References survive every replace.

    template <class Element>
    Element& at(format::Array<Element> array, std::size_t index = 0) {
        REQUIRE(index < array.count);
        return reinterpret_cast<Element*>(bytes_.data() + array.offset)[index];
    }

    template <class Element>
    void replace(format::Array<Element>& array, const std::vector<Element>& elements) {
        array = {static_cast<std::uint32_t>(bytes_.size()), static_cast<std::uint32_t>(elements.size())};
        const auto added = std::as_bytes(std::span{elements});
        bytes_.insert(bytes_.end(), added.begin(), added.end());
        header().file_bytes = static_cast<std::uint32_t>(bytes_.size());
    }

    format::Header& header() { return *reinterpret_cast<format::Header*>(bytes_.data()); }
    format::MeshRecord& mesh() { return at(header().meshes); }
    format::TrackRecord& track() { return at(at(header().clips).tracks); }
    format::DeformationRecord& deformation() { return at(header().deformations); }
    AssetError error() const { return Asset::open(bytes_).error(); }

private:
    std::vector<std::byte> bytes_;
};

Branch leaf(std::int32_t count = 0, Kind kind = Kind::ordered) {
    return {{}, kind, count, 0};
}

Branch fork_to(std::uint32_t link) {
    return {{}, Kind::split, 0, link};
}

/// Each fork has a leaf on one side and the next fork on the other.
std::vector<Branch> comb(std::uint32_t depth, bool leaf_first) {
    std::vector<Branch> tree;
    for (std::uint32_t level = 0; level < depth; ++level) {
        tree.push_back(fork_to(leaf_first ? 2 * level + 2 : 2 * depth - level));
        if (leaf_first) {
            tree.push_back(leaf());
        }
    }
    tree.resize(2 * depth + 1, leaf());
    return tree;
}

} // namespace

/// Changes a fresh `file`, and checks what opening it then reports.
#define CHECK_SCENE_OPENS_WITH(scene, expected, ...)                                                         \
    do {                                                                                                     \
        INFO(#__VA_ARGS__);                                                                                  \
        Editable file{scene};                                                                                \
        __VA_ARGS__;                                                                                         \
        CHECK(std::string{describe(file.error())} == describe(expected));                                    \
    } while (false)
#define CHECK_OPENS_WITH(...) CHECK_SCENE_OPENS_WITH(test::yard(), __VA_ARGS__)
#define CHECK_PAGEANT_OPENS_WITH(...) CHECK_SCENE_OPENS_WITH(test::pageant(), __VA_ARGS__)

TEST_CASE("An asset opens at any multiple of 4, and nowhere else", "[asset]") {
    const test::Converted yard{test::yard()};
    const source::Image expected = yard.picture();
    for (std::size_t shift = 1; shift <= 4; ++shift) {
        std::vector<std::byte> room(yard.bytes.size() + 8);
        std::memcpy(&room[shift], yard.bytes.data(), yard.bytes.size());
        const OpenedAsset opened = Asset::open(std::span{room}.subspan(shift));
        REQUIRE(opened.error() == (shift == 4 ? none : misaligned));
        if (opened) {
            preview::Settings settings;
            settings.background = opened->background();
            CHECK(preview::draw(*opened, settings).texels == expected.texels);
        } else {
            CHECK(std::string{opened.message()}.find("misaligned") != std::string::npos);
        }
    }
}

TEST_CASE("Every prefix of an asset is truncated", "[asset]") {
    const std::vector<std::byte> bytes = compile::compile(test::yard());
    for (auto end = bytes.begin(); end != bytes.end(); ++end) {
        const std::vector<std::byte> prefix{bytes.begin(), end};
        REQUIRE(Asset::open(prefix).error() == truncated);
    }
}

TEST_CASE("Faces and texels start on cache lines", "[asset]") {
    const test::Converted road{import::load(test::scene_path("road"))};
    const auto on_line = [&](const void* data) {
        return (static_cast<const std::byte*>(data) - road.bytes.data()) % 32 == 0;
    };
    REQUIRE(road.asset.texture_count() > 0);
    for (std::size_t i = 0; i < road.asset.texture_count(); ++i) {
        CHECK(on_line(road.asset.texture(i).texels));
    }
    for (std::size_t i = 0; i < road.asset.mesh_count(); ++i) {
        CHECK(on_line(road.asset.mesh(i).faces));
    }
}

TEST_CASE("A bad header is refused by name", "[asset]") {
    CHECK_OPENS_WITH(none, file.header().surroundings.flags = 0);
    CHECK_OPENS_WITH(wrong_magic, file.header().magic[3] = 'b');
    CHECK_OPENS_WITH(newer_version, ++file.header().version);
    CHECK_OPENS_WITH(older_version, --file.header().version);
    CHECK_OPENS_WITH(truncated, file.header().file_bytes = 8);
    CHECK_OPENS_WITH(bad_array, file.header().nodes.offset += 2);
    CHECK_OPENS_WITH(bad_array, file.header().clips.offset = 0xFFFF'FFFC);
    CHECK_OPENS_WITH(bad_array, file.header().meshes.count = 0x4000'0000);
    CHECK_OPENS_WITH(bad_index, file.header().cameras.count = 0);
    CHECK_OPENS_WITH(bad_index, file.header().surroundings.sun = file.header().nodes.count);
    CHECK_OPENS_WITH(bad_number, file.header().surroundings.ambient = 2);
}

TEST_CASE("Arrays that overlap to multiply the work are refused", "[asset]") {
    CHECK_OPENS_WITH(bad_array, file.replace(file.header().meshes, std::vector(100, file.mesh())));
}

TEST_CASE("Bad nodes, cameras and tracks are refused by name", "[asset]") {
    CHECK_OPENS_WITH(bad_index, file.at(file.header().nodes, 2).parent = 2);
    CHECK_OPENS_WITH(bad_index, file.at(file.header().nodes, 1).content = file.header().meshes.count);
    CHECK_OPENS_WITH(bad_array, file.at(file.header().nodes).name.count = file.header().file_bytes);
    CHECK_OPENS_WITH(bad_array, --file.at(file.header().nodes).name.count);
    CHECK_OPENS_WITH(bad_enum, file.at(file.header().nodes).kind = Node::Kind::model);
    CHECK_OPENS_WITH(bad_index, file.header().surroundings.camera = 0);
    CHECK_OPENS_WITH(bad_enum, file.at(file.header().cameras).projection = format::Projection{2});
    CHECK_OPENS_WITH(bad_number, file.at(file.header().cameras).far_distance = 0);
    CHECK_OPENS_WITH(bad_index, file.at(file.header().channels).node = file.header().nodes.count);
    CHECK_OPENS_WITH(bad_index, file.track().channel = 1);
    CHECK_OPENS_WITH(bad_enum, file.at(file.header().channels).property = Property{30});
    CHECK_OPENS_WITH(bad_enum, file.track().interpolation = Interpolation{6});
    CHECK_OPENS_WITH(bad_track, file.at(file.header().channels).property = Property::rotation);
    CHECK_OPENS_WITH(bad_track, file.track().times.count = file.track().values.count = 0);
    CHECK_OPENS_WITH(bad_track, file.at(file.track().times) = 3);
}

TEST_CASE("Bad skins, sprites, lights and alignments are refused by name", "[asset]") {
    CHECK_PAGEANT_OPENS_WITH(none, ++file.at(file.deformation().influences).weight);
    CHECK_PAGEANT_OPENS_WITH(bad_skin, ++file.deformation().rigid_count);
    CHECK_PAGEANT_OPENS_WITH(bad_skin, --file.deformation().influences.count);
    CHECK_PAGEANT_OPENS_WITH(bad_skin, file.deformation().mesh = 0);
    CHECK_PAGEANT_OPENS_WITH(bad_skin, file.at(file.deformation().runs).bone = 9);
    CHECK_PAGEANT_OPENS_WITH(bad_skin, file.at(file.deformation().runs).target = 9);
    CHECK_PAGEANT_OPENS_WITH(bad_skin, file.at(file.deformation().runs).shift = 16);
    CHECK_PAGEANT_OPENS_WITH(
        bad_skin,
        file.at(file.deformation().influences, file.deformation().influences.count - 1).vertex = 999);
    CHECK_PAGEANT_OPENS_WITH(bad_skin,
                             --file.at(file.header().meshes, file.deformation().mesh).normals.count);
    CHECK_PAGEANT_OPENS_WITH(
        bad_skin, file.at(file.at(file.header().meshes, file.deformation().mesh).tree).kind = Kind::ordered);
    CHECK_PAGEANT_OPENS_WITH(bad_skin, --file.at(file.header().skins).bones.count);
    CHECK_PAGEANT_OPENS_WITH(bad_skin, --file.at(file.header().skins).weights.count);
    CHECK_PAGEANT_OPENS_WITH(bad_index, file.at(file.at(file.header().skins).bones) = 999);
    CHECK_PAGEANT_OPENS_WITH(bad_index, file.at(file.header().sprites).material.texture = 999);
    CHECK_PAGEANT_OPENS_WITH(bad_index, file.at(file.header().alignments).z_node = 999);
    CHECK_PAGEANT_OPENS_WITH(bad_index, file.header().surroundings.backdrop = 999);
    CHECK_PAGEANT_OPENS_WITH(bad_enum, file.at(file.header().primitives).kind = Primitive::quads);
    CHECK_PAGEANT_OPENS_WITH(bad_number, file.at(file.header().lights).spot_exponent = 129);
}

TEST_CASE("Bad faces, materials and textures are refused by name", "[asset]") {
    CHECK_OPENS_WITH(bad_face, file.at(file.mesh().faces).corners = 2);
    CHECK_OPENS_WITH(bad_face, file.at(file.mesh().faces).corners = max_face_corners + 1);
    CHECK_OPENS_WITH(bad_index,
                     file.at(file.mesh().faces).corners = (file.mesh().indices.count - 2) << 8 | 3);
    CHECK_OPENS_WITH(bad_index, file.at(file.mesh().faces).material = 99);
    CHECK_OPENS_WITH(bad_index, --file.mesh().positions.count);
    CHECK_OPENS_WITH(bad_index, --file.mesh().attributes.count);
    CHECK_OPENS_WITH(bad_number, file.at(file.mesh().positions).y = 100);
    CHECK_OPENS_WITH(bad_number, file.mesh().radius = -1);
    CHECK_OPENS_WITH(bad_enum, file.at(file.mesh().materials).lighting = Lighting{3});
    CHECK_OPENS_WITH(bad_enum, file.at(file.mesh().materials).tint = Tint{4});
    CHECK_OPENS_WITH(bad_index, file.at(file.mesh().materials).texture = 9);
    CHECK_OPENS_WITH(bad_texture, file.at(file.header().textures).shape.width = 1025);
    CHECK_OPENS_WITH(bad_texture, --file.at(file.header().textures).shape.ramp_count);
    CHECK_OPENS_WITH(bad_array, file.at(file.header().textures).shape.height = 1024);
    CHECK_OPENS_WITH(bad_array, file.at(file.header().textures).texels = 0xFFFF'FFFC);
}

TEST_CASE("A tree must be whole and in pre-order", "[asset]") {
    CHECK_OPENS_WITH(none, file.replace(file.mesh().tree, {fork_to(2), leaf(), leaf()}));
    CHECK_OPENS_WITH(bad_tree, file.replace(file.mesh().tree, {fork_to(0), leaf(), leaf()}));
    CHECK_OPENS_WITH(bad_tree, file.replace(file.mesh().tree, {fork_to(1), leaf(), leaf()}));
    CHECK_OPENS_WITH(bad_tree, file.replace(file.mesh().tree, {fork_to(2), leaf()}));
    CHECK_OPENS_WITH(bad_tree, file.replace(file.mesh().tree, {leaf(), leaf()}));
    CHECK_OPENS_WITH(bad_tree, file.replace(file.mesh().tree, {}));
    CHECK_OPENS_WITH(bad_enum, file.replace(file.mesh().tree, {leaf(0, Kind{5})}));
    CHECK_OPENS_WITH(bad_index, file.replace(file.mesh().tree, {{{}, Kind::bound, 0, 999}, leaf()}));
    CHECK_OPENS_WITH(bad_index, file.replace(file.mesh().tree, {leaf(-1)}));
}

TEST_CASE("A tree's depth is limited on either side", "[asset]") {
    const bool leaf_first = GENERATE(false, true);
    CHECK_OPENS_WITH(none, file.replace(file.mesh().tree, comb(max_tree_depth, leaf_first)));
    CHECK_OPENS_WITH(bad_tree, file.replace(file.mesh().tree, comb(max_tree_depth + 1, leaf_first)));
}

TEST_CASE("A leaf's size and bases are checked", "[asset]") {
    Editable file;
    format::MeshRecord& mesh = file.mesh();
    file.replace(mesh.faces, std::vector(65536, file.at(mesh.faces)));
    const auto error_with = [&](const std::vector<Branch>& tree) {
        file.replace(mesh.tree, tree);
        return file.error();
    };
    CHECK(error_with({leaf(65536)}) == none);
    CHECK(error_with({leaf(65535, Kind::keyed)}) == none);
    CHECK(error_with({leaf(65536, Kind::keyed)}) == bad_tree);
    CHECK(error_with({fork_to(2), leaf(65536), leaf(1)}) == bad_tree);

    const Branch based{{1, 0, 0}, Kind::ordered, 1, 0};
    const Vec3 point = file.at(mesh.positions);
    file.replace(mesh.positions, std::vector(257, point));
    CHECK(error_with({based}) == bad_index);
    file.replace(mesh.positions, std::vector(512, point));
    CHECK(error_with({based}) == none);
    CHECK(error_with({{{0, 1, 0}, Kind::ordered, 1, 0}}) == bad_index);
}
