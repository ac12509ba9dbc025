#pragma once

#include "compile/scene/contents.hpp"

#include <optional>

namespace daub::compile {

struct Settings {
    std::optional<Colour> background; ///< Unless the scene has its own.
    double ambient = 0;
    int unit_exponent = 0;
    double least_aspect = 0; ///< The width over the height that each camera's view must hold.
};

/// Lays out a scene that fit_units has passed, with its compiled contents, as a .daub file.
/// Throws std::runtime_error naming a number that does not fit.
std::vector<std::byte> write_asset(const source::Scene& scene, const Contents& contents,
                                   const Settings& settings);

} // namespace daub::compile
