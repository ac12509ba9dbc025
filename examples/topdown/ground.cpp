#include "topdown/ground.hpp"

namespace topdown {
namespace {

using namespace daub::literals;

constexpr int verge = 14; ///< Cells of grass to either side of the map.
constexpr Fixed kerb_width = 0.2;

bool is_edge(char kind) {
    return kind == cell::rising_edge || kind == cell::falling_edge;
}

/// What stands in a cell hides what it stands on, so that is taken from the cells to its left.
Ground::Kind kind_at(const shell::Grid& map, int x, int y) {
    switch (map.at(x, y, cell::grass)) {
    case cell::grass:
    case cell::tree: return Ground::grass;
    case cell::road: return Ground::road;
    case cell::line: return Ground::line;
    case cell::paving: return Ground::paving;
    case cell::boost: return Ground::boost;
    case cell::finish: return Ground::finish;
    default: return map.at(0, 0) == cell::paving ? Ground::paving : Ground::road;
    }
}

} // namespace

void Ground::add_strip(Row& row, Kind kind, Edge left, Edge right) const {
    // Rows are built about y = 0. The grass's picture covers two cells each way.
    const Fixed scale = kind == grass ? 0.5_fx : 1_fx;
    const auto corner = [&](Fixed x, int y) {
        return daub::Vertex{in_world({x, y}), {kind == kerb ? 0 : x * scale, (y + (row.y & 1)) * scale}};
    };
    row.strips.quad({.lighting = daub::Lighting::none, .texture = textures[kind], .seamless = true},
                    corner(left.bottom, 1), corner(right.bottom, 1), corner(right.top, 0), corner(left.top, 0));
}

void Ground::build(Row& row) const {
    const shell::Grid& map = *row.map;
    row.strips.clear();
    Kind kind = grass;
    Edge start{-verge, -verge};
    for (int x = 0; x <= map.width(); ++x) {
        const char here = map.at(x, row.y);
        const Kind next = kind_at(map, is_edge(here) ? x + 1 : x, row.y);
        if (next == kind) {
            continue;
        }
        const Edge edge{x + static_cast<int>(here == cell::rising_edge), x + static_cast<int>(here == cell::falling_edge)};
        // A kerb takes its width from the grass beside a road.
        const Fixed before = kind == grass && next != paving ? kerb_width : 0;
        const Fixed after = next == grass && kind != paving ? kerb_width : 0;
        const Edge end{edge.top - before, edge.bottom - before};
        add_strip(row, kind, start, end);
        start = {edge.top + after, edge.bottom + after};
        if (before + after > 0) {
            add_strip(row, kerb, end, start);
        }
        kind = next;
    }
    add_strip(row, grass, start, {map.width() + verge, map.width() + verge});
    row.mesh = row.strips.mesh();
}

const daub::Mesh& Ground::row(const shell::Grid& map, int y) {
    Row& row = rows_[static_cast<std::size_t>(y + 2 * max_rows) % max_rows];
    if (row.map != &map || row.y != y) {
        row.map = &map;
        row.y = y;
        build(row);
    }
    return row.mesh;
}

} // namespace topdown
