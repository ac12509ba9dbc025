// An asset as C or C++ source, with a constant for each named node, mesh and clip.
#pragma once

#include <daub/asset.hpp>

#include <string>

namespace daub::cli {

/// How every such file starts.
inline constexpr std::string_view generated_mark = "/* Made by daub convert.";

enum class Language : std::uint8_t { c, cpp };

enum class SourcePart : std::uint8_t {
    header, ///< Declares the bytes.
    source, ///< Defines them, and needs no header.
    alone,  ///< A header that defines them.
};

/// Every identifier starts with `name`, made safe.
std::string source_text(Asset asset, const std::string& name, Language language, SourcePart part);

} // namespace daub::cli
