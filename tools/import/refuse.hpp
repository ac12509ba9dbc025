// How importers give up.
#pragma once

#include "import/limits.hpp"

#include <cmath>
#include <cstdint>
#include <sstream>
#include <stdexcept>

namespace daub::import {

template <typename... Parts>
std::string join(const Parts&... parts) {
    std::ostringstream text;
    (text << ... << parts);
    return text.str();
}

/// Throws the parts, joined.
template <typename... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
    throw std::runtime_error{join(parts...)};
}

/// False for NaN too.
inline bool in_range(double number) {
    return std::abs(number) <= max_magnitude;
}

/// A running total with a limit.
class Budget {
public:
    /// `unit` names what is counted: "keys".
    Budget(std::uint64_t limit, const char* unit) : limit_{limit}, left_{limit}, unit_{unit} {}

    void spend(std::uint64_t amount) {
        if (amount > left_) {
            refuse("the file passes the limit of ", limit_, " ", unit_);
        }
        left_ -= amount;
    }

private:
    std::uint64_t limit_;
    std::uint64_t left_;
    const char* unit_;
};

} // namespace daub::import
