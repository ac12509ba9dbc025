#include "math/reciprocal.hpp"
#include "scene/inside.hpp"

namespace daub {

UvTransform Coat::uv() const {
    const Vec2 u = scene::turned({1, 0}, uv_rotation);
    return {uv_offset, u * uv_scale.x, Vec2{-u.y, u.x} * uv_scale.y};
}

Style scene::style_of(const MeshNode& node) {
    Style style = node.style != nullptr ? *node.style : Style{};
    if (node.coat != nullptr) {
        style.uv = node.coat->uv();
        if (!node.coat->materials.empty()) {
            style.materials = node.coat->materials;
        }
    }
    return style;
}

void MeshNode::set_mesh(const Mesh& mesh) {
    if (kind() == Kind::mesh) {
        mesh_ = &mesh;
        reshape();
    }
}

DeformedNode::DeformedNode(const Mesh& mesh, const Deformation& deformation, std::span<Node* const> bones,
                           std::span<Fixed> weights, Poser poser)
    : MeshNode{Kind::deformed, mesh}, deformation_{deformation}, weights_{weights}, poser_{poser} {
    set_bones(bones);
}

void DeformedNode::set_bones(std::span<Node* const> bones) {
    bones_ = bones.first(bones.size() == deformation_.reaches.size() ? bones.size() : 0);
    for (std::size_t i = 0; i < bones_.size(); ++i) {
        scene::Inside::reshape(*bones_[i], deformation_.reaches[i]);
    }
}

SpriteNode::SpriteNode(const Look& sprite_look, const Sprite& sprite, SpriteSize size)
    : Node{Kind::sprite, holds_shapes}, look{sprite_look}, size_{size} {
    set_sprite(sprite);
}

void SpriteNode::set_sprite(const Sprite& sprite) {
    sprite_ = sprite;
    const Fixed half_diagonal = scene::length_bound({sprite.size.x, sprite.size.y, 0}) * 0.5_fx;
    reshape(size_ == SpriteSize::world
                ? scene::saturated_sum(scene::length_bound(sprite.position), half_diagonal)
                : Fixed::max());
}

void SpriteNode::set_crop(Vec2 corner, Vec2 size) {
    const Vec2 extent{abs(size.x), abs(size.y)};
    sprite_.top_left = corner + Vec2{size.x < 0 ? extent.x : 0, size.y < 0 ? extent.y : 0};
    sprite_.bottom_right = sprite_.top_left + size;
    if (size_ == SpriteSize::pixels && look.texture) {
        sprite_.size = {round(extent.x * look.texture->shape.width),
                        round(extent.y * look.texture->shape.height)};
    }
}

Sprite SpriteNode::placed() const {
    const Transform& to_world = world();
    Sprite sprite = sprite_;
    sprite.position = to_world * sprite.position;
    if (scene::Inside::is_scaled(*this) &&
        (size_ == SpriteSize::world || size_ == SpriteSize::world_at_near)) {
        sprite.size = {sprite.size.x * length(to_world.x_axis), sprite.size.y * length(to_world.y_axis)};
    }
    return sprite;
}

Fixed scene::sprite_pixels(SpriteSize size, const Camera& camera, Size picture, Fixed distance) {
    const auto depth = [&](Fixed along) { return camera.is_parallel ? Fixed{1} : along; };
    if (size == SpriteSize::pixels || size == SpriteSize::near_pixels) {
        return size == SpriteSize::pixels ? 1 : depth(camera.near_distance) / depth(distance);
    }
    return Fixed{picture.height} * 0.5_fx / camera.half_height /
           depth(size == SpriteSize::world ? distance : camera.near_distance);
}

PrimitivesNode::PrimitivesNode(const Primitives& primitives, const Look& primitives_look)
    : Node{Kind::primitives, holds_shapes}, look{primitives_look} {
    set_primitives(primitives);
}

void PrimitivesNode::set_primitives(const Primitives& primitives) {
    primitives_ = primitives;
    Fixed reach = Fixed::from_raw(1);
    for (const Vec3& position : primitives.positions) {
        reach = std::max(reach, scene::length_bound(position));
    }
    reshape(reach);
}

CameraNode::CameraNode(const Camera& camera)
    : Node{Kind::camera}, half_height{camera.half_height}, near_distance{camera.near_distance},
      far_distance{camera.far_distance}, is_parallel{camera.is_parallel} {
    set_transform(camera.pose);
}

Camera CameraNode::camera(Size picture) const {
    Camera result{world(), half_height, near_distance, far_distance, is_parallel};
    const std::int64_t needed = std::int64_t{least_half_width.raw} * picture.height;
    if (picture.width > 0 && needed > std::int64_t{half_height.raw} * picture.width) {
        result.half_height = detail::saturate(quotient(needed, picture.width, 0));
    }
    return result;
}

Lamp LightNode::placed() const {
    Lamp result = lamp;
    result.position = world() * lamp.position;
    result.direction = world().rotate(lamp.direction);
    result.scope &= scope;
    return result;
}

} // namespace daub
