// One tile's screen and renderer, and the shapes and scenes that tiles share.
#pragma once

#include "gallery/art.hpp"

namespace gallery {

inline constexpr Size tile_size{160, 120};
inline constexpr Colour sky = Colour::hex(0x78A8E0);
inline constexpr Colour night = Colour::hex(0x182038);

Transform at(Fixed x, Fixed y, Fixed z, Angle turn = {}, Fixed scale = 1);

/// Looks at things within about two units of the origin.
Pass close_up(Colour background = night);

/// Looks down the avenue.
Pass long_view();

Look lit(const Texture& texture, const Finish& finish = {});
Look unlit(const Texture& texture, const Finish& finish = {});
Look smooth(Colour colour, const Finish& finish = {});

class Stage {
    const char* label_;
    std::vector<std::uint32_t> pixels_;
    std::vector<std::byte> work_memory_;
    std::deque<MeshBuffer<1024>> meshes_;

public:
    Stage(const Art& all_art, const char* label, const PixelFormat& format);

    /// Begins a frame, calls `scene`, and paints the screen.
    void show(const Pass& pass, const std::function<void()>& scene);

    /// The left half as `left`, and the right half as `right`. The scene is told which it is.
    void compare(Pass left, Pass right, const std::function<void(bool is_right)>& scene);

    /// Throws if anything was left out.
    void check(const Report& report) const;

    /// Quads whose corners come from `vertex_at`, which takes u and v from 0 to 1.
    Mesh sheet(const Look& look, int columns, int rows, const std::function<Vertex(Vec2)>& vertex_at);

    // Each reaches one unit from the origin.
    Mesh cube(const Look& look);
    Mesh ball(const Look& look);
    Mesh ring(const Look& look);
    /// Faces +Z, and shows its texture from `first` to `last`.
    Mesh pane(const Look& look, Vec2 first = {0, 0}, Vec2 last = {1, 1});

    /// One unit below the origin, in squares of the texture's size.
    void floor(const Look& look, int reach = 6, int cells = 6);
    void still_life();
    void avenue();

    const Art& art;
    std::optional<FittedPalette> palette;
    Surface screen;
    Renderer renderer;
};

} // namespace gallery
