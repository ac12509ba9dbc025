// What each port gives a program: a display, keys, a pointer, a clock and a console. A program starts at
// main(), whose result is its exit status. Nothing here takes an interrupt, except the Cortex-M0's clock.
#pragma once

#include <daub/board_traits.hpp>
#include <daub/surface.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

// Fast RAM is IWRAM on the GBA and the tightly coupled memories on the DS. Elsewhere these change nothing.
// GCC ignores them on templates; [[gnu::hot]] works there.
#define DAUB_FAST_DATA [[gnu::section(".data.fast")]] ///< A variable with a first value.
#define DAUB_FAST_BSS [[gnu::section(".bss.fast")]]   ///< A variable that starts as zeros.
#if defined(__ARM_ARCH_ISA_ARM)
#define DAUB_FAST_CODE [[gnu::section(".text.fast"), gnu::target("arm"), gnu::noinline]]
#else
#define DAUB_FAST_CODE [[gnu::section(".text.fast"), gnu::noinline]]
#endif

namespace daub::board {

using Pixel = PixelOf<encoding>;

/// Starts the display and the input. Call it once, before any function of theirs.
void open();

/// The whole picture. It is `usual_size` on every port but Linux.
Size size();

/// The pixels to paint next, with no padding: the page that is hidden, or on a board with no room for one a
/// band of whole rows, whose height divides the picture's. What they hold is left from earlier.
std::span<Pixel> page();

enum class Flip : std::uint8_t {
    at_blank, ///< Waits until the display is between two frames, where the board can tell.
    at_once,  ///< Never waits, and may tear.
};

/// Shows the page, or sends the band. Bands follow each other from the top down.
void show(Flip flip = Flip::at_blank);

/// Gives an indexed8 display its colours. Other displays ignore it.
void set_palette(const Palette& palette);

/// The page as a surface. Only indexed8 needs a palette.
inline Surface surface(const PixelFormatFor<Pixel>& format, const Palette* palette = nullptr) {
    const std::span<Pixel> pixels = page();
    const int width = size().width;
    return {pixels.data(), Size{width, static_cast<int>(pixels.size()) / width}, format, palette};
}

/// The bits of keys(). On a keyboard: arrows or WASD, Z or Space for a, X for b, C for x, V for y, Q for l,
/// E for r, Enter for start and Escape for select.
namespace key {
inline constexpr std::uint32_t a = 1 << 0;
inline constexpr std::uint32_t b = 1 << 1;
inline constexpr std::uint32_t select = 1 << 2;
inline constexpr std::uint32_t start = 1 << 3;
inline constexpr std::uint32_t right = 1 << 4;
inline constexpr std::uint32_t left = 1 << 5;
inline constexpr std::uint32_t up = 1 << 6;
inline constexpr std::uint32_t down = 1 << 7;
inline constexpr std::uint32_t r = 1 << 8;
inline constexpr std::uint32_t l = 1 << 9;
inline constexpr std::uint32_t x = 1 << 10;
inline constexpr std::uint32_t y = 1 << 11;
} // namespace key

/// The keys that are held. On a board that queues events, also those tapped since the last call.
std::uint32_t keys();

/// A mouse or a stylus, in pixels of the picture.
struct Pointer {
    int x = 0;
    int y = 0;
    bool pressed = false;
};

/// Nothing if the board has none, or it has not been used yet.
std::optional<Pointer> pointer();

/// Counts `ticks_per_second` and wraps, so subtract two readings.
std::uint32_t ticks();

/// Writes one line, given without its end, to the console. The GBA and DS keep 120 characters of it.
void print(std::string_view line);

/// Ends the program, as returning from main() does. On bare metal no destructors run.
[[noreturn]] void exit(int status);

/// The deepest use of the stack so far. 0 on Linux, which does not track it.
std::size_t stack_bytes();

} // namespace daub::board
