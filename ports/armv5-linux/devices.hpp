#pragma once

#include <daub/board.hpp>

namespace daub::board {

/// The value of an environment variable, or `usual` if it has none.
const char* device_path(const char* variable, const char* usual);

/// Ends the program with one line if the framebuffer cannot be used.
void open_display();

/// A board with no input, or no right to read it, still shows its picture.
void open_input();

} // namespace daub::board
