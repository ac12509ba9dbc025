// The tree of the retained layer. Its nodes live wherever the caller puts them.
#pragma once

#include <daub/colour.hpp>
#include <daub/overlap.hpp>
#include <daub/transform.hpp>

#include <cstdint>
#include <string_view>

namespace daub {

class Node;

namespace scene {
struct Inside;
}

/// What one axis of an aligned node is turned towards.
struct Aim {
    enum class Target : std::uint8_t { none, origin, x_axis, y_axis, z_axis };

    Target target = Target::none;
    const Node* node = nullptr; ///< Whose origin or axis; the camera's if null.
};

/// Replaces a node's rotation: the shortest turn of +Z onto its aim, then a turn about that which brings +Y
/// nearest to its own. With no Z aim, the shortest turn of +Y.
struct Alignment {
    Aim z{};
    Aim y{};
    bool upright = false; ///< +Y meets its aim, or stays the parent's, and +Z comes as near as it can.
};

/// Parallel to the screen.
inline constexpr Alignment billboard{{Aim::Target::z_axis}, {Aim::Target::y_axis}};
/// Turns about Y only, as a tree does.
inline constexpr Alignment upright_billboard{{Aim::Target::origin}, {}, true};

/// A group, and the base of every other kind of node. It scales, then rotates, then translates its own space
/// into its parent's. Reading may fill caches, so a tree belongs to one thread at a time.
class Node {
public:
    enum class Kind : std::uint8_t { group, mesh, deformed, sprite, primitives, camera, light, scene, model };

    constexpr Node() = default;
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;

    /// Leaves its parent, and lets go of its children.
    ~Node();

    [[nodiscard]] Kind kind() const { return kind_; }

    /// Null if it is of another kind.
    template <class Derived>
    [[nodiscard]] Derived* as() {
        return Derived::covers(kind_) ? static_cast<Derived*>(this) : nullptr;
    }
    template <class Derived>
    [[nodiscard]] const Derived* as() const {
        return Derived::covers(kind_) ? static_cast<const Derived*>(this) : nullptr;
    }

    /// Takes `child` from any other parent and makes it the last. False if it is this node or above it.
    bool add(Node& child);
    void detach();

    [[nodiscard]] Node* parent() const { return parent_; }
    [[nodiscard]] Node* first_child() const { return first_child_; }
    [[nodiscard]] Node* next_sibling() const { return next_sibling_; }

    /// Walks the tree under `top`, parents first. Null after the last.
    [[nodiscard]] Node* next(const Node& top) const {
        return first_child_ != nullptr ? first_child_ : next_outside(top);
    }

    /// The same, passing over this node's descendants.
    [[nodiscard]] Node* next_outside(const Node& top) const {
        const Node* node = this;
        while (node != &top && node->next_sibling_ == nullptr) {
            node = node->parent_;
        }
        return node != &top ? node->next_sibling_ : nullptr;
    }

    /// The first at or under this node, or null.
    [[nodiscard]] Node* find(std::string_view wanted);
    [[nodiscard]] Node* find_id(std::uint32_t wanted);

    [[nodiscard]] const Vec3& translation() const { return translation_; }
    [[nodiscard]] const Quaternion& rotation() const { return rotation_; }
    [[nodiscard]] const Vec3& scale() const { return scale_; }

    void set_translation(const Vec3& translation);
    void set_rotation(const Quaternion& rotation); ///< Of unit length.
    void set_scale(const Vec3& scale);

    /// Sets all three. Any shear is lost.
    void set_transform(const Transform& to_parent);

    /// To the parent's space.
    [[nodiscard]] Transform transform() const;

    /// To the space that the root lies in. It is worked out again only after something has moved.
    [[nodiscard]] const Transform& world() const {
        if ((flags_ & world_stale) != 0) {
            refresh_world();
        }
        return world_;
    }

    /// Null for none. It is not copied. See align.
    void set_alignment(const Alignment* alignment);
    [[nodiscard]] const Alignment* alignment() const { return alignment_; }

    // These four reach everything below: colours and alphas multiply, and off wins.
    Colour tint = white;
    std::uint8_t alpha = 255;
    bool visible = true;
    bool pickable = true;

protected:
    constexpr explicit Node(Kind kind, std::uint16_t flags = 0)
        : kind_{kind}, flags_{static_cast<std::uint16_t>(world_stale | extent_stale | flags)} {}

    // What is at or under the node. They may stay set after it has gone.
    static constexpr std::uint16_t holds_shapes = 1U << 0;
    static constexpr std::uint16_t holds_lights = 1U << 1;
    static constexpr std::uint16_t holds_aligned = 1U << 2;

    /// Says that what the node itself shows has changed, and may now lie this far from its origin.
    void reshape(Fixed reach = 0);

private:
    friend struct scene::Inside;

    static constexpr std::uint16_t world_stale = 1U << 3;  ///< Then so is every descendant's.
    static constexpr std::uint16_t extent_stale = 1U << 4; ///< Then so is every ancestor's.
    static constexpr std::uint16_t turns = 1U << 5;        ///< The parent's extent allows for any rotation.
    static constexpr std::uint16_t leaks = 1U << 6;        ///< A skin in it may reach outside its extent.
    // Of the world transform.
    static constexpr std::uint16_t moved = 1U << 7;
    static constexpr std::uint16_t scaled = 1U << 8;
    static constexpr std::uint16_t mirrored = 1U << 9;

    void spoil_world();
    void spoil_extent();
    void spread(std::uint16_t flags);
    void refresh_world() const;
    void concatenate() const;

    // In the order of use, since a frame finds them outside the cache.
    Kind kind_ = Kind::group;
    mutable std::uint16_t flags_ = world_stale | extent_stale;
    Node* parent_ = nullptr;
    Node* first_child_ = nullptr;
    Node* next_sibling_ = nullptr;
    Vec3 translation_{};
    Quaternion rotation_;
    Vec3 scale_{1, 1, 1};
    mutable Transform world_;
    mutable Fixed stretch_ = 1; ///< The world transform lengthens nothing by more.
    Fixed reach_ = 0;           ///< Of a sprite, primitives or the skin on a bone.
    mutable Sphere extent_;     ///< Round all that is at or under it, in its own space.
    Node* previous_ = nullptr;  ///< The first child's is the last.
    const Alignment* alignment_ = nullptr;

public:
    const char* name = ""; ///< Not copied.
    std::uint32_t id = 0;
    /// A camera sees, a light lights and a search finds what shares a bit with its own. Not inherited.
    std::uint32_t scope = ~0U;
};

/// Turns the aligned nodes at or under `top`, parents first. Scene::draw calls it.
void align(Node& top, const Transform& camera_pose);

} // namespace daub
