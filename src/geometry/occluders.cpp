#include "geometry/occluders.hpp"

#include <limits>
#include <utility>

namespace daub::geometry {
namespace {

using raster::Rect;

constexpr Rect nowhere{max_picture_side, max_picture_side, 0, 0};

Rect enclosing(const Rect& a, const Rect& b) {
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
            std::max(a.bottom, b.bottom)};
}

/// Whether any row of the shape may reach between the rectangle's sides.
bool reaches(const raster::Shape& shape, const Rect& rect) {
    return std::any_of(shape.first, shape.last, [&](const raster::Trapezoid& part) {
        return std::min(part.left, part.left + part.left_step * (part.rows - 1)) >> 16 < rect.right &&
               std::max(part.right, part.right + part.right_step * (part.rows - 1)) >> 16 > rect.left;
    });
}

/// In view units.
std::int32_t nearest_depth(const Object& object, const raster::Polygon& polygon) {
    std::int32_t nearest = std::numeric_limits<std::int32_t>::max();
    for (const raster::Corner& corner :
         std::span{polygon.corners}.first(static_cast<std::size_t>(polygon.count))) {
        nearest = raster::smaller(nearest, corner.depth);
    }
    return nearest << object.projection.coarseness;
}

/// Depths that differ by less than this may be the same but for rounding.
std::int32_t depth_slack(std::int32_t z) {
    return (std::abs(z) >> 12) + 64;
}

/// Whether depth alone puts all of `later` in front of a polygon of `painted`.
bool is_nearer(const Object& later, const Object& painted, std::int32_t near_z) {
    return later.far_z < near_z - depth_slack(near_z) &&
           later.options.depth_bias >= painted.options.depth_bias;
}

/// An object's depth bias as a height above a plane with this normal, for points in view units.
std::int32_t bias_height(const View& view, const Object& object, const Ints& normal) {
    if (object.options.depth_bias == 0) [[likely]] {
        return 0;
    }
    const Ints in_world{multiply_high(normal.x, view.across_scale),
                        multiply_high(normal.y, view.across_scale),
                        multiply_high(normal.z, view.depth_scale)};
    const std::int64_t height =
        scaled(std::int64_t{rough_length(in_world)} * object.options.depth_bias.raw, view.exponent - 30);
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(height, -(1 << 28), 1 << 28));
}

} // namespace

std::span<const Ints> ClipCorners::points() {
    const auto count = static_cast<std::size_t>(count_);
    if (indices_ != nullptr) {
        for (std::size_t i = 0; i < count; ++i) {
            points_[object_->mirrored ? count - 1 - i : i] =
                object_->projection.to_clip(positions_[indices_[i]]);
        }
        indices_ = nullptr;
    }
    return {points_.data(), count};
}

ClipPlane ClipCorners::plane(const View& view) {
    const std::span<const Ints> corners = points();
    const auto from_first = [&](std::size_t i) { return (corners[i] >> 1) - (corners[0] >> 1); };
    Longs area{};
    for (std::size_t i = 2; i < corners.size(); ++i) {
        area = area + cross(from_first(i - 1), from_first(i));
    }
    const Ints normal = with_bits(area, 29);
    // The plane crosses the view, so its offset fits view units even where its corners do not.
    const auto offset =
        static_cast<std::int32_t>(scaled(-dot(normal, corners[0]), object_->projection.coarseness - 32));
    return {normal, offset - bias_height(view, *object_, normal)};
}

Occluders::Side Occluders::Divider::side_of(std::int32_t lowest, std::int32_t highest) const {
    const bool above = highest + offset > slack;
    const bool below = lowest + offset < -slack;
    if (above != below) {
        return above ? Side::in_front : Side::behind;
    }
    return above ? Side::across : in_plane;
}

Occluders::Side Occluders::Divider::side_of(const ClipBox& box) const {
    const std::int32_t middle = dot_high(normal, box.centre);
    std::int32_t reach = 0;
    for (const Ints& half : box.half_axes) {
        reach += std::abs(dot_high(normal, half));
    }
    // A side of the box that touches the plane may hold a face that lies in it, which has its own rule.
    const Side lowest = side_of(middle - reach, middle - reach);
    return lowest == side_of(middle + reach, middle + reach) ? lowest : Side::across;
}

Occluders::Divider Occluders::divider_for(const Occluder& occluder, const Object& object) const {
    const int coarseness = object.projection.coarseness;
    // Covers the rounding of transforms, about 2^-14 of the distance, and that of positions.
    const std::int32_t distance = std::max(std::abs(object.near_z), std::abs(occluder.near_z));
    const std::int32_t rounding = (distance >> 18) + (1 << std::max(view_.exponent - 1, 0)) +
                                  (1 << occluder.owner->projection.coarseness);
    return {occluder.plane.normal,
            (occluder.plane.offset + bias_height(view_, object, occluder.plane.normal)) >> coarseness,
            (rounding >> coarseness) + 4, &object > occluder.owner ? Side::in_front : Side::behind};
}

void Occluders::load_shape(const Occluder& occluder, const Rect& rect) {
    shape_.top = occluder.rect.top;
    shape_.first = shape_.room.data();
    shape_.last = std::ranges::copy(occluder.parts(), shape_.first).out;
    raster::keep_rows(shape_, rect.top, rect.bottom);
}

bool Occluders::begin_object(const Object& object, const Rect& rect) {
    candidate_count_ = candidate_room_ = 0;
    if (object.backdrop) {
        return !rasterizer_.coverage().hides(rect);
    }
    std::optional<ClipBox> box;
    for (const Occluder* occluder = kept_; occluder != nullptr; occluder = occluder->next) {
        if (!occluder->rect.overlaps(rect) || is_nearer(object, *occluder->owner, occluder->near_z)) {
            continue;
        }
        const Divider divider = divider_for(*occluder, object);
        const Side side = divider.side_of(box ? *box : box.emplace(object.projection, object.mesh.bounds));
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
        hiding = candidate.hides_whole_object ? enclosing(hiding, candidate.occluder->rect) : hiding;
    }
    if (!hiding.holds(rect)) {
        return false;
    }
    rasterizer_.coverage().open(rect);
    for (const Candidate& candidate : candidates) {
        if (candidate.hides_whole_object) {
            load_shape(*candidate.occluder, rect);
            rasterizer_.take(shape_);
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
        watched_rect_ = enclosing(watched_rect_, watcher.rect);
    }
}

Occluders::Crossing Occluders::crossing_of(const ClipPlane& occluder, const ClipPlane& face,
                                           std::int32_t top) const {
    // Along the line of sight through (x, y), in guard-band widths, a plane's nearness is
    // -(terms . (x, y, 1)) / weight in perspective. Its depth is +(the same) in parallel.
    const auto terms = [&](const ClipPlane& plane) {
        return view_.is_parallel() ? Ints{multiply_high(plane.normal.x, view_.parallel_w),
                                          multiply_high(plane.normal.y, view_.parallel_w), plane.offset}
                                   : plane.normal;
    };
    const auto weight = [&](const ClipPlane& plane) {
        return view_.is_parallel() ? -plane.normal.z : plane.offset;
    };
    // The occluder is the nearer where this is negative.
    const Ints line =
        with_bits(times(terms(occluder), weight(face)) - times(terms(face), weight(occluder)), 29);

    // Measured from the picture's centre, so that every band finds the same line.
    const raster::Point centre = window_.centre();
    const std::int64_t run = std::max<std::int32_t>(std::abs(line.x), 16);
    const std::int64_t sign = line.x < 0 ? 1 : -1;
    const std::int64_t half_step = sign * quotient(line.y, run, 15);
    return {sign * quotient(line.z, run, 16 + view_.guard_bits) + (std::int64_t{centre.x} << 12) + 0x7FFF +
                half_step * (2 * top + 1 - centre.y / 8),
            2 * half_step, line.x < 0};
}

Occluders::Side Occluders::Crossing::side_in(const Rect& rect) const {
    const auto [least, most] = std::minmax({x >> 16, (x + step * (rect.bottom - rect.top - 1)) >> 16});
    if (most <= rect.left || least >= rect.right) {
        return (most <= rect.left) == occluder_on_right ? Side::behind : Side::in_front;
    }
    return Side::across;
}

/// Takes the part of the shape on the occluder's side of a line that starts on its top row.
void Occluders::take_up_to(Crossing crossing) {
    raster::Shape row;
    row.top = shape_.top;
    for (raster::Trapezoid& part : std::span{shape_.first, shape_.last}) {
        for (std::int32_t rows = part.rows; rows != 0; --rows) {
            const auto x =
                static_cast<std::int32_t>(std::clamp<std::int64_t>(crossing.x, 0, max_picture_side << 16));
            row.room[0] = {crossing.occluder_on_right ? std::max(part.left, x) : part.left, 0,
                           crossing.occluder_on_right ? part.right : std::min(part.right, x), 0, 1};
            row.first = row.room.data();
            row.last = row.first + 1;
            const std::int32_t below = row.top + 1;
            if (row.room[0].left < row.room[0].right) {
                rasterizer_.take(row);
            }
            row.top = below;
            part.left += part.left_step;
            part.right += part.right_step;
            crossing.x += crossing.step;
        }
    }
}

bool Occluders::reaches_a_candidate(const raster::Polygon& polygon, const Rect& rect) const {
    std::int32_t near_z = polygon.corners[0].depth;
    std::int32_t far_z = near_z;
    for (const raster::Corner* corner = polygon.corners.data() + polygon.count - 1;
         corner != polygon.corners.data(); --corner) {
        near_z = raster::smaller(near_z, corner->depth);
        far_z = raster::larger(far_z, corner->depth);
    }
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
        return far_z >= candidate.near_z &&
               multiply_high(least_rate << 1, least_rate < 0 ? far_z : near_z) + plane.offset <=
                   plane.slack + 4;
    });
}

bool Occluders::reaches_a_watcher(const Object& object, const raster::Polygon& polygon,
                                  const Rect& rect) const {
    const std::int32_t near_z = nearest_depth(object, polygon);
    return std::ranges::any_of(watchers_, [&](const Watcher& watcher) {
        return watcher.rect.overlaps(rect) && !is_nearer(*watcher.object, object, near_z);
    });
}

Occluders::Side Occluders::Candidate::side_of(ClipCorners& face) const {
    if (hides_whole_object) {
        return Side::behind;
    }
    std::int32_t lowest = std::numeric_limits<std::int32_t>::max();
    std::int32_t highest = std::numeric_limits<std::int32_t>::min();
    std::int32_t far_z = highest;
    for (const Ints& point : face.points()) {
        const std::int32_t height = dot_high(divider.normal, point);
        lowest = std::min(lowest, height);
        highest = std::max(highest, height);
        far_z = std::max(far_z, point.z);
    }
    return far_z < near_z ? Side::in_front : divider.side_of(lowest, highest);
}

bool Occluders::mask(const Rect& rect, ClipCorners& corners) {
    bool masked = false;
    std::optional<ClipPlane> plane;
    for (const Candidate& candidate : std::span{candidates_, candidate_count_}) {
        Side side = candidate.occluder->rect.overlaps(rect) ? candidate.side_of(corners) : Side::in_front;
        if (side == Side::in_front) {
            continue;
        }
        load_shape(*candidate.occluder, rect);
        if (!reaches(shape_, rect)) {
            continue;
        }
        Crossing crossing{};
        if (side == Side::across) {
            const Rect shared = candidate.occluder->rect & rect;
            crossing = crossing_of(candidate.occluder->plane,
                                   plane ? *plane : plane.emplace(corners.plane(view_)), shared.top);
            side = crossing.side_in(shared);
        }
        if (side == Side::in_front) {
            continue;
        }
        if (!std::exchange(masked, true)) {
            rasterizer_.coverage().open(rect);
        }
        if (side == Side::across) {
            take_up_to(crossing);
        } else {
            rasterizer_.take(shape_);
        }
        if (rasterizer_.coverage().full()) {
            break;
        }
    }
    return masked;
}

void Occluders::offer(const Object& object, const raster::Polygon& polygon, const Rect& rect,
                      ClipCorners& corners) {
    Occluder occluder{rect, kept_, &object, {}, nearest_depth(object, polygon), 0};
    bool has_plane = false;
    const auto may_hide = [&](const Watcher& watcher) {
        const Object& later = *watcher.object;
        if (!watcher.rect.overlaps(rect) || is_nearer(later, object, occluder.near_z)) {
            return false;
        }
        if (!has_plane) {
            occluder.plane = corners.plane(view_);
            has_plane = true;
        }
        return divider_for(occluder, later).side_of(watcher.box) != Side::in_front;
    };
    if (std::ranges::none_of(watchers_, may_hide)) {
        return;
    }
    raster::trace(polygon, shape_);
    raster::keep_rows(shape_, rect.top, rect.bottom);
    const std::span<const raster::Trapezoid> parts{shape_.first, shape_.last};
    occluder.part_count = static_cast<std::int32_t>(parts.size());
    if (void* room = arena_.keep<std::byte>(sizeof(Occluder) + parts.size_bytes())) {
        kept_ = new (room) Occluder{occluder};
        std::ranges::copy(parts, reinterpret_cast<raster::Trapezoid*>(kept_ + 1));
    }
}

} // namespace daub::geometry
