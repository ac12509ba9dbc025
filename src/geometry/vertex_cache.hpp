#pragma once

#include "geometry/compact_projection.hpp"

namespace daub::geometry {

/// Projects a mesh's positions on demand. Faces share corners, and mostly with faces that are painted close
/// to them, so a small cache finds those in the same memory however large the mesh.
class VertexCache {
public:
    /// A processor with no cache has little fast RAM.
    static constexpr std::uint32_t size = has_cache ? 256 : 128;

    /// Its point is in clip space, if it needs clipping.
    struct Entry : raster::Spot {
        /// From the top: the leaf's turn, 16 bits of index, and 8 of flags for where it lies.
        std::uint32_t tag;
    };

    explicit VertexCache(const Window& window) : window_{window} {}
    VertexCache(const VertexCache&) = delete;
    VertexCache& operator=(const VertexCache&) = delete;

    /// Comes before a begin_object.
    void use(const Window& window) { window_ = window; }

    /// Comes before a begin_leaf.
    void begin_object(const Object& object);

    /// Forgets all entries. Indices count from `positions`.
    void begin_leaf(const Vec3* positions);

    /// Projects the leaf's first `count` positions now, if they fit.
    void project_all(std::uint32_t count);

    /// All entries by index, if project_all has filled them in. Otherwise null.
    [[nodiscard]] const Entry* all() const { return all_; }

    [[nodiscard]] const Vec3* positions() const { return positions_; }

    /// Copies at least one point and its depth to each corner in turn. Gives the flags that any has, and
    /// above them the planes that all are beyond.
    std::uint32_t gather(const std::uint16_t* index, const std::uint16_t* end, raster::Corner* corner);

    /// Keeps what look-ups need in registers.
    class Reader {
    public:
        explicit Reader(VertexCache& cache) : cache_{cache}, entries_{cache.entries_}, turn_{cache.turn_} {}

        /// A later look-up may reuse the entry.
        [[gnu::always_inline]] const Entry& operator[](std::uint32_t index) const {
            Entry& entry = entries_[index % size];
            if (entry.tag >> 8 != turn_ + index) [[unlikely]] {
                cache_.project(index, entry);
            }
            return entry;
        }

    private:
        VertexCache& cache_;
        Entry* entries_;
        std::uint32_t turn_;
    };

private:
    void project(std::uint32_t index, Entry& entry) const;
    void project_fully(const Vec3& position, Entry& entry) const;
    void set_point(raster::Point point, Entry& entry) const;
    void flag_clipped(Entry& entry) const;
    void flag_off_window(Entry& entry) const;

    std::uint32_t turn_ = 0; ///< From bit 16 up.
    const Vec3* positions_ = nullptr;
    const Entry* all_ = nullptr;
    Entry* const entries_ = room_.data(); ///< Saves working out an address that lies far into an object.
    bool is_compact_ = false;
    CompactProjection compact_;
    Projection projection_; ///< A copy, since the queue may be in slower memory.
    Window window_;
    std::array<Entry, size> room_;
};

} // namespace daub::geometry
