#include "compile/mesh/texture_encoding.hpp"

#include "compile/palette/quantise.hpp"

#include <glm/gtx/component_wise.hpp>

#include <algorithm>
#include <utility>

namespace daub::compile {
namespace {

/// All levels' texels in the order in which they are stored.
struct Run {
    Run(std::span<const Texels> levels, Opacity opacity) {
        for (const Texels& level : levels) {
            if (alphas.size() % 2 != 0) {
                add(level.image.texels.front(), opacity);
            }
            for (const auto& texel : level.image.texels) {
                add(texel, opacity);
            }
            chief = &level == levels.data() ? colours.size() : chief;
        }
        colours.resize(std::max<std::size_t>(colours.size(), 1));
    }

    void add(const std::array<std::uint8_t, 4>& texel, Opacity opacity) {
        const bool clear = texel[3] < (opacity == Opacity::keyed ? 128 : 1);
        alphas.push_back(clear ? 0 : texel[3]);
        if (!clear) {
            colours.push_back({texel[0], texel[1], texel[2]});
        }
    }

    [[nodiscard]] Colour mean() const {
        Sample all;
        for (const Colour colour : colours) {
            all.add(channels(colour), 1);
        }
        return nearest_colour(all.mean());
    }

    /// A value for every texel, from those of the ones that show.
    template <class Value>
    [[nodiscard]] std::vector<Value> spread(const std::vector<Value>& shown, Value clear) const {
        std::vector<Value> all;
        auto next = shown.begin();
        for (const std::uint8_t alpha : alphas) {
            all.push_back(alpha != 0 ? *next++ : clear);
        }
        return all;
    }

    std::vector<std::uint8_t> alphas;
    std::vector<Colour> colours; ///< Of those that are not clear; never empty.
    std::size_t chief = 0;       ///< How many of them are in the first level.
};

/// Gives a value below `count` that none of `values` has. A face that needs no key may still stray onto a
/// clear texel at its edge, so it is the one most like `mean`. If all are taken, the rarest is vacated.
template <class Value>
Value free_a_key(std::vector<Value>& values, std::size_t count, Colour mean, const auto& colour_of) {
    std::vector<std::size_t> uses(count);
    for (const Value value : values) {
        ++uses[value];
    }
    const auto best = [&](const auto& cost) {
        std::size_t found = 0;
        for (std::size_t value = 1; value < count; ++value) {
            found = cost(value) < cost(found) ? value : found;
        }
        return static_cast<Value>(found);
    };
    const auto distance = [&](std::size_t value, Colour from) {
        return glm::distance(channels(colour_of(static_cast<Value>(value))), channels(from));
    };
    const Value key = best(
        [&](std::size_t value) { return static_cast<double>(uses[value]) * 1000 + distance(value, mean); });
    if (uses[key] != 0) {
        const Value stand_in = best(
            [&](std::size_t value) { return value == key ? HUGE_VAL : distance(value, colour_of(key)); });
        std::ranges::replace(values, key, stand_in);
    }
    return key;
}

void store_direct(const Run& run, bool keyed, TextureData& texture) {
    const Encoding encoding = texture.shape.encoding;
    std::vector<std::uint16_t> texels;
    for (const Colour colour : run.colours) {
        texels.push_back(encode(colour, encoding));
    }
    if (keyed) {
        texture.shape.key = free_a_key(texels, 1U << 16, run.mean(), [&](std::uint16_t texel) {
            // Without its top bit a BGR555 texel is no colour, and so only a last resort.
            return encoding == Encoding::bgr555 && texel < 0x8000 ? Colour{255, 0, 255}
                                                                  : decode(texel, encoding);
        });
    }
    texture.direct = run.spread(texels, texture.shape.key);
}

void store_shared(const Run& run, bool keyed, const PaletteData& palette, TextureData& texture) {
    std::vector<std::uint8_t> texels;
    Matcher matcher{palette.widened};
    for (const Colour colour : run.colours) {
        texels.push_back(matcher(colour));
    }
    if (keyed) {
        texture.shape.key = free_a_key(texels, palette.widened.size(), run.mean(),
                                       [&](std::uint8_t index) { return palette.widened[index]; });
    }
    texture.indexed = run.spread(texels, static_cast<std::uint8_t>(texture.shape.key));
    texture.shape.bits = 8;
    texture.shape.ramp_count = static_cast<std::uint16_t>(palette.shades.size());
}

/// The key is entry 0.
void store_paletted(const Run& run, bool keyed, Paletted paletted, const PaletteData* palette,
                    TextureData& texture) {
    if (keyed) {
        paletted.palette.insert(paletted.palette.begin(), run.mean());
        for (std::uint8_t& index : paletted.indices) {
            ++index;
        }
    }
    const std::optional<Matcher> matcher =
        palette != nullptr ? std::optional{Matcher{palette->widened}} : std::nullopt;
    for (const Colour colour : paletted.palette) {
        texture.ramps.push_back(matcher ? palette->shades[matcher->exactly(colour)]
                                        : shade_ramp(colour, texture.shape.encoding));
    }
    texture.indexed = run.spread(paletted.indices, std::uint8_t{0});
    texture.shape.bits = 8;
    texture.shape.ramp_count = static_cast<std::uint16_t>(texture.ramps.size());
}

void pack_pairs(TextureData& texture) {
    std::vector<std::uint8_t> pairs((texture.indexed.size() + 1) / 2);
    for (std::size_t i = 0; i < texture.indexed.size(); ++i) {
        pairs[i / 2] |= static_cast<std::uint8_t>(texture.indexed[i] << (i % 2 * 4));
    }
    texture.indexed = std::move(pairs);
    texture.shape.bits = 4;
}

/// Whether the step from the last column (or row) to the first is no starker than some step inside.
bool tiles(const source::Image& image, int axis) {
    const glm::ivec2 size{image.width, image.height};
    const auto texel = [&](int along, int across) {
        const auto [red, green, blue, alpha] = image.texels[static_cast<std::size_t>(
            axis == 0 ? across * size.x + along : along * size.x + across)];
        return alpha != 0 ? glm::ivec4{red, green, blue, alpha} : glm::ivec4{0};
    };
    std::vector<int> steps(static_cast<std::size_t>(size[axis]));
    for (int along = 0; along < size[axis]; ++along) {
        for (int across = 0; across < size[1 - axis]; ++across) {
            steps[static_cast<std::size_t>(along)] +=
                glm::compAdd(glm::abs(texel(along, across) - texel((along + 1) % size[axis], across)));
        }
    }
    const int seam = std::exchange(steps.back(), 0);
    return seam <= std::ranges::max(steps) * 5 / 4;
}

} // namespace

TextureData encode_texture(std::span<const Texels> levels, Opacity opacity, bool shaded,
                           const Options& options, const PaletteData* palette) {
    const source::Image& first = levels.front().image;
    TextureData texture;
    texture.shape = {.width = static_cast<std::uint16_t>(first.width),
                     .height = static_cast<std::uint16_t>(first.height),
                     .mipmaps = static_cast<std::uint8_t>(levels.size() - 1),
                     .encoding = texel_encoding(options.encoding)};
    texture.tiles = {tiles(first, 0), tiles(first, 1)};

    const Run run{levels, opacity};
    const bool keyed = opacity == Opacity::keyed;
    const auto count = static_cast<std::size_t>(options.colours.value_or(256) - (keyed ? 1 : 0));
    std::optional<Paletted> paletted;
    if (options.colours || options.swappable) {
        paletted = forced_palette(run.colours, count, run.chief, !options.swappable);
    } else if (shaded && palette == nullptr) {
        paletted = faithful_palette(run.colours, count);
    }
    if (paletted) {
        store_paletted(run, keyed, std::move(*paletted), palette, texture);
    } else if (palette != nullptr) {
        store_shared(run, keyed, *palette, texture);
    } else {
        store_direct(run, keyed, texture);
    }
    if (options.colours.value_or(256) <= 16) {
        pack_pairs(texture);
    }
    if (opacity == Opacity::graded) {
        texture.alphas = run.alphas;
    }
    return texture;
}

} // namespace daub::compile
