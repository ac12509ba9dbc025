#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace daub {

/// Copies a structure in bursts of four words. The compiler would call memcpy, which in newlib is a few times
/// slower.
template <class T>
[[gnu::always_inline]] inline void copy_words(const T& from, void* to) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) % 4 == 0);
    struct [[gnu::may_alias]] Burst {
        std::array<std::uint32_t, 4> words;
    };
    using Word [[gnu::may_alias]] = std::uint32_t;
    constexpr std::size_t words = sizeof(T) >> 2;
    const auto* in = reinterpret_cast<const Burst*>(&from);
    auto* out = static_cast<Burst*>(to);
    for (const Burst* const end = in + words / 4; in != end; ++in, ++out) {
        *out = *in;
#ifdef __arm__
        asm("" : "+r"(out)); // Or it sees that the loop is a memcpy.
#endif
    }
    for (std::size_t i = 0; i != words % 4; ++i) {
        reinterpret_cast<Word*>(out)[i] = reinterpret_cast<const Word*>(in)[i];
    }
}

} // namespace daub
