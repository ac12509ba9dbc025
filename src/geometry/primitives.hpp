// Turns arrays into meshes that lie in the frame's own memory.
#pragma once

#include "geometry/frame.hpp"

namespace daub::geometry {

struct Submission {
    Frame& frame;
    const Look& look;
    const Transform& to_world;
    const Style& style;
    const DrawOptions& options;
};

void queue_primitives(const Submission& submission, const Primitives& primitives);
void queue_sprites(const Submission& submission, const Sprites& sprites);

} // namespace daub::geometry
