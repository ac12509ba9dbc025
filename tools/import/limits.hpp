// What an imported file may hold. Each limit is checked before the memory or time for it is taken.
#pragma once

#include <cstddef>

namespace daub::import {

/// With lines and points. A mesh counts once for each node that shows it.
inline constexpr std::size_t max_triangles = 2'000'000;
inline constexpr std::size_t max_nodes = 65'535;
inline constexpr std::size_t max_keys = 4'000'000;     ///< In all clips, after resampling.
inline constexpr std::size_t max_texels = 268'435'456; ///< In all images; checked after each is decoded.
inline constexpr double max_magnitude = 1e30;          ///< Of any number; products of several stay finite.
/// A vertex counts once for each morph target and each joint that acts on it.
inline constexpr std::size_t max_influences = 16'000'000;
/// Corners compared while cutting concave polygons: enough for one with about 20,000 corners.
inline constexpr std::size_t max_corner_tests = 400'000'000;

// An M3G file together with those that it refers to.
inline constexpr std::size_t max_m3g_bytes = std::size_t{256} << 20; ///< Once inflated, at 4 bytes a texel.
inline constexpr std::size_t max_m3g_objects = 500'000;
inline constexpr std::size_t max_m3g_references = 4'096;
inline constexpr std::size_t max_m3g_nesting = 16;

} // namespace daub::import
