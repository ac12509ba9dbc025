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

    /// What the first gaps take from an arena.
    static constexpr std::size_t fixed_bytes(int height) {
        return Arena::padded(static_cast<std::size_t>(height) * sizeof(Gap));
    }

    /// All open. `first_gaps` has one entry for each row; further gaps come from `arena`.
    Coverage(Gap* first_gaps, Size size, Arena& arena);
    Coverage(const Coverage&) = delete;
    Coverage& operator=(const Coverage&) = delete;

    /// Makes `rect` the only open part of its rows.
    void open(const Rect& rect);

    /// Lets go of all that came from the arena. Nothing is open afterwards.
    void forget_gaps(std::int32_t height);

    /// Whether everything that the last open() opened has been taken.
    [[nodiscard]] bool full() const { return open_rows_ == 0; }

    /// Moves the top and bottom of `rect` in to rows that have an open pixel in it. False if none has.
    [[nodiscard]] bool narrow(Rect& rect) const;

    /// Whether all of `rect` has been taken.
    [[nodiscard]] bool hides(const Rect& rect) const {
        return first_open_row(rect.left, rect.right, first_gaps_ + rect.top, first_gaps_ + rect.bottom, 1) ==
               first_gaps_ + rect.bottom;
    }

    /// Takes the open pixels from the top of `rows`, and lists them from `spans` on. The rows that are done
    /// leave. Stops at `limit`, and returns the end of the list.
    Span* take(Rows& rows, Span* spans, const Span* limit);

    /// Calls visit(y, left, right) for every gap in the rows from `top` up to `bottom`.
    template <class Visit>
    void for_each_gap(std::int32_t top, std::int32_t bottom, Visit visit) const {
        for (std::int32_t y = top; y < bottom; ++y) {
            for (const Gap* gap = &first_gaps_[y]; gap->left != closed; gap = gap->next) {
                visit(y, gap->left, gap->right);
            }
        }
    }

private:
    /// Both ends of the gap that ends each list. It lies past every span, so searches stop there.
    static constexpr std::int16_t closed = 0x7FFF;

    static const Gap* first_open_row(std::int32_t left, std::int32_t right, const Gap* row, const Gap* end,
                                     std::ptrdiff_t step) {
        for (; row != end; row += step) {
            const Gap* gap = row;
            while (gap->right <= left) {
                gap = gap->next;
            }
            if (gap->left < right) {
                break;
            }
        }
        return row;
    }

    Gap* new_gap();
    void split(Gap& gap, std::int32_t left, std::int32_t right);
    void keep_right(Gap& gap, std::int32_t left, std::int32_t right);
    void remove(Gap& gap, const Gap& first);

    Gap end_{closed, closed, nullptr};
    Gap* first_gaps_;
    Gap* spare_ = nullptr;
    Arena& arena_;
    std::int32_t open_rows_ = 0;
};

} // namespace daub::raster
