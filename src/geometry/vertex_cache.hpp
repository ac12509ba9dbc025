#pragma once

#include "geometry/projection.hpp"

namespace daub::geometry {

/// Projects a mesh's positions on demand. Faces share corners, and mostly with faces that are painted close
/// to them, so a small cache finds those in the same memory however large the mesh.
class VertexCache {
public:
    static constexpr std::uint32_t size = 256;

    struct Entry {
        raster::Point point; ///< In clip space, if it needs clipping.
        std::int32_t depth;
        std::uint32_t
            tag; ///< From the top: the mesh's turn, 16 bits of index, and 8 of flags for where it lies.
    };

    explicit VertexCache(const Window& window) : window_{window} {}

    /// Comes before a begin.
    void use(const Window& window) { window_ = window; }

    /// Forgets all entries. Indices count from `positions`.
    void begin(const Projection& projection, const Vec3* positions);

    [[nodiscard]] const Vec3* positions() const { return positions_; }

    /// A later look-up may reuse the entry, unless the mesh has no more positions than the cache has room.
    [[gnu::always_inline]] const Entry& operator[](std::uint32_t index) {
        Entry& entry = entries_[index % size];
        return entry.tag >> 8 == turn_ + index ? entry : project(index, entry);
    }

    /// The same for such a mesh, without the work of sharing entries.
    class Small {
    public:
        explicit Small(VertexCache& cache)
            : cache_{cache}, entries_{cache.entries_.data()}, turn_{cache.turn_ >> 16} {}

        [[gnu::always_inline]] const Entry& operator[](std::uint32_t index) const {
            Entry& entry = entries_[index];
            if (entry.tag >> 24 != turn_) [[unlikely]] {
                return cache_.project(index, entry);
            }
            return entry;
        }

    private:
        VertexCache& cache_;
        Entry* entries_;
        std::uint32_t turn_;
    };

private:
    const Entry& project(std::uint32_t index, Entry& entry) const;
    const Entry& flag_clipped(Entry& entry) const;
    const Entry& flag_off_window(Entry& entry) const;

    std::uint32_t turn_ = 0; ///< From bit 16 up.
    const Vec3* positions_ = nullptr;
    const Projection* projection_ = nullptr;
    Window window_;
    std::array<Entry, size> entries_;
};

} // namespace daub::geometry
