// Levels of detail: the coarser copies of rigid meshes that `daub convert --lods` adds to an asset.
#pragma once

#include <daub/asset.hpp>
#include <daub/camera.hpp>

#include <cstddef>
#include <optional>

namespace daub {

/// The index of the next coarser copy of one of the asset's meshes, if it has one.
std::optional<std::size_t> coarser_mesh(Asset asset, std::size_t mesh);

/// The index of the coarsest among a mesh and its copies whose shape is off by at most about `pixels`.
std::size_t choose_detail(Asset asset, std::size_t mesh, const Camera& camera, Size picture,
                          const Transform& to_world = {}, int pixels = 1);

} // namespace daub
