#include "geometry/mesh_parts.hpp"

#include "math/root.hpp"

namespace daub::geometry {

SmallNormal small_normal(const Longs& direction) {
    const auto component = [](std::int32_t q30) {
        return static_cast<std::int8_t>(((q30 >> 8) * 127 + (1 << 21)) >> 22);
    };
    const Ints own = unit(direction);
    return {component(own.x), component(own.y), component(own.z)};
}

Normal face_normal(const Ints& unit_normal) {
    const auto component = [](std::int32_t q30) {
        return static_cast<std::int16_t>((long_product(q30, 32767) + (1 << 29)) >> 30);
    };
    return {component(unit_normal.x), component(unit_normal.y), component(unit_normal.z)};
}

Normal face_normal(const Vec3& a, const Vec3& b, const Vec3& c) {
    const auto from_first = [&](const Vec3& to) { return with_bits(widen(raw(to)) - widen(raw(a)), 29); };
    return face_normal(unit(cross(from_first(b), from_first(c))));
}

void measure(std::span<const Vec3> positions, Mesh& mesh) {
    for (Fixed Vec3::*const axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const auto [low, high] = std::ranges::minmax(positions, {}, axis);
        const std::int64_t centre = (std::int64_t{(low.*axis).raw} + (high.*axis).raw) >> 1;
        mesh.bounds.centre.*axis = detail::saturate(centre);
        mesh.bounds.half.*axis = detail::saturate((high.*axis).raw - centre);
    }
    std::uint64_t farthest = 0;
    for (const Vec3& position : positions) {
        const Vec3 v = position - mesh.bounds.centre;
        farthest = std::max(farthest, detail::product(v.x, v.x) + detail::product(v.y, v.y) +
                                          detail::product(v.z, v.z));
    }
    mesh.radius = detail::saturate(std::int64_t{math::nearest_root(farthest)} + 1);
}

void count_material(const Material& material, Mesh& mesh) {
    mesh.has_opaque_faces = mesh.has_opaque_faces || !material.finish.is_see_through();
    if (material.texture == no_texture) {
        mesh.effects |= effects_of(material, nullptr);
        return;
    }
    const Texture texture = mesh.textures[material.texture];
    mesh.effects |= effects_of(material, &texture.shape, texture.alphas != nullptr);
    mesh.encodings |= static_cast<std::uint8_t>(1U << static_cast<int>(texture.shape.encoding));
}

} // namespace daub::geometry
