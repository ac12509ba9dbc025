#pragma once

#include "topdown/camera.hpp"

#include <daub/renderer.hpp>

namespace topdown {

/// A map that starts with paving has that wherever another has road.
inline bool is_paved(const shell::Grid& map) {
    return map.at(0, 0) == cell::paving;
}

/// The flat part of the view. Like cells are joined, along a row and down the map, so that a screenful of
/// them takes about twenty quads.
class Ground {
public:
    enum Kind : std::uint8_t { grass, road, paving, line, boost, finish, kerb, kind_count };

    /// Grass with no texture is left to the background.
    std::array<daub::Look, kind_count> looks{};

    /// Queues the rows from `top` to just before `bottom`, in a pass that paints in the order of the queue.
    void draw(daub::Renderer& renderer, const shell::Grid& map, int top, int bottom);

private:
    /// A line down some rows, by its x at their top and bottom.
    struct Edge {
        Fixed top;
        Fixed bottom;

        [[nodiscard]] Edge moved(Fixed by) const { return {top + by, bottom + by}; }
    };

    struct Batch {
        std::array<daub::Vec3, 48> corners{};
        std::array<Vec2, 48> uvs{};
        std::size_t count = 0;
    };

    void add_rows(daub::Renderer& renderer, std::string_view cells, int top, int bottom);
    void add(daub::Renderer& renderer, Kind kind, Edge left, Edge right, int top, int bottom);
    void flush(daub::Renderer& renderer, Kind kind);

    std::array<Batch, kind_count> batches_{};
    Kind floor_ = road;
};

} // namespace topdown
