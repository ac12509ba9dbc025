// Linux: the clock, the console and the exit status.
#include "armv5-linux/devices.hpp"

#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace daub::board {

const char* device_path(const char* variable, const char* usual) {
    const char* const path = std::getenv(variable);
    return path != nullptr && *path != '\0' ? path : usual;
}

void open() {
    open_display();
    open_input();
}

std::uint32_t ticks() {
    using namespace std::chrono;
    static_assert(ticks_per_second == microseconds::period::den);
    return static_cast<std::uint32_t>(
        duration_cast<microseconds>(steady_clock::now().time_since_epoch()).count());
}

void print(std::string_view line) {
    std::printf("%.*s\n", static_cast<int>(line.size()), line.data());
    std::fflush(stdout);
}

void exit(int status) {
    std::exit(status);
}

std::size_t stack_bytes() {
    return 0;
}

} // namespace daub::board
