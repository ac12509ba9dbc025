#pragma once

#include "geometry/object.hpp"

#include <span>

namespace daub::geometry {

/// All that was submitted. It lies at the start of the caller's memory, with its objects after it.
struct alignas(8) Frame {
    View view;
    Window picture;
    std::span<Object> objects; ///< As submitted.
    /// As painted: layer by layer, first the backdrops from the front, then the rest from the back.
    std::span<Object*> order;
};

/// Whether `a` is sure to hide no part of `b`. Both are in one frame's objects.
bool cannot_hide(const View& view, const Object& a, const Object& b);

/// Fills in the frame's order, and settles which objects are backdrops.
void put_in_order(Frame& frame);

} // namespace daub::geometry
