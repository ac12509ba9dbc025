#include "geometry/face_painter.hpp"

#include <utility>

namespace daub::geometry {
namespace {

using raster::Shading;

constexpr std::uint32_t any_flags = 0xFF;

enum class Bend : std::uint8_t { convex, folded, facing_away };

/// For a quad of a mesh that is not mirrored.
[[gnu::always_inline]] inline Bend bend_of(const raster::Polygon& quad) {
    // Twice the area of the triangle at each corner.
    const raster::Point origin = quad.corners[0].point;
    const auto from_origin = [&](std::size_t i) {
        return raster::Point{quad.corners[i].point.x - origin.x, quad.corners[i].point.y - origin.y};
    };
    const auto area = [](raster::Point b, raster::Point c) {
        return long_product(c.x, b.y) + long_product(-b.x, c.y);
    };
    const std::int64_t at_1 = area(from_origin(1), from_origin(2));
    const std::int64_t at_3 = area(from_origin(2), from_origin(3));
    if ((at_1 & at_3) < 0) {
        return Bend::facing_away;
    }
    const std::int64_t at_0 = area(from_origin(1), from_origin(3));
    return (at_0 | at_1 | at_3 | (at_1 + at_3 - at_0)) >= 0 ? Bend::convex : Bend::folded;
}

} // namespace

FacePainter::FacePainter(const Window& window, raster::Rasterizer& rasterizer, Occluders& occluders,
                         Counters& counters)
    : window_{window}, rasterizer_{rasterizer}, occluders_{occluders}, counters_{counters}, vertices_{
                                                                                                window} {}

void FacePainter::begin_object(const Object& object) {
    object_ = &object;
    indices_ = object.mesh.indices;
    const bool parallel = object.projection.parallel_w != 0;
    polygon_.paint.plain_affine = object.options.warp == Warp::plain_affine || parallel;
    needs_fans_ = object.options.warp == Warp::plain_affine && !parallel;
    begin_leaf({});
}

void FacePainter::begin_leaf(const Branch& leaf) {
    bases_ = leaf.bases();
    vertices_.begin(object_->projection, object_->mesh.positions + leaf.first_position());
    colours_.begin(*object_, object_->mesh.attributes + leaf.first_attributes());
}

[[gnu::hot]] [[gnu::noinline]] std::uint32_t FacePainter::gather(const std::uint16_t* indices, int count) {
    polygon_.count = count;
    std::uint32_t any = 0;
    std::uint32_t all = ~std::uint32_t{0};
    raster::Corner* corner = polygon_.corners.data();
    do {
        const VertexCache::Entry& entry = vertices_[*indices++];
        const std::int32_t x = entry.point.x;
        const std::int32_t y = entry.point.y;
        const std::int32_t depth = entry.depth;
        const std::uint32_t tag = entry.tag;
        corner->point.x = x;
        corner->point.y = y;
        corner->depth = depth;
        any |= tag;
        all &= tag;
        ++corner;
    } while (--count != 0);
    return (any & any_flags) | (all & beyond_any_plane) << 8;
}

/// False if nothing of the polygon can show.
[[gnu::hot]] [[gnu::noinline]] bool FacePainter::find_extent() {
    extent_ = raster::bounds(polygon_);
    rect_ = extent_ & window_.rect();
    return !rect_.empty() && !(object_->backdrop && rasterizer_.coverage().hides(rect_));
}

/// In perspective, only three corners' values are sure to lie on one plane over the screen.
[[gnu::noinline]] bool FacePainter::paint_fan(bool through_coverage) {
    const auto count = static_cast<std::size_t>(std::exchange(polygon_.count, 3));
    auto& corners = polygon_.corners;
    bool painted = false;
    // Each advance moves the second corner to the end, and a last one restores the polygon.
    const auto advance = [&] { std::rotate(&corners[1], &corners[2], corners.data() + count); };
    for (std::size_t left = count - 2; left != 0; --left, advance()) {
        const raster::Rect extent = raster::bounds(polygon_);
        const raster::Corner fourth = corners[3];
        painted =
            (!(extent & window_.rect()).empty() && rasterizer_.paint(polygon_, extent, through_coverage)) ||
            painted;
        corners[3] = fourth;
    }
    advance();
    polygon_.count = static_cast<int>(count);
    return painted;
}

/// The polygon is flat and has its values. Unless it needs clipping, it has its extent too.
[[gnu::hot]] [[gnu::noinline]] void FacePainter::paint_plane(const std::uint16_t* indices, bool clipped) {
    clip_corners_.set(*object_, vertices_.positions(), indices, polygon_.count);
    if (object_->mirrored) [[unlikely]] {
        std::reverse(polygon_.corners.begin(), polygon_.corners.begin() + polygon_.count);
    }
    if (clipped) [[unlikely]] {
        ++counters_.clipped;
        if (!clipper_.clip(object_->projection, window_, clip_corners_.points().data(), polygon_) ||
            !find_extent()) {
            return;
        }
    }
    bool through_coverage = object_->backdrop;
    if (occluders_.may_mask(polygon_, rect_) && occluders_.mask(rect_, clip_corners_)) [[unlikely]] {
        ++counters_.masked;
        if (rasterizer_.coverage().full()) {
            return;
        }
        through_coverage = true;
    }
    const bool as_fan = needs_fans_ && polygon_.count > 3 && polygon_.paint.shading != Shading::flat &&
                        !rasterizer_.holds_planes();
    if (as_fan ? paint_fan(through_coverage) : rasterizer_.paint(polygon_, extent_, through_coverage)) {
        ++polygon_.serial;
        if (occluders_.is_watched(*object_, polygon_, rect_)) [[unlikely]] {
            occluders_.offer(*object_, polygon_, rect_, clip_corners_);
        }
    }
}

/// The polygon is a bent quad with its values.
[[gnu::hot]] [[gnu::noinline]] void FacePainter::paint_halves(const std::uint16_t* indices) {
    auto& corners = polygon_.corners;
    const std::array<raster::Values, 3> second_values{corners[0].values, corners[2].values,
                                                      corners[3].values};
    const std::array<std::uint16_t, 3> second{indices[0], indices[2], indices[3]};
    for (const std::uint16_t* half = indices;; half = second.data()) {
        const std::uint32_t flags = gather(half, 3);
        const bool clipped = (flags & needs_clipping) != 0;
        // One that faces away has rows that run backwards, and paints nothing.
        if (flags <= any_flags && (clipped || find_extent())) {
            paint_plane(half, clipped);
        }
        if (half != indices) {
            return;
        }
        corners[0].values = second_values[0];
        corners[1].values = second_values[1];
        corners[2].values = second_values[2];
    }
}

[[gnu::hot]] [[gnu::noinline]] void FacePainter::paint_face(const Face& face) {
    const std::uint16_t* const indices = indices_ + face.first_index();
    const std::uint32_t flags = gather(indices, face.corner_count()) | care_;
    if (flags > any_flags) {
        return;
    }
    const bool clipped = (flags & needs_clipping) != 0;
    Bend bend = Bend::convex;
    if (face.bend() != 0) {
        bend = clipped || object_->mirrored ? Bend::folded : bend_of(polygon_);
    }
    if (bend == Bend::facing_away || (flags != 0 && !clipped && !find_extent())) {
        return;
    }
    colours_.apply(face, indices + polygon_.count, polygon_);
    const bool whole = face.bend() == 0 || (bend == Bend::convex && rasterizer_.hold_planes(polygon_));
    if (whole && flags == 0) [[likely]] {
        rasterizer_.paint_inside(polygon_);
        ++polygon_.serial;
    } else if (whole && !clipped && care_ == 0) {
        rasterizer_.paint(polygon_, extent_, false);
        ++polygon_.serial;
    } else if (face.bend() == 0 || (whole && !occluders_.may_mask(polygon_, rect_) &&
                                    !occluders_.is_watched(*object_, polygon_, rect_))) {
        paint_plane(indices, clipped);
    } else {
        // Other meshes need true planes. The halves of a whole quad still get the pixels that it would.
        paint_halves(indices);
    }
    rasterizer_.release_planes();
}

/// Small models are mostly flat triangles, which can be painted straight from the cache. Stops at the first
/// face that is anything else, or of another material.
[[gnu::hot]] [[gnu::noinline]] const Face* const* FacePainter::paint_flat_triangles(const Face* const* first,
                                                                                    const Face* const* end) {
    raster::FlatTriangle* next = triangles_.data();
    const VertexCache::Small vertices{vertices_};
    do {
        const Face& face = **first;
        if (!colours_.is_chosen(face) || face.corner_count() != 3) [[unlikely]] {
            break;
        }
        next->pixel = colours_.flat_pixel(face);
        const std::uint16_t* const indices = indices_ + face.first_index();
        const std::uint32_t second = indices[1];
        const std::uint32_t third = indices[2];
        const VertexCache::Entry& a = vertices[indices[0]];
        const VertexCache::Entry& b = vertices[second];
        const VertexCache::Entry& c = vertices[third];
        const raster::SortedTriangle corners{a.point, b.point, c.point};
        if (((a.tag | b.tag | c.tag) & any_flags) != 0 || !corners.is_small()) [[unlikely]] {
            if ((a.tag & b.tag & c.tag & beyond_any_plane) != 0) {
                continue;
            }
            break;
        }
        next++->corners = corners;
    } while (++first != end);
    if (next != triangles_.data()) {
        polygon_.serial += static_cast<std::uint32_t>(next - triangles_.data());
        rasterizer_.paint(triangles_.data(), next);
    }
    return first;
}

[[gnu::hot]] void FacePainter::paint(const Face* const* first, const Face* const* end) {
    counters_.front_faces += static_cast<std::uint32_t>(end - first);
    care_ = occluders_.idle() && !object_->backdrop && !object_->mirrored && !needs_fans_ ? 0 : off_window;
    const bool is_small_model = care_ == 0 && !object_->sun.distorted &&
                                object_->mesh.position_count - 1 < VertexCache::size &&
                                rasterizer_.takes_shortcuts();
    do {
        colours_.choose(**first, polygon_.paint);
        if (is_small_model && colours_.is_flat() && (*first)->corner_count() == 3) {
            const Face* const* const rest = paint_flat_triangles(first, end);
            if (std::exchange(first, rest) != rest) {
                continue;
            }
        }
        paint_face(**first++);
    } while (first != end);
    counters_.painted = polygon_.serial;
}

} // namespace daub::geometry
