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

    FacePainter(const Window& window, raster::Rasterizer& rasterizer, Occluders& occluders,
                Counters& counters);

    void begin_object(const Object& object);

    /// Whether faces of this leaf can be painted together with those of the last.
    [[nodiscard]] bool continues_with(const Branch& leaf) const { return leaf.bases() == bases_; }

    void begin_leaf(const Branch& leaf);

    /// From one to most_at_once faces that may face the eye. Painting many in one call saves each its entry
    /// and exit.
    void paint(const Face* const* first, const Face* const* end);

private:
    /// Fills in the polygon's corners, and gives the flags that any has, and above them those that all have.
    std::uint32_t gather(const std::uint16_t* indices, int count);
    const Face* const* paint_flat_triangles(const Face* const* first, const Face* const* end);
    void paint_face(const Face& face);
    [[nodiscard]] bool find_extent();
    void paint_halves(const std::uint16_t* indices);
    void paint_plane(const std::uint16_t* indices, bool clipped);
    bool paint_fan(bool through_coverage);

    const Object* object_ = nullptr;
    const std::uint16_t* indices_ = nullptr;
    std::uint32_t bases_ = 0;
    std::uint32_t care_ = 0; ///< Counts every face as off_window, if all of them need that much care.
    bool needs_fans_ = false;
    raster::Rect extent_{}; ///< The polygon's bounds,
    raster::Rect rect_{};   ///< and the part of them in the window.
    const Window& window_;
    raster::Rasterizer& rasterizer_;
    Occluders& occluders_;
    Counters& counters_;
    FaceColours colours_;
    raster::Polygon polygon_;
    ClipCorners clip_corners_;
    VertexCache vertices_;
    std::array<raster::FlatTriangle, most_at_once> triangles_;
    Clipper clipper_;
};

} // namespace daub::geometry
