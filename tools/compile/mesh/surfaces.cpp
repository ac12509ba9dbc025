#include "compile/mesh/surfaces.hpp"

#include "compile/mesh/grid.hpp"
#include "compile/mesh/sides.hpp"
#include "compile/mesh/swatch.hpp"

#include <glm/gtx/component_wise.hpp>

#include <map>

namespace daub::compile {
namespace {

constexpr double least_opaque = 254.5 / 255;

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

Range alphas_of(std::span<const source::Vertex> corners) {
    Range alphas;
    for (const source::Vertex& corner : corners) {
        alphas.add(corner.alpha);
    }
    return alphas;
}

/// Turns the triangles of one material into polygons.
class Coater {
public:
    Coater(const source::Scene& scene, const source::Material& material, const Treatment& treatment,
           Cutting cutting, TextureBank& bank)
        : scene_{scene}, material_{material}, treatment_{treatment}, cutting_{cutting}, bank_{bank} {}

    Polygons operator()(std::vector<Ranked> triangles) {
        std::vector<Ranked> plain = material_.image ? take_swatches(triangles) : std::exchange(triangles, {});
        Polygons polygons = triangles.empty() ? Polygons{} : textured(std::move(triangles));
        for (const Ranked& ranked : plain) {
            add(ranked, look(), false, polygons);
        }
        return polygons;
    }

private:
    [[nodiscard]] Look look() const {
        return {.lit = material_.lit, .keeps_corners = treatment_.keeps_corners, .finish = treatment_.finish};
    }

    std::vector<Ranked> take_swatches(std::vector<Ranked>& triangles) const {
        if (!treatment_.folds || treatment_.keeps_image) {
            return {};
        }
        std::vector<Ranked> plain;
        std::vector<Ranked> rest;
        for (const Ranked& ranked : triangles) {
            if (const auto swatch =
                    without_texture(ranked.triangle, material_, scene_.images[*material_.image],
                                    treatment_.alpha_counts || treatment_.cutoff > 0)) {
                plain.push_back({*swatch, ranked.rank});
            } else {
                rest.push_back(ranked);
            }
        }
        // A real texture has even patches too. Left as they are, they match their neighbours exactly.
        if (plain.size() < 3 * rest.size()) {
            return {};
        }
        triangles = std::move(rest);
        return plain;
    }

    /// Leaves out what its corners' alphas make clear, and blends only if something shows through.
    void add(const Ranked& ranked, Look own, bool has_texel_alpha, Polygons& polygons) const {
        const Range alphas = alphas_of(ranked.triangle.corners);
        if (own.finish.blend == Blend::alpha && !has_texel_alpha && !treatment_.fades &&
            alphas.low >= least_opaque) {
            own.finish.blend = Blend::replace;
        }
        std::optional<Polygon> polygon = to_polygon(ranked, own);
        if (!polygon || alphas.high < treatment_.cutoff || (treatment_.alpha_counts && alphas.high <= 0)) {
            return;
        }
        constexpr double tolerance = 1e-6;
        if (alphas.low < treatment_.cutoff - tolerance) {
            std::vector<double> heights;
            for (const source::Vertex& corner : polygon->corners) {
                heights.push_back(corner.alpha - treatment_.cutoff);
            }
            if (cutting_ == Cutting::allowed && alphas.high > treatment_.cutoff + tolerance) {
                polygon = cut(*polygon, heights, tolerance).first;
            } else if (heights[0] + heights[1] + heights[2] < 0) {
                return;
            }
        }
        for (source::Vertex& corner : polygon->corners) {
            corner.alpha = treatment_.alpha_counts && own.finish.blend != Blend::replace ? corner.alpha : 1;
        }
        polygons.push_back(std::move(*polygon));
    }

    /// One key has to serve all corners, which is exact if they are alike or no texel is half clear.
    [[nodiscard]] AlphaUse alpha_use(std::span<const Ranked> triangles) const {
        double sum = 0;
        int count = 0;
        for (const Ranked& ranked : triangles) {
            for (const source::Vertex& corner : ranked.triangle.corners) {
                sum += corner.alpha >= treatment_.cutoff ? corner.alpha : 0;
                count += corner.alpha >= treatment_.cutoff ? 1 : 0;
            }
        }
        return treatment_.alpha_use(count != 0 ? sum / count : 1);
    }

    Polygons textured(std::vector<Ranked> triangles) {
        const std::size_t image = *material_.image;
        std::optional<glm::dvec3> hue = common_hue(triangles);
        if (hue && !treatment_.folds) {
            const bool is_grey = glm::compMax(*hue) - glm::compMin(*hue) < 1.0 / 255;
            hue = is_grey ? std::optional{glm::dvec3{1}} : std::nullopt;
        }
        const bool dimmed = hue && take_out_hue(triangles, *hue);
        const AlphaUse alpha = alpha_use(triangles);
        const Opacity opacity = bank_.opacity(image, alpha);
        const glm::ivec2 size = bank_.fitted_size(image);
        const bool is_fixed = !treatment_.keeps_image;
        const bool blurs = bank_.blurs(image, size);

        Polygons polygons;
        for (Ranked& ranked : triangles) {
            // Where one image serves a body and its hair, most faces can take the opaque path.
            const bool is_solid =
                opacity == Opacity::opaque || (is_fixed && !blurs && !bank_.options().mipmaps &&
                                               bank_.is_solid(image, alpha, ranked.triangle));
            if (is_fixed && blurs) {
                bank_.atlas(image).inset(ranked.triangle, size);
            }
            Look own = look();
            own.grey = hue.has_value();
            own.finish.keyed = !is_solid && opacity == Opacity::keyed;
            add(ranked, own, !is_solid && opacity == Opacity::graded, polygons);
        }
        if (polygons.empty()) {
            return {};
        }
        const Wrapping wrapping{polygons, material_, size, bank_.options().max_texture, cutting_, !is_fixed};
        wrapping.apply(polygons);
        const glm::uvec3 tint{glm::round(hue.value_or(glm::dvec3{1}) * 255.0)};
        const std::array<Layout, 2>& layouts = wrapping.layouts();
        const std::uint16_t texture =
            bank_.add({image, tint.x << 16 | tint.y << 8 | tint.z, layouts, alpha,
                       hue ? dimmed || material_.lit : !treatment_.folds, is_fixed});
        const bool moves = material_.uv_transform.has_value();
        for (Polygon& polygon : polygons) {
            polygon.look.texture = texture;
            polygon.look.pinned = {moves || layouts[0].clamped, moves || layouts[1].clamped};
        }
        return polygons;
    }

    const source::Scene& scene_;
    const source::Material& material_;
    const Treatment& treatment_;
    Cutting cutting_;
    TextureBank& bank_;
};

/// Whether one may see through the triangle, or past it because it is not drawn.
bool may_be_open(const source::Triangle& triangle, const source::Material& material,
                 const Treatment& treatment, TextureBank& bank) {
    const Blend blend = treatment.finish.blend;
    if (treatment.fades || treatment.finish.pattern != 0 ||
        (blend != Blend::replace && blend != Blend::alpha)) {
        return true;
    }
    return (blend == Blend::alpha || treatment.cutoff > 0) &&
           (alphas_of(triangle.corners).low < least_opaque ||
            (material.image && bank.opacity(*material.image, treatment.alpha_use(1)) != Opacity::opaque));
}

} // namespace

Polygons to_polygons(const source::Scene& scene, std::span<const Treatment> treatments,
                     const source::Mesh& mesh, Cutting cutting, TextureBank& bank) {
    std::vector<bool> open;
    for (const source::Triangle& triangle : mesh.triangles) {
        open.push_back(
            may_be_open(triangle, scene.materials[triangle.material], treatments[triangle.material], bank));
    }
    const std::vector<bool> backs = visible_backs(scene, mesh, open);
    std::map<std::size_t, std::vector<Ranked>> by_material;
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
        Coater coat{scene, scene.materials[material], treatments[material], cutting, bank};
        std::ranges::move(coat(std::move(triangles)), std::back_inserter(polygons));
    }
    std::ranges::stable_sort(polygons, {}, &Polygon::rank);
    return polygons;
}

} // namespace daub::compile
