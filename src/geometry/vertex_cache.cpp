#include "geometry/vertex_cache.hpp"

namespace daub::geometry {

void VertexCache::begin(const Projection& projection, const Vec3* positions) {
    constexpr std::uint32_t one_turn = 1 << 16;
    projection_ = &projection;
    positions_ = positions;
    if (turn_ <= one_turn) {
        for (Entry& entry : entries_) {
            entry.tag = 0;
        }
        turn_ = 256 * one_turn;
    }
    turn_ -= one_turn;
}

// These two are apart, so that the usual way through project() keeps nothing on the stack.
[[gnu::noinline]] const VertexCache::Entry& VertexCache::flag_clipped(Entry& entry) const {
    entry.tag |= window_.outside(*projection_, entry.point.x, entry.point.y, entry.depth);
    return entry;
}

[[gnu::noinline]] const VertexCache::Entry& VertexCache::flag_off_window(Entry& entry) const {
    entry.tag |= window_.outside(entry.point.x, entry.point.y);
    return entry;
}

[[gnu::hot]] const VertexCache::Entry& VertexCache::project(std::uint32_t index, Entry& entry) const {
    const Projection& projection = *projection_;
    entry.tag = (turn_ + index) << 8;
    const auto [x, y, z] = projection.to_clip(positions_[index]);
    entry.depth = z;
    const std::int32_t w = projection.w({x, y, z});
    const auto within_guard = [w](std::int32_t value) {
        return static_cast<std::uint32_t>(value + w) <= static_cast<std::uint32_t>(w) << 1;
    };
    if (z < projection.near_z || z > projection.far_z || !within_guard(x) || !within_guard(y)) [[unlikely]] {
        entry.point = {x, y};
        return flag_clipped(entry);
    }
    const auto [screen_x, screen_y] = window_.to_screen({x, y, z}, w);
    entry.point.x = screen_x;
    entry.point.y = screen_y;
    if (!window_.holds({screen_x, screen_y})) [[unlikely]] {
        return flag_off_window(entry);
    }
    return entry;
}

} // namespace daub::geometry
