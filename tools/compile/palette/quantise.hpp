// Choosing a few colours to stand for many.
#pragma once

#include <daub/colour.hpp>

#include <glm/glm.hpp>

#include <optional>
#include <span>
#include <vector>

namespace daub::compile {

/// Channels from 0 to 255.
inline glm::dvec3 channels(Colour colour) {
    return {colour.red, colour.green, colour.blue};
}

inline Colour nearest_colour(const glm::dvec3& channels) {
    const glm::u8vec3 rounded{glm::clamp(channels, 0.0, 255.0) + 0.5};
    return {rounded.x, rounded.y, rounded.z};
}

struct Sample {
    glm::dvec3 sum{}; ///< Of channels times their weights.
    double weight = 0;

    [[nodiscard]] glm::dvec3 mean() const { return sum / weight; }

    void add(const glm::dvec3& colour, double more) {
        sum += colour * more;
        weight += more;
    }
};

/// Gathers colours that are one in RGB565.
class Census {
public:
    void add(const glm::dvec3& colour, double weight = 1);

    /// In order of first appearance.
    [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }

    /// The place in samples() of a colour that was added.
    [[nodiscard]] std::size_t place_of(Colour colour) const { return places_[colour.to_rgb565()] - 1; }

private:
    std::vector<std::uint32_t> places_ = std::vector<std::uint32_t>(1U << 16); ///< From 1.
    std::vector<Sample> samples_;
};

/// `fixed`, then others up to `count` in all, which keep the mean error small.
std::vector<Colour> choose_colours(const Census& census, std::size_t count, std::vector<Colour> fixed = {});

/// Finds the nearest of 1 to 256 colours, and the first of equals.
class Matcher {
public:
    explicit Matcher(std::span<const Colour> palette) : palette_{palette} {}

    [[nodiscard]] std::uint8_t exactly(Colour colour) const;

    /// Quicker for many: the nearest to the colour's RGB565 value.
    std::uint8_t operator()(Colour colour);

private:
    std::span<const Colour> palette_;
    std::vector<std::int16_t> known_ = std::vector<std::int16_t>(1U << 16, -1);
};

struct Paletted {
    std::vector<Colour> palette;
    std::vector<std::uint8_t> indices;
};

/// With at most `count` colours. Nothing if more than one texel in a thousand would change visibly.
std::optional<Paletted> faithful_palette(std::span<const Colour> texels, std::size_t count);

/// With at most `count` colours, whatever that loses. If the first `chief` texels have no more, they keep
/// theirs, numbered in order of appearance, and the others get new ones only if `grows`.
Paletted forced_palette(std::span<const Colour> texels, std::size_t count, std::size_t chief, bool grows);

} // namespace daub::compile
