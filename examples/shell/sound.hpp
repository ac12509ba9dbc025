// Sound effects for three voices, as a handheld's tone channels have them.
#pragma once

#include <array>
#include <cstdint>

namespace shell {

enum class Wave : std::uint8_t { square, noise };

inline constexpr int max_volume = 15;

/// A tone that slides from one pitch to another as it fades.
struct Sound {
    Wave wave = Wave::square;
    int from_hertz = 440; ///< From 64 to 8000. For noise, how often it changes: 500 rumbles and 8000 hisses.
    int to_hertz = 440;
    int steps = 6;
    int volume = 10;
};

/// What one channel sounds during a step.
struct Voice {
    int hertz = 0;
    int volume = 0;

    friend constexpr bool operator==(Voice, Voice) = default;
};

struct Voices {
    Voice tone{};
    Voice hum{};
    Voice noise{};
};

class Speaker {
public:
    /// Takes the place of the last sound of the same wave.
    void play(const Sound& sound);

    /// A steady tone, such as an engine's, for this step alone.
    void hum(int hertz, int volume) { hum_ = {hertz, volume}; }

    /// For the shell: ends a step, and gives what is to be heard until the next.
    Voices advance();

private:
    struct Playing {
        Sound sound{.steps = 0};
        int age = 0;

        Voice advance();
    };

    std::array<Playing, 2> playing_{};
    Voice hum_{};
};

} // namespace shell
