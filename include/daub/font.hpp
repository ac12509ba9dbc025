// Bitmap fonts, read in place from ROM or RAM.
#pragma once

#include <daub/surface.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace daub {

namespace canvas {
struct FontHeader;
}

inline constexpr int max_text_scale = 64;

/// A view of validated bytes, which must outlive it and stay as they are. It is the size of a pointer.
class Font {
public:
    /// ASCII, Russian, Ukrainian and a few signs, in lines of 10 pixels. Only a program that calls this links
    /// it.
    static Font built_in();

    /// Checks everything that drawing will rely on, in time linear in the size. The address must be a
    /// multiple of 4. Bytes after the font's end are ignored.
    static std::optional<Font> open(std::span<const std::byte> bytes);

    /// Why open refuses these bytes, in one line with no full stop. Null if it takes them.
    static const char* fault_in(std::span<const std::byte> bytes);

    /// For bytes that open has taken before.
    static Font reopen(const std::byte* bytes) {
        return Font{reinterpret_cast<const canvas::FontHeader*>(bytes)};
    }

    [[nodiscard]] std::span<const std::byte> bytes() const;

    /// From the top of one line to the top of the next.
    [[nodiscard]] int line_height() const;
    /// From the top of a line down to its baseline.
    [[nodiscard]] int ascent() const;
    /// Anti-aliased text needs Effects::alpha, and other text no effect.
    [[nodiscard]] bool is_anti_aliased() const;
    [[nodiscard]] bool has(char32_t character) const;

    /// The widest line's advances, by the height of all the lines; nothing for no text. The arguments are as
    /// for Canvas::text.
    [[nodiscard]] Size measure(std::string_view utf8, int scale = 1, int wrap_width = 0) const;

    /// For the library's own use.
    [[nodiscard]] const canvas::FontHeader& header() const { return *header_; }

private:
    explicit Font(const canvas::FontHeader* header) : header_{header} {}

    const canvas::FontHeader* header_;
};

} // namespace daub
