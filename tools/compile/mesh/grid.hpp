// Positions as they will be stored, so that equal ones can be found.
#pragma once

#include "compile/mesh/polygon.hpp"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/hash.hpp>

namespace daub::compile {

/// In quanta.
using GridPoint = glm::ivec3;

inline GridPoint to_grid(const glm::dvec3& position) {
    return GridPoint{glm::round(position / quantum)};
}

inline glm::dvec3 snapped(const glm::dvec3& position) {
    return glm::dvec3{to_grid(position)} * quantum;
}

/// From one position to another.
using Edge = std::pair<GridPoint, GridPoint>;

struct EdgeHash {
    std::size_t operator()(const Edge& edge) const {
        const std::hash<glm::dvec3> hash;
        return hash(edge.first) * 31 + hash(edge.second);
    }
};

inline Edge edge_of(const Polygon& polygon, std::size_t corner) {
    return {to_grid(polygon.position(corner)), to_grid(polygon.position(corner + 1))};
}

inline Edge reversed(const Edge& edge) {
    return {edge.second, edge.first};
}

} // namespace daub::compile
