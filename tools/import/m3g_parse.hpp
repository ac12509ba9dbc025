#pragma once

#include "import/m3g_objects.hpp"
#include "import/refuse.hpp"

#include <memory>
#include <span>

namespace daub::import::m3g {

/// Reads the body of an object of type 1 to 22, and checks it against the objects that it refers to.
/// `earlier` holds those by their numbers, with null for 0 and for the header. Images are charged to
/// `memory`.
std::unique_ptr<Object> parse_object(std::uint32_t type, std::span<const std::byte> body,
                                     std::span<Object* const> earlier, Budget& memory);

/// Games ship images of at most this many texels a side, and put the real ones in after loading.
inline constexpr int placeholder_side = 2;

} // namespace daub::import::m3g
