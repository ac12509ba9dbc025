#include "asset/format.hpp"

namespace daub {

std::size_t Asset::mesh_count() const {
    return header_->meshes.count;
}

Mesh Asset::mesh(std::size_t index) const {
    const format::Header& file = *header_;
    const format::MeshRecord& record = file[file.meshes][index];
    return {.positions = file[record.positions].data(),
            .attributes = file[record.attributes].data(),
            .indices = file[record.indices].data(),
            .faces = file[record.faces].data(),
            .materials = file[record.materials].data(),
            .textures = file.textures.count != 0 ? TextureTable{file[file.textures].data()} : TextureTable{},
            .tree = record.tree.count != 0 ? file[record.tree].data() : nullptr,
            .see_through_tree =
                record.see_through_tree.count != 0 ? file[record.see_through_tree].data() : nullptr,
            .boxes = file[record.boxes].data(),
            .normals = record.normals.count != 0 ? file[record.normals].data() : nullptr,
            .effects = record.effects,
            .encodings = static_cast<std::uint8_t>(
                file.textures.count != 0 ? 1U << static_cast<int>(file.encoding) : 0),
            .material_count = record.materials.count,
            .face_count = record.faces.count,
            .position_count = record.positions.count,
            .bounds = record.bounds,
            .radius = record.radius};
}

Effects Asset::effects() const {
    Effects effects = header_->surroundings.effects;
    for (const format::MeshRecord& mesh : header()[header_->meshes]) {
        effects |= mesh.effects;
    }
    return effects;
}

Encoding Asset::encoding() const {
    return header_->encoding;
}

std::size_t Asset::texture_count() const {
    return header_->textures.count;
}

Texture Asset::texture(std::size_t index) const {
    return TextureTable{&header()[header_->textures][index]}[0];
}

std::size_t Asset::clip_count() const {
    return header_->clips.count;
}

Clip Asset::clip(std::size_t index) const {
    Clip clip;
    if (index < clip_count()) {
        const format::ClipRecord& record = header()[header_->clips][index];
        clip.name = {header()[record.name].data(), record.name.count != 0 ? record.name.count - 1 : 0};
        clip.seconds = record.seconds;
        clip.loops = record.loops != 0;
        clip.tracks_ = header()[record.tracks].data();
        clip.count_ = record.tracks.count;
        clip.file_ = header_;
    }
    return clip;
}

std::optional<Clip> Asset::find_clip(std::string_view name) const {
    for (std::size_t index = 0; index < clip_count(); ++index) {
        if (const Clip found = clip(index); found.name == name) {
            return found;
        }
    }
    return std::nullopt;
}

std::optional<Colour> Asset::background() const {
    const format::Surroundings& around = header_->surroundings;
    return (around.flags & format::Surroundings::has_background) != 0 ? std::optional{around.background}
                                                                      : std::nullopt;
}

int Asset::unit_exponent() const {
    return header_->unit_exponent;
}

} // namespace daub
