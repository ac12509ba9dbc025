#include "scene/frustum.hpp"
#include "scene/inside.hpp"

#include <array>
#include <utility>

namespace daub {
namespace {

using scene::Inside;

std::uint8_t times(std::uint8_t a, std::uint8_t b) {
    const unsigned product = unsigned{a} * b + 128;
    return static_cast<std::uint8_t>((product + (product >> 8)) >> 8);
}

/// Cuts off what lies outside the texture on one axis, and returns how far the middle moves, in the sprite's
/// own measure.
Fixed trim(Fixed& from, Fixed& to, Fixed& size) {
    const Fixed first = std::clamp<Fixed>(from, 0, 1);
    const Fixed last = std::clamp<Fixed>(to, 0, 1);
    if ((first == from && last == to) || from == to) {
        return 0;
    }
    const Fixed per_texture = size / (to - from);
    const Fixed shift = (first - from + last - to) * per_texture * 0.5_fx;
    size = (last - first) * per_texture;
    from = first;
    to = last;
    return shift;
}

class Walk {
public:
    Walk(Renderer& renderer, const Viewer& viewer) : renderer_{renderer}, viewer_{viewer} {}

    void run(const Node& top) {
        const Node* end_of_tint = nullptr;
        for (const Node* node = &top; node != nullptr;) {
            if (node == end_of_tint) {
                tinted_ = nullptr;
            }
            // The renderer culls a leaf as well as a sphere would.
            if (!node->visible || node->alpha == 0 || !Inside::holds_shapes(*node) ||
                (node->first_child() != nullptr && node != &top && is_out_of_view(*node))) {
                node = node->next_outside(top);
                continue;
            }
            if (tinted_ == nullptr && (node->alpha != 255 || node->tint != white)) {
                tinted_ = node;
                end_of_tint = node->next_outside(top);
            }
            if ((node->scope & viewer_.scope) != 0) {
                visit(*node);
            }
            node = node->next(top);
        }
        draw_waiting();
    }

private:
    const scene::Frustum& frustum() {
        return frustum_ ? *frustum_ : frustum_.emplace(viewer_.camera, viewer_.picture);
    }

    [[gnu::noinline]] bool is_out_of_view(const Node& node) {
        const std::optional<Sphere> extent = Inside::world_extent(node);
        return extent && frustum().planes_excluding(*extent) != 0;
    }

    [[nodiscard]] bool is_plain(const MeshNode& node) const {
        return tinted_ == nullptr && node.style == nullptr && node.coat == nullptr && !viewer_.scoped_lamps;
    }

    void visit(const Node& node) {
        if (node.kind() == Node::Kind::mesh && is_plain(static_cast<const MeshNode&>(node))) {
            if (waiting_count_ == waiting_.size()) {
                draw_waiting();
            }
            static_cast<void>(node.world());
            waiting_[waiting_count_++] = static_cast<const MeshNode*>(&node);
        } else if (node.kind() != Node::Kind::group) {
            draw_waiting();
            draw_other(node);
        }
    }

    void draw_waiting() {
        for (const MeshNode* const node : std::span{waiting_}.first(std::exchange(waiting_count_, 0))) {
            renderer_.draw(node->mesh(), node->world(), node->options);
        }
    }

    [[gnu::noinline]] void draw_other(const Node& node) {
        if (const auto* const deformed = node.as<DeformedNode>()) {
            draw_deformed(*deformed);
        } else if (const auto* const mesh = node.as<MeshNode>()) {
            draw_styled(*mesh, mesh->mesh(), mesh->world());
        } else if (const auto* const sprite = node.as<SpriteNode>()) {
            draw_sprite(*sprite);
        } else if (const auto* const primitives = node.as<PrimitivesNode>()) {
            draw_primitives(*primitives);
        }
    }

    Style inherited(const Node& node, Style style = {}) const {
        style.scope &= viewer_.scoped_lamps ? node.scope : ~0U;
        for (const Node* above = &node; tinted_ != nullptr && above != tinted_->parent();
             above = above->parent()) {
            style.alpha = times(style.alpha, above->alpha);
            style.tint = {times(style.tint.red, above->tint.red), times(style.tint.green, above->tint.green),
                          times(style.tint.blue, above->tint.blue)};
        }
        return style;
    }

    [[gnu::noinline]] void draw_styled(const MeshNode& node, const Mesh& mesh, const Transform& to_world) {
        renderer_.draw(mesh, to_world, inherited(node, scene::style_of(node)), node.options);
    }

    [[gnu::noinline]] void draw_deformed(const DeformedNode& node) {
        unsigned planes = ~0U;
        for (std::size_t bone = 0; bone < node.bones().size() && planes != 0; ++bone) {
            planes &= frustum().planes_excluding(Inside::bone_extent(node, bone));
        }
        if (void* const room = planes == 0 ? renderer_.reserve(node.pose_bytes()) : nullptr) {
            const PosedMesh posed = node.posed(room);
            if (is_plain(node)) {
                renderer_.draw(posed.mesh, posed.to_world, node.options);
            } else {
                draw_styled(node, posed.mesh, posed.to_world);
            }
        }
    }

    [[gnu::noinline]] void draw_sprite(const SpriteNode& node) {
        Sprite sprite = node.placed();
        const Vec2 shift{trim(sprite.top_left.x, sprite.bottom_right.x, sprite.size.x),
                         trim(sprite.top_left.y, sprite.bottom_right.y, sprite.size.y)};
        if (shift != Vec2{}) {
            const std::optional<Vec3> seen = project(viewer_.camera, viewer_.picture, sprite.position);
            if (!seen) {
                return;
            }
            const Vec2 pixels = scene::turned(shift, -sprite.angle) *
                                scene::sprite_pixels(node.size(), viewer_.camera, viewer_.picture, seen->z);
            sprite.position = unproject(viewer_.camera, viewer_.picture, *seen + Vec3{pixels.x, pixels.y, 0});
        }
        const Transform to_world = Transform::translation(std::exchange(sprite.position, {}));
        renderer_.draw(Sprites{{&sprite, 1}, node.size()}, node.look, to_world, inherited(node),
                       node.options);
    }

    [[gnu::noinline]] void draw_primitives(const PrimitivesNode& node) {
        renderer_.draw(node.primitives(), node.look, node.world(), inherited(node), node.options);
    }

    Renderer& renderer_;
    const Viewer& viewer_;
    const Node* tinted_ = nullptr; ///< The highest node above the present one with a tint or an alpha.
    std::optional<scene::Frustum> frustum_;
    // Plain meshes are queued in batches, so that the walk and the renderer do not drive each other's code
    // out of the cache for every one.
    std::size_t waiting_count_ = 0;
    std::array<const MeshNode*, 48> waiting_;
};

} // namespace

void draw(Renderer& renderer, const Node& top, const Viewer& viewer) {
    Walk{renderer, viewer}.run(top);
}

} // namespace daub
