#include "racer/models.hpp"

#include "common/noise.hpp"
#include "common/shapes.hpp"
#include "common/tile.hpp"

namespace racer {
namespace {

using namespace daub;
using common::add_lathe;
using common::add_quad;
using common::noise;
using common::Tile;

/// Two lanes, from the road's edge to its middle.
constexpr Tile tarmac{{0x505058, 0x585860, 0xE8E8E0, 0xE0B840}, [](int x, int y) {
                          if (x == 1 || (x == Tile::side / 2 && y < Tile::side / 2)) {
                              return 2;
                          }
                          return x == Tile::side - 1 ? 3 : noise(x, y, 2);
                      }};

constexpr Tile grass{{0x58A040, 0x509838, 0x60A848, 0x4C9038},
                     [](int x, int y) { return noise(x / 2, y / 2, 4); }};

constexpr Tile facade{{0xF0E0C0, 0xE8D8B8, 0x4870A0, 0x805030}, [](int x, int y) {
                          const int from_middle = std::max({x % 16 - 8, 8 - x % 16, y % 16 - 7, 7 - y % 16});
                          if (from_middle > 4) {
                              return noise(x, y, 2);
                          }
                          return from_middle == 4 ? 3 : 2;
                      }};

/// A level rectangle, centred on x = 0.
struct Level {
    Fixed y;
    Fixed half_width;
    Fixed front; ///< The lower z.
    Fixed back;
};

/// A box whose top may be smaller than its bottom.
void add_block(MeshBuilder& mesh, const Look& sides, const Look& lids, const Level& bottom,
               const Level& top) {
    const auto corners = [](const Level& level) {
        const auto& [y, x, front, back] = level;
        return std::array<Vec3, 4>{{{-x, y, back}, {x, y, back}, {x, y, front}, {-x, y, front}}};
    };
    const std::array low = corners(bottom);
    const std::array high = corners(top);
    for (std::size_t i = 0; i < low.size(); ++i) {
        const std::size_t next = (i + 1) % low.size();
        add_quad(mesh, sides, {low[i], low[next], high[next], high[i]});
    }
    add_quad(mesh, lids, high);
    add_quad(mesh, lids, {low[3], low[2], low[1], low[0]});
}

/// Level beside the road, then ever higher hills.
Vec3 land_point(std::uint32_t segment, int step, int side, std::size_t column) {
    constexpr std::array offsets{road_half_width, 20, 36, 70};
    constexpr std::array heights{0, 0, 4, 14};
    const Fixed roughness =
        Fixed{noise(segment + static_cast<std::uint32_t>(step), side * offsets[column], 8)} / 16;
    return road_centre(segment, step * segment_length) +
           Vec3{side * offsets[column], heights[column] * (1 + roughness), 0};
}

void add_land(MeshBuilder& mesh, std::uint32_t segment, int side) {
    for (std::size_t column = 0; column < 3; ++column) {
        const std::size_t left = side < 0 ? column + 1 : column;
        const std::size_t right = side < 0 ? column : column + 1;
        const Look look = column == 0 ? Look{.texture = grass.texture()} : Look{Colour::hex(0x58A040)};
        add_quad(mesh, look,
                 {land_point(segment, 0, side, left), land_point(segment, 0, side, right),
                  land_point(segment, 1, side, right), land_point(segment, 1, side, left)},
                 {2, 1});
    }
}

} // namespace

void build_segment(Segment& part, std::uint32_t segment) {
    part.build([segment](MeshBuilder& mesh) {
        const Vec3 start = road_centre(segment, 0);
        const Vec3 end = road_centre(segment, segment_length);
        const Vec3 half{road_half_width, 0, 0};
        const Look look{.lighting = Lighting::none, .texture = tarmac.texture()};
        add_quad(mesh, look, {start - half, start, end, end - half});
        add_quad(mesh, look, {end + half, end, start, start + half});
        add_land(mesh, segment, -1);
        add_land(mesh, segment, 1);
    });
}

Models::Models() {
    constexpr std::array<std::uint32_t, 4> paints{0xE03028, 0x3070E0, 0xF0C830, 0xE8E8E8};
    for (std::size_t i = 0; i < paints.size(); ++i) {
        const Look paint{Colour::hex(paints[i])};
        bodies[i].build([&](MeshBuilder& mesh) {
            add_block(mesh, paint, paint, {0.3, 0.88, -2, 2}, {0.85, 0.82, -1.75, 1.9});
        });
        cabins[i].build([&](MeshBuilder& mesh) {
            add_block(mesh, {Colour::hex(0x304860)}, paint, {0.85, 0.76, -0.8, 1.4}, {1.35, 0.62, -0.3, 0.9});
        });
    }

    constexpr Fixed radius = 0.36;
    wheel.build([&](MeshBuilder& mesh) {
        add_lathe(mesh, {Colour::hex(0x282828)}, 8, {{0, -0.15}, {radius, -0.15}, {radius, 0.15}, {0, 0.15}});
    });
    for (std::size_t i = 0; i < wheel_poses.size(); ++i) {
        const Vec3 hub{i % 2 == 0 ? -0.8_fx : 0.8_fx, radius, i < 2 ? -1.25_fx : 1.25_fx};
        wheel_poses[i] = Transform::translation(hub) * Transform::rotation_z(90_deg);
    }

    // Trunks and houses reach below the ground, which slopes.
    trunk.build([](MeshBuilder& mesh) {
        add_lathe(mesh, {Colour::hex(0x785030)}, 4, {{0.35, -0.3}, {0.3, 1.5}});
    });
    crown.build([](MeshBuilder& mesh) {
        add_lathe(mesh, {Colour::hex(0x287838)}, 6, {{0, 1.2}, {1.8, 1.6}, {0, 6.5}});
    });
    house.build([](MeshBuilder& mesh) {
        mesh.box({.texture = facade.texture()}, {{0, 2, 0}, {2.5, 2.6, 2.5}});
    });
    roof.build([](MeshBuilder& mesh) {
        const Look tiles{Colour::hex(0xB84830)};
        add_block(mesh, tiles, tiles, {4.6, 2.9, -2.9, 2.9}, {6.4, 0, -1.5, 1.5});
    });
}

bool Models::complete() const {
    const auto is_complete = [](const auto& part) { return part.builder.complete(); };
    return std::ranges::all_of(bodies, is_complete) && std::ranges::all_of(cabins, is_complete) &&
           is_complete(wheel) && is_complete(trunk) && is_complete(crown) && is_complete(house) &&
           is_complete(roof);
}

} // namespace racer
