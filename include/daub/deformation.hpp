// Skins and morph targets as the library reads them. The converter makes them.
//
// A posed vertex is a sum of terms, each a constant in some bone's space. That one form holds rigid bones,
// weighted skins and morph targets, and needs no bind matrices.
#pragma once

#include <daub/fixed.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace daub {

/// One term of one vertex, in its bone's space. The position and normal are already times the weight.
struct alignas(4) Influence {
    /// Negative, so that 16 bits hold it.
    static constexpr int whole_weight = -32768;
    static constexpr int normal_bits = 13;

    std::array<std::int16_t, 3> position{}; ///< In steps of Fixed, times 2^shift.
    std::int16_t weight = 0;                ///< Of the bone's origin. A vertex's add up to whole_weight.
    std::array<std::int16_t, 3> normal{};
    std::uint16_t vertex = 0;
};

/// Influences that share a bone.
struct InfluenceRun {
    static constexpr std::uint16_t no_target = 0xFFFF;
    static constexpr int max_shift = 15;

    std::uint16_t bone = 0;
    std::uint16_t target = no_target; ///< Whose morph weight multiplies the run.
    std::uint16_t shift = 0;
    /// The first `rigid` are each the whole of the next vertex, counting from 0 through all the runs.
    std::uint16_t rigid = 0;
    /// The `blended` after them are added to the vertices that they name, which follow all the rigid ones.
    std::uint32_t blended = 0;
};

struct Deformation {
    std::span<const InfluenceRun> runs{};
    const Influence* influences = nullptr; ///< Run after run.
    /// For each bone, how far from its origin a vertex that it moves can be. Only culling relies on it.
    std::span<const Fixed> reaches{};
    std::uint32_t rigid_count = 0;
};

} // namespace daub
