#include "compile/palette/survey.hpp"

#include "compile/mesh/swatch.hpp"

#include <algorithm>

namespace daub::compile {
namespace {

using source::Blend;

constexpr std::size_t palette_size = 256;
constexpr std::size_t most_fixed = 16;
constexpr double points_in_a_scene = 60'000;

/// Spreads points evenly over a triangle, by the R2 sequence.
glm::dvec3 weights_of_point(int number) {
    glm::dvec2 point = glm::fract(glm::dvec2{0.7548776662466927, 0.5698402909980532} * (number + 0.5));
    point = point.x + point.y > 1 ? 1.0 - point : point;
    return {point, 1 - point.x - point.y};
}

double area_of(const source::Triangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    return glm::length(glm::cross(b.position - a.position, c.position - a.position)) / 2;
}

/// From 0 to 1, with its alpha.
glm::dvec4 colour_at(const source::Scene& scene, const source::Triangle& triangle,
                     const glm::dvec3& weights) {
    glm::dvec4 colour{0};
    glm::dvec2 uv{0};
    for (int i = 0; i < 3; ++i) {
        const source::Vertex& corner = triangle.corners[static_cast<std::size_t>(i)];
        colour += glm::dvec4{corner.colour, corner.alpha} * weights[i];
        uv += corner.uv * weights[i];
    }
    const source::Material& material = scene.materials[triangle.material];
    return material.image ? colour * texel_at(scene.images[*material.image], material, uv) : colour;
}

} // namespace

Survey::Survey(const Options& options)
    : ambient_{options.ambient}, tables_{options.blend_tables ? Effects::all : Effects::none} {
    if (options.background) {
        keep(*options.background);
    }
}

void Survey::keep(Colour colour) {
    if (fixed_.size() < most_fixed && std::ranges::find(fixed_, colour) == fixed_.end()) {
        fixed_.push_back(colour);
    }
}

void Survey::add(const source::Image& image) {
    for (const auto& [red, green, blue, alpha] : image.texels) {
        unlit_.add({red, green, blue}, alpha / 255.0 / static_cast<double>(image.texels.size()));
    }
}

void Survey::add(const source::Scene& scene) {
    if (scene.background) {
        keep(nearest_colour(scene.background->colour * 255.0));
        if (scene.background->image) {
            add(scene.images[*scene.background->image]);
        }
    }
    if (scene.fog) {
        fog_ = fog_.value_or(nearest_colour(scene.fog->colour * 255.0));
        keep(*fog_);
    }
    std::vector<bool> in_sprites(scene.images.size());
    for (const source::Node& node : scene.nodes) {
        // Lamps may leave a face with no light at all.
        ambient_ = node.light ? 0 : ambient_;
        if (const auto image = node.sprite ? scene.materials[node.sprite->material].image : std::nullopt;
            image && !in_sprites[*image]) {
            in_sprites[*image] = true;
            add(scene.images[*image]);
        }
    }
    if (scene.sphere_map) {
        constexpr int points = 64;
        for (int i = 0; i < points; ++i) {
            const glm::dvec3 glint{texel_at(scene.images[*scene.sphere_map], {}, weights_of_point(i))};
            veils_.push_back({glm::dvec3{1}, glint * 255.0, 0.5 / points});
        }
    }
    for (const source::Mesh& mesh : scene.meshes) {
        add(scene, mesh, 1 / static_cast<double>(scene.meshes.size()));
    }
}

void Survey::add(const source::Scene& scene, const source::Mesh& mesh, double weight) {
    double area = 0;
    for (const source::Triangle& triangle : mesh.triangles) {
        area += area_of(triangle);
    }
    int number = 0;
    for (const source::Triangle& triangle : mesh.triangles) {
        const double share = area > 0 ? weight * area_of(triangle) / area : 0;
        const int points = 2 + static_cast<int>(share * points_in_a_scene);
        for (int point = 0; point < points; ++point) {
            add(scene.materials[triangle.material], colour_at(scene, triangle, weights_of_point(number++)),
                share / points);
        }
    }
    const double each = weight / 16 / static_cast<double>(mesh.lines.size() + mesh.points.size() + 1);
    for (const source::Line& line : mesh.lines) {
        unlit_.add(line.corners[0].colour * 255.0, each);
    }
    for (const source::Point& point : mesh.points) {
        unlit_.add(point.corners[0].colour * 255.0, each);
    }
}

void Survey::add(const source::Material& material, const glm::dvec4& colour, double weight) {
    const glm::dvec3 own = glm::dvec3{colour} * 255.0;
    if (colour.w < material.alpha_cutoff.value_or(0)) {
        return;
    }
    if (material.blend == Blend::replace || (material.blend == Blend::alpha && colour.w == 1)) {
        (material.lit ? lit_ : unlit_).add(own, weight);
        if (material.lit && material.emissive + material.specular != glm::dvec3{0}) {
            lit_.add(glm::min(own + material.emissive * 255.0, 255.0), weight);
            lit_.add(glm::min(own + (material.emissive + material.specular) * 255.0, 255.0), weight / 8);
        }
        return;
    }
    // A face's own colour becomes an index before it is blended.
    (material.lit ? lit_ : unlit_).add(own, weight * (material.blend == Blend::alpha ? colour.w : 1));
    const glm::dvec3 shown = material.lit ? own * (0.25 * ambient_ + 0.75) : own;
    switch (material.blend) {
    case Blend::half:
        tables_ |= Effects::half;
        veils_.push_back({glm::dvec3{0.5}, shown / 2.0, weight});
        break;
    case Blend::add:
        tables_ |= Effects::add;
        veils_.push_back({glm::dvec3{1}, shown * colour.w, weight});
        break;
    case Blend::subtract:
        tables_ |= Effects::subtract;
        veils_.push_back({glm::dvec3{1}, shown * -colour.w, weight});
        break;
    case Blend::alpha:
        veils_.push_back({glm::dvec3{1 - colour.w}, shown * colour.w, weight});
        break;
    default:
        veils_.push_back({shown / (material.blend == Blend::modulate ? 255.0 : 127.5), {}, weight});
    }
}

/// Each veil over the chief colours that there are to see through it.
void Survey::add_blends(Census& all, std::size_t chief_count) const {
    constexpr std::size_t most_veils = 8192;
    if (veils_.empty()) {
        return;
    }
    const std::vector<Colour> chief = choose_colours(all, fixed_.size() + chief_count, fixed_);
    const std::size_t stride = veils_.size() / most_veils + 1;
    for (std::size_t i = 0; i < veils_.size(); i += stride) {
        const Veil& veil = veils_[i];
        for (const Colour behind : chief) {
            all.add(glm::clamp(channels(behind) * veil.kept + veil.added, 0.0, 255.0),
                    veil.weight * static_cast<double>(stride) / static_cast<double>(chief.size()));
        }
    }
}

PaletteData Survey::palette() const {
    Census all = unlit_;
    for (const Sample& sample : lit_.samples()) {
        for (int level = 0; level < shade_levels; ++level) {
            // All that faces away from the sun has the darkest.
            all.add(sample.mean() * glm::mix(ambient_, 1.0, level / (shade_levels - 1.0)),
                    sample.weight * (level == 0 ? 0.25 : 0.75 / shade_levels));
        }
    }
    // Twice, for glass behind glass.
    add_blends(all, 12);
    add_blends(all, 32);
    if (fog_) {
        constexpr int steps = 16;
        const std::vector<Sample> clear = all.samples();
        for (const Sample& sample : clear) {
            for (int step = 1; step < steps; ++step) {
                all.add(glm::mix(sample.mean(), channels(*fog_), static_cast<double>(step) / steps),
                        sample.weight / steps);
            }
        }
    }
    std::vector<Colour> chosen = choose_colours(all, palette_size, fixed_);
    // What is left over covers all hues, for what a program draws itself.
    Census spare;
    for (int i = 0; i < 512 && chosen.size() < palette_size; ++i) {
        spare.add(glm::dvec3{i & 7, i >> 3 & 7, i >> 6} * (255.0 / 7));
    }
    chosen = choose_colours(spare, palette_size, chosen);

    std::vector<std::uint16_t> colours(palette_size);
    std::ranges::transform(chosen, colours.begin(), &Colour::to_rgb565);
    PaletteData data{colours};
    data.add_tables(fog_, tables_);
    return data;
}

} // namespace daub::compile
