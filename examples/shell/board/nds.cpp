// The Nintendo DS's tone channels. Saves last only until it is switched off.
#include "shell/backend.hpp"
#include "shell/board/cartridge.hpp"

#include <daub/board.hpp>

namespace shell::backend {
namespace {

using daub::board::store_on_arm7;

constexpr std::uintptr_t speaker_power = 0x0400'0304;
constexpr std::uintptr_t channels = 0x0400'0400;
constexpr std::uintptr_t master_control = 0x0400'0500;
constexpr std::uintptr_t bias = 0x0400'0504;

struct Channel {
    std::uintptr_t number; ///< 8 to 13 make square waves, and 14 and 15 noise.
    int samples_a_period;
    Voice heard{};

    void set(Voice voice) {
        constexpr std::uint32_t playing_centred_tone = 0xE340'0000;
        constexpr int clock = daub::board::ticks_per_second / 2;
        const std::uintptr_t control = channels + 16 * number;
        if (voice.hertz != heard.hertz && voice.volume > 0) {
            const int period = std::min(clock / (voice.hertz * samples_a_period), 0xFFFF);
            store_on_arm7(control + 8, static_cast<std::uint32_t>(0x10000 - period));
        }
        if (voice.volume != heard.volume) {
            store_on_arm7(control, voice.volume > 0
                                       ? playing_centred_tone | 3 * static_cast<std::uint32_t>(voice.volume)
                                       : 0);
        }
        heard = voice;
    }
};

Channel tone{8, 8};
Channel hum{9, 8};
Channel noise{14, 1};

MemoryStorage saves;

} // namespace

void start_sound() {
    store_on_arm7(speaker_power, 1);
    store_on_arm7(master_control, 0x807F);
    store_on_arm7(bias, 0x200);
}

void sound(const Voices& voices) {
    tone.set(voices.tone);
    hum.set(voices.hum);
    noise.set(voices.noise);
}

Storage& storage() {
    return saves;
}

std::optional<std::string_view> attached_recording() {
    return std::nullopt;
}

} // namespace shell::backend
