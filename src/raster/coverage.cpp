#include "raster/coverage.hpp"

namespace daub::raster {

Coverage::Coverage(Gap* first_gaps, std::int32_t height, Arena& arena)
    : first_gaps_{first_gaps}, arena_{arena} {
    std::fill_n(first_gaps, height, Gap{closed, closed, nullptr});
}

void Coverage::open(const Rect& rect) {
    for (Gap* first = first_gaps_ + rect.top; first != first_gaps_ + rect.bottom; ++first) {
        for (Gap* gap = first->next; gap != nullptr;) {
            Gap* const next = gap->next;
            gap->next = spare_;
            spare_ = gap;
            gap = next;
        }
        *first = {static_cast<std::int16_t>(rect.left), static_cast<std::int16_t>(rect.right), nullptr};
    }
    open_pixels_ = (rect.right - rect.left) * (rect.bottom - rect.top);
}

bool Coverage::hides(const Rect& rect) const {
    for (const Gap* first = first_gaps_ + rect.top; first != first_gaps_ + rect.bottom; ++first) {
        for (const Gap* gap = first; gap != nullptr && gap->left < rect.right; gap = gap->next) {
            if (gap->right > rect.left) {
                return false;
            }
        }
    }
    return true;
}

[[gnu::noinline]] void Coverage::split(Gap& gap, std::int32_t left, std::int32_t right) {
    Gap* rest = spare_;
    if (rest != nullptr) {
        spare_ = rest->next;
    } else if (rest = arena_.keep<Gap>(1); rest == nullptr) {
        // The arena reports the shortage. The pixels stay open, so something farther may paint over them.
        open_pixels_ += right - left;
        return;
    }
    *rest = {static_cast<std::int16_t>(right), gap.right, gap.next};
    gap.right = static_cast<std::int16_t>(left);
    gap.next = rest;
}

Span* Coverage::take(const Row* rows, std::int32_t& y, std::int32_t bottom, Span* spans, const Span* limit) {
    std::int32_t taken = 0;
    std::int32_t row = y;
    for (; row < bottom; ++row) {
        std::int32_t left = rows[row].left >> 16;
        const std::int32_t right = rows[row].right >> 16;
        Gap* gap = &first_gaps_[row];
        while (gap != nullptr) {
            const std::int32_t gap_left = gap->left;
            const std::int32_t gap_right = gap->right;
            if (right <= gap_left) {
                break;
            }
            if (left >= gap_right) {
                gap = gap->next;
                continue;
            }
            if (left >= right) {
                break;
            }
            if (spans == limit) [[unlikely]] {
                y = row;
                open_pixels_ -= taken;
                return spans;
            }
            const std::int32_t from = std::max(left, gap_left);
            const std::int32_t to = std::min(right, gap_right);
            *spans++ = {static_cast<std::int16_t>(from), static_cast<std::int16_t>(to), row};
            taken += to - from;
            if (right < gap_right) {
                if (left <= gap_left) {
                    gap->left = static_cast<std::int16_t>(right);
                } else {
                    split(*gap, left, right);
                }
                break;
            }
            if (left > gap_left) {
                gap->right = static_cast<std::int16_t>(left);
                gap = gap->next;
            } else if (Gap* const next = gap->next; next != nullptr) {
                *gap = *next;
                next->next = spare_;
                spare_ = next;
            } else {
                gap->left = closed;
                break;
            }
        }
    }
    y = row;
    open_pixels_ -= taken;
    return spans;
}

} // namespace daub::raster
