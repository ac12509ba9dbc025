// From a port's reset code to main(), on bare metal.
#include "common/bare.hpp"

#include <daub/board.hpp>

#include <cstddef>

// NOLINTBEGIN(modernize-avoid-c-arrays, bugprone-reserved-identifier)
extern "C" {
// The linker script places these. They are volatile so that the loops below do not become calls of memcpy,
// which may be among what they copy.
extern const volatile std::uint32_t fast_code_image[], fast_data_image[], data_image[];
extern volatile std::uint32_t fast_code_begin[], fast_code_end[], fast_data_begin[], fast_data_end[];
extern volatile std::uint32_t fast_bss_begin[], fast_bss_end[], data_begin[], data_end[];
extern volatile std::uint32_t bss_begin[], bss_end[], stack_begin[], stack_end[];
extern void (*const constructors_begin[])(), (*const constructors_end[])();
extern std::byte __heap_start[], __heap_end[];

// C++ may not call main by its own name.
int program_main(int argc, char** argv) asm("main");

// Destructors of globals never run, so they need no list.
[[gnu::weak]] void* __dso_handle;
[[gnu::weak]] int __cxa_atexit(void (*)(void*), void*, void*) {
    return 0;
}
[[gnu::weak]] void _fini() {}

/// Where the C library's exit() and abort() end.
[[gnu::weak, noreturn]] void _exit(int status) {
    daub::board::exit(status);
}

/// Newlib's own would run past the end of RAM, since the stack lies below the heap.
[[gnu::weak]] void* _sbrk(std::ptrdiff_t bytes) {
    static std::byte* top = __heap_start;
    if (bytes > __heap_end - top) {
        return reinterpret_cast<void*>(-1); // NOLINT(performance-no-int-to-ptr)
    }
    top += bytes;
    return top - bytes;
}
}
// NOLINTEND(modernize-avoid-c-arrays, bugprone-reserved-identifier)

namespace daub::board {
namespace {

constexpr std::uint32_t untouched_stack = 0xDA0B'57AC;
constexpr std::ptrdiff_t start_up_stack_words = 32;

char* no_argument = nullptr;

void load(const volatile std::uint32_t* image, volatile std::uint32_t* word,
          const volatile std::uint32_t* end) {
    for (; word != end; ++word, ++image) {
        *word = *image;
    }
}

void fill(volatile std::uint32_t* word, const volatile std::uint32_t* end, std::uint32_t value) {
    for (; word != end; ++word) {
        *word = value;
    }
}

} // namespace

char** arguments = &no_argument;

std::size_t stack_bytes() {
    const volatile std::uint32_t* word = stack_begin;
    while (*word == untouched_stack) {
        ++word;
    }
    return static_cast<std::size_t>(stack_end - word) * sizeof *word;
}

/// The port's reset code comes here with the stack pointer at stack_end.
extern "C" [[noreturn]] void daub_start() {
    load(fast_code_image, fast_code_begin, fast_code_end);
    load(fast_data_image, fast_data_begin, fast_data_end);
    load(data_image, data_begin, data_end);
    fill(fast_bss_begin, fast_bss_end, 0);
    fill(bss_begin, bss_end, 0);
    fill(stack_begin, stack_begin + (stack_end - stack_begin - start_up_stack_words), untouched_stack);
    prepare();
    for (const auto* constructor = +constructors_begin; constructor != constructors_end; ++constructor) {
        (*constructor)();
    }
    int count = 0;
    while (arguments[count] != nullptr) {
        ++count;
    }
    const int status = program_main(count, arguments);
    if (stack_begin[0] != untouched_stack) {
        print("the stack overflowed: raise STACK_BYTES");
        exit(1);
    }
    exit(status);
}

} // namespace daub::board
