#include "geometry/object.hpp"

#include "math/copy.hpp"
#include "math/q30.hpp"

namespace daub::geometry {
namespace {

using Axes = std::array<Ints, 3>;

/// The coverage costs for every span and saves for every hidden pixel. It pays for large faces, and for
/// scenery, much of which hides behind other parts of itself.
bool gains_from_coverage(const Object& object, const raster::Rect& outline, const raster::Rect& picture) {
    constexpr std::int64_t large_face_pixels = 512;
    const std::int64_t pixels =
        std::int64_t{object.rect.right - object.rect.left} * (object.rect.bottom - object.rect.top);
    const bool surrounds =
        outline.holds(picture) && rough_length(object.volume.centre >> 1) < object.volume.radius >> 1;
    return surrounds || pixels > large_face_pixels * object.mesh.face_count;
}

/// A transform's axes, with as many bits as can be multiplied.
struct WideAxes {
    WideAxes(const Axes& own, int own_bits)
        : bits{own_bits}, axes{own[0] << (31 - bits), own[1] << (31 - bits), own[2] << (31 - bits)} {}

    int bits; ///< What the largest component had.
    Axes axes;
};

/// From the eye to the centre of the bounds, in Q32.
[[gnu::noinline]] void find_centre(const View& view, const Transform& to_world, const Vec3& own,
                                   Longs& centre) {
    const auto along = [&] [[gnu::always_inline]] (Fixed Vec3::*axis) {
        const Ints row{(to_world.x_axis.*axis).raw, (to_world.y_axis.*axis).raw, (to_world.z_axis.*axis).raw};
        return add_product(add_product(dot(row, raw(own)), (to_world.origin.*axis).raw, 1 << 16),
                           (view.eye.*axis).raw, -(1 << 16));
    };
    centre.x = along(&Vec3::x);
    centre.y = along(&Vec3::y);
    centre.z = along(&Vec3::z);
}

/// `centre` is Q32 from the eye.
[[gnu::noinline]] void set_projection(const View& view, const Vec3& own_centre, const WideAxes& wide,
                                      const Longs& centre, int exponent, Projection& projection) {
    const int shift = exponent + wide.bits - 13;
    projection.coarseness = view.exponent - exponent;
    projection.shift = raster::larger(shift, 0);
    projection.centre = raw(own_centre) << projection.shift;
    const int narrowing = raster::smaller(projection.shift - shift, 31);
    const Ints from_eye = narrow(centre >> (16 - exponent));
    for (std::size_t i = 0; i < 3; ++i) {
        const Ints row = view.rows[i];
        std::array<std::int32_t, 4>& own = projection.rows[i];
        own[0] = dot_high(row, wide.axes[0]) >> narrowing;
        own[1] = dot_high(row, wide.axes[1]) >> narrowing;
        own[2] = dot_high(row, wide.axes[2]) >> narrowing;
        own[3] = static_cast<std::int32_t>(dot(row, from_eye) >> 30);
    }

    constexpr std::int32_t least_w = 4;
    projection.near_z = view.near_z >> projection.coarseness;
    projection.far_z = view.far_z >> projection.coarseness;
    projection.parallel_w = 0;
    if (view.is_parallel()) {
        projection.parallel_w = std::max(view.parallel_w >> projection.coarseness, least_w);
    } else {
        projection.near_z = std::max(projection.near_z, least_w);
        projection.far_z = std::max(projection.far_z, projection.near_z);
    }
}

[[gnu::cold]] std::array<Longs, 3> cofactors_of(const Axes& axes) {
    return {cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])};
}

/// A vector that is `digits` x 2^exponent. The digits have from 26 to 30 bits, unless it is 0.
struct Floating {
    [[gnu::noinline]] Floating(const Longs& v, int bits) : exponent{bit_width(magnitude_bits(v)) - bits} {
        digits = shifted(v, -exponent);
    }

    Ints digits;
    int exponent;
};

/// Solves axes x answer = `wanted` x 2^17, by Cramer's rule, and says whether the axes mirror.
/// Each row has its own scale, which keeps the precision of very uneven axes.
[[gnu::cold]] Floating solve_flattened(const Axes& axes, const Ints& wanted, bool& mirrored) {
    const std::array<Longs, 3> cofactors = cofactors_of(axes);
    std::array<std::int64_t, 3> answer{};
    mirrored = false;
    for (std::size_t i = 0; i < 3; ++i) {
        const Ints cofactor = with_bits(cofactors[i], 29);
        const std::int64_t determinant = dot(cofactor, axes[i]);
        const std::int64_t product = dot(cofactor, wanted);
        mirrored = mirrored || determinant < 0;
        // A mesh that is quite flat has no inverse, and sees the eye as very far away.
        answer[i] = quotient(determinant < 0 ? -product : product,
                             std::max<std::int64_t>(std::abs(determinant), 1 << 18), 17);
    }
    return {{answer[0], answer[1], answer[2]}, 30};
}

[[gnu::noinline]] void set_cofactor(const Ints& a, const Ints& b, Ints& cofactor) {
    cofactor = narrow(cross(a, b) >> 33);
}

/// The same with one scale for all, if that leaves enough bits.
Floating solve(const Axes& axes, const WideAxes& wide, const Ints& wanted, bool& mirrored) {
    Axes cofactors;
    set_cofactor(wide.axes[1], wide.axes[2], cofactors[0]);
    set_cofactor(wide.axes[2], wide.axes[0], cofactors[1]);
    set_cofactor(wide.axes[0], wide.axes[1], cofactors[2]);
    const std::int32_t determinant = dot_high(cofactors[0], wide.axes[0]);
    const auto size = static_cast<std::uint32_t>(std::abs(determinant));
    if (size < 1 << 20) [[unlikely]] {
        return solve_flattened(axes, wanted, mirrored);
    }
    mirrored = determinant < 0;
    const int zeros = leading_zeros(size);
    const std::int32_t reciprocal =
        mirrored ? -fine_reciprocal(size << zeros) : fine_reciprocal(size << zeros);
    Floating answer{{dot(cofactors[0], wanted), dot(cofactors[1], wanted), dot(cofactors[2], wanted)}, 31};
    answer.digits = narrow(times(answer.digits, reciprocal) >> 32);
    answer.exponent += zeros - wide.bits - 13;
    return answer;
}

[[gnu::noinline]] void find_eye(const View& view, const Vec3& origin, const WideAxes& wide, Object& object) {
    const Ints to_eye =
        view.is_parallel() ? -view.forward : narrow((widen(raw(view.eye)) - widen(raw(origin))) >> 1);
    const Floating eye = solve(object.volume.axes, wide, to_eye, object.mirrored);
    if (view.is_parallel()) {
        const int excess = bit_width(magnitude_bits(eye.digits)) - 29;
        object.eye = {excess > 0 ? eye.digits >> excess : eye.digits << -excess, 31, 1 << 29};
        return;
    }
    const int shift = std::clamp(eye.exponent, 0, 31);
    const Ints position = eye.digits >> std::clamp(-eye.exponent, 0, 31);
    const Ints from_centre = (position >> 1) - (raw(object.mesh.bounds.centre) >> shift >> 1);
    object.eye = {position, shift, rough_length(from_centre) + (object.mesh.radius.raw >> shift >> 1)};
}

/// a x b x 2^shift, but at most 2^30. Neither is negative.
[[gnu::noinline]] std::int32_t capped_product(std::int32_t a, std::int32_t b, int shift) {
    return static_cast<std::int32_t>(std::min<std::int64_t>(scaled(long_product(a, b), shift), 1 << 30));
}

/// How a transform changes lengths and angles.
class Shape {
public:
    [[gnu::noinline]] explicit Shape(const WideAxes& wide)
        : axes_{shorten(wide.axes[0]), shorten(wide.axes[1]), shorten(wide.axes[2])}, axis_bits_{wide.bits} {
        const Ints squares{product(axes_[0], axes_[0]), product(axes_[1], axes_[1]),
                           product(axes_[2], axes_[2])};
        const Ints skews{product(axes_[0], axes_[1]), product(axes_[1], axes_[2]),
                         product(axes_[2], axes_[0])};
        const std::uint32_t unevenness =
            magnitude_bits(skews) | magnitude_bits(squares - Ints{squares.y, squares.z, squares.x});
        distorted_ = unevenness > static_cast<std::uint32_t>(squares.x) >> 7;
        // The sum of the squares bounds any stretch.
        square_ = (distorted_ ? squares.x + squares.y + squares.z : squares.x) | 1;
        half_zeros_ = leading_zeros(static_cast<std::uint32_t>(square_)) / 2;
        inverse_root_ = static_cast<std::int32_t>(
            math::inverse_root(static_cast<std::uint32_t>(square_) << 2 * half_zeros_) >> 2);
    }

    [[nodiscard]] bool is_distorted() const { return distorted_; }

    /// At least the length in the world, in Q14, or else about 2^30.
    [[nodiscard]] std::int32_t stretched(Fixed length) const {
        const std::int32_t stretch = multiply_high(square_, inverse_root_) >> (12 - half_zeros_);
        return raster::smaller(capped_product(stretch + (stretch >> 6) + 1, length.raw, axis_bits_ - 32) + 1,
                               1 << 30);
    }

    /// A Q14 direction from the world, if the shape is not distorted.
    [[nodiscard]] Ints to_own(const Ints& in_world) const {
        const Shorts direction = shorten(in_world, 0);
        const auto along = [&](const Shorts& axis) {
            return multiply_high(product(axis, direction), inverse_root_) >> (12 - half_zeros_);
        };
        return {along(axes_[0]), along(axes_[1]), along(axes_[2])};
    }

private:
    using Shorts = Triple<std::int16_t>;

    static Shorts shorten(const Ints& v, int shift = 17) {
        return {static_cast<std::int16_t>(v.x >> shift), static_cast<std::int16_t>(v.y >> shift),
                static_cast<std::int16_t>(v.z >> shift)};
    }

    static std::int32_t product(const Shorts& a, const Shorts& b) {
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }

    std::array<Shorts, 3> axes_; ///< 14 bits.
    int axis_bits_;
    bool distorted_;
    std::int32_t square_;
    int half_zeros_;
    std::int32_t inverse_root_; ///< 2^(44 - half_zeros) / the root of the square.
};

/// A mesh whose materials have not been counted may have any.
bool is_lit(const Mesh& mesh) {
    return mesh.material_count == 0 ||
           std::ranges::any_of(std::span{mesh.materials, mesh.material_count},
                               [](const Material& material) { return material.lighting != Lighting::none; });
}

[[gnu::noinline]] void set_distorted_sun(const View& view, Object& object) {
    Sun& sun = object.sun;
    sun.direction = view.to_sun;
    const std::array<Longs, 3> cofactors = cofactors_of(object.volume.axes);
    const int bits =
        bit_width(magnitude_bits(cofactors[0]) | magnitude_bits(cofactors[1]) | magnitude_bits(cofactors[2]));
    for (std::size_t i = 0; i < 3; ++i) {
        const Ints axis = shifted(object.mirrored ? -cofactors[i] : cofactors[i], 14 - bits);
        sun.normal_axes[i] = {static_cast<std::int16_t>(axis.x), static_cast<std::int16_t>(axis.y),
                              static_cast<std::int16_t>(axis.z)};
    }
}

} // namespace

[[gnu::cold]] Ints Sun::distorted_normal(Ints normal) const {
    std::array<std::int64_t, 3> sum{};
    for (std::size_t i = 0; i < 3; ++i) {
        sum[i] = dot(normal, {normal_axes[0][i], normal_axes[1][i], normal_axes[2][i]});
    }
    return unit({sum[0], sum[1], sum[2]});
}

std::int32_t Sun::distorted_brightness(Ints normal) const {
    return brightness_of(ambient, static_cast<std::int32_t>(dot(distorted_normal(normal), direction) >> 30));
}

Placing place(const View& view, const Window& picture, const Mesh& mesh, const Transform& to_world,
              const DrawOptions& options, Object& object) {
    const Axes axes{raw(to_world.x_axis), raw(to_world.y_axis), raw(to_world.z_axis)};
    const int axis_bits =
        bit_width(magnitude_bits(axes[0]) | magnitude_bits(axes[1]) | magnitude_bits(axes[2]));
    if (mesh.face_count == 0 || axis_bits == 0) {
        return Placing::out_of_view;
    }
    Longs centre;
    find_centre(view, to_world, mesh.bounds.centre, centre);
    const int size_bits = bit_width(magnitude_bits(raw(mesh.bounds.half))) + axis_bits;
    const int centre_bits = bit_width(magnitude_bits(centre));
    if (axis_bits > 30 || size_bits > 52 || centre_bits > 48) {
        return Placing::out_of_range;
    }

    const WideAxes wide{axes, axis_bits};
    const Projection& projection = object.projection;
    set_projection(view, mesh.bounds.centre, wide, centre,
                   raster::smaller(view.exponent, raster::smaller(45 - centre_bits, 43 - size_bits)),
                   object.projection);
    ClipBox box{projection, mesh.bounds.half};
    const Shape shape{wide};
    object.volume.radius = shape.stretched(mesh.radius);
    if (object.volume.radius < 1 << 30) {
        const int to_clip = view.exponent - projection.coarseness - 28;
        box.radius_across = capped_product(object.volume.radius, view.across_scale, to_clip);
        box.radius_deep = capped_product(object.volume.radius, view.depth_scale, to_clip);
    }
    const Outline outline = picture.outline(projection, box);
    object.rect = outline.rect & picture.rect();
    if (object.rect.empty()) {
        return Placing::out_of_view;
    }
    object.near_z = std::max(outline.near_z, projection.near_z) << projection.coarseness;
    object.far_z = std::min(outline.far_z, projection.far_z) << projection.coarseness;
    object.options = options;
    copy_words(mesh, &object.mesh);
    object.volume.centre = narrow(centre >> 18);
    object.volume.axes = axes;

    find_eye(view, to_world.origin, wide, object);
    object.sun.ambient = view.ambient;
    object.sun.distorted = shape.is_distorted() && is_lit(mesh);
    if (object.sun.distorted) [[unlikely]] {
        set_distorted_sun(view, object);
    } else {
        object.sun.direction = shape.to_own(view.to_sun);
    }
    object.mirrored = object.mirrored != view.mirrored;
    object.part = Part::opaque;
    object.faces_screen = false;
    object.style = nullptr;
    object.list = {};
    object.backdrop = gains_from_coverage(object, outline.rect, picture.rect());
    object.inside = picture.rect().holds(outline.rect) && outline.far_z <= projection.far_z;
    object.is_unclipped = picture.guards(outline.rect) && outline.far_z <= projection.far_z;
    return Placing::in_view;
}

} // namespace daub::geometry
