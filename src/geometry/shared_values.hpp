#pragma once

#include <daub/mesh.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace daub::geometry {

/// Keeps each different value once, and finds it again through a hash table with linear probing.
template <class Value>
class SharedValues {
public:
    /// A slot is 0 if it is free, and otherwise one more than its value's index.
    SharedValues(std::span<Value> values, std::span<std::uint16_t> slots, std::size_t& count)
        : values_{values}, slots_{slots}, count_{count} {}

    /// Nothing if the value is new and there is no room for it.
    std::optional<std::uint16_t> index_of(const Value& value) {
        if (slots_.empty()) {
            return std::nullopt;
        }
        std::uint16_t& slot = slot_of(value);
        if (slot == 0) {
            // One slot stays free, so that every search ends.
            if (count_ == std::min({values_.size(), slots_.size() - 1, std::size_t{UINT16_MAX}})) {
                return std::nullopt;
            }
            values_[count_++] = value;
            slot = static_cast<std::uint16_t>(count_);
        }
        return static_cast<std::uint16_t>(slot - 1);
    }

    /// Forgets the latest values. Taken in reverse, none lies on the way to one that stays.
    void shrink_to(std::size_t count) {
        for (; count_ > count; --count_) {
            slot_of(values_[count_ - 1]) = 0;
        }
    }

private:
    using Words = std::array<std::uint32_t, sizeof(Value) / 4>;

    std::uint16_t& slot_of(const Value& value) {
        const auto words = std::bit_cast<Words>(value);
        std::uint32_t hash = 0;
        for (const std::uint32_t word : words) {
            hash = (hash ^ word) * 0x9E3779B1U;
            hash ^= hash >> 15;
        }
        auto at = static_cast<std::size_t>(std::uint64_t{hash * 0x9E3779B1U} * slots_.size() >> 32);
        while (slots_[at] != 0 && std::bit_cast<Words>(values_[slots_[at] - 1U]) != words) {
            at = at + 1 < slots_.size() ? at + 1 : 0;
        }
        return slots_[at];
    }

    std::span<Value> values_;
    std::span<std::uint16_t> slots_;
    std::size_t& count_;
};

} // namespace daub::geometry
