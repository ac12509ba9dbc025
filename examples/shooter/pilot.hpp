#pragma once

#include "shooter/rules.hpp"

namespace shooter {

/// The buttons that a good player would hold.
shell::Controls pilot(const Battle& battle);

} // namespace shooter
