// Veils are taken in turn, and each waits for those that lie behind it. They come nearly in order, so few
// wait.
#include "geometry/effects/veil_order.hpp"

#include "geometry/effects/veil_outline.hpp"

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

bool is_same_face(const Veil& a, const Veil& b) {
    return a.face == b.face && a.object == b.object;
}

/// Whether a piece is in front of another face that has cut it. Nothing if that has not.
std::optional<bool> is_cut_in_front(const Veil& piece, const Veil& other) {
    for (std::size_t i = 0; i != piece.cut_count; ++i) {
        if (is_same_face(*piece.cutters[i], other)) {
            return piece.is_in_front_of_cutter(i);
        }
    }
    return std::nullopt;
}

/// Whether `a` comes before `b`, if their cuts, depths or blends tell.
std::optional<bool> is_plainly_first(const Veil& a, const Veil& b) {
    if (const std::optional<bool> in_front = is_cut_in_front(a, b)) {
        return !*in_front;
    }
    if (const std::optional<bool> in_front = is_cut_in_front(b, a)) {
        return in_front;
    }
    const bool unbiased = a.object->options.depth_bias == b.object->options.depth_bias;
    if ((unbiased && a.far_z < b.near_z - depth_slack(b.near_z)) || commute(a, b)) {
        return false;
    }
    return unbiased && b.far_z < a.near_z - depth_slack(a.near_z) ? std::optional{true} : std::nullopt;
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
                    while (piece->state == State::waiting) {
                        starts_again_ = false;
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
    /// The last of a longer chain of veils that wait for each other waits for nothing.
    static constexpr std::size_t longest_chain = 12;

    struct Place {
        Veil* piece;
        const Veil* face; ///< Its first piece, which lies in the group.
        VeilGroup* group;
    };

    /// Orders all that must come before a piece, and then the piece.
    void settle(const Place& own, std::size_t depth) { // NOLINT(misc-no-recursion)
        own.piece->state = State::in_hand;
        chain_[depth] = own.piece;
        for (VeilGroup* group = first_open_;
             depth < longest_chain && group != groups_.data() + groups_.size(); ++group) {
            if (group->rect.overlaps(own.piece->rect)) {
                settle_behind(own, *group, depth);
            }
        }
        own.piece->state = starts_again_ ? State::waiting : State::ordered;
        if (!starts_again_) {
            *std::exchange(end_, &own.piece->next) = own.piece;
        }
    }

    void settle_behind(const Place& own, VeilGroup& group, std::size_t depth) { // NOLINT(misc-no-recursion)
        const bool trusted = &group == own.group && trusts_own_order(*group.object);
        const Veil* const end = trusted ? own.face : group.veils.data() + group.veils.size();
        for (Veil* face = group.first_open; face < end; ++face) {
            if (face == own.face || !face->rect.overlaps(own.piece->rect)) {
                continue;
            }
            for (Veil* piece = face; piece != nullptr && !starts_again_; piece = piece->next_piece) {
                const std::uint32_t cuts = cuts_;
                if (piece->state == State::ordered || !comes_first(*piece, *own.piece, trusted)) {
                    continue;
                }
                if (piece->state == State::waiting) {
                    settle({piece, face, &group}, depth + 1);
                } else {
                    Veil** const end_of_chain = chain_.data() + depth + 1;
                    starts_again_ = cuts_ != cuts ||
                                    open_cycle({std::find(chain_.data(), end_of_chain, piece), end_of_chain});
                }
            }
        }
    }

    /// Cuts one of some veils that all wait for each other by the plane of another, as Newell does.
    [[gnu::noinline]] bool open_cycle(std::span<Veil* const> cycle) {
        for (Veil* const piece : cycle) {
            const VeilOutline outline{view_, *piece};
            for (const Veil* const other : cycle) {
                if (!is_same_face(*piece, *other) && !is_cut_in_front(*piece, *other).has_value() &&
                    outline.side_of({view_, *other}) == Side::across && cut(*piece, *other)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Whether `a` must be painted before `b`. If they cross, one of them is cut. Veils
    /// that do not overlap wait for nothing, since that could close a cycle where there is none.
    [[gnu::noinline]] bool comes_first(Veil& a, Veil& b, bool trusted) {
        const std::optional<bool> known = trusted ? true : is_plainly_first(a, b);
        if (known == false) {
            return false;
        }
        const VeilOutline of_a{view_, a};
        const VeilOutline of_b{view_, b};
        const Side a_side = known ? Side::behind : of_a.side_of(of_b);
        if (a_side == Side::in_front || !of_a.overlaps(of_b)) {
            return false;
        }
        const Side b_side = a_side == Side::behind ? Side::in_front : of_b.side_of(of_a);
        if (b_side != Side::across) {
            return b_side == Side::in_front;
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
        ++cuts_;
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
    std::array<Veil*, longest_chain + 1> chain_{}; ///< The pieces in hand. Each waits for the next.
    std::uint32_t cuts_ = 0;
    bool starts_again_ = false; ///< A cut has changed what the chain waits for.
};

} // namespace

Veil* order_veils(const View& view, std::span<VeilGroup> groups, raster::Arena& arena) {
    return Orderer{view, groups, arena}.run();
}

bool needs_ordering(std::span<Object* const> late) {
    return late.size() > 1 || !trusts_own_order(*late[0]);
}

} // namespace daub::geometry
