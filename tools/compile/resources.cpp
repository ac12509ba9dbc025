#include "compile/resources.hpp"

namespace daub::compile {
namespace {

format::MeshRecord write_mesh(File& file, const MeshData& mesh, std::span<const TextureData> textures) {
    if (mesh.positions.size() > format::max_positions) {
        throw std::runtime_error{"a mesh has more than 16,777,215 vertices"};
    }
    Effects effects = Effects::none;
    for (const Material& material : mesh.materials) {
        effects |= effects_of(material,
                              material.texture != no_texture ? &textures[material.texture].shape : nullptr);
    }
    return {.positions = file.append(mesh.positions),
            .attributes = file.append(mesh.attributes, sizeof(Attributes)),
            .indices = file.append(mesh.indices),
            .faces = file.append(mesh.faces, format::cache_line),
            .materials = file.append(mesh.materials),
            .tree = file.append(mesh.tree, sizeof(Branch)),
            .see_through_tree = file.append(mesh.see_through_tree, sizeof(Branch)),
            .boxes = file.append(mesh.boxes),
            .bounds = mesh.bounds,
            .radius = mesh.radius,
            .effects = effects};
}

format::Array<TextureRecord> write_textures(File& file, std::span<const TextureData> textures) {
    const auto records = file.reserve<TextureRecord>(textures.size());
    for (std::size_t i = 0; i < textures.size(); ++i) {
        const TextureData& texture = textures[i];
        const auto origin = static_cast<std::uint32_t>(records.offset + i * sizeof(TextureRecord));
        TextureRecord record{.shape = texture.shape};
        if (texture.ramps.empty()) {
            record.texels = file.append(texture.direct, format::cache_line).offset - origin;
        } else {
            record.texels = file.append(texture.indexed, format::cache_line).offset - origin;
            record.ramps = file.append(texture.ramps, format::cache_line).offset - origin;
        }
        file.set(records, i, record);
    }
    return records;
}

} // namespace

void write_resources(File& file, const Meshes& meshes, format::Header& header) {
    header.meshes = file.reserve<format::MeshRecord>(meshes.meshes.size());
    for (std::size_t i = 0; i < meshes.meshes.size(); ++i) {
        file.set(header.meshes, i, write_mesh(file, meshes.meshes[i], meshes.textures));
    }
    header.textures = write_textures(file, meshes.textures);
}

} // namespace daub::compile
