#include "geometry/vertex_cache.hpp"

#include "math/copy.hpp"

namespace daub::geometry {

void VertexCache::begin_object(const Object& object) {
    is_compact_ = compact_.prepare(object, window_);
    if (!is_compact_) {
        copy_words(object.projection, &projection_);
    }
}

void VertexCache::begin_leaf(const Vec3* positions) {
    constexpr std::uint32_t one_turn = 1 << 16;
    positions_ = positions;
    all_ = nullptr;
    if (turn_ <= one_turn) {
        for (Entry& entry : room_) {
            entry.tag = 0;
        }
        turn_ = 256 * one_turn;
    }
    turn_ -= one_turn;
}

// These two are apart, so that the usual ways keep nothing on the stack.
[[gnu::noinline]] void VertexCache::flag_clipped(Entry& entry) const {
    entry.tag |= window_.outside(projection_, entry.point.x, entry.point.y, entry.depth);
}

[[gnu::noinline]] void VertexCache::flag_off_window(Entry& entry) const {
    entry.tag |= window_.outside(entry.point.x, entry.point.y);
}

[[gnu::always_inline]] inline void VertexCache::set_point(raster::Point point, Entry& entry) const {
    entry.point.x = point.x;
    entry.point.y = point.y;
    if (!window_.holds(point)) [[unlikely]] {
        flag_off_window(entry);
    }
}

[[gnu::hot]] [[gnu::noinline]] void VertexCache::project_fully(const Vec3& position, Entry& entry) const {
    const Projection& projection = projection_;
    const auto [x, y, z] = projection.to_clip(position);
    entry.depth = z;
    const std::int32_t w = projection.w({x, y, z});
    const auto within_guard = [w](std::int32_t value) {
        return static_cast<std::uint32_t>(value + w) <= static_cast<std::uint32_t>(w) << 1;
    };
    if (z < projection.near_z || z > projection.far_z || !within_guard(x) || !within_guard(y)) [[unlikely]] {
        entry.point = {x, y};
        flag_clipped(entry);
    } else {
        set_point(window_.to_screen({x, y, z}, w), entry);
    }
}

[[gnu::hot]] [[gnu::noinline]] void VertexCache::project(std::uint32_t index, Entry& entry) const {
    entry.tag = (turn_ + index) << 8;
    if (is_compact_) {
        set_point(compact_.to_screen(positions_[index], entry.depth), entry);
    } else {
        project_fully(positions_[index], entry);
    }
}

[[gnu::hot]] std::uint32_t VertexCache::gather(const std::uint16_t* index, const std::uint16_t* end,
                                               raster::Corner* corner) {
    const Reader vertices{*this};
    std::uint32_t any = 0;
    std::uint32_t all = beyond_any_plane;
    do {
        const Entry& entry = vertices[*index++];
        any |= entry.tag;
        all &= entry.tag;
        static_cast<raster::Spot&>(*corner++) = entry;
    } while (index != end);
    return (any & 0xFFU) | all << 8;
}

[[gnu::hot]] void VertexCache::project_all(std::uint32_t count) {
    if (count - 1 >= size) {
        return;
    }
    all_ = entries_;
    Entry* const end = entries_ + count;
    std::uint32_t tag = turn_ << 8;
    const Vec3* position = positions_;
    if (!is_compact_) {
        for (Entry* entry = entries_; entry != end; ++entry, tag += 256) {
            entry->tag = tag;
            project_fully(*position++, *entry);
        }
        return;
    }
    for (Entry* entry = entries_; entry != end; ++entry, tag += 256) {
        entry->tag = tag;
        set_point(compact_.to_screen(*position++, entry->depth), *entry);
    }
}

} // namespace daub::geometry
