// The inner control points of a spherical spline, as M3G defines them.
#include "scene/keys.hpp"
#include <daub/quaternion.hpp>

#include <algorithm>

namespace daub {
namespace {

/// The logarithm of the turn that leads from one rotation to the other.
Vec3 log_between(const Quaternion& from, const Quaternion& to) {
    const Quaternion turn = conjugate(from) * to;
    const Vec3 axis{turn.x, turn.y, turn.z};
    return normalized(axis) * atan2(length(axis), turn.w).to_radians();
}

Quaternion times_exp(const Quaternion& rotation, const Vec3& logarithm) {
    const Angle angle = Angle::radians(length(logarithm));
    const Vec3 axis = normalized(logarithm) * sin(angle);
    return normalized(rotation * Quaternion{axis.x, axis.y, axis.z, cos(angle)});
}

} // namespace

bool make_squad_values(const Keyframes& rotations, std::span<Fixed> values) {
    const std::size_t count = rotations.times.size();
    if (rotations.values.size() != 4 * count || values.size() != 12 * count) {
        return false;
    }
    const auto at = [&](std::size_t key) {
        const Fixed* const v = &rotations.values[4 * key];
        return Quaternion{v[0], v[1], v[2], v[3]};
    };
    auto out = values.begin();
    for (std::size_t key = 0; key < count; ++key) {
        const scene::Neighbourhood around{rotations, key};
        const Quaternion here = at(key);
        const Vec3 previous = log_between(at(around.before()), here);
        const Vec3 next = log_between(here, at(around.after()));
        const Vec3 both = previous + next;
        for (const Quaternion& q : {times_exp(here, (previous - both * around.pace(false)) * 0.5_fx), here,
                                    times_exp(here, (both * around.pace(true) - next) * 0.5_fx)}) {
            out = std::ranges::copy(Value{q.x, q.y, q.z, q.w}, out).out;
        }
    }
    return true;
}

} // namespace daub
