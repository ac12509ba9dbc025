// Assembles a test scene. Frame n is seen through the scene's nth camera at n seconds.
#pragma once

#include "pictures/random.hpp"
#include "pictures/shapes.hpp"

namespace daub::pictures {

struct Finish {
    bool lit = true;
    bool double_sided = false;
    glm::ivec2 texels{0}; ///< The size of a new texture of coloured blocks; 0 for none.
    source::Wrap wrap_u = source::Wrap::repeat;
    source::Wrap wrap_v = source::Wrap::repeat;
};

/// The corners of a box in which points are picked.
struct Region {
    glm::dvec3 low;
    glm::dvec3 high;
};

class Stage {
public:
    explicit Stage(std::uint32_t seed, int frames = 8);

    /// A new material, in white if it has a texture and otherwise in a random colour.
    Paint paint(const Finish& finish = {});

    /// Adds a node that is at `place(n)` in frame n, and returns its index.
    std::size_t add_mover(const source::Mesh& mesh, const std::function<Place(int)>& place,
                          std::optional<std::size_t> parent = std::nullopt);

    /// Adds the next frame's camera, with a random roll. Fields of view from 25 to 110 degrees take turns
    /// with a parallel view, whose picture is `parallel_height` high; 0 leaves that out.
    void add_camera(const glm::dvec3& eye, const glm::dvec3& target, double parallel_height);

    /// Gives every frame a camera in `eyes` that looks at a point in `targets`.
    void add_cameras(const Region& eyes, const Region& targets, double parallel_height);

    /// Gives every frame a camera that looks at the middle of a ball about the origin: most from outside,
    /// and every third from inside.
    void add_cameras_round(double radius);

    [[nodiscard]] source::Scene scene() const;

    Random random;
    source::Mesh still; ///< All that does not move. It is the first node, so movers show on top of it.

private:
    source::Scene scene_;
    int frames_;
    std::size_t cameras_ = 0;
};

} // namespace daub::pictures
