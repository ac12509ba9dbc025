// The Game Boy Advance's tone channels 1, 2 and 4, and the cartridge's battery-backed SRAM.
#include "shell/backend.hpp"
#include "shell/board/cartridge.hpp"
#include "shell/lines.hpp"

#include <daub/board.hpp>

#include <bit>

namespace shell::backend {
namespace {

constexpr std::uintptr_t sweep = 0x0400'0060;
constexpr std::uintptr_t mixing = 0x0400'0080;
constexpr std::uintptr_t loudness = 0x0400'0082;
constexpr std::uintptr_t sound_power = 0x0400'0084;
constexpr std::uintptr_t rom = 0x0800'0000;
constexpr std::uintptr_t sram = 0x0E00'0000;

template <class Type = volatile std::uint16_t>
Type* at(std::uintptr_t address) {
    return reinterpret_cast<Type*>(address); // NOLINT(performance-no-int-to-ptr)
}

struct Channel {
    std::uintptr_t envelope;
    std::uintptr_t pitch;
    Voice heard{};

    /// A volume takes effect only at a restart, which would buzz if there were one at every step.
    void set(Voice voice, auto pitch_of) {
        constexpr int even_duty = 0x0080;
        constexpr int restart = 0x8000;
        if (voice == heard) {
            return;
        }
        const bool restarts = voice.volume != heard.volume;
        if (restarts) {
            *at(envelope) = static_cast<std::uint16_t>(voice.volume << 12 | even_duty);
        }
        *at(pitch) = static_cast<std::uint16_t>((voice.volume > 0 ? pitch_of(voice.hertz) : 0) |
                                                (restarts ? restart : 0));
        heard = voice;
    }
};

Channel tone{0x0400'0062, 0x0400'0064};
Channel hum{0x0400'0068, 0x0400'006C};
Channel noise{0x0400'0078, 0x0400'007C};

/// SRAM takes single bytes, and cannot be read by code that is in ROM.
DAUB_FAST_CODE void copy_block(const volatile std::uint8_t* from, volatile std::uint8_t* to) {
    for (std::size_t i = 0; i < sizeof(SaveBlock); ++i) {
        to[i] = from[i];
    }
}

class Sram final : public Storage {
public:
    void read(int slot, SaveBlock& block) override { copy_block(place_of(slot), block.data()); }

    bool write(int slot, const SaveBlock& block) override {
        copy_block(block.data(), place_of(slot));
        SaveBlock found{};
        read(slot, found);
        return found == block;
    }

private:
    static volatile std::uint8_t* place_of(int slot) {
        return at<volatile std::uint8_t>(sram + static_cast<std::uintptr_t>(slot) * sizeof(SaveBlock));
    }
};

Sram saves;

/// Emulators and flash cartridges look for the first word, to learn what kind of save there is. To attach a
/// recording, append it and a zero byte to the image, and write its offset over the digits.
alignas(4) constexpr std::array<char, 40> notes{"SRAM_V113 recording@00000000"};
constexpr std::size_t first_digit = 20;

} // namespace

void start_sound() {
    *at(sound_power) = 0x0080;
    *at(mixing) = 0xBB77; // Channels 1, 2 and 4 on both sides.
    *at(loudness) = 0x0002;
    *at(sweep) = 0x0008; // None.
}

void sound(const Voices& voices) {
    const auto square = [](int hertz) { return 2048 - 131072 / hertz; };
    tone.set(voices.tone, square);
    hum.set(voices.hum, square);
    // Noise changes 262144 >> shift times a second.
    noise.set(voices.noise, [](int hertz) {
        return static_cast<int>(19 - std::bit_width(static_cast<unsigned>(hertz))) << 4 | 1;
    });
}

Storage& storage() {
    return saves;
}

std::optional<std::string_view> attached_recording() {
    const char* text = notes.data();
    asm("" : "+r"(text)); // The compiler must not assume that the image is as it was built.
    const int offset = to_integer(text + first_digit, 0, 32 << 20).value_or(0);
    if (offset == 0) {
        return std::nullopt;
    }
    return at<const char>(rom + static_cast<std::uintptr_t>(offset));
}

} // namespace shell::backend
