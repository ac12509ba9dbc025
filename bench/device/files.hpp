// Files and errors for the bare-metal programs, through semihosting.
#pragma once

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <span>

// After <cstdlib>, or Clang finds that their declarations differ.
#include <malloc.h>

namespace daub::bench {

inline constexpr std::size_t cache_line = 32;

[[noreturn]] inline void fail(const char* subject, const char* cause) {
    std::fprintf(stderr, "daub-bench: %s: %s\n", subject, cause);
    std::exit(EXIT_FAILURE);
}

/// Starts on a cache line, and lasts until the program ends.
template <class Element>
std::span<Element> allocate(std::size_t count) {
    void* const block = memalign(cache_line, count * sizeof(Element));
    if (block == nullptr) {
        fail("the scene", "out of memory");
    }
    return {static_cast<Element*>(block), count};
}

inline std::span<const std::byte> read_file(const char* path) {
    std::FILE* const file = std::fopen(path, "rb");
    const long size = file != nullptr && std::fseek(file, 0, SEEK_END) == 0 ? std::ftell(file) : -1;
    if (size < 0 || std::fseek(file, 0, SEEK_SET) != 0) {
        fail(path, "cannot be read");
    }
    const std::span<std::byte> bytes = allocate<std::byte>(static_cast<std::size_t>(size));
    const std::size_t count = std::fread(bytes.data(), 1, bytes.size(), file);
    std::fclose(file);
    return bytes.first(count);
}

} // namespace daub::bench
