#pragma once

#include "raster/arena.hpp"
#include "raster/polygon.hpp"

namespace daub::raster {

/// The pixels that are still open to paint, as a list of gaps for each row. It knows nothing of depth:
/// whatever takes a pixel first keeps it.
class Coverage {
public:
    struct Gap {
        std::int16_t left;
        std::int16_t right;
        Gap* next;
    };

    /// `first_gaps` has one entry for each row. Further gaps come from `arena`.
    Coverage(Gap* first_gaps, std::int32_t height, Arena& arena);

    /// Makes `rect` the only open part of its rows.
    void open(const Rect& rect);

    /// Whether everything that the last open() opened has been taken.
    [[nodiscard]] bool full() const { return open_pixels_ == 0; }

    /// Whether all of `rect` has been taken.
    [[nodiscard]] bool hides(const Rect& rect) const;

    /// Takes the open pixels of rows from `y` up to `bottom`, and lists them from `spans` on. Stops with `y`
    /// at the row to go on from if it reaches `limit`. Returns the end of the list.
    Span* take(const Row* rows, std::int32_t& y, std::int32_t bottom, Span* spans, const Span* limit);

    /// Calls visit(y, left, right) for every gap in the rows from `top` up to `bottom`.
    template <class Visit>
    void for_each_gap(std::int32_t top, std::int32_t bottom, Visit visit) const {
        for (std::int32_t y = top; y < bottom; ++y) {
            for (const Gap* gap = &first_gaps_[y]; gap != nullptr && gap->left != closed; gap = gap->next) {
                visit(y, gap->left, gap->right);
            }
        }
    }

private:
    /// The left end of a last gap that has been filled. It lies past every span, so searches stop there.
    static constexpr std::int16_t closed = 0x7FFF;

    void split(Gap& gap, std::int32_t left, std::int32_t right);

    Gap* first_gaps_;
    Gap* spare_ = nullptr;
    Arena& arena_;
    std::int32_t open_pixels_ = 0;
};

} // namespace daub::raster
