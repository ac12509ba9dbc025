#pragma once

#include "import/options.hpp"
#include "source/scene.hpp"

#include <filesystem>

namespace daub::import {

/// Reads a glTF or GLB file, whatever its name ends in. Only what the default scene uses is kept.
/// A file that is damaged or passes one of limits.hpp throws std::runtime_error with one line: the path,
/// then the cause.
source::Scene load(const std::filesystem::path& path, const Options& options = {});

} // namespace daub::import
