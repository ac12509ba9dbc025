#pragma once

#include <daub/surface.hpp>

#include <optional>
#include <string_view>

namespace shell {

/// Paths are null unless they were given.
struct Options {
    bool demo = false;
    bool slow = false;
    bool hashes = false;
    bool trace = false;
    bool watch = false;
    std::optional<int> frames;
    int from = 0;
    int every = 1;
    std::optional<int> seed;
    std::optional<daub::Size> size;
    const char* png = nullptr;
    const char* gif = nullptr;
    const char* record = nullptr;
    const char* replay = nullptr;
    const char* level = nullptr;
    const char* save = nullptr;

    [[nodiscard]] bool headless() const {
        return !watch && (frames || replay != nullptr || png != nullptr || gif != nullptr);
    }
};

/// Ends the program after --help or a mistake.
Options parse_options(int count, char** arguments);

/// Prints one line that starts with the game's name, and ends the program with status 1.
[[noreturn]] void quit(std::string_view subject, std::string_view cause = {});

} // namespace shell
