#include "raster/coverage.hpp"

#include <utility>

namespace daub::raster {

Coverage::Coverage(Gap* first_gaps, Size size, Arena& arena)
    : first_gaps_{first_gaps}, arena_{arena}, open_rows_{size.height} {
    std::fill_n(first_gaps, size.height, Gap{0, static_cast<std::int16_t>(size.width), &end_});
}

void Coverage::forget_gaps(std::int32_t height) {
    std::fill_n(first_gaps_, height, Gap{closed, closed, &end_});
    spare_ = nullptr;
    open_rows_ = 0;
}

void Coverage::open(const Rect& rect) {
    for (Gap* first = first_gaps_ + rect.top; first != first_gaps_ + rect.bottom; ++first) {
        for (Gap* gap = first->next; gap != &end_;) {
            gap = std::exchange(gap->next, std::exchange(spare_, gap));
        }
        *first = {static_cast<std::int16_t>(rect.left), static_cast<std::int16_t>(rect.right), &end_};
    }
    open_rows_ = rect.bottom - rect.top;
}

[[gnu::hot]] bool Coverage::narrow(Rect& rect) const {
    const Gap* const end = first_gaps_ + rect.bottom;
    const Gap* const first = first_open_row(rect.left, rect.right, first_gaps_ + rect.top, end, 1);
    if (first == end) {
        return false;
    }
    rect.top = static_cast<std::int32_t>(first - first_gaps_);
    rect.bottom = static_cast<std::int32_t>(first_open_row(rect.left, rect.right, end - 1, first, -1) + 1 -
                                            first_gaps_);
    return true;
}

[[gnu::noinline]] Coverage::Gap* Coverage::new_gap() {
    // Several at a time, so that most splits find one spare.
    constexpr std::size_t batch = 8;
    Gap* const gaps = arena_.keep<Gap>(batch);
    for (std::size_t i = 1; gaps != nullptr && i != batch; ++i) {
        gaps[i].next = std::exchange(spare_, gaps + i);
    }
    return gaps;
}

[[gnu::always_inline]] inline void Coverage::split(Gap& gap, std::int32_t left, std::int32_t right) {
    Gap* rest = spare_;
    if (rest != nullptr) [[likely]] {
        spare_ = rest->next;
    } else if (rest = new_gap(); rest == nullptr) {
        // With no room, which the arena reports, the pixels stay open to whatever is farther.
        return;
    }
    *rest = {static_cast<std::int16_t>(right), gap.right, gap.next};
    gap.right = static_cast<std::int16_t>(left);
    gap.next = rest;
}

/// The next gap takes its place. `first` is the first of its row.
[[gnu::always_inline]] inline void Coverage::remove(Gap& gap, const Gap& first) {
    Gap* const next = gap.next;
    if (next->left != closed) {
        gap = *next;
        next->next = std::exchange(spare_, next);
    } else {
        gap.left = gap.right = closed;
        open_rows_ -= &gap == &first ? 1 : 0;
    }
}

/// For a span that ends inside the gap.
[[gnu::always_inline]] inline void Coverage::keep_right(Gap& gap, std::int32_t left, std::int32_t right) {
    if (left <= gap.left) {
        gap.left = static_cast<std::int16_t>(right);
    } else {
        split(gap, left, right);
    }
}

[[gnu::hot]] Span* Coverage::take(Rows& rows, Span* spans, const Span* limit) {
    Row* row = rows.first;
    std::int32_t y = rows.top;
    Gap* first = first_gaps_ + y;
    for (const Row* const end = rows.end; row != end; ++row, ++y, ++first) {
        const std::int32_t left = row->left >> 16;
        const std::int32_t right = row->right >> 16;
        if (left >= right) {
            continue;
        }
        for (Gap* gap = first;;) {
            const std::int32_t gap_right = gap->right;
            const std::int32_t gap_left = gap->left;
            if (gap_right <= left) {
                gap = gap->next;
                continue;
            }
            if (gap_left >= right) {
                break;
            }
            if (spans == limit) [[unlikely]] {
                rows.first = row;
                rows.top = y;
                return spans;
            }
            *spans++ = {static_cast<std::int16_t>(larger(left, gap_left)),
                        static_cast<std::int16_t>(smaller(right, gap_right)), y};
            if (right < gap_right) {
                keep_right(*gap, left, right);
                break;
            }
            if (left > gap_left) {
                gap->right = static_cast<std::int16_t>(left);
                gap = gap->next;
            } else {
                remove(*gap, *first);
            }
            if (right == gap_right) {
                break;
            }
        }
    }
    rows.first = row;
    return spans;
}

} // namespace daub::raster
