// Draws the asset that follows the program in ROM, and prints its figures. It has no C library start-up,
// so objects with constructors cannot be global.
#include "rom/board.hpp"

#include <array>
#include <charconv>
#include <string_view>

// The linker script places these. They are volatile so that the loops below do not become calls of
// memcpy, which may be among what they copy.
// NOLINTBEGIN(modernize-avoid-c-arrays)
extern "C" {
extern const volatile std::uint32_t hot_image[], data_image[];
extern volatile std::uint32_t hot_begin[], hot_end[], data_begin[], data_end[];
extern volatile std::uint32_t bss_begin[], bss_end[], stack_begin[], stack_end[];
extern const std::byte asset_begin[], asset_end[];
}
// NOLINTEND(modernize-avoid-c-arrays)

namespace {

using namespace daub;
using namespace daub::bench;

constexpr std::uint32_t untouched_stack = 0xDA0B'57AC;
constexpr std::ptrdiff_t start_up_stack_words = 64;

void load(const volatile std::uint32_t* image, volatile std::uint32_t* word,
          const volatile std::uint32_t* end) {
    for (; word != end; ++word, ++image) {
        *word = *image;
    }
}

void prepare_ram() {
    load(hot_image, hot_begin, hot_end);
    load(data_image, data_begin, data_end);
    for (volatile std::uint32_t* word = bss_begin; word != bss_end; ++word) {
        *word = 0;
    }
    for (std::ptrdiff_t i = 0; i < stack_end - stack_begin - start_up_stack_words; ++i) {
        stack_begin[i] = untouched_stack;
    }
}

/// The deepest use so far, by the whole program.
std::size_t stack_bytes() {
    const volatile std::uint32_t* word = stack_begin;
    while (*word == untouched_stack) {
        ++word;
    }
    return static_cast<std::size_t>(stack_end - word) * sizeof *word;
}

void print(std::string_view name, std::uint32_t figure) {
    std::array<char, 32> line{};
    char* const space = std::ranges::copy(name, line.data()).out;
    *space = ' ';
    std::to_chars(space + 1, &line.back(), figure);
    board::print(line.data());
}

[[noreturn]] void fail(const char* cause) {
    board::print(cause);
    board::stop(false);
}

// Kept apart so that its frame is not yet on the stack when prepare_ram() marks it.
[[noreturn, gnu::noinline]] void run() {
    const Memory memory = board::open();
    const OpenedAsset asset = Asset::open({+asset_begin, +asset_end});
    if (!asset) {
        fail(asset.message());
    }
    Checksum checksum;
    const Tally tally = draw_film(*asset, short_film, memory, checksum);
    print("work_bytes", tally.work_bytes);
    if (tally.fault != nullptr) {
        fail(tally.fault);
    }
    if (stack_begin[0] != untouched_stack) {
        fail("the stack overflowed");
    }
    print("mean_cost", board::cost() / short_film.frames);
    print("stack_bytes", stack_bytes());
    print("checksum", checksum.value);
    board::stop(true);
}

} // namespace

/// The board's reset code comes here with the stack pointer at stack_end.
extern "C" [[noreturn]] void start() {
    prepare_ram();
    run();
}
