#include "pictures/tally.hpp"

#include "catch.hpp"
#include "source/files.hpp"
#include "source/image.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace daub::pictures {
namespace {

constexpr double min_covered_percent = 10;

double covered_percent(const source::Image& image, const std::array<std::uint8_t, 3>& background) {
    const auto covered = std::ranges::count_if(image.texels, [&](const auto& texel) {
        return !std::equal(background.begin(), background.end(), texel.begin());
    });
    return 100.0 * static_cast<double>(covered) / static_cast<double>(image.texels.size());
}

void keep(const source::Image& marked, const std::filesystem::path& directory) {
    static int count = 0;
    std::string name = Catch::getResultCapture().getCurrentTestName();
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
    source::write_file(directory / (name + '-' + std::to_string(++count) + ".png"),
                       source::encode_png(marked));
}

} // namespace

oracle::Score Tally::add(const source::Image& picture, const source::Scene& scene, const oracle::View& view) {
    const oracle::Bounds bounds = oracle::draw_bounds(scene, view);
    oracle::Score score = oracle::score(picture, bounds);
    if (frames_ == 0 || score.wrong_percent > worst_.wrong_percent) {
        worst_ = score;
        worst_frame_ = frames_;
    }
    sum_ += score.wrong_percent;
    covered_sum_ += covered_percent(bounds.low, view.background);
    ++frames_;
    return score;
}

void Tally::check() const {
    REQUIRE(frames_ > 0);
    if (const char* const directory = std::getenv("DAUB_PICTURES")) {
        keep(worst_.marked, directory);
    }
    INFO("the worst frame is " << worst_frame_);
    CHECK(covered_sum_ / frames_ >= min_covered_percent);
    CHECK(mean_percent() <= max_mean_percent);
    CHECK(worst_percent() <= max_frame_percent);
}

} // namespace daub::pictures
