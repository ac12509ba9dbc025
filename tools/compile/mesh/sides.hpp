#pragma once

#include "source/scene.hpp"

#include <vector>

namespace daub::compile {

/// For each triangle, whether its back has to be drawn. Exporters mark nearly everything double-sided, so
/// backs are left out inside a closed solid that is too thin to hold a camera, unless one of its
/// triangles is `open` to view.
std::vector<bool> visible_backs(const source::Scene& scene, const source::Mesh& mesh,
                                const std::vector<bool>& open);

} // namespace daub::compile
