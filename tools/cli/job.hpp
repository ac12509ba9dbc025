#pragma once

#include "compile/compile.hpp"
#include "font/bake.hpp"
#include "import/options.hpp"
#include "preview/preview.hpp"

#include <array>
#include <filesystem>
#include <optional>
#include <string_view>

namespace daub::cli {

/// In the order of Encoding, and of preview::DebugView.
inline constexpr std::array<std::string_view, 5> format_names{"rgb565", "rgb565-swapped", "bgr555",
                                                              "indexed8", "xrgb8888"};
inline constexpr std::array<std::string_view, 4> debug_names{"none", "order", "overdraw", "wireframe"};

/// A colour, or none at all.
struct Background {
    std::optional<Colour> colour;
};

/// The command's arguments. What is unset comes from the input, or else from the converter's defaults.
struct Job {
    std::filesystem::path input;
    std::vector<std::filesystem::path> inputs; ///< For a palette.
    std::filesystem::path output;

    std::optional<Background> background;
    std::optional<double> ambient;
    std::optional<Encoding> format;
    std::optional<source::Fog> fog;
    std::filesystem::path palette;

    import::Options importing;
    compile::Options compiling; ///< But for what is above.
    std::optional<std::size_t> max_triangles;
    std::optional<Colour> key; ///< The colour of an image that is clear.
    font::Options font;
    std::vector<std::filesystem::path> character_files;
    /// Those of the given options that a finished asset is past heeding.
    std::vector<std::string> conversion_options;

    std::string name; ///< What identifiers in source code start with.
    std::filesystem::path depfile;
    bool json = false;

    std::optional<Size> size;
    std::optional<int> frames;
    std::optional<double> seconds;
    preview::Settings picture; ///< But for what is above.
};

} // namespace daub::cli
