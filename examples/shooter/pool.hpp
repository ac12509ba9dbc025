#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace shooter {

/// A list with fixed room. Its size bounds what a frame can cost.
template <class Item, std::size_t Room>
class Pool {
public:
    static constexpr std::size_t room = Room;

    /// Does nothing if it is full.
    void add(const Item& item) {
        if (!full()) {
            items_[size_++] = item;
        }
    }

    /// Asks each item once, in order. Unlike std::remove_if, it lets `condition` change the item.
    template <class Condition>
    void remove_if(Condition condition) {
        std::size_t kept = 0;
        for (Item& item : *this) {
            if (!condition(item)) {
                items_[kept++] = item;
            }
        }
        size_ = kept;
    }

    /// By insertion, which keeps equal items in order on every processor.
    template <class Before>
    void sort(Before before) {
        for (Item* next = begin(); next != end(); ++next) {
            std::rotate(std::upper_bound(begin(), next, *next, before), next, next + 1);
        }
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool full() const { return size_ == Room; }

    Item* begin() { return items_.data(); }
    Item* end() { return begin() + size_; }
    [[nodiscard]] const Item* begin() const { return items_.data(); }
    [[nodiscard]] const Item* end() const { return begin() + size_; }

private:
    std::array<Item, Room> items_{};
    std::size_t size_ = 0;
};

} // namespace shooter
