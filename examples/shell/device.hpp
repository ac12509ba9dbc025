#pragma once

#include "shell/save.hpp"
#include "shell/sound.hpp"
#include "shell/text.hpp"

#include <daub/asset.hpp>
#include <daub/surface.hpp>

#include <span>

namespace shell {

/// What a game is given when it starts. It outlives the game.
struct Device {
    Storage& storage;
    const daub::PixelFormat* format = nullptr;
    /// Size and speed are for the view alone: the rules must be the same everywhere.
    daub::Size size{320, 240};
    bool slow = false; ///< A tenth of an ARM926 or less: time for the cheaper looks.
    std::uint32_t seed = 1;
    /// At least `fast_bytes` of the fastest RAM, on a multiple of 8, for the game's own use.
    std::span<std::byte> fast_memory{};
    /// The text of the file that --level names.
    std::optional<std::string_view> level{};
    Speaker speaker{};
    /// Once this is set, the shell shows it and stops.
    std::optional<Text> failure{};

    static constexpr std::size_t fast_bytes = 512;

    /// The first cause is kept. The game is not called again.
    void fail(std::string_view cause);

    /// Nothing, and a failure, if the asset is damaged or needs an effect that the game has not named.
    std::optional<daub::Asset> open(std::span<const std::byte> bytes);
};

} // namespace shell
