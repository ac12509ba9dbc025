// The share of wrong pixels over a run of frames, and the limits on it.
#pragma once

#include "oracle/measure.hpp"

namespace daub::pictures {

inline constexpr double max_mean_percent = 0.1;
inline constexpr double max_frame_percent = 0.3;

class Tally {
public:
    /// Scores the next frame against Mesa's picture.
    oracle::Score add(const source::Image& picture, const source::Scene& scene, const oracle::View& view);

    [[nodiscard]] double mean_percent() const { return sum_ / frames_; }
    [[nodiscard]] double worst_percent() const { return worst_.wrong_percent; }

    /// Fails the test beyond either limit, or if the frames show too little to prove anything.
    /// If DAUB_PICTURES names a directory, the worst frame goes there with its wrong pixels in magenta.
    void check() const;

private:
    int frames_ = 0;
    double sum_ = 0;
    double covered_sum_ = 0;
    int worst_frame_ = 0;
    oracle::Score worst_;
};

} // namespace daub::pictures
