#include "geometry/face_painter.hpp"

#include "geometry/mesh_parts.hpp"

#include <utility>

namespace daub::geometry {

FacePainter::FacePainter(const Pass& pass, const Window& window, raster::Rasterizer& rasterizer,
                         Occluders& occluders, Counters& counters)
    : window_{window}, rasterizer_{rasterizer},
      occluders_{occluders}, counters_{counters}, colours_{rasterizer.surface(), pass}, vertices_{window} {}

void FacePainter::begin_object(const Object& object) {
    object_ = &object;
    indices_ = object.mesh.indices;
    is_backdrop_ = object.backdrop;
    const bool parallel = object.projection.parallel_w != 0;
    polygon_.paint.plain_affine = object.options.warp == Warp::plain_affine || parallel;
    needs_fans_ = object.options.warp == Warp::plain_affine && !parallel;
    vertices_.begin_object(object);
    begin_leaf({});
    // Most of a small model's corners show, and projecting them all in one loop is much the faster.
    if (!object.backdrop && !object.is_late() && object.list.empty()) {
        vertices_.project_all(object.mesh.position_count);
    }
}

void FacePainter::begin_leaf(const Branch& leaf) {
    bases_ = leaf.bases();
    vertices_.begin_leaf(object_->mesh.positions + leaf.first_position());
    colours_.begin(*object_, leaf);
}

/// False if nothing of the polygon can show.
[[gnu::hot]] [[gnu::noinline]] bool FacePainter::find_rect() {
    polygon_.measure();
    const raster::Rect extent = polygon_.extent();
    const raster::Rect rect{raster::larger(extent.left, 0), raster::larger(extent.top, 0),
                            raster::smaller(extent.right, window_.rect().right),
                            raster::smaller(extent.bottom, window_.rect().bottom)};
    rect_.left = rect.left, rect_.top = rect.top, rect_.right = rect.right, rect_.bottom = rect.bottom;
    return !rect.empty() && (!is_backdrop_ || rasterizer_.coverage().narrow(rect_));
}

/// In perspective, only three corners' values are sure to lie on one plane over the screen.
[[gnu::noinline]] bool FacePainter::paint_fan(bool through_coverage) {
    const auto count = static_cast<std::size_t>(std::exchange(polygon_.count, 3));
    auto& corners = polygon_.corners;
    bool painted = false;
    // Each advance moves the second corner to the end, and a last one restores the polygon.
    const auto advance = [&] {
        const raster::Corner second = corners[1];
        *std::copy(&corners[2], corners.data() + count, &corners[1]) = second;
    };
    for (std::size_t left = count - 2; left != 0; --left, advance()) {
        polygon_.measure();
        const raster::Rect rect = polygon_.extent() & rect_;
        painted = (!rect.empty() && rasterizer_.paint(polygon_, rect, through_coverage)) || painted;
    }
    advance();
    polygon_.count = static_cast<int>(count);
    return painted;
}

bool FacePainter::orient_and_clip(const std::uint16_t* indices, bool clipped) {
    clip_corners_.set(*object_, vertices_.positions(), indices, polygon_.count);
    if (object_->mirrored) [[unlikely]] {
        std::reverse(polygon_.corners.begin(), polygon_.corners.begin() + polygon_.count);
    }
    return !clipped ||
           (clipper_.clip(object_->projection, window_, clip_corners_.points().data(), polygon_) &&
            find_rect());
}

[[gnu::hot]] [[gnu::noinline]] void FacePainter::paint_carefully(const std::uint16_t* indices, bool clipped) {
    if (clipped || object_->mirrored) [[unlikely]] {
        counters_.clipped += clipped ? 1 : 0;
        if (!orient_and_clip(indices, clipped)) {
            return;
        }
        if (clipped && polygon_.paint.program != nullptr) {
            retoucher_.retouch(retoucher_.self, polygon_);
        }
    } else {
        clip_corners_.set(*object_, vertices_.positions(), indices, polygon_.count);
    }
    bool through_coverage = is_backdrop_;
    if (occluders_.may_mask(polygon_, rect_) && occluders_.mask(rect_, clip_corners_)) [[unlikely]] {
        ++counters_.masked;
        if (rasterizer_.coverage().full()) {
            return;
        }
        through_coverage = true;
    }
    const bool as_fan =
        needs_fans_ && polygon_.count > 3 && !polygon_.paint.is_flat() && !rasterizer_.holds_planes();
    if (as_fan ? paint_fan(through_coverage) : rasterizer_.paint(polygon_, rect_, through_coverage)) {
        ++polygon_.serial;
        if (occluders_.is_watched(*object_, polygon_, rect_)) [[unlikely]] {
            occluders_.offer(*object_, polygon_, rect_, clip_corners_);
        }
    }
}

/// The polygon is a bent quad with its values.
[[gnu::hot]] [[gnu::noinline]] void FacePainter::paint_halves(const std::uint16_t* indices) {
    auto& corners = polygon_.corners;
    const std::size_t count = polygon_.paint.value_count;
    std::array<raster::Values, 3> second_values;
    raster::copy_values(corners[0].values, count, second_values[0]);
    raster::copy_values(corners[2].values, count, second_values[1]);
    raster::copy_values(corners[3].values, count, second_values[2]);
    const std::array<std::uint16_t, 3> second{indices[0], indices[2], indices[3]};
    for (const std::uint16_t* half = indices;; half = second.data()) {
        const Sight sight = gather(half, 3);
        // One that faces away paints nothing in any case.
        if (sight == Sight::clipped ||
            (sight == Sight::whole && (raster::area_of(corners[0].point, corners[1].point, corners[2].point) >
                                       0) != object_->mirrored)) {
            paint_plane(half, sight == Sight::clipped);
        }
        if (half != indices) {
            return;
        }
        for (std::size_t i = 0; i < 3; ++i) {
            raster::copy_values(second_values[i], count, corners[i].values);
        }
    }
}

[[gnu::hot]] [[gnu::noinline]] void FacePainter::paint_bent(const std::uint16_t* indices, bool is_convex) {
    // Other meshes need true planes. The halves of a whole quad still get the pixels that it would.
    if (is_convex && rasterizer_.hold_planes(polygon_) &&
        (!needs_care_ ||
         (!occluders_.may_mask(polygon_, rect_) && !occluders_.is_watched(*object_, polygon_, rect_)))) {
        paint_plane(indices, false);
    } else {
        paint_halves(indices);
    }
    rasterizer_.release_planes();
}

[[gnu::always_inline]] inline void FacePainter::paint_basic_face(const Face& face) {
    paint_face(face, [&] [[gnu::always_inline]] (const std::uint16_t* indices, bool /*clipped*/) {
        colours_.choose(face, polygon_.paint);
        colours_.apply(face, indices + polygon_.count, polygon_);
        return true;
    });
}

/// Small models are mostly flat triangles, which can be painted straight from the cache. Stops at the first
/// face that is anything else, or of another material.
[[gnu::hot]] [[gnu::noinline]] const Face* const* FacePainter::paint_flat_triangles(const Face* const* first,
                                                                                    const Face* const* end) {
    raster::FlatTriangle* next = triangles_.data();
    const VertexCache::Entry* const vertices = vertices_.all();
    const std::uint16_t* const all_indices = indices_;
    do {
        const Face& face = **first;
        if (!colours_.is_chosen(face) || face.corner_count() != 3) [[unlikely]] {
            break;
        }
        const std::uint16_t* const indices = all_indices + face.first_index();
        const VertexCache::Entry& a = vertices[indices[0]];
        const VertexCache::Entry& b = vertices[indices[1]];
        const VertexCache::Entry& c = vertices[indices[2]];
        if (((a.tag | b.tag | c.tag) & any_flags) != 0) [[unlikely]] {
            if ((a.tag & b.tag & c.tag & beyond_any_plane) != 0) {
                continue;
            }
            break;
        }
        const raster::SortedTriangle corners{a.point, b.point, c.point};
        if (!corners.is_low()) [[unlikely]] {
            break;
        }
        // One by one, or GCC sorts them on the stack.
        next->corners.top = corners.top;
        next->corners.left = corners.left;
        next->corners.right = corners.right;
        next++->pixel = colours_.flat_pixel(face);
    } while (++first != end);
    if (next != triangles_.data()) {
        polygon_.serial += static_cast<std::uint32_t>(next - triangles_.data());
        rasterizer_.paint(triangles_.data(), next);
    }
    return first;
}

[[gnu::noinline]] Face FacePainter::posed(const Face& face) const {
    Face now = face;
    if (object_->mesh.materials[face.material].lighting == Lighting::flat) {
        const std::uint16_t* const indices = indices_ + face.first_index();
        const Vec3* const at = vertices_.positions();
        now.normal = face_normal(at[indices[0]], at[indices[1]], at[indices[2]]);
    }
    return now;
}

[[gnu::hot]] void FacePainter::paint(const Face* const* first, const Face* const* end) {
    choose_care();
    const bool is_posed = object_->mesh.normals != nullptr;
    const bool is_small_model =
        !needs_care_ && !is_posed && !object_->sun.distorted && vertices_.all() != nullptr &&
        window_.rect().right < raster::short_edge_width && rasterizer_.takes_shortcuts();
    const auto is_flat = [&](const Face& face) {
        colours_.choose(face, polygon_.paint);
        return colours_.is_flat();
    };
    std::optional<Face> posed_face;
    do {
        if (is_small_model && (*first)->corner_count() == 3 && is_flat(**first)) {
            const Face* const* const rest = paint_flat_triangles(first, end);
            if (std::exchange(first, rest) != rest) {
                continue;
            }
        }
        const Face* face = *first++;
        if (is_posed && object_->mesh.materials[face->material].lighting == Lighting::flat) [[unlikely]] {
            face = &posed_face.emplace(posed(*face));
        }
        paint_basic_face(*face);
    } while (first != end);
}

} // namespace daub::geometry
