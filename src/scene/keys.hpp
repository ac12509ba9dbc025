// Sampling, in two steps so that tracks with the same times share the first.
#pragma once

#include <daub/animation.hpp>

namespace daub::scene {

/// Where a time lies among keys.
struct Place {
    std::size_t key = 0;
    Fixed share = 0; ///< Of the way to the next key; 0 where the keys hold.
};

/// part / whole, for a part that is no greater. 0 if the whole is.
Fixed fraction(std::uint32_t part, std::uint32_t whole);

/// From 0 to just under the period, which is above 0.
Fixed wrapped(Fixed seconds, Fixed period);

inline bool fits(const Keyframes& keys, Property property) {
    return !keys.times.empty() && keys.values.size() == keys.times.size() * components(property) *
                                                            values_per_key(keys.interpolation);
}

// These take keys that fit.
Place find_place(const Keyframes& keys, Fixed seconds);
void find_value(const Keyframes& keys, Property property, Place place, Value& value);

/// One key with its neighbours, round the period if there is one.
class Neighbourhood {
public:
    Neighbourhood(const Keyframes& keys, std::size_t key) : keys_{keys}, key_{key} {}

    [[nodiscard]] std::size_t before() const { return key_ != 0 ? key_ - 1 : last(); }
    [[nodiscard]] std::size_t after() const { return key_ != last() ? key_ + 1 : 0; }

    /// In steps of time.
    [[nodiscard]] std::uint32_t span_after() const {
        return static_cast<std::uint32_t>(
            (keys_.times[after()] - keys_.times[key_] + (key_ == last() ? keys_.period : 0)).raw);
    }

    /// The share of the change between its neighbours that a spline's tangent has, over the span on one side.
    [[nodiscard]] Fixed pace(bool leaving) const {
        if (keys_.period <= 0 && (key_ == 0 || key_ == last())) {
            return 0;
        }
        const std::uint32_t span_before = Neighbourhood{keys_, before()}.span_after();
        return fraction(leaving ? span_after() : span_before, span_before + span_after());
    }

private:
    [[nodiscard]] std::size_t last() const { return keys_.times.size() - 1; }

    const Keyframes& keys_;
    std::size_t key_;
};

} // namespace daub::scene
