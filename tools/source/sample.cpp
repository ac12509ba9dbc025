#include "source/sample.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace daub::source {
namespace {

constexpr glm::dvec4 no_turn{0, 0, 0, 1};

glm::dquat to_quaternion(const glm::dvec4& value) {
    return {value.w, value.x, value.y, value.z};
}

glm::dvec4 to_value(const glm::dquat& turn) {
    return {turn.x, turn.y, turn.z, turn.w};
}

// Neither end is negated. Between equal or opposite ends, which are one rotation, any great circle would do.
glm::dvec4 great_arc(const glm::dvec4& from, const glm::dvec4& to, double share) {
    const double angle = std::acos(std::clamp(glm::dot(from, to), -1.0, 1.0));
    if (std::sin(angle) < 1e-6) {
        return angle < 1 ? glm::mix(from, to, share) : from;
    }
    return (from * std::sin((1 - share) * angle) + to * std::sin(share * angle)) / std::sin(angle);
}

// The logarithm of the turn that leads from one rotation to the other.
glm::dvec3 log_between(const glm::dvec4& from, const glm::dvec4& to) {
    const glm::dvec4 turn = to_value(glm::conjugate(to_quaternion(from)) * to_quaternion(to));
    const double sine = glm::length(glm::dvec3{turn});
    return sine < 1e-9 ? glm::dvec3{0} : glm::dvec3{turn} * (std::atan2(sine, turn.w) / sine);
}

glm::dvec4 times_exp(const glm::dvec4& rotation, const glm::dvec3& logarithm) {
    const double angle = glm::length(logarithm);
    const glm::dvec3 axis = angle < 1e-9 ? logarithm : logarithm * (std::sin(angle) / angle);
    return to_value(to_quaternion(rotation) * glm::dquat{std::cos(angle), axis});
}

glm::dvec4 hermite(const Key& from, const Key& to, double share) {
    const double rest = 1 - share;
    const double span = to.seconds - from.seconds;
    return rest * rest * ((1 + 2 * share) * from.value + share * span * from.slope_out) +
           share * share * ((1 + 2 * rest) * to.value - rest * span * to.slope_in);
}

// A track's keys, continued for ever in both directions: round its period, or else by repeating its ends.
class Keys {
public:
    explicit Keys(const Track& track) : track_{track}, count_{std::ssize(track.keys)} {}

    Key operator[](std::ptrdiff_t place) const {
        if (!track_.period) {
            return track_.keys[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(place, 0, count_ - 1))];
        }
        const std::ptrdiff_t within = (place % count_ + count_) % count_;
        const std::ptrdiff_t laps = (place - within) / count_;
        Key key = track_.keys[static_cast<std::size_t>(within)];
        key.seconds += static_cast<double>(laps) * *track_.period;
        return key;
    }

    [[nodiscard]] Key with_spline_slopes(std::ptrdiff_t place) const {
        Key key = (*this)[place];
        key.slope_in = key.slope_out = ((*this)[place + 1].value - (*this)[place - 1].value) * pace(place);
        return key;
    }

    // The inner control point of key `place`, for the span of `span` seconds after it (side 1) or before
    // (-1).
    [[nodiscard]] glm::dvec4 squad_control(std::ptrdiff_t place, int side, double span) const {
        const glm::dvec4 here = (*this)[place].value;
        const glm::dvec3 next = log_between(here, (*this)[place + 1].value);
        const glm::dvec3 previous = log_between((*this)[place - 1].value, here);
        const glm::dvec3 tangent = (next + previous) * span * pace(place);
        return times_exp(here, (side > 0 ? tangent - next : previous - tangent) / 2.0);
    }

private:
    // One over the time between a key's neighbours, or 0 where the curve comes to rest.
    [[nodiscard]] double pace(std::ptrdiff_t place) const {
        const double span = (*this)[place + 1].seconds - (*this)[place - 1].seconds;
        const bool at_end = !track_.period && (place <= 0 || place >= count_ - 1);
        return at_end || span <= 0 ? 0 : 1 / span;
    }

    const Track& track_;
    std::ptrdiff_t count_;
};

glm::dvec4 straight(const glm::dvec4& from, const glm::dvec4& to, double share, bool turns) {
    return turns ? great_arc(from, glm::dot(from, to) < 0 ? -to : to, share) : glm::mix(from, to, share);
}

glm::dvec4 interpolate(const Track& track, std::ptrdiff_t place, double seconds) {
    const Keys keys{track};
    const Key from = keys[place];
    const Key to = keys[place + 1];
    const double span = to.seconds - from.seconds;
    if (span <= 0) {
        return from.value;
    }
    const double share = std::clamp((seconds - from.seconds) / span, 0.0, 1.0);
    switch (track.interpolation) {
    case Interpolation::step:
        break;
    case Interpolation::linear:
        return straight(from.value, to.value, share, track.property == Property::rotation);
    case Interpolation::spline:
        return hermite(keys.with_spline_slopes(place), keys.with_spline_slopes(place + 1), share);
    case Interpolation::slerp:
        return great_arc(from.value, to.value, share);
    case Interpolation::squad:
        return great_arc(
            great_arc(from.value, to.value, share),
            great_arc(keys.squad_control(place, 1, span), keys.squad_control(place + 1, -1, span), share),
            2 * share * (1 - share));
    case Interpolation::cubic:
        return hermite(from, to, share);
    }
    return from.value;
}

} // namespace

glm::dvec4 sample(const Track& track, double seconds) {
    if (track.period) {
        seconds -= std::floor(seconds / *track.period) * *track.period;
    }
    // Files store times as floats. Compared as doubles, 0.1 s would fall just short of the key at 0.1f.
    const auto next =
        std::ranges::upper_bound(track.keys, static_cast<float>(seconds), {},
                                 [](const Key& key) { return static_cast<float>(key.seconds); });
    const glm::dvec4 value = interpolate(track, next - track.keys.begin() - 1, seconds);
    if (track.property != Property::rotation) {
        return value;
    }
    return glm::length(value) > 1e-9 ? glm::normalize(value) : no_turn;
}

double duration(const Clip& clip) {
    double end = 0;
    for (const Track& track : clip.tracks) {
        end = std::max(end, track.period.value_or(track.keys.back().seconds));
    }
    return clip.length.value_or(end);
}

std::vector<Key> fit_lines(const std::function<glm::dvec4(double)>& curve, std::span<const double> times,
                           bool turns, double tolerance) {
    constexpr int most_halvings = 6;
    const auto fits = [&](const Key& from, const Key& to) {
        // No two probes are a simple fraction apart, so whole turns cannot hide between them.
        return std::ranges::all_of(std::array{0.21, 0.5, 0.83}, [&](double share) {
            const glm::dvec4 line = straight(from.value, to.value, share, turns);
            const glm::dvec4 wanted = curve(glm::mix(from.seconds, to.seconds, share));
            return glm::distance(turns && glm::dot(line, wanted) < 0 ? -line : line, wanted) <= tolerance;
        });
    };
    std::vector<Key> keys;
    for (const double end : times) {
        // The keys still to be reached, nearest last, each with the halvings that led to its span.
        std::vector<std::pair<Key, int>> ahead{{{end, curve(end)}, 0}};
        while (!ahead.empty()) {
            const Key next = ahead.back().first;
            if (keys.empty() || ahead.back().second == most_halvings || fits(keys.back(), next)) {
                keys.push_back(next);
                ahead.pop_back();
            } else {
                const double middle = (keys.back().seconds + next.seconds) / 2;
                const int halvings = ++ahead.back().second;
                ahead.emplace_back(Key{middle, curve(middle)}, halvings);
            }
        }
    }
    return keys;
}

} // namespace daub::source
