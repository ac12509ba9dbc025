#include "geometry/object.hpp"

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

/// `centre` is Q32 from the eye. The axes have `axis_bits` bits.
void set_projection(const View& view, const Box& bounds, const Axes& axes, int axis_bits, const Longs& centre,
                    Projection& projection) {
    const int half_bits = bit_width(magnitude_bits(raw(bounds.half)));
    const int exponent =
        std::min({view.exponent, 45 - bit_width(magnitude_bits(centre)), 43 - half_bits - axis_bits});
    const int shift = exponent + axis_bits - 13;

    projection.coarseness = view.exponent - exponent;
    projection.shift = std::max(shift, 0);
    projection.centre = raw(bounds.centre) << projection.shift;
    const int widening = 31 - axis_bits;
    const int narrowing = std::min(projection.shift - shift, 31);
    const Axes wide{axes[0] << widening, axes[1] << widening, axes[2] << widening};
    const Ints from_eye = narrow(centre >> (16 - exponent));
    for (std::size_t i = 0; i < 3; ++i) {
        const Ints& row = view.rows[i];
        projection.rows[i] = {dot_high(row, wide[0]) >> narrowing, dot_high(row, wide[1]) >> narrowing,
                              dot_high(row, wide[2]) >> narrowing,
                              static_cast<std::int32_t>(dot(row, from_eye) >> 30)};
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

std::array<Longs, 3> cofactors_of(const Axes& axes) {
    return {cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])};
}

/// Solves axes x answer = `wanted` x 2^17, by Cramer's rule, and says whether the axes mirror.
/// Each row has its own scale, which keeps the precision of very uneven axes.
[[gnu::noinline]] Longs solve_distorted(const Axes& axes, const Ints& wanted, bool& mirrored) {
    const std::array<Longs, 3> cofactors = cofactors_of(axes);
    std::array<std::int64_t, 3> answer{};
    mirrored = false;
    for (std::size_t i = 0; i < 3; ++i) {
        const Ints cofactor = with_bits(cofactors[i], 29);
        const std::int64_t determinant = dot(cofactor, axes[i]);
        const std::int64_t product = dot(cofactor, wanted);
        mirrored = mirrored || determinant < 0;
        // A flattened mesh has no inverse, and sees the eye as very far away.
        answer[i] = quotient(determinant < 0 ? -product : product,
                             std::max<std::int64_t>(std::abs(determinant), 1 << 18), 17);
    }
    return {answer[0], answer[1], answer[2]};
}

/// The same for axes that are square to each other and of one length, with `axis_bits` bits.
Longs solve_even(const Axes& axes, int axis_bits, const Ints& wanted, bool& mirrored) {
    const int widening = 31 - axis_bits;
    const Axes wide{axes[0] << widening, axes[1] << widening, axes[2] << widening};
    const Axes cofactors{narrow(cross(wide[1], wide[2]) >> 33), narrow(cross(wide[2], wide[0]) >> 33),
                         narrow(cross(wide[0], wide[1]) >> 33)};
    const std::int32_t determinant = dot_high(cofactors[0], wide[0]);
    mirrored = determinant < 0;
    const auto size = static_cast<std::uint32_t>(std::abs(determinant) | 1);
    const int zeros = leading_zeros(size);
    const std::int32_t reciprocal = fine_reciprocal(size << zeros);
    const Longs products{dot(cofactors[0], wanted), dot(cofactors[1], wanted), dot(cofactors[2], wanted)};
    const int excess = std::max(bit_width(magnitude_bits(products)) - 31, 0);
    const Longs scaled_answer = times(narrow(products >> excess), mirrored ? -reciprocal : reciprocal);
    return scaled_answer >> std::min(76 - excess - zeros - widening, 63);
}

void find_eye(const View& view, const Transform& to_world, int axis_bits, Object& object) {
    const Ints to_eye = view.is_parallel()
                            ? -view.forward
                            : narrow((widen(raw(view.eye)) - widen(raw(to_world.origin))) >> 1);
    const Longs wide = object.sun.distorted
                           ? solve_distorted(object.volume.axes, to_eye, object.mirrored)
                           : solve_even(object.volume.axes, axis_bits, to_eye, object.mirrored);
    if (view.is_parallel()) {
        object.eye = {with_bits(wide, 29), 31, 1 << 29};
    } else {
        const int excess = std::max(bit_width(magnitude_bits(wide)) - 30, 0);
        const int shift = std::min(excess, 31);
        const Ints eye = excess == 0 ? narrow(wide) : narrow(wide >> excess);
        const Ints from_centre = (eye >> 1) - (raw(object.mesh.bounds.centre) >> shift >> 1);
        object.eye = {eye, shift, rough_length(from_centre) + (object.mesh.radius.raw >> shift >> 1)};
    }
}

/// How a transform changes lengths and angles.
class Shape {
public:
    Shape(const Axes& axes, int axis_bits) : axis_bits_{axis_bits} {
        for (std::size_t i = 0; i < 3; ++i) {
            axes_[i] = axes[i] << (31 - axis_bits) >> 17;
        }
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

    /// At least the length in the world, in Q14.
    [[nodiscard]] std::int64_t stretched(Fixed length) const {
        const std::int32_t stretch = multiply_high(square_, inverse_root_) >> (12 - half_zeros_);
        return scaled(long_product(stretch + (stretch >> 6) + 1, length.raw), axis_bits_ - 32) + 1;
    }

    /// A Q14 direction from the world, if the shape is not distorted.
    [[nodiscard]] Ints to_own(const Ints& direction) const {
        const auto along = [&](const Ints& axis) {
            return multiply_high(product(axis, direction), inverse_root_) >> (12 - half_zeros_);
        };
        return {along(axes_[0]), along(axes_[1]), along(axes_[2])};
    }

private:
    static std::int32_t product(const Ints& a, const Ints& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

    Axes axes_; ///< 14 bits.
    int axis_bits_;
    bool distorted_;
    std::int32_t square_;
    int half_zeros_;
    std::int32_t inverse_root_; ///< 2^(44 - half_zeros) / the root of the square.
};

void set_sun(const View& view, const Shape& shape, Object& object) {
    Sun& sun = object.sun;
    sun.ambient = view.ambient;
    if (!sun.distorted) {
        sun.direction = shape.to_own(view.to_sun);
        return;
    }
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
    const Longs offset = times(axes[0], mesh.bounds.centre.x.raw) + times(axes[1], mesh.bounds.centre.y.raw) +
                         times(axes[2], mesh.bounds.centre.z.raw);
    const Longs centre = offset + ((widen(raw(to_world.origin)) - widen(raw(view.eye))) << 16);
    const int half_bits = bit_width(magnitude_bits(raw(mesh.bounds.half)));
    if (axis_bits > 30 || half_bits + axis_bits > 52 || bit_width(magnitude_bits(centre)) > 48) {
        return Placing::out_of_range;
    }

    set_projection(view, mesh.bounds, axes, axis_bits, centre, object.projection);
    const Projection& projection = object.projection;
    ClipBox box{projection, mesh.bounds};
    const Shape shape{axes, axis_bits};
    object.volume.radius =
        static_cast<std::int32_t>(std::min<std::int64_t>(shape.stretched(mesh.radius), 1 << 30));
    const auto radius_in_clip = [&](std::int32_t scale) {
        return static_cast<std::int32_t>(std::min<std::int64_t>(
            scaled(long_product(object.volume.radius, scale), view.exponent - projection.coarseness - 28),
            1 << 30));
    };
    if (object.volume.radius < 1 << 30) {
        box.radius_across = radius_in_clip(view.across_scale);
        box.radius_deep = radius_in_clip(view.depth_scale);
    }
    const Outline outline = picture.outline(projection, box);
    object.rect = outline.rect & picture.rect();
    if (object.rect.empty()) {
        return Placing::out_of_view;
    }
    object.near_z = std::max(outline.near_z, projection.near_z) << projection.coarseness;
    object.far_z = std::min(outline.far_z, projection.far_z) << projection.coarseness;
    object.options = options;
    object.mesh = mesh;
    object.volume.centre = narrow(centre >> 18);
    object.volume.axes = axes;

    object.sun.distorted = shape.is_distorted();
    find_eye(view, to_world, axis_bits, object);
    set_sun(view, shape, object);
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
