// What a game gives the shell. docs/examples.md has a guide.
#pragma once

#include "shell/device.hpp"
#include "shell/input.hpp"

#include <daub/renderer.hpp>

#include <new>

namespace shell {

/// The display's, which the build chooses.
inline constexpr daub::Encoding encoding = daub::Encoding::SHELL_ENCODING;

class Game {
public:
    /// Advances the rules by 1 / steps_per_second.
    virtual void step(const Input& input) = 0;

    /// Paints every pixel, and gives flush's report. Any number of steps may lie between two frames, so a
    /// picture must follow from the steps alone, and not from the frames before it.
    virtual daub::Report draw(daub::Renderer& renderer, const daub::Surface& screen) = 0;

    /// What a good player would do next, menus included. It must leave the rules' state as it is.
    virtual Controls autopilot() { return {}; }

    /// Words such as "state=playing score=120", for recordings and tests to check.
    [[nodiscard]] virtual Text status() const { return {}; }

protected:
    ~Game() = default;
};

struct Program {
    const char* name;
    const daub::PixelFormat* format;
    std::span<std::byte> work_memory; ///< The renderer's.
    Game& (*start)(Device& device);
};

/// Each game defines this once: `constinit const shell::Program shell::program = program_of<Mine>("mine");`
extern const Program program;

namespace detail {

template <class Own>
struct Room {
    alignas(32) static inline std::array<std::byte, SHELL_WORK_FACTOR * Own::work_bytes> work_memory;
    alignas(Own) static inline std::array<std::byte, sizeof(Own)> game;

    static Game& start(Device& device) { return *new (game.data()) Own{device}; }
};

} // namespace detail

/// `Own` is a Game that is constructed from a Device&, in static memory. It has the constants `effects`, all
/// that it draws, and `work_bytes`, what the renderer needs on a 32-bit device.
template <class Own>
consteval Program program_of(const char* name) {
    using Room = detail::Room<Own>;
    return {name, &daub::pixel_format<encoding, Own::effects>, Room::work_memory, Room::start};
}

} // namespace shell
