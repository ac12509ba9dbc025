#include "c/twins.hpp"

#include <memory>

using namespace daub;
using namespace daub::c;

namespace {

/// As MeshBuffer has them: four corners a face, and hash tables that are half empty.
constexpr std::size_t corners = 4;
constexpr std::size_t face_bytes =
    sizeof(Face) + corners * (sizeof(Vec3) + sizeof(Attributes) + 6 * sizeof(std::uint16_t));
constexpr std::size_t look_bytes = 4 * sizeof(Material) + sizeof(Texture);
constexpr std::size_t grain = 8;
static_assert(DAUB_BUILDER_BYTES(3, 1000) == grain + 3 * face_bytes + 1000 * look_bytes);

template <class Element>
std::span<Element> take(std::byte*& free, std::size_t count) {
    auto* const first = pun<Element>(free);
    std::uninitialized_default_construct_n(first, count);
    free += count * sizeof(Element);
    return {first, count};
}

MeshStorage divide(std::span<std::byte> memory, std::size_t looks) {
    looks = std::min(looks, max_built_count / 4);
    if (memory.size() < DAUB_BUILDER_BYTES(1, looks)) {
        return {};
    }
    const std::size_t faces =
        std::min((memory.size() - DAUB_BUILDER_BYTES(0, looks)) / face_bytes, max_built_count);
    const std::size_t points = std::min(corners * faces, max_built_count);
    std::byte* free = memory.data() + (0 - reinterpret_cast<std::uintptr_t>(memory.data())) % grain;
    // The most strictly aligned come first.
    MeshStorage storage;
    storage.textures = take<Texture>(free, looks);
    storage.faces = take<Face>(free, faces);
    storage.positions = take<Vec3>(free, points);
    storage.attributes = take<Attributes>(free, points);
    storage.materials = take<Material>(free, 4 * looks);
    storage.indices = take<std::uint16_t>(free, 2 * corners * faces);
    storage.position_slots = take<std::uint16_t>(free, 2 * points);
    storage.attribute_slots = take<std::uint16_t>(free, 2 * points);
    return storage;
}

} // namespace

daub_box daub_mesh_bounds(const daub_mesh* mesh) {
    return to_c(cpp(mesh)->bounds);
}

daub_fixed daub_mesh_radius(const daub_mesh* mesh) {
    return cpp(mesh)->radius.raw;
}

size_t daub_mesh_face_count(const daub_mesh* mesh) {
    return cpp(mesh)->face_count;
}

const daub_material* daub_mesh_materials(const daub_mesh* mesh, size_t* count) {
    *count = cpp(mesh)->material_count;
    return to_c(cpp(mesh)->materials);
}

daub_vertex daub_make_vertex(daub_vec3 position, daub_fixed u, daub_fixed v) {
    return to_c(Vertex{cpp(position), {fixed(u), fixed(v)}});
}

void daub_builder_init(daub_builder* builder, void* memory, size_t bytes, size_t looks) {
    construct(builder, divide(bytes_at(memory, bytes), looks));
}

daub_build_result daub_build_polygon(daub_builder* builder, const daub_look* look,
                                     const daub_vertex* vertices, size_t count) {
    return static_cast<daub_build_result>(cpp(builder)->polygon(look_of(*look), cpp(vertices, count)));
}

daub_build_result daub_build_box(daub_builder* builder, const daub_look* look, daub_box box) {
    return static_cast<daub_build_result>(cpp(builder)->box(look_of(*look), cpp(box)));
}

void daub_builder_clear(daub_builder* builder) {
    cpp(builder)->clear();
}

bool daub_builder_complete(const daub_builder* builder) {
    return cpp(builder)->complete();
}

daub_mesh daub_builder_mesh(const daub_builder* builder) {
    return to_c(cpp(builder)->mesh());
}
