#pragma once

#include "geometry/clipper.hpp"
#include "geometry/occluders.hpp"

namespace daub::geometry {

/// Takes one face at a time from a mesh to the rasterizer: projects, lights, clips and masks it.
class FacePainter {
public:
    FacePainter(const Window& window, raster::Rasterizer& rasterizer, Occluders& occluders,
                Counters& counters);

    void begin_object(const Object& object);
    void begin_leaf(const Branch& leaf);

    /// The face is in the current leaf and faces the eye.
    void paint(const Face& face);

private:
    /// Faces share corners, and mostly with faces that are painted close to them. A small cache finds
    /// those, in the same memory however large the mesh.
    struct Projected {
        std::uint32_t tag;
        raster::Point point;
        std::int32_t depth;
    };

    static constexpr std::size_t cache_size = 256;

    void project(const Vec3& position, Projected& projected) const;
    void choose_paint(std::uint32_t material_index);
    void set_values(const Face& face, const std::uint16_t* attribute_indices);
    void paint_polygon(const raster::Rect& extent);

    const Object* object_ = nullptr;
    const Vec3* positions_ = nullptr;
    const Attributes* attributes_ = nullptr;
    std::uint32_t object_tag_ = 0; ///< In the top byte; a position's index fills the rest.
    std::uint32_t leaf_tag_ = 0;
    std::uint32_t material_index_ = 0;
    Material material_;
    const Window window_;
    raster::Rasterizer& rasterizer_;
    Occluders& occluders_;
    Counters& counters_;
    raster::Polygon polygon_;
    ClipCorners clip_corners_;
    std::array<Projected, cache_size> cache_;
    Clipper clipper_;
};

} // namespace daub::geometry
