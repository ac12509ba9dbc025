#pragma once

#include "catch.hpp"

#include <cstdint>
#include <cstdlib>
#include <string>

namespace daub::pictures {

/// Runs the calling test once for each seed from 1 to 3, or to DAUB_SEEDS for a longer search.
inline std::uint32_t each_seed() {
    const char* const wanted = std::getenv("DAUB_SEEDS");
    const auto last = static_cast<std::uint32_t>(wanted != nullptr ? std::stoul(wanted) : 3);
    return GENERATE_COPY(range(std::uint32_t{1}, last + 1));
}

} // namespace daub::pictures
