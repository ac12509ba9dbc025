#include "common/shapes.hpp"

namespace common {

using namespace daub;

void add_quad(MeshBuilder& mesh, const Look& look, const std::array<Vec3, 4>& corners, Vec2 repeats) {
    mesh.quad(look, {corners[0], {0, repeats.y}}, {corners[1], repeats}, {corners[2], {repeats.x, 0}},
              {corners[3], {0, 0}});
}

void add_lathe(MeshBuilder& mesh, const Look& look, int sides, std::initializer_list<Ring> rings) {
    const auto point = [sides](const Ring& ring, int step) {
        const Angle angle = Angle::turns(Fixed{step} / sides);
        return Vec3{ring.radius * sin(angle), ring.y, ring.radius * cos(angle)};
    };
    for (const Ring* low = rings.begin(); low + 1 < rings.end(); ++low) {
        const Ring& high = low[1];
        for (int step = 0; step < sides; ++step) {
            add_quad(mesh, look,
                     {point(*low, step), point(*low, step + 1), point(high, step + 1), point(high, step)});
        }
    }
}

void fill_rectangle(const Surface& screen, Vec2 top_left, Vec2 size, Colour colour) {
    const std::array corners{top_left, top_left + Vec2{size.x, 0}, top_left + size,
                             top_left + Vec2{0, size.y}};
    fill_polygon(screen, corners, colour);
}

} // namespace common
