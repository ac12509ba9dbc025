// Skinning and morphing. Vertices are posed along the world's axes, so that no transform has to be inverted.
#include "math/q30.hpp"
#include "math/reciprocal.hpp"
#include "scene/inside.hpp"

#include <array>
#include <bit>

namespace daub {
namespace {

using scene::Inside;

/// Three bytes of a PositionNormal or, until a blended vertex is finished, the sum x + y 2^11 + z 2^22.
using PackedNormal [[gnu::may_alias]] = std::uint32_t;

static_assert(std::endian::native == std::endian::little && sizeof(PositionNormal) == sizeof(std::uint32_t));

/// What one run's influences are multiplied by, row by row.
struct RunMap {
    std::array<std::int32_t, 12> position; ///< Of x, y, z and the weight.
    std::array<std::int32_t, 9> normal;    ///< To 127 x 2^normal_bits.
};

static_assert(sizeof(RunMap) == 21 * sizeof(std::int32_t));

/// Takes one influence through a map: first its position, and then its normal.
class Term {
public:
    Term(const RunMap& map, const Influence& influence)
        : row_{reinterpret_cast<const std::int32_t*>(&map)}, words_{
                                                                 reinterpret_cast<const Word*>(&influence)} {}

    [[gnu::always_inline]] void add_to(const Vec3& sum, Vec3& result) {
        const std::uint32_t low = words_[0];
        const std::uint32_t high = words_[1];
        const std::int32_t x = isa::add_word_halves<4>(row_, low, high, sum.x.raw);
        const std::int32_t y = isa::add_word_halves<4>(row_, low, high, sum.y.raw);
        const std::int32_t z = isa::add_word_halves<4>(row_, low, high, sum.z.raw);
        result = {Fixed::from_raw(x), Fixed::from_raw(y), Fixed::from_raw(z)};
    }

    /// x + y 2^Bits + z 2^(2 Bits), each rounded after `bias` has been added to it.
    template <int Bits>
    [[gnu::always_inline]] std::uint32_t normal(std::int32_t bias) {
        const std::uint32_t low = words_[2];
        const std::uint32_t high = words_[3];
        const std::int32_t start = (2 * bias + 1) << (Influence::normal_bits - 1);
        const std::int32_t x = isa::add_word_halves<3>(row_, low, high, start) >> Influence::normal_bits;
        const std::int32_t y = isa::add_word_halves<3>(row_, low, high, start) >> Influence::normal_bits;
        const std::int32_t z = isa::add_word_halves<3>(row_, low, high, start) >> Influence::normal_bits;
        return static_cast<std::uint32_t>(x + (y << Bits) + (z << 2 * Bits));
    }

private:
    using Word [[gnu::may_alias]] = std::uint32_t;

    const std::int32_t* row_;
    const Word* words_;
};

/// 126.4 x 2^8 / the root of the middle of each 128th from 1/4 to 1, so that no component passes 127.
constexpr auto unit_factors = [] {
    std::array<std::uint16_t, 96> factors{};
    std::uint64_t factor = 65535;
    for (std::size_t i = 0; i < factors.size(); ++i) {
        while (factor * factor * (2 * i + 65) > std::uint64_t{32358} * 32358 * 256) {
            factor -= 8;
        }
        factors[i] = static_cast<std::uint16_t>(factor);
    }
    return factors;
}();

[[gnu::always_inline]] inline std::uint32_t bytes_of(std::int32_t x, std::int32_t y, std::int32_t z) {
    return static_cast<std::uint32_t>((x & 0xFF) | (y & 0xFF) << 8 | (z & 0xFF) << 16);
}

/// Within 1% of unit length. Components have up to 11 bits.
[[gnu::always_inline]] inline std::uint32_t unit_bytes(std::int32_t x, std::int32_t y, std::int32_t z) {
    const auto square = static_cast<std::uint32_t>(x * x + y * y + z * z) | 1U;
    const int half_zeros = leading_zeros(square) >> 1;
    const std::int32_t factor = unit_factors[(square << 2 * half_zeros >> 25) - 32] << half_zeros >> 8;
    return bytes_of((x * factor + 0x8000) >> 16, (y * factor + 0x8000) >> 16, (z * factor + 0x8000) >> 16);
}

/// Axes that turn normals. Even ones have unit length. Uneven ones lengthen nothing, and shorten by the root
/// of 3 on the whole.
[[gnu::noinline]] Transform normal_axes(const Node& bone, bool& uneven) {
    const Transform& world = bone.world();
    const Fixed largest =
        std::max({scene::largest_magnitude(world.x_axis), scene::largest_magnitude(world.y_axis),
                  scene::largest_magnitude(world.z_axis)});
    const int zeros = leading_zeros(static_cast<std::uint32_t>(largest.raw) | 1U);
    const auto near_one = [&](const Vec3& v) {
        const auto fit = [&](Fixed value) { return Fixed::from_raw(value.raw << (zeros - 1) >> 14); };
        return Vec3{fit(v.x), fit(v.y), fit(v.z)};
    };
    const Vec3 x = near_one(world.x_axis);
    const Vec3 y = near_one(world.y_axis);
    const Vec3 z = near_one(world.z_axis);
    const Fixed square = dot(x, x);
    uneven = std::max(scene::largest_magnitude({dot(x, y), dot(y, z), dot(z, x)}),
                      scene::largest_magnitude({dot(y, y) - square, dot(z, z) - square, 0}))
                 .raw > square.raw >>
             8;
    // An even scale turns normals as it does positions.
    const Transform axes = uneven ? Transform{cross(y, z), cross(z, x), cross(x, y)} : Transform{x, y, z};
    const Fixed total =
        uneven ? dot(axes.x_axis, axes.x_axis) + dot(axes.y_axis, axes.y_axis) + dot(axes.z_axis, axes.z_axis)
               : square;
    const auto bits = static_cast<std::uint32_t>(total.raw) | 1U;
    const int half_zeros = leading_zeros(bits) >> 1;
    Fixed factor = Fixed::from_raw(
        static_cast<std::int32_t>(math::inverse_root(bits << 2 * half_zeros) >> (22 - half_zeros)));
    if (uneven && Inside::is_mirrored(bone)) {
        factor = -factor;
    }
    return {axes.x_axis * factor, axes.y_axis * factor, axes.z_axis * factor};
}

[[gnu::noinline]] void apply_weight(std::span<std::int32_t> factors, Fixed weight) {
    for (std::int32_t& factor : factors) {
        factor = (Fixed::from_raw(factor) * weight).raw;
    }
}

[[gnu::always_inline]] inline void map_normals(const Transform& axes, RunMap& map) {
    const auto& [x, y, z, origin] = axes;
    const auto level = [](Fixed value) { return value.raw * 127; };
    map.normal = {level(x.x), level(y.x), level(z.x), level(x.y), level(y.y),
                  level(z.y), level(x.z), level(y.z), level(z.z)};
}

/// Says whether normals come out short, and not all of one length.
bool map_run(const Node& bone, int shift, Fixed weight, const Transform& to_world, RunMap& map) {
    const auto& [x, y, z, own_origin] = bone.world();
    const Vec3 origin = own_origin - to_world.origin;
    const auto wide = [shift](Fixed value) { return value.raw << shift; };
    constexpr std::int32_t per_weight = 65536 / Influence::whole_weight;
    map.position = {wide(x.x), wide(y.x), wide(z.x), origin.x.raw * per_weight,
                    wide(x.y), wide(y.y), wide(z.y), origin.y.raw * per_weight,
                    wide(x.z), wide(y.z), wide(z.z), origin.z.raw * per_weight};
    bool uneven = false;
    map_normals(bone.world(), map);
    if (Inside::is_scaled(bone)) [[unlikely]] {
        map_normals(normal_axes(bone, uneven), map);
    }
    if (to_world.x_axis.x < 0) {
        apply_weight(std::span{map.position}.first(4), -1);
        apply_weight(std::span{map.normal}.first(3), -1);
    }
    if (weight != 1) {
        apply_weight(map.position, weight);
        apply_weight(map.normal, weight);
    }
    return uneven;
}

[[gnu::noinline]] void place_rigid(const RunMap& map, const Influence* influence, const Influence* end,
                                   Vec3* position, PackedNormal* normal) {
    for (; influence != end; ++influence) {
        Term term{map, *influence};
        term.add_to({}, *position++);
        // With the bias, no byte borrows from the next.
        *normal++ = term.normal<8>(128) ^ 0x80'8080U;
    }
}

[[gnu::noinline]] void add_blended(const RunMap& map, const Influence* influence, const Influence* end,
                                   Vec3* positions, PackedNormal* normals) {
    for (; influence != end; ++influence) {
        const std::size_t vertex = influence->vertex;
        Term term{map, *influence};
        term.add_to(Vec3{positions[vertex]}, positions[vertex]);
        normals[vertex] += term.normal<11>(0);
    }
}

void restore_lengths(PackedNormal* normal, std::size_t count) {
    for (; count != 0; --count, ++normal) {
        const auto bytes = static_cast<std::int32_t>(*normal);
        *normal = unit_bytes(bytes << 24 >> 24, bytes << 16 >> 24, bytes << 8 >> 24);
    }
}

void finish_sums(PackedNormal* normal, std::size_t count) {
    for (; count != 0; --count, ++normal) {
        const auto sum = static_cast<std::int32_t>(*normal);
        const std::int32_t x = sum << 21 >> 21;
        const std::int32_t rest = (sum - x) >> 11;
        const std::int32_t y = rest << 21 >> 21;
        *normal = unit_bytes(x, y, (rest - y) >> 11);
    }
}

/// The renderer relies on the bounds, so they are measured and not estimated.
[[gnu::noinline]] Box bounds_of(std::span<const Vec3> positions) {
    Vec3 low = positions.front();
    Vec3 high = low;
    for (const Vec3& position : positions) {
        low = {std::min(low.x, position.x), std::min(low.y, position.y), std::min(low.z, position.z)};
        high = {std::max(high.x, position.x), std::max(high.y, position.y), std::max(high.z, position.z)};
    }
    const auto middle = [](Fixed a, Fixed b) { return detail::saturate((std::int64_t{a.raw} + b.raw) >> 1); };
    const auto half = [](Fixed a, Fixed b) {
        return detail::saturate((std::int64_t{b.raw} - a.raw + 1) >> 1);
    };
    return {{middle(low.x, high.x), middle(low.y, high.y), middle(low.z, high.z)},
            {half(low.x, high.x), half(low.y, high.y), half(low.z, high.z)}};
}

} // namespace

PosedMesh pose(const DeformedNode& node, void* room) {
    const Deformation& deformation = node.deformation();
    PosedMesh posed{node.mesh(), {}};
    const std::size_t count = posed.mesh.position_count;
    if (count == 0 || node.bones().empty()) {
        return posed;
    }
    // Faces keep their fronts under a mirror only if the renderer knows of it.
    posed.to_world.x_axis.x = Inside::is_mirrored(node) ? -1 : 1;
    posed.to_world.origin = node.bones().front()->world().origin;

    auto* const positions = static_cast<Vec3*>(room);
    auto* const normals = reinterpret_cast<PackedNormal*>(positions + count);
    const std::size_t blended_count = count - deformation.rigid_count;
    std::fill_n(positions + deformation.rigid_count, blended_count, Vec3{});
    for (std::size_t i = deformation.rigid_count; i < count; ++i) {
        normals[i] = 0;
    }

    const Influence* influence = deformation.influences;
    std::size_t next_rigid = 0;
    for (const InfluenceRun& run : deformation.runs) {
        const Fixed weight = run.target == InfluenceRun::no_target ? 1 : node.weights()[run.target];
        if (weight != 0 || run.rigid != 0) {
            RunMap map;
            const bool uneven = map_run(*node.bones()[run.bone], run.shift, weight, posed.to_world, map);
            const Influence* const blended = influence + run.rigid;
            place_rigid(map, influence, blended, positions + next_rigid, normals + next_rigid);
            if (uneven) {
                restore_lengths(normals + next_rigid, run.rigid);
                apply_weight(map.normal, 1.732_fx);
            }
            add_blended(map, blended, blended + run.blended, positions, normals);
        }
        next_rigid += run.rigid;
        influence += run.rigid + run.blended;
    }
    finish_sums(normals + deformation.rigid_count, blended_count);

    posed.mesh.positions = positions;
    posed.mesh.normals = reinterpret_cast<const PositionNormal*>(normals);
    posed.mesh.bounds = bounds_of({positions, count});
    posed.mesh.radius = scene::saturated_sum(length(posed.mesh.bounds.half), Fixed::from_raw(1));
    return posed;
}

} // namespace daub
