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
        ClipBox box;
    };

    Occluders(const View& view, const Window& window, raster::Rasterizer& rasterizer, raster::Arena& arena)
        : view_{view}, window_{window}, rasterizer_{rasterizer}, arena_{arena} {}

    void forget_all() { kept_ = nullptr; }

    /// What has been kept so far.
    struct Mark;
    [[nodiscard]] Mark mark() const;

    /// Frees what has been kept since, and closes the coverage.
    void forget_since(const Mark& mark);

    /// Lists as candidates all that may hide an object that covers `rect`. False if the object is all hidden.
    bool begin_object(const Object& object, const raster::Rect& rect);
    void end_object();

    [[nodiscard]] std::size_t candidate_count() const { return candidate_count_; }

    /// Keeps only the candidates that may hide something in a box, which covers `rect`.
    void narrow(const ClipBox& box, const raster::Rect& rect, std::int32_t far_z);

    /// Undoes every narrow() since the count was this.
    void restore(std::size_t count) { candidate_count_ = count; }

    void set_watchers(std::span<const Watcher> watchers);

    /// Whether polygons can be painted with no thought for other objects.
    [[nodiscard]] bool idle() const { return candidate_count_ == 0 && watchers_.empty(); }

    /// False only if mask() would find nothing.
    [[nodiscard]] bool may_mask(const raster::Polygon& polygon, const raster::Rect& rect) const {
        return candidate_count_ != 0 && reaches_a_candidate(polygon, rect);
    }

    /// If anything hides part of the polygon, leaves the rest of `rect` open in the coverage and is true.
    bool mask(const raster::Rect& rect, ClipCorners& corners);

    /// False only if offer() would keep nothing.
    [[nodiscard]] bool is_watched(const Object& object, const raster::Polygon& polygon,
                                  const raster::Rect& rect) const {
        return rect.overlaps(watched_rect_) && reaches_a_watcher(object, polygon, rect);
    }

    /// Keeps a polygon that has been painted, if it may hide a watcher.
    void offer(const Object& object, const raster::Polygon& polygon, const raster::Rect& rect,
               ClipCorners& corners);

private:
    enum class Side : std::uint8_t { in_front, behind, across };

    /// An occluder's plane in the units of one object.
    struct Divider {
        Ints normal;
        std::int32_t offset;
        std::int32_t slack; ///< Heights up to this lie in the plane.
        Side in_plane;

        /// The bounds are of dot_high(normal, point).
        [[nodiscard]] Side side_of(std::int32_t lowest, std::int32_t highest) const;
        [[nodiscard]] Side side_of(const ClipBox& box) const;
    };

    /// Its trapezoids follow it in memory.
    struct Occluder {
        raster::Rect rect;
        Occluder* next;
        const Object* owner;
        ClipPlane plane;
        std::int32_t near_z;
        std::int32_t part_count;

        [[nodiscard]] std::span<const raster::Trapezoid> parts() const {
            return {reinterpret_cast<const raster::Trapezoid*>(this + 1),
                    static_cast<std::size_t>(part_count)};
        }
    };

    struct alignas(raster::Arena::alignment) Candidate {
        const Occluder* occluder;
        std::int32_t near_z; ///< In the object's units. The least there is if depth cannot decide.
        Divider divider;
        bool hides_whole_object; ///< Wherever the two overlap.

        [[nodiscard]] Side side_of(ClipCorners& face) const;
    };

    /// The straight line of the screen on which two planes cross, in the units of a Trapezoid.
    struct Crossing {
        std::int64_t x;
        std::int64_t step;
        bool occluder_on_right; ///< Of the line; that is where it is the nearer.

        /// Where the face lies from the occluder throughout a rectangle that starts on the line's row.
        [[nodiscard]] Side side_in(const raster::Rect& rect) const;
    };

    [[nodiscard]] Divider divider_for(const Occluder& occluder, const Object& object) const;
    [[nodiscard]] bool reaches_a_candidate(const raster::Polygon& polygon, const raster::Rect& rect) const;
    [[nodiscard]] bool reaches_a_watcher(const Object& object, const raster::Polygon& polygon,
                                         const raster::Rect& rect) const;
    void load_shape(const Occluder& occluder, const raster::Rect& rect);
    [[nodiscard]] Crossing crossing_of(const ClipPlane& occluder, const ClipPlane& face,
                                       std::int32_t top) const;
    void take_up_to(Crossing crossing);
    bool hide_all(const raster::Rect& rect);

    const View& view_;
    const Window& window_;
    raster::Rasterizer& rasterizer_;
    raster::Arena& arena_;
    Occluder* kept_ = nullptr;
    Candidate* candidates_ = nullptr;
    std::size_t candidate_room_ = 0;
    std::size_t candidate_count_ = 0;
    std::span<const Watcher> watchers_;
    raster::Rect watched_rect_{};
    raster::Shape shape_;
};

struct Occluders::Mark {
    Occluder* kept;
    std::size_t kept_bytes;
};

} // namespace daub::geometry
