// Veils are taken in turn, and each waits for those that lie behind it. They come nearly in order, so few
// wait.
#include "geometry/effects/veil_order.hpp"

#include <new>

namespace daub::geometry {
namespace {

using State = Veil::State;

bool trusts_own_order(const Object& object) {
    constexpr std::uint32_t most_compared = 128;
    return object.mesh.tree != nullptr || object.faces_screen || object.mesh.face_count > most_compared;
}

Blend blend_of(const Veil& veil) {
    const Style* const style = veil.object->style;
    const std::size_t index = veil.face->material;
    const Material& material = style != nullptr && index < style->materials.size()
                                   ? style->materials[index]
                                   : veil.object->mesh.materials[index];
    return style != nullptr && style->blend ? *style->blend : material.finish.blend;
}

/// Saturating sums are the same in any order.
bool commute(const Veil& a, const Veil& b) {
    const Blend blend = blend_of(a);
    return (blend == Blend::add || blend == Blend::subtract) && blend == blend_of(b);
}

/// Whether a piece is in front of another face that has cut it. Nothing if that has not.
std::optional<bool> is_cut_in_front(const Veil& piece, const Veil& other) {
    for (std::size_t i = 0; i != piece.cut_count; ++i) {
        if (piece.cutters[i]->face == other.face && piece.cutters[i]->object == other.object) {
            return (piece.near_sides >> i & 1) != 0;
        }
    }
    return std::nullopt;
}

std::int32_t pixels_in(const raster::Rect& rect) {
    return (rect.right - rect.left) * (rect.bottom - rect.top);
}

class Orderer {
public:
    Orderer(const View& view, std::span<VeilGroup> groups, raster::Arena& arena)
        : view_{view}, groups_{groups}, arena_{arena} {}

    Veil* run() {
        for (VeilGroup& group : groups_) {
            for (Veil& face : group.veils) {
                for (Veil* piece = &face; piece != nullptr; piece = piece->next_piece) {
                    if (piece->state == State::waiting) {
                        settle({piece, &face, &group}, 0);
                    }
                }
                group.first_open = &face + 1;
            }
            first_open_ = &group + 1;
        }
        *end_ = nullptr;
        return first_;
    }

private:
    /// A longer chain of veils that wait for each other is cut, as a cycle is.
    static constexpr int longest_chain = 8;

    struct Place {
        Veil* piece;
        const Veil* face; ///< Its first piece, which lies in the group.
        VeilGroup* group;
    };

    /// Orders all that must come before a piece, and then the piece.
    void settle(const Place& own, int depth) { // NOLINT(misc-no-recursion)
        own.piece->state = State::in_hand;
        for (VeilGroup* group = first_open_;
             depth < longest_chain && group != groups_.data() + groups_.size(); ++group) {
            if (group->rect.overlaps(own.piece->rect)) {
                settle_behind(own, *group, depth);
            }
        }
        own.piece->state = State::ordered;
        *std::exchange(end_, &own.piece->next) = own.piece;
    }

    void settle_behind(const Place& own, VeilGroup& group, int depth) { // NOLINT(misc-no-recursion)
        const bool trusted = &group == own.group && trusts_own_order(*group.object);
        const Veil* const end = trusted ? own.face : group.veils.data() + group.veils.size();
        for (Veil* face = group.first_open; face < end; ++face) {
            if (face == own.face || !face->rect.overlaps(own.piece->rect)) {
                continue;
            }
            for (Veil* piece = face; piece != nullptr; piece = piece->next_piece) {
                if (piece->state == State::waiting && (trusted || comes_first(*piece, *own.piece))) {
                    settle({piece, face, &group}, depth + 1);
                }
            }
        }
    }

    /// Where `veil` lies from the plane of `other`.
    Side side_of(const Veil& veil, ClipCorners& corners, const Veil& other, ClipCorners& others) const {
        Divider divider = Divider::of(view_, others.plane(view_), *other.object, other.near_z, *veil.object);
        if (veil.object == other.object) {
            divider.in_plane = veil.face > other.face ? Side::in_front : Side::behind;
        }
        return divider.side_of(corners.points());
    }

    /// Whether `a`, which is waiting, must be painted before `b`. If they cross, one of them is cut.
    [[gnu::noinline]] bool comes_first(Veil& a, Veil& b) {
        if (const std::optional<bool> in_front = is_cut_in_front(a, b)) {
            return !*in_front;
        }
        if (const std::optional<bool> in_front = is_cut_in_front(b, a)) {
            return *in_front;
        }
        const bool unbiased = a.object->options.depth_bias == b.object->options.depth_bias;
        if ((unbiased && a.far_z < b.near_z - depth_slack(b.near_z)) || commute(a, b)) {
            return false;
        }
        if (unbiased && b.far_z < a.near_z - depth_slack(a.near_z)) {
            return true;
        }
        ClipCorners of_a;
        ClipCorners of_b;
        a.find_corners(of_a);
        b.find_corners(of_b);
        const Side a_side = side_of(a, of_a, b, of_b);
        if (a_side == Side::in_front) {
            return false;
        }
        // Faces that are each behind the other's plane do not overlap.
        const Side b_side = side_of(b, of_b, a, of_a);
        if (a_side == Side::behind || b_side != Side::across) {
            return b_side != Side::behind;
        }
        // What is left of the one that is cut is its far piece.
        const bool a_is_smaller = pixels_in(a.rect) <= pixels_in(b.rect);
        if (a_is_smaller ? cut(a, b) : cut(b, a)) {
            return a_is_smaller;
        }
        return (a.near_z >> 1) + (a.far_z >> 1) > (b.near_z >> 1) + (b.far_z >> 1);
    }

    bool cut(Veil& piece, const Veil& cutter) {
        Veil* const near = piece.cut_count < Veil::most_cuts ? arena_.keep<Veil>(1) : nullptr;
        if (near == nullptr) {
            return false;
        }
        piece.cutters[piece.cut_count++] = &cutter;
        piece.next_piece = new (near) Veil{piece};
        near->near_sides |= static_cast<std::uint8_t>(1U << (piece.cut_count - 1));
        near->state = State::waiting;
        return true;
    }

    const View& view_;
    std::span<VeilGroup> groups_;
    raster::Arena& arena_;
    VeilGroup* first_open_ = groups_.data();
    Veil* first_ = nullptr;
    Veil** end_ = &first_;
};

} // namespace

Veil* order_veils(const View& view, std::span<VeilGroup> groups, raster::Arena& arena) {
    return Orderer{view, groups, arena}.run();
}

bool needs_ordering(std::span<Object* const> late) {
    return late.size() > 1 || !trusts_own_order(*late[0]);
}

} // namespace daub::geometry
