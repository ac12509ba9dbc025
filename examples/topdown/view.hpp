// The view: it draws a race, and changes nothing in it.
#pragma once

#include "shell/device.hpp"
#include "shell/hud.hpp"
#include "topdown/ground.hpp"

#include <daub/mesh_builder.hpp>

namespace topdown {

inline constexpr daub::Colour gold = daub::Colour::hex(0xFFD23C);

/// As 1:07.3.
shell::Text time_text(int steps);

class View {
public:
    explicit View(shell::Device& device);

    daub::Report draw(daub::Renderer& renderer, const daub::Surface& screen, const Race& race,
                      const Follower& follower);

    static void draw_instruments(shell::Hud& hud, const Race& race);

private:
    class Stage;

    /// A mesh is only a view, so a copy can have materials of its own. What was white takes the colour.
    struct Painted {
        std::array<daub::Material, 4> materials;
        daub::Mesh mesh;

        void paint(const daub::Mesh& body, daub::Colour colour);
    };

    bool slow_;
    std::array<Painted, 15> rivals_;
    Ground ground_;
    daub::Mesh racer_, flame_, wall_, brick_, fence_, pine_, oak_, house_;
    daub::MeshBuffer<1, 1, 8> shadow_outline_;
    Painted road_shadow_, paving_shadow_;
};

} // namespace topdown
