#include "compile/resources.hpp"

#include "asset/resources.hpp"

namespace daub::compile {
namespace {

format::MeshRecord write_mesh(File& file, const MeshData& mesh, std::span<const TextureData> textures) {
    if (mesh.positions.size() > format::max_positions) {
        throw std::runtime_error{"a mesh has more than 16,777,215 vertices"};
    }
    Effects effects = Effects::none;
    for (const Material& material : mesh.materials) {
        const TextureData* const texture =
            material.texture != no_texture ? &textures[material.texture] : nullptr;
        effects |= texture != nullptr ? effects_of(material, &texture->shape, !texture->alphas.empty())
                                      : effects_of(material, nullptr);
    }
    return {.positions = file.append(mesh.positions),
            .normals = file.append(mesh.normals),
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

bool uses_shades(const TextureData& texture) {
    return texture.shape.bits != 16 && texture.ramps.empty();
}

/// `shades` is where those of the palette lie.
void write_textures(File& file, std::span<const TextureData> textures, format::Array<TextureRecord> records,
                    std::uint32_t shades) {
    for (std::size_t i = 0; i < textures.size(); ++i) {
        const TextureData& texture = textures[i];
        const auto origin = static_cast<std::uint32_t>(records.offset + i * sizeof(TextureRecord));
        const auto append = [&](const auto& elements) {
            return elements.empty() ? 0 : file.append(elements, format::cache_line).offset - origin;
        };
        TextureRecord record{.shape = texture.shape};
        record.texels = texture.indexed.empty() ? append(texture.direct) : append(texture.indexed);
        record.ramps = uses_shades(texture) ? shades - origin : append(texture.ramps);
        record.alphas = append(texture.alphas);
        file.set(records, i, record);
    }
}

/// Of a palette that is stored elsewhere, it holds only what the textures need.
format::PaletteRecord write_palette(File& file, const PaletteData& palette,
                                    std::span<const TextureData> textures) {
    const bool has_shades = !palette.nearest.empty() || std::ranges::any_of(textures, uses_shades);
    return {.colours = file.append(palette.colours),
            .nearest = file.append(palette.nearest),
            .shades = file.append(std::span{palette.shades}.first(has_shades ? palette.shades.size() : 0),
                                  format::cache_line),
            .fog = file.append(palette.fog),
            .half = file.append(palette.half),
            .add = file.append(palette.add),
            .subtract = file.append(palette.subtract),
            .fog_colour = palette.fog_colour};
}

} // namespace

void write_resources(File& file, const Meshes& meshes, format::Header& header) {
    // Coarser levels follow all the meshes that nodes show.
    std::vector<const MeshData*> all;
    for (const MeshData& mesh : meshes.meshes) {
        all.push_back(&mesh);
    }
    std::vector<format::DetailRecord> details(all.size());
    for (std::size_t i = 0; i < meshes.meshes.size(); ++i) {
        std::size_t finer = i;
        for (const MeshData& level : meshes.meshes[i].coarser) {
            details[finer].coarser = static_cast<std::uint32_t>(all.size());
            finer = all.size();
            details.push_back({.error = level.error});
            all.push_back(&level);
        }
    }
    header.details =
        file.append(std::span{details}.first(all.size() > meshes.meshes.size() ? all.size() : 0));
    header.meshes = file.reserve<format::MeshRecord>(all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        file.set(header.meshes, i, write_mesh(file, *all[i], meshes.textures));
    }
    header.encoding = meshes.encoding;
    // A texture's record points only forwards.
    header.textures = file.reserve<TextureRecord>(meshes.textures.size());
    format::PaletteRecord palette;
    if (meshes.palette) {
        palette = write_palette(file, *meshes.palette, meshes.textures);
        header.palettes = file.append(std::array{palette});
    }
    write_textures(file, meshes.textures, header.textures, palette.shades.offset);
    if (!meshes.font.empty()) {
        header.fonts = file.append(std::array{format::FontRecord{file.append(meshes.font)}});
    }
}

} // namespace daub::compile
