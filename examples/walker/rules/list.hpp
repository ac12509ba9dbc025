#pragma once

#include <array>
#include <cstddef>

namespace walker {

/// A vector with its room inside it.
template <class Item, std::size_t Capacity>
class List {
public:
    /// False, with nothing added, if it is full.
    bool add(const Item& item) {
        if (size_ == Capacity) {
            return false;
        }
        items_[size_++] = item;
        return true;
    }

    void cut_at(const Item* new_end) { size_ = static_cast<std::size_t>(new_end - begin()); }
    void clear() { size_ = 0; }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }

    Item& operator[](std::size_t index) { return items_[index]; }
    const Item& operator[](std::size_t index) const { return items_[index]; }
    Item& back() { return items_[size_ - 1]; }

    Item* begin() { return items_.data(); }
    Item* end() { return begin() + size_; }
    [[nodiscard]] const Item* begin() const { return items_.data(); }
    [[nodiscard]] const Item* end() const { return begin() + size_; }

private:
    std::size_t size_ = 0;
    std::array<Item, Capacity> items_;
};

} // namespace walker
