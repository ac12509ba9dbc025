#include "shell/hosted/host.hpp"

namespace shell::backend {

// Semihosting cannot tell more.
bool is_same_file(const char* a, const char* b) {
    return std::string_view{a} == b;
}

void keep_picture(const Options& options, const daub::Surface& /*frame*/) {
    if (options.png != nullptr || options.gif != nullptr) {
        quit("only the desktop's build writes pictures");
    }
}

void write_pictures(const Options& options, const daub::Surface& last_frame) {
    keep_picture(options, last_frame);
}

} // namespace shell::backend
