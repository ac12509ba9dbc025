#include "geometry/frame_mesh.hpp"

#include "raster/shading.hpp"
#include <daub/mesh_builder.hpp>

#include <new>

namespace daub::geometry {

FrameMesh::FrameMesh(const Submission& submission, Lighting lighting, Tint tint, const Texture* texture)
    : submission_{submission}, texture_{texture},
      material_{.colour = tint == Tint::material ? submission.look.colour : white,
                .lighting = lighting,
                .texture = texture != nullptr ? std::uint16_t{0} : no_texture,
                .tint = tint == Tint::corner_grey && !raster::is_grey(submission.look.colour)
                            ? Tint::corner_rgb
                            : tint,
                .finish = submission.look.finish} {}

bool FrameMesh::reserve(const Counts& most, std::size_t positions) {
    Frame& frame = submission_.frame;
    if (std::max({most.faces, most.attributes, positions}) > max_built_count) {
        frame.count_out_of_range();
        return false;
    }
    auto* const material = frame.reserve<Material>(1);
    auto* const texture = frame.reserve<Texture>(texture_ != nullptr ? 1 : 0);
    mesh_.positions = positions_ = frame.reserve<Vec3>(positions);
    mesh_.attributes = attributes_ = frame.reserve<Attributes>(has_attributes() ? most.attributes : 0);
    mesh_.indices = indices_ = frame.reserve<std::uint16_t>(most.corners * (has_attributes() ? 2 : 1));
    mesh_.faces = faces_ = frame.reserve<Face>(most.faces);
    if (material == nullptr || texture == nullptr || positions_ == nullptr || attributes_ == nullptr ||
        indices_ == nullptr || faces_ == nullptr) {
        frame.count_lost(0, true);
        return false;
    }
    mesh_.materials = new (material) Material{material_};
    mesh_.material_count = 1;
    if (texture_ != nullptr) {
        mesh_.textures = TextureTable{new (texture) Texture{*texture_}};
    }
    mesh_.effects = Effects::none;
    mesh_.encodings = 0;
    mesh_.has_opaque_faces = false;
    count_material(material_, mesh_);
    mesh_.face_count = static_cast<std::uint32_t>(most.faces);
    return true;
}

bool FrameMesh::add_attributes(std::span<Attributes> corners, std::uint16_t& first) {
    first = static_cast<std::uint16_t>(used_.attributes);
    Vec2 origin{};
    if (texture_ != nullptr) {
        const raster::UvRange range{std::span<const Attributes>{corners}};
        if (!range.fits(texture_->shape)) {
            submission_.frame.count_out_of_range();
            return false;
        }
        origin = range.stored_origin(texture_->shape);
    }
    for (Attributes& corner : corners.first(has_attributes() ? corners.size() : 0)) {
        corner.uv -= origin;
        corner.colour = raster::product(corner.colour, submission_.look.colour);
        attributes_[used_.attributes++] = corner;
    }
    return true;
}

void FrameMesh::add_face(std::span<const std::uint16_t> positions, std::span<const std::uint16_t> attributes,
                         const Normal& normal) {
    const bool seamless = submission_.look.seamless || texture_ == nullptr;
    faces_[used_.faces++] = {normal, 0, INT32_MIN,
                             static_cast<std::uint32_t>(used_.corners << 8 | positions.size()) |
                                 (seamless ? Face::seamless_flag : 0)};
    for (const std::uint16_t index : positions) {
        indices_[used_.corners++] = index;
    }
    for (const std::uint16_t index : attributes.first(has_attributes() ? attributes.size() : 0)) {
        indices_[used_.corners++] = index;
    }
}

Object* FrameMesh::place(std::size_t position_count, const Transform& to_world) {
    if (position_count == 0) {
        return nullptr;
    }
    mesh_.position_count = static_cast<std::uint32_t>(position_count);
    measure({positions_, position_count}, mesh_);
    return submission_.frame.place(mesh_, to_world, submission_.options, *object_) ? &*object_ : nullptr;
}

void FrameMesh::queue() {
    if (used_.faces != 0) {
        (*object_).mesh.face_count = static_cast<std::uint32_t>(used_.faces);
        submission_.frame.queue(*object_, submission_.style);
    }
}

} // namespace daub::geometry
