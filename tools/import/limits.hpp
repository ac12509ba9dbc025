// What an imported file may hold. Each limit is checked before the memory for it is taken.
#pragma once

#include <cstddef>

namespace daub::import {

inline constexpr std::size_t max_triangles = 2'000'000; ///< A mesh counts once for each node that shows it.
inline constexpr std::size_t max_nodes = 65'535;
inline constexpr std::size_t max_keys = 4'000'000;     ///< In all clips, after resampling.
inline constexpr std::size_t max_texels = 268'435'456; ///< In all images; checked after each is decoded.
inline constexpr double max_magnitude = 1e30;          ///< Of any number; products of several stay finite.

} // namespace daub::import
