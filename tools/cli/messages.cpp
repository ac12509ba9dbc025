#include "cli/messages.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdio>

namespace daub::cli {
namespace {

constexpr const char* erase_line = "\r\x1B[K";

} // namespace

std::string printable(std::string_view text) {
    std::string line{text};
    std::ranges::replace_if(
        line, [](unsigned char letter) { return std::iscntrl(letter) != 0; }, ' ');
    return line;
}

void complain(std::string_view cause) {
    std::fprintf(stderr, "daub: %s\n", printable(cause).c_str());
}

void warn(std::string_view cause) {
    complain("warning: " + std::string{cause});
}

Progress::~Progress() {
    if (shown_) {
        std::fputs(erase_line, stderr);
    }
}

void Progress::show(std::string_view work, double share) {
    const auto now = std::chrono::steady_clock::now();
    if (now < due_) {
        return;
    }
    due_ = now + std::chrono::milliseconds{100};
    if (isatty(STDERR_FILENO) != 0) {
        shown_ = true;
        std::fprintf(stderr, "%s%s: %d%%", erase_line, printable(work).c_str(),
                     static_cast<int>(100 * share));
    }
}

} // namespace daub::cli
