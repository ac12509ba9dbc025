// Linux on a board has no sound. Its saves go where the desktop's do.
#include "shell/backend.hpp"
#include "shell/game.hpp"
#include "shell/hosted/host.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>

namespace shell::backend {

void rest() {
    usleep(1000);
}

void sound(const Voices& /*voices*/) {}

std::string save_path() {
    const auto variable = [](const char* name) {
        const char* const value = std::getenv(name);
        return std::filesystem::path{value != nullptr ? value : ""};
    };
    const std::filesystem::path data = variable("XDG_DATA_HOME");
    const std::filesystem::path directory =
        (data.empty() ? variable("HOME") / ".local/share" : data) / "daub";
    std::error_code error;
    std::filesystem::create_directories(directory, error);
    return error ? "" : (directory / program.name).string();
}

} // namespace shell::backend
