// The part that is the same on every machine: a model on a turntable.
#pragma once

#include <daub/daub.hpp>

/// What the program can draw. To link less code, name only the effects that `daub info` lists for your art.
inline constexpr daub::Effects game_effects = daub::Effects::all;

class Game {
public:
    /// The model's bytes, as the build converted them.
    static std::span<const std::byte> art();

    explicit Game(daub::Asset asset);

    /// Null, or why there is nothing to show.
    [[nodiscard]] const char* fault() const { return model_.fault(); }

    /// Queues the frame for that time.
    void draw(daub::Renderer& renderer, daub::Size picture, daub::Fixed seconds);

private:
    std::array<std::byte, 8192> model_memory_; // `daub info` tells how much a model needs.
    daub::Model model_;
    daub::Node turntable_;
    daub::Scene scene_;
};
