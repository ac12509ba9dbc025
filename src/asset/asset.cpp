#include "asset/format.hpp"

namespace daub {
namespace {

std::string_view text(const format::Header& file, format::Name name) {
    return {file[name].data(), name.count};
}

} // namespace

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
            .effects = record.effects,
            .encodings = static_cast<std::uint8_t>(
                file.textures.count != 0 ? 1U << static_cast<int>(file.encoding) : 0),
            .face_count = record.faces.count,
            .position_count = record.positions.count,
            .bounds = record.bounds,
            .radius = record.radius};
}

Effects Asset::effects() const {
    Effects effects = Effects::none;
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

std::span<const Node> Asset::nodes() const {
    return header()[header_->nodes];
}

std::string_view Asset::node_name(std::size_t index) const {
    return text(header(), header()[header_->node_names][index]);
}

std::size_t Asset::clip_count() const {
    return header_->clips.count;
}

std::string_view Asset::clip_name(std::size_t index) const {
    return text(header(), header()[header_->clips][index].name);
}

Fixed Asset::clip_seconds(std::size_t index) const {
    return header()[header_->clips][index].seconds;
}

std::size_t Asset::camera_count() const {
    return header_->cameras.count;
}

std::optional<Colour> Asset::background() const {
    return header_->has_background != 0 ? std::optional{header_->background} : std::nullopt;
}

int Asset::unit_exponent() const {
    return header_->unit_exponent;
}

} // namespace daub
