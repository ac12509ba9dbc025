// What the daub command does once its arguments are read. Failures throw, and leave the output as it was.
#pragma once

#include "cli/job.hpp"

namespace daub::cli {

void convert(const Job& job);
void render(const Job& job);
void palette(const Job& job);
void info(const Job& job);

/// Returns when its window is closed.
void view(const Job& job);

} // namespace daub::cli
