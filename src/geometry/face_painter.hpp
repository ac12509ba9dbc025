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

    enum class Bend : std::uint8_t { none, convex, folded, facing_away };

    [[nodiscard]] Bend find_bend() const;

    enum class Sight : std::uint8_t { none, whole, clipped };

    /// Fills in the polygon's corners. If it is whole, it has been measured and has its rectangle.
    Sight gather(const std::uint16_t* indices, int count);
    void paint_bent(const std::uint16_t* indices, bool is_convex);
    const Face* const* paint_flat_triangles(const Face* const* first, const Face* const* end);
    void paint_basic_face(const Face& face);
    [[nodiscard]] bool find_rect();
    void paint_halves(const std::uint16_t* indices);
    void paint_plane(const std::uint16_t* indices, bool clipped);
    void paint_carefully(const std::uint16_t* indices, bool clipped);
    bool paint_fan(bool through_coverage);

    const Object* object_ = nullptr;
    const std::uint16_t* indices_ = nullptr;
    std::uint32_t bases_ = 0;
    bool needs_care_ = false; ///< Whether faces cannot simply be painted over what is there.
    bool needs_fans_ = false;
    bool is_backdrop_ = false;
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

[[gnu::always_inline]] inline FacePainter::Sight FacePainter::gather(const std::uint16_t* indices,
                                                                     int count) {
    polygon_.count = count;
    const std::uint32_t flags = vertices_.gather(indices, indices + count, polygon_.corners.data());
    if (flags > any_flags) {
        return Sight::none;
    }
    if ((flags & needs_clipping) != 0) [[unlikely]] {
        return Sight::clipped;
    }
    return find_rect() ? Sight::whole : Sight::none;
}

/// For a measured quad of a mesh that is not mirrored.
[[gnu::always_inline]] inline FacePainter::Bend FacePainter::find_bend() const {
    const raster::Rect& box = polygon_.box;
    if (((box.right - box.left) | (box.bottom - box.top)) >= 1 << 14) [[unlikely]] {
        return Bend::folded;
    }
    const auto area = [&] [[gnu::always_inline]] (std::size_t b, std::size_t c) {
        const raster::Point& first = polygon_.corners[0].point;
        const raster::Point& second = polygon_.corners[b].point;
        const raster::Point& third = polygon_.corners[c].point;
        return (third.x - first.x) * (second.y - first.y) - (second.x - first.x) * (third.y - first.y);
    };
    // Of the triangle at each corner.
    const std::int32_t at_1 = area(1, 2);
    const std::int32_t at_3 = area(2, 3);
    if ((at_1 & at_3) < 0) {
        return Bend::facing_away;
    }
    const std::int32_t at_0 = area(1, 3);
    return (at_0 | at_1 | at_3 | (at_1 + at_3 - at_0)) >= 0 ? Bend::convex : Bend::folded;
}

/// The polygon is flat and has its values. Unless it needs clipping, it has its rectangle too.
[[gnu::always_inline]] inline void FacePainter::paint_plane(const std::uint16_t* indices, bool clipped) {
    if (clipped || needs_care_) {
        paint_carefully(indices, clipped);
    } else {
        rasterizer_.paint_over(polygon_, rect_);
        ++polygon_.serial;
    }
}

template <class Colouring>
[[gnu::always_inline]] inline void FacePainter::paint_face(const Face& face, Colouring colour) {
    const std::uint16_t* const indices = indices_ + face.first_index();
    const Sight sight = gather(indices, face.corner_count());
    if (sight == Sight::none) {
        return;
    }
    const bool clipped = sight == Sight::clipped;
    Bend bend = Bend::none;
    if (face.bend() != 0) {
        bend = clipped || object_->mirrored ? Bend::folded : find_bend();
    }
    if (bend == Bend::facing_away || !colour(indices, clipped)) {
        return;
    }
    if (bend == Bend::none) {
        paint_plane(indices, clipped);
    } else {
        paint_bent(indices, bend == Bend::convex);
    }
}

} // namespace daub::geometry
