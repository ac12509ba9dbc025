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

[[gnu::hot]] bool Coverage::hides(const Rect& rect) const {
    const std::int32_t left = rect.left;
    const std::int32_t right = rect.right;
    const Gap* const last = first_gaps_ + rect.bottom;
    for (const Gap* first = first_gaps_ + rect.top; first != last; ++first) {
        const Gap* gap = first;
        while (gap->right <= left) {
            gap = gap->next;
        }
        if (gap->left < right) {
            return false;
        }
    }
    return true;
}

[[gnu::noinline]] Coverage::Gap* Coverage::new_gap() {
    return spare_ != nullptr ? std::exchange(spare_, spare_->next) : arena_.keep<Gap>(1);
}

[[gnu::always_inline]] inline bool Coverage::take_row(std::int32_t y, std::int32_t left, std::int32_t right,
                                                      Span*& spans, const Span* limit) {
    Gap* gap = first_gaps_ + y;
    while (gap->right <= left) {
        gap = gap->next;
    }
    for (std::int32_t gap_left = gap->left; gap_left < right; gap_left = gap->left) {
        if (spans == limit) [[unlikely]] {
            return false;
        }
        const std::int32_t gap_right = gap->right;
        *spans++ = {static_cast<std::int16_t>(larger(left, gap_left)),
                    static_cast<std::int16_t>(smaller(right, gap_right)), y};
        if (right < gap_right) {
            if (left <= gap_left) {
                gap->left = static_cast<std::int16_t>(right);
            } else if (Gap* const rest = new_gap(); rest != nullptr) {
                // With no room, which the arena reports, the pixels stay open to whatever is farther.
                *rest = {static_cast<std::int16_t>(right), gap->right, gap->next};
                gap->right = static_cast<std::int16_t>(left);
                gap->next = rest;
            }
            break;
        }
        Gap* const next = gap->next;
        if (left > gap_left) {
            gap->right = static_cast<std::int16_t>(left);
            gap = next;
            continue;
        }
        if (next == &end_) {
            gap->left = gap->right = closed;
        } else {
            *gap = *next;
            next->next = std::exchange(spare_, next);
        }
        open_rows_ -= first_gaps_[y].left == closed ? 1 : 0;
    }
    return true;
}

[[gnu::hot]] Span* Coverage::take(Shape& shape, Span* spans, const Span* limit) {
    std::int32_t y = shape.top;
    for (; shape.first != shape.last; ++shape.first) {
        Trapezoid& part = *shape.first;
        std::int32_t left = part.left;
        std::int32_t right = part.right;
        const std::int32_t bottom = y + part.rows;
        do {
            if (left >> 16 < right >> 16 && !take_row(y, left >> 16, right >> 16, spans, limit))
                [[unlikely]] {
                part = {left, part.left_step, right, part.right_step, bottom - y};
                shape.top = y;
                return spans;
            }
            left += part.left_step;
            right += part.right_step;
        } while (++y != bottom);
    }
    return spans;
}

} // namespace daub::raster
