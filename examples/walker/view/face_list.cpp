#include "walker/view/face_list.hpp"

namespace walker {

FaceList::FaceList(const Art& art) : art_{art} {
    for (std::uint16_t surface = 0; daub::Material & material : materials_) {
        material = {.lighting = daub::Lighting::none,
                    .texture = surface,
                    .tint = surface == Art::sky ? daub::Tint::material : daub::Tint::corner_grey};
        effects_ |= effects_of(material, &art.surfaces[surface++].shape);
    }
}

bool FaceList::begin(std::uint16_t surface, const daub::Normal& normal, const daub::Vec3& on_plane,
                     std::size_t corners) {
    if (face_count_ == max_faces || corner_count_ + corners > max_corners) {
        return false;
    }
    faces_[face_count_++] = {
        .normal = normal,
        .material = surface,
        .offset = daub::plane_height(normal, on_plane),
        .corners = static_cast<std::uint32_t>(index_count_ << 8 | daub::Face::seamless_flag | corners)};
    // Those of the positions, and then the same again for the attributes.
    for (std::size_t i = 0; i < corners; ++i) {
        indices_[index_count_ + i] = indices_[index_count_ + corners + i] =
            static_cast<std::uint16_t>(corner_count_ + i);
    }
    index_count_ += 2 * corners;
    return true;
}

daub::Mesh FaceList::mesh(Fixed reach) {
    leaf_ = {.kind = daub::Branch::Kind::ordered, .offset = static_cast<std::int32_t>(face_count_)};
    return {.positions = positions_.data(),
            .attributes = attributes_.data(),
            .indices = indices_.data(),
            .faces = faces_.data(),
            .materials = materials_.data(),
            .textures = daub::TextureTable{art_.surfaces.data()},
            .tree = &leaf_,
            .effects = effects_,
            .encodings = static_cast<std::uint8_t>(1U << static_cast<int>(art_.sprites.shape.encoding)),
            .face_count = static_cast<std::uint32_t>(face_count_),
            .position_count = static_cast<std::uint32_t>(corner_count_),
            .bounds = {.half = {reach, reach, reach}},
            .radius = 2 * reach};
}

} // namespace walker
