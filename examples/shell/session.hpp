// The part of the main loop that every back end shares.
#pragma once

#include "shell/game.hpp"
#include "shell/recording.hpp"

namespace shell {

/// The game's colours on an indexed8 display. The build defines it.
std::span<const std::byte> palette_bytes();

/// The game, and whoever is playing it: a recording, the autopilot or else the player.
class Session {
public:
    /// A recording brings its own seed.
    Session(Device& device, std::optional<std::string_view> recording, bool demo);

    /// What the next step is to get. Nothing once a recording has ended or the game has failed.
    std::optional<Controls> choose(const Controls& player);
    void step(const Controls& controls);

    /// `pixels` are the device's size.
    daub::Report draw(void* pixels);

    /// Fails the game if something was left out of the frame.
    void require_complete(const daub::Report& report);

    [[nodiscard]] daub::Surface surface(void* pixels) const;
    [[nodiscard]] const Device& device() const { return device_; }
    [[nodiscard]] const Voices& voices() const { return voices_; }
    [[nodiscard]] Text status() const { return device_.failure ? Text{} : game_->status(); }
    [[nodiscard]] int steps() const { return steps_; }

private:
    Device& device_;
    std::optional<Replay> replay_;
    bool demo_;
    std::optional<daub::Palette> palette_;
    daub::Renderer renderer_{program.work_memory};
    Game* game_ = nullptr;
    Input input_;
    Voices voices_;
    int steps_ = 0;
};

} // namespace shell
