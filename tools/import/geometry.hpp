// Arithmetic that several importers need.
#pragma once

#include "source/mesh.hpp"

#include <glm/gtc/quaternion.hpp>

#include <optional>

namespace daub::import {

/// The transfer function of IEC 61966-2-1 and its inverse. Both clamp to 0..1, and keep white exactly 1.
glm::dvec3 to_srgb(const glm::dvec3& linear);
glm::dvec3 to_linear(const glm::dvec3& srgb);

glm::dvec3 unit_or(const glm::dvec3& direction, const glm::dvec3& fallback);

/// A quaternion as a key holds it.
inline glm::dvec4 to_value(const glm::dquat& turn) {
    return {turn.x, turn.y, turn.z, turn.w};
}

/// Out of the front, and twice the area long.
glm::dvec3 area_normal(const source::Triangle& triangle);

/// Brings normals to unit length. One of length zero becomes the face's, or +Z where there is no face.
void finish_normals(source::Triangle& triangle);

/// translation x rotation x scale x first_turn.
struct Decomposition {
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};
    std::optional<glm::dquat> first_turn{}; ///< Only if the matrix shears by more than rounding explains.
};

/// Any affine matrix, however small, flat or mirrored.
Decomposition decompose(const glm::dmat4& matrix);

struct Influence {
    std::uint16_t joint = 0;
    double weight = 0;
};

/// Adds up each joint's weights, keeps the four heaviest joints, and scales them to a sum of 1. Weights that
/// are not above 0 count for nothing; with no others, the vertex follows `fallback`. Sets `dropped` if a
/// fifth joint is left out.
source::Binding bind_heaviest(std::vector<Influence> influences, std::uint16_t fallback, bool& dropped);

inline constexpr const char* dropped_joints_warning = "vertices with more than 4 joints keep the heaviest 4";

} // namespace daub::import
