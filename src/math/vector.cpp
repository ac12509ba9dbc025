#include "math/q30.hpp"
#include "math/root.hpp"

#include <daub/vector.hpp>

namespace daub {

Fixed length(const Vec3& v) {
    using detail::product;
    return detail::saturate(math::nearest_root(product(v.x, v.x) + product(v.y, v.y) + product(v.z, v.z)));
}

Fixed length(Vec2 v) {
    return length(Vec3{v.x, v.y, 0});
}

Vec3 normalized(const Vec3& v) {
    const auto [x, y, z] = math::unit_q30<3>({v.x.raw, v.y.raw, v.z.raw});
    return {math::from_q30(x), math::from_q30(y), math::from_q30(z)};
}

Vec2 normalized(Vec2 v) {
    const Vec3 unit = normalized(Vec3{v.x, v.y, 0});
    return {unit.x, unit.y};
}

} // namespace daub
