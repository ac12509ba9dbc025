#include "walker/view/scenery.hpp"

namespace walker {
namespace {

constexpr int low_ceiling = Spot::cell;
/// Walls outdoors are as high as this too, so nothing shows over them but the sky.
constexpr int tall_ceiling = Spot::cell * 3 / 2;

/// Floors and ceilings reach this far under their neighbours, or cracks would open where a corner of one lies
/// on the side of another.
constexpr int overlap = 6;

constexpr std::int16_t one = 32767;
constexpr std::array<daub::Normal, 4> wall_normals{{{0, 0, one}, {-one, 0, 0}, {0, 0, -one}, {one, 0, 0}}};

int ceiling_of(const CellType& type) {
    return type.is_tall ? tall_ceiling : low_ceiling;
}

/// A line on the map, and the side of it to keep.
struct Limit {
    Spot inwards; ///< From one to eight cells long.
    int offset;

    [[nodiscard]] int height(Spot at) const { return ((at.x * inwards.x + at.y * inwards.y) >> 12) + offset; }
};

Spot crossing(Spot inside, Spot outside, int inside_height, int outside_height) {
    const int share = (inside_height << 14) / (inside_height - outside_height);
    return inside + Spot{(outside.x - inside.x) * share >> 14, (outside.y - inside.y) * share >> 14};
}

using Outline = List<Spot, daub::max_face_corners>;

void cut(Outline& outline, const Limit& limit) {
    if (std::all_of(outline.begin(), outline.end(), [&](Spot at) { return limit.height(at) >= 0; })) {
        return;
    }
    Outline kept;
    Spot from = outline.back();
    int from_height = limit.height(from);
    for (const Spot to : outline) {
        const int to_height = limit.height(to);
        if (from_height > 0 && to_height < 0) {
            kept.add(crossing(from, to, from_height, to_height));
        } else if (from_height < 0 && to_height > 0) {
            kept.add(crossing(to, from, to_height, from_height));
        }
        if (to_height >= 0) {
            kept.add(to);
        }
        from = to;
        from_height = to_height;
    }
    outline.cut_at(std::copy(kept.begin(), kept.end(), outline.begin()));
}

/// Faces are cut to the view here, on the map. That is cheaper than the renderer's cut in space, and it keeps
/// every corner between the eye and the fog, where its shade has a value.
class Builder {
public:
    Builder(const Scene& scene, FaceList& faces) : scene_{scene}, eye_{scene.eye}, faces_{faces} {
        const Spot ahead = eye_.from_view(0, 1 << 12);
        const auto [left, right] = eye_.view;
        limits_ = {
            {{{-left.y, left.x}, 4}, {{right.y, -right.x}, 4}, {Spot{} - ahead, eye_.far}, {ahead, -24}}};
        // Nearer than this, floor and ceiling are out of the picture.
        const int headroom = std::min(eye_.height, low_ceiling - eye_.height);
        flats_limit_ = {
            ahead, -std::max(headroom * 2 * eye_.focal_length / std::max(eye_.picture.height, 1) - 8, 24)};
    }

    void add_room(const Room& room) {
        const Level& level = scene_.level;
        const CellType& type = level.cells[room.low];
        const int ceiling = ceiling_of(type);
        light_ = scene_.light_at(room.low);
        sees_sky_ = sees_sky_ || type.is_outdoors;
        if (type.is_door) {
            add_door(scene_.maze.door_at(room.low), type.is_locked ? vault_tile : door_tile);
        }
        std::size_t number = room.first_edge;
        for (const Edge& edge : level.plan.edges_of(room)) {
            if (!scene_.sight.sees_edge(number++)) {
                continue;
            }
            const int bottom =
                edge.beyond == no_room ? 0 : ceiling_of(level.cells[level.plan.rooms[edge.beyond].low]);
            if (bottom < ceiling) {
                add_wall({eye_.spot(edge.left), eye_.spot(edge.right)}, edge.side, edge.tile, bottom, ceiling,
                         0);
            }
        }
        add_flats(room, type);
    }

    /// A picture across the far end of the view, above the highest wall that could stand there.
    void add_sky() {
        const Spot middle = eye_.from_view(0, eye_.far);
        const daub::Normal normal{static_cast<std::int16_t>(-eye_.facing.x.raw * 127 >> 8), 0,
                                  static_cast<std::int16_t>(-eye_.facing.y.raw * 127 >> 8)};
        if (!sees_sky_ || !faces_.begin(Art::sky, normal, {in_cells(middle.x), 0, in_cells(middle.y)}, 4)) {
            return;
        }
        const int half_width = eye_.far * (eye_.picture.width / 2 + 2) / eye_.focal_length;
        const Spot aside = eye_.from_view(half_width, 0);
        // The picture goes once round, and is a sixteenth as high as it is wide.
        const Fixed turns = eye_.heading.to_turns() + 1;
        const Fixed half_turns = Fixed::from_raw(half_width * 9400 / eye_.far);
        const int bottom = tall_ceiling - Spot::cell / 8;
        const int top = std::max(bottom + eye_.far * 7 / 16,
                                 eye_.height + eye_.far * (eye_.picture.height / 2 + 2) / eye_.focal_length);
        faces_.corner(middle - aside, bottom, {turns - half_turns, 0.99}, 255);
        faces_.corner(middle + aside, bottom, {turns + half_turns, 0.99}, 255);
        faces_.corner(middle + aside, top, {turns + half_turns, 0.01}, 255);
        faces_.corner(middle - aside, top, {turns - half_turns, 0.01}, 255);
    }

private:
    void add_door(const Door& door, Tile tile) {
        const Leaves leaves{eye_, scene_.level, door};
        const int slid = in_spots(door.opening) / 2;
        if (slid == 0) {
            add_wall({leaves.left.left, leaves.right.right}, leaves.side, tile, 0, low_ceiling, 0);
        } else if (door.opening < 1) {
            add_wall(leaves.left, leaves.side, tile, 0, low_ceiling, slid);
            add_wall(leaves.right, leaves.side, tile, 0, low_ceiling, -slid);
        }
    }

    /// Its picture is fixed to the grid, but for being `slid` to the left.
    void add_wall(Wedge ends, std::uint8_t side, Tile tile, int bottom, int top, int slid) {
        auto& [left, right] = ends;
        for (const Limit& limit : limits_) {
            const int left_height = limit.height(left);
            const int right_height = limit.height(right);
            if (left_height <= 0 && right_height <= 0) {
                return;
            }
            if (left_height < 0) {
                left = crossing(right, left, right_height, left_height);
            } else if (right_height < 0) {
                right = crossing(left, right, left_height, right_height);
            }
        }
        const int left_depth = eye_.depth(left);
        const int right_depth = eye_.depth(right);
        const auto surface = static_cast<std::uint16_t>(
            tile + (left_depth + right_depth > 2 * halving_depth_ ? Art::halved : 0));
        if (!faces_.begin(surface, wall_normals[side], {in_cells(left.x), 0, in_cells(left.y)}, 4)) {
            return;
        }
        // Walls that face east or west are darker, which makes corners plain.
        const int light = side % 2 == 0 ? light_ : light_ * 13 / 16;
        const Cell along = compass[(side + 1U) % 4];
        const auto u_at = [&](Spot at) {
            return in_cells((at.x + eye_.origin.x) * along.x + (at.y + eye_.origin.y) * along.y + slid);
        };
        const Fixed left_u = u_at(left);
        const Fixed right_u = u_at(right);
        const std::uint8_t left_shade = eye_.shade(light, left_depth);
        const std::uint8_t right_shade = eye_.shade(light, right_depth);
        faces_.corner(left, bottom, {left_u, 2 - in_cells(bottom)}, left_shade);
        faces_.corner(right, bottom, {right_u, 2 - in_cells(bottom)}, right_shade);
        faces_.corner(right, top, {right_u, 2 - in_cells(top)}, right_shade);
        faces_.corner(left, top, {left_u, 2 - in_cells(top)}, left_shade);
    }

    void add_flats(const Room& room, const CellType& type) {
        const Spot low = eye_.spot(room.low) - Spot{overlap, overlap};
        const Spot high = eye_.spot(room.high) + Spot{overlap, overlap};
        Outline outline;
        for (const Spot corner : {low, Spot{low.x, high.y}, high, Spot{high.x, low.y}}) {
            outline.add(corner);
        }
        for (const Limit& limit : {flats_limit_, limits_[0], limits_[1], limits_[2]}) {
            cut(outline, limit);
        }
        add_flat(outline, type.tile, 0, one);
        if (!type.is_outdoors) {
            std::reverse(outline.begin(), outline.end());
            add_flat(outline, type.ceiling, ceiling_of(type), -one);
        }
    }

    void add_flat(const Outline& outline, Tile tile, int height, std::int16_t up) {
        if (outline.size() < 3 || !faces_.begin(tile, {0, up, 0}, {0, in_cells(height), 0}, outline.size())) {
            return;
        }
        for (const Spot at : outline) {
            // These pictures are two cells wide.
            const Spot on_map = at + eye_.origin;
            faces_.corner(at, height, {Fixed::from_raw(in_cells(on_map.x).raw / 2), in_cells(on_map.y)},
                          eye_.shade(light_, eye_.depth(at)));
        }
    }

    const Scene& scene_;
    const Eye& eye_;
    FaceList& faces_;
    std::array<Limit, 4> limits_{}; ///< Left, right, far and near.
    Limit flats_limit_{};
    /// Beyond it a wall has far fewer pixels than texels, and would sparkle.
    int halving_depth_ = eye_.focal_length * Spot::cell / (scene_.is_coarse ? 56 : 36);
    int light_ = 0;
    bool sees_sky_ = false;
};

} // namespace

daub::Mesh build_scenery(const Scene& scene, FaceList& faces) {
    faces.clear();
    Builder builder{scene, faces};
    for (const std::uint8_t room : scene.sight.rooms()) {
        builder.add_room(scene.level.plan.rooms[room]);
    }
    builder.add_sky();
    return faces.mesh(2 * in_cells(scene.eye.far));
}

} // namespace walker
