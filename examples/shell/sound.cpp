#include "shell/sound.hpp"

#include <algorithm>
#include <utility>

namespace shell {
namespace {

Voice audible(int hertz, int volume) {
    return volume > 0 ? Voice{std::clamp(hertz, 64, 8000), std::min(volume, max_volume)} : Voice{};
}

} // namespace

void Speaker::play(const Sound& sound) {
    playing_[static_cast<std::size_t>(sound.wave)] = {sound, 0};
}

Voice Speaker::Playing::advance() {
    if (age >= sound.steps) {
        return {};
    }
    const int slide = (sound.to_hertz - sound.from_hertz) * age / std::max(sound.steps - 1, 1);
    const int fade = sound.volume * age / sound.steps;
    ++age;
    return audible(sound.from_hertz + slide, sound.volume - fade);
}

Voices Speaker::advance() {
    const Voice hum = std::exchange(hum_, {});
    return {playing_[0].advance(), audible(hum.hertz, hum.volume), playing_[1].advance()};
}

} // namespace shell
