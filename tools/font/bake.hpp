// TrueType and OpenType files to the bytes that daub::Font opens.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace daub::font {

inline constexpr int min_pixel_height = 4;
inline constexpr int max_pixel_height = 128;

struct Options {
    /// From the font's ascender to its descender.
    int pixel_height = 16;
    /// UTF-8 in any order, with repeats, such as all of a game's text. A space is always baked. If empty:
    /// what the font has of ASCII, Latin-1, Cyrillic and common punctuation.
    std::string characters{};
    bool anti_aliased = true;
    bool kerning = true;
};

struct Baked {
    std::vector<std::byte> bytes; ///< A multiple of 4.
    std::u32string missing;       ///< Those of Options::characters that the font lacks.
};

/// Takes the first font of a collection. Failures throw std::runtime_error with one line that has `name`.
Baked bake(std::span<const std::byte> file, const std::string& name, const Options& options = {});

} // namespace daub::font
