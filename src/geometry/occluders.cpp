#include "geometry/occluders.hpp"

#include <limits>
#include <utility>

namespace daub::geometry {
namespace {

using raster::nowhere;
using raster::Rect;

/// Whether any row reaches between the rectangle's sides.
bool reaches(const raster::Rows& rows, const Rect& rect) {
    const raster::Row* row = rows.first;
    while (row != rows.end && (row->left >> 16 >= rect.right || row->right >> 16 <= rect.left)) {
        ++row;
    }
    return row != rows.end;
}

/// In view units.
std::int32_t nearest_depth(const Object& object, const raster::Polygon& polygon) {
    return polygon.depths().nearest << object.projection.coarseness;
}

/// Whether depth alone puts all of `later` up to `far_z` in front of a polygon of `painted`.
bool is_nearer(const Object& later, std::int32_t far_z, const Object& painted, std::int32_t near_z) {
    return far_z < near_z - depth_slack(near_z) && later.options.depth_bias >= painted.options.depth_bias;
}

/// Whether a polygon's rectangle and depth let it hide any of a watcher. test(veil) has the last word,
/// and is given null for a watcher with none.
template <class Test>
bool may_reach(const Occluders::Watcher& watcher, const Object& painted, const Rect& rect,
               std::int32_t near_z, Test test) {
    const Object& later = *watcher.object;
    if (!watcher.rect.overlaps(rect) || is_nearer(later, later.far_z, painted, near_z)) {
        return false;
    }
    for (const Veil& veil : watcher.veils) {
        if (veil.rect.overlaps(rect) && !is_nearer(later, veil.far_z, painted, near_z) && test(&veil)) {
            return true;
        }
    }
    return watcher.veils.empty() && test(nullptr);
}

} // namespace

Divider Occluders::divider_for(const Occluder& occluder, const Object& object) const {
    return Divider::of(view_, occluder.plane, *occluder.owner, occluder.near_z, object);
}

bool Occluders::begin_object(const Object& object, const Rect& rect) {
    candidate_count_ = candidate_room_ = 0;
    if (object.backdrop) {
        return !rasterizer_.coverage().hides(rect);
    }
    if (kept_ == nullptr) {
        return true;
    }
    std::optional<ClipBox> box;
    for (const Occluder* occluder = kept_; occluder != nullptr; occluder = occluder->next) {
        if (!occluder->rect.overlaps(rect) ||
            is_nearer(object, object.far_z, *occluder->owner, occluder->near_z)) {
            continue;
        }
        const Divider divider = divider_for(*occluder, object);
        const Side side =
            divider.side_of(box ? *box : box.emplace(object.projection, object.mesh.bounds.half));
        // Loans lie one below the other, so together they are an array.
        static_assert(raster::Arena::padded(sizeof(Candidate)) == sizeof(Candidate));
        if (Candidate* const room = side != Side::in_front ? arena_.lend<Candidate>(1) : nullptr) {
            const bool raised = occluder->owner->options.depth_bias > object.options.depth_bias;
            const std::int32_t near_z =
                (occluder->near_z - depth_slack(occluder->near_z)) >> object.projection.coarseness;
            *room = {occluder, raised ? std::numeric_limits<std::int32_t>::min() : near_z, divider,
                     side == Side::behind};
            candidates_ = room;
            candidate_room_ = ++candidate_count_;
        }
    }
    return !hide_all(rect);
}

Occluders::Mark Occluders::mark() const {
    return {kept_, arena_.kept_bytes()};
}

void Occluders::forget_since(const Mark& mark) {
    if (kept_ != mark.kept) {
        kept_ = mark.kept;
        rasterizer_.coverage().forget_gaps(window_.rect().bottom);
        arena_.free_since(mark.kept_bytes);
    }
}

void Occluders::end_object() {
    arena_.give_back<Candidate>(candidate_room_);
}

bool Occluders::hide_all(const Rect& rect) {
    const std::span<const Candidate> candidates{candidates_, candidate_count_};
    Rect hiding = nowhere;
    for (const Candidate& candidate : candidates) {
        hiding = candidate.hides_whole_object ? hiding | candidate.occluder->rect : hiding;
    }
    if (!hiding.holds(rect)) {
        return false;
    }
    rasterizer_.coverage().open(rect);
    for (const Candidate& candidate : candidates) {
        if (candidate.hides_whole_object && candidate.occluder->rect.overlaps(rect)) {
            rasterizer_.trace(candidate.occluder->points(), candidate.occluder->rect & rect,
                              [&](const raster::Rows& rows) { rasterizer_.take(rows); });
        }
    }
    return rasterizer_.coverage().full();
}

void Occluders::narrow(const ClipBox& box, const Rect& rect, std::int32_t far_z) {
    const Candidate* const end =
        std::partition(candidates_, candidates_ + candidate_count_, [&](const Candidate& candidate) {
            return candidate.occluder->rect.overlaps(rect) && far_z >= candidate.near_z &&
                   (candidate.hides_whole_object || candidate.divider.side_of(box) != Side::in_front);
        });
    candidate_count_ = static_cast<std::size_t>(end - candidates_);
}

void Occluders::set_watchers(std::span<const Watcher> watchers) {
    watchers_ = watchers;
    watched_rect_ = nowhere;
    for (const Watcher& watcher : watchers) {
        watched_rect_ = watched_rect_ | watcher.rect;
    }
}

bool Occluders::reaches_a_candidate(const raster::Polygon& polygon, const Rect& rect) const {
    const raster::DepthRange depths = polygon.depths();
    // What shows of the polygon lies between those depths and the lines of sight round its rectangle.
    const Rect slopes = window_.slopes_of(rect);
    return std::ranges::any_of(std::span{candidates_, candidate_count_}, [&](const Candidate& candidate) {
        if (!candidate.occluder->rect.overlaps(rect)) {
            return false;
        }
        if (candidate.hides_whole_object || view_.is_parallel()) {
            return true;
        }
        const Divider& plane = candidate.divider;
        const std::int32_t least_rate = isa::multiply_add_word_half(
            plane.normal.x, plane.normal.x < 0 ? slopes.right : slopes.left,
            isa::multiply_add_word_half(plane.normal.y, plane.normal.y < 0 ? slopes.bottom : slopes.top,
                                        plane.normal.z >> 1));
        return depths.farthest >= candidate.near_z &&
               multiply_high(least_rate << 1, least_rate < 0 ? depths.farthest : depths.nearest) +
                       plane.offset <=
                   plane.slack + 4;
    });
}

[[gnu::hot]] bool Occluders::reaches_a_watcher(const Object& object, const raster::Polygon& polygon,
                                               const Rect& rect) const {
    const std::int32_t near_z = nearest_depth(object, polygon);
    return std::ranges::any_of(watchers_, [&](const Watcher& watcher) {
        return may_reach(watcher, object, rect, near_z, [](const Veil* /*veil*/) { return true; });
    });
}

[[gnu::always_inline]] inline Side Occluders::Candidate::side_of(ClipCorners& face, const Rect& rect) const {
    if (!occluder->rect.overlaps(rect)) {
        return Side::in_front;
    }
    if (hides_whole_object) {
        return Side::behind;
    }
    const std::span<const Ints> points = face.points();
    const bool nearer = std::ranges::all_of(points, [&](const Ints& point) { return point.z < near_z; });
    return nearer ? Side::in_front : divider.side_of(points);
}

bool Occluders::mask(const Rect& rect, ClipCorners& corners) {
    bool masked = premasked_;
    std::optional<ClipPlane> plane;
    const auto face_plane = [&]() -> const ClipPlane& {
        return plane ? *plane : plane.emplace(corners.plane(view_));
    };
    const auto hide = [&](const raster::Rows& rows) {
        if (!std::exchange(masked, true)) {
            rasterizer_.coverage().open(rect);
        }
        rasterizer_.take(rows);
    };
    for (const Candidate& candidate : std::span{candidates_, candidate_count_}) {
        Side side = candidate.side_of(corners, rect);
        if (side == Side::in_front) {
            continue;
        }
        const Rect shared = candidate.occluder->rect & rect;
        Crossing crossing;
        bool has_crossing = false;
        rasterizer_.trace(candidate.occluder->points(), shared, [&](const raster::Rows& rows) {
            if (side == Side::in_front || !reaches(rows, rect)) {
                return;
            }
            if (side == Side::across && !std::exchange(has_crossing, true)) {
                crossing = Crossing::of(view_, window_, candidate.occluder->plane, face_plane(), shared.top);
                side = crossing.side_in(shared);
            }
            if (side == Side::across) {
                crossing.trim(rows);
            }
            if (side != Side::in_front) {
                hide(rows);
            }
        });
        if (masked && rasterizer_.coverage().full()) {
            break;
        }
    }
    return masked;
}

void Occluders::offer(const Object& object, const raster::Polygon& polygon, const Rect& rect,
                      ClipCorners& corners) {
    Occluder occluder{rect, kept_, &object, {}, nearest_depth(object, polygon), polygon.count};
    bool has_plane = false;
    const auto may_hide = [&](const Watcher& watcher) {
        return may_reach(watcher, object, rect, occluder.near_z, [&](const Veil* veil) {
            if (!std::exchange(has_plane, true)) {
                occluder.plane = corners.plane(view_);
            }
            const Divider divider = divider_for(occluder, *watcher.object);
            if (veil == nullptr) {
                return divider.side_of(watcher.box) != Side::in_front;
            }
            ClipCorners own;
            veil->find_corners(own);
            return divider.side_of(own.points()) != Side::in_front;
        });
    };
    if (std::ranges::none_of(watchers_, may_hide)) {
        return;
    }
    if (void* room = arena_.keep<std::byte>(sizeof(Occluder) + occluder.points().size_bytes())) {
        kept_ = new (room) Occluder{occluder};
        std::transform(polygon.corners.begin(), polygon.corners.begin() + polygon.count,
                       reinterpret_cast<raster::Point*>(kept_ + 1),
                       [](const raster::Corner& corner) { return corner.point; });
    }
}

} // namespace daub::geometry
