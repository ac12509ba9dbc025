#include "examples/flicker.hpp"

#include "catch.hpp"

#include <set>
#include <utility>

namespace daub::examples {
namespace {

using Pixel = std::pair<std::size_t, std::size_t>;

/// Removes the patch that holds the first pixel, and returns its size.
int take_patch(std::set<Pixel>& pixels) {
    std::vector<Pixel> patch{*pixels.begin()};
    pixels.erase(pixels.begin());
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const auto [x, y] = patch[i];
        for (const std::size_t column : {x - 1, x, x + 1}) {
            for (const std::size_t row : {y - 1, y, y + 1}) {
                if (pixels.erase({column, row}) != 0) {
                    patch.emplace_back(column, row);
                }
            }
        }
    }
    return static_cast<int>(patch.size());
}

} // namespace

void Flicker::add(const source::Image& picture, const source::Image& marked) {
    const auto width = static_cast<std::size_t>(picture.width);
    std::vector<bool> wrong(picture.texels.size());
    std::set<Pixel> blinked;
    for (std::size_t i = 0; i < wrong.size(); ++i) {
        wrong[i] = picture.texels[i] != marked.texels[i];
        if (frames_ >= 2 && !earlier_[i] && last_[i] && !wrong[i]) {
            blinked.emplace(i % width, i / width);
        }
    }
    while (!blinked.empty()) {
        if (const int size = take_patch(blinked); size > largest_) {
            largest_ = size;
            frame_of_largest_ = frames_ - 1;
        }
    }
    earlier_ = std::exchange(last_, std::move(wrong));
    ++frames_;
}

TEST_CASE("Flicker is a joined patch that is wrong for one frame only", "[examples]") {
    const source::Image right{"", 4, 4, std::vector<std::array<std::uint8_t, 4>>(16)};
    source::Image marked = right;
    for (const std::size_t i : {0U, 5U, 6U, 15U}) {
        marked.texels[i][0] = 255;
    }
    Flicker flicker;
    for (const bool wrong : {false, true, true, false}) {
        flicker.add(right, wrong ? marked : right);
    }
    CHECK(flicker.largest() == 0);
    flicker.add(right, marked);
    flicker.add(right, right);
    CHECK(flicker.largest() == 3);
    CHECK(flicker.frame_of_largest() == 4);
}

} // namespace daub::examples
