#include <daub/texture.hpp>

#include <cstring>
#include <utility>

namespace daub {

std::optional<Texture> Texture::copy_to(std::span<std::byte> memory) const {
    if (memory.size() < copy_bytes()) {
        return std::nullopt;
    }
    std::byte* next = memory.data() + -reinterpret_cast<std::uintptr_t>(memory.data()) % 4;
    const auto copy = [&](const void* from, std::size_t bytes) -> const void* {
        return from == nullptr ? nullptr : std::memcpy(std::exchange(next, next + bytes), from, bytes);
    };
    Texture texture = *this;
    texture.ramps = static_cast<const ShadeRamp*>(copy(ramps, shape.ramp_count * sizeof(ShadeRamp)));
    texture.texels = copy(texels, shape.texel_bytes());
    texture.alphas = static_cast<const std::uint8_t*>(copy(alphas, shape.texel_count()));
    return texture;
}

std::optional<Texture> Texture::copy_ramps_to(std::span<ShadeRamp> memory) const {
    const std::optional<Texture> texture = with_ramps(memory);
    if (texture) {
        std::copy_n(ramps, shape.ramp_count, memory.begin());
    }
    return texture;
}

} // namespace daub
