#include "import/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace daub::import {
namespace {

// The cosine between two axes of a matrix that still passes as rounding. Mascot's have 12 bits.
constexpr double shear_tolerance = 0.002;

// A scale of zero leaves an axis with no direction. Any that completes a right-handed basis will do.
void complete_basis(glm::dmat3& axes) {
    const auto missing = [&](int i) { return axes[i] == glm::dvec3{0}; };
    for (int i = 0; i < 3; ++i) {
        const int next = (i + 1) % 3;
        const int last = (i + 2) % 3;
        if (!missing(i)) {
            continue;
        }
        if (missing(next) && missing(last)) {
            axes[i][i] = 1;
        } else if (missing(next) || missing(last)) {
            const glm::dvec3 known = axes[next] + axes[last];
            axes[i] = glm::normalize(
                glm::cross(known, std::abs(known.x) < 0.5 ? glm::dvec3{1, 0, 0} : glm::dvec3{0, 1, 0}));
        } else {
            axes[i] = glm::cross(axes[next], axes[last]);
        }
    }
}

bool shears(const glm::dmat3& axes) {
    return std::ranges::any_of(std::array{0, 1, 2}, [&](int i) {
        const glm::dvec3& next = axes[(i + 1) % 3];
        return std::abs(glm::dot(axes[i], next)) > shear_tolerance * glm::length(axes[i]) * glm::length(next);
    });
}

// One-sided Jacobi rotations: multiplies `axes` by the returned rotation, which makes them perpendicular.
glm::dmat3 straighten(glm::dmat3& axes) {
    glm::dmat3 turn{1};
    for (int step = 0; step < 30; ++step) {
        const int a = step % 3;
        const int b = (step + 1) % 3;
        const double difference = glm::dot(axes[a], axes[a]) - glm::dot(axes[b], axes[b]);
        const double overlap = 2 * glm::dot(axes[a], axes[b]);
        const double angle = std::atan2(difference < 0 ? -overlap : overlap, std::abs(difference)) / 2;
        glm::dmat3 plane{1};
        plane[a][a] = plane[b][b] = std::cos(angle);
        plane[a][b] = std::sin(angle);
        plane[b][a] = -plane[a][b];
        axes *= plane;
        turn *= plane;
    }
    // What is left of a flattened axis is rounding, and points anywhere.
    const double size = glm::length(axes[0]) + glm::length(axes[1]) + glm::length(axes[2]);
    for (int i = 0; i < 3; ++i) {
        axes[i] *= glm::length(axes[i]) < 1e-14 * size ? 0 : 1;
    }
    return turn;
}

} // namespace

glm::dvec3 to_srgb(const glm::dvec3& linear) {
    const auto encode = [](double value) {
        value = std::clamp(value, 0.0, 1.0);
        return value <= 0.0031308 ? 12.92 * value : 1 + 1.055 * (std::pow(value, 1 / 2.4) - 1);
    };
    return {encode(linear.r), encode(linear.g), encode(linear.b)};
}

glm::dvec3 to_linear(const glm::dvec3& srgb) {
    const auto decode = [](double value) {
        value = std::clamp(value, 0.0, 1.0);
        return value <= 0.04045 ? value / 12.92 : std::pow(1 + (value - 1) / 1.055, 2.4);
    };
    return {decode(srgb.r), decode(srgb.g), decode(srgb.b)};
}

glm::dvec3 unit_or(const glm::dvec3& direction, const glm::dvec3& fallback) {
    const double length = glm::length(direction);
    return length > 1e-150 ? direction / length : fallback;
}

glm::dvec3 area_normal(const source::Triangle& triangle) {
    const auto& [first, second, third] = triangle.corners;
    return glm::cross(second.position - first.position, third.position - first.position);
}

void finish_normals(source::Triangle& triangle) {
    const glm::dvec3 face = unit_or(area_normal(triangle), {0, 0, 1});
    for (source::Vertex& corner : triangle.corners) {
        corner.normal = unit_or(corner.normal, face);
    }
}

// glm::decompose() gives up on small scales, such as millimetres to kilometres, and on zero.
Decomposition decompose(const glm::dmat4& matrix) {
    Decomposition parts;
    parts.translation = glm::dvec3{matrix[3]};
    glm::dmat3 axes{matrix};
    if (shears(axes)) {
        parts.first_turn = glm::normalize(glm::quat_cast(glm::transpose(straighten(axes))));
    }
    for (int i = 0; i < 3; ++i) {
        parts.scale[i] = glm::length(axes[i]);
        axes[i] = unit_or(axes[i], glm::dvec3{0});
    }
    complete_basis(axes);
    if (glm::determinant(axes) < 0) {
        parts.scale.x = -parts.scale.x;
        axes[0] = -axes[0];
    }
    parts.rotation = glm::normalize(glm::quat_cast(axes));
    return parts;
}

source::Binding bind_heaviest(std::vector<Influence> influences, std::uint16_t fallback, bool& dropped) {
    std::erase_if(influences, [](const Influence& influence) { return influence.weight <= 0; });
    std::ranges::stable_sort(influences, {}, &Influence::joint);
    std::vector<Influence> joints;
    for (const Influence& influence : influences) {
        if (joints.empty() || joints.back().joint != influence.joint) {
            joints.push_back({influence.joint, 0});
        }
        joints.back().weight += influence.weight;
    }
    if (joints.empty()) {
        joints.push_back({fallback, 1});
    }
    std::ranges::stable_sort(joints, std::greater{}, &Influence::weight);

    source::Binding binding;
    dropped = dropped || joints.size() > binding.joints.size();
    joints.resize(binding.joints.size());
    const double sum =
        std::accumulate(joints.begin(), joints.end(), 0.0,
                        [](double total, const Influence& next) { return total + next.weight; });
    for (std::size_t i = 0; i < joints.size(); ++i) {
        binding.joints[i] = joints[i].joint;
        binding.weights[i] = joints[i].weight / sum;
    }
    return binding;
}

} // namespace daub::import
