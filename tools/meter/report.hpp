// The meter's output: one fact a line, named by its first word. Figures are means over the regions.
#pragma once

#include "meter/meter.hpp"

namespace daub::meter {

void print_summary(std::ostream& out, const Result& result);

/// Every function that ran inside a region, costliest first, without the functions it calls.
void print_profile(std::ostream& out, const Result& result);

/// The `count` costliest instructions, costliest first.
void print_hot(std::ostream& out, const Result& result, std::size_t count);

} // namespace daub::meter
