#pragma once

#include "geometry/clipper.hpp"
#include "geometry/face_colours.hpp"
#include "geometry/occluders.hpp"
#include "geometry/vertex_cache.hpp"

namespace daub::geometry {

/// Takes faces from a mesh to the rasterizer: projects, lights, clips and masks them.
class FacePainter {
public:
    static constexpr std::ptrdiff_t most_at_once = 48;

    FacePainter(const Pass& pass, const Window& window, raster::Rasterizer& rasterizer, Occluders& occluders,
                Counters& counters);

    void begin_object(const Object& object);

    /// Whether faces of this leaf can be painted together with those of the last.
    [[nodiscard]] bool continues_with(const Branch& leaf) const { return leaf.bases() == bases_; }

    void begin_leaf(const Branch& leaf);

    /// From one to most_at_once faces that may face the eye. Painting many in one call saves each its entry
    /// and exit.
    void paint(const Face* const* first, const Face* const* end);

    /// How many polygons have reached the pixel loops.
    [[nodiscard]] std::uint32_t painted() const { return polygon_.serial; }

    // The rest is for faces whose paint and values come from elsewhere.

    /// Comes after the object and the occluders have been set.
    [[gnu::always_inline]] void choose_care() {
        needs_care_ = !occluders_.idle() || object_->backdrop || object_->mirrored || needs_fans_;
    }

    /// For an object whose values need not lie on a plane.
    void paint_as_fans() { needs_fans_ = true; }

    /// Sets values that follow from the depths of a polygon that has been clipped.
    struct Retoucher {
        void (*retouch)(const void* self, raster::Polygon& polygon) = nullptr;
        const void* self = nullptr;
    };

    void set_retoucher(const Retoucher& retoucher) { retoucher_ = retoucher; }

    /// After the window has changed.
    void follow_window() { vertices_.use(window_); }

    /// colour(indices, clipped) sets the polygon's paint and values, or is false if it is not to be painted.
    /// By then the polygon has its depths, and unless it is clipped its points.
    template <class Colouring>
    void paint_face(const Face& face, Colouring colour);

    /// A face of a mesh that deforms, with the normal that it has now if its material needs that.
    [[nodiscard]] Face posed(const Face& face) const;

    /// Makes the polygon counter-clockwise and cuts it to the view. False if nothing is left.
    bool orient_and_clip(const std::uint16_t* indices, bool clipped);

    [[nodiscard]] raster::Polygon& polygon() { return polygon_; }
    [[nodiscard]] FaceColours& colours() { return colours_; }
    [[nodiscard]] VertexCache& vertices() { return vertices_; }
    [[nodiscard]] std::uint32_t bases() const { return bases_; }

    /// The bounds in the window of a late object's polygon.
    [[nodiscard]] const raster::Rect& rect() const { return rect_; }

private:
    static constexpr std::uint32_t any_flags = 0xFF;

    enum class Bend : std::uint8_t { convex, folded, facing_away };

    [[nodiscard]] Bend find_bend() const;

    /// Fills in the polygon's corners, and gives the flags that any has, and above them those that all have.
    std::uint32_t gather(const std::uint16_t* indices, int count);
    const Face* const* paint_flat_triangles(const Face* const* first, const Face* const* end);
    void paint_basic_face(const Face& face);
    [[nodiscard]] bool find_rect();
    void paint_halves(const std::uint16_t* indices);
    void paint_plane(const std::uint16_t* indices, bool clipped);
    bool rasterize(const raster::Rect& rect, bool through_coverage);
    bool paint_fan(bool through_coverage);

    const Object* object_ = nullptr;
    const std::uint16_t* indices_ = nullptr;
    std::uint32_t bases_ = 0;
    bool needs_care_ = false; ///< Whether faces cannot simply be painted over what is there.
    bool needs_fans_ = false;
    raster::Rect rect_{}; ///< Holds all of the polygon that can show.
    const Window& window_;
    raster::Rasterizer& rasterizer_;
    Occluders& occluders_;
    Counters& counters_;
    FaceColours colours_;
    raster::Polygon polygon_;
    ClipCorners clip_corners_;
    VertexCache vertices_;
    union {
        std::array<raster::FlatTriangle, most_at_once> triangles_;
        Clipper clipper_;
    };
    Retoucher retoucher_;
};

/// False if nothing of the polygon can show.
[[gnu::always_inline]] inline bool FacePainter::find_rect() {
    polygon_.measure();
    const raster::Rect extent = polygon_.extent();
    const raster::Rect rect{raster::larger(extent.left, 0), raster::larger(extent.top, 0),
                            raster::smaller(extent.right, window_.rect().right),
                            raster::smaller(extent.bottom, window_.rect().bottom)};
    rect_.left = rect.left, rect_.top = rect.top, rect_.right = rect.right, rect_.bottom = rect.bottom;
    return !rect.empty() && (!object_->backdrop || rasterizer_.coverage().narrow(rect_));
}

/// For a quad of a mesh that is not mirrored.
[[gnu::always_inline]] inline FacePainter::Bend FacePainter::find_bend() const {
    const auto area = [&](std::size_t b, std::size_t c) {
        return raster::area_of(polygon_.corners[0].point, polygon_.corners[b].point,
                               polygon_.corners[c].point);
    };
    // Of the triangle at each corner.
    const std::int64_t at_1 = area(1, 2);
    const std::int64_t at_3 = area(2, 3);
    if ((at_1 & at_3) < 0) {
        return Bend::facing_away;
    }
    const std::int64_t at_0 = area(1, 3);
    return (at_0 | at_1 | at_3 | (at_1 + at_3 - at_0)) >= 0 ? Bend::convex : Bend::folded;
}

template <class Colouring>
[[gnu::always_inline]] inline void FacePainter::paint_face(const Face& face, Colouring colour) {
    const std::uint16_t* const indices = indices_ + face.first_index();
    const std::uint32_t flags = gather(indices, face.corner_count());
    if (flags > any_flags) {
        return;
    }
    const bool clipped = (flags & needs_clipping) != 0;
    Bend bend = Bend::convex;
    if (face.bend() != 0) {
        bend = clipped || object_->mirrored ? Bend::folded : find_bend();
    }
    if (bend == Bend::facing_away || (!clipped && !find_rect())) {
        return;
    }
    if (!colour(indices, clipped)) {
        return;
    }
    const bool whole = face.bend() == 0 || (bend == Bend::convex && rasterizer_.hold_planes(polygon_));
    if (whole && !clipped && !needs_care_) [[likely]] {
        rasterizer_.paint_over(polygon_, rect_);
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

} // namespace daub::geometry
