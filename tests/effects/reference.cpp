#include "effects/reference.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <numbers>
#include <tuple>
#include <utility>

namespace daub::effects_test {
namespace {

// How far the renderer may be from the exact picture.
constexpr double edge_slip = 0.2;      ///< In pixels.
constexpr double texture_slip = 1.5;   ///< In perspective: a run strays by up to about 1.4 pixels.
constexpr double depth_tie = 0x1p-14;  ///< Depths that differ by this share may count as equal.
constexpr double weight_error = 0.017; ///< Shades, alphas and fog have 32 steps.
constexpr double normal_error = 0.012; ///< Normals are kept in bytes.

using Real3 = std::array<double, 3>; ///< A vector, or a colour with channels from 0 to 1.

template <class Function>
Real3 each(Function function) {
    return {function(0U), function(1U), function(2U)};
}

Real3 operator+(const Real3& a, const Real3& b) {
    return each([&](unsigned i) { return a[i] + b[i]; });
}

Real3 operator*(const Real3& a, const Real3& b) {
    return each([&](unsigned i) { return a[i] * b[i]; });
}

Real3 operator*(const Real3& a, double factor) {
    return a * Real3{factor, factor, factor};
}

Real3 operator-(const Real3& a, const Real3& b) {
    return a + b * -1;
}

double dot(const Real3& a, const Real3& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Real3 cross(const Real3& a, const Real3& b) {
    return each(
        [&](unsigned i) { return a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]; });
}

Real3 unit(const Real3& v) {
    return v * (1 / std::sqrt(dot(v, v)));
}

double real(Fixed value) {
    return value.raw / 65536.0;
}

double real(Angle angle) {
    return angle.raw * 0x1p-31 * std::numbers::pi;
}

Real3 real(const Vec3& v) {
    return {real(v.x), real(v.y), real(v.z)};
}

Real3 real(Colour colour) {
    return Real3{1.0 * colour.red, 1.0 * colour.green, 1.0 * colour.blue} * (1 / 255.0);
}

double held(double value) {
    return std::clamp(value, 0.0, 1.0);
}

/// The least and the most that a value may be. It starts empty.
struct Range {
    double low = 1e9;
    double high = -1e9;

    void include(const Range& other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
    [[nodiscard]] Range widened(double error) const { return {held(low - error), held(high + error)}; }
};

using Ranges = std::array<Range, 3>;

Ranges ranges(const Real3& colour, double error = 0) {
    Ranges result;
    std::ranges::transform(colour, result.begin(), [&](double c) { return Range{c, c}.widened(error); });
    return result;
}

void include(Ranges& all, const Ranges& more) {
    for (std::size_t i = 0; i < 3; ++i) {
        all[i].include(more[i]);
    }
}

/// Of a function that is monotonic in each argument.
template <class Function>
Range over(const Range& a, const Range& b, const Range& c, Function function) {
    Range result;
    for (int corner = 0; corner < 8; ++corner) {
        const double value = function((corner & 1) != 0 ? a.low : a.high, (corner & 2) != 0 ? b.low : b.high,
                                      (corner & 4) != 0 ? c.low : c.high);
        result.include({value, value});
    }
    return result;
}

double blended(Blend blend, double own, double alpha, double behind) {
    const auto mixed = [&](double result) { return held(result) * alpha + behind * (1 - alpha); };
    switch (blend) {
    case Blend::replace:
        return own;
    case Blend::half:
        return mixed((own + behind) / 2);
    case Blend::add:
        return held(behind + own * alpha);
    case Blend::subtract:
        return held(behind - own * alpha);
    case Blend::alpha:
        return mixed(own);
    default:
        return mixed(own * behind * (blend == Blend::modulate ? 1 : 2));
    }
}

struct Texel {
    Real3 colour{1, 1, 1};
    double alpha = 1;
    bool is_key = false;
};

Texel sample(const Texture& texture, double u, double v, const Palette* palette) {
    const TextureShape& shape = texture.shape;
    const auto along = [&](double at, int side, int bit) {
        const double wrapped = (shape.clamps & bit) != 0 ? held(at) : at - std::floor(at);
        return static_cast<std::size_t>(std::min(static_cast<int>(wrapped * side), side - 1));
    };
    const std::size_t index = along(v, shape.height, 2) * shape.width + along(u, shape.width, 1);
    const auto* const bytes = static_cast<const std::uint8_t*>(texture.texels);
    std::uint16_t stored =
        shape.bits == 4 ? (index % 2 == 0 ? bytes[index / 2] % 16 : bytes[index / 2] / 16) : bytes[index];
    stored = shape.bits == 16 ? static_cast<const std::uint16_t*>(texture.texels)[index] : stored;
    const std::uint16_t value = shape.bits == 16 ? stored : texture.ramps[stored].back();
    return {real(shape.encoding == Encoding::indexed8 ? palette->colour(static_cast<std::uint8_t>(value))
                                                      : decode(value, shape.encoding)),
            texture.alphas != nullptr ? texture.alphas[index] / 255.0 : 1, stored == shape.key};
}

/// A look after its style has had its say.
struct Surfacing {
    Surfacing(const Look& own, const Item& item) : look{own}, style{item.style}, layer{item.options.layer} {
        if (!style.materials.empty()) {
            look.colour = style.materials[0].colour;
            look.finish = style.materials[0].finish;
        }
        if (look.texture && !style.textures.empty() && style.textures[0].texels != nullptr) {
            look.texture = style.textures[0];
        }
        look.lighting = item.form == Item::Form::sprites ? Lighting::none : look.lighting;
        Finish& finish = look.finish;
        finish.blend = style.blend.value_or(finish.blend);
        has_own_alphas = finish.blend != Blend::replace;
        finish.blend = !has_own_alphas && style.alpha != 255 ? Blend::alpha : finish.blend;
        if (look.lighting == Lighting::none) {
            style.toon.reset();
        }
        style.sphere_map =
            look.lighting != Lighting::none && finish.sphere_mapped ? style.sphere_map : nullptr;
    }

    Look look;
    Style style;
    int layer;
    bool has_own_alphas;
};

/// In the camera's space.
struct Corner {
    Real3 position;
    Real3 uv;
    Real3 normal;
    Real3 colour;
    Real3 level_and_alpha;
};

struct Facet {
    Surfacing surfacing;
    std::array<Corner, 3> corners;
    std::array<Real3, 3> areas{}; ///< At the picture's corner, and their steps across and down.
    double doubt = 0;             ///< Of its light, from its normals' rounding.

    [[nodiscard]] Real3 mix(Real3 Corner::*value, const Real3& weights) const {
        return corners[0].*value * weights[0] + corners[1].*value * weights[1] +
               corners[2].*value * weights[2];
    }
};

/// One pass.
class Tracer {
public:
    Tracer(const Shot& shot, Size picture, const Display& display)
        : pass_{shot.pass}, camera_{pass_.camera}, display_{display}, viewport_{pass_.viewport.value_or(
                                                                          Rect{0, 0, picture.width,
                                                                               picture.height})},
          pixel_{2 * real(camera_.half_height) / viewport_.height}, rounding_{(display.rounding + 0.5) /
                                                                              255} {
        for (const Item& item : shot.items) {
            for (const Sprite& sprite : item.sprites) {
                add_sprite(item, sprite);
            }
            for (const Polygon& polygon : item.polygons) {
                add_polygon(item, polygon);
            }
        }
    }

    [[nodiscard]] Ranges paint(int x, int y, const Ranges& before) {
        const auto holds = [&](const Rect& r) {
            return x >= r.x && x < r.x + r.width && y >= r.y && y < r.y + r.height;
        };
        if (!holds(viewport_) || !holds(pass_.clip.value_or(viewport_))) {
            return before;
        }
        const Ranges behind = pass_.background ? ranges(real(*pass_.background), rounding_ * 1.2) : before;
        Ranges all;
        std::size_t seen = 0;
        for (int i = 0; i < 9; ++i) {
            const int row = i / 3;
            Stack& stack = stacks_[seen];
            pierce(x + 0.5 + (i % 3 - 1) * edge_slip, y + 0.5 + (row - 1) * edge_slip,
                   i % 2 == 0 ? 1e-9 : depth_tie, stack);
            if (std::find(stacks_.data(), &stack, stack) == &stack) {
                Ranges colour = behind;
                for (const Facet* facet : stack) {
                    colour = lay(*facet, x + 0.5, y + 0.5, colour);
                }
                include(all, colour);
                ++seen;
            }
        }
        return all;
    }

private:
    using Stack = std::vector<const Facet*>;

    [[nodiscard]] Real3 to_camera(const Real3& way) const {
        const Transform& pose = camera_.pose;
        return {dot(way, unit(real(pose.x_axis))), dot(way, unit(real(pose.y_axis))),
                dot(way, unit(real(pose.z_axis)))};
    }

    [[nodiscard]] Real3 place(const Transform& by, const Vec3& point) const {
        return to_camera(real(by.x_axis) * real(point.x) + real(by.y_axis) * real(point.y) +
                         real(by.z_axis) * real(point.z) + real(by.origin) - real(camera_.pose.origin));
    }

    /// What one lamp gives back, by M3G's formula. `tint` multiplies all of a material's colours.
    [[nodiscard]] Real3 reflect(const Lamp& lamp, const Finish& finish, const Real3& tint, const Corner& at,
                                const Real3& normal) const {
        const Real3 strength = real(lamp.colour) * real(lamp.intensity);
        if (lamp.kind == Lamp::Kind::ambient) {
            return strength * (finish.ambient == white ? at.colour : real(finish.ambient) * tint);
        }
        const Real3 backwards = unit(to_camera(real(lamp.direction))) * -1;
        Real3 towards = backwards;
        double share = 1;
        if (lamp.kind != Lamp::Kind::directional) {
            const Real3 way = place({}, lamp.position) - at.position;
            const double distance = std::sqrt(dot(way, way));
            towards = unit(way);
            share = 1 / dot(real(lamp.attenuation), {1, distance, distance * distance});
        }
        if (const double cosine = dot(towards, backwards); lamp.kind == Lamp::Kind::spot) {
            // Nudging the normal moves the cone's edge too, so that a corner just on it may go either way.
            const double nudge = (normal[0] - at.normal[0]) / 20;
            share *=
                cosine + nudge < std::cos(real(lamp.spot_angle)) ? 0 : std::pow(cosine, lamp.spot_exponent);
        }
        const double facing = dot(normal, towards);
        const double shine =
            std::pow(std::max(dot(normal, unit(towards + Real3{0, 0, 1})), 0.0), finish.shininess);
        return facing <= 0 ? Real3{}
                           : strength * share * (at.colour * facing + real(finish.specular) * tint * shine);
    }

    [[nodiscard]] Real3 lit(const Surfacing& own, const Corner& at, const Real3& normal) const {
        const Fixed ambient = pass_.light.ambient;
        const std::array<Lamp, 2> sun{{{.kind = Lamp::Kind::ambient, .intensity = ambient},
                                       {.intensity = 1 - ambient, .direction = pass_.light.direction}}};
        Real3 sum = real(own.look.finish.emissive) * real(own.style.tint);
        for (const Lamp& lamp : pass_.lamps.empty() ? std::span<const Lamp>{sun} : pass_.lamps) {
            if (pass_.lamps.empty() || (lamp.scope & own.style.scope) != 0) {
                sum = sum + reflect(lamp, own.look.finish, real(own.style.tint), at, normal);
            }
        }
        return each([&](unsigned i) { return held(sum[i]); });
    }

    /// Toon steps the brightest channel of the light that a white face would have.
    void light(Facet& facet, Corner& corner) const {
        const bool steps = facet.surfacing.style.toon.has_value();
        Corner probe = corner;
        probe.colour = steps ? Real3{1, 1, 1} : corner.colour;
        const Real3 exact = lit(facet.surfacing, probe, corner.normal);
        for (unsigned i = 0; i < 6; ++i) {
            Real3 nudged = corner.normal;
            nudged[i / 2] += i % 2 == 0 ? normal_error / 2 : -normal_error / 2;
            for (const double change : lit(facet.surfacing, probe, unit(nudged)) - exact) {
                facet.doubt = std::max(facet.doubt, 1.5 * std::abs(change));
            }
        }
        corner.level_and_alpha[0] = std::ranges::max(exact);
        corner.colour = steps ? corner.colour : exact;
    }

    [[nodiscard]] static Corner corner_of(const Surfacing& own, const Vertex& vertex, const Real3& position) {
        const UvTransform& by = own.style.uv;
        const auto flat = [](Vec2 v) { return Real3{real(v.x), real(v.y), 0}; };
        const double alpha = own.has_own_alphas ? own.look.finish.alpha * vertex.alpha / 65025.0 : 1;
        return {position,
                flat(by.u_axis) * real(vertex.uv.x) + flat(by.v_axis) * real(vertex.uv.y) + flat(by.offset),
                {},
                real(own.look.colour) * real(vertex.colour) * real(own.style.tint),
                {1, alpha * own.style.alpha / 255, 0}};
    }

    void add(Facet facet) {
        const Real3 origin = areas_at(facet, 0, 0);
        facet.areas = {origin, areas_at(facet, 1, 0) - origin, areas_at(facet, 0, 1) - origin};
        const int pattern = facet.surfacing.look.finish.pattern;
        if (pattern == 0 || (facet.surfacing.style.patterns >> pattern & 1) != 0) {
            facets_.push_back(facet);
        }
    }

    void add_polygon(const Item& item, const Polygon& polygon) {
        const Surfacing own{polygon.look, item};
        const std::array axes{real(item.to_world.x_axis), real(item.to_world.y_axis),
                              real(item.to_world.z_axis)};
        const double hand = dot(axes[0], cross(axes[1], axes[2])) < 0 ? -1 : 1;
        const auto carried = [&](const Real3& n) {
            return unit(to_camera(cross(axes[1], axes[2]) * n[0] + cross(axes[2], axes[0]) * n[1] +
                                  cross(axes[0], axes[1]) * n[2])) *
                   hand;
        };
        for (std::size_t last = 2; last < polygon.corners.size(); ++last) {
            const std::array given{polygon.corners[0], polygon.corners[last - 1], polygon.corners[last]};
            const Real3 plane = carried(cross(real(given[1].position - given[0].position),
                                              real(given[2].position - given[0].position)));
            const Real3 sight =
                camera_.is_parallel ? Real3{0, 0, -1} : place(item.to_world, given[0].position);
            const double side = dot(plane, sight) < 0 ? 1 : -1;
            Facet facet{own, {}};
            for (std::size_t i = 0; i < 3; ++i) {
                Corner& corner = facet.corners[i] =
                    corner_of(own, given[i], place(item.to_world, given[i].position));
                const bool is_smooth = own.look.lighting == Lighting::smooth && given[i].normal != Vec3{};
                corner.normal = (is_smooth ? carried(real(given[i].normal)) : plane) * side;
                if (own.look.lighting != Lighting::none) {
                    light(facet, corner);
                }
            }
            if (side > 0 || own.look.double_sided) {
                add(facet);
            }
        }
    }

    /// By Mascot Capsule's table of widths.
    void add_sprite(const Item& item, const Sprite& sprite) {
        const Surfacing own{item.polygons[0].look, item};
        Real3 centre = place(item.to_world, sprite.position);
        const double depth = camera_.is_parallel ? 1 : -centre[2];
        const double near = camera_.is_parallel ? 1 : real(camera_.near_distance);
        const double scale = std::sqrt(dot(real(item.to_world.x_axis), real(item.to_world.x_axis)));
        const std::array units{scale, pixel_ * depth, pixel_ * near, scale * depth / near};
        const Real3 half = Real3{real(sprite.size.x), real(sprite.size.y), 0} *
                           (units[static_cast<std::size_t>(item.sprite_size)] / 2);
        if (item.sprite_size == SpriteSize::pixels && sprite.angle == Angle{}) {
            const double left = (centre[0] - half[0]) / units[1] + viewport_.width / 2.0;
            const double top = (centre[1] + half[1]) / units[1] + viewport_.height / 2.0;
            centre = centre + Real3{std::round(left) - left, std::round(top) - top, 0} * units[1];
        }
        const Real3 right{std::cos(real(sprite.angle)), std::sin(real(sprite.angle)), 0};
        const auto corner = [&](int x, int y) {
            const Vec2 uv{(x < 0 ? sprite.top_left : sprite.bottom_right).x,
                          (y > 0 ? sprite.top_left : sprite.bottom_right).y};
            return corner_of(own, {.uv = uv, .colour = sprite.colour, .alpha = sprite.alpha},
                             centre + right * (x * half[0]) + Real3{-right[1], right[0], 0} * (y * half[1]));
        };
        add({own, {corner(-1, -1), corner(1, -1), corner(1, 1)}});
        add({own, {corner(-1, -1), corner(1, 1), corner(-1, 1)}});
    }

    /// The areas that the corners span round a ray, by their shares where it meets the facet's plane.
    [[nodiscard]] Real3 areas_at(const Facet& facet, double x, double y) const {
        const double right = (x - viewport_.x - viewport_.width / 2.0) * pixel_;
        const double up = (viewport_.y + viewport_.height / 2.0 - y) * pixel_;
        const auto along = [&](unsigned axis) {
            return each([&](unsigned i) { return facet.corners[i].position[axis]; });
        };
        const Real3 depths = camera_.is_parallel ? Real3{1, 1, 1} : along(2) * -1;
        return cross(along(0) - depths * right, along(1) - depths * up);
    }

    [[nodiscard]] static Real3 weights_at(const Facet& facet, double x, double y) {
        const Real3 areas = facet.areas[0] + facet.areas[1] * x + facet.areas[2] * y;
        return areas * (1 / (areas[0] + areas[1] + areas[2]));
    }

    /// From the back. Of facets whose depths differ by less than a share `tie`, the later is in front.
    void pierce(double x, double y, double tie, Stack& stack) {
        hits_.clear();
        for (const Facet& facet : facets_) {
            const Real3 weights = weights_at(facet, x + 1e-7, y + 3e-7);
            if (weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0) {
                const double depth = -facet.mix(&Corner::position, weights)[2];
                if (depth >= real(camera_.near_distance) && depth <= real(camera_.far_distance)) {
                    hits_.emplace_back(facet.surfacing.layer, -depth, &facet);
                }
            }
        }
        std::sort(hits_.begin(), hits_.end());
        for (std::size_t i = 1; i < hits_.size(); ++i) {
            double& own = std::get<1>(hits_[i]);
            const double before = std::get<1>(hits_[i - 1]);
            own = std::abs(own - before) < -own * tie ? before : own;
        }
        std::sort(hits_.begin(), hits_.end());
        stack.clear();
        for (const auto& [layer, depth, facet] : hits_) {
            if (!facet->surfacing.look.finish.is_see_through()) {
                stack.clear();
            }
            stack.push_back(facet);
        }
    }

    /// What a facet has near one pixel.
    struct Inputs {
        Ranges texel;
        Ranges colour;
        Ranges gloss;
        Range level;
        Range alpha;
        Range texel_alpha;
        Range clearness;
        bool may_be_keyed = false;
    };

    void gather_texel(const Surfacing& own, double u, double v, Inputs& inputs) const {
        const Texel texel = own.look.texture ? sample(*own.look.texture, u, v, display_.palette) : Texel{};
        if (texel.is_key && own.look.finish.keyed) {
            inputs.may_be_keyed = true;
        } else {
            include(inputs.texel, ranges(texel.colour));
            inputs.texel_alpha.include(own.has_own_alphas ? Range{texel.alpha, texel.alpha} : Range{1, 1});
        }
    }

    /// Every texel between some coordinates.
    void gather_texels(const Surfacing& own, const Range& across, const Range& down, Inputs& inputs) const {
        const TextureShape shape = own.look.texture ? own.look.texture->shape : TextureShape{1, 1};
        const auto step = [&](Range range, int side, int bit, auto visit) {
            range = (shape.clamps & bit) != 0 ? range.widened(0) : range;
            for (int i = 0; i < side && (std::floor(range.low * side) + i) < std::floor(range.high * side);
                 ++i) {
                visit(range.low + 1.0 * i / side);
            }
            visit(range.high);
        };
        step(down, shape.height, 2, [&](double v) {
            step(across, shape.width, 1, [&](double u) { gather_texel(own, u, v, inputs); });
        });
    }

    void gather_gloss_and_fog(const Facet& facet, const Real3& weights, Inputs& inputs) const {
        const Surfacing& own = facet.surfacing;
        const Real3 normal = facet.mix(&Corner::normal, weights);
        for (int i = 0; i < 4 && own.style.sphere_map != nullptr; ++i) {
            const auto at = [&](double way, int bit) {
                return 0.5 + way / 2 + ((i & bit) != 0 ? 1.5 : -1.5) * normal_error;
            };
            include(inputs.gloss, ranges(sample(*own.style.sphere_map, at(normal[0], 1), at(-normal[1], 2),
                                                display_.palette)
                                             .colour));
        }
        if (pass_.fog) {
            const Fog& fog = *pass_.fog;
            const double depth = -facet.mix(&Corner::position, weights)[2];
            const double left =
                fog.is_exponential
                    ? std::exp(-depth * real(Fog::exponential_reach) / real(fog.far_distance))
                    : (real(fog.far_distance) - depth) / real(fog.far_distance - fog.near_distance);
            inputs.clearness.include({held(left), held(left)});
        }
    }

    static void gather_shades(const Facet& facet, const Real3& weights, Inputs& inputs) {
        include(inputs.colour,
                ranges(facet.mix(&Corner::colour, weights), facet.surfacing.style.toon ? 0 : facet.doubt));
        const Real3 values = facet.mix(&Corner::level_and_alpha, weights);
        inputs.level.include(Range{values[0], values[0]}.widened(facet.doubt + 0.004));
        inputs.alpha.include({held(values[1]), held(values[1])});
    }

    [[nodiscard]] Inputs gather(const Facet& facet, double x, double y) const {
        const double slip = (camera_.is_parallel ? edge_slip : texture_slip) + (pass_.doubled_texels ? 1 : 0);
        const Real3 depths = each([&](unsigned i) { return -facet.corners[i].position[2]; });
        Inputs inputs;
        Ranges uv;
        // The corners and the centre of a square, or also its sides where a sphere map may have detail.
        for (int i = 0; i < 9; i += facet.surfacing.style.sphere_map != nullptr ? 1 : 2) {
            const int row = i / 3;
            const Real3 weights = weights_at(facet, x + (i % 3 - 1) * slip, y + (row - 1) * slip);
            const Real3 at = facet.mix(&Corner::uv, weights);
            include(uv, {{{at[0], at[0]}, {at[1], at[1]}}});
            gather_gloss_and_fog(facet, weights, inputs);
            gather_shades(facet, weights, inputs);
        }
        gather_texels(facet.surfacing, uv[0], uv[1], inputs);
        // Shades may also be linear on the screen.
        if (!camera_.is_parallel && std::ranges::min(depths) > 0) {
            for (const double shift : {-edge_slip, edge_slip}) {
                const Real3 weights = weights_at(facet, x + shift, y + shift);
                gather_shades(facet, weights * depths * (1 / dot(weights, depths)), inputs);
            }
        }
        return inputs;
    }

    /// Texel x light, plus the sphere map, in fog. Each step that does anything may round.
    [[nodiscard]] Range shade(const Surfacing& own, const Inputs& in, std::size_t channel) const {
        const double dither = pass_.dither ? 2 : 1;
        const double step_error = weight_error * dither;
        const double spread = (display_.palette != nullptr ? 13 : 4.5) / 255;
        const double rounding = std::max(rounding_, 4.5 / 255) + (pass_.dither ? spread : 0);
        const Range shade = in.colour[channel];
        // A shade that hardly changes may be taken as even. A ramp's shades come from a finer colour than its
        // last.
        const bool is_even = own.look.texture ? shade.low > 0.999 : shade.high - shade.low < 1e-9;
        const bool has_ramps = own.look.texture && own.look.texture->ramps != nullptr;
        const double texel_error = display_.palette != nullptr ? rounding_ : (has_ramps ? weight_error : 0);
        Range colour = over(in.texel[channel].widened(own.look.texture && !is_even ? texel_error : 0),
                            shade.widened(is_even ? 0 : step_error), {},
                            [](double a, double b, double /*unused*/) { return a * b; })
                           .widened(rounding);
        if (const std::optional<Toon>& toon = own.style.toon) {
            const auto stepped = [&](double level) {
                return (level * 255 > toon->threshold ? toon->high : toon->low) / 255.0;
            };
            colour =
                over(colour, in.level, {-step_error, step_error}, [&](double c, double level, double error) {
                    return c * (stepped(level) + error);
                }).widened(rounding);
        }
        if (own.style.sphere_map != nullptr) {
            colour = Range{colour.low + in.gloss[channel].low, colour.high + in.gloss[channel].high}.widened(
                rounding);
        }
        if (pass_.fog && own.look.finish.fogged) {
            colour = over(colour, in.clearness.widened(step_error),
                          ranges(real(pass_.fog->colour), rounding_)[channel],
                          [](double c, double left, double fog) { return c * left + fog * (1 - left); })
                         .widened(rounding);
        }
        return colour;
    }

    [[nodiscard]] Ranges lay(const Facet& facet, double x, double y, const Ranges& behind) const {
        const Inputs in = gather(facet, x, y);
        Ranges result = in.may_be_keyed ? behind : Ranges{};
        if (in.texel_alpha.low > in.texel_alpha.high) {
            return result;
        }
        const Blend blend = facet.surfacing.look.finish.blend;
        const auto stepped = [](const Range& alpha) {
            return alpha.low > 0.999 ? alpha : alpha.widened(weight_error);
        };
        const Range alpha = stepped(over(stepped(in.alpha), in.texel_alpha, {},
                                         [](double a, double b, double /*unused*/) { return a * b; }));
        // Modulating is within a level, and the others within half of one.
        const double fine = blend >= Blend::modulate ? 4.5 / 255 : 0;
        const double roundings =
            blend == Blend::replace ? 0 : (alpha.low < 1 && blend != Blend::alpha ? 2 : 1);
        for (std::size_t i = 0; i < 3; ++i) {
            result[i].include(
                over(shade(facet.surfacing, in, i), alpha, behind[i], [&](double c, double a, double d) {
                    return blended(blend, c, a, d);
                }).widened(roundings * rounding_ + fine));
        }
        return result;
    }

    const Pass& pass_;
    const Camera& camera_;
    const Display& display_;
    Rect viewport_;
    double pixel_; ///< Its size at a distance of 1.
    double rounding_;
    std::vector<Facet> facets_;
    std::vector<std::tuple<int, double, const Facet*>> hits_;
    std::array<Stack, 9> stacks_; ///< The different ones that rays through one pixel meet.
};

void save(const std::string& name, Size size, const std::vector<std::array<Real3, 3>>& pixels) {
    const char* const directory = std::getenv("DAUB_PICTURES");
    if (directory == nullptr) {
        return;
    }
    std::ofstream file{directory + ("/" + name) + ".ppm"};
    file << "P3 " << 3 * size.width << ' ' << size.height << " 255\n";
    const auto width = static_cast<std::size_t>(size.width);
    for (std::size_t i = 0; i != 3 * pixels.size(); ++i) {
        for (const double channel : pixels[i / (3 * width) * width + i % width][i / width % 3]) {
            file << std::lround(channel * 255) << ' ';
        }
    }
}

} // namespace

std::array<int, 2> place_in_memory(const Panel& panel, int x, int y) {
    Size size = panel.picture();
    x = panel.mirrored ? size.width - 1 - x : x;
    for (int turns = static_cast<int>(panel.turn); turns != 0; --turns) {
        y = std::exchange(x, size.height - 1 - y);
        std::swap(size.width, size.height);
    }
    return {x, y};
}

Verdict judge(const Scene& scene, const Display& display, const Screen& before, const Screen& after,
              const std::string& name) {
    const Size size = scene.panel.picture();
    std::vector<Tracer> tracers;
    for (const Shot& shot : scene.shots) {
        tracers.emplace_back(shot, size, display);
    }
    Verdict verdict;
    std::vector<std::array<Real3, 3>> pictures;
    for (int i = 0; i < size.width * size.height; ++i) {
        const int x = i % size.width;
        const int y = i / size.width;
        const auto [column, row] = place_in_memory(scene.panel, x, y);
        Ranges allowed = ranges(real(before.at(column, row)));
        for (Tracer& tracer : tracers) {
            allowed = tracer.paint(x, y, allowed);
        }
        const Real3 found = real(after.at(column, row));
        const Real3 excess =
            each([&](unsigned c) { return std::max(allowed[c].low - found[c], found[c] - allowed[c].high); });
        const bool is_wrong = std::ranges::max(excess) > 0.002;
        if (is_wrong && verdict.wrong++ == 0) {
            const auto level = [](double value) { return std::to_string(std::lround(value * 255)); };
            verdict.first = "at " + std::to_string(x) + ", " + std::to_string(y);
            for (std::size_t c = 0; c < 3; ++c) {
                verdict.first +=
                    "; " + level(found[c]) + " for " + level(allowed[c].low) + "-" + level(allowed[c].high);
            }
        }
        pictures.push_back({found, each([&](unsigned c) { return (allowed[c].low + allowed[c].high) / 2; }),
                            is_wrong ? Real3{1, held(std::ranges::max(excess) * 16), 0} : found * 0.25});
    }
    if (verdict.wrong != 0) {
        save(name, size, pictures);
    }
    return verdict;
}

} // namespace daub::effects_test
