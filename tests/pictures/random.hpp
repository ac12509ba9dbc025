#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cstdint>
#include <random>

namespace daub::pictures {

/// The same numbers from every standard library, which the standard distributions do not promise.
/// Compilers evaluate a call's arguments in different orders, so draw at most once in each.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_{seed} {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_()) * 0x1p-32;
    }

    glm::dvec3 between(const glm::dvec3& low, const glm::dvec3& high) {
        return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
    }

    glm::dvec3 within(const glm::dvec3& half) { return between(-half, half); }
    glm::dvec3 within(double half) { return within(glm::dvec3{half}); }
    glm::dvec3 direction() { return glm::normalize(within(1)); }

    glm::dquat rotation() {
        const glm::dvec3 axis = direction();
        return glm::angleAxis(between(0, glm::two_pi<double>()), axis);
    }

    /// With full red or full green, so that it shows in the shade. Blue stays low, to keep clear of the
    /// background and of the magenta that marks wrong pixels.
    glm::dvec3 colour() {
        glm::dvec3 channels = between(glm::dvec3{0.1}, {1, 1, 0.65});
        channels[engine_() % 2 == 0 ? 0 : 1] = 1;
        return channels;
    }

private:
    std::mt19937 engine_;
};

} // namespace daub::pictures
