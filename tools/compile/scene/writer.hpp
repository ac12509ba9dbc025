#pragma once

#include "compile/mesh.hpp"

#include <optional>

namespace daub::compile {

struct Settings {
    std::optional<Colour> background;
    double ambient = 0;
    int unit_exponent = 0;
    double least_aspect = 0; ///< The width over the height that each camera's view must hold.
};

/// Lays out a scene that fit_units has passed, with its compiled meshes, as a .daub file.
/// Throws std::runtime_error naming a number that does not fit.
std::vector<std::byte> write_asset(const source::Scene& scene, const Meshes& meshes,
                                   const Settings& settings);

} // namespace daub::compile
