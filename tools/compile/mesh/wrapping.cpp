#include "compile/mesh/wrapping.hpp"

#include <glm/gtx/component_wise.hpp>

#include <bit>
#include <stdexcept>

namespace daub::compile {
namespace {

using source::Wrap;

constexpr double uv_tolerance = 1e-4;

/// Beyond this the cuts would make more faces than any device could draw.
constexpr double most_repeats = 4096;

/// Padding takes a cut at each repeat.
constexpr double most_padded_repeats = 4;

/// Cuts every polygon where one texture coordinate passes the value that `place` gives for it, if any.
template <class Place>
void cut_at_uv(Polygons& polygons, int axis, Place place) {
    for (std::size_t i = 0; i < polygons.size();) {
        Range range;
        std::vector<double> heights;
        for (const source::Vertex& corner : polygons[i].corners) {
            range.add(heights.emplace_back(corner.uv[axis]));
        }
        const std::optional<double> at = place(polygons[i], range);
        if (!at || range.low >= *at - uv_tolerance || range.high <= *at + uv_tolerance) {
            ++i;
            continue;
        }
        for (double& height : heights) {
            height -= *at;
        }
        auto [above, below] = cut(polygons[i], heights, uv_tolerance);
        polygons[i] = std::move(above);
        polygons.push_back(std::move(below));
    }
}

/// Outside the image, a clamped polygon is cut off and held on the last texel.
void clamp_uv(Polygons& polygons, int axis, int texels) {
    for (const double border : {0.0, 1.0}) {
        cut_at_uv(polygons, axis, [border](const Polygon&, Range) { return std::optional{border}; });
    }
    for (Polygon& polygon : polygons) {
        const auto all = [&](auto test) {
            return std::ranges::all_of(polygon.corners,
                                       [&](const source::Vertex& corner) { return test(corner.uv[axis]); });
        };
        const bool outside = all([](double at) { return at <= uv_tolerance; }) ||
                             all([](double at) { return at >= 1 - uv_tolerance; });
        const double margin = outside ? 0.5 / texels : 0;
        for (source::Vertex& corner : polygon.corners) {
            corner.uv[axis] = std::clamp(corner.uv[axis], margin, 1 - margin);
        }
    }
}

/// Cuts polygons at each repeat, and maps every piece to the first `texels` of a padded texture.
void fit_to_padding(Polygons& polygons, int axis, int texels, Wrap wrap) {
    cut_at_uv(polygons, axis, [](const Polygon&, Range range) {
        return std::optional{std::floor(range.low + 2 * uv_tolerance) + 1};
    });
    const double share = static_cast<double>(texels) / std::bit_ceil(static_cast<unsigned>(texels));
    for (Polygon& polygon : polygons) {
        Range range;
        for (const source::Vertex& corner : polygon.corners) {
            range.add(corner.uv[axis]);
        }
        const double repeat = std::floor((range.low + range.high) / 2);
        const bool flipped = wrap == Wrap::mirror && std::fmod(repeat, 2) != 0;
        for (source::Vertex& corner : polygon.corners) {
            const double at = std::clamp(corner.uv[axis] - repeat, 0.0, 1.0);
            corner.uv[axis] = (flipped ? 1 - at : at) * share;
        }
    }
}

bool is_power_of_two(int side) {
    return std::has_single_bit(static_cast<unsigned>(side));
}

} // namespace

Wrapping::Wrapping(const Polygons& polygons, const source::Material& material, const glm::ivec2& texels,
                   int max_side, Cutting cutting, bool keeps_image)
    : wraps_{material.wrap_u, material.wrap_v} {
    Bounds all;
    glm::dvec3 widest{0};
    for (const Polygon& polygon : polygons) {
        Bounds own;
        for (const source::Vertex& corner : polygon.corners) {
            all.add({corner.uv, 0});
            own.add({corner.uv, 0});
        }
        widest = glm::max(widest, own.size());
    }
    if (glm::compMax(widest) > most_repeats) {
        throw std::runtime_error{"material \"" + material.name +
                                 "\" repeats its texture more than 4096 times across one triangle"};
    }
    std::array<Layout, 2> regular;
    bool is_regular = !keeps_image;
    for (const int axis : {0, 1}) {
        const auto side = static_cast<std::size_t>(axis);
        const bool leaves =
            material.uv_transform || all.low[axis] < -uv_tolerance || all.high[axis] > 1 + uv_tolerance;
        const bool may_cut = cutting == Cutting::allowed || !leaves;
        Layout& own = layouts_[side] = {.texels = texels[axis],
                                        .mirrored = leaves && wraps_[side] == Wrap::mirror && max_side > 1,
                                        .clamped = leaves && wraps_[side] == Wrap::clamp};
        if (own.size() > max_side) {
            own.texels = static_cast<int>(std::bit_floor(static_cast<unsigned>(max_side / 2)));
        }
        const Layout padded{.texels = texels[axis], .padded = true};
        const bool pads = !is_power_of_two(texels[axis]) && may_cut && widest[axis] <= most_padded_repeats &&
                          padded.size() <= max_side;
        regular[side] = pads ? padded : Layout{own.texels, own.mirrored};
        is_regular = is_regular && (pads || (is_power_of_two(own.texels) && (may_cut || !own.clamped)));
    }
    layouts_ = is_regular ? regular : layouts_;
    if (material.uv_transform) {
        wraps_ = {Wrap::repeat, Wrap::repeat};
    }
}

void Wrapping::apply(Polygons& polygons) const {
    for (const int axis : {0, 1}) {
        const Layout& layout = layouts_[static_cast<std::size_t>(axis)];
        const Wrap wrap = wraps_[static_cast<std::size_t>(axis)];
        if (wrap == Wrap::clamp && !layout.clamped) {
            clamp_uv(polygons, axis, layout.texels);
        }
        if (layout.padded) {
            fit_to_padding(polygons, axis, layout.texels, wrap);
        }
        for (Polygon& polygon : polygons) {
            for (source::Vertex& corner : polygon.corners) {
                corner.uv[axis] /= layout.mirrored ? 2 : 1;
            }
        }
    }
}

glm::dvec2 longest_span(const TextureData& texture) {
    constexpr int repeats = 48;
    const auto within = [&](unsigned side) {
        return std::min(repeats, static_cast<int>(8192 / std::bit_ceil(side)));
    };
    // The loops for other textures count whole texels both ways.
    return {texture.shape.is_regular() ? repeats : within(texture.shape.width), within(texture.shape.height)};
}

void limit_texture_spans(Polygons& polygons, std::span<const TextureData> textures) {
    for (const int axis : {0, 1}) {
        cut_at_uv(polygons, axis, [&](const Polygon& polygon, Range range) -> std::optional<double> {
            if (polygon.look.texture == no_texture ||
                range.high - range.low <= longest_span(textures[polygon.look.texture])[axis]) {
                return std::nullopt;
            }
            return std::round((range.low + range.high) / 2);
        });
    }
}

} // namespace daub::compile
