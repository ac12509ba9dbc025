// The walls, doors, floors, ceilings and sky that are in sight, as faces.
#pragma once

#include "walker/view/face_list.hpp"
#include "walker/view/sight.hpp"

namespace walker {

/// One frame's view of a level.
struct Scene {
    const Level& level;
    const Maze& maze;
    const Eye& eye;
    const Sight& sight;
    int glare;      ///< Added to every light.
    bool is_coarse; ///< Whether its pixels are two by two.

    [[nodiscard]] int light_at(Cell cell) const { return std::max(level.cells[cell].light + glare, 0); }
};

/// The mesh lies round the eye, and lasts until `faces` is used again.
daub::Mesh build_scenery(const Scene& scene, FaceList& faces);

} // namespace walker
