#pragma once

// Interchange with libfixmath, for games that use it. Only its header is needed, and the conversions
// compile to nothing. A fix16_t is a plain integer, so `Fixed{value}` would take it for a whole number.

#include <daub/fixed.hpp>

#if __has_include(<libfixmath/fix16.h>)
#include <libfixmath/fix16.h>
#else
#include <fix16.h>
#endif

namespace daub {

static_assert(sizeof(Fixed) == sizeof(fix16_t) && Fixed{1}.raw == F16(1));

constexpr Fixed from_fix16(fix16_t value) {
    return Fixed::from_raw(value);
}

constexpr fix16_t to_fix16(Fixed value) {
    return value.raw;
}

} // namespace daub
