// The way into each importer.
#pragma once

#include "import/builder.hpp"
#include "import/folder.hpp"
#include "import/options.hpp"

namespace daub::import {

/// One call of load().
struct Job {
    std::span<const std::byte> bytes;
    std::filesystem::path path;
    const Options& options;
    Folder folder;
    Builder builder{};
    std::size_t textures_used = 0; ///< How many of the options' textures the importer found a place for.
    std::vector<std::string> first_clips = options.animations; ///< An importer puts clips' names for files'.
};

void read_gltf(Job& job);
void read_m3g(Job& job);
void read_mbac(Job& job);
void read_obj(Job& job);

/// Any image that source::decode_image() reads, named after its file.
source::Image read_image(const std::filesystem::path& path);

} // namespace daub::import
