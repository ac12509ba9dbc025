// What the player sees. The meshes are built once, from the map.
#pragma once

#include "walker/game.hpp"
#include <daub/daub.hpp>

namespace walker {

class View {
public:
    /// The level covers every pixel.
    static constexpr std::optional<daub::Colour> background = std::nullopt;
    static constexpr std::size_t work_bytes = std::size_t{96} << 10;

    View();

    /// `renderer` is a daub::Renderer, or anything else with its begin and draw.
    void submit(auto& renderer, daub::Size picture, const Game& game) const {
        renderer.begin(picture, camera(game), light);
        // Floor and ceiling can hide nothing, so a lower layer spares the work of ordering them.
        renderer.draw(flats_, {}, {.layer = -1});
        renderer.draw(walls_);
        for (const Gem& gem : game.gems) {
            if (!gem.taken) {
                renderer.draw(gem_, pose(gem, game.gem_spin));
            }
        }
    }

    /// A mark for each gem, which lights up when it is taken.
    static void draw_status(const daub::Surface& screen, const Game& game);

    /// Whether every shape found room in its buffer.
    [[nodiscard]] bool complete() const;

private:
    static constexpr daub::Light light{{-3, -1, -2}, 0.6};

    static daub::Camera camera(const Game& game);
    static daub::Transform pose(const Gem& gem, daub::Angle spin);

    daub::MeshBuffer<2, 2> flat_buffer_;
    daub::MeshBuffer<256, 2, 450, 4> wall_buffer_;
    daub::MeshBuffer<18, 1> gem_buffer_;
    daub::Mesh flats_;
    daub::Mesh walls_;
    daub::Mesh gem_;
};

} // namespace walker
