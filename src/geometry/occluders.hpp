// No order of whole meshes is right when one stands inside or passes through another. So a mesh that is
// painted early leaves behind those of its polygons that may be in front of a later mesh, and the later
// mesh's polygons are painted round them.
#pragma once

#include "geometry/object.hpp"
#include "raster/rasterizer.hpp"

namespace daub::geometry {

/// A plane in clip space. Heights above it are dot_high(normal, point) + offset.
struct ClipPlane {
    Ints normal;         ///< 29 bits; points to the side that the eye is on.
    std::int32_t offset; ///< For points in view units.
};

/// A face's corners in clip space, in its mesh's units. Few faces need them, so they are found on demand.
class ClipCorners {
public:
    void set(const Object& object, const Vec3* positions, const std::uint16_t* indices, int count) {
        object_ = &object;
        positions_ = positions;
        indices_ = indices;
        count_ = count;
    }

    /// In the order of the polygon on screen.
    std::span<const Ints> points();

    /// Raised by the object's depth bias.
    ClipPlane plane(const View& view);

private:
    const Object* object_;
    const Vec3* positions_;
    const std::uint16_t* indices_; ///< Null once the points have been found.
    int count_;
    std::array<Ints, max_face_corners> points_;
};

class Occluders {
public:
    /// A later object that the one being painted may hide.
    struct Watcher {
        const Object* object;
        raster::Rect rect;
    };

    Occluders(const View& view, const Window& window, raster::Rasterizer& rasterizer, raster::Arena& arena)
        : view_{view}, window_{window}, rasterizer_{rasterizer}, arena_{arena} {}

    void forget_all() { kept_ = nullptr; }

    /// Finds what may hide an object that covers `rect`. False if it is all hidden.
    bool find_for(const Object& object, const raster::Rect& rect);

    void set_watchers(std::span<const Watcher> watchers);

    [[nodiscard]] bool may_mask(const raster::Rect& extent) const {
        return candidates_ != nullptr && extent.overlaps(candidates_rect_);
    }

    /// If anything hides part of the polygon, leaves the rest of `rect` open in the coverage and is true.
    bool mask(const Object& object, const raster::Rect& rect, ClipCorners& corners);

    [[nodiscard]] bool is_watched(const raster::Rect& extent) const {
        return !watchers_.empty() && extent.overlaps(watched_rect_);
    }

    /// Keeps a polygon that has been painted, if it may hide a watcher.
    void offer(const Object& object, const raster::Polygon& polygon, const raster::Rect& rect,
               ClipCorners& corners);

private:
    struct Vertex {
        raster::Point point;
    };

    /// Its vertices follow it in memory.
    struct Occluder {
        raster::Rect rect;
        Occluder* next_candidate;
        Occluder* next;
        const Object* owner;
        ClipPlane plane;
        std::int32_t near_z;
        std::int16_t count;
        bool hides_whole_object; ///< Wherever it overlaps the object being painted.

        Vertex* vertices() { return reinterpret_cast<Vertex*>(this + 1); }
    };

    enum class Side : std::uint8_t { in_front, behind, across };

    [[nodiscard]] Side side_of(const Occluder& occluder, const Object& object, std::int32_t lowest,
                               std::int32_t highest) const;
    [[nodiscard]] Side side_of_box(const Occluder& occluder, const Object& object) const;
    void trace(Occluder& occluder, const raster::Rect& rect);
    void keep_nearer_part(const ClipPlane& occluder, const ClipPlane& face, const raster::Rect& rect);

    const View& view_;
    const Window& window_;
    raster::Rasterizer& rasterizer_;
    raster::Arena& arena_;
    Occluder* kept_ = nullptr;
    Occluder* candidates_ = nullptr;
    raster::Rect candidates_rect_{};
    std::span<const Watcher> watchers_;
    raster::Rect watched_rect_{};
};

} // namespace daub::geometry
