#pragma once

#include "topdown/camera.hpp"

#include <daub/mesh_builder.hpp>

namespace topdown {

/// The flat part of the map. Each row becomes a strip for each run of like cells, so nothing is painted twice.
class Ground {
public:
    enum Kind : std::uint8_t { grass, road, line, paving, boost, finish, kerb, kind_count };

    /// No picture spans more rows.
    static constexpr int max_rows = 20;

    std::array<daub::Texture, kind_count> textures{};

    /// A row's mesh, which lasts until one that is `max_rows` away is asked for. Rows outside the map are grass.
    const daub::Mesh& row(const shell::Grid& map, int y);

private:
    /// A line across a row, by its x at the row's top and bottom.
    struct Edge {
        Fixed top;
        Fixed bottom;
    };

    struct Row {
        const shell::Grid* map = nullptr;
        int y = 0;
        daub::MeshBuffer<max_width + 6, kind_count, 2 * max_width + 14, 4 * max_width + 24> strips;
        daub::Mesh mesh;
    };

    void add_strip(Row& row, Kind kind, Edge left, Edge right) const;
    void build(Row& row) const;

    std::array<Row, max_rows> rows_;
};

} // namespace topdown
