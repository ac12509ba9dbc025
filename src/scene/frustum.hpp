#pragma once

#include <daub/overlap.hpp>
#include <daub/scene.hpp>

#include <array>

namespace daub::scene {

/// The six planes round what a camera sees.
class Frustum {
public:
    Frustum(const Camera& camera, Size picture);

    /// A bit for each plane that the sphere lies wholly outside.
    [[nodiscard]] unsigned planes_excluding(const Sphere& sphere) const;

private:
    /// A pair of sides. A point is inside if |across| <= ahead x slope + offset.
    struct Sides {
        Fixed slope;
        Fixed offset;
        Fixed secant; ///< At least the root of 1 + slope x slope.
    };

    Transform pose_;
    std::array<Sides, 2> sides_{};
    Fixed near_distance_;
    Fixed far_distance_;
};

} // namespace daub::scene
