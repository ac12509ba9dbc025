#include "walker/view.hpp"

#include "common/noise.hpp"
#include "common/shapes.hpp"
#include "common/tile.hpp"

namespace walker {
namespace {

using namespace daub;
using common::noise;
using common::Tile;

constexpr Colour gold = Colour::hex(0xFFD830);

/// Mortar in colour 0, round blocks of three shades. Every second course is shifted by `shift` texels.
/// Upright joints are the wider, because walls are mostly seen at a slant.
constexpr auto masonry(int width, int height, int shift) {
    return [=](int x, int y) {
        const int along = (x + y / height % 2 * shift) % Tile::side;
        if (along % width < 2 || y % height == 0) {
            return 0;
        }
        return 1 + noise(along / width, y / height, 2) + (noise(x, y, 5) == 0 ? 1 : 0);
    };
}

constexpr Tile brick{{0xC8B8A0, 0xB85838, 0xA84C30, 0x98442C}, masonry(16, 8, 8)};
constexpr Tile stone{{0x385070, 0x6890B8, 0x5C84AC, 0x50749C}, masonry(32, 8, 12)};
// Far off, level joints are thinner than a pixel. With little contrast they do not sparkle.
constexpr Tile paving{{0x606058, 0x787870, 0x706E68, 0x686660}, masonry(16, 16, 0)};
constexpr Tile planks{{0x503820, 0x684C30, 0x60482C, 0x584028}, masonry(32, 8, 16)};

/// One quad for each wall that faces the open cell (x, z). On a grid, quads of one size sort well by depth.
void add_walls_round(MeshBuilder& mesh, int x, int z) {
    constexpr std::array<std::array<int, 2>, 4> directions{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    for (const auto& [dx, dz] : directions) {
        if (!is_wall(x + dx, z + dz)) {
            continue;
        }
        const Vec3 middle = Vec3{2 * x + 1 + dx, 0, 2 * z + 1 + dz} / 2;
        const Vec3 right = Vec3{-dz, 0, dx} / 2;
        const Vec3 up{0, 1, 0};
        const Tile& tile = cell_at(x + dx, z + dz) == '=' ? stone : brick;
        common::add_quad(mesh, {.texture = tile.texture()},
                         {middle - right, middle + right, middle + right + up, middle - right + up});
    }
}

} // namespace

View::View() {
    constexpr Fixed side = level_side;
    common::add_quad(flat_buffer_, {.lighting = Lighting::none, .texture = paving.texture()},
                     {{{0, 0, side}, {side, 0, side}, {side, 0, 0}, {0, 0, 0}}}, {side, side});
    common::add_quad(flat_buffer_, {.lighting = Lighting::none, .texture = planks.texture()},
                     {{{0, 1, 0}, {side, 1, 0}, {side, 1, side}, {0, 1, side}}}, {side, side});
    for (int z = 0; z < level_side; ++z) {
        for (int x = 0; x < level_side; ++x) {
            if (!is_wall(x, z)) {
                add_walls_round(wall_buffer_, x, z);
            }
        }
    }
    common::add_lathe(gem_buffer_, {gold}, 6, {{0, -0.14}, {0.13, 0.03}, {0.07, 0.09}, {0, 0.1}});

    flats_ = flat_buffer_.mesh();
    walls_ = wall_buffer_.mesh();
    gem_ = gem_buffer_.mesh();
}

bool View::complete() const {
    return flat_buffer_.complete() && wall_buffer_.complete() && gem_buffer_.complete();
}

Camera View::camera(const Game& game) {
    const Transform eye = Transform::translation(game.position + Vec3{0, 0.5, 0});
    return Camera::perspective(eye * Transform::rotation_y(game.heading), 55_deg, 0.1, 2 * level_side);
}

Transform View::pose(const Gem& gem, Angle spin) {
    const Fixed height = 0.35_fx + 0.04_fx * sin(spin);
    return Transform::translation(gem.position + Vec3{0, height, 0}) * Transform::rotation_y(spin);
}

void View::draw_status(const Surface& screen, const Game& game) {
    const bool flashing = game.steps_since_won / 4 % 2 == 1;
    const Colour lit = flashing ? white : gold;
    for (int i = 0; i < int{gem_count}; ++i) {
        common::fill_rectangle(screen, {6 + 12 * i, 6}, {10, 10}, black);
        common::fill_rectangle(screen, {7 + 12 * i, 7}, {8, 8},
                               i < game.gems_taken() ? lit : Colour::hex(0x505050));
    }
}

} // namespace walker
