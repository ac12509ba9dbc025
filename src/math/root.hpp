#pragma once

#include <cstdint>

namespace daub::math {

/// 1 / sqrt(x) in Q30, for x in Q32 and at least 1/4. Good to about 29 bits.
std::uint32_t inverse_root(std::uint32_t x);

/// The integer nearest to sqrt(n), for n up to 3 * 2^62.
std::uint32_t nearest_root(std::uint64_t n);

} // namespace daub::math
