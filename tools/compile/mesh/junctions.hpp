#pragma once

#include "compile/mesh/tree.hpp"

namespace daub::compile {

/// Where one polygon's corner lies on another's edge, rounding on screen would open a crack. This puts the
/// corner into that edge too. It leaves every corner on the grid, and no polygon with too many corners.
void mend_junctions(Tree& tree);

} // namespace daub::compile
