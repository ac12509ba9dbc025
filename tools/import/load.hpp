// Model files to source scenes. Link the CMake target daub_import; docs/importing.md is the manual.
#pragma once

#include "import/options.hpp"
#include "source/scene.hpp"

#include <filesystem>
#include <span>

namespace daub::import {

/// Reads a glTF, GLB, OBJ, M3G or MBAC file, which it tells apart by their content.
/// A file that is damaged or passes one of limits.hpp throws std::runtime_error with one line: the path,
/// then the cause. Threads may call it at the same time.
source::Scene load(const std::filesystem::path& path, const Options& options = {});

/// As load(), for a model that is in memory. `path` need not exist: it names the model in messages, and its
/// folder is where the files that the model names are looked for.
source::Scene load_bytes(std::span<const std::byte> bytes, const std::filesystem::path& path,
                         const Options& options = {});

} // namespace daub::import
