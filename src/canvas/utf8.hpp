#pragma once

#include <cstdint>

namespace daub::canvas {

inline constexpr char32_t last_character = 0x10'FFFF;
inline constexpr char32_t not_a_character = last_character + 1;
inline constexpr char32_t byte_order_mark = 0xFEFF;

/// Takes one character from text that is not empty. As Unicode advises, a bad byte, or the longest start of a
/// sequence that is then cut short, is one not_a_character.
inline char32_t take_character(const char*& next, const char* end) {
    const std::uint32_t lead = static_cast<std::uint8_t>(*next++);
    if (lead < 0x80) [[likely]] {
        return lead;
    }
    if (lead < 0xC2 || lead > 0xF4) {
        return not_a_character;
    }
    int more = 1 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
    std::uint32_t character = lead & (0x3FU >> more);
    // The second byte's range rules out overlong forms, surrogates and what lies past the last character.
    std::uint32_t least = 0x80U + (lead == 0xE0 ? 0x20 : 0) + (lead == 0xF0 ? 0x10 : 0);
    std::uint32_t most = 0xBFU - (lead == 0xED ? 0x20 : 0) - (lead == 0xF4 ? 0x30 : 0);
    for (; more != 0; --more, least = 0x80, most = 0xBF) {
        const std::uint32_t byte = next != end ? static_cast<std::uint8_t>(*next) : 0;
        if (byte < least || byte > most) {
            return not_a_character;
        }
        character = character << 6 | (byte & 0x3FU);
        ++next;
    }
    return character;
}

} // namespace daub::canvas
