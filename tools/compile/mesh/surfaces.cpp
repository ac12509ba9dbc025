#include "compile/mesh/surfaces.hpp"

#include "compile/mesh/grid.hpp"
#include "compile/mesh/sides.hpp"
#include "compile/mesh/swatch.hpp"

#include <glm/gtx/component_wise.hpp>

#include <bit>
#include <map>
#include <stdexcept>

namespace daub::compile {
namespace {

using source::Wrap;

constexpr double uv_tolerance = 1e-4;

/// Beyond this the cuts would make more faces than any device could draw.
constexpr double most_repeats = 4096;

/// Stretching an image to a power of two moves its texels' edges, and padding it takes a cut at each repeat.
constexpr double most_padded_repeats = 4;

struct Ranked {
    source::Triangle triangle;
    std::size_t rank;
};

std::optional<Polygon> to_polygon(const Ranked& ranked, Look look) {
    Polygon polygon{
        {ranked.triangle.corners.begin(), ranked.triangle.corners.end()}, {}, 0, look, ranked.rank};
    for (source::Vertex& corner : polygon.corners) {
        corner.position = snapped(corner.position);
    }
    if (polygon.area() < quantum * quantum / 4) {
        return std::nullopt;
    }
    polygon.fit_plane();
    return polygon;
}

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

/// If every corner's colour is one colour at some strength, that colour at its strongest.
std::optional<glm::dvec3> common_hue(std::span<const Ranked> triangles) {
    glm::dvec3 hue{};
    for (const Ranked& ranked : triangles) {
        for (const source::Vertex& corner : ranked.triangle.corners) {
            hue = glm::compMax(corner.colour) > glm::compMax(hue) ? corner.colour : hue;
        }
    }
    const double strongest = std::max(glm::compMax(hue), 1e-9);
    for (const Ranked& ranked : triangles) {
        for (const source::Vertex& corner : ranked.triangle.corners) {
            if (glm::compMax(glm::abs(corner.colour - hue * glm::compMax(corner.colour) / strongest)) >
                4.0 / 255) {
                return std::nullopt;
            }
        }
    }
    return hue;
}

/// Leaves each corner the grey of its strength, and tells whether any is short of white.
bool take_out_hue(std::span<Ranked> triangles, const glm::dvec3& hue) {
    bool dimmed = false;
    for (Ranked& ranked : triangles) {
        for (source::Vertex& corner : ranked.triangle.corners) {
            corner.colour = glm::dvec3{glm::compMax(corner.colour) / std::max(glm::compMax(hue), 1e-9)};
            dimmed = dimmed || corner.colour.x < 254.5 / 255;
        }
    }
    return dimmed;
}

Polygons textured_polygons(std::vector<Ranked> triangles, const source::Material& material,
                           const source::Image& image, TextureBank& bank) {
    const std::optional<glm::dvec3> hue = common_hue(triangles);
    const bool dimmed = hue && take_out_hue(triangles, *hue);
    Bounds uvs;
    glm::dvec3 widest{0};
    for (const Ranked& ranked : triangles) {
        Bounds own;
        for (const source::Vertex& corner : ranked.triangle.corners) {
            uvs.add({corner.uv, 0});
            own.add({corner.uv, 0});
        }
        widest = glm::max(widest, own.size());
    }
    if (glm::compMax(widest) > most_repeats) {
        throw std::runtime_error{"material \"" + material.name +
                                 "\" repeats its texture more than 4096 times across one triangle"};
    }
    const std::array<Wrap, 2> wraps{material.wrap_u, material.wrap_v};
    const glm::ivec2 sides{image.width, image.height};
    const auto padded = [&](int axis) {
        return !std::has_single_bit(static_cast<unsigned>(sides[axis])) && sides[axis] < max_texture_side &&
               widest[axis] <= most_padded_repeats;
    };
    const auto needs = [&](int axis, Wrap wrap) {
        return !padded(axis) && wraps[static_cast<std::size_t>(axis)] == wrap &&
               (uvs.low[axis] < -uv_tolerance || uvs.high[axis] > 1 + uv_tolerance);
    };
    const glm::uvec3 tint{glm::round(hue.value_or(glm::dvec3{1}) * 255.0)};
    const std::uint16_t texture =
        bank.add({material.image.value_or(0), tint.x << 16 | tint.y << 8 | tint.z, needs(0, Wrap::mirror),
                  needs(1, Wrap::mirror), padded(0), padded(1), hue && (dimmed || material.lit)});
    const glm::dvec2 copies{needs(0, Wrap::mirror) ? 2 : 1, needs(1, Wrap::mirror) ? 2 : 1};
    Polygons polygons;
    for (Ranked& ranked : triangles) {
        for (source::Vertex& corner : ranked.triangle.corners) {
            corner.uv /= copies;
        }
        if (std::optional<Polygon> polygon = to_polygon(ranked, {texture, material.lit, hue.has_value()})) {
            polygons.push_back(std::move(*polygon));
        }
    }
    for (const int axis : {0, 1}) {
        if (wraps[static_cast<std::size_t>(axis)] == Wrap::clamp) {
            clamp_uv(polygons, axis, sides[axis]);
        }
        if (padded(axis)) {
            fit_to_padding(polygons, axis, sides[axis], wraps[static_cast<std::size_t>(axis)]);
        }
    }
    return polygons;
}

Polygons material_polygons(std::vector<Ranked> triangles, const source::Material& material,
                           const source::Scene& scene, TextureBank& bank) {
    std::vector<Ranked> plain;
    std::vector<Ranked> textured;
    if (material.image) {
        for (const Ranked& ranked : triangles) {
            if (const auto swatch =
                    without_texture(ranked.triangle, material, scene.images[*material.image])) {
                plain.push_back({*swatch, ranked.rank});
            } else {
                textured.push_back(ranked);
            }
        }
        // A real texture has even patches too. Left as they are, they match their neighbours exactly.
        if (plain.size() < 3 * textured.size()) {
            plain.clear();
            textured = std::move(triangles);
        }
    } else {
        plain = std::move(triangles);
    }
    Polygons polygons;
    if (material.image && !textured.empty()) {
        polygons = textured_polygons(std::move(textured), material, scene.images[*material.image], bank);
    }
    for (const Ranked& ranked : plain) {
        if (std::optional<Polygon> polygon = to_polygon(ranked, {no_texture, material.lit})) {
            polygons.push_back(std::move(*polygon));
        }
    }
    return polygons;
}

} // namespace

Polygons to_polygons(const source::Scene& scene, const source::Mesh& mesh, TextureBank& bank) {
    std::map<std::size_t, std::vector<Ranked>> by_material;
    const std::vector<bool> backs = visible_backs(scene, mesh);
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        source::Triangle triangle = mesh.triangles[i];
        by_material[triangle.material].push_back({triangle, i});
        if (backs[i]) {
            std::ranges::reverse(triangle.corners);
            for (source::Vertex& corner : triangle.corners) {
                corner.normal = -corner.normal;
            }
            by_material[triangle.material].push_back({triangle, i});
        }
    }
    Polygons polygons;
    for (auto& [material, triangles] : by_material) {
        std::ranges::move(material_polygons(std::move(triangles), scene.materials[material], scene, bank),
                          std::back_inserter(polygons));
    }
    std::ranges::stable_sort(polygons, {}, &Polygon::rank);
    return polygons;
}

glm::dvec2 longest_span(const TextureData& texture) {
    constexpr int repeats = 48;
    constexpr int rows = 8192;
    return {repeats, std::min(repeats, rows / texture.shape.height)};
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
