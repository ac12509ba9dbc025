#pragma once

#include "import/builder.hpp"

namespace daub::import::mascot {

/// MTRA files hold no rate.
inline constexpr double frames_per_second = 30;

/// Adds an MTRA file's actions as looping clips: "NAME" if there is one, otherwise "NAME.0", "NAME.1"...
/// Record i drives the node `bones[i]`, which is at rest and has no scale.
void read_actions(std::span<const std::byte> bytes, const std::string& name,
                  std::span<const std::size_t> bones, Builder& builder);

} // namespace daub::import::mascot
