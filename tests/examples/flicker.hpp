#pragma once

#include "source/scene.hpp"

namespace daub::examples {

/// Finds patches that are wrong for a single frame, which the eye catches even when they are small.
class Flicker {
public:
    /// `marked` is the next picture with its wrong pixels changed.
    void add(const source::Image& picture, const source::Image& marked);

    /// The most pixels, joined by sides or corners, that were wrong in a frame and right just before and
    /// after.
    [[nodiscard]] int largest() const { return largest_; }
    [[nodiscard]] int frame_of_largest() const { return frame_of_largest_; }

private:
    std::vector<bool> earlier_;
    std::vector<bool> last_;
    int frames_ = 0;
    int largest_ = 0;
    int frame_of_largest_ = 0;
};

} // namespace daub::examples
