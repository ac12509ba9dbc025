#pragma once

#include "shell/sound.hpp"

#include <span>

namespace shell {

/// Makes samples of the three voices, for a device that has no tone channels.
class Synth {
public:
    static constexpr int samples_per_second = 22050;

    void fill(const Voices& voices, std::span<std::int16_t> samples) {
        for (std::int16_t& sample : samples) {
            const std::uint32_t before = noise_phase_;
            noise_phase_ += stride(voices.noise);
            if (noise_phase_ < before) {
                noise_ = noise_ >> 1 | ((noise_ ^ noise_ >> 1) & 1) << 14; // The GBA's 15-bit shift register.
            }
            tone_phase_ += stride(voices.tone);
            hum_phase_ += stride(voices.hum);
            sample = static_cast<std::int16_t>(level(voices.tone, tone_phase_ >> 31) +
                                               level(voices.hum, hum_phase_ >> 31) +
                                               level(voices.noise, noise_ & 1));
        }
    }

private:
    /// A phase goes once round 2^32 in a period.
    static std::uint32_t stride(Voice voice) {
        return static_cast<std::uint32_t>(voice.hertz) * (UINT32_MAX / samples_per_second);
    }

    static int level(Voice voice, std::uint32_t high) { return voice.volume * (high != 0 ? 200 : -200); }

    std::uint32_t tone_phase_ = 0;
    std::uint32_t hum_phase_ = 0;
    std::uint32_t noise_phase_ = 0;
    std::uint32_t noise_ = 0x4A31;
};

} // namespace shell
