#include "walker/view/doubling.hpp"

#include <cstring>

namespace walker {
namespace {

/// As much as ARM moves in one pair of instructions. A console's rows are a whole number of these.
struct [[gnu::may_alias]] Burst {
    std::uint32_t a, b, c, d;
};

} // namespace

[[gnu::hot]] void fill_odd_rows(const daub::Surface& picture) {
    const auto pixel_bytes = static_cast<std::size_t>(picture.pixel_bytes());
    const std::size_t stride = static_cast<std::size_t>(picture.stride) * pixel_bytes;
    const std::size_t bytes = static_cast<std::size_t>(picture.size.width) * pixel_bytes;
    auto* row = static_cast<std::byte*>(picture.pixels);
    const bool fits_bursts = (reinterpret_cast<std::uintptr_t>(row) | stride | bytes) % sizeof(Burst) == 0;
    for (int y = 0; y < picture.size.height; y += 2, row += 2 * stride) {
        if (!fits_bursts) {
            std::memcpy(row + stride, row, bytes);
            continue;
        }
        auto* to = reinterpret_cast<Burst*>(row + stride);
        for (const auto* from = reinterpret_cast<Burst*>(row);
             from != reinterpret_cast<Burst*>(row + bytes);) {
            *to++ = *from++;
        }
    }
}

} // namespace walker
