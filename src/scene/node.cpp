#include "scene/inside.hpp"
#include "scene/rotation.hpp"

namespace daub {
namespace {

constexpr Vec3 unit_scale{1, 1, 1};

/// A rigid transform's axes are a few steps from unit length, and a node with no scale is cheaper.
Fixed scale_along(const Vec3& axis) {
    const Fixed size = length(axis);
    return abs(size - 1).raw <= 4 ? Fixed{1} : size;
}

} // namespace

Node::~Node() {
    detach();
    while (first_child_ != nullptr) {
        first_child_->detach();
    }
}

bool Node::add(Node& child) {
    // A leaf is above nothing, so building a deep tree from the top takes linear time.
    for (const Node* above = this; above != nullptr;
         above = child.first_child_ != nullptr ? above->parent_ : nullptr) {
        if (above == &child) {
            return false;
        }
    }
    child.detach();
    child.parent_ = this;
    if (first_child_ == nullptr) {
        first_child_ = &child;
    } else {
        child.previous_ = first_child_->previous_;
        child.previous_->next_sibling_ = &child;
    }
    first_child_->previous_ = &child;
    child.spoil_world();
    spoil_extent();
    spread(child.flags_ & (holds_shapes | holds_lights | holds_aligned));
    return true;
}

void Node::detach() {
    if (parent_ == nullptr) {
        return;
    }
    (next_sibling_ != nullptr ? next_sibling_ : parent_->first_child_)->previous_ = previous_;
    (parent_->first_child_ == this ? parent_->first_child_ : previous_->next_sibling_) = next_sibling_;
    parent_->spoil_extent();
    parent_ = next_sibling_ = previous_ = nullptr;
    spoil_world();
}

Node* Node::find(std::string_view wanted) {
    const auto matches = [&](const char* text) {
        return std::ranges::all_of(wanted, [&](char letter) { return *text != '\0' && *text++ == letter; }) &&
               *text == '\0';
    };
    Node* node = this;
    while (node != nullptr && !matches(node->name)) {
        node = node->next(*this);
    }
    return node;
}

Node* Node::find_id(std::uint32_t wanted) {
    Node* node = this;
    while (node != nullptr && node->id != wanted) {
        node = node->next(*this);
    }
    return node;
}

void Node::set_translation(const Vec3& translation) {
    if (translation != translation_) {
        translation_ = translation;
        spoil_world();
        if (parent_ != nullptr) {
            parent_->spoil_extent();
        }
    }
}

void Node::set_rotation(const Quaternion& rotation) {
    if (rotation == rotation_) {
        return;
    }
    rotation_ = rotation;
    spoil_world();
    // What turns after it has been measured will turn again: wheels and bones then cost no more measuring.
    if ((flags_ & turns) == 0 && parent_ != nullptr) {
        flags_ |= (flags_ & extent_stale) == 0 ? turns : 0;
        parent_->spoil_extent();
    }
}

void Node::set_scale(const Vec3& scale) {
    if (scale != scale_) {
        scale_ = scale;
        spoil_world();
        if (parent_ != nullptr) {
            parent_->spoil_extent();
        }
    }
}

void Node::set_transform(const Transform& to_parent) {
    Transform turn{normalized(to_parent.x_axis), normalized(to_parent.y_axis), normalized(to_parent.z_axis)};
    Vec3 sizes{scale_along(to_parent.x_axis), scale_along(to_parent.y_axis), scale_along(to_parent.z_axis)};
    // An axis that is flattened away has no direction of its own.
    const auto or_across = [](const Vec3& axis, const Vec3& a, const Vec3& b) {
        return axis != Vec3{} ? axis : cross(a, b);
    };
    turn = {or_across(turn.x_axis, turn.y_axis, turn.z_axis),
            or_across(turn.y_axis, turn.z_axis, turn.x_axis),
            or_across(turn.z_axis, turn.x_axis, turn.y_axis)};
    if (dot(cross(turn.x_axis, turn.y_axis), turn.z_axis) < 0) {
        turn.x_axis = -turn.x_axis;
        sizes.x = -sizes.x;
    }
    set_translation(to_parent.origin);
    set_rotation(scene::rotation_of(turn));
    set_scale(sizes);
}

Transform Node::transform() const {
    Transform result;
    scene::compose(translation_, rotation_, scale_, result);
    return result;
}

void Node::set_alignment(const Alignment* alignment) {
    alignment_ = alignment;
    spread(alignment != nullptr ? holds_aligned : 0);
}

void Node::reshape(Fixed reach) {
    reach_ = std::max(reach_, reach);
    spoil_extent();
}

void Node::spoil_world() {
    if ((flags_ & world_stale) != 0) {
        return;
    }
    for (Node* node = this; node != nullptr;) {
        const bool was_stale = (node->flags_ & world_stale) != 0;
        node->flags_ |= world_stale;
        node = was_stale ? node->next_outside(*this) : node->next(*this);
    }
}

void Node::spoil_extent() {
    spread(extent_stale);
}

void Node::spread(std::uint16_t flags) {
    for (Node* node = this; node != nullptr && (node->flags_ & flags) != flags; node = node->parent_) {
        node->flags_ |= flags;
    }
}

void Node::refresh_world() const {
    const Node* top = this;
    while (top->parent_ != nullptr && (top->parent_->flags_ & world_stale) != 0) {
        top = top->parent_;
    }
    // With no stack to lead back down, this also does the branches on the way. Each is done once.
    for (const Node* node = top; node != this; node = node->next(*top)) {
        node->concatenate();
    }
    concatenate();
}

void Node::concatenate() const {
    constexpr std::uint16_t inherited = moved | scaled | mirrored;
    unsigned kind = parent_ != nullptr ? parent_->flags_ & inherited : 0;
    stretch_ = (kind & scaled) != 0 ? parent_->stretch_ : 1;
    scene::compose(translation_, rotation_, scale_, world_);
    if ((kind & moved) != 0) {
        scene::apply(parent_->world_, world_);
    }
    if (scale_ != unit_scale) {
        stretch_ = scene::stretched(stretch_, scene::largest_magnitude(scale_));
        kind = (kind | moved | scaled) ^ ((scale_.x.raw ^ scale_.y.raw ^ scale_.z.raw) < 0 ? mirrored : 0U);
    } else if (translation_ != Vec3{} || rotation_ != Quaternion{}) {
        kind |= moved;
    }
    flags_ = static_cast<std::uint16_t>((flags_ & ~unsigned{inherited | world_stale}) | kind);
}

} // namespace daub
