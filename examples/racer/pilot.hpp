#pragma once

#include "racer/rules.hpp"

namespace racer {

/// The buttons that a good driver would hold.
shell::Controls pilot(const Race& race);

} // namespace racer
