// What a back end with a command line and files defines, besides shell/backend.hpp.
#pragma once

#include "shell/hosted/options.hpp"

#include <string>

namespace shell::backend {

/// Where saves go unless --save says otherwise. Empty if there is nowhere.
std::string save_path();

bool is_same_file(const char* a, const char* b);

/// Takes each frame that is drawn with no display, and then writes what --png and --gif ask for.
void keep_picture(const Options& options, const daub::Surface& frame);
void write_pictures(const Options& options, const daub::Surface& last_frame);

} // namespace shell::backend
