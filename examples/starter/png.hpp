#pragma once

#include <daub/surface.hpp>

/// Writes it uncompressed, so that the project needs no library but Daub. False if the file cannot be
/// written.
bool write_png(const char* path, const daub::Surface& surface);
