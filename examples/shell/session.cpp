#include "shell/session.hpp"

namespace shell {

Session::Session(Device& device, std::optional<std::string_view> recording, bool demo)
    : device_{device}, demo_{demo} {
    device.format = program.format;
    if (recording) {
        device.seed = replay_.emplace(*recording).seed();
    }
    if constexpr (encoding == daub::Encoding::indexed8) {
        const std::optional<daub::Asset> colours = device.open(palette_bytes());
        palette_ = colours ? colours->palette() : std::nullopt;
    }
    if (!device.failure) {
        game_ = &program.start(device);
    }
}

std::optional<Controls> Session::choose(const Controls& player) {
    if (device_.failure) {
        return std::nullopt;
    }
    if (!replay_) {
        return demo_ ? game_->autopilot() : player;
    }
    const Text now = replay_->needs_status() ? status() : Text{};
    const std::optional<Controls> controls = replay_->next(now);
    if (const std::optional<TextFault>& fault = replay_->fault()) {
        device_.fail(Text{} << "recording: " << fault->message() << " (" << now << ')');
    }
    return controls;
}

void Session::step(const Controls& controls) {
    input_ = {controls, input_.now};
    game_->step(input_);
    voices_ = device_.speaker.advance();
    ++steps_;
}

daub::Surface Session::surface(void* pixels) const {
    return {pixels, device_.size, *program.format, palette_ ? &*palette_ : nullptr};
}

daub::Report Session::draw(void* pixels) {
    return device_.failure ? daub::Report{} : game_->draw(renderer_, surface(pixels));
}

void Session::require_complete(const daub::Report& report) {
    if (report.complete()) {
        return;
    }
    Text cause;
    cause << "the frame after step " << steps_ << " is incomplete: ";
    if (any(report.missing_effects)) {
        cause << daub::describe_missing(report.missing_effects);
    } else {
        cause << report.dropped_meshes << " meshes were dropped, and it needs " << report.work_bytes()
              << " bytes of working memory";
    }
    device_.fail(cause);
}

} // namespace shell
