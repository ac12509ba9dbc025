// The nodes that show, light or watch something. What their pointers and spans refer to must outlive them.
#pragma once

#include <daub/deformation.hpp>
#include <daub/node.hpp>
#include <daub/renderer.hpp>

namespace daub {

/// The part of one mesh node's look that tracks can drive.
struct Coat {
    /// Texture coordinates are scaled, turned about (0, 0) from +u towards +v, then moved.
    Vec2 uv_scale{1, 1};
    Angle uv_rotation{};
    Vec2 uv_offset{};
    std::span<Material> materials{}; ///< If there are any, they are Style::materials.

    [[nodiscard]] UvTransform uv() const;
};

class MeshNode : public Node {
public:
    explicit MeshNode(const Mesh& mesh) : MeshNode{Kind::mesh, mesh} {}
    explicit MeshNode(const Mesh&&) = delete;

    static constexpr bool covers(Kind kind) { return kind == Kind::mesh || kind == Kind::deformed; }

    [[nodiscard]] const Mesh& mesh() const { return *mesh_; }

    /// Also call it after the mesh's bounds change. A DeformedNode keeps the mesh that it has.
    void set_mesh(const Mesh& mesh);
    void set_mesh(const Mesh&&) = delete;

    Style* style = nullptr; ///< The nodes' tints and alphas multiply its own.
    Coat* coat = nullptr;
    DrawOptions options{};

protected:
    MeshNode(Kind kind, const Mesh& mesh) : Node{kind, holds_shapes}, mesh_{&mesh} {}

private:
    const Mesh* mesh_;
};

class DeformedNode;

struct PosedMesh {
    Mesh mesh;
    Transform to_world;
};

/// The node's shape as its bones and weights now have it. `room` holds DeformedNode::pose_bytes, on a
/// multiple of 4.
PosedMesh pose(const DeformedNode& node, void* room);

/// Naming pose in a default argument, and nowhere else, lets a program leave it out.
using Poser = PosedMesh (*)(const DeformedNode&, void*);

/// A skinned or morphed mesh. Its bones place it; of its own transform, only a mirror counts.
class DeformedNode : public MeshNode {
public:
    /// There is a weight for each target that the deformation names.
    DeformedNode(const Mesh& mesh, const Deformation& deformation, std::span<Node* const> bones,
                 std::span<Fixed> weights = {}, Poser poser = pose);

    static constexpr bool covers(Kind kind) { return kind == Kind::deformed; }

    [[nodiscard]] const Deformation& deformation() const { return deformation_; }
    [[nodiscard]] std::span<Node* const> bones() const { return bones_; }

    /// One for each of the deformation's reaches. With any other number it has none, and is not drawn.
    void set_bones(std::span<Node* const> bones);

    /// Of the morph targets.
    [[nodiscard]] std::span<Fixed> weights() const { return weights_; }

    [[nodiscard]] std::size_t pose_bytes() const {
        return mesh().position_count * (sizeof(Vec3) + sizeof(PositionNormal));
    }
    [[nodiscard]] PosedMesh posed(void* room) const { return poser_(*this, room); }

private:
    Deformation deformation_;
    std::span<Node* const> bones_;
    std::span<Fixed> weights_;
    Poser poser_;
};

/// Unless its size is in pixels, the lengths of the node's X and Y axes in the world multiply it.
class SpriteNode : public Node {
public:
    explicit SpriteNode(const Look& sprite_look, const Sprite& sprite = {},
                        SpriteSize size = SpriteSize::world);

    static constexpr bool covers(Kind kind) { return kind == Kind::sprite; }

    [[nodiscard]] const Sprite& sprite() const { return sprite_; }
    [[nodiscard]] SpriteSize size() const { return size_; }
    void set_sprite(const Sprite& sprite);

    /// Shows a rectangle of the texture, whose sides are 1 long. A negative size mirrors it in place. If the
    /// sprite's size is in pixels, it becomes that of the rectangle in texels.
    void set_crop(Vec2 corner, Vec2 size);

    /// With its position and size in the world.
    [[nodiscard]] Sprite placed() const;

    Look look;
    DrawOptions options{};

private:
    Sprite sprite_;
    SpriteSize size_;
};

/// Points, lines or loose polygons.
class PrimitivesNode : public Node {
public:
    PrimitivesNode(const Primitives& primitives, const Look& primitives_look);

    static constexpr bool covers(Kind kind) { return kind == Kind::primitives; }

    [[nodiscard]] const Primitives& primitives() const { return primitives_; }

    /// Also call it after the positions change.
    void set_primitives(const Primitives& primitives);

    Look look;
    DrawOptions options{};

private:
    Primitives primitives_;
};

class CameraNode : public Node {
public:
    /// The camera's pose becomes the node's transform.
    explicit CameraNode(const Camera& camera = {});

    static constexpr bool covers(Kind kind) { return kind == Kind::camera; }

    [[nodiscard]] Camera camera(Size picture) const;

    // As in Camera.
    Fixed half_height;
    Fixed near_distance;
    Fixed far_distance;
    bool is_parallel;

    /// The view grows until a picture shows this much, in the measure of half_height.
    Fixed least_half_width = 0;
};

class LightNode : public Node {
public:
    explicit LightNode(const Lamp& own_lamp = {}) : Node{Kind::light, holds_lights}, lamp{own_lamp} {}

    static constexpr bool covers(Kind kind) { return kind == Kind::light; }

    /// In the world, and within the node's scope.
    [[nodiscard]] Lamp placed() const;

    Lamp lamp; ///< In the node's own space.
};

} // namespace daub
