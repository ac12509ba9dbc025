#include "import/m3g_textures.hpp"

namespace daub::import::m3g {
namespace {

using Function = Texture2D::Function;

glm::dvec4 to_colour(const std::array<std::uint8_t, 4>& texel) {
    return glm::dvec4{texel[0], texel[1], texel[2], texel[3]} / 255.0;
}

glm::dvec4 mean(const source::Image& image) {
    glm::dvec4 sum{0};
    for (const auto& texel : image.texels) {
        sum += to_colour(texel);
    }
    return sum / static_cast<double>(image.texels.size());
}

glm::dvec4 apply(const Texture2D& texture, const glm::dvec4& incoming, const glm::dvec4& texel) {
    const glm::dvec3 before{incoming};
    const glm::dvec3 own{texel};
    glm::dvec4 result{before * own, incoming.a * texel.a};
    switch (texture.function) {
    case Function::add:
        result = {glm::min(before + own, 1.0), result.a};
        break;
    case Function::blend:
        result = {glm::mix(before, texture.blend_colour, own), result.a};
        break;
    case Function::decal:
        result = {glm::mix(before, own, texel.a), incoming.a};
        break;
    case Function::replace:
        result = {own, texture.image->has_alpha ? texel.a : incoming.a};
        break;
    case Function::modulate:
        break;
    }
    return texture.image->has_colour ? result : glm::dvec4{before, result.a};
}

} // namespace

Effect effect_of(std::span<const Unit> units) {
    Effect effect;
    for (const Unit& unit : units) {
        const Function function = unit.texture->function;
        const Image2D& image = *unit.texture->image;
        const bool covers =
            function == Function::replace || (function == Function::decal && !image.has_alpha);
        effect.multiplies = effect.multiplies && (function == Function::modulate || !image.has_colour);
        effect.replaces_colour = effect.replaces_colour || (covers && image.has_colour);
        effect.replaces_alpha = effect.replaces_alpha || (function == Function::replace && image.has_alpha);
    }
    return effect;
}

source::Image combine(std::span<const Unit> units, const glm::dvec3& colour) {
    source::Image result{units[0].texture->image->picture.name, 1, 1, {}};
    std::vector<glm::dvec4> means;
    for (const Unit& unit : units) {
        const source::Image& picture = unit.texture->image->picture;
        means.push_back(unit.aligned ? glm::dvec4{0} : mean(picture));
        if (unit.aligned && picture.width * picture.height > result.width * result.height) {
            result.width = picture.width;
            result.height = picture.height;
        }
    }
    for (int y = 0; y < result.height; ++y) {
        for (int x = 0; x < result.width; ++x) {
            glm::dvec4 value{colour, 1};
            for (std::size_t i = 0; i < units.size(); ++i) {
                const source::Image& picture = units[i].texture->image->picture;
                const int place =
                    y * picture.height / result.height * picture.width + x * picture.width / result.width;
                value = apply(*units[i].texture, value,
                              units[i].aligned ? to_colour(picture.texels[static_cast<std::size_t>(place)])
                                               : means[i]);
            }
            const glm::vec<4, std::uint8_t> bytes{value * 255.0 + 0.5};
            result.texels.push_back({bytes.r, bytes.g, bytes.b, bytes.a});
        }
    }
    return result;
}

} // namespace daub::import::m3g
