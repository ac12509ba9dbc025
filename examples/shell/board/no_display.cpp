// For the cycle meter, which models no board.
#include "shell/backend.hpp"
#include "shell/hosted/options.hpp"

namespace shell::backend {

Display open(daub::Size /*wish*/) {
    quit("this build has no display; give --frames or --replay");
}

void set_palette(const daub::Palette& /*palette*/) {}

void* page() {
    return nullptr;
}

void present(bool /*late*/) {}

std::optional<Controls> poll() {
    return std::nullopt;
}

std::uint32_t ticks() {
    return 0;
}

} // namespace shell::backend
