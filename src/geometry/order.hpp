#pragma once

#include "geometry/queued_pass.hpp"

namespace daub::geometry {

/// Whether `a` is sure to hide no part of `b`. Both are in one pass's objects.
bool cannot_hide(const View& view, const Object& a, const Object& b);

/// Fills in the pass's order, and settles which objects are backdrops.
void put_in_order(QueuedPass& pass);

} // namespace daub::geometry
