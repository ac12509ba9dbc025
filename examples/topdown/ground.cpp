#include "topdown/ground.hpp"

namespace topdown {
namespace {

using namespace daub::literals;

using Row = std::array<char, max_width + 1>;

constexpr Fixed kerb_width = 0.2;
constexpr int reach = 16; ///< Of the grass to either side of the map.

/// With what stands on it taken away, and with grass after its end.
Row ground_of(const shell::Grid& map, int y) {
    Row row;
    row.fill(cell::grass);
    for (int x = 0; x < map.width(); ++x) {
        char& ground = row[static_cast<std::size_t>(x)];
        switch (const char kind = map.at(x, y, cell::grass)) {
        case cell::tree:
            break;
        case cell::wall:
        case cell::brick:
        case cell::rubble:
        case cell::player:
        case cell::rival:
        case cell::paving:
            ground = cell::road;
            break;
        default:
            ground = kind;
        }
    }
    return row;
}

bool has_corner(std::string_view cells) {
    return std::ranges::any_of(
        cells, [](char kind) { return kind == cell::rising_edge || kind == cell::falling_edge; });
}

} // namespace

void Ground::flush(daub::Renderer& renderer, Kind kind) {
    Batch& batch = batches_[kind];
    if (batch.count != 0) {
        renderer.draw(
            daub::Primitives{.kind = daub::Primitive::quads,
                             .positions = std::span{batch.corners}.first(batch.count),
                             .uvs = std::span{batch.uvs}.first(looks[kind].texture ? batch.count : 0)},
            looks[kind], {}, {}, {.layer = static_cast<std::int8_t>(kind - kind_count)});
    }
    batch.count = 0;
}

void Ground::add(daub::Renderer& renderer, Kind kind, Edge left, Edge right, int top, int bottom) {
    if (kind == grass && !looks[grass].texture) {
        return;
    }
    Batch& batch = batches_[kind];
    if (batch.count == batch.corners.size()) {
        flush(renderer, kind);
    }
    // These overlap a little, or a crack could open between two of different widths.
    const Fixed lap = kind == road || kind == grass ? 0.02_fx : 0_fx;
    const Fixed scale = kind == grass ? 0.5_fx : 1_fx; // The grass's picture covers two cells each way.
    for (const Vec2 corner : {Vec2{left.bottom, bottom + lap}, Vec2{right.bottom, bottom + lap},
                              Vec2{right.top, top}, Vec2{left.top, top}}) {
        batch.corners[batch.count] = in_world(corner);
        batch.uvs[batch.count++] = Vec2{kind == kerb ? 0 : corner.x, corner.y - (top & ~1)} * scale;
    }
}

void Ground::add_rows(daub::Renderer& renderer, std::string_view cells, int top, int bottom) {
    // Where a road starts or ends: at `upright`, unless the cell cuts a corner.
    const auto edge = [&](std::size_t x, std::size_t upright) {
        const bool rises = cells[x] == cell::rising_edge;
        return has_corner({&cells[x], 1}) ? Edge{x + (rises ? 1 : 0), x + (rises ? 0 : 1)}
                                          : Edge{upright, upright};
    };
    Edge verge{-reach, -reach};
    for (std::size_t x = 0, end = 0;
         (x = cells.find_first_not_of(cell::grass, end)) != std::string_view::npos;) {
        end = cells.find(cell::grass, x);
        const Edge left = edge(x, x);
        const Edge right = edge(end - 1, end);
        add(renderer, grass, verge, left.moved(0.02_fx), top, bottom);
        verge = right.moved(-0.02_fx);
        add(renderer, floor_, left, right, top, bottom);
        if (floor_ == road) {
            add(renderer, kerb, left.moved(-kerb_width), left.moved(0.02_fx), top, bottom);
            add(renderer, kerb, right.moved(-0.02_fx), right.moved(kerb_width), top, bottom);
        }
    }
    add(renderer, grass, verge, {max_width + reach, max_width + reach}, top, bottom);
    for (std::size_t x = 0, end = 0; cells.size() > x + 1 && end != std::string_view::npos; x = end) {
        end = cells.find_first_not_of(cells[x], x);
        if (cells[x] == cell::boost || cells[x] == cell::finish) {
            add(renderer, cells[x] == cell::boost ? boost : finish, {x, x}, {end, end}, top, bottom);
        } else if (cells[x] == cell::line) {
            add(renderer, line, Edge{x, x}.moved(0.43_fx), Edge{end, end}.moved(-0.43_fx), top, bottom);
        }
    }
}

void Ground::draw(daub::Renderer& renderer, const shell::Grid& map, int top, int bottom) {
    floor_ = is_paved(map) ? paving : road;
    Row row = ground_of(map, top);
    for (int y = top + 1; y <= bottom; ++y) {
        const Row next = ground_of(map, y);
        const std::string_view cells{row.data(), row.size()};
        if (y == bottom || next != row || has_corner(cells)) {
            add_rows(renderer, cells, top, y);
            row = next;
            top = y;
        }
    }
    for (int kind = 0; kind < kind_count; ++kind) {
        flush(renderer, static_cast<Kind>(kind));
    }
}

} // namespace topdown
