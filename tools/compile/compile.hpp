#pragma once

#include "source/scene.hpp"
#include <daub/colour.hpp>

#include <cstddef>
#include <optional>
#include <vector>

namespace daub::compile {

struct Options {
    std::optional<Colour> background = Colour::hex(0x6090D0);
    double ambient = 0.3; ///< From 0 to 1.
    /// Keeps each node's own mesh, for programs that move parts themselves.
    bool separate = false;
};

/// The bytes of a .daub file. A scene that cannot be represented throws std::runtime_error with one line
/// that names the cause.
std::vector<std::byte> compile(const source::Scene& scene, const Options& options = {});

} // namespace daub::compile
