// From a tree of nodes to the renderer's queue.
#pragma once

#include <daub/nodes.hpp>

#include <optional>

namespace daub {

/// A picture behind everything, stretched over the view.
struct Backdrop {
    std::optional<Texture> texture{};
    Vec2 corner{0, 0}; ///< The texture coordinates at the view's top left. Move it to scroll.
    Vec2 size{1, 1};
    /// Beyond the texture's sides comes the texture again, and not the background colour.
    bool repeats_across = false;
    bool repeats_down = false;
};

/// The root of a tree, with what it is seen through and against. Under another scene it is only a group.
class Scene : public Node {
public:
    Scene() : Node{Kind::scene} {}

    static constexpr bool covers(Kind kind) { return kind == Kind::scene || kind == Kind::model; }

    /// Starts a frame, aligns the tree and queues it. The renderer then takes further draws, or a flush.
    void draw(Renderer& renderer, const Panel& panel);

    /// The same as a further pass of a frame that has begun on a picture of this size.
    void draw_over(Renderer& renderer, Size picture);

    /// The camera that draw uses.
    [[nodiscard]] Camera view(Size picture) const;

    /// Fog, background colour, viewport and the rest. The tree's visible lights follow its lamps, up to
    /// max_lamps in all.
    Pass pass;
    CameraNode* camera = nullptr; ///< In place of the pass's. It need not be in the tree.
    const Node* sun = nullptr;    ///< If not null, the pass's light travels down its -Z.
    Backdrop backdrop;

protected:
    explicit Scene(Kind kind) : Node{kind} {}

private:
    void draw_passes(Renderer& renderer, Size picture, const Panel* first);
};

/// What a tree is culled against.
struct Viewer {
    const Camera& camera;
    Size picture; ///< Of the viewport, if there is one.
    std::uint32_t scope = ~0U;
    bool scoped_lamps = false; ///< Whether a lamp of the pass lights only some scopes.
};

/// Queues what is at or under `top` in the renderer's present pass, whose camera the viewer's should be.
/// It neither aligns nor looks for lights.
void draw(Renderer& renderer, const Node& top, const Viewer& viewer);

} // namespace daub
