#include "geometry/object.hpp"

#include "math/q30.hpp"

namespace daub::geometry {
namespace {

using Axes = std::array<Ints, 3>;

/// Larger than this, in pixels a face, and faces gain more from the coverage than they pay for it.
constexpr std::int64_t backdrop_face_area = 256;

/// `centre` is Q32 from the eye. The axes have `axis_bits` bits.
Projection make_projection(const View& view, const Box& bounds, const Axes& axes, int axis_bits,
                           const Longs& centre) {
    const int half_bits = bit_width(magnitude_bits(raw(bounds.half)));
    const int exponent =
        std::min({view.exponent, 45 - bit_width(magnitude_bits(centre)), 43 - half_bits - axis_bits});
    const int shift = exponent + axis_bits - 13;

    Projection projection; // NOLINT(*-member-init): every member is set below.
    projection.coarseness = view.exponent - exponent;
    projection.shift = std::max(shift, 0);
    projection.centre = raw(bounds.centre) << projection.shift;
    const int widening = 31 - axis_bits;
    const int narrowing = std::min(projection.shift - shift, 31);
    const Axes wide{axes[0] << widening, axes[1] << widening, axes[2] << widening};
    for (std::size_t i = 0; i < 3; ++i) {
        const Ints& row = view.rows[i];
        projection.rows[i] =
            Ints{dot_high(row, wide[0]), dot_high(row, wide[1]), dot_high(row, wide[2])} >> narrowing;
    }
    const Ints from_eye = narrow(centre >> (16 - exponent));
    projection.centre_in_clip = narrow(
        Longs{dot(view.rows[0], from_eye), dot(view.rows[1], from_eye), dot(view.rows[2], from_eye)} >> 30);

    constexpr std::int32_t least_w = 4;
    projection.near_z = view.near_z >> projection.coarseness;
    projection.far_z = view.far_z >> projection.coarseness;
    projection.parallel_w = 0;
    if (view.is_parallel()) {
        projection.parallel_w = std::max(view.parallel_w >> projection.coarseness, least_w);
    } else {
        projection.near_z = std::max(projection.near_z, least_w);
    }
    return projection;
}

/// Solves for the eye with the transform's cofactors, which also say whether it mirrors.
void find_eye(const View& view, const Transform& to_world, const std::array<Longs, 3>& cofactors,
              Object& object) {
    const Ints to_eye = view.is_parallel()
                            ? -view.forward
                            : narrow((widen(raw(view.eye)) - widen(raw(to_world.origin))) >> 1);
    std::array<std::int64_t, 3> position{};
    object.mirrored = false;
    for (std::size_t i = 0; i < 3; ++i) {
        const Ints cofactor = with_bits(cofactors[i], 29);
        const std::int64_t determinant = dot(cofactor, object.volume.axes[i]);
        const std::int64_t product = dot(cofactor, to_eye);
        object.mirrored = object.mirrored || determinant < 0;
        // A flattened mesh has no inverse, and sees the eye as very far away.
        position[i] = quotient(determinant < 0 ? -product : product,
                               std::max<std::int64_t>(std::abs(determinant), 1 << 18), 17);
    }
    const Longs wide{position[0], position[1], position[2]};
    if (view.is_parallel()) {
        object.eye = {with_bits(wide, 30), 31};
    } else {
        const int excess = std::max(bit_width(magnitude_bits(wide)) - 30, 0);
        object.eye = {narrow(wide >> excess), std::min(excess, 31)};
    }
}

/// Sets the sun and the bounding sphere, which both depend on whether the transform keeps shapes.
void measure_shape(const View& view, const std::array<Longs, 3>& cofactors, int axis_bits, Object& object) {
    Axes axes{}; // 14 bits.
    for (std::size_t i = 0; i < 3; ++i) {
        axes[i] = object.volume.axes[i] << (31 - axis_bits) >> 17;
    }
    const auto product = [](const Ints& a, const Ints& b) { return a.x * b.x + a.y * b.y + a.z * b.z; };
    const Ints squares{product(axes[0], axes[0]), product(axes[1], axes[1]), product(axes[2], axes[2])};
    const Ints skews{product(axes[0], axes[1]), product(axes[1], axes[2]), product(axes[2], axes[0])};
    const std::uint32_t unevenness =
        magnitude_bits(skews) | magnitude_bits(squares - Ints{squares.y, squares.z, squares.x});

    Sun& sun = object.sun;
    sun.ambient = view.ambient;
    sun.distorted = unevenness > static_cast<std::uint32_t>(squares.x) >> 7;
    // The sum of the squares bounds any stretch.
    const auto square =
        static_cast<std::uint32_t>(sun.distorted ? squares.x + squares.y + squares.z : squares.x) | 1U;
    const int half_zeros = leading_zeros(square) / 2;
    const std::int64_t inverse_root = math::inverse_root(square << 2 * half_zeros);
    const std::int64_t stretch = square * inverse_root >> (46 - half_zeros);
    object.volume.radius = static_cast<std::int32_t>(std::min<std::int64_t>(
        scaled((stretch + (stretch >> 6) + 1) * object.mesh.radius.raw, axis_bits - 32) + 1, 1 << 30));

    if (!sun.distorted) {
        const Ints along{product(axes[0], view.to_sun), product(axes[1], view.to_sun),
                         product(axes[2], view.to_sun)};
        sun.direction =
            narrow(times(along, static_cast<std::int32_t>(inverse_root >> 2)) >> (44 - half_zeros));
        return;
    }
    sun.direction = object.mirrored ? -view.to_sun : view.to_sun;
    const int bits =
        bit_width(magnitude_bits(cofactors[0]) | magnitude_bits(cofactors[1]) | magnitude_bits(cofactors[2]));
    for (std::size_t i = 0; i < 3; ++i) {
        const Ints axis = shifted(cofactors[i], 15 - bits);
        sun.normal_axes[i] = {static_cast<std::int16_t>(axis.x), static_cast<std::int16_t>(axis.y),
                              static_cast<std::int16_t>(axis.z)};
    }
}

} // namespace

Ints Sun::to_world(Ints normal) const {
    std::array<std::int64_t, 3> sum{};
    for (std::size_t i = 0; i < 3; ++i) {
        sum[i] = dot(normal, {normal_axes[0][i], normal_axes[1][i], normal_axes[2][i]});
    }
    const auto [x, y, z] = math::unit_q30(sum);
    return Ints{x, y, z} >> 15;
}

Placing place(const View& view, const Window& picture, const Mesh& mesh, const Transform& to_world,
              const DrawOptions& options, Object& object) {
    const Axes axes{raw(to_world.x_axis), raw(to_world.y_axis), raw(to_world.z_axis)};
    const int axis_bits =
        bit_width(magnitude_bits(axes[0]) | magnitude_bits(axes[1]) | magnitude_bits(axes[2]));
    if (mesh.face_count == 0 || axis_bits == 0) {
        return Placing::out_of_view;
    }
    const Longs offset = times(axes[0], mesh.bounds.centre.x.raw) + times(axes[1], mesh.bounds.centre.y.raw) +
                         times(axes[2], mesh.bounds.centre.z.raw);
    const Longs centre = offset + ((widen(raw(to_world.origin)) - widen(raw(view.eye))) << 16);
    const int half_bits = bit_width(magnitude_bits(raw(mesh.bounds.half)));
    if (axis_bits > 30 || half_bits + axis_bits > 52 || bit_width(magnitude_bits(centre)) > 48) {
        return Placing::out_of_range;
    }

    object.projection = make_projection(view, mesh.bounds, axes, axis_bits, centre);
    const Projection& projection = object.projection;
    const Outline outline = picture.outline(projection, ClipBox{projection, mesh.bounds});
    object.rect = outline.rect & picture.rect();
    if (object.rect.empty()) {
        return Placing::out_of_view;
    }
    object.near_z = std::max(outline.near_z, projection.near_z) << projection.coarseness;
    object.far_z = std::min(outline.far_z, projection.far_z) << projection.coarseness;
    object.options = options;
    object.backdrop =
        std::int64_t{outline.rect.right - outline.rect.left} * (outline.rect.bottom - outline.rect.top) >
        backdrop_face_area * mesh.face_count;
    object.mesh = mesh;
    object.volume.centre = narrow(centre >> 18);
    object.volume.axes = axes;

    const std::array<Longs, 3> cofactors{cross(axes[1], axes[2]), cross(axes[2], axes[0]),
                                         cross(axes[0], axes[1])};
    find_eye(view, to_world, cofactors, object);
    measure_shape(view, cofactors, axis_bits, object);
    return Placing::in_view;
}

} // namespace daub::geometry
