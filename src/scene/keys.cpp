#include "scene/keys.hpp"

#include "math/reciprocal.hpp"
#include "scene/rotation.hpp"

#include <algorithm>

namespace daub {
namespace scene {
namespace {

Quaternion quaternion_at(const Fixed* v) {
    return {v[0], v[1], v[2], v[3]};
}

Value value_of(const Quaternion& q) {
    return {q.x, q.y, q.z, q.w};
}

/// Hermite's curve, with the tangents of a spline or those that the keys hold.
[[gnu::noinline]] Value curve(const Keyframes& keys, std::size_t count, Place place) {
    const Neighbourhood from{keys, place.key};
    const Neighbourhood to{keys, from.after()};
    const bool stored = keys.interpolation == Interpolation::cubic;
    const auto at = [&](std::size_t key) { return &keys.values[(stored ? 3 * key + 1 : key) * count]; };
    const Fixed* const start = at(place.key);
    const Fixed* const end = at(from.after());
    const Fixed span = Fixed::from_raw(static_cast<std::int32_t>(from.span_after()));
    const Fixed out_factor = stored ? span : from.pace(true);
    const Fixed in_factor = stored ? span : to.pace(false);

    const Fixed s = place.share;
    const Fixed bulge = s * (1 - s);
    Value value{};
    for (std::size_t i = 0; i < count; ++i) {
        const Fixed change = end[i] - start[i];
        const Fixed leaving = (stored ? start[count + i] : end[i] - at(from.before())[i]) * out_factor;
        const Fixed arriving = (stored ? (end - count)[i] : at(to.after())[i] - start[i]) * in_factor;
        value[i] = lerp(start[i], end[i], s) + lerp(leaving - change, change - arriving, s) * bulge;
    }
    return value;
}

[[gnu::noinline]] Quaternion squad(const Fixed* from, const Fixed* to, Fixed share) {
    return great_arc(great_arc(quaternion_at(from), quaternion_at(to), share),
                     great_arc(quaternion_at(from + 4), quaternion_at(to - 4), share),
                     2 * share * (1 - share));
}

/// All but turning evenly.
[[gnu::noinline]] Value any_value(const Keyframes& keys, Property property, Place place) {
    using enum Interpolation;
    const std::size_t count = components(property);
    const bool triples = values_per_key(keys.interpolation) != 1;
    const auto at = [&](std::size_t key) { return &keys.values[(triples ? 3 * key + 1 : key) * count]; };
    const Fixed* const from = at(place.key);
    const Fixed* const to = at(Neighbourhood{keys, place.key}.after());
    const bool turns = property == Property::rotation;
    const bool holds = place.share == 0 || keys.interpolation == step;
    if (!holds && (keys.interpolation == spline || keys.interpolation == cubic)) {
        const Value value = curve(keys, count, place);
        return turns ? value_of(normalized(quaternion_at(value.data()))) : value;
    }
    if (!holds && turns) {
        return value_of(scene::squad(from, to, place.share));
    }
    Value value{};
    for (std::size_t i = 0; i < count; ++i) {
        value[i] = holds ? from[i] : lerp(from[i], to[i], place.share);
    }
    return value;
}

} // namespace

Fixed fraction(std::uint32_t part, std::uint32_t whole) {
    if (part >= whole) {
        return whole != 0 ? 1 : 0;
    }
    const int zeros = leading_zeros(whole);
    const std::int32_t share =
        multiply_high(static_cast<std::int32_t>(part << zeros >> 1), fine_reciprocal(whole << zeros));
    return Fixed::from_raw((share + (1 << 11)) >> 12);
}

Fixed wrapped(Fixed seconds, Fixed period) {
    if (seconds >= 0 && seconds < period) {
        return seconds;
    }
    const std::int32_t remainder = seconds.raw % period.raw;
    return Fixed::from_raw(remainder < 0 ? remainder + period.raw : remainder);
}

Place find_place(const Keyframes& keys, Fixed seconds) {
    const bool loops = keys.period > 0;
    const Fixed now = loops ? wrapped(seconds, keys.period) : seconds;
    const auto next =
        static_cast<std::size_t>(std::ranges::upper_bound(keys.times, now) - keys.times.begin());
    if (!loops && (next == 0 || next == keys.times.size())) {
        return {next == 0 ? 0 : next - 1};
    }
    const std::size_t key = (next == 0 ? keys.times.size() : next) - 1;
    const Fixed elapsed = now - keys.times[key] + (next == 0 ? keys.period : 0);
    return {key, fraction(static_cast<std::uint32_t>(elapsed.raw), Neighbourhood{keys, key}.span_after())};
}

void find_value(const Keyframes& keys, Property property, Place place, Value& value) {
    using enum Interpolation;
    if (property != Property::rotation || place.share == 0 ||
        (keys.interpolation != linear && keys.interpolation != slerp)) {
        value = any_value(keys, property, place);
        return;
    }
    // Most of a skeleton's tracks are of this kind.
    const Quaternion from = quaternion_at(&keys.values[4 * place.key]);
    const Quaternion to = quaternion_at(&keys.values[4 * Neighbourhood{keys, place.key}.after()]);
    value = value_of(keys.interpolation == linear ? short_arc(from, to, place.share)
                                                  : great_arc(from, to, place.share));
}

} // namespace scene

std::optional<Value> sample(const Keyframes& keys, Property property, Fixed seconds) {
    if (!scene::fits(keys, property)) {
        return std::nullopt;
    }
    Value value{};
    scene::find_value(keys, property, scene::find_place(keys, seconds), value);
    return value;
}

} // namespace daub
