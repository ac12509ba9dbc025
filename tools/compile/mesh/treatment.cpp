#include "compile/mesh/treatment.hpp"

#include "compile/palette/quantise.hpp"

#include <glm/gtx/component_wise.hpp>

#include <algorithm>

namespace daub::compile {
namespace {

using source::Property;

static_assert(static_cast<int>(Blend::alpha) == static_cast<int>(source::Blend::alpha) &&
              static_cast<int>(Blend::modulate_x2) == static_cast<int>(source::Blend::modulate_x2));

struct Lamps {
    bool local = false;
    /// Light saturates before it meets a texture, so then it matters which of them holds a colour.
    bool saturate = false;
};

Lamps lamps_of(const source::Scene& scene) {
    Lamps lamps;
    double strength = 0;
    for (const source::Node& node : scene.nodes) {
        if (node.light) {
            const bool local = node.light->kind >= source::Light::Kind::point;
            lamps.local = lamps.local || local;
            strength += glm::compMax(node.light->colour) * std::max(node.light->intensity, 0.0) /
                        (local ? std::max(node.light->attenuation.x, 1e-9) : 1);
        }
    }
    lamps.saturate = strength > 1.05;
    return lamps;
}

Finish finish_of(const source::Material& material) {
    Finish finish{.blend = static_cast<Blend>(material.blend),
                  .fogged = material.fogged,
                  .pattern = static_cast<std::uint8_t>(material.pattern)};
    if (!material.lit) {
        return finish;
    }
    finish.sphere_mapped = material.sphere_mapped;
    finish.emissive = nearest_colour(material.emissive * 255.0);
    finish.specular = nearest_colour(material.specular * 255.0);
    finish.shininess = static_cast<std::uint8_t>(std::lround(std::clamp(material.shininess, 0.0, 128.0)));
    if (material.ambient) {
        // Pure white would stand for the diffuse colour.
        const Colour ambient = nearest_colour(*material.ambient * 255.0);
        finish.ambient = ambient == white ? Colour{254, 254, 254} : ambient;
    }
    return finish;
}

} // namespace

AlphaUse Treatment::alpha_use(double corner_alpha) const {
    const double least = std::ceil(255 * cutoff / std::max(corner_alpha, 1e-9) - 1e-6);
    return {alpha_counts, static_cast<int>(std::clamp(least, 0.0, 256.0))};
}

std::vector<Treatment> treatments_of(const source::Scene& scene, const Options& options) {
    const Lamps lamps = lamps_of(scene);
    std::vector<Treatment> treatments;
    for (const source::Material& material : scene.materials) {
        const Finish finish = finish_of(material);
        const bool keeps_image = options.swappable || material.uv_transform.has_value();
        // A texture multiplies these terms, and a corner's colour does not.
        const bool has_terms =
            finish.emissive != black || finish.specular != black || finish.ambient != white;
        treatments.push_back({.finish = finish,
                              .alpha_counts = finish.blend == Blend::alpha || finish.blend == Blend::add ||
                                              finish.blend == Blend::subtract,
                              .cutoff = material.alpha_cutoff.value_or(0),
                              .folds = !options.swappable && !has_terms && !(material.lit && lamps.saturate),
                              .keeps_image = keeps_image,
                              .keeps_corners = finish.specular != black || (material.lit && lamps.local)});
    }
    for (const source::Clip& clip : scene.clips) {
        for (const source::Track& track : clip.tracks) {
            if (track.property == Property::tint_alpha) {
                treatments[track.material].fades = true;
            } else if (track.property >= Property::ambient && track.property <= Property::shininess) {
                treatments[track.material].folds = false;
                treatments[track.material].keeps_corners = true;
            }
        }
    }
    return treatments;
}

} // namespace daub::compile
