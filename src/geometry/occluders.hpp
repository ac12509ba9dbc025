// No order of whole meshes is right when one stands inside or passes through another. So a mesh that is
// painted early leaves behind those of its polygons that may be in front of a later mesh, and the later
// mesh's polygons are painted round them.
#pragma once

#include "geometry/veil.hpp"

namespace daub::geometry {

class Occluders {
public:
    /// A later object that the one being painted may hide.
    struct alignas(raster::Arena::alignment) Watcher {
        const Object* object;
        raster::Rect rect;
        ClipBox box;
        std::span<const Veil> veils; ///< All of it that shows, if it is late.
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

    /// Leaves no candidates and no watchers.
    void clear() {
        candidate_count_ = 0;
        set_watchers({});
    }

    void set_watchers(std::span<const Watcher> watchers);

    /// While set, the coverage is open only where polygons may show, and masks take more from that.
    void set_premasked(bool premasked) { premasked_ = premasked; }

    /// Whether polygons can be painted with no thought for other objects.
    [[nodiscard]] bool idle() const { return candidate_count_ == 0 && watchers_.empty() && !premasked_; }

    /// False only if mask() would find nothing.
    [[nodiscard]] bool may_mask(const raster::Polygon& polygon, const raster::Rect& rect) const {
        return premasked_ || (candidate_count_ != 0 && reaches_a_candidate(polygon, rect));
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
    /// Its points follow it in memory.
    struct Occluder {
        raster::Rect rect;
        Occluder* next;
        const Object* owner;
        ClipPlane plane;
        std::int32_t near_z;
        std::int32_t point_count;

        [[nodiscard]] std::span<const raster::Point> points() const {
            return {reinterpret_cast<const raster::Point*>(this + 1), static_cast<std::size_t>(point_count)};
        }
    };

    struct alignas(raster::Arena::alignment) Candidate {
        const Occluder* occluder;
        std::int32_t near_z; ///< In the object's units. The least there is if depth cannot decide.
        Divider divider;
        bool hides_whole_object; ///< Wherever the two overlap.

        [[nodiscard]] Side side_of(ClipCorners& face, const raster::Rect& rect) const;
    };

    [[nodiscard]] Divider divider_for(const Occluder& occluder, const Object& object) const;
    [[nodiscard]] bool reaches_a_candidate(const raster::Polygon& polygon, const raster::Rect& rect) const;
    [[nodiscard]] bool reaches_a_watcher(const Object& object, const raster::Polygon& polygon,
                                         const raster::Rect& rect) const;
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
    bool premasked_ = false;
    raster::Rect watched_rect_{};
};

struct Occluders::Mark {
    Occluder* kept;
    std::size_t kept_bytes;
};

} // namespace daub::geometry
