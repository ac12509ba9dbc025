// What a scene should look like, from rays in doubles and the formulas of Mascot Capsule and M3G.
#pragma once

#include "effects/stage.hpp"

#include <string>

namespace daub::effects_test {

struct Verdict {
    int wrong = 0;     ///< Pixels outside the range that rounding and a slip of about a pixel allow.
    std::string first; ///< Describes the first wrong one.
};

/// `before` is the screen as it was. If DAUB_PICTURES names a directory, a picture with wrong pixels is saved
/// there as `name`.ppm, beside the expected one and a map of the faults.
Verdict judge(const Scene& scene, const Display& display, const Screen& before, const Screen& after,
              const std::string& name = "picture");

/// Where a pixel of the upright picture lies in a panel's memory.
std::array<int, 2> place_in_memory(const Panel& panel, int x, int y);

} // namespace daub::effects_test
