#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace daub::import {

/// What a model's file leaves to its game. With none of it, a model still shows something useful.
struct Options {
    /// In order, they fill an MBAC's texture slots or replace an M3G's placeholder images. The first also
    /// textures a model of any format that has texture coordinates but names no image.
    std::vector<std::filesystem::path> textures{};
    /// Becomes Scene::sphere_map. If no material asks for one, every lit material gets it.
    std::optional<std::filesystem::path> sphere_map{};
    /// Becomes Scene::pattern_mask, and takes the place of the clips' pattern keys.
    std::optional<std::uint32_t> pattern{};
    /// Each is the name of a clip, the number of one with no name, or an MTRA file whose actions become
    /// clips. These clips come first, in this order.
    std::vector<std::string> animations{};
    /// Lets the model name files outside its own folder and those below. Files named here may be anywhere.
    bool allow_outside_files = false;
};

} // namespace daub::import
