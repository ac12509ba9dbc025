#pragma once

#include <cstddef>
#include <span>

namespace daub::font {

/// stb_truetype trusts its input. This checks the first font's directory, the checksums of the tables that
/// stb_truetype reads, and that they are long enough for the glyphs. It gives the directory's offset, or
/// throws std::runtime_error with the cause.
std::size_t check_tables(std::span<const std::byte> file);

} // namespace daub::font
