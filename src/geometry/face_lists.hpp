#pragma once

#include "geometry/frame.hpp"

namespace daub::geometry {

/// Gives a face list to each object of a finished frame that crosses from one band to another, as far as the
/// frame's spare memory goes. With too little scratch it does nothing.
void list_faces(Frame& frame, int band_rows, std::span<std::byte> scratch);

} // namespace daub::geometry
